//! Barriers that are legal but wasteful.

rows! {
    a_sync_names_only_the_work_beside_it: "
        ! dispatch uav=data; B data ALL>PS UAV>SRV #: sync-wider-than-needed; draw ps=data
        ! dispatch uav=data; B data CS>ALL_SHADING UAV>SRV #: sync-wider-than-needed; draw ps=data
        ! T color RT>PS RT>SRV RT>SRV #: sync-wider-than-needed/none; draw ps=color
        ! draw rtv=color; T color RT>PS RT>SRV RT>SRV #: sync-wider-than-needed/none
        ! dispatch uav=data; G ALL>CS UAV #: sync-wider-than-needed; dispatch uav=data
        ! dispatch uav=data; B data CS>PS|VS UAV>CBV; draw cbv=data
        ! build_as blas; B blas BUILD>ALL_SHADING AS_WRITE>AS_READ; draw as=blas
        // It also orders another resource.
        ! dispatch uav=data; draw ps=other; B data CS|PS>CS UAV; dispatch uav=data,other
        ! dispatch uav=data; B data ALL UAV; dispatch uav=data; draw ps=color #: wrong-layout"
    an_access_names_only_the_uses_beside_it: "
        ! dispatch uav=data; B data CS UAV>SRV|CBV #: access-wider-than-needed; dispatch srv=data
        ! dispatch uav=data; B data CS COMMON>SRV #: access-wider-than-needed/common; dispatch srv=data
        ! dispatch uav=data; B data CS UAV>SRV|CBV; dispatch srv=data; dispatch cbv=data"
    a_barrier_changes_a_layout_or_orders_something: "
        ! B data NONE>CS NO_ACCESS>UAV #: needless-barrier; dispatch uav=data
        ! dispatch uav=data; B data CS>NONE UAV>NO_ACCESS #: needless-barrier/last
        ! dispatch srv=data; B data CS>VS SRV>VERTEX_BUFFER #: needless-barrier/reads; draw vb=data
        ! dispatch uav=data; G CS UAV #: needless-barrier/global
        ! dispatch uav=old; B old CS UAV>NO_ACCESS; dispatch uav=new
        ! @cpu resource r; @direct B r CS UAV; dispatch uav=r
        ! for step in 1..2 {; dispatch uav=data; B data CS UAV; }"
    a_submission_of_barriers_names_no_work: "
        ! T color RT>PS RT>SRV RT>SRV #: barrier-only-submission; @direct draw ps=color
        ! T color NONE NO_ACCESS RT>SRV; @direct draw ps=color"
    a_layout_serves_only_its_queues_and_reads: "
        T color NONE>PS NO_ACCESS>SRV RT>SRV #: layout-wider-than-needed; draw ps=color
        T color NONE>PS NO_ACCESS>SRV RT>DIRECT_QUEUE_GENERIC_READ #: layout-wider-than-needed/read; draw ps=color
        @cpu texture t initial_layout=SRV #: layout-wider-than-needed; texture u initial_layout=SRV;
            texture v initial_layout=DIRECT_QUEUE_GENERIC_READ; @compute dispatch srv=t,u; @direct draw ps=u,v;
            copy v -> readback; copy upload -> screen; @cpu present screen"
    contents_that_are_replaced_need_not_be_kept: "
        ! draw ps=sampled; T sampled PS>RT SRV>RT SRV>RT #: contents-kept-for-nothing; clear_rtv sampled
        ! draw ps=sampled; T sampled PS>RT SRV>RT SRV>RT; clear_rtv sampled rect=0,0,8,8
        ! T sampled NONE>RT NO_ACCESS>RT SRV>RT #: contents-kept-for-nothing; discard sampled
        ! draw ps=sampled; T sampled PS>RT SRV>RT SRV>RT; draw rtv=sampled
        ! draw ps=sampled; T sampled PS>RT NO_ACCESS>RT UNDEFINED>RT; clear_rtv sampled
        ! @cpu texture u flags=ALLOW_RT initial_layout=SRV;
            @direct T u NONE>RESOLVE NO_ACCESS>RESOLVE_DEST SRV>RESOLVE_DEST #: contents-kept-for-nothing; resolve msaa -> u"
    one_submission_has_one_kind_of_barrier_for_a_resource: "
        ! barrier stateful RT -> COMMON; T stateful ALL>PS COMMON>SRV COMMON>SRV #: mixed-barrier-kinds; draw ps=stateful
        ! T color ALL COMMON RT>COMMON; barrier color COMMON -> UAV #: mixed-barrier-kinds; dispatch uav=color
        ! barrier stateful RT -> COMMON; @direct T stateful NONE>PS NO_ACCESS>SRV COMMON>SRV; draw ps=stateful"
}
