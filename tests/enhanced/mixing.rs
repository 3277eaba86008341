//! Aliasing, and legacy barriers beside enhanced ones.

rows! {
    any_barrier_orders_resources_in_the_same_memory: "
        dispatch uav=old; dispatch uav=new #: missing-aliasing-barrier/enhanced
        dispatch srv=old; dispatch uav=new #: missing-aliasing-barrier/enhanced
        dispatch srv=old; dispatch srv=new
        dispatch srv=old; B data CS NO_ACCESS; dispatch uav=new
        dispatch srv=old; B new PS>CS NO_ACCESS>UAV; dispatch uav=new #: missing-aliasing-barrier/enhanced
        dispatch uav=old; @direct dispatch uav=new
        dispatch uav=old; B old CS UAV>NO_ACCESS; dispatch uav=new; B new CS UAV>NO_ACCESS; B old CS NO_ACCESS>UAV; dispatch uav=old
        dispatch srv=old; T placed NONE>RT NO_ACCESS>RT UNDEFINED>RT discard #: missing-aliasing-barrier/barrier; draw rtv=placed
        dispatch srv=old; T placed CS>RT NO_ACCESS>RT UNDEFINED>RT discard; draw rtv=placed
        dispatch srv=old; T placed NONE>RT NO_ACCESS>RT UNDEFINED>RT; G CS>RT NO_ACCESS; clear_rtv placed
        dispatch uav=old; G ALL COMMON; dispatch uav=new; G ALL COMMON; dispatch srv=old #: aliased-contents-lost"
    the_old_write_is_flushed_or_given_up: "
        dispatch uav=old; B new CS NO_ACCESS>UAV; dispatch uav=new #: aliased-write-not-flushed
        dispatch uav=old; T placed CS>RT NO_ACCESS>RT UNDEFINED>RT discard #: aliased-write-not-flushed
        dispatch uav=old; G CS UAV; dispatch uav=new
        dispatch uav=old; B old CS NO_ACCESS; dispatch uav=new"
    a_discard_initialises_a_target: "
        T placed NONE>RT NO_ACCESS>RT UNDEFINED>RT; draw rtv=placed #: target-not-initialized
        T placed NONE>RT NO_ACCESS>RT UNDEFINED>RT; clear_rtv placed; draw rtv=placed
        T placed NONE NO_ACCESS UNDEFINED>RT discard; @direct draw rtv=placed
        T placed NONE NO_ACCESS UNDEFINED>RT discard; @direct dispatch uav=old; @direct draw rtv=placed #: target-not-initialized/again
        T color NONE>RT NO_ACCESS>RT UNDEFINED>RT; draw rtv=color"
    a_discard_beside_a_flush_needs_the_same_sync_after: "
        dispatch uav=old; B old CS>RT UAV>NO_ACCESS; T placed NONE>RT NO_ACCESS>RT UNDEFINED>RT discard; draw rtv=placed
        dispatch uav=old; B old CS>ALL UAV>NO_ACCESS; T placed CS>RT NO_ACCESS>RT UNDEFINED>RT discard #: discard-beside-flush
        dispatch uav=old; B old CS>ALL UAV>NO_ACCESS; draw ps=plain; T placed CS>RT NO_ACCESS>RT UNDEFINED>RT discard
        dispatch srv=old; B old CS>ALL SRV>NO_ACCESS; T placed CS>RT NO_ACCESS>RT UNDEFINED>RT discard
        dispatch uav=old; G CS>RT UAV>RT; T placed NONE>RT NO_ACCESS>RT UNDEFINED>RT discard; draw rtv=placed
        dispatch uav=old; G CS>PS UAV>SRV; T placed CS>RT NO_ACCESS>RT UNDEFINED>RT discard #: discard-beside-flush
        dispatch uav=old; G ALL COMMON; T placed ALL>RT NO_ACCESS>RT UNDEFINED>RT discard
        dispatch uav=old; G CS UAV; draw ps=plain; G CS>PS UAV; T placed CS>RT NO_ACCESS>RT UNDEFINED>RT discard"
    each_subresource_follows_its_own_barriers: "
        G ALL COMMON; draw ps=stateful #: wrong-state
        G ALL COMMON; copy upload -> bytes; draw vb=bytes #: missing-barrier
        G ALL COMMON; copy upload -> bytes; barrier bytes COPY_DEST -> INDEX_BUFFER; draw ib=bytes
        copy upload -> bytes; B bytes COPY>VS COPY_DEST>SRV; draw vs=bytes
        @cpu texture t mips=2 flags=ALLOW_RT; @direct barrier t[0] COMMON -> RT; T t[1] NONE>RT NO_ACCESS>RT COMMON>RT;
            draw rtv=t[0]; draw rtv=t[1]; expect t[0] state=RT; expect t[1] layout=RT"
    an_enhanced_barrier_needs_the_state_common: "
        T stateful RT>PS RT>SRV RT>SRV #: enhanced-barrier-on-legacy-state; draw ps=stateful
        T stateful NONE>RT NO_ACCESS>RT UNDEFINED>RT #: enhanced-barrier-on-legacy-state
        draw rtv=stateful; barrier stateful RT -> COMMON; T stateful ALL>PS COMMON>SRV COMMON>SRV; draw ps=stateful
        barrier stateful RT -> COMMON; T stateful ALL>PS COMMON>SRV RT>SRV #: stale-before-layout
        barrier stateful RT -> COMMON; T stateful NONE NO_ACCESS COMMON>SRV #: sync-none-after-use
        barrier stateful RT -> COMMON; draw ps=stateful; T stateful PS>RT SRV>RT COMMON>RT #: enhanced-barrier-on-legacy-state/promoted
        barrier stateful RT -> COMMON begin; T stateful ALL COMMON #: enhanced-barrier-on-legacy-state/split
        barrier bytes COMMON -> UAV; B bytes CS UAV #: enhanced-barrier-on-legacy-state
        barrier bytes COMMON -> UAV; @direct B bytes CS UAV"
    a_legacy_barrier_needs_the_layout_common: "
        barrier color RT -> UAV #: legacy-barrier-on-layout; dispatch uav=color
        draw rtv=color; T color RT>ALL RT>COMMON RT>COMMON; barrier color COMMON -> UAV; dispatch uav=color
        T color RT>ALL RT>COMMON RT>COMMON; barrier color RT -> UAV #: stale-before-state
        dispatch uav=data; barrier data COMMON -> COPY_SOURCE #: legacy-barrier-on-layout/unfinished
        dispatch uav=data; G ALL COMMON; barrier data COMMON -> COPY_SOURCE #: legacy-barrier-on-layout/unfinished
        dispatch uav=data; B data CS>ALL UAV>COMMON; barrier data COMMON -> COPY_SOURCE
        dispatch uav=data; barrier data UAV -> COPY_SOURCE; copy data -> readback
        uav_barrier image #: legacy-barrier-on-layout/ordering
        alias_barrier * -> placed #: legacy-barrier-on-layout/ordering"
    legacy_and_global_barriers_serve_both_kinds: "
        clear_uav data; uav_barrier data; dispatch uav=data; uav_barrier *; draw uav=data
        build_as blas; uav_barrier blas; dispatch as=blas
        dispatch uav=data; uav_barrier data; dispatch srv=data #: access-too-narrow
        dispatch uav=old; alias_barrier old -> new; B new NONE>CS NO_ACCESS>UAV; dispatch uav=new
        barrier bytes COMMON -> UAV; dispatch uav=bytes; G CS UAV; dispatch uav=bytes
        barrier bytes COMMON -> UAV; dispatch uav=bytes; G CS>PS UAV; dispatch uav=bytes #: missing-uav-barrier
        @cpu buffer b heap=pool; @direct barrier b COMMON -> COPY_DEST; dispatch uav=new #: missing-aliasing-barrier/enhanced
        @cpu buffer b heap=pool; @direct barrier b COMMON -> COPY_DEST; G PS>CS NO_ACCESS; dispatch uav=new"
}
