//! The way of a value: from the read's packet to its sample, through flight to memory, and on to whoever uses it.

use super::canvas::{BODIES, Canvas, LANES, MARKS, WIRES};
use super::tone_of;
use crate::d3d12::{ReadMoment, Verdict};
use crate::figure::{Font, Paint, Shape, Tone};
use crate::simulate::gds::{Action, Command, EventId, Path, Phase, Space};

/// The window of a sample is drawn so many ticks past the last thing that it races with.
const WINDOW_MARGIN: i64 = 5;

impl Canvas<'_> {
    pub fn looks(&mut self) {
        let record = self.run.record;
        for (index, command) in self.commands() {
            for look in record.looks_of(index).filter(|&look| record.looks[look].command == index) {
                match command.action {
                    Action::Read { moment, destination, .. } => self.read(look, command, moment, destination),
                    _ => self.consumer(look, command),
                }
            }
            if command.action == Action::Flush {
                if let Some(cache) = self.word_lanes.iter().rfind(|lane| lane.is_cache) {
                    self.arrow(command, cache.top + 8, Tone::Common);
                }
            } else if record.graph.events[command.end].phase == Phase::Resume {
                self.release(command);
            }
        }
        self.distance();
    }

    fn tone(&self, look: usize, offset: u32) -> Tone {
        self.run.record.looks[look].outcome(offset).and_then(|outcome| outcome.verdict).map_or(Tone::Common, tone_of)
    }

    fn read(&mut self, look: usize, read: &Command, moment: ReadMoment, destination: Space) {
        let (run, is_focus) = (self.run, self.focus.read == Some(look));
        let offset = self.offset_in(destination);
        let offset = if run.record.looks[look].outcome(offset).is_some() { offset } else { 0 };
        let value = run.found(look, offset);
        let lane = self.word_lane(Space::Gds, run.record.looks[look].words.start + offset, Path::Sample);
        let Some((y, top, height)) = lane.map(|lane| (lane.y(&value), lane.top, lane.height)) else { return };
        let (issue, sample, land) = (self.x(read.issue), self.x(read.begin), self.x(read.end));
        let (base, paint) = (self.baselines[read.timeline.index()], Tone::Read.border());
        let waits_in = self.event_lanes.get(moment as usize).copied().flatten().filter(|_| is_focus);
        let turn = waits_in.map_or(base + 4, |top| top + 4);
        let weight = |shape: Shape| if is_focus { shape.stroke(paint).bold() } else { shape.stroke(paint) };
        let wait = weight(Shape::path(format!("M{issue} {base}V{turn}H{sample}V{y}")));
        let wait = if moment == ReadMoment::Top { wait } else { wait.set("stroke-dasharray", "4 3") };
        self.add(if is_focus { BODIES } else { WIRES }, wait);
        let memory = self.word_lane(destination, offset, Path::Processor).map_or(self.flight + 12, |lane| lane.top + 6);
        let flight = self.flight;
        self.add(WIRES, weight(Shape::path(format!("M{sample} {y}V{flight}H{land}V{}", memory - 4))));
        self.add(BODIES, Shape::path(format!("M{land} {}l-4-7h8z", memory + 2)).fill(paint));
        if !is_focus {
            return self.add(MARKS, Shape::circle(sample, y, 3).fill(paint));
        }
        if let Some(top) = waits_in {
            self.note_idle_event(read, moment, top);
        }
        let window = self.window(read.begin);
        let [start, end] = window.map(|tick| self.axis.x(tick));
        self.add(LANES, Shape::hatch(start, top + 1, end - start, height - 1).stroke(paint).set("opacity", ".45"));
        self.add(LANES, Shape::line(start, top, start, top + height).stroke(paint));
        self.label_window([start, end], sample, [top + 10, top + height - 10], y);
        let text = self.say("mark/reads", &[("value", value.to_string().into())]);
        let below = if y > top + height / 2 { -12 } else { 12 };
        self.pill(sample, y + below, &text, self.tone(look, offset));
        self.grip(read.begin, y, "grip/sample", window, Tone::Read);
        self.grip(read.end, flight, "grip/land", [run.ready(read.end), self.axis.last()], Tone::Read);
    }

    /// A sample has no latest tick, so its window is drawn up to whatever waits for it. One at the top of the pipe takes
    /// the later packets along, so its window is drawn past all that it races with.
    fn window(&self, sample: EventId) -> [i64; 2] {
        let (run, record) = (self.run, self.run.record);
        let waits = |&&event: &&EventId| {
            record.graph.events[event].phase >= Phase::Resume && record.order.is_before(sample, event)
        };
        let awaited = self.events.iter().find(waits).map_or(i64::MAX, |&event| run.tick(event));
        let racing = run.window(sample, &self.events);
        let is_packet = record.graph.events[sample].phase == Phase::Issue;
        let end = if is_packet { awaited.max(racing.end() + WINDOW_MARGIN) } else { awaited };
        [*racing.start(), end.min(self.axis.last())]
    }

    /// Joins the end of a wait to the event that ended it.
    fn release(&mut self, wait: &Command) {
        let (run, record) = (self.run, self.run.record);
        let cause = |&event: &EventId| {
            record.graph.edges_to(event).iter().rev().map(|edge| edge.from).max_by_key(|&from| run.tick(from))
        };
        let is_relay = |&event: &EventId| event == wait.end || record.graph.events[event].phase == Phase::Complete;
        let root = std::iter::successors(Some(wait.end), cause).find(|event| !is_relay(event));
        let Some(root) = root.filter(|root| *root != wait.issue && self.events.contains(root)) else { return };
        let event = &record.graph.events[root];
        let from = match event.phase {
            Phase::Land => self.flight,
            Phase::End => self.bars.iter().find(|bar| bar.0 == event.command).map_or(0, |bar| bar.1),
            _ => self.baselines[record.commands[event.command].timeline.index()],
        };
        let (x, base) = (self.x(wait.end), self.baselines[wait.timeline.index()]);
        let (side, paint) = (if from > base { 1 } else { -1 }, Tone::Common.border());
        if from != base {
            self.add(WIRES, Shape::line(x, from, x, base + 6 * side).stroke(paint).set("stroke-dasharray", "1 2"));
            self.add(BODIES, Shape::path(format!("M{x} {}l-3 {}h6z", base + 5 * side, 6 * side)).fill(paint));
        }
    }

    /// The label keeps away from the sample, on the other edge of the lane.
    fn label_window(&mut self, [start, end]: [i32; 2], sample: i32, [high, low]: [i32; 2], sample_y: i32) {
        let text = self.words.text("mark/window");
        let (width, y) = (Font::Sans.width_of(text), if sample_y - high > low - sample_y { high } else { low });
        let left = if sample - start > width + 12 { start + 4 } else { sample + 5 };
        let left = if left + width > self.width { end.min(self.width) - width - 2 } else { left };
        self.add(BODIES, Shape::rect(left, y - 7, width, 15).rounded(3).fill(Paint::SURFACE).set("opacity", ".9"));
        self.add(BODIES, Shape::text(left + width / 2, y, Font::Sans, text).centred().fill(Tone::Read.text()));
    }

    fn consumer(&mut self, index: usize, command: &Command) {
        let look = &self.run.record.looks[index];
        let offset = self.offset_in(look.space);
        let lane = self.word_lane(look.space, offset, look.path).filter(|_| look.words.contains(&offset));
        let Some(y) = lane.map(|lane| lane.middle()) else { return };
        let bar = self.bars.iter().find(|bar| bar.0 == look.command && look.path == Path::Cache);
        let from = bar.map_or(self.baselines[command.timeline.index()], |bar| bar.1);
        let (x, tone) = (self.x(self.run.event_of(index)), self.tone(index, offset));
        self.add(WIRES, Shape::line(x, from, x, y).stroke(tone.border()).dashed());
        self.add(MARKS, Shape::path(format!("M{x} {}l6 6-6 6-6-6z", y - 6)).fill(tone.border()).stroke(Paint::SURFACE));
        if self.focus.look == Some(index) || self.focus.look == self.focus.read && self.run.record.looks.len() < 4 {
            let text = self.say("mark/sees", &[("value", self.run.found(index, offset).to_string().into())]);
            self.pill(x, y, &text, tone);
        }
    }

    /// Marks the packet that waits for the read only by our assumption.
    fn distance(&mut self) {
        let record = self.run.record;
        let relies = self.focus.outcome(record).is_some_and(|outcome| outcome.verdict == Some(Verdict::ByDistance));
        let Some(read) = self.focus.read.filter(|_| relies) else { return };
        let land = record.command_of_look(read).end;
        let is_held =
            |&&event: &&EventId| record.graph.edges_to(event).iter().any(|edge| edge.is_distance && edge.from == land);
        if let Some(&held) = self.events.iter().find(is_held) {
            let (x, base) = (self.x(held), self.baselines[record.command_of_event(held).timeline.index()]);
            self.add(BODIES, Shape::line(x, base, x, self.flight).stroke(Tone::Advice.border()).bold().dashed());
            let text = self.say("mark/distance", &[("distance", self.run.scenario.timing.distance.into())]);
            self.pill(x + 4, self.flight, &text, Tone::Advice);
        }
    }
}
