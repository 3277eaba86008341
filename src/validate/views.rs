//! Uses that ask more of a resource's description than a flag.

use crate::d3d12::{Dimension, Feature, Layout, ResourceFlags, Support, Usage};
use crate::finding::rules::{self, sources};
use crate::finding::{Basis, Finding};
use crate::scenario::{Declaration, Scenario, Stated, WorkKind};

/// A texture where only a buffer will do.
#[inline]
pub(super) fn check_kind(usage: Usage, command: WorkKind, declaration: &Declaration) -> Option<Finding> {
    let needs_buffer = usage.needs_buffer() || command == WorkKind::ResolveQuery;
    (needs_buffer && !declaration.description.is_buffer()).then(|| texture_for_buffer(usage))
}

#[cold]
fn texture_for_buffer(usage: Usage) -> Finding {
    let finding = Finding::new(rules::BUFFER_NEEDED);
    match usage {
        Usage::Indirect => finding.ids(&[744]),
        Usage::Predicate => finding.ids(&[734]).cite(Basis::Documented, &sources::PREDICATION),
        Usage::CopyDest => finding.case("query").ids(&[733]).cite(Basis::Documented, &sources::QUERIES),
        _ => finding.case("address").ids(&[745]),
    }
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
    Some(finding.because("related/declared", declaration.span, None))
}

fn typed_depth(declaration: &Declaration) -> Option<Finding> {
    let format = declaration.description.format;
    (format.depth_stencil != Support::No)
        .then(|| Finding::new(rules::TYPED_DEPTH_SAMPLED).with("format", format.name).with("typeless", format.group))
}

fn shading_rate_image(declaration: &Declaration) -> Option<Finding> {
    let description = &declaration.description;
    let refused = description.flags
        & (ResourceFlags::TARGETS | ResourceFlags::SIMULTANEOUS | ResourceFlags::VIDEO_DECODE_REFERENCE_ONLY);
    let (case, ids): (_, &[u16]) = if description.dimension != Dimension::Texture2d {
        ("shape", &[])
    } else if declaration.stated.contains(Stated::FORMAT) && description.format.name != "R8_UINT" {
        ("", &[1238])
    } else if description.array > 1 {
        ("shape", &[1239])
    } else if description.mips != 1 {
        ("shape", &[1240])
    } else if description.is_multisampled() {
        ("shape", &[1241])
    } else if description.layout != Layout::Unknown {
        ("shape", &[])
    } else if !refused.is_empty() {
        ("flag", &[])
    } else {
        return None;
    };
    let finding = Finding::new(rules::SHADING_RATE_IMAGE).case(case).ids(ids);
    Some(finding.with("format", description.format.name).with("flag", refused))
}
