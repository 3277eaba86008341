//! Sentences of the `gds` model.

use super::{Sentence, Wording};
use crate::simulate::Analysis;

/// What the model has to say about one step.
pub(super) fn step(_: &Wording<'_>, _: &Analysis, _number: u32) -> Vec<Sentence> {
    Vec::new()
}
