//! Problems as rustc prints them.

use std::io;

use annotate_snippets::{Annotation, AnnotationKind, Group, Level, Renderer, Snippet};

use super::place::Place;
use super::{Output, words};
use crate::d3d12::message_name;
use crate::document::Document;
use crate::finding::{Severity, Topic};
use crate::problem::Problem;
use crate::syntax::Span;

/// Only so much of a line is shown on either side of a problem, and of the problem itself.
const CONTEXT: u32 = 200;

pub(super) fn write(output: &mut Output, place: &Place<'_>, document: &Document) -> io::Result<()> {
    let renderer = if output.is_coloured { Renderer::styled() } else { Renderer::plain() };
    let mut problems = document.problems().map(|problem| place.locate(problem));
    problems.try_for_each(|problem| writeln!(output, "{}\n", renderer.render(&[group(place, &problem)])))
}

fn group<'a>(place: &Place<'a>, problem: &Problem) -> Group<'a> {
    let level = match problem.severity {
        Severity::Error => Level::ERROR,
        Severity::Warning => Level::WARNING,
        Severity::Advice => Level::NOTE,
    };
    let title = level
        .with_name(words().name("severity/", problem.severity))
        .primary_title(problem.message.to_string())
        .id(problem.rule.slug);
    let mut group = Group::with_title(title).element(excerpt(place, problem.span, None));
    for (span, label) in &problem.related {
        group = group.element(excerpt(place, *span, Some(label.to_string())));
    }
    let help = problem.help.as_ref().map(|help| Level::HELP.with_name(words().text("help")).message(help.to_string()));
    group
        .elements(help)
        .elements(provenance(problem).map(|note| Level::NOTE.with_name(words().text("note")).message(note)))
}

/// Only a related place has a label.
fn excerpt<'a>(place: &Place<'a>, span: Span, label: Option<String>) -> Snippet<'a, Annotation<'a>> {
    let kind = if label.is_some() { AnnotationKind::Context } else { AnnotationKind::Primary };
    let Place { text, lines, .. } = *place;
    let line = lines.span(text, lines.line_of(span.start));
    let bound = |offset: u32| text.floor_char_boundary(offset.clamp(line.start, line.end) as usize);
    let marked = bound(span.start)..bound(span.end.min(span.start + CONTEXT));
    let shown = bound(span.start.saturating_sub(CONTEXT))..bound(marked.end as u32 + CONTEXT);
    let annotation = kind.span(marked.start - shown.start..marked.end - shown.start).label(label);
    Snippet::source(&text[shown]).line_start(lines.line_of(span.start) as usize).path(place.file).annotation(annotation)
}

fn provenance(problem: &Problem) -> Option<String> {
    if problem.rule.topic == Topic::Language {
        return None;
    }
    let mut note = words().name("basis/", problem.basis).to_owned();
    note.extend(words().source_title(problem.basis, problem.source).map(|title| format!(": {title}")));
    note.extend(problem.source.url().map(|url| format!("\n{url}")));
    let messages = problem.d3d12_ids.iter().map(|&id| format!("#{id} {}", message_name(id).unwrap_or_default()));
    let messages = messages.collect::<Vec<_>>().join(", ");
    if !messages.is_empty() {
        note = format!("{note}\n{}: {messages}", words().text("debug-layer"));
    }
    Some(note)
}
