//! One sync, access or layout by itself.

use barrier_lab::internals::d3d12::Family::{Access, Layout, Sync};

use super::*;

fn fact(family: Family, text: &str, label: &str) -> String {
    let mut facts = compose(family, Pc, text).facts().into_iter().flat_map(|section| section.facts);
    facts.find(|fact| fact.label == label).unwrap_or_else(|| panic!("{text} has no {label}")).words.plain()
}

#[test]
fn values_are_read_in_the_spellings_of_each_binding() {
    for (family, text, value) in [
        (Sync, "SYNC_COPY | sync_resolve", 0x600),
        (Sync, ".SyncBefore = D3D12_BARRIER_SYNC_NON_PIXEL_SHADING,", 0x2000),
        (Sync, "Vortice.Direct3D12.BarrierSync.ComputeShading", 0x80),
        (Sync, "BarrierSync.None", 0),
        (Sync, "SyncAfter: D3D12_BARRIER_SYNC(-2147483648),", 0x8000_0000),
        (Access, "ACCESS_NO_ACCESS", 0x8000_0000),
        (Access, "BarrierAccess.CopyDestination | BarrierAccess.UnorderedAccess", 0x410),
        (Access, "(D3D12_BARRIER_ACCESS)0x80", 0x80),
        (Layout, "LAYOUT_COPY_DEST", 8),
        (Layout, "BarrierLayout.DirectQueueCopyDest", 23),
        (Layout, "-1", 0xFFFF_FFFF),
    ] {
        let composition = compose(family, XboxOne, text);
        let found = (composition.verdict().standing, composition.value(), composition.target());
        assert_eq!(found, (Standing::Valid, value, Pc), "{text}");
    }
}

#[test]
fn a_fault_has_the_rule_of_the_checker_and_the_smallest_fixes() {
    for (family, text, rule, fixes) in [
        (Sync, "COPY | 0x10000", "undefined-barrier-value", &["remove 0x10000"][..]),
        (Sync, "COPY | SPLIT", "value-must-stand-alone", &["remove SPLIT", "remove COPY"]),
        (Sync, "COPY | VIDEO_DECODE", "scope-not-on-queue", &["remove VIDEO_DECODE", "remove COPY"]),
        (Access, "NO_ACCESS | COPY_DEST", "value-must-stand-alone", &["remove NO_ACCESS", "remove COPY_DEST"]),
        (Layout, "30", "undefined-barrier-value", &["write COMMON"]),
    ] {
        let composition = compose(family, Pc, text);
        assert_eq!(
            (rules(&composition), repairs(&composition)),
            (vec![rule], fixes.iter().map(|&it| it.into()).collect())
        );
    }
}

#[test]
fn joined_layouts_are_invalid_though_their_number_is_a_layout() {
    let joined = compose(Layout, Pc, "SHADER_RESOURCE | COPY_SOURCE");
    assert!(joined.verdict().standing == Standing::Invalid && said(&joined).contains("numbers, not bits"));
    assert_eq!(repairs(&joined), ["write GENERIC_READ", "write SHADER_RESOURCE", "write COPY_SOURCE"]);
    assert_eq!(support::faults(&joined.scenario())[0].1, rules(&joined)[0]);
    assert_eq!(compose(Layout, Pc, "COMMON | PRESENT").verdict().standing, Standing::Valid);
}

#[test]
fn facts_give_partners_queues_and_legacy_states() {
    assert_eq!(fact(Sync, "NON_PIXEL_SHADING", "Covers"), "VERTEX_SHADING, COMPUTE_SHADING, RAYTRACING");
    assert_eq!(fact(Sync, "COPY", "Accesses"), "COPY_DEST, COPY_SOURCE");
    assert_eq!(fact(Sync, "DRAW", "Queues"), "a barrier can name it on direct queues");
    assert_eq!(fact(Access, "INDEX_BUFFER", "Sync scopes"), "ALL, DRAW, INDEX_INPUT");
    assert_eq!(fact(Access, "RENDER_TARGET", "Layouts"), "RENDER_TARGET");
    assert_eq!(
        fact(Access, "SHADER_RESOURCE", "Nearest states"),
        "NON_PIXEL_SHADER_RESOURCE and PIXEL_SHADER_RESOURCE"
    );
    assert_eq!(fact(Layout, "GENERIC_READ", "Allows"), "SHADER_RESOURCE, COPY_SOURCE");
    assert_eq!(fact(Layout, "COPY_DEST", "Queues"), "a barrier can name it on direct and compute queues");
}

#[test]
fn a_short_name_stays_with_the_enum_that_was_asked_for() {
    assert!(said(&compose(States, Pc, "STREAM_OUTPUT")).contains("Did you mean STREAM_OUT?"));
    assert!(said(&compose(Flags, Pc, "COPY_DEST")).contains("another enum, D3D12_RESOURCE_STATES"));
    let access = compose(States, Pc, "D3D12_BARRIER_ACCESS_COPY_DEST");
    assert_eq!(repairs(&access), ["read it as D3D12_BARRIER_ACCESS"]);
}

#[test]
fn decode_takes_the_three_enums() {
    let run = support::command(&["decode", "--format", "json", "sync", "0x90"], "");
    let names = ["D3D12_BARRIER_SYNC_PIXEL_SHADING", "D3D12_BARRIER_SYNC_COMPUTE_SHADING"];
    assert_eq!((run.status, &run.json_lines()[0]["names"]), (0, &serde_json::json!(names)));
    let run = support::command(&["decode", "layout", "30"], "");
    assert!(run.status == 1 && run.stdout.contains("[undefined-barrier-value, documented]"), "{}", run.stdout);
    assert!(support::command(&["decode", "access", "SYNC_COPY"], "").stderr.contains("D3D12_BARRIER_SYNC"));
}
