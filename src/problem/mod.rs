//! A finding in words, as every view and command shows it.

mod json;

pub use json::Diagnostic;

use crate::finding::{Basis, Finding, Rule, Severity, Source};
use crate::fix::Fix;
use crate::syntax::Span;
use crate::wording::{Sentence, Wording};

#[derive(Clone, Debug, PartialEq)]
pub struct Problem {
    pub rule: Rule,
    pub severity: Severity,
    pub basis: Basis,
    pub source: &'static Source,
    pub d3d12_ids: &'static [u16],
    /// What to underline.
    pub span: Span,
    pub message: Sentence,
    pub help: Option<Sentence>,
    /// The places that caused it, each with its part in the problem.
    pub related: Vec<(Span, Sentence)>,
    pub step: Option<u32>,
    /// Announced by `expect_fault`.
    pub is_expected: bool,
    /// Best first. Empty too where nobody has looked for any.
    pub fixes: Vec<Fix>,
}

impl Problem {
    pub fn new(wording: &Wording<'_>, finding: &Finding, fixes: Vec<Fix>) -> Self {
        Self {
            rule: finding.rule,
            severity: finding.severity,
            basis: finding.basis,
            source: finding.source,
            d3d12_ids: finding.d3d12_ids,
            span: finding.span,
            message: wording.message(finding),
            help: wording.help(finding),
            related: finding.related.iter().map(|cause| (cause.span, wording.about(finding, cause.label))).collect(),
            step: finding.step,
            is_expected: finding.is_expected,
            fixes,
        }
    }

    /// For a scenario that stands for another text. `place` gives a span's counterpart there, and the words for its line.
    pub fn relink(&mut self, place: &dyn Fn(Span) -> (Span, String)) {
        let labels = self.related.iter_mut().map(|(_, label)| label);
        let titles = self.fixes.iter_mut().map(|fix| &mut fix.title);
        for sentence in [&mut self.message].into_iter().chain(&mut self.help).chain(labels).chain(titles) {
            sentence.relink(place);
        }
    }
}
