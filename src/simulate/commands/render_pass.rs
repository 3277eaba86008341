//! The barriers that a render pass forbids, and what its start and end must be like.

use rustc_hash::FxHashMap;

use crate::d3d12::{BarrierType, SubresourceBox, Usage};
use crate::finding::rules::CommandFault::*;
use crate::finding::rules::StateFault::ResolveFromOneSample;
use crate::finding::{Finding, ResourceId, StatementId};
use crate::scenario::{Barrier, Before, Command};
use crate::schedule::{Step, Use};
use crate::simulate::context::Context;
use crate::simulate::mention::Mention;
use crate::simulate::states::StateTracker;
use crate::syntax::Keyword;
use crate::validate::Part;
use crate::validate::render_pass::blame;
use crate::validate::transfer::Transfer;

/// A pass lies within one submission, and those never interleave, so there is one at a time.
#[derive(Default)]
pub(super) struct RenderPass {
    /// What keeps its state until the pass ends: each write inside it, and without a mention each target.
    held: FxHashMap<ResourceId, Vec<(SubresourceBox, Option<Mention>)>>,
}

impl RenderPass {
    pub fn step(&mut self, context: &mut Context<'_>, step: &Step<'_>, states: &StateTracker) {
        let Some(pass) = step.scope.render_pass else {
            if step.command.is_render_pass() {
                self.begin(context, step);
            }
            return;
        };
        let fault = match *step.command {
            Command::Work(_) if step.ends_render_pass() => return check_resolves(context, step),
            Command::Work(_) => {
                for used in step.uses.iter().filter(|used| used.usage.writes() && !step.inherits(used)) {
                    self.hold(context, used, Some(Mention::of(step, used)));
                }
                return;
            }
            Command::Barrier(barrier) => {
                for used in step.uses {
                    if !is_left_out(context, barrier, used, states) {
                        self.check_transition(context, step, used, pass);
                    }
                }
                return;
            }
            Command::Enhanced(..) => return self.check_enhanced(context, step, pass),
            Command::UavBarrier => OrderingBarrierInPass(Keyword::UavBarrier),
            Command::AliasBarrier => OrderingBarrierInPass(Keyword::AliasBarrier),
            Command::List => ListInPass,
            Command::Execute { .. } | Command::Repeat { .. } | Command::For { .. } | Command::Pass { .. } => return,
            Command::Batch | Command::End { .. } | Command::Expect(_) | Command::Gds(_) => return,
            Command::Signal(_) | Command::Wait(_) | Command::Present | Command::Cpu(_) => return,
            Command::Release | Command::ResetAllocator => return,
        };
        context.reporter.report(blame(context.scenario, pass, fault).on(step.span));
    }

    fn begin(&mut self, context: &mut Context<'_>, step: &Step<'_>) {
        let scenario = context.scenario;
        self.held = FxHashMap::default();
        step.uses.iter().for_each(|target| self.hold(context, target, None));
        let has_target = scenario.operands_of(step.statement).iter().any(|operand| operand.usage.is_target());
        if !has_target && !scenario.is_damaged {
            context.reporter.report(Finding::new(PassWithoutTarget).on(step.span));
        }
    }

    fn hold(&mut self, context: &mut Context<'_>, used: &Use, write: Option<Mention>) {
        let held = self.held.entry(used.resource).or_default();
        context.reporter.spend(held.len() / 4);
        if held.iter().all(|(subresources, _)| *subresources != used.subresources) {
            held.push((used.subresources, write));
        }
    }

    /// The specification of render passes names only legacy barriers, so this applies its reason: nothing may depend
    /// on what the pass writes.
    fn check_enhanced(&self, context: &mut Context<'_>, step: &Step<'_>, pass: StatementId) {
        let (scenario, Some(barrier)) = (context.scenario, context.scenario.enhanced_barrier(step.statement)) else {
            return;
        };
        if barrier.discards {
            return context.reporter.report(blame(scenario, pass, DiscardInPass).on(step.span));
        }
        step.uses.iter().for_each(|used| self.check_transition(context, step, used, pass));
        if barrier.kind == BarrierType::Global {
            context.reporter.spend(self.held.len());
            let writes = self.held.values().flatten().filter_map(|(_, write)| *write);
            let flushed = writes.filter(|write| barrier.sides[0].access.covers(write.side(scenario).access));
            if let Some(write) = flushed.min_by_key(|write| (write.step, write.resource)) {
                let finding = write.blame(GlobalBarrierInPass, "related/overwritten", scenario);
                context.reporter.report(finding.on(step.span).about(write.resource));
            }
        }
    }

    fn check_transition(&self, context: &mut Context<'_>, step: &Step<'_>, used: &Use, pass: StatementId) {
        let (scenario, Some(held)) = (context.scenario, self.held.get(&used.resource)) else { return };
        context.reporter.spend(held.len() / 4);
        let shared = held.iter().find_map(|(part, write)| Some((part.intersection(used.subresources)?, write)));
        let Some((subresources, write)) = shared else { return };
        let finding = match write {
            Some(write) => write.blame(TransitionOfWritten, "related/overwritten", scenario),
            None => blame(scenario, pass, TransitionOfTarget),
        };
        context.fault(step, &Use { subresources, ..*used }, finding);
    }
}

/// `barrier R -> AFTER` issues nothing where it finds that state.
fn is_left_out(context: &Context<'_>, barrier: Barrier, used: &Use, states: &StateTracker) -> bool {
    let after = barrier.written_after(context.scenario.target);
    let mut statuses = context.slots(used).flat_map(|slots| states.statuses(used.resource, slots));
    barrier.before == Before::Tracked && statuses.all(|(_, status)| status.state == after)
}

/// Each destination follows its source.
fn check_resolves(context: &mut Context<'_>, step: &Step<'_>) {
    let scenario = context.scenario;
    for ends in step.uses.windows(2) {
        let [source, destination] = [0, 1].map(|end| Part::of(scenario, ends[end].subject()));
        let is_pair = ends[1].usage == Usage::ResolveDest && ends[0].operand.0 + 1 == ends[1].operand.0;
        let Some(source) = source.filter(|_| is_pair) else { continue };
        if !source.declaration.description.is_multisampled() {
            context.fault(step, &ends[0], Finding::new(ResolveFromOneSample));
        } else if let Some(destination) = destination
            && let Some(finding) = (Transfer { scenario, source, destination }).check_resolve()
        {
            context.fault(step, &ends[1], finding);
        }
    }
}
