//! Evidence for a timing-dependent verdict: a second legal schedule with another result.

use super::{Content, Delays, EventId, Problem, Record, Run};
use crate::scenario::{Scenario, ValueSet};

/// So many commands on either side of a suspect are tried as well.
const NEIGHBOURS: usize = 6;
/// Events scheduled, over all tries.
const BUDGET: usize = 3_000_000;

struct Hunt<'h> {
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
        let (usual_value, suspects) = (usual.found(look, offset), suspects(&usual, look, offset));
        let tries_left = BUDGET / self.graph.events.len();
        let mut hunt = Hunt { usual, look, offset, usual_value, suspects, tries_left };
        (1..=3).find_map(|depth| hunt.hold_back(&Delays::default(), depth).or_else(|| hunt.nudge(depth)))
    }
}

/// The events of the look and of what it races with, likeliest first. An inherited race is followed to its source.
fn suspects(run: &Run<'_>, mut index: usize, mut offset: u32) -> Vec<EventId> {
    let record = run.record;
    let mut commands = vec![record.looks[index].command];
    for _ in 0..record.looks.len() {
        let look = &record.looks[index];
        if let Some(problem) = look.outcome(offset).and_then(|outcome| outcome.problem) {
            commands.push(look.command);
            commands.extend(match problem {
                Problem::Shader { shader, write } => vec![shader, write],
                _ => Vec::from_iter(problem.store().map(|store| record.stores[store].command)),
            });
            break;
        }
        let word = look.words.start + offset;
        let store = run.last_store(look.space, word, look.path, run.leaving(run.tick(run.event_of(index))));
        let Some((Content::Found(source), first)) = store.map(|store| (store.content, store.words.start)) else {
            break;
        };
        (index, offset) = (source, word - first);
    }
    let around =
        |&command: &usize| command.saturating_sub(NEIGHBOURS)..record.commands.len().min(command + NEIGHBOURS + 1);
    let mut events = Vec::new();
    for command in commands.iter().copied().chain(commands.iter().flat_map(around)).map(|index| &record.commands[index])
    {
        for event in [command.begin, command.end, command.issue] {
            events.extend((!events.contains(&event)).then_some(event));
        }
    }
    events
}

impl<'h> Hunt<'h> {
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
