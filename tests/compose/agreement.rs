//! One verdict: Compose, its link, its example in the playground and the command line.

use super::*;

/// A random value after a few of the edits that the page offers.
fn edited_composition(rng: &mut Rng) -> Composition {
    let mut composition = random_composition(rng);
    for _ in 0..rng.u8(..3) {
        composition = match rng.u8(..6) {
            0 => composition.with_target(composition.target().other()),
            1 => composition.switched(Gds, None).switched(composition.family(), Some(&composition)),
            2 => composition.with_bit_flipped(rng.u32(..28)),
            3 => composition.with_text(&format!("{:#X}", composition.value() as u32)),
            4 => composition.with_text(["", "0x"][rng.usize(..2)]),
            _ => composition.repairs().pop().map_or(composition, |repair| repair.result),
        };
    }
    composition
}

#[track_caller]
fn assert_example_agrees(composition: &Composition) {
    let diagnostics = support::diagnostics(&composition.scenario());
    let has = |severity| diagnostics.iter().any(|diagnostic| diagnostic.severity == severity);
    let there = match (has("error"), has("warning")) {
        (true, _) => Standing::Invalid,
        (_, true) => Standing::Doubtful,
        _ => Standing::Valid,
    };
    let messages = Vec::from_iter(diagnostics.iter().map(|diagnostic| &diagnostic.message));
    assert_eq!(composition.verdict().standing, there, "{}\n{}{messages:?}", said(composition), composition.scenario());
}

#[test]
fn every_constant_has_an_example_that_agrees_on_every_kind_of_resource() {
    for &family in Family::ALL {
        for constant in family.constants() {
            for on in [None].into_iter().chain(Surface::ALL.iter().copied().map(Some)) {
                for &target in Target::ALL.iter().filter(|&&target| constant.exists_on(target)) {
                    let composition = compose(family, target, &constant.name).with_surface(on);
                    assert_example_agrees(&composition);
                    assert_eq!(composition.facts().is_empty(), composition.verdict().standing == Standing::Invalid);
                }
            }
        }
    }
}

#[test]
fn every_bit_has_an_example_that_agrees() {
    for (&family, &target) in
        Family::ALL.iter().flat_map(|family| Target::ALL.iter().map(move |target| (family, target)))
    {
        for (bit, &on) in (0..32).flat_map(|bit| Surface::ALL.iter().map(move |on| (bit, on))) {
            assert_example_agrees(
                &Composition::new(family, target, Locale::English).with_surface(Some(on)).with_value(1 << bit),
            );
        }
    }
}

#[test]
fn every_set_of_preserve_bits_has_an_example_that_agrees() {
    for access in [0, 0x4, 0x8, 0x10, 0x20, 0x80, 0xE0, 0x400, 0x800, 0x8C3, 0x1000, 0x2000, 0x2040] {
        for bits in 0..64 {
            for on in [None, Some(Surface::Color), Some(Surface::Depth)] {
                assert_example_agrees(
                    &Composition::new(States, XboxOne, Locale::English)
                        .with_surface(on)
                        .with_value(access | bits << 22),
                );
            }
        }
    }
}

#[test]
fn a_random_value_has_an_example_that_agrees() {
    let rng = &mut Rng::with_seed(4);
    (0..1500).map(|_| random_composition(rng)).for_each(|composition| assert_example_agrees(&composition));
}

/// An embed reads its attributes as the view reads a link, and links to the same parameters.
#[test]
fn a_link_gives_the_same_verdict_and_the_same_example() {
    let rng = &mut Rng::with_seed(5);
    for composition in (0..300).map(|_| edited_composition(rng)) {
        let parameters = composition.parameters();
        let get =
            |key: &str| parameters.iter().find(|parameter| parameter.0 == key).map(|parameter| parameter.1.into());
        let linked = Composition::from_parameters(&get, Locale::English);
        assert_eq!(linked, composition.with_text(composition.text()));
        assert_eq!((linked.verdict(), linked.scenario()), (composition.verdict(), composition.scenario()));
    }
}

#[test]
fn the_command_line_gives_the_same_verdict() {
    let rng = &mut Rng::with_seed(6);
    for composition in (0..80).map(|_| edited_composition(rng).with_resource(None)) {
        let mut arguments = vec!["decode", "--format", "json", "--target", composition.target().name()];
        arguments.extend(composition.on().iter().flat_map(|on| ["--on", on.name()]));
        arguments.extend([composition.family().name(), composition.text()]);
        let (run, verdict) = (support::command(&arguments, ""), composition.verdict());
        let status = match verdict.standing {
            Standing::Valid | Standing::Doubtful => 0,
            Standing::Invalid => 1,
            Standing::Unreadable => 2,
        };
        assert_eq!(run.status, status, "{arguments:?}");
        for decoded in run.json_lines().iter().filter(|_| composition.is_readable()) {
            let messages =
                decoded["diagnostics"].as_array().unwrap().iter().map(|each| each["message"].as_str().unwrap());
            assert!(messages.eq(verdict.remarks.iter().map(|remark| remark.message.to_string())), "{arguments:?}");
        }
    }
}

#[test]
fn copied_code_reads_back_to_the_same_value() {
    let rng = &mut Rng::with_seed(5);
    for composition in (0..200).map(|_| random_composition(rng)) {
        for &language in Language::ALL {
            let reread = composition.with_text(&composition.code(language));
            assert!(reread.is_readable(), "{}: {}", composition.code(language), said(&reread));
            assert_eq!(reread.value(), composition.value(), "{}", composition.code(language));
        }
    }
}
