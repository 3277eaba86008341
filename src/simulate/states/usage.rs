//! A use of a resource: it finds the state that it needs, gains it by promotion, or fails.

use super::{Cell, StateTracker, Touch, Worst};
use crate::d3d12::{QueueKind, Slots, State, States, Usage};
use crate::finding::rules::StateFault::*;
use crate::finding::{Fault, Finding, Phrase, Subject};
use crate::schedule::{Step, Use, with_all_planes};
use crate::simulate::context::Context;
use crate::simulate::{Cause, Held, Origin};
use crate::validate::command::Need;

impl StateTracker {
    /// `need` is `None` where any state will do. Returns the worst finding, for the caller to report.
    #[inline]
    pub fn access(&mut self, context: &mut Context<'_>, step: &Step<'_>, used: &Use, need: Option<Need>) -> Worst {
        let touch = Touch::new(context.scenario, step, used);
        let mut worst = Worst::default();
        self.update(context, &touch, |slots, cell, waste| {
            waste.used(&touch, &cell.status, need);
            if let Some(split) = cell.status.split {
                worst.offer(slots, Some(split.blame(UseDuringSplit, touch.scenario)));
                return true;
            }
            worst.offer(slots, touch.enter_copy_queue(cell));
            if let Some(need) = need {
                worst.offer(slots, touch.meet(need, cell));
            }
            true
        });
        if let Some((slots, finding)) = worst.0.as_mut().filter(|_| used.usage.is_picture()) {
            // A second one, so that the first can stay in registers.
            self.compare_planes(&Touch::new(context.scenario, step, used), slots, need, finding);
        }
        worst
    }

    /// Makes the finding about the whole picture if its planes are alike, and names the plane if it is the only one
    /// at fault.
    #[cold]
    fn compare_planes(&self, touch: &Touch<'_>, slots: &Slots, need: Option<Need>, finding: &mut Finding) {
        let (shape, resource) = (touch.declaration.shape, touch.used.resource);
        let Some(part) = shape.boxes(slots.clone()).next().filter(|part| part.first.plane == part.last.plane) else {
            return;
        };
        let (Fault::State(WrongState(unmet) | NotPromotable(unmet)), Some(need)) = (&finding.fault, need) else {
            return;
        };
        let picture = with_all_planes(shape, part);
        let runs = shape.slots(picture).flat_map(|slots| self.statuses(resource, slots));
        let states: Vec<Option<State>> = runs.map(|(_, status)| status.state).collect();
        if states.iter().all(|&state| state == Some(unmet.found.actual)) {
            finding.resource = Some(Subject { resource, subresources: picture }.into());
        } else if states.iter().flatten().any(|state| need.is_met_by(state.access)) {
            let plane = Phrase(if part.first.plane == 0 { "plane/luma" } else { "plane/chroma" });
            let related = finding.related.clone();
            *finding = Finding::new(ForgottenPlane { unmet: unmet.clone(), plane });
            finding.related = related;
        }
    }
}

impl Touch<'_> {
    #[inline]
    fn meet(&self, need: Need, cell: &mut Cell) -> Option<Finding> {
        let state = cell.status.state?;
        if !need.is_met_by(state.access) {
            return self.promote(need, cell);
        }
        cell.if_decayed = cell.if_decayed.and_then(|decayed| self.after_decay(decayed, need));
        let direct_only = state.access - States::allowed_on(QueueKind::Compute);
        (self.step.queue == Some(QueueKind::Compute) && !self.may_be_loose && !direct_only.is_empty())
            .then(|| self.blame(ComputeReadsDirectState { refused: direct_only, found: self.found(cell) }, cell))
    }

    #[inline(never)]
    fn after_decay(&self, decayed: States, need: Need) -> Option<States> {
        self.behavior().after_use(Held { state: Some(decayed.into()), is_promoted: true }, need).map(Held::access)
    }

    #[inline(never)]
    fn promote(&self, need: Need, cell: &mut Cell) -> Option<Finding> {
        let is_forgiven = if need.state.is_common() { cell.forgives_common } else { need.is_met_by(cell.forgiven) };
        if is_forgiven {
            return None;
        }
        let held = cell.status.held();
        let promoted = self.behavior().after_use(held, need);
        let Some(access) = promoted.map(Held::access).or_else(|| self.after_decay(cell.if_decayed?, need)) else {
            cell.forgiven |= need.state;
            cell.forgives_common |= need.state.is_common();
            return Some(self.wrong_state(need, held.access(), cell));
        };
        let warning = self.reliance_on_option(cell, need.state, promoted.is_none());
        cell.status.state = held.with_access(access);
        cell.status.origin = Origin::of(Cause::Promotion, self.step, self.used.operand);
        cell.if_decayed = None;
        warning
    }

    #[cold]
    fn wrong_state(&self, need: Need, actual: States, cell: &Cell) -> Finding {
        let fault = if need.state == States::RAYTRACING_ACCELERATION_STRUCTURE {
            NotAStructure
        } else if actual == States::RAYTRACING_ACCELERATION_STRUCTURE {
            IsStructure
        } else if actual.is_common() {
            NotPromotable
        } else if need.state.intersects(States::SHADER_RESOURCE) && actual.intersects(States::SHADER_RESOURCE) {
            OtherStage
        } else {
            WrongState
        };
        let finding = self.unmet(fault, need.state, cell);
        // GPU-based validation sees only what is in a graphics command list.
        if matches!(self.used.usage, Usage::Present | Usage::Cpu) || self.is_on_video_queue() {
            finding.ids(&[538])
        } else {
            finding
        }
    }
}
