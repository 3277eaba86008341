use super::prelude::*;
use crate::syntax::Keyword;

shared_arguments! {
    /// The state that a subresource is in, and how that came about.
    Found { actual: State, why: Phrase }
    Stale { written: State, found: Found, remedy: Phrase }
    Unmet { needed: States, found: Found }
    Combination { exclusive: States, others: States }
    Beyond { number: i64, last: u32 }
    Halves { before: State, after: State }
    Formats { other: Subject, other_format: &'static Format, format: &'static Format }
    Sizes { other: Subject, other_size: Size, size: Size }
    Counts { other: Subject, other_count: u64, count: u64 }
    Samples { other: Subject, other_samples: u64, samples: u64 }
}

rules! { States, StateFault;
    STALE_BEFORE_STATE: Error, Documented, GUIDE, [527] {
        StaleBefore(stale: Stale),
        PartialBefore "partial" (stale: Stale),
        DecayedBefore "decayed" (stale: Stale) [severity: Warning, basis: Assumed],
    }
    WRONG_STATE: Error, Documented, STATES, [538, 942] {
        WrongState(unmet: Unmet),
        NotPromotable "not-promotable" (unmet: Unmet),
        OtherStage "other-stage" (unmet: Unmet),
        ForgottenPlane "plane" { unmet: Unmet, plane: Phrase } [ids: &[538]],
        NotAStructure "structure" (unmet: Unmet),
        IsStructure "is-structure" (unmet: Unmet),
    }
    INVALID_STATE_COMBINATION: Error, Documented, GUIDE, [526] {
        WriteWithReads(states: Combination),
        SeveralWrites "writes" (states: Combination),
        StructureWithOthers "structure" (states: Combination),
    }
    UNDEFINED_STATE_BITS: Error, Documented, BARRIER, [522] {
        UndefinedStateBits { bits: Hex, target: Target },
        PreserveBitsOnPc "preserve" { bits: Hex, target: Target },
    }
    STATE_NEEDS_FLAG: Error, Documented, FLAGS, [524] {
        StateNeedsFlag { state: States, flag: ResourceFlags },
        StateDenied "denied" { state: States, flag: ResourceFlags },
    }
    SAME_BEFORE_AND_AFTER: Error, Documented, BARRIER, [525] {
        SameState(state: State),
        SameUavState "uav" (state: State),
        SameCommonState "common" (state: State),
        SameIndirectState "predication" (state: State),
    }
    NO_SUCH_SUBRESOURCE: Error, Documented, BARRIER, [521] {
        NoSuchIndex(beyond: Beyond),
        NoSuchMip "mip" (beyond: Beyond),
        NoSuchSlice "slice" (beyond: Beyond),
        NoSuchPlane "plane" (beyond: Beyond),
    }
    RESOLVE_STATE_SAMPLE_COUNT: Error, Documented, BARRIER, [529] {
        ResolveDestState(samples: u64),
        ResolveSourceState "source" [severity: Warning],
    }
    EMPTY_BATCH: Warning, Observed, SAMPLES_137, [954] { EmptyBatch }
    DUPLICATE_TRANSITION: Warning, Observed, RAWRBOX_128, [1008] { DuplicateTransition }
    CONFLICTING_USES: Error, Documented, BARRIER, [538, 942] { ConflictingUses(other_usage: Usage) }
    COPY_ONTO_ITSELF: Error, Documented, SELF_COPY, [998] { CopyOntoItself }
    RESOLVE_SAMPLE_COUNT: Error, Documented, RESOLVE, [880] {
        ResolveFromOneSample,
        ResolveIntoSamples "destination" (samples: u64),
    }
    RESOLVE_MISMATCH: Error, Documented, RESOLVE, [878, 879, 948] {
        ResolveFormat(formats: Formats) [ids: &[878]],
        ResolveInFamily "family" (formats: Formats)
            [severity: Warning, basis: Observed, source: &VKD3D_RESOLVE, ids: &[878]],
        ResolveIntoSmaller "smaller" (sizes: Sizes) [ids: &[879]],
        ResolveIntoLarger "larger" (sizes: Sizes) [severity: Warning, ids: &[879]],
        ResolveIntoBuffer "buffer" [ids: &[948]],
    }
    COPY_SIZE: Error, Documented, COPY, [944] {
        CopySize(sizes: Sizes),
        CopyMips "mips" (counts: Counts),
        CopySlices "slices" (counts: Counts),
    }
    COPY_FORMAT: Error, Documented, COPY, [874, 944] { CopyFormat(formats: Formats) }
    COPY_SAMPLE_COUNT: Error, Documented, COPY, [944] {
        CopyFromSamples(samples: Samples),
        CopyIntoSamples "multisampled" (samples: Samples),
        CopySamplesWithBuffer "buffer",
        CopyRegionOfSamples "region" [source: &COPY_REGION, ids: &[]],
    }
    BUFFER_NEEDED: Error, Documented, INDIRECT, [744, 745, 734, 733, 1090] {
        TextureAsArguments [ids: &[744]],
        TextureAsPredicate [source: &PREDICATION, ids: &[734]],
        TextureForQueries "query" [source: &QUERIES, ids: &[733]],
        TextureForImmediate "immediate" [source: &IMMEDIATE, ids: &[1090]],
        TextureByAddress "address" [ids: &[745]],
        TextureInBufferState "state" (state: States),
    }
    MISMATCHED_TARGETS: Warning, Documented, MIXED_TARGETS, [728] {
        TargetSizes(sizes: Sizes),
        TargetSlices "slices" (counts: Counts),
        TargetSamples "samples" (counts: Counts) [severity: Error, basis: Observed, source: &GODOT_105599],
    }
    SHADING_RATE_IMAGE: Error, Documented, SHADING_RATE, [1238, 1239, 1240, 1241] {
        RateImageFormat(format: &'static Format) [ids: &[1238]],
        RateImageShape "shape",
        RateImageFlag "flag" (flag: ResourceFlags) [ids: &[]],
        RateImageState "state" (state: States),
    }
    TYPED_DEPTH_SAMPLED: Error, Observed, SDL_12701, [28] {
        TypedDepthSampled { format: &'static Format, typeless: &'static str },
    }
    PARTIAL_DEPTH_COPY: Error, Documented, FLAGS, [] {
        PartialDepthCopy,
        UnportableDepthCopy "portability" [severity: Advice, source: &SAMPLE_POSITIONS],
    }
    VIDEO_REFERENCE_USE: Error, Documented, FLAGS, [1097, 1303, 1110, 1113, 1305] {
        VideoReferenceUse(flag: ResourceFlags),
        ReferenceAsOtherOperand "operand" (flag: ResourceFlags),
        ReferenceScaled "scaled" (flag: ResourceFlags) [severity: Warning, source: &TWO_PASS_ENCODING],
    }
    STAGING_BUFFER_USE: Error, Documented, STAGING_ACCESS, [538, 849, 862, 944, 946] {
        UploadBufferUse,
        ReadbackBufferUse "readback",
        ReadbackPredicate "predicate" [severity: Warning],
    }
    STAGING_BUFFER_BARRIER: Error, Documented, HEAP_TYPE, [741] {
        StagingBarrier { heap_type: HeapType, refused: States },
        NeedlessStagingBarrier "needless" (heap_type: HeapType) [severity: Warning],
        StagingBarrierOnOldRuntime "old-runtime" (heap_type: HeapType),
    }
    NOT_CPU_VISIBLE: Error, Documented, HEAP_TYPE, [822] { NotCpuVisible }
    SUBRESOURCE_CPU_ACCESS: Error, Documented, FLAGS, [] { SubresourceCpuAccess }
    MAP_UNKNOWN_LAYOUT: Error, Documented, TEXTURE_MAPPING, [] { MapUnknownLayout }
    ACCELERATION_STRUCTURE_BARRIER: Error, Documented, STRUCTURES, [] { StructureBarrier }
    NOT_A_SWAPCHAIN: Error, Assumed, SWAP_CHAINS, [] { NotASwapchain }
    BACK_BUFFER_NOT_CURRENT: Error, Observed, WGPU_5094, [907] { BackBufferNotCurrent(current: ResourceId) }
    BACK_BUFFER_WRONG_QUEUE: Error, Observed, TWEAKS_116, [907] { BackBufferWrongQueue(other_queue: QueueId) }
    COMMAND_NOT_ON_QUEUE: Error, Documented, LISTS, [932, 933, 1106] {
        CommandNotOnCompute "compute" (keyword: Keyword),
        CommandNotOnCopy "copy" (keyword: Keyword),
        CommandNotOnVideo "video" (keyword: Keyword) [source: &VIDEO_HEADER],
        VideoCommandElsewhere "video-command" { keyword: Keyword, kind: QueueKind } [source: &VIDEO_HEADER, ids: &[1106]],
    }
    STATE_NOT_ON_QUEUE: Error, Documented, QUEUE_ACCESS, [537] {
        StateNotOnCompute "compute" (refused: States),
        StateNotOnCopy "copy" (refused: States),
        VideoState "video" (refused: States) [source: &QUEUE_LAYOUTS],
        StateNotOnVideo "on-video" { refused: States, kind: QueueKind, allowed: States } [source: &QUEUE_LAYOUTS],
    }
    COPY_QUEUE_NEEDS_COMMON: Error, Documented, STATES, [942, 1334, 990] { CopyQueueNeedsCommon(unmet: Unmet) }
    COMPUTE_READS_DIRECT_STATE: Warning, Assumed, COMPUTE_QUEUES, [] {
        ComputeReadsDirectState { refused: States, found: Found },
    }
    USE_DURING_SPLIT: Error, Documented, GUIDE, [538, 942] { UseDuringSplit(halves: Halves) }
    MISMATCHED_SPLIT: Error, Documented, GUIDE, [957, 533] {
        MismatchedSplit(halves: Halves),
        InterruptedSplit "interrupted" (halves: Halves),
    }
    SPLIT_END_WITHOUT_BEGIN: Error, Assumed, OURS, [534] { SplitEndWithoutBegin }
    SPLIT_NEVER_ENDED: Warning, Assumed, OURS, [535] { SplitNeverEnded }
    SPLIT_ACROSS_DECAY: Warning, Assumed, SPLITS, [1329] {
        BeginBeforeDecay,
        EndAfterDecay "end",
    }
    ONLY_TRANSITIONS_SPLIT: Error, Documented, CPU_EFFICIENCY, [530] { OnlyTransitionsSplit }
    IMPLICIT_TRANSITION_ON_XBOX: Warning, Assumed, TOOLKIT_149, [] {
        ReliesOnPromotion(unmet: Unmet),
        ReliesOnDecay "decay" (unmet: Unmet),
    }
}
