//! Fixes for a barrier that is wrong by itself, and for an initial layout.

use crate::d3d12::{BarrierLayout, BarrierSide, BarrierType, Choice, EnhancedBarrier, Level, ResourceFlags};
use crate::finding::Value;
use crate::finding::rules::ValueFault::{self, *};
use crate::fix::{Proposal, Spelling};
use crate::syntax::print;
use crate::validate::enhanced::BarrierCheck;

/// More would only be variations.
const MOST_REPAIRS: usize = 3;

pub(in crate::fix) fn offer(proposal: &mut Proposal<'_>, fault: &ValueFault) -> Option<()> {
    let scenario = proposal.scenario;
    match *fault {
        Unsupported(feature) => {
            let what = print::option(feature.name(), &feature.spell(Level::ON));
            proposal.suggest("fix/feature", &[("what", what.into())]).set_feature(feature, Level::ON);
        }
        TextureBarrierOnBuffer => change_type(proposal, BarrierType::Buffer)?,
        BufferBarrierOnTexture => change_type(proposal, BarrierType::Texture)?,
        ValueNeedsFlag { flag, .. } | InitialLayoutNeedsFlag { flag, .. } => {
            proposal.add_flags(proposal.created()?, flag)
        }
        StructureNeedsFlag(flag) => {
            let flags = flag | ResourceFlags::ALLOW_UNORDERED_ACCESS;
            proposal.add_flags(proposal.created()?, flags);
        }
        ValueDenied { flag, .. } | InitialLayoutDenied { flag, .. } => {
            let resource = proposal.created()?;
            let name = ("resource", Value::Quote(scenario[resource].name));
            proposal.offer("fix/remove-flag", &[name]).remove_flags(resource, flag);
        }
        BufferWithLayout(_) => proposal.create_in(BarrierLayout::Undefined)?,
        SimultaneousInLayout(_) => proposal.create_in(BarrierLayout::Common)?,

        UndefinedBits { .. } | NoAccessWithOthers(_) | SplitWithOthers(_) | SplitOnBothSides | SplitGlobalBarrier => {
            repair(proposal)?
        }
        SyncNotOnQueue { .. } | AccessNotOnQueue { .. } | LayoutNotOnQueue { .. } | SharedLayoutChanged(_) => {
            repair(proposal)?
        }
        SimultaneousLayout(_) | SyncNoneWithAccess(_) | NoAccessWithLayout(_) => repair(proposal)?,
        AccessWithoutSync(_) | SyncWithoutAccess(_) | RefusedPair { .. } | UnlistedPair { .. } => repair(proposal)?,
        AccessOutsideLayout(_) | AccessWithUndefined(_) | DiscardNeedsUndefined(_) => repair(proposal)?,
        AccessNotForHeap { .. } | AccessNotForBuffer(_) | AccessNotForTexture(_) => repair(proposal)?,
        UndefinedLayout | OtherUseOfStructure => {}
    }
    Some(())
}

fn repair(proposal: &mut Proposal<'_>) -> Option<()> {
    let (scenario, line) = (proposal.scenario, proposal.own_line()?);
    let declaration = line.operand.map(|operand| &scenario[scenario[operand].declaration]);
    // The fault is in the values, so it is the same for the whole list.
    let whole_line = super::Line { operand: line.operand.filter(|_| !proposal.finding.related.is_empty()), ..line };
    let repairs = BarrierCheck { scenario, barrier: line.barrier, queue: line.queue, declaration }.repairs();
    for repaired in repairs.into_iter().take(MOST_REPAIRS) {
        // Only the author knows whether the contents may be lost.
        let loses_contents = repaired.sides[0].is_undefined() && !line.barrier.sides[0].is_undefined();
        proposal.offer_values(&whole_line, repaired, !loses_contents || line.barrier.discards);
    }
    Some(())
}

fn change_type(proposal: &mut Proposal<'_>, kind: BarrierType) -> Option<()> {
    let (scenario, line) = (proposal.scenario, proposal.own_line()?);
    let (operand, layout) = (line.operand?, (kind == BarrierType::Texture).then_some(BarrierLayout::Undefined));
    let sides = line.barrier.sides.map(|side| BarrierSide { layout, ..side });
    let (subject, barrier) =
        (scenario[operand].span.of(&scenario.text), EnhancedBarrier { kind, sides, discards: false });
    let new = Spelling::of_barrier(scenario, line.span).barrier(scenario, None, subject, &barrier);
    let rewrite = proposal.offer("fix/other-command", &[("keyword", new.keyword?.into())]);
    match scenario.operands_of(scenario.statement_of(operand)) {
        [_] => rewrite.replace_statement(line.span, vec![new]),
        _ => rewrite.remove_operands(&[operand]).insert_after(line.span, vec![new]),
    };
    Some(())
}
