use super::Span;

/// From the offsets of one text to those of another, which differs from it in places.
#[derive(Clone, Default)]
pub struct OffsetMap {
    /// The span of each difference in this text and in the other, in text order.
    differences: Vec<(Span, Span)>,
}

impl OffsetMap {
    pub fn differences(&self) -> &[(Span, Span)] {
        &self.differences
    }

    /// The next difference: the other text has `length` bytes instead of `own`.
    pub fn replace(&mut self, own: Span, length: u32) {
        let start = after(self.differences.last(), own.start);
        self.differences.push((own, Span { start, end: start + length }));
    }

    /// The next piece of this text stands for `other`. What the other text has since the last piece is left out here.
    pub fn push(&mut self, own: Span, other: Span) {
        let reached = after(self.differences.last(), own.start);
        if reached != other.start {
            self.differences.push((Span::at(own.start), Span { start: reached, end: other.start }));
        }
        if own.range().len() != other.range().len() {
            self.differences.push((own, other));
        }
    }

    /// For the start of a span: past what only the other text has there, and before a difference that it falls in.
    pub fn start(&self, offset: u32) -> u32 {
        let (passed, ahead) = self.differences.split_at(self.differences.partition_point(|(own, _)| own.end <= offset));
        match ahead.first() {
            Some((own, other)) if own.start < offset => other.start,
            _ => after(passed.last(), offset),
        }
    }

    /// For the end of a span: before what only the other text has there, and past a difference that it falls in.
    pub fn end(&self, offset: u32) -> u32 {
        after(self.differences[..self.differences.partition_point(|(own, _)| own.start < offset)].last(), offset)
    }

    /// From the other text to this one. `None` inside a difference.
    pub fn backward(&self, offset: u32) -> Option<u32> {
        let (passed, ahead) = self.differences.split_at(self.differences.partition_point(|it| it.1.end <= offset));
        let differs = ahead.first().is_some_and(|(_, other)| other.start <= offset);
        (!differs).then(|| passed.last().map_or(offset, |(own, other)| offset - other.end + own.end))
    }

    pub fn span(&self, span: Span) -> Span {
        let start = self.start(span.start);
        Span { start, end: self.end(span.end).max(start) }
    }
}

fn after(difference: Option<&(Span, Span)>, offset: u32) -> u32 {
    difference.map_or(offset, |(own, other)| other.end + offset.saturating_sub(own.end))
}
