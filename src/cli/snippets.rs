//! Findings as rustc prints them.

use std::io;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

use super::Output;
use crate::d3d12::{Choice, message_name};
use crate::finding::{Finding, Report, Severity};
use crate::syntax::Span;
use crate::wording::Wording;

/// Only so much of a line is shown on either side of a finding, and of the finding itself.
const CONTEXT: u32 = 200;

pub(super) fn write(output: &mut Output, file: &str, wording: &Wording<'_>, report: &Report) -> io::Result<()> {
    let renderer = if output.is_coloured { Renderer::styled() } else { Renderer::plain() };
    report
        .diagnostics()
        .try_for_each(|finding| writeln!(output, "{}\n", renderer.render(&[group(file, wording, finding)])))
}

fn group<'a>(file: &'a str, wording: &Wording<'a>, finding: &Finding) -> Group<'a> {
    let level = match finding.severity {
        Severity::Error => Level::ERROR,
        Severity::Warning => Level::WARNING,
        Severity::Advice => Level::NOTE.with_name(Severity::Advice.name()),
    };
    let title = level.primary_title(wording.message(finding).to_string()).id(finding.rule.slug());
    let mut group =
        Group::with_title(title).element(excerpt(file, wording, finding.span, AnnotationKind::Primary, None));
    for related in &finding.related {
        let label = wording.about(finding, related.label).to_string();
        group = group.element(excerpt(file, wording, related.span, AnnotationKind::Context, Some(label)));
    }
    let help = wording.help(finding).map(|help| Level::HELP.message(help.to_string()));
    group.elements(help).elements(provenance(finding).map(|note| Level::NOTE.message(note)))
}

fn excerpt<'a>(
    file: &'a str,
    wording: &Wording<'a>,
    span: Span,
    kind: AnnotationKind,
    label: Option<String>,
) -> Snippet<'a, annotate_snippets::Annotation<'a>> {
    let (text, lines) = (wording.text(), wording.lines());
    let line = lines.span(text, lines.line_of(span.start));
    let bound = |offset: u32| text.floor_char_boundary(offset.clamp(line.start, line.end) as usize);
    let marked = bound(span.start)..bound(span.end.min(span.start + CONTEXT));
    let shown = bound(span.start.saturating_sub(CONTEXT))..bound(marked.end as u32 + CONTEXT);
    let annotation = kind.span(marked.start - shown.start..marked.end - shown.start).label(label);
    Snippet::source(&text[shown]).line_start(wording.line_number(span.start) as usize).path(file).annotation(annotation)
}

fn provenance(finding: &Finding) -> Option<String> {
    let source = finding.rule.source;
    let mut note = format!("{}: {}", finding.basis.name(), source.url()?);
    let messages = finding.d3d12_ids.iter().map(|&id| format!("#{id} {}", message_name(id).unwrap_or_default()));
    let messages = messages.collect::<Vec<_>>().join(", ");
    if !messages.is_empty() {
        note = format!("{note}\ndebug layer: {messages}");
    }
    Some(note)
}
