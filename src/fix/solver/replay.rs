//! Runs through the uses of one declaration, with its planned barriers, promotion and decay.

use std::ops::Range;

use super::plan::{Plan, PlannedBarrier, Seen, Side};
use super::use_log::UseLog;
use crate::d3d12::{QueueKind, Slots, State, States};
use crate::finding::{QueueId, ResourceId};
use crate::fix::recording::{Event, Role};
use crate::simulate::{Held, RangeMap};
use crate::sort;

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Cell {
    pub held: Held,
    /// The last event, and the last one of the step before that.
    last: Option<usize>,
    earlier: Option<usize>,
    /// That of the last event or planned barrier.
    submission: u32,
    /// The place of a planned barrier that has changed it since the last event.
    changed_at: Option<usize>,
}

/// What a use leaves that no planned barrier could serve. It suits what follows, until it decays as if promoted.
const UNMET: Held = Held { state: None, is_promoted: true };

/// One planned barrier, running once on some subresources that are alike.
#[derive(Clone)]
pub(super) struct Transition {
    /// `None` for the arrival on a copy queue, which no barrier there can arrange.
    pub barrier: Option<usize>,
    /// The use that the planned barrier stands before or after, and the one before that use.
    pub event: usize,
    pub previous: Option<usize>,
    pub resource: ResourceId,
    pub slots: Slots,
    pub before: State,
    pub target: State,
}

/// When a moved barrier runs: by time, whether it is after that command, and place. Then its index and its event.
type Visit = (u32, bool, usize, usize, usize);

pub(super) struct Replay {
    pub transitions: Vec<Transition>,
    /// No adjacent barrier was added late, so each has run each time that its use did.
    pub is_stable: bool,
    pub cells: Vec<RangeMap<Cell>>,
    /// The running submission, and what it has touched.
    pub submission: (u32, QueueKind),
    touched: Vec<(usize, Slots)>,
    work: usize,
}

impl Replay {
    pub fn run(log: &UseLog<'_>, plan: &mut Plan, work_left: &mut usize) -> Option<Self> {
        let held = Held::at_creation(log.scenario, log.declaration);
        let cell = Cell { held, last: None, earlier: None, submission: 0, changed_at: None };
        let cells = vec![RangeMap::new(log.declaration.shape.count(), cell); log.declaration.count as usize];
        let (work, submission) = (cells.len(), (0, QueueKind::Direct));
        let mut replay =
            Self { transitions: Vec::new(), is_stable: true, cells, submission, touched: Vec::new(), work };
        for barrier in &mut plan.barriers {
            (barrier.follows_another, barrier.is_fresh) = (false, false);
            barrier
                .tasks
                .update(barrier.tasks.all(), |_, task| task.iter_mut().for_each(|task| task.seen = Seen::Nothing));
        }
        let mut visits = replay.visits(log, plan, *work_left)?.into_iter().peekable();
        let mut first = 0;
        for command in log.events.chunk_by(|a, b| a.time == b.time) {
            let (time, events) = (command[0].time, first..first + command.len());
            for is_after in [false, true] {
                while let Some((.., barrier, event)) = visits.next_if(|visit| (visit.0, visit.1) <= (time, is_after)) {
                    replay.visit(log, plan, barrier, event);
                }
                if !is_after {
                    replay.command(log, plan, events.clone());
                }
            }
            first = events.end;
            *work_left = work_left.checked_sub(std::mem::take(&mut replay.work))?;
        }
        Some(replay)
    }

    fn visits(&mut self, log: &UseLog<'_>, plan: &Plan, most_work: usize) -> Option<Vec<Visit>> {
        let mut visits = Vec::new();
        for (index, barrier) in plan.barriers[..plan.moved_count()].iter().enumerate() {
            let (events, gap) = (&log.sites[&barrier.anchor].events, barrier.point.gap(log));
            self.work += events.len();
            let mut latest = None;
            for &event in events.iter().filter(|_| self.work <= most_work) {
                let (first, last) = log.extent(event, barrier.point.statement);
                let is_after = barrier.point.side == Side::After;
                let time = log.events[if is_after { last } else { first }].time;
                let resource = barrier.resource.unwrap_or(log.events[event].used.resource);
                if latest.replace((time, resource)) != Some((time, resource)) {
                    visits.push((time, is_after, gap, index, event));
                }
            }
        }
        sort::by_key(&mut visits, |&visit| visit);
        (self.work <= most_work).then_some(visits)
    }

    fn visit(&mut self, log: &UseLog<'_>, plan: &mut Plan, index: usize, event: usize) {
        let barrier = &plan.barriers[index];
        let submission = if barrier.point.is_in_list(log) { log.moment(event).submission } else { 0 };
        self.enter(log, submission, barrier.queue);
        self.apply_all(log, plan, index, event);
    }

    /// Lets the running submission end, unless it is this one.
    fn enter(&mut self, log: &UseLog<'_>, submission: u32, queue: QueueId) {
        let (ended, kind) = std::mem::replace(&mut self.submission, (submission, log.kind(queue)));
        if ended == submission {
            return;
        }
        for (instance, slots) in self.touched.drain(..) {
            self.work += self.cells[instance].update(slots, |_, cell| {
                if let Some((decayed, _)) = log.behavior(kind).after_submission(cell.held) {
                    cell.held = decayed;
                }
            });
        }
    }

    fn update(&mut self, instance: usize, slots: Slots, change: &mut dyn FnMut(Slots, &mut Cell)) {
        self.touched.push((instance, slots.clone()));
        self.work += self.cells[instance].update(slots, |slots, cell| {
            change(slots, cell);
            cell.submission = self.submission.0;
        });
    }

    fn command(&mut self, log: &UseLog<'_>, plan: &mut Plan, events: Range<usize>) {
        self.enter(log, log.moment(events.start).submission, log.queue(events.start));
        for event in events.clone() {
            if self.submission.1 == QueueKind::Copy && !matches!(log.events[event].role, Role::Expects(_)) {
                self.arrive_on_copy_queue(log, event);
            }
            match log.events[event].role {
                Role::Work(Some(need)) => self.prepare(log, plan, event, need),
                Role::Expects(state) => self.expect(log, plan, event, state),
                Role::Barrier { before, after } => self.written_barrier(log, plan, event, before, after),
                Role::Work(None) | Role::Sets(_) => {}
            }
        }
        let (behavior, first) = (log.behavior(self.submission.1), events.start);
        for event in events {
            let Event { used, role, .. } = log.events[event];
            for slots in log.declaration.shape.slots(used.subresources) {
                self.update(log.instance(used.resource), slots, &mut |_, cell| {
                    if let Role::Sets(state) = role {
                        cell.held = Held::set(state);
                    } else if let Role::Work(Some(need)) = role {
                        cell.held = behavior.after_use(cell.held, need).unwrap_or(UNMET);
                    }
                    cell.earlier = if cell.last < Some(first) { cell.last } else { cell.earlier };
                    (cell.last, cell.changed_at) = (Some(event), None);
                });
            }
        }
    }

    fn arrive_on_copy_queue(&mut self, log: &UseLog<'_>, event: usize) {
        let behavior = log.behavior(QueueKind::Copy);
        // A loose resource may arrive in any state, but no barrier there could name one that the queue does not know.
        let is_welcome =
            |held: Held| behavior.admits(held) && States::allowed_on(QueueKind::Copy).contains(held.access());
        let (used, submission, mut transitions) = (log.events[event].used, self.submission.0, Vec::new());
        for slots in log.declaration.shape.slots(used.subresources) {
            self.update(log.instance(used.resource), slots, &mut |slots, cell| {
                if let Some(before) =
                    cell.held.state.filter(|_| !is_welcome(cell.held) && cell.submission != submission)
                {
                    let (resource, previous, target) = (used.resource, cell.last, State::COMMON);
                    transitions.push(Transition { barrier: None, event, resource, slots, previous, before, target });
                    cell.held = Held::set(Some(target));
                }
            });
        }
        self.transitions.append(&mut transitions);
    }

    pub(super) fn apply_all(&mut self, log: &UseLog<'_>, plan: &mut Plan, index: usize, event: usize) {
        let (barrier, shape) = (&mut plan.barriers[index], log.declaration.shape);
        let subresources = if barrier.follows_anchor { log.events[event].used.subresources } else { shape.whole() };
        shape.slots(subresources).for_each(|slots| self.apply(log, (index, barrier), event, slots));
    }

    pub(super) fn apply(
        &mut self,
        log: &UseLog<'_>,
        (index, barrier): (usize, &mut PlannedBarrier),
        event: usize,
        slots: Slots,
    ) {
        let (resource, gap) = (barrier.resource.unwrap_or(log.events[event].used.resource), barrier.point.gap(log));
        let (behavior, mut transitions) = (log.behavior(log.kind(barrier.queue)), Vec::new());
        for (slots, task) in barrier.tasks_in(slots).collect::<Vec<_>>() {
            let target = task.target;
            self.update(log.instance(resource), slots, &mut |slots, cell| {
                // The before state that the user wrote stands wherever it is valid.
                let written = barrier.written.filter(|written| behavior.accepts_before(cell.held, written.access));
                let before = written.or(cell.held.state).unwrap_or(target);
                barrier
                    .tasks
                    .update(barrier.scope(&slots), |_, task| task.iter_mut().for_each(|task| task.seen.add(before)));
                let (event, previous) = match barrier.point.side {
                    Side::Before => (event, cell.last),
                    Side::After => (cell.last.unwrap_or(event), cell.earlier),
                };
                transitions.push(Transition { barrier: Some(index), event, resource, slots, previous, before, target });
                if before != target {
                    barrier.follows_another |= cell.changed_at.replace(gap) == Some(gap);
                    cell.held = Held::set(Some(target));
                }
            });
        }
        self.transitions.append(&mut transitions);
    }
}
