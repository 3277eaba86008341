//! The alignment of a resource, and of its offset in a heap.

use super::{Creation, Faults};
use crate::d3d12::{Description, Feature, KB, Layout, MB, ResourceFlags as Flags};
use crate::finding::Bytes;
use crate::finding::rules::{CreationFault::*, HeapFault::*, *};
use crate::scenario::Placement;
use crate::syntax::Key;

/// A driver aligns a tight buffer to a power of two between these.
const TIGHTEST: u64 = 8;
const LOOSEST_TIGHT: u64 = 256;

impl Creation<'_> {
    pub(super) fn check_alignment(&self, faults: &mut Faults) {
        let is_tight = self.has(Flags::USE_TIGHT_ALIGNMENT);
        if is_tight {
            self.check_tight(faults);
        } else {
            self.check_ordinary(faults);
        }
        let is_refused = [INVALID_ALIGNMENT, TIGHT_ALIGNMENT_VALUE].into_iter().any(|rule| faults.has(rule));
        if let (Placement::Placed { offset, .. }, false) = (self.placement, is_refused) {
            self.check_offset(offset, is_tight && !self.has(Flags::ALLOW_CROSS_ADAPTER), faults);
        }
    }

    fn check_ordinary(&self, faults: &mut Faults) {
        let Description { alignment, layout, .. } = *self.description;
        let is_multisampled = self.description.is_multisampled();
        let is_wrong_for_buffer = self.description.is_buffer() && ![0, 64 * KB].contains(&alignment);
        faults.when(Key::Alignment, is_wrong_for_buffer, BufferAlignment(Bytes(alignment)));
        let is_undefined = ![0, 4 * KB, 64 * KB, 4 * MB].contains(&alignment);
        faults.when(Key::Alignment, is_undefined, TextureAlignment(Bytes(alignment)));
        faults.when(Key::Alignment, alignment == 4 * MB && !is_multisampled, MsaaAlignment);
        if faults.has(INVALID_ALIGNMENT) {
            return;
        }
        if alignment == 4 * KB {
            let (tiles, is_target) = (self.top_mip_tiles(4 * KB), self.has(Flags::TARGETS));
            faults.when(Key::Alignment, is_target, SmallAlignmentOnTarget);
            let has_wrong_layout = !is_target && (layout != Layout::Unknown || is_multisampled);
            faults.when(Key::Alignment, has_wrong_layout, SmallAlignmentLayout);
            faults.when(Key::Alignment, !is_target && tiles > 16, NotSmallEnough(tiles));
        } else if alignment == 64 * KB && is_multisampled && layout == Layout::Unknown {
            let tiles = self.top_mip_tiles(64 * KB);
            let is_too_large = tiles > 64 && !self.device.has(Feature::Msaa64kbAlignedTexture);
            faults.when(Key::Alignment, is_too_large, MsaaNotSmallEnough(tiles));
        }
    }

    fn top_mip_tiles(&self, tile_bytes: u64) -> u64 {
        let Description { format, dimension, samples, size, .. } = *self.description;
        let tile = format.tile_shape(tile_bytes, dimension, samples);
        size.into_iter().zip(tile).map(|(side, tile)| side.div_ceil(tile)).fold(1, u64::saturating_mul)
    }

    fn check_tight(&self, faults: &mut Faults) {
        let Description { alignment, layout, .. } = *self.description;
        faults.when(Key::Flags, !self.device.has(Feature::TightAlignmentTier), TightAlignmentUnsupported);
        faults.when(Key::Layout, layout.is_tiled(), TightAlignmentLayout(layout));
        faults.when(Key::Flags, self.has(Flags::ALLOW_CROSS_ADAPTER), TightAlignmentIgnored);
        if alignment != 0 {
            let is_lower_bound = alignment.is_power_of_two() && (TIGHTEST..=LOOSEST_TIGHT).contains(&alignment);
            faults.when(Key::Alignment, !self.device.reaches(Feature::SdkVersion, 619), TightAlignmentOnOldRuntime);
            faults.when(Key::Alignment, !self.description.is_buffer(), TightTextureAlignment);
            faults.when(Key::Alignment, !is_lower_bound, TightBufferAlignment(Bytes(alignment)));
        }
    }

    fn check_offset(&self, offset: u64, is_tight: bool, faults: &mut Faults) {
        let needed = match self.description.alignment {
            asked if is_tight => asked.max(TIGHTEST),
            0 if self.description.is_multisampled() => 4 * MB,
            0 => 64 * KB,
            asked => asked,
        };
        faults.when(Key::Offset, !offset.is_multiple_of(needed), MisalignedOffset(Bytes(needed)));
        faults.when(Key::Offset, is_tight && !offset.is_multiple_of(LOOSEST_TIGHT), TightOffset);
        faults.when(Key::Heap, !is_tight && needed == 4 * MB && self.heap.alignment != 4 * MB, MsaaHeapAlignment);
    }
}
