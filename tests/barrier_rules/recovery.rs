//! One fault gives one diagnostic.

use super::{judge, judge_each};

#[test]
fn a_barrier_reports_only_its_first_error() {
    judge_each(
        "",
        "compute",
        "
        barrier plain[1] 0x4000 -> RTV #: no-such-subresource
        barrier plain RTV|PSR -> 0x4000 #: undefined-state-bits
        barrier plain PSR -> RTV|PSR #: invalid-state-combination
        barrier plain COMMON -> RTV #: state-not-on-queue
        barrier upload COMMON -> UAV #: state-needs-flag
        barrier upload COPY_DEST -> COPY_DEST #: staging-buffer-barrier
        barrier image NPSR -> NPSR #: same-before-and-after
    ",
    );
}

#[test]
fn a_command_reports_one_error_for_each_resource() {
    judge_each(
        "",
        "direct",
        "
        draw ps=color, image #: wrong-state wrong-state
        draw ps=color vs=color #: wrong-state; draw ps=color vs=color
        draw rtv=chain[1] ps=chain[0] #: wrong-state; expect chain[0] state=PSR
        draw rtv=plain ps=plain #: conflicting-uses
        copy upload -> upload #: copy-onto-itself
    ",
    );
    judge("@copy draw ps=color rtv=loose #: command-not-on-queue; expect loose state=COMMON");
}

#[test]
fn a_faulty_barrier_takes_effect_as_it_was_meant() {
    judge_each("", "direct", "
        barrier color COPY_DEST -> PSR #: stale-before-state; draw ps=color; barrier color PSR -> RTV
        barrier color COPY_DEST -> PSR #: stale-before-state; draw rtv=color #: wrong-state
        barrier color RTV -> RTV|PSR #: invalid-state-combination; draw ps=color; draw rtv=color; barrier color PSR -> RTV
        barrier plain COMMON -> UAV #: state-needs-flag; barrier plain COPY_DEST -> PSR; copy upload -> plain #: wrong-state
        barrier color[1] RTV -> PSR #: no-such-subresource; draw rtv=color
    ");
    judge("@direct barrier bytes COMMON -> 0x4000 #: undefined-state-bits\nexpect bytes state=COMMON");
    judge("texture t state=RTAS #: acceleration-structure-state\n@direct barrier t COMMON -> COPY_DEST");
    judge("texture t state=RTV #: state-needs-flag\n@direct draw ps=t; barrier t COPY_DEST -> PSR");
}

#[test]
fn a_forgotten_barrier_is_reported_once() {
    judge_each(
        "",
        "direct",
        "
        draw ps=color #: wrong-state; draw ps=color; draw rtv=color; expect color state=RTV
        draw ps=color #: wrong-state; dispatch srv=color #: wrong-state
        draw ps=color #: wrong-state; barrier color PSR -> RTV
        draw ps=color #: wrong-state; barrier color RTV -> NPSR; draw ps=color #: wrong-state
        draw ps=color #: wrong-state; barrier color COPY_DEST -> RTV #: stale-before-state
        barrier color RTV -> PSR; draw vs=color #: wrong-state; barrier color PSR|NPSR -> RTV
    ",
    );
    judge(
        "
        repeat 5 {
        @direct barrier screen PRESENT -> RTV; draw rtv=screen
        present screen #: wrong-state
        }
    ",
    );
    judge("repeat 3 {\n@direct barrier color RTV -> PSR #: stale-before-state; draw ps=color\n}");
}

#[test]
fn a_hung_wait_is_taken_to_have_passed() {
    judge("wait direct f 1 #: deadlock\n@direct draw ps=color #: wrong-state");
    judge("@direct copy bytes -> readback\nwait cpu f 1 #: deadlock; map readback; release readback");
}
