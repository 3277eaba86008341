//! What is wrong with an enhanced barrier, whatever came before it.

mod repairs;
mod resource;

pub use resource::{check_initial_layout, check_structure_use};

use crate::d3d12::{
    Accesses, BarrierLayout, BarrierSide, BarrierType, BarrierValue, EnhancedBarrier, Feature, QueueKind, Side,
    SyncScopes,
};
use crate::finding::rules::{Unpaired, ValueFault, ValueFault::*, Written};
use crate::finding::{Finding, Focus, Hex};
use crate::scenario::{Declaration, Scenario};

use BarrierValue::{Access, Layout, Sync};

#[derive(Clone, Copy)]
pub struct BarrierCheck<'a> {
    pub scenario: &'a Scenario,
    pub barrier: EnhancedBarrier,
    pub queue: QueueKind,
    /// `None` for a global barrier, or to judge the values alone.
    pub declaration: Option<&'a Declaration>,
}

type SideCheck<'a> = fn(&BarrierCheck<'a>, Side, BarrierSide) -> Option<Finding>;

impl<'a> BarrierCheck<'a> {
    /// The first error or, without one, the first warning.
    pub fn check(&self) -> Option<Finding> {
        let alone: [SideCheck<'a>; 9] = [
            Self::standing_alone,
            Self::split_global,
            Self::scopes_on_queue,
            Self::layout_on_queue,
            Self::simultaneous_layout,
            Self::sync_none,
            Self::no_access,
            Self::pairs,
            Self::accesses_in_layout,
        ];
        self.either_side(Self::defined_bits)
            .or_else(|| self.support())
            .or_else(|| self.kind())
            .or_else(|| alone.into_iter().find_map(|check| self.either_side(check)))
            .or_else(|| self.discard())
            .or_else(|| self.either_side(Self::flags))
            .or_else(|| self.either_side(Self::accesses_of_resource))
            .or_else(|| self.either_side(Self::disputed_pairs))
    }

    fn either_side(&self, check: SideCheck<'a>) -> Option<Finding> {
        let [before, after] = self.barrier.sides;
        check(self, Side::Before, before).or_else(|| check(self, Side::After, after))
    }

    fn support(&self) -> Option<Finding> {
        (!self.scenario.device.has(Feature::EnhancedBarriers))
            .then(|| Finding::new(Unsupported(Feature::EnhancedBarriers)))
    }

    fn defined_bits(&self, side: Side, BarrierSide { sync, access, .. }: BarrierSide) -> Option<Finding> {
        let strays = [Sync(sync - SyncScopes::all()), Access(access - Accesses::all())];
        let stray = strays.into_iter().find(|stray| stray.number() != 0)?;
        Some(at(side, stray, |Written { member, .. }| UndefinedBits { member, bits: Hex(stray.number().into()) }))
    }

    fn standing_alone(&self, side: Side, BarrierSide { sync, access, .. }: BarrierSide) -> Option<Finding> {
        if access.contains(Accesses::NO_ACCESS) && access != Accesses::NO_ACCESS {
            return Some(at(side, Access(access - Accesses::NO_ACCESS), NoAccessWithOthers));
        }
        if sync.contains(SyncScopes::SPLIT) && sync != SyncScopes::SPLIT {
            return Some(at(side, Sync(sync - SyncScopes::SPLIT), SplitWithOthers));
        }
        let is_on_both = self.barrier.sides.iter().all(|side| side.sync == SyncScopes::SPLIT);
        is_on_both.then(|| at(side, Sync(sync), |_| SplitOnBothSides))
    }

    fn split_global(&self, side: Side, BarrierSide { sync, .. }: BarrierSide) -> Option<Finding> {
        (sync == SyncScopes::SPLIT && self.barrier.kind == BarrierType::Global)
            .then(|| at(side, Sync(sync), |_| SplitGlobalBarrier))
    }

    fn scopes_on_queue(&self, side: Side, BarrierSide { sync, access, .. }: BarrierSide) -> Option<Finding> {
        let kind = self.queue;
        let (sync, access) = (sync - SyncScopes::allowed_on(kind), access - Accesses::allowed_on(kind));
        if !sync.is_empty() {
            return Some(at(side, Sync(sync), |written| SyncNotOnQueue { written, kind }));
        }
        (!access.is_empty()).then(|| at(side, Access(access), |written| AccessNotOnQueue { written, kind }))
    }

    fn layout_on_queue(&self, side: Side, values: BarrierSide) -> Option<Finding> {
        let (layout, kind) = (values.layout?, self.queue);
        if !layout.is_usable_on(kind) {
            return Some(at(side, Layout(layout), |written| LayoutNotOnQueue { written, kind }));
        }
        (self.barrier.changes_layout() && !layout.is_changeable_on(kind))
            .then(|| at(side, Layout(layout), SharedLayoutChanged))
    }

    fn sync_none(&self, side: Side, BarrierSide { sync, access, .. }: BarrierSide) -> Option<Finding> {
        (sync == SyncScopes::NONE && access != Accesses::NO_ACCESS)
            .then(|| at(side, Access(access), SyncNoneWithAccess))
    }

    fn no_access(&self, side: Side, BarrierSide { sync, access, layout }: BarrierSide) -> Option<Finding> {
        let layout = layout.filter(|&layout| layout != BarrierLayout::Undefined)?;
        (access == Accesses::NO_ACCESS && !sync.expanded().is_empty())
            .then(|| at(side, Sync(sync), |written| NoAccessWithLayout(Unpaired { written, other: Layout(layout) })))
    }

    fn pairs(&self, side: Side, values: BarrierSide) -> Option<Finding> {
        let lone = values.unpaired(true)?;
        Some(at(side, lone, |written| match lone {
            Access(_) => AccessWithoutSync(Unpaired { written, other: Sync(values.sync) }),
            Sync(_) | Layout(_) => SyncWithoutAccess(Unpaired { written, other: Access(values.access) }),
        }))
    }

    fn disputed_pairs(&self, side: Side, values: BarrierSide) -> Option<Finding> {
        let lone = values.unpaired(false)?;
        let is_meant = |access: &Accesses| match lone {
            Sync(scope) => access.pairing().disputed.contains(scope),
            _ => lone == Access(*access),
        };
        let disputed = values.access.members().find(is_meant)?;
        let (sync, access) = (Sync(values.sync & disputed.pairing().disputed), Access(disputed));
        let was_refused = matches!(disputed, Accesses::RENDER_TARGET | Accesses::COMMON);
        Some(at(side, sync, |_| if was_refused { RefusedPair { sync, access } } else { UnlistedPair { sync, access } }))
    }

    fn accesses_in_layout(&self, side: Side, BarrierSide { access, .. }: BarrierSide) -> Option<Finding> {
        let layout = self.barrier.layouts().filter(|_| access != Accesses::NO_ACCESS)?[side as usize];
        if layout == BarrierLayout::Undefined {
            return Some(at(side, Access(access), AccessWithUndefined));
        }
        let refused = access - layout.accesses_of(self.may_be_simultaneous());
        (!refused.is_empty()).then(|| {
            at(side, Access(refused), |written| AccessOutsideLayout(Unpaired { written, other: Layout(layout) }))
        })
    }

    fn discard(&self) -> Option<Finding> {
        let before = self.barrier.sides[0];
        let layout = Layout(before.layout.filter(|_| self.barrier.discards && !before.is_undefined())?);
        Some(at(Side::Before, layout, |_| DiscardNeedsUndefined(layout)))
    }
}

/// A finding that points at one value of the barrier.
fn at(side: Side, value: BarrierValue, fault: impl FnOnce(Written) -> ValueFault) -> Finding {
    Finding::new(fault(Written { member: value.member(side), value })).focus(Focus::of(side, value))
}
