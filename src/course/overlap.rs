//! Whether two passes are free to run at the same time.
//!
//! On two timelines they are unless a fence orders them. On one queue they are unless something drains it between
//! them, and we assume that every legacy dependency does that holds back any work, whatever its scopes. An enhanced
//! barrier separates only the work in its scopes.

use crate::d3d12::{SyncScopes, Usage};
use crate::finding::{Limits, QueueId, StatementId};
use crate::fix::Outline;
use crate::scenario::{Command, GdsCommand, Half, Scenario};
use crate::schedule::{Dependency, Purpose, Step, side_of_use};

type ByTimeline = [u32; Limits::TIMELINES];

/// The last command of a pass with these scopes on this timeline.
struct Started {
    timeline: QueueId,
    step: u32,
    scopes: SyncScopes,
    /// The scopes that enhanced barriers hold back behind it, and whether the first half of a split waits for it.
    held: SyncScopes,
    is_in_split: bool,
}

impl Started {
    fn pass(&mut self, barrier: &Dependency) {
        let [waits, holds] = barrier.scopes();
        let is_awaited = waits.intersects(self.scopes | self.held) || (barrier.half == Half::End && self.is_in_split);
        self.is_in_split |= is_awaited && barrier.half == Half::Begin;
        self.held |= if is_awaited { holds } else { SyncScopes::NONE };
    }
}

/// Every scope in which a command works, whether or not it names a resource there.
fn scopes_of(step: &Step<'_>) -> SyncScopes {
    let Command::Work(work) = step.command else { return SyncScopes::NONE };
    let usages = step.uses.iter().map(|used| used.usage).chain(work.kind.runs_shaders().then_some(Usage::Unordered));
    let stages = if work.kind.is_draw() { SyncScopes::DRAW } else { SyncScopes::NONE };
    usages.fold(stages, |all, usage| all | side_of_use(work.kind, usage).sync).expanded()
}

#[derive(Default)]
struct Pair<'a> {
    names: [&'a str; 2],
    started: [Vec<Started>; 2],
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
        match step.dependency(self.scenario) {
            Some(barrier) if barrier.purpose == Purpose::Enhanced => {
                let started = self.pairs.iter_mut().flat_map(|pair| &mut pair.started).flatten();
                started.filter(|it| it.timeline == step.timeline).for_each(|it| it.pass(&barrier));
                return self.pairs.len();
            }
            Some(dependency) if dependency.holds_back_work() => *drained = step.number,
            _ => {}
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
        let (timeline, scopes) = (step.timeline, scopes_of(step));
        let is_running = |earlier: &Started| match earlier.timeline {
            other if other != timeline => !step.clock.has_seen(other, earlier.step),
            QueueId::CPU => false,
            _ => earlier.step > drained[timeline.index()] && !earlier.held.intersects(scopes),
        };
        for pair in &mut self.pairs {
            let sides = pair.names.map(is_in);
            pair.overlaps |= (0..2).any(|side| sides[side] && pair.started[1 - side].iter().any(is_running));
            for (started, _) in pair.started.iter_mut().zip(sides).filter(|(_, is_in)| *is_in) {
                started.retain(|earlier| (earlier.timeline, earlier.scopes) != (timeline, scopes));
                started.push(Started {
                    timeline,
                    step: step.number,
                    scopes,
                    held: SyncScopes::NONE,
                    is_in_split: false,
                });
            }
        }
    }

    /// For each pair that cannot overlap, the key of the sentence that says why.
    pub fn shortfalls(self) -> impl Iterator<Item = Option<&'static str>> {
        self.pairs.into_iter().map(|pair| match pair.overlaps {
            true => None,
            false if pair.started.iter().any(Vec::is_empty) => Some("overlap/no-pass"),
            false => Some("overlap/ordered"),
        })
    }
}
