//! Problems in terms of the file that the user named, of which a scenario may be only a part.

use super::page::Excerpt;
use crate::document::Document;
use crate::problem::Problem;
use crate::syntax::Lines;

pub(super) struct Place<'a> {
    pub file: &'a str,
    pub text: &'a str,
    pub lines: &'a Lines,
    /// The scenario, where the file is a page.
    pub excerpt: Option<&'a Excerpt>,
}

impl<'a> Place<'a> {
    pub fn whole(file: &'a str, document: &'a Document) -> Self {
        Self { file, text: document.text(), lines: document.lines(), excerpt: None }
    }

    /// From the scenario to the file. A fix that cannot be written there is left out.
    pub fn locate(&self, mut problem: Problem) -> Problem {
        let Some(excerpt) = self.excerpt else { return problem };
        problem.relink(&|span| (span, super::words().line(self.lines.line_of(excerpt.place(span).start))));
        problem.span = excerpt.place(problem.span);
        problem.related.iter_mut().for_each(|(span, _)| *span = excerpt.place(*span));
        problem.fixes.retain_mut(|fix| {
            let carried: Option<_> = fix.edits.iter().map(|edit| excerpt.carry(edit, self.text)).collect();
            carried.map(|edits| fix.edits = edits).is_some()
        });
        problem
    }
}
