//! A resource against its heap.

use super::{Creation, Faults, heaps};
use crate::d3d12::{Description, Dimension, HeapFlags, HeapType, Layout, ResourceFlags as Flags, Support};
use crate::finding::Bytes;
use crate::finding::rules::{HeapFault::*, *};
use crate::scenario::Placement;
use crate::syntax::Key;

impl Creation<'_> {
    pub(super) fn check_placement(&self, faults: &mut Faults) {
        let (heap, is_buffer) = (&self.heap, self.description.is_buffer());
        faults.when(Key::Heap, heap.kind.is_staging() && !is_buffer, TextureInStagingHeap(heap.kind));
        let writing = self.description.flags & (Flags::ALLOW_RENDER_TARGET | Flags::ALLOW_UNORDERED_ACCESS);
        let is_refused = heap.kind.is_staging() && is_buffer && !writing.is_empty();
        faults.when(Key::Flags, is_refused, StagingHeapExcludesFlag { heap_type: heap.kind, flag: writing });

        let (denial, fault): (_, fn(_) -> _) = match (is_buffer, self.has(Flags::TARGETS)) {
            (true, _) => (HeapFlags::DENY_BUFFERS, HeapDeniesBuffer),
            (false, true) => (HeapFlags::DENY_RT_DS_TEXTURES, HeapDeniesTarget),
            (false, false) => (HeapFlags::DENY_NON_RT_DS_TEXTURES, HeapDeniesTexture),
        };
        faults.when(Key::Heap, heap.flags.contains(denial), fault(denial));

        match self.placement {
            Placement::Committed { .. } => {
                heaps::check_any(heap, self.device, [Key::Heap, Key::HeapFlags], faults);
                faults.when(Key::HeapFlags, heap.flags.intersects(HeapFlags::CATEGORIES), CommittedWithCategory);
                if heap.flags.contains(HeapFlags::ALLOW_DISPLAY) {
                    self.check_display(faults);
                }
            }
            Placement::Placed { offset, .. } => {
                let bytes = self.description.raw_bytes();
                let is_outside = offset.saturating_add(bytes) > heap.size && heap.size > 0 && !faults.has(INVALID_SIZE);
                let fault = OutsideHeap { bytes: Bytes(bytes), offset: Bytes(offset), heap_size: Bytes(heap.size) };
                faults.when(Key::Offset, is_outside, fault);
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
        faults.when(Key::HeapFlags, !refused.is_empty(), DisplayExcludesFlag(refused));
        faults.when(Key::HeapFlags, self.heap.kind != HeapType::Default, DisplayHeapType);
        faults.when(Key::HeapFlags, !is_plain || alignment != 0 || layout != Layout::Unknown, DisplayShape);
        faults.when(Key::HeapFlags, format.display == Support::No, DisplayFormat(format));
    }

    fn check_cross_adapter(&self, faults: &mut Faults) {
        let (has_flag, has_heap) = (self.has(Flags::ALLOW_CROSS_ADAPTER), self.is_in_cross_adapter_heap());
        let is_committed = matches!(self.placement, Placement::Committed { .. });
        let is_row_major =
            self.description.dimension == Dimension::Texture2d && self.description.layout == Layout::RowMajor;
        faults.when(Key::Flags, has_flag && self.placement == Placement::Reserved, CrossAdapterReserved);
        faults.when(Key::Flags, has_flag && !has_heap, CrossAdapterNeedsHeap);
        let has_mips = has_flag && self.description.mip_count() > 1 && !faults.has(ROW_MAJOR_TEXTURE);
        faults.when(Key::Flags, has_mips, CrossAdapterMips);
        faults.when(Key::Flags, has_heap && !has_flag, CrossAdapterNeedsFlag(Flags::ALLOW_CROSS_ADAPTER));
        faults.when(Key::Flags, has_heap && is_committed && !is_row_major, CrossAdapterCommitted);
    }
}
