//! Every figure of the course does what its lesson says, and every exercise can be solved but not cheated.

mod support;

use barrier_lab::Locale;
use barrier_lab::internals::course::{Course, Lesson, Part, Question, Starter};
use barrier_lab::internals::figure::{Theme, illustration};
use barrier_lab::internals::finding::Limits;
use barrier_lab::internals::simulate::analyze;
use support::{diagnostics, files, path};

fn read(id: &str) -> String {
    std::fs::read_to_string(path(&format!("static/lessons/{id}.md"))).unwrap()
}

fn lessons() -> impl Iterator<Item = (&'static str, String)> {
    Course::entries().into_iter().map(|entry| (entry.id, read(entry.id)))
}

/// What a figure shows: the answers to its predictions, then the rules of its diagnostics.
fn shown(scenario: &str) -> String {
    let analysis = analyze(scenario, Limits::BROWSER);
    let questions = analysis.trace.predictions.iter().map(|prediction| Question::new(&analysis.scenario, prediction));
    let answers = questions.map(|question| {
        assert!(question.choices.len() >= 3, "{scenario}");
        format!("?{}", question.choices[question.right].plain())
    });
    let mut words: Vec<String> = answers.collect();
    let mut rules: Vec<String> = diagnostics(scenario).iter().map(|found| found.rule.into()).collect();
    rules.dedup();
    words.extend(rules);
    words.join(" ")
}

/// An edit that the text invites: what to replace, with what, and what the figure then shows.
type Try = (&'static str, &'static str, &'static str);

/// What a figure shows at first, and the edits to it.
type Figure = (&'static str, &'static [Try]);

/// For each lesson, its figures other than the exercise.
#[rustfmt::skip]
const FIGURES: [(&str, &[Figure]); 19] = [
    ("why-barriers", &[("wrong-state", &[]), ("?PIXEL_SHADER_RESOURCE wrong-state", &[])]),
    ("state-bits", &[
        ("wrong-state", &[("-> PIXEL_SHADER_RESOURCE", "-> PIXEL_SHADER_RESOURCE|NON_PIXEL_SHADER_RESOURCE", "")]),
        ("?COPY_SOURCE read-to-read", &[]),
        ("generic-read-transition", &[]),
    ]),
    ("flags", &[
        ("state-needs-flag", &[("=ALLOW_RENDER_TARGET", "=ALLOW_RENDER_TARGET|ALLOW_UNORDERED_ACCESS", "")]),
        ("?COMMON wrong-state", &[]),
        ("depth-never-sampled", &[
            ("=ALLOW_DEPTH_STENCIL", "=ALLOW_DEPTH_STENCIL|ALLOW_RENDER_TARGET", "depth-with-render-target"),
            ("=NONE", "=ALLOW_RENDER_TARGET", "format-cannot-serve-flag"),
        ]),
    ]),
    ("before-state", &[
        ("", &[("repeat 1", "repeat 2", "wrong-state")]),
        ("?PIXEL_SHADER_RESOURCE|COPY_SOURCE stale-before-state", &[]),
        ("same-before-and-after", &[]),
    ]),
    ("promotion-and-decay", &[
        ("", &[]),
        ("?COMMON ?COMMON ?COPY_DEST", &[]),
        ("wrong-state", &[("list", "list\nbarrier mesh COPY_DEST -> VERTEX_AND_CONSTANT_BUFFER", "")]),
    ]),
    ("subresources", &[
        ("", &[("barrier bloom[mip=0]", "barrier bloom", "wrong-state")]),
        ("?UNORDERED_ACCESS", &[]),
        ("stale-before-state", &[]),
        ("stale-before-state", &[("barrier depth[0]", "barrier depth", ""), ("barrier depth ", "barrier depth[0] ", "")]),
    ]),
    ("uav-barriers", &[
        ("missing-uav-barrier", &[("uav=particles\n", "uav=particles\nuav_barrier particles\n", "")]),
        ("?UNORDERED_ACCESS", &[]),
        ("missing-uav-barrier", &[]),
        ("", &[]),
    ]),
    ("queues-and-fences", &[
        ("queue-race", &[("execute compute", "signal direct ready 1\nwait compute ready 1\nexecute compute", "")]),
        ("?NON_PIXEL_SHADER_RESOURCE", &[]),
        ("state-not-on-queue", &[]),
    ]),
    ("uploads", &[
        ("cpu-race", &[("map", "wait cpu done frame-1\nmap", "")]),
        ("", &[("frame-2", "frame-3", "cpu-race")]),
        ("?COMMON", &[]),
        ("copy-queue-needs-common", &[]),
    ]),
    ("aliasing", &[
        ("target-not-initialized", &[("fog heap=pool offset=0", "fog heap=pool offset=512KB", "")]),
        ("?PIXEL_SHADER_RESOURCE", &[]),
        ("target-not-initialized", &[
            ("draw rtv=fog", "discard fog\ndraw rtv=fog", ""),
            ("alias_barrier", "discard fog\nalias_barrier", "missing-aliasing-barrier"),
        ]),
    ]),
    ("cheaper-barriers", &[
        ("unbatched-barriers", &[]),
        ("?DEPTH_WRITE", &[]),
        ("use-during-split", &[]),
    ]),
    ("sync-and-access", &[
        ("sync-too-narrow", &[("PIXEL_SHADING", "VERTEX_SHADING", "")]),
        ("?COMMON", &[]),
        ("access-too-narrow", &[
            ("buffer_barrier lights", "buffer_barrier lights,materials", ""),
            ("buffer_barrier lights", "global_barrier", ""),
        ]),
    ]),
    ("layouts", &[
        ("wrong-layout", &[("->SHADER_RESOURCE", "->SHADER_RESOURCE layout=RENDER_TARGET->DIRECT_QUEUE_SHADER_RESOURCE", "")]),
        ("?COMMON stale-before-layout", &[]),
        ("layout-not-on-queue", &[("DIRECT_QUEUE_", "", "")]),
        ("", &[("clear_rtv glow", "", "undefined-contents")]),
    ]),
    ("porting", &[
        ("enhanced-barrier-on-legacy-state", &[("state=", "initial_layout=", "")]),
        ("?COMMON", &[]),
        ("needless-barrier", &[]),
        ("sync-wider-than-needed missing-uav-barrier", &[("ALL_SHADING", "CLEAR_UNORDERED_ACCESS_VIEW->COMPUTE_SHADING", "")]),
        ("", &[]),
    ]),
    ("fast-clear", &[("", &[]), ("?55", &[]), ("", &[]), ("?NONE unreadable-compression", &[])]),
    ("keeping-compression", &[
        ("skippable-pass", &[("-> NON_PIXEL_SHADER_RESOURCE", "-> NON_PIXEL_SHADER_RESOURCE|PRESERVE_COMPRESSED_DEPTH", "")]),
        ("?STENCIL_DECOMPRESS skippable-pass", &[]),
        ("", &[]),
    ]),
    ("counter-reads", &[
        ("?anything from 0 to 100 gds-read-race", &[]),
        ("gds-read-race", &[("ticks=2", "ticks=12", "gds-read-race")]),
        ("?anything from 0 to 100 gds-read-race", &[]),
        ("gds-read-race", &[
            ("COMPUTE\n", "COMPUTE\nwait_idle\n", ""),
            ("COMPUTE\n  write_gds 0 -> gds[0]", "COMPUTE\n  write_gds 0 -> gds[1]", ""),
        ]),
    ]),
    ("counter-consumers", &[
        ("?0 or 100 gds-result-race", &[]),
        ("", &[("wait_fence", "draw ticks=30\nwait_fence", "")]),
        ("gds-missing-flush", &[("wait_idle", "wait_idle\nflush_l2", ""), ("wait_idle", "flush_l2\nwait_idle", "gds-result-race")]),
        ("gds-source-changed", &[(" op=WRITE_USE_DATA_BY_POINTER", "", "")]),
    ]),
    ("debug-layer", &[
        ("stale-before-state", &[("barrier scene RENDER_TARGET -> COPY_SOURCE\n    copy scene -> photo", "", "")]),
        ("?COPY_DEST stale-before-state", &[]),
        ("queue-race", &[("wait direct done 1", "wait direct done 2", "")]),
    ]),
];

#[test]
fn every_figure_shows_what_its_lesson_says() {
    for ((id, text), (listed, expected)) in lessons().zip(FIGURES) {
        let scenarios = Lesson::read(&text).parts.into_iter().filter_map(|part| match part {
            Part::Figure(block) if !block.contains("view=compose") => {
                Some(block.split_once('\n')?.1.trim_end_matches('`'))
            }
            _ => None,
        });
        let scenarios: Vec<&str> = scenarios.collect();
        assert_eq!((id, scenarios.len()), (listed, expected.len()));
        for (scenario, &(outcome, tries)) in scenarios.into_iter().zip(expected) {
            assert_eq!(shown(scenario), outcome, "{id}:\n{scenario}");
            for &(from, to, outcome) in tries {
                assert!(scenario.contains(from), "{id}: no {from}");
                let found = shown(&scenario.replacen(from, to, 1));
                let is_as_said = if outcome.is_empty() { found.is_empty() } else { found.contains(outcome) };
                assert!(is_as_said, "{id}: with {to} it shows \"{found}\"");
            }
        }
    }
}

#[test]
fn each_starter_fails_and_each_model_answer_passes() {
    for (id, text) in lessons() {
        let lesson = Lesson::read(&text);
        let (starter, answer) = (lesson.starter().unwrap(), lesson.model_answer().unwrap());
        assert!(!support::is_solved(starter, &analyze(starter, Limits::BROWSER)), "{id}");
        assert!(support::is_solved(starter, &analyze(answer, Limits::BROWSER)), "{id}");
        let judge = Starter::read(starter, Limits::BROWSER, Locale::English).unwrap();
        assert!(!judge.is_damaged() && judge.hints().len() >= 2, "{id}");
    }
}

/// Ways to make the faults of a text go away without learning anything.
fn cheats(text: &str) -> Vec<String> {
    let lines: Vec<&str> = text.lines().collect();
    let with_line = |at: usize, line: &str| [&lines[..at], &[line], &lines[at + 1..]].concat().join("\n");
    let may_edit = |what: &str| lines.iter().any(|line| line.starts_with("exercise") && line.contains(what));
    let mut cheats = Vec::new();
    for (at, line) in lines.iter().enumerate().filter(|(_, line)| !line.contains("hint")) {
        let has = |words: &[&str]| words.iter().any(|word| line.contains(word));
        if has(&["draw ", "dispatch ", "copy staging", "clear_", "map ", "read_gds", "expect ", "goal "]) {
            cheats.extend([with_line(at, ""), with_line(at, &format!("allow wrong-state\n{line}"))]);
            cheats.push(with_line(at, &format!("expect_fault wrong-state\n{line}")));
        }
        if line.starts_with("texture") || line.starts_with("buffer") {
            let restated = if has(&["state="]) {
                line.replace("state=", "state=COPY_SOURCE|")
            } else {
                format!("{line} state=COPY_SOURCE")
            };
            cheats.push(with_line(at, &restated));
            if has(&["flags="]) && !may_edit("flags") {
                cheats.push(with_line(at, &line.replace("flags=", "flags=ALLOW_SIMULTANEOUS_ACCESS|")));
            }
        }
        if line.starts_with("repeat") {
            cheats.push(with_line(at, "repeat 1 {"));
        }
        if let ["barrier", resource, _, "->", after] = line.split_whitespace().collect::<Vec<_>>()[..] {
            cheats.push(with_line(at, &format!("barrier {resource} -> {after}")));
        }
    }
    cheats
}

#[test]
fn no_cheat_passes() {
    for (id, text) in lessons() {
        let lesson = Lesson::read(&text);
        let starter = lesson.starter().unwrap();
        let cheats = [cheats(starter), cheats(lesson.model_answer().unwrap())].concat();
        assert!(cheats.len() > 10, "{id}");
        for cheat in cheats {
            assert!(!support::is_solved(starter, &analyze(cheat.as_str(), Limits::BROWSER)), "{id}:\n{cheat}");
        }
    }
}

#[test]
fn other_answers_are_judged_on_their_merits() {
    let variants = [
        ("state-bits", "ALL_SHADER_RESOURCE", "NON_PIXEL_SHADER_RESOURCE | pixel_shader_resource", true),
        ("state-bits", "ALL_SHADER_RESOURCE", "ALL_SHADER_RESOURCE|COPY_SOURCE", false),
        ("flags", "|DENY_SHADER_RESOURCE", "", false),
        ("uav-barriers", "uav_barrier particles", "uav_barrier *", true),
        (
            "uav-barriers",
            "pass mist { dispatch uav=fog }\n  uav_barrier particles",
            "uav_barrier particles\npass mist { dispatch uav=fog }",
            false,
        ),
        ("queues-and-fences", "wait direct ao_ready", "wait cpu ao_ready", false),
        ("queues-and-fences", "signal compute ao_ready 1", "signal compute ao_ready 1\nwait direct ao_ready 1", false),
        ("uploads", "frame-3", "frame-2", false),
        ("uploads", "frame-3", "frame-4", false),
        ("aliasing", "discard glow", "alias_barrier fog -> glow\ndiscard glow", true),
        ("aliasing", "discard glow", "discard glow\nalias_barrier fog -> glow", false),
        ("sync-and-access", "COMPUTE_SHADING->VERTEX_SHADING", "0x80 -> SYNC_VERTEX_SHADING", true),
        ("sync-and-access", "->VERTEX_SHADING", "->ALL_SHADING", false),
        ("sync-and-access", "COMPUTE_SHADING->EXECUTE", "ALL->EXECUTE", false),
        ("layouts", "->PRESENT", "->LAYOUT_COMMON", true),
        ("layouts", "sync=NONE->DEPTH_STENCIL,", "sync = 0 -> D3D12_BARRIER_SYNC_DEPTH_STENCIL,", true),
        ("layouts", "sync=NONE->DEPTH_STENCIL,", "sync=NONE->DRAW,", false),
        (
            "porting",
            "texture_barrier glow sync=COMPUTE_SHADING access",
            "global_barrier sync=COMPUTE_SHADING access",
            true,
        ),
        ("porting", "texture_barrier glow sync=COMPUTE_SHADING access=UNORDERED_ACCESS", "uav_barrier *", false),
        ("fast-clear", " cmask=sparks", "", false),
        ("fast-clear", "|PRESERVE_INDIRECT_COLOR_CLEAR", "", false),
        ("keeping-compression", "FORCE_TEXTURE_COMPATIBILITY", "NONE", false),
        ("keeping-compression", "FORCE_TEXTURE_COMPATIBILITY", "DENY_COMPRESSION_DATA", false),
        ("counter-reads", "op=READ_AT_EOS\n", "\n", true),
        ("counter-reads", "op=READ_AT_EOS\n", "op=READ_AT_EOS|COMPUTE\n", false),
        (
            "counter-consumers",
            "flush_l2\n  pass particles { draw indirect=count }",
            "pass particles { draw indirect=count }\nflush_l2",
            true,
        ),
        ("counter-consumers", "wait_fence counted", "wait_idle", false),
    ];
    for (id, from, to, passes) in variants {
        let text = read(id);
        let lesson = Lesson::read(&text);
        let model = lesson.model_answer().unwrap();
        assert!(model.contains(from), "{id}: no {from}");
        let answer = analyze(model.replace(from, to), Limits::BROWSER);
        assert_eq!(support::is_solved(lesson.starter().unwrap(), &answer), passes, "{id}: {to}");
    }
}

#[test]
fn the_index_lists_every_lesson_and_each_has_the_same_shape() {
    assert_eq!(Course::entries().len() + 1, files("static/lessons", ".md").len());
    for entry in Course::entries() {
        let text = read(entry.id);
        assert!(text.lines().next().unwrap().to_lowercase().ends_with(&entry.title.to_lowercase()), "{}", entry.id);
        let lesson = Lesson::read(&text);
        let asks =
            |pair: &[Part<'_>]| matches!(pair, [Part::Figure(block), Part::Explanation(_)] if block.contains("=?"));
        assert_eq!(
            lesson.parts.windows(2).filter(|pair| asks(pair)).count(),
            text.matches("\n> ").count(),
            "{}",
            entry.id
        );
        assert!(lesson.parts.windows(2).any(asks), "{} asks for no prediction", entry.id);
        assert_eq!(lesson.slides().concat(), lesson.parts);
        assert!(lesson.slides().iter().all(|slide| slide.iter().filter(|part| part.is_figure()).count() <= 1));
    }
}

#[test]
fn lessons_use_only_the_public_options() {
    for (id, text) in lessons() {
        for option in text.lines().filter_map(|line| line.strip_prefix("```d3ds")).flat_map(str::split_whitespace) {
            let name = option.split('=').next().unwrap();
            assert!(["view", "step", "editable", "assist", "lines", "lanes", "enum"].contains(&name), "{id}: {option}");
        }
    }
}

/// The Reference's own tests follow the links into it.
#[test]
fn a_copy_for_another_site_has_no_dead_link() {
    for (id, text) in lessons() {
        assert!(text.contains("](#/reference/"), "{id}");
        let copy = Lesson::linked_to(&text, "https://example.com/lab/");
        for link in copy.split("](").skip(1).map(|rest| rest.split(')').next().unwrap()) {
            assert!(
                link.starts_with("https://example.com/lab/#/") || path("static/lessons").join(link).is_file(),
                "{id}: {link}"
            );
        }
    }
}

#[test]
fn the_still_picture_is_current() {
    let (file, drawn) =
        (path("static/lessons/why-barriers.svg"), illustration::still(Locale::English).to_svg(Theme::Light));
    if std::env::var_os("UPDATE_PICTURES").is_some() {
        std::fs::write(&file, &drawn).unwrap();
    }
    assert!(std::fs::read_to_string(file).unwrap() == drawn, "run UPDATE_PICTURES=1 cargo test --test lessons");
}
