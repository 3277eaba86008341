//! Converting to enhanced barriers.

use barrier_lab::Locale;
use barrier_lab::internals::d3d12::Target;
use barrier_lab::internals::document::Document;
use barrier_lab::internals::finding::{Limits, Severity, Topic};
use barrier_lab::internals::fix::{Goal, propose, settle};
use barrier_lab::internals::scenario::Command;
use barrier_lab::internals::simulate::{Analysis, TraceStep, analyze, check};
use barrier_lab::internals::syntax::Edit;
use fastrand::Rng;

use crate::programs::program;
use crate::rounds;
use crate::support::random::pick;
use crate::support::{command, diagnostics, faults, files};

fn converted(text: &str) -> String {
    let settled = settle(text, &[Goal::ConvertToEnhanced], Limits::COMMAND_LINE);
    assert_eq!(settled.refusal, None, "{text}");
    assert_eq!(Edit::apply(&settled.edits, text), settled.checked.scenario.text);
    settled.checked.scenario.text
}

/// The conversion of a frame that has no error must have none, no legacy barrier, no warning of the enhanced rules,
/// and the same work.
fn flaw(text: &str) -> Option<String> {
    let result = converted(text);
    let [old, new] = [text, &result].map(|text| check(text, Limits::COMMAND_LINE));
    let was_clean = old.report.count(Severity::Warning) == 0 && old.report.findings.iter().all(|it| !it.is_expected);
    let is_new = |topic| matches!(topic, Topic::BarrierValues | Topic::Hazards);
    let left: Vec<_> = new.report.diagnostics().filter(|it| it.severity != Severity::Advice).collect();
    let is_wrong = left
        .iter()
        .any(|it| it.is_error() || was_clean || (is_new(it.rule.topic) && it.rule.slug != "undefined-contents"));
    let has_legacy = new.scenario.statements.iter().any(|statement| statement.command.is_legacy_barrier());
    (is_wrong || has_legacy || work(text) != work(&result))
        .then(|| format!("{text}\n-->\n{result}\n{:?}", faults(&result)))
}

/// Each command that runs, with the subresources that it uses.
fn work(text: &str) -> Vec<String> {
    let Analysis { scenario, trace, .. } = analyze(text, Limits::COMMAND_LINE);
    let is_work = |step: &(u32, &TraceStep)| matches!(scenario[step.1.statement].command, Command::Work(_));
    let uses = |number| trace.uses(number).iter().map(|used| scenario.subject_name(used.subject())).collect::<Vec<_>>();
    let mut all: Vec<_> = trace.steps().filter(is_work).map(|(number, _)| uses(number).join(",")).collect();
    all.sort();
    all
}

#[test]
fn every_valid_legacy_case_and_example_converts_to_a_valid_enhanced_frame() {
    let texts = [files("tests/cases", ".d3ds"), files("static/examples", ".d3ds")].concat();
    let is_valid = |text: &str| {
        let Analysis { scenario, report, .. } = check(text, Limits::COMMAND_LINE);
        scenario.target == Target::Pc && !report.has_errors()
    };
    let valid: Vec<_> = texts.iter().filter(|(_, text)| is_valid(text)).collect();
    let flaws: Vec<String> =
        valid.iter().filter_map(|(path, text)| Some(format!("{}\n{}", path.display(), flaw(text)?))).collect();
    assert!(valid.len() > 100 && flaws.is_empty(), "{} of {}:\n{}", flaws.len(), valid.len(), flaws.join("\n\n"));
}

/// The solver's frames, some with barriers that start from whatever the state is, splits, and shared memory.
fn valid_legacy_frame(rng: &mut Rng) -> Option<String> {
    let is_fenced = rng.bool();
    let mut text = program(rng, is_fenced).replace("target xbox-one\n", "");
    if rng.u8(..3) == 0 {
        let placed = ["texture a ", "texture b ", "buffer data ", "buffer more "]
            .map(|line| (line, format!("{line}heap=pool ")));
        text = placed
            .iter()
            .filter(|_| rng.bool())
            .fold(["heap pool\n", &text].concat(), |text, (old, new)| text.replace(old, new));
    }
    let solved = settle(&text, &[Goal::FixProblems], Limits::COMMAND_LINE).checked.scenario.text;
    let (mut is_in_batch, variation) = (false, pick(rng, &["", "", "tracked", "split"]));
    let mut vary = |line: &str| {
        is_in_batch = line.contains("batch") || (is_in_batch && !line.contains('}'));
        let words: Vec<&str> = line.split_whitespace().collect();
        match (&words[..], variation) {
            (["barrier", subject, _, "->", after], "tracked") if rng.bool() => {
                format!("barrier {subject} -> {after}\n")
            }
            (["barrier", _, _, "->", _], "split") if !is_in_batch && rng.bool() => {
                format!("{line} begin\nlist\n{line} end\n")
            }
            _ => format!("{line}\n"),
        }
    };
    let varied: String = solved.lines().map(&mut vary).collect();
    (!check(varied.as_str(), Limits::COMMAND_LINE).report.has_errors()).then_some(varied)
}

#[test]
fn any_valid_legacy_frame_converts_to_a_valid_enhanced_one() {
    let frames: Vec<String> =
        (0..rounds(120)).filter_map(|seed| valid_legacy_frame(&mut Rng::with_seed(seed))).collect();
    let mut flaws: Vec<String> = frames.iter().filter_map(|text| flaw(text)).collect();
    flaws.sort_by_key(String::len);
    assert!(frames.len() as u64 > rounds(80), "only {} frames were valid", frames.len());
    assert!(flaws.is_empty(), "{} of {}, the shortest:\n{}", flaws.len(), frames.len(), flaws[0]);
}

/// One enhanced barrier is left out, or has one of its values swapped for a wrong one.
fn damaged(rng: &mut Rng, text: &str) -> Option<String> {
    let barriers: Vec<&str> = text.lines().filter(|line| line.contains("sync=")).collect();
    let line = rng.choice(barriers)?;
    let values: Vec<&str> =
        line.split([' ', '=', '-', '>', '|']).filter(|word| word.starts_with(char::is_uppercase)).collect();
    let value = rng.choice(values)?;
    let before = &line[..line.find(value)?];
    let wrong = match (before.contains("layout="), before.contains("access=")) {
        (true, _) => pick(rng, &["COMMON", "COPY_DEST", "SHADER_RESOURCE", "DIRECT_QUEUE_GENERIC_READ"]),
        (_, true) => pick(rng, &["NO_ACCESS", "COPY_SOURCE", "SHADER_RESOURCE", "RENDER_TARGET"]),
        _ => pick(rng, &["NONE", "COPY", "VERTEX_SHADING", "RENDER_TARGET"]),
    };
    let changed = if rng.u8(..3) == 0 { String::new() } else { line.replacen(value, wrong, 1) };
    Some(text.replacen(line, &changed, 1))
}

#[test]
fn a_damaged_enhanced_frame_is_fixed_with_its_work_unchanged() {
    let mut broken = 0;
    for seed in 0..rounds(80) {
        let rng = &mut Rng::with_seed(seed);
        let Some(text) = valid_legacy_frame(rng).and_then(|text| damaged(rng, &converted(&text))) else { continue };
        broken += u64::from(check(text.as_str(), Limits::COMMAND_LINE).report.has_errors());
        let fixed = settle(&text, &[Goal::FixProblems], Limits::COMMAND_LINE).checked;
        let result = &fixed.scenario.text;
        assert!(!fixed.report.has_errors(), "seed {seed}\n{text}\n-->\n{result}\n{:?}", faults(result));
        assert_eq!(work(&text), work(result), "seed {seed}");
    }
    assert!(broken > rounds(25), "only {broken} frames had an error");
}

#[test]
fn a_forgotten_layout_goes_into_the_barrier_that_is_there() {
    let text = "texture t flags=ALLOW_RENDER_TARGET initial_layout=RENDER_TARGET\nexecute direct {\n  draw rtv=t\n  \
        texture_barrier t sync=RENDER_TARGET->PIXEL_SHADING access=RENDER_TARGET->SHADER_RESOURCE\n  draw ps=t\n}\n";
    let Analysis { scenario, report, .. } = check(text, Limits::BROWSER);
    let first = &propose(&scenario, &report, &report.findings[0], Limits::BROWSER)[0];
    let expected = text.replace("SHADER_RESOURCE", "SHADER_RESOURCE layout=RENDER_TARGET->SHADER_RESOURCE");
    assert_eq!(Edit::apply(&first.edits, text), expected);
}

#[test]
fn a_frame_with_no_barriers_gets_them_whether_it_has_states_or_layouts() {
    for seed in 0..rounds(20) {
        let text = program(&mut Rng::with_seed(seed), true).replace("target xbox-one\n", "");
        let with_layouts = ["COMMON", "RENDER_TARGET", "UNORDERED_ACCESS", "COPY_DEST"]
            .iter()
            .fold(text.clone(), |text, name| text.replace(&format!("state={name}"), &format!("initial_layout={name}")))
            .replace("state=PIXEL_", "initial_layout=");
        let inserted = settle(&with_layouts, &[Goal::InsertBarriers], Limits::COMMAND_LINE).checked.scenario;
        assert!(
            inserted.statements.iter().all(|statement| !statement.command.is_legacy_barrier()),
            "{}",
            inserted.text
        );
        for result in [converted(&text), inserted.text] {
            assert_eq!(faults(&result), [], "seed {seed}\n{result}");
        }
    }
}

#[test]
fn the_barriers_are_the_narrowest_and_the_rest_of_the_text_stays() {
    let legacy = "swapchain back
texture scene flags=ALLOW_RENDER_TARGET state=RENDER_TARGET  # lit colour
buffer lights flags=ALLOW_UNORDERED_ACCESS
execute direct {
  barrier lights COMMON -> UNORDERED_ACCESS
  dispatch uav=lights
  barrier lights UNORDERED_ACCESS -> ALL_SHADER_RESOURCE
  draw rtv=scene ps=lights
  batch {
    barrier scene RENDER_TARGET -> GENERIC_READ  # for the tone map
    barrier back PRESENT -> RENDER_TARGET
  }
  draw rtv=back ps=scene
  barrier back RENDER_TARGET -> PRESENT
}
present back
expect scene state=GENERIC_READ
";
    let enhanced = "swapchain back
texture scene flags=ALLOW_RENDER_TARGET initial_layout=RENDER_TARGET  # lit colour
buffer lights flags=ALLOW_UNORDERED_ACCESS initial_layout=UNDEFINED
execute direct {
  dispatch uav=lights
  buffer_barrier lights sync=COMPUTE_SHADING->PIXEL_SHADING access=UNORDERED_ACCESS->SHADER_RESOURCE
  draw rtv=scene ps=lights
  batch {
    texture_barrier scene sync=RENDER_TARGET->PIXEL_SHADING access=RENDER_TARGET->SHADER_RESOURCE layout=RENDER_TARGET->DIRECT_QUEUE_SHADER_RESOURCE  # for the tone map
    texture_barrier back sync=NONE->RENDER_TARGET access=NO_ACCESS->RENDER_TARGET layout=PRESENT->RENDER_TARGET
  }
  draw rtv=back ps=scene
  texture_barrier back sync=RENDER_TARGET->NONE access=RENDER_TARGET->NO_ACCESS layout=RENDER_TARGET->PRESENT
}
present back
expect scene layout=DIRECT_QUEUE_SHADER_RESOURCE
";
    assert_eq!(converted(legacy), enhanced);
    assert_eq!(diagnostics(enhanced), []);
    assert_eq!(converted(enhanced), enhanced);
    assert_eq!(converted(&legacy.replace('\n', "\r\n")), enhanced.replace('\n', "\r\n"));
}

#[test]
fn a_loop_is_divided_where_one_line_would_find_two_layouts() {
    let result = converted(
        "texture t flags=ALLOW_RENDER_TARGET state=RENDER_TARGET
execute direct { draw rtv=t }
repeat 3 {
  execute direct {
    barrier t -> PIXEL_SHADER_RESOURCE
    draw ps=t
  }
}
",
    );
    assert!(result.contains("repeat 1 {") && result.contains("for frame in 2..3 {"), "{result}");
    assert_eq!((result.matches("texture_barrier").count(), faults(&result)), (1, vec![]));
}

#[test]
fn the_states_of_a_resource_stand_for_the_work_that_is_left_out() {
    let result =
        converted("resource shadow\nexecute direct {\n  barrier shadow DEPTH_WRITE -> PIXEL_SHADER_RESOURCE\n}\n");
    let barrier = "texture_barrier shadow sync=DEPTH_STENCIL->PIXEL_SHADING access=DEPTH_STENCIL_WRITE->SHADER_RESOURCE \
                   layout=DEPTH_STENCIL_WRITE->SHADER_RESOURCE";
    assert!(result.contains(barrier), "{result}");
    let unknown = converted("resource r\nexecute direct {\n  barrier r UNORDERED_ACCESS -> COPY_SOURCE\n}\n");
    assert!(unknown.contains("converted as a buffer") && unknown.contains("buffer_barrier r"), "{unknown}");
}

#[test]
fn memory_that_changes_hands_is_taken_from_undefined_and_not_converted() {
    let result = converted(
        "heap pool
texture old heap=pool flags=ALLOW_RENDER_TARGET state=RENDER_TARGET
texture new heap=pool flags=ALLOW_UNORDERED_ACCESS state=PIXEL_SHADER_RESOURCE
execute direct {
  clear_rtv old
  barrier old RENDER_TARGET -> PIXEL_SHADER_RESOURCE
  draw ps=old
  alias_barrier old -> new
  barrier new PIXEL_SHADER_RESOURCE -> UNORDERED_ACCESS
  dispatch uav=new
}
",
    );
    let taking =
        "texture_barrier new sync=PIXEL_SHADING->COMPUTE_SHADING access=NO_ACCESS->UNORDERED_ACCESS layout=UNDEFINED->";
    assert!(result.contains(taking) && !result.contains("global_barrier"), "{result}");
    assert_eq!(faults(&result), []);
}

#[test]
fn the_command_converts_and_says_why_it_cannot() {
    let run = command(&["fix", "--enhanced"], "texture t flags=0x1\nexecute direct {\n  draw rtv=t\n  draw ps=t\n}\n");
    assert!(
        run.status == 0 && run.stdout.contains("texture_barrier t sync=RENDER_TARGET->PIXEL_SHADING"),
        "{}",
        run.stdout
    );
    for (text, reason) in [("target xbox-one\ntexture t\n", "only on PC"), ("texture t t\n", "could not be read")] {
        let run = command(&["fix", "--enhanced"], text);
        assert!(run.status == 1 && run.stdout == text && run.stderr.contains(reason), "{}", run.stderr);
    }
    let document = Document::open("target xbox-one\n".into(), Limits::BROWSER, Locale::English);
    assert!(!document.can_convert() && document.pursue(Goal::ConvertToEnhanced).0.is_empty());
}
