//! What stands above the exported code: includes, and whatever the code uses that the headers may lack.

use crate::d3d12::{Family, Target};
use crate::wording::Wording;

const INCLUDES: &str = "\
#ifndef _WIN32
#include <wsl/winadapter.h>
#endif
#include <directx/d3dx12.h>
{video}#ifndef _WIN32
#include <dxguids/dxguids.h>
#endif
";

/// What the application is left to supply, by the start of its use.
const SUPPLIED: &[(&str, &str)] = &[
    ("Check(", "void Check(HRESULT result);"),
    ("BeginList(", "{list}* BeginList(D3D12_COMMAND_LIST_TYPE type); // {ready}"),
    (
        "BeginListAs<",
        "template <class List> List* BeginListAs(D3D12_COMMAND_LIST_TYPE type, ID3D12CommandAllocator* allocator = nullptr); // {ready}",
    ),
    ("Newer<", "template <class Interface> Interface* Newer(IUnknown* object); // {newer}"),
    ("Rtv(", "D3D12_CPU_DESCRIPTOR_HANDLE Rtv(ID3D12Resource* texture, UINT subresource = 0);"),
    ("Dsv(", "D3D12_CPU_DESCRIPTOR_HANDLE Dsv(ID3D12Resource* texture, UINT subresource = 0);"),
    ("CpuUav(", "D3D12_CPU_DESCRIPTOR_HANDLE CpuUav(ID3D12Resource* resource, UINT subresource = 0);"),
    ("GpuUav(", "D3D12_GPU_DESCRIPTOR_HANDLE GpuUav(ID3D12Resource* resource, UINT subresource = 0);"),
    ("Footprint(", "D3D12_PLACED_SUBRESOURCE_FOOTPRINT Footprint(ID3D12Resource* texture, UINT subresource);"),
    ("DrawSignature(", "ID3D12CommandSignature* DrawSignature();"),
    ("DispatchSignature(", "ID3D12CommandSignature* DispatchSignature();"),
    ("MeshSignature(", "ID3D12CommandSignature* MeshSignature();"),
    ("RaysSignature(", "ID3D12CommandSignature* RaysSignature();"),
    ("ViewFormat(", "DXGI_FORMAT ViewFormat(ID3D12Resource* texture);"),
    ("(Decoder(", "ID3D12VideoDecoder* Decoder();\nID3D12VideoDecoderHeap* DecoderHeap();"),
    ("(Processor(", "ID3D12VideoProcessor* Processor();"),
    ("(Encoder(", "ID3D12VideoEncoder* Encoder();\nID3D12VideoEncoderHeap* EncoderHeap();"),
    ("QueryHeap(", "ID3D12QueryHeap* QueryHeap();"),
    (
        "SwapChain",
        "struct SwapChain // {swap-chain}\n{\n    HRESULT Present(UINT interval, UINT flags);\n    UINT GetCurrentBackBufferIndex();\n};",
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
    ("D3D12_RENDER_PASS_FLAG_BIND_READ_ONLY_DEPTH", "D3D12_RENDER_PASS_FLAGS(0x8)"),
    ("D3D12_RENDER_PASS_FLAG_BIND_READ_ONLY_STENCIL", "D3D12_RENDER_PASS_FLAGS(0x10)"),
    ("D3D12_HEAP_TYPE_GPU_UPLOAD", "D3D12_HEAP_TYPE(5)"),
    ("D3D12_HEAP_FLAG_TOOLS_USE_MANUAL_WRITE_TRACKING", "D3D12_HEAP_FLAGS(0x2000)"),
    ("D3D12_RESOURCE_FLAG_USE_TIGHT_ALIGNMENT", "D3D12_RESOURCE_FLAGS(0x400)"),
];

const NEWER_LIST: &str = "ID3D12GraphicsCommandList7";

/// The oldest command list that has every call we may write.
pub fn list_interface(has_enhanced_barriers: bool) -> &'static str {
    if has_enhanced_barriers { NEWER_LIST } else { "ID3D12GraphicsCommandList4" }
}

pub fn of(body: &str, target: Target, words: Wording<'_>) -> String {
    let comment = |key| format!("// {}\n", words.text(key));
    let guarded = |key, condition: &str, lines: String| {
        if lines.is_empty() { lines } else { format!("\n{}#if {condition}\n{lines}#endif\n", comment(key)) }
    };
    let newer = NEWER_NAMES.iter().filter(|(name, _)| body.contains(name));
    let newer = newer.map(|(name, value)| format!("#define {name} {value}\n"));
    let bits = Family::States.constants_on(target).filter(|constant| constant.surface().is_some());
    let bits = bits.map(|bit| (bit.full_name(), bit.value)).filter(|(name, _)| body.contains(name));
    let bits = bits.map(|(name, value)| format!("constexpr auto {name} = D3D12_RESOURCE_STATES({value:#X});\n"));
    let section = |heading: &str, functions: &[(&str, &str)]| {
        let used = functions.iter().filter(|(name, _)| body.contains(name));
        let lines: String = used.flat_map(|(_, declaration)| [declaration, "\n"]).collect();
        if lines.is_empty() { lines } else { format!("\n{heading}{lines}") }
    };
    let supplied = section(&comment("comment/supplied"), SUPPLIED)
        .replace("{list}", list_interface(body.contains(NEWER_LIST)))
        .replace("{ready}", words.text("comment/ready"))
        .replace("{newer}", words.text("comment/newer"))
        .replace("{swap-chain}", words.text("comment/swap-chain"));
    [
        comment("comment/heading").as_str(),
        &INCLUDES
            .replace("{video}", if body.contains("ID3D12Video") { "#include <directx/d3d12video.h>\n" } else { "" }),
        if body.contains("std::vector") { "#include <vector>\n" } else { "" },
        &guarded("comment/older-headers", "D3D12_SDK_VERSION < 619", newer.collect()),
        &guarded("comment/xbox-values", "!defined(_GAMING_XBOX) && !defined(_XBOX_ONE)", bits.collect()),
        &section("", DEFINED),
        &supplied,
        "\n",
    ]
    .concat()
}
