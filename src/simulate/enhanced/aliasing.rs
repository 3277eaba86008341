//! An access against those of the resources that share its heap bytes. There is no aliasing barrier: any barrier can
//! give the order.

use rustc_hash::FxHashMap;

use super::Enhanced;
use super::hazard::between;
use super::record::{Deed, Record, phrase_of};
use super::sequence::Pending;
use crate::d3d12::{BarrierValue, QueueKind, Side, SyncScopes};
use crate::finding::rules::HazardFault::*;
use crate::finding::{Finding, Focus, ResourceId};
use crate::schedule::{Access, Extent, Step, Use};
use crate::simulate::Worst;
use crate::simulate::context::Context;

/// For each placed resource, the last barrier since a command that flushed or wrote it.
pub(super) type Flushes = FxHashMap<ResourceId, Pending>;

impl Enhanced {
    pub(super) fn use_over_aliases(&mut self, context: &mut Context<'_>, step: &Step<'_>, used: &Use, later: &Access) {
        if !self.neighbours.has_any(used.resource) {
            return;
        }
        let (scenario, queue) = (context.scenario, step.queue.unwrap_or(QueueKind::Direct));
        let takes_all = later.writes() && later.extent != Extent::Discard && is_whole(context, used);
        let others = self.neighbours.visit(used.resource, takes_all, context.reporter);
        let worst = self.judge_aliases(context, used, &others, &mut |other, earlier| {
            let hazard = || between(earlier, phrase_of(later), later.side(queue), queue);
            let fault = match earlier.progress.held.intersects(later.scope) {
                _ if !earlier.is_write && !later.writes() => return None,
                false => UnorderedAlias { other, hazard: hazard() },
                true if earlier.is_unflushed() => AliasNotFlushed { other, hazard: hazard() },
                true => return None,
            };
            Some(earlier.moment.blame(fault, "related/last-use", scenario))
        });
        worst.report(context, step, used);
    }

    /// For a barrier that writes. Returns the scopes that a discard waits for through the barriers beside it.
    pub(super) fn barrier_over_aliases(
        &mut self,
        context: &mut Context<'_>,
        barrier: &Pending,
        used: &Use,
        flushes: &Flushes,
    ) -> SyncScopes {
        if !self.neighbours.has_any(used.resource) {
            return SyncScopes::NONE;
        }
        let scenario = context.scenario;
        let others = self.neighbours.visit(used.resource, is_whole(context, used), context.reporter);
        let beside = |other: ResourceId| flushes.get(&other).filter(|_| barrier.discards);
        let inherited = others.iter().filter_map(|&other| beside(other)).map(|it| it.dependency.scopes()[0]).collect();
        let adjacent = self.cells.named(context, used).map(|(_, cell)| cell.visit.adjacent);
        let joined = adjacent.filter(|adjacent| barrier.joins_adjacent && adjacent.run == self.runs);
        let waits = joined.fold(barrier.dependency.scopes()[0] | inherited, |all, adjacent| all | adjacent.scopes[0]);
        let mut worst = self.judge_aliases(context, used, &others, &mut |other, earlier| {
            let hazard = || between(earlier, barrier.phrase(), barrier.side(), barrier.queue);
            let fault = match earlier.progress.meets(waits) {
                _ if beside(other).is_some_and(|beside| beside.moment == earlier.moment) => return None,
                false => BarrierOverAlias { other, hazard: hazard() },
                true if earlier.is_unflushed() => AliasNotFlushed { other, hazard: hazard() },
                true => return None,
            };
            Some(earlier.moment.blame(fault, "related/last-use", scenario))
        });
        let own_sync = barrier.side().sync;
        for (other, flush) in others.iter().filter_map(|&other| Some((other, beside(other)?))) {
            if flush.side().sync.expanded() != own_sync.expanded() {
                let [sync, other_sync] = [own_sync, flush.side().sync].map(BarrierValue::Sync);
                let finding =
                    flush.moment.blame(DiscardBesideFlush { other, sync, other_sync }, "related/flush", scenario);
                worst.offer(&scenario[used.resource].shape.all(), Some(finding.focus(Focus::of(Side::After, sync))));
            }
        }
        if let Some((slots, finding)) = worst.0 {
            barrier.report(context, used, slots, finding);
        }
        inherited
    }

    /// Asks `judge` about each record of the other resources, and drops those that it faults.
    fn judge_aliases(
        &mut self,
        context: &mut Context<'_>,
        used: &Use,
        others: &[ResourceId],
        judge: &mut dyn FnMut(ResourceId, &Record) -> Option<Finding>,
    ) -> Worst {
        let is_legacy = self.cells.named(context, used).all(|(_, cell)| cell.is_legacy);
        let (own, mut worst) = (context.slots(used).next().unwrap_or_default(), Worst::default());
        for &other in others {
            let cells = &mut self.cells.by_resource[other.index()];
            let work = cells.update(cells.all(), |_, cell| {
                context.reporter.spend(cell.visit.records.len() * self.order.cost());
                let is_judged = !(is_legacy && cell.is_legacy);
                cell.visit.records.retain_mut(|earlier| {
                    if !is_judged || earlier.deed == Deed::Activation {
                        return true;
                    }
                    earlier.update(&self.order);
                    self.excess.share_since(earlier.moment.step);
                    let finding = judge(other, earlier);
                    let is_kept = finding.is_none();
                    worst.offer(&own, finding);
                    is_kept
                });
            });
            context.reporter.spend(work);
        }
        worst
    }
}

fn is_whole(context: &Context<'_>, used: &Use) -> bool {
    used.subresources == context.scenario[used.resource].shape.whole()
}
