//! `barrier-lab render`

use std::io;

use super::input::Input;
use super::{Format, LIMITS, Outcome, Output, Status, choice, locale, words};
use crate::d3d12::Choice;
use crate::document::Document;
use crate::figure::{Theme, View};

#[derive(clap::Args)]
pub(super) struct Options {
    #[arg(default_value = "-")]
    file: Input,
    #[arg(long, default_value = "timeline", value_parser = choice::<View>(), ignore_case = true)]
    view: View,
    #[arg(long)]
    step: Option<String>,
    #[arg(long, default_value = "light", value_parser = choice::<Theme>(), ignore_case = true)]
    theme: Theme,
    #[arg(long, default_value_t = 960, value_parser = clap::value_parser!(i32).range(320..=16_000))]
    width: i32,
}

pub(super) fn run(options: &Options, output: &mut Output) -> Outcome {
    let document = Document::open(options.file.read_scenario()?.text, LIMITS, locale());
    let (name, last) = (options.step.as_deref(), document.step_count());
    let unknown = || words().plain("render/no-step", &[("name", &name.unwrap_or_default()), ("last", &last)]);
    let step = document.find_step(name).filter(|&step| step <= last).ok_or_else(|| io::Error::other(unknown()))?;
    let drawing = document
        .picture_at(options.view, step, options.width)
        .ok_or_else(|| io::Error::other(words().plain("render/nothing", &[("view", &options.view.name())])))?;
    let svg = drawing.to_svg(options.theme);
    match output.format {
        Format::Json => output.json(&serde_json::json!({ "svg": svg, "description": drawing.description }))?,
        Format::Text => write!(output, "{svg}")?,
    }
    Ok(Status::of(document.has_errors()))
}
