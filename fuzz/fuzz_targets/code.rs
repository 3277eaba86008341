//! The code importer, and the review of what it imports.
#![no_main]

use barrier_lab::Locale;
use barrier_lab::internals::d3d12::QueueKind;
use barrier_lab::internals::finding::Limits;
use barrier_lab::internals::import::code::{import, review};

libfuzzer_sys::fuzz_target!(|code: &str| {
    let imported = import(code, QueueKind::Direct, Locale::English);
    for problem in review(code, &imported, Limits { findings: 4, work: 20_000, ..Limits::BROWSER }) {
        assert!(code.get(problem.span.range()).is_some(), "{:?}", problem.span);
    }
});
