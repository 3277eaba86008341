//! `barrier-lab explain`

use std::io;

use serde::Serialize;

use super::input::Input;
use super::{Format, Outcome, Output, Status, locale, words};
use crate::d3d12::{Choice, QueueKind};
use crate::finding::Severity;
use crate::import::log::{DecodedMask, Explanation, Message, Reproduction};
use crate::import::{WORDS, paste};
use crate::syntax::Lines;
use crate::wording::Sentence;

#[derive(clap::Args)]
pub(super) struct Options {
    #[arg(value_name = "FILE", default_value = "-")]
    file: Input,
}

#[derive(Serialize)]
struct Explained<'a> {
    id: Option<u16>,
    symbol: Option<&'static str>,
    severity: &'static str,
    /// Of its first occurrence.
    line: u32,
    count: usize,
    resource: Option<&'a str>,
    subresource: Option<u32>,
    masks: Vec<u32>,
    title: String,
    meaning: String,
    notes: Vec<String>,
    causes: Vec<String>,
    false_alarm: Option<String>,
    scenario: Option<String>,
    fixed: Option<String>,
}

pub(super) fn run(options: &Options, output: &mut Output) -> Outcome {
    let text = options.file.read()?.text;
    let refuse = |why: Sentence| options.file.refusal(why);
    let pasted = paste::read(&text, QueueKind::Direct, locale()).map_err(refuse)?;
    if pasted.messages.is_empty() {
        let otherwise = if pasted.value.is_some() { "paste/is-value" } else { "paste/no-messages" };
        let why = if pasted.code.is_some() { "paste/is-code" } else { otherwise };
        return Err(refuse(WORDS.of(locale()).sentence(why, &[])));
    }
    let (lines, mut has_errors) = (Lines::new(&text), false);
    for (index, message) in pasted.messages.iter().enumerate() {
        let explanation = Explanation::of(message, locale());
        has_errors |= explanation.severity == Severity::Error;
        let explained = explained(message, &explanation, &lines);
        match output.format {
            Format::Json => output.json(&explained)?,
            Format::Text => write_text(output, index + 1, &explained, &explanation)?,
        }
    }
    Ok(Status::of(has_errors))
}

fn explained<'a>(message: &'a Message, explanation: &Explanation, lines: &Lines) -> Explained<'a> {
    let texts = |sentences: &[Sentence]| sentences.iter().map(Sentence::to_string).collect();
    Explained {
        id: message.id,
        symbol: explanation.symbol,
        severity: explanation.severity.name(),
        line: message.spans.first().map_or(1, |span| lines.line_of(span.start)),
        count: message.spans.len().max(1),
        resource: message.resource.as_deref(),
        subresource: message.subresource,
        masks: message.mask_values(),
        title: explanation.title.to_string(),
        meaning: explanation.meaning.to_string(),
        notes: texts(&explanation.notes),
        causes: texts(&explanation.causes),
        false_alarm: explanation.false_alarm.as_ref().map(Sentence::to_string),
        scenario: explanation.reproduction.as_ref().map(Reproduction::faulty),
        fixed: explanation.reproduction.as_ref().map(Reproduction::fixed),
    }
}

fn write_text(
    output: &mut Output,
    number: usize,
    explained: &Explained<'_>,
    explanation: &Explanation,
) -> io::Result<()> {
    let (Explained { title, line, count, .. }, severity) = (explained, words().name("severity/", explanation.severity));
    let id = explained.id.map_or(String::new(), |id| format!(" #{id} {}", explained.symbol.unwrap_or_default()));
    let key = if *count > 1 { "explain/place-repeated" } else { "explain/place" };
    let place = words().plain(key, &[("line", line), ("count", count)]);
    writeln!(output, "{number}. {severity}{}: {title} ({place})\n", id.trim_end())?;
    for paragraph in [&explained.meaning].into_iter().chain(&explained.notes) {
        writeln!(output, "   {paragraph}")?;
    }
    if let Some(alarm) = &explained.false_alarm {
        writeln!(output, "\n   {}", words().plain("explain/false-alarm", &[("why", alarm)]))?;
    }
    if !explanation.masks.is_empty() {
        writeln!(output)?;
    }
    for DecodedMask { mask, label, spelling, needs } in &explanation.masks {
        let needs = needs.as_ref().map_or(String::new(), |needs| format!(" ({needs})"));
        writeln!(output, "   {label}: {:#X} = {spelling}{needs}", mask.value)?;
    }
    if !explained.causes.is_empty() {
        writeln!(output, "\n   {}", words().text("explain/causes"))?;
    }
    for (index, cause) in explained.causes.iter().enumerate() {
        writeln!(output, "   {}. {cause}", index + 1)?;
    }
    if let Some(reproduction) = &explanation.reproduction {
        writeln!(output, "\n   {}", words().text("explain/reproduction"))?;
        for (change, line) in &reproduction.lines {
            writeln!(output, "   {} {line}", change.name())?;
        }
    }
    writeln!(output)
}
