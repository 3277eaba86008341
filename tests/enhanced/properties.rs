//! `BARRIER_LAB_ROUNDS=20` makes these 20 times as long.

use std::collections::BTreeSet;

use barrier_lab::Locale;
use barrier_lab::internals::d3d12::{Accesses, BarrierLayout, BarrierSide, BarrierValue};
use barrier_lab::internals::document::Document;
use barrier_lab::internals::finding::rules::ExcessFault::{self, *};
use barrier_lab::internals::finding::{Fault, Limits, Severity};
use barrier_lab::internals::simulate::check;
use fastrand::Rng;

use crate::programs::{Line, Program};
use crate::support::random::{mutated, pick};
use crate::{naive, rows};

fn seeds(usual: u64) -> impl Iterator<Item = Rng> {
    (0..usual * std::env::var("BARRIER_LAB_ROUNDS").map_or(1, |factor| factor.parse().unwrap())).map(Rng::with_seed)
}

fn line_at(text: &str, offset: u32) -> usize {
    text[..offset as usize].split('\n').count()
}

fn faults(text: &str) -> BTreeSet<(usize, &'static str)> {
    let report = check(text, Limits::COMMAND_LINE).report;
    let faults = report.diagnostics().filter(|finding| finding.severity != Severity::Advice);
    faults.map(|finding| (line_at(text, finding.statement.start), finding.rule.slug)).collect()
}

#[test]
fn the_tracker_finds_what_comparing_all_pairs_finds() {
    const NO_HAZARDS: [&str; 4] =
        ["broken-barrier-sequence", "undefined-contents", "split-never-ended", "split-across-decay"];
    const WARNINGS: [&str; 2] = ["missing-uav-barrier", "unsynchronized-overlap"];
    let mut drawn = BTreeSet::new();
    for mut rng in seeds(300) {
        let (clean, faulty) = Program::random(&mut rng);
        for program in [clean].into_iter().chain(faulty) {
            let text = program.text();
            let found = faults(&text).into_iter().find(|(_, rule)| !NO_HAZARDS.contains(rule));
            let Some((index, mut rules)) = naive::first_hazard(&program.lines) else {
                assert_eq!(found, None, "\n{text}");
                continue;
            };
            let line = Program::FIRST_LINE + index;
            if rules.iter().any(|rule| !WARNINGS.contains(rule)) {
                rules.retain(|rule| !WARNINGS.contains(rule));
            } else if faults(&text).contains(&(line, "undefined-contents")) {
                continue;
            }
            assert!(
                found.is_some_and(|found| found.0 == line && rules.contains(&found.1)),
                "{found:?}, not {line} {rules:?}\n{text}"
            );
            drawn.extend(found.map(|found| found.1));
        }
    }
    assert_eq!(drawn.len(), 5, "{drawn:?}");
}

/// As the message says, and with no check of the result.
fn followed(program: &Program, line: usize, advice: &ExcessFault) -> Program {
    let mut program = program.clone();
    if let OneQueueType { layout, enough, .. } | OneKindOfRead { layout, enough } = *advice {
        let (BarrierValue::Layout(wide), BarrierValue::Layout(narrow)) = (layout, enough) else { panic!("{advice:?}") };
        let resource = match line.checked_sub(Program::FIRST_LINE).map(|index| &program.lines[index]) {
            Some(Line::Barrier(barrier)) => barrier.range.as_ref().unwrap().resource,
            _ => line + program.initial_layouts.len() + 1 - Program::FIRST_LINE,
        };
        let named = program.lines.iter_mut().filter_map(|line| match line {
            Line::Barrier(barrier) if barrier.range.as_ref()?.resource == resource => Some(&mut barrier.sides),
            _ => None,
        });
        let layouts = named.flatten().filter_map(|side| side.layout.as_mut());
        layouts.chain([&mut program.initial_layouts[resource]]).filter(|it| **it == wide).for_each(|it| *it = narrow);
        return program;
    }
    let line = &mut program.lines[line - Program::FIRST_LINE];
    let Line::Barrier(barrier) = line else { panic!("{advice:?}") };
    match advice {
        WideSync(narrowing) | IdleSync(narrowing) | WideAccess(narrowing) | CommonBefore(narrowing) => {
            let side = &mut barrier.sides[narrowing.member.0 as usize];
            *side = BarrierSide { layout: side.layout, ..narrowing.side.0 };
        }
        BarrierOnlySubmission => {
            barrier.sides = barrier.sides.map(|side| BarrierSide { layout: side.layout, ..BarrierSide::NOTHING })
        }
        ContentsKept => {
            barrier.sides[0] =
                BarrierSide { access: Accesses::NO_ACCESS, ..barrier.sides[0].in_layout(BarrierLayout::Undefined) }
        }
        NothingBefore | NothingAfter | BetweenReads | IdleGlobalBarrier => *line = Line::Removed,
        OneQueueType { .. } | OneKindOfRead { .. } | MixedKinds => panic!("{advice:?}"),
    }
    program
}

#[test]
fn following_advice_adds_no_error_or_warning() {
    let mut rules = BTreeSet::new();
    for mut rng in seeds(100) {
        let mut program = Program { is_aliased: rng.u8(..3) == 0, ..Program::random(&mut rng).0 };
        // Each round starts from a narrower program, where less is left to spare.
        for _ in 0..8 {
            let text = program.text();
            let (report, known) = (check(text.as_str(), Limits::COMMAND_LINE).report, faults(&text));
            let advice = report.diagnostics().filter_map(|finding| match &finding.fault {
                Fault::Excess(advice) => Some((line_at(&text, finding.statement.start), advice, finding.rule.slug)),
                _ => None,
            });
            let Some((line, advice, rule)) = rng.choice(advice.collect::<Vec<_>>()) else { break };
            program = followed(&program, line, advice);
            let added: Vec<_> = faults(&program.text()).difference(&known).copied().collect();
            assert!(added.is_empty(), "{added:?} after line {line}: {advice:?}\n{text}");
            rules.insert(rule);
        }
    }
    assert!(rules.len() >= 5, "{rules:?}");
}

#[test]
fn statements_in_any_order_and_with_any_damage_are_judged_and_worded() {
    let scenarios: Vec<String> = rows::all_tables().into_iter().flat_map(rows::scenarios).collect();
    let statements = scenarios.iter().flat_map(|short| short.split(';')).map(|it| it.trim_start_matches(['!', ' ']));
    let statements: Vec<&str> = statements.collect();
    for mut rng in seeds(300) {
        let soup: Vec<&str> = (0..rng.usize(1..30)).map(|_| pick(&mut rng, &statements)).collect();
        let is_kept = |short: &&str| !short.starts_with("@cpu") && !short.contains(['{', '}']);
        let is_whole = rng.u8(..4) > 0;
        let text =
            rows::expanded(&soup.into_iter().filter(|it| !is_whole || is_kept(it)).collect::<Vec<_>>().join(";"));
        let text = if rng.u8(..4) == 0 { mutated(&mut rng, &text, &text) } else { text };
        let document = Document::open(text.clone(), Limits::BROWSER, Locale::English);
        assert!(document.is_complete(), "{text}");
        assert!(document.problems().all(|problem| !document.diagnostic(problem).message.is_empty()), "{text}");
    }
}
