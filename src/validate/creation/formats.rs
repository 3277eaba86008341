//! Formats, sizes and sample counts.

use super::{Creation, Faults};
use crate::d3d12::{Description, Dimension, Feature, Format, ResourceFlags as Flags, Support};
use crate::finding::Size;
use crate::finding::rules::{CreationFault::*, *};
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
        let written = Size::Texture(size);
        faults.when(Key::Size, size.contains(&0), ZeroSize);
        faults.when(Key::Size, size[sides..].iter().any(|&side| side > 1), TooManySides { dimension, size: written });
        let is_too_long = size.iter().any(|&side| side > longest);
        faults.when(Key::Size, is_too_long, SideTooLong { dimension, most: longest, size: written });
        faults.when(Key::Array, !(1..=Description::MAX_SLICES).contains(&array), SliceCount(Description::MAX_SLICES));
        faults.when(Key::Array, sides == 3 && array > 1, VolumeArray);

        let full = self.description.full_mip_count();
        faults.when(Key::Mips, mips > Description::MAX_MIPS, MoreMipsThanAny(Description::MAX_MIPS));
        let has_too_many = mips > full && !faults.has(INVALID_SIZE);
        faults.when(Key::Mips, has_too_many, TooManyMips { size: written, most: full, mips });
    }

    /// A typeless format, or any format on a device that casts, can do what some format of its family can.
    fn support(&self, capability: impl Fn(&Format) -> Support) -> Support {
        let format = self.description.format;
        let own = capability(format);
        let borrows = format.is_typeless() || self.device.has(Feature::CastingFullyTypedFormat);
        if borrows && own != Support::Yes { format.best_in_group(capability) } else { own }
    }

    pub(super) fn check_format(&self, faults: &mut Faults) {
        let Description { format, dimension, size: sides @ [width, height, _], mips, .. } = *self.description;
        let is_depth = self.has(Flags::ALLOW_DEPTH_STENCIL);
        faults.when(Key::Format, format == Format::unknown(), TextureWithoutFormat);
        let lacks_dimension = format.supports_dimension(dimension) == Support::No;
        faults.when(Key::Format, lacks_dimension, FormatLacksDimension { format, dimension });
        faults.when(Key::Format, mips != 1 && format.mips == Support::No, FormatLacksMips(format));
        faults.when(Key::Format, is_depth && dimension == Dimension::Texture3d, VolumeAsDepth);
        faults.when(Key::Format, format.supported == Support::No, FormatLacksDimension { format, dimension });
        faults.when(Key::Format, format.supported == Support::Optional, OptionalFormat(format));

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
            faults.when(Key::Format, support == Support::No, FormatLacksFlag { format, flag });
            faults.when(Key::Format, support == Support::Optional, FormatMayLackFlag { format, flag });
            let needs_cast = own != Support::Yes && !format.is_typeless();
            faults.when(Key::Format, needs_cast, FormatNeedsCast { format, flag, typeless: format.group });
        }

        let (across, down, size) = (format.width_multiple.into(), format.height_multiple.into(), Size::Texture(sides));
        let is_ragged = !width.is_multiple_of(across) || !height.is_multiple_of(down);
        if format.is_block_compressed() {
            let is_refused = is_ragged && !self.device.has(Feature::UnalignedBlockTextures);
            faults.when(Key::Size, is_refused, UnalignedBlockTexture(size));
        } else {
            faults.when(Key::Size, is_ragged, SubsampledSize { format, across, down, size });
        }
    }

    pub(super) fn check_samples(&self, faults: &mut Faults) {
        let Description { format, samples, .. } = *self.description;
        faults.when(Key::Samples, !(1..=MAX_SAMPLES).contains(&samples), SamplesOutOfRange(samples));
        if !self.description.is_multisampled() {
            return;
        }
        let support = self.support(|format| format.supports_samples(samples));
        faults.when(Key::Samples, support == Support::No, FormatLacksSamples { format, samples });
        faults.when(Key::Samples, support == Support::Optional, OptionalSamples { format, samples });
        faults.when(Key::Samples, !self.has(Flags::TARGETS), MsaaNeedsTargetFlag);
        let is_flat = self.description.dimension == Dimension::Texture2d && self.description.mip_count() == 1;
        faults.when(Key::Samples, !is_flat, MsaaShape);
        // No capability lets a depth texture have both, which has been said already.
        let has_uav = self.has(Flags::ALLOW_UNORDERED_ACCESS) && !faults.has(DEPTH_WITH_UNORDERED_ACCESS);
        let is_writeable = self.device.has(Feature::WriteableMsaaTextures);
        faults.when(Key::Flags, has_uav, if is_writeable { UnportableMsaaWithUav } else { MsaaWithUav });
        faults.when(Key::Flags, self.has(Flags::ALLOW_SIMULTANEOUS_ACCESS), MsaaWithSimultaneousAccess);
    }
}
