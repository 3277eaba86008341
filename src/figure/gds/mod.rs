//! The GDS pipeline over time: who takes which packet when, what the shaders count, and where a result is.

mod axis;
mod canvas;
mod commands;
mod focus;
mod looks;
mod page;
mod words;

pub use axis::Axis;
pub use focus::Focus;

use std::ops::RangeInclusive;

use super::{Drawing, Paint, Tone};
use crate::d3d12::{Choice, GdsTransfer, GdsValue, Verdict};
use crate::finding::Value;
use crate::simulate::Analysis;
use crate::simulate::gds::{Delays, EventId, Run};
use crate::wording::{Wording, gds::PICTURE};
use canvas::Canvas;

/// What the reader has dragged, played and picked.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Staging {
    pub delays: Delays,
    /// The playhead.
    pub tick: Option<i64>,
    /// The word of a transfer that is shown.
    pub offset: Option<u32>,
}

/// What to draw of a run.
pub struct Options<'o> {
    pub focus: &'o Focus,
    pub width: i32,
    /// Where the user has put the playhead. What comes later is then veiled.
    pub tick: Option<i64>,
    /// Keeps the scale still while something is dragged.
    pub axis: Option<&'o Axis>,
}

/// Something that can be dragged along the time axis.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grip {
    /// `None` for the playhead.
    pub event: Option<EventId>,
    pub label: String,
    pub tick: i64,
    pub ticks: RangeInclusive<i64>,
    /// Where it can be taken hold of: x, y, width and height.
    pub area: [i32; 4],
}

pub struct Scene {
    pub drawing: Drawing,
    pub axis: Axis,
    /// The playhead first.
    pub grips: Vec<Grip>,
    /// Those that are drawn, as they happen.
    pub events: Vec<EventId>,
}

impl Scene {
    pub fn new(analysis: &Analysis, run: &Run<'_>, options: &Options<'_>) -> Self {
        let mut canvas = Canvas::new(analysis, run, options);
        canvas.command_lanes();
        canvas.word_lanes();
        canvas.looks();
        canvas.finish()
    }
}

/// The whole picture at one step, for a file. `None` if the scenario has nothing to show.
pub(super) fn drawing(
    analysis: &Analysis,
    step: u32,
    last_step: u32,
    staging: &Staging,
    width: i32,
) -> Option<Drawing> {
    let Staging { delays, tick, offset } = staging;
    let focus = Focus::new(analysis, step, last_step, *offset)?;
    let run = Run::new(&analysis.gds, &analysis.scenario, delays);
    let mut drawing = Scene::new(analysis, &run, &Options { focus: &focus, width, tick: *tick, axis: None }).drawing;
    if let (Some(result), Some(outcome)) = (result(&run, &focus), focus.outcome(&analysis.gds)) {
        let words = PICTURE.of(analysis.scenario.locale);
        let verdict = outcome.verdict.map(|verdict| words.plain(&["verdict/", verdict.name()].concat(), &[]));
        let text = [result, verdict.unwrap_or_default()].join(" ");
        let paint = outcome.verdict.map_or(Paint::TEXT, |verdict| tone_of(verdict).text());
        drawing.height += 3;
        drawing.paragraph(12, width - 24, 17, &text, paint);
        drawing.height += 3;
    }
    Some(drawing)
}

/// The value in this run, and in all of them.
fn result(run: &Run<'_>, focus: &Focus) -> Option<String> {
    let (look, outcome) = (focus.look?, focus.outcome(run.record)?);
    let line = Value::Line(run.scenario[run.record.command_of_look(look).statement].span);
    let (value, values) = (run.found(look, focus.offset).to_string(), outcome.values.clone());
    let values = [("line", line), ("value", value.into()), ("values", values.into())];
    Some(Wording::new(run.scenario).using(&PICTURE).sentence("description/result", &values).plain())
}

pub fn tone_of(verdict: Verdict) -> Tone {
    match verdict {
        Verdict::Guaranteed => Tone::Read,
        Verdict::ByDistance => Tone::Advice,
        Verdict::TimingDependent => Tone::Warning,
        Verdict::Wrong => Tone::Fault,
    }
}

/// Whether the scenario has anything to show.
pub fn applies(analysis: &Analysis) -> bool {
    analysis.gds.commands.iter().any(|command| command.involves_gds())
}

/// Whether this step is best seen in this picture.
pub(super) fn touches(analysis: &Analysis, step: u32) -> bool {
    // A step that names no resource has no state to show, and the picture would flicker while stepping over it.
    let is_bare =
        || analysis.trace.uses(step).is_empty() && analysis.trace.changes(step).is_empty() && applies(analysis);
    analysis.gds.command_at(step).is_some_and(|command| analysis.gds.commands[command].involves_gds() || is_bare())
}

/// A small scenario that shows what an operation does, with the key of its caption. `DEFAULT` is shown as a read.
pub fn demonstration(value: GdsValue) -> Option<(String, &'static str)> {
    const START: &str = "target xbox-one\nbuffer result size=4\nhost source values=5 gpu_mapped\nexecute direct {\n";
    let (before, after, caption) = if value.suits(GdsTransfer::Read) {
        ("write_gds 0 -> gds[0]\ndispatch gds[0]+=100\nread_gds gds[0] -> result", "", "preview/read")
    } else if value.suits(GdsTransfer::Write) {
        ("write_gds source -> gds[0]", "\ncpu_write source values=9\nread_gds gds[0] -> result", "preview/write")
    } else {
        return None;
    };
    Some(([START, before, " op=", &value.spell(), after, "\n}\n"].concat(), caption))
}
