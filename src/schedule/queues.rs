//! What each timeline has been given, and running it.

use std::collections::VecDeque;

use super::fences::{Fence, Signal};
use super::structures::BottomLevels;
use super::{Clock, FenceEvent, Machine, Scope, Step, Use};
use crate::finding::rules::OrderFault::WaitForZero;
use crate::finding::{Finding, Limit, QueueId, Reporter, StatementId};
use crate::scenario::{Command, Scenario, Sync};

#[derive(Clone, Copy)]
pub(super) struct Item {
    pub statement: StatementId,
    pub submitted: u32,
    uses_end: u32,
    scope: u32,
}

/// The commands of one timeline that have not run yet.
#[derive(Default)]
pub(super) struct Backlog {
    items: Vec<Item>,
    next: usize,
    uses: Vec<Use>,
    scopes: Vec<Scope>,
    /// Which version of the scope is the last of `scopes`.
    scope_version: u64,
    /// What the CPU knew when it submitted an item, and the faults found then; both by `Item::submitted`.
    cpu_clocks: VecDeque<(u32, Clock)>,
    faults: VecDeque<(u32, Finding)>,
    pub clock: Clock,
    pub is_blocked: bool,
}

impl Backlog {
    pub fn waiting(&self) -> &[Item] {
        &self.items[self.next..]
    }

    pub fn scope_of(&self, item: &Item) -> &Scope {
        &self.scopes[item.scope as usize]
    }
}

pub(super) struct Queues<'a> {
    pub scenario: &'a Scenario,
    pub reporter: &'a mut Reporter,
    machine: &'a mut dyn Machine,
    pub backlogs: Vec<Backlog>,
    pub fences: Vec<Fence>,
    pub steps_run: u32,
    steps_recorded: usize,
    submitted: u32,
    scope_version: u64,
    bottom_levels: Option<BottomLevels>,
}

impl<'a> Queues<'a> {
    pub fn new(scenario: &'a Scenario, reporter: &'a mut Reporter, machine: &'a mut dyn Machine) -> Self {
        let backlogs = scenario.queues.iter().map(|_| Backlog::default()).collect();
        let fences = vec![Fence::default(); scenario.fences.len()];
        Self {
            scenario,
            reporter,
            machine,
            backlogs,
            fences,
            steps_run: 0,
            steps_recorded: 0,
            submitted: 0,
            scope_version: 0,
            bottom_levels: BottomLevels::new(scenario),
        }
    }

    pub fn scope_changed(&mut self) {
        self.scope_version += 1;
        self.reporter.spend(1);
    }

    #[inline]
    pub fn add_use(&mut self, timeline: QueueId, resource: Use) {
        self.reporter.spend(2);
        self.backlogs[timeline.index()].uses.push(resource);
    }

    /// Takes back the uses that have been added for the next item.
    pub fn take_uses(&mut self, timeline: QueueId) -> Vec<Use> {
        let backlog = &mut self.backlogs[timeline.index()];
        backlog.uses.split_off(backlog.items.last().map_or(0, |item| item.uses_end as usize))
    }

    #[cold]
    pub fn add_fault(&mut self, timeline: QueueId, finding: Finding) {
        self.reporter.spend(50);
        self.backlogs[timeline.index()].faults.push_back((self.submitted, finding));
    }

    /// Completes the item whose uses and faults have just been added.
    #[inline(always)]
    pub fn record(&mut self, timeline: QueueId, statement: StatementId, scope: &Scope) {
        let command = &self.scenario[statement].command;
        self.steps_recorded += usize::from(is_numbered(command));
        if self.steps_recorded > self.reporter.limits.steps {
            self.reporter.stop_at(Limit::Steps, self.scenario[statement].span);
        }
        if matches!(command, Command::Execute { .. } | Command::Signal(_) | Command::Wait(_) | Command::Present) {
            let cpu = self.backlogs[QueueId::CPU.index()].clock;
            self.reporter.spend(8);
            self.backlogs[timeline.index()].cpu_clocks.push_back((self.submitted, cpu));
        }
        let backlog = &mut self.backlogs[timeline.index()];
        if backlog.scopes.is_empty() || backlog.scope_version != self.scope_version {
            backlog.scopes.push(*scope);
            backlog.scope_version = self.scope_version;
        }
        let (uses_end, scope) = (backlog.uses.len() as u32, backlog.scopes.len() as u32 - 1);
        backlog.items.push(Item { statement, submitted: self.submitted, uses_end, scope });
        self.submitted += 1;
    }

    /// Starts on a long submission before it is complete, to keep the backlog in cache. That is the same as waiting,
    /// unless the CPU can act in the middle of recording, which only host memory lets it do.
    #[inline]
    pub fn run_ahead(&mut self, queue: QueueId) {
        if self.backlogs[queue.index()].items.len() >= 256 && self.scenario.hosts.is_empty() {
            self.submit(queue);
        }
    }

    pub fn submit(&mut self, timeline: QueueId) {
        if !self.backlogs[timeline.index()].is_blocked {
            self.drain(timeline);
        }
        while self.backlogs[QueueId::CPU.index()].is_blocked && !self.reporter.is_stopped() {
            self.break_deadlock(Some(QueueId::CPU));
        }
    }

    pub fn finish(&mut self) {
        while self.backlogs.iter().any(|backlog| backlog.is_blocked) && !self.reporter.is_stopped() {
            self.break_deadlock(None);
        }
    }

    pub fn drain(&mut self, timeline: QueueId) {
        self.backlogs[timeline.index()].is_blocked = false;
        while let Some(&item) = self.backlogs[timeline.index()].waiting().first() {
            let statement = &self.scenario[item.statement];
            if !self.reporter.may_continue(statement.span) {
                return;
            }
            match statement.command {
                Command::Signal(sync) => self.signal(timeline, item, sync),
                Command::Wait(sync) => {
                    if !self.wait(timeline, item, sync) {
                        self.backlogs[timeline.index()].is_blocked = true;
                        return;
                    }
                }
                _ => self.run_next(timeline, None),
            }
        }
        let backlog = &mut self.backlogs[timeline.index()];
        backlog.next = 0;
        backlog.items.clear();
        backlog.uses.clear();
        backlog.scopes.clear();
    }

    /// Hands the first waiting item to the machine.
    #[inline]
    pub fn run_next(&mut self, timeline: QueueId, fence: Option<FenceEvent>) {
        let backlog = &mut self.backlogs[timeline.index()];
        let item = backlog.items[backlog.next];
        let uses_start = backlog.next.checked_sub(1).map_or(0, |previous| backlog.items[previous].uses_end);
        backlog.next += 1;
        let statement = &self.scenario[item.statement];
        let is_numbered = is_numbered(&statement.command);
        if let Some((_, cpu)) = backlog.cpu_clocks.pop_front_if(|entry| entry.0 == item.submitted) {
            backlog.clock.join(&cpu);
        }
        if is_numbered {
            self.steps_run += 1;
            backlog.clock.advance(timeline, self.steps_run);
        }
        let scope = &backlog.scopes[item.scope as usize];
        (self.reporter.step, self.reporter.frame) = (Some(self.steps_run), scope.frame);
        while let Some((_, finding)) = backlog.faults.pop_front_if(|entry| entry.0 == item.submitted) {
            self.reporter.report(finding);
        }
        let (queue, mut uses) =
            (self.scenario[timeline].kind, &backlog.uses[uses_start as usize..item.uses_end as usize]);
        if let (Some(levels), Command::Work(work)) = (&mut self.bottom_levels, statement.command) {
            uses = levels.follow(work.kind, queue, uses, self.reporter);
        }
        let step = Step {
            number: self.steps_run,
            is_numbered,
            submitted: item.submitted,
            timeline,
            queue,
            statement: item.statement,
            span: statement.span,
            command: &statement.command,
            uses,
            scope,
            clock: &backlog.clock,
            fence,
        };
        self.machine.run(&step, self.reporter);
    }

    /// A value computed in a loop may fall below 0 in its first rounds, and then counts as 0.
    pub fn fence_value(&self, timeline: QueueId, item: &Item, sync: Sync) -> u64 {
        let scope = self.backlogs[timeline.index()].scope_of(item);
        self.scenario.expressions.value(sync.value, &scope.variables).max(0) as u64
    }

    /// The wait at which the timeline is blocked, and the value that it waits for.
    pub fn blocking_wait(&self, timeline: QueueId) -> Option<(Item, Sync, u64)> {
        let backlog = &self.backlogs[timeline.index()];
        let item = *backlog.waiting().first().filter(|_| backlog.is_blocked)?;
        let Command::Wait(sync) = self.scenario[item.statement].command else { return None };
        Some((item, sync, self.fence_value(timeline, &item, sync)))
    }

    pub fn timelines(&self) -> impl Iterator<Item = QueueId> + use<> {
        (0..self.backlogs.len()).map(QueueId::new)
    }

    #[inline(never)]
    fn signal(&mut self, timeline: QueueId, item: Item, sync: Sync) {
        let (value, span) = (self.fence_value(timeline, &item, sync), self.scenario[item.statement].span);
        self.run_next(timeline, Some(FenceEvent { value, released_by: None }));
        let signal =
            Signal { value, step: self.steps_run, timeline, span, clock: self.backlogs[timeline.index()].clock };
        if let Some(finding) = self.fences[sync.fence.index()].signal(sync.fence, signal) {
            self.reporter.report(finding.on(span));
        }
        while let Some(released) = self.first_released().filter(|_| !self.reporter.is_stopped()) {
            self.drain(released);
        }
    }

    fn first_released(&self) -> Option<QueueId> {
        let waits = self.timelines().filter_map(|timeline| Some((timeline, self.blocking_wait(timeline)?)));
        let released = waits.filter(|(_, (_, sync, value))| self.fences[sync.fence.index()].value() >= *value);
        released.min_by_key(|(_, (item, ..))| item.submitted).map(|(timeline, _)| timeline)
    }

    /// False if it has to block.
    #[inline(never)]
    fn wait(&mut self, timeline: QueueId, item: Item, sync: Sync) -> bool {
        let value = self.fence_value(timeline, &item, sync);
        let mut released_by = None;
        if value > 0 {
            let Some(signal) = self.fences[sync.fence.index()].signal_for(value) else { return false };
            self.backlogs[timeline.index()].clock.join(&signal.clock);
            released_by = Some(signal.step);
        }
        self.run_next(timeline, Some(FenceEvent { value, released_by }));
        if value == 0 && self.scenario.expressions.constant(sync.value).is_some() {
            self.reporter.report(Finding::new(WaitForZero(sync.fence)).on(self.scenario[item.statement].span));
        }
        true
    }
}

#[inline]
fn is_numbered(command: &Command) -> bool {
    !matches!(command, Command::Execute { .. } | Command::Batch | Command::List | Command::Expect(_))
}
