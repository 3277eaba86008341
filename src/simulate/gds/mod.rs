//! The Global Data Share of Xbox One: which values a read can return.

use super::context::Context;
use super::states::Applied;
use crate::scenario::Scenario;
use crate::schedule::Step;

/// What the picture needs. Empty after `check`.
#[derive(Debug, Default)]
pub struct Record {}

pub(super) struct Gds {}

impl Gds {
    pub fn new(_scenario: &Scenario, _keeps_record: bool) -> Self {
        Self {}
    }

    /// One resource of a barrier, before `step` is called for it.
    pub fn transition(&mut self, _: &[Applied]) {}

    pub fn step(&mut self, _: &mut Context<'_, '_>, _: &Step<'_>) {}

    pub fn finish(self, _: &mut Context<'_, '_>) -> Record {
        Record {}
    }
}
