//! The history of a run. It keeps changes and checkpoints, so any step is reached at once, backwards too.

use std::ops::Range;

use super::{RangeMap, Status};
use crate::d3d12::{BarrierSide, Slots};
use crate::finding::{QueueId, ResourceId, StatementId};
use crate::scenario::{Command, Expected};
use crate::schedule::{FenceEvent, Step, Use};
use crate::syntax::Key;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StateChange {
    pub step: u32,
    pub resource: ResourceId,
    pub slots: Slots,
    pub before: Status,
    pub after: Status,
}

/// An `expect` with `?`, and its answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Prediction {
    pub statement: StatementId,
    pub key: Key,
    /// The last step before it.
    pub step: u32,
    /// More than one where the subresources differ; none where the state is unknown.
    pub answers: Vec<Expected>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TraceStep {
    pub statement: StatementId,
    pub timeline: QueueId,
    /// The first step of its `execute`.
    pub submission: Option<u32>,
    pub frame: Option<u64>,
    pub pass: Option<StatementId>,
    /// As in `Scope`: the step that ends a render pass is inside it.
    pub render_pass: Option<StatementId>,
    /// The first step of its `batch`.
    pub batch: Option<u32>,
    pub fence: Option<FenceEvent>,
    uses: Range<u32>,
    changes: Range<u32>,
}

#[derive(Clone, Debug)]
struct History {
    /// Indices into `Trace::changes`.
    changes: Vec<u32>,
    /// The steps that name the resource.
    mentions: Vec<u32>,
    /// The statuses after so many of the changes; the first is from creation.
    checkpoints: Vec<(usize, RangeMap<Status>)>,
    /// Kept up to date only once there are changes.
    latest: Option<RangeMap<Status>>,
}

/// Step 0 is the moment before anything runs.
#[derive(Clone, Debug, Default)]
pub struct Trace {
    steps: Vec<TraceStep>,
    uses: Vec<Use>,
    changes: Vec<StateChange>,
    histories: Vec<History>,
    pub predictions: Vec<Prediction>,
    /// For completion: the before side that would be right for each enhanced barrier that could not be read, with its
    /// step, once for each run of subresources.
    pub unfinished: Vec<(u32, ResourceId, BarrierSide)>,
    submission: Option<u32>,
    batch: Option<u32>,
}

fn slice<'a, T>(items: &'a [T], range: &Range<u32>) -> &'a [T] {
    &items[range.start as usize..range.end as usize]
}

impl Trace {
    pub fn last_step(&self) -> u32 {
        self.steps.len() as u32
    }

    /// `None` for step 0, and past the end.
    pub fn step(&self, number: u32) -> Option<&TraceStep> {
        self.steps.get(number.checked_sub(1)? as usize)
    }

    /// Each step with its number.
    pub fn steps(&self) -> impl DoubleEndedIterator<Item = (u32, &TraceStep)> {
        self.steps.iter().enumerate().map(|(index, step)| (index as u32 + 1, step))
    }

    pub fn uses(&self, number: u32) -> &[Use] {
        self.step(number).map_or(&[], |step| slice(&self.uses, &step.uses))
    }

    pub fn changes(&self, number: u32) -> &[StateChange] {
        self.step(number).map_or(&[], |step| slice(&self.changes, &step.changes))
    }

    /// The steps that name the resource, in order.
    pub fn mentions(&self, resource: ResourceId) -> &[u32] {
        &self.histories[resource.index()].mentions
    }

    /// The changes to one resource in these steps, in order.
    pub fn changes_of(&self, resource: ResourceId, steps: Range<u32>) -> impl ExactSizeIterator<Item = &StateChange> {
        let indices = &self.histories[resource.index()].changes;
        let first_from = |step| indices.partition_point(|&index| self.changes[index as usize].step < step);
        indices[first_from(steps.start)..first_from(steps.end.max(steps.start))]
            .iter()
            .map(|&index| &self.changes[index as usize])
    }

    /// The status of every subresource once `step` has run.
    pub fn statuses(&self, resource: ResourceId, step: u32) -> RangeMap<Status> {
        let history = &self.histories[resource.index()];
        let done = self.changes_of(resource, 0..step.saturating_add(1)).len();
        let (saved, statuses) = &history.checkpoints[history.checkpoints.partition_point(|saved| saved.0 <= done) - 1];
        let mut statuses = statuses.clone();
        for change in history.changes[*saved..done].iter().map(|&index| &self.changes[index as usize]) {
            statuses.set(change.slots.clone(), &change.after);
        }
        statuses
    }

    /// The run of this statement that is nearest to the step `near`.
    pub fn step_of(&self, statement: StatementId, near: u32) -> Option<u32> {
        let runs = self.steps().filter(|(_, step)| step.statement == statement);
        let frame = self.step(near).and_then(|step| step.frame);
        runs.min_by_key(|(number, step)| (step.frame != frame, number.abs_diff(near))).map(|(number, _)| number)
    }

    /// Once for each resource, in order, before the first step.
    pub(super) fn created(&mut self, slots: u32, status: Status) {
        let checkpoints = vec![(0, RangeMap::new(slots, status))];
        self.histories.push(History { changes: Vec::new(), mentions: Vec::new(), checkpoints, latest: None });
    }

    pub(super) fn started_in(&mut self, resource: ResourceId, slots: Slots, status: Status) {
        self.histories[resource.index()].checkpoints[0].1.set(slots, &status);
    }

    /// Before the changes that the step makes.
    pub(super) fn began(&mut self, step: &Step<'_>) {
        if let Command::Execute { .. } = step.command {
            self.submission = Some(step.number + 1);
        } else if let Command::Batch = step.command {
            self.batch = Some(step.number + 1);
        }
        if !step.is_numbered {
            return;
        }
        let (uses, changes) = (self.uses.len() as u32, self.changes.len() as u32);
        self.uses.extend(step.uses);
        for used in step.uses {
            let mentions = &mut self.histories[used.resource.index()].mentions;
            if mentions.last() != Some(&step.number) {
                mentions.push(step.number);
            }
        }
        self.steps.push(TraceStep {
            statement: step.statement,
            timeline: step.timeline,
            submission: self.submission,
            frame: step.scope.frame,
            pass: step.scope.pass,
            render_pass: step.scope.render_pass,
            batch: step.scope.batch.and(self.batch),
            fence: step.fence,
            uses: uses..self.uses.len() as u32,
            changes: changes..changes,
        });
        if matches!(step.command, Command::End { .. }) {
            self.submission = None;
        }
    }

    pub(super) fn changed(&mut self, change: StateChange) {
        const LEAST_BETWEEN_CHECKPOINTS: usize = 32;
        let history = &mut self.histories[change.resource.index()];
        let latest = history.latest.get_or_insert_with(|| history.checkpoints[0].1.clone());
        latest.set(change.slots.clone(), &change.after);
        history.changes.push(self.changes.len() as u32);
        // A checkpoint never takes more room than the changes since the last one.
        let since = history.changes.len() - history.checkpoints.last().map_or(0, |saved| saved.0);
        if since >= latest.run_count().max(LEAST_BETWEEN_CHECKPOINTS) {
            history.checkpoints.push((history.changes.len(), latest.clone()));
        }
        self.changes.push(change);
        self.steps.last_mut().into_iter().for_each(|step| step.changes.end += 1);
    }

    pub(super) fn predicted(&mut self, prediction: Prediction) {
        // The answers about GDS arrive last, since they depend on the whole file.
        let place = self
            .predictions
            .partition_point(|other| (other.step, other.statement) <= (prediction.step, prediction.statement));
        self.predictions.insert(place, prediction);
    }
}
