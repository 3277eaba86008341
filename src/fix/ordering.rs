//! Fixes for UAV barriers, aliasing and lifetimes.

use super::barriers::split_subresources;
use super::{Proposal, Rewrite, fences};
use crate::d3d12::{KB, MB, ResourceFlags, Usage};
use crate::finding::rules::OrderFault::{self, *};
use crate::finding::{Finding, StatementId};
use crate::scenario::{Command, Placement};
use crate::syntax::{Key, print};
use crate::validate::extents_by_heap;

pub(super) fn offer(proposal: &mut Proposal<'_>, fault: &OrderFault) -> Option<()> {
    let (scenario, finding) = (proposal.scenario, proposal.finding);
    let name = |finding: &Finding| Some(split_subresources(scenario, proposal.survey.operand_of(finding)?).0);
    match *fault {
        MissingUavBarrier | UseDuringBuild | BuildDuringUse => {
            let mut names: Vec<String> = proposal.survey.findings_like(finding).filter_map(name).collect();
            names.dedup();
            proposal.insert(&["uav_barrier ", &names.join(",")].concat());
        }
        MissingAliasingBarrier(old) => {
            let old = if scenario[old].count == 1 { scenario.resource_name(old) } else { "*".into() };
            proposal.insert(&format!("alias_barrier {old} -> {}", name(finding)?));
        }
        NeverInitialized => initialize(proposal)?,
        NotInitializedAgain => {
            move_apart(proposal);
            initialize(proposal)?;
        }
        ContentsLost(_) | ContentsOfTwin(_) => move_apart(proposal)?,
        UavBarrierNeedsFlag(flag) => {
            let (resource, operand) = (proposal.resource()?, proposal.operand()?);
            proposal.add_flags(resource, flag);
            proposal.offer("fix/remove-barrier", &[], |rewrite| _ = rewrite.remove_operand(operand));
        }
        AliasingCommittedResource => {
            proposal.suggest("fix/remove-barrier", &[], |rewrite| _ = rewrite.delete(finding.statement));
        }
        UseAfterRelease => {
            let release = proposal.cause()?;
            proposal
                .suggest("fix/release-last", &[], |edit| _ = edit.delete(release).append(release.of(&scenario.text)));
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
        Usage::Unordered => "clear_uav ",
        _ if is_depth => "clear_dsv ",
        _ => "clear_rtv ",
    };
    let (statement, cause) = (proposal.statement()?, proposal.cause()?);
    let is_after_cause = |&block: &StatementId| scenario[block].span > cause;
    let outer_loop = outline.around(statement).filter(|&block| outline.is_loop(block)).filter(is_after_cause).last();
    // Before a read, a clear only trades undefined contents for blank ones.
    let is_automatic = scenario[proposal.operand()?].usage.writes();
    let (subject_here, here) = (proposal.subject()?, proposal.finding.statement);
    let mut insert = |title, line: &str, place, lines: &str| {
        let mut rewrite = Rewrite::new(scenario);
        rewrite.insert_before(place, lines);
        proposal.add(title, &[("line", line.into())], rewrite, is_automatic);
    };
    if let Some(block) = outer_loop {
        let line = [clear, &scenario.subject_name(subject)].concat();
        let Command::Execute { queue } = scenario[outline.submission(statement)?].command else { return None };
        let lines = match outline.submission(block) {
            Some(_) => line.clone(),
            None => Rewrite::block(&["execute ", scenario.queue_name(queue)].concat(), &line),
        };
        insert("fix/insert-before-loop", &line, scenario[block].span, &lines);
    }
    for line in [clear, "discard "].map(|command| [command, &subject_here].concat()).iter().take(if is_automatic {
        2
    } else {
        1
    }) {
        insert("fix/insert", line, here, line);
    }
    Some(())
}

/// To the end of all that its heap holds.
fn move_apart(proposal: &mut Proposal<'_>) -> Option<()> {
    let (scenario, declaration) = (proposal.scenario, &proposal.scenario[proposal.resource()?]);
    let Placement::Placed { heap, .. } = declaration.placement else { return None };
    let end = extents_by_heap(scenario).get(heap.index())?.iter().map(|extent| extent.end).max()?;
    let offset =
        end.checked_next_multiple_of(if declaration.description.is_multisampled() { 4 * MB } else { 64 * KB })?;
    let values = [("what", ["offset=", &print::bytes(offset)].concat().into())];
    proposal.suggest("fix/move-apart", &values, |rewrite| {
        _ = rewrite.set_key(declaration.span, Key::Offset, &print::bytes(offset))
    });
    Some(())
}
