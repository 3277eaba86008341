//! A problem as the commands and the embed give it out in JSON.

use serde::Serialize;

use super::Problem;
use crate::d3d12::Choice;
use crate::fix::Fix;
use crate::syntax::{Edit, Lines, Span};

/// Lines and columns count from 1, columns in Unicode scalars. The end is just past the last character.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Range {
    pub line: u32,
    pub column: u32,
    pub end_line: u32,
    pub end_column: u32,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Diagnostic {
    /// Only `decode` has remarks that no rule makes, and only its remarks have no range.
    pub rule: Option<&'static str>,
    pub severity: &'static str,
    #[serde(flatten)]
    pub range: Option<Range>,
    pub message: String,
    pub help: Option<String>,
    /// The lines that caused it.
    pub related: Vec<u32>,
    pub fixes: Vec<DiagnosticFix>,
    pub d3d12_ids: &'static [u16],
    pub basis: Option<&'static str>,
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

impl Problem {
    /// `text` is what its spans refer to.
    pub fn diagnostic(self, text: &str, lines: &Lines) -> Diagnostic {
        let range = |span: Span| {
            let [start, end] = [span.start, span.end].map(|offset| lines.position(text, offset));
            Range { line: start.line, column: start.column, end_line: end.line, end_column: end.column }
        };
        let edit = |edit: Edit| DiagnosticEdit { range: range(edit.span), text: edit.text };
        let fix = |fix: Fix| DiagnosticFix {
            title: fix.title.to_string(),
            automatic: fix.is_automatic,
            edits: fix.edits.into_iter().map(edit).collect(),
        };
        Diagnostic {
            rule: Some(self.rule.slug),
            severity: self.severity.name(),
            range: Some(range(self.span)),
            message: self.message.to_string(),
            help: self.help.map(|help| help.to_string()),
            related: self.related.iter().map(|(span, _)| lines.line_of(span.start)).collect(),
            fixes: self.fixes.into_iter().map(fix).collect(),
            d3d12_ids: self.d3d12_ids,
            basis: Some(self.basis.name()),
            source: self.source.url(),
            source_title: self.source.is_page().then_some(self.source.title),
            step: self.step,
        }
    }
}
