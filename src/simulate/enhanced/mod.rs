//! Layouts and hazards, in a scenario that has enhanced barriers.
//!
//! Each subresource keeps its layout, and a short list of the accesses of this submission. An enhanced barrier is
//! judged in two parts: its layouts and promises at once (`barrier`), and what it orders when the next command comes
//! (`sequence`), since adjacent barriers act together.

mod aliasing;
mod barrier;
mod cell;
mod excess;
mod hazard;
mod interop;
mod order;
mod record;
mod sequence;
mod usage;

pub(super) use usage::check_conflict;

use rustc_hash::FxHashMap;

use super::context::Context;
use super::states::StateTracker;
use super::{Cause, Neighbours, Origin, RangeMap};
use crate::d3d12::{Accesses, Slots, SubresourceBox};
use crate::finding::rules::HazardFault::{IdleHalf, LoneFirstHalf};
use crate::finding::{OperandId, ResourceId};
use crate::scenario::Scenario;
use crate::schedule::{Access, Step, Use};
use cell::{Cell, Visit};
use excess::Excess;
use order::{Horizon, Order};
use sequence::{Global, Pending};

pub(super) struct Enhanced {
    cells: Cells,
    order: Order,
    /// The barriers since the last command, and how many such runs there have been.
    pending: Vec<Pending>,
    runs: u32,
    /// What the first half of each open split waited for, by its step.
    begun: FxHashMap<u32, Horizon>,
    last_global: Option<Global>,
    neighbours: Neighbours,
    excess: Excess,
}

struct Cells {
    by_resource: Vec<RangeMap<Cell>>,
    /// What the running submission has named.
    visited: Vec<(ResourceId, Slots)>,
    /// A read of very many runs, until anything else names its resource.
    last_reads: FxHashMap<ResourceId, LastRead>,
}

#[derive(PartialEq)]
struct LastRead {
    subresources: SubresourceBox,
    access: Access,
    /// How many runs of barriers came before it.
    runs: u32,
}

impl Cells {
    fn named<'c>(&'c self, context: &Context<'_>, used: &Use) -> impl Iterator<Item = (Slots, &'c Cell)> + use<'c> {
        let cells = &self.by_resource[used.resource.index()];
        context.slots(used).flat_map(|slots| cells.runs(slots))
    }

    /// Lets `change` alter each run that the use names.
    fn update(
        &mut self,
        context: &mut Context<'_>,
        used: &Use,
        change: &mut dyn FnMut(&mut Context<'_>, Slots, &mut Cell),
    ) {
        if !self.last_reads.is_empty() {
            self.last_reads.remove(&used.resource);
        }
        for slots in context.slots(used) {
            let work = self.by_resource[used.resource.index()].update(slots, |slots, cell| {
                if !std::mem::replace(&mut cell.visit.is_listed, true) {
                    self.visited.push((used.resource, slots.clone()));
                }
                context.reporter.spend(cell.visit.records.len());
                change(context, slots, cell);
            });
            context.reporter.spend(work);
        }
    }
}

impl Enhanced {
    /// `None` where the legacy rules judge everything.
    pub fn new(context: &mut Context<'_>, states: &mut StateTracker) -> Option<Box<Self>> {
        let scenario = context.scenario;
        if !scenario.is_enhanced() {
            return None;
        }
        let by_resource = interop::first_cells(scenario, context.reporter.limits);
        for (cells, resource) in by_resource.iter().zip((0..).map(ResourceId)) {
            for (slots, cell) in cells.runs(cells.all()).filter(|(_, cell)| !cell.is_legacy) {
                states.impose(context, 0, resource, slots, cell.status(&scenario[resource]));
            }
        }
        let (order, pending, begun, visited, last_reads) = Default::default();
        let (cells, neighbours) = (Cells { by_resource, visited, last_reads }, Neighbours::new(scenario));
        let excess = Excess::new(scenario);
        Some(Box::new(Self { cells, order, pending, runs: 1, begun, last_global: None, neighbours, excess }))
    }

    /// The parts of a use that the legacy rules judge.
    pub fn legacy_parts(&self, context: &Context<'_>, used: &Use) -> Vec<Use> {
        if self.cells.named(context, used).all(|(_, cell)| cell.is_legacy) {
            return vec![*used];
        }
        let legacy = self.cells.named(context, used).filter(|(_, cell)| cell.is_legacy);
        let boxes = legacy.flat_map(|(slots, _)| context.scenario[used.resource].shape.boxes(slots));
        boxes.map(|subresources| Use { subresources, ..*used }).collect()
    }

    /// Whether these rules judge any part of the resource.
    pub fn judges(&self, resource: ResourceId) -> bool {
        let cells = &self.cells.by_resource[resource.index()];
        cells.runs(cells.all()).any(|(_, cell)| !cell.is_legacy)
    }

    /// It finishes and flushes everything, and ends every promise.
    pub fn end_submission(&mut self, context: &mut Context<'_>, step: &Step<'_>, states: &mut StateTracker) {
        self.run_pending(context);
        let scenario = context.scenario;
        for (resource, slots) in self.cells.visited.drain(..) {
            let declaration = &scenario[resource];
            let work = self.cells.by_resource[resource.index()].update(slots, |slots, cell| {
                cell.visit = Visit::default();
                if cell.is_legacy || !declaration.description.is_loose() {
                    return;
                }
                let old = cell.status(declaration);
                if let Some(split) = cell.split.take() {
                    context.reporter.report(split.finding(IdleHalf, scenario, resource));
                }
                if std::mem::take(&mut cell.prepared) != Accesses::COMMON && declaration.description.is_buffer() {
                    cell.origin = Origin::of(Cause::EndOfSubmission, step, OperandId::default());
                }
                if old != cell.status(declaration) {
                    states.impose(context, step.number, resource, slots, cell.status(declaration));
                }
            });
            context.reporter.spend(work);
        }
        self.order.end_submission();
        self.neighbours.clear();
        self.excess.end_submission();
        self.begun.clear();
        self.cells.last_reads.clear();
        self.last_global = None;
    }

    pub fn finish(self, context: &mut Context<'_>) {
        let scenario: &Scenario = context.scenario;
        for (cells, resource) in self.cells.by_resource.iter().zip((0..).map(ResourceId)) {
            let open = cells.runs(cells.all()).filter_map(|(_, cell)| cell.split);
            for split in open.filter(|_| scenario[resource].is_described() && !scenario.is_damaged) {
                context.reporter.report(split.finding(LoneFirstHalf, scenario, resource));
            }
        }
        self.excess.report(context);
        context.reporter.hide_warnings_beside_errors();
    }
}
