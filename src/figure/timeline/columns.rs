//! Which column a step has. A folded pass takes a few columns, however many steps it holds.

use std::ops::Range;

use crate::finding::StatementId;
use crate::simulate::Analysis;

const FOLDED_COLUMNS: u32 = 3;
/// The room that stands for the steps which a prediction hides.
const HIDDEN_COLUMNS: u32 = 2;

/// Consecutive steps of one `pass`.
#[derive(Debug, PartialEq)]
pub(super) struct PassRun {
    pub pass: StatementId,
    pub steps: Range<u32>,
    pub columns: Range<u32>,
    pub is_folded: bool,
}

#[derive(Debug, PartialEq)]
pub(super) struct Columns {
    pub passes: Vec<PassRun>,
    pub has_hidden_end: bool,
    last_step: u32,
}

impl Columns {
    pub fn new(analysis: &Analysis, folded: &[StatementId], last_step: u32) -> Self {
        let mut passes: Vec<PassRun> = Vec::new();
        for (number, step) in analysis.trace.steps().take(last_step as usize) {
            let Some(pass) = step.pass else { continue };
            let previous_frame = analysis.trace.step(number - 1).and_then(|previous| previous.frame);
            match passes.last_mut() {
                Some(run) if run.pass == pass && run.steps.end == number && previous_frame == step.frame => {
                    run.steps.end += 1
                }
                _ => passes.push(PassRun {
                    pass,
                    steps: number..number + 1,
                    columns: 0..0,
                    is_folded: folded.contains(&pass),
                }),
            }
        }
        let mut saved = 0;
        for run in &mut passes {
            let length = run.steps.end - run.steps.start;
            let taken = if run.is_folded { length.min(FOLDED_COLUMNS) } else { length };
            run.columns = run.steps.start - saved..run.steps.start - saved + taken;
            saved += length - taken;
        }
        Self { passes, has_hidden_end: last_step < analysis.trace.last_step(), last_step }
    }

    pub fn count(&self) -> u32 {
        self.columns_of(self.last_step).end + if self.has_hidden_end { HIDDEN_COLUMNS } else { 0 }
    }

    /// The pass that holds the step, or else the last one before it.
    fn run_at(&self, step: u32) -> Option<&PassRun> {
        self.passes[..self.passes.partition_point(|run| run.steps.start <= step)].last()
    }

    pub fn is_folded(&self, step: u32) -> bool {
        self.run_at(step).is_some_and(|run| run.is_folded && run.steps.contains(&step))
    }

    pub fn columns_of(&self, step: u32) -> Range<u32> {
        let column = match self.run_at(step) {
            Some(run) if self.is_folded(step) => return run.columns.clone(),
            Some(run) => step + run.columns.end - run.steps.end,
            None => step,
        };
        column..column + 1
    }

    pub fn column_of(&self, step: u32) -> u32 {
        self.columns_of(step).start
    }

    pub fn steps_in(&self, column: u32) -> Range<u32> {
        let step = match self.passes[..self.passes.partition_point(|run| run.columns.start <= column)].last() {
            Some(run) if run.is_folded && run.columns.contains(&column) => return run.steps.clone(),
            Some(run) => column + run.steps.end - run.columns.end,
            None => column,
        };
        step.min(self.last_step)..step.min(self.last_step) + 1
    }

    pub fn passes_in(&self, steps: Range<u32>) -> impl Iterator<Item = &PassRun> {
        let first = self.passes.partition_point(|run| run.steps.end <= steps.start);
        self.passes[first..].iter().take_while(move |run| run.steps.start < steps.end)
    }
}
