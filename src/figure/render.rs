//! One picture of one step, complete in itself, for a file.

use super::compression::Sheet;
use super::gds::{self, Staging};
use super::timeline::{Framing, Options, Timeline, Viewport};
use super::{Drawing, Paint, Shape, Tone, View, faults};
use crate::finding::Subject;
use crate::simulate::Analysis;
use crate::wording::Wording;

/// A file shows at most so much of the lanes' height.
const TALLEST_LANES: i32 = 64 * super::timeline::LANE_HEIGHT;
const MOST_FAULTS: usize = 4;

/// What the reader has chosen to see of a scenario.
#[derive(Clone, Debug)]
pub struct Shot {
    pub step: u32,
    /// Later steps are hidden until a prediction is answered.
    pub last_step: u32,
    pub selected: Option<Subject>,
    pub lanes: Options,
    pub framing: Framing,
    pub staging: Staging,
}

impl Shot {
    /// A step as it is first shown.
    pub fn at(step: u32) -> Self {
        let (lanes, framing, staging) = Default::default();
        Self { step, last_step: u32::MAX, selected: None, lanes, framing, staging }
    }
}

/// `None` if the scenario has nothing to show in this view.
pub fn render(analysis: &Analysis, view: View, shot: Shot, width: i32) -> Option<Drawing> {
    let last_step = shot.last_step.min(analysis.trace.last_step());
    let step = shot.step.min(last_step);
    let mut drawing = match view {
        View::Timeline => timeline(analysis, &Shot { step, last_step, ..shot }, width),
        View::Compression => Sheet::new(analysis, step, last_step, shot.selected)?.drawing(analysis, width),
        View::Gds => gds::drawing(analysis, step, last_step, &shot.staging, width)?,
    };
    drawing.append(caption(analysis, step, width));
    Some(drawing)
}

fn timeline(analysis: &Analysis, shot: &Shot, width: i32) -> Drawing {
    let &Shot { step, selected, framing, .. } = shot;
    let timeline = Timeline::new(analysis, &shot.lanes, shot.last_step);
    let column_width = timeline.column_width(width, framing.zoom);
    let visible = timeline.visible_columns(width, column_width);
    let first_column = timeline.first_column_showing(step, framing.first_column, visible);
    let viewport = Viewport { width, column_width, first_column, rows: 0..TALLEST_LANES, step, selected };
    let (mut drawing, lanes) = (timeline.header(analysis, &viewport), timeline.lanes(analysis, &viewport));
    drawing.append(Drawing { height: lanes.height.min(TALLEST_LANES), ..lanes });
    drawing.append(Drawing { description: String::new(), ..timeline.legend(width) });
    drawing
}

/// The step in words, and its faults.
fn caption(analysis: &Analysis, step: u32, width: i32) -> Drawing {
    const LINE_HEIGHT: i32 = 17;
    let wording = Wording::new(&analysis.scenario);
    let story = wording.step(analysis, step);
    let mut paragraphs: Vec<(String, Paint)> =
        [story.headline].iter().chain(&story.details).map(|told| (told.plain(), Paint::TEXT)).collect();
    for finding in faults(analysis).filter(|finding| finding.step.is_none_or(|at| at == step)).take(MOST_FAULTS) {
        paragraphs.push((wording.labelled_message(finding).plain(), Tone::of_severity(finding.severity).text()));
    }
    let description = paragraphs.iter().map(|(text, _)| text.as_str()).collect::<Vec<_>>().join(" ");
    let rule = Shape::line(0, 2, width, 2).stroke(Paint::LINE);
    let mut drawing = Drawing { width, height: 9, shapes: vec![rule], description };
    paragraphs.iter().for_each(|(text, paint)| drawing.paragraph(12, width - 24, LINE_HEIGHT, text, *paint));
    Drawing { height: drawing.height + 8, ..drawing }
}

impl Drawing {
    /// Puts another drawing below this one.
    fn append(&mut self, below: Self) {
        let shift = format!("translate(0 {})", self.height);
        self.shapes.extend(below.shapes.into_iter().map(|shape| shape.set("transform", shift.clone())));
        self.height += below.height;
        self.description = [self.description.as_str(), &below.description].join(" ").trim_end().into();
    }
}
