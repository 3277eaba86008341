//! Fixes for a command that does not suit the resources it names. Each changes the work itself, so it is for the
//! author to accept.

use super::Proposal;
use crate::d3d12::Choice;
use crate::finding::rules;
use crate::scenario::{Command, CpuAccess};
use crate::syntax::{Key, Keyword};

pub(super) fn offer(proposal: &mut Proposal<'_>) -> Option<()> {
    let (scenario, finding, rule) = (proposal.scenario, proposal.finding, proposal.finding.rule);
    if rule == rules::COPY_SIZE {
        proposal.suggest("fix/copy-region", &[], |rewrite| _ = rewrite.add_switch(finding.statement, "region"));
    } else if rule == rules::COPY_SAMPLE_COUNT {
        copy_samples(proposal);
    } else if rule == rules::TYPED_DEPTH_SAMPLED {
        let declaration = &scenario[proposal.resource()?];
        proposal.suggest_key(declaration.span, Key::Format, declaration.description.format.group);
    } else if rule == rules::SHADING_RATE_IMAGE {
        let resource = proposal.resource()?;
        proposal.suggest_key(scenario[resource].span, Key::Format, "R8_UINT");
    } else if rule == rules::MAP_UNKNOWN_LAYOUT {
        let (keyword, word) = match scenario[proposal.statement()?].command == Command::Cpu(CpuAccess::MapWrite) {
            true => (Keyword::WriteSubresource, "write"),
            false => (Keyword::ReadSubresource, "read"),
        };
        replace_command(proposal, keyword, word);
    }
    Some(())
}

fn copy_samples(proposal: &mut Proposal<'_>) -> Option<()> {
    let (scenario, finding) = (proposal.scenario, proposal.finding);
    let [source, destination] =
        [finding.subject("other")?.resource, proposal.resource()?].map(|resource| &scenario[resource].description);
    if source.samples == destination.samples {
        proposal.suggest("fix/whole-copy", &[], |rewrite| _ = rewrite.remove_switch(finding.statement, "region"));
    } else if !destination.is_multisampled() && !destination.is_buffer() {
        replace_command(proposal, Keyword::Resolve, "region");
    }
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
