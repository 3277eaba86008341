use super::prelude::*;
use crate::syntax::Keyword;

shared_arguments! {
    /// A feedback map, and the other end of its resolve.
    Transcode { map: ResourceId, other: ResourceId }
}

rules! { Commands, CommandFault;
    STALE_TOP_LEVEL: Error, Documented, BOTTOM_LEVEL_UPDATES, [] { StaleTopLevel(bottom: ResourceId) }
    STRUCTURE_NEEDS_BUILD_FLAG: Error, Documented, BUILD_FLAGS, [1158, 1160] {
        NotUpdatable(flag: BuildFlags) [ids: &[1158]],
        NotCompactable "compact" (flag: BuildFlags) [ids: &[1160]],
        UpdateAddsFlag "added" (flag: BuildFlags) [ids: &[1158]],
    }
    BACKING_NOT_INITIALIZED: Error, Documented, GRAPH_FLAGS, [1388] {
        BackingNeverInitialized,
        BackingOverwritten "again",
    }
    INVALID_RENDER_PASS: Error, Documented, RENDER_PASSES, [1170, 1204, 1206] {
        PassWithoutTarget [ids: &[1170]],
        NotATarget "not-a-target" [ids: &[1170]],
        ReadOnlyTargetLost "read-only" [severity: Warning, basis: Assumed, ids: &[1170]],
        NestedPass "nested" [ids: &[1204]],
        ListInPass "list" [ids: &[1206]],
    }
    COMMAND_IN_RENDER_PASS: Error, Documented, PASS_WORKLOADS, [1203] {
        CommandInPass(keyword: Keyword),
        DrawWithOwnTargets "targets",
    }
    BARRIER_IN_RENDER_PASS: Error, Documented, PASS_BARRIERS, [1202] {
        OrderingBarrierInPass(keyword: Keyword),
        TransitionOfTarget "target",
        TransitionOfWritten "written",
        GlobalBarrierInPass "global" [basis: Assumed],
        DiscardInPass "discard" [basis: Assumed],
    }
    DROPPED_CONTENTS_READ: Warning, Documented, RENDER_PASSES, [] { DroppedContentsRead }
    FEEDBACK_MAP_MISUSE: Error, Documented, FEEDBACK, [1261] {
        FeedbackNeedsFlag(flag: ResourceFlags),
        FeedbackState "state" (refused: States) [ids: &[]],
        FeedbackUse "use" [ids: &[]],
        FeedbackRegionCopy "region" [ids: &[]],
    }
    FEEDBACK_TRANSCODE_MISMATCH: Error, Documented, TRANSCODING, [1268, 1270] {
        TranscodeFormat { ends: Transcode, format: &'static Format } [ids: &[1268]],
        TranscodeShape "shape" (ends: Transcode) [ids: &[1268]],
        TranscodeBuffer "buffer" (ends: Transcode) [ids: &[1268, 1270]],
        TranscodeSlices "slices" { ends: Transcode, count: u64, other_count: u64 } [ids: &[1270]],
    }
    ALLOCATOR_RESET_IN_FLIGHT: Error, Documented, LISTS, [552] {
        ResetInFlight { allocator: String, other_queue: QueueId },
    }
    WRONG_ALLOCATOR_TYPE: Error, Documented, LISTS, [549] {
        WrongAllocatorType { allocator: String, kind: QueueKind, other_kind: QueueKind },
    }
}
