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
    STALE_BEFORE_STATE = "stale-before-state", Error, Documented, GUIDE, [527] {
        StaleBefore(stale: Stale),
        PartialBefore "partial" (stale: Stale),
        DecayedBefore "decayed" (stale: Stale) [severity: Warning, basis: Assumed],
    }
    WRONG_STATE = "wrong-state", Error, Documented, STATES, [538, 942] {
        WrongState(unmet: Unmet),
        NotPromotable "not-promotable" (unmet: Unmet),
        OtherStage "other-stage" (unmet: Unmet),
        NotAStructure "structure" (unmet: Unmet),
        IsStructure "is-structure" (unmet: Unmet),
    }
    INVALID_STATE_COMBINATION = "invalid-state-combination", Error, Documented, GUIDE, [526] {
        WriteWithReads(states: Combination),
        SeveralWrites "writes" (states: Combination),
        StructureWithOthers "structure" (states: Combination),
    }
    UNDEFINED_STATE_BITS = "undefined-state-bits", Error, Documented, BARRIER, [522] {
        UndefinedStateBits { bits: Hex, target: Target },
        PreserveBitsOnPc "preserve" { bits: Hex, target: Target },
    }
    STATE_NEEDS_FLAG = "state-needs-flag", Error, Documented, FLAGS, [524] {
        StateNeedsFlag { state: States, flag: ResourceFlags },
        StateDenied "denied" { state: States, flag: ResourceFlags },
    }
    SAME_BEFORE_AND_AFTER = "same-before-and-after", Error, Documented, BARRIER, [525] {
        SameState(state: State),
        SameUavState "uav" (state: State),
        SameCommonState "common" (state: State),
        SameIndirectState "predication" (state: State),
    }
    NO_SUCH_SUBRESOURCE = "no-such-subresource", Error, Documented, BARRIER, [521] {
        NoSuchIndex(beyond: Beyond),
        NoSuchMip "mip" (beyond: Beyond),
        NoSuchSlice "slice" (beyond: Beyond),
        NoSuchPlane "plane" (beyond: Beyond),
    }
    RESOLVE_STATE_SAMPLE_COUNT = "resolve-state-sample-count", Error, Documented, BARRIER, [529] {
        ResolveDestState(samples: u64),
        ResolveSourceState "source" [severity: Warning],
    }
    EMPTY_BATCH = "empty-batch", Warning, Observed, SAMPLES_137, [954] { EmptyBatch }
    DUPLICATE_TRANSITION = "duplicate-transition", Warning, Observed, RAWRBOX_128, [1008] { DuplicateTransition }
    CONFLICTING_USES = "conflicting-uses", Error, Documented, BARRIER, [538, 942] {
        ConflictingUses(other_usage: Usage),
    }
    COPY_ONTO_ITSELF = "copy-onto-itself", Error, Documented, SELF_COPY, [998] { CopyOntoItself }
    RESOLVE_SAMPLE_COUNT = "resolve-sample-count", Error, Documented, RESOLVE, [880] {
        ResolveFromOneSample,
        ResolveIntoSamples "destination" (samples: u64),
    }
    RESOLVE_MISMATCH = "resolve-mismatch", Error, Documented, RESOLVE, [878, 879, 948] {
        ResolveFormat(formats: Formats) [ids: &[878]],
        ResolveInFamily "family" (formats: Formats)
            [severity: Warning, basis: Observed, source: &VKD3D_RESOLVE, ids: &[878]],
        ResolveIntoSmaller "smaller" (sizes: Sizes) [ids: &[879]],
        ResolveIntoLarger "larger" (sizes: Sizes) [severity: Warning, ids: &[879]],
        ResolveIntoBuffer "buffer" [ids: &[948]],
    }
    COPY_SIZE = "copy-size", Error, Documented, COPY, [944] {
        CopySize(sizes: Sizes),
        CopyMips "mips" (counts: Counts),
        CopySlices "slices" (counts: Counts),
    }
    COPY_FORMAT = "copy-format", Error, Documented, COPY, [874, 944] { CopyFormat(formats: Formats) }
    COPY_SAMPLE_COUNT = "copy-sample-count", Error, Documented, COPY, [944] {
        CopyFromSamples(samples: Samples),
        CopyIntoSamples "multisampled" (samples: Samples),
        CopySamplesWithBuffer "buffer",
        CopyRegionOfSamples "region" [source: &COPY_REGION, ids: &[]],
    }
    BUFFER_NEEDED = "buffer-needed", Error, Documented, INDIRECT, [744, 745, 734, 733] {
        TextureAsArguments [ids: &[744]],
        TextureAsPredicate [source: &PREDICATION, ids: &[734]],
        TextureForQueries "query" [source: &QUERIES, ids: &[733]],
        TextureByAddress "address" [ids: &[745]],
        TextureInBufferState "state" (state: States),
    }
    MISMATCHED_TARGETS = "mismatched-targets", Warning, Documented, MIXED_TARGETS, [728] {
        TargetSizes(sizes: Sizes),
        TargetSlices "slices" (counts: Counts),
        TargetSamples "samples" (counts: Counts) [severity: Error, basis: Observed, source: &GODOT_105599],
    }
    SHADING_RATE_IMAGE = "shading-rate-image", Error, Documented, SHADING_RATE, [1238, 1239, 1240, 1241] {
        RateImageFormat(format: &'static Format) [ids: &[1238]],
        RateImageShape "shape",
        RateImageFlag "flag" (flag: ResourceFlags) [ids: &[]],
        RateImageState "state" (state: States),
    }
    TYPED_DEPTH_SAMPLED = "typed-depth-sampled", Error, Observed, SDL_12701, [28] {
        TypedDepthSampled { format: &'static Format, typeless: &'static str },
    }
    PARTIAL_DEPTH_COPY = "partial-depth-copy", Error, Documented, FLAGS, [] {
        PartialDepthCopy,
        UnportableDepthCopy "portability" [severity: Advice, source: &SAMPLE_POSITIONS],
    }
    VIDEO_REFERENCE_USE = "video-reference-use", Error, Documented, FLAGS, [1097, 1303] {
        VideoReferenceUse(flag: ResourceFlags),
    }
    STAGING_BUFFER_USE = "staging-buffer-use", Error, Documented, STAGING_ACCESS, [538, 849, 862, 944, 946] {
        UploadBufferUse,
        ReadbackBufferUse "readback",
        ReadbackPredicate "predicate" [severity: Warning],
    }
    STAGING_BUFFER_BARRIER = "staging-buffer-barrier", Error, Documented, HEAP_TYPE, [741] {
        StagingBarrier { heap_type: HeapType, refused: States },
        NeedlessStagingBarrier "needless" (heap_type: HeapType) [severity: Warning],
        StagingBarrierOnOldRuntime "old-runtime" (heap_type: HeapType),
    }
    NOT_CPU_VISIBLE = "not-cpu-visible", Error, Documented, HEAP_TYPE, [822] { NotCpuVisible }
    SUBRESOURCE_CPU_ACCESS = "subresource-cpu-access", Error, Documented, FLAGS, [] { SubresourceCpuAccess }
    MAP_UNKNOWN_LAYOUT = "map-unknown-layout", Error, Documented, TEXTURE_MAPPING, [] { MapUnknownLayout }
    ACCELERATION_STRUCTURE_BARRIER = "acceleration-structure-barrier", Error, Documented, STRUCTURES, [] {
        StructureBarrier,
    }
    NOT_A_SWAPCHAIN = "not-a-swapchain", Error, Assumed, SWAP_CHAINS, [] { NotASwapchain }
    BACK_BUFFER_NOT_CURRENT = "back-buffer-not-current", Error, Observed, WGPU_5094, [907] {
        BackBufferNotCurrent(current: ResourceId),
    }
    BACK_BUFFER_WRONG_QUEUE = "back-buffer-wrong-queue", Error, Observed, TWEAKS_116, [907] {
        BackBufferWrongQueue(other_queue: QueueId),
    }
    COMMAND_NOT_ON_QUEUE = "command-not-on-queue", Error, Documented, LISTS, [932, 933] {
        CommandNotOnCompute "compute" (keyword: Keyword),
        CommandNotOnCopy "copy" (keyword: Keyword),
    }
    STATE_NOT_ON_QUEUE = "state-not-on-queue", Error, Documented, QUEUE_ACCESS, [537] {
        StateNotOnCompute "compute" (refused: States),
        StateNotOnCopy "copy" (refused: States),
        VideoState "video" (refused: States),
    }
    COPY_QUEUE_NEEDS_COMMON = "copy-queue-needs-common", Error, Documented, STATES, [942, 1334, 990] {
        CopyQueueNeedsCommon(unmet: Unmet),
    }
    COMPUTE_READS_DIRECT_STATE = "compute-reads-direct-state", Warning, Assumed, COMPUTE_QUEUES, [] {
        ComputeReadsDirectState { refused: States, found: Found },
    }
    USE_DURING_SPLIT = "use-during-split", Error, Documented, GUIDE, [538, 942] { UseDuringSplit(halves: Halves) }
    MISMATCHED_SPLIT = "mismatched-split", Error, Documented, GUIDE, [957, 533] {
        MismatchedSplit(halves: Halves),
        InterruptedSplit "interrupted" (halves: Halves),
    }
    SPLIT_END_WITHOUT_BEGIN = "split-end-without-begin", Error, Assumed, OURS, [534] { SplitEndWithoutBegin }
    SPLIT_NEVER_ENDED = "split-never-ended", Warning, Assumed, OURS, [535] { SplitNeverEnded }
    SPLIT_ACROSS_DECAY = "split-across-decay", Warning, Assumed, SPLITS, [1329] {
        BeginBeforeDecay,
        EndAfterDecay "end",
    }
    ONLY_TRANSITIONS_SPLIT = "only-transitions-split", Error, Documented, CPU_EFFICIENCY, [530] { OnlyTransitionsSplit }
    IMPLICIT_TRANSITION_ON_XBOX = "implicit-transition-on-xbox", Warning, Assumed, TOOLKIT_149, [] {
        ReliesOnPromotion(unmet: Unmet),
        ReliesOnDecay "decay" (unmet: Unmet),
    }
}
