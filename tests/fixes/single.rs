//! The fixes for one finding.

use barrier_lab::internals::finding::{Limits, Severity};
use barrier_lab::internals::fix::{propose, propose_all};
use barrier_lab::internals::simulate::{Analysis, check};
use barrier_lab::internals::syntax::Edit;

use crate::support::{command, faults, files};

/// The title and result of each fix for the first finding of a rule.
#[track_caller]
fn fixes(rule: &str, text: &str) -> Vec<(String, String)> {
    let Analysis { scenario, report, .. } = check(text, Limits::BROWSER);
    let finding = report.findings.iter().find(|finding| finding.rule.slug == rule).expect("the rule is not broken");
    let fixes = propose(&scenario, &report, finding, Limits::BROWSER);
    fixes.iter().map(|fix| (fix.title.to_string(), Edit::apply(&fix.edits, text))).collect()
}

/// The best fix removes the lines that start with `-`, and adds those that start with `+`.
#[track_caller]
fn assert_fix(rule: &str, diff: &str) {
    let side = |sign: char, other: char| -> String {
        let lines = diff.split_inclusive('\n').filter(|line| !line.starts_with(other));
        lines.map(|line| line.strip_prefix(sign).unwrap_or(line)).collect()
    };
    let all = fixes(rule, &side('-', '+'));
    assert_eq!(all.first().map(|fix| &fix.1), Some(&side('+', '-')), "{all:#?}");
}

const TARGET: &str = "texture t flags=ALLOW_RENDER_TARGET state=RENDER_TARGET\n";

#[test]
fn a_before_state_is_corrected_in_the_users_spelling() {
    for (wrong, right) in [
        ("COPY_DEST", "RENDER_TARGET"),
        ("copy_dest", "render_target"),
        ("0x400", "0x4"),
        ("D3D12_RESOURCE_STATE_COPY_DEST", "D3D12_RESOURCE_STATE_RENDER_TARGET"),
    ] {
        let line = |state| format!("  barrier t {state} -> COPY_SOURCE  # why\n");
        assert_fix("stale-before-state", &format!("{TARGET}execute direct {{\n-{}+{}}}\n", line(wrong), line(right)));
    }
}

#[test]
fn an_after_state_is_replaced_only_if_no_use_needs_it() {
    let frame = |after: &str, first_use: &str| {
        format!("{TARGET}execute direct {{\n  barrier t RENDER_TARGET -> {after}\n{first_use}  draw ps=t\n}}\n")
    };
    let is_offered = |first_use| {
        let all = fixes("wrong-state", &frame("NON_PIXEL_SHADER_RESOURCE", first_use));
        all.iter().any(|fix| fix.1 == frame("PIXEL_SHADER_RESOURCE", first_use))
    };
    assert!(is_offered(""));
    assert!(!is_offered("  dispatch srv=t\n"));
}

#[test]
fn one_resource_of_a_list_gets_its_own_line() {
    let diff = "texture u state=COPY_DEST
execute direct {
-  barrier t, u COPY_DEST -> COPY_SOURCE
+  barrier u COPY_DEST -> COPY_SOURCE
+  barrier t RENDER_TARGET -> COPY_SOURCE
}
";
    assert_fix("stale-before-state", &[TARGET, diff].concat());
}

#[test]
fn a_barrier_opens_a_one_line_block() {
    let diff = "-execute direct { draw ps=t }  # here
+execute direct {
+  barrier t RENDER_TARGET -> PIXEL_SHADER_RESOURCE
+  draw ps=t
+}  # here
";
    assert_fix("wrong-state", &[TARGET, diff].concat());
}

#[test]
fn a_barrier_goes_above_an_allow_and_mends_the_next_barrier() {
    let diff = "buffer b flags=ALLOW_UNORDERED_ACCESS
execute direct {
    draw rtv=t uav=b
+    barrier t RENDER_TARGET -> PIXEL_SHADER_RESOURCE
    allow missing-uav-barrier
    draw ps=t uav=b
-    barrier t RENDER_TARGET -> COPY_SOURCE
+    barrier t PIXEL_SHADER_RESOURCE -> COPY_SOURCE
}
";
    assert_fix("wrong-state", &[TARGET, diff].concat());
}

#[test]
fn only_the_subresources_at_fault_are_moved() {
    let diff = "texture t mips=4 flags=ALLOW_RENDER_TARGET state=RENDER_TARGET
execute direct {
  for m in 1..3 {
    barrier t[mip=m-1] RENDER_TARGET -> PIXEL_SHADER_RESOURCE
    draw ps=t[mip=m-1] rtv=t[mip=m]
  }
+  barrier t[mip=3] RENDER_TARGET -> PIXEL_SHADER_RESOURCE
  draw ps=t
}
";
    assert_fix("wrong-state", diff);
}

#[test]
fn a_frame_ends_as_it_began() {
    let diff = "repeat 3 {
  execute direct {
    draw rtv=t
    barrier t RENDER_TARGET -> PIXEL_SHADER_RESOURCE
    draw ps=t
+    barrier t PIXEL_SHADER_RESOURCE -> RENDER_TARGET
  }
}
";
    assert_fix("wrong-state", &[TARGET, diff].concat());
}

#[test]
fn a_texture_is_handed_over_on_the_queue_that_had_it() {
    let around = |handed: &str, queue: &str, body: &str| {
        format!(
            "{TARGET}buffer b\nexecute direct {{\n  draw rtv=t\n+  barrier t RENDER_TARGET -> {handed}\n}}\n\
             signal direct f 1\nwait {queue} f 1\nexecute {queue} {{\n{body}}}\n"
        )
    };
    assert_fix("copy-queue-needs-common", &around("COMMON", "copy", "  copy t -> b\n"));
    let body = "-  barrier t RENDER_TARGET -> NON_PIXEL_SHADER_RESOURCE\n  dispatch srv=t\n";
    assert_fix("state-not-on-queue", &around("NON_PIXEL_SHADER_RESOURCE", "compute", body));
}

#[test]
fn a_fence_counts_frames() {
    let diff = "buffer constants count=3 heap=UPLOAD
repeat 6 {
+  wait cpu direct_done frame-3
  map constants@frame write
  execute direct { draw cbv=constants@frame }
+  signal direct direct_done frame
}
";
    assert_fix("cpu-race", diff);
}

#[test]
fn a_signal_that_is_there_is_waited_for() {
    let diff = "buffer b flags=ALLOW_UNORDERED_ACCESS
repeat 3 {
  wait compute drawn 2*frame-2
  execute compute { clear_uav b }
  signal compute filled 2*frame
+  wait direct filled 2*frame
  execute direct { draw vb=b }
  signal direct drawn 2*frame
}
";
    assert_fix("queue-race", diff);
    let diff =
        "buffer b\nexecute copy { resolve_query -> b }\n+signal copy copy_done 1\n+wait cpu copy_done 1\nrelease b\n";
    assert_fix("released-while-in-use", diff);
}

#[test]
fn flags_are_added_and_typos_replaced() {
    let body = "execute direct {\n  barrier t COMMON -> UNORDERED_ACCESS\n}\n";
    assert_fix(
        "state-needs-flag",
        &format!("-texture t  # mine\n+texture t flags=ALLOW_UNORDERED_ACCESS  # mine\n{body}"),
    );
    let flags = "texture t flags=(D3D12_RESOURCE_FLAG_ALLOW_RENDER_TARGET";
    assert_fix("state-needs-flag", &format!("-{flags})\n+{flags}|D3D12_RESOURCE_FLAG_ALLOW_UNORDERED_ACCESS)\n{body}"));
    assert_fix("unknown-key", "-texture t fromat=R8_UNORM\n+texture t format=R8_UNORM\n");
    assert_fix("unknown-constant", "-texture t state=COPY_DSET|COMMON\n+texture t state=COPY_DEST|COMMON\n");
    assert_fix(
        "repeated-key",
        "buffer a\nbuffer b\n-execute direct { draw vb=a ib=a vb=b }\n+execute direct { draw vb=a,b ib=a }\n",
    );
    assert_fix(
        "syntax",
        "buffer a\nexecute direct {\n-  barrier a COMMON COPY_DEST\n+  barrier a COMMON -> COPY_DEST\n}\n",
    );
    assert_fix("misplaced-statement", "execute direct {\n-  signal direct f 1\n  dispatch\n}\n+signal direct f 1\n");
    assert_fix("wrong-target", "# Title\n+target xbox-one\nhost h values=1\n");
    assert_fix(
        "misplaced-statement",
        "buffer b\n+execute direct {\n-draw vb=b\n-dispatch\n+  draw vb=b\n+  dispatch\n+}\n",
    );
}

#[test]
fn a_flag_comes_with_all_that_it_calls_for() {
    let body = "execute direct { draw dsv=d }\n";
    let declared = "texture d flags=ALLOW_DEPTH_STENCIL format=D32_FLOAT\n";
    let (title, fixed) = &fixes("state-needs-flag", &format!("texture d\n{body}"))[0];
    assert!(fixed.starts_with(declared) && title.contains("D32_FLOAT") && faults(fixed).is_empty(), "{title}\n{fixed}");
    for (rule, text) in [
        ("state-needs-flag", "texture d\nexecute direct {\n  draw dsv=d\n  draw ps=d\n}\n"),
        ("state-needs-flag", "texture d format=R16_FLOAT\nexecute direct { clear_dsv d }\n"),
        ("state-needs-flag", "texture t format=R8G8B8A8_UNORM_SRGB\nexecute direct { dispatch uav=t }\n"),
        (
            "state-needs-flag",
            "heap h flags=ALLOW_ONLY_NON_RT_DS_TEXTURES\ntexture t heap=h\nexecute direct { clear_rtv t }\n",
        ),
        ("state-needs-flag", "texture t size=16x16 alignment=4KB\nexecute direct { clear_rtv t }\n"),
        ("unknown-name", "execute direct { draw dsv=depth }\n"),
    ] {
        let all = fixes(rule, text);
        assert!(!all.is_empty() && all.iter().all(|(_, fixed)| faults(fixed).is_empty()), "{text}{all:#?}");
    }
}

#[test]
fn aliasing_gets_its_barrier_and_its_clear() {
    let diff = "heap h
texture a heap=h flags=ALLOW_RENDER_TARGET state=RENDER_TARGET
texture b heap=h flags=ALLOW_RENDER_TARGET state=RENDER_TARGET
execute direct {
  clear_rtv a
";
    assert_fix("missing-aliasing-barrier", &[diff, "+  alias_barrier a -> b\n  clear_rtv b\n}\n"].concat());
    let in_loop = "  alias_barrier a -> b\n+  clear_rtv b\n  for i in 1..2 {\n    draw rtv=b\n  }\n}\n";
    assert_fix("target-not-initialized", &[diff, in_loop].concat());
}

#[test]
fn a_barrier_goes_where_an_expect_line_wants_it() {
    let diff = "execute direct {
  draw rtv=t
+  barrier t RENDER_TARGET -> PIXEL_SHADER_RESOURCE
}
expect t state=PIXEL_SHADER_RESOURCE
execute direct { draw ps=t }
";
    let all = fixes(
        "wrong-state",
        &[TARGET, diff].concat().replace("+  barrier t RENDER_TARGET -> PIXEL_SHADER_RESOURCE\n", ""),
    );
    assert!(all.iter().any(|fix| fix.1 == [TARGET, diff].concat().replace('+', "")), "{all:#?}");
}

#[test]
fn a_fix_that_breaks_something_else_is_not_offered() {
    let text = "texture d format=D32_FLOAT flags=ALLOW_DEPTH_STENCIL\nexecute direct { clear_uav d }\n";
    assert_eq!(fixes("state-needs-flag", text), []);
}

#[test]
fn a_clear_before_a_read_is_left_to_the_author() {
    let text = "heap h\ntexture t heap=h flags=ALLOW_RENDER_TARGET\nexecute direct { draw ps=t }\n";
    assert_eq!(fixes("target-not-initialized", text).len(), 1);
    assert_eq!(command(&["fix"], text).stdout, text);
}

#[test]
fn every_fix_of_every_case_lessens_its_faults() {
    let (mut offered, mut errors) = (0, 0);
    for (path, text) in files("tests/cases", ".d3ds") {
        let Analysis { scenario, report, .. } = check(text.as_str(), Limits::BROWSER);
        let faults = |report: &barrier_lab::internals::finding::Report| {
            report.count(Severity::Error) + report.count(Severity::Warning)
        };
        for (finding, fixes) in report.findings.iter().zip(propose_all(&scenario, &report, Limits::BROWSER)) {
            errors += usize::from(finding.is_error());
            offered += usize::from(finding.is_error() && !fixes.is_empty());
            for fix in fixes.iter().filter(|_| !scenario.is_damaged) {
                let after = check(Edit::apply(&fix.edits, &text), Limits::BROWSER).report;
                let fixed = usize::from(finding.severity != Severity::Advice);
                assert!(faults(&after) + fixed <= faults(&report), "{path:?}: {}", fix.title);
            }
        }
    }
    assert!(offered * 4 > errors * 3, "only {offered} of {errors} errors have a fix");
}

#[test]
fn json_has_the_edits_and_a_large_file_has_no_time_spent_on_them() {
    let text = [TARGET, "execute direct {\n  draw ps=t\n}\n"].concat();
    let fixes_of =
        |text: &str| command(&["check", "--format", "json"], text).json_lines()[0]["diagnostics"][0]["fixes"].clone();
    let fix = &fixes_of(&text)[0];
    assert_eq!(fix["title"], "Insert `barrier t RENDER_TARGET -> PIXEL_SHADER_RESOURCE`");
    assert_eq!(fix["edits"][0]["range"], serde_json::json!({"line": 3, "column": 3, "end_line": 3, "end_column": 3}));
    assert_eq!(fixes_of(&(text + &"# padding\n".repeat(300_000))), serde_json::json!([]));
}
