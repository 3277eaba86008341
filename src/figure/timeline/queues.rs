//! The top of the timeline: frames, passes, and a row for each queue with the fences between them.

use super::Painter;
use super::columns::label_of;
use super::marks::Mark;
use crate::figure::{Drawing, Font, Link, Paint, Shape, Tone};
use crate::finding::{QueueId, Value};
use crate::scenario::Command;
use crate::simulate::TraceStep;

pub(super) const RULER_HEIGHT: i32 = 20;
const QUEUE_HEIGHT: i32 = 28;

impl Painter<'_> {
    pub(super) fn pass_top(&self) -> i32 {
        RULER_HEIGHT * (1 + i32::from(self.timeline.has_frames))
    }

    fn queues_top(&self) -> i32 {
        self.pass_top() + if self.timeline.columns.passes.is_empty() { 0 } else { RULER_HEIGHT + 2 }
    }

    fn queue_y(&self, queue: QueueId) -> i32 {
        let row = self.timeline.queues.iter().position(|&other| other == queue).unwrap_or(0) as i32;
        self.queues_top() + row * QUEUE_HEIGHT + QUEUE_HEIGHT / 2
    }

    pub(super) fn header(mut self) -> Drawing {
        let height = self.queues_top() + self.timeline.queues.len() as i32 * QUEUE_HEIGHT + 4;
        let (columns, trace) = (&self.timeline.columns, &self.analysis.trace);
        let steps: Vec<(u32, &TraceStep)> =
            columns.shown(self.steps.clone()).filter_map(|number| Some((number, trace.step(number)?))).collect();
        self.cursor(0..height);
        self.ruler(height);
        self.frames(&steps, height);
        for &queue in &self.timeline.queues {
            let (y, name) = (self.queue_y(queue), self.analysis.scenario.queue_name(queue));
            let name = if queue == QueueId::CPU { self.wording.text("cpu") } else { name };
            self.push(Shape::text_within(12, y, Font::Mono, name, self.gutter - 18).fill(Paint::MUTED).bold());
            self.push(Shape::line(self.gutter, y, self.column_x(self.columns.end), y).stroke(Paint::LINE));
        }
        for submission in steps.chunk_by(|first, second| first.1.submission == second.1.submission) {
            self.submission(submission);
        }
        let is_same_pass = |earlier: &TraceStep, later: &TraceStep| {
            later.render_pass.is_some() && earlier.submission == later.submission
        };
        for render_pass in steps.chunk_by(|earlier, later| is_same_pass(earlier.1, later.1)) {
            self.render_pass(render_pass);
        }
        self.passes();
        steps.iter().for_each(|(number, step)| self.fence_arrow(*number, step));
        steps.iter().filter(|step| !columns.is_folded(step.0)).for_each(|(number, step)| self.command(*number, step));
        self.playhead(0..height);
        for (number, finding) in self.faults() {
            if let Some(step) = self.analysis.trace.step(number) {
                let (_, right) = self.edges(number);
                self.fault_mark(right - 5, self.queue_y(step.timeline) - 8, number, finding);
            }
        }
        let values = [("step", self.viewport.step.into()), ("steps", self.timeline.last_step.into())];
        self.finish(height, "queues", &values)
    }

    /// Step numbers, where there is room for them, each over a column that can be clicked.
    fn ruler(&mut self, height: i32) {
        let (room, y) = (Font::Sans.width_of(&self.steps.end.to_string()) + 6, self.pass_top() - RULER_HEIGHT / 2);
        self.push(Shape::text(12, y, Font::Sans, self.wording.text("step")).fill(Paint::FAINT));
        let (current, mut free_from) = (self.middle(self.viewport.step), self.gutter);
        for step in self.timeline.columns.shown(self.steps.clone()) {
            let ((left, right), x) = (self.edges(step), self.middle(step));
            self.push(Shape::rect(left, 0, right - left, height).link(Link::Step(step)));
            let number = |step: u32| Shape::text(x, y, Font::Sans, step.to_string()).centred();
            if x == current {
                self.push(number(self.viewport.step).fill(Tone::Accent.text()).bold());
            } else if x >= free_from && (x - current).abs() >= room {
                self.push(number(step).fill(Paint::FAINT));
                free_from = x + if self.is_roomy() { room } else { 3 * room };
            }
        }
    }

    fn frames(&mut self, steps: &[(u32, &TraceStep)], height: i32) {
        // A blocked queue runs its frame late, so a frame is taken to last until the next one shows up.
        let mut starts: Vec<(i32, u64)> = Vec::new();
        for (number, step) in steps {
            let later = step.frame.filter(|&frame| starts.last().is_none_or(|last| last.1 < frame));
            starts.extend(later.map(|frame| (self.edges(*number).0, frame)));
        }
        let ends = starts.iter().skip(1).map(|start| start.0).chain([self.viewport.width]);
        for (&(x, frame), end) in starts.iter().zip(ends) {
            let label = self.wording.sentence("frame", &[("number", frame.into())]).plain();
            if x > self.gutter {
                self.shapes.push(Shape::line(x, 3, x, height).stroke(Paint::STRONG_LINE).dashed());
            }
            let label = Shape::text_within(x + 6, RULER_HEIGHT / 2 + 1, Font::Sans, &label, end - x - 8);
            self.push(label.fill(Paint::MUTED).bold());
        }
    }

    fn passes(&mut self) {
        let (scenario, top) = (&self.analysis.scenario, self.pass_top());
        for run in self.timeline.columns.passes_in(self.steps.clone()) {
            let name = scenario.pass_name(run.pass);
            let (left, right) = (self.edges(run.steps.start).0, self.edges(run.steps.end - 1).1);
            let title = self.say(if run.is_folded { "unfold" } else { "fold" }, &[("name", name.into())]);
            let bar = Shape::rect(left + 1, top + 1, right - left - 2, RULER_HEIGHT - 2).rounded(4);
            self.push(bar.fill(Paint::SUNKEN).stroke(Paint::LINE).title(title).link(Link::Pass(run.pass)));
            let (y, name) = (top + RULER_HEIGHT / 2, name.of(&scenario.text));
            self.push(Shape::text_within(left + 6, y, Font::Sans, name, right - left - 8).fill(Paint::MUTED));
            if let Some(step) = self.analysis.trace.step(run.steps.start).filter(|_| run.is_folded) {
                let count =
                    self.wording.sentence("steps", &[("count", (run.steps.end - run.steps.start).into())]).plain();
                self.command_box(run.steps.end - 1, step.timeline, &count, count.clone());
            }
        }
    }

    fn submission(&mut self, steps: &[(u32, &TraceStep)]) {
        let (Some((first, step)), Some((last, _))) = (steps.first(), steps.last()) else { return };
        let Some(start) = step.submission else { return };
        let (left, right) = (self.edges(start.min(*first)).0, self.edges(*last).1);
        let frame = Shape::rect(left + 1, self.queue_y(step.timeline) - 12, right - left - 2, 24).rounded(6);
        self.push(frame.fill(Paint::SUNKEN).stroke(Paint::Token("line-control")).set("fill-opacity", ".7"));
    }

    /// A band behind the steps of a render pass, as far as they are in view.
    fn render_pass(&mut self, steps: &[(u32, &TraceStep)]) {
        let (Some((first, _)), Some((last, step))) = (steps.first(), steps.last()) else { return };
        let Some(pass) = step.render_pass else { return };
        let (left, right) = (self.edges(*first).0, self.edges(*last).1);
        let title = self.say("render-pass", &[("line", Value::Line(self.analysis.scenario[pass].span))]);
        let band = Shape::rect(left + 1, self.queue_y(step.timeline) - 11, right - left - 2, 22).rounded(5);
        self.push(band.fill(Paint::LINE).stroke(Paint::STRONG_LINE).dashed().title(title));
    }

    fn fence_arrow(&mut self, wait: u32, step: &TraceStep) {
        let Some(signal) = step.fence.and_then(|fence| fence.released_by) else { return };
        let Some(source) = self.analysis.trace.step(signal).filter(|source| source.timeline != step.timeline) else {
            return;
        };
        let (x1, y1, x2, y2) =
            (self.middle(signal), self.queue_y(source.timeline), self.middle(wait), self.queue_y(step.timeline));
        let towards = (y2 - y1).signum();
        let (from, tip) = (y1 + 7 * towards, y2 - 7 * towards);
        let (bend, stem) = (from + 9 * towards, tip - 4 * towards);
        let is_current = [signal, wait].contains(&self.viewport.step);
        let paint = if is_current { Tone::Accent.border() } else { Paint::STRONG_LINE };
        let curve = Shape::path(format!("M{x1} {from}C{x1} {bend} {x2} {} {x2} {stem}", stem - 9 * towards));
        self.push(curve.stroke(paint).set("stroke-width", "1.4"));
        self.push(Shape::path(format!("M{x2} {tip}l-3.5 {}h7z", -5 * towards)).fill(paint));
    }

    fn command(&mut self, number: u32, step: &TraceStep) {
        let scenario = &self.analysis.scenario;
        let statement = &scenario[step.statement];
        let (x, y) = (self.middle(number), self.queue_y(step.timeline));
        let title = Font::Mono.fit(statement.span.of(&scenario.text), 900);
        let mark = Mark::of_statement(scenario, step.statement);
        if matches!(statement.command, Command::End { .. }) {
            let (left, right) = self.edges(number);
            let end =
                Shape::text(x, y, Font::Sans, if right - left >= 28 { self.wording.text("end") } else { "" }).centred();
            let title = if self.timeline.legend.has_states() { "end-of-submission" } else { "end-without-decay" };
            self.push(end.fill(Paint::FAINT).title(self.wording.text(title)).link(Link::Step(number)));
        } else if let Some(mark) = mark.filter(|_| self.is_roomy()) {
            mark.shapes(x, y).into_iter().for_each(|shape| self.push(shape.title(&title).link(Link::Step(number))));
        } else if mark.is_some() {
            self.push(Shape::line(x, y - 5, x, y + 5).stroke(Paint::TEXT));
        } else {
            self.command_box(number, step.timeline, label_of(scenario, step), title);
        }
    }

    fn command_box(&mut self, number: u32, queue: QueueId, label: &str, title: String) {
        let ((left, right), y) = (self.edges(number), self.queue_y(queue));
        let inset = if self.is_roomy() { 3 } else { 0 };
        let room = right - left - 2 * inset;
        let (border, ink) = if number == self.viewport.step {
            (Tone::Accent.border(), Tone::Accent.text())
        } else {
            (Paint::STRONG_LINE, Paint::TEXT)
        };
        let body = Shape::rect(left + inset, y - 9, room, 18).rounded(4).fill(Paint::SURFACE).stroke(border);
        self.push(body.title(title).link(Link::Step(number)));
        self.push(Shape::text_within((left + right) / 2, y, Font::Sans, label, room - 2).centred().fill(ink));
    }
}
