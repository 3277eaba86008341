//! Which bytes of a heap each placed resource covers.

use crate::d3d12::States;
use crate::finding::{Finding, Reporter, ResourceId, rules};
use crate::scenario::{Placement, Scenario};

/// Raw bytes, with no padding: two resources that overlap here overlap on every driver.
#[derive(Clone, Copy, Debug)]
pub struct Extent {
    pub resource: ResourceId,
    pub start: u64,
    pub end: u64,
}

/// For each heap its resources, by start and then longest first.
pub fn extents_by_heap(scenario: &Scenario) -> Vec<Vec<Extent>> {
    let mut heaps = vec![Vec::new(); scenario.heaps.len()];
    for declaration in scenario.declarations.iter().filter(|declaration| !declaration.is_damaged) {
        if let Placement::Placed { heap, offset: start } = declaration.placement {
            let end = start.saturating_add(declaration.description.raw_bytes());
            heaps[heap.index()].extend(declaration.resources().filter(|_| start < end).map(|resource| Extent {
                resource,
                start,
                end,
            }));
        }
    }
    heaps.iter_mut().for_each(|extents| extents.sort_by_key(|extent| (extent.start, u64::MAX - extent.end)));
    heaps
}

/// An acceleration structure cannot share bytes with an ordinary buffer.
pub(super) fn check_structures(scenario: &Scenario, reporter: &mut Reporter) {
    for extents in extents_by_heap(scenario) {
        // The ordinary buffer, and the structure, that reach furthest so far.
        let mut furthest: [Option<Extent>; 2] = [None; 2];
        for extent in extents.into_iter().filter(|extent| scenario[extent.resource].description.is_buffer()) {
            let state = scenario[extent.resource].state.unwrap_or_default();
            let kind = usize::from(state.access == States::RAYTRACING_ACCELERATION_STRUCTURE);
            if let Some(other) = furthest[1 - kind].filter(|other| other.end > extent.start) {
                let (earlier, later) = (other.resource.min(extent.resource), other.resource.max(extent.resource));
                let finding = Finding::new(rules::ACCELERATION_STRUCTURE_OVERLAP).on(scenario[later].span);
                let finding = finding.with("resource", later).with("other", earlier);
                reporter.report(finding.because("related/declared", scenario[earlier].span, None));
            }
            furthest[kind] = furthest[kind].filter(|kept| kept.end >= extent.end).or(Some(extent));
        }
    }
}
