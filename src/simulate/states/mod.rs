//! The state of every subresource: barriers, uses, promotion and decay.

mod decay;
mod transition;
mod usage;
mod waste;

pub(super) use transition::Applied;
use waste::Waste;

use super::behavior::may_be_loose;
use super::context::Context;
use super::{Behavior, Held, Origin, RangeMap, StateChange, Status, Trace, Worst};
use crate::d3d12::{QueueKind, Slots, State, States, Usage};
use crate::finding::rules::{Found, Halves, StateFault, Unmet};
use crate::finding::{Fault, Finding, ResourceId};
use crate::scenario::{Command, Declaration, Scenario};
use crate::schedule::{Step, Use};

#[derive(Clone, Copy, PartialEq)]
struct Cell {
    status: Status,
    /// What uses needed and did not find since the last barrier. The barrier was probably forgotten, so the same
    /// need is not reported again.
    forgiven: States,
    forgives_common: bool,
    /// The first half of a split was at fault and took effect at once, so its second half is let through.
    forgives_end: bool,
    /// The state that it would be in had it decayed, where decay is optional or the kind of resource is unknown.
    if_decayed: Option<States>,
    /// For a loose resource: the state that it was last given before it decayed, where a tracker that ignores decay
    /// still believes it to be.
    left_in: States,
    /// The running submission has to look at it when it ends.
    awaits_decay: bool,
}

pub(super) struct StateTracker {
    cells: Vec<RangeMap<Cell>>,
    awaiting_decay: Vec<(ResourceId, Slots)>,
    /// The first step of the `ResourceBarrier` call that is running.
    call_start: u32,
    /// The step at which a submission last ended.
    last_end: u32,
    waste: Waste,
}

/// One use of one resource, and how that kind of resource behaves.
struct Touch<'t> {
    scenario: &'t Scenario,
    step: &'t Step<'t>,
    used: &'t Use,
    declaration: &'t Declaration,
    may_be_loose: bool,
    is_on_copy_queue: bool,
}

impl<'t> Touch<'t> {
    #[inline]
    fn new(scenario: &'t Scenario, step: &'t Step<'t>, used: &'t Use) -> Self {
        let declaration = &scenario[used.resource];
        let is_on_copy_queue = step.queue == Some(QueueKind::Copy);
        Self { scenario, step, used, declaration, may_be_loose: may_be_loose(declaration), is_on_copy_queue }
    }

    /// Made on demand, since most uses and barriers find exactly the state that they ask for.
    fn behavior(&self) -> Behavior {
        Behavior::of(self.declaration, self.scenario.target, self.step.queue)
    }

    #[inline]
    fn is_on_video_queue(&self) -> bool {
        self.step.queue.is_some_and(QueueKind::is_video)
    }

    fn found(&self, cell: &Cell) -> Found {
        cell.status.found(self.scenario, self.used.resource)
    }

    fn blame(&self, fault: impl Into<Fault>, cell: &Cell) -> Finding {
        cell.status.blame(fault, self.scenario, self.used.resource)
    }

    #[cold]
    fn unmet(&self, fault: fn(Unmet) -> StateFault, needed: States, cell: &Cell) -> Finding {
        self.blame(fault(Unmet { needed, found: self.found(cell) }), cell)
    }

    /// Notes, at a submission's first touch, that a loose resource which has kept its state might have decayed.
    #[inline]
    fn allow_for_decay(&self, cell: &mut Cell, last_end: u32) {
        let access = cell.status.held().access();
        let has_had_chance = self.is_on_copy_queue || cell.status.origin.step < last_end;
        if has_had_chance && !access.is_common() && access != States::RAYTRACING_ACCELERATION_STRUCTURE {
            cell.if_decayed = Some(States::COMMON);
        }
    }

    /// After the fault, the texture is taken to have arrived in `COMMON`.
    #[inline]
    fn enter_copy_queue(&self, cell: &mut Cell) -> Option<Finding> {
        let never_left =
            || cell.status.split.is_some_and(|split| self.scenario[split.begun.timeline].kind == Some(QueueKind::Copy));
        if !self.is_on_copy_queue || cell.awaits_decay || self.behavior().admits(cell.status.held()) || never_left() {
            return None;
        }
        let finding = self.unmet(StateFault::CopyQueueNeedsCommon, States::COMMON, cell);
        cell.status.state = cell.status.held().with_access(States::COMMON);
        Some(finding)
    }

    #[inline]
    fn reliance_on_option(&self, cell: &Cell, needed: States, relies_on_decay: bool) -> Option<Finding> {
        let fault = if relies_on_decay { StateFault::ReliesOnDecay } else { StateFault::ReliesOnPromotion };
        self.behavior().needs_opt_in().then(|| self.unmet(fault, needed, cell))
    }
}

impl StateTracker {
    pub fn new(scenario: &Scenario, mut trace: Option<&mut Trace>) -> Self {
        let mut cells = Vec::with_capacity(scenario.resources.len());
        for declaration in &scenario.declarations {
            let state = Held::at_creation(scenario, declaration).state;
            let status = Status { state, enhanced: None, origin: Origin::CREATION, split: None };
            let mut cell = Cell::new(status);
            if declaration.description.is_loose() && state == Some(State::COMMON) {
                cell.left_in = declaration.state.unwrap_or_default().access;
            }
            for _ in declaration.resources() {
                trace.iter_mut().for_each(|trace| trace.created(declaration.shape.count(), status));
                cells.push(RangeMap::new(declaration.shape.count(), cell));
            }
        }
        Self { cells, awaiting_decay: Vec::new(), call_start: 0, last_end: 0, waste: Waste::new(scenario) }
    }

    #[inline]
    pub fn begin(&mut self, step: &Step<'_>) {
        if matches!(step.command, Command::Batch) {
            self.call_start = step.number + 1;
        }
        self.waste.step(step);
    }

    pub fn statuses(&self, resource: ResourceId, slots: Slots) -> impl Iterator<Item = (Slots, &Status)> {
        self.cells[resource.index()].runs(slots).map(|(slots, cell)| (slots, &cell.status))
    }

    /// Applies `change` to each run that the use names, and notes what the end of the submission has to look at.
    /// `change` returns false if it left the run untouched.
    #[inline]
    fn update(
        &mut self,
        context: &mut Context<'_>,
        touch: &Touch<'_>,
        mut change: impl FnMut(&Slots, &mut Cell, &mut Waste) -> bool,
    ) {
        let resource = touch.used.resource;
        let is_in_submission = touch.step.queue.is_some() && touch.used.usage != Usage::Present;
        for slots in touch.declaration.shape.slots(touch.used.subresources) {
            let work = self.cells[resource.index()].update(slots, |slots, cell| {
                let before = context.trace.as_ref().map(|_| cell.status);
                if touch.may_be_loose && !cell.awaits_decay {
                    touch.allow_for_decay(cell, self.last_end);
                }
                let is_touched = change(&slots, cell, &mut self.waste);
                let may_decay = touch.may_be_loose || touch.is_on_copy_queue || cell.status.held().is_promoted;
                if is_touched && is_in_submission && may_decay && !std::mem::replace(&mut cell.awaits_decay, true) {
                    self.awaiting_decay.push((resource, slots.clone()));
                }
                if let Some(before) = &before {
                    context.show_change(touch.step.number, resource, slots, before, &cell.status);
                }
            });
            context.reporter.spend(work);
        }
    }

    /// For subresources that pass to or from the rules of enhanced barriers, or change under them. Step 0 is creation.
    pub fn impose(&mut self, context: &mut Context<'_>, step: u32, resource: ResourceId, slots: Slots, status: Status) {
        let work = self.cells[resource.index()].update(slots, |slots, cell| {
            self.waste.handed_over(&cell.status.origin);
            match &mut context.trace {
                Some(trace) if step == 0 => trace.started_in(resource, slots, status),
                _ => context.show_change(step, resource, slots, &cell.status, &status),
            }
            *cell = Cell::new(status);
        });
        context.reporter.spend(work);
    }

    /// Reports the splits that never ended, and what the whole run shows to be wasted.
    pub fn finish(mut self, context: &mut Context<'_>) {
        let scenario = context.scenario;
        for (cells, resource) in self.cells.iter().zip((0..).map(ResourceId)) {
            for (_, cell) in cells.runs(cells.all()) {
                self.waste.outlived(&cell.status.origin);
                let split =
                    cell.status.split.filter(|split| scenario[split.begun.statement].command.is_legacy_barrier());
                if let Some(split) = split.filter(|_| scenario[resource].is_described() && !scenario.is_damaged) {
                    context.reporter.report(split.finding(StateFault::SplitNeverEnded, scenario, resource));
                }
            }
        }
        self.waste.report(context);
    }
}

impl Cell {
    #[inline]
    fn new(status: Status) -> Self {
        Self {
            status,
            forgiven: States::COMMON,
            forgives_common: false,
            forgives_end: false,
            if_decayed: None,
            left_in: States::COMMON,
            awaits_decay: false,
        }
    }
}

impl super::Split {
    /// A finding on its first half.
    fn finding(&self, fault: StateFault, scenario: &Scenario, resource: ResourceId) -> Finding {
        let finding = Finding::new(fault).on(scenario[self.begun.statement].span).step(self.begun.step);
        finding.at(scenario[self.begun.operand].span).about(resource)
    }

    /// A finding whose cause is its first half.
    fn blame(&self, fault: fn(Halves) -> StateFault, scenario: &Scenario) -> Finding {
        let finding = Finding::new(fault(Halves { before: self.before, after: self.after }));
        finding.because("related/split-begun", scenario[self.begun.statement].span, Some(self.begun.step))
    }
}

impl Context<'_> {
    #[inline]
    fn show_change(&mut self, step: u32, resource: ResourceId, slots: Slots, before: &Status, after: &Status) {
        if let Some(trace) = self.trace.as_mut().filter(|_| before != after) {
            self.reporter.spend(8);
            trace.changed(StateChange { step, resource, slots, before: *before, after: *after });
        }
    }
}
