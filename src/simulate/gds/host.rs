//! Host memory belongs to the title: the CPU must not change or free it under the GPU.

use super::{Action, Command, Order, Record, Source, Space};
use crate::finding::Finding;
use crate::finding::rules::gds::{GdsFault, GdsFault::*, InUse};
use crate::simulate::context::Context;

/// A fault, and the other command that has a part in it.
type Clash = (fn(InUse) -> GdsFault, usize);

#[derive(Clone, Default)]
struct HostUses {
    freed_by: Option<usize>,
    /// For each queue, the by-pointer writes from the memory.
    fetches: Vec<Vec<usize>>,
    /// The reads into it: the last of each chain.
    results: Vec<usize>,
}

pub(super) fn check(record: &mut Record, context: &mut Context<'_>) {
    let scenario = context.scenario;
    let mut hosts = vec![HostUses::default(); scenario.hosts.len()];
    // Whatever was recorded from here on has not been submitted.
    let mut first_unsubmitted = 0;
    for index in 0..record.commands.len() {
        let (commands, order) = (&record.commands, &record.order);
        let command = &commands[index];
        if command.action == Action::Submit {
            first_unsubmitted = index;
        }
        let Some(Space::Host(host)) = command.memory() else { continue };
        let uses = &mut hosts[host.index()];
        let clash: Option<Clash> = match command.action {
            _ if uses.freed_by.is_some() => uses.freed_by.map(|free| (UseAfterFree as _, free)),
            Action::Write { source: Source::Pointer(_), .. } => {
                uses.fetches.resize(scenario.queues.len(), Vec::new());
                uses.fetches[command.timeline.index()].push(index);
                None
            }
            Action::Read { .. } if !command.is_faulty => {
                uses.results.retain(|&earlier| !order.is_before(commands[earlier].end, command.end));
                uses.results.push(index);
                None
            }
            Action::CpuWrite(..) => uses.changed(commands, order, command, first_unsubmitted),
            Action::Free(_) => {
                uses.freed_by = Some(index);
                uses.freed(commands, order, command).filter(|_| !scenario.is_damaged)
            }
            _ => None,
        };
        if let Some((fault, other)) = clash {
            let fault = fault(InUse { memory: host, other_queue: commands[other].timeline });
            let label = if matches!(fault, UseAfterFree(_)) { "related/gds-freed" } else { "related/last-use" };
            let finding = commands[other].cite(scenario, label, Finding::new(fault));
            context.reporter.report(command.blame(scenario, finding));
            record.commands[index].is_faulty = true;
        }
    }
}

impl HostUses {
    /// A change that the queue waits for is on purpose, and so no fault.
    fn changed(&self, commands: &[Command], order: &Order, write: &Command, first_unsubmitted: usize) -> Option<Clash> {
        self.fetches.iter().find_map(|fetches| -> Option<Clash> {
            let pending =
                &fetches[fetches.partition_point(|&fetch| order.is_before(commands[fetch].issue, write.issue))..];
            match (*pending.first()?, *pending.last()?) {
                (first, _) if !order.is_before(write.issue, commands[first].issue) => Some((SourceChangeRace, first)),
                (_, last) => (last >= first_unsubmitted).then_some((SourceChanged, last)),
            }
        })
    }

    fn freed(&self, commands: &[Command], order: &Order, free: &Command) -> Option<Clash> {
        let is_running = |&&user: &&usize| !order.is_before(commands[user].end, free.issue);
        match self.fetches.iter().filter_map(|fetches| fetches.last()).find(is_running) {
            Some(&fetch) => Some((SourceFreed, fetch)),
            None => Some((DestinationFreed, *self.results.iter().find(is_running)?)),
        }
    }
}
