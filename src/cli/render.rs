//! `barrier-lab render`

use std::io;

use super::input::Input;
use super::{Format, Outcome, Output, Status, WORDS, choice};
use crate::d3d12::Choice;
use crate::figure::{Shot, Theme, View, find_step, notable_step, render};
use crate::finding::Limits;
use crate::simulate::analyze;

#[derive(clap::Args)]
pub(super) struct Options {
    #[arg(default_value = "-")]
    file: Input,
    #[arg(long, default_value = "timeline", value_parser = choice::<View>(), ignore_case = true)]
    view: View,
    /// A number or the name of a pass [default: the first error or warning, or else the last command]
    #[arg(long)]
    step: Option<String>,
    #[arg(long, default_value = "light", value_parser = choice::<Theme>(), ignore_case = true)]
    theme: Theme,
    /// In pixels
    #[arg(long, default_value_t = 960, value_parser = clap::value_parser!(i32).range(320..=16_000))]
    width: i32,
}

pub(super) fn run(options: &Options, output: &mut Output) -> Outcome {
    let analysis = analyze(options.file.read_scenario()?.text, Limits::COMMAND_LINE);
    let last = analysis.trace.last_step();
    let step = match &options.step {
        Some(name) => find_step(&analysis, name)
            .filter(|&step| step <= last)
            .ok_or_else(|| io::Error::other(WORDS.plain("render/no-step", &[("name", name), ("last", &last)])))?,
        None => notable_step(&analysis),
    };
    let drawing = render(&analysis, options.view, Shot::at(step), options.width)
        .ok_or_else(|| io::Error::other(WORDS.plain("render/nothing", &[("view", &options.view.name())])))?;
    let svg = drawing.to_svg(options.theme);
    match output.format {
        Format::Json => output.json(&serde_json::json!({ "svg": svg, "description": drawing.description }))?,
        Format::Text => write!(output, "{svg}")?,
    }
    Ok(Status::of(analysis.report.has_errors()))
}
