//! Edits that mend a finding. Each is simulated before it is offered.

use crate::finding::{Finding, Limits, Report};
use crate::scenario::Scenario;
use crate::syntax::Edit;
use crate::wording::{Diagnostic, Sentence, Wording};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fix {
    pub title: Sentence,
    pub edits: Vec<Edit>,
}

/// The fixes for one finding, best first.
pub fn propose(_: &Scenario, _: &Report, _: &Finding, _: Limits) -> Vec<Fix> {
    Vec::new()
}

/// Each diagnostic with its fixes, as far as a budget of work allows.
pub fn diagnostics(wording: &Wording<'_>, _: &Scenario, report: &Report, _: Limits) -> Vec<Diagnostic> {
    report.diagnostics().map(|finding| wording.diagnostic(finding)).collect()
}
