//! `barrier-lab import`

use serde::Serialize;

use super::input::Input;
use super::{Format, Outcome, Output, Status, choice};
use crate::d3d12::{Choice, QueueKind};
use crate::finding::{Limits, Severity};
use crate::import::code::{CodeFix, Import, Problem, review};
use crate::import::{WORDS, paste};
use crate::syntax::Span;
use crate::wording::{DiagnosticEdit, DiagnosticFix, Range, Sentence, Wording};

#[derive(clap::Args)]
pub(super) struct Options {
    #[arg(value_name = "FILE", default_value = "-")]
    file: Input,
    /// The type of the command lists, where the code does not show it
    #[arg(long, default_value = "direct", value_parser = choice::<QueueKind>())]
    queue: QueueKind,
}

#[derive(Serialize)]
struct Imported<'a> {
    file: String,
    language: &'static str,
    scenario: &'a str,
    statements: Vec<ImportedStatement<'a>>,
    warnings: Vec<Skipped>,
    diagnostics: Vec<CodeDiagnostic>,
}

#[derive(Serialize)]
struct ImportedStatement<'a> {
    text: &'a str,
    /// In the scenario.
    line: u32,
    source_line: u32,
}

#[derive(Serialize)]
struct Skipped {
    line: u32,
    message: String,
}

#[derive(Serialize)]
struct CodeDiagnostic {
    rule: &'static str,
    severity: &'static str,
    #[serde(flatten)]
    range: Range,
    message: String,
    help: Option<String>,
    related: Vec<u32>,
    fixes: Vec<DiagnosticFix>,
    d3d12_ids: &'static [u16],
}

pub(super) fn run(options: &Options, output: &mut Output) -> Outcome {
    let file = options.file.name();
    let refuse = |why: Sentence| options.file.refusal(why);
    let pasted = paste::read(&options.file.read()?.text, options.queue).map_err(refuse)?;
    let why = if pasted.messages.is_empty() { "paste/no-code" } else { "paste/is-log" };
    let (code, imported) = &pasted.code.ok_or_else(|| refuse(WORDS.sentence(why, &[])))?;
    let problems = review(code, imported, Limits::COMMAND_LINE);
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
    let mut text = String::new();
    for warning in &imported.warnings {
        text += &format!("{}: warning: {}\n", place(warning.span), warning.message());
    }
    for problem in problems {
        text += &format!(
            "{}: {}[{}]: {}\n",
            place(problem.span),
            problem.severity.name(),
            problem.rule.slug(),
            problem.message
        );
        if problem.fixes.is_empty() {
            text.extend(problem.help.iter().map(|help| format!("  help: {help}\n")));
        }
        for fix in &problem.fixes {
            text += &format!("  fix: {}\n", fix.title);
            text.extend(
                fix.diff(code, imported).iter().map(|(change, line)| format!("    {} {line}\n", change.mark())),
            );
        }
    }
    if !imported.warnings.is_empty() {
        let mut counts = [0; 3];
        problems.iter().for_each(|problem| counts[problem.severity as usize] += 1);
        let values = [("summary", Wording::summary(counts).into()), ("count", (imported.warnings.len() as u64).into())];
        text += &format!("{file}: {}\n", super::WORDS.sentence("import/with-gaps", &values).plain());
    }
    text
}

fn json<'a>(file: String, code: &str, imported: &'a Import, problems: &[Problem]) -> Imported<'a> {
    let line_of = |span: Span| imported.lines.line_of(span.start);
    let range = |span| Range::new(code, &imported.lines, span);
    let statements = imported.scenario.lines().zip(1..).filter_map(|(text, line)| {
        Some(ImportedStatement { text: text.trim(), line, source_line: line_of(imported.origin(line)?.span) })
    });
    let fix = |fix: &CodeFix| DiagnosticFix {
        title: fix.title.to_string(),
        automatic: fix.is_automatic,
        edits: fix
            .edits
            .iter()
            .map(|edit| DiagnosticEdit { range: range(edit.span), text: edit.text.clone() })
            .collect(),
    };
    let diagnostics = problems.iter().map(|problem| CodeDiagnostic {
        rule: problem.rule.slug(),
        severity: problem.severity.name(),
        range: range(problem.span),
        message: problem.message.to_string(),
        help: problem.help.as_ref().map(Sentence::to_string),
        related: problem.related.iter().map(|related| line_of(related.0)).collect(),
        fixes: problem.fixes.iter().map(fix).collect(),
        d3d12_ids: problem.d3d12_ids,
    });
    Imported {
        file,
        language: imported.language.name(),
        scenario: &imported.scenario,
        statements: statements.collect(),
        warnings: imported
            .warnings
            .iter()
            .map(|warning| Skipped { line: line_of(warning.span), message: warning.message().to_string() })
            .collect(),
        diagnostics: diagnostics.collect(),
    }
}
