use super::sources::{GITHUB, OURS, source};
use crate::finding::Source;

pub static OPERATION: Source = source("D3D12XBOX_GDS_OPERATION", "https://devdocs.xbox.com/", "");
pub static PAL: Source = source("AMD Platform Abstraction Library", GITHUB, "GPUOpen-Drivers/pal");

rules! { Gds;
    INVALID_OPERATION = "gds-invalid-operation", Error, Assumed, OPERATION, [];
    OPERATIONS_JOINED = "gds-operations-joined", Warning, Assumed, OPERATION, [];
    NEEDLESS_COMPUTE = "gds-needless-compute", Advice, Assumed, OPERATION, [];
    WRONG_QUEUE = "gds-wrong-queue", Error, Assumed, PAL, [];
    OUT_OF_RANGE = "gds-out-of-range", Error, Assumed, PAL, [];
    NO_GPU_ADDRESS = "gds-no-gpu-address", Error, Documented, OPERATION, [];
    UNDEFINED_READ = "gds-undefined-read", Error, Assumed, OPERATION, [];
    READ_RACE = "gds-read-race", Warning, Documented, OPERATION, [];
    RESULT_RACE = "gds-result-race", Warning, Documented, OPERATION, [];
    MISSING_FLUSH = "gds-missing-flush", Error, Documented, OPERATION, [];
    USED_TOO_EARLY = "gds-used-too-early", Error, Assumed, OPERATION, [];
    RELIES_ON_DISTANCE = "gds-relies-on-distance", Advice, Assumed, OPERATION, [];
    SOURCE_CHANGED = "gds-source-changed", Warning, Documented, OPERATION, [];
    FREED_IN_USE = "gds-freed-in-use", Error, Documented, OPERATION, [];
    USE_AFTER_FREE = "gds-use-after-free", Error, Assumed, OURS, [];
    FENCE_NOT_INSERTED = "gds-fence-not-inserted", Error, Assumed, OURS, [];
}
