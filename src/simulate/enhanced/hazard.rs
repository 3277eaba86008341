//! A pair of accesses that is not safe, as a finding: which barrier came nearest, and what it lacks.

use super::record::{Deed, Flaw, Record, phrase_of};
use super::sequence::{Global, Pending};
use crate::d3d12::{Accesses, BarrierSide, BarrierValue, QueueKind, Side};
use crate::finding::rules::HazardFault::*;
use crate::finding::rules::{Bridge, Gap, Hazard, Member, Needed};
use crate::finding::{Finding, Focus, Line, Phrase, StatementId};
use crate::scenario::Scenario;
use crate::schedule::{Access, Extent};

pub(super) struct Pair<'a> {
    pub scenario: &'a Scenario,
    pub earlier: &'a Record,
    pub later: &'a Access,
    pub queue: QueueKind,
    pub is_loose: bool,
    pub last_global: Option<Global>,
    pub is_in_split: bool,
}

impl Pair<'_> {
    pub fn finding(&self, flaw: Flaw) -> Finding {
        let Self { scenario, earlier, later, queue, .. } = *self;
        let hazard = between(earlier, phrase_of(later), later.side(queue), queue);
        let is_ordered = !matches!(flaw, Flaw::NotAwaited | Flaw::NotHeld);
        let gap = self.nearest(flaw).map(|(barrier, flaw)| gap(scenario, barrier, flaw, &hazard));
        let nearest = gap.as_ref().map(|gap| gap.barrier.0);
        let is_unordered_access = [earlier.access(), later.access] == [Accesses::UNORDERED_ACCESS; 2];
        let fault = match (gap, earlier.deed) {
            (None, _) if is_unordered_access => UnorderedOverlap(hazard),
            (Some(gap), _) if is_unordered_access => UnorderedTooNarrow { hazard, gap },
            _ if self.may_differ_in_bytes() => PartialOverlap(hazard),
            (Some(gap), _) if !is_ordered && earlier.is_awaited && self.is_in_split => {
                UseBeforeSplitEnds { hazard, gap }
            }
            (None, _) if is_ordered => NeverFlushed(hazard),
            (None, _) => MissingBarrier(hazard),
            (Some(gap), Deed::Use(_)) if flaw == Flaw::GivenUp => WriteGivenUp { hazard, gap },
            (Some(gap), Deed::Use(_)) if is_ordered => AccessTooNarrow { hazard, gap },
            (Some(gap), Deed::Use(_)) if earlier.barriers.is_none() => GlobalTooNarrow { hazard, gap },
            (Some(gap), Deed::Use(_)) => SyncTooNarrow { hazard, gap },
            (Some(gap), _) if is_ordered => LayoutNotVisible { hazard, gap },
            (Some(gap), _) => UseTooEarly { hazard, gap },
        };
        let finding = earlier.moment.blame(fault, "related/racing", scenario);
        match nearest.filter(|&nearest| nearest != scenario[earlier.moment.statement].span) {
            Some(nearest) => finding.because("related/nearest", nearest, None),
            None => finding,
        }
    }

    /// A read beside a partial write, where that is legal and no barrier shows that a dependency was meant.
    fn may_differ_in_bytes(&self) -> bool {
        let Deed::Use(earlier) = self.earlier.deed else { return false };
        let write = match [earlier.extent, self.later.extent] {
            [Extent::Read, write] | [write, Extent::Read] => write,
            _ => return false,
        };
        self.earlier.barriers.is_none() && (write == Extent::Region || (write == Extent::Part && self.is_loose))
    }

    /// A barrier that named the subresource, or else a global one, with the flaw as it concerns that barrier.
    fn nearest(&self, flaw: Flaw) -> Option<(StatementId, Flaw)> {
        let Self { earlier, later, .. } = *self;
        if let Some([first, last]) = earlier.barriers {
            return Some(match flaw {
                _ if !earlier.is_awaited => (first, Flaw::NotAwaited),
                Flaw::NotHeld | Flaw::NotVisible => (last, flaw),
                Flaw::NotAwaited | Flaw::NotFlushed | Flaw::GivenUp => (first, flaw),
            });
        }
        let Global { moment, dependency } =
            self.last_global.filter(|global| global.moment.step > earlier.moment.step)?;
        let ([waits, holds], [before, after]) = (dependency.scopes(), dependency.sides);
        let flaw = match flaw {
            _ if !earlier.progress.meets(waits) => Flaw::NotAwaited,
            Flaw::NotAwaited if !holds.intersects(later.scope) => Flaw::NotHeld,
            Flaw::NotFlushed if !before.access.covers(earlier.access()) => flaw,
            Flaw::NotVisible if !after.access.covers(later.access) => flaw,
            // It has every other bit, so the chain that meets its sync came too late.
            _ => Flaw::NotAwaited,
        };
        Some((moment.statement, flaw))
    }
}

pub(super) fn between(earlier: &Record, does: Phrase, after: BarrierSide, queue: QueueKind) -> Hazard {
    let bridge = Bridge { before: Needed(earlier.side(queue)), after: Needed(after) };
    Hazard { other_does: earlier.phrase(), does, bridge }
}

fn gap(scenario: &Scenario, barrier: StatementId, flaw: Flaw, hazard: &Hazard) -> Gap {
    let (before, after) = (hazard.bridge.before.0, hazard.bridge.after.0);
    let (side, lacking) = match flaw {
        Flaw::NotAwaited => (Side::Before, BarrierValue::Sync(before.sync)),
        Flaw::NotHeld => (Side::After, BarrierValue::Sync(after.sync)),
        Flaw::NotFlushed | Flaw::GivenUp => (Side::Before, BarrierValue::Access(before.access)),
        Flaw::NotVisible => (Side::After, BarrierValue::Access(after.access)),
    };
    Gap { barrier: Line(scenario[barrier].span), member: Member(side, lacking), lacking }
}

/// The later access is a barrier that changes the layout or discards.
pub(super) fn of_barrier(scenario: &Scenario, barrier: &Pending, earlier: &Record, flaw: Flaw) -> Finding {
    let hazard = between(earlier, barrier.phrase(), barrier.side(), barrier.queue);
    let gap = gap(scenario, barrier.moment.statement, flaw, &hazard);
    let focus = Focus::of(Side::Before, gap.lacking);
    let fault =
        if flaw == Flaw::NotAwaited { BarrierTooEarly { hazard, gap } } else { BarrierBeforeFlush { hazard, gap } };
    earlier.moment.blame(fault, "related/racing", scenario).focus(focus)
}

impl Pending {
    pub fn phrase(&self) -> Phrase {
        Phrase(if self.discards { "effect/discard" } else { "effect/layout-change" })
    }
}
