//! Fixes for video commands and their pictures.

use super::Proposal;
use super::barriers::{picture_brackets, split_subresources};
use crate::d3d12::{Choice, Feature, Level, ResourceFlags};
use crate::finding::OperandId;
use crate::finding::rules::VideoFault::{self, *};
use crate::scenario::{Command, Selector};
use crate::syntax::print;

pub(super) fn offer(proposal: &mut Proposal<'_>, fault: &VideoFault) -> Option<()> {
    match *fault {
        SeparateReferences(_) => require(proposal, Feature::DecodeTier, Level(2, 0)),
        ReferenceWithoutFlag(flag) => {
            let (resource, flags) = (proposal.resource()?, flag | ResourceFlags::DENY_SHADER_RESOURCE);
            let name = ("resource", proposal.scenario[resource].name.into());
            proposal.offer("fix/add-flag", &[name, ("flag", flags.into())]).add_flags(resource, flags);
            require(proposal, Feature::ReadableReconstructedPictures, Level::ON);
        }
        VideoNeedsBuffer | VideoNeedsPicture => {}
    }
    Some(())
}

fn require(proposal: &mut Proposal<'_>, feature: Feature, level: Level) {
    let what = print::option(feature.name(), &feature.spell(level));
    proposal.suggest("fix/feature", &[("what", what.into())]).set_feature(feature, level);
}

/// Makes each barrier that names the luma of a picture by its index name the whole slice, unless some barrier names
/// its chroma too.
pub(super) fn name_slices(proposal: &mut Proposal<'_>) -> Option<()> {
    let (scenario, id) = (proposal.scenario, proposal.survey.declaration_of(proposal.finding)?);
    let barriers = scenario.statement_ids().filter(|&id| matches!(scenario[id].command, Command::Barrier(_)));
    let operands = barriers.flat_map(|barrier| scenario.operand_range(barrier)).map(OperandId::new);
    let operands: Vec<OperandId> = operands.filter(|&operand| scenario[operand].declaration == id).collect();
    let index_of = |&operand: &OperandId| match scenario[operand].selector {
        Selector::Index(index) => Some(index),
        Selector::Whole | Selector::Computed(_) => None,
    };
    let (indices, slices) =
        (rustc_hash::FxHashSet::from_iter(operands.iter().filter_map(index_of)), scenario[id].shape.slices);
    let rewrite = proposal.offer("fix/whole-pictures", &[("name", scenario[id].name.into())]);
    for operand in operands {
        let is_lone_luma =
            index_of(&operand).is_none_or(|index| index < slices && !indices.contains(&(index + slices)));
        let ((name, written), brackets) = (split_subresources(scenario, operand), picture_brackets(scenario, operand));
        if is_lone_luma && brackets != written {
            rewrite.replace(scenario[operand].span, name + &brackets);
        }
    }
    Some(())
}
