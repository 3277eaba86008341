//! The value of each fence, and which signal a wait owes its release to.

use super::Clock;
use crate::finding::rules::OrderFault::{FenceLowered, FenceShared};
use crate::finding::{FenceId, Finding, QueueId};
use crate::syntax::Span;

#[derive(Clone, Copy)]
pub(super) struct Signal {
    pub value: u64,
    pub step: u32,
    pub timeline: QueueId,
    pub span: Span,
    pub clock: Clock,
}

#[derive(Clone, Default)]
pub(super) struct Fence {
    /// The signals that raised it, so in ascending order of value.
    rises: Vec<Signal>,
    last: Option<Signal>,
}

impl Fence {
    pub fn value(&self) -> u64 {
        self.last.map_or(0, |last| last.value)
    }

    pub fn last_signal(&self) -> Option<&Signal> {
        self.last.as_ref()
    }

    /// The first signal that reached `value`. Later ones order nothing for this wait, though they have already run.
    pub fn signal_for(&self, value: u64) -> Option<&Signal> {
        self.rises.get(self.rises.partition_point(|rise| rise.value < value))
    }

    /// Returns a warning if the signal makes the fence hard to rely on.
    pub fn signal(&mut self, fence: FenceId, signal: Signal) -> Option<Finding> {
        if signal.value > self.value() {
            self.rises.push(signal);
        } else {
            self.rises.truncate(self.rises.partition_point(|rise| rise.value < signal.value) + 1);
            self.rises.last_mut().into_iter().for_each(|top| top.value = signal.value);
        }
        let last = self.last.replace(signal)?;
        let fault = if signal.value < last.value {
            FenceLowered { fence, value: signal.value, reached: last.value }
        } else if !signal.clock.has_seen(last.timeline, last.step) {
            FenceShared { fence, other_queue: last.timeline }
        } else {
            return None;
        };
        Some(Finding::new(fault).because("related/signalled", last.span, Some(last.step)))
    }
}
