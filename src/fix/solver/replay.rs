//! Runs through the uses of one declaration, with its stops, promotion and decay.

use std::ops::Range;

use super::course::Course;
use super::stop::{Seen, Side, Stop, Stops};
use crate::d3d12::{QueueKind, Slots, State, States};
use crate::finding::{QueueId, ResourceId};
use crate::fix::recording::{Event, Role};
use crate::simulate::RangeMap;
use crate::sort;
use crate::validate::command::Need;

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Cell {
    pub state: Option<State>,
    pub is_promoted: bool,
    /// The last event, and the last one of the step before that.
    last: Option<usize>,
    earlier: Option<usize>,
    /// That of the last event or stop.
    submission: u32,
    /// The place of a stop that has changed it since the last event.
    changed_at: Option<usize>,
}

/// One stop, running once on some subresources that are alike.
#[derive(Clone)]
pub(super) struct Firing {
    /// `None` for the arrival on a copy queue, which no barrier there can arrange.
    pub stop: Option<usize>,
    /// The use that the stop stands before or after, and the one before that use.
    pub event: usize,
    pub previous: Option<usize>,
    pub resource: ResourceId,
    pub slots: Slots,
    pub before: State,
    pub target: State,
}

/// When a moved stop runs: by time, whether it is after that command, and place. Then the stop and its anchor's event.
type Visit = (u32, bool, usize, usize, usize);

pub(super) struct Replay {
    pub firings: Vec<Firing>,
    /// No head was added late, so every head has run each time that its use did.
    pub is_stable: bool,
    pub cells: Vec<RangeMap<Cell>>,
    /// The running submission, and what it has touched.
    pub submission: (u32, QueueKind),
    touched: Vec<(usize, Slots)>,
    work: usize,
}

impl Replay {
    pub fn run(course: &Course<'_>, stops: &mut Stops, work_left: &mut usize) -> Option<Self> {
        let cell = Cell {
            state: course.first_state,
            is_promoted: false,
            last: None,
            earlier: None,
            submission: 0,
            changed_at: None,
        };
        let cells = vec![RangeMap::new(course.declaration.shape.count(), cell); course.declaration.count as usize];
        let (work, submission) = (cells.len(), (0, QueueKind::Direct));
        let mut replay = Self { firings: Vec::new(), is_stable: true, cells, submission, touched: Vec::new(), work };
        for stop in &mut stops.all {
            (stop.follows_another, stop.is_fresh) = (false, false);
            stop.tasks.update(stop.tasks.all(), |_, task| task.iter_mut().for_each(|task| task.seen = Seen::Nothing));
        }
        let mut visits = replay.visits(course, stops, *work_left)?.into_iter().peekable();
        let mut first = 0;
        for command in course.events.chunk_by(|a, b| a.time == b.time) {
            let (time, events) = (command[0].time, first..first + command.len());
            for is_after in [false, true] {
                while let Some((.., stop, event)) = visits.next_if(|visit| (visit.0, visit.1) <= (time, is_after)) {
                    replay.visit(course, stops, stop, event);
                }
                if !is_after {
                    replay.command(course, stops, events.clone());
                }
            }
            first = events.end;
            *work_left = work_left.checked_sub(std::mem::take(&mut replay.work))?;
        }
        Some(replay)
    }

    fn visits(&mut self, course: &Course<'_>, stops: &Stops, most_work: usize) -> Option<Vec<Visit>> {
        let mut visits = Vec::new();
        for (index, stop) in stops.all[..stops.moved_count()].iter().enumerate() {
            let (events, gap) = (&course.sites[&stop.anchor].events, stop.point.gap(course));
            self.work += events.len();
            let mut latest = None;
            for &event in events.iter().filter(|_| self.work <= most_work) {
                let (first, last) = course.extent(event, stop.point.statement);
                let is_after = stop.point.side == Side::After;
                let time = course.events[if is_after { last } else { first }].time;
                let resource = stop.resource.unwrap_or(course.events[event].used.resource);
                if latest.replace((time, resource)) != Some((time, resource)) {
                    visits.push((time, is_after, gap, index, event));
                }
            }
        }
        sort::by_key(&mut visits, |&visit| visit);
        (self.work <= most_work).then_some(visits)
    }

    fn visit(&mut self, course: &Course<'_>, stops: &mut Stops, index: usize, event: usize) {
        let stop = &stops.all[index];
        let submission = if stop.point.is_in_list(course) { course.moment(event).submission } else { 0 };
        self.enter(course, submission, stop.queue);
        self.fire_all(course, stops, index, event);
    }

    /// Lets the running submission end, unless it is this one.
    fn enter(&mut self, course: &Course<'_>, submission: u32, queue: QueueId) {
        let (ended, kind) = std::mem::replace(&mut self.submission, (submission, course.kind(queue)));
        if ended == submission {
            return;
        }
        for (instance, slots) in self.touched.drain(..) {
            self.work += self.cells[instance].update(slots, |_, cell| {
                if course.decays(cell.state.unwrap_or_default().access, cell.is_promoted, kind) {
                    cell.state = Some(State { access: States::COMMON, ..cell.state.unwrap_or_default() });
                    cell.is_promoted = false;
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

    fn command(&mut self, course: &Course<'_>, stops: &mut Stops, events: Range<usize>) {
        self.enter(course, course.moment(events.start).submission, course.queue(events.start));
        for event in events.clone() {
            if self.submission.1 == QueueKind::Copy && !matches!(course.events[event].role, Role::Expects(_)) {
                self.arrive_on_copy_queue(course, event);
            }
            match course.events[event].role {
                Role::Work(Some(need)) => self.prepare(course, stops, event, need),
                Role::Expects(state) => self.expect(course, stops, event, state),
                Role::Barrier { before, after } => self.written_barrier(course, stops, event, before, after),
                _ => {}
            }
        }
        let (queue, first) = (self.submission.1, events.start);
        for event in events {
            let Event { used, role, .. } = course.events[event];
            for slots in course.declaration.shape.slots(used.subresources) {
                self.update(course.instance(used.resource), slots, &mut |_, cell| {
                    match (role, cell.state) {
                        (Role::Sets(state), _) => (cell.state, cell.is_promoted) = (state, false),
                        (Role::Work(Some(need)), Some(state)) if !need.is_met_by(state.access) => {
                            let access = course.promotion(state.access, cell.is_promoted, need, queue);
                            (cell.state, cell.is_promoted) = (access.map(|access| State { access, ..state }), true);
                        }
                        _ => {}
                    }
                    cell.earlier = if cell.last < Some(first) { cell.last } else { cell.earlier };
                    (cell.last, cell.changed_at) = (Some(event), None);
                });
            }
        }
    }

    fn arrive_on_copy_queue(&mut self, course: &Course<'_>, event: usize) {
        let accepted = if course.is_loose() { States::allowed_on(QueueKind::Copy) } else { States::COMMON };
        let (used, submission, mut firings) = (course.events[event].used, self.submission.0, Vec::new());
        for slots in course.declaration.shape.slots(used.subresources) {
            self.update(course.instance(used.resource), slots, &mut |slots, cell| {
                if let Some(before) =
                    cell.state.filter(|state| !accepted.contains(state.access) && cell.submission != submission)
                {
                    let (resource, previous, target) = (used.resource, cell.last, State::COMMON);
                    firings.push(Firing { stop: None, event, resource, slots, previous, before, target });
                    (cell.state, cell.is_promoted) = (Some(target), false);
                }
            });
        }
        self.firings.append(&mut firings);
    }

    pub(super) fn fire_all(&mut self, course: &Course<'_>, stops: &mut Stops, index: usize, event: usize) {
        let (stop, shape) = (&mut stops.all[index], course.declaration.shape);
        let subresources = if stop.follows_anchor { course.events[event].used.subresources } else { shape.whole() };
        shape.slots(subresources).for_each(|slots| self.fire(course, (index, stop), event, slots));
    }

    pub(super) fn fire(&mut self, course: &Course<'_>, (index, stop): (usize, &mut Stop), event: usize, slots: Slots) {
        let (resource, gap) = (stop.resource.unwrap_or(course.events[event].used.resource), stop.point.gap(course));
        let mut firings = Vec::new();
        for (slots, task) in stop.tasks_in(slots).collect::<Vec<_>>() {
            let target = task.target;
            self.update(course.instance(resource), slots, &mut |slots, cell| {
                let before = found(course, stop, cell.state).unwrap_or(target);
                stop.tasks.update(stop.scope(&slots), |_, task| task.iter_mut().for_each(|task| task.seen.add(before)));
                let (event, previous) = match stop.point.side {
                    Side::Before => (event, cell.last),
                    Side::After => (cell.last.unwrap_or(event), cell.earlier),
                };
                firings.push(Firing { stop: Some(index), event, resource, slots, previous, before, target });
                if before != target {
                    stop.follows_another |= cell.changed_at.replace(gap) == Some(gap);
                    (cell.state, cell.is_promoted) = (Some(target), false);
                }
            });
        }
        self.firings.append(&mut firings);
    }
}

/// The before state that a stop finds. One that the user wrote stands wherever it is valid.
fn found(course: &Course<'_>, stop: &Stop, actual: Option<State>) -> Option<State> {
    let suits = |written: &State| {
        actual.is_none_or(|State { access, .. }| {
            let need = Need { state: written.access, accepted: written.access };
            let queue = course.kind(stop.queue);
            let is_promotable = States::allowed_on(queue).contains(written.access)
                && course.promotion(access, false, need, queue).is_some();
            access == written.access || is_promotable
        })
    };
    stop.written.filter(suits).or(actual)
}
