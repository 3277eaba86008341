//! Accesses from two timelines that no fence orders.

use super::RangeMap;
use super::behavior::may_be_loose;
use super::context::Context;
use crate::d3d12::{Slots, Usage};
use crate::finding::rules::{OrderFault::*, Race};
use crate::finding::{Finding, OperandId, Phrase, QueueId, Subject};
use crate::scenario::Scenario;
use crate::schedule::{Step, Use};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Effect {
    Read,
    Transition,
    Write,
    /// A write that surely covers the whole subresource.
    Overwrite,
}

impl Effect {
    fn phrase(self) -> Phrase {
        Phrase(match self {
            Self::Read => "effect/read",
            Self::Transition => "effect/transition",
            Self::Write | Self::Overwrite => "effect/write",
        })
    }

    pub fn of(usage: Usage, surely_overwrites: bool) -> Self {
        match (usage.writes(), surely_overwrites) {
            (false, _) => Self::Read,
            (true, false) => Self::Write,
            (true, true) => Self::Overwrite,
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
struct Access {
    effect: Effect,
    timeline: QueueId,
    step: u32,
    submitted: u32,
    operand: OperandId,
    frame: Option<u64>,
    /// For errors and for warnings, a bit for each timeline that has been told of this access: one missing fence
    /// is one fault.
    reported: [u32; 2],
}

pub(super) struct Races {
    /// For each run, the last access of each effect on each timeline.
    accesses: Vec<Option<RangeMap<Vec<Access>>>>,
}

impl Races {
    /// `None` where only one timeline touches resources, or where a fence may be on a line that could not be read.
    pub fn new(scenario: &Scenario) -> Option<Self> {
        (scenario.has_several_timelines() && !scenario.is_damaged)
            .then(|| Self { accesses: vec![None; scenario.resources.len()] })
    }

    #[inline(never)]
    pub fn access(&mut self, context: &mut Context<'_>, step: &Step<'_>, used: &Use, slots: Slots, effect: Effect) {
        let scenario = context.scenario;
        let declaration = &scenario[used.resource];
        let is_loose = may_be_loose(declaration);
        let (timeline, operand, frame) = (step.timeline, used.operand, step.scope.frame);
        let new =
            Access { effect, timeline, step: step.number, submitted: step.submitted, operand, frame, reported: [0; 2] };
        let accesses = self.accesses[used.resource.index()]
            .get_or_insert_with(|| RangeMap::new(declaration.shape.count(), Vec::new()));
        let mut worst: Option<(Finding, Access, Slots)> = None;
        let mut compared = 0;
        let work = accesses.update(slots, |slots, accesses| {
            compared += accesses.len();
            for old in accesses.iter_mut().filter(|old| !step.clock.has_seen(old.timeline, old.step)) {
                let Some(finding) = conflict(old, &new, is_loose) else { continue };
                let severity = finding.severity as usize;
                let is_news = old.reported[..=severity].iter().all(|told| told & 1 << timeline.0 == 0);
                old.reported[severity] |= 1 << timeline.0;
                let rank = |finding: &Finding, old: &Access| (finding.severity, u32::MAX - old.step);
                if is_news && worst.as_ref().is_none_or(|(kept, access, _)| rank(&finding, old) < rank(kept, access)) {
                    worst = Some((finding, *old, slots.clone()));
                }
            }
            accesses.retain(|old| (old.timeline, old.effect) != (timeline, effect));
            accesses.push(new);
        });
        context.reporter.spend(work + compared / 4);
        if let Some((finding, old, slots)) = worst {
            let subresources = declaration.shape.boxes(slots).next().unwrap_or(used.subresources);
            report(context, finding.about(Subject { resource: used.resource, subresources }), as_submitted(old, new));
        }
    }
}

/// A race lands on the access that was submitted later, which a blocked queue may have run first.
fn as_submitted(old: Access, new: Access) -> [Access; 2] {
    if old.submitted < new.submitted { [old, new] } else { [new, old] }
}

fn report(context: &mut Context<'_>, finding: Finding, [earlier, later]: [Access; 2]) {
    let scenario = context.scenario;
    let line_of = |access: Access| scenario[scenario.statement_of(access.operand)].span;
    let mut finding =
        finding.on(line_of(later)).at(scenario[later.operand].span).step(later.step).queue(later.timeline);
    finding.frame = later.frame;
    context.reporter.report(finding.because("related/racing", line_of(earlier), Some(earlier.step)));
}

fn conflict(old: &Access, new: &Access, is_loose: bool) -> Option<Finding> {
    use Effect::*;
    let effects = (old.effect.min(new.effect), old.effect.max(new.effect));
    let involves_cpu = old.timeline == QueueId::CPU || new.timeline == QueueId::CPU;
    let fault = match effects {
        (Read, Read) => return None,
        // A transition moves no data that the CPU could see half of.
        (Transition, _) | (_, Transition) if involves_cpu => return None,
        _ if involves_cpu => CpuRace,
        _ if !is_loose => QueueRace,
        (_, Transition) => TransitionRace,
        (Read, Write) => SimultaneousOverlap,
        (Read, _) => OverwriteRace,
        _ => QueueRace,
    };
    let [earlier, later] = as_submitted(*old, *new);
    let (does, other_does) = (later.effect.phrase(), earlier.effect.phrase());
    Some(Finding::new(fault(Race { does, other_does, other_queue: earlier.timeline })))
}
