//! What a run adds up to.

use crate::finding::{QueueId, Severity};
use crate::scenario::{Command, GdsCommand, Scenario};
use crate::schedule::{Step, Use};
use crate::simulate::Analysis;
use crate::syntax::Key;

/// Over the whole run, so every frame of a `repeat` counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
pub struct Totals {
    pub warnings: u64,
    pub advice: u64,
    /// Barrier structs, legacy or enhanced.
    pub barriers: u64,
    /// `ResourceBarrier` and `Barrier` calls.
    pub calls: u64,
    /// Xbox One decompression passes.
    pub passes: u64,
    /// The most that the compression model says are touched.
    pub bytes: u64,
    /// A wait for 0 never blocks, and does not count.
    pub cpu_waits: u64,
    /// Those of a queue or of its command processor.
    pub waits: u64,
    pub flushes: u64,
    /// The statements that differ from the starter.
    pub changes: u64,
    #[serde(skip)]
    is_call_open: bool,
}

impl Totals {
    pub(super) fn before_steps(analysis: &Analysis) -> Self {
        let count = |severity| analysis.report.count(severity) as u64;
        let compression = analysis.compression.totals();
        Self {
            warnings: count(Severity::Warning),
            advice: count(Severity::Advice),
            passes: compression.passes,
            bytes: compression.bytes(),
            ..Self::default()
        }
    }

    pub(super) fn count(&mut self, scenario: &Scenario, step: &Step<'_>) {
        use Command::*;
        match *step.command {
            Batch => self.is_call_open = false,
            Barrier(_) => self.count_barriers(step, step.uses.iter().map(|used| structs(scenario, used)).sum()),
            UavBarrier | Enhanced(..) => self.count_barriers(step, step.uses.len().max(1) as u64),
            AliasBarrier => self.count_barriers(step, 1),
            Wait(_) if step.fence.is_some_and(|fence| fence.value == 0) => {}
            Wait(_) if step.timeline == QueueId::CPU => self.cpu_waits += 1,
            Wait(_) => self.waits += 1,
            Gds(index) => match scenario.gds_commands[index as usize] {
                GdsCommand::WaitFence(_) | GdsCommand::WaitIdle => self.waits += 1,
                GdsCommand::FlushL2 => self.flushes += 1,
                _ => {}
            },
            Execute { .. } | Repeat { .. } | For { .. } | Pass { .. } | End { .. } | List => {}
            Work(_) | Signal(_) | Present | Cpu(_) | Release | ResetAllocator | Expect(_) => {}
        }
    }

    fn count_barriers(&mut self, step: &Step<'_>, structs: u64) {
        self.barriers += structs;
        self.calls += u64::from(step.scope.batch.is_none() || !self.is_call_open);
        self.is_call_open = true;
    }

    /// By the key of its goal.
    pub fn of(&self, key: Key) -> u64 {
        match key {
            Key::Warnings => self.warnings,
            Key::Advice => self.advice,
            Key::Barriers => self.barriers,
            Key::Calls => self.calls,
            Key::Passes => self.passes,
            Key::Bytes => self.bytes,
            Key::CpuWaits => self.cpu_waits,
            Key::Waits => self.waits,
            Key::Flushes => self.flushes,
            Key::Changes => self.changes,
            _ => 0,
        }
    }
}

/// A transition names one subresource or all of them, so a range takes a struct for each.
fn structs(scenario: &Scenario, used: &Use) -> u64 {
    let shape = scenario[used.resource].shape;
    let named: usize = shape.slots(used.subresources).map(|slots| slots.len()).sum();
    if used.subresources == shape.whole() { 1 } else { named as u64 }
}
