//! Enhanced barriers that are wider than needed. A line is so only if it is each time it runs, for every subresource,
//! so the evidence is gathered by operand and judged at the end.

mod layouts;
mod verdicts;

use bitflags::bitflags;
use rustc_hash::FxHashMap;

use super::cell::{Cell, Promise};
use super::record::{Deed, Effect, Moment, Record};
use crate::d3d12::{BarrierSide, EnhancedBarrier, QueueKind, SyncScopes, Usage};
use crate::finding::{OperandId, StatementId};
use crate::scenario::{Scenario, Work};
use crate::schedule::{Access, Extent, Step, Use};
use crate::simulate::aliasing::needs_initializing;
use layouts::Layouts;

bitflags! {
    #[derive(Clone, Copy, Default)]
    struct Seen: u16 {
        const RAN = 1;
        /// Something in its submission named the subresource before it, or after it.
        const PRECEDED = 1 << 1;
        const FOLLOWED = 1 << 2;
        const FOLLOWED_BY_BARRIER = 1 << 3;
        const BESIDE_WRITE = 1 << 4;
        /// It may matter to another resource, another barrier or the legacy rules, so nothing is said about it.
        const SHARED = 1 << 5;
        /// What the next use did with the contents that its layout change kept.
        const CONTENTS_USED = 1 << 6;
        const CONTENTS_REPLACED = 1 << 7;
    }
}

#[derive(Clone, Copy)]
struct Evidence {
    /// What each side really served.
    needs: [BarrierSide; 2],
    seen: Seen,
}

impl Default for Evidence {
    fn default() -> Self {
        Self { needs: [BarrierSide::NOTHING; 2], seen: Seen::empty() }
    }
}

impl Evidence {
    fn need(&mut self, side: usize, values: BarrierSide) {
        self.needs[side] = self.needs[side].joined(values);
    }
}

pub(super) struct Excess {
    by_operand: Vec<Evidence>,
    globals: FxHashMap<StatementId, Evidence>,
    layouts: Layouts,
    /// The barriers that met one of the other kind in a submission, each with that one.
    mixed: FxHashMap<OperandId, Moment>,
    /// Of the running submission: its named barriers, by step.
    named: Vec<(u32, OperandId)>,
    /// All its work so far, and its global barriers, each with the work up to the next.
    so_far: BarrierSide,
    stretches: Vec<(StatementId, BarrierSide)>,
}

impl Excess {
    pub fn new(scenario: &Scenario) -> Self {
        let (globals, mixed, named, stretches) = Default::default();
        let (by_operand, layouts) = (vec![Evidence::default(); scenario.operands.len()], Layouts::new(scenario));
        Self { by_operand, globals, layouts, mixed, named, so_far: BarrierSide::NOTHING, stretches }
    }

    fn note(&mut self, operand: OperandId, seen: Seen) {
        self.by_operand[operand.index()].seen |= seen;
    }

    pub fn share(&mut self, operand: OperandId) {
        self.note(operand, Seen::SHARED);
    }

    /// An order was relied on that any barrier from this step on may have given.
    pub fn share_since(&mut self, step: u32) {
        while let Some((_, operand)) = self.named.pop_if(|named| named.0 >= step) {
            self.share(operand);
        }
    }

    /// A use is safe after an earlier access. Unless the last barrier to name them did that alone, any may have helped.
    pub fn relied_on(&mut self, earlier: &Record, later: &Access, last: Option<Promise>) {
        let serves = |Promise { after, .. }: Promise| {
            after.sync.expanded().intersects(later.scope) && (!earlier.is_write || after.access.covers(later.access))
        };
        if !(earlier.is_awaited && last.is_some_and(serves)) {
            self.share_since(earlier.moment.step);
        }
    }

    /// A global barrier may serve any work or barrier of its submission.
    fn note_work(&mut self, [waited_for, held_back]: [BarrierSide; 2]) {
        self.so_far = self.so_far.joined(waited_for);
        self.stretches.last_mut().into_iter().for_each(|(_, work)| *work = work.joined(held_back));
    }

    pub fn unknown_work(&mut self) {
        self.note_work([BarrierSide::ANY; 2]);
    }

    fn note_barrier(&mut self, barrier: Option<EnhancedBarrier>) {
        let only_sync = |side: BarrierSide| BarrierSide { sync: side.sync.expanded(), ..BarrierSide::NOTHING };
        let [before, after] = barrier.map_or([BarrierSide::ANY; 2], |barrier| barrier.sides).map(only_sync);
        self.note_work([after, before]);
    }

    pub fn global_barrier(&mut self, statement: StatementId, barrier: Option<EnhancedBarrier>) {
        self.globals.entry(statement).or_default().need(0, self.so_far);
        self.note_barrier(barrier);
        self.stretches.push((statement, BarrierSide::NOTHING));
    }

    pub fn end_submission(&mut self) {
        let mut later = BarrierSide::NOTHING;
        for (statement, work) in self.stretches.drain(..).rev() {
            later = later.joined(work);
            self.globals.entry(statement).or_default().need(1, later);
        }
        self.so_far = BarrierSide::NOTHING;
        self.named.clear();
    }

    /// Before the barrier changes the cell.
    pub fn barrier(
        &mut self,
        scenario: &Scenario,
        step: &Step<'_>,
        used: &Use,
        barrier: Option<EnhancedBarrier>,
        cell: &mut Cell,
    ) {
        self.note_barrier(barrier);
        self.named.push((step.number, used.operand));
        self.note(used.operand, if cell.visit.last.is_some() { Seen::RAN | Seen::PRECEDED } else { Seen::RAN });
        if let Some(previous) = cell.visit.promise {
            self.note(previous.operand, Seen::FOLLOWED | Seen::FOLLOWED_BY_BARRIER);
            let sync = previous.after.sync - SyncScopes::SPLIT;
            self.by_operand[used.operand.index()].need(0, BarrierSide { sync, ..BarrierSide::NOTHING });
        }
        if cell.is_legacy || cell.visit.barriers[0].is_some() {
            self.share(used.operand);
            self.layouts.needs_common(scenario, used);
        }
        if let Some(legacy) = cell.visit.barriers[0] {
            self.mixed.entry(used.operand).or_insert(legacy);
        }
        self.contents(cell, Seen::CONTENTS_USED);
        self.layouts.barrier(scenario, step, used, barrier);
    }

    pub fn legacy_barrier(&mut self, scenario: &Scenario, used: &Use, cell: &mut Cell) {
        cell.visit.promise.into_iter().for_each(|previous| self.share(previous.operand));
        if let Some(enhanced) = cell.visit.barriers[1] {
            self.mixed.entry(used.operand).or_insert(enhanced);
        }
        self.needs_common(scenario, used, cell);
    }

    pub fn needs_common(&mut self, scenario: &Scenario, used: &Use, cell: &mut Cell) {
        self.contents(cell, Seen::CONTENTS_USED);
        self.layouts.needs_common(scenario, used);
    }

    fn contents(&mut self, cell: &mut Cell, seen: Seen) {
        cell.converted_by.take().into_iter().for_each(|barrier| self.note(barrier, seen));
    }

    /// A barrier has met a record, here as it was before and after that.
    pub fn passed(&mut self, operand: OperandId, queue: QueueKind, effect: &Effect, [old, new]: [&Record; 2]) {
        if old.is_write {
            self.note(operand, Seen::BESIDE_WRITE);
        }
        let Deed::Use(access) = old.deed else { return };
        let sync = access.scope & effect.waits;
        if new.is_awaited && !old.is_awaited && sync.is_empty() {
            self.share_since(old.moment.step);
        } else if !old.is_awaited || old.is_unflushed() {
            let side = Access { scope: sync, ..access }.side(queue);
            let side = if sync.is_empty() { BarrierSide { sync, ..side } } else { side };
            self.by_operand[operand.index()].need(0, side);
        }
    }

    pub fn used(
        &mut self,
        scenario: &Scenario,
        used: &Use,
        queue: QueueKind,
        work: Work,
        access: &Access,
        cell: &mut Cell,
    ) {
        let is_discard = access.extent == Extent::Discard;
        self.note_work([if is_discard { BarrierSide::ANY } else { access.side(queue) }; 2]);
        // A resolve fills every pixel too, but does not initialise a target's metadata.
        let replaces = work.initializes(&scenario[used.operand]) && access.writes()
            || (access.usage == Usage::ResolveDest && !needs_initializing(&scenario[used.resource]));
        self.contents(cell, if replaces { Seen::CONTENTS_REPLACED } else { Seen::CONTENTS_USED });
        self.layouts.used(scenario, used, queue, access.access, cell.layout);
        let Some(previous) = cell.visit.promise else { return };
        let evidence = &mut self.by_operand[previous.operand.index()];
        evidence.seen |= Seen::FOLLOWED;
        evidence.seen.set(Seen::BESIDE_WRITE, evidence.seen.contains(Seen::BESIDE_WRITE) || access.writes());
        let scope = access.scope & previous.after.sync.expanded();
        if is_discard {
            evidence.seen |= Seen::SHARED;
        } else if !scope.is_empty() {
            evidence.need(1, Access { scope, ..*access }.side(queue));
        }
    }
}
