//! What a key can press: the pass of the current step, and the name and the band of one lane.

use super::queues::RULER_HEIGHT;
use super::{LANE_HEIGHT, Painter};
use crate::figure::Link;

/// No control is smaller than this.
const LEAST_SIDE: i32 = 24;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Control {
    /// x, y, width and height in its drawing.
    pub area: [i32; 4],
    pub label: String,
    pub link: Link,
    /// `None` for what does not open.
    pub is_open: Option<bool>,
}

impl Painter<'_> {
    /// Between passes it is the next one, and after the last that one.
    pub(super) fn pass_control(&self) -> Option<Control> {
        let (passes, step) = (&self.timeline.columns.passes, self.viewport.step);
        let run = passes.get(passes.partition_point(|run| run.steps.end <= step)).or(passes.last())?;
        let name = self.analysis.scenario.pass_name(run.pass);
        let (left, right) = (self.edges(run.steps.start).0, self.edges(run.steps.end - 1).1);
        Some(Control {
            area: self.area(left, right, self.pass_top() + RULER_HEIGHT / 2),
            label: self.say("control/pass", &[("name", name.into())]),
            link: Link::Pass(run.pass),
            is_open: Some(!run.is_folded),
        })
    }

    pub(super) fn lane_controls(&self, index: usize) -> Option<[Control; 2]> {
        let (row, step) = (self.timeline.rows.get(index)?, self.viewport.step);
        let middle = index as i32 * LANE_HEIGHT + LANE_HEIGHT / 2;
        let values = [("resource", row.subject.into()), ("step", step.into())];
        let control = |key, (left, right), link, is_open| Control {
            area: self.area(left, right, middle),
            label: self.say(key, &values),
            link,
            is_open,
        };
        let declaration = &self.analysis.scenario[row.subject.resource];
        let band = match self.timeline.legend.has_states() {
            true => "control/band",
            false if declaration.description.is_buffer() => "control/access",
            false => "control/layout",
        };
        Some([
            control("control/lane", (3, self.gutter - 7), row.link(step), row.is_open),
            control(band, self.edges(step), Link::State(row.subject, step), None),
        ])
    }

    fn area(&self, left: i32, right: i32, middle: i32) -> [i32; 4] {
        let width = (right - left).max(LEAST_SIDE);
        [left.min(self.viewport.width - width - 2), middle - LEAST_SIDE / 2, width, LEAST_SIDE]
    }
}
