//! Fixes for the advice on waste.

use super::recording::Role;
use super::{Proposal, states};
use crate::d3d12::{State, States};
use crate::finding::Focus;
use crate::finding::rules::WasteFault::{self, *};
use crate::scenario::Command;
use crate::syntax::{Keyword, make};

pub(super) fn offer(proposal: &mut Proposal<'_>, fault: &WasteFault) -> Option<()> {
    let (scenario, here) = (proposal.scenario, proposal.finding.statement);
    let (resource, operand, cause) = (proposal.resource(), proposal.operand(), proposal.cause());
    match *fault {
        UnbatchedBarriers(_) => {
            proposal.offer("fix/batch", &[]).wrap(here, cause?, make::statement(Keyword::Batch, &[]));
        }
        BeforeStateIsCommon { .. } => states::correct_before(proposal)?,
        GenericReadTransition => narrow_generic_read(proposal)?,
        UnusedFlag(flags) | UnusedSimultaneousAccess(flags) => {
            proposal.suggest("fix/remove-flag", &[]).remove_flags(resource?, flags);
        }
        DepthNeverSampled(flags) => _ = proposal.suggest("fix/add-flag", &[]).add_flags(resource?, flags),
        UnusedBarrier(_) | UnusedBeforeDecay(_) | NeedlessCommon | FreePromotion(_) | FreeDecay => {
            proposal.offer("fix/remove-transition", &[]).remove_operand(operand?);
        }
        UnusedReadBit { used, .. } => {
            proposal.offer("fix/only", &[("state", used.into())]).restate(operand?, None, Some(used.into()));
        }
        ReadToRead(after) => {
            let (operand, earlier) = (operand?, states::causing_operand(proposal)?);
            let Command::Barrier(first) = scenario[scenario.statement_of(earlier)].command else { return None };
            let first = first.written_after(scenario.target)?;
            let both = State { access: first.access | after, ..first };
            proposal.offer("fix/join-reads", &[]).restate(earlier, None, Some(both)).remove_operand(operand);
        }
        SplitOpportunity if scenario.operands_of(proposal.statement()?).len() > 1 => {}
        SplitOpportunity => {
            let begin = make::verbatim(here.of(&scenario.text)).operand("begin");
            let last_use = scenario.statement_with(proposal.outside_render_pass(cause?))?;
            let end_of_use = scenario[proposal.survey.outline().end(last_use)].span;
            proposal.suggest("fix/split", &[]).insert_after(end_of_use, vec![begin]).add_switch(here, "end");
        }
    }
    Some(())
}

/// To the reads that the resources have anywhere. What is still too much then draws its own advice.
fn narrow_generic_read(proposal: &mut Proposal<'_>) -> Option<()> {
    let (scenario, span, resource) = (proposal.scenario, proposal.finding.statement, proposal.resource()?);
    let histories = &proposal.survey.recording().histories;
    let operands = scenario.operands_of(proposal.statement()?).iter();
    let needs =
        operands.flat_map(|operand| &histories[operand.declaration.index()].events).map(|event| match event.role {
            Role::Work(Some(need)) => need.state,
            _ => States::COMMON,
        });
    let used = needs.collect::<States>() & States::generic_read(scenario.target);
    if !used.is_common() {
        proposal.offer("fix/only", &[("state", used.into())]).set_state(span, Focus::After, resource, used.into());
    }
    Some(())
}
