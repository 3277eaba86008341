//! Texture layouts and reserved resources.

use super::{Creation, Faults};
use crate::d3d12::{Choice, Description, Dimension, Feature, KB, Layout, ResourceFlags as Flags};
use crate::finding::Basis;
use crate::finding::rules::*;
use crate::scenario::Placement;
use crate::syntax::Key;

impl Creation<'_> {
    pub(super) fn check_layout(&self, faults: &mut Faults) {
        let Description { layout, dimension, format, array, samples, .. } = *self.description;
        let (is_reserved, is_texture) = (self.placement == Placement::Reserved, !self.description.is_buffer());
        let tier = self.device.level(Feature::TiledResourcesTier).0;
        let cases = [(is_reserved && tier == 0, "tier"), (is_reserved && is_texture && !layout.is_tiled(), "")];
        faults.first(RESERVED_RESOURCE, Key::Layout, &cases);
        if !is_texture {
            return;
        }
        let has_odd_alignment = ![0, 64 * KB].contains(&self.description.alignment);
        match layout {
            Layout::Unknown => return,
            Layout::RowMajor => {
                self.check_layout_flags(Feature::CrossAdapterRowMajorTexture, faults);
                let is_plain = dimension == Dimension::Texture2d
                    && self.description.mip_count() == 1
                    && array == 1
                    && samples == 1;
                let cases = [
                    (!self.is_in_cross_adapter_heap(), ""),
                    (!is_plain, "shape"),
                    (format.is_video(), "video"),
                    (has_odd_alignment, "alignment"),
                ];
                faults.first(ROW_MAJOR_TEXTURE, Key::Layout, &cases);
            }
            Layout::StandardSwizzle => {
                self.check_layout_flags(Feature::StandardSwizzle64kb, faults);
                let is_available = self.device.has(Feature::StandardSwizzle64kb) || self.is_in_cross_adapter_heap();
                let has_no_pattern =
                    dimension == Dimension::Texture1d || samples > 1 || format.group == "R32G32B32_TYPELESS";
                let cases = [(!is_available && !faults.has(LAYOUT_EXCLUDES_FLAG), ""), (has_no_pattern, "shape")];
                faults.first(STANDARD_SWIZZLE, Key::Layout, &cases);
            }
            Layout::UndefinedSwizzle => {
                let least_tier: u32 = if dimension == Dimension::Texture3d { 3 } else { 1 };
                let cases = [
                    (tier < least_tier && !faults.has(RESERVED_RESOURCE), ""),
                    (dimension == Dimension::Texture1d, "shape"),
                    (has_odd_alignment, "alignment"),
                ];
                faults.first(UNDEFINED_SWIZZLE, Key::Layout, &cases).with("tier", least_tier);
                faults
                    .first(UNDEFINED_SWIZZLE, Key::Layout, &[(format.has_stencil(), "shape")])
                    .cite(Basis::Observed, &sources::VKD3D_RESERVED);
            }
        }
        if (layout == Layout::UndefinedSwizzle || is_reserved && layout.is_tiled()) && array > 1 && tier < 4 {
            let tile = format.tile_shape(64 * KB, dimension, samples);
            let smallest = self.description.mip_size(self.description.shape().mips - 1);
            let is_packed = smallest.into_iter().zip(tile).any(|(mip, tile)| mip < tile);
            faults.when(TILED_ARRAY_SMALL_MIPS, Key::Array, is_packed).with("tile", format!("{}x{}", tile[0], tile[1]));
        }
    }

    fn check_layout_flags(&self, capability: Feature, faults: &mut Faults) {
        let asking = self.description.flags & (Flags::ALLOW_RENDER_TARGET | Flags::ALLOW_UNORDERED_ACCESS);
        let cases =
            [(self.has(Flags::ALLOW_DEPTH_STENCIL), "depth"), (!asking.is_empty() && !self.device.has(capability), "")];
        faults.first(LAYOUT_EXCLUDES_FLAG, Key::Layout, &cases).with("flag", asking).with("feature", capability.name());
    }
}
