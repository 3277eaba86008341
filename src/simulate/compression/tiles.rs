//! The tiles of one subresource, as rectangles: the cost follows the draws, not the size of the target.

use std::ops::Range;
use std::rc::Rc;

use crate::d3d12::{Encodings, TILE};
use crate::finding::Limits;
use crate::simulate::RangeMap;

/// A copied rectangle stays in memory, so the budget of work bounds memory too.
const WORK_PER_COPY: usize = 8;

/// In pixels or in tiles.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Rect {
    pub x: Range<u32>,
    pub y: Range<u32>,
}

impl Rect {
    pub fn of_size([width, height]: [u32; 2]) -> Self {
        Self { x: 0..width, y: 0..height }
    }

    /// The part of X, Y, width and height that lies within `size`.
    pub fn clipped([x, y, width, height]: [i64; 4], size: [u32; 2]) -> Self {
        let side = |start: i64, length: i64, most: u32| {
            let [start, end] = [start, start.saturating_add(length.max(0))].map(|at| at.clamp(0, most.into()) as u32);
            start..end
        };
        let rect = Self { x: side(x, width, size[0]), y: side(y, height, size[1]) };
        if rect.area() == 0 { Self::default() } else { rect }
    }

    pub fn area(&self) -> u64 {
        self.x.len() as u64 * self.y.len() as u64
    }

    /// The squares of this side that it touches.
    pub fn in_units(&self, unit: u32) -> Self {
        Self { x: self.x.start / unit..self.x.end.div_ceil(unit), y: self.y.start / unit..self.y.end.div_ceil(unit) }
    }

    pub fn tiles(&self) -> Self {
        self.in_units(TILE)
    }
}

#[derive(Clone, Debug)]
struct Row(RangeMap<Encodings>);

impl PartialEq for Row {
    fn eq(&self, other: &Self) -> bool {
        self.0.runs(self.0.all()).eq(other.0.runs(other.0.all()))
    }
}

/// Bands of equal rows, each a list of runs.
#[derive(Clone, Debug)]
pub(super) struct Patchwork {
    rows: RangeMap<Row>,
    /// How many tiles hold each set of encodings. There are never more than a few sets.
    census: Vec<(Encodings, u64)>,
    /// The draws that changed it since it was last uniform.
    draws: usize,
}

#[derive(Clone, Debug)]
pub(super) enum Tiles {
    Uniform(Encodings),
    /// Shared between array slices until one of them is drawn to.
    Mixed(Rc<Patchwork>),
}

/// Slices that were drawn to apart are not compared again: that would cost more than it saves.
impl PartialEq for Tiles {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Uniform(own), Self::Uniform(other)) => own == other,
            (Self::Mixed(own), Self::Mixed(other)) => Rc::ptr_eq(own, other),
            _ => false,
        }
    }
}

impl Default for Tiles {
    fn default() -> Self {
        Self::Uniform(Encodings::empty())
    }
}

impl Tiles {
    pub fn union(&self) -> Encodings {
        match self {
            Self::Uniform(encodings) => *encodings,
            Self::Mixed(patchwork) => patchwork.census.iter().map(|entry| entry.0).collect(),
        }
    }

    /// The tiles that hold any of the encodings, of `total`.
    pub fn count(&self, any_of: Encodings, total: u64) -> u64 {
        match self {
            Self::Uniform(encodings) => total * u64::from(encodings.intersects(any_of)),
            Self::Mixed(patchwork) => {
                patchwork.census.iter().filter(|entry| entry.0.intersects(any_of)).map(|entry| entry.1).sum()
            }
        }
    }

    /// Gives these tiles of `all` the encodings, and returns the work done.
    pub fn paint(&mut self, rect: &Rect, all: &Rect, encodings: Encodings) -> usize {
        if rect == all {
            *self = Self::Uniform(encodings);
        } else if let Self::Uniform(old) = *self
            && old != encodings
            && rect.area() > 0
        {
            let rows = RangeMap::new(all.y.end, Row(RangeMap::new(all.x.end, old)));
            *self = Self::Mixed(Rc::new(Patchwork { rows, census: vec![(old, all.area())], draws: 0 }));
        }
        if rect.area() == 0 { 0 } else { self.change(rect, &|_| encodings) }
    }

    /// Takes the encodings out of every tile, and returns the work done.
    pub fn remove(&mut self, all: &Rect, removed: Encodings) -> usize {
        match self {
            Self::Mixed(patchwork)
                if patchwork.census.iter().any(|entry| entry.0 - removed != patchwork.census[0].0 - removed) =>
            {
                if self.union().intersects(removed) { self.change(all, &|old| old - removed) } else { 0 }
            }
            _ => {
                *self = Self::Uniform(self.union() - removed);
                0
            }
        }
    }

    fn change(&mut self, rect: &Rect, change: &dyn Fn(Encodings) -> Encodings) -> usize {
        let Self::Mixed(shared) = self else { return 0 };
        let mut work = if Rc::strong_count(shared) > 1 { WORK_PER_COPY * shared.rectangles() } else { 0 };
        let Patchwork { rows, census, draws } = Rc::make_mut(shared);
        let (mut has_changed, bands, mut longest) = (false, rows.run_count(), 0);
        let band_work = rows.update(rect.y.clone(), |band, row| {
            work += row.0.run_count() / 4;
            longest = longest.max(row.0.run_count());
            work += row.0.update(rect.x.clone(), |run, tile| {
                let (old, new, count) = (*tile, change(*tile), band.len() as u64 * run.len() as u64);
                if old != new {
                    census.iter_mut().filter(|entry| entry.0 == old).for_each(|entry| entry.1 -= count);
                    match census.iter_mut().find(|entry| entry.0 == new) {
                        Some(entry) => entry.1 += count,
                        None => census.push((new, count)),
                    }
                    (*tile, has_changed) = (new, true);
                }
            });
        });
        work += WORK_PER_COPY * longest * rows.run_count().saturating_sub(bands);
        *draws += usize::from(has_changed);
        census.retain(|entry| entry.1 > 0);
        if let [(only, _)] = census[..] {
            *self = Self::Uniform(only);
        }
        work + band_work
    }

    /// Any `Limits::RECTANGLES` draws fit, and more as long as they merge. Counting is dear, so it is done only now
    /// and then.
    pub fn is_past_limit(&self) -> bool {
        matches!(self, Self::Mixed(patchwork)
            if patchwork.draws > Limits::RECTANGLES
                && patchwork.draws % 64 == 1
                && patchwork.rectangles() > Limits::RECTANGLES)
    }
}

impl Patchwork {
    fn rectangles(&self) -> usize {
        self.rows.runs(self.rows.all()).map(|(_, row)| row.0.run_count()).sum()
    }
}
