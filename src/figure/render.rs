//! One picture of one step, complete in itself, for a file.

use super::timeline::{Timeline, Viewport};
use super::{Drawing, Font, Paint, Shape, Shot, Tone, View, compression, gds};
use crate::finding::Severity;
use crate::simulate::Analysis;
use crate::wording::Wording;

/// A file shows at most so much of the lanes' height.
const TALLEST_LANES: i32 = 64 * super::timeline::LANE_HEIGHT;
const MOST_FAULTS: usize = 4;

/// `None` if the scenario has nothing to show in this view.
pub fn render(analysis: &Analysis, view: View, shot: Shot, width: i32) -> Option<Drawing> {
    let last_step = shot.last_step.min(analysis.trace.last_step());
    let shot = Shot { step: shot.step.min(last_step), last_step, ..shot };
    let mut drawing = match view {
        View::Timeline => timeline(analysis, &shot, width),
        View::Compression => compression::drawing(analysis, &shot, width)?,
        View::Gds => gds::drawing(analysis, &shot, width)?,
    };
    drawing.append(caption(analysis, shot.step, drawing.width));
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
    let faults = analysis.report.findings.iter().filter(|finding| finding.severity != Severity::Advice);
    let here = faults.filter(|finding| finding.step.is_none_or(|at| at == step)).take(MOST_FAULTS);
    paragraphs.extend(
        here.map(|finding| (wording.labelled_message(finding).plain(), Tone::of_severity(finding.severity).text())),
    );
    let mut shapes = vec![Shape::line(0, 2, width, 2).stroke(Paint::LINE)];
    let lines = paragraphs
        .iter()
        .flat_map(|(text, paint)| Font::Sans.wrap(text, width - 24).into_iter().map(|line| (line, *paint)));
    shapes.extend(
        lines.zip(1..).map(|((line, paint), row)| Shape::text(12, row * LINE_HEIGHT, Font::Sans, line).fill(paint)),
    );
    let description = paragraphs.into_iter().map(|paragraph| paragraph.0).collect::<Vec<_>>().join(" ");
    Drawing { width, height: shapes.len() as i32 * LINE_HEIGHT, shapes, description }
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
