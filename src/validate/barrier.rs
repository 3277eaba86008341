//! What is wrong with a transition whatever state the resource is in.

use super::states;
use crate::d3d12::{QueueKind, State, States};
use crate::finding::{Finding, Focus, Severity, rules};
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
        Some(finding.because("related/declared", declaration.span, None))
    }

    fn staging(&self) -> Option<Finding> {
        let declaration = self.declaration;
        let allowed = States::fixed_by(declaration.heap_type).filter(|_| declaration.is_staging())?;
        let finding = Finding::new(rules::STAGING_BUFFER_BARRIER)
            .with("heap_type", crate::d3d12::Choice::name(declaration.heap_type));
        let finding = finding.because("related/declared", declaration.span, None);
        Some(if !allowed.contains(self.named()) {
            finding.with("refused", self.named() - allowed)
        } else if self.scenario.device.has_relaxed_staging_states() {
            finding.case("needless").severity(Severity::Warning)
        } else {
            finding.case("old-runtime")
        })
    }

    fn involves_structure(&self) -> bool {
        self.named().contains(States::RAYTRACING_ACCELERATION_STRUCTURE) || self.declaration.is_structure()
    }

    fn structure(&self) -> Option<Finding> {
        self.involves_structure().then(|| Finding::new(rules::ACCELERATION_STRUCTURE_BARRIER))
    }

    fn sameness(&self) -> Option<Finding> {
        let state = self.before.filter(|&before| Some(before) == self.after)?;
        let case = match state.access {
            States::UNORDERED_ACCESS => "uav",
            States::COMMON => "common",
            States::INDIRECT_ARGUMENT => "predication",
            _ => "",
        };
        Some(Finding::new(rules::SAME_BEFORE_AND_AFTER).case(case).focus(Focus::After).with("state", state))
    }

    fn sample_count(&self) -> Option<Finding> {
        let (description, after) = (&self.declaration.description, self.after?.access);
        let (refused, case, severity) = match description.is_multisampled() {
            true => (States::RESOLVE_DEST, "", Severity::Error),
            false => (States::RESOLVE_SOURCE, "source", Severity::Warning),
        };
        (after.contains(refused) && !description.is_buffer() && self.declaration.is_described()).then(|| {
            let finding = Finding::new(rules::RESOLVE_STATE_SAMPLE_COUNT).case(case).severity(severity);
            finding.focus(Focus::After).with("samples", description.samples)
        })
    }
}
