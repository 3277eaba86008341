//! Which picture is shown, the timeline, and any picture as a whole for a file.

use super::Document;
use crate::d3d12::Choice;
use crate::figure::gds::Staging;
use crate::figure::timeline::{Control, Framing, Options, Timeline, Viewport};
use crate::figure::{self, Drawing, Shot, View};

/// The part of a timeline that is in view. The controls lie over their drawing.
pub struct TimelinePicture {
    pub header: (Drawing, Vec<Control>),
    pub lanes: (Drawing, Vec<Control>),
}

impl Document {
    /// Those in which the scenario has anything to show.
    pub fn views(&self) -> Vec<View> {
        View::ALL.iter().copied().filter(|view| view.applies(&self.analysis)).collect()
    }

    /// The one that the user chose, or else the one in which the step is best seen.
    pub fn shown_view(&self) -> View {
        let chosen = self.selection.view.filter(|view| view.applies(&self.analysis));
        chosen.unwrap_or_else(|| View::for_step(&self.analysis, self.step()))
    }

    /// Holds until the text, the lanes or the last step change. `only` names the resources to show.
    pub fn timeline(&self, only: Option<&str>) -> Timeline {
        let options = Options { only: only.map(Into::into), ..self.selection.lanes.clone() };
        Timeline::new(&self.analysis, &options, self.last_step())
    }

    /// The first lane that the current step touches.
    pub fn lane_of_step(&self, timeline: &Timeline) -> Option<usize> {
        timeline.lane_of_step(&self.analysis, self.step())
    }

    /// `lane` is the one that has the controls.
    pub fn timeline_picture(&self, timeline: &Timeline, viewport: &Viewport, lane: usize) -> TimelinePicture {
        let analysis = &self.analysis;
        let controls = timeline.lane_controls(analysis, viewport, lane).map(Vec::from).unwrap_or_default();
        TimelinePicture {
            header: (timeline.header(analysis, viewport), Vec::from_iter(timeline.pass_control(analysis, viewport))),
            lanes: (timeline.lanes(analysis, viewport), controls),
        }
    }

    /// A view as the reader has it on screen. `None` if the scenario has nothing to show in it.
    pub fn picture(&self, view: View, framing: Framing, staging: Staging, width: i32) -> Option<Drawing> {
        let selected = if view == View::Compression { self.pictured() } else { self.selection.subject };
        let (step, last_step, lanes) = (self.step(), self.last_step(), self.selection.lanes.clone());
        figure::render(&self.analysis, view, Shot { step, last_step, selected, lanes, framing, staging }, width)
    }

    /// A view of any step as it is first shown, whatever a prediction hides.
    pub fn picture_at(&self, view: View, step: u32, width: i32) -> Option<Drawing> {
        figure::render(&self.analysis, view, Shot::at(step), width)
    }
}
