//! What is made of a scenario as a whole: the fixed one, and C++.

use super::Document;
use crate::d3d12::Target;
use crate::editing::pursue;
use crate::export::{analyze_for_export, export};
use crate::finding::Limits;
use crate::fix::{FIXES, Goal, settle};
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
    /// Why it was not converted to enhanced barriers, if that was asked for.
    pub refusal: Option<Sentence>,
}

impl Document {
    pub fn fix(text: &str, goals: &[Goal], limits: Limits, locale: Locale) -> Fixed {
        let settled = settle(text, goals, limits);
        let document = Self::of(settled.checked, limits, locale);
        let refusal = settled.refusal.map(|key| FIXES.of(locale).sentence(key, &[]));
        Fixed { document, refusal, is_held_back: settled.is_held_back, is_complete: settled.is_complete }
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
    pub fn export(&self) -> Result<String, Sentence> {
        export(&self.analysis)
    }

    /// The same for the scenario converted to enhanced barriers.
    pub fn export_enhanced(&self) -> Result<String, Sentence> {
        let locale = self.scenario().locale;
        let Fixed { document, refusal, .. } = Self::fix(self.text(), &[Goal::ConvertToEnhanced], self.limits, locale);
        refusal.map_or_else(|| Self::open_for_export(document.text().into(), self.limits, locale).export(), Err)
    }

    pub fn is_enhanced(&self) -> bool {
        self.scenario().is_enhanced()
    }

    /// Whether Convert to enhanced has anything to work on.
    pub fn can_convert(&self) -> bool {
        let scenario = self.scenario();
        let has_legacy_barriers = scenario.statements.iter().any(|statement| statement.command.is_legacy_barrier());
        scenario.target == Target::Pc && (has_legacy_barriers || !scenario.is_enhanced())
    }
}
