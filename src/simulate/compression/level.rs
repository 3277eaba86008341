//! The array slices of one mip and plane, which share their size and metadata, and what work on them costs.

use std::ops::{AddAssign, Range};

use super::Rect;
use crate::d3d12::{Description, Encodings, Metadata, Passes, Slots, Subresource, SubresourceBox, TILE};
use crate::scenario::Declaration;

/// Bytes touched. Padding, ESRAM and caches are left out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cost {
    /// Read and written.
    pub metadata: u64,
    pub pixels_read: u64,
    pub pixels_written: u64,
    /// The true figure depends on how well the image compresses, and may be less.
    pub is_upper_bound: bool,
}

impl Cost {
    pub fn bytes(self) -> u64 {
        self.metadata.saturating_add(self.pixels_read).saturating_add(self.pixels_written)
    }

    pub(super) fn times(self, count: u64) -> Self {
        let [metadata, pixels_read, pixels_written] =
            [self.metadata, self.pixels_read, self.pixels_written].map(|bytes| bytes.saturating_mul(count));
        Self { metadata, pixels_read, pixels_written, ..self }
    }
}

impl AddAssign for Cost {
    fn add_assign(&mut self, other: Self) {
        self.metadata = self.metadata.saturating_add(other.metadata);
        self.pixels_read = self.pixels_read.saturating_add(other.pixels_read);
        self.pixels_written = self.pixels_written.saturating_add(other.pixels_written);
        self.is_upper_bound = self.is_upper_bound || other.is_upper_bound;
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Level {
    pub mip: u32,
    pub plane: u32,
    pub metadata: Metadata,
    /// In pixels.
    pub size: [u32; 2],
    /// The depth of a volume. Every command treats its layers alike.
    pub layers: u32,
    samples: u32,
    sample_bytes: u32,
}

impl Level {
    pub fn new(description: &Description, metadata: Metadata, Subresource { mip, plane, .. }: Subresource) -> Self {
        let [width, height, layers] = description.mip_size(mip).map(|side| side.min(Description::MAX_SIDE) as u32);
        let sample_bytes = match (description.format.has_stencil(), plane) {
            (true, 0) => 4,
            (true, _) => 1,
            (false, _) => description.format.bits.div_ceil(8),
        };
        let samples = description.samples.clamp(1, 32) as u32;
        Self { mip, plane, metadata: metadata.on_plane(plane), size: [width, height], layers, samples, sample_bytes }
    }

    /// Cuts a run of subresources where the mip or plane changes.
    pub(super) fn split(
        declaration: &Declaration,
        metadata: Metadata,
        mut slots: Slots,
    ) -> impl Iterator<Item = (Self, Slots)> {
        std::iter::from_fn(move || {
            let at = declaration.shape.at_slot(slots.clone().next()?);
            let taken = slots.start..slots.end.min(slots.start + declaration.shape.slices - at.slice);
            slots.start = taken.end;
            Some((Self::new(&declaration.description, metadata, at), taken))
        })
    }

    pub(super) fn subresources(&self, slices: Range<u32>) -> SubresourceBox {
        let at = |slice| Subresource { mip: self.mip, slice, plane: self.plane };
        SubresourceBox { first: at(slices.start), last: at(slices.end - 1) }
    }

    pub fn pixels(&self) -> Rect {
        Rect::of_size(self.size)
    }

    /// In one layer.
    pub fn tile_count(&self) -> u64 {
        self.pixels().tiles().area()
    }

    fn pixel_bytes(&self) -> u64 {
        u64::from(self.sample_bytes * self.samples)
    }

    fn tile_bytes(&self) -> u64 {
        u64::from(TILE * TILE) * self.pixel_bytes()
    }

    /// The size of the metadata that records these encodings, FMask aside.
    fn metadata_bytes(&self, encodings: Encodings) -> u64 {
        let sizes = [
            (Encodings::FAST_CLEAR | Encodings::FMASK, self.tile_count().div_ceil(2)),
            (Encodings::DCC, (self.tile_count() * self.tile_bytes()).div_ceil(256)),
            (Encodings::HTILE, self.tile_count() * 4),
        ];
        sizes.iter().filter(|size| size.0.intersects(encodings)).map(|size| size.1).sum()
    }

    pub(super) fn fast_clear_cost(&self, encodings: Encodings) -> Cost {
        Cost { metadata: self.metadata_bytes(encodings), ..Cost::default() }
    }

    /// A compressed draw is counted like a plain one, since its saving depends on the image.
    pub(super) fn write_cost(&self, pixels: &Rect, encodings: Encodings) -> Cost {
        let pixels_written = pixels.area() * self.pixel_bytes();
        Cost { pixels_written, is_upper_bound: !encodings.is_empty(), ..Cost::default() }
    }

    /// Of one pass that changes so many tiles, of which `cleared` lose their fast clear.
    pub(super) fn pass_cost(&self, pass: Passes, changed: u64, cleared: u64) -> Cost {
        let scan = |encodings| self.metadata_bytes(encodings) * if changed > 0 { 2 } else { 1 };
        let fmask = 2 * changed * u64::from(TILE * TILE) * if self.samples > 4 { 4 } else { 1 };
        let pixels = changed * self.tile_bytes();
        let (metadata, pixels_read, pixels_written) = match pass {
            Passes::FAST_CLEAR_ELIMINATE => (scan(Encodings::FAST_CLEAR), 0, pixels),
            Passes::FMASK_DECOMPRESS => (scan(Encodings::FMASK) + fmask, 0, cleared * self.tile_bytes()),
            Passes::DCC_DECOMPRESS => (scan(Encodings::DCC), pixels, pixels),
            Passes::MSAA_COLOR_EXPAND => (fmask, pixels, pixels),
            Passes::RESUMMARIZE => {
                (self.metadata_bytes(Encodings::HTILE), self.pixels().area() * self.pixel_bytes(), 0)
            }
            _ => (scan(Encodings::HTILE), pixels, pixels),
        };
        let is_upper_bound = changed > 0 && pass != Passes::FAST_CLEAR_ELIMINATE;
        Cost { metadata, pixels_read, pixels_written, is_upper_bound }
    }
}
