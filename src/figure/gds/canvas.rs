//! The picture in the making: its lanes, its time axis and its playhead.

use super::{Axis, Focus, Grip, Options, Scene, page};
use crate::figure::{Drawing, Font, Paint, Shape, Tone};
use crate::finding::Value;
use crate::simulate::Analysis;
use crate::simulate::gds::{Command, EventId, Path, Run, Space};
use crate::wording::{Values, Wording, gds::PICTURE};

/// Below this width, each lane has its name above it instead of beside it.
const NARROW: i32 = 540;
const GUTTER: i32 = 156;
const RULER_HEIGHT: i32 = 30;
/// The least size of something to take hold of.
pub(super) const GRIP: i32 = 24;

/// Where a word of GDS or of memory is drawn.
pub(super) struct WordLane {
    pub space: Space,
    pub word: u32,
    pub is_cache: bool,
    pub top: i32,
    pub height: i32,
    /// The values at its bottom and its top.
    pub scale: [i64; 2],
}

pub(super) struct Canvas<'c> {
    pub analysis: &'c Analysis,
    pub run: &'c Run<'c>,
    pub words: Wording<'c>,
    pub focus: &'c Focus,
    pub axis: Axis,
    pub width: i32,
    pub tick: i64,
    is_veiled: bool,
    /// The commands that are drawn, as they issue, and their events.
    pub shown: Vec<usize>,
    pub events: Vec<EventId>,
    /// The bottom of the lanes so far.
    pub y: i32,
    /// By timeline, the line on which its commands stand; and by shown command, the middle of its bar.
    pub baselines: Vec<i32>,
    pub bars: Vec<(usize, i32)>,
    /// The top of the lane of each end-of-shader event on the queue of the read.
    pub event_lanes: [Option<i32>; 2],
    pub word_lanes: Vec<WordLane>,
    pub flight: i32,
    /// The values on the bands of memory, which give way to the pills on them: from x, to x, at y.
    pub band_labels: Vec<([i32; 3], String, Tone)>,
    /// Back to front: lanes, wires, bodies, names, and what stands on them.
    pub layers: [Vec<Shape>; 5],
    pub grips: Vec<Grip>,
}

pub(super) const LANES: usize = 0;
pub(super) const WIRES: usize = 1;
pub(super) const BODIES: usize = 2;
const NAMES: usize = 3;
pub(super) const MARKS: usize = 4;

impl<'c> Canvas<'c> {
    pub fn new(analysis: &'c Analysis, run: &'c Run<'c>, options: &Options<'c>) -> Self {
        let (record, focus, width) = (run.record, options.focus, options.width);
        let shown = page::commands(run, focus, if width < NARROW { 14 } else { 18 });
        let mut events = run.sequence.clone();
        events.retain(|&event| shown.contains(&record.graph.events[event].command));
        let ticks: Vec<i64> = events.iter().map(|&event| run.tick(event)).collect();
        let left = if width < NARROW { 14 } else { GUTTER + 14 };
        let axis = options.axis.cloned().unwrap_or_else(|| Axis::new(&ticks, left, width - 12));
        let own_look = focus.look.filter(|&look| record.looks[look].command == focus.command);
        let now = own_look.map_or(record.commands[focus.command].end, |look| run.event_of(look));
        let tick = options.tick.unwrap_or(run.tick(now)).clamp(axis.first(), axis.last());
        Self {
            analysis,
            run,
            words: Wording::new(run.scenario).using(&PICTURE),
            focus,
            axis,
            width,
            tick,
            is_veiled: options.tick.is_some(),
            shown,
            events,
            y: RULER_HEIGHT,
            baselines: vec![0; run.scenario.queues.len()],
            bars: Vec::new(),
            event_lanes: [None; 2],
            word_lanes: Vec::new(),
            flight: 0,
            band_labels: Vec::new(),
            layers: Default::default(),
            grips: Vec::new(),
        }
    }

    pub fn commands(&self) -> Vec<(usize, &'c Command)> {
        self.shown.iter().map(|&index| (index, &self.run.record.commands[index])).collect()
    }

    pub fn x(&self, event: EventId) -> i32 {
        self.axis.x(self.run.tick(event))
    }

    pub fn is_narrow(&self) -> bool {
        self.width < NARROW
    }

    pub fn left(&self) -> i32 {
        self.axis.x(self.axis.first()) - 14
    }

    pub fn right(&self) -> i32 {
        self.axis.x(self.axis.last())
    }

    pub fn say(&self, key: &str, values: &Values) -> String {
        self.words.sentence(key, values).plain()
    }

    pub fn add(&mut self, layer: usize, shape: Shape) {
        self.layers[layer].push(shape);
    }

    /// Opens the next lane, and returns the top of the room in it. `now` is its value at the playhead.
    pub fn lane(&mut self, (name, font): (&str, Font), note: &str, now: &str, height: i32) -> i32 {
        let (top, is_narrow) = (self.y, self.is_narrow());
        let end = if is_narrow { self.width - 8 } else { GUTTER - 8 };
        let now = Font::Mono.fit(now, 70);
        let name = font.fit(name, end - 14 - Font::Mono.width_of(&now));
        let y = if is_narrow { top + 10 } else { top + height / 2 - 7 };
        // The name is bold, and so wider than its estimate.
        let (note_x, note_y) = if is_narrow { (14 + font.width_of(&name) * 8 / 7, y) } else { (8, y + 13) };
        let note = Font::Sans.fit(note, end - note_x - if is_narrow { Font::Mono.width_of(&now) + 6 } else { -6 });
        self.add(LANES, Shape::line(0, top, self.width, top).stroke(Paint::LINE));
        if is_narrow {
            let plate = note_x + Font::Sans.width_of(&note) - 4;
            // Wires pass behind the words.
            self.add(NAMES, Shape::rect(0, top + 2, plate + 6, 15).fill(Paint::SURFACE));
            let value = Font::Mono.width_of(&now);
            self.add(NAMES, Shape::rect(end - value, top + 2, value, 15).fill(Paint::SURFACE));
        }
        self.add(NAMES, Shape::text(8, y, font, name).bold());
        self.add(NAMES, Shape::text(note_x, note_y, Font::Sans, note).fill(Paint::FAINT));
        let value = Shape::text(end, y, Font::Mono, now).set("text-anchor", "end");
        self.add(NAMES, value.bold().fill(Tone::Accent.text()));
        self.y += height + if is_narrow { 16 } else { 0 };
        self.y - height
    }

    /// An arrow from a command down to the word that it changes.
    pub fn arrow(&mut self, command: &Command, y: i32, tone: Tone) {
        let (x, base) = (self.x(command.issue), self.baselines[command.timeline.index()]);
        self.add(WIRES, Shape::line(x, base, x, y).stroke(tone.border()));
        self.add(BODIES, Shape::path(format!("M{x} {y}l-4-7h8z")).fill(tone.border()));
    }

    /// A label in a box that starts at `x`, or ends there if there is no room.
    pub fn pill(&mut self, x: i32, y: i32, text: &str, tone: Tone) {
        let text = Font::Sans.fit(text, 220);
        let width = Font::Sans.width_of(&text) + 8;
        let left = if x + 9 + width > self.width { (x - 9 - width).max(0) } else { x + 9 };
        for ([start, end, _], ..) in self.band_labels.iter_mut().filter(|label| label.0[2] == y) {
            let (from, to) = (left.min(x - 6), (left + width).max(x + 6));
            if from < *end && *start < to {
                (*start, *end) = if from - *start > *end - to { (*start, from) } else { (to, *end) };
            }
        }
        self.add(MARKS, Shape::rect(left, y - 8, width, 16).rounded(8).toned(tone));
        self.add(MARKS, Shape::text(left + width / 2, y, Font::Sans, text).centred().fill(tone.text()));
    }

    /// A round handle for an event, which can be dragged from the first of these ticks to the last.
    pub fn grip(&mut self, event: EventId, y: i32, key: &str, ticks: [i64; 2], tone: Tone) {
        let (x, tick, record) = (self.x(event), self.run.tick(event), self.run.record);
        let span = self.run.scenario[record.command_of_event(event).statement].span;
        let label = self.say(key, &[("line", Value::Line(span))]);
        self.add(MARKS, Shape::circle(x, y, 6).fill(Paint::SURFACE).stroke(tone.border()).bold());
        self.add(MARKS, Shape::circle(x, y, 2).fill(tone.border()));
        let (ticks, area) = (ticks[0].min(tick)..=ticks[1].max(tick), [x - GRIP / 2, y - GRIP / 2, GRIP, GRIP]);
        self.grips.push(Grip { event: Some(event), label, tick, ticks, area });
    }

    pub fn word_lane(&self, space: Space, word: u32, path: Path) -> Option<&WordLane> {
        let is_cache = path == Path::Cache;
        self.word_lanes.iter().find(|lane| (lane.space, lane.word, lane.is_cache) == (space, word, is_cache))
    }

    fn ruler(&mut self) {
        let (track, mut free_from) = (RULER_HEIGHT - 9, 0);
        if !self.is_narrow() {
            self.add(LANES, Shape::text(8, track - 2, Font::Sans, self.words.text("mark/ticks")).fill(Paint::FAINT));
        }
        for (from, to, is_squeezed) in self.axis.clone().stretches() {
            let (x, label) = (self.axis.x(from), from.to_string());
            let line = Shape::line(x, track, self.axis.x(to), track).stroke(Paint::STRONG_LINE);
            self.add(LANES, if is_squeezed { line.dashed() } else { line });
            self.add(LANES, Shape::line(x, track - 3, x, track).stroke(Paint::STRONG_LINE));
            let half = Font::Mono.width_of(&label) / 2;
            if x - half >= free_from {
                self.add(LANES, Shape::text(x, 7, Font::Mono, label).centred().fill(Paint::FAINT));
                free_from = x + half + 6;
            }
        }
        let (x, accent) = (self.axis.x(self.tick), Tone::Accent.border());
        if self.is_veiled {
            let veil = Shape::rect(x, RULER_HEIGHT + 1, self.width - x, self.y - RULER_HEIGHT - 1);
            self.add(MARKS, veil.fill(Paint::SURFACE).set("opacity", ".62"));
        }
        let layer = if self.is_veiled && !self.is_narrow() { MARKS } else { WIRES };
        self.add(layer, Shape::line(x, track, x, self.y).stroke(accent));
        self.add(MARKS, Shape::circle(x, track, 6).fill(accent));
        let (ticks, area) =
            (self.axis.first()..=self.axis.last(), [self.left(), 2, self.width - self.left(), RULER_HEIGHT - 2]);
        let label = self.words.text("grip/playhead").into();
        self.grips.insert(0, Grip { event: None, label, tick: self.tick, ticks, area });
    }

    pub fn finish(mut self) -> Scene {
        self.ruler();
        for ([start, end, y], text, tone) in std::mem::take(&mut self.band_labels) {
            if Font::Mono.width_of(&text) + 2 < end - start {
                self.add(BODIES, Shape::text((start + end) / 2, y, Font::Mono, text).centred().fill(tone.text()));
            }
        }
        self.add(LANES, Shape::line(0, self.y, self.width, self.y).stroke(Paint::LINE));
        let range = [("first", (self.axis.first() as u64).into()), ("last", (self.axis.last() as u64).into())];
        let description =
            [self.say("description", &range), super::result(self.run, self.focus).unwrap_or_default()].join(" ");
        let shapes = self.layers.into_iter().flatten().collect();
        let drawing = Drawing { width: self.width, height: self.y + 1, shapes, description };
        Scene { drawing, axis: self.axis, grips: self.grips, events: self.events }
    }
}
