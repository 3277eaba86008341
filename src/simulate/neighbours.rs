//! Which placed resources have touched each other's bytes in a submission.

use super::RangeMap;
use crate::d3d12::Slots;
use crate::finding::{Reporter, ResourceId};
use crate::scenario::Scenario;
use crate::validate::{Extent, extents_by_heap};

/// Each extent as a range among the edges of all those of its heap, and how many edges there are.
pub(super) fn ranks(extents: &[Extent]) -> (impl Iterator<Item = Slots>, u32) {
    let mut edges: Vec<u64> = extents.iter().flat_map(|extent| [extent.start, extent.end]).collect();
    crate::sort::by_key(&mut edges, |&edge| edge);
    let count = edges.len().max(1) as u32;
    let rank = move |edge| edges.partition_point(|&other| other < edge) as u32;
    (extents.iter().map(move |extent| rank(extent.start)..rank(extent.end)), count)
}

pub struct Neighbours {
    /// By resource, for those that overlap another: its heap and its place there.
    places: Vec<Option<(usize, Slots)>>,
    visitors: Vec<RangeMap<Vec<ResourceId>>>,
    visited: Vec<(usize, Slots)>,
}

impl Neighbours {
    pub fn new(scenario: &Scenario) -> Self {
        let (mut places, mut visitors) = (vec![None; scenario.resources.len()], Vec::new());
        for (heap, extents) in extents_by_heap(scenario).iter().enumerate() {
            let ((ranks, count), mut furthest) = (ranks(extents), 0);
            for (index, (extent, place)) in extents.iter().zip(ranks).enumerate() {
                if extent.start < furthest || extents.get(index + 1).is_some_and(|next| next.start < extent.end) {
                    places[extent.resource.index()] = Some((heap, place));
                }
                furthest = extent.end.max(furthest);
            }
            visitors.push(RangeMap::new(count, Vec::new()));
        }
        Self { places, visitors, visited: Vec::new() }
    }

    pub fn has_any(&self, resource: ResourceId) -> bool {
        self.places[resource.index()].is_some()
    }

    /// The other resources that have been in its bytes. After a write that `takes_all` of them, whoever comes next
    /// need only follow that write, so the others are forgotten there.
    pub fn visit(&mut self, resource: ResourceId, takes_all: bool, reporter: &mut Reporter) -> Vec<ResourceId> {
        let Some((heap, place)) = self.places[resource.index()].clone() else { return Vec::new() };
        let mut others = Vec::new();
        self.visited.push((heap, place.clone()));
        let work = self.visitors[heap].update(place, |_, visitors| {
            visitors.retain(|&visitor| visitor != resource);
            others.extend(&*visitors);
            visitors.truncate(if takes_all { 0 } else { visitors.len() });
            visitors.push(resource);
        });
        reporter.spend(work + others.len());
        crate::sort::by_key(&mut others, |&other| other);
        others.dedup();
        others
    }

    pub fn clear(&mut self) {
        for (heap, place) in self.visited.drain(..) {
            self.visitors[heap].set(place, &Vec::new());
        }
    }
}
