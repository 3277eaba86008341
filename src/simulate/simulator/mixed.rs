//! Shares a step between the legacy rules and those of enhanced barriers, subresource by subresource.

use super::Trackers;
use crate::d3d12::{BarrierType, Usage};
use crate::scenario::{Command, Work};
use crate::schedule::{Step, Use};
use crate::simulate::Worst;
use crate::simulate::context::Context;
use crate::simulate::enhanced::check_conflict;
use crate::simulate::races::Effect;
use crate::validate::command::Need;
use crate::validate::enhanced::check_structure_use;

impl Trackers {
    /// What the enhanced rules do with a step before the legacy ones see it.
    #[inline(never)]
    pub(super) fn begin_mixed(&mut self, context: &mut Context<'_>, step: &Step<'_>) {
        let Some(enhanced) = &mut self.enhanced else { return };
        match *step.command {
            Command::Barrier(barrier) => {
                step.uses.iter().for_each(|used| enhanced.transition(context, step, used, barrier, &mut self.states));
            }
            Command::UavBarrier | Command::AliasBarrier => enhanced.legacy_ordering(context, step),
            Command::Work(_) => enhanced.begin_work(context, step),
            Command::End { .. } => enhanced.end_submission(context, step, &mut self.states),
            Command::Execute { .. } | Command::Repeat { .. } | Command::For { .. } | Command::Pass { .. } => {}
            Command::Batch | Command::List | Command::Signal(_) | Command::Wait(_) | Command::Enhanced(..) => {}
            Command::Present | Command::Cpu(_) | Command::Release | Command::ResetAllocator => {}
            Command::Expect(_) | Command::Gds(_) => {}
        }
    }

    #[inline(never)]
    pub(super) fn enhanced_barrier(&mut self, context: &mut Context<'_>, step: &Step<'_>, kind: BarrierType) {
        let Some(enhanced) = &mut self.enhanced else { return };
        if step.uses.is_empty() {
            enhanced.unnamed_barrier(context, step, kind);
        }
        for used in step.uses {
            let outcome = enhanced.barrier(context, step, used, kind, &mut self.states);
            if let Some(races) = self.races.as_mut().filter(|_| outcome.writes) {
                context.slots(used).for_each(|slots| races.access(context, step, used, slots, Effect::Transition));
            }
            if outcome.initializes && outcome.writes {
                let discard = Use { usage: Usage::Discard, ..*used };
                self.aliasing.access(context, step, &discard, true, &self.global, Some(enhanced));
            } else if outcome.initializes {
                self.aliasing.assume_initialized(context, step, used);
            }
        }
    }

    /// Returns the worst finding of the legacy rules. The others are reported here.
    #[inline(never)]
    pub(super) fn mixed_access(
        &mut self,
        context: &mut Context<'_>,
        step: &Step<'_>,
        used: &Use,
        work: Work,
        need: Option<Need>,
    ) -> Worst {
        let (declaration, mut worst) = (&context.scenario[used.resource], Worst::default());
        let Some(enhanced) = &mut self.enhanced else { return worst };
        if enhanced.repeats_read(context, step, used, work) {
            return worst;
        }
        let parts = enhanced.legacy_parts(context, used);
        if let Some(finding) = check_structure_use(declaration, used.usage).filter(|_| parts.is_empty()) {
            return Worst(Some((declaration.shape.all(), finding)));
        }
        let is_ordered = enhanced.access(context, step, used, work, &mut self.states);
        for part in parts.iter().filter(|_| !declaration.is_staging()) {
            if let Some((slots, finding)) = self.states.access(context, step, part, need).0 {
                worst.offer(&slots, Some(finding));
            }
            self.uav.access(context, step, part, &self.global, is_ordered);
        }
        worst
    }

    /// False if the legacy rules judge the second access of one command to what it writes.
    pub(super) fn judges_conflict(
        &mut self,
        context: &mut Context<'_>,
        step: &Step<'_>,
        other: &Use,
        work: Work,
        written: Usage,
    ) -> bool {
        let Some(enhanced) = self.enhanced.as_mut().filter(|it| it.legacy_parts(context, other).is_empty()) else {
            return false;
        };
        if let Some(finding) = check_conflict(&context.scenario[other.resource], work, written, other.usage) {
            if finding.is_error() {
                enhanced.forget(context, step, other, &mut self.states);
                self.faulty.push(other.resource);
            }
            context.fault(step, other, finding);
        }
        true
    }

    /// For a present or the CPU. True if that is an error.
    pub(super) fn lacks_common(
        &mut self,
        context: &mut Context<'_>,
        step: &Step<'_>,
        used: &Use,
        writes: bool,
    ) -> bool {
        let (mut parts, mut is_error) = (vec![*used], false);
        if let Some(enhanced) = &mut self.enhanced {
            parts = enhanced.legacy_parts(context, used);
            is_error = enhanced.outside_access(context, step, used, writes, &mut self.states);
        }
        for part in &parts {
            is_error |= self.states.access(context, step, part, Some(Need::COMMON)).report(context, step, part);
        }
        is_error
    }
}
