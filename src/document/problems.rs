//! What is wrong with the text, and the fixes.

use super::{Document, WORDS};
use crate::d3d12::Choice;
use crate::finding::rules::LIMIT_REACHED;
use crate::finding::{Finding, Severity};
use crate::fix::{self, Fix};
use crate::problem::{Diagnostic, Problem};
use crate::sort;

/// Means something only for the revision that gave it.
#[derive(Clone, Copy, PartialEq)]
pub struct ProblemId(usize);

/// The problems as a pane lists them: worst first, with one of them open.
pub struct ProblemList {
    pub summary: String,
    /// An error or a warning.
    pub worst: Option<Severity>,
    /// Every step was checked, and none has an error or a warning.
    pub is_clean: bool,
    /// Of all that the list would have, if it were not cut.
    pub count: usize,
    pub shown: Vec<Listed>,
}

pub struct Listed {
    pub id: ProblemId,
    /// In the list that is not cut.
    pub position: usize,
    pub is_open: bool,
    pub problem: Problem,
}

impl Document {
    /// False if a limit cut the analysis short.
    pub fn is_complete(&self) -> bool {
        self.analysis.report.is_complete
    }

    pub fn has_errors(&self) -> bool {
        self.analysis.report.has_errors()
    }

    /// The errors, warnings and advice that `expect_fault` did not announce.
    pub fn counts(&self) -> [u64; 3] {
        count(self.analysis.report.findings.iter())
    }

    /// Those problems, in text order.
    pub fn problems(&self) -> impl Iterator<Item = Problem> {
        self.analysis.report.diagnostics().map(|finding| self.problem(finding))
    }

    /// The same with their fixes, as far as a budget of work allows.
    pub fn problems_with_fixes(&self) -> impl Iterator<Item = Problem> {
        let report = &self.analysis.report;
        let all = report.findings.iter().zip(fix::propose_all(self.scenario(), report, self.limits));
        all.filter(|(finding, _)| !finding.is_expected)
            .map(|(finding, fixes)| Problem { fixes, ..self.problem(finding) })
    }

    pub fn diagnostic(&self, problem: Problem) -> Diagnostic {
        problem.diagnostic(self.text(), self.lines())
    }

    /// The first `most`, and the open one. A compact list has advice only where there is nothing worse to look at.
    pub fn problem_list(&self, is_compact: bool, most: usize) -> ProblemList {
        let is_fault = |finding: &Finding| finding.severity != Severity::Advice || finding.is_expected;
        let lists_advice = !is_compact || !self.findings().any(|(_, finding)| is_fault(finding));
        let mut listed: Vec<_> = self.findings().filter(|(_, finding)| lists_advice || is_fault(finding)).collect();
        // That the rest is incomplete comes before all of it.
        sort::by_key(&mut listed, |(_, finding)| (finding.rule != LIMIT_REACHED, finding.severity));
        let first = |is_wanted: &dyn Fn(&Finding) -> bool| listed.iter().position(|(_, finding)| is_wanted(finding));
        let open = first(&|finding| self.selection.revealed.is_some_and(|revealed| revealed.span == finding.span))
            .or_else(|| first(&|finding| finding.step == Some(self.step()) && is_fault(finding)))
            .or_else(|| first(&is_fault).filter(|&position| position == 0));
        let mut shown = Vec::new();
        for (position, &(id, finding)) in listed.iter().enumerate() {
            let is_open = open == Some(position);
            if is_open || position < most {
                shown.push(Listed { id, position, is_open, problem: self.problem(finding) });
            }
        }

        let counts = count(self.findings().map(|(_, finding)| finding));
        let worst = Severity::ALL[..2].iter().copied().find(|&severity| counts[severity as usize] > 0);
        let caveat =
            if self.is_complete() { self.is_asking().then_some("verdict/so-far") } else { Some("verdict/stopped") };
        let summary = self.wording().summary(counts);
        let summary = caveat.map(|key| self.words(&WORDS).plain(key, &[("summary", &summary)])).unwrap_or(summary);
        ProblemList { summary, worst, is_clean: worst.is_none() && caveat.is_none(), count: listed.len(), shown }
    }

    /// Best first. Each has been tried, which takes an analysis of its own.
    pub fn fixes(&self, ProblemId(index): ProblemId) -> Vec<Fix> {
        let report = &self.analysis.report;
        fix::propose(self.scenario(), report, &report.findings[index], self.limits)
    }

    /// Whether further analyses are quick enough to do unasked.
    pub fn is_quick_to_fix(&self) -> bool {
        self.text().len() + self.analysis.report.work < 300_000
    }

    pub(super) fn problem(&self, finding: &Finding) -> Problem {
        Problem::new(&self.wording(), finding, Vec::new())
    }

    /// While a prediction is open, those of hidden steps are left out, and so is advice, which draws on all steps.
    pub(super) fn findings(&self) -> impl Iterator<Item = (ProblemId, &Finding)> {
        let last = self.is_asking().then(|| self.last_step());
        (0..).map(ProblemId).zip(&self.analysis.report.findings).filter(move |(_, finding)| {
            last.is_none_or(|last| finding.severity != Severity::Advice && finding.step.unwrap_or(0) <= last)
        })
    }

    /// The errors and warnings of one step.
    pub(super) fn faults_of(&self, step: u32) -> impl Iterator<Item = &Finding> {
        let findings = self.findings().map(|(_, finding)| finding);
        findings.filter(move |finding| finding.step == Some(step) && finding.severity != Severity::Advice)
    }
}

fn count<'f>(findings: impl Iterator<Item = &'f Finding>) -> [u64; 3] {
    let mut counts = [0; 3];
    findings.filter(|finding| !finding.is_expected).for_each(|finding| counts[finding.severity as usize] += 1);
    counts
}
