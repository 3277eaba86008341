//! The text of a figure, with the way back from each of its bytes to the page.

use super::Line;
use crate::syntax::{Edit, OffsetMap, Span};

#[derive(Default)]
pub struct Excerpt {
    pub text: String,
    to_page: OffsetMap,
    /// What the page puts before each line.
    margin: String,
}

impl Excerpt {
    pub(super) fn of_lines(lines: &[Line<'_>]) -> Self {
        let margin = lines.iter().find(|line| !line.is_blank()).map_or("", |line| line.margin);
        let mut excerpt = Self { margin: margin.into(), ..Self::default() };
        lines.iter().for_each(|line| excerpt.push(line.text, line.span()));
        excerpt
    }

    /// `text` is what the page means by `written`: the same characters, or those of one entity or line break.
    pub(super) fn push(&mut self, text: &str, written: Span) {
        if !text.is_empty() {
            self.to_page.push(Span::new(self.text.len(), self.text.len() + text.len()), written);
            self.text += text;
        }
    }

    /// Without the marks at either end and the blanks outside them, if it has such marks.
    pub(super) fn inside(mut self, opening: &str, closing: &str) -> Self {
        if let Some(inner) = self.text.trim().strip_prefix(opening).and_then(|rest| rest.strip_suffix(closing)) {
            let start = self.text.len() - self.text.trim_start().len() + opening.len();
            self.text = " ".repeat(start) + inner;
        }
        self
    }

    pub fn place(&self, span: Span) -> Span {
        self.to_page.span(span)
    }

    /// The same edit of the page. `None` if markup stands in its way, or its text would be taken for markup.
    pub fn carry(&self, edit: &Edit, page: &str) -> Option<Edit> {
        let with_margins = |text: &str| {
            let ending = if text.contains('\n') { "\n" } else { "\r" };
            text.replace(ending, &[ending, &self.margin].concat())
        };
        let (start, old) = (self.to_page.start(edit.span.start) as usize, with_margins(edit.span.of(&self.text)));
        let lacks_margin = edit.span.end as usize == self.text.len() && !self.margin.is_empty();
        let fits = page.get(start..)?.starts_with(&old) && !lacks_margin && !edit.text.contains(['<', '&']);
        fits.then(|| Edit::replace(Span::new(start, start + old.len()), with_margins(&edit.text)))
    }
}
