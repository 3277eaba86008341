//! Fixes for layouts, hazards, promises, splits, aliasing and mixing.

use crate::d3d12::{
    Accesses, BarrierLayout, BarrierSide, BarrierType, BarrierValue, EnhancedBarrier, QueueKind, Side, SyncScopes,
};
use crate::finding::Value;
use crate::finding::rules::HazardFault::{self, *};
use crate::finding::rules::{Bridge, Gap, Hazard, Needed};
use crate::fix::Proposal;
use crate::scenario::{Command, Operand};
use crate::schedule::side_of_use;

pub(in crate::fix) fn offer(proposal: &mut Proposal<'_>, fault: &HazardFault) -> Option<()> {
    match fault {
        StaleLayout { written, before: Needed(before), .. } => {
            let line = proposal.own_line()?;
            let only_layout = BarrierSide { layout: before.layout, ..line.barrier.sides[0] };
            let is_enough = line.with(Side::Before, only_layout).sides[0] == only_layout;
            proposal.offer_values(&line, line.with(Side::Before, if is_enough { only_layout } else { *before }), true);
            proposal.create_in(layout_of(*written)?)?;
        }
        WrongLayout { bridge, .. } => change_layout(proposal, bridge)?,
        NotInCommon { .. } | NotInCommonForCpu { .. } => {
            proposal.create_in(BarrierLayout::Common);
            let line = proposal.line_at(proposal.cause()?)?;
            let after = line.barrier.sides[1];
            if after.sync == SyncScopes::NONE {
                proposal.offer_values(&line, line.with(Side::After, after.in_layout(BarrierLayout::Common)), true);
            }
        }
        FoundOnOtherQueue { found, kind } => {
            let shared = layout_of(found.actual)?.shared_form();
            let layout = if shared.is_usable_on(*kind) { shared } else { BarrierLayout::Common };
            proposal.create_in(layout);
            let line = proposal.line_at(proposal.cause()?)?;
            proposal.offer_values(&line, line.with(Side::After, line.barrier.sides[1].in_layout(layout)), true);
        }

        MissingBarrier(hazard) | NeverFlushed(hazard) | UnorderedOverlap(hazard) | PartialOverlap(hazard) => {
            insert(proposal, hazard)?
        }
        GlobalTooNarrow { hazard, gap } | SyncTooNarrow { hazard, gap } | AccessTooNarrow { hazard, gap } => {
            widen(proposal, hazard, gap)?
        }
        BarrierTooEarly { hazard, gap } | BarrierBeforeFlush { hazard, gap } | WriteGivenUp { hazard, gap } => {
            widen(proposal, hazard, gap)?
        }
        UseTooEarly { hazard, gap } | LayoutNotVisible { hazard, gap } | UnorderedTooNarrow { hazard, gap } => {
            widen(proposal, hazard, gap)?
        }

        SyncNoneAfterUse(Needed(before)) | BrokenSequence { before: Needed(before), .. } => {
            let line = proposal.own_line()?;
            proposal.offer_values(&line, line.widened(Side::Before, *before), true);
        }
        UseAfterSyncNone(Needed(after)) | UseWhileInactive(Needed(after)) | BarrierWhileInactive(Needed(after)) => {
            let line = proposal.line_at(proposal.cause()?)?;
            proposal.offer_values(&line, line.widened(Side::After, *after), true);
        }

        OtherSecondHalf { member, begun, .. } => {
            let line = proposal.own_line()?;
            proposal.offer_values(&line, line.barrier.with(member.0, *begun), true);
        }
        LoneSecondHalf | LoneFirstHalf | IdleHalf => {
            let line = proposal.own_line()?;
            let side = if line.barrier.sides[0].sync == SyncScopes::SPLIT { Side::Before } else { Side::After };
            let whole = line.with(side, BarrierSide { sync: SyncScopes::NONE, ..line.barrier.sides[side as usize] });
            proposal.offer("fix/whole-barrier", &[]).restate_barrier(&line, whole);
        }

        UnorderedAlias { hazard, .. } | AliasNotFlushed { hazard, .. } => {
            let Bridge { before: Needed(before), after: Needed(after) } = hazard.bridge;
            let holds = if proposal.own_line().is_some() { before.sync } else { after.sync };
            let sides = [before, BarrierSide { sync: holds, ..BarrierSide::NOTHING }];
            proposal.insert_barrier("", &EnhancedBarrier { kind: BarrierType::Global, sides, discards: false });
        }
        BarrierOverAlias { hazard, .. } => {
            let (line, sync) = (proposal.own_line()?, hazard.bridge.before.0.sync);
            proposal.offer_values(
                &line,
                line.widened(Side::Before, BarrierSide { sync, ..BarrierSide::NOTHING }),
                true,
            );
        }
        DiscardBesideFlush { sync, .. } => {
            let line = proposal.line_at(proposal.cause()?)?;
            proposal.offer_values(&line, line.barrier.with(Side::After, *sync), true);
        }

        WholeSelfCopy => {
            let copy = proposal.finding.statement;
            proposal.suggest("fix/copy-region", &[]).add_switch(copy, "region");
        }
        OnLegacyState(_) => proposal.create_in(proposal.own_line()?.barrier.layouts()?[0])?,
        UndefinedContents | OverlapInCommand(_) | ConflictingAccesses(_) => {}
        // These take several barriers, so only a new plan fixes them.
        BarrierDuringSplit | UseDuringLayoutChange { .. } | UseBeforeSplitEnds { .. } => {}
        OnPromotedState(_) | OnLegacySplit | OnLayout(_) | OnRunningAccess(_) | OrderingOnLayout(_) => {}
    }
    Some(())
}

fn layout_of(value: BarrierValue) -> Option<BarrierLayout> {
    if let BarrierValue::Layout(layout) = value { Some(layout) } else { None }
}

/// Adds the lacking value to the barrier that came nearest, with whatever has to go with it.
fn widen(proposal: &mut Proposal<'_>, hazard: &Hazard, gap: &Gap) -> Option<()> {
    let (side, bridge) = (gap.member.0, [hazard.bridge.before.0, hazard.bridge.after.0]);
    if let Some(line) = proposal.line_at(gap.barrier.0) {
        let title = if line.span == proposal.finding.statement { "fix/widen-here" } else { "fix/widen-side" };
        let widened = line.widened(side, bridge[side as usize]);
        proposal.offer(title, &[("barrier", Value::Line(line.span))]).restate_barrier(&line, widened);
    }
    // A second barrier is of use only if it has an access to flush.
    (proposal.own_line().is_none() && bridge[0].access != Accesses::NO_ACCESS).then(|| insert(proposal, hazard))?
}

/// A barrier that orders and flushes, and leaves any layout alone.
fn insert(proposal: &mut Proposal<'_>, hazard: &Hazard) -> Option<()> {
    let is_buffer = proposal.scenario[proposal.resource()?].description.is_buffer();
    let kind = if is_buffer { BarrierType::Buffer } else { BarrierType::Texture };
    let sides = [hazard.bridge.before.0, hazard.bridge.after.0];
    proposal.insert_barrier(&proposal.subject()?, &EnhancedBarrier { kind, sides, discards: false });
    Some(())
}

/// To a layout for all that the command does with the subresources.
fn change_layout(proposal: &mut Proposal<'_>, bridge: &Bridge) -> Option<()> {
    let (scenario, statement, own) = (proposal.scenario, proposal.statement()?, proposal.operand()?);
    let (Command::Work(work), queue) = (scenario[statement].command, proposal.queue_at(statement)?) else {
        return None;
    };
    let is_same = |operand: &&Operand| operand.span.of(&scenario.text) == scenario[own].span.of(&scenario.text);
    let others = scenario.operands_of(statement).iter().filter(is_same).filter(|other| other.usage.state().is_some());
    let after = others.fold(bridge.after.0, |all, other| all.joined(side_of_use(work.kind, other.usage).paired(queue)));
    let narrowest =
        |accesses: Accesses, queue: QueueKind| BarrierLayout::narrowest(accesses, &|it| it.is_changeable_on(queue));
    if let Some(line) = proposal.cause().and_then(|cause| proposal.line_at(cause)) {
        let old = line.barrier.sides[1];
        let both = old.layout?.purpose() | (old.access - Accesses::NO_ACCESS) | after.access;
        if let Some(layout) = narrowest(both, line.queue).filter(|_| !both.writes()) {
            let more = if old.sync == SyncScopes::NONE { BarrierSide::NOTHING } else { after };
            proposal.offer_values(&line, line.with(Side::After, old.joined(more).in_layout(layout)), true);
        }
    }
    let layout = narrowest(after.access, queue)?;
    if let Some(line) = proposal.previous_line().filter(|line| line.barrier.kind == BarrierType::Texture) {
        let [before, old] = line.barrier.sides;
        let sides = [BarrierSide { layout: bridge.before.0.layout, ..before }, old.in_layout(layout)];
        if !line.barrier.changes_layout() {
            proposal.offer_values(&line, EnhancedBarrier { sides, ..line.barrier }, true);
        }
    }
    let sides = [bridge.before.0, after.in_layout(layout)];
    proposal
        .insert_barrier(&proposal.subject()?, &EnhancedBarrier { kind: BarrierType::Texture, sides, discards: false });
    proposal.create_in(layout)
}
