//! What happened to each target, for the pictures and the costs.

use std::ops::RangeInclusive;

use super::{Cost, Rect};
use crate::d3d12::{Encodings, Passes, SubresourceBox, Usage};
use crate::finding::ResourceId;
use crate::scenario::Color;

/// What a write leaves in the pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ink {
    Clear(Color),
    Draw(Color),
    /// From a copy, a resolve or unordered access. The model does not know the values.
    Foreign,
    Undefined,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Action {
    Write {
        pixels: Rect,
        ink: Ink,
        /// What the tiles that it touches hold afterwards. `None` if it goes past the metadata.
        encodings: Option<Encodings>,
        /// It marks the tiles and writes no pixel.
        is_fast: bool,
    },
    Barrier {
        /// After a faulty barrier this is more than its passes remove.
        removed: Encodings,
    },
    Access {
        usage: Usage,
        understood: Encodings,
        /// The tiles that hold anything else.
        garbled: u64,
    },
}

/// What an action took.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Effort {
    pub passes: Passes,
    /// The tiles that it wrote, marked or decompressed.
    pub tiles: u64,
    pub cost: Cost,
}

impl Effort {
    pub(super) fn times(self, count: u64) -> Self {
        Self { tiles: self.tiles * count, cost: self.cost.times(count), ..self }
    }

    fn add(&mut self, other: Self) {
        self.passes |= other.passes;
        self.tiles += other.tiles;
        self.cost += other.cost;
    }
}

/// One action on some array slices of one mip and plane.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Event {
    pub step: u32,
    pub resource: ResourceId,
    pub subresources: SubresourceBox,
    pub action: Action,
    pub effort: Effort,
    /// What it would have taken with no `PRESERVE` bit anywhere in the scenario.
    pub without_bits: Effort,
    /// No tile holds an encoding afterwards.
    pub leaves_plain: bool,
}

impl Event {
    /// What some events took together, with the bits and without them.
    pub fn sum<'e>(events: impl IntoIterator<Item = &'e Self>) -> [Effort; 2] {
        let mut sums = [Effort::default(); 2];
        for event in events {
            sums[0].add(event.effort);
            sums[1].add(event.without_bits);
        }
        sums
    }
}

/// The sum over some steps.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Totals {
    /// Each pass counts once for each barrier and resource.
    pub passes: u64,
    /// The colour passes among them, each of which drains the pipeline and flushes its caches.
    pub drains: u64,
    pub of_passes: Cost,
    pub of_clears: Cost,
    pub of_draws: Cost,
}

impl Totals {
    fn of(events: &[Event], effort: fn(&Event) -> Effort) -> Self {
        let mut totals = Self::default();
        for group in events.chunk_by(|a, b| (a.step, a.resource) == (b.step, b.resource)) {
            let passes: Passes = group.iter().map(|event| effort(event).passes).collect();
            totals.passes += u64::from(passes.bits().count_ones());
            totals.drains += u64::from((passes & Passes::COLOR).bits().count_ones());
            for event in group {
                *match event.action {
                    Action::Barrier { .. } => &mut totals.of_passes,
                    Action::Write { ink: Ink::Clear(_), .. } => &mut totals.of_clears,
                    _ => &mut totals.of_draws,
                } += effort(event).cost;
            }
        }
        totals
    }

    pub fn cost(&self) -> Cost {
        let mut cost = self.of_passes;
        cost += self.of_clears;
        cost += self.of_draws;
        cost
    }

    /// Touched by passes, clears and draws together.
    pub fn bytes(&self) -> u64 {
        self.cost().bytes()
    }
}

/// Empty after `check`.
#[derive(Debug, Default)]
pub struct Record {
    /// In the order of their steps.
    pub(super) events: Vec<Event>,
}

impl Record {
    pub fn events(&self, steps: RangeInclusive<u32>) -> &[Event] {
        let rest = &self.events[self.events.partition_point(|event| event.step < *steps.start())..];
        &rest[..rest.partition_point(|event| event.step <= *steps.end())]
    }

    /// Of the whole scenario.
    pub fn totals(&self) -> Totals {
        Totals::of(&self.events, |event| event.effort)
    }

    /// Of these steps as they are, and as they would be with no `PRESERVE` bit anywhere.
    pub fn compare(&self, steps: RangeInclusive<u32>) -> [Totals; 2] {
        let events = self.events(steps);
        [Totals::of(events, |event| event.effort), Totals::of(events, |event| event.without_bits)]
    }
}
