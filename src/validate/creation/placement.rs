//! A resource against its heap.

use super::{Creation, Faults, heaps};
use crate::d3d12::{Description, Dimension, HeapFlags, HeapType, Layout, ResourceFlags as Flags, Support};
use crate::finding::rules::*;
use crate::finding::{Basis, Value};
use crate::scenario::Placement;
use crate::syntax::Key;

impl Creation<'_> {
    pub(super) fn check_placement(&self, faults: &mut Faults) {
        let (heap, is_buffer) = (&self.heap, self.description.is_buffer());
        faults.when(TEXTURE_IN_STAGING_HEAP, Key::Heap, heap.kind.is_staging() && !is_buffer);
        let writing = self.description.flags & (Flags::ALLOW_RENDER_TARGET | Flags::ALLOW_UNORDERED_ACCESS);
        let is_refused = heap.kind.is_staging() && is_buffer && !writing.is_empty();
        faults.when(STAGING_HEAP_EXCLUDES_FLAG, Key::Flags, is_refused).with("flag", writing);

        let (category, case) = match (is_buffer, self.has(Flags::TARGETS)) {
            (true, _) => (HeapFlags::DENY_BUFFERS, "buffer"),
            (false, true) => (HeapFlags::DENY_RT_DS_TEXTURES, ""),
            (false, false) => (HeapFlags::DENY_NON_RT_DS_TEXTURES, "texture"),
        };
        faults
            .first(HEAP_DENIES_RESOURCE, Key::Heap, &[(heap.flags.contains(category), case)])
            .with("denial", category);

        match self.placement {
            Placement::Committed { .. } => {
                heaps::check_any(heap, self.device, [Key::Heap, Key::HeapFlags], faults);
                faults.when(COMMITTED_WITH_CATEGORY, Key::HeapFlags, heap.flags.intersects(HeapFlags::CATEGORIES));
                if heap.flags.contains(HeapFlags::ALLOW_DISPLAY) {
                    self.check_display(faults);
                }
            }
            Placement::Placed { offset, .. } => {
                let bytes = self.description.raw_bytes();
                let is_outside = offset.saturating_add(bytes) > heap.size && heap.size > 0 && !faults.has(INVALID_SIZE);
                faults
                    .when(OUTSIDE_HEAP, Key::Offset, is_outside)
                    .with("bytes", Value::Bytes(bytes))
                    .with("offset", Value::Bytes(offset));
            }
            Placement::Reserved => {}
        }
        self.check_cross_adapter(faults);
    }

    fn check_display(&self, faults: &mut Faults) {
        let Description { dimension, format, alignment, array, samples, layout, .. } = *self.description;
        let refused = self.description.flags & (Flags::ALLOW_DEPTH_STENCIL | Flags::ALLOW_CROSS_ADAPTER);
        let is_plain =
            dimension == Dimension::Texture2d && self.description.mip_count() == 1 && samples == 1 && array <= 2;
        let cases = [
            (!refused.is_empty(), ""),
            (self.heap.kind != HeapType::Default, "type"),
            (!is_plain || alignment != 0 || layout != Layout::Unknown, "shape"),
            (format.display == Support::No, "format"),
        ];
        faults.first(DISPLAY_HEAP, Key::HeapFlags, &cases).with("flag", refused);
    }

    fn check_cross_adapter(&self, faults: &mut Faults) {
        let (has_flag, has_heap) = (self.has(Flags::ALLOW_CROSS_ADAPTER), self.is_in_cross_adapter_heap());
        let is_committed = matches!(self.placement, Placement::Committed { .. });
        let is_row_major =
            self.description.dimension == Dimension::Texture2d && self.description.layout == Layout::RowMajor;
        let cases = [
            (has_flag && self.placement == Placement::Reserved, "reserved", &sources::SHARED_HEAPS),
            (has_flag && !has_heap, "", &sources::FLAGS),
            (
                has_flag && self.description.mip_count() > 1 && !faults.has(ROW_MAJOR_TEXTURE),
                "mips",
                &sources::DESCRIPTION,
            ),
            (has_heap && !has_flag, "no-flag", &sources::SHARED_HEAPS),
            (has_heap && is_committed && !is_row_major, "committed", &sources::SHARED_HEAPS),
        ];
        for (holds, case, source) in cases {
            let added = faults.first(CROSS_ADAPTER_RESOURCE, Key::Flags, &[(holds, case)]);
            added.cite(Basis::Documented, source).with("flag", Flags::ALLOW_CROSS_ADAPTER);
        }
    }
}
