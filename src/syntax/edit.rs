use super::{OffsetMap, Span};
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
        if !edits.is_sorted_by_key(|edit| edit.span) {
            sort::by_key(&mut ordered, |edit| edit.span);
        }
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

    /// Where the offsets of a text end up.
    pub fn offsets(edits: &[Self]) -> OffsetMap {
        let mut offsets = OffsetMap::default();
        for edit in Self::effective(edits) {
            offsets.replace(edit.span, edit.text.len() as u32);
        }
        offsets
    }

    /// The smallest single edit that turns `old` into `new`.
    pub fn between(old: &str, new: &str) -> Self {
        let same_start = old.bytes().zip(new.bytes()).take_while(|(a, b)| a == b).count();
        let start = old.floor_char_boundary(same_start);
        let same_end = old[start..].bytes().rev().zip(new[start..].bytes().rev()).take_while(|(a, b)| a == b).count();
        let end = old.ceil_char_boundary(old.len() - same_end);
        Self::replace(Span::new(start, end), &new[start..new.len() - (old.len() - end)])
    }

    /// The edits that do what `first` and then `second` do. `between` is the text after `first`, and `second` is
    /// in text order, without overlaps.
    pub fn compose(first: &[Self], between: &str, second: &[Self]) -> Vec<Self> {
        let shift = Self::offsets(first);
        let (mut earlier, mut later) = (shift.differences().iter().peekable(), second.iter().peekable());
        let (mut composed, mut ends) = (Vec::new(), (0, 0));
        while let Some(start) =
            earlier.peek().map(|pair| pair.1.start).into_iter().chain(later.peek().map(|edit| edit.span.start)).min()
        {
            // One edit of the result takes in all those of both lists that touch.
            let old_start = start - ends.1 + ends.0;
            let (mut end, mut copied, mut text) = (start, start, String::new());
            loop {
                if let Some((old, new)) = earlier.next_if(|pair| pair.1.start <= end) {
                    (ends, end) = ((old.end, new.end), end.max(new.end));
                } else if let Some(edit) = later.next_if(|edit| edit.span.start <= end) {
                    text.extend([Span { start: copied, end: edit.span.start }.of(between), &edit.text]);
                    (copied, end) = (edit.span.end, end.max(edit.span.end));
                } else {
                    break;
                }
            }
            text += Span { start: copied, end }.of(between);
            composed.push(Self::replace(Span { start: old_start, end: end - ends.1 + ends.0 }, text));
        }
        composed
    }
}
