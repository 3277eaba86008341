//! A heap by itself: a declared one, or the one that a committed resource gets.

use super::Faults;
use crate::d3d12::{Device, Feature, HeapDescription, HeapFlags, HeapType, KB, MB};
use crate::finding::rules::{HeapFault::*, SHARED_CPU_HEAP};
use crate::syntax::Key;

/// The two keys are those that give the heap's type and flags.
pub(super) fn check_any(heap: &HeapDescription, device: &Device, [type_key, flags_key]: [Key; 2], faults: &mut Faults) {
    let (kind, has) = (heap.kind, |flag| heap.flags.intersects(flag));
    let undefined = heap.flags - HeapFlags::all();
    faults.when(flags_key, !undefined.is_empty(), UndefinedHeapFlagBits(undefined));
    faults.when(type_key, kind == HeapType::GpuUpload && !device.has(Feature::GpuUploadHeap), GpuUploadUnsupported);
    faults.when(flags_key, has(HeapFlags::ALLOW_WRITE_WATCH) && kind == HeapType::Default, WriteWatchOnDefaultHeap);
    let is_shareable = !kind.is_staging() && kind != HeapType::Custom;
    faults.when(flags_key, has(HeapFlags::SHARED) && !is_shareable, SharedCpuHeap(kind));
    if has(HeapFlags::SHARED_CROSS_ADAPTER) {
        faults.when(flags_key, !has(HeapFlags::SHARED), CrossAdapterNotShared);
        faults.when(flags_key, has(HeapFlags::CATEGORIES), CrossAdapterCategories);
        faults.when(flags_key, kind.is_cpu_visible() && !faults.has(SHARED_CPU_HEAP), CrossAdapterHeapType(kind));
    }
}

pub(super) fn check_declared(heap: &HeapDescription, device: &Device, faults: &mut Faults) {
    faults.when(Key::Size, heap.size == 0, EmptyHeap);
    faults.when(Key::Alignment, ![0, 64 * KB, 4 * MB].contains(&heap.alignment), HeapAlignment);
    faults.when(Key::Flags, heap.flags.contains(HeapFlags::ALLOW_DISPLAY), DisplayNotCommitted);
    if !heap.flags.contains(HeapFlags::SHARED_CROSS_ADAPTER) {
        let denied = (heap.flags & HeapFlags::CATEGORIES).bits().count_ones();
        let can_mix = device.reaches(Feature::ResourceHeapTier, 2);
        faults.when(Key::Flags, denied == 3, HeapDeniesAll);
        faults.when(Key::Flags, denied < 2 && !can_mix, MixedHeap);
        faults.when(Key::Flags, denied == 1, HeapDeniesOne);
    }
}
