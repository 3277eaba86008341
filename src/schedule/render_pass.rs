//! A render pass as steps: its start, the draws that inherit its targets, and its end.

use super::unroll::Unroller;
use super::{Scope, Use};
use crate::d3d12::Usage;
use crate::finding::rules::CommandFault::{self, NotATarget, ReadOnlyTargetLost};
use crate::finding::{Finding, QueueId, StatementId};

impl Unroller<'_, '_> {
    /// Returns the index of its `End`. The start clears and discards before it binds, and the end resolves before it
    /// drops, so the uses come in that order.
    pub(super) fn render_pass(&mut self, opener: StatementId) -> usize {
        let timeline = self.timeline;
        self.add_uses(timeline, opener);
        let named = self.queues.take_uses(timeline);
        let targets: Vec<Use> = named.iter().copied().filter(|used| used.usage.is_target()).collect();
        let mut start = self.on_targets(opener, &named, &targets, &[Usage::PassClear, Usage::PassDiscard]);
        let mut end = self.on_targets(opener, &named, &targets, &[Usage::PassResolve, Usage::ResolveDest]);
        start.extend(&targets);
        end.extend(self.on_targets(opener, &named, &targets, &[Usage::PassDrop]));

        self.record_with(opener, start);
        self.set_scope(Scope { render_pass: Some(opener), ..self.scope });
        let outer_targets = std::mem::replace(&mut self.targets, targets);
        let last = self.block(opener.index() + 1);
        self.targets = outer_targets;
        if last < self.scenario.statements.len() {
            self.record_with(opener, end);
        }
        last
    }

    fn record_with(&mut self, statement: StatementId, uses: Vec<Use>) {
        uses.into_iter().for_each(|used| self.queues.add_use(self.timeline, used));
        self.queues.record(self.timeline, statement, &self.scope);
    }

    /// The uses with these usages. What is done to a target becomes a use of as much of that target as it names.
    fn on_targets(&mut self, opener: StatementId, named: &[Use], targets: &[Use], usages: &[Usage]) -> Vec<Use> {
        let mut uses = Vec::new();
        for used in named.iter().filter(|used| usages.contains(&used.usage)) {
            self.queues.reporter.spend(targets.len());
            if self.queues.reporter.is_over_budget() {
                break;
            }
            if used.usage == Usage::ResolveDest {
                uses.push(*used);
                continue;
            }
            let first = uses.len();
            uses.extend(targets.iter().filter(|target| target.resource == used.resource).filter_map(|target| {
                let subresources = target.subresources.intersection(used.subresources)?;
                Some(Use { usage: target.usage, subresources, ..*used })
            }));
            if first == uses.len() {
                self.fault_of_pass(opener, used, NotATarget, targets);
            } else if uses[first].usage == Usage::DepthRead
                && matches!(used.usage, Usage::PassClear | Usage::PassDiscard)
            {
                self.fault_of_pass(opener, used, ReadOnlyTargetLost, targets);
            }
        }
        uses
    }

    /// Where a target is missing or at fault itself, that is the one mistake.
    #[cold]
    fn fault_of_pass(&mut self, opener: StatementId, used: &Use, fault: CommandFault, targets: &[Use]) {
        let scenario = self.scenario;
        let named = scenario.operands_of(opener).iter().filter(|operand| operand.usage.is_target()).count();
        self.queues.reporter.spend(scenario.operands_of(opener).len());
        if named > 0 && named == targets.len() && !scenario.is_damaged {
            let finding = Finding::new(fault).on(scenario[opener].span).at(scenario[used.operand].span);
            self.queues.add_fault(self.timeline, finding.about(used.subject()));
        }
    }

    /// The inherited uses have the operands of the pass.
    #[inline(never)]
    pub(super) fn draw_in_pass(&mut self, timeline: QueueId, id: StatementId) {
        self.add_uses(timeline, id);
        let own = self.queues.take_uses(timeline);
        let inherited = if own.iter().any(|used| used.usage.is_target()) { &[][..] } else { &self.targets };
        self.record_with(id, [inherited, &own].concat());
    }
}
