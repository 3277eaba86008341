//! One barrier by itself.

rows! {
    the_device_has_to_support_them: "
        @cpu feature EnhancedBarriersSupported=false; @direct G ALL COMMON #: enhanced-barriers-unsupported
        @cpu feature EnhancedBarriersSupported=false; @direct B bytes CS UAV #: enhanced-barriers-unsupported
        @cpu feature EnhancedBarriersSupported=false; texture t initial_layout=COMMON #: enhanced-barriers-unsupported
        @cpu feature EnhancedBarriersSupported=false; resource r initial_layout=COMMON #: enhanced-barriers-unsupported
        @cpu feature EnhancedBarriersSupported=false; @direct barrier bytes COMMON -> UAV"
    the_type_suits_the_resource: "
        T data CS UAV #: wrong-barrier-type
        B image CS UAV #: wrong-barrier-type/texture
        B loose CS UAV #: wrong-barrier-type/texture
        B data,image CS UAV #: wrong-barrier-type/texture
        @cpu resource a; resource b; @direct B a CS UAV; T b CS UAV UAV"
    the_range_exists: "
        T chain[mip=3] RT RT #: no-such-subresource/mip
        T chain[slice=1..2] RT RT #: no-such-subresource/slice
        T chain[6] RT RT #: no-such-subresource
        B data[1] CS UAV #: no-such-subresource
        T chain[5],chain[mip=0..2,slice=1],depth[plane=1] ALL COMMON
        // The part that exists is in an unknown layout, and the rest is as it was.
        T chain[mip=1..3] RT>PS RT>SRV RT>SRV #: no-such-subresource/mip; draw ps=chain[mip=2];
            draw ps=chain[mip=0] #: wrong-layout"
    numbers_are_those_of_the_header: "
        G 0x40000>ALL COMMON #: undefined-barrier-value
        G ALL COMMON>0x40000000 #: undefined-barrier-value
        T plain ALL COMMON COMMON>30 #: undefined-barrier-value/layout
        T plain ALL COMMON 0x80000000>COMMON #: undefined-barrier-value/layout
        T plain ALL COMMON COMMON>31
        T plain ALL NO_ACCESS>COMMON 0xFFFFFFFF>0"
    special_values_stand_alone: "
        B data CS UAV|NO_ACCESS>SRV #: value-must-stand-alone
        B data CS>SPLIT|PS UAV #: value-must-stand-alone/split
        B data SPLIT UAV #: value-must-stand-alone/both
        G CS>SPLIT UAV #: only-transitions-split/global
        G SPLIT>CS UAV #: only-transitions-split/global
        B data NONE|CS COMMON|UAV"
    scopes_and_accesses_suit_the_queue: "
        @compute B data CS>PS SRV #: scope-not-on-queue
        @compute G DRAW>ALL COMMON #: scope-not-on-queue
        @compute B data ALL UAV>VERTEX_BUFFER #: scope-not-on-queue/access
        @copy B data ALL>CS COMMON #: scope-not-on-queue
        @copy B data ALL SRV #: scope-not-on-queue/access
        G VIDEO_DECODE>ALL COMMON #: scope-not-on-queue
        @compute B data ALL_SHADING>NON_PIXEL_SHADING|EXECUTE_INDIRECT UAV>CBV|INDIRECT_ARGUMENT
        @copy B data NONE>COPY NO_ACCESS>COPY_DEST; B data ALL>SPLIT COMMON; B data SPLIT>ALL COMMON"
    layouts_suit_the_queue: "
        @compute T color NONE NO_ACCESS RT>SRV #: layout-not-on-queue
        @compute T plain NONE NO_ACCESS COMMON>DIRECT_QUEUE_COMMON #: layout-not-on-queue
        T plain NONE NO_ACCESS COMMON>COMPUTE_QUEUE_COMMON #: layout-not-on-queue
        @copy T plain NONE NO_ACCESS COMMON>COPY_DEST #: layout-not-on-queue
        @copy T plain NONE>COPY NO_ACCESS>COPY_DEST UNDEFINED>COMMON
        @compute T plain NONE NO_ACCESS COMMON>SHARED_READ #: layout-not-on-queue/shared
        @cpu texture t initial_layout=SHARED_READ; @compute T t NONE NO_ACCESS SHARED_READ>SRV #: layout-not-on-queue/shared
        @cpu texture t initial_layout=SHARED_READ; @compute T t CS SRV SHARED_READ"
    a_simultaneous_texture_stays_in_common: "
        T loose RT>PS RT>SRV COMMON>SRV #: simultaneous-access-layout
        T loose ALL COMMON DIRECT_QUEUE_COMMON>COMMON #: simultaneous-access-layout
        draw rtv=loose; T loose RT>CS RT>UAV COMMON; dispatch uav=loose; T loose CS>PS UAV>SRV; draw ps=loose
        T loose NONE>PS NO_ACCESS>SRV UNDEFINED>COMMON; draw ps=loose; T loose PS>NONE SRV>NO_ACCESS COMMON>UNDEFINED;
            expect loose layout=COMMON"
    sync_none_has_no_access: "
        B data NONE>CS COMMON>UAV #: sync-none-with-access
        G CS>NONE UAV #: sync-none-with-access
        G NONE NO_ACCESS"
    no_access_needs_sync_none_or_an_undefined_layout: "
        T color RT>PS NO_ACCESS>SRV RT>SRV #: no-access-with-layout
        T color RT>ALL RT>NO_ACCESS RT>SRV #: no-access-with-layout
        T color RT>ALL RT>NO_ACCESS RT>UNDEFINED
        T color RT NO_ACCESS
        B data CS NO_ACCESS; G CS NO_ACCESS
        T color NONE>SPLIT NO_ACCESS RT>SRV; T color SPLIT>NONE NO_ACCESS RT>SRV"
    each_access_has_a_scope_and_each_scope_an_access: "
        B data CS UAV>COPY_SOURCE #: sync-access-mismatch
        B data CS>CS|COPY UAV>SRV #: sync-access-mismatch/sync
        B data CS>PS UAV>SRV|VERTEX_BUFFER #: sync-access-mismatch
        B data CS>DRAW UAV>INDIRECT_ARGUMENT #: sync-access-mismatch
        B blas BUILD>PS AS_WRITE>AS_READ #: sync-access-mismatch
        B data CS>CS|COPY UAV>SRV|COPY_SOURCE
        B data COPY|RESOLVE>ALL COMMON>INDEX_BUFFER
        B data BUILD UAV"
    disputed_pairs_are_warnings: "
        T color DRAW RT #: disputed-sync-access
        G CLEAR>ALL COMMON #: disputed-sync-access
        T plain ALL>DRAW COMMON>SHADING_RATE_SOURCE #: disputed-sync-access/unlisted
        B data COPY>RAYTRACING COPY_DEST>CBV #: disputed-sync-access/unlisted
        B data COPY>RAYTRACING|CS COPY_DEST>CBV|SRV
        G DRAW|RT RT|DSW"
    the_layout_allows_each_access: "
        T color RT>PS RT>SRV RT #: layout-access-mismatch
        T depth DS>DS|PS DSW>DSR|SRV DSW>DSR #: layout-access-mismatch
        T color ALL RT>UAV RT>COMMON #: layout-access-mismatch
        T color ALL COMMON>RT UNDEFINED>RT #: layout-access-mismatch/undefined
        T color RT RT RT>UNDEFINED #: layout-access-mismatch/undefined
        T color ALL RT>UAV RT>DIRECT_QUEUE_COMMON
        T color ALL COMMON RT>SRV
        T color RT>PS RT>SRV UNDEFINED
        T depth DS DSW>DSR DSW"
    a_discard_starts_from_undefined: "
        T color NONE NO_ACCESS RT discard #: discard-needs-undefined
        T color NONE NO_ACCESS UNDEFINED>COPY_DEST discard"
    values_need_their_flags: "
        T plain NONE NO_ACCESS COMMON>RT #: barrier-needs-flag
        T plain ALL COMMON>UAV COMMON>DIRECT_QUEUE_COMMON #: barrier-needs-flag
        T plain ALL COMMON>DSR COMMON>DIRECT_QUEUE_GENERIC_READ #: barrier-needs-flag
        @cpu buffer b; @direct B b CS UAV #: barrier-needs-flag
        @cpu texture t format=D32_FLOAT flags=ALLOW_DEPTH_STENCIL|DENY_SHADER_RESOURCE;
            @direct T t NONE NO_ACCESS COMMON>SRV #: barrier-needs-flag/denied;
            @direct T t NONE NO_ACCESS COMMON>DIRECT_QUEUE_GENERIC_READ
        B data BUILD AS_WRITE #: barrier-needs-flag/structure
        build_as data #: barrier-needs-flag/structure
        @cpu buffer b flags=ALLOW_UAV state=RAYTRACING_ACCELERATION_STRUCTURE; @direct B b,blas BUILD AS_WRITE>AS_READ
        @cpu resource r; @direct T r NONE NO_ACCESS COMMON>UAV"
    accesses_suit_the_resource: "
        B upload COPY COPY_DEST #: access-not-for-resource
        B readback COPY COPY_DEST>COPY_SOURCE #: access-not-for-resource
        B upload COPY>VS COPY_SOURCE>VERTEX_BUFFER; B readback COPY>ALL COPY_DEST>COMMON
        B data ALL SHADING_RATE_SOURCE #: access-not-for-resource/buffer
        T plain ALL INDEX_BUFFER #: access-not-for-resource/texture
        dispatch srv=blas #: access-not-for-resource/structure"
    an_initial_layout_suits_the_resource: "
        @cpu buffer b initial_layout=COMMON #: invalid-initial-layout
        @cpu texture t flags=ALLOW_SIMULTANEOUS_ACCESS initial_layout=SRV #: invalid-initial-layout/simultaneous
        @cpu texture t initial_layout=RT #: invalid-initial-layout/flag; @direct draw ps=t
        @cpu texture t format=D32_FLOAT flags=ALLOW_DEPTH_STENCIL|DENY_SHADER_RESOURCE initial_layout=SRV #: invalid-initial-layout/denied
        @cpu texture t flags=ALLOW_SIMULTANEOUS_ACCESS initial_layout=UNDEFINED; resource r initial_layout=RT
        @cpu buffer b heap=UPLOAD initial_layout=UNDEFINED; buffer c heap=READBACK initial_layout=UNDEFINED; @copy copy b -> c"
    a_barrier_reports_only_its_first_error: "
        T data[1] 0x40000 COMMON #: no-such-subresource
        T data 0x40000 COMMON #: undefined-barrier-value
        T data SPLIT COMMON #: wrong-barrier-type
        G SPLIT>ALL COMMON>NO_ACCESS|SRV #: value-must-stand-alone
        @compute T color RT>NONE RT RT>SRV #: scope-not-on-queue
        @compute T color NONE COMMON RT>SRV #: layout-not-on-queue
        T plain COPY>NONE SRV RT #: sync-none-with-access
        T plain COPY SRV RT #: sync-access-mismatch
        T plain DRAW RT SRV #: layout-access-mismatch
        T plain RT RT RT discard #: discard-needs-undefined
        T stateful SPLIT>PS RT>SRV UAV>SRV #: layout-access-mismatch
        T stateful SPLIT>PS UAV>SRV UAV>SRV #: enhanced-barrier-on-legacy-state
        T color NONE NO_ACCESS RT>SRV; T color NONE NO_ACCESS UAV>SRV #: use-after-sync-none
        draw rtv=color; T color NONE NO_ACCESS UAV>SRV #: sync-none-after-use
        T color RT RT>NO_ACCESS RT>UNDEFINED; T color ALL COMMON UAV>SRV #: use-while-inactive/barrier
        T color DRAW>PS RT>SRV RT>SRV #: disputed-sync-access; T color DRAW RT RT #: stale-before-layout"
    a_faulty_barrier_orders_everything_and_leaves_nothing_to_blame: "
        draw rtv=color; dispatch srv=data; T color COPY RT RT>SRV #: sync-access-mismatch; copy upload -> data;
            dispatch uav=color; T color CS>PS UAV>SRV UAV>SRV; draw rtv=color #: wrong-layout
        dispatch uav=data; G COPY UAV #: sync-access-mismatch; copy data -> readback
        T placed NONE>RT COMMON>RT UNDEFINED>RT #: sync-none-with-access; draw rtv=placed
        T color RT>SPLIT RT>SRV RT>SRV; T color COPY SRV #: sync-access-mismatch; draw ps=color
        dispatch uav=data; B data CS>NONE UAV #: sync-none-with-access; dispatch srv=data
        dispatch srv=sampled; T sampled PS SRV SRV>GENERIC_READ; T sampled COPY SRV #: sync-access-mismatch"
}
