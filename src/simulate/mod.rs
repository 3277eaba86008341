//! Runs a scenario: states, races, aliasing, compression and GDS.

mod aliasing;
mod behavior;
pub mod compression;
mod context;
pub mod gds;
mod lifetime;
mod mention;
mod observer;
mod races;
mod range_map;
mod simulator;
mod states;
mod status;
mod trace;
mod uav;

pub use behavior::{Behavior, Decay, Held};
pub use observer::{Observer, Prediction, StateChange};
pub use range_map::RangeMap;
pub use status::{Cause, Origin, Split, Status};
pub use trace::{Trace, TraceStep};

use crate::finding::{Limits, Report, Reporter};
use crate::scenario::Scenario;
use crate::{schedule, validate};
use simulator::Simulator;

/// A scenario and what is wrong with it.
#[derive(Debug)]
pub struct Checked {
    pub scenario: Scenario,
    pub report: Report,
}

/// The same, with everything that happened on the way.
#[derive(Debug)]
pub struct Analysis {
    pub scenario: Scenario,
    pub report: Report,
    pub trace: Trace,
    pub compression: compression::Record,
    pub gds: gds::Record,
}

/// Finds the faults, and keeps no history.
pub fn check(text: impl Into<String>, limits: Limits) -> Checked {
    let Analysis { scenario, report, .. } = run(text.into(), limits, None);
    Checked { scenario, report }
}

pub fn analyze(text: impl Into<String>, limits: Limits) -> Analysis {
    let mut trace = Trace::default();
    let analysis = run(text.into(), limits, Some(&mut trace));
    Analysis { trace, ..analysis }
}

fn run(text: String, limits: Limits, observer: Option<&mut dyn Observer>) -> Analysis {
    let mut reporter = Reporter::new(limits);
    let scenario = Scenario::read(text, &mut reporter);
    if !reporter.is_stopped() {
        validate::check(&scenario, &mut reporter);
    }
    let mut simulator = Simulator::new(&scenario, observer);
    schedule::run(&scenario, &mut reporter, &mut simulator);
    let (compression, gds) = simulator.finish(&mut reporter);
    Analysis { report: reporter.finish(&scenario.text), scenario, trace: Trace::default(), compression, gds }
}
