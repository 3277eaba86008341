//! Uses that ask more of a resource's description than a flag.

use crate::d3d12::{Dimension, Feature, Layout, ResourceFlags, Support, Usage};
use crate::finding::Finding;
use crate::finding::rules::StateFault::*;
use crate::scenario::{Declaration, Scenario, Stated, WorkKind};

/// A texture where only a buffer will do.
#[inline]
pub(super) fn check_kind(usage: Usage, command: WorkKind, declaration: &Declaration) -> Option<Finding> {
    let needs_buffer = usage.needs_buffer() || command == WorkKind::ResolveQuery;
    (needs_buffer && !declaration.description.is_buffer()).then(|| texture_for_buffer(usage))
}

#[cold]
fn texture_for_buffer(usage: Usage) -> Finding {
    Finding::new(match usage {
        Usage::Indirect => TextureAsArguments,
        Usage::Predicate => TextureAsPredicate,
        Usage::CopyDest => TextureForQueries,
        Usage::Immediate => TextureForImmediate,
        _ => TextureByAddress,
    })
}

/// A view that cannot be made of this resource, whatever state it is in.
#[inline]
pub fn check(scenario: &Scenario, usage: Usage, declaration: &Declaration) -> Option<Finding> {
    let finding = match usage {
        _ if !declaration.is_described() => return None,
        Usage::ShadingRate => shading_rate_image(declaration)?,
        Usage::PixelShader | Usage::NonPixelShader if !scenario.device.has(Feature::CastingFullyTypedFormat) => {
            typed_depth(declaration)?
        }
        _ => return None,
    };
    Some(finding.declared(declaration.span))
}

fn typed_depth(declaration: &Declaration) -> Option<Finding> {
    let format = declaration.description.format;
    (format.depth_stencil != Support::No).then(|| Finding::new(TypedDepthSampled { format, typeless: format.group }))
}

fn shading_rate_image(declaration: &Declaration) -> Option<Finding> {
    let description = &declaration.description;
    let refused = description.flags
        & (ResourceFlags::TARGETS | ResourceFlags::SIMULTANEOUS | ResourceFlags::VIDEO_DECODE_REFERENCE_ONLY);
    let shape = |ids| Some(Finding::new(RateImageShape).ids(ids));
    if description.dimension != Dimension::Texture2d {
        shape(&[])
    } else if declaration.stated.contains(Stated::FORMAT) && description.format.name != "R8_UINT" {
        Some(Finding::new(RateImageFormat(description.format)))
    } else if description.array > 1 {
        shape(&[1239])
    } else if description.mips != 1 {
        shape(&[1240])
    } else if description.is_multisampled() {
        shape(&[1241])
    } else if description.layout != Layout::Unknown {
        shape(&[])
    } else {
        (!refused.is_empty()).then(|| Finding::new(RateImageFlag(refused)))
    }
}
