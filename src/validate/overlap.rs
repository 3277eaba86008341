//! Which bytes of a heap each placed resource covers.

use crate::finding::rules::HeapFault::StructureOverlap;
use crate::finding::{Finding, Reporter, ResourceId};
use crate::scenario::{Command, Placement, Scenario};
use crate::sort;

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
    heaps.iter_mut().for_each(|extents| sort::by_key(extents, |extent| (extent.start, u64::MAX - extent.end)));
    heaps
}

/// An acceleration structure cannot share bytes with an ordinary buffer that exists at the same time.
pub(super) fn check_structures(scenario: &Scenario, reporter: &mut Reporter) {
    if !scenario.declarations.iter().any(|declaration| declaration.is_structure()) {
        return;
    }
    let mut released_at = vec![u32::MAX; scenario.declarations.len()];
    for release in scenario.statement_ids().filter(|&id| scenario[id].command == Command::Release) {
        scenario
            .operands_of(release)
            .iter()
            .for_each(|operand| released_at[operand.declaration.index()] = operand.span.start);
    }
    for mut buffers in extents_by_heap(scenario) {
        buffers.retain(|extent| scenario[extent.resource].description.is_buffer());
        for (index, first) in buffers.iter().enumerate() {
            for second in buffers[index + 1..].iter().take_while(|second| second.start < first.end) {
                let (earlier, later) = (first.resource.min(second.resource), first.resource.max(second.resource));
                reporter.spend(1);
                if !reporter.may_continue(scenario[later].span) {
                    return;
                }
                let coexist = released_at[scenario.resources[earlier.index()].index()] > scenario[later].span.start;
                if coexist && scenario[earlier].is_structure() != scenario[later].is_structure() {
                    let finding = Finding::new(StructureOverlap(earlier)).on(scenario[later].span).about(later);
                    reporter.report(finding.declared(scenario[earlier].span));
                }
            }
        }
    }
}
