//! A use, in the terms of enhanced barriers.

use super::{Step, Use, side_of_use};
use crate::d3d12::{Accesses, BarrierSide, QueueKind, States, SyncScopes, Usage};
use crate::scenario::{Declaration, Scenario, Work, WorkKind};
use crate::validate::command::Need;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Extent {
    Read,
    /// A write that may leave some bytes alone.
    Part,
    /// The same by a copy, which is the one write that an ordinary texture allows beside a read.
    Region,
    Whole,
    /// It needs order but no data, and leaves nothing in flight.
    Discard,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Access {
    /// Of several scopes, any one will do: the scenario does not give the stage.
    pub scope: SyncScopes,
    /// One bit, or none for a discard that needs no particular layout.
    pub access: Accesses,
    pub extent: Extent,
    pub command: WorkKind,
    pub usage: Usage,
}

impl Access {
    /// `None` for the commands whose needs on a video queue are not documented.
    pub fn of(scenario: &Scenario, step: &Step<'_>, work: Work, used: &Use) -> Option<Self> {
        let queue = step.queue.filter(|queue| queue.is_video() == work.kind.is_video())?;
        let (command, usage) = (work.kind, used.usage);
        if usage == Usage::Discard {
            let state =
                Need::of(usage, command, queue, &scenario[used.resource]).map_or(States::COMMON, |need| need.state);
            let scope = SyncScopes::allowed_on(queue).expanded();
            return Some(Self {
                scope,
                access: BarrierSide::of(state).access,
                extent: Extent::Discard,
                command,
                usage,
            });
        }
        let BarrierSide { sync: mut scope, access, .. } = side_of_use(command, usage);
        let may_trace = || step.uses.iter().any(|other| other.usage == Usage::StructureRead);
        if command == WorkKind::Dispatch && scope == SyncScopes::COMPUTE_SHADING && may_trace() {
            scope |= SyncScopes::RAYTRACING;
        }
        let extent = match access.writes() {
            false => Extent::Read,
            true if work.surely_overwrites(&scenario[used.operand]) || usage == Usage::StructureBuild => Extent::Whole,
            true if command == WorkKind::Copy => Extent::Region,
            true => Extent::Part,
        };
        Some(Self { scope, access, extent, command, usage })
    }

    pub fn writes(&self) -> bool {
        self.extent != Extent::Read
    }

    /// Whether `later` needs no barrier after it.
    pub fn keeps_order_with(&self, later: &Self, declaration: &Declaration) -> bool {
        let is_known = !later.access.is_empty() && !self.access.is_empty();
        (is_known && self.access.keeps_order_with(later.access))
            || super::may_overlap(declaration, (self.command, self.usage), (later.command, later.usage))
    }

    /// The narrowest valid side of a barrier that covers it in each of its scopes.
    pub fn side(&self, queue: QueueKind) -> BarrierSide {
        let sync = if self.extent == Extent::Discard { SyncScopes::NONE } else { self.scope };
        BarrierSide { sync, access: self.access, layout: None }.paired(queue)
    }
}
