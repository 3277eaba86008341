//! Picks out of a run the commands that bear on GDS.

use super::expect::{self, Asked};
use super::operands::Reading;
use super::{Action, Command, Count, Path, Pipe, Source, Space};
use crate::d3d12::Usage;
use crate::finding::{Limit, QueueId, ResourceId};
use crate::scenario::{self, Scenario, Work};
use crate::schedule::{Dependency, Reach, Step};
use crate::simulate::{context::Context, states::Applied};

const DEFAULT_TICKS: u32 = 20;
/// Commands that change no value are kept only for the picture, and only so many.
const MOST_BYSTANDERS: usize = 8192;
const WORK_PER_COMMAND: usize = 60;

#[derive(Clone, Default)]
struct Queue {
    ticks: u64,
    has_running_work: bool,
    has_unsubmitted: bool,
}

pub struct Collector {
    pub commands: Vec<Command>,
    pub(super) expectations: Vec<Asked>,
    pub is_abridged: bool,
    /// By declaration: a transfer or an `expect` names it, so its contents matter.
    is_watched: Vec<bool>,
    queues: Vec<Queue>,
    events: usize,
    room_for_bystanders: usize,
    /// The transition that is running has drained the shaders.
    is_drained: bool,
}

impl Collector {
    /// `None` for a scenario that has nothing to do with GDS.
    pub fn new(scenario: &Scenario, keeps_record: bool) -> Option<Self> {
        let counts = scenario.effects.iter().any(|effects| !effects.counters.is_empty());
        if scenario.gds_commands.is_empty() && !counts && !scenario.expectations.iter().any(expect::is_about_values) {
            return None;
        }
        let mut is_watched = vec![false; scenario.declarations.len()];
        for id in scenario.statement_ids() {
            let watches = match scenario[id].command {
                scenario::Command::Expect(index) => expect::is_about_values(&scenario.expectations[index as usize]),
                command => matches!(command, scenario::Command::Gds(_)),
            };
            scenario.operands_of(id).iter().for_each(|operand| is_watched[operand.declaration.index()] |= watches);
        }
        Some(Self {
            commands: Vec::new(),
            expectations: Vec::new(),
            is_abridged: false,
            is_watched,
            queues: vec![Queue::default(); scenario.queues.len()],
            events: 0,
            room_for_bystanders: if keeps_record { MOST_BYSTANDERS } else { 0 },
            is_drained: false,
        })
    }

    /// One resource of a barrier, before `step` is called for it.
    pub fn transition(&mut self, applied: &[Applied]) {
        self.is_drained |= applied.iter().any(|applied| applied.dependency().drains_shaders());
    }

    pub fn step(&mut self, context: &mut Context<'_>, step: &Step<'_>) {
        use scenario::Command::*;
        let mut reading = Reading { context, step, is_faulty: false };
        let action = match *step.command {
            Work(work) => self.work(&mut reading, work),
            Gds(index) => match reading.gds(index) {
                Some(action) => action,
                None => return,
            },
            Barrier(_) | UavBarrier | AliasBarrier | Enhanced(..) | End { .. } => {
                self.barrier(reading.context.scenario, step)
            }
            Signal(_) => Action::Signal,
            Wait(_) => Action::Wait(step.fence.and_then(|fence| fence.released_by)),
            Cpu(access) => match self.watched(reading.context.scenario, step, |_| true) {
                spaces if spaces.is_empty() => return,
                spaces if access.writes() => Action::MapWrite(spaces),
                spaces => Action::Map(spaces),
            },
            Expect(index) => return self.expectations.extend(Asked::of(context, step, index)),
            Execute { .. } | Repeat { .. } | For { .. } | Batch | Pass { .. } | List | Present => return,
            Release | ResetAllocator => return,
        };
        let command = Command {
            action,
            timeline: step.timeline,
            statement: step.statement,
            step: step.number,
            submitted: step.submitted,
            frame: step.scope.frame,
            ticks_before: self.queues[step.timeline.index()].ticks,
            is_faulty: reading.is_faulty,
            issue: 0,
            begin: 0,
            end: 0,
        };
        self.add(context, step, command);
    }

    /// What reaches only subresources has been shown to `transition`, with the states that it found.
    fn barrier(&mut self, scenario: &Scenario, step: &Step<'_>) -> Action {
        let drains = |dependency: Dependency| dependency.reach != Reach::Subresources && dependency.drains_shaders();
        let is_drained = std::mem::take(&mut self.is_drained) || step.dependency(scenario).is_some_and(drains);
        if is_drained { Action::Drain } else { Action::Barrier }
    }

    /// Adds the command, and the CPU's part in it.
    fn add(&mut self, context: &mut Context<'_>, step: &Step<'_>, command: Command) {
        let on_cpu = |action| Command { action, timeline: QueueId::CPU, ..command.clone() };
        let submits = matches!(step.command, scenario::Command::End { .. }) || step.fence.is_some();
        let submit = submits.then(|| on_cpu(Action::Submit));
        let (queue, count) = (&mut self.queues[step.timeline.index()], self.commands.len());
        let is_bystander = match command.action {
            Action::Work { ticks, pipe, .. } => {
                queue.ticks += if pipe == Pipe::Other { 0 } else { u64::from(ticks) };
                !command.involves_gds()
            }
            Action::Drain => !std::mem::take(&mut queue.has_running_work),
            Action::Write { ref words, source: Source::Copy(space) } => {
                self.commands.push(on_cpu(Action::Capture(space, words.len() as u32)));
                false
            }
            _ => command.action == Action::Barrier,
        };
        if is_bystander && self.room_for_bystanders == 0 {
            self.is_abridged = true;
        } else {
            self.room_for_bystanders -= usize::from(is_bystander);
            self.events += usize::from(command.involves_gds());
            queue.has_running_work |= matches!(command.action, Action::Work { .. });
            queue.has_unsubmitted = step.timeline != QueueId::CPU;
            self.commands.push(command);
        }
        if submits && std::mem::take(&mut queue.has_unsubmitted) {
            self.commands.extend(submit);
        }
        context.reporter.spend((self.commands.len() - count) * (WORK_PER_COMMAND + 4 * self.queues.len()));
        if self.events > context.reporter.limits.gds_events {
            context.reporter.stop_at(Limit::GdsEvents, step.span);
        }
    }

    fn watched(&self, scenario: &Scenario, step: &Step<'_>, is_wanted: impl Fn(Usage) -> bool) -> Vec<Space> {
        let is_watched = |resource: ResourceId| self.is_watched[scenario.resources[resource.index()].index()];
        let uses = step.uses.iter().filter(|used| is_watched(used.resource) && is_wanted(used.usage));
        uses.map(|used| Space::Buffer(used.resource)).collect()
    }

    fn work(&self, reading: &mut Reading<'_, '_>, work: Work) -> Action {
        let (scenario, step) = (reading.context.scenario, reading.step);
        let pipe = match work.kind {
            kind if kind.is_draw() => Pipe::Graphics,
            kind if kind.runs_shaders() => Pipe::Compute,
            _ => Pipe::Other,
        };
        let path_of = |usage: Usage| match usage {
            Usage::Indirect | Usage::Predicate => Some(Path::Processor),
            Usage::Unordered if pipe != Pipe::Other => Some(Path::Cache),
            _ => (!usage.writes()).then_some(Path::Cache),
        };
        let mut reads = Vec::new();
        for path in [Path::Processor, Path::Cache] {
            let spaces = self.watched(scenario, step, |usage| path_of(usage) == Some(path));
            reads.extend(spaces.into_iter().map(|space| (space, path)));
        }
        let (mut ticks, mut counts) = (DEFAULT_TICKS, Vec::new());
        if let Some(effects) = work.effects.map(|index| &scenario.effects[index as usize]) {
            ticks = effects.ticks.map_or(ticks, |ticks| reading.value(ticks).clamp(0, u32::MAX.into()) as u32);
            for counter in &effects.counters {
                let (words, amount) = (reading.words(counter.words), reading.number(counter.amount));
                counts.push(Count { words, amount: if counter.subtracts { -amount } else { amount } });
            }
        }
        let writes = self.watched(scenario, step, Usage::writes);
        reading.context.reporter.spend(WORK_PER_COMMAND * (counts.len() + reads.len() + writes.len()));
        Action::Work { pipe, ticks, counts, reads, writes }
    }
}
