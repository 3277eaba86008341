//! Simulates an edit, and compares the findings before and after it.

use rustc_hash::FxHashSet;

use crate::finding::{Finding, Limits, Report, Severity};
use crate::scenario::Scenario;
use crate::simulate::check;
use crate::syntax::Edit;

/// Whether the finding is gone, in every frame, and no fault has come in its place.
pub(super) fn mends(scenario: &Scenario, report: &Report, finding: &Finding, edits: &[Edit], limits: Limits) -> bool {
    let after = check(Edit::apply(edits, &scenario.text), limits).report;
    let moved = |finding: &Finding| (finding.rule, Edit::offset_after(edits, finding.statement.start));
    let others: FxHashSet<_> = report.diagnostics().filter(|other| *other != finding).map(moved).collect();
    let mut new = after.diagnostics().filter(|found| !others.contains(&(found.rule, found.statement.start)));
    after.is_complete
        && new.all(|found| found.severity == Severity::Advice && (found.rule, found.statement.start) != moved(finding))
}
