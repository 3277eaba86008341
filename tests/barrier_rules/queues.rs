//! What each queue can do, fences, races and lifetime.

use super::{judge, judge_each};

#[test]
fn a_queue_has_only_some_commands_and_states() {
    judge_each(
        "",
        "compute",
        "
        dispatch indirect=bytes predicate=bytes cbv=bytes; clear_uav image; copy upload -> plain
        draw #: command-not-on-queue
        clear_rtv plain #: command-not-on-queue
        resolve msaa -> plain #: command-not-on-queue
        barrier bytes COMMON -> VERTEX_AND_CONSTANT_BUFFER|INDIRECT_ARGUMENT|NPSR|COPY_SOURCE
        barrier bytes COMMON -> GENERIC_READ #: state-not-on-queue
        barrier image UAV -> ALL_SHADER_RESOURCE #: state-not-on-queue
        barrier color RTV -> NPSR #: state-not-on-queue
    ",
    );
    judge_each(
        "",
        "copy",
        "
        dispatch #: command-not-on-queue
        discard bytes #: command-not-on-queue
        barrier plain COMMON -> COPY_DEST; copy upload -> plain; barrier plain COPY_DEST -> COPY_SOURCE
        copy upload -> plain; barrier plain COPY_DEST -> NPSR #: state-not-on-queue
    ",
    );
    judge("texture t state=PSR|NPSR\n@compute dispatch srv=t #: compute-reads-direct-state");
}

#[test]
fn a_texture_enters_a_copy_queue_in_common() {
    judge_each(
        "texture t mips=2 state=COPY_DEST",
        "copy",
        "
        copy upload -> t #: copy-queue-needs-common; copy upload -> t
        barrier t COPY_DEST -> COMMON #: copy-queue-needs-common
        copy upload -> t[0] #: copy-queue-needs-common; copy upload -> t[1] #: copy-queue-needs-common
        barrier t -> COPY_DEST; copy upload -> t #: copy-queue-needs-common
        copy color -> readback #: copy-queue-needs-common
    ",
    );
    judge(
        "
        @direct copy upload -> plain; barrier chain[0] COMMON -> RTV; barrier loose COMMON -> RTV
        signal direct f 1; wait copy f 1
        @copy copy upload -> plain #: copy-queue-needs-common; copy upload -> chain[1]; copy upload -> loose
    ",
    );
}

#[test]
fn queues_run_in_the_order_that_fences_give() {
    judge(
        "
        wait direct f 1
        @direct draw ps=image
        expect image state=UAV
        @compute dispatch uav=image
        signal compute g 1; queue other direct; wait other g 1
        @other barrier image UAV -> PSR
        signal other f 5
    ",
    );
    judge("@compute dispatch uav=image\nsignal compute f 1; wait cpu f 1\n@direct dispatch uav=image");
    judge("signal compute f 1\n@compute dispatch uav=image\nwait direct f 1\n@direct draw uav=image #: queue-race");
    judge(
        "
        signal compute f 1
        @compute dispatch uav=image
        signal compute f 2; wait direct f 1
        @direct draw uav=image #: queue-race
    ",
    );
    judge("wait compute f 1\n@compute dispatch uav=image\n@direct draw uav=image #: queue-race\nsignal cpu f 1");
    judge(
        "queue second direct\n@second barrier screen 0 -> RTV; barrier screen RTV -> 0\npresent screen #: queue-race",
    );
}

#[test]
fn what_races_depends_on_the_kind_of_resource() {
    let pairs = [
        ("dispatch srv=plain", "draw ps=plain"),
        ("dispatch srv=plain", "barrier plain COMMON -> COPY_DEST #: queue-race"),
        ("copy upload -> chain[0]", "draw ps=chain[1]"),
        ("dispatch uav=data", "draw uav=data #: queue-race"),
        ("dispatch uav=data", "barrier data COMMON -> NPSR #: queue-race"),
        ("dispatch srv=data", "barrier data COMMON -> NPSR #: queue-race"),
        ("dispatch uav=data", "draw vb=data #: simultaneous-access-overlap"),
        ("copy upload -> loose region", "draw ps=loose #: simultaneous-access-overlap"),
        ("copy upload -> loose", "draw ps=loose #: queue-race"),
        ("dispatch srv=loose", "clear_rtv loose rect=0,0,8,8 #: simultaneous-access-overlap"),
        ("dispatch srv=loose", "discard loose #: queue-race"),
        ("copy upload -> readback", "copy upload -> readback #: queue-race"),
    ];
    for (first, second) in pairs {
        judge(&format!("@compute {first}\n@direct {second}"));
    }
}

#[test]
fn map_never_waits() {
    judge("@direct copy bytes -> readback\nsignal direct f 1; map readback #: cpu-race; wait cpu f 1; map readback");
    judge("map upload write\n@direct draw cbv=upload\nmap upload; map upload read; map upload write #: cpu-race");
    judge(
        "
        buffer ring heap=UPLOAD count=2
        repeat 5 {
        wait cpu f frame-2; map ring@frame write
        @direct draw cbv=ring@frame
        signal direct f frame
        }
    ",
    );
}

#[test]
fn a_wait_that_nothing_satisfies_hangs() {
    judge("wait direct f 1 #: deadlock");
    judge("signal compute f 1; wait direct f 2 #: deadlock");
    judge("wait direct f 1 #: deadlock; signal direct f 1");
    judge("wait cpu f 1 #: deadlock; signal direct f 1");
    judge("wait direct f 1 #: deadlock; signal direct g 1; wait compute g 1 #: deadlock; signal compute f 1");
    judge("wait compute a 1 #: deadlock; signal compute b 1; wait direct b 1 #: deadlock; wait cpu b 1 #: deadlock");
    judge("wait direct f 1; signal cpu f 1");
    judge("signal direct f 5; signal direct f 2 #: fragile-fence; wait compute f 5 #: deadlock");
    judge("signal direct f 1; signal compute f 2 #: fragile-fence");
    judge("wait direct f 0 #: wait-for-zero");
}

#[test]
fn a_release_comes_after_all_work_that_names_the_resource() {
    judge("@direct draw ps=plain\nsignal direct f 1; wait cpu f 1; release plain, bytes");
    judge("@direct draw ps=plain\nsignal direct f 1; wait compute f 1; release plain #: released-while-in-use");
    judge("@direct barrier color RTV -> PSR\nrelease color #: released-while-in-use");
    judge("signal direct f 1; present screen; wait cpu f 1; release screen #: released-while-in-use");
    judge("wait direct f 1\n@direct draw ps=plain\nrelease plain #: released-while-in-use; signal cpu f 1");
    judge("release plain, upload\n@direct draw ps=plain #: use-after-release\nmap upload #: use-after-release");
}
