//! Offsets through edits, and edits upon edits. Every list of edits here is in text order, without overlaps.

use crate::syntax::{Edit, Span};

/// For each edit, its span in the old text and in the new.
pub(super) struct Shift(Vec<(Span, Span)>);

impl Shift {
    pub fn new(edits: &[Edit]) -> Self {
        let mut ends = (0, 0);
        let pair = |edit: &Edit| {
            let start = edit.span.start - ends.0 + ends.1;
            ends = (edit.span.end, start + edit.text.len() as u32);
            (edit.span, Span { start, end: ends.1 })
        };
        Self(edits.iter().map(pair).collect())
    }

    /// An offset inside a replaced span moves to the start of the replacement.
    pub fn forward(&self, offset: u32) -> u32 {
        let passed = self.0.partition_point(|(old, _)| old.end <= offset);
        match (self.0.get(passed), self.0[..passed].last()) {
            (Some((old, new)), _) if old.start < offset => new.start,
            (_, Some((old, new))) => offset - old.end + new.end,
            _ => offset,
        }
    }

    /// `None` for an offset in the text that the edits wrote.
    pub fn backward(&self, offset: u32) -> Option<u32> {
        let (passed, ahead) = self.0.split_at(self.0.partition_point(|(_, new)| new.end <= offset));
        let is_written = ahead.first().is_some_and(|(_, new)| new.start <= offset);
        (!is_written).then(|| passed.last().map_or(offset, |(old, new)| offset - new.end + old.end))
    }
}

/// The edits that do what `first` and then `second` do. `between` is the text after `first`.
pub(super) fn compose(first: &[Edit], between: &str, second: &[Edit]) -> Vec<Edit> {
    let shift = Shift::new(first);
    let (mut earlier, mut later) = (shift.0.iter().peekable(), second.iter().peekable());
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
        composed.push(Edit::replace(Span { start: old_start, end: end - ends.1 + ends.0 }, text));
    }
    composed
}

#[cfg(test)]
mod tests {
    use super::*;

    fn random_edits(rng: &mut fastrand::Rng, length: usize) -> Vec<Edit> {
        let mut cuts: Vec<usize> = (0..2 * rng.usize(..5)).map(|_| rng.usize(..=length)).collect();
        cuts.sort_unstable();
        cuts.chunks(2).map(|cut| Edit::replace(Span::new(cut[0], cut[1]), &"XYZ"[rng.usize(..=3)..])).collect()
    }

    #[test]
    fn composed_edits_do_what_both_lists_do() {
        let (rng, text) = (&mut fastrand::Rng::with_seed(1), "abcdefghijklmnop");
        for _ in 0..5000 {
            let first = random_edits(rng, text.len());
            let between = Edit::apply(&first, text);
            let second = random_edits(rng, between.len());
            assert_eq!(Edit::apply(&compose(&first, &between, &second), text), Edit::apply(&second, &between));
            let offset = rng.u32(..=16);
            assert_eq!(Shift::new(&first).forward(offset), Edit::offset_after(&first, offset));
            for (at, letter) in between.char_indices() {
                assert_eq!(Shift::new(&first).backward(at as u32), text.find(letter).map(|old| old as u32));
            }
        }
    }
}
