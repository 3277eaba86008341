//! What is marked in the text, the same in the editor and in the listing.

use crate::d3d12::Choice;
use crate::document::Highlight;
use crate::figure::Tone;
use crate::syntax::{Span, highlight};
use crate::web::session::Session;

pub(super) type Mark = (Span, String);

pub(super) fn colours(text: &str, part: Span) -> Vec<Mark> {
    let part = Span::new(part.start as usize, text.floor_char_boundary(part.end as usize));
    let shifted = |span: Span| Span { start: part.start + span.start, end: part.start + span.end };
    highlight(part.of(text))
        .into_iter()
        .map(|(span, kind)| (shifted(span), ["syntax-", kind.name()].concat()))
        .collect()
}

pub(super) fn squiggles(session: &Session) -> Vec<Mark> {
    session.squiggles().map(|(span, severity)| (span, Tone::of_severity(severity).class().into())).collect()
}

pub(super) fn step_lines(session: &Session) -> Vec<Mark> {
    let class = |highlight| if highlight == Highlight::Step { "step-line" } else { "cause-line" };
    session.highlights().map(|(span, highlight)| (span, class(highlight).into())).collect()
}
