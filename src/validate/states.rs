//! What makes one value of `D3D12_RESOURCE_STATES` invalid: by itself, on a queue, or for a set of flags.

use crate::d3d12::{Preserve, QueueKind, ResourceFlags, States, Target};
use crate::finding::rules::{Combination, StateFault::*};
use crate::finding::{Finding, Hex};

#[inline]
pub fn check_value(states: States, target: Target) -> Option<Finding> {
    check_bits(states, target).or_else(|| check_combination(states))
}

#[inline]
pub fn check_bits(states: States, target: Target) -> Option<Finding> {
    let undefined = states - States::defined_on(target);
    (!undefined.is_empty()).then(|| {
        let bits = Hex(undefined.bits().into());
        Finding::new(match Preserve::from_bits(undefined.bits()) {
            Some(_) => PreserveBitsOnPc { bits, target },
            None => UndefinedStateBits { bits, target },
        })
    })
}

#[inline]
pub fn check_combination(states: States) -> Option<Finding> {
    (!states.is_valid_combination()).then(|| {
        let exclusive = (states & States::EXCLUSIVE).iter().next().unwrap_or_default();
        let others = states - exclusive;
        let fault = if exclusive == States::RAYTRACING_ACCELERATION_STRUCTURE {
            StructureWithOthers
        } else if others.intersects(States::WRITES) {
            SeveralWrites
        } else {
            WriteWithReads
        };
        Finding::new(fault(Combination { exclusive, others }))
    })
}

#[inline]
pub fn check_queue(states: States, queue: QueueKind) -> Option<Finding> {
    let refused = states - States::allowed_on(queue);
    (!refused.is_empty()).then(|| {
        Finding::new(match queue {
            QueueKind::Compute if !refused.intersects(States::VIDEO) => StateNotOnCompute(refused),
            QueueKind::Copy if !refused.intersects(States::VIDEO) => StateNotOnCopy(refused),
            _ if queue.is_video() => StateNotOnVideo { refused, kind: queue, allowed: States::allowed_on(queue) },
            _ => VideoState(refused & States::VIDEO),
        })
    })
}

#[inline]
pub fn check_flags(states: States, flags: ResourceFlags) -> Option<Finding> {
    let (missing, forbidding) = (states.required_flags() - flags, states.forbidden_flags() & flags);
    if missing.is_empty() && forbidding.is_empty() {
        return None;
    }
    Some(flag_fault(states, missing, forbidding))
}

#[cold]
fn flag_fault(states: States, missing: ResourceFlags, forbidding: ResourceFlags) -> Finding {
    Finding::new(if missing.is_empty() {
        StateDenied { state: states & States::SHADER_RESOURCE, flag: forbidding }
    } else {
        let asking = states.iter().filter(|bit| bit.required_flags().intersects(missing));
        StateNeedsFlag { state: asking.collect(), flag: missing }
    })
}
