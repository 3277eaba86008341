use barrier_lab::internals::figure::compression::Sheet;
use barrier_lab::internals::finding::Limits;
use barrier_lab::internals::simulate::check;

use super::support::faults;
use super::{color, run};

fn work(text: String) -> usize {
    let report = check(text, Limits::BROWSER).report;
    assert!(report.is_complete && !report.has_errors());
    report.work
}

const FRAME: &str = "clear_rtv r
    draw rtv=r rect=8+i,8,16,16
    barrier r RENDER_TARGET -> PIXEL_SHADER_RESOURCE
    draw ps=r
    barrier r PIXEL_SHADER_RESOURCE -> RENDER_TARGET";

#[test]
fn work_depends_on_neither_the_size_nor_the_slices() {
    let frames = |options| work(color(options, &format!("for i in 0..9 {{\n{FRAME}\n}}")));
    assert_eq!(frames(" size=64x64 samples=8"), frames(" size=3840x2160 samples=8 array=2048"));
}

#[test]
fn work_grows_with_the_steps_and_no_faster() {
    let frames = |count: u32| work(color(" size=16384x64 mips=2", &format!("for i in 1..{count} {{\n{FRAME}\n}}")));
    assert!(frames(8000) < frames(1000) * 9);
}

#[test]
fn draws_that_merge_never_reach_the_limit() {
    let body = "clear_rtv r\nfor y in 0..134 {\nfor x in 0..239 {\ndraw rtv=r rect=8*x,8*y,8,8\n}\n}\nexpect r compression=NONE";
    assert_eq!(faults(&color(" size=1920x1080", body)), []);
}

#[test]
fn scattered_draws_fit_up_to_the_limit_and_are_refused_past_it() {
    let scattered = |rows: u32| {
        let draws = format!("for y in 1..{rows} {{\nfor x in 1..64 {{\ndraw rtv=r rect=17*x+y,32*y+x,1,1\n}}\n}}");
        color(" size=3840x2160", &format!("clear_rtv r\n{draws}"))
    };
    assert_eq!(faults(&scattered(65)), [(8, "limit-reached")]);
    let analysis = run(&scattered(64));
    assert!(!analysis.report.has_errors());
    let last = analysis.trace.last_step();
    let sheet = Sheet::new(&analysis, last, last, None).unwrap();
    assert_eq!(sheet.legend.iter().map(|entry| &entry.count).collect::<Vec<_>>(), ["125,504", "4096"]);
}
