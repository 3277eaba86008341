//! What is marked in the text, the same in the editor and in the listing.

use crate::d3d12::Choice;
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

pub(super) fn findings(session: &Session) -> Vec<Mark> {
    session.findings().map(|finding| (finding.span, Tone::of_severity(finding.severity).class().into())).collect()
}

/// The line of the current step, then the lines that caused its faults.
pub(super) fn step_lines(session: &Session) -> Vec<Mark> {
    let faults = session.faults_of_step().flat_map(|finding| &finding.related).take(8);
    let causes = faults.map(|related| (related.span, "cause-line".into()));
    session.span().map(|span| (span, "step-line".into())).into_iter().chain(causes).collect()
}
