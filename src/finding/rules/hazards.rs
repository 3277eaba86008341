use super::prelude::*;
use super::{
    CONFLICTING_USES, COPY_ONTO_ITSELF, Found, LAYOUT_NOT_ON_QUEUE, MISMATCHED_SPLIT, MISSING_ALIASING_BARRIER,
    MISSING_UAV_BARRIER, SPLIT_ACROSS_DECAY, SPLIT_END_WITHOUT_BEGIN, SPLIT_NEVER_ENDED, USE_DURING_SPLIT,
};

shared_arguments! {
    /// The layout that a subresource is in, and how that came about.
    InLayout { actual: BarrierValue, why: Phrase }
    /// A barrier between these sides would keep the two accesses apart.
    Bridge { before: Needed, after: Needed }
    Hazard { other_does: Phrase, does: Phrase, bridge: Bridge }
    /// What the barrier that came nearest lacks.
    Gap { barrier: Line, member: Member, lacking: BarrierValue }
}

/// One side of a barrier that a fix may write. A message shows its sync.
#[derive(Clone, Copy, Debug)]
pub struct Needed(pub BarrierSide);

#[derive(Clone, Copy, Debug)]
pub struct Member(pub Side, pub BarrierValue);

impl From<Needed> for Value {
    fn from(needed: Needed) -> Self {
        BarrierValue::Sync(needed.0.sync).into()
    }
}

impl From<Member> for Value {
    fn from(Member(side, value): Member) -> Self {
        value.member(side).into()
    }
}

rules! { Hazards, HazardFault;
    STALE_BEFORE_LAYOUT: Error, Documented, EB_LAYOUTS, [1334] {
        StaleLayout { written: BarrierValue, found: InLayout, before: Needed },
    }
    WRONG_LAYOUT: Error, Documented, EB_BARRIER_FREE, [1334, 1358] {
        WrongLayout { access: BarrierValue, found: InLayout, bridge: Bridge },
        NotInCommon "common" { found: InLayout, bridge: Bridge } [source: &EB_COMMON, ids: &[1334]],
        NotInCommonForCpu "cpu" { found: InLayout, bridge: Bridge } [basis: Assumed, source: &EB_COMMON, ids: &[]],
    }
    LAYOUT_NOT_ON_QUEUE { FoundOnOtherQueue "use" { found: InLayout, kind: QueueKind } }
    UNDEFINED_CONTENTS: Warning, Documented, EB_UNDEFINED, [] { UndefinedContents }

    MISSING_BARRIER: Error, Documented, EB_ONE_QUEUE, [] {
        MissingBarrier(hazard: Hazard),
        GlobalTooNarrow "global" { hazard: Hazard, gap: Gap },
    }
    SYNC_TOO_NARROW: Error, Documented, EB_SYNC, [] {
        SyncTooNarrow { hazard: Hazard, gap: Gap },
        BarrierTooEarly "barrier" { hazard: Hazard, gap: Gap },
        UseTooEarly "layout" { hazard: Hazard, gap: Gap },
        UseBeforeSplitEnds "split" { hazard: Hazard, gap: Gap } [source: &SPLITS],
    }
    ACCESS_TOO_NARROW: Error, Documented, EB_ACCESS, [] {
        AccessTooNarrow { hazard: Hazard, gap: Gap },
        NeverFlushed "unnamed" (hazard: Hazard),
        WriteGivenUp "given-up" { hazard: Hazard, gap: Gap } [basis: Assumed, source: &EB_NO_ACCESS],
        BarrierBeforeFlush "barrier" { hazard: Hazard, gap: Gap },
        LayoutNotVisible "layout" { hazard: Hazard, gap: Gap },
    }
    MISSING_UAV_BARRIER {
        UnorderedOverlap "enhanced" (hazard: Hazard) [source: &EB_UAV],
        UnorderedTooNarrow "narrow" { hazard: Hazard, gap: Gap } [source: &EB_UAV],
    }
    UNSYNCHRONIZED_OVERLAP: Warning, Documented, EB_ONE_QUEUE, [] {
        PartialOverlap(hazard: Hazard),
        OverlapInCommand "command" (other_usage: Usage),
    }
    COPY_ONTO_ITSELF { WholeSelfCopy "whole" [source: &EB_SELF_COPY] }
    CONFLICTING_USES { ConflictingAccesses "enhanced" (other_usage: Usage) [source: &SPECS_168, ids: &[]] }

    SYNC_NONE_AFTER_USE: Error, Documented, EB_SYNC, [1417] { SyncNoneAfterUse(before: Needed) }
    USE_AFTER_SYNC_NONE: Error, Documented, EB_SYNC, [1417] { UseAfterSyncNone(after: Needed) }
    USE_WHILE_INACTIVE: Error, Documented, EB_ALIASING, [1332] {
        UseWhileInactive(after: Needed),
        BarrierWhileInactive "barrier" (after: Needed),
    }
    BROKEN_BARRIER_SEQUENCE: Warning, Documented, EB_SEQUENCE, [1333] {
        BrokenSequence { lacking: BarrierValue, before: Needed },
    }

    MISMATCHED_SPLIT {
        OtherSecondHalf "values" { member: Member, written: BarrierValue, begun: BarrierValue } [source: &SPLITS, ids: &[]],
        BarrierDuringSplit "open" [source: &SPLITS, ids: &[]],
    }
    USE_DURING_SPLIT {
        UseDuringLayoutChange "layout" { before: BarrierValue, after: BarrierValue }
            [basis: Assumed, source: &SPLITS, ids: &[]],
    }
    SPLIT_END_WITHOUT_BEGIN { LoneSecondHalf "enhanced" [basis: Documented, source: &SPLITS, ids: &[]] }
    SPLIT_NEVER_ENDED { LoneFirstHalf "enhanced" [source: &SPLITS, ids: &[]] }
    SPLIT_ACROSS_DECAY { IdleHalf "enhanced" [basis: Documented] }

    MISSING_ALIASING_BARRIER {
        UnorderedAlias "enhanced" { other: ResourceId, hazard: Hazard } [source: &EB_ALIASING],
        BarrierOverAlias "barrier" { other: ResourceId, hazard: Hazard } [source: &EB_ALIASING],
    }
    ALIASED_WRITE_NOT_FLUSHED: Warning, Assumed, EB_ALIASING, [] { AliasNotFlushed { other: ResourceId, hazard: Hazard } }
    DISCARD_BESIDE_FLUSH: Warning, Documented, EB_ALIASING, [] {
        DiscardBesideFlush { other: ResourceId, sync: BarrierValue, other_sync: BarrierValue },
    }

    ENHANCED_BARRIER_ON_LEGACY_STATE: Error, Documented, EB_INTEROP, [1351] {
        OnLegacyState(found: Found),
        OnPromotedState "promoted" (found: Found) [severity: Warning],
        OnLegacySplit "split",
    }
    LEGACY_BARRIER_ON_LAYOUT: Error, Documented, EB_INTEROP, [1350] {
        OnLayout(found: InLayout),
        OnRunningAccess "unfinished" (other_does: Phrase),
        OrderingOnLayout "ordering" (found: InLayout) [severity: Warning, basis: Assumed],
    }
}
