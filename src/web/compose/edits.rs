//! A composition with the way back to each earlier one.

use super::query_of;
use crate::compose::Composition;
use crate::document::{Direction, History, Origin};
use crate::locale::Locale;
use crate::syntax::Edit;
use crate::web::query::parameter;

#[derive(Clone, PartialEq)]
pub struct Edits {
    pub composition: Composition,
    pub history: History,
}

impl Edits {
    pub fn new(composition: Composition) -> Self {
        Self { composition, history: History::default() }
    }

    pub fn changed(mut self, composition: Composition, origin: Origin) -> Self {
        self.history.record(&written(&self.composition), &written(&composition), origin);
        Self { composition, ..self }
    }

    pub fn stepped(mut self, direction: Direction) -> Self {
        let text = written(&self.composition);
        if let Some(edits) = self.history.step(direction, &text) {
            self.composition = read(&Edit::apply(&edits, &text), self.composition.locale);
        }
        self
    }
}

/// The history is of one text: a line of settings, and then the value as it was typed.
fn written(composition: &Composition) -> String {
    [&query_of(&composition.with_text("")), "\n", composition.text()].concat()
}

fn read(text: &str, locale: Locale) -> Composition {
    let (settings, value) = text.split_once('\n').unwrap_or_default();
    Composition::from_parameters(&|key| parameter(settings, key), locale).with_text(value)
}
