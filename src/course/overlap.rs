//! Whether two passes are free to run at the same time.
//!
//! On two timelines they are unless a fence orders them. On one queue they are unless something drains it between
//! them, and we assume that every dependency does that holds back any work, whatever its scopes.

use crate::finding::{Limits, QueueId, StatementId};
use crate::fix::Outline;
use crate::scenario::{Command, GdsCommand, Scenario};
use crate::schedule::Step;

type ByTimeline = [u32; Limits::TIMELINES];

#[derive(Default)]
struct Pair<'a> {
    names: [&'a str; 2],
    /// The last work of each pass, or 0.
    latest: [ByTimeline; 2],
    overlaps: bool,
}

pub(super) struct Overlaps<'a> {
    scenario: &'a Scenario,
    pairs: Vec<Pair<'a>>,
    outline: Outline,
    /// The work up to this step has finished before the timeline starts more.
    drained: ByTimeline,
    /// By fence, the step of its last `insert_fence`.
    inserted: Vec<u32>,
}

impl<'a> Overlaps<'a> {
    pub fn new(scenario: &'a Scenario, names: impl Iterator<Item = [&'a str; 2]>) -> Self {
        let outline = Outline::new(scenario);
        let pairs = names.map(|names| Pair { names, ..Pair::default() }).collect();
        Self { scenario, pairs, outline, drained: ByTimeline::default(), inserted: vec![0; scenario.fences.len()] }
    }

    /// Returns the work that it took.
    pub fn step(&mut self, step: &Step<'_>) -> usize {
        let drained = &mut self.drained[step.timeline.index()];
        if step.dependency(self.scenario).is_some_and(|dependency| dependency.holds_back_work()) {
            *drained = step.number;
        }
        match self.scenario.gds_command(step.statement) {
            Some(GdsCommand::WaitIdle) => *drained = step.number,
            Some(GdsCommand::InsertFence(fence)) => self.inserted[fence.index()] = step.number,
            Some(GdsCommand::WaitFence(fence)) => *drained = self.inserted[fence.index()].max(*drained),
            _ => {}
        }
        if !matches!(step.command, Command::Work(_) | Command::Cpu(_)) {
            return 0;
        }
        self.work(step);
        self.pairs.len()
    }

    fn work(&mut self, step: &Step<'_>) {
        let Self { scenario, outline, drained, .. } = self;
        let is_in = |wanted: &str| {
            let is_named = |pass: StatementId| matches!(scenario[pass].command, Command::Pass { name } if name.of(&scenario.text) == wanted);
            outline.around(step.statement).any(is_named)
        };
        let is_running = |(index, &earlier): (usize, &u32)| match QueueId::new(index) {
            timeline if timeline != step.timeline => !step.clock.has_seen(timeline, earlier),
            timeline => timeline != QueueId::CPU && earlier > drained[index],
        };
        for pair in &mut self.pairs {
            let sides = pair.names.map(is_in);
            pair.overlaps |= (0..2).any(|side| sides[side] && pair.latest[1 - side].iter().enumerate().any(is_running));
            for side in (0..2).filter(|&side| sides[side]) {
                pair.latest[side][step.timeline.index()] = step.number;
            }
        }
    }

    /// For each pair that cannot overlap, the key of the sentence that says why.
    pub fn shortfalls(self) -> impl Iterator<Item = Option<&'static str>> {
        self.pairs.into_iter().map(|pair| match pair.overlaps {
            true => None,
            false if pair.latest.contains(&ByTimeline::default()) => Some("overlap/no-pass"),
            false => Some("overlap/ordered"),
        })
    }
}
