//! Host memory belongs to the title: the CPU must not change or free it under the GPU.

use super::{Action, Command, Order, Record, Source, Space};
use crate::finding::{Finding, rules::gds as rules};
use crate::simulate::context::Context;

#[derive(Clone, Default)]
struct Life {
    freed_by: Option<usize>,
    /// For each queue, the by-pointer writes from the memory.
    fetches: Vec<Vec<usize>>,
    /// The reads into it: the last of each chain.
    results: Vec<usize>,
}

pub(super) fn check(record: &mut Record, context: &mut Context<'_, '_>) {
    let scenario = context.scenario;
    let mut lives = vec![Life::default(); scenario.hosts.len()];
    // Whatever was recorded from here on has not been submitted.
    let mut first_unsubmitted = 0;
    for index in 0..record.commands.len() {
        let (commands, order) = (&record.commands, &record.order);
        let command = &commands[index];
        if command.action == Action::Submit {
            first_unsubmitted = index;
        }
        let Some(Space::Host(host)) = command.memory() else { continue };
        let life = &mut lives[host.index()];
        let fault = match command.action {
            _ if life.freed_by.is_some() => life.freed_by.map(|free| (Finding::new(rules::USE_AFTER_FREE), free)),
            Action::Write { source: Source::Pointer(_), .. } => {
                life.fetches.resize(scenario.queues.len(), Vec::new());
                life.fetches[command.timeline.index()].push(index);
                None
            }
            Action::Read { .. } if !command.is_faulty => {
                life.results.retain(|&earlier| !order.is_before(commands[earlier].end, command.end));
                life.results.push(index);
                None
            }
            Action::CpuWrite(..) => life.changed(commands, order, command, first_unsubmitted),
            Action::Free(_) => {
                life.freed_by = Some(index);
                life.freed(commands, order, command).filter(|_| !scenario.is_damaged)
            }
            _ => None,
        };
        if let Some((finding, other)) = fault {
            let label = if finding.rule == rules::USE_AFTER_FREE { "related/gds-freed" } else { "related/last-use" };
            let finding = commands[other].cite(scenario, label, finding.with("memory", host));
            context.reporter.report(command.blame(scenario, finding));
            record.commands[index].is_faulty = true;
        }
    }
}

impl Life {
    /// A change that the queue waits for is on purpose, and so no fault.
    fn changed(
        &self,
        commands: &[Command],
        order: &Order,
        write: &Command,
        first_unsubmitted: usize,
    ) -> Option<(Finding, usize)> {
        self.fetches.iter().find_map(|fetches| {
            let finding = Finding::new(rules::SOURCE_CHANGED);
            let pending =
                &fetches[fetches.partition_point(|&fetch| order.is_before(commands[fetch].issue, write.issue))..];
            match (*pending.first()?, *pending.last()?) {
                (first, _) if !order.is_before(write.issue, commands[first].issue) => {
                    Some((finding.case("racing"), first))
                }
                (_, last) => (last >= first_unsubmitted).then_some((finding, last)),
            }
        })
    }

    fn freed(&self, commands: &[Command], order: &Order, free: &Command) -> Option<(Finding, usize)> {
        let fetches = self.fetches.iter().filter_map(|fetches| Some((*fetches.last()?, "")));
        let mut uses = fetches.chain(self.results.iter().map(|&read| (read, "destination")));
        let (running, case) = uses.find(|&(user, _)| !order.is_before(commands[user].end, free.issue))?;
        Some((Finding::new(rules::FREED_IN_USE).case(case), running))
    }
}
