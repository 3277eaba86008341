//! The timeline: queues on top, then a lane for each resource, with a few columns for each step. Only the part in view
//! is laid out, so a step costs the same in a scenario of any length.

mod bands;
mod columns;
mod controls;
mod labels;
mod lanes;
mod legend;
mod marks;
mod queues;
mod rows;

use std::ops::Range;

use columns::Columns;
pub use controls::Control;
use legend::Legend;
use marks::Mark;
use rows::Row;

use super::{Drawing, Font, Link, Paint, Shape, Tone, faults};
use crate::finding::{Finding, QueueId, StatementId, Subject};
use crate::locale::Locale;
use crate::simulate::Analysis;
use crate::wording::{Catalogue, Values, Wording};

static WORDS: Catalogue = Catalogue::new(&[include_str!("../../wording/en/timeline.txt")]);

pub const LANE_HEIGHT: i32 = 30;
const NARROWEST_COLUMN: i32 = 1;
const WIDEST_COLUMN: i32 = 48;

/// What the reader has opened, folded or picked.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Options {
    /// The lanes that are the opposite of how they start: open or closed.
    pub toggled: Vec<Subject>,
    pub folded: Vec<StatementId>,
    /// Names of the resources to show, joined by commas; all of them if `None`.
    pub only: Option<String>,
}

/// How the reader has zoomed and panned.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Framing {
    pub zoom: i32,
    pub first_column: u32,
}

/// What is in view.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Viewport {
    pub width: i32,
    pub column_width: i32,
    pub first_column: u32,
    /// The part of the lanes' height.
    pub rows: Range<i32>,
    pub step: u32,
    pub selected: Option<Subject>,
}

/// The rows and columns of one analysis, which stepping and panning leave as they are.
#[derive(Debug, PartialEq)]
pub struct Timeline {
    columns: Columns,
    rows: Vec<Row>,
    queues: Vec<QueueId>,
    has_frames: bool,
    /// Later steps are hidden until a prediction is answered.
    last_step: u32,
    longest_label: i32,
    legend: Legend,
    locale: Locale,
}

impl Timeline {
    pub fn new(analysis: &Analysis, options: &Options, last_step: u32) -> Self {
        let steps = || analysis.trace.steps().map(|(_, step)| step);
        let used = steps().fold(0u32, |used, step| used | 1 << step.timeline.0);
        let queues: Vec<QueueId> = (0..u32::BITS).filter(|queue| used & 1 << queue != 0).map(QueueId).collect();
        let rows = rows::rows(analysis, options);
        let queue_labels = queues.iter().map(|&queue| Font::Mono.width_of(analysis.scenario.queue_name(queue)));
        Self {
            columns: Columns::new(analysis, &options.folded, last_step),
            longest_label: rows.iter().map(Row::label_width).chain(queue_labels).max().unwrap_or(0),
            has_frames: steps().any(|step| step.frame.is_some()),
            legend: Legend::new(analysis, last_step),
            locale: analysis.scenario.locale,
            rows,
            queues,
            last_step,
        }
    }

    fn gutter(&self, width: i32) -> i32 {
        (self.longest_label + 38).clamp(72, (width * 3 / 10).clamp(72, 220))
    }

    pub fn column_count(&self) -> u32 {
        self.columns.count()
    }

    /// The width of a column: zoom 0 fits all steps if that leaves them readable.
    pub fn column_width(&self, width: i32, zoom: i32) -> i32 {
        let fitted = ((width - self.gutter(width) - 8) / self.column_count() as i32).clamp(columns::READABLE, 32);
        let zoom_once = |size: i32, _| if zoom > 0 { (size * 3 + 1) / 2 } else { size * 2 / 3 };
        (0..zoom.abs()).fold(fitted, zoom_once).clamp(NARROWEST_COLUMN, WIDEST_COLUMN)
    }

    pub fn visible_columns(&self, width: i32, column_width: i32) -> u32 {
        ((width - self.gutter(width)) / column_width).max(1) as u32
    }

    /// The first column to show so that `step` is in view, moving as little as possible from `first`.
    pub fn first_column_showing(&self, step: u32, first: u32, visible: u32) -> u32 {
        let (columns, margin) = (self.columns.of(step), visible / 5);
        first.min(columns.start.saturating_sub(margin)).max((columns.end + margin).saturating_sub(visible))
    }

    pub fn lanes_height(&self) -> i32 {
        self.rows.len() as i32 * LANE_HEIGHT + 6
    }

    pub fn lane_count(&self) -> usize {
        self.rows.len()
    }

    /// The step that is drawn at `x`; of a folded pass, the last. `None` among the names.
    pub fn step_at(&self, viewport: &Viewport, x: i32) -> Option<u32> {
        let past_names = u32::try_from(x - self.gutter(viewport.width)).ok()?;
        let column = viewport.first_column + past_names / viewport.column_width.unsigned_abs();
        Some(self.columns.steps_in(column..column + 1).end - 1)
    }

    /// The first lane that a step touches.
    pub fn lane_of_step(&self, analysis: &Analysis, step: u32) -> Option<usize> {
        let resource = analysis.trace.uses(step).first().map(|used| used.resource);
        let resource = resource.or(analysis.trace.changes(step).first().map(|change| change.resource))?;
        let row = self.rows.partition_point(|row| row.subject.resource < resource);
        (self.rows.get(row)?.subject.resource == resource).then_some(row)
    }

    /// Frames, passes and queues.
    pub fn header(&self, analysis: &Analysis, viewport: &Viewport) -> Drawing {
        Painter::new(self, analysis, viewport).header()
    }

    pub fn lanes(&self, analysis: &Analysis, viewport: &Viewport) -> Drawing {
        Painter::new(self, analysis, viewport).lanes()
    }

    /// Lies over the header.
    pub fn pass_control(&self, analysis: &Analysis, viewport: &Viewport) -> Option<Control> {
        Painter::new(self, analysis, viewport).pass_control()
    }

    /// These lie over the lanes.
    pub fn lane_controls(&self, analysis: &Analysis, viewport: &Viewport, lane: usize) -> Option<[Control; 2]> {
        Painter::new(self, analysis, viewport).lane_controls(lane)
    }

    /// The marks that this scenario has, explained.
    pub fn legend(&self, width: i32) -> Drawing {
        self.legend.draw(WORDS.of(self.locale), width)
    }
}

/// One drawing in the making.
struct Painter<'a> {
    timeline: &'a Timeline,
    analysis: &'a Analysis,
    viewport: &'a Viewport,
    wording: Wording<'a>,
    gutter: i32,
    /// The columns in view, and the steps that they hold.
    columns: Range<u32>,
    steps: Range<u32>,
    shapes: Vec<Shape>,
}

impl<'a> Painter<'a> {
    fn new(timeline: &'a Timeline, analysis: &'a Analysis, viewport: &'a Viewport) -> Self {
        let visible = timeline.visible_columns(viewport.width, viewport.column_width);
        let first = viewport.first_column.min(timeline.column_count().saturating_sub(visible));
        let columns = first..(first + visible + 1).min(timeline.column_count());
        let steps = timeline.columns.steps_in(columns.clone());
        let (wording, gutter) = (Wording::new(&analysis.scenario).using(&WORDS), timeline.gutter(viewport.width));
        Self { timeline, analysis, viewport, wording, gutter, columns, steps, shapes: Vec::new() }
    }

    /// Clamped to what is in view.
    fn column_x(&self, column: u32) -> i32 {
        let position = column.clamp(self.columns.start, self.columns.end) - self.columns.start;
        self.gutter + position as i32 * self.viewport.column_width
    }

    /// The left and right edge of a step. All the steps of a folded pass share theirs.
    fn edges(&self, step: u32) -> (i32, i32) {
        let columns = self.timeline.columns.of(step);
        (self.column_x(columns.start), self.column_x(columns.end))
    }

    fn middle(&self, step: u32) -> i32 {
        let (left, right) = self.edges(step);
        (left + right) / 2
    }

    fn is_roomy(&self) -> bool {
        self.viewport.column_width >= 5
    }

    fn push(&mut self, shape: Shape) {
        self.shapes.push(shape);
    }

    fn say(&self, key: &str, values: &Values) -> String {
        self.wording.sentence(key, values).plain()
    }

    /// The errors and warnings of the steps in view.
    fn faults(&self) -> impl Iterator<Item = (u32, &'a Finding)> + use<'a> {
        let steps = self.steps.clone();
        let faults = faults(self.analysis).map(|finding| (finding.step.unwrap_or(0), finding));
        faults.filter(move |(step, _)| steps.contains(step))
    }

    fn fault_mark(&mut self, x: i32, y: i32, step: u32, finding: &Finding) {
        let mut shapes = Mark::of_fault(finding).shapes(x, y);
        self.push(shapes.remove(0).title(self.wording.message(finding).plain()).link(Link::Step(step)));
        self.shapes.extend(shapes);
    }

    /// The current step's column, behind everything else.
    fn cursor(&mut self, rows: Range<i32>) {
        let (left, right) = self.edges(self.viewport.step);
        self.push(Shape::rect(left, rows.start, right - left, rows.end - rows.start).fill(Tone::Accent.fill()));
    }

    /// A line after the current step, and a veil over the steps that have not run yet.
    fn playhead(&mut self, rows: Range<i32>) {
        let (left, right) = self.edges(self.viewport.step);
        let (end, height) = (self.column_x(self.columns.end), rows.end - rows.start);
        self.push(Shape::rect(right, rows.start, end - right, height).fill(Paint::SURFACE).set("opacity", ".3"));
        if self.timeline.columns.has_hidden_end && self.columns.end == self.timeline.column_count() {
            let (_, hidden) = self.edges(self.timeline.last_step);
            self.push(Shape::hatch(hidden + 2, rows.start, end - hidden - 2, height).stroke(Paint::LINE));
        }
        if left < right {
            let line = Shape::line(right, rows.start, right, rows.end);
            self.push(line.stroke(Tone::Accent.border()).set("opacity", ".7"));
        }
    }

    fn finish(self, height: i32, description: &str, values: &Values) -> Drawing {
        let description = self.wording.sentence(description, values).plain();
        Drawing { width: self.viewport.width, height, shapes: self.shapes, description }
    }
}
