//! Waits that nothing can satisfy.

use super::FenceEvent;
use super::queues::{Item, Queues};
use crate::finding::rules::OrderFault::*;
use crate::finding::{Finding, QueueId};
use crate::scenario::Command;
use crate::sort;

impl Queues<'_> {
    /// Nothing can run. Reports each wait on the way from `stuck`, or from the queue that blocked first, to the
    /// cause, and then lets the last of them pass.
    pub(super) fn break_deadlock(&mut self, stuck: Option<QueueId>) {
        let waits = self.timelines().filter_map(|timeline| Some((self.blocking_wait(timeline)?.0.submitted, timeline)));
        let mut blocked: Vec<(u32, QueueId)> = waits.collect();
        sort::by_key(&mut blocked, |&waiter| waiter);
        let Some(mut timeline) = stuck.or(blocked.first().map(|first| first.1)) else { return };
        let mut chain = vec![timeline];
        while let Some(next) = self.report_hang(timeline).filter(|next| !chain.contains(next)) {
            chain.push(next);
            timeline = next;
        }
        // Queues that wait behind those hang too. At the end of the file, so does every blocked queue.
        for _ in 0..blocked.len() {
            for &(_, other) in &blocked {
                if !chain.contains(&other)
                    && (stuck.is_none() || self.holder_of(other).is_some_and(|holder| chain.contains(&holder)))
                {
                    self.report_hang(other);
                    chain.push(other);
                }
            }
        }
        self.force(timeline);
    }

    /// Returns the timeline that holds back the signal which the wait needs.
    fn report_hang(&mut self, timeline: QueueId) -> Option<QueueId> {
        let (item, sync, value) = self.blocking_wait(timeline)?;
        let held = self.held_signal(sync.fence, value);
        let (fence, last) = (sync.fence, self.fences[sync.fence.index()].last_signal());
        let finding = match (held, last) {
            (Some((other_queue, signal)), _) => {
                let fault = match other_queue == timeline {
                    true => SignalBehindWait { fence, value },
                    false => SignalHeldBack { fence, value, other_queue },
                };
                Finding::new(fault).because("related/held-signal", self.scenario[signal.statement].span, None)
            }
            (None, Some(last)) => {
                let finding = Finding::new(FenceFallsShort { fence, value, reached: last.value });
                finding.because("related/signalled", last.span, Some(last.step))
            }
            (None, None) if timeline == QueueId::CPU => Finding::new(NotYetSignalled(fence)),
            (None, None) => Finding::new(NeverSignalled(fence)),
        };
        let mut finding = finding.on(self.scenario[item.statement].span).step(self.steps_run + 1).queue(timeline);
        finding.frame = self.backlogs[timeline.index()].scope_of(&item).frame;
        // The signal may be on a line that could not be read.
        if !self.scenario.is_damaged {
            self.reporter.report(finding);
        }
        held.map(|(other, _)| other)
    }

    fn holder_of(&mut self, timeline: QueueId) -> Option<QueueId> {
        let (_, sync, value) = self.blocking_wait(timeline)?;
        Some(self.held_signal(sync.fence, value)?.0)
    }

    fn held_signal(&mut self, fence: crate::finding::FenceId, value: u64) -> Option<(QueueId, Item)> {
        let mut searched = 0;
        let found = self.timelines().find_map(|timeline| {
            let satisfies = |item: &&Item| {
                searched += 1;
                matches!(self.scenario[item.statement].command, Command::Signal(sync) if sync.fence == fence && self.fence_value(timeline, item, sync) >= value)
            };
            Some((timeline, *self.backlogs[timeline.index()].waiting().iter().find(satisfies)?))
        });
        self.reporter.spend(searched / 4);
        found
    }

    /// The user meant the wait to order something, so it is taken to order all that has run.
    fn force(&mut self, timeline: QueueId) {
        let Some((.., value)) = self.blocking_wait(timeline) else { return };
        for other in self.timelines() {
            let clock = self.backlogs[other.index()].clock;
            self.backlogs[timeline.index()].clock.join(&clock);
        }
        self.run_next(timeline, Some(FenceEvent { value, released_by: None }));
        self.drain(timeline);
    }
}
