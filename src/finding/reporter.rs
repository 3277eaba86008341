//! Collects findings: once each, within the limits, and with regard to `allow` and `expect_fault`.

use rustc_hash::{FxHashMap, FxHashSet};

use super::rules::LanguageFault::*;
use super::{Finding, Focus, Limit, Limits, Phrase, Rule, Severity};
use crate::d3d12::Choice;
use crate::sort;
use crate::syntax::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ExcuseKind {
    Allow,
    ExpectFault,
}

/// An `allow` or `expect_fault` line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Excuse {
    pub kind: ExcuseKind,
    pub rule: Rule,
    pub span: Span,
    /// The next statement, with its block if it has one.
    pub covers: Span,
}

#[derive(Debug, Default)]
pub struct Report {
    /// In text order.
    pub findings: Vec<Finding>,
    /// False if a limit cut the analysis short. There is then an error that says so.
    pub is_complete: bool,
    /// The work that the analysis took, in the units of `Limits::work`.
    pub work: usize,
}

impl Report {
    /// The findings that `expect_fault` did not announce.
    pub fn diagnostics(&self) -> impl Iterator<Item = &Finding> {
        self.findings.iter().filter(|finding| !finding.is_expected)
    }

    pub fn count(&self, severity: Severity) -> usize {
        self.diagnostics().filter(|finding| finding.severity == severity).count()
    }

    pub fn has_errors(&self) -> bool {
        self.diagnostics().any(Finding::is_error)
    }
}

#[derive(Default)]
struct RuleTally {
    advice: usize,
    /// In text order, each with whether a finding has met it.
    excuses: Vec<(Excuse, bool)>,
}

pub struct Reporter {
    pub limits: Limits,
    findings: Vec<Finding>,
    seen: FxHashSet<(Rule, Severity, u32, Focus)>,
    tallies: FxHashMap<Rule, RuleTally>,
    listed: [usize; 3],
    /// The worst severity of which a finding was left out.
    omitted: Option<Severity>,
    work: usize,
    stop: Option<Finding>,
    /// Stamped on the findings that do not name their own.
    pub step: Option<u32>,
    pub frame: Option<u64>,
}

impl Reporter {
    const WORK_PER_FINDING: usize = 12;

    pub fn new(limits: Limits) -> Self {
        Self {
            limits,
            findings: Vec::new(),
            seen: FxHashSet::default(),
            tallies: FxHashMap::default(),
            listed: [0; 3],
            omitted: None,
            work: 0,
            stop: None,
            step: None,
            frame: None,
        }
    }

    /// Excuses must arrive in text order.
    pub fn excuse(&mut self, excuse: Excuse) {
        self.tallies.entry(excuse.rule).or_default().excuses.push((excuse, false));
    }

    pub fn report(&mut self, mut finding: Finding) {
        self.work += Self::WORK_PER_FINDING;
        if !self.seen.insert((finding.rule, finding.severity, finding.statement.start, finding.focus)) {
            return;
        }
        let tally = self.tallies.entry(finding.rule).or_default();
        match tally.meet_excuse(&finding) {
            Some(ExcuseKind::Allow) => return,
            Some(ExcuseKind::ExpectFault) => finding.is_expected = true,
            None => {}
        }
        let severity = if finding.is_expected { Severity::Advice } else { finding.severity };
        tally.advice += usize::from(finding.severity == Severity::Advice);
        let is_repetitive = finding.severity == Severity::Advice && tally.advice > self.limits.advice_per_rule;
        if self.listed[severity as usize] < self.limits.findings && !is_repetitive {
            self.listed[severity as usize] += 1;
            if finding.step.is_none() {
                (finding.step, finding.frame) = (self.step, self.frame);
            }
            self.findings.push(finding);
        } else if severity == Severity::Error {
            self.stop_at(Limit::Findings, finding.statement);
        } else {
            self.omitted = Some(self.omitted.map_or(severity, |worst| worst.min(severity)));
        }
    }

    /// False once more advice of this rule would change nothing, so that a caller can skip building it.
    pub fn wants(&self, rule: Rule) -> bool {
        self.tallies
            .get(&rule)
            .is_none_or(|tally| tally.advice <= self.limits.advice_per_rule || !tally.excuses.is_empty())
    }

    pub fn hide_warnings_beside_errors(&mut self) {
        let errors = self.findings.iter().filter(|finding| finding.is_error());
        let faulty: FxHashSet<Span> = errors.map(|error| error.statement).collect();
        let is_hidden =
            |finding: &Finding| finding.severity == Severity::Warning && faulty.contains(&finding.statement);
        self.findings.retain(|finding| finding.is_expected || !is_hidden(finding));
    }

    pub fn error_count(&self) -> usize {
        self.listed[Severity::Error as usize]
    }

    #[inline]
    pub fn spend(&mut self, work: usize) {
        self.work = self.work.saturating_add(work);
    }

    /// For a loop within one statement. The next `may_continue` then ends the analysis.
    #[inline]
    pub fn is_over_budget(&self) -> bool {
        self.work > self.limits.work
    }

    /// Whether the analysis may go on to the statement at `next`.
    #[inline]
    pub fn may_continue(&mut self, next: Span) -> bool {
        if self.is_over_budget() {
            self.stop_at(Limit::Work, next);
        }
        self.stop.is_none()
    }

    /// Ends the analysis, with an error that names the limit.
    #[cold]
    pub fn stop_at(&mut self, limit: Limit, statement: Span) {
        let most = self.limits.of(limit);
        self.stop.get_or_insert(Finding::new(LimitReached { what: Phrase(limit.name()), most }).on(statement));
    }

    pub fn is_stopped(&self) -> bool {
        self.stop.is_some()
    }

    pub fn finish(mut self, text: &str) -> Report {
        (self.step, self.frame) = (None, None);
        if self.stop.is_none() {
            self.report_idle_excuses();
        }
        let mut findings = self.findings;
        sort::by_key(&mut findings, |finding| (finding.is_expected, finding.severity));
        let has_note = self.stop.is_some() || self.omitted.is_some() || findings.len() > self.limits.findings;
        let room = self.limits.findings.saturating_sub(usize::from(has_note));
        let omitted = findings.get(room).map(|first| first.severity).into_iter().chain(self.omitted).min();
        findings.truncate(room);
        let is_complete = self.stop.is_none();
        let last_statement = findings.iter().map(|finding| finding.statement).max().unwrap_or_default();
        findings.extend(self.stop.or_else(|| {
            let note = match omitted? {
                Severity::Advice => AdviceNotListed,
                _ => FindingsNotListed(self.limits.findings as u64),
            };
            Some(Finding::new(note).on(last_statement))
        }));
        findings.iter_mut().for_each(|finding| finding.locate(text));
        sort::by_key(&mut findings, |finding| (finding.statement.start, finding.severity, finding.span.start));
        Report { findings, is_complete, work: self.work }
    }

    fn report_idle_excuses(&mut self) {
        let excuses = Rule::all().filter_map(|rule| self.tallies.get(&rule)).flat_map(|tally| &tally.excuses);
        let idle: Vec<Excuse> = excuses.filter(|(_, is_met)| !is_met).map(|(excuse, _)| *excuse).collect();
        for excuse in idle {
            let fault = match excuse.kind {
                ExcuseKind::ExpectFault => ExpectedFaultMissing,
                ExcuseKind::Allow if excuse.rule.severity == Severity::Error => AllowedError,
                ExcuseKind::Allow => NeedlessAllow,
            };
            self.report(Finding::new(fault(excuse.rule.slug())).on(excuse.span));
        }
    }
}

impl RuleTally {
    fn meet_excuse(&mut self, finding: &Finding) -> Option<ExcuseKind> {
        let earlier = self.excuses.partition_point(|(excuse, _)| excuse.covers.start <= finding.statement.start);
        // An excuse on an enclosing block is found only if few excuses of the same rule lie in between.
        let nearby = self.excuses[..earlier].iter_mut().rev().take(64);
        let applies = |excuse: &Excuse| {
            excuse.covers.contains(finding.statement) && (excuse.kind == ExcuseKind::ExpectFault || !finding.is_error())
        };
        let mut kind = None;
        for (excuse, is_met) in nearby.filter(|(excuse, _)| applies(excuse)) {
            *is_met = true;
            kind = kind.or(Some(excuse.kind));
        }
        kind
    }
}
