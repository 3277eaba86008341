//! A use against the layout that it finds, and against the earlier accesses of its submission.

use super::cell::Cell;
use super::hazard::Pair;
use super::record::{Deed, Moment, Record, merge};
use super::{Enhanced, LastRead};
use crate::d3d12::{BarrierLayout, BarrierSide, BarrierValue, QueueKind, Usage};
use crate::finding::Finding;
use crate::finding::rules::HazardFault::*;
use crate::finding::rules::{Bridge, Needed};
use crate::scenario::{Declaration, Scenario, Work, WorkKind};
use crate::schedule::{Access, Extent, Step, Use};
use crate::simulate::Worst;
use crate::simulate::behavior::may_be_loose;
use crate::simulate::context::Context;
use crate::simulate::states::StateTracker;

/// With fewer runs, each read is recorded, so that a finding names the last of them.
const MANY_RUNS: usize = 32;

impl Enhanced {
    /// Before the uses of a command.
    pub fn begin_work(&mut self, context: &mut Context<'_>, step: &Step<'_>) {
        self.run_pending(context);
        if step.uses.is_empty() {
            self.excess.unknown_work();
        }
    }

    /// True for a read that is the same as the last use of its resource, with no barrier since: that one stands for it.
    pub fn repeats_read(&mut self, context: &mut Context<'_>, step: &Step<'_>, used: &Use, work: Work) -> bool {
        let Some(last) = self.cells.last_reads.get(&used.resource) else { return false };
        let is_same = |&access: &Access| *last == LastRead { subresources: used.subresources, access, runs: self.runs };
        let access = Access::of(context.scenario, step, work, used).filter(is_same);
        access.inspect(|access| self.use_over_aliases(context, step, used, access)).is_some()
    }

    /// True if nothing earlier clashes with the parts that the legacy rules judge.
    pub fn access(
        &mut self,
        context: &mut Context<'_>,
        step: &Step<'_>,
        used: &Use,
        work: Work,
        states: &mut StateTracker,
    ) -> bool {
        let (scenario, queue) = (context.scenario, step.queue.unwrap_or(QueueKind::Direct));
        let Some(access) = Access::of(scenario, step, work, used) else { return false };
        let (mut worst, mut runs, mut has_legacy) = (Worst::default(), 0, false);
        for (slots, cell) in self.cells.named(context, used) {
            (runs, has_legacy) = (runs + 1, has_legacy || cell.is_legacy);
            if !cell.is_legacy {
                worst.offer(&slots, check(scenario, used, cell, &access, queue));
            }
        }
        if worst.report(context, step, used) {
            self.forget(context, step, used, states);
            return true;
        }
        let is_ordered = self.record(context, step, used, work, &access);
        self.use_over_aliases(context, step, used, &access);
        if runs >= MANY_RUNS && access.extent == Extent::Read && !has_legacy {
            let read = LastRead { subresources: used.subresources, access, runs: self.runs };
            self.cells.last_reads.insert(used.resource, read);
        }
        is_ordered
    }

    /// Judges the use against each earlier access, and adds it to them. True if no legacy part has a hazard.
    fn record(&mut self, context: &mut Context<'_>, step: &Step<'_>, used: &Use, work: Work, later: &Access) -> bool {
        let (scenario, queue, moment) = (context.scenario, step.queue.unwrap_or(QueueKind::Direct), Moment::of(step));
        let (declaration, mut worst, mut is_ordered) = (&scenario[used.resource], Worst::default(), true);
        let (order, excess, last_global) = (&self.order, &mut self.excess, self.last_global);
        let is_loose = may_be_loose(declaration);
        self.cells.update(context, used, &mut |context, slots, cell| {
            excess.used(scenario, used, queue, work, later, cell);
            let (is_in_split, promise) = (cell.split.is_some(), cell.visit.promise);
            let (is_legacy, records) = (cell.is_legacy, &mut cell.visit.records);
            context.reporter.spend(records.len() * order.cost());
            // The latest first, since it is the likeliest cause.
            records.reverse();
            records.retain_mut(|earlier| {
                if earlier.moment.step == step.number {
                    return true;
                }
                // Once a new write follows, later reads are no longer after a result that was given up.
                let is_replaced = earlier.is_given_up && later.writes() && later.extent != Extent::Discard;
                if !needs_barrier(earlier, later, declaration) {
                    return !is_replaced;
                }
                earlier.update(order);
                let Some(flaw) = earlier.flaw_for(later) else {
                    excess.relied_on(earlier, later, promise);
                    return !is_replaced;
                };
                is_ordered &= !is_legacy;
                let pair = Pair { scenario, earlier, later, queue, is_loose, last_global, is_in_split };
                worst.offer(&slots, (!is_legacy).then(|| pair.finding(flaw)));
                is_legacy
            });
            records.reverse();
            if later.extent != Extent::Discard {
                records.push(Record::of_use(order, moment, *later));
                merge(records);
            }
            worst.offer(&slots, read_of_blank(scenario, used, cell, later.writes()));
            cell.visit.last = Some(moment);
        });
        worst.report(context, step, used);
        is_ordered
    }

    /// A present, or an access by the CPU, to a texture. True if it is an error.
    pub fn outside_access(
        &mut self,
        context: &mut Context<'_>,
        step: &Step<'_>,
        used: &Use,
        writes: bool,
        states: &mut StateTracker,
    ) -> bool {
        let (scenario, mut worst) = (context.scenario, Worst::default());
        let excess = &mut self.excess;
        self.cells.update(context, used, &mut |_, slots, cell| {
            excess.needs_common(scenario, used, cell);
            if cell.is_legacy {
                return;
            }
            let wrong_layout = || {
                let layout = cell.layout.filter(|&layout| layout != BarrierLayout::Common)?;
                let [before, after] =
                    [layout, BarrierLayout::Common].map(|it| Needed(BarrierSide::NOTHING.in_layout(it)));
                let bridge = Bridge { before, after };
                Some(cell.blame(scenario, used.resource, |found| match used.usage {
                    Usage::Present => NotInCommon { found, bridge },
                    _ => NotInCommonForCpu { found, bridge },
                }))
            };
            worst.offer(&slots, during_split(scenario, used, cell).or_else(wrong_layout));
            worst.offer(&slots, read_of_blank(scenario, used, cell, writes));
        });
        let is_error = worst.report(context, step, used);
        if is_error {
            self.forget(context, step, used, states);
        }
        is_error
    }

    /// After a use that is in error.
    pub fn forget(&mut self, context: &mut Context<'_>, step: &Step<'_>, used: &Use, states: &mut StateTracker) {
        let declaration = &context.scenario[used.resource];
        self.cells.update(context, used, &mut |context, slots, cell| {
            if !cell.is_legacy {
                // The pictures go on showing the layout, which the use did not change.
                if cell.split.take().is_some() {
                    states.impose(context, step.number, used.resource, slots, cell.status(declaration));
                }
                cell.forget();
                cell.visit.records.clear();
            }
        });
    }
}

fn needs_barrier(earlier: &Record, later: &Access, declaration: &Declaration) -> bool {
    match earlier.deed {
        Deed::Transition => false,
        Deed::Use(access) if access.keeps_order_with(later, declaration) => false,
        Deed::Use(_) | Deed::Barrier | Deed::Activation => earlier.is_write || later.writes(),
    }
}

fn during_split(scenario: &Scenario, used: &Use, cell: &Cell) -> Option<Finding> {
    let split =
        cell.split.filter(|split| split.barrier.changes_layout() && !scenario[used.resource].description.is_loose())?;
    let [before, after] = split.barrier.layouts()?.map(BarrierValue::Layout);
    Some(split.blame(UseDuringLayoutChange { before, after }, scenario))
}

fn check(scenario: &Scenario, used: &Use, cell: &Cell, access: &Access, queue: QueueKind) -> Option<Finding> {
    let declaration = &scenario[used.resource];
    let wrong_layout = || {
        let layout = cell.layout?;
        if !layout.is_usable_on(queue) {
            return Some(cell.blame(scenario, used.resource, |found| FoundOnOtherQueue { found, kind: queue }));
        }
        let allowed = layout.accesses_of(declaration.is_damaged || declaration.description.is_loose());
        (!allowed.contains(access.access)).then(|| {
            let bridge =
                Bridge { before: Needed(cell.before_side(declaration, queue)), after: Needed(access.side(queue)) };
            cell.blame(scenario, used.resource, |found| WrongLayout {
                access: BarrierValue::Access(access.access),
                found,
                bridge,
            })
        })
    };
    let promise = || cell.visit.promise.and_then(|_| cell.visit.broken_promise(scenario, None, access.side(queue)));
    during_split(scenario, used, cell).or_else(promise).or_else(wrong_layout)
}

/// Reported once.
fn read_of_blank(scenario: &Scenario, used: &Use, cell: &mut Cell, writes: bool) -> Option<Finding> {
    (std::mem::take(&mut cell.is_blank) && !writes && !cell.is_legacy).then(|| {
        let cause = cell.blanked_by.span(scenario, used.resource);
        Finding::new(UndefinedContents).because("related/contents-dropped", cause, Some(cell.blanked_by.step))
    })
}

/// One command writes a subresource and has a second access to it. `None` if that is legal.
pub fn check_conflict(declaration: &Declaration, work: Work, written: Usage, other: Usage) -> Option<Finding> {
    Some(Finding::new(match work.kind {
        WorkKind::Copy if work.is_partial => return None,
        WorkKind::Copy => WholeSelfCopy,
        _ if may_be_loose(declaration) && !other.writes() => OverlapInCommand(written),
        _ => ConflictingAccesses(written),
    }))
}
