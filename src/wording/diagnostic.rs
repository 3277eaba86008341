//! A finding as `check --format json` and the embed give it out.

use serde::Serialize;

use super::{CORE, Wording};
use crate::d3d12::Choice;
use crate::finding::{Basis, Finding, Source};
use crate::syntax::{Lines, Span};

/// Lines and columns count from 1, columns in Unicode scalars. The end is just past the last character.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Range {
    pub line: u32,
    pub column: u32,
    pub end_line: u32,
    pub end_column: u32,
}

impl Range {
    pub fn new(text: &str, lines: &Lines, span: Span) -> Self {
        let [start, end] = [span.start, span.end].map(|offset| lines.position(text, offset));
        Self { line: start.line, column: start.column, end_line: end.line, end_column: end.column }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Diagnostic {
    pub rule: &'static str,
    pub severity: &'static str,
    pub line: u32,
    pub column: u32,
    pub end_line: u32,
    pub end_column: u32,
    pub message: String,
    pub help: Option<String>,
    /// The lines that caused it.
    pub related: Vec<u32>,
    pub fixes: Vec<DiagnosticFix>,
    pub d3d12_ids: &'static [u16],
    pub basis: &'static str,
    pub source: Option<String>,
    pub source_title: Option<&'static str>,
    pub step: Option<u32>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct DiagnosticFix {
    pub title: String,
    /// False for a guess, or another change that only a person can accept.
    pub automatic: bool,
    pub edits: Vec<DiagnosticEdit>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct DiagnosticEdit {
    pub range: Range,
    pub text: String,
}

impl Wording<'_> {
    /// "2 errors, 1 warning", from the count of each severity.
    pub fn summary(counts: [u64; 3]) -> String {
        let count = |index: usize| {
            CORE.sentence(["count/errors", "count/warnings", "count/advice"][index], &[("count", counts[index].into())])
                .plain()
        };
        let first = if counts[0] == 0 { CORE.text("count/no-errors").into() } else { count(0) };
        let others = (1..3).filter(|&index| counts[index] > 0).map(count);
        [first].into_iter().chain(others).collect::<Vec<_>>().join(", ")
    }

    /// The title of a source. A page never says what is assumed, so there it is named only as a starting point.
    pub fn source_title(basis: Basis, source: &Source) -> Option<String> {
        let key = if basis == Basis::Assumed { "source/inferred" } else { "source/stated" };
        source.is_page().then(|| CORE.sentence(key, &[("title", source.title.into())]).plain())
    }

    pub fn range(&self, span: Span) -> Range {
        Range::new(self.text(), self.lines(), span)
    }

    /// Without fixes, which `fix::diagnostics` adds.
    pub fn diagnostic(&self, finding: &Finding) -> Diagnostic {
        let Range { line, column, end_line, end_column } = self.range(finding.span);
        Diagnostic {
            rule: finding.rule.slug(),
            severity: finding.severity.name(),
            line,
            column,
            end_line,
            end_column,
            message: self.message(finding).to_string(),
            help: self.help(finding).map(|help| help.to_string()),
            related: finding.related.iter().map(|related| self.line_number(related.span.start)).collect(),
            fixes: Vec::new(),
            d3d12_ids: finding.d3d12_ids,
            basis: finding.basis.name(),
            source: finding.source.url(),
            source_title: finding.source.is_page().then_some(finding.source.title),
            step: finding.step,
        }
    }
}
