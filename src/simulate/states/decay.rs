//! The end of a submission.

use super::{Cell, StateTracker};
use crate::finding::OperandId;
use crate::finding::rules::StateFault::BeginBeforeDecay;
use crate::schedule::Step;
use crate::simulate::context::Context;
use crate::simulate::{Behavior, Cause, Decay, Origin};

impl StateTracker {
    #[inline(never)]
    pub fn decay(&mut self, context: &mut Context<'_>, step: &Step<'_>) {
        let scenario = context.scenario;
        self.last_end = step.number;
        for (resource, slots) in self.awaiting_decay.drain(..) {
            let behavior = Behavior::of(&scenario[resource], scenario.target, step.queue);
            let work = self.cells[resource.index()].update(slots, |slots, cell| {
                let before = cell.status;
                if !std::mem::take(&mut cell.awaits_decay) {
                    return;
                }
                if let Some(split) = before.split {
                    if !behavior.is_loose {
                        return;
                    }
                    context.reporter.report(split.finding(BeginBeforeDecay, scenario, resource));
                    cell.status.split = None;
                }
                if let Some((decayed, reason)) = behavior.after_submission(before.held()) {
                    self.waste.decayed(&before.origin, step.statement);
                    let was_set = reason == Decay::Loose && before.origin.cause == Cause::Barrier;
                    let left_in = before.state.filter(|_| was_set).map_or(cell.left_in, |state| state.access);
                    *cell = Cell { left_in, ..Cell::new(cell.status) };
                    if decayed.state != before.state {
                        cell.status.state = decayed.state;
                        cell.status.origin = Origin::of(Cause::Decay(reason), step, OperandId::default());
                    }
                }
                context.show_change(step.number, resource, slots, &before, &cell.status);
            });
            context.reporter.spend(work);
        }
    }
}
