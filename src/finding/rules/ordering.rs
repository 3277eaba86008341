use super::sources::*;

rules! { Ordering;
    MISSING_UAV_BARRIER = "missing-uav-barrier", Warning, Documented, BARRIER, [];
    UAV_BARRIER_NEEDS_FLAG = "uav-barrier-needs-flag", Error, Documented, BARRIER, [523];
    UNORDERED_STRUCTURE_BUILD = "unordered-structure-build", Error, Documented, STRUCTURES, [];
    MISSING_ALIASING_BARRIER = "missing-aliasing-barrier", Error, Documented, PLACED, [];
    ALIASED_CONTENTS_LOST = "aliased-contents-lost", Warning, Documented, ALIASING, [];
    ALIASED_QUEUE_RACE = "aliased-queue-race", Warning, Assumed, OURS, [];
    TARGET_NOT_INITIALIZED = "target-not-initialized", Error, Documented, PLACED, [1422];
    ALIASING_COMMITTED_RESOURCE = "aliasing-committed-resource", Warning, Assumed, BARRIER, [528];
    AMBIGUOUS_BUFFER_ADDRESS = "ambiguous-buffer-address", Warning, Observed, GFX_2656, [926];
    QUEUE_RACE = "queue-race", Error, Documented, ENGINE, [1047];
    SIMULTANEOUS_ACCESS_OVERLAP = "simultaneous-access-overlap", Warning, Documented, FLAGS, [];
    CPU_RACE = "cpu-race", Warning, Documented, READBACK, [];
    DEADLOCK = "deadlock", Error, Assumed, ENGINE, [];
    FRAGILE_FENCE = "fragile-fence", Warning, Documented, ENGINE, [];
    WAIT_FOR_ZERO = "wait-for-zero", Warning, Observed, TRANSLATION_LAYER_105, [1424];
    RELEASED_WHILE_IN_USE = "released-while-in-use", Error, Documented, BINDING_MODEL, [921];
    USE_AFTER_RELEASE = "use-after-release", Error, Assumed, OURS, [];
}
