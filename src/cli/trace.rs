//! `barrier-lab trace`

use std::io;

use serde::Serialize;

use super::input::Input;
use super::{Format, LIMITS, Outcome, Output, Status, heading, locale, words};
use crate::d3d12::Choice;
use crate::document::{ChangedState, Document, StatusKind};
use crate::problem::{Diagnostic, Problem};

#[derive(clap::Args)]
pub(super) struct Options {
    #[arg(default_value = "-")]
    file: Input,
}

#[derive(Serialize)]
struct Step {
    step: u32,
    /// Absent for step 0, the moment before anything runs.
    line: Option<u32>,
    queue: Option<String>,
    frame: Option<u64>,
    explanation: String,
    changes: Vec<ChangedState>,
    diagnostics: Vec<Diagnostic>,
}

pub(super) fn run(options: &Options, output: &mut Output) -> Outcome {
    let document = Document::open(options.file.read_scenario()?.text, LIMITS, locale());
    let (mut problems, last) = (Vec::from_iter(document.problems()), document.step_count());
    problems.sort_by_key(|problem| problem.step);
    let mut problems = problems.into_iter().peekable();
    for number in 0..=last {
        let found = std::iter::from_fn(|| problems.next_if(|problem| problem.step.unwrap_or(0).min(last) <= number));
        let (described, changes) = (document.describe(number), document.changes(number));
        let ((line, queue), explanation) = (described.place.unzip(), described.story.joined().to_string());
        let mut step =
            Step { step: number, line, queue, frame: described.frame, explanation, changes, diagnostics: Vec::new() };
        if output.format == Format::Json {
            step.diagnostics.extend(found.map(|problem| document.diagnostic(problem)));
            output.json(&step)?;
        } else {
            write(output, &document, &step, found)?;
        }
    }
    Ok(Status::of(document.has_errors()))
}

fn write(
    output: &mut Output,
    document: &Document,
    step: &Step,
    found: impl Iterator<Item = Problem>,
) -> io::Result<()> {
    let Step { step: number, line, queue, frame, explanation, .. } = step;
    let key = match (line, frame) {
        (None, _) => "trace/start",
        (Some(_), None) => "trace/step",
        (Some(_), Some(_)) => "trace/step-in-frame",
    };
    let (line, queue, frame) = (line.unwrap_or(0), queue.as_deref().unwrap_or_default(), frame.unwrap_or(0));
    let place = words().plain(key, &[("step", number), ("line", &line), ("queue", &queue), ("frame", &frame)]);
    writeln!(output, "{place}: {explanation}")?;
    for ChangedState { resource, before, after, cause, before_kind, after_kind } in &step.changes {
        // A state needs no word, unless it meets a layout or an access.
        let is_enhanced = [before_kind, after_kind].into_iter().flatten().any(|&kind| kind != StatusKind::State.name());
        let told = |value: &Option<String>, kind: Option<&str>| match (value, kind.filter(|_| is_enhanced)) {
            (Some(value), Some(kind)) => words().plain(&["trace/", kind].concat(), &[("value", value)]),
            (Some(value), None) => value.clone(),
            (None, _) => words().text("trace/unknown").into(),
        };
        let (before, after) =
            (told(before, *before_kind), told(after, after_kind.filter(|_| after_kind != before_kind)));
        writeln!(output, "    {resource}: {before} -> {after} ({})", words().text(&["cause/", cause].concat()))?;
    }
    for problem in found {
        let line = words().line(document.lines().line_of(problem.span.start));
        writeln!(output, "    {}, {line}: {}", heading(&problem), problem.message)?;
    }
    Ok(())
}
