//! A whole enhanced barrier: its verdict, chips, fixes, code, and the two uses that fill it.

use barrier_lab::internals::compose::{Binding, ComposedBarrier, Member, QueuedUse, UseKind};
use barrier_lab::internals::d3d12::{BarrierType, QueueKind, Side};

use super::*;

fn linked(query: &str) -> ComposedBarrier {
    let pairs = || query.split('&').filter_map(|pair| pair.split_once('='));
    ComposedBarrier::from_parameters(&|key| Some(pairs().find(|pair| pair.0 == key)?.1.into()), Locale::English)
}

fn line(barrier: &ComposedBarrier) -> String {
    barrier.code(Binding::Scenario).replace(" -> ", "->")
}

fn fixes(query: &str) -> Vec<String> {
    linked(query).repairs().iter().map(|repair| repair.title.plain()).collect()
}

fn every_use() -> Vec<QueuedUse> {
    UseKind::ALL.iter().flat_map(|&kind| kind.queues().iter().map(move |&queue| QueuedUse { kind, queue })).collect()
}

/// Filled from two uses, and then changed with the controls of the page. Most changes are those that keep it valid.
fn random_barrier(rng: &mut Rng) -> ComposedBarrier {
    let (uses, mut barrier) = (every_use(), ComposedBarrier::sample(Locale::English));
    barrier = barrier.with_use(Side::Before, pick(rng, &uses)).with_use(Side::After, pick(rng, &uses));
    for _ in 0..rng.u8(1..5) {
        barrier = match rng.u8(..12) {
            0 => barrier.with_type(pick(rng, BarrierType::ALL)),
            1 => ComposedBarrier { queue: pick(rng, QueueKind::ALL), ..barrier },
            2 => barrier.with_simultaneous_access(true),
            3 => barrier.with_discard(true),
            4..7 => barrier.repairs().pop().map_or(barrier, |repair| repair.result),
            _ => {
                let offers = barrier.groups(pick(rng, &barrier.members())).into_iter().flat_map(|group| group.offers);
                let is_careful = rng.bool();
                let clicks: Vec<_> =
                    offers.filter(|it| !is_careful || it.caution.is_none()).map(|it| it.clicked).collect();
                rng.choice(clicks).unwrap_or(barrier)
            }
        };
    }
    barrier
}

fn edited_barriers(seed: u64, count: usize) -> impl Iterator<Item = ComposedBarrier> {
    let mut rng = Rng::with_seed(seed);
    std::iter::repeat_with(move || random_barrier(&mut rng)).filter(|barrier| !barrier.is_filled()).take(count)
}

#[test]
fn the_checker_gives_the_same_verdict_for_the_same_rule() {
    let mut standings = Vec::new();
    for barrier in edited_barriers(1, 1200) {
        let (verdict, scenario) = (barrier.verdict(), barrier.scenario());
        assert!(scenario.contains(&barrier.code(Binding::Scenario)), "{scenario}");
        let found = support::diagnostics(&scenario);
        let faults: Vec<_> =
            found.iter().filter(|it| it.severity != "advice").map(|it| (it.rule, it.severity)).collect();
        match verdict.remarks.first() {
            Some(remark) => {
                assert!(
                    faults.contains(&(remark.rule.unwrap().0.slug(), remark.severity.name())),
                    "{scenario}{found:#?}"
                );
                assert!(verdict.standing == Standing::Invalid || faults.iter().all(|it| it.1 != "error"), "{scenario}");
                assert!(!remark.message.plain().contains("line"), "{}", remark.message);
            }
            None => assert_eq!(faults, [], "{scenario}"),
        }
        standings.push(verdict.standing);
    }
    assert!([Standing::Valid, Standing::Doubtful, Standing::Invalid].iter().all(|each| standings.contains(each)));
}

#[test]
fn every_fault_has_a_fix_and_every_fix_works() {
    for barrier in edited_barriers(2, 1000) {
        let repairs = barrier.repairs();
        assert_eq!(repairs.is_empty(), barrier.verdict().standing == Standing::Valid, "{barrier:?}");
        assert!(repairs.iter().all(|repair| repair.result.verdict().standing == Standing::Valid), "{barrier:?}");
        assert_eq!(barrier.facts().is_empty(), barrier.verdict().standing == Standing::Invalid);
    }
}

#[test]
fn fixes_start_with_the_smallest_and_offer_to_keep_either_value() {
    assert_eq!(
        fixes("LayoutAfter=COPY_SOURCE"),
        ["set LayoutAfter to SHADER_RESOURCE", "set SyncAfter to COPY and AccessAfter to COPY_SOURCE"]
    );
    assert_eq!(fixes("SyncAfter=NONE")[0], "set AccessAfter to NO_ACCESS");
    assert_eq!(
        fixes("first=compute-uav&then=vertices&queue=compute")[0],
        "set SyncAfter to NONE and AccessAfter to NO_ACCESS"
    );
    assert_eq!(fixes("SyncBefore=DRAW")[0], "set SyncBefore to RENDER_TARGET");
    assert_eq!(fixes("SyncAfter=COMPUTE_SHADING|0x10000")[0], "set SyncAfter to COMPUTE_SHADING");
    assert_eq!(fixes("discard=true")[0], "do not discard");
    assert!(fixes("discard=true").contains(&"set AccessBefore to NO_ACCESS and LayoutBefore to UNDEFINED".into()));
    assert!(fixes("queue=compute").contains(&"record it on a direct queue".into()));
}

#[test]
fn a_chip_warns_exactly_when_its_click_would_spoil_a_valid_barrier() {
    for barrier in edited_barriers(3, 60) {
        let is_valid = barrier.verdict().standing == Standing::Valid;
        for offer in barrier.members().into_iter().flat_map(|member| barrier.groups(member)).flat_map(|it| it.offers) {
            let stays_valid = offer.clicked.verdict().standing == Standing::Valid;
            assert_eq!(if is_valid { offer.caution.is_none() } else { offer.is_remedy }, stays_valid, "{offer:?}");
        }
    }
}

#[test]
fn a_fault_on_one_side_hides_no_warning_on_the_other() {
    let member = Member { family: Family::Sync, side: Side::After };
    let offers = linked("SyncBefore=NONE").groups(member).into_iter().flat_map(|group| group.offers);
    let warned: Vec<&str> =
        offers.filter(|offer| offer.caution.is_some()).map(|it| it.constant.name.as_str()).collect();
    assert!(warned.contains(&"COPY") && !warned.contains(&"PIXEL_SHADING"), "{warned:?}");
}

#[test]
fn a_link_gives_the_same_barrier() {
    for barrier in edited_barriers(4, 300) {
        let pairs: Vec<String> = barrier.parameters().iter().map(|(key, value)| format!("{key}={value}")).collect();
        assert_eq!(linked(&pairs.join("&")), barrier);
    }
    assert_eq!(linked("type=x&first=é&SyncAfter=((&LayoutAfter=30"), ComposedBarrier::sample(Locale::English));
}

#[test]
fn two_uses_give_the_narrowest_barrier_and_say_what_else_they_need() {
    for (query, values, outcome) in [
        (
            "",
            "sync=RENDER_TARGET->COMPUTE_SHADING access=RENDER_TARGET->SHADER_RESOURCE layout=RENDER_TARGET->SHADER_RESOURCE",
            "narrowest",
        ),
        ("first=compute-uav&then=indirect", "sync=COMPUTE_SHADING->EXECUTE_INDIRECT", "narrowest"),
        ("first=uav-clear&then=compute-uav", "sync=CLEAR_UNORDERED_ACCESS_VIEW->COMPUTE_SHADING", "narrowest"),
        ("then=present", "access=RENDER_TARGET->NO_ACCESS layout=RENDER_TARGET->COMMON", "narrowest"),
        ("then=render-target", "layout=RENDER_TARGET", "no barrier"),
        ("first=pixel-read&then=compute-read", "layout=SHADER_RESOURCE", "both only read"),
        (
            "first=pixel-read&then=depth-read",
            "SHADER_RESOURCE->DEPTH_STENCIL_READ",
            "stays in DIRECT_QUEUE_GENERIC_READ",
        ),
        ("then_queue=compute", "sync=RENDER_TARGET->NONE", "signal the fence after it"),
        (
            "first=compute-uav&first_queue=compute&then=render-target",
            "sync=NONE->RENDER_TARGET",
            "wait for it on the direct",
        ),
        ("first=copy-dest&first_queue=copy&then=vertices", "buffer_barrier", "a fence and no barrier"),
        ("then=depth-write", "texture_barrier", "No barrier makes"),
    ] {
        let barrier = linked(query);
        assert!(line(&barrier).contains(values), "{query}: {}", line(&barrier));
        assert!(barrier.outcome().1.plain().contains(outcome), "{query}: {}", barrier.outcome().1);
    }
}

/// Uses that no one resource can have are refused for that, and never for their order.
#[test]
fn the_checker_accepts_what_any_two_uses_are_said_to_need_and_nothing_less() {
    const OF_RESOURCES: &str = "access-not-for-resource back-buffer-wrong-queue barrier-needs-flag \
        depth-with-render-target depth-with-unordered-access resolve-sample-count shading-rate-image";
    let (uses, rng) = (every_use(), &mut Rng::with_seed(6));
    let starts = ["", "simultaneous=true", "type=buffer&first=copy-dest", "type=global&first=copy-dest"].map(linked);
    for &first in &uses {
        for &second in &uses {
            let start = pick(rng, &starts);
            let barrier = ComposedBarrier { uses: [first, second], ..start }.filled();
            let scenario = barrier.scenario();
            let faults = support::faults(&scenario);
            let outcome = barrier.outcome().1.plain();
            if outcome.starts_with("No barrier makes") {
                let is_of_resource = OF_RESOURCES.split(' ').any(|rule| rule == faults[0].1);
                assert!(is_of_resource || outcome.contains("one needs a buffer"), "{scenario}{faults:?}");
                continue;
            }
            assert_eq!((faults, barrier.verdict().standing), (vec![], Standing::Valid), "{scenario}");
            let without = |words: [&str; 2]| -> String {
                scenario.split_inclusive('\n').filter(|line| !words.iter().any(|word| line.contains(word))).collect()
            };
            let needs = barrier.needs();
            assert!(!needs.fence || !support::faults(&without(["signal ", "wait "])).is_empty(), "{scenario}");
            let line = barrier.code(Binding::Scenario);
            assert_eq!(needs.barrier, scenario.contains(&line), "{scenario}");
            let is_missed = !support::faults(&without([&line, &line])).is_empty();
            assert!(!needs.barrier || is_missed || barrier.values.changes_layout(), "{scenario}");
        }
    }
}

#[test]
fn the_cpp_compiles_against_the_headers() {
    let queries =
        ["", "discard=true&SyncAfter=COPY|RESOLVE|0x10000", "type=buffer", "type=global&AccessAfter=NO_ACCESS"];
    let mut source = "#include <wsl/winadapter.h>\n#include <directx/d3dx12.h>\n\
        void record(ID3D12GraphicsCommandList7* list, ID3D12Resource* resource) {\n"
        .to_owned();
    for barrier in queries.map(linked) {
        source.extend([Binding::Cpp, Binding::D3dx12].map(|binding| format!("{{\n{}\n}}\n", barrier.code(binding))));
    }
    let arguments =
        "-std=c++17 -fsyntax-only -Wall -Werror -isystem /usr/include/wsl/stubs -isystem /usr/include/directx";
    code::assert_accepted(&["g++"], &Vec::from_iter(arguments.split(' ')), "barrier.cpp", &(source + "}\n"));
}

#[test]
fn each_value_in_copied_code_reads_back() {
    for barrier in edited_barriers(5, 50) {
        for binding in [Binding::Cpp, Binding::TerraFx, Binding::Windows] {
            let code = barrier.code(binding);
            for (member, name, value) in barrier.named_values() {
                let line = code.lines().find(|line| line.contains(&name)).unwrap();
                assert_eq!(compose(member.family, Pc, line).number(), Some(value.number()), "{line}");
            }
        }
    }
}
