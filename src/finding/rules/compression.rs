use super::sources::{GITHUB, XBOX_STATES, source};
use crate::finding::Source;

static DRIVER: Source =
    source("AMD's open driver for the same GPUs", GITHUB, "GPUOpen-Drivers/pal/tree/2abc775b/src/core/hw/gfxip/gfx6");
static DCC: Source = source("Delta color compression overview", "https://gpuopen.com/", "learn/dcc-overview/");

rules! { Compression;
    UNREADABLE_COMPRESSION = "unreadable-compression", Error, Assumed, DRIVER, [];
    CONTRADICTORY_PRESERVE_BITS = "contradictory-preserve-bits", Error, Assumed, XBOX_STATES, [];
    NO_SUCH_METADATA = "no-such-metadata", Error, Assumed, XBOX_STATES, [];
    STALE_PRESERVE_BITS = "stale-preserve-bits", Warning, Assumed, XBOX_STATES, [];
    DEFEATED_PRESERVE_BIT = "defeated-preserve-bit", Warning, Observed, DRIVER, [];
    MISNAMED_PRESERVE_BIT = "misnamed-preserve-bit", Warning, Assumed, XBOX_STATES, [];
    MEANINGLESS_PRESERVE_BIT = "meaningless-preserve-bit", Warning, Assumed, XBOX_STATES, [];
    PASS_OFF_DIRECT_QUEUE = "pass-off-direct-queue", Warning, Assumed, DRIVER, [];
    CMASK_ALREADY_ERASED = "cmask-already-erased", Warning, Assumed, XBOX_STATES, [];
    COMPRESSION_FLAG_IGNORED = "compression-flag-ignored", Warning, Assumed, DCC, [];
    NEEDLESS_PRESERVE_BIT = "needless-preserve-bit", Advice, Assumed, XBOX_STATES, [];
    CLEAR_HIDDEN_BY_DRAWS = "clear-hidden-by-draws", Advice, Assumed, XBOX_STATES, [];
    SKIPPABLE_PASS = "skippable-pass", Advice, Assumed, XBOX_STATES, [];
}
