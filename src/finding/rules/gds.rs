use super::sources::*;

rules! { Gds;
    INVALID_OPERATION = "gds-invalid-operation", Error, Assumed, GDS_OPERATION, [];
    OPERATIONS_JOINED = "gds-operations-joined", Warning, Assumed, GDS_OPERATION, [];
    NEEDLESS_COMPUTE = "gds-needless-compute", Advice, Assumed, GDS_OPERATION, [];
    WRONG_QUEUE = "gds-wrong-queue", Error, Assumed, PAL_EVENTS, [];
    OUT_OF_RANGE = "gds-out-of-range", Error, Assumed, PAL_GDS_SIZE, [];
    NO_GPU_ADDRESS = "gds-no-gpu-address", Error, Documented, GDS_OPERATION, [];
    UNDEFINED_READ = "gds-undefined-read", Error, Assumed, GDS_OPERATION, [];
    READ_RACE = "gds-read-race", Warning, Documented, GDS_OPERATION, [];
    RESULT_RACE = "gds-result-race", Warning, Documented, GDS_OPERATION, [];
    MISSING_FLUSH = "gds-missing-flush", Error, Documented, GDS_OPERATION, [];
    USED_TOO_EARLY = "gds-used-too-early", Error, Assumed, GDS_OPERATION, [];
    RELIES_ON_DISTANCE = "gds-relies-on-distance", Advice, Assumed, GDS_OPERATION, [];
    SOURCE_CHANGED = "gds-source-changed", Warning, Documented, GDS_OPERATION, [];
    FREED_IN_USE = "gds-freed-in-use", Error, Documented, GDS_OPERATION, [];
    USE_AFTER_FREE = "gds-use-after-free", Error, Assumed, OURS, [];
    FENCE_NOT_INSERTED = "gds-fence-not-inserted", Error, Assumed, OURS, [];
}
