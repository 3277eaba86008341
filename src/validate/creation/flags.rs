//! Flags that exclude or need one another.

use super::{Creation, Faults};
use crate::d3d12::{Dimension, Feature, ResourceFlags as Flags};
use crate::finding::rules::*;
use crate::syntax::Key;

impl Creation<'_> {
    pub(super) fn check_flags(&self, faults: &mut Faults) {
        let (is_buffer, is_depth) = (self.description.is_buffer(), self.has(Flags::ALLOW_DEPTH_STENCIL));
        let (has_uav, is_simultaneous) =
            (self.has(Flags::ALLOW_UNORDERED_ACCESS), self.has(Flags::ALLOW_SIMULTANEOUS_ACCESS));
        let undefined = self.description.flags - Flags::all();
        faults.when(UNDEFINED_FLAG_BITS, Key::Flags, !undefined.is_empty()).with("bits", undefined);
        faults.when(DEPTH_WITH_RENDER_TARGET, Key::Flags, is_depth && self.has(Flags::ALLOW_RENDER_TARGET));
        if is_depth && has_uav {
            self.check_depth_uav(faults);
        }
        faults.when(DEPTH_WITH_SIMULTANEOUS_ACCESS, Key::Flags, is_depth && is_simultaneous);
        faults.when(DEPTH_FLAG_ON_BUFFER, Key::Flags, is_depth && is_buffer);
        faults.when(SIMULTANEOUS_FLAG_ON_BUFFER, Key::Flags, is_simultaneous && is_buffer);
        let may_deny = is_buffer || is_depth || self.has(Flags::VIDEO_REFERENCE);
        faults.when(DENY_WITHOUT_DEPTH, Key::Flags, self.has(Flags::DENY_SHADER_RESOURCE) && !may_deny);
        faults.when(UAV_FEATURE_LEVEL, Key::Flags, has_uav && !self.device.reaches(Feature::FeatureLevel, 11));

        if self.has(Flags::RAYTRACING_ACCELERATION_STRUCTURE) {
            let is_unknown = !self.device.reaches(Feature::SdkVersion, 608);
            let cases = [(is_unknown, "old-runtime"), (!is_buffer, "texture"), (!has_uav, "")];
            let added = faults.first(ACCELERATION_STRUCTURE_FLAG, Key::Flags, &cases);
            added.ids(if is_unknown { &[719] } else { &[599] }).with("flag", Flags::ALLOW_UNORDERED_ACCESS);
        }
        if self.has(Flags::VIDEO_REFERENCE) {
            let cases = [
                (self.description.dimension != Dimension::Texture2d, "dimension"),
                (self.has(Flags::TARGETS) || has_uav, "views"),
                (!self.has(Flags::DENY_SHADER_RESOURCE), ""),
            ];
            faults.first(UNUSUAL_VIDEO_FLAGS, Key::Flags, &cases).with("flag", Flags::DENY_SHADER_RESOURCE);
        }
    }

    /// A preview capability allows it, for some formats and one sample.
    fn check_depth_uav(&self, faults: &mut Faults) {
        let has_format = matches!(self.description.format.group, "R16_TYPELESS" | "R32_TYPELESS" | "R32G8X24_TYPELESS");
        let cases = [
            (self.description.is_multisampled(), "samples"),
            (!self.device.has(Feature::UavOfDepthStencil), ""),
            (!has_format, "format"),
        ];
        faults.first(DEPTH_WITH_UNORDERED_ACCESS, Key::Flags, &cases);
    }
}
