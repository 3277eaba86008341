//! The end of a submission.

use super::{Cell, StateTracker};
use crate::d3d12::{QueueKind, State, States, Target};
use crate::finding::OperandId;
use crate::finding::rules::StateFault::BeginBeforeDecay;
use crate::scenario::Declaration;
use crate::schedule::Step;
use crate::simulate::context::Context;
use crate::simulate::{Cause, Decay, Origin};

impl StateTracker {
    #[inline(never)]
    pub fn decay(&mut self, context: &mut Context<'_, '_>, step: &Step<'_>) {
        let scenario = context.scenario;
        self.last_end = step.number;
        for (resource, slots) in self.awaiting_decay.drain(..) {
            let declaration = &scenario[resource];
            let work = self.cells[resource.index()].update(slots, |slots, cell| {
                let before = cell.status;
                cell.awaits_decay = false;
                if let Some(split) = before.split {
                    if !declaration.description.is_loose() {
                        return;
                    }
                    context.reporter.report(split.finding(BeginBeforeDecay, scenario, resource));
                    cell.status.split = None;
                }
                let (access, is_promoted) =
                    (before.state.unwrap_or_default().access, before.origin.cause == Cause::Promotion);
                if let Some(reason) = decays(access, is_promoted, declaration, step.queue, scenario.target) {
                    self.waste.decayed(&before.origin, step.statement);
                    cell.decay(reason, step);
                }
                context.show_change(step.number, resource, slots, &before, &cell.status);
            });
            context.reporter.spend(work);
        }
    }
}

/// Whether, and why, a state returns to `COMMON` when a submission that touched it ends.
pub fn decays(
    access: States,
    is_promoted: bool,
    declaration: &Declaration,
    queue: Option<QueueKind>,
    target: Target,
) -> Option<Decay> {
    if access == States::RAYTRACING_ACCELERATION_STRUCTURE {
        None
    } else if declaration.description.is_loose() && (target == Target::Pc || is_promoted) {
        Some(Decay::Loose)
    } else if queue == Some(QueueKind::Copy) {
        Some(Decay::CopyQueue)
    } else {
        (is_promoted && access.is_read_only()).then_some(Decay::Promoted)
    }
}

impl Cell {
    fn decay(&mut self, reason: Decay, step: &Step<'_>) {
        let mut status = self.status;
        let left_in = match status.state {
            Some(state) if reason == Decay::Loose && status.origin.cause == Cause::Barrier => state.access,
            _ => self.left_in,
        };
        if status.state.is_none_or(|state| !state.access.is_common()) {
            status.state = Some(State { access: States::COMMON, ..status.state.unwrap_or_default() });
            let (cause, operand) = (Cause::Decay(reason), OperandId::default());
            status.origin =
                Origin { cause, step: step.number, statement: step.statement, operand, timeline: step.timeline };
        }
        *self = Self { left_in, ..Self::new(status) };
    }
}
