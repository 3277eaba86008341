//! Input past a limit gets an answer that names the limit, and no input causes a panic.

mod support;

use barrier_lab::internals::figure::{Shot, Theme, View, render};
use barrier_lab::internals::finding::Limits;
use barrier_lab::internals::problem::Problem;
use barrier_lab::internals::simulate::{analyze, check};
use barrier_lab::internals::syntax::highlight;
use barrier_lab::internals::wording::Wording;
use support::{files, random};

/// Smaller than the real ones, so that the tests stay quick.
const LIMITS: Limits = Limits { text_bytes: 2 << 20, steps: 20_000, work: 500_000, ..Limits::BROWSER };

fn messages(text: &str) -> (bool, Vec<String>) {
    let checked = check(text, LIMITS);
    let wording = Wording::new(&checked.scenario);
    assert!(checked.report.has_errors() && checked.report.findings.len() <= LIMITS.findings);
    (
        checked.report.is_complete,
        checked.report.findings.iter().map(|finding| wording.message(finding).to_string()).collect(),
    )
}

#[test]
fn each_limit_is_named_and_the_analysis_is_called_incomplete() {
    let numbered =
        |line: &str, count| (0..count).map(|number: u32| line.replace('N', &number.to_string())).collect::<String>();
    let checkerboard = "texture t size=16384x16384 mips=15 array=2048\nexecute direct {\nfor s in 0..1023 {\nbarrier t[slice=2*s] -> COPY_DEST\n}\n";
    for (text, limit) in [
        (" ".repeat(LIMITS.text_bytes + 1), "limit of `2MB`"),
        ("repeat 9223372036854775807 {\nexecute direct {\ndraw\n}\n}".into(), "20,000 steps"),
        ("for a in 0..99999999 {\nfor b in 0..99999999 {\n}\n}".into(), "units of work"),
        (format!("{checkerboard}for i in 0..9999 {{\ndraw ps=t\n}}\n}}"), "units of work"),
        ("buffer b count=18446744073709551615".into(), "16,384 resources"),
        (numbered("buffer bN\n", 17_000), "16,384 resources"),
        (numbered("queue qN compute\n", 30_000), "16 declared queues"),
        ("for i in 0..1 {\n".repeat(9), "8 nested blocks"),
        ("{".repeat(500_000), "8 nested blocks"),
        (numbered("nonsense N\n", 5000), "500 problems"),
        (numbered("texture tN size=0x0\n", 5000), "500 problems"),
    ] {
        let (is_complete, messages) = messages(&text);
        let is_named = messages.iter().any(|message| message.contains("is incomplete") && message.contains(limit));
        assert!(!is_complete && is_named, "{limit}: {:?}", messages.last());
    }
}

#[test]
fn huge_brackets_and_numbers_are_plain_errors() {
    for text in [
        format!("texture t state={}", "(".repeat(500_000)),
        format!("signal cpu f {}1", "-".repeat(500_000)),
        format!("texture t\nexpect t{} state=0", "[".repeat(500_000)),
        "buffer b size=99999999999999999999999".into(),
        "buffer b size=18446744073709551615GB".into(),
        "texture t state=0x100000000".into(),
        "heap h\ntexture t heap=h size=18446744073709551615x18446744073709551615 mips=0 array=99999999999 offset=18446744073709551615".into(),
        "texture t\nexpect t[9223372036854775807*9223372036854775807] state=0".into(),
        "\0\u{1}\u{2}".into(),
    ] {
        let (is_complete, messages) = messages(&text);
        assert!(is_complete && messages.len() < 5 && messages.iter().all(|message| message.len() < 400), "{messages:?}");
    }
}

#[test]
fn an_error_is_never_crowded_out_by_milder_findings() {
    let warnings: String = (0..600).map(|number| format!("buffer b{number} state=COPY_DEST\n")).collect();
    let (is_complete, messages) = messages(&(warnings + "map b0"));
    assert!(is_complete);
    assert!(messages.iter().any(|message| message.contains("The CPU cannot access")));
    assert!(messages.iter().any(|message| message.contains("not listed")));
}

#[test]
fn mutated_scenarios_are_checked_worded_and_drawn() {
    let corpus = [files("tests/cases", ".d3ds"), files("static/examples", ".d3ds")].concat();
    let rng = &mut fastrand::Rng::with_seed(8);
    for _ in 0..2500 {
        let [text, other] = [(); 2].map(|()| corpus[rng.usize(..corpus.len())].1.as_str());
        let text = random::mutated(rng, text, other);
        let analysis = analyze(text.as_str(), LIMITS);
        let wording = Wording::new(&analysis.scenario);
        for finding in &analysis.report.findings {
            assert!(text.get(finding.span.range()).is_some(), "{text}");
            assert!(!Problem::new(&wording, finding, Vec::new()).message.0.is_empty(), "{text}");
        }
        assert!(highlight(&text).iter().all(|mark| text.get(mark.0.range()).is_some()), "{text}");
        let step = rng.u32(..=analysis.trace.last_step());
        wording.barrier_card(&analysis, step);
        let drawing = render(&analysis, View::for_step(&analysis, step), Shot::at(step), 640);
        assert!(drawing.is_some_and(|drawing| drawing.to_svg(Theme::Dark).ends_with("</svg>\n")), "{text}");
    }
}
