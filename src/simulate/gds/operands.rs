//! From a GDS statement to what it does this time round.

use std::ops::Range;

use super::{Action, Source, Space};
use crate::d3d12::{GDS_WORDS, GdsOperation, QueueKind, ReadMoment};
use crate::finding::Finding;
use crate::finding::rules::gds::GdsFault::{MemoryTooSmall, NoSuchWord, NumberTooLarge};
use crate::scenario::{Expr, GdsCommand, GdsSource, Memory, Words};
use crate::schedule::Step;
use crate::simulate::context::Context;
use crate::validate::gds::check_transfer;

/// Fills in the numbers of one step, and reports those that are out of range.
pub(super) struct Reading<'r, 'c> {
    pub context: &'r mut Context<'c>,
    pub step: &'r Step<'r>,
    pub is_faulty: bool,
}

impl Reading<'_, '_> {
    pub fn value(&self, expr: Expr) -> i64 {
        self.context.scenario.expressions.value(expr, &self.step.scope.variables)
    }

    fn out_of_range(&mut self, finding: Finding) {
        if !std::mem::replace(&mut self.is_faulty, true) {
            self.context.reporter.report(finding.on(self.step.span));
        }
    }

    pub fn number(&mut self, expr: Expr) -> i64 {
        let value = self.value(expr);
        if value.unsigned_abs() > u32::MAX.into() {
            self.out_of_range(Finding::new(NumberTooLarge(value)));
        }
        value % (1 << 32)
    }

    pub fn words(&mut self, words: Words) -> Range<u32> {
        let (first, last) = (self.value(words.first), self.value(words.last));
        let (first, last, count) = (first.min(last), first.max(last), i64::from(GDS_WORDS));
        if first < 0 || last >= count {
            let missing = if first < 0 { first } else { last };
            self.out_of_range(Finding::new(NoSuchWord(missing)).at(words.span));
        }
        first.clamp(0, count) as u32..last.saturating_add(1).clamp(0, count) as u32
    }

    /// The memory at one end of a transfer of so many words.
    fn space(&mut self, memory: Memory, length: usize) -> Option<Space> {
        let scenario = self.context.scenario;
        let (space, declared) = match memory {
            Memory::Host(host) => (Space::Host(host), scenario[host].span),
            Memory::Buffer => {
                let resource = self.step.uses.first()?.resource;
                (Space::Buffer(resource), scenario[resource].span)
            }
        };
        let size = space.length(scenario);
        if length > size as usize {
            let finding = Finding::new(MemoryTooSmall { memory: space.value(), length: length as u64, size });
            self.out_of_range(finding.declared(declared));
        }
        Some(space)
    }

    pub fn gds(&mut self, index: u32) -> Option<Action> {
        let (scenario, step) = (self.context.scenario, self.step);
        self.is_faulty = check_transfer(scenario, step.statement, step.queue).is_some_and(|found| found.is_error());
        Some(match scenario.gds_commands[index as usize] {
            GdsCommand::Write { source, words, operation } => {
                let words = self.words(words);
                let source = match source {
                    GdsSource::Number(number) => Source::Number(self.number(number) as u32),
                    GdsSource::Memory(memory) => match self.space(memory, words.len())? {
                        space if operation.operation() != Some(GdsOperation::WriteByPointer) => Source::Copy(space),
                        space @ Space::Host(host) if !scenario[host].is_gpu_mapped => Source::Unmapped(space),
                        space => Source::Pointer(space),
                    },
                };
                Action::Write { words, source }
            }
            GdsCommand::Read { words, destination, operation } => {
                let moment = match operation.read_moment() {
                    Some(ReadMoment::Top) => ReadMoment::Top,
                    _ if operation.is_compute() || step.queue == Some(QueueKind::Compute) => ReadMoment::AfterCompute,
                    _ => ReadMoment::AfterGraphics,
                };
                let words = self.words(words);
                Action::Read { destination: self.space(destination, words.len())?, words, moment }
            }
            GdsCommand::InsertFence(fence) => Action::InsertFence(fence),
            GdsCommand::WaitFence(fence) => Action::WaitFence(fence),
            GdsCommand::WaitIdle => Action::WaitIdle,
            GdsCommand::FlushL2 => Action::Flush,
            GdsCommand::CpuWrite { host, ref values } => {
                self.context.reporter.spend(values.len());
                let space = self.space(Memory::Host(host), values.len())?;
                Action::CpuWrite(space, values.iter().map(|&value| self.number(value) as u32).collect())
            }
            GdsCommand::CpuFree(host) => Action::Free(Space::Host(host)),
            GdsCommand::CpuRead(host) => Action::Map(vec![Space::Host(host)]),
        })
    }
}
