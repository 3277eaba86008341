//! `barrier-lab check`

use std::io;

use serde::Serialize;

use super::input::Input;
use super::markdown::{self, Block};
use super::{Format, Outcome, Output, Status, complain, exercise, snippets};
use crate::finding::{Limits, Severity};
use crate::simulate::{Checked, check};
use crate::wording::{Diagnostic, Wording};

#[derive(clap::Args)]
pub(super) struct Options {
    #[arg(value_name = "FILE", default_value = "-")]
    files: Vec<Input>,
    /// Mark each FILE as an answer to this exercise
    #[arg(long, value_name = "STARTER")]
    exercise: Option<Input>,
}

#[derive(Serialize)]
struct FileReport {
    file: String,
    diagnostics: Vec<Diagnostic>,
}

pub(super) fn run(options: &Options, output: &mut Output) -> Outcome {
    if let Some(starter) = &options.exercise {
        return exercise::run(starter, &options.files, output);
    }
    let mut status = Status::Clean;
    for input in &options.files {
        status = status.max(match input.read() {
            Ok(text) => check_file(input, text, output)?,
            Err(error) => complain(&error),
        });
    }
    Ok(status)
}

fn check_file(input: &Input, text: String, output: &mut Output) -> Outcome {
    let blocks = if input.is_markdown() { markdown::blocks(&text) } else { vec![Block { lines_before: 0, text }] };
    let mut file = FileReport { file: input.name(), diagnostics: Vec::new() };
    let mut counts = [0; 3];
    for Block { lines_before, text } in blocks {
        let Checked { scenario, report } = check(text, Limits::COMMAND_LINE);
        report.diagnostics().for_each(|finding| counts[finding.severity as usize] += 1);
        let wording = Wording::new(&scenario).after_lines(lines_before);
        match output.format {
            Format::Json => {
                file.diagnostics.extend(crate::fix::diagnostics(&wording, &scenario, &report, Limits::COMMAND_LINE))
            }
            Format::Text => snippets::write(output, &file.file, &wording, &report)?,
        }
    }
    match output.format {
        Format::Json => output.json(&file)?,
        Format::Text => write_summary(output, &file.file, counts)?,
    }
    Ok(Status::of(counts[Severity::Error as usize] > 0))
}

fn write_summary(output: &mut Output, file: &str, counts: [u64; 3]) -> io::Result<()> {
    writeln!(output, "{file}: {}", Wording::summary(counts))
}
