//! What a command asks of the descriptions of its resources, in faulty and in clean scenarios.

mod support;

use barrier_lab::Locale;
use barrier_lab::internals::d3d12::QueueKind;
use barrier_lab::internals::import::code::import;
use support::{assert_marked, command, diagnostics, fixed_by_first_offer};

/// Each row is the declarations, a command, and what it draws: nothing, or a rule with its severity.
#[track_caller]
fn judge(rows: &str) {
    for row in rows.trim().lines() {
        let [declarations, commands, expected] = row.split(" / ").map(str::trim).collect::<Vec<_>>()[..] else {
            panic!("{row}")
        };
        let text = format!("{declarations}\nexecute direct {{\n{commands}\n}}").replace(';', "\n");
        let text = [("RT", "flags=ALLOW_RENDER_TARGET"), ("DS", "flags=ALLOW_DEPTH_STENCIL")]
            .iter()
            .fold(text, |text, (short, full)| text.replace(&format!(" {short}"), &format!(" {full}")));
        let found = diagnostics(&text).into_iter().filter(|found| found.severity != "advice");
        let found: Vec<String> = found.map(|found| format!("{} {}", found.severity, found.rule)).collect();
        assert_eq!(if found.is_empty() { "clean".into() } else { found.join(", ") }, expected, "{row}");
    }
}

#[test]
fn a_whole_copy_has_ends_of_one_size() {
    judge(
        "buffer a size=256; buffer b size=512 / copy a -> b / error copy-size
         buffer a size=256; buffer b size=512 / copy a -> b region / clean
         buffer a size=256; buffer b / copy a -> b / clean
         buffer a size=256; texture b size=64x64 / copy a -> b / clean
         resource a; texture b size=64x64 / copy a -> b / clean
         texture a size=64x64; texture b / copy a -> b / clean
         texture a size=64x64x4; texture b size=64x64x8 / copy a -> b / error copy-size
         texture a size=64x64 mips=3; texture b size=64x64 / copy a -> b / error copy-size
         texture a size=64x64 mips=3; texture b size=64x64 / copy a[0] -> b / clean
         texture a size=64x64 mips=0; texture b size=32x32 mips=0 / copy a[mip=1..6] -> b / clean
         texture a size=64x64 mips=2 / copy a[0] -> a[1] / error copy-size
         texture a mips=3; texture b mips=2 / copy a -> b / error copy-size
         texture a mips=3; texture b / copy a -> b / clean
         texture a mips=0 size=64x64; texture b mips=0 / copy a -> b / clean
         texture a array=6; texture b array=2 / copy a -> b / error copy-size
         texture a array=6; texture b array=2 / copy a[slice=4..5] -> b / clean
         texture a size=64x64 format=BC1_UNORM; texture b size=64x64 format=R32G32_UINT / copy a -> b / error copy-size
         texture a size=64x64 format=BC1_UNORM; texture b size=64x64 / copy a -> b / clean
         texture a size=64x64 format=NV12; texture b size=32x32 format=R8G8_UNORM / copy a[plane=1] -> b / clean",
    );
}

#[test]
fn a_copy_reinterprets_only_within_a_family_or_a_listed_pair() {
    judge(
        "texture a format=R32_FLOAT; texture b format=D32_FLOAT / copy a -> b / clean
         texture a format=R32_FLOAT; texture b / copy a -> b / clean
         texture a format=R32_FLOAT; texture b format=R16G16_FLOAT / copy a -> b region / error copy-format
         texture a format=R9G9B9E5_SHAREDEXP; texture b format=R32_SINT / copy a -> b / clean
         texture a format=R9G9B9E5_SHAREDEXP; texture b format=R32_FLOAT / copy a -> b / error copy-format
         texture a format=R16G16B16A16_UINT; texture b format=BC4_SNORM / copy a -> b / clean
         texture a format=BC7_UNORM; texture b format=R32G32B32A32_UINT / copy a -> b / clean
         texture a format=BC3_UNORM; texture b format=R32G32_UINT / copy a -> b / error copy-format
         texture a format=BC3_UNORM; texture b format=BC5_UNORM / copy a -> b / error copy-format
         texture a format=D24_UNORM_S8_UINT; texture b format=R8_UINT / copy a[plane=1] -> b / clean
         texture a format=D24_UNORM_S8_UINT; texture b format=R32_UINT / copy a[0] -> b / clean
         texture a format=D24_UNORM_S8_UINT; texture b format=R32_UINT / copy a -> b / error copy-format",
    );
}

#[test]
fn a_copy_keeps_the_samples_and_takes_them_whole() {
    judge(
        "texture a samples=4 RT; texture b samples=4 RT / copy a -> b / clean
         texture a samples=4 RT; texture b samples=4 RT / copy a -> b region / error copy-sample-count
         texture a samples=4 RT; texture b samples=8 RT / copy a -> b / error copy-sample-count
         texture a; texture b samples=4 RT / copy a -> b / error copy-sample-count
         texture a samples=4 RT; buffer b heap=READBACK / copy a -> b / error copy-sample-count
         texture a samples=4 RT; resource b / copy a -> b / clean
         texture a samples=4 format=D32_FLOAT DS count=2 / copy a@0 -> a@1 region / clean",
    );
}

#[test]
fn a_resolve_neither_converts_nor_shrinks() {
    let rows = [
        ("texture b state=RESOLVE_DEST", "clean"),
        ("resource b", "clean"),
        ("texture b state=RESOLVE_DEST format=R8G8B8A8_TYPELESS size=64x64", "clean"),
        ("texture b state=RESOLVE_DEST format=R8G8B8A8_UNORM_SRGB", "warning resolve-mismatch"),
        ("texture b state=RESOLVE_DEST format=B8G8R8A8_UNORM", "error resolve-mismatch"),
        ("texture b state=RESOLVE_DEST size=128x64", "warning resolve-mismatch"),
        ("texture b state=RESOLVE_DEST size=128x32", "error resolve-mismatch"),
        ("texture b state=RESOLVE_DEST size=32x32 format=R8G8B8A8_UNORM_SRGB", "error resolve-mismatch"),
        ("texture b state=RESOLVE_DEST size=32x32 samples=4 RT", "error resolve-sample-count"),
        ("buffer b", "error resolve-mismatch"),
    ];
    let source = "texture a samples=4 RT state=RESOLVE_SOURCE format=R8G8B8A8_UNORM size=64x64";
    for (destination, expected) in rows {
        judge(&format!("{source}; {destination} / resolve a -> b / {expected}"));
    }
    let old = "feature CastingFullyTypedFormatSupported=false";
    judge(&format!("{old}; {source}; {} / resolve a -> b / error resolve-mismatch", rows[3].0));
}

#[test]
fn every_operand_that_needs_a_buffer_refuses_a_texture() {
    let structure = "buffer s flags=ALLOW_UNORDERED_ACCESS|RAYTRACING_ACCELERATION_STRUCTURE";
    for operand in ["draw vb=", "draw ib=", "draw so=", "dispatch cbv=", "dispatch indirect=", "draw predicate="]
        .into_iter()
        .chain(["resolve_query -> ", "build_as s scratch=", "build_as s input="])
    {
        judge(&format!(
            "{structure}; texture r flags=ALLOW_UNORDERED_ACCESS / {operand}r / error buffer-needed
             {structure}; buffer r flags=ALLOW_UNORDERED_ACCESS / {operand}r / clean
             {structure}; resource r / {operand}r / clean"
        ));
    }
    judge(
        "texture r / dispatch as=r / error buffer-needed
         texture r / build_as r / error buffer-needed",
    );
}

#[test]
fn a_view_needs_a_description_that_suits_it() {
    judge(
        "texture r state=SHADING_RATE_SOURCE / draw shading_rate=r / clean
         texture r state=SHADING_RATE_SOURCE format=R8_UINT flags=ALLOW_UNORDERED_ACCESS / draw shading_rate=r / clean
         texture r state=SHADING_RATE_SOURCE format=R8_UNORM / draw shading_rate=r / error shading-rate-image
         texture r state=SHADING_RATE_SOURCE mips=0 / draw shading_rate=r / error shading-rate-image
         texture r state=SHADING_RATE_SOURCE array=2 / draw shading_rate=r / error shading-rate-image
         texture r state=SHADING_RATE_SOURCE size=8x8x8 / draw shading_rate=r / error shading-rate-image
         texture r state=SHADING_RATE_SOURCE RT / draw shading_rate=r / error shading-rate-image
         buffer r / barrier r COMMON -> SHADING_RATE_SOURCE; draw shading_rate=r / error shading-rate-image
         texture d format=D16_UNORM DS / dispatch srv=d / clean
         feature CastingFullyTypedFormatSupported=false; texture d format=D16_UNORM DS / dispatch srv=d / error typed-depth-sampled
         feature CastingFullyTypedFormatSupported=false; texture d format=R16_TYPELESS DS / dispatch srv=d / clean",
    );
}

#[test]
fn the_targets_of_a_draw_match() {
    let (color, depth) = ("RT state=RENDER_TARGET", "format=D32_FLOAT DS state=DEPTH_WRITE");
    judge(&format!(
        "texture c {color} size=64x64; texture d {depth} / draw rtv=c dsv=d / clean
         texture c {color} size=64x64; texture d {depth} size=128x128 / draw rtv=c dsv=d / clean
         texture c {color} size=64x64; texture d {depth} size=128x32 / draw rtv=c dsv_read=d / warning mismatched-targets
         texture c {color} size=64x64; texture e {color} size=128x128 / draw rtv=c,e / warning mismatched-targets
         texture c {color} size=64x64; texture e {color} size=128x128 mips=2 / draw rtv=c,e[mip=1] / clean
         texture c {color} array=6; texture d {depth} / draw rtv=c[slice=3] dsv=d / clean
         texture c {color} samples=4; texture d {depth} / draw rtv=c dsv=d / error mismatched-targets
         texture c {color} samples=4; resource d / draw rtv=c dsv=d / clean"
    ));
}

#[test]
fn only_the_current_back_buffer_is_written_and_only_on_its_own_queue() {
    assert_marked(
        "queue second direct
         swapchain back buffers=3 queue=second
         texture t
         texture u
         wait second go 1
         execute second {
           copy t -> back@0
           barrier back@0 COPY_DEST -> PRESENT
           copy back@2 -> u
           copy t -> back@1 #: back-buffer-not-current
           barrier back@1 COPY_DEST -> PRESENT
         }
         present back
         signal cpu go 1
         signal second done 1
         wait direct done 1
         execute direct {
           copy t -> back #: back-buffer-wrong-queue
         }
         execute compute {
           clear_rtv back@0 #: command-not-on-queue
         }",
    );
    assert_marked("target xbox-one\nswapchain back buffers=2\ntexture t\nexecute copy { copy t -> back@1 }");
}

#[test]
fn map_gives_a_pointer_only_into_a_known_layout() {
    assert_marked(
        "feature StandardSwizzle64KBSupported=true
         texture opaque heap=CUSTOM
         texture swizzled heap=CUSTOM layout=64KB_STANDARD_SWIZZLE
         texture hidden
         map opaque
         read_subresource opaque
         map swizzled write
         map opaque read #: map-unknown-layout
         map hidden read #: not-cpu-visible",
    );
}

#[test]
fn a_fence_may_be_shared_only_in_turns() {
    assert_marked(
        "signal direct f 1\nwait compute f 1\nsignal compute f 2\nwait cpu f 2\nsignal cpu f 3\nsignal copy f 4",
    );
    assert_marked("signal direct f 1\nsignal direct f 2\nwait compute f 1\nsignal compute f 3 #: fragile-fence");
    assert_marked("signal direct f 2\nwait compute f 2\nsignal compute f 1 #: fragile-fence");
}

#[test]
fn only_the_read_state_that_a_buffer_was_left_in_is_forgiven() {
    let left = "buffer b; execute direct { barrier b COMMON -> ALL_SHADER_RESOURCE }";
    judge(&format!(
        "{left} / draw ps=b; barrier b ALL_SHADER_RESOURCE -> COPY_DEST / warning stale-before-state
         {left}; execute direct {{ draw vs=b }} / draw ps=b; barrier b ALL_SHADER_RESOURCE -> COPY_DEST / warning stale-before-state
         {left} / draw ps=b; barrier b GENERIC_READ -> COPY_DEST / error stale-before-state
         {left} / draw vb=b; barrier b ALL_SHADER_RESOURCE -> COPY_DEST / error stale-before-state
         {left} / barrier b COMMON -> PIXEL_SHADER_RESOURCE; barrier b ALL_SHADER_RESOURCE -> COPY_DEST / error stale-before-state
         buffer b state=GENERIC_READ / draw vb=b; barrier b GENERIC_READ -> COPY_DEST / warning initial-state-ignored, warning stale-before-state"
    ));
}

#[test]
fn only_a_twin_can_inherit_a_targets_data() {
    let pair = |heap: &str, both: &str, second: &str| {
        let target = format!("heap=h state=RENDER_TARGET {both}");
        format!("heap h {heap}; texture a {target}; texture b {target} {second}; buffer other heap=h")
    };
    let (loose, shared) = ("RT|ALLOW_SIMULTANEOUS_ACCESS", "flags=SHARED");
    let handed = "clear_rtv a; alias_barrier a -> b; draw rtv=b";
    let spoiled = "clear_rtv a; alias_barrier a -> other; resolve_query -> other; alias_barrier other -> b; draw rtv=b";
    for (declarations, commands, expected) in [
        (pair(shared, loose, ""), handed, "clean"),
        (pair(shared, loose, ""), &format!("{handed}; alias_barrier b -> a; draw rtv=a"), "clean"),
        (pair(shared, loose, ""), spoiled, "error target-not-initialized"),
        (pair(shared, loose, "size=128x128"), handed, "error target-not-initialized"),
        (pair(shared, "RT", ""), handed, "warning aliased-contents-lost"),
        (pair("", loose, ""), handed, "warning aliased-contents-lost"),
        (pair("", "RT", ""), handed, "error target-not-initialized"),
    ] {
        judge(&format!("{declarations} / {commands} / {expected}"));
    }
}

#[test]
fn upload_and_readback_buffers_keep_the_state_that_they_were_created_in() {
    let text = "buffer up heap=UPLOAD\nbuffer down heap=READBACK\nbuffer plain heap=UPLOAD state=COMMON
                execute direct { copy up -> down }
                expect up state=GENERIC_READ\nexpect down state=COPY_DEST\nexpect plain state=COMMON";
    assert_marked(text);
    assert_marked(&format!("{text}\nexpect up state=COMMON #: expectation-failed"));
    assert!(command(&["render", "-"], text).stdout.contains("GENERIC_READ"));
}

#[test]
fn a_depth_texture_with_samples_and_unordered_access_is_told_of_its_samples() {
    for features in ["", "feature UAVOfDepthStencilSupported=true", "feature WriteableMSAATexturesSupported=false"] {
        let found = diagnostics(&format!("{features}\ntexture d format=D32_FLOAT samples=4 flags=0x6"));
        assert!(matches!(&found[..], [only] if only.message.contains("4 samples")), "{found:?}");
    }
}

#[test]
fn a_fix_adds_region_or_changes_the_command() {
    for (wrong, right) in [
        (
            "buffer a size=256\nbuffer b size=512\nexecute direct {\n  copy a -> b # why\n}\n",
            "  copy a -> b region # why\n",
        ),
        ("texture a samples=4 flags=0x1\ntexture b\nexecute direct {\n  copy a -> b\n}\n", "  resolve a -> b\n"),
        ("texture t heap=CUSTOM\nmap t write\n", "write_subresource t\n"),
        ("texture t heap=CUSTOM\nmap t read\n", "read_subresource t\n"),
    ] {
        let rule = diagnostics(wrong).into_iter().find(|found| found.severity == "error").unwrap().rule;
        let fixed = fixed_by_first_offer(wrong, rule);
        assert!(fixed.contains(right), "{fixed}");
        assert_marked(&fixed);
    }
}

#[test]
fn import_holds_no_guess_against_another_resource() {
    let create = |name: &str, description: &str| {
        format!(
            "device->CreateCommittedResource(&CD3DX12_HEAP_PROPERTIES(D3D12_HEAP_TYPE_DEFAULT), D3D12_HEAP_FLAG_NONE, \
             &CD3DX12_RESOURCE_DESC::{description}, D3D12_RESOURCE_STATE_COMMON, nullptr, IID_PPV_ARGS(&{name}));\n"
        )
    };
    let texture = |rest: &str| format!("Tex2D(DXGI_FORMAT_R8G8B8A8_UNORM, {rest})");
    let target =
        |samples: &str| texture(&format!("64, 64, 1, 1, {samples}, 0, D3D12_RESOURCE_FLAG_ALLOW_RENDER_TARGET"));
    let whole = "list->CopyResource(b, a);";
    for (a, b, copy, expected) in [
        (texture("64, 64, 1, 1"), texture("32, 32, 1, 1"), whole, &["copy-size"][..]),
        (texture("64, 64, 1, 1"), texture("width, height, 1, 1"), whole, &[]),
        (texture("64, 64, 1, 3"), texture("width, height, 1, 3"), whole, &[]),
        (target("4"), target("samples"), whole, &[]),
        ("Buffer(4096)".into(), "Buffer(256)".into(), "UpdateSubresources(list, b, a, 0, 0, 1, &data);", &[]),
    ] {
        let scenario =
            import(&[&create("a", &a), &create("b", &b), copy].concat(), QueueKind::Direct, Locale::English).scenario;
        let found = diagnostics(&scenario).into_iter().filter(|found| found.severity != "advice");
        assert!(scenario.contains("copy a -> b"), "{scenario}");
        assert_eq!(Vec::from_iter(found.map(|found| found.rule)), expected, "{scenario}");
    }
}

#[test]
fn import_takes_a_resolve_of_a_region_between_any_sizes() {
    let create = |name: &str, side: u32, samples: u32, state: &str| {
        format!(
            "device->CreateCommittedResource(&CD3DX12_HEAP_PROPERTIES(D3D12_HEAP_TYPE_DEFAULT), D3D12_HEAP_FLAG_NONE, \
             &CD3DX12_RESOURCE_DESC::Tex2D(DXGI_FORMAT_R8G8B8A8_UNORM, {side}, {side}, 1, 1, {samples}, 0, \
             D3D12_RESOURCE_FLAG_ALLOW_RENDER_TARGET), D3D12_RESOURCE_STATE_{state}, nullptr, IID_PPV_ARGS(&{name}));\n"
        )
    };
    let whole = "list->ResolveSubresource(b, 0, a, 0, format);";
    let region = "list->ResolveSubresourceRegion(b, 0, 0, 0, a, 0, &rect, format, mode);";
    for (side, state, resolve, expected) in [
        (32, "RESOLVE_DEST", whole, &["resolve-mismatch"][..]),
        (32, "RESOLVE_DEST", region, &[]),
        (64, "RESOLVE_DEST", region, &[]),
        (128, "RESOLVE_DEST", region, &[]),
        (32, "RENDER_TARGET", region, &["wrong-state"]),
    ] {
        let code = [&create("a", 64, 4, "RESOLVE_SOURCE"), &create("b", side, 1, state), resolve].concat();
        let scenario = import(&code, QueueKind::Direct, Locale::English).scenario;
        let found = diagnostics(&scenario).into_iter().filter(|found| found.severity != "advice");
        assert!(scenario.contains("resolve a -> b\n"), "{scenario}");
        assert_eq!(Vec::from_iter(found.map(|found| found.rule)), expected, "{scenario}");
    }
}
