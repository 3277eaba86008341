//! Texture layouts and reserved resources.

use super::{Creation, Faults};
use crate::d3d12::{Description, Dimension, Feature, KB, Layout, ResourceFlags as Flags};
use crate::finding::Size;
use crate::finding::rules::{CreationFault::*, *};
use crate::scenario::Placement;
use crate::syntax::Key;

impl Creation<'_> {
    pub(super) fn check_layout(&self, faults: &mut Faults) {
        let Description { layout, dimension, format, array, samples, .. } = *self.description;
        let (is_reserved, is_texture) = (self.placement == Placement::Reserved, !self.description.is_buffer());
        let tier = self.device.level(Feature::TiledResourcesTier).0;
        faults.when(Key::Layout, is_reserved && tier == 0, ReservedUnsupported);
        faults.when(Key::Layout, is_reserved && is_texture && !layout.is_tiled(), ReservedLayout);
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
                faults.when(Key::Layout, !self.is_in_cross_adapter_heap(), RowMajorTexture);
                faults.when(Key::Layout, !is_plain, RowMajorShape);
                faults.when(Key::Layout, format.is_video(), RowMajorVideo(format));
                faults.when(Key::Layout, has_odd_alignment, RowMajorAlignment);
            }
            Layout::StandardSwizzle => {
                self.check_layout_flags(Feature::StandardSwizzle64kb, faults);
                let is_available = self.device.has(Feature::StandardSwizzle64kb) || self.is_in_cross_adapter_heap();
                let has_no_pattern =
                    dimension == Dimension::Texture1d || samples > 1 || format.group == "R32G32B32_TYPELESS";
                let is_unsupported = !is_available && !faults.has(LAYOUT_EXCLUDES_FLAG);
                faults.when(Key::Layout, is_unsupported, StandardSwizzleUnsupported(layout));
                faults.when(Key::Layout, has_no_pattern, StandardSwizzleShape(layout));
            }
            Layout::UndefinedSwizzle => {
                let least_tier: u32 = if dimension == Dimension::Texture3d { 3 } else { 1 };
                let lacks_tier = tier < least_tier && !faults.has(RESERVED_RESOURCE);
                faults.when(Key::Layout, lacks_tier, UndefinedSwizzleTier { dimension, layout, tier: least_tier });
                faults.when(Key::Layout, dimension == Dimension::Texture1d, UndefinedSwizzleShape(layout));
                faults.when(Key::Layout, has_odd_alignment, UndefinedSwizzleAlignment(layout));
                faults.when(Key::Layout, format.has_stencil(), UndefinedSwizzleStencil(layout));
            }
        }
        if (layout == Layout::UndefinedSwizzle || is_reserved && layout.is_tiled()) && array > 1 && tier < 4 {
            let tile = format.tile_shape(64 * KB, dimension, samples);
            let smallest = self.description.mip_size(self.description.shape().mips - 1);
            let is_packed = smallest.into_iter().zip(tile).any(|(mip, tile)| mip < tile);
            faults.when(Key::Array, is_packed, TiledArraySmallMips(Size::Texture([tile[0], tile[1], 1])));
        }
    }

    fn check_layout_flags(&self, feature: Feature, faults: &mut Faults) {
        let Description { layout, flags, .. } = *self.description;
        let flag = flags & (Flags::ALLOW_RENDER_TARGET | Flags::ALLOW_UNORDERED_ACCESS);
        faults.when(Key::Layout, self.has(Flags::ALLOW_DEPTH_STENCIL), LayoutExcludesDepth(layout));
        let is_excluded = !flag.is_empty() && !self.device.has(feature);
        faults.when(Key::Layout, is_excluded, LayoutExcludesFlag { layout, flag, feature });
    }
}
