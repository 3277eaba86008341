//! Fixes for the halves of a split barrier.

use super::Proposal;
use crate::finding::StatementId;
use crate::scenario::{Barrier, Command, Half, Scenario};
use crate::syntax::{Span, make};

pub(super) fn make_whole(proposal: &mut Proposal<'_>, begin: Span) {
    let rewrite = proposal.offer("fix/whole-barrier", &[]).remove_switch(begin, "begin");
    if let Some(end) = second_half(rewrite.scenario, begin) {
        rewrite.delete(end);
    }
}

/// For a command that comes between the halves.
pub(super) fn end_earlier(proposal: &mut Proposal<'_>) -> Option<()> {
    let (scenario, here, begin) = (proposal.scenario, proposal.finding.statement, proposal.cause()?);
    if proposal.survey.outline().submission(proposal.statement()?).is_some() {
        let barrier = make::verbatim(begin.to(scenario.reparse(begin).after()?.span).of(&scenario.text));
        let rewrite = proposal.offer("fix/end-split", &[]).insert_before(here, vec![barrier.operand("end")]);
        if let Some(end) = second_half(scenario, begin) {
            rewrite.delete(end);
        }
    }
    make_whole(proposal, begin);
    Some(())
}

/// The next `end` that names the same resources.
fn second_half(scenario: &Scenario, begin: Span) -> Option<Span> {
    const FURTHEST: usize = 10_000;
    let first = scenario.statement_with(begin)?;
    let names = |id| scenario.operands_of(id).iter().map(|operand| operand.span.of(&scenario.text));
    let is_end = |&id: &StatementId| matches!(scenario[id].command, Command::Barrier(Barrier { half: Half::End, .. }));
    let later = (first.index()..scenario.statements.len()).take(FURTHEST).map(StatementId::new);
    later.filter(is_end).find(|&id| names(id).eq(names(first))).map(|id| scenario[id].span)
}
