//! Runs the CPU through the file, unrolling loops, and hands each command over in the order in which the GPU runs
//! it: a queue runs what it has at once, until a wait blocks it, and resumes the moment a signal releases it.

mod access;
mod deadlock;
mod dependency;
mod fences;
mod pictures;
mod queues;
mod render_pass;
mod step;
mod structures;
mod unroll;
mod uses;

pub use access::{Access, Extent};
pub use dependency::{Dependency, Purpose, Reach, may_overlap, side_of_use};
pub use pictures::with_all_planes;
pub use step::{Clock, FenceEvent, Scope, Step, Use};

use crate::finding::Reporter;
use crate::scenario::Scenario;

/// What the commands are handed to.
pub trait Machine {
    fn run(&mut self, step: &Step<'_>, reporter: &mut Reporter);
}

pub fn run(scenario: &Scenario, reporter: &mut Reporter, machine: &mut dyn Machine) {
    let mut queues = queues::Queues::new(scenario, reporter, machine);
    unroll::Unroller::new(scenario, &mut queues).block(0);
    queues.finish();
    (reporter.step, reporter.frame) = (None, None);
}
