//! `barrier-lab import`

use serde::Serialize;

use super::check::Skipped;
use super::input::Input;
use super::{Format, LIMITS, Outcome, Output, Status, choice_among, heading, locale, words};
use crate::d3d12::{Choice, QueueKind};
use crate::finding::Severity;
use crate::import::code::{Import, Warning, review};
use crate::import::{self, diff, paste};
use crate::problem::{Diagnostic, Problem};
use crate::syntax::Span;
use crate::wording::Sentence;

#[derive(clap::Args)]
pub(super) struct Options {
    #[arg(value_name = "FILE", default_value = "-")]
    file: Input,
    #[arg(long, default_value = "direct", value_parser = choice_among(&QueueKind::BUILT_IN))]
    queue: QueueKind,
}

#[derive(Serialize)]
struct Imported<'a> {
    file: String,
    language: &'static str,
    scenario: &'a str,
    statements: Vec<ImportedStatement<'a>>,
    warnings: Vec<Skipped>,
    diagnostics: Vec<Diagnostic>,
}

#[derive(Serialize)]
struct ImportedStatement<'a> {
    text: &'a str,
    /// In the scenario.
    line: u32,
    source_line: u32,
}

pub(super) fn run(options: &Options, output: &mut Output) -> Outcome {
    let file = options.file.name();
    let refuse = |why: Sentence| options.file.refusal(why);
    let pasted = paste::read(&options.file.read()?.text, options.queue, locale()).map_err(refuse)?;
    let why = if pasted.messages.is_empty() { "paste/no-code" } else { "paste/is-log" };
    let (code, imported) = &pasted.code.ok_or_else(|| refuse(import::WORDS.of(locale()).sentence(why, &[])))?;
    let problems = review(code, imported, LIMITS);
    match output.format {
        Format::Json => output.json(&json(file, code, imported, &problems))?,
        Format::Text => {
            // The scenario alone goes to standard output, so that it can be piped into `check`.
            write!(output, "{}", imported.scenario)?;
            anstream::eprint!("{}", remarks(&file, code, imported, &problems));
        }
    }
    Ok(Status::of(problems.iter().any(|problem| problem.severity == Severity::Error)))
}

fn remarks(file: &str, code: &str, imported: &Import, problems: &[Problem]) -> String {
    let place = |span: Span| format!("{file}:{}", imported.lines.line_of(span.start));
    let (mut text, severity) = (String::new(), words().name("severity/", Severity::Warning));
    for warning in &imported.warnings {
        text += &format!("{}: {severity}: {}\n", place(warning.span), warning.message);
    }
    for problem in problems {
        text += &format!("{}: {}: {}\n", place(problem.span), heading(problem), problem.message);
        if problem.fixes.is_empty() {
            text.extend(problem.help.iter().map(|help| format!("  {}: {help}\n", words().text("help"))));
        }
        for fix in &problem.fixes {
            text += &format!("  {}: {}\n", words().text("fix"), fix.title);
            for (change, line) in diff::of_edits(&fix.edits, code, &imported.lines) {
                text += &format!("    {} {line}\n", change.name());
            }
        }
    }
    if !imported.warnings.is_empty() {
        let mut counts = [0; 3];
        problems.iter().for_each(|problem| counts[problem.severity as usize] += 1);
        let values = [("summary", words().summary(counts).into()), ("count", (imported.warnings.len() as u64).into())];
        text += &format!("{file}: {}\n", words().sentence("import/with-gaps", &values).plain());
    }
    text
}

fn json<'a>(file: String, code: &str, imported: &'a Import, problems: &[Problem]) -> Imported<'a> {
    let line_of = |span: Span| imported.lines.line_of(span.start);
    let statements = imported.scenario.lines().zip(1..).filter_map(|(text, line)| {
        Some(ImportedStatement { text: text.trim(), line, source_line: line_of(imported.origin(line)?.span) })
    });
    let skipped = |warning: &Warning| Skipped { line: line_of(warning.span), message: warning.message.to_string() };
    let diagnostics = problems.iter().map(|problem| problem.clone().diagnostic(code, &imported.lines));
    Imported {
        file,
        language: imported.language.name(),
        scenario: &imported.scenario,
        statements: statements.collect(),
        warnings: imported.warnings.iter().map(skipped).collect(),
        diagnostics: diagnostics.collect(),
    }
}
