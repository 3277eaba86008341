use super::sources::*;

rules! { Waste;
    GENERIC_READ_TRANSITION = "generic-read-transition", Advice, Documented, XBOX_STATES, [];
    UNUSED_READ_BIT = "unused-read-bit", Advice, Assumed, GUIDE, [];
    NEEDLESS_COMMON = "needless-common", Advice, Documented, XBOX_STATES, [];
    UNUSED_BARRIER = "unused-barrier", Advice, Assumed, GUIDE, [];
    FREE_TRANSITION = "free-transition", Advice, Assumed, GUIDE, [];
    READ_TO_READ = "read-to-read", Advice, Assumed, GUIDE, [];
    UNBATCHED_BARRIERS = "unbatched-barriers", Advice, Assumed, GUIDE, [];
    SPLIT_OPPORTUNITY = "split-opportunity", Advice, Assumed, GUIDE, [];
    BEFORE_STATE_IS_COMMON = "before-state-is-common", Advice, Documented, GUIDE, [];
    UNUSED_FLAG = "unused-flag", Advice, Documented, FLAGS, [];
    DEPTH_NEVER_SAMPLED = "depth-never-sampled", Advice, Documented, FLAGS, [];
}
