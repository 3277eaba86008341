//! What is made of a scenario as a whole: the fixed one, and C++.

use super::Document;
use crate::editing::pursue;
use crate::export::{Barriers, analyze_for_export, export};
use crate::finding::Limits;
use crate::fix::{Goal, settle};
use crate::locale::Locale;
use crate::syntax::Edit;
use crate::wording::Sentence;

pub struct Fixed {
    /// As `Document::check` gives it.
    pub document: Document,
    /// Some problems were left alone, because they depend on text that could not be read.
    pub is_held_back: bool,
    /// False if a limit stopped the fixing.
    pub is_complete: bool,
}

impl Document {
    pub fn fix(text: &str, goals: &[Goal], limits: Limits, locale: Locale) -> Fixed {
        let settled = settle(text, goals, limits);
        let document = Self::of(settled.checked, limits, locale);
        Fixed { document, is_held_back: settled.is_held_back, is_complete: settled.is_complete }
    }

    /// The edits that reach a goal, and what they do.
    pub fn pursue(&self, goal: Goal) -> (Vec<Edit>, Sentence) {
        pursue(self.scenario(), goal, self.limits)
    }

    /// No number of problems stops its analysis, since `export` needs the states up to the end.
    pub fn open_for_export(text: String, limits: Limits, locale: Locale) -> Self {
        Self::of(analyze_for_export(text, limits), limits, locale)
    }

    /// C++, or why there is none.
    pub fn export(&self, barriers: Barriers) -> Result<String, Sentence> {
        export(&self.analysis, barriers)
    }
}
