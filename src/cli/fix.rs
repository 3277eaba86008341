//! `barrier-lab fix`

use std::io::{self, IsTerminal};

use serde::Serialize;

use super::input::Input;
use super::{Format, Outcome, Output, Status, WORDS};
use crate::d3d12::Choice;
use crate::finding::{Limits, Severity};
use crate::fix::{self, Goal};
use crate::wording::{Diagnostic, Wording};

#[derive(clap::Args)]
pub(super) struct Options {
    #[arg(value_name = "FILE", default_value = "-")]
    file: Input,
    /// Also drop or merge the barriers that the advice finds wasteful
    #[arg(long)]
    remove_waste: bool,
}

#[derive(Serialize)]
struct Fixed<'a> {
    file: &'a str,
    scenario: &'a str,
    /// Those that remain, placed in the new text.
    diagnostics: Vec<Diagnostic>,
}

pub(super) fn run(options: &Options, output: &mut Output) -> Outcome {
    let (file, limits) = (options.file.name(), Limits::COMMAND_LINE);
    if options.file.markup().is_some() {
        return Err(options.file.refusal(WORDS.sentence("fix/page", &[])));
    }
    let goals: &[Goal] =
        if options.remove_waste { &[Goal::FixProblems, Goal::RemoveWaste] } else { &[Goal::FixProblems] };
    let original = options.file.read_scenario()?;
    let settled = fix::settle(&original.text, goals, limits);
    let (scenario, report) = (&settled.checked.scenario, &settled.checked.report);
    let wording = Wording::new(scenario);
    let left = || report.diagnostics().take(limits.findings);
    match output.format {
        Format::Text if io::stdout().is_terminal() => write!(output, "{}", scenario.text)?,
        Format::Text => output.bytes(&original.mark.encode(&scenario.text))?,
        Format::Json => {
            let diagnostics = left().map(|finding| wording.diagnostic(finding)).collect();
            output.json(&Fixed { file: &file, scenario: &scenario.text, diagnostics })?;
        }
    }
    for finding in left().filter(|finding| finding.severity != Severity::Advice && output.format == Format::Text) {
        let Diagnostic { line, severity, rule, message, .. } = wording.diagnostic(finding);
        anstream::eprintln!("{file}:{line}: {severity}[{rule}]: {message}");
    }
    let counts = std::array::from_fn(|index| report.count(Severity::ALL[index]) as u64);
    if settled.is_held_back {
        anstream::eprintln!("{file}: {}", WORDS.sentence("fix/held-back", &[]));
    }
    if !settled.is_complete {
        anstream::eprintln!("{file}: {}", WORDS.sentence("fix/incomplete", &[]));
    }
    if counts[..2] != [0, 0] {
        anstream::eprintln!(
            "{file}: {}",
            WORDS.sentence("fix/left", &[("summary", Wording::summary(counts).into())]).plain()
        );
    }
    Ok(Status::of(report.has_errors()))
}
