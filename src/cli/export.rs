//! `barrier-lab export`

use serde::Serialize;

use super::input::Input;
use super::{Format, Outcome, Output, Status};
use crate::export::{Barriers, analyze_for_export, export};
use crate::finding::Limits;

#[derive(clap::Args)]
pub(super) struct Options {
    #[arg(value_name = "FILE", default_value = "-")]
    file: Input,
    /// Write enhanced barriers, each below the legacy one that it stands for
    #[arg(long)]
    enhanced: bool,
}

#[derive(Serialize)]
struct Exported {
    file: String,
    code: String,
}

pub(super) fn run(options: &Options, output: &mut Output) -> Outcome {
    let (file, analysis) =
        (options.file.name(), analyze_for_export(options.file.read_scenario()?.text, Limits::COMMAND_LINE));
    match (export(&analysis, if options.enhanced { Barriers::Enhanced } else { Barriers::Legacy }), output.format) {
        (Ok(code), Format::Text) => write!(output, "{code}")?,
        (Ok(code), Format::Json) => output.json(&Exported { file, code })?,
        (Err(refusal), _) => anstream::eprintln!("barrier-lab: {file}: {refusal}"),
    }
    Ok(Status::of(analysis.report.has_errors()))
}
