use super::Span;
use crate::sort;

/// A replacement of one span. An empty span inserts, and empty text deletes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Edit {
    pub span: Span,
    pub text: String,
}

impl Edit {
    pub fn replace(span: Span, text: impl Into<String>) -> Self {
        Self { span, text: text.into() }
    }

    pub fn insert(offset: u32, text: impl Into<String>) -> Self {
        Self::replace(Span::at(offset), text)
    }

    /// Those that take effect, in text order. Insertions at one offset keep their order, and an edit that overlaps an
    /// earlier one is left out.
    pub fn effective(edits: &[Self]) -> Vec<&Self> {
        let mut ordered: Vec<&Self> = edits.iter().collect();
        sort::by_key(&mut ordered, |edit| edit.span);
        ordered.dedup_by(|later, earlier| later.span.start < earlier.span.end);
        ordered
    }

    /// Spans refer to `text` as it is.
    pub fn apply(edits: &[Self], text: &str) -> String {
        Self::apply_within(edits, text, Span::new(0, text.len()))
    }

    /// What becomes of the part of `text` that holds the edits.
    pub fn apply_within(edits: &[Self], text: &str, part: Span) -> String {
        let mut result = String::with_capacity(part.range().len());
        let mut copied = part.start;
        for edit in Self::effective(edits) {
            result += Span { start: copied, end: edit.span.start }.of(text);
            result += &edit.text;
            copied = edit.span.end;
        }
        result + Span { start: copied, ..part }.of(text)
    }

    /// Where an offset ends up. One inside a replaced span moves to the start of the replacement.
    pub fn offset_after(edits: &[Self], offset: u32) -> u32 {
        edits.iter().fold(offset, |moved, edit| {
            let inserted = if edit.span.end <= offset { edit.text.len() as u32 } else { 0 };
            (moved + inserted).saturating_sub(edit.span.end.min(offset).saturating_sub(edit.span.start))
        })
    }

    /// The smallest single edit that turns `old` into `new`.
    pub fn between(old: &str, new: &str) -> Self {
        let same_start = old.bytes().zip(new.bytes()).take_while(|(a, b)| a == b).count();
        let start = old.floor_char_boundary(same_start);
        let same_end = old[start..].bytes().rev().zip(new[start..].bytes().rev()).take_while(|(a, b)| a == b).count();
        let end = old.ceil_char_boundary(old.len() - same_end);
        Self::replace(Span::new(start, end), &new[start..new.len() - (old.len() - end)])
    }
}
