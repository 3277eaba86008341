//! Where the rules come from. Each title is that of the page.

use crate::finding::Source;

const GUIDES: &str = "https://learn.microsoft.com/en-us/windows/win32/direct3d12/";
const API: &str = "https://learn.microsoft.com/en-us/windows/win32/api/d3d12/";
const WIN32: &str = "https://learn.microsoft.com/en-us/windows/win32/";
const SPECS: &str = "https://microsoft.github.io/DirectX-Specs/d3d/";
const GITHUB: &str = "https://github.com/";
const VKD3D: &str = "https://github.com/HansKristian-Work/vkd3d-proton/blob/d01924b6/tests/";
const PAL: &str = "https://github.com/GPUOpen-Drivers/pal/blob/";

/// Stands for no page: the rule is a convention or a conclusion of ours.
pub static OURS: Source = Source { title: "", address: None };

macro_rules! sources {
    ($($name:ident = $title:literal $(, $site:expr, $page:literal)?;)*) => {$(
        pub static $name: Source = Source { title: $title, address: sources!(@address $($site, $page)?) };
    )*};
    (@address) => { None };
    (@address $site:expr, $page:literal) => { Some(($site, $page)) };
}

sources! {
    GUIDE = "Using Resource Barriers to Synchronize Resource States in Direct3D 12", GUIDES,
        "using-resource-barriers-to-synchronize-resource-states-in-direct3d-12";
    ENGINE = "Multi-engine synchronization", GUIDES, "user-mode-heap-synchronization";
    LISTS = "Creating and recording command lists and bundles", GUIDES, "recording-command-lists-and-bundles";
    SWAP_CHAINS = "Swap Chains", GUIDES, "swap-chains";
    READBACK = "Read back data via a buffer", GUIDES, "readback-data-using-heaps";
    ALIASING = "Memory Aliasing and Data Inheritance", GUIDES, "memory-aliasing-and-data-inheritance";
    SHARED_HEAPS = "Shared heaps", GUIDES, "shared-heaps";
    BINDING_MODEL = "Differences in the Binding Model from Direct3D 11", GUIDES, "binding-model";
    PREDICATION = "Predication", GUIDES, "predication";
    TEXTURE_MAPPING = "UMA Optimizations: CPU Accessible Textures and Standard Swizzle", GUIDES,
        "default-texture-mapping";
    FORMAT_SUPPORT = "Format support for Direct3D Feature Level 12.1 hardware", WIN32,
        "direct3ddxgi/hardware-support-for-direct3d-12-1-formats";

    FORMATS = "DXGI_FORMAT", WIN32, "api/dxgiformat/ne-dxgiformat-dxgi_format";
    STATES = "D3D12_RESOURCE_STATES", API, "ne-d3d12-d3d12_resource_states";
    FLAGS = "D3D12_RESOURCE_FLAGS", API, "ne-d3d12-d3d12_resource_flags";
    DESCRIPTION = "D3D12_RESOURCE_DESC", API, "ns-d3d12-d3d12_resource_desc";
    LAYOUT = "D3D12_TEXTURE_LAYOUT", API, "ne-d3d12-d3d12_texture_layout";
    HEAP_FLAGS = "D3D12_HEAP_FLAGS", API, "ne-d3d12-d3d12_heap_flags";
    HEAP_TYPE = "D3D12_HEAP_TYPE", API, "ne-d3d12-d3d12_heap_type";
    HEAP_DESCRIPTION = "D3D12_HEAP_DESC", API, "ns-d3d12-d3d12_heap_desc";
    OPTIONS8 = "D3D12_FEATURE_DATA_D3D12_OPTIONS8", API, "ns-d3d12-d3d12_feature_data_d3d12_options8";
    PLACED = "ID3D12Device::CreatePlacedResource", API, "nf-d3d12-id3d12device-createplacedresource";
    BARRIER = "ID3D12GraphicsCommandList::ResourceBarrier", API, "nf-d3d12-id3d12graphicscommandlist-resourcebarrier";
    COPY = "ID3D12GraphicsCommandList::CopyResource", API, "nf-d3d12-id3d12graphicscommandlist-copyresource";
    COPY_REGION = "ID3D12GraphicsCommandList::CopyTextureRegion", API,
        "nf-d3d12-id3d12graphicscommandlist-copytextureregion";
    RESOLVE = "ID3D12GraphicsCommandList::ResolveSubresource", API,
        "nf-d3d12-id3d12graphicscommandlist-resolvesubresource";

    SELF_COPY = "Enhanced Barriers: No Self Copy", SPECS, "D3D12EnhancedBarriers.html#no-self-copy";
    STAGING_ACCESS = "Enhanced Barriers: Upload Heap Resources", SPECS,
        "D3D12EnhancedBarriers.html#upload-heap-resources";
    QUEUE_ACCESS = "Enhanced Barriers: Command Queue Access Compatibility", SPECS,
        "D3D12EnhancedBarriers.html#command-queue-access-compatibility";
    COMPUTE_QUEUES = "Enhanced Barriers: Compute Queues and D3D12_RESOURCE_STATE_PIXEL_SHADER_RESOURCE", SPECS,
        "D3D12EnhancedBarriers.html#compute-queues-and-d3d12_resource_state_pixel_shader_resource";
    SPLITS = "Enhanced Barriers: Split Barriers", SPECS, "D3D12EnhancedBarriers.html#split-barriers";
    INITIAL_STATE = "Enhanced Barriers: Initial Resource State", SPECS,
        "D3D12EnhancedBarriers.html#initial-resource-state";
    EB_HARDWARE = "Enhanced Barriers: Hardware Requirements", SPECS, "D3D12EnhancedBarriers.html#hardware-requirements";
    EB_CALL_VALIDATION = "Enhanced Barriers: Barrier API Call Validation", SPECS, "D3D12EnhancedBarriers.html#barrier-api-call-validation";
    EB_TYPES = "Enhanced Barriers: Barrier Types", SPECS, "D3D12EnhancedBarriers.html#barrier-types";
    EB_LEGACY_LAYOUTS = "Enhanced Barriers: Legacy layouts", SPECS, "D3D12EnhancedBarriers.html#legacy-layouts";
    EB_NO_ACCESS = "Enhanced Barriers: D3D12_BARRIER_ACCESS_NO_ACCESS", SPECS,
        "D3D12EnhancedBarriers.html#d3d12_barrier_access_no_access";
    EB_QUEUE_SYNC = "Enhanced Barriers: Command Queue Sync Compatibility", SPECS,
        "D3D12EnhancedBarriers.html#command-queue-sync-compatibility";
    EB_QUEUE_LAYOUT = "Enhanced Barriers: Command Queue Layout Compatibility", SPECS,
        "D3D12EnhancedBarriers.html#command-queue-layout-compatibility";
    EB_ONE_QUEUE = "Enhanced Barriers: Single-Queue Simultaneous Access", SPECS,
        "D3D12EnhancedBarriers.html#single-queue-simultaneous-access";
    EB_SYNC = "Enhanced Barriers: Synchronization", SPECS, "D3D12EnhancedBarriers.html#synchronization";
    EB_PAIRS = "Enhanced Barriers: Access Bits Barrier Sync Compatibility", SPECS,
        "D3D12EnhancedBarriers.html#access-bits-barrier-sync-compatibility";
    EB_LAYOUT_ACCESS = "Enhanced Barriers: Layout Access Compatibility", SPECS,
        "D3D12EnhancedBarriers.html#layout-access-compatibility";
    EB_UNDEFINED = "Enhanced Barriers: D3D12_BARRIER_LAYOUT_UNDEFINED", SPECS,
        "D3D12EnhancedBarriers.html#d3d12_barrier_layout_undefined";
    EB_DISCARD = "Enhanced Barriers: D3D12_TEXTURE_BARRIER_FLAG_DISCARD", SPECS,
        "D3D12EnhancedBarriers.html#d3d12_texture_barrier_flag_discard";
    EB_STRUCTURE_FLAG = "Enhanced Barriers: D3D12_RESOURCE_FLAG_RAYTRACING_ACCELERATION_STRUCTURE", SPECS,
        "D3D12EnhancedBarriers.html#d3d12_resource_flag_raytracing_acceleration_structure";
    EB_CREATION = "Enhanced Barriers: New Resource Creation API's", SPECS,
        "D3D12EnhancedBarriers.html#new-resource-creation-apis";
    EB_LAYOUTS = "Enhanced Barriers: Layout Transitions", SPECS, "D3D12EnhancedBarriers.html#layout-transitions";
    EB_BARRIER_FREE = "Enhanced Barriers: Barrier-Free Access", SPECS, "D3D12EnhancedBarriers.html#barrier-free-access";
    EB_COMMON = "Enhanced Barriers: D3D12_BARRIER_LAYOUT_COMMON", SPECS,
        "D3D12EnhancedBarriers.html#d3d12_barrier_layout_common";
    EB_ACCESS = "Enhanced Barriers: Access Transitions", SPECS, "D3D12EnhancedBarriers.html#access-transitions";
    EB_UAV = "Enhanced Barriers: UAV Barriers", SPECS, "D3D12EnhancedBarriers.html#uav-barriers";
    EB_SELF_COPY = "Enhanced Barriers: Self Resource Copy", SPECS, "D3D12EnhancedBarriers.html#self-resource-copy";
    EB_ALIASING = "Enhanced Barriers: Resource Aliasing", SPECS, "D3D12EnhancedBarriers.html#resource-aliasing";
    EB_SEQUENCE = "Enhanced Barriers: Sequential Barriers", SPECS, "D3D12EnhancedBarriers.html#sequential-barriers";
    EB_INTEROP = "Enhanced Barriers: Interop with legacy ResourceBarrier", SPECS,
        "D3D12EnhancedBarriers.html#interop-with-legacy-resourcebarrier";
    EB_LATENCY = "Enhanced Barriers: Excessive sync latency", SPECS,
        "D3D12EnhancedBarriers.html#excessive-sync-latency";
    EB_SYNC_EXAMPLES = "Enhanced Barriers: Barrier Sync Examples", SPECS,
        "D3D12EnhancedBarriers.html#barrier-sync-examples";
    EB_QUEUE_FORMS = "Enhanced Barriers: Queue type specific layouts", SPECS,
        "D3D12EnhancedBarriers.html#queue-type-specific-layouts";
    EB_GENERIC_READ = "Enhanced Barriers: D3D12_BARRIER_LAYOUT_GENERIC_READ", SPECS,
        "D3D12EnhancedBarriers.html#d3d12_barrier_layout_generic_read";
    EB_WHOLE_WRITES = "Enhanced Barriers: Full-Subresource Clear, Copy or Discard", SPECS,
        "D3D12EnhancedBarriers.html#full-subresource-clear-copy-or-discard";
    CPU_EFFICIENCY = "D3D12 CPU Efficiency", SPECS, "CPUEfficiency.html";
    STRUCTURES = "DirectX Raytracing: Acceleration structure memory restrictions", SPECS,
        "Raytracing.html#acceleration-structure-memory-restrictions";
    RAYTRACING_TIER = "DirectX Raytracing: D3D12_RAYTRACING_TIER", SPECS, "Raytracing.html#d3d12_raytracing_tier";
    TIGHT = "Direct3D 12 Tight Placed Resource Alignment", SPECS, "D3D12TightPlacedResourceAlignment.html";
    GPU_UPLOAD = "D3D12 GPU Upload Heaps", SPECS, "D3D12GPUUploadHeaps.html";
    TILED_TIER_4 = "D3D12 Tiled Resource Tier 4", SPECS, "D3D12TiledResourceTier4.html";
    INDIRECT = "D3D12 Indirect Drawing", SPECS, "IndirectDrawing.html";
    QUERIES = "D3D12 Counters & Queries", SPECS, "CountersAndQueries.html";
    SHADING_RATE = "Variable Rate Shading", SPECS, "VariableRateShading.html#format-layout-resource-properties";
    MIXED_TARGETS = "VulkanOn12: Mixed Render Target Resolutions", SPECS,
        "VulkanOn12.html#mixed-render-target-resolutions";
    CASTING = "D3D12 Relaxed Format Casting Rules", SPECS, "RelaxedCasting.html";
    SAMPLE_POSITIONS = "D3D12 Programmable Sample Positions", SPECS, "ProgrammableSamplePositions.html";
    QUEUE_LAYOUTS = "Enhanced Barriers: Command Queue Layout Compatibility", SPECS,
        "D3D12EnhancedBarriers.html#command-queue-layout-compatibility";
    IMMEDIATE = "D3D12 WriteBufferImmediate Hardware Spec", SPECS, "D3D12WriteBufferImmediate.html";
    BOTTOM_LEVEL_UPDATES = "DirectX Raytracing: Bottom-level acceleration structure updates", SPECS,
        "Raytracing.html#bottom-level-acceleration-structure-updates";
    BUILD_FLAGS = "DirectX Raytracing: D3D12_RAYTRACING_ACCELERATION_STRUCTURE_BUILD_FLAGS", SPECS,
        "Raytracing.html#d3d12_raytracing_acceleration_structure_build_flags";
    GRAPH_FLAGS = "Work Graphs: D3D12_SET_WORK_GRAPH_FLAGS", SPECS, "WorkGraphs.html#d3d12_set_work_graph_flags";
    RENDER_PASSES = "D3D12 Render Passes", SPECS, "RenderPasses.html";
    PASS_WORKLOADS = "Render Passes: Render Pass workloads", SPECS, "RenderPasses.html#render-pass-workloads";
    PASS_BARRIERS = "Render Passes: Resource Barriers within a Render Pass", SPECS,
        "RenderPasses.html#resource-barriers-within-a-render-pass";
    FEEDBACK = "Sampler Feedback", SPECS, "SamplerFeedback.html";
    TRANSCODING = "Sampler Feedback: Compatible transcode resources", SPECS,
        "SamplerFeedback.html#compatible-transcode-resources";
    READABLE_PICTURES = "D3D12 Video Encoding readable reconstructed pictures", SPECS,
        "D3D12_Video_Encoding_ReadableReconpic.html";
    TWO_PASS_ENCODING = "D3D12 Video Encoding lower resolution two pass", SPECS,
        "D3D12_Video_Encoding_LowerResolution_2Pass.html";
    DECODE_TIER = "D3D12_VIDEO_DECODE_TIER", WIN32, "api/d3d12video/ne-d3d12video-d3d12_video_decode_tier";
    VIDEO_HEADER = "DirectX-Headers: d3d12video.h", GITHUB,
        "microsoft/DirectX-Headers/blob/443ff511/include/directx/d3d12video.h";

    VKD3D_COMMITTED = "vkd3d-proton: test_create_committed_resource", VKD3D, "d3d12_resource.c#L26";
    VKD3D_HEAP = "vkd3d-proton: test_create_heap", VKD3D, "d3d12_resource.c#L581";
    VKD3D_RESERVED = "vkd3d-proton: test_create_reserved_resource", VKD3D, "d3d12_resource.c#L956";
    VKD3D_RESOLVE = "vkd3d-proton: test_multisample_resolve_strongly_typed", VKD3D, "d3d12_copy.c#L2341";
    VKD3D_ENHANCED = "vkd3d-proton: tests of enhanced barriers", VKD3D, "d3d12_enhanced_barriers.c";
    TRANSLATION_LAYER = "D3D12TranslationLayer: VideoReferenceDataManager.cpp", GITHUB,
        "microsoft/D3D12TranslationLayer/blob/7881738b/src/VideoReferenceDataManager.cpp#L250";
    ALLOCATOR = "D3D12MemoryAllocator: D3D12MemAlloc.cpp", GITHUB,
        "GPUOpen-LibrariesAndSDKs/D3D12MemoryAllocator/blob/1d86c113/src/D3D12MemAlloc.cpp#L7535";

    SPECS_168 = "DirectX-Specs: issue 168", GITHUB, "microsoft/DirectX-Specs/issues/168";
    NVRHI_136 = "NVRHI: createAccelStruct raises E_INVALIDARG error", GITHUB, "NVIDIA-RTX/NVRHI/issues/136";
    NRI_130 = "NRI: D3D12 Resource Initialization Error Due to D3D12_HEAP_FLAG_CREATE_NOT_ZEROED", GITHUB,
        "NVIDIA-RTX/NRI/issues/130";
    SAMPLES_137 = "DirectX-Graphics-Samples: Avoid calling ResourceBarrier with 0 barriers", GITHUB,
        "microsoft/DirectX-Graphics-Samples/pull/137";
    RAWRBOX_128 = "rawrbox: Barrier being called too many times", GITHUB, "edunad/rawrbox/issues/128";
    GFX_2656 = "gfx: wgpu-rs cube validation errors", GITHUB, "gfx-rs/gfx/issues/2656";
    TOOLKIT_149 = "DirectXTK12: Fix warnings when using GPU-based validation on PC", GITHUB,
        "microsoft/DirectXTK12/pull/149";
    TRANSLATION_LAYER_105 = "D3D12TranslationLayer: Don't call SetEventOnCompletion for an already-completed fence value",
        GITHUB, "microsoft/D3D12TranslationLayer/pull/105";
    WGPU_5094 = "wgpu: DX12 wrong swap-chain buffer reference error", GITHUB, "gfx-rs/wgpu/issues/5094";
    TWEAKS_116 = "CyberEngineTweaks: D3D12 overlay", GITHUB, "maximegmd/CyberEngineTweaks/issues/116";
    SDL_12701 = "SDL: Update to use typeless formats for depth buffer", GITHUB, "libsdl-org/SDL/pull/12701";
    GODOT_105599 = "Godot: D3D12 OpenXR backend may not create depth buffers properly", GITHUB,
        "godotengine/godot/issues/105599";

    PAL_IMAGE = "AMD PAL: gfx6Image.cpp", PAL, "2abc775b/src/core/hw/gfxip/gfx6/gfx6Image.cpp#L933";
    PAL_NESTED_PASSES = "AMD PAL: gfx6Barrier.cpp", PAL, "2abc775b/src/core/hw/gfxip/gfx6/gfx6Barrier.cpp#L602";
    PAL_PASS_QUEUE = "AMD PAL: gfx6Barrier.cpp", PAL, "2abc775b/src/core/hw/gfxip/gfx6/gfx6Barrier.cpp#L484";
    PAL_EVENTS = "AMD PAL: gfx9CmdUtil.cpp", PAL, "2abc775b/src/core/hw/gfxip/gfx9/gfx9CmdUtil.cpp#L3577";
    PAL_GDS_SIZE = "AMD PAL: gfx6Device.cpp", PAL, "dc99f22e/src/core/hw/gfxip/gfx6/gfx6Device.cpp#L2709";
    DCC = "Getting the Most Out of Delta Color Compression", "https://gpuopen.com/", "learn/dcc-overview/";

    // Read in saved copies that do not give their own address, so they are named and not linked.
    XBOX_STATES = "D3D12_RESOURCE_STATES (Xbox One family), at devdocs.xbox.com";
    GDS_OPERATION = "D3D12XBOX_GDS_OPERATION, at devdocs.xbox.com";
}
