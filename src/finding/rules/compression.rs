use super::sources::*;

rules! { Compression;
    UNREADABLE_COMPRESSION = "unreadable-compression", Error, Assumed, PAL_IMAGE, [];
    CONTRADICTORY_PRESERVE_BITS = "contradictory-preserve-bits", Error, Assumed, XBOX_STATES, [];
    NO_SUCH_METADATA = "no-such-metadata", Error, Assumed, OURS, [];
    STALE_PRESERVE_BITS = "stale-preserve-bits", Warning, Assumed, OURS, [];
    DEFEATED_PRESERVE_BIT = "defeated-preserve-bit", Warning, Observed, PAL_NESTED_PASSES, [];
    MISNAMED_PRESERVE_BIT = "misnamed-preserve-bit", Warning, Assumed, XBOX_STATES, [];
    MEANINGLESS_PRESERVE_BIT = "meaningless-preserve-bit", Warning, Assumed, XBOX_STATES, [];
    PASS_OFF_DIRECT_QUEUE = "pass-off-direct-queue", Warning, Assumed, PAL_PASS_QUEUE, [];
    CMASK_ALREADY_ERASED = "cmask-already-erased", Warning, Assumed, XBOX_STATES, [];
    COMPRESSION_FLAG_IGNORED = "compression-flag-ignored", Warning, Assumed, DCC, [];
    NEEDLESS_PRESERVE_BIT = "needless-preserve-bit", Advice, Assumed, OURS, [];
    CLEAR_HIDDEN_BY_DRAWS = "clear-hidden-by-draws", Advice, Assumed, OURS, [];
    SKIPPABLE_PASS = "skippable-pass", Advice, Assumed, XBOX_STATES, [];
}
