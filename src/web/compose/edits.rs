//! A composition with the way back to each earlier one.

use super::query_of;
use crate::compose::Composition;
use crate::document::{Direction, History, Origin};
use crate::syntax::Edit;
use crate::web::query::parameter;

/// The history is of one text, which says all that there is to restore.
pub trait Recorded {
    fn written(&self) -> String;
    /// In the language of `self`.
    fn read(&self, text: &str) -> Self;
}

#[derive(Clone, PartialEq)]
pub struct Edits<T = Composition> {
    pub composition: T,
    pub history: History,
}

impl<T: Recorded> Edits<T> {
    pub fn new(composition: T) -> Self {
        Self { composition, history: History::default() }
    }

    pub fn changed(mut self, composition: T, origin: Origin) -> Self {
        self.history.record(&self.composition.written(), &composition.written(), origin);
        Self { composition, ..self }
    }

    pub fn stepped(mut self, direction: Direction) -> Self {
        let text = self.composition.written();
        if let Some(edits) = self.history.step(direction, &text) {
            self.composition = self.composition.read(&Edit::apply(&edits, &text));
        }
        self
    }
}

/// A line of settings, and then the value as it was typed.
impl Recorded for Composition {
    fn written(&self) -> String {
        [&query_of(&self.with_text("").parameters()), "\n", self.text()].concat()
    }

    fn read(&self, text: &str) -> Self {
        let (settings, value) = text.split_once('\n').unwrap_or_default();
        Self::from_parameters(&|key| parameter(settings, key), self.locale).with_text(value)
    }
}
