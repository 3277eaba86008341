//! What an editor or a listing shows on the text.

use super::Document;
use crate::editing::{self, Completion};
use crate::finding::Severity;
use crate::problem::Problem;
use crate::syntax::Span;
use crate::wording::Sentence;

const MOST_PROBLEMS_ON_HOVER: usize = 3;
const MOST_CAUSES: usize = 8;

/// Why a line stands out.
#[derive(Clone, Copy, PartialEq)]
pub enum Highlight {
    Step,
    /// It has a part in a problem of the current step.
    Cause,
}

pub struct Hover {
    pub span: Span,
    pub problems: Vec<Problem>,
    /// About the word itself.
    pub notes: Vec<Sentence>,
}

impl Document {
    pub fn squiggles(&self) -> impl Iterator<Item = (Span, Severity)> {
        self.findings().map(|(_, finding)| (finding.span, finding.severity))
    }

    pub fn highlights(&self) -> impl Iterator<Item = (Span, Highlight)> {
        let causes = self.faults_of(self.step()).flat_map(|finding| &finding.related).take(MOST_CAUSES);
        let step = self.step_span().map(|span| (span, Highlight::Step));
        step.into_iter().chain(causes.map(|cause| (cause.span, Highlight::Cause)))
    }

    /// `text` is the editor's, which may be ahead of the document.
    pub fn complete(&self, text: &str, offset: u32) -> Option<(Span, Vec<Completion>)> {
        editing::complete(&self.analysis, text, offset)
    }

    pub fn hover(&self, offset: u32, with_fixes: bool) -> Option<Hover> {
        let here = self.findings().filter(|(_, finding)| finding.span.range().contains(&(offset as usize)));
        let mut problems = Vec::new();
        for (id, finding) in here.take(MOST_PROBLEMS_ON_HOVER) {
            let fixes = if with_fixes && self.is_quick_to_fix() { self.fixes(id) } else { Vec::new() };
            problems.push(Problem { fixes, ..self.problem(finding) });
        }
        // What a name's state is would give a prediction away.
        let (word, notes) = editing::hover(&self.analysis, offset, self.step()).filter(|_| !self.is_asking()).unzip();
        let span = word.or(problems.last().map(|problem| problem.span))?;
        Some(Hover { span, problems, notes: notes.unwrap_or_default() })
    }
}
