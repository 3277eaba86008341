//! Transitions, uses, promotion and decay, and the heaps that fix a state.

use super::{STRUCTURES, judge, judge_each, judge_with};

#[test]
fn a_barrier_names_valid_states_that_the_flags_allow() {
    judge_each(
        "",
        "direct",
        "
        barrier color RTV -> PSR|NPSR|COPY_SOURCE
        barrier color RTV -> RTV|PSR #: invalid-state-combination
        barrier chain COMMON -> RTV|UAV #: invalid-state-combination
        barrier depth DEPTH_WRITE -> DEPTH_WRITE|DEPTH_READ #: invalid-state-combination
        barrier data COMMON -> RTAS|NPSR #: invalid-state-combination
        barrier plain COMMON -> 0x8000 #: undefined-state-bits
        barrier plain 0x2000000 -> COMMON #: undefined-state-bits
        barrier plain COMMON -> RTV #: state-needs-flag
        barrier bytes UAV -> COPY_SOURCE #: state-needs-flag
        barrier color RTV -> DEPTH_READ #: state-needs-flag
        barrier screen PRESENT -> UAV #: state-needs-flag
        barrier screen PRESENT -> COMMON #: same-before-and-after
        barrier bytes PREDICATION -> INDIRECT_ARGUMENT #: same-before-and-after
        barrier plain COMMON -> VIDEO_DECODE_READ #: state-not-on-queue
        barrier msaa RTV -> RESOLVE_DEST #: resolve-state-sample-count
        barrier color RTV -> RESOLVE_SOURCE #: resolve-state-sample-count
        barrier bytes COMMON -> RESOLVE_SOURCE
    ",
    );
}

#[test]
fn the_before_state_is_exact_for_every_subresource() {
    judge_each(
        "",
        "direct",
        "
        barrier color PSR -> COPY_SOURCE #: stale-before-state
        barrier color RTV -> PSR|NPSR; barrier color PSR -> RTV #: stale-before-state
        barrier color RTV -> PSR; barrier color PSR|NPSR -> RTV #: stale-before-state
        barrier chain[4] COMMON -> RTV; expect chain[mip=1, slice=1] state=RTV; expect chain[slice=0] state=COMMON
        barrier chain[4] COMMON -> RTV; barrier chain COMMON -> UAV #: stale-before-state
        barrier chain[6] COMMON -> RTV #: no-such-subresource
        barrier bytes[1] COMMON -> COPY_DEST #: no-such-subresource
        barrier depth[0] DEPTH_WRITE -> PSR; expect depth[1] state=DEPTH_WRITE; clear_dsv depth[plane=1]
        barrier depth[0] DEPTH_WRITE -> PSR; barrier depth PSR -> DEPTH_WRITE #: stale-before-state
    ",
    );
}

#[test]
fn a_batch_acts_in_order() {
    judge_each("", "direct", "
        batch { #: empty-batch; }
        batch {; barrier color RTV -> PSR; barrier color PSR -> COPY_SOURCE #: duplicate-transition; }; copy color -> plain
        batch {; barrier chain[0] COMMON -> RTV; barrier chain[1] COMMON -> RTV; }
        batch {; barrier color RTV -> PSR; }; batch {; barrier color PSR -> RTV; }
        batch {; barrier color RTV -> PSR; barrier color RTV -> NPSR #: stale-before-state; }
    ");
}

#[test]
fn each_use_needs_its_bit() {
    judge_each(
        "",
        "direct",
        "
        draw ps=color #: wrong-state
        barrier color RTV -> PSR; dispatch srv=color #: wrong-state
        barrier color RTV -> NPSR; draw vs=color; draw ps=color #: wrong-state
        barrier color RTV -> GENERIC_READ; draw ps=color vs=color; copy color -> plain
        draw dsv_read=depth
        barrier depth DEPTH_WRITE -> DEPTH_READ|PSR; draw dsv_read=depth ps=depth; clear_dsv depth #: wrong-state
        barrier bytes COMMON -> INDEX_BUFFER; draw vb=bytes #: wrong-state
        barrier bytes COMMON -> PREDICATION; draw indirect=bytes predicate=bytes
        draw shading_rate=plain #: wrong-state
        barrier plain COMMON -> SHADING_RATE_SOURCE; draw shading_rate=plain
        barrier msaa RTV -> RESOLVE_SOURCE; resolve msaa -> plain #: wrong-state
        barrier msaa RTV -> RESOLVE_SOURCE; resolve msaa -> loose
        resolve upload -> loose
        resolve loose -> readback #: resolve-sample-count
        discard color, depth, image, plain, bytes
        discard chain #: wrong-state
        barrier depth[1] DEPTH_WRITE -> DEPTH_READ; discard depth[0]; discard depth #: wrong-state
        draw rtv=plain #: state-needs-flag
        dispatch uav=bytes #: state-needs-flag
    ",
    );
    judge_each(
        "",
        "compute",
        "
        discard image
        discard chain #: wrong-state
        discard color #: state-needs-flag
    ",
    );
}

#[test]
fn one_command_cannot_write_and_otherwise_use_a_subresource() {
    judge_each(
        "",
        "direct",
        "
        draw rtv=color ps=color #: conflicting-uses
        draw dsv=depth ps=depth[plane=0] #: conflicting-uses
        dispatch uav=data indirect=data #: conflicting-uses
        barrier chain[1] COMMON -> RTV; draw rtv=chain[1] ps=chain[0]
        barrier depth[0] DEPTH_WRITE -> DEPTH_READ|PSR; draw dsv=depth[1] dsv_read=depth[0] ps=depth[0]
        copy bytes -> bytes region #: copy-onto-itself
        copy chain[0] -> chain[3]
        copy upload -> plain; copy upload -> plain
    ",
    );
}

#[test]
fn depth_and_video_textures_limit_copies() {
    let copy = "barrier depth DEPTH_WRITE -> COPY_SOURCE; copy depth -> bytes";
    judge(&format!("@direct {copy} region"));
    let whole_or_part = format!("{copy}\n{copy} region #: partial-depth-copy");
    judge_each("feature ProgrammableSamplePositionsTier=0", "direct", &whole_or_part);
    judge_each(
        "texture a format=NV12 flags=0x48 count=2; texture b format=NV12 flags=0x88",
        "direct",
        "
        copy a@0 -> a@1
        copy a@0 -> plain #: video-reference-use
        copy upload -> b #: video-reference-use
        draw ps=b #: video-reference-use
    ",
    );
}

#[test]
fn promotion_gives_one_write_or_many_reads() {
    judge_each(
        "",
        "direct",
        "
        draw ps=plain; dispatch srv=plain; copy plain -> bytes; expect plain state=PSR|NPSR|COPY_SOURCE
        draw vb=bytes ib=bytes; expect bytes state=VERTEX_AND_CONSTANT_BUFFER|INDEX_BUFFER
        draw rtv=loose so=bytes uav=data
        draw rtv=chain #: wrong-state
        clear_uav chain #: wrong-state
        barrier depth DEPTH_WRITE -> COMMON; draw dsv_read=depth #: wrong-state
        barrier depth DEPTH_WRITE -> COMMON; draw ps=depth
        barrier plain COMMON -> PSR; dispatch srv=plain #: wrong-state
        copy upload -> bytes; draw vb=bytes #: wrong-state
        draw vb=bytes; copy upload -> bytes #: wrong-state
        draw ps=plain; barrier plain COMMON -> COPY_DEST #: stale-before-state
        draw ps=plain vs=plain; barrier plain PSR -> COPY_DEST #: stale-before-state
        barrier plain PSR|COPY_SOURCE -> COPY_DEST
        barrier data UAV -> NPSR
        barrier chain RTV -> PSR #: stale-before-state
    ",
    );
}

#[test]
fn decay_comes_at_the_end_of_a_submission() {
    judge(
        "
        @direct barrier data COMMON -> UAV; barrier loose COMMON -> RTV; draw ps=plain; list; expect plain state=PSR
        expect data state=COMMON; expect loose state=COMMON; expect plain state=COMMON
        @direct copy upload -> plain; draw ps=chain[0]; barrier chain[0] PSR -> NPSR
        expect plain state=COPY_DEST; expect chain[0] state=NPSR; expect color state=RTV
    ",
    );
    judge(
        "@copy copy upload -> plain; barrier chain COMMON -> COPY_SOURCE\nexpect plain state=0; expect chain state=0",
    );
    judge("@direct copy upload -> bytes; list; draw vb=bytes #: wrong-state");
    judge("@direct copy upload -> bytes\n@direct draw vb=bytes");
    judge("texture t flags=0x21 state=RTV\n@direct expect t state=COMMON; draw ps=t");
    judge("heap h flags=0x21; texture t heap=h flags=ALLOW_CROSS_ADAPTER\n@direct copy upload -> t\nexpect t state=0");
}

#[test]
fn upload_and_readback_buffers_keep_their_roles() {
    judge_each(
        "",
        "direct",
        "
        draw vb=upload ib=upload cbv=upload indirect=upload ps=upload; copy upload -> readback
        resolve_query -> readback; expect readback state=COPY_DEST
        copy bytes -> upload #: staging-buffer-use
        dispatch uav=upload #: staging-buffer-use
        copy readback -> bytes #: staging-buffer-use
        draw predicate=readback #: staging-buffer-use
        barrier upload GENERIC_READ -> COPY_DEST #: staging-buffer-barrier; draw vb=upload
        barrier upload COPY_SOURCE -> INDEX_BUFFER #: staging-buffer-barrier
        barrier readback COPY_DEST -> COPY_SOURCE #: staging-buffer-barrier
    ",
    );
    judge("@compute dispatch srv=upload cbv=upload\n@copy copy upload -> readback");
}

#[test]
fn the_cpu_and_the_display_want_common() {
    judge("map bytes #: not-cpu-visible; write_subresource plain #: not-cpu-visible; map upload, readback");
    judge("texture t heap=CUSTOM state=PSR; texture u heap=GPU_UPLOAD; write_subresource t #: wrong-state; map u");
    judge("texture t heap=CUSTOM format=D16_UNORM flags=0x2; read_subresource t #: subresource-cpu-access");
    judge("present color #: not-a-swapchain");
    judge("@direct copy plain -> screen\npresent screen #: wrong-state");
    judge("@direct copy screen -> plain\npresent screen");
}

#[test]
fn an_acceleration_structure_stays_in_its_state() {
    judge_each(
        STRUCTURES,
        "direct",
        "
        build_as blas scratch=data input=bytes, upload; uav_barrier blas; build_as tlas as=blas
        barrier blas RTAS -> UAV #: acceleration-structure-barrier; dispatch as=blas
        barrier data COMMON -> RTAS #: acceleration-structure-barrier; expect data state=COMMON
        build_as data #: wrong-state
        dispatch uav=blas #: wrong-state
        barrier bytes COMMON -> VERTEX_AND_CONSTANT_BUFFER; build_as blas input=bytes #: wrong-state
    ",
    );
    judge_with(STRUCTURES, "@copy copy blas -> bytes #: wrong-state\nexpect blas state=RTAS");
    judge_with(STRUCTURES, "@compute build_as blas\nexpect blas state=RTAS");
}

#[test]
fn a_split_barrier_leaves_the_subresource_pending() {
    judge_each(
        "",
        "direct",
        "
        barrier color RTV -> PSR begin; expect color state=RTV; list; barrier color RTV -> PSR end; draw ps=color
        barrier color RTV -> PSR begin; draw rtv=color #: use-during-split; barrier color RTV -> PSR end
        barrier color RTV -> PSR begin; draw ps=color #: use-during-split; barrier color RTV -> PSR end
        barrier chain[0] COMMON -> RTV begin; draw ps=chain[1]; barrier chain[0] COMMON -> RTV end
        barrier color RTV -> PSR begin; barrier color RTV -> NPSR end #: mismatched-split; dispatch srv=color
        barrier color RTV -> PSR begin; barrier color RTV -> PSR #: mismatched-split; draw ps=color
        barrier color RTV -> PSR end #: split-end-without-begin; draw ps=color
        barrier color RTV -> PSR begin #: split-never-ended
        barrier data COMMON -> UAV begin; barrier data COMMON -> UAV end
        uav_barrier data begin #: only-transitions-split
        alias_barrier * -> * end #: only-transitions-split
    ",
    );
    judge("@copy barrier plain COPY_DEST -> COPY_SOURCE begin\n@copy barrier plain COPY_DEST -> COPY_SOURCE end");
    judge("@direct barrier color RTV -> PSR begin\n@direct barrier color RTV -> PSR end; draw ps=color");
    judge(
        "
        @direct barrier data COMMON -> UAV begin #: split-across-decay
        @direct barrier data COMMON -> UAV end #: split-across-decay; expect data state=COMMON
    ",
    );
}

#[test]
fn xbox_one_promotes_and_decays_only_by_option() {
    let xbox = "target xbox-one; buffer made state=COPY_DEST";
    judge_each(
        xbox,
        "direct",
        "
        copy upload -> made; barrier made COPY_DEST -> INDEX_BUFFER; draw ib=made
        draw ps=plain #: implicit-transition-on-xbox; expect plain state=PSR
        barrier plain PSR -> COPY_DEST #: implicit-transition-on-xbox
        draw vb=made #: wrong-state
        draw rtv=chain #: wrong-state
        barrier color RTV -> RTV|PRESERVE_EXPANDED_COLOR
    ",
    );
    judge_with(
        xbox,
        "
        @direct copy upload -> made
        expect made state=COPY_DEST
        @direct draw vb=made #: implicit-transition-on-xbox
        expect made state=COMMON
    ",
    );
    judge_with(xbox, "@direct draw\n@direct draw vb=made #: implicit-transition-on-xbox");
    judge_with(xbox, "@copy copy made -> plain\nexpect made state=COMMON");
}
