//! `barrier-lab check`

use std::io;

use serde::Serialize;

use super::input::{Decoded, Input};
use super::page::{self, Content, Markup};
use super::place::Place;
use super::{Format, LIMITS, Outcome, Output, Status, complain, exercise, locale, snippets, words};
use crate::document::Document;
use crate::finding::Severity;
use crate::problem::Diagnostic;
use crate::syntax::Lines;

#[derive(clap::Args)]
pub(super) struct Options {
    #[arg(value_name = "FILE", default_value = "-")]
    files: Vec<Input>,
    #[arg(long, value_name = "STARTER")]
    exercise: Option<Input>,
}

#[derive(Default, Serialize)]
struct FileReport {
    file: String,
    diagnostics: Vec<Diagnostic>,
    #[serde(flatten)]
    coverage: Option<Coverage>,
}

/// How much of a page was checked.
#[derive(Default, Serialize)]
struct Coverage {
    figures: u64,
    skipped: Vec<Skipped>,
}

#[derive(Serialize)]
pub(super) struct Skipped {
    pub line: u32,
    pub message: String,
}

/// The check of one file from the command line.
struct Check<'o> {
    output: &'o mut Output,
    counts: [u64; 3],
    is_empty: bool,
    is_stopped: bool,
}

pub(super) fn run(options: &Options, output: &mut Output) -> Outcome {
    let starter = options.exercise.as_ref().map(exercise::read_starter).transpose()?;
    let mut status = Status::Clean;
    for input in &options.files {
        let check = Check { output, counts: [0; 3], is_empty: false, is_stopped: false };
        let outcome = match (&starter, input.markup()) {
            (Some(starter), _) => {
                input.read_scenario().map(|answer| exercise::mark(starter, input, answer.text, output))
            }
            (None, Some(markup)) => input.read().map(|page| check.page(input, &page, markup)),
            (None, None) => input.read_scenario().map(|scenario| check.file(input, scenario.text)),
        };
        status = status.max(outcome.unwrap_or_else(|unreadable| Ok(complain(&unreadable)))?);
    }
    Ok(status)
}

impl Check<'_> {
    fn file(mut self, input: &Input, text: String) -> Outcome {
        self.is_empty = text.trim_start().is_empty();
        let report = self.scenario(input, text)?;
        self.finish(&[report])
    }

    fn scenario(&mut self, input: &Input, text: String) -> io::Result<FileReport> {
        let (file, document) = (input.name(), Document::check(text, LIMITS, locale()));
        let diagnostics = self.show(&Place::whole(&file, &document), &document)?;
        Ok(FileReport { file, diagnostics, coverage: None })
    }

    fn page(mut self, input: &Input, decoded: &Decoded, markup: Markup) -> Outcome {
        let (file, text, lines) = (input.name(), &decoded.text, &Lines::new(&decoded.text));
        let (mut diagnostics, mut coverage, mut named_files) = (Vec::new(), Coverage::default(), Vec::new());
        for figure in page::figures(text, lines, markup) {
            let why_skipped = match &figure.content {
                Content::Scenario(excerpt)
                    if decoded.is_damaged && excerpt.text.contains(char::REPLACEMENT_CHARACTER) =>
                {
                    Some("skip/bad-bytes")
                }
                Content::Scenario(excerpt) => {
                    let place = Place { file: &file, text, lines, excerpt: Some(excerpt) };
                    diagnostics.extend(self.show(&place, &Document::check(excerpt.text.clone(), LIMITS, locale()))?);
                    None
                }
                Content::File(path) => match input.neighbour(path).map(|named| (named.read_scenario(), named)) {
                    Some((Ok(scenario), named)) => {
                        named_files.push(self.scenario(&named, scenario.text)?);
                        None
                    }
                    Some((Err(_), _)) => Some("skip/unreadable"),
                    None => Some("skip/missing"),
                },
                Content::Skipped(why) => Some(*why),
            };
            match why_skipped {
                Some(why) => {
                    let message = words().sentence(why, &[]).to_string();
                    coverage.skipped.push(Skipped { line: lines.line_of(figure.offset), message });
                }
                None => coverage.figures += 1,
            }
        }
        named_files.insert(0, FileReport { file, diagnostics, coverage: Some(coverage) });
        self.finish(&named_files)
    }

    /// Text is written at once. What JSON needs is returned.
    fn show(&mut self, place: &Place<'_>, document: &Document) -> io::Result<Vec<Diagnostic>> {
        self.counts.iter_mut().zip(document.counts()).for_each(|(total, count)| *total += count);
        self.is_stopped |= !document.is_complete();
        let in_file = |problem| place.locate(problem).diagnostic(place.text, place.lines);
        match self.output.format {
            Format::Json => Ok(document.problems_with_fixes().map(in_file).collect()),
            Format::Text => snippets::write(self.output, place, document).map(|()| Vec::new()),
        }
    }

    /// The first report is that of the file itself, and the others those of the files that it names.
    fn finish(self, reports: &[FileReport]) -> Outcome {
        let FileReport { file, coverage, .. } = &reports[0];
        match self.output.format {
            Format::Json => reports.iter().try_for_each(|report| self.output.json(report))?,
            Format::Text => {
                for Skipped { line, message } in coverage.iter().flat_map(|coverage| &coverage.skipped) {
                    let note = words().sentence("check/skipped", &[("why", message.as_str().into())]);
                    writeln!(self.output, "{file}:{line}: {}", note.plain())?;
                }
                let summary = self.summary(coverage.as_ref());
                writeln!(self.output, "{file}: {summary}")?;
            }
        }
        Ok(Status::of(self.counts[Severity::Error as usize] > 0))
    }

    fn summary(&self, coverage: Option<&Coverage>) -> String {
        let extended = |key, summary: String, count: u64| {
            words().sentence(key, &[("summary", summary.into()), ("count", count.into())]).plain()
        };
        let found = words().summary(self.counts);
        let summary = match coverage.map(|coverage| (coverage.figures, coverage.skipped.len() as u64)) {
            None if self.is_empty => words().text("check/empty").into(),
            None => found,
            Some((0, 0)) => words().text("check/no-figures").into(),
            Some((0, skipped)) => extended("check/all-skipped", found, skipped),
            Some((figures, 0)) => extended("check/figures", found, figures),
            Some((figures, skipped)) => {
                extended("check/some-skipped", extended("check/figures", found, figures), skipped)
            }
        };
        if self.is_stopped { extended("check/stopped", summary, 0) } else { summary }
    }
}
