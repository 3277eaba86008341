//! A guess at what the user meant is offered, and never applied unasked.

use barrier_lab::internals::finding::Limits;
use barrier_lab::internals::fix::{Goal, propose_all};
use barrier_lab::internals::simulate::{Analysis, check};

use crate::support::command;
use crate::whole::settled;

#[test]
fn a_guess_is_offered_but_not_applied() {
    for text in [
        "texture shadow1\nexecute direct { draw ps=shadow2 }\n",
        "texture a\nexecute direct { darw ps=a }\n",
        "texture a fromat=R8_UNORM\n",
        "texture a state=COPY_DSET\n",
        "heap pool1\nbuffer b heap=pool2\n",
        "queue async1 compute\nexecute async2 { dispatch }\n",
        "texture a mips=4\nfor mip in 0..1 {\n  execute direct { draw ps=a[mop] }\n}\n",
        "execute direct {\n  dispatch\n",
        "dispatch\n",
        "host h values=1\n",
        "texture t format=R32_TYPELESS flags=ALLOW_RENDER_TARGET|ALLOW_DEPTH_STENCIL\n",
        "texture d format=R16_FLOAT\nexecute direct { clear_dsv d }\n",
    ] {
        let Analysis { scenario, report, .. } = check(text, Limits::BROWSER);
        let offered = propose_all(&scenario, &report, Limits::BROWSER).concat();
        assert!(!offered.is_empty() && offered.iter().all(|fix| !fix.is_automatic), "{text}{offered:#?}");
        assert_eq!(settled(text, &[Goal::FixProblems, Goal::InsertBarriers]), text);
    }
}

#[test]
fn json_tells_a_guess_from_a_fix() {
    let is_automatic = |text| {
        command(&["check", "--format", "json"], text).json_lines()[0]["diagnostics"][0]["fixes"][0]["automatic"].clone()
    };
    assert_eq!(is_automatic("texture shadow1\nexecute direct { draw ps=shadow2 }\n"), false);
    assert_eq!(is_automatic("texture t state=COPY_DEST\nexecute direct { draw ps=t }\n"), true);
}

#[test]
fn a_fence_keeps_its_name() {
    let text = "execute copy { }\nsignal copy done1 1\nwait direct done2 1\n";
    assert!(settled(text, &[Goal::FixProblems]).ends_with("signal copy done2 1\nwait direct done2 1\n"));
}

#[test]
fn no_fix_builds_on_what_the_checker_guessed() {
    // The checker reads the first word as `barrier`, and so finds `gbuffer0` in the wrong state.
    let text = "texture gbuffer0 flags=ALLOW_RENDER_TARGET state=RENDER_TARGET
texture other state=COPY_DEST
execute direct {
  barier gbuffer0 RENDER_TARGET -> PIXEL_SHADER_RESOURCE
  draw rtv=gbuffer0
  draw ps=other
}
";
    let run = command(&["fix"], text);
    let fixed = text.replace("  draw ps", "  barrier other COPY_DEST -> PIXEL_SHADER_RESOURCE\n  draw ps");
    assert_eq!((run.status, run.stdout), (1, fixed));
    assert!(
        run.stderr.starts_with("-:4: error[unknown-statement]") && run.stderr.contains("run `fix` again"),
        "{}",
        run.stderr
    );

    let on_a_guessed_queue = "texture t flags=ALLOW_UNORDERED_ACCESS\nexecute compte { clear_uav t }\n";
    assert_eq!(settled(on_a_guessed_queue, &[Goal::FixProblems]), on_a_guessed_queue);
}

#[test]
fn the_uses_decide_between_two_flags() {
    let declared = |flags| {
        format!("texture t format=R32_TYPELESS flags={flags} state=DEPTH_WRITE\nexecute direct {{ clear_dsv t }}\n")
    };
    assert_eq!(
        settled(&declared("ALLOW_RENDER_TARGET|ALLOW_DEPTH_STENCIL"), &[Goal::FixProblems]),
        declared("ALLOW_DEPTH_STENCIL")
    );
}
