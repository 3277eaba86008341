//! Resources that pass from queue to queue.

use barrier_lab::internals::editing::pursue;
use barrier_lab::internals::finding::Limits;
use barrier_lab::internals::fix::Goal;
use barrier_lab::internals::scenario::Command;
use barrier_lab::internals::simulate::check;
use barrier_lab::internals::syntax::Edit;
use fastrand::Rng;

use crate::frames::faulty_frame;
use crate::support::diagnostics;
use crate::whole::{settled, work};

fn errors(text: &str) -> Vec<(u32, &'static str)> {
    let errors = diagnostics(text).into_iter().filter(|found| found.severity == "error");
    errors.map(|found| (found.line, found.rule)).collect()
}

/// The queue that each piece of work is submitted to.
fn queues_of_work(text: &str) -> Vec<String> {
    let (scenario, mut current, mut queues) = (check(text, Limits::COMMAND_LINE).scenario, "", Vec::new());
    for statement in &scenario.statements {
        if let Command::Execute { queue } = statement.command {
            current = scenario.queue_name(queue);
        } else if let Command::Work(_) = statement.command {
            queues.push(current.into());
        }
    }
    queues
}

#[test]
fn random_faulty_frames_on_several_queues_come_out_valid() {
    let (rounds, mut faulty) = (crate::rounds(120), 0);
    for seed in 0..rounds {
        let text = faulty_frame(&mut Rng::with_seed(seed));
        faulty += u64::from(!errors(&text).is_empty());
        // The page's "Insert barriers" has to do all that `fix` does about states and order.
        let fixed = settled(&text, &[if seed % 3 == 0 { Goal::InsertBarriers } else { Goal::FixProblems }]);
        assert_eq!(errors(&fixed), [], "seed {seed}\n{fixed}");
        assert_eq!(work(&fixed), work(&text), "seed {seed}");
        assert_eq!(queues_of_work(&fixed), queues_of_work(&text), "seed {seed}");
    }
    println!("{faulty} of {rounds} frames had errors");
    assert!(faulty * 10 > rounds * 8);
}

#[test]
fn every_kind_of_queue_hands_over_to_every_other() {
    let uses = [
        ("direct", "PIXEL_SHADER_RESOURCE", "draw ps=r"),
        ("direct2", "UNORDERED_ACCESS", "clear_uav r"),
        ("compute", "NON_PIXEL_SHADER_RESOURCE", "dispatch srv=r"),
        ("compute2", "UNORDERED_ACCESS", "clear_uav r"),
        ("copy", "COPY_DEST", "copy up -> r"),
        ("copy2", "COPY_SOURCE", "copy r -> down"),
    ];
    let head = "queue direct2 direct\nqueue compute2 compute\nqueue copy2 copy\nbuffer up heap=UPLOAD\nbuffer down heap=READBACK\n";
    for declaration in ["texture r mips=2", "buffer r"] {
        for (from, to) in uses.iter().flat_map(|from| uses.iter().map(move |to| (from, to))).filter(|(a, b)| a.1 != b.1)
        {
            let submission = |before, (queue, state, command): &(&str, &str, &str)| {
                format!("execute {queue} {{\n  barrier r {before} -> {state}\n  {command}\n}}\n")
            };
            let (first, second) = (submission("COMMON", from), submission(from.1, to));
            let text = format!("{head}{declaration} flags=ALLOW_UNORDERED_ACCESS\n{first}{second}");
            let fixed = settled(&text, &[Goal::FixProblems]);
            assert_eq!((errors(&fixed), work(&fixed)), (vec![], work(&text)), "{fixed}");
        }
    }
}

#[test]
fn a_texture_goes_from_compute_to_copy_in_common() {
    let frame = |handed: &str, before: &str| {
        format!(
            "buffer up heap=UPLOAD\ntexture t state=NON_PIXEL_SHADER_RESOURCE\nexecute compute {{\n  dispatch srv=t\n{handed}}}\n\
             signal compute f 1\nwait copy f 1\nexecute copy {{\n  barrier t {before} -> COPY_DEST\n  copy up -> t\n}}\n"
        )
    };
    let fixed = settled(&frame("", "NON_PIXEL_SHADER_RESOURCE"), &[Goal::FixProblems]);
    assert_eq!(fixed, frame("  barrier t NON_PIXEL_SHADER_RESOURCE -> COMMON\n", "COMMON"));
}

#[test]
fn a_queue_that_waits_for_a_late_signal_gets_its_texture_too() {
    let text = "buffer up heap=UPLOAD\ntexture t flags=ALLOW_RENDER_TARGET\nwait copy go 1\nexecute copy { copy up -> t }\n\
                repeat 2 {\n  execute direct { draw rtv=t }\n}\nsignal direct go 1\n";
    assert_eq!(errors(&settled(text, &[Goal::FixProblems])), []);
}

#[test]
fn a_lost_signal_of_the_previous_frame_is_put_back() {
    let text = "buffer b flags=ALLOW_UNORDERED_ACCESS\nrepeat 3 {\n  wait compute drawn frame-1\n  execute compute { clear_uav b }\n\
                execute direct { draw vb=b }\n}\nwait cpu drawn 3\nrelease b\n";
    let fixed = settled(text, &[Goal::FixProblems]);
    assert!(errors(&fixed).is_empty() && fixed.contains("signal direct drawn frame-1"), "{fixed}");
}

#[test]
fn a_signal_that_another_queue_gives_too_is_not_relied_on() {
    let text = "texture t mips=2 flags=ALLOW_UNORDERED_ACCESS state=UNORDERED_ACCESS\nsignal direct f 1\nwait compute f 1\n\
                execute compute { clear_uav t[0] }\nexecute compute { clear_uav t[1] }\nsignal compute f 1\n\
                execute copy { barrier t UNORDERED_ACCESS -> COPY_DEST }\n";
    assert_eq!(errors(&settled(text, &[Goal::FixProblems])), []);
}

#[test]
fn a_fence_that_late_signals_lower_is_untangled() {
    let text = "buffer up heap=UPLOAD\ntexture t\nqueue spare copy\nwait compute f 1\nexecute compute { copy up -> t }\n\
                signal compute f 2\nwait copy f 2\nexecute copy { copy up -> t }\nwait direct f 3\nsignal copy f 3\n\
                signal spare f 5\nwait compute f 3\nexecute compute { dispatch srv=t }\n";
    assert_eq!(errors(&settled(text, &[Goal::FixProblems])), []);
}

#[test]
fn insert_barriers_adds_a_missing_fence_and_says_so() {
    let text = "buffer b flags=ALLOW_UNORDERED_ACCESS\nexecute compute { clear_uav b }\nexecute direct { draw vb=b }\n";
    let (edits, done) = pursue(&check(text, Limits::BROWSER).scenario, Goal::InsertBarriers, Limits::BROWSER);
    assert_eq!(Edit::apply(&edits, text), settled(text, &[Goal::FixProblems]));
    assert_eq!(done.plain(), "Inserted 1 fence wait. Now no errors.");
}
