//! `barrier-lab fix`

use std::io::{self, IsTerminal};

use serde::Serialize;

use super::input::Input;
use super::{Format, LIMITS, Outcome, Output, Status, heading, locale, words};
use crate::document::{self, Document, Goal};
use crate::finding::Severity;
use crate::problem::Diagnostic;

#[derive(clap::Args)]
pub(super) struct Options {
    #[arg(value_name = "FILE", default_value = "-")]
    file: Input,
    #[arg(long)]
    remove_waste: bool,
    #[arg(long)]
    enhanced: bool,
}

#[derive(Serialize)]
struct Fixed<'a> {
    file: &'a str,
    scenario: &'a str,
    /// Those that remain, placed in the new text.
    diagnostics: Vec<Diagnostic>,
}

pub(super) fn run(options: &Options, output: &mut Output) -> Outcome {
    let file = options.file.name();
    if options.file.markup().is_some() {
        return Err(options.file.refusal(words().sentence("fix/page", &[])));
    }
    let wanted = [
        (Goal::FixProblems, true),
        (Goal::ConvertToEnhanced, options.enhanced),
        (Goal::RemoveWaste, options.remove_waste),
    ];
    let goals: Vec<Goal> = wanted.into_iter().filter(|goal| goal.1).map(|goal| goal.0).collect();
    let original = options.file.read_scenario()?;
    let document::Fixed { document, is_held_back, is_complete, refusal } =
        Document::fix(&original.text, &goals, LIMITS, locale());
    let left = document.problems().take(LIMITS.findings);
    if output.format == Format::Json {
        let diagnostics = left.map(|problem| document.diagnostic(problem)).collect();
        output.json(&Fixed { file: &file, scenario: document.text(), diagnostics })?;
    } else {
        if io::stdout().is_terminal() {
            write!(output, "{}", document.text())?;
        } else {
            output.bytes(&original.encode(document.text()))?;
        }
        for problem in left.filter(|problem| problem.severity != Severity::Advice) {
            let line = document.lines().line_of(problem.span.start);
            anstream::eprintln!("{file}:{line}: {}: {}", heading(&problem), problem.message);
        }
    }
    refusal.iter().for_each(|refusal| anstream::eprintln!("{file}: {refusal}"));
    if is_held_back {
        anstream::eprintln!("{file}: {}", words().sentence("fix/held-back", &[]));
    }
    if !is_complete {
        anstream::eprintln!("{file}: {}", words().text("fix/incomplete"));
    }
    if document.counts()[..2] != [0, 0] {
        anstream::eprintln!(
            "{file}: {}",
            words().plain("fix/left", &[("summary", &words().summary(document.counts()))])
        );
    }
    Ok(Status::of(refusal.is_some() || document.has_errors()))
}
