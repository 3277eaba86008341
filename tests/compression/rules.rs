use super::support::{assert_marked, diagnostics};
use super::{color, depth, scenario};

fn severities(text: &str, rule: &str) -> Vec<&'static str> {
    diagnostics(text).iter().filter(|found| found.rule == rule).map(|found| found.severity).collect()
}

#[test]
fn each_reader_of_a_skipped_pass_is_an_error_that_points_at_the_barrier() {
    let body = "clear_rtv r
        barrier r RENDER_TARGET -> PIXEL_SHADER_RESOURCE|NON_PIXEL_SHADER_RESOURCE|PRESERVE_INDIRECT_COLOR_CLEAR
        draw ps=r vs=r rect=0,0,1,1 #: unreadable-compression
        dispatch srv=r #: unreadable-compression";
    assert_marked(&color("", body));
    let errors = diagnostics(&color("", body));
    assert!(errors.iter().filter(|found| found.severity == "error").all(|found| found.related == [6]));
}

#[test]
fn the_display_the_cpu_and_a_copy_queue_understand_nothing() {
    assert_marked(
        "target xbox-one
        swapchain back
        texture r samples=4 flags=ALLOW_RENDER_TARGET state=RENDER_TARGET
        texture shared heap=CUSTOM flags=ALLOW_RENDER_TARGET state=RENDER_TARGET
        texture saved samples=4 flags=ALLOW_RENDER_TARGET
        execute direct {
          barrier back PRESENT -> RENDER_TARGET
          clear_rtv back,r,shared
          barrier back,shared RENDER_TARGET -> PRESENT|PRESERVE_INDIRECT_COLOR_CLEAR
          barrier r RENDER_TARGET -> COMMON|PRESERVE_COMPRESSED_COLOR
          expect r compression=FRAGMENTS
        }
        present back #: unreadable-compression
        signal direct done 1
        wait copy done 1
        wait cpu done 1
        map shared #: unreadable-compression
        execute copy {
          copy r -> saved #: unreadable-compression
        }
        expect r state=COMMON|PRESERVE_COMPRESSED_COLOR",
    );
}

#[test]
fn a_write_that_goes_past_the_metadata_is_an_error() {
    assert_marked(&color(
        "|ALLOW_UNORDERED_ACCESS",
        "clear_rtv r
        barrier r RENDER_TARGET -> UNORDERED_ACCESS|PRESERVE_INDIRECT_COLOR_CLEAR
        clear_uav r #: unreadable-compression",
    ));
}

#[test]
fn a_split_barrier_runs_its_passes_at_the_end() {
    assert_marked(&color(
        "",
        "clear_rtv r
        barrier r RENDER_TARGET -> PIXEL_SHADER_RESOURCE begin
        expect r passes=NONE cleared_tiles=1024
        barrier r RENDER_TARGET -> PIXEL_SHADER_RESOURCE end
        expect r passes=FAST_CLEAR_ELIMINATE cleared_tiles=0",
    ));
    assert_marked(&color(
        "",
        "barrier r RENDER_TARGET -> PIXEL_SHADER_RESOURCE|PRESERVE_INDIRECT_COLOR_CLEAR begin
        barrier r RENDER_TARGET -> PIXEL_SHADER_RESOURCE end #: stale-preserve-bits
        expect r passes=FAST_CLEAR_ELIMINATE",
    ));
}

#[test]
fn passes_are_those_of_the_last_barrier_that_named_the_subresources() {
    assert_marked(&depth(
        " mips=2",
        "expect d passes=NONE
        barrier d[mip=0] DEPTH_WRITE -> PIXEL_SHADER_RESOURCE
        barrier d[mip=1, plane=1] DEPTH_WRITE -> PIXEL_SHADER_RESOURCE
        expect d passes=STENCIL_DECOMPRESS
        expect d[mip=0] passes=DEPTH_DECOMPRESS|STENCIL_DECOMPRESS
        barrier d[mip=0] -> PIXEL_SHADER_RESOURCE
        expect d passes=NONE",
    ));
}

#[test]
fn a_before_state_without_its_bits_warns_only_if_the_passes_change() {
    let next = |after: &str| {
        let body = "barrier r RENDER_TARGET -> PIXEL_SHADER_RESOURCE|PRESERVE_INDIRECT_COLOR_CLEAR";
        severities(&color("", &format!("{body}\nbarrier r PIXEL_SHADER_RESOURCE -> {after}")), "stale-preserve-bits")
    };
    assert_eq!((next("COPY_SOURCE"), next("RENDER_TARGET")), (vec!["warning"], vec!["advice"]));
}

#[test]
fn a_read_after_a_hidden_pass_blames_the_barrier_that_hid_it() {
    let text = color(
        "",
        "clear_rtv r
        barrier r RENDER_TARGET -> COPY_SOURCE|PRESERVE_INDIRECT_COLOR_CLEAR
        barrier r COPY_SOURCE -> NON_PIXEL_SHADER_RESOURCE #: stale-preserve-bits
        barrier r NON_PIXEL_SHADER_RESOURCE -> PIXEL_SHADER_RESOURCE
        draw ps=r #: unreadable-compression",
    );
    assert_marked(&text);
    assert_eq!(diagnostics(&text).iter().find(|found| found.severity == "error").unwrap().related, [7]);
}

#[test]
fn a_fault_of_state_brings_no_fault_of_compression() {
    for body in [
        "draw ps=r #: wrong-state\ndraw ps=r\nbarrier r PIXEL_SHADER_RESOURCE -> NON_PIXEL_SHADER_RESOURCE\ndispatch srv=r",
        "barrier r COPY_SOURCE -> PIXEL_SHADER_RESOURCE #: stale-before-state\ndraw ps=r",
        "barrier r RENDER_TARGET -> COPY_DEST|COPY_SOURCE #: invalid-state-combination\ndraw ps=r
         barrier r COPY_SOURCE -> PIXEL_SHADER_RESOURCE\ndraw ps=r",
        "barrier r RENDER_TARGET -> PIXEL_SHADER_RESOURCE begin\ndraw ps=r #: use-during-split
         barrier r RENDER_TARGET -> PIXEL_SHADER_RESOURCE end\ndraw ps=r",
        "barrier r RENDER_TARGET -> PIXEL_SHADER_RESOURCE|0x5000000 #: contradictory-preserve-bits\ndraw ps=r",
        "}\nsignal direct f 1\nwait copy f 1\nexecute copy {\ncopy r -> other #: copy-queue-needs-common\ncopy r -> other",
    ] {
        let declarations = "texture r state=RENDER_TARGET flags=ALLOW_RENDER_TARGET\ntexture other";
        assert_marked(&scenario(declarations, &format!("clear_rtv r\n{body}")));
    }
}

#[test]
fn the_resource_decides_what_a_bit_means() {
    assert_marked(&scenario(
        "texture r flags=ALLOW_RENDER_TARGET state=RENDER_TARGET|PRESERVE_EXPANDED_DEPTH #: misnamed-preserve-bit
        texture s flags=ALLOW_RENDER_TARGET state=RENDER_TARGET|PRESERVE_EXPANDED_DEPTH_STENCIL #: meaningless-preserve-bit
        texture t flags=ALLOW_RENDER_TARGET state=0x4000004
        buffer b state=COPY_DEST|PRESERVE_COMPRESSED_COLOR #: meaningless-preserve-bit
        texture d format=D32_FLOAT flags=ALLOW_DEPTH_STENCIL state=DEPTH_WRITE|0x1000000 #: meaningless-preserve-bit
        texture e format=D32_FLOAT flags=ALLOW_DEPTH_STENCIL state=DEPTH_WRITE|PRESERVE_COMPRESSED_STENCIL #: needless-preserve-bit
        texture f flags=ALLOW_RENDER_TARGET state=COPY_SOURCE|PRESERVE_COMPRESSED_COLOR #: needless-preserve-bit
        texture g flags=ALLOW_RENDER_TARGET state=COPY_SOURCE|PRESERVE_EXPANDED_COLOR #: needless-preserve-bit",
        "clear_rtv r,s,t\nexpect r compression=NONE\nexpect s compression=NONE\nexpect t compression=NONE",
    ));
    let apart = "barrier d DEPTH_WRITE -> DEPTH_READ|PRESERVE_COMPRESSED_DEPTH|PRESERVE_EXPANDED_STENCIL";
    assert_marked(&depth("", &format!("{apart}\nexpect d passes=STENCIL_DECOMPRESS")));
}

#[test]
fn a_bit_that_a_larger_pass_undoes_warns() {
    for (options, after) in [
        ("|ALLOW_DCC", "PIXEL_SHADER_RESOURCE|PRESERVE_INDIRECT_COLOR_CLEAR"),
        ("|ALLOW_DCC samples=4", "PIXEL_SHADER_RESOURCE|PRESERVE_SCATTERED_COLOR_FMASK"),
        (" samples=8", "COMMON|PRESERVE_SCATTERED_COLOR_FMASK"),
    ] {
        assert_marked(&color(options, &format!("barrier r RENDER_TARGET -> {after} #: defeated-preserve-bit")));
    }
    let after = "PIXEL_SHADER_RESOURCE|PRESERVE_COMPRESSED_COLOR|PRESERVE_INDIRECT_COLOR_CLEAR";
    assert_marked(&color(
        "|ALLOW_DCC samples=4",
        &format!("barrier r RENDER_TARGET -> {after}\nexpect r passes=FMASK_DECOMPRESS"),
    ));
}

#[test]
fn a_pass_off_the_direct_queue_warns_and_counts_as_run() {
    assert_marked(&color(
        "",
        "clear_rtv r
        barrier r RENDER_TARGET -> COPY_SOURCE|PRESERVE_INDIRECT_COLOR_CLEAR
        }
        signal direct f 1
        wait compute f 1
        execute compute {
        barrier r COPY_SOURCE|PRESERVE_INDIRECT_COLOR_CLEAR -> NON_PIXEL_SHADER_RESOURCE #: pass-off-direct-queue
        dispatch srv=r",
    ));
}

#[test]
fn raw_reads_need_the_metadata_and_only_the_cmask_excuses() {
    let kept = "clear_rtv r\nbarrier r RENDER_TARGET -> NON_PIXEL_SHADER_RESOURCE|PRESERVE_INDIRECT_COLOR_CLEAR";
    assert_marked(&color("", &format!("{kept}\ndispatch srv=r cmask=r\ndispatch htile=r #: no-such-metadata")));
    assert_marked(&color(" mips=2", &format!("{kept}\ndispatch srv=r cmask=r[mip=0] #: unreadable-compression")));
    assert_marked(&color(
        "|ALLOW_DCC|FORCE_TEXTURE_COMPATIBILITY",
        &format!("{kept}|PRESERVE_COMPRESSED_COLOR\ndispatch srv=r cmask=r #: unreadable-compression"),
    ));
    let plain = "barrier r RENDER_TARGET -> NON_PIXEL_SHADER_RESOURCE\ndispatch cmask=r";
    assert_marked(&color("", &format!("{plain} #: cmask-already-erased")));
    assert_marked(&color("|DENY_COMPRESSION_DATA", &format!("{plain} #: no-such-metadata")));
    assert_marked(&color("", "dispatch cmask=r #: wrong-state"));
    assert_marked(&depth(
        "",
        "clear_dsv d
        barrier d DEPTH_WRITE -> NON_PIXEL_SHADER_RESOURCE|PRESERVE_COMPRESSED_DEPTH
        dispatch htile=d
        dispatch htile=d srv=d #: unreadable-compression",
    ));
}

#[test]
fn a_skipped_eliminate_that_draws_made_harmless_is_advice() {
    let read = "barrier r RENDER_TARGET -> PIXEL_SHADER_RESOURCE|PRESERVE_INDIRECT_COLOR_CLEAR\ndraw ps=r";
    let halves = "draw rtv=r rect=0,0,121,256\ndraw rtv=r rect=135,0,121,256";
    let advice = |body: String| severities(&color("", &body), "clear-hidden-by-draws");
    assert_eq!(advice(format!("clear_rtv r\n{halves}\n{read}")), ["advice"]);
    assert!(advice(format!("{halves}\n{read}")).is_empty());
}

#[test]
fn the_texture_compatibility_flag_alone_removes_no_pass() {
    let body = "barrier d DEPTH_WRITE -> PIXEL_SHADER_RESOURCE #: skippable-pass\nexpect d passes=DEPTH_DECOMPRESS|STENCIL_DECOMPRESS";
    assert_marked(&depth("|FORCE_TEXTURE_COMPATIBILITY", body));
    let kept = "clear_dsv d\nbarrier d DEPTH_WRITE -> PIXEL_SHADER_RESOURCE|PRESERVE_COMPRESSED_DEPTH_STENCIL\ndraw ps=d #: unreadable-compression";
    assert_marked(&depth("|FORCE_TEXTURE_COMPATIBILITY #: compression-flag-ignored", kept).replace("one-x", "one"));
}

#[test]
fn tiles_are_counted_over_slices_and_layers_and_rectangles_are_clipped() {
    assert_marked(&color(
        " size=20x9 array=3",
        "clear_rtv r\ndraw rtv=r[slice=1] rect=16,8,999,999\nexpect r cleared_tiles=17",
    ));
    assert_marked(&color(" size=16x16x4 dimension=3D", "clear_rtv r\nexpect r cleared_tiles=16"));
    assert_marked(&color(
        "",
        "clear_rtv r\ndraw rtv=r rect=3,3,0,9\ndraw rtv=r rect=256,0,9,9\nexpect r cleared_tiles=1024",
    ));
    assert_marked(&color("|ALLOW_SIMULTANEOUS_ACCESS", "clear_rtv r\nexpect r compression=NONE"));
}

#[test]
fn a_resource_with_no_description_gets_the_benefit_of_the_doubt() {
    assert_marked(&scenario(
        "resource d\nresource x",
        "draw dsv=d
        barrier d DEPTH_WRITE -> PIXEL_SHADER_RESOURCE|PRESERVE_COMPRESSED_DEPTH_STENCIL
        barrier x COPY_SOURCE|PRESERVE_COMPRESSED_STENCIL -> PIXEL_SHADER_RESOURCE
        draw ps=d,x",
    ));
}
