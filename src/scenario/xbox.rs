//! What the two Xbox One models need from a statement.

use super::{Command, Expr, Scenario, Work};
use crate::d3d12::{BuildFlags, GdsValue, choices};
use crate::finding::{FenceId, HostId, StatementId};
use crate::syntax::Span;

choices! {
    pub enum Color {
        Black = "black",
        White = "white",
        Transparent = "transparent",
        Red = "red",
        Green = "green",
        Blue = "blue",
        Orange = "orange",
        Yellow = "yellow",
        Grey = "grey",
    }
}

/// What a command does besides using its resources.
#[derive(Clone, Debug, Default)]
pub struct Effects {
    /// X, Y, width and height.
    pub rect: Option<[Expr; 4]>,
    pub color: Option<Color>,
    pub ticks: Option<Expr>,
    pub counters: Vec<Counter>,
    pub name: Option<Span>,
    pub build_flags: BuildFlags,
}

impl Effects {
    pub fn is_empty(&self) -> bool {
        let Self { rect, color, ticks, counters, name, build_flags } = self;
        rect.is_none()
            && color.is_none()
            && ticks.is_none()
            && counters.is_empty()
            && name.is_none()
            && build_flags.is_empty()
    }
}

/// `gds[0]+=100`
#[derive(Clone, Copy, Debug)]
pub struct Counter {
    pub words: Words,
    pub amount: Expr,
    pub subtracts: bool,
}

/// `gds[first..last]`, inclusive.
#[derive(Clone, Copy, Debug)]
pub struct Words {
    pub span: Span,
    pub first: Expr,
    pub last: Expr,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Memory {
    Host(HostId),
    /// The resource that is the statement's operand.
    Buffer,
}

#[derive(Clone, Copy, Debug)]
pub enum GdsSource {
    Number(Expr),
    Memory(Memory),
}

#[derive(Clone, Debug)]
pub enum GdsCommand {
    Write {
        source: GdsSource,
        words: Words,
        operation: GdsValue,
    },
    Read {
        words: Words,
        destination: Memory,
        operation: GdsValue,
    },
    InsertFence(FenceId),
    WaitFence(FenceId),
    WaitIdle,
    FlushL2,
    CpuWrite {
        host: HostId,
        values: Vec<Expr>,
    },
    CpuFree(HostId),
    /// `map` of host memory.
    CpuRead(HostId),
}

impl GdsCommand {
    /// Inside `execute`, these happen while the list is recorded.
    pub fn runs_on_cpu(&self) -> bool {
        matches!(self, Self::CpuWrite { .. } | Self::CpuFree(_) | Self::CpuRead(_))
    }
}

/// The adjustable delays, in ticks. Both defaults are our assumptions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Timing {
    pub distance: u32,
    pub land: u32,
}

impl Default for Timing {
    fn default() -> Self {
        Self { distance: 1000, land: 8 }
    }
}

impl Scenario {
    pub fn gds_command(&self, statement: StatementId) -> Option<&GdsCommand> {
        let Command::Gds(index) = self[statement].command else { return None };
        self.gds_commands.get(index as usize)
    }

    pub fn effects_of(&self, work: Work) -> &Effects {
        static NONE: Effects = Effects {
            rect: None,
            color: None,
            ticks: None,
            counters: Vec::new(),
            name: None,
            build_flags: BuildFlags::empty(),
        };
        work.effects.map_or(&NONE, |index| &self.effects[index as usize])
    }
}
