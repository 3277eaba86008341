//! The log reader, and the scenarios that it writes.
#![no_main]

use barrier_lab::Locale;
use barrier_lab::internals::import::log::{Explanation, read};

libfuzzer_sys::fuzz_target!(|text: &str| {
    for message in read(text).iter().take(4) {
        assert!(message.spans.iter().all(|span| text.get(span.range()).is_some()));
        Explanation::of(message, Locale::English);
    }
});
