//! Barriers that are legal but buy nothing. A line is wasteful only if it is so each time it runs, for every
//! subresource, so the evidence is gathered by operand and judged at the end.

use bitflags::bitflags;
use rustc_hash::FxHashMap;

use super::Touch;
use crate::d3d12::{State, States, Target};
use crate::finding::rules::WasteFault::{self, *};
use crate::finding::{Fault, Finding, OperandId, StatementId};
use crate::scenario::{Before, Command, Half, Scenario};
use crate::schedule::Step;
use crate::simulate::context::Context;
use crate::simulate::{Behavior, Cause, Origin, Status};
use crate::validate::command::Need;

/// So many draws and dispatches between a write and its barrier are worth a split. The number is our choice.
const LONG_GAP: u32 = 3;

bitflags! {
    /// Shares a word with the state bits that were used, which all lie below these.
    #[derive(Clone, Copy, PartialEq)]
    struct Evidence: u32 {
        /// A later barrier, a promotion or decay replaced its state.
        const REPLACED = 1 << 25;
        const DECAYED = 1 << 26;
        /// It did something other than give a use its state: a hand-over, a present, or one half of a split.
        const SERVED = 1 << 27;
        const NOT_FROM_COMMON = 1 << 28;
        const NOT_AFTER_READ = 1 << 29;
        const NOT_AFTER_GAP = 1 << 30;
        const RAN = 1 << 31;
    }
}

pub(super) struct Waste {
    /// By operand.
    evidence: Vec<u32>,
    /// What replaced the state of a barrier that looked idle then.
    successors: FxHashMap<OperandId, StatementId>,
    /// The read barrier that a second one could join, or the write after which a split could begin.
    predecessors: FxHashMap<OperandId, StatementId>,
    /// By resource: the shaders launched up to its last use, and that statement.
    last_uses: Vec<(u32, StatementId)>,
    shaders: u32,
    shaders_before_submission: u32,
}

impl Waste {
    pub fn new(scenario: &Scenario) -> Self {
        Self {
            evidence: vec![0; scenario.operands.len()],
            successors: FxHashMap::default(),
            predecessors: FxHashMap::default(),
            last_uses: vec![Default::default(); scenario.resources.len()],
            shaders: 0,
            shaders_before_submission: 0,
        }
    }

    #[inline]
    pub fn step(&mut self, step: &Step<'_>) {
        if let Command::Execute { .. } = step.command {
            self.shaders_before_submission = self.shaders;
        } else if matches!(step.command, Command::Work(work) if work.kind.runs_shaders()) {
            self.shaders += 1;
        }
    }

    #[inline]
    fn note(&mut self, origin: &Origin, bits: u32) {
        if origin.cause == Cause::Barrier {
            self.evidence[origin.operand.index()] |= bits;
        }
    }

    #[inline]
    pub(super) fn used(&mut self, touch: &Touch<'_>, status: &Status, need: Option<Need>) {
        self.last_uses[touch.used.resource.index()] = (self.shaders, touch.step.statement);
        let state = status.held().access();
        if status.origin.timeline != touch.step.timeline {
            self.note(&status.origin, Evidence::SERVED.bits());
        }
        match need {
            Some(need) if !state.is_common() => self.note(&status.origin, (need.accepted & state).bits()),
            Some(need) if !need.state.is_common() && !touch.is_on_copy_queue => {
                self.replaced(&status.origin, touch.step.statement, state);
            }
            _ => self.note(&status.origin, Evidence::SERVED.bits()),
        }
    }

    #[inline]
    fn replaced(&mut self, origin: &Origin, by: StatementId, state: States) {
        if origin.cause == Cause::Barrier {
            self.note(origin, Evidence::REPLACED.bits());
            if state.is_common() || self.evidence[origin.operand.index()] & state.bits() != state.bits() {
                self.successors.entry(origin.operand).or_insert(by);
            }
        }
    }

    pub fn decayed(&mut self, origin: &Origin, end: StatementId) {
        self.replaced(origin, end, States::COMMON);
        self.note(origin, Evidence::DECAYED.bits());
    }

    pub fn handed_over(&mut self, origin: &Origin) {
        self.note(origin, Evidence::SERVED.bits());
    }

    /// A state that is still there at the end may be for work that the scenario leaves out, unless an earlier
    /// round of the same line has already shown otherwise.
    pub fn outlived(&mut self, origin: &Origin) {
        if origin.cause == Cause::Barrier && self.evidence[origin.operand.index()] & Evidence::REPLACED.bits() == 0 {
            self.note(origin, Evidence::SERVED.bits());
        }
    }

    #[inline]
    pub(super) fn transition(&mut self, touch: &Touch<'_>, before: &Status, after: Option<State>, half: Half) {
        let (scenario, origin) = (touch.scenario, &before.origin);
        let (from, to) = (before.held().access(), after.unwrap_or_default().access);
        self.replaced(origin, touch.step.statement, from);
        let follows_barrier = origin.cause == Cause::Barrier && origin.timeline == touch.step.timeline;
        let is_idle = origin.cause == Cause::Barrier && self.evidence[origin.operand.index()] & from.bits() == 0;
        let follows_unserved = follows_barrier && self.evidence[origin.operand.index()] & Evidence::SERVED.bits() == 0;
        let is_same_call = touch
            .step
            .scope
            .batch
            .is_some_and(|batch| batch < origin.statement && origin.statement < touch.step.statement);
        // Only two barriers on the same subresources and the same queue can become one.
        let names_alike =
            || scenario[origin.operand].span.of(&scenario.text) == scenario[touch.used.operand].span.of(&scenario.text);
        if is_idle && !(follows_barrier && half == Half::Whole && !is_same_call && names_alike()) {
            self.note(origin, Evidence::SERVED.bits());
        }

        let (last_use, last_user) = self.last_uses[touch.used.resource.index()];
        let is_after_read = from.is_read_only()
            && to.is_read_only()
            && before.state == Some(from.into())
            && follows_unserved
            && !is_idle
            && names_alike();
        let is_after_gap = from.intersects(States::WRITES)
            && last_use > self.shaders_before_submission
            && self.shaders - last_use >= LONG_GAP;
        let mut evidence = Evidence::empty();
        // Too little is documented about video queues to call any of their barriers needless.
        evidence.set(Evidence::RAN, !touch.is_on_video_queue());
        evidence.set(Evidence::SERVED, half != Half::Whole);
        // Where the barrier names another state, or the last one caused the `COMMON`, other advice applies.
        let names_common = matches!(touch.step.command, Command::Barrier(barrier) if matches!(barrier.before, Before::Written(0) | Before::Tracked));
        evidence
            .set(Evidence::NOT_FROM_COMMON, before.state != Some(State::COMMON) || !names_common || follows_unserved);
        evidence.set(Evidence::NOT_AFTER_READ, !is_after_read);
        evidence.set(Evidence::NOT_AFTER_GAP, !is_after_gap || half != Half::Whole);
        self.evidence[touch.used.operand.index()] |= evidence.bits();
        if is_after_read || is_after_gap {
            let earlier = if is_after_read { origin.statement } else { last_user };
            self.predecessors.entry(touch.used.operand).or_insert(earlier);
        }
    }

    /// With an error in the scenario, what was used and what was not proves little.
    pub fn report(&self, context: &mut Context<'_>) {
        let scenario = context.scenario;
        if scenario.is_damaged || context.reporter.error_count() > 0 {
            return;
        }
        for id in scenario.statement_ids() {
            let Command::Barrier(barrier) = scenario[id].command else { continue };
            let Some(after) = barrier.written_after(scenario.target).filter(|after| after.preserve.is_empty()) else {
                continue;
            };
            for operand in scenario.operand_range(id).map(OperandId::new) {
                let Some((fault, other)) = self.judge(scenario, operand, after.access) else { continue };
                let fault = Fault::from(fault);
                if context.reporter.wants(fault.case().0) {
                    let written = scenario[operand].span;
                    let finding = Finding::new(fault).on(scenario[id].span).at(written).about(written);
                    context.reporter.report(match other {
                        Some((label, other)) => finding.because(label, scenario[other].span, None),
                        None => finding,
                    });
                }
            }
        }
    }

    #[inline]
    fn judge(
        &self,
        scenario: &Scenario,
        operand: OperandId,
        after: States,
    ) -> Option<(WasteFault, Option<(&'static str, StatementId)>)> {
        let declaration = &scenario[scenario[operand].declaration];
        let evidence = Evidence::from_bits_truncate(self.evidence[operand.index()]);
        let used = States::from_bits_truncate(self.evidence[operand.index()]) & after;
        if !evidence.contains(Evidence::RAN) || !declaration.is_described() {
            return None;
        }
        let Behavior { is_loose, promotable, .. } = Behavior::of(declaration, scenario.target, None);
        let is_over = evidence.contains(Evidence::REPLACED) && !evidence.contains(Evidence::SERVED);
        let successor = || self.successors.get(&operand).map(|&next| ("related/replaced", next));
        let predecessor = |label| self.predecessors.get(&operand).map(|&earlier| (label, earlier));
        let is_implicit = scenario.target == Target::Pc;
        Some(if is_over && used.is_empty() {
            let fault = match (evidence.contains(Evidence::DECAYED), after.is_common()) {
                (true, true) if is_implicit => FreeDecay,
                (true, true) => return None,
                (true, false) => UnusedBeforeDecay(after),
                (false, true) if declaration.is_swapchain() => return None,
                (false, true) => NeedlessCommon,
                (false, false) => UnusedBarrier(after),
            };
            (fault, successor())
        } else if is_over && used != after {
            (UnusedReadBit { used, unused: after - used }, successor())
        } else if used.is_empty() {
            return None;
        } else if !evidence.contains(Evidence::NOT_FROM_COMMON)
            && is_implicit
            && used == after
            && promotable.contains(after)
        {
            (FreePromotion(after), None)
        } else if !evidence.contains(Evidence::NOT_AFTER_READ) {
            (ReadToRead(after), predecessor("related/state-set"))
        } else if !evidence.contains(Evidence::NOT_AFTER_GAP) && !is_loose {
            (SplitOpportunity, predecessor("related/last-use"))
        } else {
            return None;
        })
    }
}
