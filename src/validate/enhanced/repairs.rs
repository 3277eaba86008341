//! The nearest barriers that are free of a fault. A scenario's fixes and Compose both choose among these.

use super::BarrierCheck;
use crate::d3d12::{Accesses, BarrierLayout, BarrierSide, EnhancedBarrier, Side, SyncScopes};
use crate::finding::Focus;

/// A barrier can be wrong in each of its six values.
const MOST_STEPS: usize = 6;

impl BarrierCheck<'_> {
    /// Barriers with no error or warning, fewest changed values first. Empty if it has no fault, or if its values
    /// are not what is wrong.
    pub fn repairs(&self) -> Vec<EnhancedBarrier> {
        let (mut seen, mut start, mut repaired) = (vec![self.barrier], 0, Vec::new());
        for _ in 0..MOST_STEPS {
            let end = seen.len();
            for index in start..end {
                for barrier in (Self { barrier: seen[index], ..*self }).neighbours() {
                    if !seen.contains(&barrier) {
                        seen.push(barrier);
                        repaired.extend(Self { barrier, ..*self }.check().is_none().then_some(barrier));
                    }
                }
            }
            if !repaired.is_empty() {
                break;
            }
            start = end;
        }
        crate::sort::by_key(&mut repaired, |barrier| self.barrier.differences(barrier).count());
        repaired
    }

    /// Other values for the side that the first finding points at, likeliest first.
    fn neighbours(&self) -> Vec<EnhancedBarrier> {
        let Some(Focus::Side(_, side)) = self.check().map(|finding| finding.focus) else { return Vec::new() };
        let (barrier, queue, old) = (self.barrier, self.queue, self.barrier.sides[side as usize]);
        let possible = self.declaration.map_or(Accesses::all(), |declaration| declaration.possible_accesses());
        let usable = Accesses::allowed_on(queue) & (possible | Accesses::NO_ACCESS);
        let layout = barrier.layouts().map(|layouts| layouts[side as usize]);
        let in_layout = layout.map_or(usable, |layout| layout.accesses_of(self.may_be_simultaneous()) & usable);
        let partners: SyncScopes = old.access.members().map(|access| access.pairing().legal).collect();
        let fitting = in_layout.iter().filter(|access| access.pairing().legal.intersects(old.sync - SyncScopes::ALL));
        let fitting: Accesses = fitting.filter(|&access| access != Accesses::NO_ACCESS).collect();

        let syncs = [
            old.sync & partners & SyncScopes::allowed_on(queue),
            old.sync.expanded() & partners & SyncScopes::allowed_on(queue),
        ];
        let mut sides: Vec<BarrierSide> = syncs.map(|sync| BarrierSide { sync, ..old }.paired(queue)).into();
        let accesses = [(old.access & in_layout) - Accesses::NO_ACCESS, fitting, layout.map_or(fitting, |_| in_layout)];
        let is_plain =
            |access: &Accesses| !access.is_empty() && (old.access.contains(*access) || access.iter().count() <= 2);
        sides.extend(accesses.into_iter().filter(is_plain).map(|access| BarrierSide { access, ..old }));
        if let Some(layout) = layout {
            let suits = |other: BarrierLayout| other.is_changeable_on(queue);
            let for_accesses = BarrierLayout::narrowest(old.access, &suits).filter(|_| !old.access.is_empty());
            let common = self.may_be_simultaneous().then_some(BarrierLayout::Common);
            let others = [common, Some(layout.shared_form()), for_accesses].into_iter().flatten();
            sides.extend(others.map(|other| old.in_layout(other)));
        }
        if old.is_undefined() || old.sync == SyncScopes::NONE {
            sides.insert(0, BarrierSide { access: Accesses::NO_ACCESS, ..old });
        } else if old.access == Accesses::NO_ACCESS {
            sides.push(BarrierSide { sync: SyncScopes::NONE, ..old });
        }
        if barrier.discards && side == Side::Before {
            sides.insert(0, BarrierSide { access: Accesses::NO_ACCESS, ..old.in_layout(BarrierLayout::Undefined) });
        }
        let changed = sides.into_iter().map(|values| barrier.with_side(side, values));
        changed
            .chain([EnhancedBarrier { discards: false, ..barrier }].into_iter().filter(|_| barrier.discards))
            .collect()
    }
}
