use super::Needed;
use super::prelude::*;

shared_arguments! {
    Narrowing { member: super::Member, written: BarrierValue, enough: BarrierValue, side: Needed }
}

rules! { EnhancedWaste, ExcessFault;
    SYNC_WIDER_THAN_NEEDED: Advice, Documented, EB_LATENCY, [] {
        WideSync(narrowing: Narrowing),
        IdleSync "none" (narrowing: Narrowing),
    }
    ACCESS_WIDER_THAN_NEEDED: Advice, Documented, EB_ACCESS, [] {
        WideAccess(narrowing: Narrowing),
        CommonBefore "common" (narrowing: Narrowing),
    }
    NEEDLESS_BARRIER: Advice, Documented, EB_BARRIER_FREE, [] {
        NothingBefore,
        NothingAfter "last",
        BetweenReads "reads",
        IdleGlobalBarrier "global",
    }
    BARRIER_ONLY_SUBMISSION: Advice, Documented, EB_SYNC_EXAMPLES, [1356] { BarrierOnlySubmission }
    LAYOUT_WIDER_THAN_NEEDED: Advice, Documented, EB_QUEUE_FORMS, [] {
        OneQueueType { layout: BarrierValue, enough: BarrierValue, kind: QueueKind },
        OneKindOfRead "read" { layout: BarrierValue, enough: BarrierValue } [source: &EB_GENERIC_READ],
    }
    CONTENTS_KEPT_FOR_NOTHING: Advice, Documented, EB_WHOLE_WRITES, [] { ContentsKept }
    MIXED_BARRIER_KINDS: Advice, Documented, EB_INTEROP, [] { MixedKinds }
}
