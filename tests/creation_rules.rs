//! Each clause of the rules for creating resources and heaps, just inside and just outside what is allowed.

mod support;

use support::assert_marked;

/// Declares each line under a name of its own, below `setup`. A line is `KIND KEYS..`, with its marks.
#[track_caller]
fn assert_declarations(setup: &str, lines: &str) {
    let named = lines.trim().lines().enumerate().map(|(index, line)| {
        let (kind, keys) = line.trim().split_once(' ').unwrap_or((line.trim(), ""));
        format!("{kind} r{index} {keys}\n")
    });
    assert_marked(&format!("{setup}\n{}", named.collect::<String>()));
}

const SHARED_HEAP: &str = "heap shared flags=SHARED|SHARED_CROSS_ADAPTER";

#[test]
fn flags_exclude_and_need_one_another() {
    assert_declarations(
        "",
        "
        texture format=D32_FLOAT flags=ALLOW_DEPTH_STENCIL|ALLOW_RENDER_TARGET #: depth-with-render-target
        texture format=D32_FLOAT flags=ALLOW_DEPTH_STENCIL|ALLOW_UNORDERED_ACCESS #: depth-with-unordered-access
        texture format=D32_FLOAT flags=ALLOW_DEPTH_STENCIL|ALLOW_SIMULTANEOUS_ACCESS #: depth-with-simultaneous-access
        texture format=D32_FLOAT flags=0x7 #: depth-with-render-target depth-with-unordered-access
        texture flags=ALLOW_RENDER_TARGET|ALLOW_UNORDERED_ACCESS|ALLOW_SIMULTANEOUS_ACCESS
        buffer flags=ALLOW_DEPTH_STENCIL #: depth-flag-on-buffer
        buffer flags=ALLOW_RENDER_TARGET
        buffer flags=ALLOW_SIMULTANEOUS_ACCESS #: simultaneous-flag-on-buffer
        buffer flags=DENY_SHADER_RESOURCE
        texture flags=DENY_SHADER_RESOURCE|ALLOW_RENDER_TARGET #: deny-without-depth
        texture format=D16_UNORM flags=DENY_SHADER_RESOURCE|ALLOW_DEPTH_STENCIL
        texture flags=0x200 #: undefined-flag-bits
        buffer flags=0x804 #: undefined-flag-bits
    ",
    );
}

#[test]
fn a_capability_lets_some_depth_textures_have_unordered_access() {
    assert_declarations(
        "feature UAVOfDepthStencilSupported=true",
        "
        texture format=D16_UNORM flags=0x6
        texture format=D32_FLOAT flags=0x6
        texture format=D32_FLOAT_S8X24_UINT flags=0x6
        texture format=D24_UNORM_S8_UINT flags=0x6 #: depth-with-unordered-access
        texture format=D32_FLOAT samples=4 flags=0x6 #: depth-with-unordered-access
    ",
    );
}

#[test]
fn a_format_borrows_from_its_family_if_typeless_or_if_the_device_casts() {
    assert_declarations(
        "",
        "
        texture format=BC1_UNORM flags=ALLOW_RENDER_TARGET #: format-cannot-serve-flag
        texture format=BC7_TYPELESS flags=ALLOW_UNORDERED_ACCESS #: format-cannot-serve-flag
        texture flags=ALLOW_DEPTH_STENCIL #: format-cannot-serve-flag
        texture format=R32_TYPELESS flags=ALLOW_DEPTH_STENCIL
        texture format=R32_FLOAT flags=ALLOW_DEPTH_STENCIL #: format-cannot-serve-flag
        texture format=R8G8B8A8_UNORM_SRGB flags=ALLOW_UNORDERED_ACCESS #: format-cannot-serve-flag
        texture format=B8G8R8A8_UNORM flags=ALLOW_UNORDERED_ACCESS #: format-cannot-serve-flag
    ",
    );
    assert_declarations(
        "feature CastingFullyTypedFormatSupported=false",
        "
        texture format=R32_FLOAT flags=ALLOW_DEPTH_STENCIL #: format-cannot-serve-flag
        texture format=R8G8B8A8_UNORM_SRGB flags=ALLOW_UNORDERED_ACCESS #: format-cannot-serve-flag
        texture format=R32_TYPELESS flags=ALLOW_DEPTH_STENCIL
        texture format=R8G8B8A8_TYPELESS samples=4 flags=ALLOW_RENDER_TARGET|ALLOW_UNORDERED_ACCESS
    ",
    );
    assert_declarations("feature MaxSupportedFeatureLevel=10_1", "buffer flags=0x4 #: uav-feature-level");
    assert_declarations("feature MaxSupportedFeatureLevel=11_0", "buffer flags=0x4");
}

#[test]
fn a_format_limits_the_shape() {
    assert_declarations(
        "",
        "
        texture format=BC1_UNORM dimension=1D size=256 #: format-cannot-take-shape
        texture format=BC1_UNORM size=16x16x16
        texture format=D32_FLOAT size=16x16x16 #: format-cannot-take-shape
        texture format=R32_TYPELESS size=16x16x16 flags=ALLOW_DEPTH_STENCIL #: format-cannot-take-shape
        texture format=D32_FLOAT dimension=1D size=64 flags=ALLOW_DEPTH_STENCIL
        texture format=UNKNOWN #: format-cannot-take-shape
        texture format=NV12 size=16x16x16 #: format-cannot-take-shape
        texture format=NV12 mips=2 #: format-cannot-take-shape
        texture format=NV12 mips=0 #: format-cannot-take-shape
        texture format=NV12 size=255x256 #: subsampled-size
        texture format=NV12 size=256x255 #: subsampled-size
        texture format=YUY2 size=256x255
        texture format=YUY2 size=255x256 #: subsampled-size
        texture format=BC3_UNORM size=30x30
    ",
    );
    assert_declarations(
        "feature UnalignedBlockTexturesSupported=false",
        "
        texture format=BC3_UNORM size=32x30 #: unaligned-block-texture
        texture format=BC3_UNORM size=12x20 mips=0
    ",
    );
}

#[test]
fn sizes_and_mips_have_limits() {
    assert_declarations(
        "",
        "
        buffer size=0 #: invalid-size
        texture size=0x4 #: invalid-size
        texture size=16384x16384 mips=15
        texture size=16385x1 #: invalid-size
        texture dimension=1D size=16384 array=2048
        texture dimension=1D size=16x2 #: invalid-size
        texture array=2049 #: invalid-size
        texture array=0 #: invalid-size
        texture size=2048x2048x2048
        texture size=4x4x2049 #: invalid-size
        texture size=4x4x4 array=2 #: invalid-size
        texture size=32x32 mips=6
        texture size=63x32 mips=7 #: too-many-mips
        texture size=4x4x64 mips=7
        texture size=4x4 array=64 mips=4 #: too-many-mips
        texture size=16384x16384 mips=16 #: too-many-mips
    ",
    );
}

#[test]
fn multisampling_has_its_own_conditions() {
    assert_declarations(
        "",
        "
        texture samples=4 #: msaa-needs-target-flag
        texture samples=4 flags=ALLOW_UNORDERED_ACCESS #: msaa-needs-target-flag
        texture samples=8 array=6 flags=ALLOW_RENDER_TARGET|ALLOW_UNORDERED_ACCESS
        texture samples=4 mips=2 flags=ALLOW_RENDER_TARGET #: msaa-shape
        texture samples=4 mips=0 flags=ALLOW_RENDER_TARGET #: msaa-shape
        texture samples=4 size=8x8x8 flags=ALLOW_RENDER_TARGET #: msaa-shape
        texture samples=4 flags=ALLOW_RENDER_TARGET|ALLOW_SIMULTANEOUS_ACCESS #: msaa-with-simultaneous-access
        texture samples=0 #: unsupported-sample-count
        texture samples=64 flags=ALLOW_RENDER_TARGET #: unsupported-sample-count
        texture samples=16 flags=ALLOW_RENDER_TARGET #: unsupported-sample-count
        texture samples=4 format=R24G8_TYPELESS flags=ALLOW_DEPTH_STENCIL
    ",
    );
    assert_declarations(
        "feature WriteableMSAATexturesSupported=false",
        "texture samples=4 flags=0x5 #: msaa-with-unordered-access",
    );
}

#[test]
fn row_major_textures_are_for_sharing_between_adapters() {
    assert_declarations(
        SHARED_HEAP,
        "
        texture layout=ROW_MAJOR #: row-major-texture
        texture layout=ROW_MAJOR heap=shared flags=ALLOW_CROSS_ADAPTER
        texture layout=ROW_MAJOR heap_flags=SHARED|SHARED_CROSS_ADAPTER flags=ALLOW_CROSS_ADAPTER
        texture layout=ROW_MAJOR heap=shared flags=ALLOW_CROSS_ADAPTER mips=2 #: row-major-texture
        texture layout=ROW_MAJOR heap=shared flags=ALLOW_CROSS_ADAPTER array=2 #: row-major-texture
        texture layout=ROW_MAJOR heap=shared flags=ALLOW_CROSS_ADAPTER size=8x8x8 #: row-major-texture
        texture layout=ROW_MAJOR heap=shared flags=ALLOW_CROSS_ADAPTER format=NV12 #: row-major-texture
        texture layout=ROW_MAJOR heap=shared flags=ALLOW_CROSS_ADAPTER|ALLOW_RENDER_TARGET #: layout-excludes-flag
        texture layout=ROW_MAJOR heap=shared flags=ALLOW_CROSS_ADAPTER|ALLOW_UNORDERED_ACCESS #: layout-excludes-flag
    ",
    );
    assert_declarations(
        &format!("feature CrossAdapterRowMajorTextureSupported=true\n{SHARED_HEAP}"),
        "
        texture layout=ROW_MAJOR heap=shared flags=ALLOW_CROSS_ADAPTER|ALLOW_RENDER_TARGET|ALLOW_UNORDERED_ACCESS
        texture layout=ROW_MAJOR heap=shared format=D32_FLOAT flags=0x12 #: layout-excludes-flag
    ",
    );
}

#[test]
fn standard_swizzle_needs_its_capability_outside_cross_adapter_heaps() {
    assert_declarations(
        SHARED_HEAP,
        "
        texture layout=64KB_STANDARD_SWIZZLE #: standard-swizzle
        texture layout=64KB_STANDARD_SWIZZLE heap=shared flags=ALLOW_CROSS_ADAPTER
        texture layout=64KB_STANDARD_SWIZZLE heap=shared flags=0x11 #: layout-excludes-flag
        texture layout=64KB_STANDARD_SWIZZLE flags=ALLOW_UNORDERED_ACCESS #: layout-excludes-flag
    ",
    );
    assert_declarations(
        "feature StandardSwizzle64KBSupported=true",
        "
        texture layout=64KB_STANDARD_SWIZZLE flags=0x5
        texture layout=64KB_STANDARD_SWIZZLE reserved
        texture layout=64KB_STANDARD_SWIZZLE format=D32_FLOAT flags=ALLOW_DEPTH_STENCIL #: layout-excludes-flag
        texture layout=64KB_STANDARD_SWIZZLE dimension=1D size=64 #: standard-swizzle
        texture layout=64KB_STANDARD_SWIZZLE samples=4 flags=ALLOW_RENDER_TARGET #: standard-swizzle
        texture layout=64KB_STANDARD_SWIZZLE format=R32G32B32_FLOAT #: standard-swizzle
    ",
    );
}

#[test]
fn tiled_resources_depend_on_the_tier() {
    assert_declarations(
        "",
        "
        buffer reserved
        texture reserved #: reserved-resource
        texture reserved layout=64KB_UNDEFINED_SWIZZLE mips=0
        texture reserved layout=64KB_UNDEFINED_SWIZZLE size=64x64x64
        texture reserved layout=64KB_UNDEFINED_SWIZZLE dimension=1D size=64 #: undefined-swizzle
        texture reserved layout=64KB_UNDEFINED_SWIZZLE format=D24_UNORM_S8_UINT flags=0x2 #: undefined-swizzle
        texture reserved layout=64KB_UNDEFINED_SWIZZLE format=D32_FLOAT flags=0x2
        texture reserved layout=64KB_UNDEFINED_SWIZZLE samples=4 alignment=64KB flags=0x1
        texture reserved layout=64KB_UNDEFINED_SWIZZLE samples=4 alignment=4MB flags=0x1 #: undefined-swizzle
        texture reserved layout=64KB_UNDEFINED_SWIZZLE array=2 mips=2
        texture reserved layout=64KB_UNDEFINED_SWIZZLE array=2 mips=3 #: tiled-array-small-mips
        texture reserved layout=64KB_UNDEFINED_SWIZZLE array=2 size=1024x64 #: tiled-array-small-mips
    ",
    );
    let tiled = "texture reserved layout=64KB_UNDEFINED_SWIZZLE";
    assert_declarations("feature TiledResourcesTier=4", &format!("{tiled} array=2 mips=0"));
    assert_declarations("feature TiledResourcesTier=2", &format!("{tiled} size=64x64x64 #: undefined-swizzle"));
    assert_declarations(
        "feature TiledResourcesTier=0",
        "
        buffer reserved #: reserved-resource
        texture layout=64KB_UNDEFINED_SWIZZLE #: undefined-swizzle
    ",
    );
}

#[test]
fn alignments_are_few_and_the_small_ones_are_for_small_textures() {
    assert_declarations(
        "",
        "
        buffer alignment=64KB
        buffer alignment=4KB #: invalid-alignment
        texture alignment=8KB #: invalid-alignment
        texture alignment=4MB #: invalid-alignment
        texture alignment=4MB samples=4 flags=ALLOW_RENDER_TARGET
        texture alignment=4KB size=32x32 flags=ALLOW_RENDER_TARGET #: small-alignment-on-target
        texture alignment=4KB size=128x128 array=100 mips=0 flags=ALLOW_UNORDERED_ACCESS
        texture alignment=4KB size=129x128 #: not-small-enough
        texture alignment=4KB size=512x32
        texture alignment=4KB size=513x1 #: not-small-enough
        texture alignment=4KB size=256x128 format=R16_FLOAT
        texture alignment=4KB size=32x1024 format=R16_FLOAT #: not-small-enough
        texture alignment=4KB size=512x256 format=BC1_UNORM
        texture alignment=4KB size=512x256 format=BC7_UNORM #: not-small-enough
        texture alignment=4KB size=32x32x16
        texture alignment=4KB size=32x32x17 #: not-small-enough
        texture alignment=4KB dimension=1D size=16384
        texture alignment=4KB dimension=1D size=8193 format=R32G32_FLOAT #: not-small-enough
        texture alignment=64KB size=4096x4096 samples=4 flags=ALLOW_RENDER_TARGET
    ",
    );
    assert_declarations(
        "feature MSAA64KBAlignedTextureSupported=false",
        "
        texture alignment=64KB size=512x512 samples=4 flags=ALLOW_RENDER_TARGET
        texture alignment=64KB size=513x512 samples=4 flags=ALLOW_RENDER_TARGET #: not-small-enough
    ",
    );
}

#[test]
fn tight_alignment_replaces_the_ordinary_rules() {
    assert_declarations(
        &format!("heap h\n{SHARED_HEAP}"),
        "
        buffer flags=USE_TIGHT_ALIGNMENT alignment=8
        buffer flags=USE_TIGHT_ALIGNMENT alignment=256 reserved
        buffer flags=USE_TIGHT_ALIGNMENT alignment=4 #: tight-alignment-value
        buffer flags=USE_TIGHT_ALIGNMENT alignment=24 #: tight-alignment-value
        buffer flags=USE_TIGHT_ALIGNMENT alignment=64KB #: tight-alignment-value
        texture flags=USE_TIGHT_ALIGNMENT alignment=4KB #: tight-alignment-value
        texture flags=USE_TIGHT_ALIGNMENT layout=64KB_UNDEFINED_SWIZZLE reserved #: tight-alignment-layout
        buffer flags=USE_TIGHT_ALIGNMENT heap=h offset=256
        buffer flags=USE_TIGHT_ALIGNMENT heap=h offset=264 #: misaligned-offset
        texture flags=USE_TIGHT_ALIGNMENT|ALLOW_RENDER_TARGET samples=4 heap=h offset=256
        buffer flags=0x410 heap=shared #: tight-alignment-ignored
        buffer flags=0x410 heap=shared offset=256 #: tight-alignment-ignored misaligned-offset
    ",
    );
    assert_declarations("feature D3D12SDKVersion=618", "buffer flags=0x400 alignment=256 #: tight-alignment-value");
    assert_declarations("feature TightAlignmentSupportTier=0", "buffer flags=0x400 #: tight-alignment-unsupported");
}

#[test]
fn a_placed_resource_is_aligned_and_fits() {
    assert_declarations(
        "heap h size=1MB\nheap wide size=8MB alignment=4MB",
        "
        buffer heap=h offset=960KB
        buffer heap=h offset=960KB size=65537 #: outside-heap
        buffer heap=h offset=4KB #: misaligned-offset
        texture heap=h offset=4KB size=32x32 #: misaligned-offset
        texture heap=h offset=4KB size=32x32 alignment=4KB
        texture heap=h size=512x512
        texture heap=h size=512x512 mips=2 #: outside-heap
        texture heap=h array=5 #: outside-heap
        texture heap=h size=2048x1024 format=BC1_UNORM
        texture heap=h samples=4 flags=ALLOW_RENDER_TARGET #: msaa-heap-alignment
        texture heap=h samples=4 flags=ALLOW_RENDER_TARGET alignment=64KB
        texture heap=wide offset=4MB samples=4 flags=ALLOW_RENDER_TARGET
        texture heap=wide offset=64KB samples=4 flags=ALLOW_RENDER_TARGET #: misaligned-offset
    ",
    );
}

#[test]
fn the_heap_type_limits_what_it_holds() {
    assert_declarations(
        "heap staging type=UPLOAD",
        "
        texture heap=UPLOAD #: texture-in-staging-heap
        texture heap=READBACK #: texture-in-staging-heap
        texture heap=staging #: texture-in-staging-heap
        buffer heap=staging flags=ALLOW_UNORDERED_ACCESS #: staging-heap-excludes-flag
        buffer heap=READBACK flags=ALLOW_RENDER_TARGET #: staging-heap-excludes-flag
        buffer heap=READBACK flags=DENY_SHADER_RESOURCE
        texture heap=GPU_UPLOAD flags=0x5 state=RENDER_TARGET
        buffer heap=GPU_UPLOAD state=COPY_DEST
        texture heap=CUSTOM
        buffer heap_flags=ALLOW_WRITE_WATCH #: write-watch-on-default-heap
        buffer heap_flags=ALLOW_WRITE_WATCH heap=UPLOAD
        heap flags=SHARED
        heap flags=SHARED type=READBACK #: shared-cpu-heap
        buffer heap_flags=SHARED heap=CUSTOM #: shared-cpu-heap
        heap size=0 #: invalid-heap-size
        heap alignment=4KB #: invalid-heap-size
        heap flags=0x2 #: undefined-heap-flag-bits
    ",
    );
    assert_declarations(
        "feature GPUUploadHeapSupported=false",
        "
        heap type=GPU_UPLOAD #: gpu-upload-unsupported
        buffer heap=GPU_UPLOAD #: gpu-upload-unsupported
    ",
    );
}

#[test]
fn a_heap_admits_only_its_kinds_of_resource() {
    let heaps = "heap buffers flags=ALLOW_ONLY_BUFFERS\nheap targets flags=ALLOW_ONLY_RT_DS_TEXTURES";
    assert_declarations(
        heaps,
        "
        buffer heap=buffers flags=ALLOW_RENDER_TARGET
        texture heap=buffers #: heap-denies-resource
        texture heap=buffers format=D16_UNORM flags=ALLOW_DEPTH_STENCIL #: heap-denies-resource
        buffer heap=targets #: heap-denies-resource
        texture heap=targets flags=ALLOW_UNORDERED_ACCESS #: heap-denies-resource
        texture heap=targets flags=ALLOW_RENDER_TARGET
        heap flags=DENY_BUFFERS #: heap-categories
        heap flags=0xC4 #: heap-categories
        buffer heap_flags=ALLOW_ONLY_BUFFERS #: committed-with-category
    ",
    );
    assert_declarations(
        &format!("feature ResourceHeapTier=1\n{heaps}\n{SHARED_HEAP}"),
        "
        heap size=1MB #: heap-categories
        texture flags=ALLOW_RENDER_TARGET
    ",
    );
}

#[test]
fn display_memory_is_for_plain_committed_textures() {
    assert_declarations(
        "",
        "
        texture heap_flags=ALLOW_DISPLAY array=2 flags=ALLOW_RENDER_TARGET
        heap flags=ALLOW_DISPLAY #: display-heap
        buffer heap_flags=ALLOW_DISPLAY #: display-heap
        texture heap_flags=ALLOW_DISPLAY heap=CUSTOM #: display-heap
        texture heap_flags=ALLOW_DISPLAY array=3 #: display-heap
        texture heap_flags=ALLOW_DISPLAY mips=2 #: display-heap
        texture heap_flags=ALLOW_DISPLAY alignment=64KB #: display-heap
        texture heap_flags=ALLOW_DISPLAY samples=4 flags=ALLOW_RENDER_TARGET #: display-heap
        texture heap_flags=ALLOW_DISPLAY format=R32_FLOAT #: display-heap
        texture heap_flags=ALLOW_DISPLAY format=D32_FLOAT flags=ALLOW_DEPTH_STENCIL #: display-heap
    ",
    );
}

#[test]
fn cross_adapter_resources_and_heaps_need_each_other() {
    assert_declarations(
        SHARED_HEAP,
        "
        buffer heap=shared flags=ALLOW_CROSS_ADAPTER
        buffer flags=ALLOW_CROSS_ADAPTER #: cross-adapter-resource
        buffer flags=ALLOW_CROSS_ADAPTER reserved #: cross-adapter-resource
        buffer heap=shared #: cross-adapter-resource
        texture heap=shared flags=ALLOW_CROSS_ADAPTER mips=2 #: cross-adapter-resource
        buffer heap_flags=SHARED|SHARED_CROSS_ADAPTER flags=ALLOW_CROSS_ADAPTER #: cross-adapter-resource
        heap flags=SHARED_CROSS_ADAPTER #: cross-adapter-heap
        heap flags=SHARED|SHARED_CROSS_ADAPTER|ALLOW_ONLY_BUFFERS #: cross-adapter-heap
        heap flags=SHARED|SHARED_CROSS_ADAPTER type=GPU_UPLOAD #: cross-adapter-heap
        heap flags=SHARED|SHARED_CROSS_ADAPTER type=UPLOAD #: shared-cpu-heap
    ",
    );
}

#[test]
fn the_initial_state_suits_the_flags_and_the_heap() {
    assert_declarations(
        "",
        "
        texture state=RENDER_TARGET #: state-needs-flag
        texture state=UNORDERED_ACCESS #: state-needs-flag
        texture format=D32_FLOAT state=DEPTH_READ #: state-needs-flag
        texture format=D32_FLOAT flags=0xA state=PIXEL_SHADER_RESOURCE #: state-needs-flag
        texture state=COPY_DEST|COPY_SOURCE #: invalid-state-combination
        buffer state=COPY_DEST|COPY_SOURCE #: invalid-state-combination
        texture state=0x4000 #: undefined-state-bits
        buffer state=UNORDERED_ACCESS #: initial-state-ignored
        buffer state=COPY_DEST alignment=4KB #: invalid-alignment
        buffer heap=UPLOAD state=COPY_DEST #: staging-initial-state
        buffer heap=READBACK state=GENERIC_READ #: staging-initial-state
    ",
    );
    assert_declarations(
        "feature D3D12SDKVersion=605",
        "
        buffer heap=UPLOAD state=RESOLVE_SOURCE
        buffer heap=UPLOAD state=COPY_SOURCE #: staging-initial-state
        buffer heap=UPLOAD state=COMMON #: staging-initial-state
        buffer heap=READBACK state=RESOLVE_DEST
        buffer heap=READBACK state=COMMON #: staging-initial-state
    ",
    );
    assert_declarations(
        "feature D3D12SDKVersion=606",
        "
        buffer heap=UPLOAD state=COMMON
        buffer heap=UPLOAD state=COPY_SOURCE|INDEX_BUFFER
        buffer heap=READBACK state=COMMON
    ",
    );
    assert_declarations("target xbox-one", "buffer state=COPY_DEST");
}

#[test]
fn acceleration_structures_are_unordered_access_buffers_in_default_heaps() {
    assert_declarations(
        "",
        "
        buffer flags=0x104 state=0x400000
        buffer flags=0x4 state=0x400000
        buffer flags=0x100 state=0x400000 #: acceleration-structure-flag
        texture flags=0x104 #: acceleration-structure-flag
        buffer state=0x400000 #: acceleration-structure-state
        texture flags=0x4 state=0x400000 #: acceleration-structure-state
        buffer flags=0x4 state=0x400000 heap=CUSTOM #: acceleration-structure-state
    ",
    );
    assert_declarations("feature D3D12SDKVersion=607", "buffer flags=0x104 #: acceleration-structure-flag");
    assert_declarations("feature RaytracingTier=0", "buffer flags=0x4 state=0x400000 #: raytracing-unsupported");
    assert_declarations(
        "heap h",
        "
        buffer heap=h flags=0x4 state=0x400000
        buffer heap=h flags=0x4 state=0x400000
        buffer heap=h offset=64KB size=128KB
        buffer heap=h offset=128KB flags=0x4 state=0x400000 #: acceleration-structure-overlap
    ",
    );
}

#[test]
fn video_reference_frames_are_2d_textures_without_views() {
    assert_declarations(
        "",
        "
        texture format=NV12 flags=VIDEO_DECODE_REFERENCE_ONLY|DENY_SHADER_RESOURCE
        texture format=NV12 flags=VIDEO_ENCODE_REFERENCE_ONLY|DENY_SHADER_RESOURCE array=8
        texture format=NV12 flags=VIDEO_DECODE_REFERENCE_ONLY #: unusual-video-flags
        texture format=NV12 flags=0x49 #: unusual-video-flags
        buffer flags=0x88 #: unusual-video-flags
    ",
    );
}
