//! A run of the scenario without its states: which step names what, and in which round of its loops.

use crate::d3d12::{QueueKind, State, Usage};
use crate::finding::{Limits, QueueId, Reporter, StatementId};
use crate::scenario::{Barrier, Before, Command, Expected, Half, Scenario, Variables};
use crate::schedule::{self, Machine, Step, Use};
use crate::validate::command::Need;

#[derive(Clone, Copy)]
pub(super) struct Moment {
    pub statement: StatementId,
    pub timeline: QueueId,
    /// The same for all the steps of one submission, and for no other.
    pub submission: u32,
    /// As in `Scope`.
    pub render_pass: Option<StatementId>,
    round: u32,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    /// `None` where any state will do.
    Work(Option<Need>),
    /// A whole barrier. `barrier R -> AFTER` has no before state.
    Barrier { before: Option<State>, after: State },
    /// An `expect` line with a state.
    Expects(State),
    /// Any other transition. `None` if it cannot be read.
    Sets(Option<State>),
}

#[derive(Clone, Copy)]
pub(super) struct Event {
    /// The index of its moment.
    pub time: u32,
    pub used: Use,
    pub role: Role,
}

#[derive(Clone, Default)]
pub(super) struct History {
    /// In GPU order. Uses that no barrier could make valid are left out.
    pub events: Vec<Event>,
    /// Two queues read it with no fence between, so no barrier can stand between those reads.
    pub is_shared: bool,
}

pub(super) struct Recording {
    /// The steps and the `expect` lines, and for each step its index among them.
    moments: Vec<Moment>,
    steps: Vec<u32>,
    rounds: Vec<Variables>,
    /// By declaration.
    pub histories: Vec<History>,
}

struct Recorder<'a> {
    scenario: &'a Scenario,
    recording: Recording,
    /// By resource: the last read on each queue.
    last_reads: Vec<Vec<(QueueId, u32)>>,
    submission: u32,
}

impl Recording {
    pub fn new(scenario: &Scenario, limits: Limits) -> Self {
        let histories = vec![History::default(); scenario.declarations.len()];
        let recording = Self { moments: Vec::new(), steps: Vec::new(), rounds: Vec::new(), histories };
        let mut recorder =
            Recorder { scenario, recording, last_reads: vec![Vec::new(); scenario.resources.len()], submission: 0 };
        schedule::run(scenario, &mut Reporter::new(limits), &mut recorder);
        recorder.recording
    }

    pub fn moment(&self, step: u32) -> Option<&Moment> {
        self.steps.get(step.checked_sub(1)? as usize).map(|&time| &self.moments[time as usize])
    }

    pub fn moment_of(&self, event: &Event) -> Moment {
        self.moments[event.time as usize]
    }

    pub fn variables(&self, moment: &Moment) -> &Variables {
        &self.rounds[moment.round as usize]
    }
}

impl Recorder<'_> {
    fn role(&self, step: &Step<'_>, index: usize) -> Option<Role> {
        let (target, used) = (self.scenario.target, &step.uses[index]);
        let declaration = &self.scenario[used.resource];
        match *step.command {
            Command::Work(work) => {
                let binding = step.binding(self.scenario, work, index);
                let is_possible = step.refusal(self.scenario, work).is_none() && binding.check().is_none();
                (is_possible && !step.inherits(used)).then_some(Role::Work(binding.need))
            }
            Command::Barrier(barrier @ Barrier { half, .. }) => {
                Some(match (barrier.written_before(target), barrier.written_after(target)) {
                    (before, Some(after)) if half == Half::Whole && barrier.before != Before::Unreadable => {
                        Role::Barrier { before, after }
                    }
                    (_, after) => Role::Sets(after),
                })
            }
            Command::Expect(index) => {
                let mut claims = self.scenario.expectations[index as usize].claims.iter();
                claims.find_map(|claim| {
                    if let Some(Expected::State(state)) = claim.expected { Some(Role::Expects(state)) } else { None }
                })
            }
            Command::Present | Command::Cpu(_) => {
                let is_texture = !declaration.description.is_buffer();
                let is_reachable = declaration.is_described() && declaration.heap_type.is_cpu_visible();
                (is_texture && (used.usage == Usage::Present || is_reachable)).then_some(Role::Work(Some(Need::COMMON)))
            }
            Command::Execute { .. } | Command::Repeat { .. } | Command::For { .. } | Command::Pass { .. } => None,
            Command::Batch | Command::List | Command::End { .. } | Command::Signal(_) | Command::Wait(_) => None,
            Command::ResetAllocator => None,
            Command::Enhanced(..) => None,
            Command::UavBarrier | Command::AliasBarrier | Command::Release | Command::Gds(_) => None,
        }
    }

    fn note_read(&mut self, step: &Step<'_>, used: &Use) {
        let reads = &mut self.last_reads[used.resource.index()];
        let history = &mut self.recording.histories[self.scenario.resources[used.resource.index()].index()];
        history.is_shared |= reads.iter().any(|&(queue, read)| !step.clock.has_seen(queue, read));
        reads.retain(|&(queue, _)| queue != step.timeline);
        reads.push((step.timeline, step.number));
    }
}

impl Machine for Recorder<'_> {
    fn run(&mut self, step: &Step<'_>, _: &mut Reporter) {
        let stands_alone = step.queue.is_none() || matches!(step.command, Command::Execute { .. } | Command::Present);
        self.submission += u32::from(stands_alone && !matches!(step.command, Command::Gds(_)));
        if !step.is_numbered && !matches!(step.command, Command::Expect(_)) {
            return;
        }
        let time = self.recording.moments.len() as u32;
        if step.is_numbered {
            self.recording.steps.push(time);
        }
        if self.recording.rounds.last() != Some(&step.scope.variables) {
            self.recording.rounds.push(step.scope.variables);
        }
        let (statement, timeline, round) = (step.statement, step.timeline, self.recording.rounds.len() as u32 - 1);
        let (submission, render_pass) = (self.submission, step.scope.render_pass);
        self.recording.moments.push(Moment { statement, timeline, submission, render_pass, round });
        for (index, used) in step.uses.iter().enumerate() {
            let Some(role) = self.role(step, index) else { continue };
            let declaration = self.scenario.resources[used.resource.index()];
            self.recording.histories[declaration.index()].events.push(Event { time, used: *used, role });
            let is_read = matches!(role, Role::Work(Some(need)) if need.state.is_read_only());
            if is_read && step.queue.is_some_and(QueueKind::shares_states) {
                self.note_read(step, used);
            }
        }
    }
}
