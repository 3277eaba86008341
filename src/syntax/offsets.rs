use super::Span;

/// From the offsets of one text to those of another, which differs from it in places.
#[derive(Clone, Default)]
pub struct OffsetMap {
    /// The span of each difference in this text and in the other, in text order.
    differences: Vec<(Span, Span)>,
}

impl OffsetMap {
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

    pub fn span(&self, span: Span) -> Span {
        let start = self.start(span.start);
        Span { start, end: self.end(span.end).max(start) }
    }
}

fn after(difference: Option<&(Span, Span)>, offset: u32) -> u32 {
    difference.map_or(offset, |(own, other)| other.end + offset.saturating_sub(own.end))
}
