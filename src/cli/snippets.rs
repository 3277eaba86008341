//! Findings as rustc prints them.

use std::io;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

use super::Output;
use super::place::Place;
use crate::d3d12::{Choice, message_name};
use crate::finding::{Finding, Report, Severity};
use crate::syntax::Span;
use crate::wording::Wording;

/// Only so much of a line is shown on either side of a finding, and of the finding itself.
const CONTEXT: u32 = 200;

pub(super) fn write(output: &mut Output, place: &Place<'_>, report: &Report) -> io::Result<()> {
    let renderer = if output.is_coloured { Renderer::styled() } else { Renderer::plain() };
    report.diagnostics().try_for_each(|finding| writeln!(output, "{}\n", renderer.render(&[group(place, finding)])))
}

fn group<'a>(place: &Place<'a>, finding: &Finding) -> Group<'a> {
    let wording = Wording::new(place.scenario);
    let level = match finding.severity {
        Severity::Error => Level::ERROR,
        Severity::Warning => Level::WARNING,
        Severity::Advice => Level::NOTE.with_name(Severity::Advice.name()),
    };
    let title = level.primary_title(place.sentence(wording.message(finding))).id(finding.rule.slug());
    let mut group = Group::with_title(title).element(excerpt(place, finding.span, AnnotationKind::Primary, None));
    for related in &finding.related {
        let label = place.sentence(wording.about(finding, related.label));
        group = group.element(excerpt(place, related.span, AnnotationKind::Context, Some(label)));
    }
    let help = wording.help(finding).map(|help| Level::HELP.message(place.sentence(help)));
    group.elements(help).elements(provenance(finding).map(|note| Level::NOTE.message(note)))
}

fn excerpt<'a>(
    place: &Place<'a>,
    span: Span,
    kind: AnnotationKind,
    label: Option<String>,
) -> Snippet<'a, annotate_snippets::Annotation<'a>> {
    let ((text, lines), span) = (place.text(), place.span(span));
    let line = lines.span(text, lines.line_of(span.start));
    let bound = |offset: u32| text.floor_char_boundary(offset.clamp(line.start, line.end) as usize);
    let marked = bound(span.start)..bound(span.end.min(span.start + CONTEXT));
    let shown = bound(span.start.saturating_sub(CONTEXT))..bound(marked.end as u32 + CONTEXT);
    let annotation = kind.span(marked.start - shown.start..marked.end - shown.start).label(label);
    Snippet::source(&text[shown]).line_start(lines.line_of(span.start) as usize).path(place.file).annotation(annotation)
}

fn provenance(finding: &Finding) -> Option<String> {
    if finding.rule.topic == crate::finding::Topic::Language {
        return None;
    }
    let mut note = finding.basis.name().to_owned();
    note.extend(Wording::source_title(finding.basis, finding.source).map(|title| format!(": {title}")));
    note.extend(finding.source.url().map(|url| format!("\n{url}")));
    let messages = finding.d3d12_ids.iter().map(|&id| format!("#{id} {}", message_name(id).unwrap_or_default()));
    let messages = messages.collect::<Vec<_>>().join(", ");
    if !messages.is_empty() {
        note = format!("{note}\ndebug layer: {messages}");
    }
    Some(note)
}
