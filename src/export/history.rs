//! The states that each `barrier R -> AFTER` really finds.

use rustc_hash::FxHashMap;

use crate::d3d12::{State, SubresourceBox};
use crate::finding::StatementId;
use crate::scenario::{Before, Command};
use crate::simulate::Analysis;

/// What one operand finds: one entry with no box if all its subresources agree. A state is `None` where it is not known.
pub type Findings = Vec<(Option<SubresourceBox>, Option<State>)>;

#[derive(Default)]
struct Runs {
    steps: Vec<u32>,
    /// Every run finds the same, so one piece of code serves them all.
    is_steady: bool,
    written: usize,
}

pub struct History<'a> {
    analysis: &'a Analysis,
    runs: FxHashMap<StatementId, Runs>,
}

impl<'a> History<'a> {
    pub fn new(analysis: &'a Analysis) -> Self {
        let mut history = Self { analysis, runs: FxHashMap::default() };
        let mut all: FxHashMap<StatementId, Runs> = FxHashMap::default();
        for (number, step) in analysis.trace.steps() {
            let command = analysis.scenario[step.statement].command;
            if matches!(command, Command::Barrier(barrier) if barrier.before == Before::Tracked) {
                all.entry(step.statement).or_default().steps.push(number);
            }
        }
        for runs in all.values_mut() {
            let first = history.found_at(runs.steps[0]);
            let is_whole = first.iter().flatten().all(|found| found.0.is_none());
            runs.is_steady = runs.steps.len() == 1
                || (is_whole && runs.steps[1..].iter().all(|&step| history.found_at(step) == first));
        }
        history.runs = all;
        history
    }

    pub fn is_steady(&self, statement: StatementId) -> bool {
        self.runs.get(&statement).is_none_or(|runs| runs.is_steady)
    }

    /// For each operand. A statement that is not steady must be asked about once for each of its runs, in order.
    pub fn next(&mut self, statement: StatementId) -> Vec<Findings> {
        let step = self.runs.get_mut(&statement).and_then(|runs| {
            runs.written += 1;
            runs.steps.get(if runs.is_steady { 0 } else { runs.written - 1 }).copied()
        });
        step.map(|step| self.found_at(step)).unwrap_or_default()
    }

    fn found_at(&self, step: u32) -> Vec<Findings> {
        let Analysis { scenario, trace, .. } = self.analysis;
        let findings = trace.uses(step).iter().map(|used| {
            let (declaration, statuses) = (&scenario[used.resource], trace.statuses(used.resource, step - 1));
            let mut findings = Findings::new();
            for (slots, status) in declaration.shape.slots(used.subresources).flat_map(|slots| statuses.runs(slots)) {
                findings.extend(declaration.shape.boxes(slots).map(|subresources| (Some(subresources), status.state)));
            }
            match findings.first() {
                Some(&(_, first)) if findings.iter().all(|other| other.1 == first) => vec![(None, first)],
                _ => findings,
            }
        });
        findings.collect()
    }
}
