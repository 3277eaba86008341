//! Transition barriers, whole and split.

use super::{Cell, StateTracker, Touch, Worst};
use crate::d3d12::{QueueKind, Slots, State, States, Target};
use crate::finding::rules::{Stale, StateFault::*, WasteFault::BeforeStateIsCommon};
use crate::finding::{Fault, Finding, Focus, Phrase};
use crate::scenario::{Barrier, Before, Half};
use crate::schedule::{Dependency, Step, Use};
use crate::simulate::context::Context;
use crate::simulate::{Cause, Held, Origin, Split, Status};
use crate::validate::barrier::Transition;

/// What a barrier did to one run of subresources.
#[derive(Clone, Debug)]
pub struct Applied {
    pub slots: Slots,
    /// The before state that the driver sees: the one written or, for `barrier R -> AFTER`, the real one.
    pub written: Option<State>,
    pub actual: Status,
    /// `None` if it is not a valid state.
    pub after: Option<State>,
    pub half: Half,
    pub is_faulty: bool,
}

impl Applied {
    pub fn dependency(&self) -> Dependency {
        Dependency::transition([self.written, self.after].map(|state| state.unwrap_or_default().access), self.half)
    }
}

impl StateTracker {
    /// Adds to `applied`, if that is wanted, each run that the barrier acted on.
    #[inline]
    pub fn transition(
        &mut self,
        context: &mut Context<'_>,
        step: &Step<'_>,
        used: &Use,
        barrier: Barrier,
        mut applied: Option<&mut Vec<Applied>>,
    ) {
        let scenario = context.scenario;
        let touch = Touch::new(scenario, step, used);
        let is_tracked = barrier.before == Before::Tracked;
        let mut written = Transition {
            scenario,
            declaration: touch.declaration,
            queue: step.queue.unwrap_or(QueueKind::Direct),
            before: barrier.written_before(scenario.target),
            after: barrier.written_after(scenario.target),
        };
        if written.changes_nothing() {
            if is_tracked && written.after == touch.declaration.state {
                return;
            }
            return written.check().into_iter().for_each(|finding| context.fault(step, used, finding));
        }
        let mut worst = Worst::default();
        let own_fault = if is_tracked { None } else { written.check() };
        let has_own_error = own_fault.as_ref().is_some_and(Finding::is_error);
        let after = if has_own_error || is_tracked { written.valid_after() } else { written.after };
        if let Some(finding) = own_fault {
            context.fault(step, used, finding);
        }
        let call_start = if step.scope.batch.is_some() { self.call_start } else { step.number };
        let (mut first_state, mut is_mixed) = (None, false);
        self.update(context, &touch, |slots, cell, waste| {
            let actual = cell.status;
            is_mixed |= *first_state.get_or_insert(actual.state) != actual.state;
            let mut fault = None;
            if is_tracked {
                written.before = actual.split.map(|split| split.before).or(actual.state);
                if written.before == written.after && actual.split.is_none() {
                    return false;
                }
                fault = written.check().map(|finding| finding.focus(Focus::Statement));
            }
            let mut attempt =
                Attempt { touch: &touch, before: written.before, after, half: barrier.half, is_void: false };
            if !has_own_error && !fault.as_ref().is_some_and(Finding::is_error) && barrier.before != Before::Unreadable
            {
                fault = attempt.check(cell, call_start).or(fault);
            }
            let is_faulty = has_own_error || after.is_none() || fault.as_ref().is_some_and(Finding::is_error);
            worst.offer(slots, fault);
            if !attempt.is_void {
                waste.transition(&touch, &actual, after, barrier.half);
                if let Some(applied) = &mut applied {
                    applied.push(Applied {
                        slots: slots.clone(),
                        written: written.before,
                        actual,
                        after,
                        half: barrier.half,
                        is_faulty,
                    });
                }
                attempt.apply(cell, is_faulty);
            }
            true
        });
        if let Some((_, finding)) = worst.0.as_mut().filter(|_| is_mixed)
            && let Fault::State(StaleBefore(stale) | PartialBefore(stale) | DecayedBefore(stale)) = &mut finding.fault
        {
            stale.remedy = Phrase("remedy/parts");
        }
        worst.report(context, step, used);
    }
}

/// One barrier against one run.
struct Attempt<'t> {
    touch: &'t Touch<'t>,
    before: Option<State>,
    after: Option<State>,
    half: Half,
    /// A second half whose first was lost to decay.
    is_void: bool,
}

impl Attempt<'_> {
    #[inline]
    fn check(&mut self, cell: &mut Cell, call_start: u32) -> Option<Finding> {
        let last = cell.status.split.map_or(cell.status.origin, |split| split.begun);
        let fault = self.touch.enter_copy_queue(cell).or_else(|| match (cell.status.split, self.half) {
            (Some(split), _) => self.against_split(&split),
            (None, Half::End) => self.lone_end(cell),
            (None, _) => self.before_state(cell),
        });
        if last.cause == Cause::Barrier && last.step >= call_start && !fault.as_ref().is_some_and(Finding::is_error) {
            let earlier = self.touch.scenario[last.statement].span;
            return Some(Finding::new(DuplicateTransition).because("related/state-set", earlier, Some(last.step)));
        }
        fault
    }

    #[inline(never)]
    fn against_split(&self, split: &Split) -> Option<Finding> {
        let is_same =
            |written: Option<State>, begun: State| written.is_none_or(|written| written.access == begun.access);
        let matches = self.half == Half::End && is_same(self.before, split.before) && is_same(self.after, split.after);
        let fault = if self.half == Half::End { MismatchedSplit } else { InterruptedSplit };
        (!matches).then(|| split.blame(fault, self.touch.scenario))
    }

    #[inline(never)]
    fn lone_end(&mut self, cell: &Cell) -> Option<Finding> {
        if cell.forgives_end || cell.status.state.is_none() {
            return None;
        }
        self.is_void = self.touch.behavior().is_loose;
        Some(Finding::new(if self.is_void { EndAfterDecay } else { SplitEndWithoutBegin }))
    }

    #[inline]
    fn before_state(&self, cell: &Cell) -> Option<Finding> {
        let (written, actual) = (self.before?, cell.status.state?.access);
        if written.access == actual { None } else { self.different_before_state(cell, written, actual) }
    }

    #[cold]
    fn different_before_state(&self, cell: &Cell, written: State, actual: States) -> Option<Finding> {
        let (touch, before) = (self.touch, written.access);
        let names_forgiven = before.intersects(cell.forgiven) && (actual | cell.forgiven).contains(before);
        if names_forgiven || (before.is_common() && cell.forgives_common) {
            return None;
        }
        let suits = |state: States| touch.behavior().accepts_before(Held::set(Some(state.into())), before);
        let blame = |fault: Fault| touch.blame(fault, cell).focus(Focus::Before);
        if suits(actual) || cell.if_decayed.is_some_and(suits) {
            let is_wasteful =
                touch.scenario.target == Target::Pc && touch.declaration.is_described() && !touch.is_on_video_queue();
            let advice =
                || is_wasteful.then(|| blame(BeforeStateIsCommon { written, found: touch.found(cell) }.into()));
            return touch.reliance_on_option(cell, before, !suits(actual)).or_else(advice);
        }
        let has_decayed = before == cell.left_in && before.is_read_only() && actual.is_read_only();
        let fault = if has_decayed && before.contains(actual) {
            DecayedBefore
        } else if !before.is_common() && !actual.is_common() && (actual.contains(before) || before.contains(actual)) {
            PartialBefore
        } else {
            StaleBefore
        };
        let remedy = Phrase(if touch.step.scope.frame > Some(1) { "remedy/frame" } else { "remedy/before-state" });
        Some(blame(fault(Stale { written, found: touch.found(cell), remedy }).into()))
    }

    /// A faulty barrier takes effect at once, as it was meant to, so that later lines are not blamed for it.
    #[inline]
    fn apply(&self, cell: &mut Cell, is_faulty: bool) {
        let origin = Origin::of(Cause::Barrier, self.touch.step, self.touch.used.operand);
        let status = match (self.half, self.after) {
            (Half::Begin, Some(after)) if !is_faulty => {
                let before = self.before.or(cell.status.state).unwrap_or_default();
                Status {
                    state: Some(before),
                    split: Some(Split { before, after, enhanced: None, begun: origin }),
                    ..cell.status
                }
            }
            _ => Status { state: self.after, enhanced: None, origin, split: None },
        };
        *cell = Cell {
            awaits_decay: cell.awaits_decay,
            forgives_end: is_faulty && self.half == Half::Begin,
            ..Cell::new(status)
        };
    }
}
