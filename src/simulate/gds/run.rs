//! One legal schedule, in which every event takes the earliest tick that it can.

use std::cell::RefCell;
use std::ops::RangeInclusive;

use rustc_hash::FxHashMap;

use super::{Action, Content, EventId, Path, Phase, Record, Space, Store};
use crate::finding::QueueId;
use crate::scenario::{Scenario, ValueSet};

/// Ticks by which events are later than they need be. Only the end of a shader can be earlier.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Delays(Vec<(EventId, i64)>);

/// A point in a schedule: after the increments of a tick, and after so many events in all.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Moment {
    pub tick: i64,
    position: usize,
}

pub struct Run<'r> {
    pub record: &'r Record,
    pub scenario: &'r Scenario,
    /// By event: its tick without a delay of its own, and its moment.
    ready: Vec<i64>,
    moments: Vec<Moment>,
    /// The events as they happen.
    pub sequence: Vec<EventId>,
    /// By look and offset, since a value may be handed on through thousands of transfers.
    found: RefCell<FxHashMap<(usize, u32), ValueSet>>,
}

impl Delays {
    pub fn set(&mut self, event: EventId, ticks: i64) {
        self.0.retain(|delay| delay.0 != event);
        if ticks != 0 {
            self.0.push((event, ticks));
        }
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    fn of(&self, event: EventId) -> i64 {
        self.0.iter().find(|delay| delay.0 == event).map_or(0, |delay| delay.1)
    }
}

impl<'r> Run<'r> {
    pub fn new(record: &'r Record, scenario: &'r Scenario, delays: &Delays) -> Self {
        // Each event's tick, its rank within the tick, and its number, which keeps it behind what it waits for.
        let (mut keys, mut ready) = (Vec::<[i64; 3]>::new(), Vec::new());
        for (id, event) in record.graph.events.iter().enumerate() {
            let (edges, command) = (record.graph.edges_to(id), &record.commands[event.command]);
            let earliest = edges.iter().map(|edge| keys[edge.from][0] + i64::from(edge.ticks)).max().unwrap_or(0);
            let floor = if event.phase == Phase::End { keys[command.begin][0] } else { earliest };
            let class = if command.timeline == QueueId::CPU { Phase::Issue as i64 + 1 } else { event.phase as i64 };
            let own = [(earliest + delays.of(id)).max(floor), class << 32 | event.command as i64, 0];
            let [tick, rank, _] = edges.iter().map(|edge| keys[edge.from]).fold(own, Ord::max);
            keys.push([tick, rank, id as i64]);
            ready.push(earliest);
        }
        keys.sort_unstable();
        let mut moments = vec![Moment { tick: 0, position: 0 }; keys.len()];
        for (position, &[tick, _, event]) in keys.iter().enumerate() {
            moments[event as usize] = Moment { tick, position };
        }
        let sequence = keys.iter().map(|key| key[2] as usize).collect();
        Self { record, scenario, ready, moments, sequence, found: RefCell::default() }
    }

    pub fn tick(&self, event: EventId) -> i64 {
        self.moments[event].tick
    }

    /// The tick that the event takes when it has no delay of its own.
    pub fn ready(&self, event: EventId) -> i64 {
        self.ready[event]
    }

    /// Before the events of this tick.
    pub fn entering(&self, tick: i64) -> Moment {
        Moment { tick, position: self.sequence.partition_point(|&event| self.tick(event) < tick) }
    }

    pub fn leaving(&self, tick: i64) -> Moment {
        Moment { tick, ..self.entering(tick + 1) }
    }

    /// The ticks over which delaying an event changes its order with any of `others`. It may legally be later still.
    pub fn window(&self, event: EventId, others: &[EventId]) -> RangeInclusive<i64> {
        let happening = &self.record.graph.events[event];
        let last = if happening.phase == Phase::Start { self.record.commands[happening.command].end } else { event };
        let is_free = |&&other: &&EventId| other != event && other != last && !self.record.order.is_before(last, other);
        let latest = others.iter().filter(is_free).map(|&other| self.tick(other) + 1).max();
        self.ready(event)..=latest.unwrap_or(0).max(self.ready(event))
    }

    /// The event at which a look takes place here. A shader looks as it starts.
    pub fn event_of(&self, look: usize) -> EventId {
        let look = &self.record.looks[look];
        if look.path == Path::Cache { self.record.commands[look.command].begin } else { look.first }
    }

    /// The one value that a look finds in this schedule.
    pub fn found(&self, mut look: usize, mut offset: u32) -> ValueSet {
        let mut trail = Vec::new();
        let mut value = loop {
            if let Some(known) = self.found.borrow().get(&(look, offset)) {
                break known.clone();
            }
            let (at, moment) = (&self.record.looks[look], self.moments[self.event_of(look)]);
            let word = at.words.start + offset;
            let store = self.last_store(at.space, word, at.path, moment);
            trail.push(((look, offset), self.counted(store, word, moment)));
            match store {
                Some(&Store { content: Content::Found(source), ref words, .. }) => {
                    (look, offset) = (source, word - words.start)
                }
                _ => break self.stored(at.space, word, store),
            }
        };
        for (key, added) in trail.into_iter().rev() {
            value = value.plus(added, added);
            self.found.borrow_mut().insert(key, value.clone());
        }
        value
    }

    /// What a word holds for someone who takes this path to it.
    pub fn holds(&self, space: Space, word: u32, path: Path, moment: Moment) -> ValueSet {
        let store = self.last_store(space, word, path, moment);
        let added = self.counted(store, word, moment);
        self.stored(space, word, store).plus(added, added)
    }

    /// L2 is at its worst: it keeps the old line until a flush.
    pub fn last_store(&self, space: Space, word: u32, path: Path, moment: Moment) -> Option<&'r Store> {
        let record = self.record;
        let is_flush = |&event: &EventId| record.command_of_event(event).action == Action::Flush;
        let results_until = match path {
            Path::Cache => self.sequence[..moment.position].iter().rposition(is_flush).unwrap_or(0),
            _ => moment.position,
        };
        let position = |store: &&Store| self.moments[store.event].position;
        let stores = record.stores.iter().filter(|store| store.space == space && store.words.contains(&word));
        let has_arrived =
            |store: &&Store| position(store) < if record.is_result(store) { results_until } else { moment.position };
        stores.filter(has_arrived).max_by_key(position)
    }

    fn stored(&self, space: Space, word: u32, store: Option<&Store>) -> ValueSet {
        let Some(store) = store else { return space.initial(self.scenario, word).0 };
        match store.content {
            Content::Found(look) => self.found(look, word - store.words.start),
            _ => self.record.plain_content(store, word - store.words.start).0,
        }
    }

    /// What the shaders have added to a word of GDS since it was written.
    fn counted(&self, write: Option<&Store>, word: u32, until: Moment) -> i64 {
        let Some(write) = write.filter(|write| write.space == Space::Gds) else { return 0 };
        let mut sum = 0;
        for shader in &self.record.commands {
            for count in shader.counts().iter().filter(|count| count.words.contains(&word)) {
                let (start, end) = (self.tick(shader.begin), self.tick(shader.end));
                let added_by = |tick: i64| match tick {
                    _ if tick >= end => count.amount,
                    _ if tick <= start => 0,
                    _ => (i128::from(count.amount) * i128::from(tick - start) / i128::from(end - start)) as i64,
                };
                sum += added_by(until.tick) - added_by(self.tick(write.event));
            }
        }
        sum
    }
}
