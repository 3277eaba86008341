//! Unordered accesses and acceleration structure builds that nothing keeps apart.

use super::RangeMap;
use super::context::Context;
use super::mention::{Mention, Ran, note_run};
use super::states::Applied;
use crate::d3d12::Usage;
use crate::finding::ResourceId;
use crate::finding::rules::OrderFault::{BuildDuringUse, MissingUavBarrier, UseDuringBuild};
use crate::schedule::{Dependency, Purpose, Step, Use};

#[derive(Clone)]
struct History {
    last: RangeMap<Option<Mention>>,
    /// The dependencies that named the resource.
    named: Vec<Ran>,
}

/// By resource. Empty until the first unordered access.
#[derive(Default)]
pub(super) struct UavOrder(Vec<Option<History>>);

impl UavOrder {
    pub fn tracks_any(&self) -> bool {
        !self.0.is_empty()
    }

    pub fn tracks(&self, resource: ResourceId) -> bool {
        matches!(self.0.get(resource.index()), Some(Some(_)))
    }

    /// After another fault that a barrier would not cure, so that none is asked for.
    pub fn forget(&mut self, resource: ResourceId) {
        if let Some(history) = self.0.get_mut(resource.index()) {
            *history = None;
        }
    }

    pub fn order(&mut self, step: &Step<'_>, used: &Use, dependency: Dependency) {
        if let Some(Some(history)) = self.0.get_mut(used.resource.index()) {
            note_run(&mut history.named, step, dependency);
        }
    }

    #[inline]
    pub fn transition(&mut self, resource: ResourceId, applied: &Applied) {
        if let Some(Some(history)) = self.0.get_mut(resource.index())
            && applied.dependency().ends_earlier_uses()
        {
            history.last.set(applied.slots.clone(), &None);
        }
    }

    /// `global` are the dependencies that reached every resource. `is_ordered` says that enhanced barriers have
    /// done the job.
    #[inline]
    pub fn access(&mut self, context: &mut Context<'_>, step: &Step<'_>, used: &Use, global: &[Ran], is_ordered: bool) {
        if used.usage.is_unordered() {
            self.unordered_access(context, step, used, global, is_ordered);
        }
    }

    #[inline(never)]
    fn unordered_access(
        &mut self,
        context: &mut Context<'_>,
        step: &Step<'_>,
        used: &Use,
        global: &[Ran],
        is_ordered: bool,
    ) {
        let (scenario, now) = (context.scenario, Mention::of(step, used));
        if self.0.is_empty() {
            self.0 = vec![None; scenario.resources.len()];
        }
        let History { last, named } = self.0[used.resource.index()].get_or_insert_with(|| History {
            last: RangeMap::new(scenario[used.resource].shape.count(), None),
            named: Vec::new(),
        });
        let clashes = |old: &Mention| {
            let is_behind = |ran| old.precedes(&now, ran, Purpose::UnorderedAccess, scenario);
            old.step < now.step
                && (old.usage.writes() || now.usage.writes())
                && !is_behind(named)
                && !is_behind(global)
                && !old.may_overlap(&now, scenario)
        };
        let mut clash = None;
        for slots in context.slots(used) {
            let work = last.update(slots, |slots, last| {
                clash = clash.take().or_else(|| Some((slots, last.filter(clashes)?)));
                // A structure that one command both reads and builds counts as built.
                if used.usage.writes() || last.is_none_or(|old| old.step != step.number) {
                    *last = Some(now);
                }
            });
            context.reporter.spend(work);
        }
        if let Some((slots, old)) = clash.filter(|_| !is_ordered) {
            let fault = match old.usage {
                usage if usage.reads_structure() => BuildDuringUse,
                Usage::StructureBuild => UseDuringBuild,
                _ => MissingUavBarrier,
            };
            context.fault_in(step, used, slots, old.blame(fault, "related/last-use", scenario));
        }
    }
}
