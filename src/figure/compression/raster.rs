//! The pixels of the three pictures. The cost follows the size on screen, never that of the target.

use crate::d3d12::{Encodings, Surface, TILE};
use crate::scenario::Color;
use crate::simulate::compression::{Ink, Level, Patch, Rect, Seen, Snapshot, Stroke};
use crate::wording::compression::tile_kind;

pub type Rgba = [u8; 4];

/// Tiles, and pixels too, are drawn apart from each other from this size on screen.
const LEAST_PITCH: u32 = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Panel {
    Drawn,
    Metadata,
    /// By a client that understands these encodings.
    Sampled(Encodings),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Image {
    pub size: [u32; 2],
    /// Row by row.
    pub pixels: Vec<Rgba>,
}

/// The size at which to show a level within `room`: in proportion, and with tiles of whole pixels where they show.
pub fn fit(level: &Level, room: [u32; 2]) -> [u32; 2] {
    const LEAST_SIDE: u32 = 16;
    let [width, height] = level.size;
    let widest = room[0].min(room[1] * width / height);
    let pitch = widest * TILE / width;
    let shown = if pitch >= LEAST_PITCH { pitch * width / TILE } else { widest };
    [shown, (shown * height / width).max(room[1] * u32::from(shown == 0))].map(|side| side.max(LEAST_SIDE))
}

/// The colour of a kind of tile. The plain ones are faint, so that they suit both themes; the others bear white text.
pub(super) fn tile_color(kind: &str) -> Rgba {
    match kind {
        "cleared" => [16, 134, 92, 255],
        "key" => [18, 124, 146, 255],
        "dcc" => [134, 82, 202, 255],
        "fmask" => [190, 62, 134, 255],
        "fragments" => [140, 112, 14, 255],
        "depth" => [52, 104, 190, 255],
        "stencil" => [176, 90, 16, 255],
        "swept" => [26, 158, 110, 90],
        _ => [127, 136, 151, 70],
    }
}

fn rgb(color: Color) -> Rgba {
    match color {
        Color::Black => [14, 15, 18, 255],
        Color::White => [255, 255, 255, 255],
        Color::Transparent => [0, 0, 0, 0],
        Color::Red => [224, 62, 62, 255],
        Color::Green => [62, 174, 92, 255],
        Color::Blue => [66, 133, 224, 255],
        Color::Orange => [247, 152, 42, 255],
        Color::Yellow => [248, 214, 66, 255],
        Color::Grey => [138, 144, 154, 255],
    }
}

fn grey(value: u8) -> Rgba {
    [value, value, value, 255]
}

/// The same for the same place, every time.
fn scramble(x: u32, y: u32) -> u32 {
    let mixed = (x.wrapping_mul(0x9E37_79B1) ^ y.wrapping_mul(0x85EB_CA6B)).wrapping_add(0x1656_67B1);
    (mixed ^ mixed >> 15).wrapping_mul(0x2C1B_3C6D) >> 16
}

/// One pixel on screen, along one side.
#[derive(Clone, Copy)]
struct Sample {
    /// Places the checks, stripes and noise: by the screen, or by the pixels where those are large.
    grain: u32,
    /// The pixels of the target under it and under its two neighbours.
    previous: u32,
    own: u32,
    next: u32,
}

impl Image {
    /// The whole subresource.
    pub fn new(snapshot: &Snapshot, panel: Panel, size: [u32; 2]) -> Self {
        Self::of_part(snapshot, panel, &snapshot.level.pixels(), size)
    }

    pub(super) fn of_part(snapshot: &Snapshot, panel: Panel, part: &Rect, size: [u32; 2]) -> Self {
        let (level, pitch) = (&snapshot.level, size[0] * TILE / part.x.len() as u32);
        let [columns, rows] = [(&part.x, size[0]), (&part.y, size[1])].map(|(side, length)| {
            let under = |screen: u32| side.start + (2 * screen.min(length - 1) + 1) * side.len() as u32 / (2 * length);
            let sample = |screen: u32| Sample {
                grain: if pitch >= 3 * TILE { 3 * under(screen) } else { screen },
                previous: under(screen.saturating_sub(1)),
                own: under(screen),
                next: under(screen + 1),
            };
            (0..length).map(sample).collect::<Vec<_>>()
        });
        let mut pixels = Vec::with_capacity(columns.len() * rows.len());
        for &y in &rows {
            for &x in &columns {
                let patch = snapshot.patch([x.own, y.own]);
                let is_on_line = |side: u32| x.own / side != x.next / side || y.own / side != y.next / side;
                let color = match panel {
                    Panel::Drawn => painted(level, snapshot.intended(patch), [x, y]),
                    Panel::Metadata => tile_color(tile_kind(patch)),
                    Panel::Sampled(understood) => sampled(snapshot, patch, understood, [x, y]),
                };
                let shows_pixels = panel != Panel::Metadata && pitch >= LEAST_PITCH * TILE;
                let shows_tiles = shows_pixels || (panel == Panel::Metadata && pitch >= LEAST_PITCH);
                pixels.push(if shows_tiles && is_on_line(TILE) {
                    [0; 4]
                } else if shows_pixels && is_on_line(1) {
                    [color[0], color[1], color[2], color[3] - color[3] / 6]
                } else {
                    color
                });
            }
        }
        Self { size, pixels }
    }
}

fn painted(level: &Level, stroke: &Stroke, [x, y]: [Sample; 2]) -> Rgba {
    let (is_depth, is_stencil) = (level.metadata.surface == Surface::Depth, level.plane > 0);
    let fill = match stroke.ink {
        Ink::Undefined => return grey(if (x.grain / 12 + y.grain / 12) % 2 == 0 { 72 } else { 98 }),
        Ink::Foreign => {
            return if (x.grain + y.grain) / 6 % 2 == 0 { [88, 140, 156, 255] } else { [112, 164, 178, 255] };
        }
        Ink::Clear(_) if is_depth => grey(if is_stencil { 24 } else { 232 }),
        // The colour's brightness stands in for a depth, so that draws can be told apart.
        Ink::Draw(color) if is_depth => grey(if is_stencil { 170 } else { 96 } + rgb(color)[1] / 3),
        Ink::Clear(color) | Ink::Draw(color) => rgb(color),
    };
    let is_inside =
        |sample: Sample, side: &std::ops::Range<u32>| side.contains(&sample.previous) && side.contains(&sample.next);
    if is_inside(x, &stroke.pixels.x) && is_inside(y, &stroke.pixels.y) {
        return fill;
    }
    // An outline keeps draws of one colour apart.
    let [red, green, blue, _] = fill.map(|channel| channel - channel / 3);
    [red, green, blue, 255]
}

fn sampled(snapshot: &Snapshot, patch: &Patch, understood: Encodings, at: [Sample; 2]) -> Rgba {
    const NOISE: [Color; 8] =
        [Color::Black, Color::White, Color::Red, Color::Green, Color::Blue, Color::Yellow, Color::Grey, Color::Black];
    let level = &snapshot.level;
    let random = scramble(at[0].grain / 3, at[1].grain / 3);
    let noise = if level.metadata.surface == Surface::Depth {
        grey(random as u8 & 0xE0)
    } else {
        rgb(NOISE[random as usize % 8])
    };
    match patch.seen(understood) {
        Seen::OldMemory => painted(level, snapshot.memory(patch), at),
        Seen::Noise => noise,
        Seen::Speckles if random >> 8 < 48 => noise,
        Seen::Speckles | Seen::Intended => painted(level, snapshot.intended(patch), at),
    }
}
