//! Fixes for a command that does not suit the resources it names. Each changes the work itself, so it is for the
//! author to accept.

use super::Proposal;
use crate::d3d12::Choice;
use crate::scenario::{Command, CpuAccess};
use crate::syntax::Keyword;

pub(super) fn copy_region(proposal: &mut Proposal<'_>) {
    let statement = proposal.finding.statement;
    proposal.suggest("fix/copy-region", &[], |rewrite| _ = rewrite.add_switch(statement, "region"));
}

pub(super) fn copy_whole(proposal: &mut Proposal<'_>) {
    let statement = proposal.finding.statement;
    proposal.suggest("fix/whole-copy", &[], |rewrite| _ = rewrite.remove_switch(statement, "region"));
}

pub(super) fn resolve_instead(proposal: &mut Proposal<'_>) {
    replace_command(proposal, Keyword::Resolve, "region");
}

pub(super) fn access_without_pointer(proposal: &mut Proposal<'_>) -> Option<()> {
    match proposal.scenario[proposal.statement()?].command == Command::Cpu(CpuAccess::MapWrite) {
        true => replace_command(proposal, Keyword::WriteSubresource, "write"),
        false => replace_command(proposal, Keyword::ReadSubresource, "read"),
    }
    Some(())
}

pub(super) fn use_direct_queue(proposal: &mut Proposal<'_>) -> Option<()> {
    let submission = proposal.scenario[proposal.survey.outline().submission(proposal.statement()?)?].span;
    let queue = proposal.scenario.reparse(submission).operands().next()?.span;
    proposal.suggest("fix/direct-queue", &[], |rewrite| _ = rewrite.replace(queue, "direct"));
    Some(())
}

/// Another command on the same operands, without a word that it does not take.
fn replace_command(proposal: &mut Proposal<'_>, keyword: Keyword, dropped: &str) {
    let statement = proposal.finding.statement;
    let written = proposal.scenario.reparse(statement).head.span;
    proposal.suggest("fix/other-command", &[("keyword", keyword.name().into())], |rewrite| {
        rewrite.replace(written, keyword.name()).remove_switch(statement, dropped);
    });
}
