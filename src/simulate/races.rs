//! Accesses from two timelines that no fence orders.

use super::RangeMap;
use super::context::Context;
use crate::d3d12::{Slots, Usage};
use crate::finding::{Finding, OperandId, QueueId, Severity, Subject, Value, rules};
use crate::scenario::{Kind, Scenario};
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
    fn phrase(self) -> Value {
        Value::Phrase(match self {
            Self::Read => "effect/read",
            Self::Transition => "effect/transition",
            Self::Write | Self::Overwrite => "effect/write",
        })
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
    pub fn access(&mut self, context: &mut Context<'_, '_>, step: &Step<'_>, used: &Use, slots: Slots, effect: Effect) {
        let scenario = context.scenario;
        let declaration = &scenario[used.resource];
        let is_loose = declaration.description.is_loose() || declaration.kind == Kind::Existing { is_ambiguous: true };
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
            report(context, finding.with("resource", Subject { resource: used.resource, subresources }), old, new);
        }
    }
}

/// A race lands on the access that was submitted later, which a blocked queue may have run first.
fn report(context: &mut Context<'_, '_>, finding: Finding, old: Access, new: Access) {
    let scenario = context.scenario;
    let (earlier, later) = if old.submitted < new.submitted { (old, new) } else { (new, old) };
    let line_of = |access: Access| scenario[scenario.statement_of(access.operand)].span;
    let mut finding = finding.on(line_of(later)).at(scenario[later.operand].span).step(later.step);
    finding.frame = later.frame;
    let finding = finding.with("queue", later.timeline).with("does", later.effect.phrase());
    let finding = finding.with("other_queue", earlier.timeline).with("other_does", earlier.effect.phrase());
    context.reporter.report(finding.because("related/racing", line_of(earlier), Some(earlier.step)));
}

fn conflict(old: &Access, new: &Access, is_loose: bool) -> Option<Finding> {
    use Effect::*;
    let effects = (old.effect.min(new.effect), old.effect.max(new.effect));
    if effects == (Read, Read) {
        return None;
    }
    if old.timeline == QueueId::CPU || new.timeline == QueueId::CPU {
        // A transition moves no data that the CPU could see half of.
        return (effects.0 != Transition && effects.1 != Transition).then(|| Finding::new(rules::CPU_RACE));
    }
    let race = Finding::new(rules::QUEUE_RACE);
    Some(match effects {
        _ if !is_loose => race,
        (_, Transition) => race.case("transition").severity(Severity::Warning),
        (Read, Write) => Finding::new(rules::SIMULTANEOUS_ACCESS_OVERLAP),
        (Read, _) => race.case("overwrite"),
        _ => race,
    })
}

impl Effect {
    pub fn of(usage: Usage, surely_overwrites: bool) -> Self {
        match (usage.writes(), surely_overwrites) {
            (false, _) => Self::Read,
            (true, false) => Self::Write,
            (true, true) => Self::Overwrite,
        }
    }
}
