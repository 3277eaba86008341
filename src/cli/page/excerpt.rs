//! The text of a figure, with the way back from each of its bytes to the page.

use super::Line;
use crate::syntax::{Edit, Span};

#[derive(Default)]
pub struct Excerpt {
    pub text: String,
    /// For each piece, where it starts in `text` and where it stands in the page.
    pieces: Vec<(u32, Span)>,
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
            self.pieces.push((self.text.len() as u32, written));
            self.text += text;
        }
    }

    /// Without the marks at either end, and the blanks outside them. `None` if it has no such marks.
    pub(super) fn inside(&self, opening: &str, closing: &str) -> Option<Self> {
        let inner = self.text.trim().strip_prefix(opening)?.strip_suffix(closing)?;
        let start = self.text.len() - self.text.trim_start().len() + opening.len();
        let text = [&" ".repeat(start), inner].concat();
        Some(Self { text, pieces: self.pieces.clone(), margin: self.margin.clone() })
    }

    pub fn place(&self, span: Span) -> Span {
        let start = self.start_in_page(span.start);
        if span.is_empty() {
            // The end of a line, and of the text, belongs to what comes before it.
            return Span::at(if span.start as usize == self.text.len() { self.end_in_page(span.end) } else { start });
        }
        Span { start, end: self.end_in_page(span.end) }
    }

    fn start_in_page(&self, offset: u32) -> u32 {
        let passed = self.pieces.partition_point(|piece| piece.0 <= offset);
        self.pieces[..passed].last().map_or(0, |(start, written)| (written.start + offset - start).min(written.end))
    }

    fn end_in_page(&self, offset: u32) -> u32 {
        let passed = self.pieces.partition_point(|piece| piece.0 < offset);
        match self.pieces.get(passed) {
            Some(next) if next.0 == offset && passed > 0 => self.pieces[passed - 1].1.end,
            _ => self.start_in_page(offset),
        }
    }

    /// The same edit of the page. `None` if markup stands in its way, or its text would be taken for markup.
    pub fn carry(&self, edit: &Edit, page: &str) -> Option<Edit> {
        let with_margins = |text: &str| {
            let ending = if text.contains('\n') { "\n" } else { "\r" };
            text.replace(ending, &[ending, &self.margin].concat())
        };
        let (start, old) = (self.start_in_page(edit.span.start) as usize, with_margins(edit.span.of(&self.text)));
        let lacks_margin = edit.span.end as usize == self.text.len() && !self.margin.is_empty();
        let fits = page.get(start..)?.starts_with(&old) && !lacks_margin && !edit.text.contains(['<', '&']);
        fits.then(|| Edit::replace(Span::new(start, start + old.len()), with_margins(&edit.text)))
    }
}
