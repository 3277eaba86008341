//! What a video command asks of each resource, whatever state that is in.

use crate::d3d12::{Dimension, Feature, ResourceFlags, Usage};
use crate::finding::Finding;
use crate::finding::rules::StateFault::{ReferenceAsOtherOperand, ReferenceScaled};
use crate::finding::rules::VideoFault::*;
use crate::scenario::{Declaration, Operand, Scenario, WorkKind};

const DECODER: ResourceFlags = ResourceFlags::VIDEO_DECODE_REFERENCE_ONLY;
const ENCODER: ResourceFlags = ResourceFlags::VIDEO_ENCODE_REFERENCE_ONLY;

/// What one operand of a command needs to know of the others.
pub struct VideoCommand<'a> {
    scenario: &'a Scenario,
    kind: WorkKind,
    /// A decode keeps its reference apart from its output.
    has_recon: bool,
    /// Video processing goes from an encoder's reference to another.
    scales_reference: bool,
}

impl<'a> VideoCommand<'a> {
    pub fn new(scenario: &'a Scenario, kind: WorkKind, operands: &[Operand]) -> Self {
        let has = |usage, flags| {
            let has_flags = |operand: &Operand| scenario[operand.declaration].description.flags.contains(flags);
            operands.iter().any(|operand| operand.usage == usage && has_flags(operand))
        };
        let scales_reference = has(Usage::ProcessInput, ENCODER) && has(Usage::ProcessOutput, ENCODER);
        Self { scenario, kind, has_recon: has(Usage::DecodeRecon, ResourceFlags::empty()), scales_reference }
    }

    /// The first fault.
    pub fn check(&self, usage: Usage, declaration: &Declaration) -> Option<Finding> {
        if !declaration.is_described() {
            return None;
        }
        let description = &declaration.description;
        let finding = match usage.is_picture() {
            true if description.dimension != Dimension::Texture2d => Finding::new(VideoNeedsPicture),
            true => self.check_flags(usage, description.flags & ResourceFlags::VIDEO_REFERENCE)?,
            false if description.is_buffer() => return None,
            false => Finding::new(VideoNeedsBuffer),
        };
        let ids: &[u16] = match self.kind == WorkKind::Decode {
            true => &[1110],
            false if self.kind == WorkKind::Process => &[1113],
            false => &[1305],
        };
        Some(finding.ids(ids).declared(declaration.span))
    }

    fn check_flags(&self, usage: Usage, flags: ResourceFlags) -> Option<Finding> {
        let welcome = match usage {
            Usage::DecodeReference | Usage::DecodeRecon => DECODER,
            Usage::DecodeOutput if !self.has_recon => DECODER,
            Usage::EncodeReference | Usage::EncodeRecon => ENCODER,
            _ => ResourceFlags::empty(),
        };
        if self.scales_reference && flags.contains(ENCODER) {
            (usage == Usage::ProcessOutput).then(|| Finding::new(ReferenceScaled(ENCODER)))
        } else if !flags.is_empty() {
            (!flags.intersects(welcome)).then(|| Finding::new(ReferenceAsOtherOperand(flags)))
        } else {
            let needs_flag = welcome == ENCODER && !self.scenario.device.has(Feature::ReadableReconstructedPictures);
            needs_flag.then(|| Finding::new(ReferenceWithoutFlag(ENCODER)))
        }
    }
}
