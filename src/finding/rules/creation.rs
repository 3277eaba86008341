use super::prelude::*;

shared_arguments! {
    StagingState { heap_type: HeapType, state: States, needed: States }
}

rules! { Creation, CreationFault;
    DEPTH_WITH_RENDER_TARGET: Error, Documented, FLAGS, [599] { DepthWithRenderTarget }
    DEPTH_WITH_UNORDERED_ACCESS: Error, Documented, FLAGS, [599] {
        DepthWithUav,
        MsaaDepthWithUav "samples" (samples: u64),
        DepthFormatWithUav "format" (format: &'static Format),
    }
    DEPTH_WITH_SIMULTANEOUS_ACCESS: Error, Documented, FLAGS, [599] { DepthWithSimultaneousAccess }
    DEPTH_FLAG_ON_BUFFER: Error, Documented, FLAGS, [] { DepthFlagOnBuffer }
    SIMULTANEOUS_FLAG_ON_BUFFER: Error, Documented, FLAGS, [] { SimultaneousFlagOnBuffer }
    DENY_WITHOUT_DEPTH: Error, Documented, FLAGS, [] { DenyWithoutDepth }
    UNDEFINED_FLAG_BITS: Error, Observed, NVRHI_136, [719] { UndefinedFlagBits(bits: ResourceFlags) }
    FORMAT_CANNOT_SERVE_FLAG: Error, Documented, FLAGS, [] {
        FormatLacksFlag { format: &'static Format, flag: ResourceFlags },
        FormatMayLackFlag "optional" { format: &'static Format, flag: ResourceFlags } [severity: Warning],
        FormatNeedsCast "cast" { format: &'static Format, flag: ResourceFlags, typeless: &'static str }
            [severity: Advice, source: &CASTING],
    }
    UAV_FEATURE_LEVEL: Error, Documented, FLAGS, [] { UavFeatureLevel }
    FORMAT_CANNOT_TAKE_SHAPE: Error, Documented, DESCRIPTION, [] {
        FormatLacksDimension { format: &'static Format, dimension: Dimension },
        TextureWithoutFormat "unknown",
        VolumeAsDepth "volume-depth" [basis: Assumed, source: &OURS],
        FormatLacksMips "mips" (format: &'static Format),
        OptionalFormat "optional" (format: &'static Format) [severity: Warning],
    }
    UNALIGNED_BLOCK_TEXTURE: Error, Documented, OPTIONS8, [] { UnalignedBlockTexture(size: Size) }
    SUBSAMPLED_SIZE: Error, Documented, FORMATS, [] {
        SubsampledSize { format: &'static Format, across: u64, down: u64, size: Size },
    }
    INVALID_SIZE: Error, Documented, DESCRIPTION, [597] {
        SideTooLong { dimension: Dimension, most: u64, size: Size },
        ZeroSize "zero",
        TooManySides "sides" { dimension: Dimension, size: Size },
        SliceCount "slices" (most: u64),
        VolumeArray "volume-array",
    }
    TOO_MANY_MIPS: Warning, Documented, DESCRIPTION, [] {
        TooManyMips { size: Size, most: u64, mips: u64 },
        MoreMipsThanAny "absolute" (most: u64) [severity: Error, basis: Assumed, source: &OURS],
    }
    MSAA_NEEDS_TARGET_FLAG: Error, Documented, DESCRIPTION, [] { MsaaNeedsTargetFlag }
    MSAA_SHAPE: Error, Documented, DESCRIPTION, [723] { MsaaShape }
    MSAA_WITH_UNORDERED_ACCESS: Error, Documented, FLAGS, [] {
        MsaaWithUav,
        UnportableMsaaWithUav "portability" [severity: Advice],
    }
    MSAA_WITH_SIMULTANEOUS_ACCESS: Error, Documented, FLAGS, [] { MsaaWithSimultaneousAccess }
    UNSUPPORTED_SAMPLE_COUNT: Error, Documented, FORMAT_SUPPORT, [] {
        FormatLacksSamples { format: &'static Format, samples: u64 },
        SamplesOutOfRange "range" (samples: u64),
        OptionalSamples "optional" { format: &'static Format, samples: u64 } [severity: Warning],
    }
    LAYOUT_EXCLUDES_FLAG: Error, Documented, FLAGS, [] {
        LayoutExcludesFlag { layout: Layout, flag: ResourceFlags, feature: Feature },
        LayoutExcludesDepth "depth" (layout: Layout),
    }
    ROW_MAJOR_TEXTURE: Error, Documented, LAYOUT, [724] {
        RowMajorTexture,
        RowMajorShape "shape",
        RowMajorVideo "video" (format: &'static Format),
        RowMajorAlignment "alignment",
    }
    STANDARD_SWIZZLE: Error, Documented, LAYOUT, [] {
        StandardSwizzleUnsupported(layout: Layout),
        StandardSwizzleShape "shape" (layout: Layout),
    }
    RESERVED_RESOURCE: Error, Documented, LAYOUT, [] {
        ReservedLayout,
        ReservedUnsupported "tier",
    }
    UNDEFINED_SWIZZLE: Error, Documented, LAYOUT, [] {
        UndefinedSwizzleTier { dimension: Dimension, layout: Layout, tier: u32 },
        UndefinedSwizzleShape "shape" (layout: Layout),
        UndefinedSwizzleStencil "shape" (layout: Layout) [basis: Observed, source: &VKD3D_RESERVED],
        UndefinedSwizzleAlignment "alignment" (layout: Layout),
    }
    TILED_ARRAY_SMALL_MIPS: Error, Documented, TILED_TIER_4, [] { TiledArraySmallMips(tile: Size) }
    INVALID_ALIGNMENT: Error, Documented, DESCRIPTION, [721] {
        TextureAlignment(alignment: Bytes),
        BufferAlignment "buffer" (alignment: Bytes),
        MsaaAlignment "msaa" [basis: Assumed, source: &OURS],
    }
    SMALL_ALIGNMENT_ON_TARGET: Error, Documented, FLAGS, [721] { SmallAlignmentOnTarget }
    NOT_SMALL_ENOUGH: Error, Documented, DESCRIPTION, [721, 1380] {
        NotSmallEnough(tiles: u64),
        SmallAlignmentLayout "layout",
        MsaaNotSmallEnough "msaa" (tiles: u64),
    }
    TIGHT_ALIGNMENT_UNSUPPORTED: Error, Documented, TIGHT, [] { TightAlignmentUnsupported }
    TIGHT_ALIGNMENT_VALUE: Error, Documented, TIGHT, [721] {
        TightBufferAlignment(alignment: Bytes),
        TightAlignmentOnOldRuntime "old-runtime",
        TightTextureAlignment "texture" [severity: Warning, basis: Assumed, source: &OURS],
    }
    TIGHT_ALIGNMENT_LAYOUT: Error, Documented, TIGHT, [599] { TightAlignmentLayout(layout: Layout) }
    TIGHT_ALIGNMENT_IGNORED: Warning, Documented, TIGHT, [] { TightAlignmentIgnored }
    ACCELERATION_STRUCTURE_FLAG: Error, Documented, FLAGS, [599, 719] {
        StructureFlagNeedsUav(flag: ResourceFlags) [ids: &[599]],
        StructureFlagOnTexture "texture" [ids: &[599]],
        StructureFlagOnOldRuntime "old-runtime" [ids: &[719]],
    }
    ACCELERATION_STRUCTURE_STATE: Error, Documented, STRUCTURES, [] {
        StructureNeedsUav(flag: ResourceFlags),
        TextureAsStructure "texture",
        StructureHeap "heap" (heap_type: HeapType),
    }
    RAYTRACING_UNSUPPORTED: Error, Documented, RAYTRACING_TIER, [] { RaytracingUnsupported }
    UNUSUAL_VIDEO_FLAGS: Warning, Assumed, TRANSLATION_LAYER, [] {
        VideoWithoutDeny(flag: ResourceFlags),
        VideoWithViews "views",
        VideoDimension "dimension",
    }
    STAGING_INITIAL_STATE: Error, Documented, HEAP_TYPE, [741] {
        StagingStateRefused(staging: StagingState),
        StagingStateOnOldRuntime "old-runtime" (staging: StagingState) [basis: Observed, source: &VKD3D_COMMITTED],
        UnportableStagingState "portability" (staging: StagingState)
            [severity: Advice, basis: Observed, source: &VKD3D_COMMITTED],
    }
    INITIAL_STATE_IGNORED: Warning, Documented, INITIAL_STATE, [1328] { InitialStateIgnored(state: States) }
}
