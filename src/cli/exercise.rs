//! `barrier-lab check --exercise`

use std::io;

use serde::Serialize;

use super::input::Input;
use super::page::Markup;
use super::place::Place;
use super::{Format, Outcome, Output, Status, complain, snippets};
use crate::course::{Lesson, Mark, Remark, Starter, Totals, WORDS};
use crate::finding::Limits;
use crate::simulate::analyze;
use crate::wording::{Diagnostic, Sentence, Wording};

#[derive(Serialize)]
struct MarkReport {
    file: String,
    solved: bool,
    goals: Vec<GoalReport>,
    totals: Totals,
    diagnostics: Vec<Diagnostic>,
}

#[derive(Serialize)]
struct GoalReport {
    goal: String,
    met: bool,
    shortfall: Option<String>,
}

pub(super) fn run(starter: &Input, answers: &[Input], output: &mut Output) -> Outcome {
    let starter = read_starter(starter)?;
    let mut status = Status::Clean;
    for answer in answers {
        status = status.max(match answer.read_scenario() {
            Ok(scenario) => mark(&starter, answer.name(), scenario.text, output)?,
            Err(error) => complain(&error),
        });
    }
    Ok(status)
}

/// A scenario, or a lesson that ends in one.
fn read_starter(input: &Input) -> io::Result<Starter> {
    // The reader of lessons knows only the line endings of the site's own files.
    let text = input.read_scenario()?.text.replace("\r\n", "\n").replace('\r', "\n");
    let scenario = if input.markup() == Some(Markup::Markdown) {
        Lesson::read(&text).starter().unwrap_or_default()
    } else {
        &text
    };
    let refuse = |entry| input.refusal(WORDS.sentence(entry, &[]));
    match Starter::read(scenario, Limits::COMMAND_LINE) {
        Some(starter) if starter.is_damaged() => Err(refuse("damaged-starter")),
        Some(starter) => Ok(starter),
        None => Err(refuse("no-exercise")),
    }
}

fn mark(starter: &Starter, file: String, text: String, output: &mut Output) -> Outcome {
    let answer = analyze(text, Limits::COMMAND_LINE);
    let (mark, wording) = (starter.judge(&answer), Wording::new(&answer.scenario));
    let remarks = starter.remarks(&mark, &answer.scenario);
    match output.format {
        Format::Json => {
            let goals = remarks.iter().map(goal_report).collect();
            let diagnostics = answer.report.diagnostics().map(|finding| wording.diagnostic(finding)).collect();
            output.json(&MarkReport { file, solved: mark.is_solved(), goals, totals: mark.totals, diagnostics })?;
        }
        Format::Text => {
            if !mark.is_solved() {
                snippets::write(output, &Place::whole(&file, &answer.scenario), &answer.report)?;
            }
            let summary = starter.tally(&mark.totals).into_iter().fold(Mark::verdict(&remarks), Sentence::then);
            writeln!(output, "{file}: {summary}")?;
            for GoalReport { goal, shortfall, .. } in remarks.iter().map(goal_report) {
                match shortfall {
                    Some(shortfall) => writeln!(output, "  unmet  {goal} {shortfall}")?,
                    None => writeln!(output, "  met    {goal}")?,
                }
            }
        }
    }
    Ok(Status::of(!mark.is_solved()))
}

fn goal_report(remark: &Remark) -> GoalReport {
    let shortfall = remark.shortfall.as_ref().map(ToString::to_string);
    GoalReport { goal: remark.goal.to_string(), met: shortfall.is_none(), shortfall }
}
