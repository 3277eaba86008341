//! Decides, during a replay, which uses get a barrier right before them.

use super::plan::{Plan, PlannedBarrier, Point};
use super::replay::Replay;
use super::use_log::UseLog;
use crate::d3d12::{State, States};
use crate::simulate::Held;
use crate::validate::command::Need;
use crate::validate::states::check_flags;

impl Replay {
    fn adjacent(log: &UseLog<'_>, plan: &mut Plan, event: usize) -> usize {
        let used = &log.events[event].used;
        *plan.adjacent.entry(used.operand).or_insert_with(|| {
            let point = Point::before(log.place_for(event));
            plan.barriers.push(PlannedBarrier::new(log, point, log.queue(event), used));
            plan.barriers.len() - 1
        })
    }

    /// A barrier to a state that its queue does not know is dropped: the next use then gets its own.
    pub(super) fn written_barrier(
        &mut self,
        log: &UseLog<'_>,
        plan: &mut Plan,
        event: usize,
        before: Option<State>,
        after: State,
    ) {
        let adjacent = Self::adjacent(log, plan, event);
        (plan.barriers[adjacent].is_users, plan.barriers[adjacent].written) = (true, before);
        if States::allowed_on(self.submission.1).contains(after.access) {
            let slots = log.declaration.shape.slots(log.events[event].used.subresources);
            slots.for_each(|slots| _ = plan.barriers[adjacent].assign(&slots, after));
            self.apply_all(log, plan, adjacent, event);
        }
    }

    pub(super) fn prepare(&mut self, log: &UseLog<'_>, plan: &mut Plan, event: usize, need: Need) {
        let queue = self.submission.1;
        let (reads, allowed) = (log.sites[&log.events[event].used.operand].reads, States::allowed_on(queue));
        let reads = if need.state.is_read_only() { reads | log.bound_reads(event) } else { reads };
        let behavior = log.behavior(queue);
        let bears_other_bits =
            || (log.is_shared && behavior.may_be_loose) || log.risks_other_bits(log.moment(event).statement);
        let is_ready = |held: Held| {
            behavior
                .after_use(held, need)
                .is_some_and(|used| used != held || allowed.contains(held.access()) || bears_other_bits())
        };
        self.bring(log, plan, event, (need.state | reads & allowed).into(), &is_ready);
    }

    /// An `expect` is the user's word on where a state belongs. One that no barrier could make true is passed over.
    pub(super) fn expect(&mut self, log: &UseLog<'_>, plan: &mut Plan, event: usize, expected: State) {
        let (queue, is_in_list) = (self.submission.1, log.outline.submission(log.moment(event).statement).is_some());
        let is_possible = (is_in_list || log.keeps_state(queue))
            && States::allowed_on(queue).contains(expected.access)
            && expected.access.is_valid_combination()
            && check_flags(expected.access, log.declaration.description.flags).is_none();
        self.bring(log, plan, event, expected, &|held| held.state == Some(expected) || !is_possible);
    }

    /// Runs the event's adjacent barrier, and extends it to the subresources that are still not ready.
    fn bring(
        &mut self,
        log: &UseLog<'_>,
        plan: &mut Plan,
        event: usize,
        target: State,
        is_ready: &dyn Fn(Held) -> bool,
    ) {
        let used = log.events[event].used;
        if let Some(&adjacent) = plan.adjacent.get(&used.operand) {
            self.apply_all(log, plan, adjacent, event);
        }
        let cells = &self.cells[log.instance(used.resource)];
        let runs = log.declaration.shape.slots(used.subresources).flat_map(|slots| cells.runs(slots));
        let unready = runs.filter(|(_, cell)| cell.held.state.is_some() && !is_ready(cell.held));
        for slots in unready.map(|(slots, _)| slots).collect::<Vec<_>>() {
            let adjacent = Self::adjacent(log, plan, event);
            let is_new = plan.barriers[adjacent].assign(&slots, target);
            self.is_stable &=
                !is_new || (log.sites[&used.operand].events[0] == event && !plan.barriers[adjacent].follows_anchor);
            self.apply(log, (adjacent, &mut plan.barriers[adjacent]), event, slots);
        }
    }
}
