//! A heap by itself: a declared one, or the one that a committed resource gets.

use super::Faults;
use crate::d3d12::{Device, Feature, HeapDescription, HeapFlags, HeapType, KB, MB};
use crate::finding::rules::*;
use crate::finding::{Basis, Severity};
use crate::syntax::Key;

/// The two keys are those that give the heap's type and flags.
pub(super) fn check_any(heap: &HeapDescription, device: &Device, [type_key, flags_key]: [Key; 2], faults: &mut Faults) {
    let has = |flag| heap.flags.intersects(flag);
    let undefined = heap.flags - HeapFlags::all();
    faults.when(UNDEFINED_HEAP_FLAG_BITS, flags_key, !undefined.is_empty()).with("bits", undefined);
    faults.when(
        GPU_UPLOAD_UNSUPPORTED,
        type_key,
        heap.kind == HeapType::GpuUpload && !device.has(Feature::GpuUploadHeap),
    );
    faults.when(
        WRITE_WATCH_ON_DEFAULT_HEAP,
        flags_key,
        has(HeapFlags::ALLOW_WRITE_WATCH) && heap.kind == HeapType::Default,
    );
    faults.when(
        SHARED_CPU_HEAP,
        flags_key,
        has(HeapFlags::SHARED) && (heap.kind.is_staging() || heap.kind == HeapType::Custom),
    );
    if has(HeapFlags::SHARED_CROSS_ADAPTER) {
        let cases = [
            (!has(HeapFlags::SHARED), ""),
            (has(HeapFlags::CATEGORIES), "categories"),
            (heap.kind.is_cpu_visible() && !faults.has(SHARED_CPU_HEAP), "type"),
        ];
        faults.first(CROSS_ADAPTER_HEAP, flags_key, &cases);
    }
}

pub(super) fn check_declared(heap: &HeapDescription, device: &Device, faults: &mut Faults) {
    faults.when(INVALID_HEAP_SIZE, Key::Size, heap.size == 0).cite(Basis::Observed, &sources::VKD3D_HEAP);
    faults.first(INVALID_HEAP_SIZE, Key::Alignment, &[(![0, 64 * KB, 4 * MB].contains(&heap.alignment), "alignment")]);
    faults.first(DISPLAY_HEAP, Key::Flags, &[(heap.flags.contains(HeapFlags::ALLOW_DISPLAY), "declared")]);
    if !heap.flags.contains(HeapFlags::SHARED_CROSS_ADAPTER) {
        let denied = (heap.flags & HeapFlags::CATEGORIES).bits().count_ones();
        let can_mix = device.reaches(Feature::ResourceHeapTier, 2);
        faults.first(HEAP_CATEGORIES, Key::Flags, &[(denied == 3, "nothing"), (denied < 2 && !can_mix, "")]);
        faults.first(HEAP_CATEGORIES, Key::Flags, &[(denied == 1, "one")]).severity(Severity::Warning);
    }
}
