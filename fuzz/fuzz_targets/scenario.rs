//! The parser with all that stands behind it: simulator, wording, fixes, hover, pictures and export.
#![no_main]

use barrier_lab::Locale;
use barrier_lab::internals::document::{Action, Document};
use barrier_lab::internals::finding::Limits;

/// Small, so that a run spends its time on many inputs.
const LIMITS: Limits =
    Limits { steps: 300, resources: 64, gds_events: 200, findings: 20, work: 20_000, ..Limits::BROWSER };

libfuzzer_sys::fuzz_target!(|text: &str| {
    let mut document = Document::open(text.into(), LIMITS, Locale::English);
    assert!(document.is_complete() || document.has_errors());
    assert!(document.squiggles().all(|(span, _)| text.get(span.range()).is_some()));
    let chosen = text.bytes().map(usize::from).sum::<usize>();
    let step = chosen as u32 % (document.step_count() + 1);
    let offset = text.floor_char_boundary(chosen % (text.len() + 1)) as u32;
    document.apply(Action::GoTo(step));
    match chosen % 4 {
        0 => document.problems_with_fixes().for_each(|problem| _ = document.diagnostic(problem)),
        1 => _ = (document.picture_at(document.shown_view(), step, 480), document.barrier_card(), document.states(8)),
        2 => _ = (document.complete(text, offset), document.hover(offset, false)),
        _ => _ = document.export_enhanced(),
    }
});
