//! The reference: its entries, links, search, and depth-state chooser.

mod support;

use std::collections::HashSet;
use std::sync::LazyLock;

use barrier_lab::Locale;
use barrier_lab::internals::d3d12::{Choice, Family, States};
use barrier_lab::internals::reference::depth::{Draw, Plane, Setting};
use barrier_lab::internals::reference::{Block, Item, Library, Subject};
use support::{faults, files, path};

static LIBRARY: LazyLock<Library> = LazyLock::new(|| {
    Library::new(Locale::English, &|file| std::fs::read_to_string(path("static").join(file)).unwrap())
});

fn page(address: &str) -> Vec<Block<'static>> {
    LIBRARY.page(LIBRARY.find(address).unwrap_or_else(|| panic!("no entry at {address}")))
}

fn best(query: &str) -> Vec<&'static str> {
    LIBRARY.search(query).into_iter().take(4).map(|entry| entry.address.as_str()).collect()
}

/// The cells of one row of a page's tables as text, found by its header.
fn row(address: &str, header: &str) -> Vec<String> {
    let text = |item: &Item| match item {
        Item::Words(words) | Item::Link(words, _) => words.plain(),
        other => format!("{other:?}"),
    };
    let tables =
        page(address).into_iter().filter_map(|block| if let Block::Table(table) = block { Some(table) } else { None });
    let mut rows = tables
        .flat_map(|table| table.rows)
        .map(|row| Vec::from_iter(row.iter().map(|cell| cell.iter().map(text).collect::<String>())));
    rows.find(|row| row[0] == header).unwrap().split_off(1)
}

#[test]
fn every_entry_has_an_address_a_title_and_a_page_whose_links_lead_somewhere() {
    let mut addresses = HashSet::new();
    for entry in LIBRARY.entries() {
        let (address, blocks) = (&entry.address, LIBRARY.page(entry));
        assert!(addresses.insert(address.to_lowercase()), "{address} is taken twice");
        assert!(address.chars().all(|letter| letter.is_ascii_alphanumeric() || "-_/".contains(letter)), "{address}");
        let least = if matches!(entry.subject, Subject::Message(_)) { 2 } else { 1 };
        assert!(!entry.title.is_empty() && blocks.len() >= least, "{address} says nothing");
        for block in blocks {
            let (labels, cells): (Vec<&str>, Vec<_>) = match block {
                Block::Facts(facts) => facts.into_iter().map(|fact| (fact.label, fact.value)).unzip(),
                Block::Table(table) => {
                    assert!(table.rows.iter().all(|row| row.len() == table.columns.len()), "{address}");
                    (table.columns, table.rows.into_iter().flatten().collect())
                }
                _ => continue,
            };
            assert!(labels.iter().all(|label| !label.contains('/')), "{address} shows a key: {labels:?}");
            for item in cells.iter().flatten() {
                assert!(!matches!(item, Item::Link(_, to) if LIBRARY.find(to).is_none()), "{address}: {item:?}");
            }
        }
    }
}

#[test]
fn every_link_into_the_reference_and_out_to_a_lesson_resolves() {
    let mut broken = Vec::new();
    for (file, text) in files("static", ".md") {
        for link in text.split("](#/").skip(1).filter_map(|rest| rest.split([')', '?']).next()) {
            let resolves = match link.split_once('/') {
                Some(("reference", address)) => LIBRARY.find(address).is_some(),
                Some(("learn", lesson)) => path(&format!("static/lessons/{lesson}.md")).exists(),
                _ => continue,
            };
            broken.extend((!resolves).then(|| format!("{}: {link}", file.display())));
        }
    }
    assert_eq!(broken, Vec::<String>::new());
}

#[test]
fn every_note_is_on_an_entry_and_every_example_is_right() {
    for (file, text) in files("static/reference", ".md") {
        let section = file.file_stem().unwrap().to_string_lossy().replace("index", "");
        for heading in text.lines().filter_map(|line| line.strip_prefix("## ")) {
            let address = format!("{section}/{}", heading.split(':').next().unwrap());
            assert!(LIBRARY.find(&address).is_some(), "{address}");
        }
        for block in text.split("```d3ds\n").skip(1) {
            assert_eq!(faults(block.split("```").next().unwrap()), [], "{block}");
        }
    }
}

#[test]
fn examples_and_lists_of_rules_are_found_under_headings_in_any_language() {
    let headings = [("### Wrong", "### 誤り"), ("### Right", "### 正しい"), ("\nRules: ", "\n規則: ")];
    let translated = Library::new(Locale::English, &|file| {
        let text = std::fs::read_to_string(path("static").join(file)).unwrap();
        headings.iter().fold(text, |text, (from, to)| text.replace(from, to))
    });
    for address in ["rules/stale-before-state", "calls/ResourceBarrier"] {
        let kinds = |blocks: Vec<Block<'_>>| {
            Vec::from_iter(blocks.iter().map(|block| matches!(block, Block::Example { .. } | Block::List(_))))
        };
        let expected = kinds(page(address));
        assert!(expected.contains(&true), "{address}");
        assert_eq!(kinds(translated.page(translated.find(address).unwrap())), expected, "{address}");
    }
}

#[test]
fn every_constant_is_found_by_either_name() {
    for constant in Family::ALL.iter().flat_map(|family| family.constants()) {
        let address = format!("constants/{}", constant.full_name());
        assert_eq!(best(&constant.full_name())[0], address);
        assert!(best(&constant.name.to_lowercase()).contains(&address.as_str()), "{address}");
    }
}

#[test]
fn search_takes_what_people_paste() {
    let line = "D3D12 ERROR: ID3D12CommandList::ResourceBarrier: Before state (0x4) does not match. \
                [ RESOURCE_MANIPULATION ERROR #527: RESOURCE_BARRIER_BEFORE_AFTER_MISMATCH]";
    for query in ["527", " #527 ", line, "D3D12_MESSAGE_ID_RESOURCE_BARRIER_BEFORE_AFTER_MISMATCH"] {
        assert_eq!(best(query)[0], "messages/527", "{query}");
    }
    assert_eq!(best("527")[1], "rules/stale-before-state");
    for query in ["ID3D12GraphicsCommandList::CopyTextureRegion", "list->CopyResource(", "copybufferregion"] {
        assert_eq!(best(query)[0], "calls/CopyResource", "{query}");
    }
    assert_eq!(best("OMSetRenderTargets")[0], "calls/DrawInstanced");
    assert_eq!(best("1024")[0], "constants/D3D12_RESOURCE_STATE_COPY_DEST");
    assert_eq!(best("0x0400u")[0], "constants/D3D12_RESOURCE_STATE_COPY_DEST");
    assert_eq!(best("0x8c3")[0], "constants/D3D12_RESOURCE_STATE_GENERIC_READ");
    assert_eq!(best("dxgi_format_bc7_unorm")[0], "formats/BC7_UNORM");
    assert_eq!(best("Stale\u{A0}bef")[0], "rules/stale-before-state");
    assert_eq!(best("decay")[0], "glossary/decay");
    assert!(best("video decode tier").contains(&"guides/video"));
    for nothing in ["", " #:: ", "zzzz", "decay zzzz qqqq", &"é".repeat(5000)] {
        assert_eq!(best(nothing), Vec::<&str>::new());
    }
}

#[test]
fn search_puts_the_right_entry_first() {
    let cases: &[(&str, &[&str])] = &[
        ("messages/527", &["error 527", "D3D12 warning 527", "what does error 527 mean?", "527 error", "ID: 527"]),
        ("messages/552", &["552", "CommandAllocatorSync"]),
        ("rules/allocator-reset-in-flight", &["reset command allocator"]),
        ("messages/820", &["#820", "MessageId.ClearRenderTargetViewMismatchingClearValue"]),
        ("messages/1008", &["WARNING #1015: RESOURCE_BARRIER_DUPLICATE_SUBRESOURCE_TRANSITIONS]"]),
        (
            "constants/D3D12_RESOURCE_STATE_COPY_DEST",
            &["CopyDest", "ResourceStates.CopyDestination", "copy dest", "&H400"],
        ),
        (
            "constants/D3D12_RESOURCE_FLAG_RAYTRACING_ACCELERATION_STRUCTURE",
            &["ResourceFlags.RaytracingAccelerationStructure"],
        ),
        ("constants/D3D12_HEAP_FLAG_ALLOW_ONLY_RT_DS_TEXTURES", &["AllowOnlyRenderTargetDepthStencilTextures"]),
        ("formats/R8G8B8A8_UNORM", &["Format.R8G8B8A8_UNorm", "R8G8B8A8Unorm"]),
        ("calls/CopyResource", &["list.CopyResource(a, b);"]),
        ("sheets/promotion", &["what may be promoted", "which states are promotable?", "promoton"]),
        ("sheets/queues", &["what can a compute queue do"]),
        ("guides/gds-results", &["indirect count stale"]),
        ("guides/sampling-depth", &["sample MSAA depth", "how do I read a multisampled depth buffer in a shader"]),
        ("rules/deadlock", &["why does my wait hang", "GPU hang"]),
        ("rules/missing-uav-barrier", &["forgot UAV barrier"]),
        ("rules/released-while-in-use", &["destroyed while in use"]),
        ("rules/target-not-initialized", &["aliased render target not initialised"]),
        ("rules/msaa-with-unordered-access", &["multisampling with a UAV"]),
        ("constants/D3D12_RESOURCE_STATE_COMMON", &["COMMON"]),
        ("constants/D3D12_RESOURCE_STATE_RENDER_TARGET", &["RENDER_TARGET"]),
        ("constants/D3D12_BARRIER_SYNC_COPY", &["SYNC_COPY", "BarrierSync.Copy"]),
        ("constants/D3D12_BARRIER_LAYOUT_COPY_DEST", &["LAYOUT_COPY_DEST", "BarrierLayout.CopyDest"]),
        ("glossary/resolve", &["resolve"]),
        ("glossary/sync-scope", &["pipeline stage"]),
        ("calls/D3D12_BUFFER_BARRIER", &["D3D12_BUFFER_BARRIER", "buffer_barrier"]),
        ("sheets/sync-and-access", &["which sync goes with which access"]),
        ("sheets/layouts", &["which layout allows which access"]),
        ("glossary/split-barrier", &["what is a split barrier", "split barriers"]),
    ];
    let queries = cases.iter().flat_map(|(address, queries)| queries.iter().map(move |query| (address, query)));
    let missed = queries.filter(|(address, query)| best(query).first() != Some(address));
    let missed = Vec::from_iter(missed.map(|(_, query)| (query, best(query))));
    assert!(missed.is_empty(), "{missed:#?}");
}

#[test]
fn messages_without_a_rule_are_in_no_list() {
    let listed = LIBRARY.children(LIBRARY.find("messages").unwrap());
    assert_eq!(listed.len(), barrier_lab::internals::d3d12::MESSAGES.len());
}

#[test]
fn the_cheat_sheets_agree_with_the_documented_tables() {
    let (yes, no) = ("Support(Yes)", "Support(No)");
    assert_eq!(row("sheets/promotion", "RENDER_TARGET"), [yes, no]);
    assert_eq!(row("sheets/promotion", "DEPTH_READ"), [no, no]);
    assert_eq!(row("sheets/promotion", "COPY_DEST"), [yes, yes]);
    assert_eq!(row("sheets/queues", "PIXEL_SHADER_RESOURCE"), [yes, no, no, no, no, no]);
    assert_eq!(row("sheets/queues", "VIDEO_PROCESS_READ"), [no, no, no, no, yes, no]);
    assert_eq!(row("sheets/queues", "clear_uav"), [yes, yes, no, no, no, no]);
    assert_eq!(row("sheets/sync-and-access", "RENDER_TARGET"), ["RENDER_TARGET", "DRAW"]);
    assert_eq!(row("sheets/layouts", "COMPUTE_QUEUE_COPY_DEST"), ["COPY_DEST", no, yes, no, no]);
    assert_eq!(row("sheets/layouts", "COMMON"), ["SHADER_RESOURCECOPY_DESTCOPY_SOURCE", yes, yes, yes, yes]);
    assert_eq!(row("sheets/heaps", "READBACK"), [yes, no, "COPY_DESTRESOLVE_DEST"]);
    assert_eq!(
        row("sheets/shared-numbers", "0x00400000"),
        ["PRESERVE_COMPRESSED_COLOR", "PRESERVE_COMPRESSED_DEPTH", "RAYTRACING_ACCELERATION_STRUCTURE"]
    );
    assert_eq!(row("formats", "D32_FLOAT")[..4], ["40", no, yes, no]);
}

#[test]
fn the_depth_chooser_follows_the_view_and_the_pipeline() {
    let state = |draw: Draw| draw.answer(Plane::Depth, Locale::English).state;
    let opaque = Draw::default();
    assert_eq!(state(opaque), States::DEPTH_WRITE);
    assert_eq!(opaque.answer(Plane::Stencil, Locale::English).state, States::DEPTH_WRITE);
    assert_eq!(
        opaque.with(Plane::Stencil, Setting::ReadOnlyView, true).answer(Plane::Stencil, Locale::English).state,
        States::DEPTH_READ
    );
    assert_eq!(state(opaque.with(Plane::Depth, Setting::Enabled, false)), States::DEPTH_READ);
    assert_eq!(state(opaque.with(Plane::Depth, Setting::Writes, false)), States::DEPTH_READ);
    let sampled = opaque.with(Plane::Depth, Setting::PixelShader, true);
    assert!(!sampled.answer(Plane::Depth, Locale::English).is_possible);
    let read_only = sampled.with(Plane::Depth, Setting::ReadOnlyView, true);
    assert_eq!(state(read_only), States::DEPTH_READ | States::PIXEL_SHADER_RESOURCE);
}

#[test]
fn the_checker_agrees_with_every_answer_of_the_depth_chooser() {
    let switches: Vec<_> =
        Plane::ALL.iter().flat_map(|&plane| Setting::ALL.iter().map(move |&setting| (plane, setting))).collect();
    for bits in 0..1u32 << switches.len() {
        let set = |draw: Draw, (index, &(plane, setting))| draw.with(plane, setting, bits >> index & 1 == 1u32);
        let draw = (0u32..).zip(&switches).fold(Draw::default(), set);
        let is_possible = Plane::ALL.iter().all(|&plane| draw.answer(plane, Locale::English).is_possible);
        let rules: Vec<&str> = faults(&draw.scenario()).into_iter().map(|fault| fault.1).collect();
        assert_eq!(rules, if is_possible { vec![] } else { vec!["conflicting-uses"] }, "{}", draw.scenario());
    }
}
