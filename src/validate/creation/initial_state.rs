//! The state that a resource is created in.

use super::{Creation, Faults};
use crate::d3d12::{Feature, HeapType, ResourceFlags as Flags, State, States, Target};
use crate::finding::rules::{CreationFault::*, *};
use crate::finding::{Finding, Focus};
use crate::syntax::Key;
use crate::validate::{feedback, states};

impl Creation<'_> {
    /// The state that the resource really starts in. `None` if the one asked for is itself at fault.
    pub fn first_state(&self) -> Option<State> {
        let asked = self.state?;
        let mut faults = Faults::default();
        self.check_initial_state(&mut faults);
        if faults.0.iter().any(Finding::is_error) {
            return None;
        }
        let is_kept = !self.description.is_loose()
            || self.target == Target::XboxOne
            || asked.access == States::RAYTRACING_ACCELERATION_STRUCTURE
            || self.heap.kind.is_staging();
        Some(if is_kept { asked } else { State::COMMON })
    }

    pub(super) fn check_initial_state(&self, faults: &mut Faults) {
        let Some(State { access: state, .. }) = self.state else { return };
        let (is_buffer, heap) = (self.description.is_buffer(), self.heap.kind);
        let is_structure = state == States::RAYTRACING_ACCELERATION_STRUCTURE;
        let flags = || states::check_flags(state, self.description.flags).filter(|_| !is_buffer && !is_structure);
        let feedback = || feedback::check_state(self.description, state);
        if let Some(finding) = states::check_value(state, self.target).or_else(flags).or_else(feedback) {
            faults.0.push(finding.focus(Focus::Option(Key::State)));
        } else if is_structure {
            let lacks_flag = !self.has(Flags::ALLOW_UNORDERED_ACCESS) && !faults.has(ACCELERATION_STRUCTURE_FLAG);
            faults.when(Key::State, !is_buffer, TextureAsStructure);
            faults.when(Key::State, heap != HeapType::Default, StructureHeap(heap));
            faults.when(Key::State, lacks_flag, StructureNeedsUav(Flags::ALLOW_UNORDERED_ACCESS));
            faults.when(Key::State, !self.device.has(Feature::RaytracingTier), RaytracingUnsupported);
        } else if is_buffer && heap.is_staging() {
            self.check_staging_state(state, faults);
        } else if is_buffer && heap == HeapType::Default && self.target == Target::Pc {
            let is_ignored = !state.is_common() && !faults.0.iter().any(Finding::is_error);
            faults.when(Key::State, is_ignored, InitialStateIgnored(state));
        }
    }

    fn check_staging_state(&self, state: States, faults: &mut Faults) {
        let portable = match self.heap.kind {
            HeapType::Upload => [States::generic_read(self.target), States::RESOLVE_SOURCE],
            _ => [States::COPY_DEST, States::RESOLVE_DEST],
        };
        let is_allowed = States::fixed_by(self.heap.kind).is_some_and(|allowed| allowed.contains(state));
        let fault = match (is_allowed, self.device.has_relaxed_staging_states()) {
            (false, _) => StagingStateRefused,
            (true, false) => StagingStateOnOldRuntime,
            (true, true) => UnportableStagingState,
        };
        let staging = StagingState { heap_type: self.heap.kind, state, needed: portable[0] };
        faults.when(Key::State, !portable.contains(&state), fault(staging));
    }
}
