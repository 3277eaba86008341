//! Where the rules come from.

use crate::finding::Source;

const GUIDES: &str = "https://learn.microsoft.com/en-us/windows/win32/direct3d12/";
const API: &str = "https://learn.microsoft.com/en-us/windows/win32/api/d3d12/";
const SPECS: &str = "https://microsoft.github.io/DirectX-Specs/d3d/";
pub const GITHUB: &str = "https://github.com/";

pub const fn source(title: &'static str, site: &'static str, page: &'static str) -> Source {
    Source { title, address: Some((site, page)) }
}

pub static OURS: Source = Source { title: "Barrier Lab", address: None };

pub static GUIDE: Source =
    source("Using resource barriers", GUIDES, "using-resource-barriers-to-synchronize-resource-states-in-direct3d-12");
pub static ENGINE: Source = source("Multi-engine synchronization", GUIDES, "user-mode-heap-synchronization");
pub static LISTS: Source = source("Recording command lists", GUIDES, "recording-command-lists-and-bundles");
pub static SWAP_CHAINS: Source = source("Swap chains", GUIDES, "swap-chains");
pub static READBACK: Source = source("Read back data via a buffer", GUIDES, "readback-data-using-heaps");
pub static ALIASING: Source =
    source("Memory aliasing and data inheritance", GUIDES, "memory-aliasing-and-data-inheritance");
pub static SHARED_HEAPS: Source = source("Shared heaps", GUIDES, "shared-heaps");

pub static STATES: Source = source("D3D12_RESOURCE_STATES", API, "ne-d3d12-d3d12_resource_states");
pub static FLAGS: Source = source("D3D12_RESOURCE_FLAGS", API, "ne-d3d12-d3d12_resource_flags");
pub static DESCRIPTION: Source = source("D3D12_RESOURCE_DESC", API, "ns-d3d12-d3d12_resource_desc");
pub static LAYOUT: Source = source("D3D12_TEXTURE_LAYOUT", API, "ne-d3d12-d3d12_texture_layout");
pub static HEAP_FLAGS: Source = source("D3D12_HEAP_FLAGS", API, "ne-d3d12-d3d12_heap_flags");
pub static HEAP_TYPE: Source = source("D3D12_HEAP_TYPE", API, "ne-d3d12-d3d12_heap_type");
pub static HEAP_DESCRIPTION: Source = source("D3D12_HEAP_DESC", API, "ns-d3d12-d3d12_heap_desc");
pub static HEAP_TIER: Source = source("D3D12_RESOURCE_HEAP_TIER", API, "ne-d3d12-d3d12_resource_heap_tier");
pub static OPTIONS8: Source = source("D3D12_OPTIONS8", API, "ns-d3d12-d3d12_feature_data_d3d12_options8");
pub static PLACED: Source = source("CreatePlacedResource", API, "nf-d3d12-id3d12device-createplacedresource");
pub static BARRIER: Source = source("ResourceBarrier", API, "nf-d3d12-id3d12graphicscommandlist-resourcebarrier");

pub static ENHANCED: Source = source("Enhanced barriers specification", SPECS, "D3D12EnhancedBarriers.html");
pub static CPU_EFFICIENCY: Source = source("CPU efficiency specification", SPECS, "CPUEfficiency.html");
pub static RAYTRACING: Source = source("DirectX Raytracing specification", SPECS, "Raytracing.html");
pub static TIGHT: Source = source("Tight alignment specification", SPECS, "D3D12TightPlacedResourceAlignment.html");
pub static GPU_UPLOAD: Source = source("GPU upload heaps specification", SPECS, "D3D12GPUUploadHeaps.html");

pub static VKD3D: Source = source("vkd3d-proton tests", GITHUB, "HansKristian-Work/vkd3d-proton/tree/master/tests");
pub static TRANSLATION_LAYER: Source = source("D3D12TranslationLayer", GITHUB, "microsoft/D3D12TranslationLayer");
pub static ALLOCATOR: Source =
    source("D3D12 Memory Allocator", GITHUB, "GPUOpen-LibrariesAndSDKs/D3D12MemoryAllocator");
pub static NVRHI_136: Source = source("NVRHI report", GITHUB, "NVIDIA-RTX/NVRHI/issues/136");
pub static SAMPLES_137: Source =
    source("DirectX samples change", GITHUB, "microsoft/DirectX-Graphics-Samples/pull/137");
pub static RAWRBOX_128: Source = source("rawrbox report", GITHUB, "edunad/rawrbox/issues/128");
pub static GFX_2656: Source = source("gfx report", GITHUB, "gfx-rs/gfx/issues/2656");
pub static WICKED_209: Source = source("Wicked Engine report", GITHUB, "turanszkij/WickedEngine/issues/209");
pub static TOOLKIT_149: Source = source("DirectX Tool Kit change", GITHUB, "microsoft/DirectXTK12/pull/149");

pub static XBOX_STATES: Source = source("D3D12_RESOURCE_STATES (Xbox One)", "https://devdocs.xbox.com/", "");
