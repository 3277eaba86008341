//! The end of a submission.

use super::{Cell, StateTracker};
use crate::d3d12::{QueueKind, State, States, Target};
use crate::finding::{OperandId, rules};
use crate::scenario::{Declaration, Kind};
use crate::schedule::Step;
use crate::simulate::context::Context;
use crate::simulate::{Cause, Decay, Origin, Status};

impl StateTracker {
    pub fn decay(&mut self, context: &mut Context<'_, '_>, step: &Step<'_>) {
        let scenario = context.scenario;
        for (resource, slots) in self.awaiting_decay.drain(..) {
            let declaration = &scenario[resource];
            let work = self.cells[resource.index()].update(slots, |slots, cell| {
                let before = cell.status;
                cell.awaits_decay = false;
                if let Some(split) = before.split {
                    if !declaration.description.is_loose() {
                        return;
                    }
                    context.reporter.report(split.finding(rules::SPLIT_ACROSS_DECAY, scenario, resource));
                    cell.status.split = None;
                }
                match fate(&cell.status, declaration, step.queue, scenario.target) {
                    Fate::Stays => {}
                    Fate::MayDecay => cell.if_decayed = Some(States::COMMON),
                    Fate::Decays(reason) => {
                        self.waste.decayed(&before.origin, step.statement);
                        cell.decay(reason, step);
                    }
                }
                context.show_change(step.number, resource, slots, &before, &cell.status);
            });
            context.reporter.spend(work);
        }
    }
}

enum Fate {
    Stays,
    /// It keeps its state, but a later line that counts on decay is not wrong.
    MayDecay,
    Decays(Decay),
}

fn fate(status: &Status, declaration: &Declaration, queue: Option<QueueKind>, target: Target) -> Fate {
    let access = status.state.unwrap_or_default().access;
    let is_promoted = status.origin.cause == Cause::Promotion;
    if access == States::RAYTRACING_ACCELERATION_STRUCTURE {
        Fate::Stays
    } else if declaration.description.is_loose() && (target == Target::Pc || is_promoted) {
        Fate::Decays(Decay::Loose)
    } else if queue == Some(QueueKind::Copy) {
        Fate::Decays(Decay::CopyQueue)
    } else if is_promoted && access.is_read_only() {
        Fate::Decays(Decay::Promoted)
    } else if declaration.description.is_loose() || declaration.kind == (Kind::Existing { is_ambiguous: true }) {
        Fate::MayDecay
    } else {
        Fate::Stays
    }
}

impl Cell {
    fn decay(&mut self, reason: Decay, step: &Step<'_>) {
        let mut status = self.status;
        if status.state.is_none_or(|state| !state.access.is_common()) {
            status.state = Some(State { access: States::COMMON, ..status.state.unwrap_or_default() });
            let (cause, operand) = (Cause::Decay(reason), OperandId::default());
            status.origin =
                Origin { cause, step: step.number, statement: step.statement, operand, timeline: step.timeline };
        }
        *self = Self::new(status);
    }
}
