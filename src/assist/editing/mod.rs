//! Completion, hover, and the edits behind the menus.

use crate::simulate::Analysis;
use crate::syntax::{Highlight, Span};
use crate::wording::Sentence;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Completion {
    pub label: String,
    /// What replaces the span.
    pub text: String,
    pub detail: String,
    /// `None` for a name.
    pub kind: Option<Highlight>,
}

/// What could stand at `offset` of `text`, best first, and the span that it would replace. The analysis may be of
/// a slightly older text.
pub fn complete(_: &Analysis, _text: &str, _offset: u32) -> Option<(Span, Vec<Completion>)> {
    None
}

/// What the name, constant or number at `offset` means, a paragraph a sentence. `step` picks the round of a loop.
pub fn hover(_: &Analysis, _offset: u32, _step: u32) -> Option<(Span, Vec<Sentence>)> {
    None
}
