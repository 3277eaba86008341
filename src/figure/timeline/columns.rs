//! Which columns a step has: as many as its label needs. The steps of a folded pass share a few.

use std::ops::Range;

use super::marks::Mark;
use crate::d3d12::Choice;
use crate::figure::Font;
use crate::finding::StatementId;
use crate::scenario::{Command, Scenario};
use crate::simulate::{Analysis, TraceStep};

/// The width of a column at which every label fits.
pub(super) const READABLE: i32 = 12;
/// In characters. A longer name is cut short.
const LONGEST_LABEL: usize = 24;
const INITIAL_COLUMNS: u32 = 5;
const FOLDED_COLUMNS: u32 = 6;
/// The room that stands for the steps which a prediction hides.
const HIDDEN_COLUMNS: u32 = 5;

/// Consecutive steps of one `pass`.
#[derive(Debug, PartialEq)]
pub(super) struct PassRun {
    pub pass: StatementId,
    pub steps: Range<u32>,
    pub is_folded: bool,
}

#[derive(Debug, PartialEq)]
pub(super) struct Columns {
    pub passes: Vec<PassRun>,
    pub has_hidden_end: bool,
    by_step: Vec<Range<u32>>,
}

/// The words in the box of a step.
pub(super) fn label_of<'s>(scenario: &'s Scenario, step: &TraceStep) -> &'s str {
    if step.render_pass == Some(step.statement) {
        return super::WORDS.of(scenario.locale).text("end-of-pass");
    } else if let Some(name) = scenario.command_name(step.statement) {
        return name.of(&scenario.text);
    }
    let keyword = if let Command::Work(work) = scenario[step.statement].command {
        work.kind.keyword().name()
    } else {
        scenario.reparse(scenario[step.statement].span).keyword().map_or("", Choice::name)
    };
    if keyword.starts_with("clear") { "clear" } else { keyword }
}

fn columns_for(scenario: &Scenario, step: &TraceStep) -> u32 {
    let command = scenario[step.statement].command;
    if let Command::End { .. } = command {
        3
    } else if Mark::of_statement(scenario, step.statement).is_some() {
        2
    } else {
        let label = label_of(scenario, step);
        let start = label.char_indices().nth(LONGEST_LABEL).map_or(label, |(end, _)| &label[..end]);
        ((Font::Sans.width_of(start) + 10) as u32).div_ceil(READABLE as u32)
    }
}

impl Columns {
    pub fn new(analysis: &Analysis, folded: &[StatementId], last_step: u32) -> Self {
        let mut passes: Vec<PassRun> = Vec::new();
        let mut by_step = Vec::from_iter(Some(0..INITIAL_COLUMNS));
        let mut previous_frame = None;
        for (number, step) in analysis.trace.steps().take(last_step as usize) {
            let is_same_frame = std::mem::replace(&mut previous_frame, step.frame) == step.frame;
            let is_folded = step.pass.is_some_and(|pass| folded.contains(&pass));
            let continued =
                passes.last_mut().filter(|run| Some(run.pass) == step.pass && run.steps.end == number && is_same_frame);
            let previous = by_step[by_step.len() - 1].clone();
            let taken = if is_folded { FOLDED_COLUMNS } else { columns_for(&analysis.scenario, step) };
            by_step.push(if is_folded && continued.is_some() { previous } else { previous.end..previous.end + taken });
            match continued {
                Some(run) => run.steps.end += 1,
                None => passes.extend(step.pass.map(|pass| PassRun { pass, steps: number..number + 1, is_folded })),
            }
        }
        Self { passes, has_hidden_end: last_step < analysis.trace.last_step(), by_step }
    }

    pub fn count(&self) -> u32 {
        self.of(u32::MAX).end + if self.has_hidden_end { HIDDEN_COLUMNS } else { 0 }
    }

    pub fn of(&self, step: u32) -> Range<u32> {
        self.by_step[(step as usize).min(self.by_step.len() - 1)].clone()
    }

    /// The steps that reach into these columns; at least one.
    pub fn steps_in(&self, columns: Range<u32>) -> Range<u32> {
        let end = self.by_step.partition_point(|own| own.start < columns.end).max(1);
        self.by_step.partition_point(|own| own.end <= columns.start).min(end - 1) as u32..end as u32
    }

    /// Each of the steps, but of a folded pass only the last.
    pub fn shown(&self, steps: Range<u32>) -> impl Iterator<Item = u32> {
        let last_alike = |step: u32| self.steps_in(self.of(step)).end - 1;
        let shown = std::iter::successors(Some(last_alike(steps.start)), move |&step| {
            Some(last_alike(step + 1)).filter(|&next| next > step)
        });
        shown.take_while(move |&step| step < steps.end)
    }

    pub fn is_folded(&self, step: u32) -> bool {
        self.passes_in(step..step + 1).any(|run| run.is_folded)
    }

    pub fn passes_in(&self, steps: Range<u32>) -> impl Iterator<Item = &PassRun> {
        let first = self.passes.partition_point(|run| run.steps.end <= steps.start);
        self.passes[first..].iter().take_while(move |run| run.steps.start < steps.end)
    }
}
