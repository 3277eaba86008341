//! Checks imported code, and puts each finding and its fixes in terms of that code.

use rustc_hash::FxHashSet;

use super::translate::translate;
use super::{Import, Origin, import};
use crate::finding::{Finding, Limits, Report, Severity, rules};
use crate::fix::{Fix, propose_all};
use crate::problem::Problem;
use crate::simulate::{Analysis, check};
use crate::syntax::{Edit, Span};
use crate::wording::Wording;

/// Each fix is proved by importing the fixed code. No more than this many bytes are read again.
const FIX_BUDGET: usize = 1 << 20;

/// Advice is left out: what looks wasteful in a fragment is usually needed by the code around it. So is a split
/// barrier that is still open at the end.
fn is_fault(finding: &Finding) -> bool {
    finding.severity != Severity::Advice && finding.rule != rules::SPLIT_NEVER_ENDED
}

fn fault_count(report: &Report) -> usize {
    report.diagnostics().filter(|finding| is_fault(finding)).count()
}

/// The spans of the problems and of their fixes are in the code.
pub fn review(code: &str, imported: &Import, limits: Limits) -> Vec<Problem> {
    let Analysis { mut scenario, report, .. } = check(imported.scenario.clone(), limits);
    scenario.locale = imported.locale;
    let faults = fault_count(&report);
    if faults == 0 {
        return Vec::new();
    }
    let wording = Wording::new(&scenario);
    let origin = |span: Span| imported.origin(scenario.lines().line_of(span.start));
    // The end of a submission that the code does not show belongs to the statement before it.
    let in_code = |span: Span| {
        let origin = (1..=scenario.lines().line_of(span.start)).rev().find_map(|line| imported.origin(line));
        let span = origin.map(|origin| origin.span).unwrap_or_default();
        (span, wording.line(imported.lines.line_of(span.start)))
    };
    let mut budget = FIX_BUDGET;
    let mut proved = |fix: Fix| {
        budget = budget.checked_sub(code.len())?;
        let edits = translate(&fix.statement_edits, &scenario, code, imported)?;
        let fixed = import(&Edit::apply(&edits, code), imported.queue, imported.locale);
        let is_better = fixed.warnings.len() <= imported.warnings.len()
            && fault_count(&check(fixed.scenario, limits).report) < faults;
        is_better.then_some(Fix { edits, ..fix })
    };
    let (mut problems, mut seen) = (Vec::new(), FxHashSet::default());
    for (finding, fixes) in report.findings.iter().zip(propose_all(&scenario, &report, limits)) {
        // A helper that is called many times repeats its faults.
        if !is_fault(finding) || !seen.insert((finding.rule, origin(finding.statement).map(|origin| origin.span))) {
            continue;
        }
        // A state may be written far from the barrier that uses it, in a variable or in a reused struct.
        let focused = |origin: &Origin| {
            origin.value(finding.focus).filter(|&value| origin.span.contains(value)).unwrap_or(origin.span)
        };
        let mut problem = Problem::new(&wording, finding, fixes.into_iter().filter_map(&mut proved).collect());
        problem.fixes.dedup_by(|later, earlier| later.edits == earlier.edits);
        problem.span = origin(finding.statement).map(focused).unwrap_or_default();
        problem.related.retain_mut(|(span, _)| origin(*span).map(|origin| *span = origin.span).is_some());
        problem.relink(&in_code);
        problems.push(problem);
    }
    problems
}
