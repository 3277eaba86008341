//! Hands a finding to the fixes of its family.

use super::{
    Fix, Proposal, Reach, Survey, commands, compression, creation, enhanced, gds, language, ordering, states, video,
    waste,
};
use crate::finding::{Fault, Finding};

pub(super) fn candidates<'a>(survey: &'a Survey<'a>, finding: &'a Finding, reach: Reach) -> Vec<Fix> {
    let Some(mut proposal) = Proposal::new(survey, finding, reach) else { return Vec::new() };
    // No family's match has a wildcard, so a new message does not compile until its fixes are decided.
    match &finding.fault {
        Fault::Language(fault) => language::offer(&mut proposal, fault),
        Fault::Creation(fault) => creation::offer_for_resource(&mut proposal, fault),
        Fault::Heap(fault) => creation::offer_for_heap(&mut proposal, fault),
        Fault::State(fault) => states::offer(&mut proposal, fault),
        Fault::Order(fault) => ordering::offer(&mut proposal, fault),
        Fault::Command(fault) => commands::offer(&mut proposal, fault),
        Fault::Video(fault) => video::offer(&mut proposal, fault),
        Fault::Value(fault) => enhanced::values::offer(&mut proposal, fault),
        Fault::Hazard(fault) => enhanced::hazards::offer(&mut proposal, fault),
        Fault::Excess(fault) => enhanced::excess::offer(&mut proposal, fault),
        Fault::Waste(fault) => waste::offer(&mut proposal, fault),
        Fault::Compression(fault) => compression::offer(&mut proposal, fault),
        Fault::Gds(fault) => gds::offer(&mut proposal, fault),
    };
    proposal.finish()
}
