//! Scenarios as C++. Compiling it needs `g++` and the DirectX headers.

mod support;

use std::io::Write;
use std::process::{Command, Stdio};

use barrier_lab::Locale;
use barrier_lab::internals::d3d12::QueueKind;
use barrier_lab::internals::document::Document;
use barrier_lab::internals::export::{analyze_for_export, export};
use barrier_lab::internals::finding::Limits;
use barrier_lab::internals::import::code::import;
use barrier_lab::internals::simulate::analyze;
use fastrand::Rng;
use support::barriers::transitions;
use support::random::pick;
use support::{command, files};

const AWKWARD_NAMES: &str = r#"
texture "a b" mips=3 array=40 flags=ALLOW_RENDER_TARGET
texture a_b format=D24_UNORM_S8_UINT flags=ALLOW_DEPTH_STENCIL
buffer "*/ \" count=2
buffer 影
buffer list
queue int compute
execute direct {
  pass "ends in \" {
    for list in 2..0 {
      barrier "a b"[mip=list], "*/ \"@list COMMON -> COPY_DEST
    }
  }
  list
  barrier a_b[plane=1], 影, list COMMON -> COPY_SOURCE
}
signal int class 1
"#;

const TRANSFERS: &str = "texture a mips=3 array=2
texture b mips=3 array=2
texture long mips=2 array=20
texture longer mips=3 array=20
texture small size=64x512
texture bc format=BC1_UNORM count=2
texture ms format=R32_TYPELESS samples=4 array=2 flags=ALLOW_RENDER_TARGET
texture typeless format=R32_TYPELESS array=2 mips=2 flags=ALLOW_RENDER_TARGET
texture depth format=D24_UNORM_S8_UINT flags=ALLOW_DEPTH_STENCIL
buffer big size=1MB
buffer little
execute direct {
";
const LOOPED_COPIES: &str =
    "for m in 1..2 {\ncopy a[m] -> b[mip=m-1, slice=0]\ncopy a[mip=0..m] -> b[mip=0..m]\n}\ncopy long -> longer";

fn cpp(text: &str) -> String {
    export(&analyze(text, Limits::COMMAND_LINE)).unwrap()
}

fn document(text: &str) -> Document {
    Document::open_for_export(text.into(), Limits::COMMAND_LINE, Locale::English)
}

/// Each in a namespace of its own, since the headers take far longer to compile than the code.
fn assert_compiles(files: &[String]) {
    let mut unit: String = files[0].lines().take_while(|line| !line.is_empty()).flat_map(|line| [line, "\n"]).collect();
    unit += "#include <directx/d3d12video.h>\n";
    for (index, file) in files.iter().enumerate() {
        unit += &format!("namespace file{index} {{\n{file}}}\n");
    }
    let flags = "-std=c++17 -fsyntax-only -Wall -Werror -isystem /usr/include/wsl/stubs -isystem /usr/include/directx -include vector -x c++ -";
    let compiler = Command::new("g++").args(flags.split(' ')).stdin(Stdio::piped()).stderr(Stdio::piped()).spawn();
    let mut compiler = compiler.expect("g++ and directx-headers-dev are installed");
    let mut input = compiler.stdin.take().unwrap();
    let writer = std::thread::spawn(move || input.write_all(unit.as_bytes()));
    let output = compiler.wait_with_output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr[..output.stderr.len().min(6000)]));
    writer.join().unwrap().unwrap();
}

#[test]
fn every_case_and_example_compiles_with_both_kinds_of_barrier() {
    let mut texts = vec![AWKWARD_NAMES.to_string(), [TRANSFERS, LOOPED_COPIES].concat() + "\n}"];
    texts.extend(
        [files("tests/cases", ".d3ds"), files("static/examples", ".d3ds")].concat().into_iter().map(|file| file.1),
    );
    let documents: Vec<Document> = texts.iter().map(|text| document(text)).collect();
    let convertible: Vec<&Document> = documents.iter().filter(|document| document.can_convert()).collect();
    let both = documents.iter().map(Document::export).chain(convertible.iter().map(|it| it.export_enhanced()));
    let exported: Vec<String> = both.flatten().collect();
    assert!(exported.len() > texts.len() + convertible.len() - 20, "only {} were exported", exported.len());
    assert_compiles(&exported);
}

fn random_scenario(rng: &mut Rng) -> String {
    const STATES: &[&str] = &[
        "COMMON",
        "RENDER_TARGET",
        "UNORDERED_ACCESS",
        "GENERIC_READ",
        "COPY_DEST",
        "0xC0",
        "DEPTH_READ|0x80",
        "0x4004",
    ];
    let mut text =
        String::from("texture t mips=4 array=2\nbuffer list count=2\nresource \"r 1\"\nswapchain back\nrepeat 2 {\n");
    for _ in 0..rng.usize(1..4) {
        text += "execute direct {\nfor m in 1..0 {\n";
        for _ in 0..rng.usize(1..6) {
            let mut barrier = || {
                let operand = pick(
                    rng,
                    &["t", "t[5]", "t[m]", "t[mip=m+1, slice=1]", "list@frame-m", "\"r 1\"", "back", "t[2],back"],
                );
                format!(
                    "barrier {operand} {} -> {}{}\n",
                    pick(rng, STATES),
                    pick(rng, STATES),
                    pick(rng, &["", "", " begin", " end"])
                )
            };
            let statements = [barrier(), format!("batch {{\n{}uav_barrier *\n{}}}\n", barrier(), barrier()), barrier()];
            text += &statements[rng.usize(..3)];
            text += pick(
                rng,
                &["", "draw rtv=back\n", "copy list@0 -> t[1]\n", "clear_rtv t\n", "list\n", "alias_barrier * -> t\n"],
            );
        }
        text += pick(rng, &["}\n}\n", "}\n}\nsignal direct done frame\n", "}\n}\npresent back\n"]);
    }
    text + "}\n"
}

#[test]
fn importing_an_export_gives_the_same_transitions() {
    let mut rng = Rng::with_seed(11);
    let examples = [files("tests/cases/barriers", ".d3ds"), files("tests/cases/compression", ".d3ds")].concat();
    let in_order =
        examples.into_iter().map(|file| file.1).filter(|text| !text.contains("wait ") && !text.contains(".."));
    for text in in_order.chain((0..150).map(|_| random_scenario(&mut rng))) {
        let code = cpp(&text);
        let imported = import(&code, QueueKind::Direct, Locale::English);
        assert_eq!(transitions(&imported.scenario), transitions(&text), "{text}\n{code}\n{}", imported.scenario);
    }
}

#[test]
fn a_tracked_barrier_gets_the_state_that_it_finds() {
    let text =
        "texture t state=COPY_DEST\nrepeat 2 {\nexecute direct {\nbarrier t -> COPY_SOURCE\nbarrier t -> COMMON\n}\n}";
    let imported = import(&cpp(text), QueueKind::Direct, Locale::English);
    let states: Vec<[u32; 2]> = transitions(&imported.scenario).iter().map(|transition| transition.1).collect();
    assert_eq!(states, [[0x400, 0x800], [0x800, 0], [0, 0x800], [0x800, 0]]);
}

/// The lines of the legacy export of some commands that hold one of these words.
fn calls(commands: &str, words: &[&str]) -> Vec<String> {
    let code = cpp(&format!("{TRANSFERS}{commands}\n}}"));
    let run = code.lines().skip_while(|line| !line.contains("void Run"));
    let shortened = |line: &str| {
        ["const CD3DX12_TEXTURE_COPY_LOCATION", "const CD3DX12_BOX", "list->", "m_", "UINT"]
            .iter()
            .fold(line.to_owned(), |line, noise| line.replace(noise, ""))
    };
    run.filter(|line| words.iter().any(|word| line.contains(word))).map(|line| shortened(line).trim().into()).collect()
}

#[test]
fn a_copy_pairs_subresources_and_takes_no_more_than_fits() {
    let copies = |commands| calls(commands, &["LOCATION", "BOX", "CopyResource", "CopyBuffer", "int part"]);
    assert_eq!(copies("copy a -> b"), ["CopyResource(b, a);"]);
    assert_eq!(
        copies("copy a[mip=1..2, slice=0] -> b[mip=1..2, slice=1]"),
        ["source(a, (1)), target(b, (4));", "source(a, (2)), target(b, (5));"]
    );
    assert_eq!(
        copies("copy a[mip=0] -> b[mip=1]")[2..],
        ["source(a, (3)), target(b, (4));", "box(0, 0, 0, 128, 128, 1);"]
    );
    assert_eq!(copies("copy small -> a[0]"), ["source(small, (0)), target(a, (0));", "box(0, 0, 0, 64, 256, 1);"]);
    assert_eq!(copies("copy bc@0 -> bc@1 region")[1], "box(0, 0, 0, 4, 4, 1);");
    assert_eq!(copies("copy big -> little"), ["CopyBufferRegion(little, 0, big, 0, 65536);"]);
    assert_eq!(
        copies("copy a[mip=2] -> big"),
        ["source(a, (2)), target(big, Footprint(a, 2));", "source(a, (5)), target(big, Footprint(a, 5));"]
    );
    let looped =
        "source(long, ((part % 2) + (((part / 2) % 20) * 2))), target(longer, ((part % 2) + (((part / 2) % 20) * 3)));";
    assert_eq!(copies("copy long -> longer"), ["for (int part = 0; part < 40; ++part)", looped]);
}

#[test]
fn a_resolve_takes_each_slice_and_a_typed_format() {
    let resolved = [
        "ResolveSubresource(typeless, 0, ms, 0, DXGI_FORMAT_R32_FLOAT);",
        "ResolveSubresource(typeless, 2, ms, 1, DXGI_FORMAT_R32_FLOAT);",
    ];
    assert_eq!(calls("resolve ms -> typeless", &["Resolve"]), resolved);
}

#[test]
fn a_command_reaches_all_that_it_names() {
    assert_eq!(calls("barrier bc COMMON -> COPY_DEST", &["Transition"]).len(), 2);
    assert_eq!(calls("}\nrelease bc\nexecute direct {", &["Release"]), ["bc[0]->Release();", "bc[1]->Release();"]);
    assert_eq!(calls("clear_rtv typeless", &["ClearRender"]).len(), 4);
    assert_eq!(
        calls("clear_dsv depth[1]", &["Clear"]),
        ["ClearDepthStencilView(Dsv(depth), D3D12_CLEAR_FLAG_STENCIL, 1.0f, 0, 0, nullptr);"]
    );
    assert_eq!(calls("draw rtv=ms\ndraw ps=ms", &["OMSet"])[1], "OMSetRenderTargets(0, nullptr, FALSE, nullptr);");
}

#[test]
fn a_range_that_runs_backwards_is_still_covered() {
    let frame = |range: &str| {
        format!(
            "texture t mips=4\nexecute direct {{\nfor m in 1..3 {{\nbarrier t[mip={range}] COMMON -> COPY_DEST\n}}\n}}"
        )
    };
    assert!(cpp(&frame("m..0")).contains("for (int mip = Least(m, 0); mip <= Most(m, 0); ++mip)"));
    assert!(cpp(&frame("0..m")).contains("for (int mip = 0; mip <= m; ++mip)"));
}

#[test]
fn too_many_errors_do_not_stop_an_export() {
    let stale = "barrier t COPY_SOURCE -> COPY_DEST\n".repeat(Limits::BROWSER.findings + 10);
    let text = format!("texture t state=COPY_DEST\nexecute direct {{\n{stale}barrier t -> COMMON\n}}");
    assert!(!analyze(text.as_str(), Limits::BROWSER).report.is_complete);
    let code = export(&analyze_for_export(text, Limits::BROWSER)).unwrap();
    assert_eq!(code.matches("Transition(").count(), Limits::BROWSER.findings + 11);
    let endless =
        analyze_for_export("repeat 999 {\nexecute direct { draw }\n}", Limits { steps: 10, ..Limits::BROWSER });
    assert!(export(&endless).unwrap_err().plain().contains("too large"));
}

#[test]
fn an_enhanced_export_is_the_ordinary_export_of_the_conversion() {
    for (path, text) in files("tests/cases/export", ".d3ds") {
        let converted = command(&["fix", "--enhanced"], &text);
        let code = document(&text).export_enhanced().unwrap();
        assert_eq!((converted.status, &code), (0, &cpp(&converted.stdout)), "{}", path.display());
        assert!(!code.contains("ResourceBarrier") && !code.contains("RESOURCE_STATE"), "{code}");
    }
    assert!(document("target xbox-one\n").export_enhanced().unwrap_err().plain().contains("only on PC"));
}

#[test]
fn a_batch_of_enhanced_barriers_is_one_call_with_their_values() {
    let code =
        cpp("texture t mips=4 array=3 flags=0x1 initial_layout=UNDEFINED\nbuffer b count=2\nexecute direct {\nbatch {
        texture_barrier t[mip=1..2] sync=NONE->SPLIT access=NO_ACCESS->RENDER_TARGET layout=UNDEFINED->2 discard
        buffer_barrier b sync=COPY->0x90 access=COPY_DEST->COMMON
        global_barrier sync=ALL access=COMMON\n}\n}");
    let words: Vec<&str> = code.split_whitespace().collect();
    let code = words.join(" ").replace("D3D12_BARRIER_", "");
    for part in [
        "CreateCommittedResource3(&heap, D3D12_HEAP_FLAG_NONE, &desc, LAYOUT_UNDEFINED,",
        "{SYNC_NONE, SYNC_SPLIT, ACCESS_NO_ACCESS, ACCESS_RENDER_TARGET, LAYOUT_UNDEFINED, LAYOUT_RENDER_TARGET, m_t, \
         {1, 2, 0, 3, 0, 1}, D3D12_TEXTURE_BARRIER_FLAG_DISCARD}",
        "{SYNC_COPY, SYNC_PIXEL_SHADING | SYNC_COMPUTE_SHADING, ACCESS_COPY_DEST, ACCESS_COMMON, m_b[1], 0, UINT64_MAX}",
        "groups[1] = {TYPE_BUFFER, 2};",
        "list->Barrier(3, groups);",
    ] {
        assert!(code.contains(part), "{part}\n{code}");
    }
}

#[test]
fn the_command_comments_gds_calls_and_refuses_what_it_cannot_read() {
    let run = command(&["export"], "target xbox-one\nexecute direct {\n  write_gds 0 -> gds[0]\n}\n");
    assert!(run.stdout.contains("// write_gds 0 -> gds[0] (the signatures"), "{}", run.stdout);
    let enhanced = command(
        &["export", "--enhanced"],
        "buffer a\nbuffer b\nexecute direct {\n  copy a -> b\n  barrier b COPY_DEST -> INDEX_BUFFER\n  draw ib=b\n}\n",
    );
    assert!(enhanced.status == 0 && enhanced.stdout.contains("D3D12_BUFFER_BARRIER"), "{}", enhanced.stdout);
    let broken = command(&["export"], "execute direct {\n  barier x\n}\n");
    assert!(broken.status == 1 && broken.stdout.is_empty() && broken.stderr.contains("not exported"));
}
