//! The Global Data Share of Xbox One: which values a read can return, and who gets to see them.
//!
//! Later lines affect earlier reads, so nothing is judged until the whole file has run. The commands that matter are
//! collected; each becomes a few events in a graph of what must come before what; and clocks over that graph say which
//! stores each look at a word can find. No schedule is ever enumerated.

mod access;
mod collect;
mod command;
mod expect;
mod graph;
mod host;
mod lanes;
mod operands;
mod order;
mod report;
mod run;
mod space;
mod values;
mod verdicts;
mod witness;

pub use access::{Content, Look, Outcome, Problem, Store};
pub(super) use collect::Collector;
pub use command::{Action, Command, Count, EventId, Pipe, Source};
pub use graph::{Graph, Phase};
pub use order::Order;
pub use run::{Delays, Run};
pub use space::{Path, Space};

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::context::Context;
use crate::sort;

/// Everything that the model knows of a scenario. Empty if it has no GDS statement, or if a limit was reached.
#[derive(Debug, Default)]
pub struct Record {
    /// In the order of recording, as are the stores and the looks.
    pub commands: Vec<Command>,
    pub graph: Graph,
    pub order: Order,
    pub stores: Vec<Store>,
    pub looks: Vec<Look>,
    /// Some commands that cannot change any value were left out, there being too many.
    pub is_abridged: bool,
    /// The command of each step. The CPU's share in a packet is a command too, but is not listed here.
    by_step: FxHashMap<u32, usize>,
}

impl Record {
    pub fn command_at(&self, step: u32) -> Option<usize> {
        self.by_step.get(&step).copied()
    }

    pub fn command_of_event(&self, event: EventId) -> &Command {
        &self.commands[self.graph.events[event].command]
    }

    pub fn command_of_look(&self, look: usize) -> &Command {
        &self.commands[self.looks[look].command]
    }

    /// The indices of a command's looks. Those of a copying write are the CPU's, while it records.
    pub fn looks_of(&self, command: usize) -> Range<usize> {
        let is_copy = matches!(self.commands[command].action, Action::Write { source: Source::Copy(_), .. });
        let until = |command| self.looks.partition_point(|look| look.command < command);
        until(command - usize::from(is_copy))..until(command + 1)
    }
}

impl Collector {
    /// Judges what was collected. `None` once a limit is reached.
    pub fn finish(self, context: &mut Context<'_>) -> Option<Record> {
        let Self { mut commands, expectations, is_abridged, .. } = self;
        if context.reporter.is_stopped() {
            return None;
        }
        sort::by_key(&mut commands, |command| command.submitted);
        let graph = Graph::build(&mut commands, context);
        let order = Order::new(&graph, true);
        let mut record = Record { commands, graph, order, is_abridged, ..Record::default() };
        for (index, command) in record.commands.iter().enumerate() {
            if !command.is_cpu_share() {
                record.by_step.insert(command.step, index);
            }
        }
        record.list_accesses();
        host::check(&mut record, context);
        verdicts::settle(&mut record, context)?;
        report::problems(&record, context);
        expect::judge(&record, &expectations, context);
        Some(record)
    }
}
