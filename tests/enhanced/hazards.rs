//! What barriers order and flush, and the hazards that they leave.

rows! {
    some_pairs_need_no_barrier: "
        draw vb=data; dispatch srv=data; copy data -> readback
        clear_rtv color; draw rtv=color; draw rtv=color
        clear_dsv depth; draw dsv_read=depth; draw dsv=depth
        copy upload -> data; copy upload -> data region; resolve_query -> data
        @cpu texture t initial_layout=RESOLVE_DEST; @direct resolve msaa -> t; resolve msaa -> t
        draw so=data; draw so=data
        copy upload -> data; copy data -> readback #: missing-barrier
        copy upload -> data; draw so=data #: missing-barrier"
    a_write_after_a_read_needs_order_alone: "
        dispatch srv=data; copy upload -> data #: missing-barrier
        dispatch srv=data; B other CS>COPY UAV>COPY_DEST; copy upload -> data
        dispatch srv=data; G CS>COPY NO_ACCESS; copy upload -> data
        dispatch srv=data; draw ps=data; B data CS>COPY SRV>COPY_DEST; copy upload -> data #: sync-too-narrow"
    unordered_accesses_only_warn: "
        dispatch uav=data; dispatch uav=data #: missing-uav-barrier/enhanced
        clear_uav image; dispatch uav=image #: missing-uav-barrier/enhanced
        dispatch uav=data; B other CS UAV; dispatch uav=data #: missing-uav-barrier/enhanced
        clear_uav data; B data ALL_SHADING UAV; dispatch uav=data #: missing-uav-barrier/narrow
        dispatch uav=data; G CS UAV>SRV; dispatch uav=data #: missing-uav-barrier/narrow
        clear_uav data; B data CLEAR>CS UAV; dispatch uav=data; G CS UAV; dispatch uav=data"
    a_read_beside_a_partial_write_only_warns: "
        dispatch uav=data; dispatch srv=data #: unsynchronized-overlap
        draw ps=loose; draw rtv=loose #: unsynchronized-overlap
        copy upload -> plain region; draw ps=plain #: unsynchronized-overlap
        dispatch uav=data; G CS>PS UAV>SRV; dispatch srv=data #: unsynchronized-overlap
        clear_uav data rect=0,0,1,1; dispatch srv=data #: unsynchronized-overlap
        clear_uav data; dispatch srv=data #: missing-barrier
        dispatch uav=data; B data CS>PS UAV>SRV; dispatch srv=data #: sync-too-narrow
        dispatch uav=data; copy upload -> data region #: missing-barrier
        @cpu texture t flags=ALLOW_UAV initial_layout=DIRECT_QUEUE_COMMON; @direct dispatch uav=t; dispatch srv=t #: missing-barrier"
    no_scope_implies_another: "
        copy upload -> data; B data COPY>PS COPY_DEST>SRV; draw vs=data #: sync-too-narrow
        copy upload -> data; B data COPY>VS COPY_DEST>SRV; draw ps=data #: sync-too-narrow
        copy upload -> data; B data COPY>DRAW COPY_DEST>COMMON; draw vb=data ib=data ps=data; draw indirect=data #: sync-too-narrow
        copy upload -> data; B data COPY>NON_PIXEL_SHADING COPY_DEST>SRV; dispatch srv=data; draw vs=data; draw ps=data #: sync-too-narrow
        copy upload -> data; G CS COMMON; dispatch srv=data #: missing-barrier/global
        copy upload -> data; G COPY>PS COMMON; dispatch srv=data #: missing-barrier/global"
    either_scope_of_an_unknown_stage_will_do: "
        draw uav=data; B data PS>VS UAV>CBV; draw cbv=data; B data VS>PS CBV>UAV; draw uav=data
        build_as blas; B blas BUILD>RAYTRACING AS_WRITE>AS_READ; dispatch as=blas uav=data; B data RAYTRACING>PS UAV>SRV; draw ps=data
        build_as blas; B blas BUILD>CS AS_WRITE>AS_READ; dispatch as=blas; draw as=blas #: sync-too-narrow
        dispatch uav=data; B data RAYTRACING>PS UAV>SRV; draw ps=data #: sync-too-narrow"
    a_write_is_flushed_and_made_visible: "
        dispatch uav=data; B data CS SRV; dispatch srv=data #: access-too-narrow
        dispatch uav=data; B data CS UAV>CBV; dispatch srv=data #: access-too-narrow
        copy upload -> data; B other COPY>CS COPY_DEST>SRV; dispatch srv=data #: access-too-narrow/unnamed
        copy upload -> data; G ALL UAV>SRV; dispatch srv=data #: access-too-narrow
        dispatch uav=data; B data CS COMMON; dispatch srv=data cbv=data
        dispatch uav=data; B data CS UAV>CBV; dispatch cbv=data; B data CS CBV>SRV; dispatch srv=data
        dispatch uav=data; B data CS UAV>CBV; dispatch cbv=data; G CS CBV>SRV; dispatch srv=data
        T color RT>ALL RT>SRV RT>GENERIC_READ; copy color -> readback #: access-too-narrow/layout
        T depth NONE>DS NO_ACCESS>DSW UNDEFINED>DSW; draw dsv=depth; draw dsv_read=depth"
    barriers_form_chains: "
        dispatch srv=data; B other CS>PS SRV; draw ps=other; G PS>COPY NO_ACCESS; copy upload -> data
        dispatch srv=data; G PS>COPY NO_ACCESS; G CS>PS NO_ACCESS; copy upload -> data #: missing-barrier/global
        dispatch uav=data; B data CS>PS UAV>SRV; draw ps=data; B data VS>COPY SRV>COPY_SOURCE #: broken-barrier-sequence;
            copy data -> readback"
    adjacent_barriers_share_their_scopes: "
        draw ps=sampled; dispatch srv=sampled; T sampled PS SRV SRV>GENERIC_READ; list; T sampled PS|CS SRV GENERIC_READ
        draw ps=sampled; dispatch srv=sampled; T sampled PS SRV SRV>GENERIC_READ #: sync-too-narrow/barrier;
            draw ps=plain; T sampled PS|CS SRV GENERIC_READ
        dispatch srv=sampled; T sampled PS SRV SRV>GENERIC_READ #: sync-too-narrow/barrier; T plain CS SRV"
    a_layout_change_is_a_write: "
        draw vs=sampled; T sampled PS>RT SRV>RT SRV>RT #: sync-too-narrow/barrier; draw rtv=sampled
        copy upload -> plain; T plain ALL>PS SRV COMMON>SRV #: access-too-narrow/barrier; draw ps=plain
        T color RT>PS RT>SRV RT>SRV; dispatch srv=color #: sync-too-narrow/layout
        draw ps=sampled; T sampled CS>RT NO_ACCESS>RT UNDEFINED>RT discard #: sync-too-narrow/barrier
        draw rtv=color; T color RT>CS NO_ACCESS>UAV UNDEFINED>UAV discard; dispatch uav=color
        T color NONE>ALL NO_ACCESS>SRV UNDEFINED>COMMON discard; copy upload -> color #: access-too-narrow/layout
        // Leaving `UNDEFINED` touches no memory, so the hazard is between the uses.
        draw ps=sampled; T sampled CS>RT NO_ACCESS>RT UNDEFINED>RT; draw rtv=sampled #: sync-too-narrow
        T sampled NONE>PS NO_ACCESS>UAV UNDEFINED>UAV; dispatch uav=sampled #: sync-too-narrow/layout"
    no_access_gives_up_a_write: "
        dispatch uav=data; B data CS NO_ACCESS>SRV; dispatch srv=data #: access-too-narrow/given-up
        dispatch uav=data; B data CS>COPY NO_ACCESS>COPY_DEST; copy upload -> data; B data COPY>CS COPY_DEST>SRV; dispatch srv=data
        copy upload -> data; B data COPY NO_ACCESS>COPY_DEST; copy upload -> data; B data COPY>CS COPY_DEST>SRV; dispatch srv=data
        dispatch uav=data; B data CS UAV>NO_ACCESS; B data CS NO_ACCESS>SRV; dispatch srv=data
        draw rtv=color; T color RT>PS NO_ACCESS>SRV UNDEFINED>SRV; draw ps=color #: undefined-contents"
    a_discard_needs_order_and_leaves_nothing: "
        discard color; T color PS SRV UNDEFINED; draw rtv=color
        T sampled PS>RT SRV>RT SRV>RT; discard sampled; draw rtv=sampled
        dispatch srv=loose; discard loose #: missing-barrier
        dispatch uav=loose; B data CS>PS SRV; discard loose"
    a_copy_may_have_one_subresource_at_both_ends: "
        copy data -> data region
        copy plain -> plain region
        copy data -> data #: copy-onto-itself/whole
        @cpu texture t initial_layout=COPY_DEST; @direct copy t -> t region #: wrong-layout"
    other_commands_may_not: "
        draw rtv=color ps=color #: conflicting-uses/enhanced
        @cpu texture t flags=ALLOW_UAV initial_layout=DIRECT_QUEUE_COMMON; @direct dispatch uav=t srv=t #: conflicting-uses/enhanced
        dispatch uav=data srv=data #: unsynchronized-overlap/command
        draw uav=data so=data #: conflicting-uses/enhanced
        draw ps=data uav=data so=data #: conflicting-uses/enhanced
        T chain[0] NONE>PS NO_ACCESS>SRV RT>SRV; draw ps=chain[0] rtv=chain[1]"
    one_access_is_blamed_once: "
        copy upload -> data; draw vb=data #: missing-barrier; draw ib=data
        copy upload -> data; copy upload -> other; draw vb=data #: missing-barrier; draw ib=other #: missing-barrier"
}

#[test]
fn a_hazard_names_both_accesses_the_nearest_barrier_and_the_bit_that_it_lacks() {
    let situations = [
        ("B data CS>PS COMMON", "`SyncBefore`", "`COPY`"),
        ("B data COPY>VS COMMON", "`SyncAfter`", "`PIXEL_SHADING`"),
        ("B data ALL UAV>SRV", "`AccessBefore`", "`COPY_DEST`"),
        ("B data ALL COPY_DEST>CBV", "`AccessAfter`", "`SHADER_RESOURCE`"),
        ("G COPY>VS COMMON", "`SyncAfter`", "`PIXEL_SHADING`"),
        ("G ALL COPY_DEST>CBV", "`AccessAfter`", "`SHADER_RESOURCE`"),
        // The order comes from another barrier, but this one has to wait before it can flush.
        ("B data CS>PS COMMON; B other COPY>PS COMMON", "`SyncBefore`", "`COPY`"),
        ("G CS>PS COMMON; B other COPY>PS|CS COMMON", "`SyncBefore`", "`COPY`"),
    ];
    for (barrier, member, bit) in situations {
        let text = crate::rows::expanded(&format!("copy upload -> data; {barrier}; draw ps=data"));
        let line_of = |start: &str| text.lines().position(|line| line.contains(start)).unwrap() as u32 + 1;
        let found = crate::support::diagnostics(&text).into_iter().find(|it| it.severity == "error").unwrap();
        assert_eq!((found.line, &found.related[..]), (line_of("draw"), &[line_of("copy"), line_of("_barrier")][..]));
        assert!(found.message.contains(member) && found.message.contains(bit), "{barrier}: {}", found.message);
    }
}
