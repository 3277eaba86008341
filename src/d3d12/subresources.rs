//! Mips, array slices and planes.

use std::ops::Range;

use rustc_hash::FxHashMap;

/// A run of subresources in tracking order: by plane, then mip, then slice. Unlike Direct3D's own numbering, this
/// keeps any box of subresources to a few runs however long the array is.
pub type Slots = Range<u32>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    pub mips: u32,
    pub slices: u32,
    pub planes: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Subresource {
    pub mip: u32,
    pub slice: u32,
    pub plane: u32,
}

/// Every subresource between two corners, both included.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct SubresourceBox {
    pub first: Subresource,
    pub last: Subresource,
}

impl Shape {
    pub const SINGLE: Self = Self { mips: 1, slices: 1, planes: 1 };

    pub fn count(self) -> u32 {
        self.mips * self.slices * self.planes
    }

    pub fn all(self) -> Slots {
        0..self.count()
    }

    pub fn whole(self) -> SubresourceBox {
        let last = Subresource { mip: self.mips - 1, slice: self.slices - 1, plane: self.planes - 1 };
        SubresourceBox { first: Subresource::default(), last }
    }

    /// The subresource with this Direct3D index.
    #[inline]
    pub fn at_index(self, index: u32) -> Subresource {
        let row = index / self.mips;
        Subresource { mip: index % self.mips, slice: row % self.slices, plane: row / self.slices }
    }

    pub fn index_of(self, at: Subresource) -> u32 {
        at.mip + (at.slice + at.plane * self.slices) * self.mips
    }

    pub fn at_slot(self, slot: u32) -> Subresource {
        let row = slot / self.slices;
        Subresource { mip: row % self.mips, slice: slot % self.slices, plane: row / self.mips }
    }

    pub fn slot_of(self, at: Subresource) -> u32 {
        at.slice + (at.mip + at.plane * self.mips) * self.slices
    }

    /// The fewest runs that cover the box, in ascending order.
    #[inline]
    pub fn slots(self, SubresourceBox { first, last }: SubresourceBox) -> impl Iterator<Item = Slots> {
        let (mut next, end) = (self.slot_of(first), self.slot_of(last) + 1);
        std::iter::from_fn(move || {
            let start = Some(next).filter(|&start| start < end)?;
            // A single subresource is by far the commonest choice after the whole resource.
            let (run_end, following) = if end - start == 1 || end - start == self.count() {
                (end, end)
            } else {
                self.run_from(start, first, last)
            };
            next = following;
            Some(start..run_end)
        })
    }

    /// The end of the run of a box that begins at `start`, and where the next run begins.
    #[inline(never)]
    fn run_from(self, start: u32, first: Subresource, last: Subresource) -> (u32, u32) {
        let joins_mips = first.slice == 0 && last.slice + 1 == self.slices;
        let joins_planes = joins_mips && first.mip == 0 && last.mip + 1 == self.mips;
        let start = self.at_slot(start);
        let mip = if joins_mips { last.mip } else { start.mip };
        let plane = if joins_planes { last.plane } else { start.plane };
        let following = if mip < last.mip {
            Subresource { mip: mip + 1, ..start }
        } else {
            Subresource { plane: plane + 1, ..first }
        };
        (self.slot_of(Subresource { mip, slice: last.slice, plane }) + 1, self.slot_of(following))
    }

    /// The run as boxes, in ascending order.
    pub fn boxes(self, mut slots: Slots) -> impl Iterator<Item = SubresourceBox> {
        std::iter::from_fn(move || {
            let left = slots.end.checked_sub(slots.start).filter(|&left| left > 0)?;
            let first = self.at_slot(slots.start);
            let plane = self.mips * self.slices;
            let taken = if first.slice > 0 || left < self.slices {
                left.min(self.slices - first.slice)
            } else if first.mip > 0 || left < plane {
                (left / self.slices).min(self.mips - first.mip) * self.slices
            } else {
                left / plane * plane
            };
            slots.start += taken;
            Some(SubresourceBox { first, last: self.at_slot(slots.start - 1) })
        })
    }

    /// Ascending runs, each with a value, as few boxes: the same slices of neighbouring mips are joined.
    pub fn few_boxes<T: Copy + PartialEq>(self, parts: impl Iterator<Item = (Slots, T)>) -> Vec<(SubresourceBox, T)> {
        let mut runs: Vec<(Slots, T)> = Vec::new();
        for (slots, value) in parts {
            match runs.last_mut() {
                Some(last) if last.0.end == slots.start && last.1 == value => last.0.end = slots.end,
                _ => runs.push((slots, value)),
            }
        }
        let mut joined: Vec<(SubresourceBox, T)> = Vec::new();
        let mut ending_at = FxHashMap::default();
        for (slots, value) in runs {
            for part in self.boxes(slots) {
                let key = |mip| (mip, part.first.slice, part.last.slice, part.first.plane, part.last.plane);
                let above: Option<usize> = ending_at.remove(&key(part.first.mip));
                let index = above.filter(|&index| joined[index].1 == value).unwrap_or_else(|| {
                    joined.push((part, value));
                    joined.len() - 1
                });
                joined[index].0.last = part.last;
                ending_at.insert(key(part.last.mip + 1), index);
            }
        }
        joined
    }
}

impl SubresourceBox {
    pub fn single(at: Subresource) -> Self {
        Self { first: at, last: at }
    }

    pub fn intersection(self, other: Self) -> Option<Self> {
        let corner = |a: Subresource, b: Subresource, pick: fn(u32, u32) -> u32| Subresource {
            mip: pick(a.mip, b.mip),
            slice: pick(a.slice, b.slice),
            plane: pick(a.plane, b.plane),
        };
        let (first, last) = (corner(self.first, other.first, u32::max), corner(self.last, other.last, u32::min));
        (first.mip <= last.mip && first.slice <= last.slice && first.plane <= last.plane)
            .then_some(Self { first, last })
    }

    pub fn contains(self, at: Subresource) -> bool {
        self.intersection(Self::single(at)).is_some()
    }
}
