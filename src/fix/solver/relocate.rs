//! Moves a transition from right before a use to a place where it can be written.

use rustc_hash::FxHashMap;

use super::plan::{Plan, PlannedBarrier, Point, Seen, Side};
use super::replay::Transition;
use super::use_log::UseLog;
use crate::d3d12::{State, States};
use crate::finding::{QueueId, StatementId};
use crate::fix::recording::Role;
use crate::simulate::Held;

#[derive(Clone, Copy, PartialEq)]
enum Reason {
    /// Its queue cannot do it, or it stands outside every command list.
    HandOver,
    /// It finds different states in different rounds.
    Rounds,
    /// Another queue reads at the same time.
    Sharing,
}

struct Move<'f> {
    transition: &'f Transition,
    reason: Reason,
    /// The statement or block that the planned barrier stands before.
    from: StatementId,
    /// The bits that the use has to find, and those that it would like.
    least: States,
    wanted: State,
}

/// True if anything moved.
pub(super) fn relocate(log: &UseLog<'_>, plan: &mut Plan, transitions: &[Transition]) -> bool {
    let moved = plan.moved_count();
    let misplaced = transitions.iter().filter_map(|transition| {
        transition.barrier.filter(|&index| index < moved && !knows(log, &plan.barriers[index], transition))
    });
    let misplaced: Vec<usize> = misplaced.collect();
    if !misplaced.is_empty() {
        misplaced.into_iter().for_each(|index| plan.barriers[index].withdraw());
        return true;
    }
    let mut steady = FxHashMap::default();
    let is_after = |transition: &Transition| {
        transition.barrier.is_some_and(|index| plan.barriers[index].point.side == Side::After)
    };
    for transition in transitions
        .iter()
        .filter(|transition| is_after(transition) || (is_rooted(log, transition) && !is_free(log, plan, transition)))
    {
        steady.insert(transition.barrier, transition.before);
    }
    let moves: Vec<Move<'_>> = transitions
        .iter()
        .filter_map(|transition| judge(log, plan, transition, steady.get(&transition.barrier).copied()))
        .collect();
    if moves.is_empty() {
        return false;
    }
    let adjacent = plan.barriers.split_off(plan.moved_count());
    let has_moved = moves.iter().fold(false, |any, planned| place(log, plan, planned) | any);
    if !has_moved {
        plan.barriers.truncate(plan.moved_count());
        plan.barriers.extend(adjacent);
    }
    has_moved
}

fn knows(log: &UseLog<'_>, barrier: &PlannedBarrier, transition: &Transition) -> bool {
    States::allowed_on(log.kind(barrier.queue)).contains(transition.before.access)
}

/// Nothing after the previous use could set the state instead: it would decay, or there is no command list.
fn is_rooted(log: &UseLog<'_>, transition: &Transition) -> bool {
    transition.previous.is_some_and(|previous| {
        let (then, now) = (log.moment(previous), log.moment(transition.event));
        let decays = then.submission != now.submission && !log.keeps_state(log.kind(log.queue(previous)));
        decays || log.outline.submission(then.statement).is_none()
    })
}

/// The use would be promoted if its adjacent barrier were not there.
fn is_free(log: &UseLog<'_>, plan: &Plan, transition: &Transition) -> bool {
    let Role::Work(Some(need)) = log.events[transition.event].role else { return false };
    let used = log.behavior(log.kind(log.queue(transition.event))).after_use(Held::set(Some(transition.before)), need);
    transition.barrier >= Some(plan.moved_count()) && used.is_some_and(|held| held.is_promoted)
}

fn judge<'f>(log: &UseLog<'_>, plan: &Plan, transition: &'f Transition, steady: Option<State>) -> Option<Move<'f>> {
    let (event, before, target) = (log.events[transition.event], transition.before, transition.target);
    let moved = |reason, from, wanted: State| Move { transition, reason, from, least: wanted.access, wanted };
    let Some(barrier) = transition.barrier.map(|index| &plan.barriers[index]) else {
        return Some(moved(Reason::HandOver, log.moment(transition.event).statement, target));
    };
    let varies = || barrier.tasks_in(transition.slots.clone()).any(|(_, task)| task.seen == Seen::Several);
    if barrier.point.side == Side::After {
        // A read that needed no barrier in the first round can find there what it leaves in the others.
        let is_wider =
            |state: &State| *state != before && state.access.is_read_only() && state.access.contains(before.access);
        let opens_loop = log
            .runs_around(transition.event)
            .any(|run| log.outline.is_loop(run.block) && Some(run.first) > transition.previous);
        let wanted = steady.filter(is_wider).filter(|_| opens_loop && varies())?;
        return Some(moved(Reason::Rounds, log.moment(transition.event).statement, wanted));
    }
    let is_adjacent = transition.barrier >= Some(plan.moved_count());
    let for_use = |reason| match event.role {
        Role::Work(Some(need)) if is_adjacent && need.state.is_read_only() => Move {
            least: need.state,
            ..moved(reason, barrier.point.statement, log.sites[&event.used.operand].reads.into())
        },
        _ => moved(reason, barrier.point.statement, target),
    };
    if !knows(log, barrier, transition) || (is_adjacent && !barrier.point.is_in_list(log) && before != target) {
        return Some(for_use(Reason::HandOver));
    }
    if is_free(log, plan, transition) || (barrier.is_users && barrier.written.is_none()) {
        return None;
    }
    if varies() {
        let wanted = barrier.written.or(steady).unwrap_or(target);
        return (before != wanted).then(|| moved(Reason::Rounds, barrier.point.statement, wanted));
    }
    let is_first_read = log.is_shared && before != target && target.access.is_read_only() && !barrier.is_users;
    let follows_submission = transition
        .previous
        .is_some_and(|previous| log.moment(previous).submission != log.moment(transition.event).submission);
    (is_first_read && follows_submission).then(|| for_use(Reason::Sharing))
}

/// A place for a planned barrier, the queue that would run it, and the event that it would be for.
type Place = (Point, QueueId, usize);

/// The places between the previous use and this one, best first.
fn places(log: &UseLog<'_>, &Move { transition, reason, from, .. }: &Move<'_>) -> Vec<Place> {
    let (outline, event, own_queue) = (log.outline, transition.event, log.queue(transition.event));
    let entered = log.runs_around(event).take_while(|run| Some(run.first) > transition.previous);
    let entered: Vec<StatementId> = entered.map(|run| run.block).filter(|&block| block < from).collect();
    let outermost = |is_wanted: &dyn Fn(StatementId) -> bool| entered.iter().copied().rfind(|&block| is_wanted(block));
    let loop_in_list = outermost(&|block| outline.is_loop(block) && outline.submission(block).is_some());
    let loop_outside = outermost(&|block| outline.is_loop(block) && outline.submission(block).is_none());
    let submission = outermost(&|block| outline.is_submission(block));

    let before = |block: Option<StatementId>, queue| block.map(|block| (Point::before(block), queue, event));
    // A submission of its own, which is of no use where the state would decay at its end.
    let detour = |block, queue| before(block, queue).filter(|_| log.keeps_state(log.kind(queue)));
    let after_previous = transition.previous.filter(|_| !is_rooted(log, transition)).map(|previous| {
        let left = log.runs_around(previous).take_while(|run| run.last < event).last();
        let statement = left.map_or(log.moment(previous).statement, |run| run.block);
        (Point { statement, side: Side::After }, log.queue(previous), previous)
    });
    let (in_list, direct) = (before(loop_in_list, own_queue), QueueId::DIRECT);
    let places = match reason {
        Reason::HandOver => {
            let owner = log.video_queue_of(transition.before.access).unwrap_or(direct);
            vec![after_previous, detour(loop_outside, owner), detour(submission, owner)]
        }
        Reason::Rounds if loop_outside.is_none() => vec![in_list, after_previous],
        Reason::Rounds => vec![after_previous, detour(loop_outside, own_queue), detour(loop_outside, direct), in_list],
        Reason::Sharing => vec![after_previous],
    };
    places.into_iter().flatten().collect()
}

/// Gives the task to the first place that can take it. True if it is new there.
fn place(log: &UseLog<'_>, plan: &mut Plan, planned: &Move<'_>) -> bool {
    let Move { transition, least, wanted, .. } = *planned;
    for (point, queue, anchor) in places(log, planned) {
        let allowed = States::allowed_on(log.kind(queue));
        // A video queue shares no state with another, so the old queue only takes the resource to `COMMON`.
        let crosses_video = (transition.before.access | least).intersects(States::VIDEO);
        if !allowed.contains(transition.before.access) || !(allowed.contains(least) || crosses_video) {
            continue;
        }
        let target = State { access: wanted.access & allowed, ..wanted };
        let mut barrier = PlannedBarrier::new(log, point, queue, &log.events[anchor].used);
        barrier.resource = barrier.resource.and(Some(transition.resource));
        let barrier = plan.find_or_add(barrier);
        let is_taken = barrier.is_withdrawn
            || barrier.queue != queue
            || barrier.tasks_in(transition.slots.clone()).any(|(_, task)| task.target != target);
        if !is_taken && barrier.assign(&transition.slots, target) {
            return true;
        }
        // Another firing may have asked for the same in this round. If it was so before, it did not help.
        if !is_taken && (barrier.is_fresh || planned.reason != Reason::HandOver) {
            return false;
        }
    }
    false
}
