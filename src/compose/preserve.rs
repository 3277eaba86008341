//! The target that `PRESERVE` bits are judged on, and what its readers need for them to be safe.

use crate::d3d12::{
    Client, Console, Description, Encodings, Format, Metadata, Preserve, ResourceFlags, State, States, Surface, Usage,
};
use crate::validate::compression::check_effect;

/// Each state in which pixels are touched, by one of its uses. `COMMON` stands for all that bypasses the metadata.
const USAGES: [Usage; 11] = [
    Usage::Present,
    Usage::RenderTarget,
    Usage::Unordered,
    Usage::DepthWrite,
    Usage::DepthRead,
    Usage::NonPixelShader,
    Usage::PixelShader,
    Usage::CopyDest,
    Usage::CopySource,
    Usage::ResolveDest,
    Usage::ResolveSource,
];

/// What stands between the commands of a state and the data that its bits leave compressed.
#[derive(Default)]
pub(super) struct Needs {
    pub texture_compatibility: bool,
    /// A shader meets a fast clear.
    pub cmask: bool,
    /// The states whose commands can never decode it, and the bits that keep it.
    pub undecoded: State,
}

impl Needs {
    pub fn of(State { access, preserve }: State, surface: Surface) -> Self {
        let (kept, mut needs) = (Encodings::possible_on(surface).kept_by(preserve), Self::default());
        for usage in USAGES {
            let state = usage.state().unwrap_or(States::COMMON);
            let is_used = if state.is_common() { access.is_common() } else { access.contains(state) };
            let Some(client) = Client::of(usage, None).filter(|_| is_used) else { continue };
            let [plain, mut left] = [false, true].map(|is_texture_compatible| {
                kept - Metadata { is_texture_compatible, ..Metadata::default() }.understood_by(client)
            });
            needs.texture_compatibility |= plain != left;
            if state.intersects(States::SHADER_RESOURCE) {
                needs.cmask |= left.contains(Encodings::FAST_CLEAR);
                left -= Encodings::FAST_CLEAR;
            }
            if !left.is_empty() {
                needs.undecoded.access |= state;
                needs.undecoded.preserve |= left.keeping_bits();
            }
        }
        needs
    }
}

/// The plainest target that has metadata for the bits, and on which they take effect if they can on any.
pub(super) fn suitable_target(state: State, surface: Surface) -> Description {
    let (format, flag) = match Format::find(super::resource::DEPTH_FORMAT).filter(|_| surface == Surface::Depth) {
        Some(format) => (format, ResourceFlags::ALLOW_DEPTH_STENCIL),
        None => (Format::usual(), ResourceFlags::ALLOW_RENDER_TARGET),
    };
    let samples: &[u64] = match state.access {
        access if access.contains(States::RESOLVE_SOURCE) => &[4],
        States::RESOLVE_DEST => &[1],
        _ => &[1, 4],
    };
    let described = |samples, flags| Description { format, samples, flags, ..Description::texture() };
    let all =
        samples.iter().flat_map(|&count| [flag, flag | ResourceFlags::ALLOW_DCC].map(|flags| described(count, flags)));
    let misfit = |description: &Description| {
        let metadata = metadata_of(description);
        let lacking: Preserve = state.preserve - metadata.encodings.keeping_bits();
        (lacking.bits().count_ones(), check_effect(state, metadata).is_some())
    };
    all.min_by_key(misfit).unwrap_or_else(Description::texture)
}

pub(super) fn metadata_of(description: &Description) -> Metadata {
    Metadata::of(description, Console::OneX)
}
