//! What saving a draft would do, beyond writing its line.

use rustc_hash::FxHashSet;

use super::arrange::Rearrangement;
use super::rename::NameKind;
use super::{BUILDER, Draft};
use crate::d3d12::Choice;
use crate::finding::{Finding, Limits, Severity};
use crate::simulate::{Analysis, check};
use crate::syntax::{Edit, Span};
use crate::wording::{Sentence, Wording};

/// More than this would push the fields out of view.
const MOST_PROBLEMS: usize = 3;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Preview {
    pub can_save: bool,
    /// That other places get the new name.
    pub renaming: Option<Sentence>,
    /// A new fence may be meant for this statement alone, so the user decides.
    pub is_renaming_optional: bool,
    /// Why it is refused. Otherwise the statement's own errors and warnings, and the new ones elsewhere.
    pub problems: Vec<(Severity, Sentence)>,
}

impl Draft {
    /// Without `limits`, the scenario is too large to check at each key, and the preview says so.
    pub fn preview(&self, analysis: &Analysis, limits: Option<Limits>) -> Preview {
        let words = BUILDER.of(analysis.scenario.locale);
        let mut preview = Preview { can_save: self.is_complete(), ..Preview::default() };
        if !preview.can_save {
            return preview;
        }
        if let Some((kind, name)) = self.given_name() {
            let renaming = self.renaming(&analysis.scenario);
            if renaming.is_taken {
                let refusal = words.sentence(&["taken/", kind.name()].concat(), &[("name", name.into())]);
                return Preview { problems: vec![(Severity::Error, refusal)], ..Preview::default() };
            }
            preview.is_renaming_optional = kind == NameKind::Fence;
            let key = if preview.is_renaming_optional { "rename/fence" } else { "rename/uses" };
            let count = renaming.uses.len() as u64;
            preview.renaming = (count > 0).then(|| words.sentence(key, &[("count", count.into())]));
        }
        preview.problems = match limits {
            Some(limits) => self.problems(analysis, limits),
            None => vec![(Severity::Advice, words.sentence("preview/unchecked", &[]))],
        };
        preview
    }

    fn problems(&self, before: &Analysis, limits: Limits) -> Vec<(Severity, Sentence)> {
        let Rearrangement { edits, offset } = self.change(&before.scenario);
        let mut after = check(Edit::apply(&edits, &before.scenario.text), limits);
        after.scenario.locale = before.scenario.locale;
        let identity = |finding: &Finding, start: u32| (finding.rule, finding.severity, start);
        let (shift, old) = (Edit::offsets(&edits), before.report.diagnostics());
        let known: FxHashSet<_> = old.map(|finding| identity(finding, shift.start(finding.statement.start))).collect();
        let is_new = |finding: &&Finding| !known.contains(&identity(finding, finding.statement.start));
        let faults = after.report.diagnostics().filter(|finding| finding.severity != Severity::Advice);
        let (own, others): (Vec<_>, Vec<_>) = faults.partition(|finding| finding.statement.contains(Span::at(offset)));
        let wording = Wording::new(&after.scenario).using(&BUILDER);
        let mut problems = Vec::from_iter(own.iter().map(|finding| (finding.severity, wording.message(finding))));
        let others: Vec<&Finding> = others.into_iter().filter(is_new).collect();
        let (shown, hidden) = others.split_at(others.len().min(MOST_PROBLEMS.saturating_sub(own.len())));
        problems.extend(shown.iter().map(|finding| (finding.severity, wording.labelled_message(finding))));
        if let Some(worst) = hidden.iter().map(|finding| finding.severity).min() {
            problems.push((worst, wording.sentence("preview/more", &[("count", (hidden.len() as u64).into())])));
        }
        problems
    }
}
