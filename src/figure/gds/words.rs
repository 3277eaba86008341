//! The lower lanes: the counters of GDS, and the memory and cache lines that their values travel to.

use super::canvas::{BODIES, Canvas, LANES, WIRES, WordLane};
use crate::figure::{Font, Paint, Shape, Tone};
use crate::scenario::ValueSet;
use crate::simulate::gds::{Action, Path, Space};
use crate::wording::gds;

const MOST_LANES: usize = 3;
const BAND_HEIGHT: i32 = 30;

fn number(value: &ValueSet) -> Option<i64> {
    value.ranges().first().map(|range| range.0.into())
}

impl WordLane {
    pub fn y(&self, value: &ValueSet) -> i32 {
        let ([low, high], room) = (self.scale, i64::from(self.height - 24));
        let rise = number(value).map_or(0, |value| (value - low).clamp(0, high - low) * room / (high - low).max(1));
        self.top + self.height - 12 - rise as i32
    }

    pub fn middle(&self) -> i32 {
        self.top + self.height / 2
    }
}

/// The first few that differ.
fn distinct<T: PartialEq>(items: impl Iterator<Item = T>) -> Vec<T> {
    let mut kept = Vec::new();
    for item in items {
        if kept.len() < MOST_LANES && !kept.contains(&item) {
            kept.push(item);
        }
    }
    kept
}

impl Canvas<'_> {
    pub fn word_lanes(&mut self) {
        let (record, commands) = (self.run.record, self.commands());
        let touched = commands.iter().flat_map(|(_, command)| command.words());
        for (index, word) in distinct(self.focus.word(record).into_iter().chain(touched)).into_iter().enumerate() {
            self.counter_lane(word, if index == 0 { 68 } else { 44 });
        }
        if commands.iter().any(|(_, command)| matches!(command.action, Action::Read { .. })) {
            let (name, note) = (self.words.text("lane/flight"), self.words.text("lane/flight.note"));
            self.flight = self.lane((name, Font::Sans), note, "", BAND_HEIGHT) + BAND_HEIGHT / 2;
        }
        let focused = self.focus.read.into_iter().map(|read| record.looks[read].command);
        let memories = focused.chain(self.shown.clone()).filter_map(|command| record.commands[command].memory());
        for space in distinct(memories) {
            let word = self.offset_in(space);
            self.memory_lane(space, word, Path::Processor);
            let mut looks = self.shown.iter().flat_map(|&command| &record.looks[record.looks_of(command)]);
            if looks.any(|look| look.space == space && look.path == Path::Cache) {
                self.memory_lane(space, word, Path::Cache);
            }
        }
    }

    /// The word of a memory that is drawn.
    pub fn offset_in(&self, space: Space) -> u32 {
        let record = self.run.record;
        let focused = self.focus.read.and_then(|read| record.command_of_look(read).memory());
        if focused == Some(space) { self.focus.offset } else { 0 }
    }

    /// The ticks at which a line may bend or jump.
    fn corners(&self) -> Vec<i64> {
        let within = self.run.sequence.iter().map(|&event| self.run.tick(event));
        let mut ticks = vec![self.axis.first()];
        ticks.extend(within.filter(|tick| (self.axis.first()..self.axis.last()).contains(tick)));
        ticks.dedup();
        // Far more may happen between two shown commands than there are pixels.
        let mut ticks: Vec<i64> = ticks.iter().copied().step_by(ticks.len() / 200 + 1).collect();
        ticks.push(self.axis.last());
        ticks
    }

    fn counter_lane(&mut self, word: u32, height: i32) {
        let run = self.run;
        let holds = |moment| run.holds(Space::Gds, word, Path::Sample, moment);
        let moments = self.corners().into_iter().flat_map(|tick| [run.entering(tick), run.leaving(tick)]);
        let points: Vec<(i32, ValueSet)> = moments.map(|moment| (self.axis.x(moment.tick), holds(moment))).collect();
        let numbers = || points.iter().filter_map(|point| number(&point.1));
        let scale = [numbers().min().unwrap_or(0), numbers().max().unwrap_or(0)];
        let now = holds(run.leaving(self.tick)).to_string();
        let top =
            self.lane((&gds::words(&(word..word + 1)), Font::Mono), self.words.text("lane/gds-note"), &now, height);
        let lane = WordLane { space: Space::Gds, word, is_cache: false, top, height, scale };
        let (floor, tone) = (top + height - 4, Tone::Write);
        for stretch in points.chunk_by(|a, b| number(&a.1).is_some() == number(&b.1).is_some()) {
            let ((start, _), (end, last)) = (&stretch[0], &stretch[stretch.len() - 1]);
            let line: Vec<String> = stretch.iter().map(|(x, value)| format!("{x} {}", lane.y(value))).collect();
            let (line, text) = (["M", &line.join("L")].concat(), last.to_string());
            if number(last).is_some() {
                self.add(LANES, Shape::path(format!("{line}V{floor}H{start}Z")).fill(tone.fill()));
                self.add(WIRES, Shape::path(line).stroke(tone.border()).bold());
            } else {
                self.add(WIRES, Shape::path(line).stroke(Paint::STRONG_LINE).dashed());
            }
            let width = Font::Mono.width_of(&text);
            let is_level = stretch.iter().rev().take(3).all(|point| point.1 == *last);
            if is_level && end - start > width + 8 {
                let y = lane.y(last) + if lane.y(last) > lane.middle() { -9 } else { 10 };
                self.add(BODIES, Shape::text(end - width - 3, y, Font::Mono, text).fill(tone.text()));
            }
        }
        for (_, command) in self.commands() {
            if matches!(&command.action, Action::Write { words, .. } if words.contains(&word)) {
                self.arrow(command, lane.y(&holds(run.leaving(run.tick(command.issue)))), tone);
            }
        }
        self.word_lanes.push(lane);
    }

    /// A band for each value that the word has in turn.
    fn memory_lane(&mut self, space: Space, word: u32, path: Path) {
        let (run, is_cache) = (self.run, path == Path::Cache);
        let holds = |path, moment| run.holds(space, word, path, moment);
        let later = self.corners().into_iter().map(|tick| (self.axis.x(tick), run.leaving(tick)));
        let mut bands: Vec<(i32, ValueSet, bool, bool)> = Vec::new();
        for (x, moment) in [(self.left() + 4, run.entering(self.axis.first()))].into_iter().chain(later) {
            let store = run.last_store(space, word, path, moment);
            if store.is_some_and(|store| run.record.commands[store.command].step > self.focus.last_step) {
                break;
            }
            let value = holds(path, moment);
            let is_stale = is_cache && value != holds(Path::Processor, moment);
            let band = (x, value, store.is_some_and(|store| run.record.is_result(store)), is_stale);
            if bands.last().is_none_or(|last| (&last.1, last.2, last.3) != (&band.1, band.2, band.3)) {
                bands.push(band);
            }
        }
        let mut name = self.words.value(space.value()).plain();
        if word > 0 {
            name.push_str(&format!("[{word}]"));
        }
        let note = match space {
            _ if is_cache => "lane/cache-note",
            Space::Host(_) => "lane/host-note",
            _ => "lane/memory-note",
        };
        let now = holds(path, run.leaving(self.tick)).to_string();
        let top = self.lane((&name, Font::Mono), self.words.text(note), &now, BAND_HEIGHT);
        let ends: Vec<i32> = bands.iter().skip(1).map(|band| band.0).chain([self.right()]).collect();
        for ((start, value, is_result, is_stale), end) in bands.into_iter().zip(ends) {
            let (tone, text) = match value.to_string() {
                text if is_stale => (Tone::Warning, self.say("mark/stale", &[("value", text.into())])),
                text if value.has_undefined => (Tone::Fault, text),
                text => (if is_result { Tone::Read } else { Tone::Common }, text),
            };
            self.add(LANES, Shape::rect(start, top + 6, end - start - 1, 18).rounded(3).fill(tone.fill()));
            self.band_labels.push(([start, end, top + BAND_HEIGHT / 2], text, tone));
        }
        self.word_lanes.push(WordLane { space, word, is_cache, top, height: BAND_HEIGHT, scale: [0; 2] });
    }
}
