//! The run of a scenario, as far as it concerns the chosen resources.

use super::Scope;
use crate::d3d12::{QueueKind, States};
use crate::finding::{DeclarationId, Reporter, StatementId};
use crate::scenario::{Command, Half, Scenario, Variables};
use crate::schedule::{self, Access, Machine, Step, Use};
use crate::syntax::Key;

#[derive(Clone, Copy)]
pub(super) enum Role {
    Work(Access),
    /// A present or the CPU.
    Outside,
    /// `before` is the state that is written, if any.
    Transition {
        before: Option<States>,
        after: States,
        half: Half,
    },
    UavBarrier,
    /// An `expect` about its state or layout.
    Expect,
}

/// One step, or one `expect` line.
pub(super) struct Event {
    pub statement: StatementId,
    pub step: u32,
    pub submission: u32,
    /// `None` on the CPU.
    pub queue: Option<QueueKind>,
    round: usize,
    /// Empty for a barrier that names no resource, an aliasing barrier, and work whose resources are not given.
    pub uses: Vec<(Use, Role)>,
}

#[derive(Default)]
pub(super) struct Events {
    pub list: Vec<Event>,
    rounds: Vec<Variables>,
}

impl Events {
    pub fn variables(&self, event: &Event) -> &Variables {
        &self.rounds[event.round]
    }
}

/// That of the resource, which for a bottom-level structure is not that of the operand.
pub(super) fn declaration_of(scenario: &Scenario, used: &Use) -> DeclarationId {
    scenario.resources[used.resource.index()]
}

struct Recorder<'a> {
    scenario: &'a Scenario,
    scope: &'a Scope,
    events: Events,
    submission: u32,
}

/// `None` if a limit stops the run.
pub(super) fn record(scenario: &Scenario, scope: &Scope, reporter: &mut Reporter) -> Option<Events> {
    let mut recorder = Recorder { scenario, scope, events: Events::default(), submission: 0 };
    schedule::run(scenario, reporter, &mut recorder);
    (!reporter.is_stopped()).then_some(recorder.events)
}

impl Recorder<'_> {
    fn role(&self, step: &Step<'_>, used: &Use) -> Option<Role> {
        let (scenario, target) = (self.scenario, self.scenario.target);
        match *step.command {
            Command::Work(work) if step.refusal(scenario, work).is_some() => None,
            Command::Work(work) => Access::of(scenario, step, work, used).map(Role::Work),
            Command::Barrier(barrier) => {
                let before = barrier.written_before(target).map(|state| state.access);
                Some(Role::Transition { before, after: barrier.written_after(target)?.access, half: barrier.half })
            }
            Command::UavBarrier => Some(Role::UavBarrier),
            Command::Present | Command::Cpu(_) => Some(Role::Outside),
            Command::Expect(index) => {
                let mut claims = scenario.expectations[index as usize].claims.iter();
                claims.any(|claim| matches!(claim.key, Key::State | Key::Layout)).then_some(Role::Expect)
            }
            Command::Execute { .. } | Command::Repeat { .. } | Command::For { .. } | Command::Pass { .. } => None,
            Command::Batch | Command::List | Command::End { .. } | Command::Signal(_) | Command::Wait(_) => None,
            Command::AliasBarrier | Command::Enhanced(..) | Command::Release | Command::ResetAllocator => None,
            Command::Gds(_) => None,
        }
    }
}

impl Machine for Recorder<'_> {
    fn run(&mut self, step: &Step<'_>, _: &mut Reporter) {
        self.submission += u32::from(matches!(step.command, Command::Execute { .. } | Command::End { .. }));
        let chosen = step.uses.iter().filter(|used| self.scope.has(declaration_of(self.scenario, used)));
        let uses: Vec<(Use, Role)> = chosen.filter_map(|used| Some((*used, self.role(step, used)?))).collect();
        let is_global = *step.command == Command::AliasBarrier
            || (step.uses.is_empty() && matches!(step.command, Command::UavBarrier | Command::Work(_)));
        if uses.is_empty() && !(is_global && self.scope.is_whole) {
            return;
        }
        let Events { list, rounds } = &mut self.events;
        if rounds.last() != Some(&step.scope.variables) {
            rounds.push(step.scope.variables);
        }
        let (statement, round) = (step.statement, rounds.len() - 1);
        list.push(Event { statement, step: step.number, submission: self.submission, queue: step.queue, round, uses });
    }
}
