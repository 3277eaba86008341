//! Flags that exclude or need one another.

use super::{Creation, Faults};
use crate::d3d12::{Description, Dimension, Feature, ResourceFlags as Flags};
use crate::finding::rules::CommandFault::FeedbackNeedsFlag;
use crate::finding::rules::CreationFault::*;
use crate::syntax::Key;

impl Creation<'_> {
    pub(super) fn check_flags(&self, faults: &mut Faults) {
        let (is_buffer, is_depth) = (self.description.is_buffer(), self.has(Flags::ALLOW_DEPTH_STENCIL));
        let (has_uav, is_simultaneous) =
            (self.has(Flags::ALLOW_UNORDERED_ACCESS), self.has(Flags::ALLOW_SIMULTANEOUS_ACCESS));
        let undefined = self.description.flags - Flags::all();
        faults.when(Key::Flags, !undefined.is_empty(), UndefinedFlagBits(undefined));
        faults.when(Key::Flags, is_depth && self.has(Flags::ALLOW_RENDER_TARGET), DepthWithRenderTarget);
        if is_depth && has_uav {
            self.check_depth_uav(faults);
        }
        faults.when(Key::Flags, is_depth && is_simultaneous, DepthWithSimultaneousAccess);
        faults.when(Key::Flags, is_depth && is_buffer, DepthFlagOnBuffer);
        faults.when(Key::Flags, is_simultaneous && is_buffer, SimultaneousFlagOnBuffer);
        let may_deny = is_buffer || is_depth || self.has(Flags::VIDEO_REFERENCE);
        faults.when(Key::Flags, self.has(Flags::DENY_SHADER_RESOURCE) && !may_deny, DenyWithoutDepth);
        faults.when(Key::Flags, has_uav && !self.device.reaches(Feature::HighestLevel, 11), UavFeatureLevel);

        if self.has(Flags::RAYTRACING_ACCELERATION_STRUCTURE) {
            faults.when(Key::Flags, !self.device.reaches(Feature::SdkVersion, 608), StructureFlagOnOldRuntime);
            faults.when(Key::Flags, !is_buffer, StructureFlagOnTexture);
            faults.when(Key::Flags, !has_uav, StructureFlagNeedsUav(Flags::ALLOW_UNORDERED_ACCESS));
        }
        let lacks_uav = self.description.format.is_feedback() && !has_uav;
        faults.when(Key::Flags, lacks_uav, FeedbackNeedsFlag(Flags::ALLOW_UNORDERED_ACCESS));
        if self.has(Flags::VIDEO_REFERENCE) {
            faults.when(Key::Flags, self.description.dimension != Dimension::Texture2d, VideoDimension);
            faults.when(Key::Flags, self.has(Flags::TARGETS) || has_uav, VideoWithViews);
            let lacks_deny = !self.has(Flags::DENY_SHADER_RESOURCE);
            faults.when(Key::Flags, lacks_deny, VideoWithoutDeny(Flags::DENY_SHADER_RESOURCE));
        }
    }

    /// A preview capability allows it, for some formats and one sample.
    fn check_depth_uav(&self, faults: &mut Faults) {
        let Description { format, samples, .. } = *self.description;
        let has_format = matches!(format.group, "R16_TYPELESS" | "R32_TYPELESS" | "R32G8X24_TYPELESS");
        faults.when(Key::Flags, self.description.is_multisampled(), MsaaDepthWithUav(samples));
        faults.when(Key::Flags, !self.device.has(Feature::UavOfDepthStencil), DepthWithUav);
        faults.when(Key::Flags, !has_format, DepthFormatWithUav(format));
    }
}
