//! Findings in terms of the file that the user named, of which a scenario may be only a part.

use super::page::Excerpt;
use crate::finding::{Finding, Limits, Report};
use crate::fix::{self, Fix};
use crate::scenario::Scenario;
use crate::syntax::{Lines, Span};
use crate::wording::{Diagnostic, DiagnosticEdit, DiagnosticFix, Range, Sentence, Wording};

pub(super) struct Place<'a> {
    pub file: &'a str,
    pub scenario: &'a Scenario,
    pub page: Option<Page<'a>>,
}

/// The page around a scenario.
#[derive(Clone, Copy)]
pub(super) struct Page<'a> {
    pub text: &'a str,
    pub lines: &'a Lines,
    pub excerpt: &'a Excerpt,
}

impl<'a> Place<'a> {
    pub fn whole(file: &'a str, scenario: &'a Scenario) -> Self {
        Self { file, scenario, page: None }
    }

    /// Of the file.
    pub fn text(&self) -> (&'a str, &'a Lines) {
        self.page.map_or_else(|| (self.scenario.text.as_str(), self.scenario.lines()), |page| (page.text, page.lines))
    }

    /// From the scenario to the file.
    pub fn span(&self, span: Span) -> Span {
        self.page.map_or(span, |page| page.excerpt.place(span))
    }

    fn line(&self, span: Span) -> u32 {
        self.text().1.line_of(self.span(span).start)
    }

    /// With the file's numbers for the lines that it cites.
    pub fn sentence(&self, sentence: Sentence) -> String {
        sentence.relinked(|span| (span, self.line(span))).to_string()
    }

    pub fn diagnostics(&self, report: &Report, limits: Limits) -> Vec<Diagnostic> {
        let Some(page) = self.page else {
            return fix::diagnostics(&Wording::new(self.scenario), self.scenario, report, limits);
        };
        let all = report.findings.iter().zip(fix::propose_all(self.scenario, report, limits));
        all.filter(|(finding, _)| !finding.is_expected)
            .map(|(finding, fixes)| self.in_page(page, finding, fixes))
            .collect()
    }

    fn in_page(&self, page: Page<'_>, finding: &Finding, fixes: Vec<Fix>) -> Diagnostic {
        let (wording, range) = (Wording::new(self.scenario), |span| Range::new(page.text, page.lines, span));
        let carried = |fix: Fix| {
            let edits = fix.edits.iter().map(|edit| page.excerpt.carry(edit, page.text));
            let edits = edits.map(|edit| edit.map(|edit| DiagnosticEdit { range: range(edit.span), text: edit.text }));
            Some(DiagnosticFix {
                automatic: fix.is_automatic,
                edits: edits.collect::<Option<_>>()?,
                title: self.sentence(fix.title),
            })
        };
        let Range { line, column, end_line, end_column } = range(self.span(finding.span));
        Diagnostic {
            line,
            column,
            end_line,
            end_column,
            message: self.sentence(wording.message(finding)),
            help: wording.help(finding).map(|help| self.sentence(help)),
            related: finding.related.iter().map(|related| self.line(related.span)).collect(),
            fixes: fixes.into_iter().filter_map(carried).collect(),
            ..wording.diagnostic(finding)
        }
    }
}
