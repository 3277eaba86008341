//! The values that each look can find, over all legal schedules.

use rustc_hash::FxHashMap;

use super::lanes::{Entry, Lanes, Segment};
use super::{Content, EventId, Look, Order, Path, Problem, Record, Space, Store};
use crate::finding::{Limit, Limits};
use crate::scenario::ValueSet;
use crate::simulate::context::Context;

/// What a look can find in a run of alike words.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Finds {
    /// The offset at which the run ends.
    pub end: u32,
    pub values: ValueSet,
    /// Why there are several, unless the look only inherits them.
    pub problem: Option<Problem>,
}

pub(super) fn finds_at(runs: &[Finds], offset: u32) -> Option<&Finds> {
    runs.get(runs.partition_point(|run| run.end <= offset))
}

/// One analysis of all the looks, under one order.
pub(super) struct Search<'s, 'c> {
    record: &'s Record,
    lanes: &'s Lanes,
    order: &'s Order,
    context: &'s mut Context<'c>,
    /// All that matters is whether a look has several values.
    stops_at_several: bool,
    finds: Vec<Vec<Finds>>,
    /// By store, once known: the last of the results after it that bring its memory the same values.
    repeated_until: Vec<usize>,
    /// The look in hand, and whether it has used what a look later in the order finds.
    current: EventId,
    has_looked_ahead: bool,
}

/// Gathers what one look finds at one word, a store at a time.
#[derive(Default)]
struct Tally {
    values: ValueSet,
    first: Option<ValueSet>,
    differs: bool,
    /// Stores to blame if they differ: one still under way, and one of several that are over.
    pending: Option<usize>,
    settled: Option<usize>,
    problem: Option<Problem>,
}

impl Tally {
    fn add(&mut self, values: ValueSet) {
        self.values.add(&values);
        match &self.first {
            _ if values.is_empty() => {}
            Some(first) => self.differs |= *first != values,
            None => self.first = Some(values),
        }
    }

    fn problem(&self) -> Option<Problem> {
        let unordered = self.settled.filter(|_| !self.values.has_unknown).map(Problem::Unordered);
        self.problem.or(self.pending.map(Problem::Pending).or(unordered).filter(|_| self.differs))
    }

    fn has_own_race(&self) -> bool {
        self.values.has_several() && self.problem().is_some()
    }
}

impl<'s, 'c> Search<'s, 'c> {
    /// For each look, its runs. `None` once a limit is reached.
    pub fn run(
        record: &'s Record,
        lanes: &'s Lanes,
        order: &'s Order,
        stops_at_several: bool,
        context: &'s mut Context<'c>,
    ) -> Option<Vec<Vec<Finds>>> {
        let finds = vec![Vec::new(); record.looks.len()];
        let mut search = Self {
            record,
            lanes,
            order,
            context,
            stops_at_several,
            finds,
            repeated_until: Vec::new(),
            current: 0,
            has_looked_ahead: false,
        };
        let passed_on = record.graph.events.iter().enumerate().filter_map(|(event, happening)| {
            let look = record.looks.partition_point(|look| look.command < happening.command);
            record.looks.get(look).filter(|look| look.is_passed_on && look.first == event).map(|_| look)
        });
        let passed_on: Vec<usize> = passed_on.collect();
        // Racing transfers can feed each other. In one schedule a value passes through each at most once, so a round
        // for each look that looks ahead finds every value.
        for round in 0.. {
            let (mut looking_ahead, mut has_changed) = (0, false);
            for &look in &passed_on {
                has_changed |= search.update(look)?;
                looking_ahead += usize::from(std::mem::take(&mut search.has_looked_ahead));
            }
            if !has_changed || round >= looking_ahead {
                break;
            }
        }
        search.find_repeats();
        for look in (0..record.looks.len()).filter(|&look| !record.looks[look].is_passed_on) {
            search.update(look)?;
        }
        Some(search.finds)
    }

    /// Without a wait or a flush, a consumer can see the results of all earlier frames. Mostly they are alike.
    fn find_repeats(&mut self) {
        self.repeated_until = (0..self.record.stores.len()).collect();
        let mut next_results = FxHashMap::default();
        for (index, store) in self.record.stores.iter().enumerate().rev().filter(|(_, store)| store.space != Space::Gds)
        {
            let Content::Found(look) = store.content else { continue };
            let runs = |look: usize| self.finds[look].iter().map(|finds| (finds.end, &finds.values));
            if let Some((next, _)) =
                next_results.insert(store.space, (index, look)).filter(|next| runs(look).eq(runs(next.1)))
            {
                self.repeated_until[index] = self.repeated_until[next];
            }
        }
    }

    /// Whether anything changed.
    fn update(&mut self, index: usize) -> Option<bool> {
        let look = &self.record.looks[index];
        let size = look.space.length(self.context.scenario);
        let length = if look.is_passed_on { look.words.end - look.words.start } else { size };
        let (mut runs, mut offset) = (Vec::<Finds>::new(), 0);
        self.current = look.first;
        while offset < length {
            let mut alike = length - offset;
            let tally = self.word(look, offset, None, &mut alike)?;
            offset += alike;
            let (problem, values) = (tally.problem(), tally.values);
            runs.push(Finds { end: offset, values, problem });
        }
        Some(std::mem::replace(&mut self.finds[index], runs) != self.finds[index])
    }

    /// Only stores that can come before `deadline` count. Lowers `alike` to the number of words with this answer.
    fn word(&mut self, look: &Look, offset: u32, deadline: Option<EventId>, alike: &mut u32) -> Option<Tally> {
        let (record, order, word) = (self.record, self.order, look.words.start + offset);
        let (segment, left) = self.lanes.at(look.space, word);
        *alike = left.min(*alike);
        let flushes = self.lanes.flushes.iter().filter(|_| look.path == Path::Cache);
        let flushes: Vec<&Entry> =
            flushes.filter_map(|lane| lane.last(&|flush| order.is_before(flush.event, look.first))).collect();
        let is_settled = |store: &Entry| {
            if look.path == Path::Cache && record.is_result(&record.stores[store.index]) {
                flushes.iter().any(|flush| order.is_before(store.event, flush.event))
            } else {
                order.is_before(store.event, look.first)
            }
        };
        let is_in_time = |store: &Entry| {
            let is_after = |event| event == store.event || order.is_before(event, store.event);
            !is_after(look.last) && !deadline.is_some_and(is_after)
        };
        let settled: Vec<&Entry> = segment.stores.iter().filter_map(|lane| lane.last(&is_settled)).collect();
        let is_overwritten = |store: &Entry| settled.iter().any(|later| order.is_before(store.event, later.event));
        let work = 12 + 4 * (segment.stores.len() + 1) * (segment.shaders.len() + 1);
        record.commands[look.command].charge(self.context, 2 * work + flushes.len() * segment.stores.len())?;

        let mut tally = Tally::default();
        if settled.is_empty() {
            let (values, same) = look.space.initial(self.context.scenario, word);
            *alike = same.min(*alike);
            tally.add(values);
            tally.problem = (look.space == Space::Gds).then_some(Problem::NeverWritten);
        }
        for lane in &segment.stores {
            let (mut next, end) = (lane.count(&is_overwritten), lane.count(&is_in_time));
            while next < end && !(self.stops_at_several && tally.has_own_race()) {
                let entry = &lane.entries[next];
                let until = self.repeated_until.get(entry.index).copied().unwrap_or(0);
                let is_repeat = |other: &Entry| other.run <= entry.run || other.index <= until;
                next = if segment.shaders.is_empty() { lane.count(&is_repeat) } else { next + 1 };
                let (store, is_pending) = (&record.stores[entry.index], !is_settled(entry));
                let racing_sample = (is_pending && look.path == Path::Sample).then_some(look.first);
                let values = self.content(store, word - store.words.start, racing_sample, alike)?;
                let (values, partial) = self.counted(values, segment, store.event, look.first);
                if !is_pending {
                    tally.problem = tally.problem.or(partial);
                }
                let differed = tally.differs;
                tally.differs |= is_pending && partial.is_some();
                let size = values.ranges().len() + tally.values.ranges().len();
                tally.add(values);
                let is_to_blame = store.space == Space::Gds || record.is_result(store);
                if is_to_blame && is_pending && !(differed && tally.pending.is_some()) {
                    tally.pending = Some(entry.index);
                } else if is_to_blame && !is_pending && settled.len() > 1 {
                    tally.settled = Some(entry.index);
                }
                let command = &record.commands[look.command];
                if tally.values.ranges().len() > Limits::VALUE_RANGES && !self.stops_at_several {
                    self.context.reporter.stop_at(Limit::ValueRanges, self.context.scenario[command.statement].span);
                }
                command.charge(self.context, work + size)?;
            }
        }
        Some(tally)
    }

    /// What a store puts at this offset from its first word. A write that races with a sample cannot bring that sample
    /// anything which lands after it.
    fn content(&mut self, store: &Store, offset: u32, sample: Option<EventId>, alike: &mut u32) -> Option<ValueSet> {
        let (values, same) = match store.content {
            Content::Found(look) if sample.is_some() => {
                return Some(self.word(&self.record.looks[look], offset, sample, alike)?.values);
            }
            Content::Found(look) => {
                self.has_looked_ahead |= self.record.looks[look].first >= self.current;
                let finds = finds_at(&self.finds[look], offset);
                finds.map_or((ValueSet::default(), u32::MAX), |finds| (finds.values.clone(), finds.end - offset))
            }
            _ => self.record.plain_content(store, offset),
        };
        *alike = same.min(*alike);
        Some(values)
    }

    /// The values of a write, plus what the shaders can add between it and the sample.
    fn counted(
        &self,
        values: ValueSet,
        segment: &Segment,
        write: EventId,
        sample: EventId,
    ) -> (ValueSet, Option<Problem>) {
        if segment.shaders.is_empty() || values.ranges().is_empty() {
            return (values, None);
        }
        let order = self.order;
        // An end has only its own start before it, so "before the end" is "before the start" as well.
        let later_writes = segment.stores.iter().filter_map(|lane| {
            lane.entries.get(lane.count(&|other| !order.is_before(write, other.event))).map(|other| other.event)
        });
        let cutoffs: Vec<EventId> = later_writes.chain([sample]).collect();
        let (mut least, mut most, mut problem) = (0, 0, None);
        for lane in &segment.shaders {
            let end = lane.count(&|shader| !cutoffs.iter().any(|&cutoff| order.is_before(cutoff, shader.event)));
            let first = lane.count(&|shader| order.is_before(shader.event, write)).min(end);
            let first_whole = lane.count(&|shader| !order.is_before(write, shader.event)).clamp(first, end);
            let end_whole = lane.count(&|shader| order.is_before(shader.event, sample)).clamp(first_whole, end);
            let (all, whole) = (lane.sums(first..end), lane.sums(first_whole..end_whole));
            least += all[0] + whole[1];
            most += all[1] + whole[0];
            if let Some(partial) = (end_whole..end).chain((first..first_whole).rev()).next() {
                let write = self.record.graph.events[write].command;
                problem.get_or_insert(Problem::Shader { shader: lane.entries[partial].index, write });
            }
        }
        (values.plus(least, most), problem)
    }
}
