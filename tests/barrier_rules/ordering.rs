//! UAV barriers and aliasing.

use super::{STRUCTURES, judge, judge_each, judge_with};

const BUFFERS: &str = "heap h; buffer a heap=h size=128KB; buffer b heap=h offset=64KB size=128KB
buffer c heap=h offset=192KB";
const TARGETS: &str = "heap h; texture a heap=h flags=0x1 state=RTV; texture b heap=h mips=2 flags=0x1 state=RTV";

#[test]
fn unordered_accesses_overlap_until_something_orders_them() {
    judge_each(
        "",
        "direct",
        "
        dispatch uav=image; draw uav=image #: missing-uav-barrier
        clear_uav data; list; dispatch uav=data #: missing-uav-barrier
        dispatch uav=image; uav_barrier data; dispatch uav=image #: missing-uav-barrier
        dispatch uav=image; uav_barrier image; dispatch uav=image; uav_barrier *; dispatch uav=image
        dispatch uav=image; barrier image UAV -> NPSR; barrier image NPSR -> UAV; dispatch uav=image
        barrier chain COMMON -> UAV; dispatch uav=chain[0]; dispatch uav=chain[1]
        uav_barrier chain
        uav_barrier plain #: uav-barrier-needs-flag
    ",
    );
    judge("@direct dispatch uav=image\n@direct dispatch uav=image");
}

#[test]
fn builds_and_reads_of_a_structure_need_order() {
    judge_each(
        STRUCTURES,
        "compute",
        "
        build_as blas; build_as tlas as=blas #: unordered-structure-build
        dispatch as=tlas; dispatch as=tlas; build_as tlas #: unordered-structure-build
        build_as blas scratch=data; uav_barrier data; dispatch as=blas #: unordered-structure-build
        build_as blas scratch=data; build_as tlas scratch=data #: missing-uav-barrier
        build_as tlas as=tlas; uav_barrier *; dispatch as=tlas
    ",
    );
}

#[test]
fn resources_that_share_bytes_need_an_aliasing_barrier() {
    judge_each(
        BUFFERS,
        "direct",
        "
        copy upload -> a; copy upload -> b #: missing-aliasing-barrier; copy upload -> b
        copy upload -> b; copy upload -> c
        copy upload -> a; alias_barrier a -> b; copy upload -> b
        copy upload -> a; alias_barrier c -> b; copy upload -> b
        copy upload -> a; alias_barrier a -> *; copy upload -> b
        copy upload -> a; alias_barrier b -> a; copy upload -> b #: missing-aliasing-barrier
        alias_barrier a -> b; copy upload -> a; copy upload -> b #: missing-aliasing-barrier
        copy upload -> a; barrier b COMMON -> COPY_DEST
        copy a -> b #: missing-aliasing-barrier
        copy upload -> a; alias_barrier a -> b; expect a state=COPY_DEST
        alias_barrier bytes -> a #: aliasing-committed-resource
    ",
    );
    judge_with(BUFFERS, "@direct copy upload -> a\n@direct copy upload -> b\n@direct draw ps=b");
    judge_with(BUFFERS, "@copy copy upload -> a\n@direct copy upload -> c; copy upload -> b #: aliased-queue-race");
    judge_with(BUFFERS, "@compute dispatch srv=a\n@direct draw ps=b");
    judge_with(
        BUFFERS,
        "@direct copy upload -> a\n@direct copy upload -> b\n@direct draw ps=a #: aliased-contents-lost",
    );
}

#[test]
fn a_target_in_reused_memory_is_initialised_first() {
    judge_each(
        TARGETS,
        "direct",
        "
        clear_rtv a; draw rtv=a
        discard a; draw rtv=a
        barrier a RTV -> COPY_DEST; copy plain -> a; barrier a COPY_DEST -> RTV; draw rtv=a
        draw rtv=a #: target-not-initialized; draw rtv=a
        clear_rtv a rect=0,0,8,8 #: target-not-initialized
        barrier a RTV -> COPY_DEST; copy plain -> a region #: target-not-initialized
        barrier a RTV -> RESOLVE_DEST; barrier msaa RTV -> RESOLVE_SOURCE; resolve msaa -> a #: target-not-initialized
        clear_rtv b[0]; draw rtv=b[0]; draw rtv=b[1] #: target-not-initialized
        clear_rtv a; alias_barrier * -> a; draw rtv=a #: target-not-initialized
        clear_rtv a; alias_barrier a -> b; clear_rtv b; alias_barrier * -> *; draw rtv=a #: target-not-initialized
        clear_rtv a; alias_barrier * -> *; draw rtv=a
    ",
    );
    let target = "texture t flags=ALLOW_RENDER_TARGET state=RTV";
    for placement in ["heap_flags=CREATE_NOT_ZEROED", "reserved layout=64KB_UNDEFINED_SWIZZLE"] {
        judge(&format!("{target} {placement}\n@direct draw rtv=t #: target-not-initialized"));
    }
    judge("heap h; texture t heap=h flags=0x4 state=UAV\n@direct dispatch uav=t");
}

#[test]
fn an_address_is_ambiguous_where_another_buffer_covers_it() {
    let nested = "heap h; buffer outer heap=h size=1MB; buffer inner heap=h offset=64KB";
    judge_each(
        nested,
        "direct",
        "
        draw vb=inner #: ambiguous-buffer-address
        draw vb=outer
        draw ps=inner
        alias_barrier outer -> inner; draw cbv=inner
    ",
    );
    judge(
        "
        heap h; buffer old heap=h
        @direct draw vb=old
        signal direct f 1; wait cpu f 1; release old
        buffer new heap=h flags=ALLOW_UNORDERED_ACCESS state=RTAS
    ",
    );
    judge_with(nested, "release outer\n@direct draw ib=inner");
}
