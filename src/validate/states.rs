//! What makes one value of `D3D12_RESOURCE_STATES` invalid: by itself, on a queue, or for a set of flags.

use crate::d3d12::{Choice, QueueKind, ResourceFlags, States, Target};
use crate::finding::{Finding, rules};

#[inline]
pub fn check_value(states: States, target: Target) -> Option<Finding> {
    check_bits(states, target).or_else(|| check_combination(states))
}

#[inline]
pub fn check_bits(states: States, target: Target) -> Option<Finding> {
    let undefined = states - States::defined_on(target);
    (!undefined.is_empty()).then(|| {
        let finding = Finding::new(rules::UNDEFINED_STATE_BITS).with("bits", format!("{:#X}", undefined.bits()));
        let is_preserve = crate::d3d12::Preserve::from_bits(undefined.bits()).is_some();
        finding.case(if is_preserve { "preserve" } else { "" }).with("target", target.name())
    })
}

#[inline]
pub fn check_combination(states: States) -> Option<Finding> {
    (!states.is_valid_combination()).then(|| {
        let exclusive = (states & States::EXCLUSIVE).iter().next().unwrap_or_default();
        let others = states - exclusive;
        let case = if exclusive == States::RAYTRACING_ACCELERATION_STRUCTURE {
            "structure"
        } else if others.intersects(States::WRITES) {
            "writes"
        } else {
            ""
        };
        Finding::new(rules::INVALID_STATE_COMBINATION).case(case).with("exclusive", exclusive).with("others", others)
    })
}

#[inline]
pub fn check_queue(states: States, queue: QueueKind) -> Option<Finding> {
    let refused = states - States::allowed_on(queue);
    (!refused.is_empty()).then(|| {
        let case = if refused.intersects(States::VIDEO) { "video" } else { queue.name() };
        Finding::new(rules::STATE_NOT_ON_QUEUE).case(case).with("refused", refused)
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
    let finding = Finding::new(rules::STATE_NEEDS_FLAG);
    if missing.is_empty() {
        finding.case("denied").with("state", states & States::SHADER_RESOURCE).with("flag", forbidding)
    } else {
        let asking = states.iter().filter(|bit| bit.required_flags().intersects(missing));
        finding.with("state", asking.collect::<States>()).with("flag", missing)
    }
}
