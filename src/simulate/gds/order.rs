//! Whether one event comes before another in every legal schedule.

use super::{EventId, Graph};

/// A vector clock for each event: of each chain, the last event that is certainly before it. That takes room for
/// events times chains, where a transitive closure would take events squared.
#[derive(Debug, Default)]
pub struct Order {
    chains: Vec<Option<usize>>,
    width: usize,
    /// Event numbers plus one, so that 0 is none.
    clocks: Vec<u32>,
}

impl Order {
    pub(super) fn new(graph: &Graph, trusts_distance: bool) -> Self {
        let (width, chains) = (graph.chains, Vec::from_iter(graph.events.iter().map(|event| event.chain)));
        let mut clocks = vec![0; width * chains.len()];
        for event in 0..chains.len() {
            let (earlier, clock) = clocks.split_at_mut(event * width);
            for edge in graph.edges_to(event).iter().filter(|edge| trusts_distance || !edge.is_distance) {
                for (own, other) in clock.iter_mut().zip(&earlier[edge.from * width..][..width]) {
                    *own = (*own).max(*other);
                }
                if let Some(chain) = chains[edge.from] {
                    clock[chain] = clock[chain].max(edge.from as u32 + 1);
                }
            }
        }
        Self { chains, width, clocks }
    }

    /// Always false where `first` is a start or a completion.
    #[inline]
    pub fn is_before(&self, first: EventId, second: EventId) -> bool {
        self.chains[first].is_some_and(|chain| self.clocks[second * self.width + chain] as usize > first)
    }
}
