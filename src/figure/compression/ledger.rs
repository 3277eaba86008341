//! The bits of a barrier, the passes that they run or skip, and the bytes touched.

use std::ops::RangeInclusive;

use super::Focus;
use crate::d3d12::{Family, Preserve, Surface, Target};
use crate::finding::{Basis, StatementId, Value};
use crate::scenario::Command;
use crate::simulate::Analysis;
use crate::simulate::compression::{Action, Cost, Event, Totals};
use crate::validate::compression::metadata_of;
use crate::wording::compression::{self, PICTURES};
use crate::wording::{Sentence, Wording};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BitSwitch {
    pub bit: Preserve,
    pub name: String,
    pub meaning: &'static str,
    /// Of the link between the bit and what it keeps.
    pub basis: Basis,
    pub is_on: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PassLine {
    pub name: &'static str,
    pub meaning: &'static str,
    /// If not, it would have run without the `PRESERVE` bits.
    pub runs: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BarrierPanel {
    pub statement: StatementId,
    pub step: u32,
    pub heading: Sentence,
    pub switches: Vec<BitSwitch>,
    pub passes: Vec<PassLine>,
    /// Says so if it is the before state that saves passes, which none of the switches shows.
    pub remark: Option<&'static str>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bar {
    pub label: &'static str,
    /// It is the bar above it again, with no `PRESERVE` bits.
    pub is_baseline: bool,
    /// Passes, clears and draws, in thousandths of the longest bar.
    pub parts: [u32; 3],
    pub amount: String,
    pub detail: String,
}

impl Bar {
    pub const PARTS: [&str; 3] = ["cost/passes", "cost/clears", "cost/draws"];
}

impl BarrierPanel {
    pub(super) fn find(analysis: &Analysis, focus: Focus, step: u32) -> Option<Self> {
        let (scenario, record) = (&analysis.scenario, &analysis.compression);
        let mut history = record
            .history(focus.resource, focus.at, step)
            .filter(|event| matches!(event.action, Action::Barrier { .. }));
        let (step, statement, barrier) = history.find_map(|event| {
            let statement = analysis.trace.step(event.step)?.statement;
            let Command::Barrier(barrier) = scenario[statement].command else { return None };
            Some((event.step, statement, barrier))
        })?;
        let (after, metadata) =
            (barrier.written_after(Target::XboxOne)?, metadata_of(scenario, &scenario[focus.resource]));
        let words = Wording::new(scenario).using(&PICTURES);
        let switch = |bit: Preserve| {
            let name = Family::States.spell(bit.bits().into(), Target::XboxOne, metadata.surface);
            let is_assumed = bit == Preserve::COMPRESSED_COLOR && metadata.surface == Surface::Color;
            BitSwitch {
                bit,
                meaning: words.text(&["bit/", &name].concat()),
                name,
                basis: if is_assumed { Basis::Assumed } else { Basis::Documented },
                is_on: after.preserve.contains(bit),
            }
        };
        let [effort, without_bits] =
            Event::sum(record.events(step..=step).iter().filter(|event| event.resource == focus.resource));
        let pass_line = |(name, pass)| PassLine {
            name,
            meaning: words.text(&["pass/", name].concat()),
            runs: effort.passes.contains(pass),
        };
        let line = Value::Line(scenario[statement].span);
        let before = barrier.written_before(Target::XboxOne).unwrap_or_default();
        let is_saved_earlier =
            !before.preserve.is_empty() && after.preserve.is_empty() && !effort.passes.contains(without_bits.passes);
        Some(Self {
            remark: is_saved_earlier.then(|| words.text("passes/saved-earlier")),
            statement,
            step,
            heading: words.sentence("barrier", &[("line", line)]),
            switches: (metadata.switchable_bits(after.access) | after.preserve).iter().map(switch).collect(),
            passes: (effort.passes | without_bits.passes).iter_names().map(pass_line).collect(),
        })
    }
}

/// The steps of the frame that `step` belongs to or, outside a `repeat`, all of them.
fn frame_of(analysis: &Analysis, step: u32, last_step: u32) -> (&'static str, RangeInclusive<u32>) {
    let frame = |step| analysis.trace.step(step).and_then(|step| step.frame);
    let own = frame(step);
    let (key, first, last) = if own.is_some() {
        let is_outside = |other: &u32| frame(*other) != own;
        let first = (0..step).rev().find(is_outside).unwrap_or(0) + 1;
        ("cost/frame", first, (step..).find(is_outside).unwrap_or(step) - 1)
    } else {
        ("cost/scenario", 0, analysis.trace.last_step())
    };
    (if last > last_step { "cost/so-far" } else { key }, first..=last.min(last_step))
}

pub(super) fn bars(analysis: &Analysis, barrier: Option<&BarrierPanel>, step: u32, last_step: u32) -> Vec<Bar> {
    let of_barrier = barrier.map(|barrier| ("cost/barrier", barrier.step..=barrier.step));
    let mut rows: Vec<(&str, Totals)> = Vec::new();
    for (key, steps) in of_barrier.into_iter().chain([frame_of(analysis, step, last_step)]) {
        let [totals, without_bits] = analysis.compression.compare(steps);
        rows.push((key, totals));
        if without_bits != totals {
            rows.push(("cost/without", without_bits));
        }
    }
    let words = PICTURES.of(analysis.scenario.locale);
    let longest = rows.iter().map(|row| row.1.bytes()).fold(1, u64::max);
    // Scaled down first, so that no product overflows.
    let unit = longest.div_ceil(1 << 32);
    let share = |cost: Cost| (cost.bytes().div_ceil(unit) * 1000).div_ceil(longest.div_ceil(unit)) as u32;
    let bar = |(key, totals): (&'static str, Totals)| {
        let cost = totals.cost();
        let values = [
            ("bytes", cost.bytes().into()),
            ("metadata", cost.metadata.into()),
            ("read", cost.pixels_read.into()),
            ("written", cost.pixels_written.into()),
            ("drains", totals.drains.into()),
        ];
        Bar {
            label: words.text(key),
            is_baseline: key == "cost/without",
            parts: [totals.of_passes, totals.of_clears, totals.of_draws].map(share),
            amount: compression::cost(words, cost).plain(),
            detail: words.sentence("cost/detail", &values).plain(),
        }
    };
    rows.into_iter().map(bar).collect()
}
