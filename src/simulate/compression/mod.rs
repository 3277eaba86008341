//! Xbox One compression metadata, per subresource and per tile.

use super::context::Context;
use super::states::{Applied, StateTracker};
use crate::finding::ResourceId;
use crate::scenario::Scenario;
use crate::schedule::{Step, Use};

/// What the pictures need. Empty after `check`.
#[derive(Debug, Default)]
pub struct Record {}

pub(super) struct Compression {}

impl Compression {
    pub fn new(_scenario: &Scenario, _keeps_record: bool) -> Self {
        Self {}
    }

    /// One resource of a barrier, before `step` is called for it.
    pub fn transition(&mut self, _: &mut Context<'_, '_>, _: &Step<'_>, _: &Use, _: &[Applied]) {}

    /// After the states have changed. `faulty` holds the resources whose use is already reported as an error.
    pub fn step(&mut self, _: &mut Context<'_, '_>, _: &Step<'_>, _: &StateTracker, _faulty: &[ResourceId]) {}

    pub fn finish(self, _: &mut Context<'_, '_>) -> Record {
        Record {}
    }
}
