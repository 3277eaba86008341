//! What a run of adjacent barriers orders, flushes and makes visible.

use super::Enhanced;
use super::aliasing::Flushes;
use super::hazard;
use super::record::{Deed, Effect, Flaw, Moment, Record, merge};
use crate::d3d12::{Accesses, BarrierSide, QueueKind, Slots, SyncScopes};
use crate::finding::{Finding, Focus, QueueId, Subject};
use crate::scenario::Half;
use crate::schedule::{Dependency, Reach, Step, Use};
use crate::simulate::context::Context;

/// A barrier whose effect waits for the next command. It names one resource, or none.
#[derive(Clone, Copy)]
pub(super) struct Pending {
    pub moment: Moment,
    frame: Option<u64>,
    timeline: QueueId,
    pub queue: QueueKind,
    used: Option<Use>,
    pub dependency: Dependency,
    /// What it leaves a record of.
    pub deed: Option<Deed>,
    pub discards: bool,
    pub joins_adjacent: bool,
    /// For a second half: the step of the first.
    pub begun: Option<u32>,
}

#[derive(Clone, Copy)]
pub(super) struct Global {
    pub moment: Moment,
    pub dependency: Dependency,
}

impl Pending {
    pub fn new(step: &Step<'_>, used: Option<Use>, dependency: Dependency) -> Self {
        Self {
            moment: Moment::of(step),
            frame: step.scope.frame,
            timeline: step.timeline,
            queue: step.queue.unwrap_or(QueueKind::Direct),
            used,
            dependency,
            deed: None,
            discards: false,
            joins_adjacent: false,
            begun: None,
        }
    }

    fn effect(&self, [waits, holds]: [SyncScopes; 2]) -> Effect {
        let ([before, after], half) = (self.dependency.sides, self.dependency.half);
        let starts = half != Half::End;
        Effect {
            moment: self.moment,
            waits,
            holds,
            flushes: before.access.expanded(),
            shows: if half == Half::Begin { Accesses::empty() } else { after.access.expanded() },
            gives_up: starts && before.access == Accesses::NO_ACCESS,
            forgets: before.is_undefined() && (self.deed.is_some() || self.discards),
        }
    }

    pub fn report(&self, context: &mut Context<'_>, used: &Use, slots: Slots, mut finding: Finding) {
        let scenario = context.scenario;
        let subresources = scenario[used.resource].shape.boxes(slots).next().unwrap_or(used.subresources);
        if finding.focus == Focus::Statement || scenario.operands_of(self.moment.statement).len() > 1 {
            finding = finding.at(scenario[used.operand].span);
        }
        finding.frame = self.frame;
        let finding = finding.on(scenario[self.moment.statement].span).step(self.moment.step).queue(self.timeline);
        context.reporter.report(finding.about(Subject { resource: used.resource, subresources }));
    }
}

impl Enhanced {
    pub(super) fn run_pending(&mut self, context: &mut Context<'_>) {
        if self.pending.is_empty() {
            return;
        }
        let (mut pending, mut flushes) = (std::mem::take(&mut self.pending), Flushes::default());
        for barrier in pending.drain(..) {
            let (scopes, accesses) = (barrier.dependency.scopes(), barrier.dependency.sides.map(|side| side.access));
            context.reporter.spend(4 * self.order.cost());
            match barrier.used {
                Some(used) => self.run_named(context, &barrier, &used, &mut flushes),
                None if barrier.dependency.reach == Reach::Everything => {
                    flushes.global = Some((barrier, flushes.global.map_or(self.order.flushed, |earlier| earlier.1)));
                    self.order.global(scopes, accesses.map(Accesses::expanded));
                    self.last_global = Some(Global { moment: barrier.moment, dependency: barrier.dependency });
                }
                None => self.order_all(&barrier, scopes),
            }
        }
        self.pending = pending;
        self.runs += 1;
    }

    fn run_named(&mut self, context: &mut Context<'_>, barrier: &Pending, used: &Use, flushes: &mut Flushes) {
        let writes = barrier.deed == Some(Deed::Barrier) && barrier.dependency.half != Half::End;
        let inherited =
            if writes { self.barrier_over_aliases(context, barrier, used, flushes) } else { SyncScopes::NONE };
        let (mut all_scopes, mut has_flushed, mut worst) = (Vec::new(), writes, None);
        let (order, excess, run) = (&self.order, &mut self.excess, self.runs);
        self.cells.update(context, used, &mut |context, slots, cell| {
            let adjacent = Some(cell.visit.adjacent).filter(|adjacent| barrier.joins_adjacent && adjacent.run == run);
            let [waits, holds] = adjacent.map_or(barrier.dependency.scopes(), |adjacent| adjacent.scopes);
            let (effect, records) = (barrier.effect([waits | inherited, holds]), &mut cell.visit.records);
            if !all_scopes.contains(&[effect.waits, holds]) {
                all_scopes.push([effect.waits, holds]);
            }
            if adjacent.is_some_and(|adjacent| adjacent.count > 1) {
                excess.share(used.operand);
            }
            context.reporter.spend(records.len() * order.cost());
            for record in records.iter_mut() {
                record.update(order);
                let old = *record;
                record.pass(&effect);
                excess.passed(used.operand, barrier.queue, &effect, [&old, record]);
                has_flushed |= old.is_unflushed() && record.progress.is_flushed;
                if let Some(flaw) = flaw_under_write(record, barrier).filter(|_| writes && worst.is_none()) {
                    worst = Some((slots.clone(), hazard::of_barrier(context.scenario, barrier, record, flaw)));
                }
            }
            match barrier.deed {
                Some(Deed::Barrier) => records.clear(),
                Some(deed) => records.retain(|record| record.deed != deed),
                None => {}
            }
            records.extend(barrier.deed.map(|deed| Record::of_barrier(order, deed, &effect)));
            merge(records);
        });
        if let Some((slots, finding)) = worst {
            barrier.report(context, used, slots, finding);
        }
        if has_flushed && self.neighbours.has_any(used.resource) {
            flushes.named.insert(used.resource, *barrier);
        }
        all_scopes.into_iter().for_each(|scopes| self.order_all(barrier, scopes));
    }

    /// The part of a barrier's effect that holds for every resource. The two halves of a split have it between them.
    fn order_all(&mut self, barrier: &Pending, [waits, holds]: [SyncScopes; 2]) {
        let waited = self.order.wait(waits);
        if barrier.dependency.half == Half::Begin {
            self.begun.insert(barrier.moment.step, waited);
        }
        self.order.hold(holds, barrier.begun.and_then(|step| self.begun.get(&step)).unwrap_or(&waited));
    }
}

/// A barrier that writes has to wait for everything, and to leave nothing in a cache that it does not discard.
fn flaw_under_write(record: &Record, barrier: &Pending) -> Option<Flaw> {
    match record.deed {
        Deed::Activation | Deed::Transition => None,
        _ if !record.is_awaited => Some(Flaw::NotAwaited),
        _ => (record.is_unflushed() && !barrier.discards).then_some(Flaw::NotFlushed),
    }
}

impl Pending {
    /// What stands for the barrier itself as the later of two accesses.
    pub fn side(&self) -> BarrierSide {
        BarrierSide { layout: None, ..self.dependency.sides[1] }
    }
}
