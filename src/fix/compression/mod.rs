//! Fixes for the compression rules, and the edits behind the switches and "Cheapest safe bits".

mod bits;
mod cheapest;
mod links;

pub use bits::switch_bit;
pub use cheapest::{Cheapest, cheapest_safe_bits};

use super::Proposal;
use crate::d3d12::{Console, Preserve, ResourceFlags, Usage};
use crate::finding::Focus;
use crate::finding::rules::compression::CompressionFault::{self, *};
use crate::simulate::analyze;
use crate::syntax::Key;
use bits::Bits;
use links::{Links, Site};

pub(super) fn offer(proposal: &mut Proposal<'_>, fault: &CompressionFault) -> Option<()> {
    let (scenario, finding, resource) = (proposal.scenario, proposal.finding, proposal.resource());
    let side = |focus| Site::at(scenario, finding.statement, focus);
    let (own, none) = (side(finding.focus), Preserve::empty());
    let cause = proposal.cause().and_then(|cause| Site::at(scenario, cause, Focus::After));
    match *fault {
        FlagOnBaseConsole(flag) | FlagWithoutMetadata(flag) | DccOnDepth(flag) => {
            if scenario.console == Console::One {
                proposal.suggest("fix/use-one-x", &[]).set_console(Console::OneX);
            }
            proposal.offer("fix/drop-compression-flag", &[]).remove_flags(resource?, flag);
        }
        NoCmask | NoHtile => {
            let flag = ResourceFlags::DENY_COMPRESSION_DATA;
            proposal.suggest("fix/drop-compression-flag", &[("flag", flag.into())]).remove_flags(resource?, flag);
        }
        DepthNameOnColor(_) | ColorNameOnDepth(_) => {
            let rewrite = proposal.offer("fix/rename-bit", &[]);
            for site in [Focus::Before, Focus::After].into_iter().filter_map(side) {
                bits::write(rewrite, site, site.state(scenario).preserve);
            }
        }
        StaleBits { ref found, .. } => repeat_bits(proposal, side(Focus::Before)?, found.actual.preserve),
        StaleBitsInSplit { actual, .. } => repeat_bits(proposal, own?, actual.preserve),
        HiddenFromDriver { hidden, .. } => {
            repeat_bits(proposal, Site::at(scenario, proposal.cause()?, Focus::Before)?, hidden)
        }
        Unreadable(ref skipped) | UndecodedClear(ref skipped) | NotTextureCompatible(ref skipped) => {
            offer_bits(proposal, cause, &[(none, skipped.bits), (none, skipped.actual.preserve)]);
            offer_for_reader(proposal, fault)?;
        }
        ContradictoryBits { keeping, expanding } => offer_bits(proposal, own, &[(none, expanding), (none, keeping)]),
        DefeatedBit { bits, missing } => offer_bits(proposal, own, &[(none, bits), (missing, none)]),
        MeaninglessOnColor(bits)
        | MeaninglessOnDepth(bits)
        | MeaninglessOnBuffer(bits)
        | BitWithoutMetadata(bits)
        | BitInOtherState(bits) => offer_bits(proposal, own, &[(none, bits)]),
        SkippablePass { bits, .. } => offer_bits(proposal, side(Focus::After), &[(bits, none)]),
        ClearHiddenByDraws => offer_bits(proposal, cause, &[(none, Preserve::INDIRECT_COLOR_CLEAR)]),
        CmaskErased { bits, .. } => offer_bits(proposal, cause, &[(bits, none)]),
        PassOffDirectQueue(_) => {}
    }
    Some(())
}

fn repeat_bits(proposal: &mut Proposal<'_>, site: Site, preserve: Preserve) {
    bits::write(proposal.offer("fix/repeat-bits", &[]), site, preserve);
}

/// Each change is the bits to add and the bits to drop, at the site and wherever the text repeats it.
fn offer_bits(proposal: &mut Proposal<'_>, site: Option<Site>, changes: &[(Preserve, Preserve)]) {
    let Some(site) = site else { return };
    let links = Links::new(&analyze(proposal.scenario.text.as_str(), proposal.survey.limits));
    let group = links.group(site);
    for &(added, dropped) in changes {
        let title = if added.is_empty() { "fix/drop-preserve-bits" } else { "fix/add-preserve-bits" };
        let mut bits = Bits::default();
        bits.set(proposal.scenario, &group, added | dropped, added);
        bits.write_tidily(proposal.offer(title, &[("changed", (added | dropped).into())]));
    }
}

/// Ways to let the reader cope, so that the pass stays skipped.
fn offer_for_reader(proposal: &mut Proposal<'_>, fault: &CompressionFault) -> Option<()> {
    let (scenario, finding, subject) = (proposal.scenario, proposal.finding, proposal.finding.subject()?);
    let is_shader = matches!(finding.usage, Some(Usage::PixelShader | Usage::NonPixelShader));
    if matches!(fault, NotTextureCompatible(_)) && scenario.console == Console::OneX {
        let flag = ResourceFlags::FORCE_TEXTURE_COMPATIBILITY;
        proposal.suggest("fix/make-compatible", &[("flag", flag.into())]).add_flags(subject.resource, flag);
    } else if matches!(fault, UndecodedClear(_)) && is_shader {
        let statement = scenario.reparse(finding.statement);
        let name = proposal.operand().map(|operand| scenario[operand].span);
        let earlier = statement.option(Key::Cmask).map(|term| statement.value(term).span);
        let names: Vec<&str> = earlier.into_iter().chain(name).map(|span| span.of(&scenario.text)).collect();
        proposal.suggest("fix/decode-cmask", &[]).set_key(finding.statement, Key::Cmask, &names.join(","));
    }
    Some(())
}
