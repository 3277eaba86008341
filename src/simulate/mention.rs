//! What the trackers of order remember: the commands that named a resource, and the dependencies that ran since.

use crate::d3d12::{BarrierSide, Usage};
use crate::finding::{Fault, Finding, QueueId, ResourceId, StatementId};
use crate::scenario::{Command, Scenario};
use crate::schedule::{Dependency, Purpose, Step, Use, may_overlap, side_of_use};

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Mention {
    pub step: u32,
    pub submitted: u32,
    pub timeline: QueueId,
    pub statement: StatementId,
    pub resource: ResourceId,
    pub usage: Usage,
}

impl Mention {
    pub fn of(step: &Step<'_>, &Use { resource, usage, .. }: &Use) -> Self {
        let &Step { number, submitted, timeline, statement, .. } = step;
        Self { step: number, submitted, timeline, statement, resource, usage }
    }

    /// No fence says that it has finished by this step.
    pub fn races_with(&self, step: &Step<'_>) -> bool {
        !step.clock.has_seen(self.timeline, self.step)
    }

    /// A finding that it caused.
    pub fn blame(&self, fault: impl Into<Fault>, label: &'static str, scenario: &Scenario) -> Finding {
        Finding::new(fault).because(label, scenario[self.statement].span, Some(self.step))
    }

    /// Whether one of these dependencies, each with the step at which it ran, orders it before `later`.
    pub fn precedes(&self, later: &Self, ran: &[Ran], needed: Purpose, scenario: &Scenario) -> bool {
        let mut since = ran.iter().filter(|(step, dependency)| *step > self.step && dependency.serves(needed));
        since.any(|(_, dependency)| {
            dependency.sides == [BarrierSide::ANY; 2]
                || dependency.orders(self.side(scenario), later.side(scenario), needed)
        })
    }

    pub fn may_overlap(&self, later: &Self, scenario: &Scenario) -> bool {
        let commands = (scenario[self.statement].command, scenario[later.statement].command);
        let (Command::Work(first), Command::Work(second)) = commands else { return false };
        may_overlap(&scenario[self.resource], (first.kind, self.usage), (second.kind, later.usage))
    }

    pub fn side(&self, scenario: &Scenario) -> BarrierSide {
        let Command::Work(work) = scenario[self.statement].command else { return BarrierSide::ANY };
        side_of_use(work.kind, self.usage)
    }
}

pub(super) type Ran = (u32, Dependency);

/// Only the last run of each dependency matters, so the list stays short.
pub(super) fn note_run(ran: &mut Vec<Ran>, step: &Step<'_>, dependency: Dependency) {
    ran.retain(|(_, earlier)| *earlier != dependency);
    ran.push((step.number, dependency));
}
