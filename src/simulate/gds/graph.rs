//! The events of each command, and the rules of a legal schedule as edges between them.

use std::collections::VecDeque;
use std::ops::Range;

use rustc_hash::FxHashMap;

use super::{Action, Command, EventId, Pipe};
use crate::d3d12::{ReadMoment, choices};
use crate::finding::rules::gds::GdsFault::FenceNotInserted;
use crate::finding::{Finding, QueueId};
use crate::scenario::{self, Scenario};
use crate::simulate::context::Context;

choices! {
    /// In the order in which they happen within one tick.
    pub enum Phase {
        Start = "start",
        End = "end",
        Land = "land",
        Sample = "sample",
        /// A fence or a signal has seen all the earlier work out.
        Complete = "complete",
        /// A wait is over.
        Resume = "resume",
        Issue = "issue",
    }
}

#[derive(Clone, Debug)]
pub struct Event {
    pub command: usize,
    pub phase: Phase,
    /// Whatever follows an event of a chain also follows the earlier ones of that chain. Starts and completions have
    /// none: nobody asks what follows them.
    pub(super) chain: Option<usize>,
    edges: Range<usize>,
}

#[derive(Clone, Copy, Debug)]
pub struct Edge {
    pub from: EventId,
    /// The usual delay. Any other is as legal.
    pub ticks: u32,
    /// It stands for the back-pressure of much later work, which nothing promises.
    pub is_distance: bool,
}

#[derive(Debug, Default)]
pub struct Graph {
    /// Each comes after all that it waits for.
    pub events: Vec<Event>,
    edges: Vec<Edge>,
    pub(super) chains: usize,
}

const TICKS_TO_START: u32 = 2;
const TICKS_TO_FLUSH: u32 = 4;

#[derive(Default)]
struct Timeline {
    waiting: VecDeque<usize>,
    /// The last event of the command processor, and the ticks that it takes.
    last: Option<(EventId, u32)>,
    ends: Vec<(EventId, Pipe)>,
    /// How many of `ends` have been waited for: by each end-of-shader event, by fences and by drains.
    ends_sampled: [usize; 2],
    ends_fenced: usize,
    ends_drained: usize,
    /// By `ReadMoment`.
    last_sample: [Option<EventId>; 3],
    last_land: [Option<EventId>; 3],
    last_complete: Option<EventId>,
    /// The reads that are not yet far behind.
    near_reads: VecDeque<usize>,
}

/// What a command needs from other timelines.
#[derive(Clone, Copy, Default)]
struct Links {
    submit: Option<usize>,
    awaited: Option<usize>,
    is_recording: bool,
    is_built: bool,
}

struct Builder<'b> {
    graph: Graph,
    commands: &'b mut [Command],
    links: Vec<Links>,
    chains: FxHashMap<u32, usize>,
    timing: scenario::Timing,
}

impl Graph {
    pub fn edges_to(&self, event: EventId) -> &[Edge] {
        &self.edges[self.events[event].edges.clone()]
    }

    pub fn has_distance(&self) -> bool {
        self.edges.iter().any(|edge| edge.is_distance)
    }

    /// Also tells each command its events.
    pub(super) fn build(commands: &mut [Command], context: &mut Context<'_>) -> Self {
        let scenario = context.scenario;
        let mut timelines: Vec<Timeline> = scenario.queues.iter().map(|_| Timeline::default()).collect();
        for (index, command) in commands.iter().enumerate() {
            timelines[command.timeline.index()].waiting.push_back(index);
        }
        let links = link(commands, scenario);
        let mut builder =
            Builder { graph: Self::default(), commands, links, chains: FxHashMap::default(), timing: scenario.timing };
        loop {
            let built = builder.graph.events.len();
            timelines.iter_mut().for_each(|timeline| builder.advance(timeline, context));
            if builder.graph.events.len() > built {
                continue;
            }
            // Only a `wait_fence` can be stuck for good: the scheduler has let every other wait pass.
            let stuck = timelines.iter().filter_map(|timeline| timeline.waiting.front().copied());
            let is_fence = |index: usize| matches!(builder.commands[index].action, Action::WaitFence(_));
            let Some(index) = stuck.min_by_key(|&index| !is_fence(index)) else { return builder.graph };
            builder.links[index] = Links::default();
        }
    }
}

fn link(commands: &[Command], scenario: &Scenario) -> Vec<Links> {
    let mut links = vec![Links::default(); commands.len()];
    let mut submit = None;
    for (index, command) in commands.iter().enumerate().rev() {
        if command.action == Action::Submit {
            submit = Some(index);
        } else if command.timeline != QueueId::CPU {
            links[index].submit = submit;
        } else if let Some(end) = submit.map(|submit| commands[submit].statement)
            && let scenario::Command::End { opener } = scenario[end].command
        {
            links[index].is_recording = (opener..end).contains(&command.statement);
        }
    }
    let signals = commands.iter().enumerate().filter(|(_, command)| command.action == Action::Signal);
    let signals: FxHashMap<u32, usize> = signals.map(|(index, signal)| (signal.step, index)).collect();
    let mut inserted = vec![None; scenario.fences.len()];
    for (index, command) in commands.iter().enumerate() {
        match command.action {
            Action::InsertFence(fence) => inserted[fence.index()] = Some(index),
            Action::WaitFence(fence) => links[index].awaited = inserted[fence.index()],
            Action::Wait(Some(step)) => links[index].awaited = signals.get(&step).copied(),
            _ => {}
        }
    }
    links
}

impl Builder<'_> {
    /// Adds the commands of one timeline, up to one that waits for a command not yet added.
    fn advance(&mut self, timeline: &mut Timeline, context: &mut Context<'_>) {
        while let Some(&index) = timeline.waiting.front() {
            let Links { submit, awaited, .. } = self.links[index];
            if [submit, awaited].into_iter().flatten().any(|other| !self.links[other].is_built) {
                return;
            }
            if let (Action::WaitFence(fence), None) = (&self.commands[index].action, awaited)
                && !context.scenario.is_damaged
            {
                let finding = Finding::new(FenceNotInserted(*fence));
                context.reporter.report(self.commands[index].blame(context.scenario, finding));
            }
            self.add(timeline, index);
            self.links[index].is_built = true;
            timeline.waiting.pop_front();
        }
    }

    /// An edge to the event that is added next.
    fn after(&mut self, from: Option<EventId>, ticks: u32) {
        self.graph.edges.extend(from.map(|from| Edge { from, ticks, is_distance: false }));
    }

    fn after_ends(&mut self, ends: &[(EventId, Pipe)], covered: &mut usize, pipe: Option<Pipe>, ticks: u32) {
        for &(end, _) in ends[*covered..].iter().filter(|end| pipe.is_none_or(|pipe| pipe == end.1)) {
            self.after(Some(end), ticks);
        }
        *covered = ends.len();
    }

    /// `kind` tells the chains of one phase apart.
    fn event(&mut self, command: usize, phase: Phase, kind: u32) -> EventId {
        let family = if phase == Phase::Resume { Phase::Issue } else { phase };
        let chain = (!matches!(phase, Phase::Start | Phase::Complete)).then(|| {
            let (key, next) = (self.commands[command].timeline.0 << 8 | (family as u32) << 2 | kind, self.chains.len());
            *self.chains.entry(key).or_insert(next)
        });
        let first = self.graph.events.last().map_or(0, |last| last.edges.end);
        self.graph.chains = self.chains.len();
        self.graph.events.push(Event { command, phase, chain, edges: first..self.graph.edges.len() });
        self.graph.events.len() - 1
    }

    fn issue(&mut self, timeline: &mut Timeline, index: usize) -> EventId {
        let (links, ticks_before) = (self.links[index], self.commands[index].ticks_before);
        if let Some((last, ticks)) = timeline.last {
            self.after(Some(last), ticks);
        }
        self.after(links.submit.map(|submit| self.commands[submit].issue), 0);
        let is_far = |read: &mut usize| ticks_before - self.commands[*read].ticks_before >= self.timing.distance.into();
        while let Some(read) = timeline.near_reads.pop_front_if(is_far) {
            self.graph.edges.push(Edge { from: self.commands[read].end, ticks: 1, is_distance: true });
        }
        let issue = self.event(index, Phase::Issue, 0);
        let ticks = if self.commands[index].action == Action::Flush { TICKS_TO_FLUSH } else { 1 };
        timeline.last = Some((issue, if links.is_recording { 0 } else { ticks }));
        issue
    }

    fn add(&mut self, timeline: &mut Timeline, index: usize) {
        let issue = self.issue(timeline, index);
        let (begin, end) = match self.commands[index].action {
            Action::Work { pipe, ticks, .. } => {
                self.after(Some(issue), TICKS_TO_START);
                let start = self.event(index, Phase::Start, 0);
                self.after(Some(start), ticks);
                let end = self.event(index, Phase::End, pipe as u32);
                timeline.ends.push((end, pipe));
                (start, end)
            }
            Action::Read { moment, .. } => self.read(timeline, index, issue, moment).into(),
            Action::Signal | Action::InsertFence(_) => (issue, self.complete(timeline, index, issue)),
            Action::WaitIdle => {
                let complete = self.complete(timeline, index, issue);
                self.after(Some(complete), 0);
                (issue, self.resume(timeline, index, issue))
            }
            Action::WaitFence(_) | Action::Wait(_) => {
                self.after(self.links[index].awaited.map(|awaited| self.commands[awaited].end), 0);
                (issue, self.resume(timeline, index, issue))
            }
            Action::Drain => {
                self.after_ends(&timeline.ends, &mut timeline.ends_drained, None, 0);
                (issue, self.resume(timeline, index, issue))
            }
            _ => (issue, issue),
        };
        let command = &mut self.commands[index];
        (command.issue, command.begin, command.end) = (issue, begin, end);
    }

    /// Returns the sample and the landing.
    fn read(&mut self, timeline: &mut Timeline, index: usize, issue: EventId, moment: ReadMoment) -> [EventId; 2] {
        let kind = moment as usize;
        let mut sample = issue;
        if moment != ReadMoment::Top {
            let pipe = if moment == ReadMoment::AfterCompute { Pipe::Compute } else { Pipe::Graphics };
            self.after(Some(issue), 1);
            self.after(timeline.last_sample[kind], 0);
            self.after_ends(&timeline.ends, &mut timeline.ends_sampled[kind], Some(pipe), 1);
            sample = self.event(index, Phase::Sample, kind as u32);
        }
        self.after(Some(sample), self.timing.land);
        self.after(timeline.last_land[kind], 0);
        let land = self.event(index, Phase::Land, kind as u32);
        (timeline.last_sample[kind], timeline.last_land[kind]) = (Some(sample), Some(land));
        timeline.near_reads.push_back(index);
        [sample, land]
    }

    fn complete(&mut self, timeline: &mut Timeline, index: usize, issue: EventId) -> EventId {
        for earlier in [Some(issue), timeline.last_complete].into_iter().chain(timeline.last_land) {
            self.after(earlier, 0);
        }
        self.after_ends(&timeline.ends, &mut timeline.ends_fenced, None, 0);
        *timeline.last_complete.insert(self.event(index, Phase::Complete, 0))
    }

    fn resume(&mut self, timeline: &mut Timeline, index: usize, issue: EventId) -> EventId {
        self.after(Some(issue), 0);
        timeline.last.insert((self.event(index, Phase::Resume, 0), 1)).0
    }
}
