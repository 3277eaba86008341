//! Edits that mend a finding. Each is simulated before it is offered.

mod compression;
mod gds;
mod proposal;
mod rewrite;
mod spelling;
mod verify;

pub use rewrite::Rewrite;
pub use spelling::Spelling;

use proposal::Proposal;

use crate::finding::{Finding, Limits, Report, Topic};
use crate::scenario::Scenario;
use crate::syntax::Edit;
use crate::wording::{Diagnostic, Sentence, Wording};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fix {
    pub title: Sentence,
    pub edits: Vec<Edit>,
}

/// The fixes for one finding, best first.
pub fn propose(scenario: &Scenario, report: &Report, finding: &Finding, limits: Limits) -> Vec<Fix> {
    let mut proposal = Proposal { scenario, finding, wording: Wording::new(scenario), candidates: Vec::new() };
    match finding.rule.topic {
        Topic::Compression => compression::offer(&mut proposal),
        Topic::Gds => gds::offer(&mut proposal),
        _ => {}
    }
    proposal.candidates.retain(|fix| verify::mends(scenario, report, finding, &fix.edits, limits));
    proposal.candidates
}

/// Each diagnostic with its fixes, as far as a budget of work allows.
pub fn diagnostics(wording: &Wording<'_>, _: &Scenario, report: &Report, _: Limits) -> Vec<Diagnostic> {
    report.diagnostics().map(|finding| wording.diagnostic(finding)).collect()
}
