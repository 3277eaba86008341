//! Whether the targets of one draw fit each other.

use super::Part;
use crate::d3d12::Dimension;
use crate::finding::Finding;
use crate::finding::rules::{Counts, StateFault::*};
use crate::scenario::Stated;

/// Holds a target against the draw's first render target.
pub fn check(first: Part<'_>, target: Part<'_>, is_depth: bool) -> Option<Finding> {
    let (wanted, given) = (first.description(), target.description());
    if wanted.is_buffer() || given.is_buffer() {
        return None;
    }
    // The slices of a view of a 3D texture are not in the scenario.
    let has_slices = wanted.dimension != Dimension::Texture3d && given.dimension != Dimension::Texture3d;
    let is_sized = (first.declaration.stated & target.declaration.stated).contains(Stated::SIZE);
    let sizes_differ = || {
        let mut sides = target.size().into_iter().zip(first.size()).take(2);
        sides.any(|(own, other)| own < other || (own > other && !is_depth))
    };
    let other = first.subject;
    Some(Finding::new(if wanted.samples.max(1) != given.samples.max(1) {
        TargetSamples(Counts { other, other_count: wanted.samples, count: given.samples })
    } else if has_slices && first.slices() != target.slices() {
        TargetSlices(Counts { other, other_count: first.slices(), count: target.slices() })
    } else if is_sized && sizes_differ() {
        TargetSizes(target.sizes_beside(&first))
    } else {
        return None;
    }))
}
