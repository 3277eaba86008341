//! Completion, hover, and the edits behind the builder's menus.

mod support;

use barrier_lab::Locale;
use barrier_lab::internals::d3d12::{Choice, Surface};
use barrier_lab::internals::editing::{
    ASSIST, Control, Draft, Field, Preview, Selection, Setting, complete, declarations, deleted, hover, moved,
};
use barrier_lab::internals::finding::Limits;
use barrier_lab::internals::simulate::{Analysis, analyze};
use barrier_lab::internals::syntax::{Edit, Key, Keyword, Lexer, TokenKind};

const START: &str = "buffer mesh
texture \"my art\" mips=3
texture scene mips=2 flags=ALLOW_RENDER_TARGET state=RENDER_TARGET
";

/// The text without its `^`, and where that was.
fn at_caret(rest: &str) -> (String, u32) {
    let text = [START, rest].concat();
    (text.replace('^', ""), text.find('^').unwrap() as u32)
}

/// The analysis is of the declarations alone, as if the checker lagged behind.
fn completions(rest: &str) -> Vec<String> {
    let (text, offset) = at_caret(rest);
    let found = complete(&analyze(START, Limits::BROWSER), &text, offset);
    found.map_or(Vec::new(), |(_, all)| all.into_iter().map(|completion| completion.text).collect())
}

fn hovered(rest: &str, step: u32) -> String {
    let (text, offset) = at_caret(rest);
    let found = hover(&analyze(text, Limits::BROWSER), offset, step);
    found.map_or(String::new(), |(_, all)| all.iter().map(ToString::to_string).collect::<Vec<_>>().join(" "))
}

#[test]
fn the_real_before_state_comes_first() {
    assert_eq!(completions("execute direct {\n  barrier scene ^\n}")[0], "RENDER_TARGET");
    assert_eq!(completions("execute direct { barrier scene ^ }")[0], "RENDER_TARGET");
    let promoted = "execute direct {\n  draw vb=mesh ib=mesh\n";
    assert_eq!(completions(&[promoted, "  barrier mesh ^"].concat())[0], "VERTEX_AND_CONSTANT_BUFFER|INDEX_BUFFER");
    assert_eq!(completions(&[promoted, "}\nexecute direct {\n  barrier mesh ^\n}"].concat())[0], "COMMON");
    let part = "execute direct {\n  barrier scene[1] -> COPY_SOURCE\n  barrier scene[mip=1] C^ -> COMMON\n}";
    assert_eq!(completions(part)[0], "COPY_SOURCE");
    assert_eq!(completions("execute direct {\n  barrier scene D3D^\n}")[0], "D3D12_RESOURCE_STATE_RENDER_TARGET");
}

#[test]
fn states_that_the_resource_cannot_be_in_come_last() {
    let is_ahead = |resource: &str, state: &str| {
        let all = completions(&format!("execute direct {{\n  barrier {resource} COMMON -> ^\n}}"));
        let rank = |state: &str| all.iter().position(|other| other == state).unwrap();
        rank(state) < rank("COPY_SOURCE")
    };
    assert!(is_ahead("scene", "RENDER_TARGET") && is_ahead("mesh", "INDEX_BUFFER"));
    assert!(!is_ahead("scene[mip=1]", "INDEX_BUFFER") && !is_ahead("\"my art\"", "RENDER_TARGET"));
}

#[test]
fn the_after_state_is_what_the_next_use_needs() {
    let text = "execute direct {\n  barrier scene RENDER_TARGET -> ^\n  draw ps=scene\n}";
    assert_eq!(completions(text)[0], "PIXEL_SHADER_RESOURCE");
}

#[test]
fn completion_knows_the_place() {
    assert_eq!(completions("te^"), ["texture", "execute", "write_subresource"]);
    assert_eq!(completions("execute direct {\n  dr^"), ["draw"]);
    assert!(completions("execute direct { batch { ^").iter().all(|keyword| keyword.ends_with("barrier")));
    assert_eq!(completions("execute direct {\n  draw rtv=^")[0], "scene");
    assert_eq!(completions("execute direct {\n  draw ps=scene,\n    \"my^"), ["\"my art\""]);
    assert_eq!(completions("execute direct {\n  draw dsv=scene ds^"), ["dsv_read="]);
    assert_eq!(completions("repeat 2 { execute direct { for m in 0..1 { draw ps=scene[mip=^"), ["m", "frame"]);
    assert_eq!(completions("execute direct { draw ps=scene[^"), ["mip=", "slice=", "plane="]);
    assert_eq!(completions("texture t flags=ALLOW_RENDER_TARGET | allow_un^"), ["ALLOW_UNORDERED_ACCESS"]);
    assert_eq!(completions("heap h flags=DENY_B^"), ["DENY_BUFFERS"]);
    assert_eq!(completions("texture t format=D32_FLOAT_^"), ["D32_FLOAT_S8X24_UINT"]);
    assert_eq!(completions("wait c^"), ["compute", "copy", "cpu", "direct"]);
    assert_eq!(completions("allow missing-u^"), ["missing-uav-barrier"]);
    assert_eq!(completions("target xbox-^"), ["xbox-one"]);
    assert_eq!(completions("feature ResourceHeapTier=^"), ["1", "2"]);
    for nothing in ["texture ^", "# dr^", "texture t state=PRESERVE^", "execute direct { copy mesh ^"] {
        assert_eq!(completions(nothing), [""; 0], "{nothing}");
    }
}

#[test]
fn hover_tells_the_state_in_the_chosen_frame() {
    let text = "repeat 2 {\n  execute direct {\n    barrier ^scene[0] -> COPY_SOURCE\n  }\n}";
    let first = "Texture, `256x256` `R8G8B8A8_UNORM`, 2 mips Flags: `ALLOW_RENDER_TARGET` \
                 At this line, `scene[mip=0]` is in `RENDER_TARGET`. It was created in that state on line 3.";
    assert_eq!(hovered(text, 1), first);
    assert!(hovered(text, 3).ends_with("in `COPY_SOURCE`. The barrier on line 6 set that state."));
}

#[test]
fn hover_decodes_constants_and_numbers() {
    assert!(
        hovered("texture t state=^0xC0", 0).starts_with("`0xC0 = NON_PIXEL_SHADER_RESOURCE|PIXEL_SHADER_RESOURCE`")
    );
    assert!(hovered("texture t state=copy_^dest", 0).starts_with("`D3D12_RESOURCE_STATE_COPY_DEST = 0x400`"));
    assert!(
        hovered("target xbox-one\ntexture d flags=ALLOW_DEPTH_STENCIL state=^0x400000", 0).contains("COMPRESSED_DEPTH")
    );
    assert!(hovered("buffer b size=^8MB", 0).ends_with("8,388,608 bytes."));
    assert!(
        hovered("texture a mips=3 array=2\nexecute direct { discard a[^4] }", 0).contains("mip 1, slice 1, plane 0")
    );
    assert!(hovered("allow missing-^uav-barrier", 0).contains("`missing-uav-barrier`"));
    assert_eq!(hovered("# ^scene", 0), "");
}

#[test]
fn every_keyword_and_key_has_words() {
    let switches = Keyword::ALL.iter().flat_map(|keyword| keyword.switches()).map(|word| format!("switch/{word}"));
    let keys =
        Keyword::names().map(|name| format!("keyword/{name}")).chain(Key::names().map(|name| format!("key/{name}")));
    keys.chain(switches).for_each(|key| assert!(ASSIST.of(Locale::English).entry(&key).is_some(), "{key}"));
}

#[test]
fn every_word_of_the_examples_has_a_hover() {
    for (path, text) in support::files("static/examples", ".d3ds") {
        let analysis = analyze(text.as_str(), Limits::BROWSER);
        for token in Lexer::new(&text).filter(|token| matches!(token.kind, TokenKind::Word | TokenKind::Number)) {
            let found = hover(&analysis, token.span.start, 0).map_or(Vec::new(), |found| found.1);
            let line = analysis.scenario.lines().line_of(token.span.start);
            assert!(!found.is_empty(), "{path:?}:{line}: {}", token.span.of(&text));
        }
    }
}

#[test]
fn no_text_makes_them_panic() {
    let (cases, rng) = (support::files("tests/cases", ".d3ds"), &mut fastrand::Rng::with_seed(5));
    let limits = Limits { steps: 2000, resources: 200, ..Limits::BROWSER };
    for pair in cases.windows(2) {
        let text = support::random::mutated(rng, &pair[0].1, &pair[1].1);
        let analysis = analyze(text.as_str(), limits);
        for _ in 0..20 {
            let offset = rng.u32(..=text.len() as u32 + 1);
            let hovered = hover(&analysis, offset, rng.u32(..20)).map(|found| found.0);
            let completed = complete(&analysis, &text, offset).map(|found| found.0);
            hovered.into_iter().chain(completed).for_each(|span| assert!(text.get(span.range()).is_some()));
        }
    }
}

fn filled(draft: Draft, analysis: &Analysis, values: &[(&str, &str)]) -> Draft {
    values.iter().fold(draft, |draft, (label, value)| {
        let index = draft.fields.iter().position(|field| field.label(Locale::English) == *label).unwrap();
        draft.with_value(&analysis.scenario, index, (*value).into())
    })
}

/// Adds a statement as the page does, and puts the cursor on it.
fn add((text, cursor): (String, u32), keyword: Keyword, values: &[(&str, &str)]) -> (String, u32) {
    let analysis = analyze(text.as_str(), Limits::BROWSER);
    let draft = Draft::new(&analysis.scenario, keyword, Selection::new(&analysis, 0, Some(cursor)));
    let change = filled(draft, &analysis, values).change(&analysis.scenario);
    (Edit::apply(&change.edits, &text), change.offset)
}

#[test]
fn a_new_statement_goes_into_the_block_just_added() {
    use Keyword::*;
    let built = |start: &str, keywords: &[Keyword]| {
        let start = (start.replace('^', ""), start.find('^').unwrap() as u32);
        let (text, _) = keywords.iter().fold(start, |built, &keyword| add(built, keyword, &[]));
        text.split_whitespace().collect::<Vec<_>>().join(" ")
    };
    assert_eq!(built("^", &[Execute, Pass, Draw]), "execute direct { pass main { draw } }");
    assert_eq!(built("^", &[Pass, Draw, Dispatch]), "pass main { execute direct { draw dispatch } }");
    assert_eq!(built("^", &[Repeat, Execute, For, Draw]), "repeat 3 { execute direct { for m in 0..3 { draw } } }");
    assert_eq!(built("execute direct { ^dispatch }", &[Pass, Draw]), "execute direct { pass main { dispatch draw } }");
    assert_eq!(
        built("buffer b\nexecute direct {\n^draw\n}", &[Batch, UavBarrier, Dispatch]),
        "buffer b execute direct { draw batch { uav_barrier b } dispatch }"
    );
    assert_eq!(built("execute direct {\npass p {\n^\n}\n}", &[Draw]), "execute direct { pass p { draw } }");
    assert_eq!(built("execute direct {\npass p {\n}\n^\n}", &[Draw]), "execute direct { pass p { } draw }");
}

#[test]
fn the_selection_is_what_the_cursor_is_on() {
    let selected = |rest: &str| {
        let (text, cursor) = at_caret(rest);
        let analysis = analyze(text.as_str(), Limits::BROWSER);
        let selection = Selection::new(&analysis, 1, Some(cursor));
        let span = selection.declaration.or(selection.statement.map(|statement| analysis.scenario[statement].span));
        span.unwrap().of(&text).to_owned()
    };
    assert_eq!(selected("que^ue async compute\nexecute async { dispatch }"), "queue async compute");
    assert_eq!(selected("heap pool  # mine^\nexecute direct { draw }"), "heap pool");
    assert_eq!(selected("execute direct { draw }\n^  buffer late\n"), "buffer late");
    assert_eq!(selected("execute direct { draw ps=scene,\n ^mesh }"), "draw ps=scene,\n mesh");
    assert_eq!(selected("execute direct {\n  pass ^p { draw }\n}"), "pass p");
    let text = "heap pool\nqueue async compute\nbuffer b\nexecute async { dispatch }";
    let listed = declarations(&analyze(text, Limits::BROWSER).scenario, 9);
    assert!(listed.iter().map(|span| span.of(text)).eq(text.lines().take(3)));
}

#[test]
fn a_scenario_is_built_from_nothing() {
    let steps: &[(Keyword, &[(&str, &str)])] = &[
        (Keyword::Texture, &[("Name", "my scene"), ("flags", "ALLOW_RENDER_TARGET"), ("state", "RENDER_TARGET")]),
        (Keyword::Swapchain, &[]),
        (Keyword::ClearRtv, &[]),
        (Keyword::Barrier, &[]),
        (Keyword::Execute, &[]),
        (Keyword::Barrier, &[("Resources", "back"), ("After", "RENDER_TARGET")]),
        (Keyword::Pass, &[]),
        (Keyword::Signal, &[]),
        (Keyword::Wait, &[("Queue", "cpu")]),
    ];
    let (text, _) = steps.iter().fold((String::new(), 0), |built, (keyword, values)| add(built, *keyword, values));
    let expected = "texture \"my scene\" flags=ALLOW_RENDER_TARGET state=RENDER_TARGET
swapchain back
execute direct {
  clear_rtv \"my scene\"
  barrier \"my scene\" RENDER_TARGET -> PIXEL_SHADER_RESOURCE
}
execute direct {
  pass main {
    barrier back PRESENT -> RENDER_TARGET
  }
}
signal direct done 1
wait cpu done 1
";
    assert_eq!(text, expected);
}

#[test]
fn a_form_gives_back_every_statement_of_the_cases() {
    let words = |text: &str| -> Vec<String> {
        let tokens = Lexer::new(text).filter(|token| !matches!(token.kind, TokenKind::Comment | TokenKind::Newline));
        tokens.map(|token| token.span.of(text).to_lowercase()).collect()
    };
    for (path, text) in
        support::files("tests/cases", ".d3ds").into_iter().chain(support::files("static/examples", ".d3ds"))
    {
        let scenario = analyze(text.as_str(), Limits::BROWSER).scenario;
        let declarations = scenario.declarations.iter().map(|declaration| declaration.span);
        let spans = declarations.chain(scenario.statements.iter().map(|statement| statement.span));
        for span in spans.filter(|span| !scenario.is_damaged && span.of(&text) != "}") {
            let line = Draft::of(&scenario, span).unwrap().line();
            if let Some(barrier) = scenario.statement_with(span).and_then(|id| scenario.enhanced_barrier(id)) {
                // Its form drops the commas that continue a line, and writes `A->A` as `A`.
                let again = analyze(Edit::apply(&[Edit::replace(span, line)], &text), Limits::BROWSER).scenario;
                assert_eq!(again.enhanced_barrier(again.statement_at(span.start).unwrap()), Some(barrier), "{path:?}");
                assert_eq!(again.operands.len(), scenario.operands.len(), "{path:?}");
            } else {
                assert_eq!(words(&line), words(span.of(&text)), "{path:?}");
            }
        }
    }
}

/// The text after the statement at `^` is changed, and the dialog's preview.
fn changed(marked: &str, values: &[(&str, &str)]) -> (String, Preview) {
    let text = marked.replace('^', "");
    let analysis = analyze(text.as_str(), Limits::BROWSER);
    let selection = Selection::new(&analysis, 0, marked.find('^').map(|cursor| cursor as u32));
    let span = selection.declaration.unwrap_or_else(|| analysis.scenario[selection.statement.unwrap()].span);
    let draft = filled(Draft::of(&analysis.scenario, span).unwrap(), &analysis, values);
    (Edit::apply(&draft.change(&analysis.scenario).edits, &text), draft.preview(&analysis, Some(Limits::BROWSER)))
}

#[test]
fn the_uses_of_a_name_follow_it_and_its_namesakes_stay() {
    // `%` marks what is renamed. Every `x` is a namesake of another kind, or in another loop.
    for (label, pattern) in [
        ("Name", "heap x\n^texture % heap=x mips=2 # x\nexecute direct { for x in 0..1 { draw ps=%[x],%[mip=x] } }"),
        ("Name", "^heap %\nbuffer x heap=%"),
        ("Name", "^queue % direct\nswapchain x queue=%\nexecute % { draw }\nsignal % x 1\nwait cpu x 1"),
        ("Fence", "queue x copy\nsignal x % 1\n^wait cpu % 1\nsignal x other 1"),
        ("Name", "target xbox-one\n^host % values=1\nexecute direct { write_gds % -> gds[0] }\ncpu_free %"),
        ("Name", "exercise edit=barrier { goal overlap=%,y }\nexecute direct { ^pass % { draw } pass y { draw } }"),
        (
            "Variable",
            "texture x mips=4 count=2\nexecute direct {\n^for % in 0..1 {\ndraw ps=x@(%+1)[mip=%] rect=%,0,2*%,1\n\
             for x in 0..% { draw ps=x@x[x] }\n}\nfor x in 0..1 { draw ps=x@x }\n}",
        ),
        ("Variable", "target xbox-one\nexecute direct { ^for % in 0..1 { write_gds % -> gds[%]\ndraw gds[%]+=% } }"),
    ] {
        for (typed, written) in [("new", "new"), ("my name", "\"my name\"")] {
            let (text, preview) = changed(&pattern.replace('%', "x"), &[(label, typed)]);
            assert_eq!(text, pattern.replace('%', written).replace('^', ""));
            assert!(preview.can_save && preview.renaming.is_some(), "{pattern}");
        }
    }
}

#[test]
fn renaming_anything_in_the_cases_keeps_their_problems() {
    for (path, text) in support::files("tests/cases", ".d3ds").into_iter().step_by(3) {
        let (analysis, expected) = (analyze(text.as_str(), Limits::BROWSER), support::faults(&text));
        let scenario = &analysis.scenario;
        for span in declarations(scenario, 4).into_iter().chain(scenario.statements.iter().map(|each| each.span)) {
            let Some(draft) = Draft::of(scenario, span).filter(|_| !scenario.is_damaged) else { continue };
            let is_name = |label: &str| matches!(label, "Name" | "Fence" | "Variable");
            let is_free =
                |field: &Field| is_name(field.label(Locale::English)) && matches!(field.control, Control::Text(_));
            if let Some(index) = draft.fields.iter().position(is_free) {
                let renamed =
                    Edit::apply(&draft.with_value(scenario, index, "renamed".into()).change(scenario).edits, &text);
                let rules = |problems: &[(u32, &'static str)]| Vec::from_iter(problems.iter().map(|problem| problem.1));
                assert_eq!(rules(&support::faults(&renamed)), rules(&expected), "{path:?}\n{renamed}");
            }
        }
    }
}

#[test]
fn states_are_judged_on_a_kind_of_resource_only_where_that_is_known() {
    let text = "buffer a\nresource b\nexecute direct {\nbarrier a -> COPY_DEST\nbarrier b -> COPY_DEST\n}";
    let scenario = analyze(text, Limits::BROWSER).scenario;
    let surface = |index: usize| Draft::of(&scenario, scenario.statements[index].span).unwrap().surface(&scenario);
    assert_eq!([1, 2].map(surface), [Some(Surface::Buffer), None]);
}

#[test]
fn a_taken_name_is_refused() {
    for (text, label, name) in [
        ("^texture a\nbuffer b", "Name", "b"),
        ("texture a\n^buffer b", "Name", "\"a\""),
        ("^heap a\nheap b", "Name", "b"),
        ("^heap a", "Name", "upload"),
        ("^queue a copy", "Name", "direct"),
        ("^for a in 0..1 { for b in 0..1 { } }", "Variable", "b"),
        ("repeat 2 { ^for a in 0..1 { } }", "Variable", "frame"),
    ] {
        let (_, preview) = changed(text, &[(label, name)]);
        assert!(!preview.can_save && preview.problems[0].1.plain().contains("is already"), "{text}");
    }
    let (text, preview) = changed("texture a\n^texture a\nexecute direct { draw ps=a }", &[("Name", "b")]);
    assert_eq!((text.as_str(), preview.can_save), ("texture a\ntexture b\nexecute direct { draw ps=a }", true));
    let (text, preview) = changed("signal direct a 1\nsignal copy b 1\n^wait cpu a 1", &[("Fence", "b")]);
    assert_eq!((text.as_str(), preview.can_save), ("signal direct a 1\nsignal copy b 1\nwait cpu b 1", true));
}

#[test]
fn the_preview_shows_new_problems_anywhere_but_no_old_ones() {
    let text = "^texture a mips=2\ntexture b\nexecute direct {\n  draw ps=a[1]\n  draw rtv=b\n}";
    assert_eq!(changed(text, &[("Name", "longer")]).1.problems, []);
    let problems = changed(text, &[("mips", "1")]).1.problems;
    assert!(problems.len() == 1 && problems[0].1.plain().starts_with("Error on line 4:"), "{problems:?}");
}

#[test]
fn statements_move_and_go_with_what_belongs_to_them() {
    let text =
        "execute direct {\n  pass p {\n    draw\n  }\n}\nexecute compute {\n  allow cpu-race\n  dispatch  # mine\n}\n";
    let scenario = analyze(text, Limits::BROWSER).scenario;
    let at = |word: &str| scenario.statement_at(text.find(word).unwrap() as u32).unwrap();
    let move_it = |word, is_up| moved(&scenario, at(word), is_up).map(|change| Edit::apply(&change.edits, text));
    let up =
        "execute direct {\n  pass p {\n    draw\n  }\n  allow cpu-race\n  dispatch  # mine\n}\nexecute compute {\n}\n";
    assert_eq!(move_it("dispatch", true).unwrap(), up);
    assert_eq!(move_it("dispatch", false), None);
    let (first, second) = text.split_at(text.find("execute compute").unwrap());
    assert_eq!(move_it("execute direct", false).unwrap(), [second, first].concat());
    let delete = |word| Edit::apply(&deleted(&scenario, scenario[at(word)].span), text);
    assert_eq!(delete("pass"), ["execute direct {\n  draw\n}\n", second].concat());
    assert_eq!(delete("execute compute"), first);
    assert_eq!(delete("dispatch"), [first, "execute compute {\n  # mine\n}\n"].concat());
}

#[test]
fn a_switch_tells_what_it_would_break_and_can_be_undone() {
    let text = "# Title\nheap pool\nbuffer b heap=UPLOAD state=COMMON\n";
    let scenario = analyze(text, Limits::BROWSER).scenario;
    let outcomes =
        |all: Vec<Setting>| all.iter().map(|one| one.outcome(&scenario, Limits::BROWSER)).collect::<Vec<_>>();
    assert_eq!(outcomes(Setting::heap_tiers(&scenario)), ["no errors", "1 error"]);
    assert_eq!(outcomes(Setting::sdk_versions(&scenario)), ["no errors", "no errors", "no errors", "1 error"]);
    let tier_one = Edit::apply(&Setting::heap_tiers(&scenario)[1].edits, text);
    assert!(tier_one.starts_with("# Title\nfeature ResourceHeapTier=1\nheap"));
    assert_eq!(
        Edit::apply(&Setting::heap_tiers(&analyze(tier_one.as_str(), Limits::BROWSER).scenario)[0].edits, &tier_one),
        text
    );
    let console = Edit::apply(&Setting::targets(&scenario)[2].edits, text);
    assert!(console.starts_with("# Title\ntarget xbox-one\nconsole one-x\nheap"));
    let back = Edit::apply(&Setting::targets(&analyze(console.as_str(), Limits::BROWSER).scenario)[0].edits, &console);
    assert!(back.starts_with("# Title\ntarget pc\nheap"));
}
