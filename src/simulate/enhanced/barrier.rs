//! An enhanced barrier against the layouts, promises and splits of what it names.

use super::Enhanced;
use super::cell::{Adjacent, Cell, OpenSplit, Promise};
use super::record::{Deed, Moment};
use super::sequence::Pending;
use crate::d3d12::{
    Accesses, BarrierLayout, BarrierSide, BarrierType, BarrierValue, EnhancedBarrier, QueueKind, Side, SyncScopes,
};
use crate::finding::rules::HazardFault::*;
use crate::finding::rules::{Member, Needed};
use crate::finding::{Finding, Focus};
use crate::scenario::{Declaration, Half, Scenario};
use crate::schedule::{Dependency, Step, Use};
use crate::simulate::context::Context;
use crate::simulate::states::StateTracker;
use crate::simulate::{Cause, Origin, Worst};
use crate::validate::enhanced::BarrierCheck;

/// What a barrier did to one resource, for the trackers of races and aliasing.
#[derive(Clone, Copy, Default)]
pub struct Outcome {
    pub writes: bool,
    pub initializes: bool,
}

/// One barrier against one resource.
struct Attempt<'a> {
    scenario: &'a Scenario,
    step: &'a Step<'a>,
    used: &'a Use,
    declaration: &'a Declaration,
    queue: QueueKind,
    barrier: EnhancedBarrier,
    half: Half,
}

impl Enhanced {
    /// For a global barrier, and for one whose resources could not be found.
    pub fn unnamed_barrier(&mut self, context: &mut Context<'_>, step: &Step<'_>, kind: BarrierType) {
        let (scenario, queue) = (context.scenario, step.queue.unwrap_or(QueueKind::Direct));
        let mut barrier = scenario.enhanced_barrier(step.statement).filter(|_| kind == BarrierType::Global);
        if let Some(finding) =
            barrier.and_then(|barrier| BarrierCheck { scenario, barrier, queue, declaration: None }.check())
        {
            barrier = barrier.filter(|_| !finding.is_error());
            context.reporter.report(finding.on(step.span).queue(step.timeline));
        }
        self.excess.global_barrier(step.statement, barrier);
        self.pending.push(Pending::new(step, None, Dependency::enhanced(kind, barrier)));
    }

    pub fn barrier(
        &mut self,
        context: &mut Context<'_>,
        step: &Step<'_>,
        used: &Use,
        kind: BarrierType,
        states: &mut StateTracker,
    ) -> Outcome {
        let (scenario, queue) = (context.scenario, step.queue.unwrap_or(QueueKind::Direct));
        let declaration = &scenario[used.resource];
        let attempt =
            scenario.enhanced_barrier(step.statement).filter(|_| step.is_in_range(scenario, used)).map(|barrier| {
                let half = Dependency::enhanced(kind, Some(barrier)).half;
                Attempt { scenario, step, used, declaration, queue, barrier, half }
            });
        let attempt = attempt.filter(|attempt| !self.reports_error(context, attempt, states));
        if attempt
            .as_ref()
            .is_some_and(|attempt| self.cells.named(context, used).all(|(_, cell)| attempt.is_void(cell)))
        {
            return Outcome::default();
        }
        let barrier = attempt.as_ref().map(|attempt| attempt.barrier);
        let dependency = Dependency::enhanced(kind, barrier);
        let mut pending = Pending::new(step, Some(*used), dependency);
        (pending.deed, pending.discards) =
            (attempt.as_ref().and_then(Attempt::deed), barrier.is_some_and(|it| it.discards));
        let first_half = self.cells.named(context, used).find_map(|(_, cell)| cell.split);
        pending.begun = first_half.filter(|_| dependency.half == Half::End).map(|split| split.begun.step);
        pending.joins_adjacent = dependency.half == Half::Whole;
        self.cells.update(context, used, &mut |context, slots, cell| {
            let old = (!cell.is_legacy).then(|| cell.status(declaration));
            if let Some(trace) = context.trace.as_mut().filter(|_| scenario.enhanced_barrier(step.statement).is_none())
            {
                trace.unfinished.push((step.number, used.resource, cell.before_side(declaration, queue)));
            }
            self.excess.barrier(scenario, step, used, barrier, cell);
            if pending.joins_adjacent {
                cell.visit.adjacent.add(self.runs, dependency.scopes());
            }
            if std::mem::take(&mut cell.is_legacy) {
                cell.layout = (!declaration.description.is_buffer()).then_some(BarrierLayout::Common);
                cell.origin = Origin::of(Cause::Barrier, step, used.operand);
            }
            match &attempt {
                Some(attempt) => attempt.apply(cell),
                None => cell.forget(),
            }
            (cell.visit.last, cell.visit.barriers[1]) = (Some(Moment::of(step)), Some(Moment::of(step)));
            if old != Some(cell.status(declaration)) {
                states.impose(context, step.number, used.resource, slots, cell.status(declaration));
            }
        });
        let discards = pending.discards || first_half.is_some_and(|split| split.barrier.discards);
        let initializes = barrier.is_none() || (discards && dependency.half != Half::Begin);
        let outcome = Outcome { writes: pending.deed == Some(Deed::Barrier), initializes };
        self.pending.push(pending);
        outcome
    }

    /// Reports the first error or, without one, the warnings.
    fn reports_error(&self, context: &mut Context<'_>, attempt: &Attempt<'_>, states: &StateTracker) -> bool {
        let Attempt { scenario, step, used, declaration, queue, barrier, .. } = *attempt;
        if let Some(finding) = (BarrierCheck { scenario, barrier, queue, declaration: Some(declaration) }).check() {
            let is_error = finding.is_error();
            context.fault(step, used, finding);
            if is_error {
                return true;
            }
        }
        let mut worst = Worst::default();
        for (slots, cell) in self.cells.named(context, used) {
            if cell.is_legacy {
                super::interop::check_state(scenario, used, states.statuses(used.resource, slots.clone()), &mut worst);
            }
            worst.offer(&slots, attempt.check(cell));
        }
        worst.report(context, step, used)
    }
}

impl Adjacent {
    fn add(&mut self, run: u32, [waits, holds]: [SyncScopes; 2]) {
        let Self { count, scopes, .. } = if self.run == run { *self } else { Self::default() };
        *self = Self { run, count: count + 1, scopes: [scopes[0] | waits, scopes[1] | holds] };
    }
}

impl Attempt<'_> {
    fn is_loose(&self) -> bool {
        self.declaration.description.is_loose()
    }

    /// `None` where the layout stays.
    fn layouts(&self) -> Option<[BarrierLayout; 2]> {
        self.barrier.layouts().filter(|_| !self.is_loose())
    }

    fn deed(&self) -> Option<Deed> {
        match self.layouts() {
            _ if self.barrier.discards => Some(Deed::Barrier),
            Some([before, after]) if before == after || after == BarrierLayout::Undefined => None,
            Some([BarrierLayout::Undefined, _]) => Some(Deed::Activation),
            layouts => layouts.map(|_| Deed::Barrier),
        }
    }

    /// A second half that has no first, on a resource with no layout to change.
    fn is_void(&self, cell: &Cell) -> bool {
        self.half == Half::End && cell.split.is_none() && !cell.is_doubtful && self.is_loose()
    }

    fn check(&self, cell: &Cell) -> Option<Finding> {
        match (cell.split, self.half) {
            (Some(split), Half::End) => self.against_first_half(cell, &split),
            (Some(split), _) => Some(split.blame(BarrierDuringSplit, self.scenario)),
            (None, Half::End) if cell.is_doubtful => None,
            (None, Half::End) => Some(Finding::new(if self.is_loose() { IdleHalf } else { LoneSecondHalf })),
            (None, _) => self.promises(cell).or_else(|| self.before_layout(cell)).or_else(|| self.sequence(cell)),
        }
    }

    /// The end of a submission flushes everything, so halves in different ones may differ in their accesses.
    fn against_first_half(&self, cell: &Cell, split: &OpenSplit) -> Option<Finding> {
        let is_compared = |(_, value): &(Side, BarrierValue)| match value {
            BarrierValue::Sync(_) => false,
            BarrierValue::Access(_) => cell.visit.promise.is_some(),
            BarrierValue::Layout(_) => true,
        };
        let (side, begun) = self.barrier.differences(&split.barrier).find(is_compared)?;
        let written = self.barrier.sides[side as usize].values().find(|value| value.family() == begun.family())?;
        let fault = OtherSecondHalf { member: Member(side, written), written, begun };
        Some(split.blame(fault, self.scenario).focus(Focus::of(side, written)))
    }

    fn promises(&self, cell: &Cell) -> Option<Finding> {
        let before = self.barrier.sides[0];
        let broken = cell.visit.broken_promise(self.scenario, Some(before), before);
        let is_closed = cell.visit.promise.is_some_and(|promise| promise.after.sync == SyncScopes::NONE);
        let earlier = cell.visit.last.filter(|_| before.sync == SyncScopes::NONE && !is_closed);
        let Some(earlier) = earlier else { return broken };
        let finding = earlier.blame(SyncNoneAfterUse(self.right_before(cell)), "related/last-use", self.scenario);
        Some(finding.focus(Focus::of(Side::Before, BarrierValue::Sync(before.sync))))
    }

    fn right_before(&self, cell: &Cell) -> Needed {
        Needed(cell.before_side(self.declaration, self.queue))
    }

    fn before_layout(&self, cell: &Cell) -> Option<Finding> {
        let actual = if cell.is_legacy { BarrierLayout::Common } else { cell.layout? };
        let before = self.layouts()?[0];
        let written = BarrierValue::Layout(before);
        (before != actual && before != BarrierLayout::Undefined).then(|| {
            let cell = Cell { layout: Some(actual), ..cell.clone() };
            let fault = |found| StaleLayout { written, found, before: self.right_before(&cell) };
            cell.blame(self.scenario, self.used.resource, fault).focus(Focus::of(Side::Before, written))
        })
    }

    fn sequence(&self, cell: &Cell) -> Option<Finding> {
        let (Promise { moment, after, .. }, own) = (cell.visit.promise?, self.barrier.sides[0].sync);
        let lacking = after.sync.iter().filter(|&scope| !own.covers(scope)).collect::<SyncScopes>();
        let value = BarrierValue::Sync(lacking);
        (!lacking.is_empty()).then(|| {
            let fault = BrokenSequence { lacking: value, before: self.right_before(cell) };
            moment.blame(fault, "related/previous-barrier", self.scenario).focus(Focus::of(Side::Before, value))
        })
    }

    fn apply(&self, cell: &mut Cell) {
        let origin = Origin::of(Cause::Barrier, self.step, self.used.operand);
        let mut after = self.barrier.sides[1];
        (cell.split, cell.is_doubtful) = (None, false);
        if self.half == Half::Begin {
            cell.split = Some(OpenSplit { barrier: self.barrier, begun: origin });
            after = BarrierSide { access: Accesses::COMMON, ..after };
        } else if let Some(layouts @ [_, layout]) = self.layouts() {
            if layouts.contains(&BarrierLayout::Undefined) {
                (cell.is_blank, cell.blanked_by) = (true, origin);
            }
            if cell.layout.replace(layout) != Some(layout) {
                cell.origin = origin;
            }
        } else if self.declaration.description.is_buffer() {
            (cell.prepared, cell.origin) = (after.access, origin);
        } else if self.is_loose() {
            cell.layout = Some(BarrierLayout::Common);
        }
        let keeps_contents = self.half == Half::Whole && self.deed() == Some(Deed::Barrier) && !self.barrier.discards;
        cell.converted_by = keeps_contents.then_some(self.used.operand);
        cell.visit.promise = Some(Promise { moment: Moment::of(self.step), operand: self.used.operand, after });
    }
}
