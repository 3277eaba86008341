//! Decides, during a replay, which uses get a stop right before them.

use super::course::Course;
use super::replay::Replay;
use super::stop::{Point, Stop, Stops};
use crate::d3d12::{State, States};
use crate::validate::command::Need;
use crate::validate::states::check_flags;

impl Replay {
    fn head(course: &Course<'_>, stops: &mut Stops, event: usize) -> usize {
        let used = &course.events[event].used;
        *stops.heads.entry(used.operand).or_insert_with(|| {
            stops.all.push(Stop::new(course, Point::before(course.moment(event).statement), course.queue(event), used));
            stops.all.len() - 1
        })
    }

    /// A barrier to a state that its queue does not know is dropped: the next use then gets its own.
    pub(super) fn written_barrier(
        &mut self,
        course: &Course<'_>,
        stops: &mut Stops,
        event: usize,
        before: Option<State>,
        after: State,
    ) {
        let head = Self::head(course, stops, event);
        (stops.all[head].is_users, stops.all[head].written) = (true, before);
        if States::allowed_on(self.submission.1).contains(after.access) {
            let slots = course.declaration.shape.slots(course.events[event].used.subresources);
            slots.for_each(|slots| _ = stops.all[head].assign(&slots, after));
            self.fire_all(course, stops, head, event);
        }
    }

    pub(super) fn prepare(&mut self, course: &Course<'_>, stops: &mut Stops, event: usize, need: Need) {
        let queue = self.submission.1;
        let (reads, allowed) = (course.sites[&course.events[event].used.operand].reads, States::allowed_on(queue));
        let bears_other_bits =
            || (course.is_shared && course.is_loose()) || course.risks_other_bits(course.moment(event).statement);
        let is_ready = |State { access, .. }, is_promoted| match need.is_met_by(access) {
            true => allowed.contains(access) || bears_other_bits(),
            false => course.promotion(access, is_promoted, need, queue).is_some(),
        };
        self.bring(course, stops, event, (need.state | reads & allowed).into(), &is_ready);
    }

    /// An `expect` is the user's word on where a state belongs. One that no barrier could make true is passed over.
    pub(super) fn expect(&mut self, course: &Course<'_>, stops: &mut Stops, event: usize, expected: State) {
        let (queue, is_in_list) =
            (self.submission.1, course.outline.submission(course.moment(event).statement).is_some());
        let is_possible = (is_in_list || course.keeps_state(queue))
            && States::allowed_on(queue).contains(expected.access)
            && expected.access.is_valid_combination()
            && check_flags(expected.access, course.declaration.description.flags).is_none();
        self.bring(course, stops, event, expected, &|state, _| state == expected || !is_possible);
    }

    /// Runs the event's head, and extends it to the subresources that are still not ready.
    fn bring(
        &mut self,
        course: &Course<'_>,
        stops: &mut Stops,
        event: usize,
        target: State,
        is_ready: &dyn Fn(State, bool) -> bool,
    ) {
        let used = course.events[event].used;
        if let Some(&head) = stops.heads.get(&used.operand) {
            self.fire_all(course, stops, head, event);
        }
        let cells = &self.cells[course.instance(used.resource)];
        let runs = course.declaration.shape.slots(used.subresources).flat_map(|slots| cells.runs(slots));
        let unready = runs.filter(|(_, cell)| cell.state.is_some_and(|state| !is_ready(state, cell.is_promoted)));
        for slots in unready.map(|(slots, _)| slots).collect::<Vec<_>>() {
            let head = Self::head(course, stops, event);
            let is_new = stops.all[head].assign(&slots, target);
            self.is_stable &=
                !is_new || (course.sites[&used.operand].events[0] == event && !stops.all[head].follows_anchor);
            self.fire(course, (head, &mut stops.all[head]), event, slots);
        }
    }
}
