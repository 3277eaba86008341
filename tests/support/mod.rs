//! What the test files share. Each uses only some of it.
#![allow(dead_code)]

pub mod barriers;
pub mod cases;
pub mod random;

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use barrier_lab::Locale;
use barrier_lab::internals::d3d12::Choice;
use barrier_lab::internals::document::Document;
use barrier_lab::internals::finding::Limits;
use barrier_lab::internals::problem::Problem;
use barrier_lab::internals::simulate::{Analysis, check};

/// A path below the top of the project.
pub fn path(relative: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(relative)
}

/// Every file below a folder with this ending, in order, with its text.
pub fn files(folder: &str, ending: &str) -> Vec<(PathBuf, String)> {
    let (mut found, mut folders) = (Vec::new(), vec![path(folder)]);
    while let Some(folder) = folders.pop() {
        for entry in std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
            if entry.is_dir() {
                folders.push(entry);
            } else if entry.to_string_lossy().ends_with(ending) {
                found.push((entry.clone(), std::fs::read_to_string(entry).unwrap()));
            }
        }
    }
    assert!(!found.is_empty(), "no {ending} files in {folder}");
    found.sort();
    found
}

/// A problem by names and line numbers, as tests write them.
#[derive(Debug, PartialEq)]
pub struct Diagnostic {
    pub rule: &'static str,
    pub severity: &'static str,
    pub line: u32,
    pub columns: [u32; 2],
    pub message: String,
    pub help: Option<String>,
    pub related: Vec<u32>,
    pub d3d12_ids: &'static [u16],
    pub basis: &'static str,
    pub source_title: Option<&'static str>,
    pub step: Option<u32>,
}

/// Wording them also proves that each has its words and all their arguments.
pub fn diagnostics(text: &str) -> Vec<Diagnostic> {
    let document = Document::check(text.into(), Limits::COMMAND_LINE, Locale::English);
    let named = |problem: Problem| {
        let (rule, basis, json) = (problem.rule.slug, problem.basis.name(), document.diagnostic(problem));
        let barrier_lab::internals::problem::Diagnostic {
            severity,
            message,
            help,
            related,
            d3d12_ids,
            source_title,
            step,
            ..
        } = json;
        let range = json.range.unwrap();
        Diagnostic {
            rule,
            severity,
            line: range.line,
            columns: [range.column, range.end_column],
            message,
            help,
            related,
            d3d12_ids,
            basis,
            source_title,
            step,
        }
    };
    document.problems().map(named).collect()
}

/// The line and rule of each error and warning.
pub fn faults(text: &str) -> Vec<(u32, &'static str)> {
    let is_fault = |found: &Diagnostic| found.severity != "advice";
    diagnostics(text).into_iter().filter(is_fault).map(|found| (found.line, found.rule)).collect()
}

/// The text after the best fix that is offered for the first finding of a rule.
#[track_caller]
pub fn fixed_by_first_offer(text: &str, rule: &str) -> String {
    let Analysis { scenario, report, .. } = check(text, Limits::COMMAND_LINE);
    let finding = report.findings.iter().find(|finding| finding.rule.slug == rule).expect("the rule is not broken");
    let fixes = barrier_lab::internals::fix::propose(&scenario, &report, finding, Limits::COMMAND_LINE);
    barrier_lab::internals::syntax::Edit::apply(&fixes.first().expect("no fix is offered").edits, text)
}

/// Each line that should draw a diagnostic ends in `#: RULE`, or `#: RULE RULE` for two. There must be no other
/// error or warning, and no other advice of a rule that is named anywhere.
#[track_caller]
pub fn assert_marked(text: &str) {
    let marks = text.lines().zip(1..).filter_map(|(line, number)| Some((line.split_once("#:")?.1, number)));
    let mut expected: Vec<(u32, &str)> =
        marks.flat_map(|(rules, line)| rules.split_whitespace().map(move |rule| (line, rule))).collect();
    let all = diagnostics(text);
    let counts = |found: &&Diagnostic| found.severity != "advice" || expected.iter().any(|mark| mark.1 == found.rule);
    let mut found: Vec<(u32, &str)> = all.iter().filter(counts).map(|found| (found.line, found.rule)).collect();
    found.sort_unstable();
    expected.sort_unstable();
    let messages: Vec<String> = all.iter().map(|found| format!("{}: {}", found.line, found.message)).collect();
    assert_eq!(found, expected, "\n{text}\n{}", messages.join("\n"));
}

pub struct Run {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Run {
    pub fn json_lines(&self) -> Vec<serde_json::Value> {
        self.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

/// Writes a scratch file, and returns its path.
pub fn saved(name: &str, content: impl AsRef<[u8]>) -> String {
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    std::fs::write(&path, content).unwrap();
    path.to_str().unwrap().into()
}

/// Runs the `barrier-lab` command.
pub fn command(arguments: &[&str], stdin: impl AsRef<[u8]>) -> Run {
    command_in(Locale::English, arguments, stdin)
}

pub fn command_in(locale: Locale, arguments: &[&str], stdin: impl AsRef<[u8]>) -> Run {
    let mut command = Command::new(env!("CARGO_BIN_EXE_barrier-lab"));
    command.env("LANGUAGE", locale.name());
    let mut child =
        command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    // A command that is given a file does not read its input.
    drop(child.stdin.take().unwrap().write_all(stdin.as_ref()));
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run { status: output.status.code().unwrap(), stdout: text(output.stdout), stderr: text(output.stderr) }
}

/// False too if `starter` is no exercise.
pub fn is_solved(starter: &str, answer: &barrier_lab::internals::simulate::Analysis) -> bool {
    let mut document = Document::open(answer.scenario.text.clone(), Limits::BROWSER, Locale::English);
    document.start_from(starter);
    document.mark().is_some_and(|mark| mark.is_solved && !mark.is_draft)
}
