//! Whether the targets of one draw fit each other.

use super::Part;
use crate::d3d12::{Dimension, spell_size};
use crate::finding::rules::{self, sources};
use crate::finding::{Basis, Finding, Severity};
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
    let finding = |case| Finding::new(rules::MISMATCHED_TARGETS).case(case).with("other", first.subject);
    if wanted.samples.max(1) != given.samples.max(1) {
        let finding = finding("samples").with("count", given.samples).with("other_count", wanted.samples);
        Some(finding.severity(Severity::Error).cite(Basis::Observed, &sources::GODOT_105599))
    } else if has_slices && first.slices() != target.slices() {
        Some(finding("slices").with("count", target.slices()).with("other_count", first.slices()))
    } else if is_sized && sizes_differ() {
        Some(finding("").with("size", spell_size(target.size())).with("other_size", spell_size(first.size())))
    } else {
        None
    }
}
