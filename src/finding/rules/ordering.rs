use super::prelude::*;

shared_arguments! {
    Race { does: Phrase, other_does: Phrase, other_queue: QueueId }
}

rules! { Ordering, OrderFault;
    MISSING_UAV_BARRIER = "missing-uav-barrier", Warning, Documented, BARRIER, [] { MissingUavBarrier }
    UAV_BARRIER_NEEDS_FLAG = "uav-barrier-needs-flag", Error, Documented, BARRIER, [523] {
        UavBarrierNeedsFlag(flag: ResourceFlags),
    }
    UNORDERED_STRUCTURE_BUILD = "unordered-structure-build", Error, Documented, STRUCTURES, [] {
        UseDuringBuild,
        BuildDuringUse "after-read",
    }
    MISSING_ALIASING_BARRIER = "missing-aliasing-barrier", Error, Documented, PLACED, [] {
        MissingAliasingBarrier(other: ResourceId),
    }
    ALIASED_CONTENTS_LOST = "aliased-contents-lost", Warning, Documented, ALIASING, [] {
        ContentsLost(other: ResourceId),
        ContentsOfTwin "twin" (other: ResourceId),
    }
    ALIASED_QUEUE_RACE = "aliased-queue-race", Warning, Assumed, OURS, [] {
        AliasedQueueRace { other: ResourceId, other_queue: QueueId },
    }
    TARGET_NOT_INITIALIZED = "target-not-initialized", Error, Documented, PLACED, [1422] {
        NeverInitialized,
        NotInitializedAgain "again",
    }
    ALIASING_COMMITTED_RESOURCE = "aliasing-committed-resource", Warning, Assumed, BARRIER, [528] {
        AliasingCommittedResource,
    }
    AMBIGUOUS_BUFFER_ADDRESS = "ambiguous-buffer-address", Warning, Observed, GFX_2656, [926] {
        AmbiguousBufferAddress(other: ResourceId),
    }
    QUEUE_RACE = "queue-race", Error, Documented, ENGINE, [1047] {
        QueueRace(race: Race),
        TransitionRace "transition" (race: Race) [severity: Warning],
        OverwriteRace "overwrite" (race: Race),
    }
    SIMULTANEOUS_ACCESS_OVERLAP = "simultaneous-access-overlap", Warning, Documented, FLAGS, [] {
        SimultaneousOverlap(race: Race),
    }
    CPU_RACE = "cpu-race", Warning, Documented, READBACK, [] { CpuRace(race: Race) }
    DEADLOCK = "deadlock", Error, Assumed, ENGINE, [] {
        NeverSignalled(fence: FenceId),
        NotYetSignalled "cpu" (fence: FenceId),
        FenceFallsShort "short" { fence: FenceId, value: u64, reached: u64 },
        SignalBehindWait "own" { fence: FenceId, value: u64 },
        SignalHeldBack "held" { fence: FenceId, value: u64, other_queue: QueueId },
    }
    FRAGILE_FENCE = "fragile-fence", Warning, Documented, ENGINE, [] {
        FenceLowered { fence: FenceId, value: u64, reached: u64 },
        FenceShared "timelines" { fence: FenceId, other_queue: QueueId },
    }
    WAIT_FOR_ZERO = "wait-for-zero", Warning, Observed, TRANSLATION_LAYER_105, [1424] { WaitForZero(fence: FenceId) }
    RELEASED_WHILE_IN_USE = "released-while-in-use", Error, Documented, BINDING_MODEL, [921] {
        ReleasedWhileInUse(other_queue: QueueId),
    }
    USE_AFTER_RELEASE = "use-after-release", Error, Assumed, OURS, [] { UseAfterRelease }
}
