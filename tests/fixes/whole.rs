//! "Insert barriers", "Remove waste" and `barrier-lab fix`.

use barrier_lab::internals::finding::{Limits, Severity};
use barrier_lab::internals::fix::{Goal, settle};
use barrier_lab::internals::scenario::Command;
use barrier_lab::internals::simulate::{analyze, check};
use barrier_lab::internals::syntax::Edit;
use fastrand::Rng;

use crate::programs::program;
use crate::support::{command, diagnostics, faults, files, random};

const EVERYTHING: &[Goal] = &[Goal::FixProblems, Goal::RemoveWaste];

#[track_caller]
pub fn settled(text: &str, goals: &[Goal]) -> String {
    let result = settle(text, goals, Limits::COMMAND_LINE);
    assert_eq!(Edit::apply(&result.edits, text), result.checked.scenario.text);
    result.checked.scenario.text
}

fn without(text: &str, keywords: &[&str]) -> String {
    let is_kept = |line: &&str| line.split_whitespace().next().is_none_or(|first| !keywords.contains(&first));
    text.split_inclusive('\n').filter(is_kept).collect()
}

/// One for each resource of each barrier, each time that it runs.
fn transitions(text: &str) -> usize {
    let analysis = analyze(text, Limits::COMMAND_LINE);
    let barriers = analysis
        .trace
        .steps()
        .filter(|(_, step)| matches!(analysis.scenario[step.statement].command, Command::Barrier(_)));
    barriers.map(|(number, _)| analysis.trace.uses(number).len()).sum()
}

/// The commands that do work, and the comments.
pub fn work(text: &str) -> (Vec<String>, Vec<&str>) {
    let scenario = check(text, Limits::COMMAND_LINE).scenario;
    let commands =
        scenario.statements.iter().filter(|statement| matches!(statement.command, Command::Work(_) | Command::Present));
    let comments = text.lines().filter_map(|line| Some(line.split_once('#')?.1));
    (commands.map(|statement| statement.span.of(text).into()).collect(), comments.collect())
}

#[test]
fn the_samples_need_no_more_transitions_than_their_authors_wrote() {
    let samples = files("tests/cases", ".d3ds")
        .into_iter()
        .filter(|(path, _)| path.file_name().unwrap().to_string_lossy().starts_with("sample-"));
    let samples: Vec<_> = samples.collect();
    assert!(samples.len() >= 5);
    for (path, original) in samples {
        for goal in [Goal::InsertBarriers, Goal::FixProblems] {
            let bare = without(&original, &["barrier", "expect"]);
            let solved = settled(&bare, &[goal]);
            assert!(!check(solved.as_str(), Limits::COMMAND_LINE).report.has_errors(), "{path:?}\n{solved}");
            assert!(transitions(&solved) <= transitions(&original), "{path:?}\n{solved}");
            assert_eq!(work(&solved), work(&bare));
        }
    }
}

#[test]
fn the_deferred_frame_needs_no_more_transitions_either() {
    let original = include_str!("../../static/examples/deferred-frame.d3ds");
    let solved = settled(&without(original, &["barrier"]), &[Goal::InsertBarriers]);
    assert_eq!(faults(&solved), [], "{solved}");
    assert!(transitions(&solved) <= transitions(original), "{solved}");
    assert_eq!(solved.matches("signal").count(), original.matches("signal").count(), "{solved}");
    let unexcused = settled(&without(original, &["barrier", "allow"]), &[Goal::InsertBarriers]);
    assert_eq!(faults(&unexcused), [], "{unexcused}");
}

#[test]
fn a_valid_case_that_loses_a_barrier_gets_it_back() {
    for (path, text) in files("tests/cases/barriers", ".d3ds").into_iter().filter(|(_, text)| faults(text).is_empty()) {
        let lines: Vec<&str> = text.split_inclusive('\n').collect();
        for lost in (0..lines.len()).filter(|&index| lines[index].trim().starts_with("barrier ")) {
            let damaged = [&lines[..lost], &lines[lost + 1..]].concat().concat();
            if faults(&damaged).iter().any(|fault| fault.1 != "expectation-failed") {
                let fixed = settled(&damaged, &[Goal::FixProblems]);
                assert!(faults(&fixed).iter().all(|fault| fault.1 == "expectation-failed"), "{path:?}\n{fixed}");
            }
        }
    }
}

#[test]
fn random_work_comes_out_valid() {
    for seed in 0..crate::rounds(150) {
        let is_fenced = seed % 2 == 0;
        let text = program(&mut Rng::with_seed(seed), is_fenced);
        let solved = settled(&text, &[if is_fenced { Goal::InsertBarriers } else { Goal::FixProblems }]);
        assert_eq!(faults(&solved), [], "seed {seed}\n{solved}");
        assert_eq!(work(&solved), work(&text));
    }
}

#[test]
fn random_work_with_some_barriers_lost_comes_out_valid_and_lean() {
    for seed in 0..crate::rounds(60) {
        let rng = &mut Rng::with_seed(seed);
        let solved = settled(&program(rng, true), &[Goal::InsertBarriers]);
        let is_lost = |line: &str, rng: &mut Rng| line.trim().starts_with("barrier") && rng.u8(..4) == 0;
        let damaged: String = solved.split_inclusive('\n').filter(|line| !is_lost(line, rng)).collect();
        let fixed = settled(&damaged, &[Goal::FixProblems]);
        let errors: Vec<_> = diagnostics(&fixed).into_iter().filter(|found| found.severity == "error").collect();
        assert_eq!(errors, [], "seed {seed}\n{fixed}");
        let lean = settled(&fixed, &[Goal::RemoveWaste]);
        assert!(
            faults(&lean).len() <= faults(&fixed).len() && transitions(&lean) <= transitions(&fixed),
            "seed {seed}\n{lean}"
        );
    }
}

#[test]
fn fixes_settle_and_keep_the_work() {
    let (cases, rng) = (files("tests/cases", ".d3ds"), &mut Rng::with_seed(3));
    for (path, text) in &cases {
        let once = settled(text, EVERYTHING);
        assert_eq!(settled(&once, EVERYTHING), once, "{path:?}");
        let [before, after] = [text, &once].map(|text| check(text.as_str(), Limits::COMMAND_LINE));
        if !before.scenario.is_damaged && before.scenario.gds_commands.is_empty() {
            assert!(after.report.count(Severity::Error) <= before.report.count(Severity::Error), "{path:?}\n{once}");
            let ((old, old_comments), (new, new_comments)) = (work(text), work(&once));
            let mut new = new.iter();
            assert!(old.iter().all(|command| new.any(|kept| kept == command)), "{path:?}\n{once}");
            assert_eq!(old_comments, new_comments, "{path:?}");
        }
        for _ in 0..crate::rounds(2) {
            let other = &cases[rng.usize(..cases.len())].1;
            let mutated = random::mutated(rng, text, other);
            let once = settle(&mutated, EVERYTHING, crate::QUICK);
            let text = &once.checked.scenario.text;
            assert!(
                !once.is_complete || settle(text, EVERYTHING, crate::QUICK).checked.scenario.text == *text,
                "{mutated}"
            );
        }
    }
}

#[test]
fn the_way_that_a_file_was_saved_changes_nothing() {
    let variants: [fn(&str) -> String; 4] = [
        |text| text.replace('\n', "\r\n"),
        |text| text.replace('\n', "\r"),
        |text| ["\u{FEFF}", text].concat(),
        |text| text.trim_end().into(),
    ];
    for (path, text) in files("tests/cases", ".d3ds") {
        let fixed = settled(&text, EVERYTHING);
        for variant in variants.iter().filter(|_| fixed != text) {
            assert_eq!(settled(&variant(&text), EVERYTHING).trim_end(), variant(&fixed).trim_end(), "{path:?}");
        }
    }
}

#[test]
fn many_faults_are_mended_together() {
    let mut text = String::new();
    (0..300).for_each(|index| text += &format!("texture t{index}\n"));
    for index in 0..300 {
        text += &format!("execute compute {{\n  dispatch uav=t{index}\n  dispatch uav=t{index}\n}}\n");
        text += &format!("execute direct {{ draw ps=t{index} }}\n");
    }
    let result = settle(&text, &[Goal::FixProblems], Limits::BROWSER);
    assert!(result.is_complete);
    assert_eq!(faults(&result.checked.scenario.text), []);
}

#[test]
fn reads_are_combined_and_barriers_batched() {
    let text = "texture a flags=ALLOW_RENDER_TARGET state=RENDER_TARGET
texture b flags=ALLOW_UNORDERED_ACCESS
texture art
execute direct {
  draw rtv=a ps=art
  dispatch srv=a uav=b
  draw ps=a
}
";
    let inserted = "  batch {
    barrier a RENDER_TARGET -> NON_PIXEL_SHADER_RESOURCE|PIXEL_SHADER_RESOURCE
    barrier b COMMON -> UNORDERED_ACCESS
  }
  dispatch";
    assert_eq!(settled(text, &[Goal::InsertBarriers]), text.replace("  dispatch", inserted));
}

#[test]
fn a_loop_gets_its_way_in_and_its_way_round() {
    let text = "texture a flags=ALLOW_RENDER_TARGET
repeat 3 {
  execute direct {
    draw rtv=a
    draw ps=a
  }
}
";
    let expected = "texture a flags=ALLOW_RENDER_TARGET
execute direct {
  barrier a COMMON -> RENDER_TARGET
}
repeat 3 {
  execute direct {
    draw rtv=a
    barrier a RENDER_TARGET -> PIXEL_SHADER_RESOURCE
    draw ps=a
    barrier a PIXEL_SHADER_RESOURCE -> RENDER_TARGET
  }
}
";
    assert_eq!(settled(text, &[Goal::InsertBarriers]), expected);
}

#[test]
fn waste_is_dropped_and_merged() {
    let text = "texture a flags=ALLOW_RENDER_TARGET state=RENDER_TARGET
buffer b
execute direct {
  draw rtv=a
  barrier a RENDER_TARGET -> COMMON
  barrier a COMMON -> PIXEL_SHADER_RESOURCE
  barrier b COMMON -> VERTEX_AND_CONSTANT_BUFFER
  draw ps=a vb=b
  barrier a PIXEL_SHADER_RESOURCE -> NON_PIXEL_SHADER_RESOURCE
  dispatch srv=a
}
";
    let lean = settled(text, &[Goal::RemoveWaste]);
    assert_eq!(diagnostics(&lean), [], "{lean}");
    assert_eq!(transitions(&lean), 1);
    assert!(!lean.contains("batch"), "{lean}");
}

#[test]
fn the_command_prints_the_scenario_and_reports_what_is_left() {
    let text = "texture a\r\nexecute direct {\r\n\tdraw rtv=a\r\n}\r\n";
    let run = command(&["fix"], text);
    let expected = "texture a flags=ALLOW_RENDER_TARGET\r\nexecute direct {\r\n\tbarrier a COMMON -> RENDER_TARGET\r\n\tdraw rtv=a\r\n}\r\n";
    assert_eq!((run.status, run.stdout.as_str()), (0, expected));
    assert_eq!(run.stderr, "");

    let hopeless = "texture a\nexecute direct { copy a -> a }\n";
    let run = command(&["fix", "--format", "json"], hopeless);
    let json = &run.json_lines()[0];
    assert_eq!((run.status, json["scenario"].as_str()), (1, Some(hopeless)));
    assert_eq!(json["diagnostics"][0]["rule"], "copy-onto-itself");

    let wasteful = "buffer b\nexecute direct {\n  barrier b COMMON -> INDEX_BUFFER\n  draw ib=b\n}\n";
    assert_eq!(command(&["fix"], wasteful).stdout, wasteful);
    assert_eq!(command(&["fix", "--remove-waste"], wasteful).stdout, without(wasteful, &["barrier"]));
}
