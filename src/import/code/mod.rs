//! The scenario that a piece of C++, C# or Rust describes.

mod fences;
mod lanes;
mod machine;
mod order;
mod queues;
mod recorded;
mod review;
mod source;
mod style;
mod translate;
mod writer;

pub use review::review;
pub use source::Language;

use crate::d3d12::QueueKind;
use crate::finding::Focus;
use crate::locale::Locale;
use crate::syntax::{Keyword, Lines, NewStatement, Span};
use crate::wording::Sentence;
use machine::{Action, Event};
use writer::Listing;

pub struct Import {
    pub scenario: String,
    pub language: Language,
    /// For each line of the scenario, the code that it stands for.
    pub origins: Vec<Option<Origin>>,
    pub warnings: Vec<Warning>,
    /// Of the code.
    pub lines: Lines,
    queue: QueueKind,
    locale: Locale,
}

#[derive(Default)]
pub struct Origin {
    /// What the scenario has for it.
    statement: NewStatement,
    /// Where it is described.
    pub span: Span,
    /// The call that records it.
    pub call: Span,
    /// The call has other barriers too.
    shares_call: bool,
    is_half_of_split: bool,
    /// Where the resource of a transition is written.
    resource: Option<Span>,
    /// Where its states and flags are written.
    values: Vec<(Focus, Span)>,
}

impl Origin {
    fn at(span: Span) -> Self {
        Self { span, call: span, ..Self::default() }
    }

    fn value(&self, focus: Focus) -> Option<Span> {
        self.values.iter().find(|value| value.0 == focus).map(|value| value.1)
    }

    /// The scenario's names for one state of a transition.
    fn state(&self, side: Focus) -> Option<&str> {
        if side == Focus::Before { self.statement.before() } else { self.statement.after() }
    }

    /// The resource of a transition, as the scenario has it.
    fn subject(&self) -> Option<&str> {
        (self.statement.keyword == Some(Keyword::Barrier)).then(|| self.statement.subjects()[0].as_str())
    }
}

/// Something in the code that the scenario leaves out or cannot be sure of.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Warning {
    pub message: Sentence,
    pub span: Span,
}

impl Import {
    /// Whether the code has nothing to do with resource states.
    pub fn is_empty(&self) -> bool {
        self.warnings.is_empty() && !self.has_statements()
    }

    pub fn has_statements(&self) -> bool {
        self.origins.iter().any(Option::is_some)
    }

    /// The code that a line of the scenario stands for. Lines count from 1.
    pub fn origin(&self, line: u32) -> Option<&Origin> {
        self.origins.get((line as usize).checked_sub(1)?)?.as_ref()
    }
}

/// Lists whose type the code does not show are taken to be for `queue`.
pub fn import(code: &str, queue: QueueKind, locale: Locale) -> Import {
    let (tokens, other_sides) = source::tokenize(code);
    let program = source::parse(&tokens);
    let mut recording = machine::run(code, &tokens, &program);
    let too_deep = program.too_deep.filter(|_| code.contains("arrier") || !recording.events.is_empty());
    let unread = |why, span| Event { action: Action::Skipped(why, None), span, list: None, block: 0 };
    recording.events.extend(other_sides.into_iter().map(|span| unread("import/other-side", span)));
    recording.events.extend(too_deep.map(|span| unread("import/too-deep", span)));
    let lines = Lines::new(code);
    let Listing { printer, origins, mut warnings, .. } = writer::write(code, &lines, &recording, queue, locale);
    warnings.sort_by_key(|warning| warning.span);
    Import { scenario: printer.text, language: Language::of(&tokens), origins, warnings, lines, queue, locale }
}
