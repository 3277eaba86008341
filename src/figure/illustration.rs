//! Two draws on an imaginary GPU, with and without the barrier between them. Nothing here is simulated or measured.

use std::ops::Range;

use super::{Drawing, Font, Paint, Shape, Tone};
use crate::locale::Locale;
use crate::wording::{Catalogue, Wording};

static WORDS: Catalogue = Catalogue::new(&[include_str!("../wording/en/illustration.txt")]);

/// Sky, sun, hill and ground, a letter a tile.
const PICTURE: [&[u8; 6]; 4] = [b"ssssss", b"sssuus", b"hhsuus", b"hhhggg"];
const COLUMNS: i32 = 6;
const TILES: i32 = 24;
/// The flat top row is what compresses.
const COMPRESSED_TILES: i32 = COLUMNS;
const CACHED_TILES: i32 = 3;

const FIRST_DRAW: Range<i32> = 0..48;
/// From the moment at which the second draw could start.
const WAIT: Range<i32> = 20..FIRST_DRAW.end;
const FLUSH: Range<i32> = WAIT.end..60;
const CONVERT: Range<i32> = FLUSH.end..76;

const MARGIN: i32 = 12;
const LANE: i32 = 26;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Moment {
    pub has_barrier: bool,
    pub time: i32,
}

/// Where the first draw's pixels for one tile are.
#[derive(Clone, Copy, PartialEq)]
enum Location {
    NotDrawn,
    InCache,
    Compressed,
    Plain,
}

#[derive(Clone, Copy)]
enum Look {
    Empty,
    Pixels,
    Old,
    Packed,
    Garbled,
}

impl Moment {
    pub const END: i32 = CONVERT.end + TILES;

    /// The moments worth stopping at, in the order in which to tell them.
    pub const TOUR: [Self; 7] = [
        Self { has_barrier: false, time: 16 },
        Self { has_barrier: false, time: 32 },
        Self { has_barrier: false, time: Self::END },
        Self { has_barrier: true, time: 40 },
        Self { has_barrier: true, time: FLUSH.end - 1 },
        Self { has_barrier: true, time: CONVERT.end - 1 },
        Self { has_barrier: true, time: Self::END },
    ];

    fn second_draw(self) -> Range<i32> {
        let start = if self.has_barrier { CONVERT.end } else { WAIT.start };
        start..start + TILES
    }

    fn location(self, tile: i32) -> Location {
        let drawn = (self.time * TILES / FIRST_DRAW.end).min(TILES);
        let is_reached = |phase: Range<i32>, index: i32, count: i32| {
            self.has_barrier && self.time > phase.start + (phase.end - phase.start) * index / count
        };
        let in_cache = tile - (drawn - CACHED_TILES);
        if tile >= drawn {
            Location::NotDrawn
        } else if in_cache >= 0 && !is_reached(FLUSH, in_cache, CACHED_TILES) {
            Location::InCache
        } else if tile < COMPRESSED_TILES && !is_reached(CONVERT, tile, COMPRESSED_TILES) {
            Location::Compressed
        } else {
            Location::Plain
        }
    }

    /// What the second draw found, once it has come to the tile.
    fn sampled(self, tile: i32) -> Option<Location> {
        let time = self.second_draw().start + tile + 1;
        (time <= self.time).then(|| Self { time, ..self }.location(tile))
    }

    /// What is going on, in a sentence.
    pub fn caption(self, locale: Locale) -> String {
        let count = |kind| ((0..TILES).filter(|&tile| self.sampled(tile) == Some(kind)).count() as u64).into();
        let key = match self.time {
            time if time < WAIT.start => "drawing",
            time if time >= self.second_draw().end => ["wrong", "right"][usize::from(self.has_barrier)],
            time if time >= self.second_draw().start => ["overlapping", "sampling"][usize::from(self.has_barrier)],
            time if WAIT.contains(&time) => "waiting",
            time if FLUSH.contains(&time) => "flushing",
            _ => "converting",
        };
        let counts = [
            ("early", count(Location::NotDrawn)),
            ("cached", count(Location::InCache)),
            ("garbled", count(Location::Compressed)),
        ];
        WORDS.of(locale).sentence(key, &counts).plain()
    }

    pub fn draw(self, width: i32, locale: Locale) -> Drawing {
        let mut drawing = Drawing { width, description: self.caption(locale), ..Drawing::default() };
        self.add_to(&mut drawing, WORDS.of(locale));
        drawing
    }

    fn add_to(self, drawing: &mut Drawing, words: Wording<'_>) {
        self.lanes(drawing, words);
        self.panels(drawing, words);
    }

    fn lanes(self, drawing: &mut Drawing, words: Wording<'_>) {
        let (top, span) = (drawing.height + MARGIN, drawing.width - 2 * MARGIN);
        let x = |time: i32| MARGIN + span * time / Self::END;
        let mut bars = vec![(0, FIRST_DRAW, "first", Tone::Write), (1, self.second_draw(), "second", Tone::Read)];
        if self.has_barrier {
            let phases = [(WAIT, "wait"), (FLUSH, "flush"), (CONVERT, "convert")];
            bars.extend(phases.map(|(phase, key)| (1, phase, key, Tone::Common)));
        }
        for (lane, Range { start, end }, key, tone) in bars {
            let (y, width) = (top + lane * (LANE + 4), x(end) - x(start));
            let bar = Shape::rect(x(start), y, width - 1, LANE).rounded(4).toned(tone);
            let label = Shape::text(x(start) + width / 2, y + LANE / 2, Font::Sans, words.text(key));
            drawing.shapes.extend([bar, label.centred().fill(tone.text())]);
        }
        drawing.height = top + 2 * LANE + 4 + 6;
        let now = x(self.time);
        drawing.shapes.push(Shape::line(now, top - 6, now, drawing.height).stroke(Tone::Accent.border()).bold());
    }

    fn panels(self, drawing: &mut Drawing, words: Wording<'_>) {
        let cache = |tile| if self.location(tile) == Location::InCache { Look::Pixels } else { Look::Empty };
        let in_memory = |location, compressed| match location {
            Location::NotDrawn | Location::InCache => Look::Old,
            Location::Compressed => compressed,
            Location::Plain => Look::Pixels,
        };
        let memory = |tile| in_memory(self.location(tile), Look::Packed);
        let sampled = |tile| self.sampled(tile).map_or(Look::Empty, |found| in_memory(found, Look::Garbled));
        let panels: [(&str, &dyn Fn(i32) -> Look); 3] = [("cache", &cache), ("memory", &memory), ("sampled", &sampled)];

        let room = (drawing.width - 2 * MARGIN) / 3;
        let side = ((room - 8) / COLUMNS).min(32);
        let (top, rows) = (drawing.height + MARGIN, TILES / COLUMNS);
        for (index, (key, look)) in (0..).zip(panels) {
            let left = MARGIN + index * (drawing.width - 2 * MARGIN - side * COLUMNS) / 2;
            drawing.shapes.push(Shape::text(left, top + 6, Font::Sans, words.text(key)).bold());
            for tile in 0..TILES {
                let corner = [left + tile % COLUMNS * side, top + 18 + tile / COLUMNS * side];
                look(tile).draw(tile, corner, side - 1, &mut drawing.shapes);
            }
        }
        drawing.height = top + 18 + rows * side + MARGIN;
        let mut left = MARGIN;
        for (look, key) in [(Look::Old, "old"), (Look::Packed, "packed"), (Look::Garbled, "garbled")] {
            look.draw(0, [left, drawing.height], 13, &mut drawing.shapes);
            let label = words.text(key);
            drawing.shapes.push(Shape::text(left + 18, drawing.height + 6, Font::Sans, label).fill(Paint::MUTED));
            left += 26 + Font::Sans.width_of(label);
        }
        drawing.height += 13 + MARGIN;
    }
}

impl Look {
    fn draw(self, tile: i32, [x, y]: [i32; 2], side: i32, shapes: &mut Vec<Shape>) {
        let colour = Paint::Rgb(match PICTURE[(tile / COLUMNS) as usize][(tile % COLUMNS) as usize] {
            b's' => [0x7d, 0xb8, 0xee],
            b'u' => [0xf7, 0xc9, 0x48],
            b'h' => [0x3f, 0x8f, 0x5a],
            _ => [0x7f, 0xb8, 0x6a],
        });
        let square = Shape::rect(x, y, side, side).rounded(2);
        match self {
            Self::Empty => shapes.push(square.fill(Paint::SUNKEN)),
            Self::Pixels => shapes.push(square.fill(colour)),
            Self::Old => shapes.extend([
                square.fill(Tone::Common.fill()),
                Shape::hatch(x, y, side, side).stroke(Tone::Common.border()),
            ]),
            Self::Packed => shapes.extend([
                square.fill(Paint::SUNKEN).stroke(Paint::LINE),
                Shape::rect(x + side / 4, y + side / 4, side - side / 4 * 2, side - side / 4 * 2).fill(colour),
            ]),
            Self::Garbled => shapes.extend([
                square.fill(Tone::Fault.fill()),
                Shape::text(x + side / 2, y + side / 2, Font::Sans, "?").centred().fill(Tone::Fault.text()),
            ]),
        }
    }
}

/// Both outcomes, one above the other, for a page that cannot run the live one.
pub fn still(locale: Locale) -> Drawing {
    let words = WORDS.of(locale);
    let mut drawing = Drawing { width: 640, description: words.text("still").into(), ..Drawing::default() };
    for (has_barrier, key) in [(false, "without"), (true, "with")] {
        drawing.shapes.push(Shape::text(MARGIN, drawing.height + 20, Font::Sans, words.text(key)).bold());
        drawing.height += 24;
        Moment { has_barrier, time: Moment::END }.add_to(&mut drawing, words);
    }
    drawing
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_of_the_three_faults_shows_without_the_barrier_and_none_with_it() {
        let [without, with] = [false, true].map(|has_barrier| Moment { has_barrier, time: Moment::END });
        for fault in [Location::NotDrawn, Location::InCache, Location::Compressed] {
            assert!((0..TILES).any(|tile| without.sampled(tile) == Some(fault)));
        }
        assert!((0..TILES).all(|tile| with.sampled(tile) == Some(Location::Plain)));
    }

    #[test]
    fn the_tour_never_says_the_same_twice() {
        let captions: std::collections::BTreeSet<String> =
            Moment::TOUR.map(|moment| moment.caption(Locale::English)).into();
        assert_eq!(captions.len(), Moment::TOUR.len());
    }
}
