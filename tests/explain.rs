//! Debug-layer logs. The lines here follow the layer's forms, with names and addresses of our own.

mod support;

use barrier_lab::Locale;
use barrier_lab::internals::d3d12::{Family, MESSAGES, QueueKind, State, States, Surface, Target};
use barrier_lab::internals::import::log::{Explanation, Message, read};
use barrier_lab::internals::import::paste;
use fastrand::Rng;
use support::random::{mutated, pick};
use support::{command, diagnostics};

fn shown(bits: u32) -> String {
    let names = Family::States.spell(bits.into(), Target::Pc, Surface::Color);
    let names: Vec<String> = names.split('|').map(|name| format!("D3D12_RESOURCE_STATE_{name}")).collect();
    format!("{bits:#X}: {}", names.join("|").replace("COMMON", "[COMMON|PRESENT]"))
}

fn stale(name: &str, before: u32, actual: u32) -> String {
    format!(
        "ID3D12CommandQueue1::ExecuteCommandLists: Using ResourceBarrier on Command List (0x000001AB00C41000:'frame'): \
         Before state ({}) of resource (0x000001AB00C42000:'{name}') (subresource: 0) specified by transition barrier \
         does not match with the state ({}) specified in the previous call to ResourceBarrier",
        shown(before),
        shown(actual)
    )
}

fn misused(name: &str, actual: u32, needed: u32) -> String {
    let (actual, needed) = (shown(actual), shown(needed));
    format!(
        "ID3D12CommandList::DrawInstanced: Resource state ({actual}) of resource (0x000001AB00C42000:'{name}') \
         (subresource: 0) is invalid for use as a view.  Expected State Bits (all): {needed}, Actual State: {actual}."
    )
}

const STALE_TAIL: &str = " [ RESOURCE_MANIPULATION ERROR #527: RESOURCE_BARRIER_BEFORE_AFTER_MISMATCH]";

#[track_caller]
fn only(log: &str) -> Message {
    let messages = read(log);
    assert_eq!(messages.len(), 1, "{log}\n{messages:#?}");
    messages[0].clone()
}

#[track_caller]
fn assert_reproduced(message: &Message) -> String {
    let reproduction = Explanation::of(message, Locale::English).reproduction.unwrap_or_else(|| panic!("{message:?}"));
    let lists_id = |text: &str| diagnostics(text).iter().any(|found| found.d3d12_ids.contains(&message.id.unwrap()));
    assert!(lists_id(&reproduction.faulty()) && !lists_id(&reproduction.fixed()), "{reproduction:?}");
    assert!(diagnostics(&reproduction.fixed()).iter().all(|found| found.severity != "error"), "{reproduction:?}");
    reproduction.faulty()
}

#[test]
fn any_prefix_and_any_spelling_of_the_id_give_the_same_message() {
    let words = stale("Shadow map #2", 0x10, 0xC0);
    let prefixes = [
        "",
        "D3D12 ERROR: ",
        "[1047] D3D12 ERROR: ",
        "DX ERROR: ",
        "> - ",
        "[2025-03-04T05:06:07Z ERROR hal::dx12::instance] ",
        "2025-03-04T05:06:07.538Z \u{1B}[31mERROR\u{1B}[0m log: ",
        "ERROR (Device.cpp:538) - D3D12::Some GPU 1070 - [527] ",
        "ERROR: (Execution)[527]: ",
        "[ID: D3D12_MESSAGE_ID(527)] - [RESOURCE_MANIPULATION ERROR]\n\"",
        "D3D12_MESSAGE_ID_RESOURCE_BARRIER_BEFORE_AFTER_MISMATCH: ",
        "Loading level 3\nD3D12 ERROR:\n",
    ];
    let tails = [
        STALE_TAIL,
        "",
        " [ RESOURCE_MANIPULATION ERROR # 527: ]",
        " [ EXECUTION ERROR #538 ]",
        "\n\nCrash at 0x0000087A",
    ];
    for (prefix, tail) in prefixes.iter().flat_map(|prefix| tails.map(|tail| (prefix, tail))) {
        let message = only(&[prefix, words.as_str(), tail].concat());
        let found = (message.id, message.mask_values(), message.resource.as_deref());
        assert_eq!(found, (Some(527), vec![0x10, 0xC0], Some("Shadow map #2")), "{prefix}…{tail}");
    }
}

#[test]
fn wrapping_at_any_width_changes_nothing() {
    let line = format!("D3D12 ERROR: {}{STALE_TAIL}", stale("gbuffer", 0, 0xAC3));
    for width in 30..130 {
        let rows: Vec<&str> = line.as_bytes().chunks(width).map(|row| str::from_utf8(row).unwrap()).collect();
        for joint in ["\n", "\r\n", "\n> "] {
            let message = only(&rows.join(joint));
            assert_eq!((message.id, message.mask_values()), (Some(527), vec![0, 0xAC3]), "{}", rows.join(joint));
        }
    }
}

#[test]
fn the_symbol_counts_before_the_wording_and_that_before_the_number() {
    let id = |log| only(log).id;
    assert_eq!(
        id("ID3D12CommandList::X: Before and after states must be different. [ X ERROR #9: FENCE_ZERO_WAIT]"),
        Some(1424)
    );
    assert_eq!(id("ID3D12CommandList::X: Before and after states must be different. [ X ERROR #524 ]"), Some(525));
    assert_eq!(id("ID3D12CommandList::X: Reworded. [ X ERROR #524 ]"), Some(524));
    assert_eq!(id("ERROR: (Execution)[1047]: ID3D12CommandQueue::X: Reworded."), Some(1047));
    assert_eq!(id("it says CLEARRENDERTARGETVIEW_MISMATCHINGCLEARVALUE"), Some(820));
    assert_eq!(id("[1047] D3D12 ERROR: ID3D12Device::X: Something new."), None);
    assert_eq!(id("D3D11 ERROR: ID3D11Device::X: Old. [ STATE_CREATION ERROR #527: SOMETHING_ELSE]"), None);
}

#[test]
fn masks_are_read_in_every_form_and_noise_is_not() {
    let masks = |words: &str| only(&format!("ID3D12Device::X: {words} [ X ERROR #942: ]")).mask_values();
    assert_eq!(masks("Resource State: D3D12_RESOURCE_STATE_COPY_DEST(0x400, For COPY command list)"), [0x400]);
    assert_eq!(masks("has invalid flags (0x84) for compute command list"), [0x84]);
    assert_eq!(masks("Before state (RENDER_TARGET) is not the state (0x80: PIXEL_SH...)"), [4, 0x80]);
    assert_eq!(masks("Resource state (0x7C4FEA00: D3D12_RESOURCE_STATE_RENDER_TARGET)"), [4]);
    assert_eq!(masks("DESC::Flags has bits. The value is 0x204 and the unrecognized bits are 0x200."), [0x204, 0x200]);
    assert_eq!(masks("D3D12_RESOURCE_FLAG_ALLOW_DEPTH_STENCIL on D3D12_HEAP_FLAG_DENY_BUFFERS"), [2, 4]);
    let noise =
        "resource (0x00000080:'D3D12_RESOURCE_STATE_COPY_DEST'), Range: [0x190-0x1c3], D3D12_BARRIER_LAYOUT_COMMON";
    assert_eq!(masks(noise), [0u32; 0]);
}

#[test]
fn a_log_loses_its_repeats_and_starts_with_the_first_error() {
    let frame = |number: u32| {
        let used = misused("hdr", 0x80, 4).replace("00C42000", &format!("00C4{number}000"));
        format!(
            "[00:0{number}] D3D12 WARNING: ID3D12CommandList::ResourceBarrier: Called with 0 NumBarriers.\n\
             [00:0{number}] D3D12 ERROR: {used} [ EXECUTION ERROR #538: INVALID_SUBRESOURCE_STATE]\n\
             D3D12: **BREAK** enabled for the previous message, which was: [ ERROR EXECUTION #538: INVALID_SUBRESOURCE_STATE ]\n\
             Exception thrown at 0x00007FFE00000000 in game.exe: 0x0000087A\n\
             D3D12 ERROR: {}{STALE_TAIL} D3D12 ERROR: {}{STALE_TAIL}\n",
            stale("hdr", 4, 0x80),
            stale("other", 4, 0x80).replace("00C42000", "00D00000"),
        )
    };
    let messages = read(&(2..5).map(frame).collect::<String>());
    let found: Vec<_> = messages.iter().map(|it| (it.id.unwrap(), it.spans.len(), it.follows)).collect();
    assert_eq!(found, [(538, 3, None), (527, 3, Some(0)), (527, 3, None), (954, 3, None)]);
}

#[test]
fn every_modelled_id_is_explained_and_reproduced() {
    for &(id, _) in MESSAGES {
        let (message, explanation) = (Message::of_id(id), Explanation::of(&Message::of_id(id), Locale::English));
        assert!(!explanation.causes.is_empty(), "{id}");
        match id {
            1002 => {
                assert!(explanation.reproduction.is_none() && explanation.notes[0].plain().contains("does not model"))
            }
            _ => drop(assert_reproduced(&message)),
        }
    }
}

#[test]
fn any_two_states_are_reproduced_and_with_those_states_where_they_are_a_fault() {
    let states = [0, 1, 2, 4, 8, 0x10, 0x20, 0x40, 0x80, 0xA0, 0xC0, 0x200, 0x400, 0x800, 0x1000, 0x2000, 0xAC3];
    let spell = |bits| State::from_bits(bits, Target::Pc).spell(Target::Pc, Surface::Color);
    for (actual, other) in states.iter().flat_map(|&actual| states.map(|other| (actual, other))) {
        let scenario = assert_reproduced(&only(&stale("staging area", other, actual)));
        if actual != other && actual != 0 {
            assert!(scenario.contains(&format!("\"staging area\" {} ->", spell(other))), "{scenario}");
            assert!(scenario.contains(&spell(actual)), "{scenario}");
        }
        let message = only(&misused("sky", actual, other));
        let scenario = assert_reproduced(&message);
        let (has, needs) = (States::from_bits_retain(actual), States::from_bits_retain(other));
        if actual != 0 && other.is_power_of_two() && !has.contains(needs) && (actual, other) != (0x10, 0x20) {
            assert!(
                Explanation::of(&message, Locale::English).reproduction.unwrap().has_own_states,
                "{actual:#x} {other:#x}\n{scenario}"
            );
        }
    }
}

#[test]
fn a_message_about_layouts_leads_to_the_rule_of_its_kind_of_barrier() {
    let mismatch = |call: &str, found: &str, rest: &str| {
        format!(
            "ID3D12CommandList::{call}: Barrier layout(D3D12_BARRIER_LAYOUT_{found}), pResource = 0x000001AB00C42000:'sky', \
             does not match expected layout (D3D12_BARRIER_LAYOUT_{rest}"
        )
    };
    let barrier = |words: &str, id: u16| format!("ID3D12CommandList::Barrier: {words} [ STATE_SETTING ERROR #{id}: ]");
    let pair = |sync: &str| {
        format!(
            "[1331] ID3D12CommandList::Barrier: SyncAfter bits D3D12_BARRIER_SYNC_{sync} are incompatible with AccessAfter bits D3D12_BARRIER_ACCESS_COMMON"
        )
    };
    let shader = |layout: &str| {
        format!(
            "GPU-BASED VALIDATION: Draw, Incompatible texture barrier layout: Shader Stage: VERTEX, Layout: D3D12_BARRIER_LAYOUT_{layout}"
        )
    };
    let on_copy = "COMMON) using D3D12_COMMAND_LIST_TYPE_COPY command list for use as a destination resource";
    for (log, rule) in [
        (mismatch("CopyTextureRegion", "LEGACY_COPY_DEST", on_copy), "copy-queue-needs-common"),
        (mismatch("CopyTextureRegion", "COPY_DEST", on_copy), "layout-not-on-queue"),
        (mismatch("DrawInstanced", "COMMON", "RENDER_TARGET) for use as a render target"), "wrong-state"),
        (mismatch("DrawInstanced", "SHADER_RESOURCE", "RENDER_TARGET) for use as a render target"), "wrong-layout"),
        (mismatch("Barrier", "RENDER_TARGET", "COMMON)"), "stale-before-layout"),
        (
            barrier("Invalid LayoutAfter D3D12_BARRIER_LAYOUT_RENDER_TARGET for simultaneous access texture", 1334),
            "simultaneous-access-layout",
        ),
        (
            barrier("D3D12_BARRIER_LAYOUT_RENDER_TARGET is incompatible with D3D12_COMMAND_LIST_TYPE_COMPUTE", 1334),
            "layout-not-on-queue",
        ),
        (
            barrier("AccessAfter does not suit LayoutAfter D3D12_BARRIER_LAYOUT_COPY_DEST", 1331),
            "layout-access-mismatch",
        ),
        (
            barrier(
                "LayoutBefore must be LAYOUT_UNDEFINED or SyncBefore must be SYNC_NONE when AccessBefore is ACCESS_NO_ACCESS",
                1331,
            ),
            "no-access-with-layout",
        ),
        (pair("NONE"), "sync-none-with-access"),
        (pair("COPY"), "sync-access-mismatch"),
        (shader("LEGACY_PIXEL_SHADER_RESOURCE"), "wrong-state"),
        (shader("COPY_DEST"), "wrong-layout"),
    ] {
        let explanation = Explanation::of(&only(&log), Locale::English);
        assert_eq!(explanation.reproduction.map(|it| (it.rule, it.has_own_states)), Some((rule, true)), "{log}");
    }
    let either = Explanation::of(&only(&mismatch("Present", "RENDER_TARGET", "COMMON)")), Locale::English);
    assert!(either.causes.iter().any(|cause| cause.plain().contains("LayoutBefore")));
}

#[test]
fn a_pasted_name_is_a_state_unless_only_an_enhanced_barrier_has_it() {
    let family = |text| paste::read(text, QueueKind::Direct, Locale::English).ok()?.value.map(|value| value.0);
    assert_eq!(["COPY_DEST", "RENDER_TARGET", "COMMON"].map(family), [Some(Family::States); 3]);
    assert_eq!(["SYNC_COPY", "D3D12_BARRIER_LAYOUT_COPY_DEST"].map(family), [Family::Sync, Family::Layout].map(Some));
    assert_eq!(family("LAYOUT_COPY_SOURCE | LAYOUT_SHADER_RESOURCE"), None);
}

#[test]
fn false_alarms_are_named_and_plain_faults_are_not() {
    let alarm = |log: &str| {
        Explanation::of(&only(log), Locale::English).false_alarm.map(|alarm| alarm.plain()).unwrap_or_default()
    };
    assert!(alarm(&misused("a", 4, 0x80).replace("0x4:", "0x38975C90:")).contains("garbage"));
    assert!(alarm(&misused("a", 4, 4)).contains("is already"));
    assert!(alarm(&misused("Unnamed ID3D12Resource Object", 0, 4)).contains("back buffer"));
    assert!(alarm("RESOURCE_BARRIER_MISMATCHING_COMMAND_LIST_TYPE").contains("driver"));
    assert_eq!(alarm(&misused("a", 4, 0x80)), "");
}

#[test]
fn one_box_tells_the_kinds_of_paste_apart() {
    let kind = |text: &str| {
        let pasted = paste::read(text, QueueKind::Direct, Locale::English).map_err(|refusal| refusal.plain())?;
        Ok::<_, String>((
            pasted.messages.len(),
            pasted.code.is_some(),
            pasted.value.map(|value| value.1),
            pasted.is_scenario,
        ))
    };
    let code = "Move(a, D3D12_RESOURCE_STATE_COMMON, D3D12_RESOURCE_STATE_COPY_DEST);\n";
    assert_eq!(kind(&stale("a", 4, 8)), Ok((1, false, None, false)));
    assert_eq!(kind(&format!("{code}deny = D3D12_MESSAGE_ID_FENCE_ZERO_WAIT;")), Ok((0, true, None, false)));
    assert_eq!(kind(&format!("// {}{STALE_TAIL}\n{code}", stale("a", 4, 8))), Ok((1, true, None, false)));
    assert_eq!(kind(" 0x4000C0\n"), Ok((0, false, Some(0x40_00C0), false)));
    assert_eq!(kind("ResourceStates.CopyDest | 4"), Ok((0, false, Some(0x404), false)));
    assert_eq!(kind("527"), Ok((1, false, Some(527), false)));
    assert_eq!(kind("#527"), Ok((1, false, None, false)));
    assert_eq!(kind("buffer b\nexecute direct {\n  draw vb=b\n}"), Ok((0, false, None, true)));
    assert!(kind("Validation Error: [ VUID-vkCmdDraw-None-09600 ]").unwrap_err().contains("Vulkan"));
    assert!(kind("Hello (world)").unwrap_err().contains("neither"));
    assert!(kind(&" ".repeat(paste::MAX_BYTES + 1)).unwrap_err().contains("16MB"));
}

#[test]
fn the_command_gives_one_object_a_message() {
    let log = format!(
        "{}{STALE_TAIL}\nD3D12 WARNING: ID3D12Device::X: Slow. [ EXECUTION WARNING #820: ]\n",
        stale("a", 4, 8)
    );
    let run = command(&["explain", "--format", "json"], &log);
    let objects = run.json_lines();
    assert_eq!((run.status, &objects[0]["id"], &objects[0]["masks"]), (1, &527.into(), &vec![4, 8].into()));
    let status_of = |field: &str| command(&["check"], objects[0][field].as_str().unwrap()).status;
    assert_eq!([status_of("scenario"), status_of("fixed")], [1, 0]);
    assert!(objects[1]["id"] == 820 && objects[1]["scenario"].is_null() && objects[1]["fixed"].is_null());
    assert!(command(&["explain"], &log).stdout.contains("does not model"));
    assert_eq!(command(&["explain"], "nothing of the kind").status, 2);
}

#[test]
fn damaged_logs_never_panic() {
    let logs = [
        format!("D3D12 ERROR: {}{STALE_TAIL}\n", stale("é‘’", 4, 8)),
        misused("", 0, 4),
        "[ID: D3D12_MESSAGE_ID(599)]\n".into(),
    ];
    let logs = logs.each_ref().map(String::as_str);
    let mut rng = Rng::with_seed(3);
    for _ in 0..std::env::var("FUZZ_ROUNDS").map_or(1500, |rounds| rounds.parse().unwrap()) {
        let (first, second) = (pick(&mut rng, &logs), pick(&mut rng, &logs));
        let log = mutated(&mut rng, first, second) + &mutated(&mut rng, second, first);
        let ends =
            [rng.usize(..log.len()) / 4, log.len() - rng.usize(..log.len()) / 2].map(|at| log.floor_char_boundary(at));
        let log = &log[ends[0]..ends[1]];
        for message in read(log) {
            assert!(!Explanation::of(&message, Locale::English).title.plain().is_empty());
            assert!(message.spans.iter().all(|span| !span.of(log).is_empty()), "{log}");
        }
    }
}
