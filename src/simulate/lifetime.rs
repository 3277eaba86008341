//! `release`, against the work that still names the resource.

use super::context::Context;
use crate::finding::rules::OrderFault::{ReleasedWhileInUse, UseAfterRelease};
use crate::finding::{Finding, OperandId, QueueId, ResourceId, StatementId};
use crate::scenario::{Command, Scenario};
use crate::schedule::{Step, Use};
use crate::syntax::Keyword;

#[derive(Clone, Copy)]
struct Mention {
    timeline: QueueId,
    step: u32,
    submitted: u32,
    statement: StatementId,
    operand: OperandId,
}

impl Mention {
    fn of(step: &Step<'_>, used: &Use) -> Self {
        Self {
            timeline: step.timeline,
            step: step.number,
            submitted: step.submitted,
            statement: step.statement,
            operand: used.operand,
        }
    }
}

#[derive(Clone, Default)]
struct Life {
    /// The last on each timeline.
    mentions: Vec<Mention>,
    release: Option<Mention>,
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
    pub fn step(&mut self, context: &mut Context<'_, '_>, step: &Step<'_>) {
        for used in step.uses {
            let (life, mention) = (&mut self.0[used.resource.index()], Mention::of(step, used));
            match life.release {
                // Submitted before the release, but held back by a wait.
                Some(release) if step.submitted < release.submitted => {
                    report_early(context, used.resource, release, mention)
                }
                Some(release) => {
                    let span = context.scenario[release.statement].span;
                    context.fault(
                        step,
                        used,
                        Finding::new(UseAfterRelease).because("related/released", span, Some(release.step)),
                    );
                }
                None if *step.command == Command::Release => {
                    life.release = Some(mention);
                    if let Some(running) =
                        life.mentions.iter().rfind(|last| !step.clock.has_seen(last.timeline, last.step))
                    {
                        report_early(context, used.resource, mention, *running);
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

fn report_early(context: &mut Context<'_, '_>, resource: ResourceId, release: Mention, running: Mention) {
    let scenario = context.scenario;
    if !scenario.is_damaged {
        let finding = Finding::new(ReleasedWhileInUse(running.timeline))
            .on(scenario[release.statement].span)
            .at(scenario[release.operand].span);
        let finding = finding.step(release.step).about(scenario[resource].whole(resource)).queue(QueueId::CPU);
        context.reporter.report(finding.because(
            "related/last-use",
            scenario[running.statement].span,
            Some(running.step),
        ));
    }
}
