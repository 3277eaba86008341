//! What is wrong with a transition whatever state the resource is in.

use super::states;
use crate::d3d12::{QueueKind, State, States};
use crate::finding::rules::StateFault::*;
use crate::finding::{Finding, Focus};
use crate::scenario::{Declaration, Scenario};

pub struct Transition<'a> {
    pub scenario: &'a Scenario,
    pub declaration: &'a Declaration,
    pub queue: QueueKind,
    /// `None` where the barrier does not say, or cannot be read.
    pub before: Option<State>,
    pub after: Option<State>,
}

impl Transition<'_> {
    /// The first error or, without one, the first warning.
    #[inline]
    pub fn check(&self) -> Option<Finding> {
        let target = self.scenario.target;
        let fault = self
            .either_side(|side| states::check_bits(side, target))
            .or_else(|| self.either_side(states::check_combination))
            .or_else(|| self.either_side(|side| states::check_queue(side, self.queue)))
            .or_else(|| self.either_side(|side| self.flags(side)));
        if fault.is_some() {
            return fault;
        }
        let mut warning = None;
        for check in [Self::staging, Self::structure, Self::sameness, Self::sample_count] {
            match check(self) {
                Some(error) if error.is_error() => return Some(error),
                Some(milder) => warning = warning.or(Some(milder)),
                None => {}
            }
        }
        warning
    }

    /// Whether the after state is one that the resource can have at all.
    #[inline]
    pub fn valid_after(&self) -> Option<State> {
        self.after.filter(|after| {
            states::check_value(after.access, self.scenario.target).is_none() && self.flags(after.access).is_none()
        })
    }

    /// Upload and readback buffers and acceleration structures keep their state, whatever a barrier says.
    #[inline]
    pub fn changes_nothing(&self) -> bool {
        self.declaration.is_staging() || self.involves_structure()
    }

    fn named(&self) -> States {
        self.before.unwrap_or_default().access | self.after.unwrap_or_default().access
    }

    #[inline]
    fn either_side(&self, check: impl Fn(States) -> Option<Finding>) -> Option<Finding> {
        if let Some(finding) = self.before.and_then(|before| check(before.access)) {
            return Some(finding.focus(Focus::Before));
        }
        Some(check(self.after?.access)?.focus(Focus::After))
    }

    #[inline]
    fn flags(&self, side: States) -> Option<Finding> {
        let declaration = self.declaration;
        let finding =
            states::check_flags(side, declaration.description.flags).filter(|_| declaration.is_described())?;
        Some(finding.declared(declaration.span))
    }

    fn staging(&self) -> Option<Finding> {
        let declaration = self.declaration;
        let heap_type = declaration.heap_type;
        let allowed = States::fixed_by(heap_type).filter(|_| declaration.is_staging())?;
        let fault = if !allowed.contains(self.named()) {
            StagingBarrier { heap_type, refused: self.named() - allowed }
        } else if self.scenario.device.has_relaxed_staging_states() {
            NeedlessStagingBarrier(heap_type)
        } else {
            StagingBarrierOnOldRuntime(heap_type)
        };
        Some(Finding::new(fault).declared(declaration.span))
    }

    fn involves_structure(&self) -> bool {
        self.named().contains(States::RAYTRACING_ACCELERATION_STRUCTURE) || self.declaration.is_structure()
    }

    fn structure(&self) -> Option<Finding> {
        self.involves_structure().then(|| Finding::new(StructureBarrier))
    }

    fn sameness(&self) -> Option<Finding> {
        let state = self.before.filter(|&before| Some(before) == self.after)?;
        let fault = match state.access {
            States::UNORDERED_ACCESS => SameUavState,
            States::COMMON => SameCommonState,
            States::INDIRECT_ARGUMENT => SameIndirectState,
            _ => SameState,
        };
        Some(Finding::new(fault(state)).focus(Focus::After))
    }

    fn sample_count(&self) -> Option<Finding> {
        let (description, after) = (&self.declaration.description, self.after?.access);
        let is_multisampled = description.is_multisampled();
        let refused = if is_multisampled { States::RESOLVE_DEST } else { States::RESOLVE_SOURCE };
        let is_judged = || self.declaration.is_described() && !self.scenario.transcodes_feedback(self.declaration);
        (after.contains(refused) && !description.is_buffer() && is_judged()).then(|| {
            let fault = if is_multisampled { ResolveDestState(description.samples) } else { ResolveSourceState };
            Finding::new(fault).focus(Focus::After)
        })
    }
}
