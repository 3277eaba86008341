//! From planned barriers to lines: lists for equal transitions, and one batch for each place.

use rustc_hash::FxHashMap;

use super::Summary;
use super::plan::{Plan, PlannedBarrier, Seen, Side, Task};
use super::use_log::UseLog;
use crate::d3d12::{State, SubresourceBox};
use crate::finding::{OperandId, QueueId, StatementId};
use crate::fix::barriers::{Line, barrier_brackets, split_subresources};
use crate::fix::{Rewrite, Spelling, Survey};
use crate::scenario::Command;
use crate::sort;
use crate::syntax::{NewStatement, make, print};

struct Entry {
    gap: usize,
    side: Side,
    /// The queue of the submission that it needs, if it stands outside one.
    wrapper: Option<QueueId>,
    starts_call: bool,
    lines: Vec<Line>,
    /// The operand of the user's barrier that it replaces.
    replaces: Option<OperandId>,
}

pub(super) struct Script<'a> {
    survey: &'a Survey<'a>,
    spelling: Spelling<'static>,
    entries: Vec<Entry>,
}

impl<'a> Script<'a> {
    pub fn new(survey: &'a Survey<'a>) -> Self {
        Self { survey, spelling: Spelling::usual(survey.scenario), entries: Vec::new() }
    }

    pub fn add(&mut self, log: &UseLog<'_>, plan: &Plan) {
        for barrier in &plan.barriers {
            let mut tasks = barrier.tasks_in(barrier.tasks.all()).map(|(_, task)| task).peekable();
            let is_right = |task: Task| {
                barrier.written.is_none_or(|written| task.seen == Seen::Always(written) && task.target != written)
            };
            if barrier.is_users && tasks.peek().is_some() && tasks.all(is_right) {
                continue;
            }
            let lines = self.lines(log, barrier);
            if !lines.is_empty() || barrier.is_users {
                self.entries.push(Entry {
                    gap: barrier.point.gap(log),
                    side: barrier.point.side,
                    wrapper: (!barrier.point.is_in_list(log)).then_some(barrier.queue),
                    starts_call: barrier.follows_another,
                    lines,
                    replaces: barrier.is_users.then_some(barrier.anchor),
                });
            }
        }
    }

    fn lines(&self, log: &UseLog<'_>, barrier: &PlannedBarrier) -> Vec<Line> {
        let (scenario, shape) = (log.scenario, log.declaration.shape);
        let (named, written_part) =
            (split_subresources(scenario, barrier.anchor).0, barrier_brackets(scenario, barrier.anchor));
        let name = barrier.resource.map_or(named, |resource| scenario.resource_name(resource));
        let anchor_part = log.events[log.sites[&barrier.anchor].events[0]].used.subresources;
        let spell = |state: State| self.spelling.state(scenario, log.declaration.first, state);
        let line = |(subresources, task): (SubresourceBox, Task)| {
            let is_anchor = subresources == anchor_part && !scenario[barrier.anchor].usage.is_picture();
            let is_as_written = barrier.follows_anchor || (is_anchor && !barrier.anchor_varies);
            let part = if is_as_written { written_part.clone() } else { print::subresources(shape, subresources) };
            let before = match task.seen {
                Seen::Always(before) if before != task.target => Some(spell(before)),
                Seen::Several => None,
                _ => return None,
            };
            Some(Line { subject: [&*name, &part].concat(), before, after: spell(task.target) })
        };
        boxes(log, barrier).into_iter().filter_map(line).collect()
    }

    pub fn write(mut self, rewrite: &mut Rewrite<'_>) -> Summary {
        sort::by_key(&mut self.entries, |entry| (entry.gap, entry.side));
        let (scenario, outline) = (self.survey.scenario, self.survey.outline());
        let is_one_place = |a: &Entry, b: &Entry| a.gap == b.gap && (a.wrapper.is_none() || a.side == b.side);
        for entries in self.entries.chunk_by(is_one_place) {
            let Entry { gap, side, wrapper, .. } = entries[0];
            let next = StatementId::new(gap);
            if wrapper.is_some() && side == Side::After {
                rewrite.insert_after(scenario[StatementId::new(gap - 1)].span, self.calls(entries, true));
                continue;
            }
            let replaced: Vec<OperandId> = entries.iter().filter_map(|entry| entry.replaces).collect();
            let lines = self.calls(entries, outline.batch(next).is_none());
            if replaced.len() == scenario.operands_of(next).len() && !replaced.is_empty() {
                match lines.is_empty() {
                    true => rewrite.delete(scenario[next].span),
                    false => rewrite.replace_statement(scenario[next].span, lines),
                };
                continue;
            }
            rewrite.remove_operands(&replaced);
            if lines.is_empty() {
                continue;
            }
            match matches!(scenario[next].command, Command::End { .. }) {
                true => rewrite.insert_at_end(scenario[next].span, lines),
                false => rewrite.insert_before(scenario[next].span, lines),
            };
        }
        let changed = self.entries.iter().filter(|entry| entry.replaces.is_some()).count();
        Summary { inserted: self.entries.into_iter().flat_map(|entry| entry.lines).collect(), changed }
    }

    fn calls(&self, entries: &[Entry], may_batch: bool) -> Vec<NewStatement> {
        let mut statements = Vec::new();
        for entries in entries.chunk_by(|a, b| a.wrapper == b.wrapper) {
            let calls = entries.chunk_by(|_, next| !next.starts_call).flat_map(|entries| call(entries, may_batch));
            match entries[0].wrapper {
                Some(queue) => statements.push(make::execute(self.survey.scenario.queue_name(queue), calls.collect())),
                None => statements.extend(calls),
            }
        }
        statements
    }
}

/// One `ResourceBarrier` call, in which equal transitions share a line.
fn call(entries: &[Entry], may_batch: bool) -> Vec<NewStatement> {
    let (mut lists, mut places) = (Vec::<NewStatement>::new(), FxHashMap::default());
    for line in entries.iter().flat_map(|entry| &entry.lines) {
        let place = *places.entry((&line.before, &line.after)).or_insert(lists.len());
        match lists.get_mut(place) {
            Some(list) => list.add_subject(&line.subject),
            None => lists.push(line.statement()),
        }
    }
    if may_batch { make::barrier_call(lists) } else { lists }
}

fn boxes(log: &UseLog<'_>, barrier: &PlannedBarrier) -> Vec<(SubresourceBox, Task)> {
    let joined = log.declaration.shape.few_boxes(barrier.tasks_in(barrier.tasks.all()));
    if log.declaration.description.format.is_video() { whole_pictures(joined) } else { joined }
}

/// Joins the luma and chroma of the same slices.
fn whole_pictures(boxes: Vec<(SubresourceBox, Task)>) -> Vec<(SubresourceBox, Task)> {
    let (mut pictures, mut by_slices) = (Vec::<(SubresourceBox, Task)>::new(), FxHashMap::default());
    for (part, task) in boxes {
        let luma = by_slices.insert((part.first.mip, part.last.mip, part.first.slice, part.last.slice), pictures.len());
        match luma.filter(|&luma| pictures[luma].1 == task) {
            Some(luma) => pictures[luma].0.last = part.last,
            None => pictures.push((part, task)),
        }
    }
    pictures
}
