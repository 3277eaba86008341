//! `barrier-lab export`

use serde::Serialize;

use super::input::Input;
use super::{Format, LIMITS, Outcome, Output, Status, locale};
use crate::document::Document;

#[derive(clap::Args)]
pub(super) struct Options {
    #[arg(value_name = "FILE", default_value = "-")]
    file: Input,
    #[arg(long)]
    enhanced: bool,
}

#[derive(Serialize)]
struct Exported {
    file: String,
    code: String,
}

pub(super) fn run(options: &Options, output: &mut Output) -> Outcome {
    let (file, document) =
        (options.file.name(), Document::open_for_export(options.file.read_scenario()?.text, LIMITS, locale()));
    let code = if options.enhanced { document.export_enhanced() } else { document.export() };
    let is_refused = code.is_err();
    match (code, output.format) {
        (Ok(code), Format::Text) => write!(output, "{code}")?,
        (Ok(code), Format::Json) => output.json(&Exported { file, code })?,
        (Err(refusal), _) => anstream::eprintln!("barrier-lab: {file}: {refusal}"),
    }
    Ok(Status::of(is_refused || document.has_errors()))
}
