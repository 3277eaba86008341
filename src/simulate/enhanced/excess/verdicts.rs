//! From the evidence to advice.

use super::{Evidence, Excess, Seen};
use crate::d3d12::{Accesses, BarrierSide, BarrierValue, Choice, EnhancedBarrier, QueueKind, Side, SyncScopes};
use crate::finding::rules::ExcessFault::{self, *};
use crate::finding::rules::{Member, Narrowing, Needed};
use crate::finding::{Fault, Finding, Focus, OperandId, StatementId};
use crate::scenario::{Command, Scenario};
use crate::simulate::context::Context;
use crate::validate::enhanced::BarrierCheck;

/// One barrier statement, with the evidence of all that it names.
struct Line<'a> {
    scenario: &'a Scenario,
    statement: StatementId,
    barrier: EnhancedBarrier,
    queue: QueueKind,
    evidence: Evidence,
}

impl Excess {
    /// With an error in the scenario, what was used and what was not proves little.
    pub fn report(&self, context: &mut Context<'_>) {
        let scenario = context.scenario;
        if scenario.is_damaged || context.reporter.error_count() > 0 {
            return;
        }
        let (mut queue, mut has_work) = (QueueKind::Direct, false);
        for statement in scenario.statement_ids() {
            if let Command::Execute { queue: id } = scenario[statement].command {
                queue = scenario[id].kind.unwrap_or(queue);
                has_work = scenario
                    .body(statement)
                    .map(|id| scenario[id].command)
                    .any(|command| matches!(command, Command::Work(_)) || command.is_legacy_barrier());
            }
            let mut findings = self.mixing(scenario, statement);
            if let Some(barrier) = scenario.enhanced_barrier(statement) {
                findings.extend(
                    self.of_barrier(
                        Line { scenario, statement, barrier, queue, evidence: Evidence::default() },
                        has_work,
                    ),
                );
            }
            for finding in findings {
                if context.reporter.wants(finding.rule) {
                    context.reporter.report(finding.on(scenario[statement].span));
                }
            }
        }
        self.layouts.report(context);
    }

    fn mixing(&self, scenario: &Scenario, statement: StatementId) -> Vec<Finding> {
        let operands = scenario.operand_range(statement).map(OperandId::new).filter(|_| !self.mixed.is_empty());
        let found = operands.filter_map(|operand| Some((scenario[operand].span, self.mixed.get(&operand)?)));
        found
            .map(|(span, other)| other.blame(MixedKinds, "related/other-kind", scenario).at(span).about(span))
            .collect()
    }

    fn of_barrier(&self, mut line: Line<'_>, has_work: bool) -> Vec<Finding> {
        let (scenario, barrier, mut findings) = (line.scenario, line.barrier, Vec::new());
        if barrier.sides.iter().any(|side| side.sync == SyncScopes::SPLIT) {
            return findings;
        }
        if let Some(evidence) = self.globals.get(&line.statement) {
            // A `resource` stands for code of which the scenario shows only a part.
            let is_complete = scenario.declarations.iter().all(|declaration| declaration.is_described());
            return if is_complete { line.global(evidence) } else { findings };
        }
        let mut all_are_needless = true;
        for operand in scenario.operand_range(line.statement).map(OperandId::new) {
            let (mut evidence, span) = (self.by_operand[operand.index()], scenario[operand].span);
            let declaration = &scenario[scenario[operand].declaration];
            if !declaration.is_described() || !evidence.seen.contains(Seen::RAN) {
                evidence.seen |= Seen::SHARED;
            }
            let changes_layout = barrier.discards || (barrier.changes_layout() && !declaration.description.is_loose());
            let needless = needless(evidence.seen).filter(|_| !changes_layout);
            all_are_needless &= needless.is_some();
            let is_kept_for_nothing = declaration.is_described()
                && evidence.seen.contains(Seen::CONTENTS_REPLACED)
                && !evidence.seen.contains(Seen::CONTENTS_USED);
            let fault = needless.or(is_kept_for_nothing.then_some(ContentsKept));
            findings.extend(fault.map(|fault| Finding::new(fault).at(span).about(span)));
            line.evidence.seen |= evidence.seen;
            [0, 1].into_iter().for_each(|side| line.evidence.need(side, evidence.needs[side]));
        }
        if all_are_needless || line.evidence.seen.contains(Seen::SHARED) {
            return findings;
        }
        let narrower: Vec<Finding> = Side::ALL.iter().filter_map(|&side| line.narrowing(side)).collect();
        if !has_work && !narrower.is_empty() && !line.evidence.seen.intersects(Seen::PRECEDED | Seen::FOLLOWED) {
            findings.push(Finding::new(BarrierOnlySubmission));
        } else {
            findings.extend(narrower);
        }
        findings
    }
}

/// For a barrier that changes no layout.
fn needless(seen: Seen) -> Option<ExcessFault> {
    if seen.contains(Seen::SHARED) {
        None
    } else if !seen.contains(Seen::PRECEDED) {
        Some(NothingBefore)
    } else if !seen.contains(Seen::FOLLOWED) {
        Some(NothingAfter)
    } else {
        (!seen.intersects(Seen::BESIDE_WRITE | Seen::FOLLOWED_BY_BARRIER)).then_some(BetweenReads)
    }
}

impl Line<'_> {
    fn global(mut self, evidence: &Evidence) -> Vec<Finding> {
        if evidence.needs.iter().any(|needs| needs.sync.is_empty()) {
            return vec![Finding::new(IdleGlobalBarrier)];
        }
        for (side, needs) in evidence.needs.into_iter().enumerate() {
            let written = self.barrier.sides[side];
            let access = needs.access.expanded() & written.access.expanded();
            let is_unknown = needs.access == Accesses::COMMON || access.is_empty();
            let sync = needs.sync.expanded() & written.sync.expanded() & SyncScopes::allowed_on(self.queue);
            let sync = if needs.sync.covers(written.sync) { written.sync } else { sync };
            let access = if is_unknown { written.access } else { needs.access & access };
            self.evidence.needs[side] = BarrierSide { sync, access, layout: None };
        }
        self.evidence.seen = Seen::PRECEDED | Seen::FOLLOWED;
        Side::ALL.iter().filter_map(|&side| self.narrowing(side)).collect()
    }

    /// `None` where something names the resource on that side but shows no need, and where what it needs is no less.
    fn narrowest(&self, side: Side) -> Option<BarrierSide> {
        let (written, needs) = (self.barrier.sides[side as usize], self.evidence.needs[side as usize]);
        if !self.evidence.seen.contains([Seen::PRECEDED, Seen::FOLLOWED][side as usize]) {
            return Some(BarrierSide { layout: written.layout, ..BarrierSide::NOTHING });
        }
        let keeps_access = needs.access == Accesses::NO_ACCESS || written.access == Accesses::NO_ACCESS;
        let access = if keeps_access { written.access } else { needs.access };
        let narrowest = BarrierSide { sync: needs.sync, access, ..written }.paired(self.queue);
        let is_within = written.sync.covers(narrowest.sync) && written.access.covers(narrowest.access.expanded());
        (!needs.sync.is_empty() && is_within).then_some(narrowest)
    }

    fn narrowing(&self, side: Side) -> Option<Finding> {
        let (scenario, queue, written) = (self.scenario, self.queue, self.barrier.sides[side as usize]);
        let narrowest = self.narrowest(side)?;
        let is_sync = !narrowest.sync.covers(written.sync);
        let fault = match is_sync {
            true if narrowest.sync.is_empty() => IdleSync,
            true => WideSync,
            false if narrowest.access.expanded() == written.access.expanded() => return None,
            false if side == Side::Before && written.access.is_empty() => CommonBefore,
            false => WideAccess,
        };
        let value =
            |it: BarrierSide| if is_sync { BarrierValue::Sync(it.sync) } else { BarrierValue::Access(it.access) };
        let barrier = self.barrier.with_side(side, narrowest);
        let named = scenario.operands_of(self.statement).iter().map(|operand| Some(&scenario[operand.declaration]));
        let mut declarations = named.chain(self.barrier.sides[0].layout.is_none().then_some(None));
        if declarations.any(|declaration| BarrierCheck { scenario, barrier, queue, declaration }.check().is_some()) {
            return None;
        }
        let (written, enough) = (value(written), value(narrowest));
        let fault: Fault =
            fault(Narrowing { member: Member(side, written), written, enough, side: Needed(narrowest) }).into();
        Some(Finding::new(fault).focus(Focus::of(side, written)))
    }
}
