//! The commands and the files that they read, run as a user runs them.

mod support;

use serde_json::json;
use support::{command, saved};

const STALE: &str = "texture t state=COPY_DEST\nexecute direct {\n  barrier t COPY_SOURCE -> COMMON\n}\n";

#[test]
fn check_gives_the_documented_fields() {
    let run = command(&["check", "--format", "json"], STALE);
    let report = &run.json_lines()[0];
    assert_eq!((run.status, &report["file"]), (1, &json!("-")));
    let expected = json!({
        "rule": "stale-before-state", "severity": "error", "line": 3, "column": 13, "end_line": 3, "end_column": 24,
        "related": [1], "d3d12_ids": [527], "basis": "documented",
    });
    for (field, value) in expected.as_object().unwrap() {
        assert_eq!(&report["diagnostics"][0][field], value, "{field}");
    }
    assert_eq!(report["diagnostics"][0]["fixes"][0]["edits"][0]["text"], "COPY_DEST");
}

#[test]
fn check_shows_both_lines_as_text() {
    let run = command(&["check", "-"], STALE);
    for part in ["error[stale-before-state]", "-:3:13", "^^^^^^^^^^^", "the state was set here", "#527", "-: 1 error"] {
        assert!(run.stdout.contains(part), "{part}\n{}", run.stdout);
    }
}

#[test]
fn the_exit_status_tells_clean_from_faulty_from_unreadable() {
    let (clean, faulty) = (saved("clean.d3ds", "buffer b state=COPY_DEST"), saved("faulty.d3ds", STALE));
    assert_eq!(command(&["check", &clean], "").status, 0);
    assert_eq!(command(&["check", &clean, &faulty], "").status, 1);
    let run = command(&["check", "missing.d3ds", &faulty, "--format", "json"], "");
    assert!(run.status == 2 && run.stderr.contains("missing.d3ds") && run.json_lines().len() == 1, "{}", run.stderr);
    assert_eq!(command(&["chekc"], "").status, 2);
}

fn utf16(text: &str, bytes_of: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{FEFF}{text}").encode_utf16().flat_map(bytes_of).collect()
}

const SAVINGS: [fn(&str) -> Vec<u8>; 4] = [
    |text| format!("\u{FEFF}{text}").into(),
    |text| text.replace('\n', "\r").into(),
    |text| utf16(&text.replace('\n', "\r\n"), u16::to_le_bytes),
    |text| utf16(text, u16::to_be_bytes),
];

#[test]
fn every_command_reads_a_file_however_it_was_saved() {
    let code = "// 影\nlist->ResourceBarrier(1, &CD3DX12_RESOURCE_BARRIER::Transition(t,\n  D3D12_RESOURCE_STATE_COMMON, D3D12_RESOURCE_STATE_COPY_DEST));\n";
    let inputs = [
        ("check", STALE),
        ("trace", STALE),
        ("render", STALE),
        ("export", STALE),
        ("import", code),
        ("explain", "527\n"),
    ];
    for (name, text) in inputs {
        let plain = command(&[name], text);
        assert!(plain.status < 2 && !plain.stdout.is_empty(), "{name}");
        for save in SAVINGS {
            let run = command(&[name], save(text));
            assert_eq!((run.status, &run.stdout), (plain.status, &plain.stdout), "{name}");
        }
    }
}

#[test]
fn a_lesson_is_a_starter_however_it_was_saved() {
    let (_, lesson) = &support::files("static/lessons", ".md")[0];
    let marked = |lesson: Vec<u8>| command(&["check", "--exercise", &saved("lesson.md", lesson)], STALE).stdout;
    let plain = marked(lesson.clone().into());
    assert!(plain.contains("unmet") && SAVINGS.iter().all(|save| marked(save(lesson)) == plain), "{plain}");
}

#[test]
fn fix_keeps_the_mark_the_encoding_and_the_line_ends() {
    let text = "# 影 🙂\ntexture t state=COPY_DEST\nexecute direct {\n  draw ps=t\n}\n";
    let fixed = text.replace("  draw", "  barrier t COPY_DEST -> PIXEL_SHADER_RESOURCE\n  draw");
    for save in SAVINGS {
        let mut fix = std::process::Command::new(env!("CARGO_BIN_EXE_barrier-lab"));
        assert_eq!(fix.args(["fix", &saved("encoded.d3ds", save(text))]).output().unwrap().stdout, save(&fixed));
    }
}

#[test]
fn a_scenario_with_bad_bytes_is_refused_by_name() {
    let file = saved("latin.d3ds", b"buffer b\n# caf\xE9\n");
    for name in ["check", "fix", "trace", "render", "export"] {
        let run = command(&[name, &file], "");
        assert!(
            run.status == 2 && run.stdout.is_empty() && run.stderr.contains("latin.d3ds: Line 2"),
            "{}",
            run.stderr
        );
    }
    let unmarked = &utf16(STALE, u16::to_le_bytes)[2..];
    assert!(command(&["check"], unmarked).stdout.contains("UTF-16"));
    assert!(command(&["explain"], unmarked).stderr.contains("UTF-16"));
}

#[test]
fn a_character_that_ends_in_a_backslash_hides_no_code() {
    let barrier: &[u8] = b"list->ResourceBarrier(1, &CD3DX12_RESOURCE_BARRIER::Transition(t, D3D12_RESOURCE_STATE_COMMON, D3D12_RESOURCE_STATE_COPY_DEST));\n";
    // Shift-JIS for "table" and for "the table of", Big5 for "merit", and Windows-1252.
    for word in [&b"\x95\x5C"[..], b"\x82\xCC\x95\x5C", b"\xA5\x5C", b"caf\xE9"] {
        for (before, after) in
            [("// ", "\n"), ("#pragma region ", "\r\n"), ("#include <a.h> // ", "\n"), ("Name(L\"", "\"); ")]
        {
            let run = command(&["import"], [before.as_bytes(), word, after.as_bytes(), barrier].concat());
            assert!(run.stdout.contains("barrier t COMMON -> COPY_DEST"), "{before} {word:?}\n{}", run.stderr);
        }
    }
    let continued = command(&["import"], [b"#define GO(t) /* \x95\x5C */ \\\n", barrier].concat());
    assert!(!continued.stdout.contains("barrier t"));
}

#[test]
fn an_import_that_skipped_code_ends_by_saying_so() {
    let run = command(&["import"], "list->ResourceBarrier(count, madeElsewhere);\n");
    assert!(
        run.stderr.ends_with("-: no errors in the code that was read; 1 place was skipped or uncertain\n"),
        "{}",
        run.stderr
    );
}

#[test]
fn a_name_cannot_command_the_terminal() {
    let run = command(&["check"], "expect \"\u{1B}[2J\" state=0\n\u{1B}[2J");
    assert!(run.status == 1 && !run.stdout.contains('\u{1B}'), "{:?}", run.stdout);
}

#[test]
fn trace_tells_what_no_line_shows() {
    let text = "buffer a heap=UPLOAD\nbuffer b\nexecute copy {\n  copy a -> b\n}\n";
    let steps = command(&["trace", "--format", "json"], text).json_lines();
    let change = |before, after, cause| json!([{ "resource": "b", "before": before, "after": after, "cause": cause, "before_kind": "state", "after_kind": "state" }]);
    assert_eq!(steps.len(), 3);
    assert_eq!((&steps[1]["line"], &steps[1]["changes"]), (&json!(4), &change("COMMON", "COPY_DEST", "promotion")));
    assert_eq!((&steps[2]["queue"], &steps[2]["changes"]), (&json!("copy"), &change("COPY_DEST", "COMMON", "decay")));
    let run = command(&["trace"], STALE);
    assert!(
        run.status == 1
            && run.stdout.contains("t: COPY_DEST -> COMMON (barrier)")
            && run.stdout.contains("error[stale-before-state]")
    );
}

#[test]
fn render_draws_the_step_asked_for_and_keeps_markup_as_text() {
    let text = "texture \"<script>&\" state=COPY_DEST\nexecute direct {\n draw\n pass \"<b>\" {\n barrier \"<script>&\" COPY_DEST -> COPY_SOURCE\n }\n}";
    let [light, dark] =
        ["light", "dark"].map(|theme| command(&["render", "--step", "<b>", "--theme", theme], text).stdout);
    assert!(
        light.contains("at step 2 of 3")
            && light.contains(">COPY_SOURCE</text>")
            && light.contains("&lt;script&gt;&amp;"),
        "{light}"
    );
    assert!(
        !light.contains("<script") && !light.contains("<b>") && !light.contains("=\"\"") && !light.contains("var(")
    );
    assert!(light.contains("#ffffff") && !dark.contains("#ffffff"));
    assert_eq!(command(&["render", "--step", "4"], text).status, 2);
    assert_eq!(command(&["render", "--view", "gds"], text).status, 2);
}
