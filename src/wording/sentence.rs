use std::fmt;

use crate::d3d12::{BarrierValue, State};
use crate::syntax::Span;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Piece {
    Text(String),
    Code(String),
    /// A state, which the page colours by its kind.
    State(String, State),
    /// The same for a sync, an access or a layout.
    Barrier(String, BarrierValue),
    /// "line 7", which the page links to that line.
    Line(String, Span),
}

/// Words with their code and links kept apart, so that a user's name is never read as markup.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Sentence(pub Vec<Piece>);

impl Sentence {
    pub fn push_text(&mut self, text: &str) {
        match self.0.last_mut() {
            _ if text.is_empty() => {}
            Some(Piece::Text(last)) => last.push_str(text),
            _ => self.0.push(Piece::Text(text.into())),
        }
    }

    /// Adds another sentence after a space.
    pub fn then(mut self, next: Self) -> Self {
        if !self.0.is_empty() {
            self.push_text(" ");
        }
        self.0.extend(next.0);
        self
    }

    /// Points each "line 7" at the span, and gives it the label, that `place` gives for it.
    pub fn relink(&mut self, place: &dyn Fn(Span) -> (Span, String)) {
        for piece in &mut self.0 {
            if let Piece::Line(_, span) = piece {
                let (span, label) = place(*span);
                *piece = Piece::Line(label, span);
            }
        }
    }

    /// With nothing around its code, for a label or a screen reader.
    pub fn plain(&self) -> String {
        self.0.iter().map(Piece::as_str).collect()
    }
}

impl Piece {
    pub fn as_str(&self) -> &str {
        match self {
            Self::Text(text) | Self::Code(text) | Self::Line(text, _) => text,
            Self::State(text, _) | Self::Barrier(text, _) => text,
        }
    }
}

/// Code stands in backticks.
impl fmt::Display for Sentence {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|piece| match piece {
            Piece::Text(text) | Piece::Line(text, _) => formatter.write_str(text),
            Piece::Code(code) | Piece::State(code, _) | Piece::Barrier(code, _) => write!(formatter, "`{code}`"),
        })
    }
}
