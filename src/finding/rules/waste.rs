use super::Found;
use super::prelude::*;

rules! { Waste, WasteFault;
    GENERIC_READ_TRANSITION: Advice, Documented, STATES, [] { GenericReadTransition }
    UNUSED_READ_BIT: Advice, Assumed, STATES, [] { UnusedReadBit { used: States, unused: States } }
    NEEDLESS_COMMON: Advice, Documented, GUIDE, [] { NeedlessCommon }
    UNUSED_BARRIER: Advice, Assumed, OURS, [] {
        UnusedBarrier(after: States),
        UnusedBeforeDecay "decay" (after: States),
    }
    FREE_TRANSITION: Advice, Documented, GUIDE, [] {
        FreePromotion(after: States),
        FreeDecay "decay",
    }
    READ_TO_READ: Advice, Assumed, OURS, [] { ReadToRead(after: States) }
    UNBATCHED_BARRIERS: Advice, Documented, GUIDE, [] { UnbatchedBarriers(count: u32) }
    SPLIT_OPPORTUNITY: Advice, Assumed, GUIDE, [] { SplitOpportunity }
    BEFORE_STATE_IS_COMMON: Advice, Documented, GUIDE, [] { BeforeStateIsCommon { written: State, found: Found } }
    UNUSED_FLAG: Advice, Documented, FLAGS, [] {
        UnusedFlag(flag: ResourceFlags),
        UnusedSimultaneousAccess "simultaneous" (flag: ResourceFlags),
    }
    DEPTH_NEVER_SAMPLED: Advice, Documented, FLAGS, [] { DepthNeverSampled(flag: ResourceFlags) }
}
