//! Layouts, promises and splits.

rows! {
    the_before_layout_is_exact: "
        T color ALL COMMON SRV>RT #: stale-before-layout
        T sampled ALL COMMON DIRECT_QUEUE_SHADER_RESOURCE>RT #: stale-before-layout
        T color ALL COMMON SRV #: stale-before-layout
        T chain[mip=1] ALL COMMON RT>SRV; T chain ALL COMMON RT>SRV #: stale-before-layout
        T color ALL NO_ACCESS>COMMON UNDEFINED>SRV; expect color layout=SRV
        T color ALL COMMON; expect color layout=RT
        batch {; T color ALL COMMON RT>SRV; T color ALL COMMON SRV>UAV; }; expect color layout=UAV
        @cpu repeat 2 {; execute direct {; T color ALL COMMON RT>SRV #: stale-before-layout; }; }
        @cpu resource r; @direct draw ps=r; T r ALL COMMON UAV>SRV; T r ALL COMMON UAV>SRV #: stale-before-layout"
    the_layout_allows_each_use: "
        draw ps=color #: wrong-layout
        dispatch uav=sampled #: wrong-layout
        G ALL COMMON; draw rtv=screen #: wrong-layout
        draw ps=placed #: wrong-layout target-not-initialized
        draw ps=plain; copy plain -> readback; @direct copy upload -> plain
        draw dsv_read=depth; draw dsv=depth; draw ps=depth[plane=0] #: wrong-layout
        T image NONE>CS NO_ACCESS>UAV UAV>DIRECT_QUEUE_COMMON; dispatch uav=image
        discard sampled #: wrong-layout
        T screen NONE NO_ACCESS PRESENT>DIRECT_QUEUE_COMMON; @cpu present screen #: wrong-layout/common
        @cpu texture t heap=CUSTOM initial_layout=COPY_DEST; write_subresource t #: wrong-layout/cpu
        @cpu texture t heap=CUSTOM initial_layout=COMMON; write_subresource t; present screen
        draw rtv=plain #: state-needs-flag"
    a_queue_uses_only_its_layouts: "
        @copy copy sampled -> readback #: layout-not-on-queue/use
        @cpu texture t initial_layout=COPY_DEST; @copy copy upload -> t #: layout-not-on-queue/use
        @cpu texture t initial_layout=DIRECT_QUEUE_SHADER_RESOURCE; @compute dispatch srv=t #: layout-not-on-queue/use
        @cpu texture t initial_layout=COMPUTE_QUEUE_SHADER_RESOURCE; @direct dispatch srv=t #: layout-not-on-queue/use
        @cpu texture t initial_layout=SHARED_READ; @compute dispatch srv=t,sampled; @copy copy upload -> plain"
    only_a_texture_barrier_changes_a_layout: "
        copy upload -> plain; expect plain layout=COMMON; T plain COPY>PS COPY_DEST>SRV COPY_DEST>SRV #: stale-before-layout
        G ALL COMMON; @cpu expect color layout=RT
        T plain NONE>PS NO_ACCESS>SRV COMMON>SRV; draw ps=plain; @cpu expect plain layout=SRV
        @cpu texture t; expect t,screen layout=PRESENT; @direct G ALL COMMON"
    expectations_join_states_and_layouts_only_in_common: "
        @cpu expect plain state=COMMON; expect color layout=SRV #: expectation-failed/layout
        @cpu expect color state=RT #: expectation-failed/layout
        @cpu expect stateful layout=RT #: expectation-failed/legacy
        @cpu texture t; @direct draw ps=t; expect t layout=COMMON
        T chain[mip=1] ALL COMMON RT>SRV; expect chain[mip=1] layout=SRV; expect chain layout=SRV #: expectation-failed/layout"
    contents_do_not_survive_undefined: "
        T color NONE>PS NO_ACCESS>SRV UNDEFINED>SRV; draw ps=color #: undefined-contents
        T color NONE NO_ACCESS UNDEFINED>SRV discard; @direct draw ps=color #: undefined-contents
        T screen NONE NO_ACCESS UNDEFINED>PRESENT; @cpu present screen #: undefined-contents
        T image NONE>CS NO_ACCESS>UAV UNDEFINED>UAV; dispatch uav=image; T image CS UAV>SRV UAV>SRV; dispatch srv=image
        T chain NONE>RT NO_ACCESS>RT UNDEFINED>RT; draw rtv=chain[0]; T chain RT>PS RT>SRV RT>SRV; draw ps=chain[0];
            draw ps=chain[1] #: undefined-contents
        T sampled PS SRV; draw ps=sampled; dispatch srv=data"
    a_submission_finishes_and_flushes_everything_and_a_list_nothing: "
        copy upload -> data; @direct draw vb=data
        copy upload -> data; list; draw vb=data #: missing-barrier
        draw rtv=color; @direct T color NONE>PS NO_ACCESS>SRV RT>SRV; draw ps=color
        B data CS>NONE UAV>NO_ACCESS; @direct dispatch uav=data
        B data COPY>CS COPY_DEST>SRV; dispatch srv=data"
    only_a_barrier_that_writes_races: "
        draw ps=sampled; @compute T sampled NONE NO_ACCESS SRV>UAV #: queue-race
        draw ps=sampled; @compute T sampled NONE NO_ACCESS UNDEFINED>SRV discard #: queue-race
        draw ps=sampled; @@compute T sampled NONE NO_ACCESS SRV>UAV
        draw ps=sampled; @compute T sampled CS SRV SRV
        dispatch uav=data; @compute B data CS UAV
        B data CS UAV; @cpu release data #: released-while-in-use"
    a_faulty_use_leaves_nothing_to_blame: "
        draw rtv=color; draw ps=color #: wrong-layout; dispatch srv=color; T color ALL COMMON SRV>RT
        B data CS>NONE UAV>NO_ACCESS; dispatch srv=data #: use-after-sync-none; dispatch srv=data
        T color RT>SPLIT RT>SRV RT>SRV; draw ps=color #: use-during-split/layout; draw ps=color
        T color RT>SPLIT RT>SRV RT>SRV; draw ps=color #: use-during-split/layout; T color SPLIT>PS RT>SRV RT>SRV
        T color RT>NONE RT>NO_ACCESS RT>SRV; draw rtv=color #: use-after-sync-none
        T color RT>NONE RT>NO_ACCESS RT>SRV; draw rtv=color ps=color #: conflicting-uses/enhanced
        dispatch uav=data; dispatch uav=data srv=color #: wrong-layout"
    sync_before_none_comes_first: "
        dispatch srv=data; B data NONE>CS NO_ACCESS>UAV #: sync-none-after-use
        B data CS UAV; list; B data NONE>CS NO_ACCESS>UAV #: sync-none-after-use
        draw rtv=chain[0]; T chain[1] NONE NO_ACCESS RT>SRV
        dispatch uav=other; G ALL COMMON; G NONE NO_ACCESS; B data NONE>CS NO_ACCESS>UAV"
    sync_after_none_comes_last: "
        B data CS>NONE UAV>NO_ACCESS; list; dispatch srv=data #: use-after-sync-none
        B data CS>NONE UAV>NO_ACCESS; B data CS NO_ACCESS>UAV #: use-after-sync-none
        B data CS>NONE UAV>NO_ACCESS; uav_barrier data #: use-after-sync-none
        B data CS>NONE UAV>NO_ACCESS; barrier data COMMON -> UAV #: use-after-sync-none
        B data CS>NONE UAV>NO_ACCESS; G ALL COMMON; uav_barrier *
        G CS>NONE UAV>NO_ACCESS; dispatch uav=data
        T chain[0] RT>NONE RT>NO_ACCESS RT>SRV; draw rtv=chain[1]"
    no_access_lasts_until_a_barrier_from_it: "
        B data CS UAV>NO_ACCESS; dispatch uav=data #: use-while-inactive
        B data CS UAV>NO_ACCESS; G ALL NO_ACCESS>COMMON; dispatch uav=data #: use-while-inactive
        B data CS UAV>NO_ACCESS; B data CS UAV #: use-while-inactive/barrier
        B data CS UAV>NO_ACCESS; B data CS NO_ACCESS>UAV; dispatch uav=data"
    a_barrier_waits_for_all_that_the_previous_held_back: "
        B data CS>ALL_SHADING UAV>SRV; draw ps=data; B data PS>CS SRV>UAV #: broken-barrier-sequence
        B data CS>PS|VS UAV>SRV; draw ps=data; B data DRAW>CS SRV>UAV
        B data CS>NON_PIXEL_SHADING UAV>SRV; B data VS|CS|RAYTRACING>CS SRV>UAV
        B data CS>PS UAV>SRV; @direct B data CS UAV
        G ALL COMMON; B data CS UAV"
    the_second_half_matches_the_first: "
        draw rtv=color; T color RT>SPLIT RT>SRV RT>SRV; expect color layout=RT; draw ps=plain;
            T color SPLIT>PS RT>SRV RT>SRV; draw ps=color
        T color RT>SPLIT RT>SRV RT>SRV; T color SPLIT>PS RT>SRV RT>GENERIC_READ #: mismatched-split/values
        B data CS>SPLIT UAV>SRV; B data SPLIT>CS UAV>CBV #: mismatched-split/values
        B data CS>SPLIT UAV>SRV; B data CS UAV>SRV #: mismatched-split/open
        T color RT>SPLIT RT>SRV RT>SRV; barrier color COMMON -> UAV #: mismatched-split/open
        T color RT>SPLIT RT>SRV RT>SRV; G ALL COMMON; @direct T color SPLIT>PS COMMON RT>SRV
        T sampled PS>SPLIT SRV SRV; @direct draw ps=sampled; T sampled SPLIT>PS COMMON SRV
        T chain RT>SPLIT RT>SRV RT>SRV; T chain[mip=0] SPLIT>PS RT>SRV RT>SRV; T chain[mip=1..2] SPLIT>PS RT>SRV RT>SRV"
    the_first_half_waits_and_the_second_holds_back: "
        draw rtv=color; T color PS>SPLIT COMMON>SRV RT>SRV #: sync-too-narrow/barrier; T color SPLIT>PS COMMON>SRV RT>SRV
        T color RT>SPLIT RT>SRV RT>SRV; T color SPLIT>PS RT>SRV RT>SRV; draw vs=color #: sync-too-narrow/layout
        dispatch uav=data; B data CS>SPLIT UAV>SRV; draw ps=data #: sync-too-narrow/split; B data SPLIT>PS UAV>SRV
        draw ps=data; B data PS>SPLIT SRV>UAV; draw ps=data; B data SPLIT>CS SRV>UAV; dispatch uav=data #: sync-too-narrow
        T loose NONE>SPLIT NO_ACCESS>SRV UNDEFINED>COMMON; draw ps=loose; T loose SPLIT>PS NO_ACCESS>SRV UNDEFINED>COMMON
        T placed NONE>SPLIT NO_ACCESS>RT UNDEFINED>RT discard; T placed SPLIT>RT NO_ACCESS>RT UNDEFINED>RT; draw rtv=placed
        // A chain through a split on another resource, with a use between the halves.
        T color RT>PS RT>SRV RT>SRV; B data PS>SPLIT SRV; draw ps=color; B data SPLIT>CS SRV; dispatch srv=color"
    a_half_needs_its_partner: "
        T color SPLIT>PS RT>SRV RT>SRV #: split-end-without-begin/enhanced; draw ps=color
        T color RT>SPLIT RT>SRV RT>SRV #: split-never-ended/enhanced
        B data CS>SPLIT UAV>SRV #: split-across-decay/enhanced; @direct B data SPLIT>CS UAV>SRV #: split-across-decay/enhanced
        T loose RT>SPLIT RT>SRV #: split-across-decay/enhanced; @direct T loose RT>PS RT>SRV
        copy upload -> data; B data SPLIT>CS COPY_DEST>SRV #: split-across-decay/enhanced; dispatch srv=data #: missing-barrier
        @cpu resource r; @direct T r SPLIT>PS RT>SRV RT>SRV; draw ps=r"
}
