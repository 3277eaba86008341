//! What stands above the exported code: includes, and whatever the code uses that the headers may lack.

use super::Barriers;
use crate::d3d12::{Family, Target};

const INCLUDES: &str = "\
#ifndef _WIN32
#include <wsl/winadapter.h>
#endif
#include <directx/d3dx12.h>
#ifndef _WIN32
#include <dxguids/dxguids.h>
#endif
";

/// What the application is left to supply, by the start of its use.
const SUPPLIED: &[(&str, &str)] = &[
    ("Check(", "void Check(HRESULT result);"),
    ("BeginList(", "LIST* BeginList(D3D12_COMMAND_LIST_TYPE type); // ready to record"),
    ("Rtv(", "D3D12_CPU_DESCRIPTOR_HANDLE Rtv(ID3D12Resource* texture, UINT subresource = 0);"),
    ("Dsv(", "D3D12_CPU_DESCRIPTOR_HANDLE Dsv(ID3D12Resource* texture, UINT subresource = 0);"),
    ("CpuUav(", "D3D12_CPU_DESCRIPTOR_HANDLE CpuUav(ID3D12Resource* resource, UINT subresource = 0);"),
    ("GpuUav(", "D3D12_GPU_DESCRIPTOR_HANDLE GpuUav(ID3D12Resource* resource, UINT subresource = 0);"),
    ("Footprint(", "D3D12_PLACED_SUBRESOURCE_FOOTPRINT Footprint(ID3D12Resource* texture, UINT subresource);"),
    ("DrawSignature(", "ID3D12CommandSignature* DrawSignature();"),
    ("DispatchSignature(", "ID3D12CommandSignature* DispatchSignature();"),
    ("QueryHeap(", "ID3D12QueryHeap* QueryHeap();"),
    (
        "SwapChain->",
        "struct SwapChain // as IDXGISwapChain3\n{\n    HRESULT Present(UINT interval, UINT flags);\n    UINT GetCurrentBackBufferIndex();\n};",
    ),
];

/// Arithmetic for copies and ranges whose mips change with a loop, by the start of its use.
const DEFINED: &[(&str, &str)] = &[
    ("Least(", "constexpr LONG Least(LONG a, LONG b) { return a < b ? a : b; }"),
    ("Most(", "constexpr LONG Most(LONG a, LONG b) { return a < b ? b : a; }"),
    (
        "Blocks(",
        "constexpr LONG Blocks(LONG size, LONG mip, LONG block) { return size >> mip ? ((size >> mip) + block - 1) / block : 1; }",
    ),
];

/// Names that SDK 606, the first with enhanced barriers, does not have.
const NEWER_NAMES: &[(&str, &str)] = &[
    ("D3D12_BARRIER_SYNC_INDEX_INPUT", "D3D12_BARRIER_SYNC(0x4)"),
    ("D3D12_BARRIER_LAYOUT_DIRECT_QUEUE_GENERIC_READ_COMPUTE_QUEUE_ACCESSIBLE", "D3D12_BARRIER_LAYOUT(31)"),
    ("D3D12_HEAP_TYPE_GPU_UPLOAD", "D3D12_HEAP_TYPE(5)"),
    ("D3D12_HEAP_FLAG_TOOLS_USE_MANUAL_WRITE_TRACKING", "D3D12_HEAP_FLAGS(0x2000)"),
    ("D3D12_RESOURCE_FLAG_USE_TIGHT_ALIGNMENT", "D3D12_RESOURCE_FLAGS(0x400)"),
];

pub fn of(body: &str, target: Target, style: Barriers) -> String {
    let guarded = |comment: &str, condition: &str, lines: String| {
        if lines.is_empty() { lines } else { format!("\n// {comment}\n#if {condition}\n{lines}#endif\n") }
    };
    let newer = NEWER_NAMES
        .iter()
        .filter(|name| body.contains(name.0))
        .map(|(name, value)| format!("#define {name} {value}\n"));
    let preserve = Family::States
        .constants_on(target)
        .filter(|constant| constant.surface().is_some() && body.contains(&constant.full_name()));
    let preserve = preserve.map(|constant| {
        format!("constexpr auto {} = D3D12_RESOURCE_STATES({:#X});\n", constant.full_name(), constant.value)
    });
    let [defined, supplied]: [String; 2] = [DEFINED, SUPPLIED].map(|functions| {
        let used = functions.iter().filter(|function| body.contains(function.0.trim_end_matches("->")));
        used.flat_map(|function| [function.1, "\n"]).collect()
    });
    [
        "// Exported from Barrier Lab. Pipelines, descriptor tables and sizes are left to you.\n",
        INCLUDES,
        if body.contains("std::vector") { "#include <vector>\n" } else { "" },
        &guarded(
            "So that older headers compile this. The runtime must still support them.",
            "D3D12_SDK_VERSION < 619",
            newer.collect(),
        ),
        &guarded(
            "The published values, so that this compiles without the Xbox headers.",
            "!defined(_GAMING_XBOX) && !defined(_XBOX_ONE)",
            preserve.collect(),
        ),
        if defined.is_empty() { "" } else { "\n" },
        &defined,
        if supplied.is_empty() { "" } else { "\n// Supplied by your application.\n" },
        &supplied.replace("LIST*", &[style.list_interface(), "*"].concat()),
        "\n",
    ]
    .concat()
}
