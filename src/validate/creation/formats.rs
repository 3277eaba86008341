//! Formats, sizes and sample counts.

use super::{Creation, Faults};
use crate::d3d12::{Description, Dimension, Feature, Format, ResourceFlags as Flags, Support};
use crate::finding::rules::*;
use crate::finding::{Basis, Severity};
use crate::syntax::Key;

const MAX_SAMPLES: u64 = 32;

impl Creation<'_> {
    pub(super) fn check_size(&self, faults: &mut Faults) {
        let Description { dimension, size, array, mips, .. } = *self.description;
        let (sides, longest) = match dimension {
            Dimension::Buffer => (1, u64::MAX),
            Dimension::Texture1d => (1, Description::MAX_SIDE),
            Dimension::Texture2d => (2, Description::MAX_SIDE),
            Dimension::Texture3d => (3, Description::MAX_VOLUME_SIDE),
        };
        let cases = [
            (size.contains(&0), "zero"),
            (size[sides..].iter().any(|&side| side > 1), "sides"),
            (size.iter().any(|&side| side > longest), ""),
        ];
        faults.first(INVALID_SIZE, Key::Size, &cases).with("most", longest);
        let cases =
            [(!(1..=Description::MAX_SLICES).contains(&array), "slices"), (sides == 3 && array > 1, "volume-array")];
        faults.first(INVALID_SIZE, Key::Array, &cases).with("most", Description::MAX_SLICES);

        let full = self.description.full_mip_count();
        let cases = [(mips > Description::MAX_MIPS, "absolute")];
        faults
            .first(TOO_MANY_MIPS, Key::Mips, &cases)
            .severity(Severity::Error)
            .assumed()
            .with("most", Description::MAX_MIPS);
        faults.when(TOO_MANY_MIPS, Key::Mips, mips > full && !faults.has(INVALID_SIZE)).with("most", full);
    }

    /// A typeless format, or any format on a device that casts, can do what some format of its family can.
    fn support(&self, capability: impl Fn(&Format) -> Support) -> Support {
        let format = self.description.format;
        let own = capability(format);
        let borrows = format.is_typeless() || self.device.has(Feature::CastingFullyTypedFormat);
        if borrows && own != Support::Yes { format.best_in_group(capability) } else { own }
    }

    pub(super) fn check_format(&self, faults: &mut Faults) {
        let Description { format, dimension, size: [width, height, _], mips, .. } = *self.description;
        let is_depth = self.has(Flags::ALLOW_DEPTH_STENCIL);
        let cases = [
            (format == Format::unknown(), "unknown"),
            (format.supports_dimension(dimension) == Support::No, ""),
            (mips != 1 && format.mips == Support::No, "mips"),
        ];
        faults.first(FORMAT_CANNOT_TAKE_SHAPE, Key::Format, &cases);
        let is_volume_depth = is_depth && dimension == Dimension::Texture3d;
        faults.first(FORMAT_CANNOT_TAKE_SHAPE, Key::Format, &[(is_volume_depth, "volume-depth")]).assumed();
        faults.unless_supported(FORMAT_CANNOT_TAKE_SHAPE, Key::Format, format.supported);

        // Beside the depth flag, the other two are judged by the rules that exclude them.
        let needs = [
            (Flags::ALLOW_DEPTH_STENCIL, (|format| format.depth_stencil) as fn(&Format) -> Support),
            (Flags::ALLOW_RENDER_TARGET, |format| format.render_target),
            (Flags::ALLOW_UNORDERED_ACCESS, |format| format.typed_uav),
        ]
        .into_iter()
        .take(if is_depth { 1 } else { 3 })
        .filter(|need| self.has(need.0) && format != Format::unknown())
        .map(|(flag, capability)| (self.support(capability), capability(format), flag));
        if let Some((support, own, flag)) = needs.min_by_key(|need| (need.0, need.1)) {
            let needs_cast = support == Support::Yes && own != Support::Yes && !format.is_typeless();
            faults
                .first(FORMAT_CANNOT_SERVE_FLAG, Key::Format, &[(needs_cast, "cast")])
                .severity(Severity::Advice)
                .cite(Basis::Documented, &sources::CASTING)
                .with("flag", flag)
                .with("typeless", format.group);
            faults.unless_supported(FORMAT_CANNOT_SERVE_FLAG, Key::Format, support).with("flag", flag);
        }

        let (across, down) = (format.width_multiple, format.height_multiple);
        let is_ragged = !width.is_multiple_of(across.into()) || !height.is_multiple_of(down.into());
        if format.is_block_compressed() {
            faults.when(
                UNALIGNED_BLOCK_TEXTURE,
                Key::Size,
                is_ragged && !self.device.has(Feature::UnalignedBlockTextures),
            );
        } else {
            faults.when(SUBSAMPLED_SIZE, Key::Size, is_ragged).with("across", across).with("down", down);
        }
    }

    pub(super) fn check_samples(&self, faults: &mut Faults) {
        let samples = self.description.samples;
        faults.first(UNSUPPORTED_SAMPLE_COUNT, Key::Samples, &[(!(1..=MAX_SAMPLES).contains(&samples), "range")]);
        if !self.description.is_multisampled() {
            return;
        }
        faults.unless_supported(
            UNSUPPORTED_SAMPLE_COUNT,
            Key::Samples,
            self.support(|format| format.supports_samples(samples)),
        );
        faults.when(MSAA_NEEDS_TARGET_FLAG, Key::Samples, !self.has(Flags::TARGETS));
        let is_flat = self.description.dimension == Dimension::Texture2d && self.description.mip_count() == 1;
        faults.when(MSAA_SHAPE, Key::Samples, !is_flat);
        let is_writeable = self.device.has(Feature::WriteableMsaaTextures);
        // No capability lets a depth texture have both, which has been said already.
        if self.has(Flags::ALLOW_UNORDERED_ACCESS) && !faults.has(DEPTH_WITH_UNORDERED_ACCESS) {
            faults.when(MSAA_WITH_UNORDERED_ACCESS, Key::Flags, !is_writeable);
            faults.first(MSAA_WITH_UNORDERED_ACCESS, Key::Flags, &[(true, "portability")]).severity(Severity::Advice);
        }
        faults.when(MSAA_WITH_SIMULTANEOUS_ACCESS, Key::Flags, self.has(Flags::ALLOW_SIMULTANEOUS_ACCESS));
    }
}
