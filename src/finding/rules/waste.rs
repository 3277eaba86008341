use super::sources::*;

rules! { Waste;
    GENERIC_READ_TRANSITION = "generic-read-transition", Advice, Documented, STATES, [];
    UNUSED_READ_BIT = "unused-read-bit", Advice, Assumed, STATES, [];
    NEEDLESS_COMMON = "needless-common", Advice, Documented, GUIDE, [];
    UNUSED_BARRIER = "unused-barrier", Advice, Assumed, OURS, [];
    FREE_TRANSITION = "free-transition", Advice, Documented, GUIDE, [];
    READ_TO_READ = "read-to-read", Advice, Assumed, OURS, [];
    UNBATCHED_BARRIERS = "unbatched-barriers", Advice, Documented, GUIDE, [];
    SPLIT_OPPORTUNITY = "split-opportunity", Advice, Assumed, GUIDE, [];
    BEFORE_STATE_IS_COMMON = "before-state-is-common", Advice, Documented, GUIDE, [];
    UNUSED_FLAG = "unused-flag", Advice, Documented, FLAGS, [];
    DEPTH_NEVER_SAMPLED = "depth-never-sampled", Advice, Documented, FLAGS, [];
}
