use super::Found;
use super::prelude::*;

rules! { Waste, WasteFault;
    GENERIC_READ_TRANSITION = "generic-read-transition", Advice, Documented, STATES, [] { GenericReadTransition }
    UNUSED_READ_BIT = "unused-read-bit", Advice, Assumed, STATES, [] { UnusedReadBit { used: States, unused: States } }
    NEEDLESS_COMMON = "needless-common", Advice, Documented, GUIDE, [] { NeedlessCommon }
    UNUSED_BARRIER = "unused-barrier", Advice, Assumed, OURS, [] {
        UnusedBarrier(after: States),
        UnusedBeforeDecay "decay" (after: States),
    }
    FREE_TRANSITION = "free-transition", Advice, Documented, GUIDE, [] {
        FreePromotion(after: States),
        FreeDecay "decay",
    }
    READ_TO_READ = "read-to-read", Advice, Assumed, OURS, [] { ReadToRead(after: States) }
    UNBATCHED_BARRIERS = "unbatched-barriers", Advice, Documented, GUIDE, [] { UnbatchedBarriers(count: u32) }
    SPLIT_OPPORTUNITY = "split-opportunity", Advice, Assumed, GUIDE, [] { SplitOpportunity }
    BEFORE_STATE_IS_COMMON = "before-state-is-common", Advice, Documented, GUIDE, [] {
        BeforeStateIsCommon { written: State, found: Found },
    }
    UNUSED_FLAG = "unused-flag", Advice, Documented, FLAGS, [] {
        UnusedFlag(flag: ResourceFlags),
        UnusedSimultaneousAccess "simultaneous" (flag: ResourceFlags),
    }
    DEPTH_NEVER_SAMPLED = "depth-never-sampled", Advice, Documented, FLAGS, [] {
        DepthNeverSampled(flag: ResourceFlags),
    }
}
