//! The laws that the simulator and the solver share, on random walks, and the simulator against those laws.

mod support;

use barrier_lab::internals::d3d12::{Choice, QueueKind, States, Usage};
use barrier_lab::internals::finding::{Limits, ResourceId};
use barrier_lab::internals::scenario::{Scenario, WorkKind};
use barrier_lab::internals::simulate::{Behavior, Held, analyze, check};
use barrier_lab::internals::validate::command::Need;
use fastrand::Rng;
use support::random::pick;

const RESOURCES: [&str; 4] = [
    "buffer r flags=ALLOW_UNORDERED_ACCESS",
    "texture r flags=ALLOW_UNORDERED_ACCESS",
    "texture r flags=ALLOW_UNORDERED_ACCESS state=UNORDERED_ACCESS",
    "texture r flags=ALLOW_UNORDERED_ACCESS|ALLOW_SIMULTANEOUS_ACCESS state=COPY_DEST",
];

const USES: [(&str, WorkKind, Usage); 5] = [
    ("draw ps=r", WorkKind::Draw, Usage::PixelShader),
    ("dispatch srv=r", WorkKind::Dispatch, Usage::NonPixelShader),
    ("dispatch uav=r", WorkKind::Dispatch, Usage::Unordered),
    ("copy r -> readback", WorkKind::Copy, Usage::CopySource),
    ("copy upload -> r", WorkKind::Copy, Usage::CopyDest),
];

/// A program that the laws allow, with what the resource holds after each step, and on which queue.
struct Walk {
    text: String,
    scenario: Scenario,
    steps: Vec<(Held, QueueKind)>,
}

fn need(scenario: &Scenario, kind: WorkKind, usage: Usage) -> Need {
    Need::of(usage, kind, QueueKind::Direct, &scenario.declarations[0]).unwrap()
}

fn walk(rng: &mut Rng) -> Walk {
    let (target, resource) = (pick(rng, &["pc", "xbox-one"]), pick(rng, &RESOURCES));
    let mut text = format!("target {target}\n{resource}\nbuffer upload heap=UPLOAD\nbuffer readback heap=READBACK\n");
    let scenario = check(text.as_str(), Limits::COMMAND_LINE).scenario;
    let (mut held, mut steps) = (Held::at_creation(&scenario, &scenario.declarations[0]), Vec::new());
    for round in 1..8 {
        let queue = pick(rng, &QueueKind::BUILT_IN);
        let behavior = Behavior::of(&scenario.declarations[0], scenario.target, Some(queue));
        if !behavior.admits(held) || !States::allowed_on(queue).contains(held.access()) {
            continue;
        }
        let uses: Vec<_> = USES.into_iter().filter(|used| used.1.queues().contains(&queue)).collect();
        text += &format!("execute {} {{\n", queue.name());
        for _ in 0..rng.usize(1..6) {
            let (command, kind, usage) = pick(rng, &uses);
            let need = need(&scenario, kind, usage);
            let claimed = pick(rng, &uses).2.state().unwrap();
            let before = if behavior.accepts_before(held, claimed) { claimed } else { held.access() };
            if let Some(used) = behavior.after_use(held, need).filter(|_| rng.u8(..4) > 0) {
                text += &format!("{command}\n");
                held = used;
            } else {
                let after = if before == need.state { States::COMMON } else { need.state };
                text += &format!("barrier r {} -> {}\n", before.bits(), after.bits());
                held = Held::set(Some(after.into()));
            }
            steps.push((held, queue));
        }
        text += &format!("}}\nsignal {} f {round}\nwait cpu f {round}\n", queue.name());
        held = behavior.after_submission(held).map_or(held, |(decayed, _)| decayed);
        steps.extend([(held, queue); 3]);
    }
    Walk { text, scenario, steps }
}

#[test]
fn the_simulator_accepts_what_the_laws_allow_and_finds_the_same_states() {
    for seed in 0..400 {
        let Walk { text, steps, .. } = walk(&mut Rng::with_seed(seed));
        let analysis = analyze(text.as_str(), Limits::COMMAND_LINE);
        assert!(!analysis.report.has_errors(), "seed {seed}\n{text}{:?}", analysis.report.findings);
        assert_eq!(analysis.trace.last_step() as usize, steps.len());
        for ((held, _), step) in steps.into_iter().zip(1..) {
            let found = analysis.trace.statuses(ResourceId(0), step).get(0).held();
            assert_eq!(found, held, "seed {seed}, step {step}\n{text}");
        }
    }
}

#[test]
fn the_laws_hold_in_every_state_that_a_walk_reaches() {
    let (mut promotions, mut decays) = (0, 0);
    for seed in 0..400 {
        let rng = &mut Rng::with_seed(seed);
        let Walk { scenario, steps, .. } = walk(rng);
        for (held, queue) in steps {
            let behavior = Behavior::of(&scenario.declarations[0], scenario.target, Some(queue));
            let [first, second] = [pick(rng, &USES), pick(rng, &USES)].map(|used| need(&scenario, used.1, used.2));
            let used = behavior.after_use(held, first);
            if let Some(used) = used {
                assert!(first.is_met_by(used.access()) && used.access().is_valid_combination(), "seed {seed}");
                assert!(used.access().contains(held.access()), "a use takes no bit away: seed {seed}");
                assert_eq!(behavior.after_use(used, first), Some(used), "a use can be repeated: seed {seed}");
                promotions += usize::from(used != held);
            }
            let both = |one, other| behavior.after_use(behavior.after_use(held, one)?, other);
            assert_eq!(both(first, second), both(second, first), "uses commute: seed {seed}");
            let could_be_there = held.access() == first.state || (held.access().is_common() && used.is_some());
            assert_eq!(behavior.accepts_before(held, first.state), could_be_there, "seed {seed}");

            match behavior.after_submission(held) {
                Some((decayed, _)) => {
                    assert!(decayed.access().is_common() && !decayed.is_promoted, "seed {seed}");
                    decays += usize::from(decayed != held);
                }
                None => {
                    assert_ne!(queue, QueueKind::Copy, "seed {seed}");
                    assert!(!(held.is_promoted && held.access().is_read_only()), "seed {seed}");
                }
            }
        }
    }
    assert!(promotions > 100 && decays > 100, "{promotions} promotions, {decays} decays");
}
