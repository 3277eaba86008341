use super::prelude::*;

rules! { Heaps, HeapFault;
    TEXTURE_IN_STAGING_HEAP: Error, Observed, VKD3D_COMMITTED, [638] { TextureInStagingHeap(heap_type: HeapType) }
    STAGING_HEAP_EXCLUDES_FLAG: Error, Observed, VKD3D_COMMITTED, [638] {
        StagingHeapExcludesFlag { heap_type: HeapType, flag: ResourceFlags },
    }
    GPU_UPLOAD_UNSUPPORTED: Error, Documented, GPU_UPLOAD, [] { GpuUploadUnsupported }
    WRITE_WATCH_ON_DEFAULT_HEAP: Error, Documented, HEAP_FLAGS, [] { WriteWatchOnDefaultHeap }
    HEAP_DENIES_RESOURCE: Error, Documented, HEAP_FLAGS, [638] {
        HeapDeniesTarget(denial: HeapFlags),
        HeapDeniesBuffer "buffer" (denial: HeapFlags),
        HeapDeniesTexture "texture" (denial: HeapFlags),
    }
    HEAP_CATEGORIES: Error, Documented, HEAP_FLAGS, [631] {
        MixedHeap,
        HeapDeniesAll "nothing",
        HeapDeniesOne "one" [severity: Warning],
    }
    COMMITTED_WITH_CATEGORY: Error, Observed, ALLOCATOR, [640] { CommittedWithCategory }
    UNDEFINED_HEAP_FLAG_BITS: Error, Assumed, OURS, [] { UndefinedHeapFlagBits(bits: HeapFlags) }
    DISPLAY_HEAP: Error, Documented, HEAP_FLAGS, [] {
        DisplayExcludesFlag(flag: ResourceFlags),
        DisplayNotCommitted "declared",
        DisplayHeapType "type",
        DisplayShape "shape",
        DisplayFormat "format" (format: &'static Format),
    }
    INVALID_HEAP_SIZE: Error, Documented, HEAP_DESCRIPTION, [] {
        EmptyHeap [basis: Observed, source: &VKD3D_HEAP],
        HeapAlignment "alignment",
    }
    SHARED_CPU_HEAP: Error, Documented, SHARED_HEAPS, [] { SharedCpuHeap(heap_type: HeapType) }
    CROSS_ADAPTER_RESOURCE: Error, Documented, FLAGS, [] {
        CrossAdapterNeedsHeap,
        CrossAdapterReserved "reserved" [source: &SHARED_HEAPS],
        CrossAdapterMips "mips" [source: &DESCRIPTION],
        CrossAdapterNeedsFlag "no-flag" (flag: ResourceFlags) [source: &SHARED_HEAPS],
        CrossAdapterCommitted "committed" [source: &SHARED_HEAPS],
    }
    CROSS_ADAPTER_HEAP: Error, Documented, SHARED_HEAPS, [] {
        CrossAdapterNotShared,
        CrossAdapterCategories "categories",
        CrossAdapterHeapType "type" (heap_type: HeapType),
    }
    MISALIGNED_OFFSET: Error, Documented, PLACED, [] {
        MisalignedOffset(needed: Bytes),
        TightOffset "tight" [severity: Warning, source: &TIGHT],
    }
    OUTSIDE_HEAP: Error, Documented, PLACED, [] { OutsideHeap { bytes: Bytes, offset: Bytes, heap_size: Bytes } }
    MSAA_HEAP_ALIGNMENT: Error, Documented, HEAP_DESCRIPTION, [] { MsaaHeapAlignment }
    ACCELERATION_STRUCTURE_OVERLAP: Error, Documented, STRUCTURES, [] { StructureOverlap(other: ResourceId) }
}
