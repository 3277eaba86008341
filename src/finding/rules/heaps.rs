use super::sources::*;

rules! { Heaps;
    TEXTURE_IN_STAGING_HEAP = "texture-in-staging-heap", Error, Observed, VKD3D_COMMITTED, [638];
    STAGING_HEAP_EXCLUDES_FLAG = "staging-heap-excludes-flag", Error, Observed, VKD3D_COMMITTED, [638];
    GPU_UPLOAD_UNSUPPORTED = "gpu-upload-unsupported", Error, Documented, GPU_UPLOAD, [];
    WRITE_WATCH_ON_DEFAULT_HEAP = "write-watch-on-default-heap", Error, Documented, HEAP_FLAGS, [];
    HEAP_DENIES_RESOURCE = "heap-denies-resource", Error, Documented, HEAP_FLAGS, [638];
    HEAP_CATEGORIES = "heap-categories", Error, Documented, HEAP_FLAGS, [631];
    COMMITTED_WITH_CATEGORY = "committed-with-category", Error, Observed, ALLOCATOR, [640];
    UNDEFINED_HEAP_FLAG_BITS = "undefined-heap-flag-bits", Error, Assumed, OURS, [];
    DISPLAY_HEAP = "display-heap", Error, Documented, HEAP_FLAGS, [];
    INVALID_HEAP_SIZE = "invalid-heap-size", Error, Documented, HEAP_DESCRIPTION, [];
    SHARED_CPU_HEAP = "shared-cpu-heap", Error, Documented, SHARED_HEAPS, [];
    CROSS_ADAPTER_RESOURCE = "cross-adapter-resource", Error, Documented, FLAGS, [];
    CROSS_ADAPTER_HEAP = "cross-adapter-heap", Error, Documented, SHARED_HEAPS, [];
    MISALIGNED_OFFSET = "misaligned-offset", Error, Documented, PLACED, [];
    OUTSIDE_HEAP = "outside-heap", Error, Documented, PLACED, [];
    MSAA_HEAP_ALIGNMENT = "msaa-heap-alignment", Error, Documented, HEAP_DESCRIPTION, [];
    ACCELERATION_STRUCTURE_OVERLAP = "acceleration-structure-overlap", Error, Documented, STRUCTURES, [];
}
