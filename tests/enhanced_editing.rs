//! Completion, hover and the builder's forms for enhanced barriers.

mod support;

use barrier_lab::internals::d3d12::{Choice, Side};
use barrier_lab::internals::document::Goal;
use barrier_lab::internals::editing::{Control, Draft, Selection, complete, hover, moved};
use barrier_lab::internals::finding::Limits;
use barrier_lab::internals::simulate::{Analysis, analyze};
use barrier_lab::internals::syntax::{Edit, Key, Keyword, Lexer, Span, TokenKind};
use barrier_lab::{Document, Locale};
use support::{diagnostics, faults, files};

const START: &str = "swapchain back
texture scene mips=2 flags=ALLOW_RENDER_TARGET initial_layout=DIRECT_QUEUE_COPY_DEST
texture art
buffer data flags=ALLOW_UNORDERED_ACCESS
buffer staging heap=UPLOAD
";
const DRAWN: &str = "texture_barrier scene sync=NONE->RENDER_TARGET access=NO_ACCESS->RENDER_TARGET \
                     layout=DIRECT_QUEUE_COPY_DEST->RENDER_TARGET\ndraw rtv=scene";

fn on(queue: &str, commands: &str) -> String {
    format!("{START}execute {queue} {{\n{commands}\n}}\n")
}

fn direct(commands: &str) -> String {
    on("direct", commands)
}

/// Of the text without its `^`, with where that was.
fn at_caret(marked: &str) -> (Analysis, u32) {
    (analyze(marked.replace('^', ""), Limits::BROWSER), marked.find('^').unwrap() as u32)
}

fn offered(marked: &str) -> Vec<String> {
    let (analysis, offset) = at_caret(marked);
    let found = complete(&analysis, &analysis.scenario.text, offset);
    found.map_or(Vec::new(), |(_, all)| all.into_iter().map(|completion| completion.text).collect())
}

fn hovered(marked: &str) -> String {
    let (analysis, offset) = at_caret(marked);
    let sentences = hover(&analysis, offset, 0).map_or(Vec::new(), |found| found.1);
    sentences.iter().map(|sentence| sentence.plain()).collect::<Vec<_>>().join(" ")
}

#[test]
fn the_whole_barrier_goes_from_what_happened_to_the_next_use() {
    let aliased = "heap pool
texture first heap=pool flags=ALLOW_UNORDERED_ACCESS initial_layout=DIRECT_QUEUE_SHADER_RESOURCE
texture second heap=pool flags=ALLOW_RENDER_TARGET initial_layout=UNDEFINED
execute direct {\ndraw ps=first\ntexture_barrier second ^\ndraw rtv=second\n}";
    let begun =
        "dispatch uav=data\nbuffer_barrier data sync=COMPUTE_SHADING->SPLIT access=UNORDERED_ACCESS->INDEX_BUFFER";
    for (marked, expected) in [
        (
            direct(&format!("{DRAWN}\ntexture_barrier scene ^\ndraw ps=scene\ndispatch srv=scene")),
            "sync=RENDER_TARGET->PIXEL_SHADING|COMPUTE_SHADING access=RENDER_TARGET->SHADER_RESOURCE \
             layout=RENDER_TARGET->DIRECT_QUEUE_SHADER_RESOURCE",
        ),
        (
            direct(&format!("{DRAWN}\ntexture_barrier scene ^"))
                + "signal direct f 1\nwait compute f 1\nexecute compute { dispatch srv=scene }",
            "sync=RENDER_TARGET->NONE access=RENDER_TARGET->NO_ACCESS layout=RENDER_TARGET->SHADER_RESOURCE",
        ),
        (
            direct("texture_barrier back ^\nclear_rtv back"),
            "sync=NONE->RENDER_TARGET access=NO_ACCESS->RENDER_TARGET layout=PRESENT->RENDER_TARGET",
        ),
        (
            direct(&format!(
                "{}\ntexture_barrier back ^",
                DRAWN.replace("scene", "back").replace("DIRECT_QUEUE_COPY_DEST", "PRESENT")
            )) + "present back",
            "sync=RENDER_TARGET->NONE access=RENDER_TARGET->NO_ACCESS layout=RENDER_TARGET->PRESENT",
        ),
        (
            direct("dispatch uav=data\nbuffer_barrier data ^\ndraw indirect=data"),
            "sync=COMPUTE_SHADING->EXECUTE_INDIRECT access=UNORDERED_ACCESS->INDIRECT_ARGUMENT",
        ),
        (
            direct("dispatch uav=data\ndraw vb=staging\nglobal_barrier ^\ndispatch uav=data srv=staging"),
            "sync=COMPUTE_SHADING access=UNORDERED_ACCESS",
        ),
        (
            direct(&format!("{begun}\ndraw\nbuffer_barrier data ^\ndraw ib=data")),
            "sync=SPLIT->INDEX_INPUT access=UNORDERED_ACCESS->INDEX_BUFFER",
        ),
        (
            on("copy", "copy staging -> art\ntexture_barrier art ^\ncopy art -> data"),
            "sync=COPY access=COPY_DEST->COPY_SOURCE",
        ),
        (
            aliased.into(),
            "sync=PIXEL_SHADING->RENDER_TARGET access=NO_ACCESS->RENDER_TARGET layout=UNDEFINED->RENDER_TARGET discard",
        ),
    ] {
        assert_eq!(offered(&marked)[0], expected, "{marked}");
        assert_eq!(faults(&marked.replace('^', expected)), [], "{marked}");
    }
    assert_eq!(offered(&direct("texture_barrier scene ^")), ["sync=", "access=", "layout=", "discard"]);
    assert_eq!(offered(&direct("buffer_barrier data ^ sync=COPY\ndraw vb=data"))[0], "sync=");
}

/// A valid frame stays free of errors when one of its barriers is typed again from the offer.
#[test]
fn the_offer_can_replace_the_barriers_of_the_valid_cases() {
    let errors = |text: &str| {
        // An `expect` may name another layout that would also do.
        diagnostics(text).iter().filter(|found| found.severity == "error" && !found.rule.starts_with("expect")).count()
    };
    let mut replaced = 0;
    let convert = |text| Document::fix(text, &[Goal::ConvertToEnhanced], Limits::BROWSER, Locale::English).document;
    let cases = files("tests/cases", ".d3ds");
    let valid = cases.iter().filter(|case| errors(&case.1) == 0).map(|case| convert(&case.1).text().to_owned());
    for text in valid.filter(|text| errors(text) == 0) {
        let scenario = analyze(text.as_str(), Limits::BROWSER).scenario;
        let is_plain = |id: &_| scenario.operands_of(*id).len() == 1 && scenario.enhanced_barrier(*id).is_some();
        for id in scenario.statement_ids().filter(is_plain) {
            let values = Span { start: scenario.operands_of(id)[0].span.end, ..scenario[id].span };
            let marked = Edit::apply(&[Edit::replace(values, " ^")], &text);
            if let Some(whole) = offered(&marked).first().filter(|first| first.contains(' ')) {
                assert_eq!(errors(&marked.replace('^', whole)), 0, "{whole}\n{marked}");
                replaced += 1;
            }
        }
    }
    assert!(replaced > 100, "{replaced}");
}

#[test]
fn each_value_starts_with_what_is_real() {
    let first = |values: &str| {
        offered(&direct(&format!("{DRAWN}\ntexture_barrier scene {values}\ncopy scene -> art")))[0].clone()
    };
    for (values, expected) in [
        ("sync=^", "RENDER_TARGET"),
        ("sync=RENDER_TARGET->^", "COPY"),
        ("sync=ALL access=^", "RENDER_TARGET"),
        ("access=RENDER_TARGET -> ^", "COPY_SOURCE"),
        ("sync=ALL,\n  layout=^", "RENDER_TARGET"),
        ("layout=RENDER_TARGET ->\n  ^", "DIRECT_QUEUE_COPY_SOURCE"),
        ("layout=D3D^", "D3D12_BARRIER_LAYOUT_RENDER_TARGET"),
        ("sync=ALL,\n  ^", "access="),
    ] {
        assert_eq!(first(values), expected, "{values}");
    }
    assert_eq!(offered(&direct("texture_barrier back layout=^"))[0], "PRESENT");
    assert_eq!(offered(&direct("buffer_barrier data sync=^"))[0], "NONE");
}

#[test]
fn only_compatible_values_are_offered() {
    for (queue, barrier, expected) in [
        ("copy", "buffer_barrier data sync=ALL->^", "NONE ALL COPY SPLIT"),
        ("copy", "global_barrier sync=ALL->^", "NONE ALL COPY"),
        ("copy", "buffer_barrier data sync=SPLIT->^", "NONE ALL COPY"),
        ("copy", "texture_barrier art layout=COMMON->^", "UNDEFINED COMMON PRESENT"),
        ("direct", "buffer_barrier data sync=ALL->NONE access=COMMON->^", "NO_ACCESS"),
        ("direct", "buffer_barrier staging sync=COPY access=COMMON->^", "COMMON COPY_SOURCE NO_ACCESS"),
        ("direct", "buffer_barrier data sync=ALL->^ access=COMMON->INDEX_BUFFER", "ALL DRAW INDEX_INPUT SPLIT"),
        ("direct", "texture_barrier scene sync=ALL->^,\n access=RENDER_TARGET", "ALL RENDER_TARGET SPLIT"),
        ("direct", "texture_barrier scene sync=COPY access=COPY_SOURCE|^", "COPY_DEST"),
        ("direct", "texture_barrier scene sync=NONE|^", ""),
        ("direct", "texture_barrier scene layout=COMMON|^", ""),
        (
            "direct",
            "texture_barrier scene sync=ALL layout=GENERIC_READ access=COMMON->^",
            "COMMON SHADER_RESOURCE COPY_SOURCE",
        ),
        ("direct", "texture_barrier scene discard layout=^", "UNDEFINED"),
        ("direct", "texture_barrier art sync=RESOLVE access=RESOLVE_DEST layout=COMMON->^", "RESOLVE_DEST"),
        (
            "compute",
            "texture_barrier art sync=ALL access=SHADER_RESOURCE|COPY_SOURCE layout=COMMON->^",
            "COMMON GENERIC_READ COMPUTE_QUEUE_COMMON COMPUTE_QUEUE_GENERIC_READ PRESENT",
        ),
    ] {
        assert_eq!(offered(&on(queue, barrier)).join(" "), expected, "{barrier}");
    }
    let has = |barrier: &str, name: &str| offered(&direct(barrier)).iter().any(|other| other == name);
    assert!(
        has("texture_barrier scene access=^", "RENDER_TARGET")
            && !has("texture_barrier scene,art access=^", "RENDER_TARGET")
    );
    assert!(
        !has("texture_barrier scene sync=^", "DEPTH_STENCIL") && !has("texture_barrier scene access=^", "INDEX_BUFFER")
    );
    // A fault on one side hides nothing on the other.
    assert!(has("texture_barrier scene sync=NONE->ALL access=INDEX_BUFFER->^", "COPY_DEST"));
}

#[test]
fn completion_knows_the_other_places() {
    assert_eq!(offered(&direct("texture_barrier ^")), ["back", "scene", "art"]);
    assert_eq!(offered(&direct("buffer_barrier data,^")), ["data", "staging"]);
    assert_eq!(offered("buffer b initial_layout=^"), ["UNDEFINED"]);
    assert_eq!(
        offered("texture t initial_layout=^ flags=ALLOW_SIMULTANEOUS_ACCESS"),
        ["UNDEFINED", "COMMON", "PRESENT"]
    );
    assert_eq!(offered("texture t flags=ALLOW_DEPTH_STENCIL initial_layout=DEPTH^").len(), 2);
    assert_eq!(offered("texture t initial_layout=DEPTH^"), [""; 0]);
    assert_eq!(offered(&format!("{START}expect scene layout=REN^")), ["RENDER_TARGET"]);
    assert_eq!(offered("texture t layout=ROW^"), ["ROW_MAJOR"]);
    assert_eq!(offered("texture t initial^"), ["initial_layout="]);
    for nothing in ["texture t state=COMMON initial^", "target xbox-one\ntexture t initial^"] {
        assert_eq!(offered(nothing), [""; 0]);
    }
    let enhanced = ["texture_barrier", "buffer_barrier", "global_barrier"];
    assert_eq!(offered(&direct("batch {\nglobal_barrier sync=ALL access=COMMON\n^")), enhanced);
    assert_eq!(offered(&direct("batch {\nuav_barrier *\n^")), ["barrier", "uav_barrier", "alias_barrier"]);
    assert_eq!(offered(&direct("uav_barrier *\nbatch {\n^")).len(), 6);
}

#[test]
fn hover_explains_each_word_of_a_barrier() {
    for (marked, expected) in [
        (
            direct(&DRAWN.replace("rtv=", "rtv=^")),
            "scene is in the layout RENDER_TARGET. The barrier on line 7 set that layout.",
        ),
        (direct(&DRAWN.replace("rtv=", "^rtv=")), "the sync RENDER_TARGET with the access RENDER_TARGET."),
        (direct(&DRAWN.replace("layout=", "^layout=")), "Without this key, the layout stays."),
        (direct("buffer_barrier data sync=ALL->^COPY"), "D3D12_BARRIER_SYNC_COPY = 0x200"),
        (direct("buffer_barrier data sync=ALL,\n access=COMMON->^0x880"), "0x880 = SHADER_RESOURCE|COPY_SOURCE"),
        (
            direct("buffer_barrier data sync=COPY access=COPY_DEST\ncopy staging -> ^data"),
            "data has the access COPY_DEST.",
        ),
        (START.replace("texture scene", "texture ^scene"), "scene starts in the layout DIRECT_QUEUE_COPY_DEST."),
        ("texture t ^layout=ROW_MAJOR".into(), "How the texels are arranged"),
    ] {
        assert!(hovered(&marked).contains(expected), "{}\n{marked}", hovered(&marked));
    }
    for (path, text) in files("tests/cases/enhanced", ".d3ds") {
        let analysis = analyze(text.as_str(), Limits::BROWSER);
        for token in Lexer::new(&text).filter(|token| token.kind == TokenKind::Word && !analysis.scenario.is_damaged) {
            assert!(hover(&analysis, token.span.start, 0).is_some(), "{path:?}: {}", token.span.of(&text));
        }
    }
}

struct Form(Analysis, Draft);

impl Form {
    fn new(marked: &str, keyword: Keyword) -> Self {
        let (analysis, cursor) = at_caret(marked);
        let draft = Draft::new(&analysis.scenario, keyword, Selection::new(&analysis, 0, Some(cursor)));
        Self(analysis, draft)
    }

    fn of(marked: &str) -> Self {
        let (analysis, cursor) = at_caret(marked);
        let selection = Selection::new(&analysis, 0, Some(cursor));
        let span = selection.declaration.unwrap_or_else(|| analysis.scenario[selection.statement.unwrap()].span);
        let draft = Draft::of(&analysis.scenario, span).unwrap();
        Self(analysis, draft)
    }

    fn index(&self, label: &str) -> Option<usize> {
        self.1.fields.iter().position(|field| field.label(Locale::English) == label)
    }

    fn with(self, label: &str, value: &str) -> Self {
        let draft = self.1.with_value(&self.0.scenario, self.index(label).unwrap(), value.into());
        Self(self.0, draft)
    }

    fn saved(&self) -> String {
        Edit::apply(&self.1.change(&self.0.scenario).edits, &self.0.scenario.text)
    }
}

#[test]
fn a_new_barrier_starts_with_the_real_before_side_and_the_next_use() {
    let marked = direct(&format!("{DRAWN}^\ndraw ps=scene"));
    let form = Form::new(&marked, Keyword::TextureBarrier);
    assert!(
        form.1.line().starts_with("texture_barrier scene sync=RENDER_TARGET->PIXEL_SHADING access=RENDER_TARGET->")
    );
    assert_eq!(faults(&form.saved()), []);
    for queue in ["direct", "compute", "copy"] {
        for keyword in [Keyword::TextureBarrier, Keyword::BufferBarrier, Keyword::GlobalBarrier] {
            let saved = Form::new(&on(queue, "copy staging -> data^"), keyword).saved();
            assert_eq!(faults(&saved), [], "{saved}");
        }
    }
}

#[test]
fn the_other_values_of_a_side_follow_a_choice() {
    let start =
        || Form::new(&direct(&format!("{DRAWN}^\ndraw ps=scene")), Keyword::TextureBarrier).with("Resources", "scene");
    let after = |form: Form| {
        let (line, values) = (form.1.line(), Key::SIDED.iter());
        let statement = barrier_lab::internals::syntax::Statement::at(&line, Span::new(0, line.len()));
        values.map(|&key| statement.side(key, Side::After).unwrap().as_str().to_owned()).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(after(start().with("Access after", "COPY_SOURCE")), "COPY COPY_SOURCE COPY_SOURCE");
    assert_eq!(after(start().with("Layout after", "RESOLVE_SOURCE")), "RESOLVE RESOLVE_SOURCE RESOLVE_SOURCE");
    assert_eq!(after(start().with("Sync after", "NONE")), "NONE NO_ACCESS DIRECT_QUEUE_SHADER_RESOURCE");
    assert_eq!(
        after(start().with("Sync after", "PIXEL_SHADING|COPY")),
        "PIXEL_SHADING|COPY SHADER_RESOURCE|COPY_SOURCE GENERIC_READ"
    );
    let discarding = start().with("Variant", "discard").1.line();
    assert!(discarding.contains("access=NO_ACCESS->") && discarding.contains("layout=UNDEFINED->"), "{discarding}");
    let unchanged = start().with("Layout after", "");
    assert!(!unchanged.1.line().contains("layout="));
    assert!(unchanged.with("Layout after", "COPY_DEST").1.line().ends_with("layout=RENDER_TARGET->COPY_DEST"));
}

#[test]
fn every_choice_of_a_form_gives_a_valid_barrier() {
    for (queue, keyword) in
        [("direct", Keyword::TextureBarrier), ("compute", Keyword::BufferBarrier), ("direct", Keyword::GlobalBarrier)]
    {
        let start = || Form::new(&on(queue, "copy staging -> data^"), keyword);
        for label in ["Sync after", "Access after", "Layout after"] {
            let choices = match start().index(label).map(|index| start().1.fields[index].control.clone()) {
                Some(Control::Choice(choices)) => choices,
                Some(Control::Joined { bits, alone }) => [bits, alone].concat(),
                _ => continue,
            };
            assert!(choices.len() > 4, "{choices:?}");
            for choice in choices.iter().filter(|choice| *choice != "SPLIT") {
                let saved = start().with(label, choice).saved();
                assert!(saved.contains(choice.as_str()) && faults(&saved).is_empty(), "{choice}\n{saved}");
            }
        }
    }
}

#[test]
fn a_form_changes_only_what_is_chosen() {
    let marked =
        direct("^texture_barrier art access=COPY_DEST -> COPY_SOURCE,\n  sync=D3D12_BARRIER_SYNC_COPY  # mine");
    let expected = direct("texture_barrier art access=COPY_DEST sync=D3D12_BARRIER_SYNC_COPY  # mine");
    assert_eq!(Form::of(&marked).with("Access after", "COPY_DEST").saved(), expected);
    let renamed = Form::of(&direct(DRAWN).replace("texture scene", "^texture scene")).with("Name", "RENDER_TARGET");
    assert_eq!(renamed.saved(), direct(DRAWN).replace("scene", "RENDER_TARGET"));
    let namesake = "^buffer COPY\nexecute copy { buffer_barrier COPY sync=COPY->COPY access=COMMON }";
    assert!(Form::of(namesake).with("Name", "b").saved().ends_with("buffer_barrier b sync=COPY->COPY access=COMMON }"));
}

#[test]
fn a_declaration_has_a_state_or_an_initial_layout() {
    let form = Form::of("^texture t state=COPY_DEST").with("initial_layout", "COPY_DEST");
    assert_eq!(form.saved(), "texture t initial_layout=COPY_DEST");
    let is_rare = |text: &str, label: &str| {
        let form = Form::new(text, Keyword::Texture);
        form.index(label).map(|index| form.1.fields[index].is_rare)
    };
    let enhanced = format!("{START}^");
    assert_eq!([is_rare(&enhanced, "initial_layout"), is_rare(&enhanced, "state")], [Some(false), Some(true)]);
    assert_eq!([is_rare("^", "initial_layout"), is_rare("target xbox-one^", "initial_layout")], [Some(true), None]);
}

#[test]
fn legacy_and_enhanced_barriers_never_share_a_batch() {
    let global = "global_barrier sync=ALL access=COMMON";
    for (inside, other) in [("uav_barrier *", Keyword::GlobalBarrier), (global, Keyword::UavBarrier)] {
        for batch in [format!("^batch {{\n{inside}\n}}"), format!("batch {{\n^{inside}\n}}")] {
            let Form(analysis, draft) = Form::new(&direct(&batch), other);
            for destination in 0..draft.destinations.len() {
                let edits = draft.with_destination(&analysis.scenario, destination).change(&analysis.scenario).edits;
                let text = Edit::apply(&edits, &analysis.scenario.text);
                assert!(faults(&text).iter().all(|fault| fault.1 != "misplaced-statement"), "{text}");
            }
        }
    }
    let (analysis, cursor) = at_caret(&direct(&format!("batch {{\nuav_barrier *\n}}\n^{global}")));
    let up = moved(&analysis.scenario, analysis.scenario.statement_at(cursor).unwrap(), true).unwrap();
    let text = Edit::apply(&up.edits, &analysis.scenario.text);
    assert!(text.find(global) < text.find(Keyword::Batch.name()), "{text}");
}
