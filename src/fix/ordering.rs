//! Fixes for UAV barriers, aliasing and lifetimes.

use super::barriers::split_subresources;
use super::{Proposal, fences};
use crate::d3d12::{Choice, KB, MB, ResourceFlags, Usage};
use crate::finding::rules::OrderFault::{self, *};
use crate::finding::{Finding, StatementId};
use crate::scenario::{Command, Placement};
use crate::syntax::{Key, Keyword, make, print};
use crate::validate::extents_by_heap;

pub(super) fn offer(proposal: &mut Proposal<'_>, fault: &OrderFault) -> Option<()> {
    let (scenario, finding, here) = (proposal.scenario, proposal.finding, proposal.finding.statement);
    let name = |finding: &Finding| match finding.usage {
        // Its operand names the top level.
        Some(Usage::BottomLevel) => Some(print::name(scenario[finding.subject()?.resource].name.of(&scenario.text))),
        _ => Some(split_subresources(scenario, proposal.survey.operand_of(finding)?).0),
    };
    match *fault {
        MissingUavBarrier | UseDuringBuild | BuildDuringUse => {
            let mut names: Vec<String> = proposal.survey.findings_like(finding).filter_map(name).collect();
            names.dedup();
            let mut barrier = make::statement(Keyword::UavBarrier, &[]);
            names.iter().for_each(|name| barrier.add_subject(name));
            proposal.insert_before(here, barrier);
        }
        MissingAliasingBarrier(old) => {
            let old = if scenario[old].count == 1 { scenario.resource_name(old) } else { "*".into() };
            proposal.insert_before(here, make::statement(Keyword::AliasBarrier, &[&old]).to(&name(finding)?));
        }
        NeverInitialized => {
            proposal.offer_discard();
            initialize(proposal)?;
        }
        NotInitializedAgain => {
            proposal.offer_discard();
            move_apart(proposal);
            initialize(proposal)?;
        }
        ContentsLost(_) | ContentsOfTwin(_) => move_apart(proposal)?,
        UavBarrierNeedsFlag(flag) => {
            let (resource, operand) = (proposal.resource()?, proposal.operand()?);
            proposal.add_flags(resource, flag);
            proposal.offer("fix/remove-barrier", &[]).remove_operand(operand);
        }
        AliasingCommittedResource => _ = proposal.suggest("fix/remove-barrier", &[]).delete(here),
        UseAfterRelease => {
            let release = proposal.cause()?;
            proposal
                .suggest("fix/release-last", &[])
                .delete(release)
                .append(make::verbatim(release.of(&scenario.text)));
        }
        QueueRace(_) | TransitionRace(_) | OverwriteRace(_) | SimultaneousOverlap(_) => fences::end_race(proposal)?,
        AliasedQueueRace { .. } | CpuRace(_) | ReleasedWhileInUse(_) => fences::end_race(proposal)?,
        NeverSignalled(_) | NotYetSignalled(_) | FenceFallsShort { .. } => fences::end_hang(proposal, fault)?,
        SignalBehindWait { .. } | SignalHeldBack { .. } => fences::end_hang(proposal, fault)?,
        WaitForZero(_) => fences::count_from_one(proposal)?,
        FenceLowered { .. } | FenceShared { .. } => fences::use_own_fence(proposal)?,
        AmbiguousBufferAddress(_) => {}
    }
    Some(())
}

/// A clear in a loop would also wipe what the earlier rounds drew, so it goes before the loop if that is enough.
fn initialize(proposal: &mut Proposal<'_>) -> Option<()> {
    let (scenario, outline, subject) = (proposal.scenario, proposal.survey.outline(), proposal.finding.subject()?);
    let is_depth = scenario[subject.resource].description.flags.contains(ResourceFlags::ALLOW_DEPTH_STENCIL);
    let clear = match scenario[proposal.operand()?].usage {
        Usage::Unordered => Keyword::ClearUav,
        _ if is_depth => Keyword::ClearDsv,
        _ => Keyword::ClearRtv,
    };
    let (statement, cause) = (proposal.statement()?, proposal.cause()?);
    let is_after_cause = |&block: &StatementId| scenario[block].span > cause;
    let outer_loop = outline.around(statement).filter(|&block| outline.is_loop(block)).filter(is_after_cause).last();
    // Before a read, a clear only trades undefined contents for blank ones.
    let is_automatic = scenario[proposal.operand()?].usage.writes();
    let (subject_here, here) = (proposal.subject()?, proposal.outside_render_pass(proposal.finding.statement));
    let is_pass_target =
        scenario[statement].command.is_render_pass() && scenario[proposal.operand()?].usage.is_target();
    if is_pass_target && outer_loop.is_none() {
        let what = ("what", print::option(Key::Clear.name(), &subject_here).into());
        proposal.suggest("fix/clear-in-pass", &[what]).add_to_key(here, Key::Clear, ",", &subject_here);
    }
    if let Some(block) = outer_loop {
        let mut new = make::statement(clear, &[&scenario.subject_name(subject)]);
        let Command::Execute { queue } = scenario[outline.submission(statement)?].command else { return None };
        let rewrite = proposal.add("fix/insert-before-loop", &[("line", print::line(&new).into())], is_automatic);
        if outline.submission(block).is_none() {
            new = make::execute(scenario.queue_name(queue), vec![new]);
        }
        rewrite.insert_before(scenario[block].span, vec![new]);
    }
    for keyword in [clear].into_iter().chain(is_automatic.then_some(Keyword::Discard)) {
        let new = make::statement(keyword, &[&subject_here]);
        proposal.add("fix/insert", &[("line", print::line(&new).into())], is_automatic).insert_before(here, vec![new]);
    }
    Some(())
}

/// To the end of all that its heap holds.
fn move_apart(proposal: &mut Proposal<'_>) -> Option<()> {
    let (scenario, declaration) = (proposal.scenario, &proposal.scenario[proposal.resource()?]);
    let Placement::Placed { heap, .. } = declaration.placement else { return None };
    let end = extents_by_heap(scenario).get(heap.index())?.iter().map(|extent| extent.end).max()?;
    let alignment = if declaration.description.is_multisampled() { 4 * MB } else { 64 * KB };
    let offset = print::bytes(end.checked_next_multiple_of(alignment)?);
    let what = ("what", print::option(Key::Offset.name(), &offset).into());
    proposal.suggest("fix/move-apart", &[what]).set_key(declaration.span, Key::Offset, &offset);
    Some(())
}
