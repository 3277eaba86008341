//! The range-based tracker against a plain one with a cell for each subresource, and the trace against both.

mod support;

use std::fmt::Write;

use barrier_lab::internals::d3d12::{Shape, States, Subresource, SubresourceBox};
use barrier_lab::internals::finding::{Limits, ResourceId};
use barrier_lab::internals::simulate::{RangeMap, analyze, check};
use barrier_lab::internals::syntax::print;
use fastrand::Rng;
use support::random::pick;

/// A key of `draw` or `dispatch`, and the state that it needs.
const USES: [(&str, States); 4] = [
    ("draw ps", States::PIXEL_SHADER_RESOURCE),
    ("dispatch srv", States::NON_PIXEL_SHADER_RESOURCE),
    ("draw rtv", States::RENDER_TARGET),
    ("dispatch uav", States::UNORDERED_ACCESS),
];

fn random_box(rng: &mut Rng, shape: Shape) -> SubresourceBox {
    let mut range = |count: u32| {
        let first = rng.u32(..count);
        if rng.bool() { (0, count - 1) } else { (first, rng.u32(first..count)) }
    };
    let (mips, slices, planes) = (range(shape.mips), range(shape.slices), range(shape.planes));
    SubresourceBox {
        first: Subresource { mip: mips.0, slice: slices.0, plane: planes.0 },
        last: Subresource { mip: mips.1, slice: slices.1, plane: planes.1 },
    }
}

#[derive(Clone, Copy, Default)]
struct Cell {
    state: States,
    is_promoted: bool,
    forgiven: States,
}

/// A random program on one texture, with the states after each step and the lines in error as the plain tracker
/// finds them.
struct Program {
    text: String,
    shape: Shape,
    states: Vec<Vec<States>>,
    errors: Vec<u32>,
}

fn program(rng: &mut Rng) -> Program {
    let (shape, is_loose) = (Shape { mips: rng.u32(1..5), slices: rng.u32(1..5), planes: 1 }, rng.u8(..4) == 0);
    let flags = if is_loose { "|ALLOW_SIMULTANEOUS_ACCESS" } else { "" };
    let mut text = format!(
        "texture t mips={} array={} flags=ALLOW_RENDER_TARGET|ALLOW_UNORDERED_ACCESS{flags}\n",
        shape.mips, shape.slices
    );
    let mut cells = vec![Cell::default(); shape.count() as usize];
    let (mut states, mut errors) = (vec![vec![States::COMMON; cells.len()]], Vec::new());
    let is_promotable = |states| is_loose || States::SHADER_RESOURCE.contains(states);
    for _ in 0..rng.usize(1..5) {
        text += "execute direct {\n";
        for _ in 0..rng.usize(..60) {
            let part = random_box(rng, shape);
            let (name, (command, needed)) = (format!("t{}", print::subresources(shape, part)), pick(rng, &USES));
            let real = cells[shape.index_of(part.first) as usize].state;
            let before = if rng.u8(..5) > 0 { real } else { pick(rng, &USES).1 };
            let named =
                cells.iter_mut().zip(0..).filter(|(_, index)| part.contains(shape.at_index(*index))).map(|cell| cell.0);
            let mut is_wrong = false;
            if rng.bool() && before != needed {
                let after = pick(rng, &[needed, needed, States::COMMON]);
                writeln!(text, "barrier {name} {} -> {}", before.bits(), after.bits()).unwrap();
                for cell in named {
                    let is_forgiven = before.intersects(cell.forgiven) && (cell.state | cell.forgiven).contains(before);
                    is_wrong |= before == after
                        || !(before == cell.state || is_forgiven || (cell.state.is_empty() && is_promotable(before)));
                    *cell = Cell { state: after, ..Cell::default() };
                }
            } else {
                writeln!(text, "{command}={name}").unwrap();
                for cell in named.filter(|cell| !(cell.state | cell.forgiven).contains(needed)) {
                    let widens = cell.is_promoted && States::SHADER_RESOURCE.contains(cell.state | needed);
                    if is_promotable(needed) && (cell.state.is_empty() || widens) {
                        (cell.state, cell.is_promoted) = (cell.state | needed, true);
                    } else {
                        (cell.forgiven, is_wrong) = (cell.forgiven | needed, true);
                    }
                }
            }
            errors.extend(is_wrong.then_some(text.lines().count() as u32));
            states.push(cells.iter().map(|cell| cell.state).collect());
        }
        text += "}\n";
        cells.iter_mut().filter(|cell| is_loose || cell.is_promoted).for_each(|cell| *cell = Cell::default());
        states.push(cells.iter().map(|cell| cell.state).collect());
    }
    Program { text, shape, states, errors }
}

#[test]
fn the_tracker_equals_a_plain_one_and_any_step_can_be_revisited() {
    for seed in 0..300 {
        let rng = &mut Rng::with_seed(seed);
        let Program { text, shape, states, errors } = program(rng);
        let analysis = analyze(text.as_str(), Limits::COMMAND_LINE);
        let found = analysis.report.findings.iter().filter(|finding| finding.is_error());
        let mut lines: Vec<u32> = found.map(|finding| analysis.scenario.lines().line_of(finding.span.start)).collect();
        lines.dedup();
        assert_eq!(lines, errors, "seed {seed}\n{text}");
        assert_eq!(
            format!("{:?}", analysis.report.findings),
            format!("{:?}", check(text.as_str(), Limits::COMMAND_LINE).report.findings),
            "seed {seed}"
        );

        assert_eq!(analysis.trace.last_step() as usize + 1, states.len());
        for (step, expected) in states.iter().enumerate().rev() {
            let statuses = analysis.trace.statuses(ResourceId(0), step as u32);
            let state = |index| statuses.get(shape.slot_of(shape.at_index(index))).state.unwrap().access;
            assert_eq!(
                &(0..shape.count()).map(state).collect::<Vec<_>>(),
                expected,
                "seed {seed}, step {step}\n{text}"
            );
        }
    }
}

#[test]
fn a_range_map_equals_an_array() {
    let rng = &mut Rng::with_seed(1);
    for length in 1..60 {
        let (mut map, mut array) = (RangeMap::new(length, 0), vec![0u8; length as usize]);
        for _ in 0..80 {
            let start = rng.u32(..length);
            let (slots, added) = (start..rng.u32(start + 1..=length), rng.u8(..3));
            map.update(slots.clone(), |_, value| *value = (*value + added) % 3);
            slots.for_each(|slot| array[slot as usize] = (array[slot as usize] + added) % 3);
            assert_eq!(
                map.runs(map.all()).flat_map(|(slots, &value)| slots.map(move |_| value)).collect::<Vec<_>>(),
                array
            );
        }
        map.set(0..length, &1);
        assert_eq!(map.run_count(), 1);
    }
}

#[test]
fn runs_and_boxes_cover_the_same_subresources() {
    let rng = &mut Rng::with_seed(2);
    for _ in 0..500 {
        let shape = Shape { mips: rng.u32(1..5), slices: rng.u32(1..5), planes: rng.u32(1..3) };
        let inside = |part: SubresourceBox| (0..shape.count()).filter(move |&slot| part.contains(shape.at_slot(slot)));
        let part = random_box(rng, shape);
        assert!(shape.slots(part).flatten().eq(inside(part)), "{shape:?} {part:?}");
        let start = rng.u32(..shape.count());
        let slots = start..rng.u32(start + 1..=shape.count());
        assert!(shape.boxes(slots.clone()).flat_map(inside).eq(slots.clone()), "{shape:?} {slots:?}");
    }
}
