//! Operands of video commands, and sampler feedback maps, that are wrong whatever came before.

use crate::d3d12::{Feature, State, Usage};
use crate::finding::rules::VideoFault::SeparateReferences;
use crate::finding::{Finding, Focus, ResourceId};
use crate::scenario::{Command, Work};
use crate::schedule::{Step, Use};
use crate::simulate::context::Context;
use crate::validate::feedback;
use crate::validate::video::VideoCommand;

/// A resource reports one error a command.
fn report(context: &mut Context<'_>, step: &Step<'_>, used: &Use, finding: Finding, faulty: &mut Vec<ResourceId>) {
    context.reporter.spend(faulty.len() / 16);
    if !faulty.contains(&used.resource) {
        faulty.extend(finding.is_error().then_some(used.resource));
        context.fault(step, used, finding);
    }
}

pub(super) fn check_video(context: &mut Context<'_>, step: &Step<'_>, work: Work, faulty: &mut Vec<ResourceId>) {
    let scenario = context.scenario;
    let command = VideoCommand::new(scenario, work.kind, scenario.operands_of(step.statement));
    for used in step.uses {
        if let Some(finding) = command.check(used.usage, &scenario[used.resource]) {
            report(context, step, used, finding, faulty);
        }
    }
    if scenario.device.reaches(Feature::DecodeTier, 2) {
        return;
    }
    let is_judged = |used: &&Use| scenario[used.resource].is_described() && !faulty.contains(&used.resource);
    let with = |usage| step.uses.iter().filter(move |used| used.usage == usage);
    let Some(kept) = with(Usage::DecodeRecon).chain(with(Usage::DecodeOutput)).next().filter(is_judged) else { return };
    if let Some(apart) = with(Usage::DecodeReference).filter(is_judged).find(|used| used.resource != kept.resource) {
        context.fault(step, apart, Finding::new(SeparateReferences(kept.resource)));
    }
}

pub(super) fn check_feedback(context: &mut Context<'_>, step: &Step<'_>, faulty: &mut Vec<ResourceId>) {
    let scenario = context.scenario;
    for used in step.uses {
        let declaration = &scenario[used.resource];
        if let Command::Work(work) = *step.command
            && let Some(finding) = feedback::check_use(declaration, work, used.usage).filter(|_| !step.inherits(used))
        {
            report(context, step, used, finding, faulty);
        } else if let Command::Barrier(barrier) = step.command {
            let [before, after] = [barrier.written_before(scenario.target), barrier.written_after(scenario.target)];
            let check = |(state, side): (Option<State>, Focus)| {
                Some(feedback::check_state(&declaration.description, state?.access)?.focus(side))
            };
            if let Some(finding) = [(before, Focus::Before), (after, Focus::After)].into_iter().find_map(check) {
                context.fault(step, used, finding);
            }
        }
    }
}
