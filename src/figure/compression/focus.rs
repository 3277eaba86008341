//! Which subresource the pictures show.

use crate::d3d12::{Subresource, SubresourceBox};
use crate::finding::{ResourceId, Subject};
use crate::simulate::Analysis;
use crate::simulate::compression::{Action, Event};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Focus {
    pub resource: ResourceId,
    pub at: Subresource,
}

/// The resources that have pictures, in the order of their declarations.
pub fn targets(analysis: &Analysis) -> Vec<ResourceId> {
    let mut is_target = vec![false; analysis.scenario.resources.len()];
    analysis.compression.events(0..=u32::MAX).iter().for_each(|event| is_target[event.resource.index()] = true);
    (0..is_target.len()).filter(|&index| is_target[index]).map(ResourceId::new).collect()
}

/// The event with the lowest rank has most to show.
fn rank(event: &Event) -> u8 {
    match event.action {
        Action::Access { garbled: 1.., .. } => 0,
        _ if event.effort.passes != event.without_bits.passes => 1,
        _ if !event.effort.passes.is_empty() => 2,
        Action::Access { .. } if !event.leaves_plain => 3,
        Action::Access { usage, .. } if !usage.writes() => 4,
        _ if !event.leaves_plain => 5,
        _ => 6,
    }
}

impl Focus {
    /// The most telling subresource of the latest step that touched any, within the selection if that is a target.
    pub fn find(analysis: &Analysis, step: u32, selected: Option<Subject>) -> Option<Self> {
        let all = analysis.compression.events(0..=u32::MAX);
        let selected = selected.filter(|subject| all.iter().any(|event| event.resource == subject.resource));
        let part = |event: &Event| match selected {
            Some(subject) if subject.resource == event.resource => {
                subject.subresources.intersection(event.subresources)
            }
            Some(_) => None,
            None => Some(event.subresources),
        };
        let is_candidate = |event: &&Event| part(event).is_some();
        let past = analysis.compression.events(0..=step);
        let Some(nearest) = past.iter().rfind(is_candidate).or_else(|| all.iter().find(is_candidate)) else {
            return selected.map(|subject| Self { resource: subject.resource, at: subject.subresources.first });
        };
        let events = analysis.compression.events(nearest.step..=nearest.step);
        let event = events.iter().filter(is_candidate).min_by_key(|event| rank(event))?;
        Some(Self { resource: event.resource, at: part(event)?.first })
    }

    pub fn subject(self) -> Subject {
        Subject { resource: self.resource, subresources: SubresourceBox::single(self.at) }
    }
}
