use crate::syntax::{Key, Keyword, Span};

#[derive(Clone, Debug, Default)]
pub struct Exercise {
    /// From `exercise` to its closing brace.
    pub span: Span,
    pub editable: Vec<Editable>,
    pub goals: Vec<Goal>,
    /// The text of each hint, without its quotes.
    pub hints: Vec<Span>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Editable {
    Statement(Keyword),
    Key(Key),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Goal {
    /// `warnings=0` or `barriers<=2`.
    Total { key: Key, bound: u64, is_exact: bool },
    /// Two passes, by name, that must be free to run at the same time.
    Overlap([Span; 2]),
}
