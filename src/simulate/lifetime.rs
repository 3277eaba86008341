//! `release`, against the work that still names the resource.

use super::context::Context;
use super::mention::Mention;
use crate::finding::rules::OrderFault::{ReleasedWhileInUse, UseAfterRelease};
use crate::finding::{OperandId, QueueId, ResourceId};
use crate::scenario::{Command, Scenario};
use crate::schedule::Step;
use crate::syntax::Keyword;

#[derive(Clone, Default)]
struct Life {
    /// The last on each timeline.
    mentions: Vec<Mention>,
    release: Option<(Mention, OperandId)>,
}

pub(super) struct Lifetimes(Vec<Life>);

impl Lifetimes {
    /// `None` where nothing is released.
    pub fn new(scenario: &Scenario) -> Option<Self> {
        scenario.has(Keyword::Release).then(|| Self(vec![Life::default(); scenario.resources.len()]))
    }

    pub fn is_released(&self, resource: ResourceId) -> bool {
        self.0[resource.index()].release.is_some()
    }

    #[inline(never)]
    pub fn step(&mut self, context: &mut Context<'_>, step: &Step<'_>) {
        for used in step.uses {
            let (life, mention) = (&mut self.0[used.resource.index()], Mention::of(step, used));
            match life.release {
                // Submitted before the release, but held back by a wait.
                Some(release) if step.submitted < release.0.submitted => report_early(context, release, mention),
                Some((release, _)) => {
                    context.fault(step, used, release.blame(UseAfterRelease, "related/released", context.scenario));
                }
                None if *step.command == Command::Release => {
                    life.release = Some((mention, used.operand));
                    if let Some(running) = life.mentions.iter().rfind(|last| last.races_with(step)) {
                        report_early(context, (mention, used.operand), *running);
                    }
                }
                None => {
                    life.mentions.retain(|last| last.timeline != step.timeline);
                    life.mentions.push(mention);
                }
            }
        }
    }
}

fn report_early(context: &mut Context<'_>, (release, operand): (Mention, OperandId), running: Mention) {
    let (scenario, resource) = (context.scenario, release.resource);
    if !scenario.is_damaged {
        let finding = running.blame(ReleasedWhileInUse(running.timeline), "related/last-use", scenario);
        let finding = finding.on(scenario[release.statement].span).at(scenario[operand].span).step(release.step);
        context.reporter.report(finding.about(scenario[resource].whole(resource)).queue(QueueId::CPU));
    }
}
