//! Legacy and enhanced barriers in one scenario. A subresource follows the rules of the last one that named it, and
//! passes between them through `COMMON`.

use super::Enhanced;
use super::cell::Cell;
use super::record::{Deed, Effect, Moment, Record};
use super::sequence::Pending;
use crate::d3d12::{Accesses, BarrierLayout, BarrierSide, Slots, State, States, SyncScopes, Usage};
use crate::finding::rules::HazardFault::*;
use crate::finding::{Finding, Limits, Reporter};
use crate::scenario::{Barrier, Before, Command, Declaration, Kind, Scenario};
use crate::schedule::{self, Machine, Reach, Step, Use};
use crate::simulate::context::Context;
use crate::simulate::states::StateTracker;
use crate::simulate::{Cause, Origin, RangeMap, Status, Worst};
use crate::syntax::Keyword;
use crate::validate::enhanced::check_initial_layout;

/// By resource: whether the first barrier to name each subresource is a legacy transition.
struct FirstBarriers<'a>(&'a Scenario, Vec<RangeMap<Option<bool>>>);

impl Machine for FirstBarriers<'_> {
    fn run(&mut self, step: &Step<'_>, reporter: &mut Reporter) {
        let is_legacy = matches!(step.command, Command::Barrier(_));
        for used in step.uses.iter().filter(|_| is_legacy || step.command.is_enhanced()) {
            for slots in self.0[used.resource].shape.slots(used.subresources) {
                reporter
                    .spend(self.1[used.resource.index()].update(slots, |_, first| _ = first.get_or_insert(is_legacy)));
            }
        }
    }
}

pub(super) fn first_cells(scenario: &Scenario, limits: Limits) -> Vec<RangeMap<Cell>> {
    let declarations = || scenario.resources.iter().map(|&declaration| &scenario[declaration]);
    let mut first = FirstBarriers(scenario, declarations().map(|it| RangeMap::new(it.shape.count(), None)).collect());
    if scenario.has(Keyword::Barrier) {
        schedule::run(scenario, &mut Reporter::new(limits), &mut first);
    }
    let cells_of = |(declaration, first): (&Declaration, RangeMap<Option<bool>>)| {
        let mut cells = RangeMap::new(declaration.shape.count(), first_cell(scenario, declaration, false));
        for (slots, _) in first.runs(first.all()).filter(|(_, is_legacy)| **is_legacy == Some(true)) {
            cells.set(slots, &first_cell(scenario, declaration, true));
        }
        cells
    };
    declarations().zip(first.1).map(cells_of).collect()
}

fn first_cell(scenario: &Scenario, declaration: &Declaration, has_transition: bool) -> Cell {
    let is_buffer = declaration.description.is_buffer();
    let has_state = !is_buffer && declaration.state.is_some_and(|state| !state.access.is_common());
    let is_existing = matches!(declaration.kind, Kind::Existing { .. });
    let is_faulty = || check_initial_layout(scenario, declaration).is_some();
    let layout = match declaration.initial_layout {
        _ if is_buffer || declaration.is_damaged || is_faulty() => None,
        _ if declaration.kind == (Kind::Existing { is_ambiguous: true }) => None,
        _ if declaration.description.is_loose() => Some(BarrierLayout::Common),
        None if declaration.state.is_none() => None,
        initial => initial.or(Some(BarrierLayout::Common)),
    };
    let is_legacy = declaration.initial_layout.is_none() && (has_state || has_transition);
    Cell { is_doubtful: is_existing || declaration.is_damaged, ..Cell::new(is_legacy, layout.filter(|_| !is_legacy)) }
}

/// For an enhanced barrier on subresources that the legacy rules have judged so far.
pub(super) fn check_state<'s>(
    scenario: &Scenario,
    used: &Use,
    statuses: impl Iterator<Item = (Slots, &'s Status)>,
    worst: &mut Worst,
) {
    for (slots, status) in statuses.filter(|_| !scenario[used.resource].is_staging()) {
        let (held, found) = (status.held(), status.found(scenario, used.resource));
        let finding = match status.split {
            Some(split) => Moment { statement: split.begun.statement, step: split.begun.step }.blame(
                OnLegacySplit,
                "related/split-begun",
                scenario,
            ),
            None if matches!(held.access(), States::COMMON | States::RAYTRACING_ACCELERATION_STRUCTURE) => continue,
            None if held.is_promoted => status.blame(OnPromotedState(found), scenario, used.resource),
            None => status.blame(OnLegacyState(found), scenario, used.resource),
        };
        worst.offer(&slots, Some(finding));
    }
}

impl Enhanced {
    /// Before a legacy transition runs: hands what it names to the legacy rules.
    pub fn transition(
        &mut self,
        context: &mut Context<'_>,
        step: &Step<'_>,
        used: &Use,
        barrier: Barrier,
        states: &mut StateTracker,
    ) {
        self.run_pending(context);
        let (scenario, moment, mut worst) = (context.scenario, Moment::of(step), Worst::default());
        let (order, excess, declaration) = (&self.order, &mut self.excess, &scenario[used.resource]);
        let (waits, flushes) = (SyncScopes::NONE, Accesses::empty());
        let effect = Effect { moment, waits, holds: waits, flushes, shows: flushes, gives_up: false, forgets: false };
        self.cells.update(context, used, &mut |context, slots, cell| {
            excess.legacy_barrier(scenario, used, cell);
            if !cell.is_legacy {
                let finding = check_handover(scenario, used, cell, barrier);
                let is_known = finding.is_none() && (cell.layout.is_some() || !cell.is_doubtful);
                let state = match declaration.is_staging() || declaration.is_structure() {
                    true => declaration.state,
                    false => is_known.then_some(State::COMMON),
                };
                let origin = if cell.origin.cause == Cause::Barrier { cell.origin } else { Origin::CREATION };
                states.impose(
                    context,
                    step.number,
                    used.resource,
                    slots.clone(),
                    Status { state, enhanced: None, origin, split: None },
                );
                worst.offer(&slots, finding);
            }
            let mut visit = std::mem::take(&mut cell.visit);
            (visit.last, visit.promise, visit.barriers[0]) = (Some(moment), None, Some(moment));
            visit.records = vec![Record::of_barrier(order, Deed::Transition, &effect)];
            *cell = Cell { visit, ..Cell::new(true, None) };
        });
        worst.report(context, step, used);
        self.neighbours.visit(used.resource, false, context.reporter);
    }

    /// A UAV or aliasing barrier.
    pub fn legacy_ordering(&mut self, context: &mut Context<'_>, step: &Step<'_>) {
        let (scenario, moment) = (context.scenario, Moment::of(step));
        let Some(mut dependency) = step.dependency(scenario) else { return };
        for used in step.uses {
            let mut worst = Worst::default();
            self.cells.update(context, used, &mut |_, slots, cell| {
                self.excess.legacy_barrier(scenario, used, cell);
                cell.visit.barriers[0] = Some(moment);
                // An aliasing barrier is a global one, which promises nothing and breaks no promise.
                if used.usage == Usage::Named {
                    let broken = cell.visit.broken_promise(scenario, Some(dependency.sides[0]), BarrierSide::ANY);
                    cell.visit.promise = cell.visit.promise.filter(|_| broken.is_none());
                    cell.visit.last = Some(moment);
                    worst.offer(&slots, broken);
                }
                let is_elsewhere = cell.layout.is_some_and(|layout| layout != BarrierLayout::Common);
                worst.offer(&slots, is_elsewhere.then(|| cell.blame(scenario, used.resource, OrderingOnLayout)));
            });
            worst.report(context, step, used);
        }
        if step.uses.iter().all(|used| used.usage == Usage::Named) && dependency.reach != Reach::Everything {
            self.pending.extend(step.uses.iter().map(|used| Pending::new(step, Some(*used), dependency)));
        } else {
            dependency.reach = Reach::Everything;
            self.excess.global_barrier(step.statement, None);
            self.pending.push(Pending::new(step, None, dependency));
        }
    }
}

fn check_handover(scenario: &Scenario, used: &Use, cell: &Cell, barrier: Barrier) -> Option<Finding> {
    if let Some(split) = cell.split {
        return Some(split.blame(BarrierDuringSplit, scenario));
    }
    if cell.layout.is_some_and(|layout| layout != BarrierLayout::Common) {
        return Some(cell.blame(scenario, used.resource, OnLayout));
    }
    let before = barrier.written_before(scenario.target).unwrap_or_default().access;
    let is_promotion = |record: &Record| match record.deed {
        Deed::Use(access) => {
            !matches!(barrier.before, Before::Written(_))
                || access.usage.state().is_some_and(|state| before.contains(state))
        }
        Deed::Barrier | Deed::Activation | Deed::Transition => true,
    };
    let mut records = cell.visit.records.iter().rev();
    let running = records.find(|record| (!record.is_awaited || record.is_unflushed()) && !is_promotion(record));
    let running =
        running.map(|record| record.moment.blame(OnRunningAccess(record.phrase()), "related/last-use", scenario));
    running.or_else(|| cell.visit.broken_promise(scenario, Some(BarrierSide::ANY), BarrierSide::ANY))
}
