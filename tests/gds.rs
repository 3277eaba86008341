//! The GDS rules, the schedule of the picture, the fixes and the limits.

mod support;

use barrier_lab::Locale;
use barrier_lab::internals::d3d12::{Choice, GdsTransfer, GdsValue};
use barrier_lab::internals::figure::gds::{Focus, Options, Scene, demonstration};
use barrier_lab::internals::figure::{Shot, View, render};
use barrier_lab::internals::finding::{Limits, Severity, Topic};
use barrier_lab::internals::fix::propose;
use barrier_lab::internals::simulate::gds::{Delays, Run};
use barrier_lab::internals::simulate::{Analysis, analyze, check};
use barrier_lab::internals::syntax::Edit;
use barrier_lab::internals::validate::gds::check_operation;
use support::{assert_marked, diagnostics, files, random::mutated};

const HEADER: &str = "target xbox-one
buffer out size=16 state=GENERIC_READ|INDIRECT_ARGUMENT
buffer other size=16 flags=ALLOW_UNORDERED_ACCESS state=UNORDERED_ACCESS
buffer back size=16 heap=READBACK
host mapped values=5,6 gpu_mapped
host plain values=7
";
const COUNT: &str = "write_gds 0 -> gds[0]\ndispatch gds[0]+=100\n";
const READ: &str = "read_gds gds[0] -> out op=READ_AT_EOS|COMPUTE";

fn on_direct(body: &str) -> String {
    format!("{HEADER}execute direct {{\n{body}\n}}\n")
}

#[test]
fn the_marked_cases_pass() {
    support::cases::assert_folder_passes("tests/cases/gds");
}

#[test]
fn each_number_is_a_read_a_write_or_neither() {
    let accepted = |transfer, least| -> Vec<u32> {
        (0..64)
            .filter(|&number| check_operation(GdsValue(number), transfer).is_none_or(|found| found.severity > least))
            .collect()
    };
    assert_eq!(accepted(GdsTransfer::Read, Severity::Error), [0, 1, 2, 8, 9, 10]);
    assert_eq!(accepted(GdsTransfer::Read, Severity::Advice), [0, 1, 2, 8, 9]);
    assert_eq!(accepted(GdsTransfer::Write, Severity::Error), [0, 3, 4, 8, 11, 12]);
    assert_eq!(accepted(GdsTransfer::Write, Severity::Advice), [0, 3, 4]);
}

#[test]
fn a_faulty_transfer_draws_one_diagnostic_and_runs_as_meant() {
    assert_marked(&on_direct(
        "write_gds 1 -> gds[0] op=READ_AT_EOS|READ_AT_TOP #: gds-operations-joined
         write_gds 2 -> gds[1] op=5 #: gds-invalid-operation
         write_gds 3 -> gds[2] op=WRITE_USE_DATA_BY_POINTER #: gds-no-gpu-address
         write_gds 4 -> gds[3] op=COMPUTE #: gds-needless-compute
         read_gds gds[0..3] -> out op=DEFAULT|READ_AT_TOP #: gds-operations-joined
         expect out word=2 read=3 verdict=guaranteed
         read_gds gds[0] -> plain #: gds-no-gpu-address
         read_gds gds[0..4] -> out #: gds-out-of-range
         write_gds mapped -> gds[8..10] #: gds-out-of-range
         write_gds 4294967296 -> gds[9] #: gds-out-of-range
         cpu_write plain values=1,2 #: gds-out-of-range
         dispatch gds[16384]+=1 #: gds-out-of-range
         wait_fence late #: gds-fence-not-inserted
         insert_fence late",
    ));
    assert_marked(&format!(
        "{HEADER}texture picture
         execute compute {{
           {COUNT}read_gds gds[0] -> out #: gds-wrong-queue
           expect out read=100
           read_gds gds[0] -> picture op=READ_AT_TOP #: gds-no-gpu-address
         }}
         execute copy {{
           write_gds 0 -> gds[1] #: gds-wrong-queue
         }}"
    ));
}

#[test]
fn the_name_that_the_page_misprints_is_corrected_and_nothing_else_is_blamed() {
    let found = diagnostics(&on_direct(&format!(
        "{COUNT}read_gds gds[0] -> out op=READ_PIPELINED_AT_EOS\nexpect out read=100"
    )));
    assert_eq!(found.len(), 1, "{found:#?}");
    assert!(found[0].message.contains("`READ_AT_EOS`"), "{}", found[0].message);
}

#[test]
fn sums_wrap_and_words_are_judged_apart() {
    assert_marked(&on_direct(
        "write_gds 4294967290 -> gds[0]
         write_gds mapped -> gds[1..2]
         dispatch gds[0]+=10 gds[1]-=7
         read_gds gds[0..2] -> out op=READ_AT_TOP #: gds-read-race
         expect out read=0..4,4294967290..4294967295
         expect out word=1 read=0..5,4294967294..4294967295 verdict=timing-dependent
         expect out word=2 read=6 verdict=guaranteed
         wait_idle
         read_gds gds[0..1] -> back
         expect back read=4
         expect back word=1 read=4294967294",
    ));
}

#[test]
fn a_problem_is_reported_at_its_cause_and_only_inherited_further_on() {
    for (read, rule, values, verdict) in [
        ("read_gds gds[0] -> out", "gds-read-race", "0..100", "timing-dependent"),
        ("read_gds gds[5] -> out", "gds-undefined-read", "undefined", "wrong"),
    ] {
        assert_marked(&on_direct(&format!(
            "{COUNT}{read} #: {rule}
             wait_idle
             write_gds out -> gds[1] op=WRITE_USE_DATA_BY_POINTER
             expect out seen={values} verdict={verdict}
             read_gds gds[1] -> back
             expect back read={values} verdict={verdict}"
        )));
    }
    assert_marked(&on_direct(&format!(
        "{COUNT}{READ} #: gds-relies-on-distance
         dispatch ticks=1000
         write_gds 0 -> gds[0]
         wait_idle
         dispatch indirect=out
         expect out verdict=by-distance"
    )));
}

#[test]
fn distance_counts_the_shaders_after_the_read_and_does_nothing_for_the_cpu() {
    let body =
        |ticks, mark| format!("{COUNT}{READ}\ndraw ticks=500\ndispatch ticks={ticks}\ndispatch indirect=out #: {mark}");
    assert_marked(&on_direct(&body(499, "gds-result-race")));
    assert_marked(&on_direct(&body(500, "gds-relies-on-distance")));
    assert_marked(&on_direct(&body(500, "gds-result-race")).replace("host plain", "timing distance=1001\nhost plain"));
    let far = on_direct(&format!("{COUNT}read_gds gds[0] -> back op=COMPUTE\ndispatch ticks=5000\ndispatch"));
    assert_marked(&format!("{far}map back #: gds-result-race\nexpect back seen=0,100"));
}

#[test]
fn only_a_barrier_out_of_unordered_access_and_the_end_of_a_submission_finish_the_shaders() {
    let read_after = |between: &str, mark: &str| {
        assert_marked(&on_direct(&format!("{COUNT}{between}\nread_gds gds[0] -> back op=READ_AT_TOP {mark}")));
    };
    read_after("barrier other UNORDERED_ACCESS -> COPY_SOURCE", "");
    read_after("}\nexecute direct {", "");
    read_after("barrier out GENERIC_READ|INDIRECT_ARGUMENT -> COPY_DEST", "#: gds-read-race");
    read_after("list", "#: gds-read-race");
}

#[test]
fn frames_overlap_unless_something_holds_them_apart() {
    let frames = |mark: &str, sync: &str| {
        format!(
            "{HEADER}repeat 3 {{\nexecute direct {{\nwrite_gds frame -> gds[0]\n{READ} {mark}\n}}\n{sync}\n}}\nexpect out read=3"
        )
    };
    assert_marked(&frames("#: gds-read-race", "signal direct done frame"));
    assert_marked(&frames("", "signal direct done frame\nwait cpu done frame\nexpect out verdict=guaranteed"));
}

#[test]
fn l2_may_hold_any_value_since_the_last_flush() {
    assert_marked(&on_direct(
        "for n in 1..3 {
           write_gds n -> gds[0]
           read_gds gds[0] -> out op=READ_AT_TOP
           wait_idle
           flush_l2
         }
         for n in 4..5 {
           write_gds n -> gds[0]
           read_gds gds[0] -> out op=READ_AT_TOP
           wait_idle
         }
         draw vb=out #: gds-missing-flush
         expect out seen=3..5 verdict=wrong
         expect out word=1 seen=0 verdict=guaranteed",
    ));
}

#[test]
fn what_a_shader_writes_is_unknown_and_gets_no_verdict() {
    assert_marked(&on_direct(&format!(
        "{COUNT}read_gds gds[0] -> other op=COMPUTE
         wait_idle
         flush_l2
         dispatch uav=other
         expect other seen=100 verdict=guaranteed
         uav_barrier other
         write_gds other -> gds[1] op=WRITE_USE_DATA_BY_POINTER
         read_gds gds[1] -> back
         expect back read=unknown
         expect back verdict=guaranteed #: expectation-failed
         expect out read=0 #: expectation-failed"
    )));
}

#[test]
fn the_cpu_answers_for_the_memory_that_the_gpu_points_at() {
    let submitted = on_direct("write_gds mapped -> gds[0] op=WRITE_USE_DATA_BY_POINTER\nread_gds gds[0] -> out");
    let check = |rest: &str| assert_marked(&[&submitted, rest].concat());
    check("cpu_write mapped values=9 #: gds-source-changed\nexpect out read=5,9 verdict=timing-dependent");
    check("cpu_free mapped #: gds-freed-in-use\nexpect out read=5,undefined verdict=wrong");
    check("signal direct f 1\nwait cpu f 1\ncpu_write mapped values=9\ncpu_free mapped\nexpect out read=5");
    let held = submitted.replace("execute", "wait direct go 1\nexecute");
    assert_marked(&format!("{held}cpu_write mapped values=9\nsignal cpu go 1\nexpect out read=9 verdict=guaranteed"));
    assert_marked(&on_direct(
        "cpu_free plain
         write_gds plain -> gds[0] #: gds-use-after-free
         read_gds gds[0] -> mapped
         expect mapped read=undefined
         cpu_free mapped #: gds-freed-in-use",
    ));
}

#[test]
fn a_queue_that_waits_follows_a_read_that_is_recorded_later() {
    let consumer = |flush: &str, mark: &str| {
        format!(
            "{HEADER}wait compute filled 1\nexecute compute {{\n{flush}\ndispatch srv=out {mark}\n}}
             execute direct {{\n{COUNT}{READ}\n}}\nsignal direct filled 1"
        )
    };
    assert_marked(&consumer("flush_l2", "\nexpect out seen=100 verdict=guaranteed"));
    assert_marked(&consumer("", "#: gds-missing-flush"));
    assert_marked(&format!(
        "{HEADER}wait direct used 1\nexecute direct {{\n{COUNT}{READ}\n}}
         execute compute {{\ndispatch indirect=out #: gds-used-too-early\n}}\nsignal compute used 1"
    ));
}

#[test]
fn the_usual_schedule_takes_the_earliest_ticks() {
    for (operation, expected) in
        [("READ_AT_TOP", (2, 10, "0")), ("READ_AT_EOS", (3, 11, "0")), ("READ_AT_EOS|COMPUTE", (24, 32, "100"))]
    {
        let analysis = analyze(on_direct(&format!("{COUNT}read_gds gds[0] -> out op={operation}")), Limits::BROWSER);
        let run = Run::new(&analysis.gds, &analysis.scenario, &Delays::default());
        let (shader, read) = (&analysis.gds.commands[1], &analysis.gds.commands[2]);
        assert_eq!([shader.issue, shader.begin, shader.end].map(|event| run.tick(event)), [1, 3, 23]);
        assert_eq!((run.tick(read.begin), run.tick(read.end), &*run.found(0, 0).to_string()), expected);
    }
}

#[test]
fn the_first_fix_is_the_one_for_the_cause_and_leaves_no_fault() {
    let by_pointer = on_direct("write_gds mapped -> gds[0] op=WRITE_USE_DATA_BY_POINTER");
    let on_compute = |body: &str| format!("execute compute {{\n{body}\n}}");
    let counted = |rest: &str| on_direct(&[COUNT, rest].concat());
    for (text, expected) in [
        (counted("read_gds gds[0] -> out"), "out op=READ_AT_EOS|COMPUTE"),
        (counted("read_gds gds[0] -> out op=0x2"), "op=0x9"),
        (counted(READ).replace("dispatch", "draw"), "op=READ_AT_EOS\n"),
        (counted(&format!("draw gds[0]+=1\n{READ}")), "wait_idle\nread_gds"),
        (counted(&format!("{READ}\nwrite_gds 0 -> gds[0]")), "insert_fence counted\nwait_fence counted\nwrite_gds"),
        (counted(&format!("write_gds 1 -> gds[0]\n{READ}")), "wait_idle\nwrite_gds 1"),
        (counted(&format!("{READ}\ndispatch indirect=out")), "wait_fence counted\ndispatch indirect"),
        (counted(&format!("{READ}\nflush_l2\ndispatch srv=out")), "wait_fence counted\nflush_l2"),
        (counted(&format!("{READ}\nflush_l2\nwait_idle\ndispatch srv=out")), "wait_idle\nflush_l2\ndispatch"),
        (counted(&format!("{READ}\ndispatch srv=out")), "wait_fence counted\nflush_l2\ndispatch"),
        (counted(&format!("{READ}\ndraw ticks=1000\ndispatch indirect=out")), "wait_fence counted\ndispatch"),
        (counted(&format!("{READ}\nwrite_gds out -> gds[1]")), "gds[1] op=WRITE_USE_DATA_BY_POINTER"),
        (counted("read_gds gds[0] -> out op=READ_AT_EOS|READ_AT_TOP"), "op=READ_AT_EOS|COMPUTE"),
        (counted("read_gds gds[0] -> plain op=COMPUTE"), "values=7 gpu_mapped"),
        (on_direct(&format!("dispatch gds[0]+=1\n{READ}")), "write_gds 0 -> gds[0]\ndispatch"),
        (counted("read_gds gds[0] -> back op=COMPUTE") + "map back", "wait cpu direct_done 1\nmap"),
        (by_pointer.clone() + "cpu_free mapped", "wait cpu direct_done 1\ncpu_free"),
        (by_pointer.replace("}", "cpu_write mapped values=1\n}"), "op=WRITE_COPY_DATA_TO_CB"),
        (counted("") + &on_compute(READ), "wait compute direct_done 1\nexecute compute"),
        (counted(READ) + &on_compute("dispatch gds[0]+=1"), "wait compute direct_done 1\nexecute compute"),
    ] {
        let Analysis { scenario, report, .. } = check(&text, Limits::BROWSER);
        let finding = report.findings.iter().find(|finding| finding.rule.topic == Topic::Gds).expect(&text);
        let fixes = propose(&scenario, &report, finding, Limits::BROWSER);
        let fixed = Edit::apply(&fixes.first().expect(&text).edits, &text);
        assert!(fixed.contains(expected), "{fixed}");
        assert!(diagnostics(&fixed).iter().all(|found| !found.rule.starts_with("gds")), "{fixed}");
    }
}

fn limit_of(text: &str) -> Option<String> {
    diagnostics(text).into_iter().find(|found| found.rule == "limit-reached").map(|found| found.message)
}

#[test]
fn only_gds_work_counts_towards_the_limits() {
    let draws = "for i in 1..30000 {\ndraw\nuav_barrier *\n}";
    assert_eq!(limit_of(&on_direct(&format!("{draws}\n{COUNT}{READ}"))), None);
    let work =
        |target| check(format!("target {target}\nexecute direct {{\n{draws}\n}}"), Limits::COMMAND_LINE).report.work;
    assert_eq!(work("xbox-one"), work("pc"));
    assert!(
        limit_of(&on_direct(&format!("for i in 1..50000 {{\n{COUNT}{READ}\n}}")))
            .unwrap()
            .contains("16,384 GDS events")
    );
    let scattered =
        on_direct(&format!("write_gds 0 -> gds[0]\n{READ}\nfor i in 1..300 {{\nwrite_gds 2*i -> gds[0]\n}}"));
    assert!(limit_of(&scattered).unwrap().contains("256 ranges"));
}

#[test]
fn ten_times_the_events_take_about_ten_times_the_work() {
    for frame in [
        format!("{COUNT}{READ}\nwait_idle\nflush_l2\ndispatch srv=out\nuav_barrier *"),
        format!("{COUNT}{READ}\ndraw ticks=1000\ndispatch indirect=out"),
        format!("{COUNT}{READ}\ndispatch srv=out"),
        format!("{COUNT}{READ}\ndispatch indirect=out"),
        format!("dispatch gds[0]+=1\n{READ}"),
        format!("write_gds 7 -> gds[0]\n{READ}"),
        format!("{READ}\nwait_idle\nwrite_gds out -> gds[0] op=WRITE_USE_DATA_BY_POINTER\ndispatch gds[0]+=1"),
        format!("write_gds i -> gds[0..16383]\n{READ}\nwait_idle"),
        "write_gds i -> gds[i]\ndispatch gds[i]+=1\nread_gds gds[i] -> out op=COMPUTE".into(),
    ] {
        let work = |frames| {
            let text = on_direct(&format!("write_gds 0 -> gds[0]\nfor i in 1..{frames} {{\n{frame}\n}}"));
            let report = check(text, Limits::COMMAND_LINE).report;
            assert!(report.is_complete, "{frame}");
            report.work
        };
        assert!(work(2000) < 12 * work(200), "{frame}");
    }
}

#[test]
fn every_step_of_any_scenario_can_be_drawn_at_any_width() {
    let (cases, mut rng) = (files("tests/cases/gds", ".d3ds"), fastrand::Rng::with_seed(1));
    let mut texts: Vec<String> = cases.iter().map(|case| case.1.clone()).collect();
    texts.extend((0..16).filter_map(|number| Some(demonstration(GdsValue(number))?.0)));
    let intact = texts.len();
    texts.extend(
        (0..600).map(|round| mutated(&mut rng, &cases[round % cases.len()].1, &cases[round / 7 % cases.len()].1)),
    );
    for (index, text) in texts.into_iter().enumerate() {
        let analysis = analyze(text, Limits::BROWSER);
        for step in 0..=analysis.trace.last_step() {
            let drawn = render(&analysis, View::Gds, Shot::at(step), [300, 800][step as usize % 2]);
            assert!(
                index >= intact || drawn.is_some_and(|drawn| drawn.shapes.len() > 10),
                "{}",
                analysis.scenario.text
            );
        }
    }
}

#[test]
fn a_long_run_is_drawn_a_page_at_a_time() {
    let analysis = analyze(on_direct(&format!("for i in 1..900 {{\n{COUNT}{READ}\nwait_idle\n}}")), Limits::BROWSER);
    let drawn = render(&analysis, View::Gds, Shot::at(1803), 800).unwrap();
    assert!(drawn.shapes.len() < 600, "{}", drawn.shapes.len());
    assert!(drawn.shapes.iter().any(|shape| shape.text.as_deref() == Some("reads 100")));
}

#[test]
fn a_question_hides_the_read_that_answers_it() {
    let analysis = analyze(on_direct(&format!("{COUNT}{READ}\nwait_idle\nexpect out read=?")), Limits::BROWSER);
    let prediction = &analysis.trace.predictions[0];
    assert_eq!((prediction.step, prediction.key.name()), (3, "read"));
    let focus = Focus::new(&analysis, 2, 2, None).unwrap();
    let run = Run::new(&analysis.gds, &analysis.scenario, &Delays::default());
    let scene = Scene::new(&analysis, &run, &Options { focus: &focus, width: 800, tick: None, axis: None });
    assert_eq!(focus.outcome(&analysis.gds), None);
    assert!(scene.drawing.shapes.iter().filter_map(|shape| shape.text.as_ref()).all(|text| !text.contains("read")));
}

#[test]
fn several_values_read_as_alternatives_and_never_as_one_number() {
    let text = include_str!("../static/examples/gds-pointer.d3ds").to_owned() + "expect count read=105\n";
    let trace = support::command(&["trace", "-"], &text).stdout;
    for words in ["`5` or `900`", "`105` or `1000`"] {
        assert!(trace.contains(words), "{words}\n{trace}");
    }
    assert!(!trace.contains("5,900") && !trace.contains("105,1000"), "{trace}");
    let failed = support::diagnostics(&text).into_iter().find(|found| found.rule == "expectation-failed").unwrap();
    assert_eq!(failed.message, "Expected `read=105`, but it can be `105` or `1000`.");
    assert!(support::fixed_by_first_offer(&text, "expectation-failed").ends_with("read=105,1000\n"));
    let three = barrier_lab::internals::finding::ValueSet::from_ranges(vec![(0, 3), (10, 10), (20_000, 20_000)]);
    assert_eq!(
        barrier_lab::internals::wording::CORE.of(Locale::English).value(three.clone()).plain(),
        "0..3, 10 or 20000"
    );
}
