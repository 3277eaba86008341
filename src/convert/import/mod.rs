//! The scenario that a piece of C++, C# or Rust describes.

mod fences;
mod lanes;
mod order;
mod writer;

use super::machine::{self, Action, Event};
use super::source::{self, Language, Tokens};
use crate::d3d12::QueueKind;
use crate::syntax::{Lines, Span};
use crate::wording::phrase;

pub struct Import {
    pub scenario: String,
    pub language: Language,
    /// For each line of the scenario, the code that it stands for.
    pub origins: Vec<Option<Origin>>,
    pub warnings: Vec<Warning>,
    /// Of the code.
    pub lines: Lines,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Origin {
    /// Where it is described.
    pub span: Span,
    /// The call that records it.
    pub call: Span,
    /// Where the states of a transition are written.
    pub before: Option<Span>,
    pub after: Option<Span>,
}

impl Origin {
    fn at(span: Span) -> Self {
        Self { span, call: span, before: None, after: None }
    }
}

/// Something in the code that the scenario leaves out or cannot be sure of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Warning {
    key: &'static str,
    pub span: Span,
}

impl Warning {
    pub fn message(&self) -> String {
        phrase(self.key, &[])
    }
}

impl Import {
    /// Whether the code has nothing to do with resource states.
    pub fn is_empty(&self) -> bool {
        self.warnings.is_empty() && self.origins.iter().all(Option::is_none)
    }
}

/// Lists whose type the code does not show are taken to be for `queue`.
pub fn import(code: &str, queue: QueueKind) -> Import {
    let Tokens { tokens, other_sides } = source::tokenize(code);
    let program = source::parse(&tokens);
    let mut recording = machine::run(code, &tokens, &program);
    let too_deep = program.too_deep.filter(|_| code.contains("arrier") || !recording.events.is_empty());
    let unread = other_sides.into_iter().map(|span| ("import/other-side", span)).chain(too_deep.map(|span| ("import/too-deep", span)));
    recording.events.extend(unread.map(|(why, span)| Event { action: Action::Skipped(why, None), span, list: None, block: 0 }));
    let lines = Lines::new(code);
    let (written, mut warnings) = writer::write(code, &lines, &recording, queue);
    warnings.sort_by_key(|warning| warning.span);
    let scenario = written.iter().flat_map(|line| [&line.text, "\n"]).collect();
    Import { scenario, language: Language::of(&tokens), origins: written.iter().map(|line| line.origin).collect(), warnings, lines }
}
