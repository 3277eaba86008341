//! The work of a check grows no faster than the scenario.

use barrier_lab::internals::finding::{Limits, Severity};
use barrier_lab::internals::simulate::check;

const UAV: &str = "flags=ALLOW_UNORDERED_ACCESS";
const ORDER: &str = "sync=COMPUTE_SHADING access=UNORDERED_ACCESS";

fn work(text: String) -> usize {
    let report = check(text, Limits::COMMAND_LINE).report;
    assert_eq!(report.diagnostics().find(|it| it.severity != Severity::Advice).map(|it| it.rule.slug), None);
    report.work
}

#[track_caller]
fn assert_linear(size: usize, scenario: impl Fn(usize) -> String) {
    let [small, large] = [size / 4, size].map(|size| work(scenario(size)));
    assert!(large <= 5 * small, "{small} and {large}");
}

fn looped(declarations: &str, count: usize, body: &str) -> String {
    format!("{declarations}\nexecute direct {{\nfor n in 1..{count} {{\n{body}\n}}\n}}")
}

#[test]
fn many_resources_each_with_a_global_barrier() {
    assert_linear(4000, |count| {
        looped(
            &format!("buffer b {UAV} count={count}"),
            2 * count,
            &format!("dispatch uav=b@n\nglobal_barrier {ORDER}"),
        )
    });
}

#[test]
fn long_loops_on_one_resource() {
    let halves = "buffer_barrier b sync=COMPUTE_SHADING->SPLIT access=UNORDERED_ACCESS
        buffer_barrier b sync=SPLIT->COMPUTE_SHADING access=UNORDERED_ACCESS";
    let activation = "texture_barrier t sync=ALL access=NO_ACCESS->COMMON layout=UNDEFINED->UNORDERED_ACCESS";
    let bodies = [
        format!("dispatch uav=b\nbuffer_barrier b {ORDER}"),
        format!("dispatch uav=b\n{halves}"),
        format!("{activation}\ndispatch uav=t"),
        format!("buffer_barrier b {ORDER}"),
        "draw vb=b\ndispatch srv=b".into(),
    ];
    for body in bodies {
        assert_linear(2000, |count| {
            looped(&format!("buffer b {UAV}\ntexture t {UAV} initial_layout=COMMON"), count, &body)
        });
    }
}

#[test]
fn thousands_of_resources_in_the_same_memory() {
    let discard =
        "texture_barrier t@n sync=RENDER_TARGET access=NO_ACCESS->RENDER_TARGET layout=UNDEFINED->RENDER_TARGET discard
        draw rtv=t@n\nglobal_barrier sync=RENDER_TARGET access=RENDER_TARGET";
    assert_linear(2000, |count| {
        let names = (0..count).map(|n| format!("texture t{n} flags=ALLOW_RENDER_TARGET heap=pool\n"));
        let uses = (0..count).map(|n| discard.replace("@n", &n.to_string()) + "\n");
        format!("heap pool\n{}execute direct {{\n{}}}", names.collect::<String>(), uses.collect::<String>())
    });
}

/// 15 mips of 2,048 slices with two planes are the most that a texture has.
#[test]
fn each_of_61440_subresources_with_its_own_barrier() {
    assert_linear(2048, |slices| {
        format!(
            "texture t format=R24G8_TYPELESS size=16384x16384 mips=15 array={slices} flags=ALLOW_DEPTH_STENCIL initial_layout=DEPTH_STENCIL_WRITE
            execute direct {{ for plane in 0..1 {{ for mip in 0..14 {{ for slice in 0..{} {{
              texture_barrier t[mip=mip, slice=slice, plane=plane] sync=NONE->PIXEL_SHADING access=NO_ACCESS->SHADER_RESOURCE,
                layout=DEPTH_STENCIL_WRITE->SHADER_RESOURCE
            }} }} }}
            draw ps=t
            }}",
            slices - 1
        )
    });
}

/// A pool whose slices were streamed in one by one, so that each has a history of its own.
fn streamed_pool(rest: &str) -> String {
    format!(
        "texture pool array=200 initial_layout=COPY_DEST\nbuffer staging heap=UPLOAD\nbuffer other {UAV}
        execute direct {{
          for n in 0..199 {{
            copy staging -> pool[slice=n]
            texture_barrier pool[slice=n] sync=COPY->PIXEL_SHADING access=COPY_DEST->SHADER_RESOURCE,
              layout=COPY_DEST->SHADER_RESOURCE
          }}
          {rest}
        }}"
    )
}

#[test]
fn a_repeated_read_of_many_runs_costs_no_more_than_any_read() {
    let [few, many] = [1, 1001].map(|draws| work(streamed_pool(&format!("for d in 1..{draws} {{ draw ps=pool }}"))));
    assert!(many - few < 20 * 1000, "{few} and {many}");
}

#[test]
fn a_repeated_read_of_many_runs_is_judged_again_after_any_change() {
    let errors = |rest: &str| {
        let report = check(streamed_pool(rest), Limits::COMMAND_LINE).report;
        Vec::from_iter(report.diagnostics().filter(|it| it.is_error()).map(|it| it.rule.slug))
    };
    assert_eq!(errors("draw ps=pool\ndraw ps=pool\ndraw vs=pool"), ["sync-too-narrow"]);
    // The barrier on `other` waits for the first draw, and the layout change waits for that barrier.
    let chain = "draw ps=pool
        buffer_barrier other sync=PIXEL_SHADING->COMPUTE_SHADING access=UNORDERED_ACCESS
        AGAIN
        texture_barrier pool sync=COMPUTE_SHADING->COPY access=SHADER_RESOURCE->COPY_DEST layout=SHADER_RESOURCE->COPY_DEST";
    assert_eq!(errors(&chain.replace("AGAIN", "")), [""; 0]);
    assert_eq!(errors(&chain.replace("AGAIN", "draw ps=pool")), ["sync-too-narrow"]);
}
