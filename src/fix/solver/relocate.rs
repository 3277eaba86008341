//! Moves a transition from right before a use to a place where it can be written.

use rustc_hash::FxHashMap;

use super::course::Course;
use super::replay::Firing;
use super::stop::{Point, Seen, Side, Stop, Stops};
use crate::d3d12::{State, States};
use crate::finding::{QueueId, StatementId};
use crate::fix::recording::Role;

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
    firing: &'f Firing,
    reason: Reason,
    /// The statement or block that the stop stands before.
    from: StatementId,
    /// The bits that the use has to find, and those that it would like.
    least: States,
    wanted: State,
}

/// True if anything moved.
pub(super) fn relocate(course: &Course<'_>, stops: &mut Stops, firings: &[Firing]) -> bool {
    let moved = stops.moved_count();
    let misplaced = firings
        .iter()
        .filter_map(|firing| firing.stop.filter(|&index| index < moved && !knows(course, &stops.all[index], firing)));
    let misplaced: Vec<usize> = misplaced.collect();
    if !misplaced.is_empty() {
        misplaced.into_iter().for_each(|index| stops.all[index].withdraw());
        return true;
    }
    let mut steady = FxHashMap::default();
    let is_after = |firing: &Firing| firing.stop.is_some_and(|index| stops.all[index].point.side == Side::After);
    for firing in firings
        .iter()
        .filter(|firing| is_after(firing) || (is_rooted(course, firing) && !is_free(course, stops, firing)))
    {
        steady.insert(firing.stop, firing.before);
    }
    let moves: Vec<Move<'_>> =
        firings.iter().filter_map(|firing| judge(course, stops, firing, steady.get(&firing.stop).copied())).collect();
    if moves.is_empty() {
        return false;
    }
    let heads = stops.all.split_off(stops.moved_count());
    let has_moved = moves.iter().fold(false, |any, planned| place(course, stops, planned) | any);
    if !has_moved {
        stops.all.truncate(stops.moved_count());
        stops.all.extend(heads);
    }
    has_moved
}

fn knows(course: &Course<'_>, stop: &Stop, firing: &Firing) -> bool {
    States::allowed_on(course.kind(stop.queue)).contains(firing.before.access)
}

/// Nothing after the previous use could set the state instead: it would decay, or there is no command list.
fn is_rooted(course: &Course<'_>, firing: &Firing) -> bool {
    firing.previous.is_some_and(|previous| {
        let (then, now) = (course.moment(previous), course.moment(firing.event));
        let decays = then.submission != now.submission && !course.keeps_state(course.kind(course.queue(previous)));
        decays || course.outline.submission(then.statement).is_none()
    })
}

/// The use would be promoted if its head were not there.
fn is_free(course: &Course<'_>, stops: &Stops, firing: &Firing) -> bool {
    let Role::Work(Some(need)) = course.events[firing.event].role else { return false };
    let queue = course.kind(course.queue(firing.event));
    firing.stop >= Some(stops.moved_count()) && course.promotion(firing.before.access, false, need, queue).is_some()
}

fn judge<'f>(course: &Course<'_>, stops: &Stops, firing: &'f Firing, steady: Option<State>) -> Option<Move<'f>> {
    let (event, before, target) = (course.events[firing.event], firing.before, firing.target);
    let moved = |reason, from, wanted: State| Move { firing, reason, from, least: wanted.access, wanted };
    let Some(stop) = firing.stop.map(|index| &stops.all[index]) else {
        return Some(moved(Reason::HandOver, course.moment(firing.event).statement, target));
    };
    let varies = || stop.tasks_in(firing.slots.clone()).any(|(_, task)| task.seen == Seen::Several);
    if stop.point.side == Side::After {
        // A read that needed no barrier in the first round can find there what it leaves in the others.
        let is_wider =
            |state: &State| *state != before && state.access.is_read_only() && state.access.contains(before.access);
        let opens_loop = course
            .runs_around(firing.event)
            .any(|run| course.outline.is_loop(run.block) && Some(run.first) > firing.previous);
        let wanted = steady.filter(is_wider).filter(|_| opens_loop && varies())?;
        return Some(moved(Reason::Rounds, course.moment(firing.event).statement, wanted));
    }
    let is_head = firing.stop >= Some(stops.moved_count());
    let for_use = |reason| match event.role {
        Role::Work(Some(need)) if is_head && need.state.is_read_only() => Move {
            least: need.state,
            ..moved(reason, stop.point.statement, course.sites[&event.used.operand].reads.into())
        },
        _ => moved(reason, stop.point.statement, target),
    };
    if !knows(course, stop, firing) || (is_head && !stop.point.is_in_list(course) && before != target) {
        return Some(for_use(Reason::HandOver));
    }
    if is_free(course, stops, firing) || (stop.is_users && stop.written.is_none()) {
        return None;
    }
    if varies() {
        let wanted = stop.written.or(steady).unwrap_or(target);
        return (before != wanted).then(|| moved(Reason::Rounds, stop.point.statement, wanted));
    }
    let is_first_read = course.is_shared && before != target && target.access.is_read_only() && !stop.is_users;
    let follows_submission = firing
        .previous
        .is_some_and(|previous| course.moment(previous).submission != course.moment(firing.event).submission);
    (is_first_read && follows_submission).then(|| for_use(Reason::Sharing))
}

/// A place for a stop, the queue that would run it, and the event that it would be for.
type Place = (Point, QueueId, usize);

/// The places between the previous use and this one, best first.
fn places(course: &Course<'_>, &Move { firing, reason, from, .. }: &Move<'_>) -> Vec<Place> {
    let (outline, event, own_queue) = (course.outline, firing.event, course.queue(firing.event));
    let entered = course.runs_around(event).take_while(|run| Some(run.first) > firing.previous);
    let entered: Vec<StatementId> = entered.map(|run| run.block).filter(|&block| block < from).collect();
    let outermost = |is_wanted: &dyn Fn(StatementId) -> bool| entered.iter().copied().rfind(|&block| is_wanted(block));
    let loop_in_list = outermost(&|block| outline.is_loop(block) && outline.submission(block).is_some());
    let loop_outside = outermost(&|block| outline.is_loop(block) && outline.submission(block).is_none());
    let submission = outermost(&|block| outline.is_submission(block));

    let before = |block: Option<StatementId>, queue| block.map(|block| (Point::before(block), queue, event));
    // A submission of its own, which is of no use where the state would decay at its end.
    let detour = |block, queue| before(block, queue).filter(|_| course.keeps_state(course.kind(queue)));
    let after_previous = firing.previous.filter(|_| !is_rooted(course, firing)).map(|previous| {
        let left = course.runs_around(previous).take_while(|run| run.last < event).last();
        let statement = left.map_or(course.moment(previous).statement, |run| run.block);
        (Point { statement, side: Side::After }, course.queue(previous), previous)
    });
    let (in_list, direct) = (before(loop_in_list, own_queue), QueueId::DIRECT);
    let places = match reason {
        Reason::HandOver => vec![after_previous, detour(loop_outside, direct), detour(submission, direct)],
        Reason::Rounds if loop_outside.is_none() => vec![in_list, after_previous],
        Reason::Rounds => vec![after_previous, detour(loop_outside, own_queue), detour(loop_outside, direct), in_list],
        Reason::Sharing => vec![after_previous],
    };
    places.into_iter().flatten().collect()
}

/// Gives the task to the first place that can take it. True if it is new there.
fn place(course: &Course<'_>, stops: &mut Stops, planned: &Move<'_>) -> bool {
    let Move { firing, least, wanted, .. } = *planned;
    for (point, queue, anchor) in places(course, planned) {
        let allowed = States::allowed_on(course.kind(queue));
        if !allowed.contains(firing.before.access | least) {
            continue;
        }
        let target = State { access: wanted.access & allowed, ..wanted };
        let mut stop = Stop::new(course, point, queue, &course.events[anchor].used);
        stop.resource = stop.resource.and(Some(firing.resource));
        let stop = stops.find_or_add(stop);
        let is_taken = stop.is_withdrawn
            || stop.queue != queue
            || stop.tasks_in(firing.slots.clone()).any(|(_, task)| task.target != target);
        if !is_taken && stop.assign(&firing.slots, target) {
            return true;
        }
        // Another firing may have asked for the same in this round. If it was so before, it did not help.
        if !is_taken && (stop.is_fresh || planned.reason != Reason::HandOver) {
            return false;
        }
    }
    false
}
