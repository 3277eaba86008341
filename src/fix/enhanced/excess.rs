//! Fixes for the advice on enhanced barriers.

use crate::d3d12::{Accesses, BarrierLayout, BarrierSide, BarrierValue, Choice, EnhancedBarrier, Family, Side};
use crate::finding::rules::ExcessFault::{self, *};
use crate::fix::{Proposal, Spelling};
use crate::syntax::{Key, read_constants};

use super::Line;
use crate::finding::Value;

pub(in crate::fix) fn offer(proposal: &mut Proposal<'_>, fault: &ExcessFault) -> Option<()> {
    let here = proposal.finding.statement;
    match fault {
        WideSync(narrowing) | IdleSync(narrowing) | WideAccess(narrowing) | CommonBefore(narrowing) => {
            let line = Line { operand: None, ..proposal.own_line()? };
            proposal.offer_values(&line, line.barrier.with_side(narrowing.member.0, narrowing.side.0), true);
        }
        BarrierOnlySubmission => {
            let line = Line { operand: None, ..proposal.own_line()? };
            let sides = line.barrier.sides.map(|side| BarrierSide { layout: side.layout, ..BarrierSide::NOTHING });
            proposal.offer_values(&line, EnhancedBarrier { sides, ..line.barrier }, true);
        }
        NothingBefore | NothingAfter | BetweenReads => {
            let operand = proposal.operand()?;
            proposal.offer("fix/remove-barrier", &[]).remove_operand(operand);
        }
        IdleGlobalBarrier => _ = proposal.offer("fix/remove-barrier", &[]).delete(here),
        ContentsKept => {
            let line = proposal.own_line()?;
            let before = BarrierSide {
                access: Accesses::NO_ACCESS,
                ..line.barrier.sides[0].in_layout(BarrierLayout::Undefined)
            };
            proposal.offer_values(&line, line.barrier.with_side(Side::Before, before), true);
        }
        OneQueueType { layout, enough, .. } | OneKindOfRead { layout, enough } => {
            replace_layout(proposal, *layout, *enough)?
        }
        MixedKinds => proposal.offer_rework(false)?,
    }
    Some(())
}

/// Wherever a line that names the texture names that layout.
fn replace_layout(proposal: &mut Proposal<'_>, old: BarrierValue, new: BarrierValue) -> Option<()> {
    let scenario = proposal.scenario;
    let Some(Value::Quote(name)) = proposal.finding.resource else { return None };
    let id = scenario.declarations.iter().position(|declaration| declaration.name == name)?;
    let naming = scenario
        .statement_ids()
        .filter(|&it| scenario.operands_of(it).iter().any(|operand| operand.declaration.index() == id));
    let places = naming.map(|statement| (scenario[statement].span, Key::Layout));
    let (declaration, spelling) = (&scenario.declarations[id], Spelling::usual(scenario));
    let rewrite = proposal.offer("fix/replace-layout", &[]);
    for (span, key) in places.chain([(declaration.span, Key::InitialLayout)]) {
        let parsed = scenario.reparse(span);
        let mut sides: Vec<_> = Side::ALL.iter().filter_map(|&side| parsed.side(key, side)).collect();
        sides.dedup_by_key(|piece| piece.span);
        for piece in sides
            .into_iter()
            .filter(|&piece| read_constants(piece, Family::Layout, scenario.target) == Ok(old.number().into()))
        {
            rewrite.replace(piece.span, spelling.value(scenario, None, new));
        }
    }
    if declaration.initial_layout.is_none() && old == BarrierValue::Layout(BarrierLayout::Common) {
        rewrite.set_key(declaration.span, Key::InitialLayout, &spelling.value(scenario, None, new));
    }
    Some(())
}
