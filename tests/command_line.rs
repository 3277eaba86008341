//! `check`, `trace` and `render`, run as a user runs them.

mod support;

use serde_json::json;
use support::command;

const STALE: &str = "texture t state=COPY_DEST\nexecute direct {\n  barrier t COPY_SOURCE -> COMMON\n}\n";

fn saved(name: &str, content: impl AsRef<[u8]>) -> String {
    let path = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    std::fs::write(&path, content).unwrap();
    path.to_str().unwrap().into()
}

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

#[test]
fn an_encoding_that_is_not_read_is_named() {
    let utf16: Vec<u8> = format!("\u{FEFF}{STALE}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let run = command(&["check"], &utf16);
    assert!(run.status == 2 && run.stderr.contains("UTF-16"), "{}", run.stderr);
    assert!(command(&["check"], &utf16[2..]).stdout.contains("UTF-16"));
}

#[test]
fn a_name_cannot_command_the_terminal() {
    let run = command(&["check"], "expect \"\u{1B}[2J\" state=0\n\u{1B}[2J");
    assert!(run.status == 1 && !run.stdout.contains('\u{1B}'), "{:?}", run.stdout);
}

#[test]
fn a_page_is_checked_with_its_own_lines_and_columns() {
    let quoted: String = STALE.lines().map(|line| format!("> {line}\n")).collect();
    let page = format!(
        "# Page\n\n```d3ds view=gds\nbuffer b\n```\n\n```cpp\nnonsense\n```\n\n> ```d3ds\n{quoted}> ```\n\n~~~{{d3ds}}\n:editable:\nnonsense\n~~~\n"
    );
    for (name, page) in [("page.md", page.clone()), ("windows.md", format!("\u{FEFF}{}", page.replace('\n', "\r\n")))] {
        let report = &command(&["check", "--format", "json", &saved(name, page)], "").json_lines()[0];
        let found = report["diagnostics"].as_array().unwrap();
        let places: Vec<_> =
            found.iter().map(|found| json!([found["line"], found["column"], found["related"]])).collect();
        assert_eq!(places, [json!([14, 15, [12]]), json!([20, 1, []])], "{name}");
        assert!(found[0]["message"].as_str().unwrap().contains("line 12"));
    }
}

#[test]
fn trace_tells_what_no_line_shows() {
    let text = "buffer a heap=UPLOAD\nbuffer b\nexecute copy {\n  copy a -> b\n}\n";
    let steps = command(&["trace", "--format", "json"], text).json_lines();
    let change = |before, after, cause| json!([{ "resource": "b", "before": before, "after": after, "cause": cause }]);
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
