//! The states that barriers really find, where the text does not give them: for `barrier R -> AFTER`, and for enhanced
//! barriers, which must name the true layout of a texture that was only promoted.

use rustc_hash::FxHashMap;

use super::Barriers;
use crate::d3d12::{State, SubresourceBox};
use crate::finding::StatementId;
use crate::scenario::{Before, Command};
use crate::simulate::Analysis;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Found {
    /// `None` where it is not known.
    pub state: Option<State>,
    /// Promotion changes a state without changing the layout.
    pub has_common_layout: bool,
}

/// What one operand finds: one entry with no box if all its subresources agree.
pub type Findings = Vec<(Option<SubresourceBox>, Found)>;

#[derive(Default)]
struct Runs {
    steps: Vec<u32>,
    /// Every run finds the same, so one piece of code serves them all.
    is_steady: bool,
    written: usize,
}

pub struct History<'a> {
    analysis: &'a Analysis,
    style: Barriers,
    runs: FxHashMap<StatementId, Runs>,
}

impl<'a> History<'a> {
    pub fn new(analysis: &'a Analysis, style: Barriers) -> Self {
        let mut history = Self { analysis, style, runs: FxHashMap::default() };
        let mut all: FxHashMap<StatementId, Runs> = FxHashMap::default();
        for (number, step) in analysis.trace.steps() {
            let command = analysis.scenario[step.statement].command;
            let is_tracked = matches!(command, Command::Barrier(barrier) if barrier.before == Before::Tracked);
            let has_states = command.is_barrier() && command != Command::UavBarrier;
            if is_tracked || (has_states && style == Barriers::Enhanced) {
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
        let command = trace.step(step).map(|step| scenario[step.statement].command);
        let is_written = matches!(command, Some(Command::Barrier(barrier)) if barrier.before != Before::Tracked);
        let findings = trace.uses(step).iter().map(|used| {
            let (declaration, statuses) = (&scenario[used.resource], trace.statuses(used.resource, step - 1));
            let has_layout = self.style == Barriers::Enhanced && !declaration.description.is_loose();
            let mut findings = Findings::new();
            for (slots, status) in declaration.shape.slots(used.subresources).flat_map(|slots| statuses.runs(slots)) {
                let is_common = status.held().is_promoted || status.state.is_some_and(|state| state.access.is_common());
                let found =
                    Found { state: status.state.filter(|_| !is_written), has_common_layout: has_layout && is_common };
                findings.extend(declaration.shape.boxes(slots).map(|subresources| (Some(subresources), found)));
            }
            match findings.first() {
                Some(&(_, first)) if findings.iter().all(|other| other.1 == first) => vec![(None, first)],
                _ => findings,
            }
        });
        findings.collect()
    }
}
