//! The GDS picture with the values beside it, and the edits of its controls.

use super::Document;
use crate::d3d12::{GdsTransfer, GdsValue, Verdict};
use crate::figure::gds::{self, Axis, Focus, Grip, Options, Scene, Staging};
use crate::finding::{Basis, Value};
use crate::fix::Rewrite;
use crate::simulate::gds::{Delays, Path, Run, Space};
use crate::syntax::{Edit, Key, Span};
use crate::validate::gds::transfer_of;
use crate::wording::gds::{self as words, PICTURE};
use crate::wording::{Sentence, Values};

/// One schedule of the commands around the current step.
pub struct GdsPicture {
    pub scene: Scene,
    /// For each grip: the tick at which its event comes if nothing delays it, and what a screen reader says.
    pub grips: Vec<(i64, String)>,
    /// The words of the transfer that differ, and the one that is shown.
    pub offsets: Vec<u32>,
    pub offset: u32,
    /// The counter at the playhead: a label and its value.
    pub counter: Option<(String, String)>,
    pub result: Option<GdsResult>,
    /// The picture as a table of ticks.
    pub events: Vec<(i64, Sentence)>,
    pub operation: Option<GdsOperationSwitch>,
    /// Some commands that change no value are left out.
    pub is_abridged: bool,
}

/// What a read finds.
pub struct GdsResult {
    pub label: String,
    /// In this schedule, and in all of them.
    pub value: String,
    pub values: String,
    /// `None` where the value is not tracked.
    pub verdict: Option<Verdict>,
    /// Of its problem, if it has one.
    pub basis: Option<Basis>,
    pub note: Option<String>,
}

#[derive(Clone)]
pub struct GdsOperationSwitch {
    pub label: String,
    pub statement: Span,
    pub transfer: GdsTransfer,
    pub value: GdsValue,
}

impl Document {
    /// Whether the steps that may be shown have anything to do with GDS.
    pub fn has_gds_picture(&self) -> bool {
        gds::applies(&self.analysis) && self.gds_focus(None).is_some()
    }

    /// `axis` keeps the scale still while something is dragged.
    pub fn gds_picture(&self, staging: &Staging, width: i32, axis: Option<&Axis>) -> Option<GdsPicture> {
        let (focus, record) = (self.gds_focus(staging.offset)?, &self.analysis.gds);
        let run = Run::new(record, self.scenario(), &staging.delays);
        let scene = Scene::new(&self.analysis, &run, &Options { focus: &focus, width, tick: staging.tick, axis });
        let held = |word, tick| run.holds(Space::Gds, word, Path::Sample, run.leaving(tick)).to_string();
        let (word, result, playhead) = (focus.word(record), self.gds_result(&run, &focus), scene.grips[0].tick);
        let grip = |grip: &Grip| {
            let value = match grip.event {
                None => word.map(|word| held(word, grip.tick)),
                Some(_) => focus.look.map(|look| run.found(look, focus.offset).to_string()),
            };
            let values = [("tick", (grip.tick as u64).into()), ("value", value.unwrap_or_default().into())];
            (grip.event.map_or(0, |event| run.ready(event)), self.say("grip/value", &values))
        };
        let counter = word.map(|word| {
            let values = [("word", words::words(&(word..word + 1)).into()), ("tick", (playhead as u64).into())];
            (self.say("readout/now", &values), held(word, playhead))
        });
        Some(GdsPicture {
            grips: scene.grips.iter().map(grip).collect(),
            offsets: focus.offsets(record),
            offset: focus.offset,
            counter,
            result,
            events: scene.events.iter().map(|&event| (run.tick(event), words::event(&run, event))).collect(),
            operation: self.gds_operation(&focus),
            is_abridged: record.is_abridged,
            scene,
        })
    }

    /// The usual schedule and one that gives another result, each with its result.
    pub fn gds_witness(&self, offset: Option<u32>) -> Option<[(Delays, String); 2]> {
        let (focus, record) = (self.gds_focus(offset)?, &self.analysis.gds);
        let (look, scenario) = (focus.look?, self.scenario());
        let both = [Delays::default(), record.witness(scenario, look, focus.offset)?];
        Some(both.map(|delays| {
            let value = Run::new(record, scenario, &delays).found(look, focus.offset).to_string();
            (delays, value)
        }))
    }

    /// The assumed delays, in ticks.
    pub fn gds_timing(&self) -> [(Key, u32); 2] {
        let timing = self.scenario().timing;
        [(Key::Distance, timing.distance), (Key::Land, timing.land)]
    }

    pub fn set_gds_timing(&self, key: Key, ticks: u32) -> Vec<Edit> {
        let mut rewrite = Rewrite::new(self.scenario());
        rewrite.set_timing(key, ticks);
        rewrite.finish()
    }

    pub fn set_gds_operation(&self, statement: Span, value: GdsValue) -> Vec<Edit> {
        let mut rewrite = Rewrite::new(self.scenario());
        rewrite.set_gds_operation(statement, value);
        rewrite.finish()
    }

    fn gds_focus(&self, offset: Option<u32>) -> Option<Focus> {
        Focus::new(&self.analysis, self.step(), self.last_step(), offset)
    }

    fn say(&self, key: &str, values: &Values) -> String {
        self.wording().using(&PICTURE).sentence(key, values).plain()
    }

    fn gds_result(&self, run: &Run<'_>, focus: &Focus) -> Option<GdsResult> {
        let (record, scenario) = (run.record, self.scenario());
        let (index, outcome) = (focus.look?, focus.outcome(record)?);
        let look = &record.looks[index];
        let line = Value::Line(scenario[record.commands[look.command].statement].span);
        let basis = || record.finding(scenario, look, outcome).map_or(Basis::Assumed, |finding| finding.basis);
        let distance = || self.say("note/by-distance", &[("distance", scenario.timing.distance.into())]);
        Some(GdsResult {
            label: self.say(if look.path == Path::Sample { "readout/read" } else { "readout/seen" }, &[("line", line)]),
            value: run.found(index, focus.offset).to_string(),
            values: self.wording().value(outcome.values.clone()).plain(),
            verdict: outcome.verdict,
            basis: outcome.problem.is_some().then(basis),
            note: (outcome.verdict == Some(Verdict::ByDistance)).then(distance),
        })
    }

    fn gds_operation(&self, focus: &Focus) -> Option<GdsOperationSwitch> {
        let (record, scenario) = (&self.analysis.gds, self.scenario());
        let id = record.commands[focus.transfer(record)?].statement;
        let (statement, (transfer, value)) = (scenario[id].span, transfer_of(scenario.gds_command(id)?)?);
        let label = self.say("control/operation", &[("line", Value::Line(statement))]);
        Some(GdsOperationSwitch { label, statement, transfer, value })
    }
}
