//! Unordered accesses and acceleration structure builds that nothing keeps apart.

use super::RangeMap;
use super::context::Context;
use crate::d3d12::{Slots, Usage};
use crate::finding::rules::OrderFault::{BuildDuringUse, MissingUavBarrier, UseDuringBuild};
use crate::finding::{Finding, ResourceId, StatementId};
use crate::scenario::Scenario;
use crate::schedule::{Step, Use};

#[derive(Clone, Copy, PartialEq)]
struct Access {
    step: u32,
    statement: StatementId,
    usage: Usage,
}

#[derive(Clone)]
struct History {
    last: RangeMap<Option<Access>>,
    barrier_step: u32,
}

pub(super) struct UavOrder {
    resources: Vec<Option<History>>,
    /// The last step that ordered everything: a UAV barrier on `*`, or the end of a submission.
    ordered_step: u32,
}

impl UavOrder {
    pub fn new(scenario: &Scenario) -> Self {
        Self { resources: vec![None; scenario.resources.len()], ordered_step: 0 }
    }

    pub fn tracks(&self, resource: ResourceId) -> bool {
        self.resources[resource.index()].is_some()
    }

    pub fn order_all(&mut self, step: u32) {
        self.ordered_step = step;
    }

    pub fn order(&mut self, resource: ResourceId, step: u32) {
        self.resources[resource.index()].iter_mut().for_each(|history| history.barrier_step = step);
    }

    #[inline]
    pub fn transition(&mut self, resource: ResourceId, slots: Slots) {
        if let Some(history) = &mut self.resources[resource.index()] {
            history.last.set(slots, &None);
        }
    }

    #[inline]
    pub fn access(&mut self, context: &mut Context<'_, '_>, step: &Step<'_>, used: &Use) {
        if matches!(used.usage, Usage::Unordered | Usage::Scratch | Usage::StructureBuild | Usage::StructureRead) {
            self.unordered_access(context, step, used);
        }
    }

    #[inline(never)]
    fn unordered_access(&mut self, context: &mut Context<'_, '_>, step: &Step<'_>, used: &Use) {
        let scenario = context.scenario;
        let history = self.resources[used.resource.index()].get_or_insert_with(|| History {
            last: RangeMap::new(scenario[used.resource].shape.count(), None),
            barrier_step: 0,
        });
        let unordered = self.ordered_step.max(history.barrier_step) + 1..step.number;
        let mut clash = None;
        for slots in context.slots(used) {
            let work = history.last.update(slots, |slots, last| {
                let overlaps =
                    |old: &Access| unordered.contains(&old.step) && (old.usage.writes() || used.usage.writes());
                clash = clash.take().or(last.filter(overlaps).map(|old| (slots, old)));
                // A structure that one command both reads and builds counts as built.
                if used.usage.writes() || last.is_none_or(|old| old.step != step.number) {
                    *last = Some(Access { step: step.number, statement: step.statement, usage: used.usage });
                }
            });
            context.reporter.spend(work);
        }
        if let Some((slots, old)) = clash {
            let finding = Finding::new(match old.usage {
                Usage::StructureRead => BuildDuringUse,
                Usage::StructureBuild => UseDuringBuild,
                _ => MissingUavBarrier,
            });
            context.fault_in(
                step,
                used,
                slots,
                finding.because("related/last-use", scenario[old.statement].span, Some(old.step)),
            );
        }
    }
}
