use super::Status;
use crate::d3d12::Slots;
use crate::finding::{ResourceId, StatementId};
use crate::scenario::Expected;
use crate::schedule::Step;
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

/// Watches a simulation.
pub trait Observer {
    /// Once for each resource, in order, before the first step.
    fn created(&mut self, _resource: ResourceId, _slots: u32, _status: Status) {}

    /// Before the changes that the step makes.
    fn step(&mut self, _step: &Step<'_>) {}

    fn changed(&mut self, _change: StateChange) {}

    fn predicted(&mut self, _prediction: Prediction) {}
}
