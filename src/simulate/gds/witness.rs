//! Evidence for a timing-dependent verdict: a second legal schedule with another result.

use std::collections::VecDeque;

use rustc_hash::FxHashSet;

use super::{Content, Delays, EventId, Look, Path, Record, Run, Space, Store};
use crate::scenario::{Scenario, ValueSet};
use crate::sort;

/// So many commands on either side of a suspect are tried as well.
const NEIGHBOURS: usize = 6;
/// Commands, which bounds the search where very many race.
const MOST_SUSPECTS: usize = 32;
/// Events scheduled, over all tries.
const BUDGET: usize = 3_000_000;

struct Search<'h> {
    usual: Run<'h>,
    look: usize,
    offset: u32,
    usual_value: ValueSet,
    suspects: Vec<EventId>,
    tries_left: usize,
}

impl Record {
    /// Delays under which a look finds something else than it does without any. `None` if the search finds none, which
    /// can happen where a set of values is wider than the truth.
    pub fn witness(&self, scenario: &Scenario, look: usize, offset: u32) -> Option<Delays> {
        let usual = Run::new(self, scenario, &Delays::default());
        let (usual_value, suspects) = (usual.found(look, offset), suspects(self, look, offset));
        let tries_left = BUDGET / self.graph.events.len();
        let mut search = Search { usual, look, offset, usual_value, suspects, tries_left };
        (1..=3).find_map(|depth| search.hold_back(&Delays::default(), depth).or_else(|| search.nudge(depth)))
    }
}

/// The events of every race that can change what the look finds, likeliest first. A value may be handed on through
/// many transfers, and each of the stores that a look can find may itself be the outcome of a race.
fn suspects(record: &Record, look: usize, offset: u32) -> Vec<EventId> {
    let (mut commands, mut open) = (Vec::new(), VecDeque::from([(look, offset)]));
    let mut seen = FxHashSet::default();
    while let Some((index, offset)) = open.pop_front().filter(|_| commands.len() < MOST_SUSPECTS) {
        let look = &record.looks[index];
        let word = look.words.start + offset;
        let stores = findable_stores(record, look, word);
        let shaders = racing_shaders(record, look, word, &stores);
        let is_settled = matches!(stores[..], [only] if record.order.is_before(only.event, look.first));
        if !is_settled || !shaders.is_empty() || look.path == Path::Cache {
            commands.push(look.command);
            commands.extend(shaders.into_iter().chain(stores.iter().map(|store| store.command)));
        }
        for store in stores {
            if let Content::Found(source) = store.content
                && seen.insert((source, word - store.words.start))
            {
                open.push_back((source, word - store.words.start));
            }
        }
    }
    let around =
        |&command: &usize| command.saturating_sub(NEIGHBOURS)..record.commands.len().min(command + NEIGHBOURS + 1);
    let mut events = Vec::new();
    for command in commands.iter().copied().chain(commands.iter().flat_map(around)).map(|index| &record.commands[index])
    {
        for event in [command.begin, command.end, command.issue] {
            if !events.contains(&event) {
                events.push(event);
            }
        }
    }
    events
}

/// The nearest stores to the word that are neither certainly later than the look nor certainly overwritten.
fn findable_stores<'r>(record: &'r Record, look: &Look, word: u32) -> Vec<&'r Store> {
    let is_before = |first, second| record.order.is_before(first, second);
    let is_in_reach =
        |store: &&Store| store.space == look.space && store.words.contains(&word) && !is_before(look.last, store.event);
    let mut stores: Vec<&Store> = record.stores.iter().filter(is_in_reach).collect();
    sort::by_key(&mut stores, |store| store.command.abs_diff(look.command));
    stores.truncate(MOST_SUSPECTS);
    // L2 can still hold a value that memory has lost.
    let is_overwritten = |store: &Store| {
        look.path != Path::Cache
            && stores.iter().any(|next| is_before(store.event, next.event) && is_before(next.event, look.first))
    };
    stores.iter().copied().filter(|store| !is_overwritten(store)).collect()
}

/// The nearest shaders that may be counting on the word while it is written or sampled.
fn racing_shaders(record: &Record, look: &Look, word: u32, writes: &[&Store]) -> Vec<usize> {
    let races = |&index: &usize| {
        let shader = &record.commands[index];
        let overlaps =
            |event| !record.order.is_before(event, shader.issue) && !record.order.is_before(shader.end, event);
        look.space == Space::Gds
            && shader.counts().iter().any(|count| count.words.contains(&word))
            && (overlaps(look.first) || writes.iter().any(|write| overlaps(write.event)))
    };
    let mut shaders: Vec<usize> = (0..record.commands.len()).filter(races).collect();
    sort::by_key(&mut shaders, |shader| shader.abs_diff(look.command));
    shaders.truncate(MOST_SUSPECTS);
    shaders
}

impl<'h> Search<'h> {
    fn schedule(&mut self, delays: &Delays) -> Option<Run<'h>> {
        self.tries_left = self.tries_left.checked_sub(1)?;
        Some(Run::new(self.usual.record, self.usual.scenario, delays))
    }

    /// Holds so many more events back, each until all that it could race with is over.
    fn hold_back(&mut self, delays: &Delays, depth: usize) -> Option<Delays> {
        let run = self.schedule(delays)?;
        if depth == 0 {
            return (run.found(self.look, self.offset) != self.usual_value).then(|| delays.clone());
        }
        self.suspects.clone().into_iter().find_map(|event| {
            let latest = *run.window(event, &self.suspects).end();
            let mut delays = delays.clone();
            delays.set(event, latest - run.ready(event));
            (latest > run.tick(event)).then(|| self.hold_back(&delays, depth - 1))?
        })
    }

    /// First moves one event just past another, for a value that shows only in between.
    fn nudge(&mut self, depth: usize) -> Option<Delays> {
        for event in self.suspects.clone() {
            for other in self.suspects.clone() {
                let (mut delays, ticks) = (Delays::default(), self.usual.tick(other) + 1 - self.usual.ready(event));
                delays.set(event, ticks);
                if let Some(found) = (ticks > 0).then(|| self.hold_back(&delays, depth - 1)).flatten() {
                    return Some(found);
                }
            }
        }
        None
    }
}
