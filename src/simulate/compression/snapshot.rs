//! One subresource at one step: what was drawn, what the metadata says and what memory holds.
//!
//! The record is replayed on a grid whose lines are the edges of the draws, so the cost does not depend on the size
//! of the target.

use super::{Action, Event, Ink, Level, Record, Rect};
use crate::d3d12::{Encodings, Subresource, TILE, choices};
use crate::finding::ResourceId;
use crate::scenario::Scenario;
use crate::validate::compression::metadata_of;

/// Past this many visits to patches, or patches, the grid is made coarser.
const MOST_VISITS: u64 = 4_000_000;
const MOST_PATCHES: u64 = 150_000;

/// A write, as far as it is still to be seen.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stroke {
    /// 0 for creation.
    pub step: u32,
    pub ink: Ink,
    pub pixels: Rect,
}

/// Pixels that share one history.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Patch {
    pub encodings: Encodings,
    /// The metadata says "cleared", and nothing has been drawn since.
    pub is_marked: bool,
    /// A pass of this very step changed it.
    pub is_swept: bool,
    intended: u32,
    memory: u32,
}

choices! {
    /// What a client gets from a patch.
    pub enum Seen {
        Intended = "intended",
        OldMemory = "old-memory",
        /// Encoded data, taken for pixels.
        Noise = "noise",
        /// Some samples fetch the wrong fragment.
        Speckles = "speckles",
    }
}

impl Patch {
    fn encode(&mut self, encodings: Encodings, is_marked: bool) {
        (self.encodings, self.is_marked) = (encodings, is_marked);
        if encodings.is_empty() {
            self.memory = self.intended;
        }
    }

    pub fn seen(&self, understood: Encodings) -> Seen {
        let missed = self.encodings - understood;
        if missed.is_empty() {
            Seen::Intended
        } else if missed.contains(Encodings::FAST_CLEAR) || (self.is_marked && missed.intersects(Encodings::HTILE)) {
            Seen::OldMemory
        } else if missed.intersects(Encodings::DCC | Encodings::HTILE) {
            Seen::Noise
        } else {
            Seen::Speckles
        }
    }
}

/// The lines of the grid along one side.
#[derive(Debug)]
struct Axis {
    unit: u32,
    /// For each unit, and for the far edge, how many lines lie at or before it, less one.
    ranks: Vec<u32>,
}

impl Axis {
    fn new(length: u32, unit: u32, edges: &mut dyn Iterator<Item = u32>) -> Self {
        let mut ranks = vec![0; length.div_ceil(unit) as usize + 1];
        let last = ranks.len() - 1;
        edges.chain([last as u32]).for_each(|edge| ranks[(edge as usize).min(last)] = 1);
        ranks[0] = 0;
        (1..=last).for_each(|index| ranks[index] += ranks[index - 1]);
        Self { unit, ranks }
    }

    fn count(&self) -> usize {
        self.rank(u32::MAX)
    }

    fn rank(&self, units: u32) -> usize {
        self.ranks[(units as usize).min(self.ranks.len() - 1)] as usize
    }

    fn patch_at(&self, pixel: u32) -> usize {
        self.rank(pixel / self.unit).min(self.count() - 1)
    }
}

#[derive(Debug)]
pub struct Snapshot {
    pub level: Level,
    strokes: Vec<Stroke>,
    axes: [Axis; 2],
    patches: Vec<Patch>,
}

impl Record {
    /// What has happened to one subresource once `step` has run, latest first.
    pub fn history(&self, resource: ResourceId, at: Subresource, step: u32) -> impl Iterator<Item = &Event> {
        let past = self.events(0..=step).iter().rev();
        past.filter(move |event| event.resource == resource && event.subresources.contains(at))
    }

    pub fn snapshot(&self, scenario: &Scenario, resource: ResourceId, at: Subresource, step: u32) -> Snapshot {
        let declaration = &scenario[resource];
        let level = Level::new(&declaration.description, metadata_of(scenario, declaration), at);
        // Nothing shows of what came before a full write, once all of that write has reached memory.
        let (mut events, mut has_been_plain) = (Vec::new(), false);
        for event in self.history(resource, at, step) {
            has_been_plain |= event.leaves_plain && event.step < step;
            match &event.action {
                Action::Access { .. } => {}
                Action::Barrier { removed } if removed.is_empty() => {}
                Action::Barrier { .. } => events.push(event),
                Action::Write { pixels, encodings, .. } => {
                    events.push(event);
                    if has_been_plain && encodings.is_some() && *pixels == level.pixels() {
                        break;
                    }
                }
            }
        }
        events.reverse();
        let mut snapshot = Snapshot::blank(level, &events);
        events.iter().for_each(|event| snapshot.replay(event, step));
        snapshot
    }
}

/// The pixels that an event changes, and the whole tiles around them.
fn reach(event: &Event, level: &Level) -> [Rect; 2] {
    let pixels = if let Action::Write { pixels, .. } = &event.action { pixels.clone() } else { level.pixels() };
    let Rect { x, y } = pixels.tiles();
    [pixels, Rect { x: x.start * TILE..x.end * TILE, y: y.start * TILE..y.end * TILE }]
}

impl Snapshot {
    fn blank(level: Level, events: &[&Event]) -> Self {
        let strokes = vec![Stroke { step: 0, ink: Ink::Undefined, pixels: level.pixels() }];
        let mut unit = 1;
        loop {
            let axes = [0, 1].map(|axis| {
                let rects = events.iter().flat_map(|event| reach(event, &level)).map(|rect| rect.in_units(unit));
                let sides = rects.map(|rect| if axis == 0 { rect.x } else { rect.y });
                Axis::new(level.size[axis], unit, &mut sides.flat_map(|side| [side.start, side.end]))
            });
            let count = axes[0].count() * axes[1].count();
            let visits: u64 = events.iter().map(|event| span(&axes, &reach(event, &level)[1]).area()).sum();
            if count <= 64 || (visits <= MOST_VISITS && count as u64 <= MOST_PATCHES) {
                return Self { level, strokes, axes, patches: vec![Patch::default(); count] };
            }
            unit = (unit * 2).max(TILE);
        }
    }

    fn replay(&mut self, event: &Event, step: u32) {
        let [pixels, tiles] = reach(event, &self.level);
        match event.action {
            Action::Write { ink, encodings, is_fast, .. } => {
                let stroke = self.strokes.len() as u32;
                self.change(&pixels, &|patch| {
                    patch.intended = stroke;
                    patch.memory = if encodings.is_none() { stroke } else { patch.memory };
                });
                self.strokes.push(Stroke { step: event.step, ink, pixels });
                if let Some(encodings) = encodings {
                    self.change(&tiles, &|patch| patch.encode(encodings, is_fast));
                }
            }
            Action::Barrier { removed } => self.change(&tiles, &|patch| {
                if patch.encodings.intersects(removed) {
                    let stays_marked = (patch.encodings - removed).contains(Encodings::FAST_CLEAR);
                    patch.encode(patch.encodings - removed, stays_marked);
                    patch.is_swept = event.step == step;
                }
            }),
            Action::Access { .. } => {}
        }
    }

    fn change(&mut self, pixels: &Rect, change: &dyn Fn(&mut Patch)) {
        let (Rect { x, y }, width) = (span(&self.axes, pixels), self.axes[0].count());
        for row in y {
            self.patches[row as usize * width..][x.start as usize..x.end as usize].iter_mut().for_each(change);
        }
    }

    /// False where there were so many draws that neighbouring tiles had to be merged.
    pub fn is_exact(&self) -> bool {
        self.axes[0].unit <= TILE
    }

    pub fn is_written(&self) -> bool {
        self.patches.iter().any(|patch| self.intended(patch).ink != Ink::Undefined)
    }

    pub fn patch(&self, [x, y]: [u32; 2]) -> &Patch {
        &self.patches[self.axes[1].patch_at(y) * self.axes[0].count() + self.axes[0].patch_at(x)]
    }

    pub fn intended(&self, patch: &Patch) -> &Stroke {
        &self.strokes[patch.intended as usize]
    }

    pub fn memory(&self, patch: &Patch) -> &Stroke {
        &self.strokes[patch.memory as usize]
    }

    /// For each upright line of the grid, the tiles to its left: one in the middle of each band.
    pub fn borders(&self, visit: &mut dyn FnMut([u32; 2])) {
        let (columns, rows) = (self.tile_counts(0), self.tile_counts(1));
        let mut top = 0;
        for &height in rows.iter().filter(|&&height| height > 0) {
            let mut left = 0;
            for &width in columns.iter().filter(|&&width| width > 0) {
                if left > 0 {
                    visit([left - 1, top + height / 2]);
                }
                left += width;
            }
            top += height;
        }
    }

    /// How many tiles begin in each column or row of patches.
    fn tile_counts(&self, axis: usize) -> Vec<u32> {
        let mut counts = vec![0; self.axes[axis].count()];
        (0..self.level.size[axis]).step_by(TILE as usize).for_each(|at| counts[self.axes[axis].patch_at(at)] += 1);
        counts
    }

    /// Each patch in which tiles begin, with their number.
    pub fn tiles(&self, visit: &mut dyn FnMut(&Patch, u64)) {
        let (columns, rows) = (self.tile_counts(0), self.tile_counts(1));
        for (index, patch) in self.patches.iter().enumerate() {
            let count = columns[index % columns.len()] * rows[index / columns.len()];
            if count > 0 {
                visit(patch, count.into());
            }
        }
    }
}

/// The patches under some pixels.
fn span([columns, rows]: &[Axis; 2], pixels: &Rect) -> Rect {
    let Rect { x, y } = pixels.in_units(columns.unit);
    let ranks = |axis: &Axis, side: std::ops::Range<u32>| axis.rank(side.start) as u32..axis.rank(side.end) as u32;
    Rect { x: ranks(columns, x), y: ranks(rows, y) }
}
