use super::prelude::*;

shared_arguments! {
    Race { does: Phrase, other_does: Phrase, other_queue: QueueId }
}

rules! { Ordering, OrderFault;
    MISSING_UAV_BARRIER: Warning, Documented, BARRIER, [] { MissingUavBarrier }
    UAV_BARRIER_NEEDS_FLAG: Error, Documented, BARRIER, [523] { UavBarrierNeedsFlag(flag: ResourceFlags) }
    UNORDERED_STRUCTURE_BUILD: Error, Documented, STRUCTURES, [] {
        UseDuringBuild,
        BuildDuringUse "after-read",
    }
    MISSING_ALIASING_BARRIER: Error, Documented, PLACED, [] { MissingAliasingBarrier(other: ResourceId) }
    ALIASED_CONTENTS_LOST: Warning, Documented, ALIASING, [] {
        ContentsLost(other: ResourceId),
        ContentsOfTwin "twin" (other: ResourceId),
    }
    ALIASED_QUEUE_RACE: Warning, Assumed, OURS, [] { AliasedQueueRace { other: ResourceId, other_queue: QueueId } }
    TARGET_NOT_INITIALIZED: Error, Documented, PLACED, [1422] {
        NeverInitialized,
        NotInitializedAgain "again",
    }
    ALIASING_COMMITTED_RESOURCE: Warning, Assumed, BARRIER, [528] { AliasingCommittedResource }
    AMBIGUOUS_BUFFER_ADDRESS: Warning, Observed, GFX_2656, [926] { AmbiguousBufferAddress(other: ResourceId) }
    QUEUE_RACE: Error, Documented, ENGINE, [1047] {
        QueueRace(race: Race),
        TransitionRace "transition" (race: Race) [severity: Warning],
        OverwriteRace "overwrite" (race: Race),
    }
    SIMULTANEOUS_ACCESS_OVERLAP: Warning, Documented, FLAGS, [] { SimultaneousOverlap(race: Race) }
    CPU_RACE: Warning, Documented, READBACK, [] { CpuRace(race: Race) }
    DEADLOCK: Error, Assumed, ENGINE, [] {
        NeverSignalled(fence: FenceId),
        NotYetSignalled "cpu" (fence: FenceId),
        FenceFallsShort "short" { fence: FenceId, value: u64, reached: u64 },
        SignalBehindWait "own" { fence: FenceId, value: u64 },
        SignalHeldBack "held" { fence: FenceId, value: u64, other_queue: QueueId },
    }
    FRAGILE_FENCE: Warning, Documented, ENGINE, [] {
        FenceLowered { fence: FenceId, value: u64, reached: u64 },
        FenceShared "timelines" { fence: FenceId, other_queue: QueueId },
    }
    WAIT_FOR_ZERO: Warning, Observed, TRANSLATION_LAYER_105, [1424] { WaitForZero(fence: FenceId) }
    RELEASED_WHILE_IN_USE: Error, Documented, BINDING_MODEL, [921] { ReleasedWhileInUse(other_queue: QueueId) }
    USE_AFTER_RELEASE: Error, Assumed, OURS, [] { UseAfterRelease }
}
