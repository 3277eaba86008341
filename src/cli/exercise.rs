//! `barrier-lab check --exercise`

use std::io;

use serde::Serialize;

use super::input::Input;
use super::page::Markup;
use super::place::Place;
use super::{Format, LIMITS, Outcome, Output, Status, locale, snippets, words};
use crate::course::{self, Lesson, Remark, Starter, Totals};
use crate::document::{Document, with_plain_line_ends};
use crate::problem::Diagnostic;
use crate::wording::Sentence;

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

/// A scenario, or a lesson that ends in one.
pub(super) fn read_starter(input: &Input) -> io::Result<String> {
    // The reader of lessons knows only the line endings of the site's own files.
    let text = with_plain_line_ends(input.read_scenario()?.text);
    let scenario = if input.markup() == Some(Markup::Markdown) {
        Lesson::read(&text).starter().unwrap_or_default()
    } else {
        &text
    };
    let refuse = |entry| input.refusal(course::WORDS.of(locale()).sentence(entry, &[]));
    match Starter::read(scenario, LIMITS, locale()) {
        Some(starter) if starter.is_damaged() => Err(refuse("damaged-starter")),
        Some(_) => Ok(scenario.into()),
        None => Err(refuse("no-exercise")),
    }
}

pub(super) fn mark(starter: &str, input: &Input, text: String, output: &mut Output) -> Outcome {
    let (file, mut answer) = (input.name(), Document::open(text, LIMITS, locale()));
    answer.start_from(starter);
    let mark = answer
        .mark()
        .ok_or_else(|| io::Error::other(course::WORDS.of(locale()).sentence("no-exercise", &[]).to_string()))?;
    match output.format {
        Format::Json => {
            let goals = mark.goals.iter().map(goal_report).collect();
            let diagnostics = answer.problems().map(|problem| answer.diagnostic(problem)).collect();
            output.json(&MarkReport { file, solved: mark.is_solved, goals, totals: mark.totals, diagnostics })?;
        }
        Format::Text => {
            if !mark.is_solved {
                snippets::write(output, &Place::whole(&file, &answer), &answer)?;
            }
            writeln!(output, "{file}: {}", mark.tally.into_iter().fold(mark.verdict, Sentence::then))?;
            for Remark { goal, shortfall } in mark.goals {
                let standing = words().text(if shortfall.is_some() { "goal/unmet" } else { "goal/met" });
                writeln!(output, "  {standing:5}  {}", shortfall.into_iter().fold(goal, Sentence::then))?;
            }
        }
    }
    Ok(Status::of(!mark.is_solved))
}

fn goal_report(remark: &Remark) -> GoalReport {
    let shortfall = remark.shortfall.as_ref().map(ToString::to_string);
    GoalReport { goal: remark.goal.to_string(), met: shortfall.is_none(), shortfall }
}
