//! Mesh shaders, rays, work graphs, render passes, sampler feedback, allocators and video.

mod support;

use barrier_lab::Locale;
use barrier_lab::internals::compose::Composition;
use barrier_lab::internals::d3d12::{Family, ResourceFlags, States, Target, Usage};
use barrier_lab::internals::editing::complete;
use barrier_lab::internals::export::export;
use barrier_lab::internals::finding::{Limits, Severity, StatementId};
use barrier_lab::internals::fix::{Goal, propose, settle};
use barrier_lab::internals::scenario::Operand;
use barrier_lab::internals::simulate::{Analysis, analyze};
use barrier_lab::internals::syntax::Edit;
use barrier_lab::internals::wording::Wording;
use fastrand::Rng;
use support::cases::assert_folder_passes;
use support::random::pick;
use support::{command, files};

fn run(text: &str) -> Analysis {
    analyze(text, Limits::COMMAND_LINE)
}

/// The text with its barriers and fences, which must then have no error or warning.
#[track_caller]
fn solved(text: &str) -> String {
    let checked = settle(text, &[Goal::InsertBarriers], Limits::COMMAND_LINE).checked;
    let left = Vec::from_iter(checked.report.diagnostics().filter(|found| found.severity != Severity::Advice));
    assert!(left.is_empty(), "{text}\n{}\n{:?}", checked.scenario.text, left[0]);
    checked.scenario.text
}

fn trimmed(text: &str) -> Vec<&str> {
    text.lines().map(str::trim).skip_while(|line| !line.starts_with("execute")).collect()
}

#[test]
fn the_cases_pass() {
    assert_folder_passes("tests/cases/commands");
    assert_folder_passes("tests/cases/video");
}

#[test]
fn a_picture_is_handed_over_in_common_and_behind_a_fence() {
    let text = "queue dec video_decode\nbuffer bits heap=UPLOAD\ntexture t format=NV12 array=2\n\
        execute dec {\n  decode out=t[1] bitstream=bits\n}\nexecute direct {\n  draw ps=t[slice=1]\n}\n";
    let fixed = solved(text);
    let lines = trimmed(&fixed);
    let decoding = [
        "execute dec {",
        "barrier t[slice=1] COMMON -> VIDEO_DECODE_WRITE",
        "decode out=t[1] bitstream=bits",
        "barrier t[slice=1] VIDEO_DECODE_WRITE -> COMMON",
        "}",
    ];
    assert_eq!(lines[..5], decoding, "{fixed}");
    assert!(lines[5].starts_with("signal dec") && lines[6].starts_with("wait direct"), "{fixed}");
    assert_eq!(lines[7..], ["execute direct {", "draw ps=t[slice=1]", "}"]);
}

#[test]
fn a_barrier_on_the_wrong_side_of_a_hand_over_is_moved() {
    let case = std::fs::read_to_string(support::path("tests/cases/video/hand-over-left-in-video-state.d3ds")).unwrap();
    let fixed = solved(&case.replace("expect picture", "# picture"));
    assert!(fixed.contains("bitstream=bits\n  barrier picture VIDEO_DECODE_WRITE -> COMMON\n}"), "{fixed}");
    // The `expect` line keeps that barrier out of the first submission, so it gets one of its own.
    let fixed = solved(&case);
    assert!(fixed.contains("execute dec {\n  barrier picture VIDEO_DECODE_WRITE -> COMMON\n}"), "{fixed}");
}

#[test]
fn barriers_go_around_a_render_pass() {
    let text = "texture ms samples=4 flags=ALLOW_RENDER_TARGET\ntexture scene state=COPY_DEST\n\
        texture depth format=R32_TYPELESS samples=4 flags=ALLOW_DEPTH_STENCIL state=DEPTH_WRITE\n\
        buffer list flags=ALLOW_UNORDERED_ACCESS\nexecute direct {\n  dispatch uav=list\n  \
        render_pass rtv=ms dsv_read=depth resolve=ms->scene {\n    draw ps=depth uav=list\n  }\n  \
        dispatch srv=list,scene\n}\n";
    let fixed = solved(text);
    assert!(fixed.contains("resolve=ms->scene {\n    draw ps=depth uav=list\n  }"), "{fixed}");
}

#[test]
fn a_forgotten_plane_is_named_and_its_barriers_get_the_whole_slice() {
    let text = "queue dec video_decode\nbuffer bits heap=UPLOAD\ntexture t format=NV12 array=3\nexecute dec {\n\
        for i in 0..2 {\nbarrier t[i] COMMON -> VIDEO_DECODE_WRITE\ndecode out=t[i] bitstream=bits\n\
        barrier t[i] VIDEO_DECODE_WRITE -> COMMON\n}\n}\n";
    assert!(command(&["check"], text).stdout.contains("`t[slice=0, plane=1]`, the chroma plane"));
    let Analysis { scenario, report, .. } = run(text);
    let fixes = propose(&scenario, &report, &report.findings[0], Limits::COMMAND_LINE);
    assert_eq!(Edit::apply(&fixes[0].edits, text), text.replace("barrier t[i]", "barrier t[slice=i]"));
}

fn random_frame(rng: &mut Rng) -> String {
    let mut text = String::from(
        "queue dec video_decode\nqueue scaler video_process\nqueue enc video_encode\nbuffer bits heap=UPLOAD\n\
         buffer stream\nbuffer report\nbuffer list flags=ALLOW_UNORDERED_ACCESS\n\
         texture a format=NV12 array=2 flags=ALLOW_RENDER_TARGET\ntexture b format=NV12 flags=ALLOW_RENDER_TARGET\n\
         texture ms samples=4 flags=ALLOW_RENDER_TARGET\ntexture scene\n",
    );
    text += &format!("repeat {} {{\n", rng.u8(1..4));
    for _ in 0..rng.usize(2..6) {
        let mut pictures = ["a[slice=0]", "a[slice=1]", "b"];
        rng.shuffle(&mut pictures);
        let [from, to, _] = pictures;
        let submissions = [
            format!("dec {{\ndecode out={to} refs={from},{to} bitstream=bits"),
            format!("scaler {{\nprocess input={from} out={to}"),
            format!("enc {{\nencode input={from} bitstream=stream metadata=report\nresolve_metadata report -> stream"),
            format!("copy {{\ncopy {from} -> {to}"),
            format!("compute {{\ndispatch srv={from} uav=list"),
            format!("direct {{\nrender_pass rtv={to} {{\ndispatch_mesh ps={from},scene ms=list\n}}"),
            format!("direct {{\nrender_pass rtv=ms resolve=ms->scene {{\ndraw ps={from} uav=list\n}}"),
        ];
        text += &format!("execute {}\n}}\n", pick(rng, &submissions.each_ref()));
    }
    text + "}\n"
}

#[test]
fn any_frame_of_video_and_render_passes_gets_its_barriers_and_fences() {
    let mut rng = Rng::with_seed(13);
    for _ in 0..60 {
        let text = random_frame(&mut rng);
        let checked = settle(&text, &[Goal::InsertBarriers], Limits::COMMAND_LINE).checked;
        assert!(!checked.report.has_errors(), "{text}\n{}\n{:?}", checked.scenario.text, checked.report.findings);
    }
}

#[test]
fn the_examples_get_their_barriers_back() {
    let is_ours = |name: &str| ["mesh-render-pass", "raytracing-compaction", "video-pipeline"].contains(&name);
    let examples = files("static/examples", ".d3ds").into_iter();
    let ours = Vec::from_iter(examples.filter(|(path, _)| is_ours(&path.file_stem().unwrap().to_string_lossy())));
    assert_eq!(ours.len(), 3);
    for (_, text) in ours {
        let bare = Vec::from_iter(
            text.lines().filter(|line| !line.trim_start().starts_with("barrier ") && !line.contains("uav_barrier")),
        );
        let fixed = settle(&bare.join("\n"), &[Goal::FixProblems], Limits::COMMAND_LINE).checked;
        assert_eq!(
            fixed.report.count(Severity::Error) + fixed.report.count(Severity::Warning),
            0,
            "{}",
            fixed.scenario.text
        );
    }
}

const PASS: &str = "texture ms samples=4 flags=ALLOW_RENDER_TARGET state=RENDER_TARGET\ntexture scene state=RESOLVE_DEST\n\
    execute direct {\nrender_pass rtv=ms clear=ms resolve=ms->scene drop=ms name=main {\ndraw name=\"the sky\"\n}\n\
    dispatch name=blur\n}\n";

#[test]
fn every_access_of_a_render_pass_is_a_use() {
    let Analysis { scenario, trace, .. } = run(PASS);
    let usages = |step| Vec::from_iter(trace.uses(step).iter().map(|used| used.usage));
    assert_eq!(usages(1), [Usage::RenderTarget; 2]);
    assert_eq!(usages(2), [Usage::RenderTarget]);
    assert_eq!(usages(3), [Usage::RenderTarget, Usage::ResolveDest, Usage::RenderTarget]);
    let around = Vec::from_iter(scenario.statement_ids().map(|id| scenario.render_pass_around(id)));
    assert_eq!(around, [None, None, Some(StatementId(1)), Some(StatementId(1)), None, None]);
}

#[test]
fn a_name_stands_in_for_the_keyword() {
    let analysis = run(PASS);
    let told = |step| Wording::new(&analysis.scenario).step(&analysis, step).headline.to_string();
    assert_eq!(told(1), "The render pass `main` begins. It clears `ms`. It binds `ms` for the draws inside it.");
    assert_eq!(told(2), "The command `the sky` renders to `ms`.");
    assert!(told(3).starts_with("The render pass `main` ends") && told(3).ends_with("drops the contents of `ms`."));
    assert_eq!(told(4), "The command `blur` runs.");
    let picture = command(&["render"], PASS).stdout;
    assert!([">main<", ">the sky<", ">end pass<", ">blur<"].iter().all(|label| picture.contains(label)), "{picture}");
    let code = export(&analysis).unwrap();
    assert!(code.contains("// main: rtv=ms clear=ms") && code.contains("// blur\n"), "{code}");
    assert!(!code.split_once("EndRenderPass").unwrap().0.contains("OMSetRenderTargets"), "{code}");
}

#[test]
fn completion_offers_what_the_queue_and_the_pass_allow() {
    let offered = |rest: &str| {
        let text = format!("queue dec video_decode\nbuffer bits\ntexture t format=NV12\nallocator pool\n{rest}");
        let found = complete(&run(&text), &text, text.len() as u32).map_or(Vec::new(), |found| found.1);
        Vec::from_iter(found.into_iter().map(|completion| completion.text))
    };
    assert_eq!(offered("execute dec {\nd")[..2], ["discard", "decode"]);
    assert_eq!(offered("execute direct {\nrender_pass rtv=t {\nd")[..2], ["draw", "dispatch_mesh"]);
    assert_eq!(offered("execute dec {\ndecode out="), ["t", "bits"]);
    assert_eq!(offered("execute dec {\ndecode out=t bitstream="), ["bits", "t"]);
    assert_eq!(
        offered("execute dec {\nbarrier t COMMON -> ")[..3],
        ["COMMON", "VIDEO_DECODE_READ", "VIDEO_DECODE_WRITE"]
    );
    assert_eq!(offered("execute direct {\nrender_pass rtv=t resolve=t->b"), ["bits"]);
    assert_eq!(offered("execute direct {\nbuild_as bits flags=ALLOW"), ["ALLOW_UPDATE", "ALLOW_COMPACTION"]);
    assert_eq!(offered("execute direct allocator="), ["pool"]);
    assert_eq!(offered("reset_allocator "), ["pool"]);
}

#[test]
fn compose_puts_each_video_state_and_flag_to_work() {
    let states = States::VIDEO.iter_names().map(|(name, _)| (Family::States, name.to_owned()));
    let flags = ResourceFlags::VIDEO_REFERENCE.iter_names();
    for (family, value) in states.chain(flags.map(|(name, _)| (Family::Flags, format!("{name}|DENY_SHADER_RESOURCE"))))
    {
        let text = Composition::new(family, Target::Pc, Locale::English).with_text(&value).scenario();
        let Analysis { scenario, report, .. } = run(&text);
        assert!(report.findings.is_empty(), "{text}\n{:?}", report.findings);
        let uses_it = |operand: &Operand| operand.declaration.0 == 0 && operand.usage.is_picture();
        assert!(scenario.operands.iter().any(uses_it), "{text}");
    }
}

#[test]
fn a_stale_top_level_is_one_problem_under_enhanced_barriers_too() {
    let text = "buffer bottom flags=ALLOW_UNORDERED_ACCESS|RAYTRACING_ACCELERATION_STRUCTURE
        buffer top flags=ALLOW_UNORDERED_ACCESS|RAYTRACING_ACCELERATION_STRUCTURE
        buffer table
        execute direct {
          build_as bottom
          global_barrier sync=ALL access=COMMON
          build_as top as=bottom
          global_barrier sync=ALL access=COMMON
          build_as bottom
          dispatch_rays table=table as=top
        }";
    let rules = Vec::from_iter(run(text).report.diagnostics().map(|found| found.rule.slug));
    assert_eq!(rules, ["stale-top-level"]);
}

#[test]
fn an_allocator_waits_for_the_frame_that_used_it_last() {
    let text = "allocator a count=2\nbuffer b\nrepeat 4 {\n  reset_allocator a@frame\n\
        execute direct allocator=a@frame { draw vb=b }\n  signal direct done frame+1\n}\n";
    assert!(solved(text).contains("  wait cpu done frame-1\n  reset_allocator"), "{}", solved(text));
}
