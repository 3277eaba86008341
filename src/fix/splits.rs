//! Fixes for the halves of a split barrier.

use super::{Proposal, Rewrite};
use crate::finding::{StatementId, rules};
use crate::scenario::{Barrier, Command, Half};
use crate::syntax::Span;

pub(super) fn offer(proposal: &mut Proposal<'_>) -> Option<()> {
    let (finding, rule, own) = (proposal.finding, proposal.finding.rule, proposal.finding.statement);
    let make_whole = |proposal: &mut Proposal<'_>, begin: Span| {
        let end = second_half(proposal, begin);
        proposal.offer("fix/whole-barrier", &[], |rewrite| {
            rewrite.remove_switch(begin, "begin");
            end.into_iter().for_each(|end| _ = rewrite.delete(end));
        });
    };
    if rule == rules::ONLY_TRANSITIONS_SPLIT {
        proposal.offer("fix/whole-barrier", &[], |edit| _ = edit.remove_switch(own, "begin").remove_switch(own, "end"));
    } else if rule == rules::SPLIT_END_WITHOUT_BEGIN || (rule == rules::SPLIT_ACROSS_DECAY && finding.case == "end") {
        proposal.offer("fix/whole-barrier", &[], |rewrite| _ = rewrite.remove_switch(own, "end"));
        proposal.offer("fix/remove-barrier", &[], |rewrite| _ = rewrite.delete(own));
    } else if rule == rules::SPLIT_NEVER_ENDED || rule == rules::SPLIT_ACROSS_DECAY {
        make_whole(proposal, own);
    } else if rule == rules::MISMATCHED_SPLIT && finding.case.is_empty() {
        let (operand, before, after) = (proposal.operand()?, finding.state("before"), finding.state("after"));
        proposal.offer("fix/match-split", &[], |rewrite| _ = rewrite.restate(operand, before, after));
    } else if rule == rules::USE_DURING_SPLIT || rule == rules::MISMATCHED_SPLIT {
        let (scenario, begin) = (proposal.scenario, proposal.cause()?);
        if proposal.survey.outline().submission(proposal.statement()?).is_some() {
            let states = begin.to(scenario.reparse(begin).after()?.span).of(&scenario.text);
            let end = second_half(proposal, begin);
            proposal.offer("fix/end-split", &[], |rewrite: &mut Rewrite<'_>| {
                rewrite.insert_before(own, &[states, " end"].concat());
                end.into_iter().for_each(|end| _ = rewrite.delete(end));
            });
        }
        make_whole(proposal, begin);
    }
    Some(())
}

/// The next `end` that names the same resources.
fn second_half(proposal: &Proposal<'_>, begin: Span) -> Option<Span> {
    const FURTHEST: usize = 10_000;
    let (scenario, first) = (proposal.scenario, proposal.statement_with(begin)?);
    let names = |id| scenario.operands_of(id).iter().map(|operand| operand.span.of(&scenario.text));
    let is_end = |&id: &StatementId| matches!(scenario[id].command, Command::Barrier(Barrier { half: Half::End, .. }));
    let later = (first.index()..scenario.statements.len()).take(FURTHEST).map(StatementId::new);
    later.filter(is_end).find(|&id| names(id).eq(names(first))).map(|id| scenario[id].span)
}
