//! One tile and its neighbours, magnified until the pixels and the notes can be seen.

use super::{Image, Panel};
use crate::d3d12::TILE;
use crate::simulate::compression::{Rect, Snapshot};
use crate::wording::{Wording, compression::tile_kind};

const ZOOM: u32 = 7;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Loupe {
    /// A strip of the subresource, one tile high.
    pub pixels: Rect,
}

impl Loupe {
    /// About `width` wide on screen, with the tile as near to its middle as the edges allow.
    pub fn around(snapshot: &Snapshot, [column, row]: [u32; 2], width: u32) -> Self {
        let [columns, rows] = snapshot.level.size;
        let length = width.div_ceil(ZOOM).clamp(1, columns);
        let left = (column * TILE + TILE / 2).saturating_sub(length / 2).min(columns - length);
        Self { pixels: Rect { x: left..left + length, y: row * TILE..(row * TILE + TILE).min(rows) } }
    }

    /// Where there is most to see: a tile whose neighbour is of another kind or, failing that, holds another
    /// draw. Tiles near the middle row come first.
    pub fn telling_tile(snapshot: &Snapshot) -> [u32; 2] {
        let (mut best, middle) = (None, snapshot.level.size.map(|side| side / 2 / TILE));
        snapshot.borders(&mut |[column, row]| {
            let [left, right] = [column, column + 1].map(|column| snapshot.patch([column * TILE, row * TILE]));
            let sameness = (tile_kind(left) == tile_kind(right), snapshot.intended(left) == snapshot.intended(right));
            let candidate =
                (sameness, row.abs_diff(middle[1]), [column + u32::from(right.is_marked || right.is_swept), row]);
            if sameness != (true, true) && best.is_none_or(|best| candidate < best) {
                best = Some(candidate);
            }
        });
        best.map_or(middle, |best| best.2)
    }

    pub fn size(&self) -> [u32; 2] {
        [&self.pixels.x, &self.pixels.y].map(|side| side.len() as u32 * ZOOM)
    }

    pub fn image(&self, snapshot: &Snapshot, panel: Panel) -> Image {
        Image::of_part(snapshot, panel, &self.pixels, self.size())
    }

    /// What the metadata says of each tile that is mostly in view: its middle on screen, a word, and whether the
    /// tile's colour is a faint one.
    pub fn notes(&self, snapshot: &Snapshot, words: Wording<'_>) -> Vec<(u32, &'static str, bool)> {
        let Rect { x, y } = &self.pixels;
        let is_in_view = |left: &u32| left + 1 >= x.start && left + TILE <= x.end + 1;
        let note = |left: u32| {
            let patch = snapshot.patch([left, y.start]);
            let word = words.text(&["word/", tile_kind(patch)].concat());
            ((left + TILE / 2 - x.start) * ZOOM, word, patch.encodings.is_empty())
        };
        self.pixels.tiles().x.map(|column| column * TILE).filter(is_in_view).map(note).collect()
    }
}
