//! Sampler feedback maps, whose contents only shaders, copies and transcodes can touch.

use super::Part;
use super::states::check_flags;
use crate::d3d12::{Description, Dimension, States, Usage};
use crate::finding::Finding;
use crate::finding::rules::{CommandFault::*, Transcode};
use crate::scenario::{Declaration, Stated, Work};

/// For a state that a map is created in, or that a barrier names. One that lacks a flag is left to that rule.
pub fn check_state(description: &Description, states: States) -> Option<Finding> {
    let refused = (states & States::all()) - States::FEEDBACK;
    (description.format.is_feedback() && !refused.is_empty() && check_flags(states, description.flags).is_none())
        .then(|| Finding::new(FeedbackState(refused)))
}

pub fn check_use(declaration: &Declaration, work: Work, usage: Usage) -> Option<Finding> {
    if !declaration.is_described() || !declaration.description.format.is_feedback() {
        return None;
    }
    let fault = match usage {
        Usage::CopySource | Usage::CopyDest if work.is_partial => FeedbackRegionCopy,
        _ if !States::FEEDBACK.contains(usage.state()?) => FeedbackUse,
        _ => return None,
    };
    Some(Finding::new(fault).declared(declaration.span))
}

/// A resolve from or to a map.
pub(super) fn check_transcode(map: Part<'_>, other: Part<'_>) -> Option<Finding> {
    let ends = Transcode { map: map.subject.resource, other: other.subject.resource };
    let (opaque, plain) = (map.description(), other.description());
    let fault = if plain.is_buffer() {
        (!opaque.format.is_min_mip_feedback() || opaque.array > 1).then_some(TranscodeBuffer(ends))?
    } else if plain.dimension != Dimension::Texture2d || plain.is_multisampled() || plain.format.is_feedback() {
        TranscodeShape(ends)
    } else if other.declaration.stated.contains(Stated::FORMAT) && plain.format.name != "R8_UINT" {
        TranscodeFormat { ends, format: plain.format }
    } else if opaque.array != plain.array {
        TranscodeSlices { ends, count: opaque.array, other_count: plain.array }
    } else {
        return None;
    };
    Some(Finding::new(fault).declared(other.declaration.span))
}
