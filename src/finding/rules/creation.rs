use super::prelude::*;

shared_arguments! {
    StagingState { heap_type: HeapType, state: States, needed: States }
}

rules! { Creation, CreationFault;
    DEPTH_WITH_RENDER_TARGET = "depth-with-render-target", Error, Documented, FLAGS, [599] { DepthWithRenderTarget }
    DEPTH_WITH_UNORDERED_ACCESS = "depth-with-unordered-access", Error, Documented, FLAGS, [599] {
        DepthWithUav,
        MsaaDepthWithUav "samples" (samples: u64),
        DepthFormatWithUav "format" (format: &'static Format),
    }
    DEPTH_WITH_SIMULTANEOUS_ACCESS = "depth-with-simultaneous-access", Error, Documented, FLAGS, [599] {
        DepthWithSimultaneousAccess,
    }
    DEPTH_FLAG_ON_BUFFER = "depth-flag-on-buffer", Error, Documented, FLAGS, [] { DepthFlagOnBuffer }
    SIMULTANEOUS_FLAG_ON_BUFFER = "simultaneous-flag-on-buffer", Error, Documented, FLAGS, [] {
        SimultaneousFlagOnBuffer,
    }
    DENY_WITHOUT_DEPTH = "deny-without-depth", Error, Documented, FLAGS, [] { DenyWithoutDepth }
    UNDEFINED_FLAG_BITS = "undefined-flag-bits", Error, Observed, NVRHI_136, [719] {
        UndefinedFlagBits(bits: ResourceFlags),
    }
    FORMAT_CANNOT_SERVE_FLAG = "format-cannot-serve-flag", Error, Documented, FLAGS, [] {
        FormatLacksFlag { format: &'static Format, flag: ResourceFlags },
        FormatMayLackFlag "optional" { format: &'static Format, flag: ResourceFlags } [severity: Warning],
        FormatNeedsCast "cast" { format: &'static Format, flag: ResourceFlags, typeless: &'static str }
            [severity: Advice, source: &CASTING],
    }
    UAV_FEATURE_LEVEL = "uav-feature-level", Error, Documented, FLAGS, [] { UavFeatureLevel }
    FORMAT_CANNOT_TAKE_SHAPE = "format-cannot-take-shape", Error, Documented, DESCRIPTION, [] {
        FormatLacksDimension { format: &'static Format, dimension: Dimension },
        TextureWithoutFormat "unknown",
        VolumeAsDepth "volume-depth" [basis: Assumed, source: &OURS],
        FormatLacksMips "mips" (format: &'static Format),
        OptionalFormat "optional" (format: &'static Format) [severity: Warning],
    }
    UNALIGNED_BLOCK_TEXTURE = "unaligned-block-texture", Error, Documented, OPTIONS8, [] {
        UnalignedBlockTexture(size: Size),
    }
    SUBSAMPLED_SIZE = "subsampled-size", Error, Documented, FORMATS, [] {
        SubsampledSize { format: &'static Format, across: u64, down: u64, size: Size },
    }
    INVALID_SIZE = "invalid-size", Error, Documented, DESCRIPTION, [597] {
        SideTooLong { dimension: Dimension, most: u64, size: Size },
        ZeroSize "zero",
        TooManySides "sides" { dimension: Dimension, size: Size },
        SliceCount "slices" (most: u64),
        VolumeArray "volume-array",
    }
    TOO_MANY_MIPS = "too-many-mips", Warning, Documented, DESCRIPTION, [] {
        TooManyMips { size: Size, most: u64, mips: u64 },
        MoreMipsThanAny "absolute" (most: u64) [severity: Error, basis: Assumed, source: &OURS],
    }
    MSAA_NEEDS_TARGET_FLAG = "msaa-needs-target-flag", Error, Documented, DESCRIPTION, [] { MsaaNeedsTargetFlag }
    MSAA_SHAPE = "msaa-shape", Error, Documented, DESCRIPTION, [723] { MsaaShape }
    MSAA_WITH_UNORDERED_ACCESS = "msaa-with-unordered-access", Error, Documented, FLAGS, [] {
        MsaaWithUav,
        UnportableMsaaWithUav "portability" [severity: Advice],
    }
    MSAA_WITH_SIMULTANEOUS_ACCESS = "msaa-with-simultaneous-access", Error, Documented, FLAGS, [] {
        MsaaWithSimultaneousAccess,
    }
    UNSUPPORTED_SAMPLE_COUNT = "unsupported-sample-count", Error, Documented, FORMAT_SUPPORT, [] {
        FormatLacksSamples { format: &'static Format, samples: u64 },
        SamplesOutOfRange "range" (samples: u64),
        OptionalSamples "optional" { format: &'static Format, samples: u64 } [severity: Warning],
    }
    LAYOUT_EXCLUDES_FLAG = "layout-excludes-flag", Error, Documented, FLAGS, [] {
        LayoutExcludesFlag { layout: Layout, flag: ResourceFlags, feature: Feature },
        LayoutExcludesDepth "depth" (layout: Layout),
    }
    ROW_MAJOR_TEXTURE = "row-major-texture", Error, Documented, LAYOUT, [724] {
        RowMajorTexture,
        RowMajorShape "shape",
        RowMajorVideo "video" (format: &'static Format),
        RowMajorAlignment "alignment",
    }
    STANDARD_SWIZZLE = "standard-swizzle", Error, Documented, LAYOUT, [] {
        StandardSwizzleUnsupported(layout: Layout),
        StandardSwizzleShape "shape" (layout: Layout),
    }
    RESERVED_RESOURCE = "reserved-resource", Error, Documented, LAYOUT, [] {
        ReservedLayout,
        ReservedUnsupported "tier",
    }
    UNDEFINED_SWIZZLE = "undefined-swizzle", Error, Documented, LAYOUT, [] {
        UndefinedSwizzleTier { dimension: Dimension, layout: Layout, tier: u32 },
        UndefinedSwizzleShape "shape" (layout: Layout),
        UndefinedSwizzleStencil "shape" (layout: Layout) [basis: Observed, source: &VKD3D_RESERVED],
        UndefinedSwizzleAlignment "alignment" (layout: Layout),
    }
    TILED_ARRAY_SMALL_MIPS = "tiled-array-small-mips", Error, Documented, TILED_TIER_4, [] {
        TiledArraySmallMips(tile: Size),
    }
    INVALID_ALIGNMENT = "invalid-alignment", Error, Documented, DESCRIPTION, [721] {
        TextureAlignment(alignment: Bytes),
        BufferAlignment "buffer" (alignment: Bytes),
        MsaaAlignment "msaa" [basis: Assumed, source: &OURS],
    }
    SMALL_ALIGNMENT_ON_TARGET = "small-alignment-on-target", Error, Documented, FLAGS, [721] { SmallAlignmentOnTarget }
    NOT_SMALL_ENOUGH = "not-small-enough", Error, Documented, DESCRIPTION, [721, 1380] {
        NotSmallEnough(tiles: u64),
        SmallAlignmentLayout "layout",
        MsaaNotSmallEnough "msaa" (tiles: u64),
    }
    TIGHT_ALIGNMENT_UNSUPPORTED = "tight-alignment-unsupported", Error, Documented, TIGHT, [] {
        TightAlignmentUnsupported,
    }
    TIGHT_ALIGNMENT_VALUE = "tight-alignment-value", Error, Documented, TIGHT, [721] {
        TightBufferAlignment(alignment: Bytes),
        TightAlignmentOnOldRuntime "old-runtime",
        TightTextureAlignment "texture" [severity: Warning, basis: Assumed, source: &OURS],
    }
    TIGHT_ALIGNMENT_LAYOUT = "tight-alignment-layout", Error, Documented, TIGHT, [599] {
        TightAlignmentLayout(layout: Layout),
    }
    TIGHT_ALIGNMENT_IGNORED = "tight-alignment-ignored", Warning, Documented, TIGHT, [] { TightAlignmentIgnored }
    ACCELERATION_STRUCTURE_FLAG = "acceleration-structure-flag", Error, Documented, FLAGS, [599, 719] {
        StructureFlagNeedsUav(flag: ResourceFlags) [ids: &[599]],
        StructureFlagOnTexture "texture" [ids: &[599]],
        StructureFlagOnOldRuntime "old-runtime" [ids: &[719]],
    }
    ACCELERATION_STRUCTURE_STATE = "acceleration-structure-state", Error, Documented, STRUCTURES, [] {
        StructureNeedsUav(flag: ResourceFlags),
        TextureAsStructure "texture",
        StructureHeap "heap" (heap_type: HeapType),
    }
    RAYTRACING_UNSUPPORTED = "raytracing-unsupported", Error, Documented, RAYTRACING_TIER, [] { RaytracingUnsupported }
    UNUSUAL_VIDEO_FLAGS = "unusual-video-flags", Warning, Assumed, TRANSLATION_LAYER, [] {
        VideoWithoutDeny(flag: ResourceFlags),
        VideoWithViews "views",
        VideoDimension "dimension",
    }
    STAGING_INITIAL_STATE = "staging-initial-state", Error, Documented, HEAP_TYPE, [741] {
        StagingStateRefused(staging: StagingState),
        StagingStateOnOldRuntime "old-runtime" (staging: StagingState) [basis: Observed, source: &VKD3D_COMMITTED],
        UnportableStagingState "portability" (staging: StagingState)
            [severity: Advice, basis: Observed, source: &VKD3D_COMMITTED],
    }
    INITIAL_STATE_IGNORED = "initial-state-ignored", Warning, Documented, INITIAL_STATE, [1328] {
        InitialStateIgnored(state: States),
    }
}
