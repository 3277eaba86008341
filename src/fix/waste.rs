//! Fixes for the advice on waste.

use super::recording::Role;
use super::{Proposal, states};
use crate::d3d12::{State, States};
use crate::finding::rules;
use crate::scenario::Command;

pub(super) fn offer(proposal: &mut Proposal<'_>) -> Option<()> {
    let (scenario, finding, rule) = (proposal.scenario, proposal.finding, proposal.finding.rule);
    if rule == rules::UNBATCHED_BARRIERS {
        let last = proposal.cause()?;
        proposal.offer("fix/batch", &[], |rewrite| _ = rewrite.wrap(finding.statement, last, "batch"));
    } else if rule == rules::BEFORE_STATE_IS_COMMON {
        states::correct_before(proposal);
    } else if rule == rules::GENERIC_READ_TRANSITION {
        narrow_generic_read(proposal);
    } else if rule == rules::UNUSED_FLAG {
        let (resource, flags) = (proposal.resource()?, proposal.flags()?);
        proposal.suggest("fix/remove-flag", &[], |rewrite| _ = rewrite.remove_flags(resource, flags));
    } else if rule == rules::DEPTH_NEVER_SAMPLED {
        let (resource, flags) = (proposal.resource()?, proposal.flags()?);
        proposal.suggest("fix/add-flag", &[], |rewrite| _ = rewrite.add_flags(resource, flags));
    }
    let (operand, statement) = (proposal.operand()?, proposal.statement()?);
    if [rules::UNUSED_BARRIER, rules::NEEDLESS_COMMON, rules::FREE_TRANSITION].contains(&rule) {
        proposal.offer("fix/remove-transition", &[], |rewrite| _ = rewrite.remove_operand(operand));
    } else if rule == rules::UNUSED_READ_BIT {
        let used = finding.state("used")?;
        proposal.offer("fix/only", &[("state", used.into())], |edit| _ = edit.restate(operand, None, Some(used)));
    } else if rule == rules::READ_TO_READ {
        let earlier = states::causing_operand(proposal)?;
        let Command::Barrier(first) = scenario[scenario.statement_of(earlier)].command else { return None };
        let first = first.written_after(scenario.target)?;
        let both = State { access: first.access | finding.state("after")?.access, ..first };
        proposal
            .offer("fix/join-reads", &[], |edit| _ = edit.restate(earlier, None, Some(both)).remove_operand(operand));
    } else if rule == rules::SPLIT_OPPORTUNITY && scenario.operands_of(statement).len() == 1 {
        let (last_use, barrier) = (proposal.cause()?, finding.statement);
        proposal.suggest("fix/split", &[], |rewrite| {
            rewrite.insert_after(last_use, &[barrier.of(&scenario.text), " begin"].concat()).add_switch(barrier, "end");
        });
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
