//! The commands of a run as the GDS model sees them, with their loop variables filled in.

use std::ops::Range;

use super::{Path, Space};
use crate::d3d12::ReadMoment;
use crate::finding::{FenceId, Finding, QueueId, StatementId};
use crate::scenario::Scenario;
use crate::simulate::context::Context;

/// An index into `Graph::events`.
pub type EventId = usize;

/// Which end-of-shader event covers a piece of work.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pipe {
    Graphics,
    Compute,
    /// A copy or a clear, which neither event covers.
    Other,
}

/// So many atomic increments of each word; decrements if negative.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Count {
    pub words: Range<u32>,
    pub amount: i64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    Number(u32),
    /// What the `Capture` just before this command found.
    Copy(Space),
    Pointer(Space),
    /// A pointer that the GPU cannot follow.
    Unmapped(Space),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Action {
    Work {
        pipe: Pipe,
        ticks: u32,
        counts: Vec<Count>,
        reads: Vec<(Space, Path)>,
        writes: Vec<Space>,
    },
    Write {
        words: Range<u32>,
        source: Source,
    },
    Read {
        words: Range<u32>,
        destination: Space,
        moment: ReadMoment,
    },
    InsertFence(FenceId),
    WaitFence(FenceId),
    WaitIdle,
    Flush,
    /// Holds the command processor until the earlier shaders have ended.
    Drain,
    /// A packet that orders nothing.
    Barrier,
    Signal,
    /// With the step of the signal that releases it.
    Wait(Option<u32>),
    /// The CPU hands a queue what was recorded since the last one.
    Submit,
    /// The CPU copies so many words into the command buffer.
    Capture(Space, u32),
    Map(Vec<Space>),
    MapWrite(Vec<Space>),
    CpuWrite(Space, Vec<u32>),
    Free(Space),
}

#[derive(Clone, Debug)]
pub struct Command {
    pub action: Action,
    pub timeline: QueueId,
    pub statement: StatementId,
    pub step: u32,
    pub submitted: u32,
    pub frame: Option<u64>,
    /// The ticks of all the shaders recorded before it on its queue.
    pub ticks_before: u64,
    /// It has an error already, and runs as its author probably meant it to.
    pub is_faulty: bool,
    /// The command processor, or the CPU, takes it.
    pub issue: EventId,
    /// A shader starts, or a read samples; otherwise the same as `issue`.
    pub begin: EventId,
    /// A shader ends, a read lands, a fence completes or a wait is over; otherwise the same as `issue`.
    pub end: EventId,
}

impl Command {
    /// Whether it counts towards the limit on GDS events. The others only carry order.
    pub fn involves_gds(&self) -> bool {
        match &self.action {
            Action::Work { counts, reads, writes, .. } => counts.len() + reads.len() + writes.len() > 0,
            Action::Drain | Action::Barrier | Action::Signal | Action::Wait(_) => false,
            _ => !self.is_cpu_share(),
        }
    }

    /// `None` if it is no shader work.
    pub fn pipe(&self) -> Option<Pipe> {
        if let Action::Work { pipe, .. } = self.action { Some(pipe) } else { None }
    }

    pub fn counts(&self) -> &[Count] {
        if let Action::Work { counts, .. } = &self.action { counts } else { &[] }
    }

    /// Whether it is only the CPU's share in a step of a queue.
    pub fn is_cpu_share(&self) -> bool {
        matches!(self.action, Action::Submit | Action::Capture(..))
    }

    /// The first of each range of GDS words that it touches.
    pub fn words(&self) -> impl Iterator<Item = u32> {
        let transferred = match &self.action {
            Action::Write { words, .. } | Action::Read { words, .. } => Some(words),
            _ => None,
        };
        let ranges = transferred.into_iter().chain(self.counts().iter().map(|count| &count.words));
        ranges.filter(|words| !words.is_empty()).map(|words| words.start)
    }

    /// The memory that it transfers from or to, or that the CPU acts on.
    pub fn memory(&self) -> Option<Space> {
        match self.action {
            Action::Write { source: Source::Pointer(space), .. } | Action::Read { destination: space, .. } => {
                Some(space)
            }
            Action::Capture(space, _) | Action::CpuWrite(space, _) | Action::Free(space) => Some(space),
            Action::Map(ref spaces) => spaces.first().copied(),
            _ => None,
        }
    }

    /// `None` once the analysis has used up its work.
    pub(super) fn charge(&self, context: &mut Context<'_>, work: usize) -> Option<()> {
        context.reporter.spend(work);
        context.reporter.may_continue(context.scenario[self.statement].span).then_some(())
    }

    pub(super) fn blame(&self, scenario: &Scenario, finding: Finding) -> Finding {
        let mut finding = finding.on(scenario[self.statement].span).step(self.step).queue(self.timeline);
        finding.frame = self.frame;
        finding
    }

    pub(super) fn cite(&self, scenario: &Scenario, label: &'static str, finding: Finding) -> Finding {
        finding.because(label, scenario[self.statement].span, Some(self.step))
    }
}
