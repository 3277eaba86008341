//! The nearest barriers that are free of a fault. A scenario's fixes and Compose both choose among these.

use super::BarrierCheck;
use crate::d3d12::{Accesses, BarrierLayout, BarrierSide, EnhancedBarrier, QueueKind, Side, SyncScopes};
use crate::finding::Focus;

impl BarrierCheck<'_> {
    /// Barriers with no error or warning, fewest changed values first. None changes a value that it could have left
    /// alone. Empty if it has no fault, or if its values are not what is wrong.
    pub fn repairs(&self) -> Vec<EnhancedBarrier> {
        let Some(Focus::Side(_, faulty)) = self.check().map(|finding| finding.focus) else { return Vec::new() };
        let options = [Side::Before, Side::After].map(|side| self.options(side));
        let mut one_side = self.barrier.sides.map(|side| vec![side]);
        one_side[faulty as usize].clone_from(&options[faulty as usize]);
        let mut repaired = self.valid_among(&one_side);
        if repaired.is_empty() {
            repaired = self.valid_among(&options);
        }
        if repaired.is_empty() {
            repaired = self.valid_among(&options.map(|mut options| {
                options.push(BarrierSide {
                    layout: options[0].layout.and(Some(BarrierLayout::Common)),
                    ..BarrierSide::ANY
                });
                options
            }));
        }
        let changes: Vec<u8> = repaired.iter().map(|barrier| self.changes_to(barrier)).collect();
        repaired.retain(|barrier| {
            let own = self.changes_to(barrier);
            !changes.iter().any(|&fewer| fewer != own && fewer & own == fewer)
        });
        crate::sort::by_key(&mut repaired, |barrier| self.changes_to(barrier).count_ones());
        repaired
    }

    fn valid_among(&self, [befores, afters]: &[Vec<BarrierSide>; 2]) -> Vec<EnhancedBarrier> {
        let mut valid = Vec::new();
        for (&before, &after) in befores.iter().flat_map(|before| afters.iter().map(move |after| (before, after))) {
            let discards = self.barrier.discards && before.is_undefined();
            let barrier = EnhancedBarrier { sides: [before, after], discards, ..self.barrier };
            if (Self { barrier, ..*self }).check().is_none() {
                valid.push(barrier);
            }
        }
        valid
    }

    /// A bit for each value that differs, and one for the discard flag.
    fn changes_to(&self, other: &EnhancedBarrier) -> u8 {
        let values = |barrier: &EnhancedBarrier| barrier.sides.into_iter().flat_map(BarrierSide::values);
        let pairs = values(&self.barrier).zip(values(other));
        pairs.fold(u8::from(other.discards != self.barrier.discards), |bits, (old, new)| {
            bits << 1 | u8::from(old != new)
        })
    }

    /// The side as it is, and others that keep its access, its sync or its layout, likeliest first.
    fn options(&self, side: Side) -> Vec<BarrierSide> {
        let (old, mut options) = (self.barrier.sides[side as usize], Vec::new());
        for access in self.accesses_near(side) {
            for layout in self.layouts_near(side, access) {
                for sync in self.syncs_near(old.sync, access) {
                    if !options.contains(&BarrierSide { sync, access, layout }) {
                        options.push(BarrierSide { sync, access, layout });
                    }
                }
            }
        }
        options
    }

    fn accesses_near(&self, side: Side) -> Vec<Accesses> {
        let old = self.barrier.sides[side as usize];
        let mut usable = Accesses::allowed_on(self.queue) - Accesses::NO_ACCESS;
        if let Some(declaration) = self.declaration.filter(|declaration| declaration.is_described()) {
            let has_flags = |access: &Accesses| {
                Accesses::STRUCTURES.contains(*access)
                    || declaration.description.flags.contains(access.required_flags())
            };
            usable = (usable & declaration.possible_accesses()).iter().filter(has_flags).collect();
        }
        let layout = self.barrier.layouts().map(|layouts| layouts[side as usize]);
        let in_layout = layout.map_or(usable, |layout| layout.accesses_of(self.may_be_simultaneous()) & usable);
        let scopes = (old.sync & SyncScopes::allowed_on(self.queue)) - SyncScopes::ALL - SyncScopes::SPLIT;
        let in_scope: Accesses = usable.iter().filter(|access| access.pairing().legal.intersects(scopes)).collect();

        let mut accesses = vec![old.access];
        // A fence, not this barrier, orders the accesses of another queue.
        let is_elsewhere =
            old.access.intersects(Accesses::all()) && !old.access.intersects(Accesses::allowed_on(self.queue));
        if old.sync == SyncScopes::NONE || is_elsewhere {
            accesses.insert(0, Accesses::NO_ACCESS);
        } else if old.access.contains(Accesses::NO_ACCESS)
            || old.is_undefined()
            || (self.barrier.discards && side == Side::Before)
        {
            accesses.push(Accesses::NO_ACCESS);
        }
        accesses.extend(
            [in_layout, usable, in_scope].map(|kept| old.access & kept).into_iter().filter(|it| !it.is_empty()),
        );
        let for_layout = if layout.is_some() { in_layout } else { Accesses::empty() };
        for fitting in [in_layout & in_scope, for_layout, in_scope] {
            // Shaders have too many accesses to offer each.
            let usual = fitting & (Accesses::SHADER_RESOURCE | Accesses::UNORDERED_ACCESS);
            accesses.extend(if fitting.iter().count() > 2 { usual } else { fitting }.iter());
        }
        accesses
    }

    fn layouts_near(&self, side: Side, access: Accesses) -> Vec<Option<BarrierLayout>> {
        let Some(old) = self.barrier.sides[side as usize].layout else { return vec![None] };
        let mut layouts = vec![old];
        if self.may_be_simultaneous() || self.queue == QueueKind::Copy {
            layouts.push(BarrierLayout::Common);
        }
        layouts.push(old.shared_form());
        match access {
            Accesses::NO_ACCESS if side == Side::Before => layouts.push(BarrierLayout::Undefined),
            Accesses::NO_ACCESS | Accesses::COMMON => layouts.push(BarrierLayout::Common),
            _ => layouts.extend(BarrierLayout::narrowest(access, &|layout| layout.is_changeable_on(self.queue))),
        }
        layouts.into_iter().map(Some).collect()
    }

    fn syncs_near(&self, old: SyncScopes, access: Accesses) -> Vec<SyncScopes> {
        let partners: SyncScopes = access.members().map(|access| access.pairing().legal).collect();
        let kept = (partners & SyncScopes::allowed_on(self.queue)) - SyncScopes::SPLIT;
        let paired = |sync| BarrierSide { sync, access, layout: None }.paired(self.queue).sync;
        let mut syncs = vec![old, paired(old & kept)];
        if !old.contains(SyncScopes::ALL) {
            syncs.push(paired(old.expanded() & kept));
        }
        if old.contains(SyncScopes::SPLIT) {
            syncs.push(SyncScopes::SPLIT);
        }
        if access == Accesses::NO_ACCESS {
            syncs.push(SyncScopes::NONE);
        }
        syncs
    }
}
