use barrier_lab::internals::d3d12::Preserve;
use barrier_lab::internals::finding::{Limits, ResourceId};
use barrier_lab::internals::fix::compression::{cheapest_safe_bits, switch_bit};
use barrier_lab::internals::fix::propose;
use barrier_lab::internals::syntax::Edit;

use super::support::faults;
use super::{color, depth, naive, run, scenario};

/// One for each fix, in order: the old words and the new.
type Replacements<'a> = &'a [(&'a str, &'a str)];

/// The text after each fix of the first finding of this rule.
fn fixed(text: &str, rule: &str) -> Vec<String> {
    let analysis = run(text);
    let finding = analysis.report.findings.iter().find(|finding| finding.rule.slug() == rule).expect(rule);
    let fixes = propose(&analysis.scenario, &analysis.report, finding, Limits::BROWSER);
    fixes.iter().map(|fix| Edit::apply(&fix.edits, text)).collect()
}

fn cheapest(text: &str) -> String {
    Edit::apply(&cheapest_safe_bits(&run(text), ResourceId(0), Limits::BROWSER).edits, text)
}

#[test]
fn each_rule_has_fixes_that_change_only_what_is_at_fault() {
    let to = |after: &str| format!("clear_rtv r\nbarrier r RENDER_TARGET -> PIXEL_SHADER_RESOURCE{after}");
    let (clear, compressed) = ("|PRESERVE_INDIRECT_COLOR_CLEAR", "|PRESERVE_COMPRESSED_COLOR");
    let hidden = color(
        "",
        &to(&format!("{clear}\nbarrier r PIXEL_SHADER_RESOURCE -> NON_PIXEL_SHADER_RESOURCE\ndispatch srv=r")),
    );
    let repeated = format!("r PIXEL_SHADER_RESOURCE{clear} ->");
    let cases: [(&str, String, Replacements<'_>); 12] = [
        (
            "unreadable-compression",
            color("", &to(&format!("{clear}\ndraw ps=r"))),
            &[(clear, ""), ("ps=r", "ps=r cmask=r")],
        ),
        (
            "unreadable-compression",
            color("|ALLOW_DCC", &to(&format!("{compressed}\ndraw ps=r"))),
            &[(compressed, ""), ("DCC", "DCC|FORCE_TEXTURE_COMPATIBILITY")],
        ),
        ("unreadable-compression", hidden.clone(), &[("r PIXEL_SHADER_RESOURCE ->", &repeated)]),
        ("stale-preserve-bits", hidden, &[("r PIXEL_SHADER_RESOURCE ->", &repeated)]),
        (
            "contradictory-preserve-bits",
            color("", &to(&format!("{clear}|PRESERVE_EXPANDED_COLOR"))),
            &[("|PRESERVE_EXPANDED_COLOR", ""), (clear, "")],
        ),
        (
            "defeated-preserve-bit",
            color("|ALLOW_DCC", &to(clear)),
            &[(clear, ""), (clear, &[compressed, clear].concat())],
        ),
        ("misnamed-preserve-bit", color("|ALLOW_DCC", &to("|PRESERVE_COMPRESSED_DEPTH")), &[("_DEPTH", "_COLOR")]),
        (
            "meaningless-preserve-bit",
            color("", &to("|PRESERVE_COMPRESSED_STENCIL")),
            &[("|PRESERVE_COMPRESSED_STENCIL", "")],
        ),
        ("needless-preserve-bit", color("", &to(compressed)), &[(compressed, "")]),
        ("cmask-already-erased", color("", &to("\ndraw cmask=r")), &[("RESOURCE\n", &format!("RESOURCE{clear}\n"))]),
        (
            "skippable-pass",
            color("|ALLOW_DCC|FORCE_TEXTURE_COMPATIBILITY", &to("\ndraw ps=r")),
            &[("RESOURCE\n", &format!("RESOURCE{compressed}\n"))],
        ),
        (
            "compression-flag-ignored",
            color("|ALLOW_DCC", "clear_rtv r").replace("console one-x\n", ""),
            &[("|ALLOW_DCC", ""), ("xbox-one\n", "xbox-one\nconsole one-x\n")],
        ),
    ];
    for (rule, text, changes) in cases {
        let expected: Vec<String> = changes.iter().map(|(old, new)| text.replace(old, new)).collect();
        assert_eq!(fixed(&text, rule), expected, "{rule}");
    }
}

#[test]
fn dropping_a_bit_drops_the_barrier_that_only_took_it_off() {
    let (read, kept) = ("PIXEL_SHADER_RESOURCE", "PIXEL_SHADER_RESOURCE|PRESERVE_INDIRECT_COLOR_CLEAR");
    let text =
        color("", &format!("clear_rtv r\nbarrier r RENDER_TARGET -> {kept}\ndraw ps=r\nbarrier r {kept} -> {read}"));
    let expected = color("", &format!("clear_rtv r\nbarrier r RENDER_TARGET -> {read}\ndraw ps=r"));
    assert_eq!(fixed(&text, "unreadable-compression")[0], expected);
}

#[test]
fn a_switch_changes_every_state_that_repeats_the_bit_and_keeps_the_spelling() {
    let frame = |bit: &str| {
        format!(
            "target xbox-one
            texture r flags=ALLOW_RENDER_TARGET state=generic_read{bit}
            repeat 2 {{
              execute direct {{
                barrier r generic_read{bit} -> render_target
                barrier r render_target -> generic_read{bit} begin # first half
                barrier r render_target -> generic_read{bit} end
              }}
            }}"
        )
    };
    let (off, on) = (frame(""), frame("|preserve_indirect_color_clear"));
    for (from, to, is_on) in [(&off, &on, true), (&on, &off, false)] {
        let analysis = run(from);
        let edits =
            switch_bit(&analysis, analysis.trace.step(3).unwrap().statement, Preserve::INDIRECT_COLOR_CLEAR, is_on);
        assert_eq!(&Edit::apply(&edits, from), to);
    }
}

#[test]
fn the_cheapest_bits_keep_all_that_no_reader_minds() {
    let read = "clear_dsv d\nbarrier d DEPTH_WRITE -> PIXEL_SHADER_RESOURCE\ndraw ps=d[plane=0]";
    let with = |text: &str, bits: &str| text.replace("RESOURCE\n", &format!("RESOURCE|{bits}\n"));
    assert_eq!(cheapest(&depth("", read)), with(&depth("", read), "PRESERVE_COMPRESSED_STENCIL"));
    let body = "clear_rtv r\ndraw rtv=r rect=0,0,250,200\nbarrier r RENDER_TARGET -> PIXEL_SHADER_RESOURCE\ndraw ps=r";
    let text = color("|ALLOW_DCC|FORCE_TEXTURE_COMPATIBILITY samples=4", body);
    assert_eq!(cheapest(&text), with(&text, "PRESERVE_COMPRESSED_COLOR|PRESERVE_SCATTERED_COLOR_FMASK"));
    assert_eq!(cheapest(&color("", body)), color("", body));
}

#[test]
fn the_cheapest_bits_may_keep_a_target_expanded() {
    let text = scenario(
        "texture r flags=ALLOW_RENDER_TARGET|ALLOW_DCC state=PIXEL_SHADER_RESOURCE",
        "for i in 0..3 {
        barrier r PIXEL_SHADER_RESOURCE -> RENDER_TARGET
        draw rtv=r rect=8*i,0,8,8
        barrier r RENDER_TARGET -> PIXEL_SHADER_RESOURCE
        draw ps=r
        }",
    );
    assert_eq!(cheapest(&text).matches("RENDER_TARGET|PRESERVE_EXPANDED_COLOR").count(), 2);
}

#[test]
fn the_cheapest_bits_do_not_skip_the_rebuilding_of_hiz() {
    let text = depth("", "barrier d DEPTH_WRITE -> COMMON\nbarrier d COMMON -> DEPTH_READ\ndraw dsv_read=d");
    assert!(!cheapest(&text).contains("COMMON|"));
}

#[test]
fn the_cheapest_bits_leave_no_garbage_and_never_cost_more_than_none() {
    for text in naive::tidy_scenarios(24) {
        let better = cheapest(&text);
        assert!(
            faults(&better).iter().all(|fault| fault.1 == "compression-flag-ignored"),
            "{better}{:?}",
            faults(&better)
        );
        assert!(
            run(&better).compression.totals().bytes() <= run(&text).compression.compare(0..=u32::MAX)[1].bytes(),
            "{better}"
        );
    }
}
