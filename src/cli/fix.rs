//! `barrier-lab fix`

use std::io;

use serde::Serialize;

use super::input::Input;
use super::{Format, Outcome, Output, Status};
use crate::d3d12::Choice;
use crate::finding::{Limits, Severity};
use crate::fix::{self, FIXES, Goal};
use crate::wording::{Diagnostic, Wording};

#[derive(clap::Args)]
pub(super) struct Options {
    #[arg(value_name = "FILE", default_value = "-")]
    file: Input,
    /// Also drop or merge the barriers that draw advice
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
    let note =
        |key, name, value: String| FIXES.sentence(key, &[("file", file.as_str().into()), (name, value.into())]).plain();
    if options.file.is_markdown() {
        return Err(io::Error::other(note("cli/markdown", "", String::new())));
    }
    let goals: &[Goal] =
        if options.remove_waste { &[Goal::MendFaults, Goal::RemoveWaste] } else { &[Goal::MendFaults] };
    let settled = fix::settle(&options.file.read()?, goals, limits);
    let (scenario, report) = (&settled.checked.scenario, &settled.checked.report);
    match output.format {
        Format::Text => write!(output, "{}", scenario.text)?,
        Format::Json => {
            let wording = Wording::new(scenario);
            let diagnostics = report.diagnostics().take(limits.findings).map(|finding| wording.diagnostic(finding));
            output.json(&Fixed { file: &file, scenario: &scenario.text, diagnostics: diagnostics.collect() })?;
        }
    }
    let counts = std::array::from_fn(|index| report.count(Severity::ALL[index]) as u64);
    let mut notes: Vec<String> = Vec::new();
    notes.extend((!settled.is_complete).then(|| note("cli/incomplete", "", String::new())));
    notes.extend((counts[..2] != [0, 0]).then(|| note("cli/left", "summary", Wording::summary(counts))));
    notes.iter().for_each(|note| anstream::eprintln!("{note}"));
    Ok(Status::of(report.has_errors()))
}
