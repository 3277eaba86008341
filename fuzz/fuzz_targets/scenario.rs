//! The parser with all that stands behind it: simulator, wording, fixes, hover, pictures and export.
#![no_main]

use barrier_lab::editing::{complete, hover};
use barrier_lab::export::{Barriers, export};
use barrier_lab::figure::{Shot, View, render};
use barrier_lab::finding::Limits;
use barrier_lab::fix;
use barrier_lab::simulate::analyze;
use barrier_lab::wording::Wording;

/// Small, so that a run spends its time on many inputs.
const LIMITS: Limits =
    Limits { steps: 300, resources: 64, gds_events: 200, findings: 20, work: 20_000, ..Limits::BROWSER };

libfuzzer_sys::fuzz_target!(|text: &str| {
    let analysis = analyze(text, LIMITS);
    let wording = Wording::new(&analysis.scenario);
    assert!(analysis.report.is_complete || analysis.report.has_errors());
    assert!(analysis.report.findings.iter().all(|finding| text.get(finding.span.range()).is_some()));
    let chosen = text.bytes().map(usize::from).sum::<usize>();
    let step = chosen as u32 % (analysis.trace.last_step() + 1);
    let offset = text.floor_char_boundary(chosen % (text.len() + 1)) as u32;
    match chosen % 4 {
        0 => _ = fix::diagnostics(&wording, &analysis.scenario, &analysis.report, LIMITS),
        1 => {
            _ = (
                render(&analysis, View::for_step(&analysis, step), Shot::at(step), 480),
                wording.barrier_card(&analysis, step),
            )
        }
        2 => _ = (complete(&analysis, text, offset), hover(&analysis, offset, step)),
        _ => _ = export(&analysis, Barriers::Enhanced),
    }
});
