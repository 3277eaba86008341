//! An access against those of the resources that share its heap bytes. There is no aliasing barrier: any barrier can
//! give the order.

use rustc_hash::FxHashMap;

use super::Enhanced;
use super::hazard::between;
use super::order::Flushed;
use super::record::{Deed, Record, phrase_of};
use super::sequence::Pending;
use crate::d3d12::{BarrierValue, QueueKind, Side, SyncScopes};
use crate::finding::rules::HazardFault::*;
use crate::finding::{Finding, Focus, ResourceId};
use crate::schedule::{Access, Extent, Reach, Step, Use};
use crate::simulate::Worst;
use crate::simulate::context::Context;

/// What the barriers since the last command have flushed or written.
#[derive(Default)]
pub(super) struct Flushes {
    /// For each placed resource, the last one that named it and did so.
    pub named: FxHashMap<ResourceId, Pending>,
    /// The last global one, and what was flushed before the first.
    pub global: Option<(Pending, Flushed)>,
}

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
        let flush_of = |&other: &ResourceId| Some((other, self.flush_of(context, other, flushes)?));
        let beside: Vec<(ResourceId, &Pending)> =
            others.iter().filter(|_| barrier.discards).filter_map(flush_of).collect();
        let inherited = beside.iter().map(|(_, flush)| flush.dependency.scopes()[0]).collect();
        let adjacent = self.cells.named(context, used).map(|(_, cell)| cell.visit.adjacent);
        let joined = adjacent.filter(|adjacent| barrier.joins_adjacent && adjacent.run == self.runs);
        let waits = joined.fold(barrier.dependency.scopes()[0] | inherited, |all, adjacent| all | adjacent.scopes[0]);
        let mut worst = self.judge_aliases(context, used, &others, &mut |other, earlier| {
            let hazard = || between(earlier, barrier.phrase(), barrier.side(), barrier.queue);
            let fault = match earlier.progress.meets(waits) {
                _ if barrier.discards && flushes.named.get(&other).is_some_and(|it| it.moment == earlier.moment) => {
                    return None;
                }
                false => BarrierOverAlias { other, hazard: hazard() },
                true if earlier.is_unflushed() => AliasNotFlushed { other, hazard: hazard() },
                true => return None,
            };
            Some(earlier.moment.blame(fault, "related/last-use", scenario))
        });
        let own_sync = barrier.side().sync;
        for (other, flush) in beside {
            // The specification warns of barriers on different resources. A global one that the discard waits for is on both.
            let is_awaited = flush.dependency.reach == Reach::Everything
                && flush.dependency.scopes()[1].intersects(barrier.dependency.scopes()[0]);
            if flush.side().sync.expanded() != own_sync.expanded() && !is_awaited {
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

    /// The barrier since the last command that flushed or wrote a resource.
    fn flush_of<'f>(
        &self,
        context: &mut Context<'_>,
        resource: ResourceId,
        flushes: &'f Flushes,
    ) -> Option<&'f Pending> {
        flushes.named.get(&resource).or_else(|| {
            let ((global, earlier), cells) = (flushes.global.as_ref()?, &self.cells.by_resource[resource.index()]);
            context.reporter.spend(cells.run_count());
            let is_new = |record: &Record| {
                let reaches = |flushed: &Flushed| flushed.reaches(&record.progress, record.access());
                record.is_write && !record.is_flushed_by_name && reaches(&self.order.flushed) && !reaches(earlier)
            };
            cells.runs(cells.all()).any(|(_, cell)| cell.visit.records.iter().any(is_new)).then_some(global)
        })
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
