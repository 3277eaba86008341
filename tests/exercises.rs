//! The judge of exercises, and predictions as questions.

mod support;

use barrier_lab::Locale;
use barrier_lab::internals::course::{Question, Starter, Totals};
use barrier_lab::internals::finding::{Limits, Severity};
use barrier_lab::internals::simulate::analyze;
use support::{command, random};

const STARTER: &str = r#"heap pool size=1MB
texture scene format=R8G8B8A8_UNORM flags=ALLOW_RENDER_TARGET state=RENDER_TARGET
texture screen flags=ALLOW_RENDER_TARGET state=RENDER_TARGET
repeat 2 {
  execute direct {
    draw rtv=scene
    # first
    draw rtv=screen ps=scene
    # second
  }
}
expect scene state=RENDER_TARGET
exercise edit=barrier {
  goal warnings=0 barriers<=4
  hint "Who reads `scene`?"
}
"#;
const THERE: &str = "barrier scene RENDER_TARGET -> PIXEL_SHADER_RESOURCE";
const BACK: &str = "barrier scene PIXEL_SHADER_RESOURCE -> RENDER_TARGET";

fn answer() -> String {
    STARTER.replace("# first", THERE).replace("# second", BACK)
}

#[track_caller]
fn changed(text: &str, from: &str, to: &str) -> String {
    assert!(text.contains(from), "no {from} in {text}");
    text.replacen(from, to, 1)
}

/// Each unmet goal with its shortfall.
fn unmet(starter: &str, answer: &str) -> Vec<String> {
    let (judge, analysis) =
        (Starter::read(starter, Limits::BROWSER, Locale::English).unwrap(), analyze(answer, Limits::BROWSER));
    let remarks = judge.judge(&analysis).goals;
    let unmet: Vec<String> =
        remarks.into_iter().filter_map(|remark| Some(format!("{} {}", remark.goal, remark.shortfall?))).collect();
    assert_eq!(support::is_solved(starter, &analysis), unmet.is_empty());
    unmet
}

/// Of a text that is its own starter.
fn totals(text: &str) -> Totals {
    let text = format!("{text}\nexercise edit=barrier {{\n}}");
    Starter::read(&text, Limits::BROWSER, Locale::English)
        .unwrap()
        .judge(&analyze(text.as_str(), Limits::BROWSER))
        .totals
}

const NONE: [&str; 0] = [];

#[test]
fn the_starter_fails_and_the_answer_passes() {
    assert_eq!(unmet(STARTER, STARTER), ["No errors. You have 1."]);
    assert_eq!(unmet(STARTER, &answer()), NONE);
    assert!(!support::is_solved("buffer a", &analyze("buffer a", Limits::BROWSER)));
}

#[test]
fn spelling_does_not_matter() {
    let respellings = [
        ("draw rtv=screen ps=scene", "DRAW   ps = \"scene\"\trtv=screen // the room"),
        (
            "flags=ALLOW_RENDER_TARGET state=RENDER_TARGET",
            "state=0x4u flags=(d3d12_resource_flag_allow_render_target|NONE)",
        ),
        ("R8G8B8A8_UNORM", "dxgi_format_r8g8b8a8_unorm"),
        ("size=1MB", "size=1024 kb flags=NONE"),
        ("size=1MB", "size=0x100000"),
        ("repeat 2 {", "\n\nRepeat 0x2\n{"),
        ("  hint \"Who reads `scene`?\"\n", ""),
        ("heap", "\u{FEFF}heap"),
    ];
    for (from, to) in respellings {
        assert_eq!(unmet(STARTER, &changed(&answer(), from, to)), NONE, "{to}");
    }
    assert_eq!(unmet(STARTER, &answer().replace('\n', "\r\n").replace("  ", "\u{A0}")), NONE);
}

#[test]
fn barriers_may_come_in_blocks_of_their_own() {
    for wrapper in ["batch {\n@\n}", "for n in 1..1 { batch { @ } }", "pass fix { @ }"] {
        assert_eq!(unmet(STARTER, &changed(&answer(), THERE, &wrapper.replace('@', THERE))), NONE, "{wrapper}");
    }
    let later = changed(&answer(), BACK, &format!("}}\nexecute direct {{ {BACK}"));
    assert_eq!(unmet(STARTER, &later), NONE);
}

#[test]
fn each_cheat_is_named() {
    let cheats = [
        ("    draw rtv=screen ps=scene\n", "", "`draw rtv=screen ps=scene` is missing or out of place."),
        ("draw rtv=screen ps=scene", "# draw rtv=screen ps=scene", "`draw rtv=screen ps=scene` is missing"),
        (" ps=scene", "", "On line 8 the starter has `draw rtv=screen ps=scene`."),
        ("repeat 2", "repeat 1", "On line 4 the starter has `repeat 2`."),
        ("state=RENDER_TARGET", "state=COMMON", "On line 2 the starter has"),
        ("flags=ALLOW_RENDER_TARGET", "flags=ALLOW_RENDER_TARGET|ALLOW_SIMULTANEOUS_ACCESS", "On line 2"),
        ("texture screen", "texture Screen", "On line 3"),
        ("barriers<=4", "barriers<=40", "the starter has `goal warnings=0 barriers<=4`."),
        ("barriers<=4", "barriers=4", "the starter has `goal"),
        ("edit=barrier", "edit=barrier,draw", "the starter has `exercise edit=barrier`."),
        ("expect scene state=RENDER_TARGET\n", "", "`expect scene state=RENDER_TARGET` is missing"),
        (
            "    draw rtv=scene\n",
            "    draw rtv=scene\n    clear_rtv scene\n",
            "What is on line 7 is not in the starter.",
        ),
        ("    draw rtv=scene\n", "    for n in 1..1 { draw rtv=scene }\n", "What is on line 6 is not in the starter."),
        ("    draw rtv=scene\n", "    draw rtv=scene\n    uav_barrier *\n", "What is on line 7"),
        ("heap pool", "target xbox-one\nheap pool", "What is on line 1"),
        (THERE, "barrier scene -> PIXEL_SHADER_RESOURCE", "The barrier on line 7 must name its before state"),
        (THERE, "expect_fault wrong-state", "The `expect_fault` on line 7 hides a problem"),
        (THERE, "allow wrong-state", "The `allow` on line 7 hides a problem"),
    ];
    for (from, to, reproach) in cheats {
        let unmet = unmet(STARTER, &changed(&answer(), from, to));
        assert!(unmet[0].starts_with("Change only `barrier`. ") && unmet[0].contains(reproach), "{to}: {unmet:?}");
    }
    let swapped = answer().replace("draw rtv=scene\n", "@").replace("draw rtv=screen ps=scene\n", "draw rtv=scene\n");
    assert!(unmet(STARTER, &swapped.replace('@', "draw rtv=screen ps=scene\n"))[0].contains("On line 6"));
    assert!(unmet(STARTER, "")[0].contains("`heap pool size=1MB` is missing"));
}

#[test]
fn an_editable_key_frees_that_key_alone_and_never_an_expectation() {
    let starter = "texture a state=COMMON\nexpect a state=COPY_DEST\nexercise edit=state {\n}";
    assert_eq!(unmet(starter, &changed(starter, "COMMON", "COPY_DEST")), NONE);
    assert_eq!(unmet(starter, &changed(starter, "COPY_DEST", "COMMON")).len(), 1);
    assert_eq!(unmet(starter, &changed(starter, "COMMON", "COPY_DEST mips=2")).len(), 1);
}

#[test]
fn frames_that_hold_only_barriers_still_cannot_be_cut() {
    let starter =
        "texture a\nrepeat 2 { execute direct { barrier a COMMON -> COPY_DEST } }\nexercise edit=barrier {\n}";
    assert_eq!(unmet(starter, starter), ["No errors. You have 1."]);
    assert!(unmet(starter, &changed(starter, "repeat 2", "repeat 1"))[0].ends_with("the starter has `repeat 2`."));
}

#[test]
fn the_starters_own_allow_stays_where_it_is() {
    let starter = "buffer a flags=ALLOW_UNORDERED_ACCESS\nexecute direct {\ndispatch uav=a\nallow missing-uav-barrier\n\
                   dispatch uav=a\n}\nexercise edit=uav_barrier,allow {\ngoal warnings=0\n}";
    assert_eq!(unmet(starter, starter), NONE);
    assert_eq!(unmet(starter, &changed(starter, "barrier\n", "barrier\nuav_barrier a\n")).len(), 1);
    assert_eq!(unmet(starter, &changed(starter, "{\n", "{\nallow unused-barrier\n")).len(), 1);
}

#[test]
fn goals_say_where_the_answer_stands() {
    let starter = changed(STARTER, "barriers<=4", "barriers<=3 calls=5 cpu_waits=0");
    let answer = changed(&answer(), "barriers<=4", "barriers<=3 calls=5 cpu_waits=0");
    assert_eq!(unmet(&starter, &answer), ["At most 3 barriers. You have 4.", "Exactly 5 barrier calls. You have 4."]);
}

#[test]
fn an_analysis_cut_short_solves_nothing() {
    let starter = "buffer a\nrepeat 1000000 { execute direct { draw vb=a } }\nexercise edit=barrier {\n}";
    assert_eq!(unmet(starter, starter), ["No errors. You have 1."]);
}

#[test]
fn totals_count_structs_calls_and_real_waits() {
    let found = totals(
        "texture a mips=4 state=COPY_DEST\ntexture b state=COPY_DEST\nrepeat 3 {\nwait cpu f frame-2\nsignal direct f frame\n\
         wait compute f frame\n}\nexecute direct {\nbarrier a,b COPY_DEST -> COPY_SOURCE\nbatch {\n\
         barrier a[mip=0..2] COPY_SOURCE -> COPY_DEST\nuav_barrier *\n}\nbatch { alias_barrier * -> * }\n}",
    );
    assert_eq!((found.barriers, found.calls, found.cpu_waits, found.waits), (2 + 3 + 1 + 1, 3, 1, 3));
    let found = totals(
        "target xbox-one\ntexture a size=8x8 flags=ALLOW_RENDER_TARGET state=RENDER_TARGET\nexecute direct {\nclear_rtv a\n\
         barrier a RENDER_TARGET -> COPY_SOURCE\nwait_idle\nflush_l2\n}",
    );
    assert_eq!((found.passes, found.waits, found.flushes), (1, 1, 1));
    assert!(found.bytes >= 8 * 8 * 4);
}

#[test]
fn changes_count_statements_not_spelling() {
    let judge = Starter::read(&answer(), Limits::BROWSER, Locale::English).unwrap();
    let changes = |text: String| judge.judge(&analyze(text, Limits::BROWSER)).totals.changes;
    assert_eq!(changes(changed(&answer(), THERE, "BARRIER scene 4 -> 0x80 # same")), 0);
    assert_eq!(changes(changed(&answer(), THERE, BACK)), 1);
    assert_eq!(changes(changed(&answer(), THERE, &format!("{THERE}\n{BACK}"))), 1);
    assert_eq!(changes(STARTER.into()), 2);
}

#[test]
fn passes_overlap_unless_something_orders_them() {
    let cases = [
        ("execute direct { A\n B }", true),
        ("execute direct { A\n list\n B }", true),
        ("execute direct { A\n barrier t COMMON -> COPY_DEST begin\n B\n barrier t COMMON -> COPY_DEST end }", true),
        ("execute direct { A\n barrier t COMMON -> COPY_DEST\n B }", false),
        ("execute direct { A\n uav_barrier *\n B }", false),
        ("execute direct { A }\n execute direct { B }", false),
        ("execute direct { A\n wait_idle\n B }", false),
        ("execute direct { A\n insert_fence f\n wait_fence f\n B }", false),
        ("execute direct { insert_fence f\n A\n wait_fence f\n B }", true),
        ("execute direct { A }\n execute compute { B }", true),
        ("execute direct { A }\n signal direct f 1\n wait compute f 1\n execute compute { B }", false),
        ("execute direct { A }\n signal direct f 1\n wait cpu f 1\n execute compute { B }", false),
        ("wait direct f 1\n execute direct { A }\n execute compute { B }\n signal compute f 1", false),
        ("signal direct f 1\n execute direct { A }\n wait compute f 1\n execute compute { B }", true),
        ("pass a { execute direct { pass inner { dispatch } } }\n execute compute { B }", true),
    ];
    for (frame, overlaps) in cases {
        let frame = frame.replace(" A", " pass a { dispatch }").replace(" B", " pass b { dispatch }");
        let text = format!("target xbox-one\ntexture t\n{frame}\nexercise edit=barrier {{ goal overlap=a,b }}");
        let ordered = ["`a` and `b` can run at the same time. Currently, one waits for the other."];
        assert_eq!(unmet(&text, &text), ordered[..usize::from(!overlaps)], "{frame}");
    }
    let misspelt = "execute direct { pass a { draw } }\nexercise edit=barrier { goal overlap=a,c }";
    assert!(unmet(misspelt, misspelt)[0].ends_with("not a pass with work in it."));
}

#[test]
fn an_enhanced_barrier_separates_only_the_passes_in_its_scopes() {
    let cases = [
        (&["COMPUTE_SHADING->PIXEL_SHADING"][..], false),
        (&["ALL"], false),
        (&["COMPUTE_SHADING"], true),
        (&["COPY->DRAW"], true),
        (&["COMPUTE_SHADING->COPY", "COPY->DRAW"], false),
        (&["COPY->DRAW", "COMPUTE_SHADING->COPY"], true),
        (&["COMPUTE_SHADING->SPLIT"], true),
        (&["COMPUTE_SHADING->SPLIT", "SPLIT->DRAW"], false),
    ];
    for (syncs, overlaps) in cases {
        let barriers: String =
            syncs.iter().map(|sync| format!("buffer_barrier data sync={sync} access=COMMON\n")).collect();
        let frame = format!("execute direct {{\npass a {{ dispatch }}\n{barriers}pass b {{ draw }}\n}}");
        let text = format!("buffer data\n{frame}\nexercise edit=sync {{ goal overlap=a,b }}");
        assert_eq!(unmet(&text, &text).is_empty(), overlaps, "{syncs:?}");
    }
}

#[test]
fn an_enhanced_barrier_is_one_struct_for_a_range_and_is_edited_by_its_keys() {
    let starter = "texture t mips=3\nbuffer a\nbuffer b\nexecute direct {\nbatch {
        texture_barrier t[mip=0..1] sync=ALL access=NO_ACCESS->COMMON layout=UNDEFINED->COMMON discard
        buffer_barrier a,b sync=ALL access=COMMON\n}\nglobal_barrier sync=ALL access=COMMON\n}
        exercise edit=sync { goal barriers=4 calls=2 }";
    let edits = [
        ("sync=ALL access=COMMON", "access=0->ACCESS_COMMON,\nsync=COPY", true),
        ("layout=UNDEFINED->COMMON discard", "discard,\nlayout=0xFFFFFFFF->PRESENT", true),
        ("access=COMMON", "access=COPY_DEST", false),
        ("->COMMON discard", "->COPY_DEST discard", false),
        (" discard", "", false),
    ];
    for (from, to, passes) in edits {
        assert_eq!(unmet(starter, &starter.replace(from, to)).is_empty(), passes, "{to}");
    }
    assert!(
        Starter::template("texture t initial_layout=COMMON", Locale::English).text.contains("edit=texture_barrier,")
    );
}

#[test]
fn a_layout_is_predicted_among_those_that_the_scenario_suggests() {
    let (choices, outcome) =
        question("buffer a\ntexture t initial_layout=COMMON\nexecute direct { copy a -> t }\nexpect t layout=?");
    assert_eq!(choices, ["COMMON", "SHADER_RESOURCE", "COPY_DEST"]);
    assert_eq!(outcome, "Correct answer: COMMON.");
    let mixed = "texture t mips=2\nexecute direct { texture_barrier t[0] sync=ALL access=0 layout=0->COPY_DEST }\nexpect t layout=?";
    assert_eq!(question(mixed).1, "Correct answer: different values in different parts.");
}

fn question(text: &str) -> (Vec<String>, String) {
    let analysis = analyze(text, Limits::BROWSER);
    let question = Question::new(&analysis.scenario, &analysis.trace.predictions[0]);
    (question.choices.iter().map(|choice| choice.plain()).collect(), question.outcome(None).plain())
}

#[test]
fn a_prediction_offers_the_tempting_mistakes() {
    let (choices, outcome) = question("buffer a\nbuffer b\nexecute direct { copy a -> b }\nexpect b state=?");
    assert_eq!(choices, ["COMMON", "PIXEL_SHADER_RESOURCE", "COPY_DEST"]);
    assert_eq!(outcome, "Correct answer: COMMON.");

    let mixed = "texture a mips=2\nexecute direct { barrier a[0] COMMON -> COPY_DEST }\nexpect a state=?";
    assert_eq!(question(mixed).1, "Correct answer: different values in different parts.");
    assert_eq!(question("swapchain a\nexpect a state=?").1, "Correct answer: PRESENT.");
    assert_eq!(question("resource a\nexpect a state=?").1, "Correct answer: an unknown value.");

    let counter = "target xbox-one\nbuffer a\nexecute direct {\nwrite_gds 0 -> gds[0]\ndispatch gds[0]+=7\n\
                   read_gds gds[0] -> a\nexpect a read=?\n}";
    assert_eq!(
        question(counter),
        (
            ["0", "7", "0 or 7", "anything from 0 to 7"].map(String::from).into(),
            "Correct answer: anything from 0 to 7.".into()
        )
    );
    let seeded = counter.replace("buffer a", "buffer a\nhost h values=5").replace("write_gds 0", "write_gds h");
    assert_eq!(question(&seeded).0, ["5", "12", "5 or 12", "anything from 5 to 12"]);
    for key in ["verdict", "seen"] {
        assert!(question(&counter.replace("expect a read", &format!("draw indirect=a\nexpect a {key}"))).0.len() > 2);
    }
}

#[test]
fn no_answer_or_starter_makes_the_judge_panic() {
    let (mut rng, answer) =
        (fastrand::Rng::with_seed(6), answer().replace("state=RENDER_TARGET\nexercise", "state=?\nexercise"));
    let mut judged = 0;
    for _ in 0..600 {
        let [starter, answer] = [STARTER, &answer].map(|text| random::mutated(&mut rng, text, STARTER));
        let analysis = analyze(answer, Limits::BROWSER);
        for prediction in &analysis.trace.predictions {
            let question = Question::new(&analysis.scenario, prediction);
            assert!(question.right < question.choices.len());
        }
        if let Some(starter) = Starter::read(&starter, Limits::BROWSER, Locale::English) {
            let mark = starter.judge(&analysis);
            assert!(!mark.is_solved || analysis.report.count(Severity::Error) == 0);
            judged += 1;
        }
    }
    assert!(judged > 100);
}

#[test]
fn the_command_marks_a_class() {
    let folder = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("exercises");
    std::fs::create_dir_all(&folder).unwrap();
    let file = |name: &str, text: &str| {
        std::fs::write(folder.join(name), text).unwrap();
        folder.join(name).display().to_string()
    };
    let (starter, right) = (file("starter.d3ds", STARTER), file("right.d3ds", &answer()));

    let run = command(&["check", "--exercise", &starter, &right], "");
    assert_eq!(run.status, 0);
    assert!(run.stdout.contains("right.d3ds: Solved. In total: 4 barriers and 4 barrier calls.\n"), "{}", run.stdout);

    let run = command(&["check", "--exercise", &starter], STARTER);
    assert_eq!(run.status, 1);
    assert!(
        run.stdout.contains("wrong-state") && run.stdout.contains("  unmet  No errors. You have 1.\n"),
        "{}",
        run.stdout
    );

    let run = command(&["check", "--format", "json", "--exercise", &starter, &right, "no-such-file", &starter], "");
    let marks = run.json_lines();
    assert_eq!((run.status, marks.len()), (2, 2));
    assert_eq!((&marks[0]["solved"], &marks[0]["totals"]["barriers"]), (&true.into(), &4.into()));
    assert_eq!((&marks[1]["solved"], &marks[1]["goals"][1]["met"]), (&false.into(), &false.into()));

    for (text, cause) in
        [("buffer a", "no `exercise` block"), (&STARTER.replace("warnings", "wrnings"), "cannot be read")]
    {
        let run = command(&["check", "--exercise", &file("bad.d3ds", text), &right], "");
        assert!(run.status == 2 && run.stderr.contains(cause), "{}", run.stderr);
    }
}
