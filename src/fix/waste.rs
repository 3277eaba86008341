//! Fixes for the advice on waste.

use super::recording::Role;
use super::{Proposal, states};
use crate::d3d12::{State, States};
use crate::finding::rules::WasteFault::{self, *};
use crate::scenario::Command;

pub(super) fn offer(proposal: &mut Proposal<'_>, fault: &WasteFault) -> Option<()> {
    let (scenario, here) = (proposal.scenario, proposal.finding.statement);
    match *fault {
        UnbatchedBarriers(_) => {
            let last = proposal.cause()?;
            proposal.offer("fix/batch", &[], |rewrite| _ = rewrite.wrap(here, last, "batch"));
        }
        BeforeStateIsCommon { .. } => states::correct_before(proposal)?,
        GenericReadTransition => narrow_generic_read(proposal)?,
        UnusedFlag(flags) | UnusedSimultaneousAccess(flags) => {
            let resource = proposal.resource()?;
            proposal.suggest("fix/remove-flag", &[], |rewrite| _ = rewrite.remove_flags(resource, flags));
        }
        DepthNeverSampled(flags) => {
            let resource = proposal.resource()?;
            proposal.suggest("fix/add-flag", &[], |rewrite| _ = rewrite.add_flags(resource, flags));
        }
        UnusedBarrier(_) | UnusedBeforeDecay(_) | NeedlessCommon | FreePromotion(_) | FreeDecay => {
            let operand = proposal.operand()?;
            proposal.offer("fix/remove-transition", &[], |rewrite| _ = rewrite.remove_operand(operand));
        }
        UnusedReadBit { used, .. } => {
            let (operand, used) = (proposal.operand()?, State::from(used));
            proposal.offer("fix/only", &[("state", used.into())], |edit| _ = edit.restate(operand, None, Some(used)));
        }
        ReadToRead(after) => {
            let (operand, earlier) = (proposal.operand()?, states::causing_operand(proposal)?);
            let Command::Barrier(first) = scenario[scenario.statement_of(earlier)].command else { return None };
            let first = first.written_after(scenario.target)?;
            let both = State { access: first.access | after, ..first };
            proposal.offer("fix/join-reads", &[], |edit| {
                _ = edit.restate(earlier, None, Some(both)).remove_operand(operand)
            });
        }
        SplitOpportunity if scenario.operands_of(proposal.statement()?).len() > 1 => {}
        SplitOpportunity => {
            let last_use = proposal.cause()?;
            proposal.suggest("fix/split", &[], |rewrite| {
                rewrite.insert_after(last_use, &[here.of(&scenario.text), " begin"].concat()).add_switch(here, "end");
            });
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
        proposal.offer("fix/only", &[("state", used.into())], |edit| _ = edit.set_after(span, resource, used.into()));
    }
    Some(())
}
