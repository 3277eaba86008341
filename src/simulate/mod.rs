//! Runs a scenario: states, races, aliasing, compression and GDS.

mod aliasing;
mod behavior;
mod commands;
pub mod compression;
mod context;
mod enhanced;
mod expect;
pub mod gds;
mod lifetime;
mod mention;
mod neighbours;
mod races;
mod range_map;
mod simulator;
mod states;
mod status;
mod trace;
mod uav;

pub use aliasing::{may_inherit_contents, needs_initializing};
pub use behavior::{Behavior, Decay, Held};
use context::Worst;
pub use neighbours::Neighbours;
pub use range_map::RangeMap;
pub use status::{Cause, Origin, Split, Status, StatusKind};
pub use trace::{Prediction, StateChange, Trace, TraceStep};

use crate::finding::{Limits, Report, Reporter};
use crate::scenario::Scenario;
use crate::{schedule, validate};
use simulator::Simulator;

/// A scenario, what is wrong with it, and what happened on the way.
#[derive(Debug)]
pub struct Analysis {
    pub scenario: Scenario,
    pub report: Report,
    pub trace: Trace,
    pub compression: compression::Record,
    pub gds: gds::Record,
}

/// Finds the faults, and leaves the history empty.
pub fn check(text: impl Into<String>, limits: Limits) -> Analysis {
    run(text.into(), limits, None)
}

pub fn analyze(text: impl Into<String>, limits: Limits) -> Analysis {
    run(text.into(), limits, Some(Trace::default()))
}

fn run(text: String, limits: Limits, mut trace: Option<Trace>) -> Analysis {
    let mut reporter = Reporter::new(limits);
    let scenario = Scenario::read(text, &mut reporter);
    if !reporter.is_stopped() {
        validate::check(&scenario, &mut reporter);
    }
    let mut simulator = Simulator::new(&scenario, &mut reporter, trace.as_mut());
    schedule::run(&scenario, &mut reporter, &mut simulator);
    let (compression, gds) = simulator.finish(&mut reporter);
    Analysis { report: reporter.finish(&scenario.text), scenario, trace: trace.unwrap_or_default(), compression, gds }
}
