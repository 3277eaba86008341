//! Enhanced barriers in the timeline, the steps, the barrier card, the inspector and `trace`.

mod support;

use barrier_lab::internals::d3d12::{BarrierLayout, Choice, SyncScopes};
use barrier_lab::internals::document::StatusKind;
use barrier_lab::internals::figure::{Shape, Tone, View};
use barrier_lab::{Action, Document, Limits, Locale};
use serde_json::json;
use support::{command, files};

const START: &str = "swapchain back
texture scene flags=ALLOW_RENDER_TARGET|ALLOW_UNORDERED_ACCESS initial_layout=RENDER_TARGET
texture old flags=ALLOW_RENDER_TARGET state=RENDER_TARGET
texture shared flags=ALLOW_SIMULTANEOUS_ACCESS
buffer data flags=ALLOW_UNORDERED_ACCESS
";
const SAMPLE: &str = "texture_barrier scene sync=RENDER_TARGET->PIXEL_SHADING access=RENDER_TARGET->SHADER_RESOURCE \
                      layout=RENDER_TARGET->DIRECT_QUEUE_SHADER_RESOURCE";
const ARGUMENTS: &str =
    "buffer_barrier data sync=COMPUTE_SHADING->EXECUTE_INDIRECT access=UNORDERED_ACCESS->INDIRECT_ARGUMENT";
const HAND_OVER: &str = "barrier old RENDER_TARGET -> COMMON
texture_barrier old sync=ALL->COPY access=COMMON->COPY_SOURCE layout=COMMON->COPY_SOURCE";

fn open(text: &str) -> Document {
    Document::open(text.into(), Limits::BROWSER, Locale::English)
}

fn frame(commands: &str) -> String {
    format!("{START}execute direct {{\n{commands}\n}}")
}

/// It stands on the last of the commands.
fn after(commands: &str) -> Document {
    let mut document = open(&frame(commands));
    document.apply(Action::GoTo(document.step_count() - 1));
    document
}

fn story(commands: &str) -> String {
    let document = after(commands);
    document.describe(document.step()).story.joined().plain()
}

fn shapes(text: &str, width: i32) -> Vec<Shape> {
    open(text).picture_at(View::Timeline, 0, width).unwrap().shapes
}

fn texts(text: &str, width: i32) -> Vec<String> {
    shapes(text, width).into_iter().filter_map(|shape| shape.text).collect()
}

fn titles(text: &str) -> Vec<String> {
    shapes(text, 1400).into_iter().filter_map(|shape| shape.title).collect()
}

#[track_caller]
fn assert_has(all: &[String], wanted: &[&str], unwanted: &[&str]) {
    let has = |word: &&str| all.iter().any(|text| text == word);
    assert!(wanted.iter().all(has) && !unwanted.iter().any(has), "{all:#?}");
}

#[test]
fn each_form_of_barrier_has_its_own_sentence() {
    let begin = SAMPLE.replace("->PIXEL_SHADING", "->SPLIT");
    let end = SAMPLE.replace("sync=RENDER_TARGET", "sync=SPLIT");
    let fresh = "texture_barrier scene sync=ALL->COPY access=NO_ACCESS->COPY_DEST layout=UNDEFINED->COPY_DEST";
    let buffer_end = ARGUMENTS.replace("sync=COMPUTE_SHADING", "sync=SPLIT");
    let buffer_begin = ARGUMENTS.replace("->EXECUTE_INDIRECT", "->SPLIT");
    for (commands, expected) in [
        (SAMPLE, "layout of scene from RENDER_TARGET to DIRECT_QUEUE_SHADER_RESOURCE, ready for shader reads."),
        (&begin, "A split barrier starts changing the layout of scene"),
        (&format!("{begin}\n{end}"), "The split barrier ends, leaving scene in DIRECT_QUEUE_SHADER_RESOURCE"),
        (&end, "is in error, so the layout of scene is unknown"),
        (fresh, "gives scene the layout COPY_DEST, ready for use as a copy destination. From UNDEFINED"),
        (&format!("{fresh} discard"), "discards the contents of scene and sets the layout COPY_DEST"),
        (
            "texture_barrier scene sync=RENDER_TARGET->ALL access=RENDER_TARGET->NO_ACCESS layout=RENDER_TARGET->UNDEFINED",
            "takes scene from RENDER_TARGET to UNDEFINED",
        ),
        ("texture_barrier scene sync=RENDER_TARGET access=RENDER_TARGET", "render target writes. No layout changes."),
        (
            "texture_barrier shared sync=ALL->COPY access=NO_ACCESS->COPY_DEST layout=UNDEFINED->COMMON",
            "makes later copies wait for earlier commands of every kind. No layout changes.",
        ),
        (
            "texture_barrier back sync=NONE->RENDER_TARGET access=NO_ACCESS->RENDER_TARGET layout=PRESENT->RENDER_TARGET",
            "from PRESENT to RENDER_TARGET, ready for rendering. Its sync before is NONE",
        ),
        (
            "texture_barrier scene sync=NONE access=NO_ACCESS layout=RENDER_TARGET->COMMON",
            "ready for a later submission. Both its syncs are NONE",
        ),
        (ARGUMENTS, "later indirect argument fetches wait for earlier compute shaders."),
        (&buffer_begin, "changes no layout, and holds back no work until it ends"),
        (&format!("{buffer_begin}\n{buffer_end}"), "leaving data ready for indirect commands"),
        (&buffer_end, "no first half is open"),
        ("buffer_barrier data sync=COPY->ALL access=COPY_DEST->NO_ACCESS", "leaves data with no access"),
        ("buffer_barrier data sync=COPY->NONE access=COPY_DEST->NO_ACCESS", "makes no work wait for any other"),
        ("global_barrier sync=COMPUTE_SHADING access=UNORDERED_ACCESS", "compute shaders, for every resource"),
        ("global_barrier sync=COPY access=RENDER_TARGET", "as if it had waited for all work"),
        ("buffer_barrier data", "as if it had waited for all work"),
        (&SAMPLE.replace("layout=RENDER_TARGET", "layout=COPY_DEST"), "is in error, so the layout of scene is unknown"),
        (HAND_OVER, "From here on, the rules of enhanced barriers apply to old."),
        (
            "texture_barrier scene sync=ALL access=COMMON layout=RENDER_TARGET->COMMON\nbarrier scene COMMON -> COPY_DEST",
            "moves scene from COMMON to COPY_DEST, ready for use as a copy destination. From here on, the rules of legacy",
        ),
    ] {
        assert!(story(commands).contains(expected), "{commands}\n{}", story(commands));
    }
}

#[test]
fn the_end_of_a_submission_speaks_of_decay_only_where_there_is_some() {
    let end = |commands: &str| {
        let document = open(&frame(commands));
        document.describe(document.step_count()).story.joined().plain().to_lowercase()
    };
    assert!(!end(ARGUMENTS).contains("decay") && end(ARGUMENTS).contains("no layout changes"));
    assert!(end("barrier data COMMON -> COPY_DEST").contains("decay returns data"));
}

#[test]
fn the_card_reads_an_enhanced_barrier_as_it_is_written() {
    let card = after(SAMPLE).barrier_card().unwrap();
    assert!(!card.is_equivalent && !card.has_assumed_layout);
    assert_eq!(card.enhanced.unwrap()[2], "RENDER_TARGET → DIRECT_QUEUE_SHADER_RESOURCE");
    assert!(card.waits.plain().starts_with("Earlier render target writes must finish before later pixel shaders"));
    assert!(card.flushes.plain().ends_with("Flushed writes become visible to SHADER_RESOURCE."));
    let begin = after(&SAMPLE.replace("->PIXEL_SHADING", "->SPLIT")).barrier_card().unwrap();
    assert!(begin.waits.plain().ends_with("holds back no later work.") && !begin.flushes.plain().contains("visible"));
    let reads = after("buffer_barrier data sync=COPY access=COPY_SOURCE->COPY_DEST").barrier_card().unwrap();
    assert!(reads.flushes.plain().starts_with("Nothing is flushed") && reads.converts.plain().contains("a buffer"));
    assert_eq!(after("buffer_barrier data sync=COPY access=INDEX_BUFFER").barrier_card(), None);
    let taken_over =
        "texture_barrier scene sync=ALL access=COMMON layout=RENDER_TARGET->COMMON\nbarrier scene -> COPY_DEST";
    assert!(after(taken_over).barrier_card().unwrap().is_equivalent);
}

#[test]
fn every_sync_scope_has_words_of_its_own() {
    let mut seen = std::collections::BTreeSet::new();
    for (name, scope) in (SyncScopes::all() - SyncScopes::SPLIT).iter_names() {
        let queue = if SyncScopes::VIDEO.contains(scope) { name.to_lowercase() } else { "direct".into() };
        let text = format!("queue own {queue}\nexecute own {{ global_barrier sync={name} access=NO_ACCESS }}");
        assert!(seen.insert(open(&text).barrier_card().unwrap().waits.plain()), "{name}");
    }
}

#[test]
fn bands_show_layouts_and_accesses_with_what_set_them() {
    let text = frame(&format!("draw rtv=scene\n{SAMPLE}\n{ARGUMENTS}\ndraw ps=scene indirect=data"));
    let wanted = [
        "Layout RENDER_TARGET. It was created in that layout on line 2.",
        "Layout DIRECT_QUEUE_SHADER_RESOURCE. The barrier on line 8 set that layout.",
        "Layout PRESENT. A back buffer starts in that layout (line 1).",
        "Access INDIRECT_ARGUMENT. A buffer has no layout. The barrier on line 9 made it ready for that access.",
        "Legacy state RENDER_TARGET. It was created in that state on line 3.",
    ];
    assert_has(&titles(&text), &wanted, &[]);
    let split = frame(&format!("{}\ndraw\ndraw", SAMPLE.replace("->PIXEL_SHADING", "->SPLIT")));
    assert_has(&texts(&split, 1400), &["RENDER_TARGET → DIRECT_QUEUE_SHADER_RESOURCE", "split barrier"], &[]);
}

#[test]
fn the_legend_names_what_the_bands_show() {
    let legend = |text: &str| texts(text, 1400);
    let texture = START.lines().nth(1).unwrap();
    let only_layouts = format!("{texture}\nexecute direct {{\n{SAMPLE}\n}}");
    assert_has(&legend(&only_layouts), &["read layout", "layout change"], &["read state", "barrier"]);
    assert!(!titles(&only_layouts).concat().contains("decay"));
    let only_buffers = format!("buffer data flags=ALLOW_UNORDERED_ACCESS\nexecute direct {{\n{ARGUMENTS}\n}}");
    assert_has(&legend(&only_buffers), &["write access", "barrier with no layout change"], &["layout change"]);
    assert_has(&legend(&frame(HAND_OVER)), &["legacy state", "transition or layout change"], &[]);
    assert_has(&legend("texture a\nexecute direct { barrier a -> COPY_DEST }"), &["read state", "barrier"], &[]);
}

#[test]
fn every_layout_has_a_short_name_that_fits_the_first_column() {
    let mut seen = std::collections::BTreeSet::new();
    for layout in BarrierLayout::names() {
        let text = format!(
            "resource r initial_layout={layout}\nexecute direct {{ texture_barrier r sync=ALL access=COMMON }}"
        );
        let shapes = shapes(&text, 200);
        let band = shapes.iter().position(|shape| shape.title.as_ref().is_some_and(|it| it.starts_with("Layout")));
        let label = shapes[band.unwrap() + 1].text.clone().unwrap();
        assert!(!label.contains('…') && seen.insert(label.clone()), "{layout}: {label}");
    }
}

#[test]
fn a_discard_barrier_claims_aliased_memory() {
    let text = "heap pool
texture first heap=pool flags=ALLOW_RENDER_TARGET initial_layout=RENDER_TARGET
texture second heap=pool flags=ALLOW_RENDER_TARGET initial_layout=UNDEFINED
execute direct {
  clear_rtv first
  texture_barrier second sync=RENDER_TARGET access=NO_ACCESS->RENDER_TARGET layout=UNDEFINED->RENDER_TARGET discard
}";
    assert_has(&titles(text), &["It still counts as RENDER_TARGET, but second now uses its memory."], &[]);
    assert_has(&texts(text, 1400), &["discard barrier"], &[]);
}

#[test]
fn the_inspector_says_what_kind_each_value_is() {
    let row = |commands: &str| after(commands).states(1).remove(0);
    let shown = |commands: &str| (row(commands).state, row(commands).kind, row(commands).tone);
    assert_eq!(shown(SAMPLE), (Some("DIRECT_QUEUE_SHADER_RESOURCE".into()), Some(StatusKind::Layout), Tone::Read));
    assert_eq!(shown(ARGUMENTS), (Some("INDIRECT_ARGUMENT".into()), Some(StatusKind::Access), Tone::Read));
    assert_eq!(shown("draw rtv=old"), (Some("RENDER_TARGET".into()), Some(StatusKind::State), Tone::Write));
    let lost = row("texture_barrier scene");
    assert!(lost.kind.is_none() && lost.written_in.is_none() && lost.reason.plain().starts_with("Nothing is assumed"));
}

#[test]
fn trace_says_what_kind_each_value_is() {
    let text = frame(&[SAMPLE, ARGUMENTS, HAND_OVER].join("\n"));
    let steps = command(&["trace", "--format", "json"], &text).json_lines();
    let kinds = |step: usize| {
        let change = &steps[step]["changes"][0];
        json!([change["before_kind"], change["after_kind"], change["after"], change["cause"]])
    };
    assert_eq!(kinds(1), json!(["layout", "layout", "DIRECT_QUEUE_SHADER_RESOURCE", "barrier"]));
    assert_eq!(kinds(3), json!(["state", "state", "COMMON", "barrier"]));
    assert_eq!(kinds(4), json!(["state", "layout", "COPY_SOURCE", "barrier"]));
    assert_eq!(kinds(5), json!(["access", "access", "COMMON", "submission"]));
    let lines: Vec<String> = command(&["trace"], &text).stdout.lines().map(|line| line.trim().into()).collect();
    let wanted = [
        "data: access COMMON -> INDIRECT_ARGUMENT (barrier)",
        "old: RENDER_TARGET -> COMMON (barrier)",
        "old: state COMMON -> layout COPY_SOURCE (barrier)",
        "data: access INDIRECT_ARGUMENT -> COMMON (end of submission)",
    ];
    assert_has(&lines, &wanted, &[]);
}

#[test]
fn every_step_of_the_cases_has_a_sentence_and_a_picture() {
    for (path, text) in files("tests/cases/enhanced", ".d3ds") {
        let mut document = open(&text);
        for step in 0..=document.step_count() {
            document.apply(Action::GoTo(step));
            let told = document.describe(step).story.joined().plain();
            assert!(told.ends_with('.') && !told.contains("  ") && !told.contains(" ."), "{path:?}: {told}");
            let card = document.barrier_card().map(|card| card.waits.plain()).unwrap_or_default();
            assert!(!card.contains("  "), "{path:?}: {card}");
        }
        assert!(document.picture_at(View::Timeline, 1, 800).is_some());
    }
}
