use super::{Expr, Work, WorkKind};
use crate::d3d12::{BarrierType, State, Target, Usage};
use crate::finding::{DeclarationId, FenceId, OperandId, QueueId, StatementId};
use crate::syntax::Span;

#[derive(Clone, Copy, Debug)]
pub struct Statement {
    pub span: Span,
    /// Its operands run up to the first operand of the next statement.
    pub first_operand: OperandId,
    pub command: Command,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    Execute {
        queue: QueueId,
    },
    Repeat {
        frames: Expr,
    },
    For {
        first: Expr,
        last: Expr,
    },
    Batch,
    Pass {
        name: Span,
    },
    /// The `}` of the block that `opener` began.
    End {
        opener: StatementId,
    },
    List,
    Barrier(Barrier),
    /// With no operand, it names every resource.
    UavBarrier,
    /// A side that is `*` has no operand.
    AliasBarrier,
    /// With an index into `Scenario::enhanced_barriers`, unless it could not be read.
    Enhanced(BarrierType, Option<u32>),
    Work(Work),
    Signal(Sync),
    Wait(Sync),
    Present,
    Cpu(CpuAccess),
    Release,
    /// `Scenario::allocator_of` says which.
    ResetAllocator,
    /// An index into `Scenario::expectations`.
    Expect(u32),
    /// An index into `Scenario::gds_commands`.
    Gds(u32),
}

impl Command {
    #[inline]
    pub fn is_render_pass(&self) -> bool {
        matches!(self, Self::Work(Work { kind: WorkKind::RenderPass, .. }))
    }

    pub fn opens_block(&self) -> bool {
        self.role() == Role::Opener
    }

    pub fn is_barrier(&self) -> bool {
        self.role() == Role::Barrier
    }

    pub fn is_enhanced(&self) -> bool {
        matches!(self, Self::Enhanced(..))
    }

    pub fn is_legacy_barrier(&self) -> bool {
        self.is_barrier() && !self.is_enhanced()
    }

    fn role(&self) -> Role {
        use Command::*;
        match self {
            Execute { .. } | Repeat { .. } | For { .. } | Batch | Pass { .. } => Role::Opener,
            Barrier(_) | UavBarrier | AliasBarrier | Enhanced(..) => Role::Barrier,
            Work(_) if self.is_render_pass() => Role::Opener,
            End { .. } | List | Work(_) | Signal(_) | Wait(_) => Role::Other,
            Present | Cpu(_) | Release | ResetAllocator | Expect(_) | Gds(_) => Role::Other,
        }
    }
}

#[derive(PartialEq)]
enum Role {
    Opener,
    Barrier,
    Other,
}

/// States are kept as numbers to keep statements small: `State::from_bits` gives them their meaning.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Barrier {
    pub before: Before,
    /// `None` if it could not be read.
    pub after: Option<u32>,
    pub half: Half,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Before {
    Written(u32),
    /// `barrier R -> AFTER`: from whatever the state is.
    Tracked,
    Unreadable,
}

impl Barrier {
    pub fn written_before(&self, target: Target) -> Option<State> {
        match self.before {
            Before::Written(bits) => Some(State::from_bits(bits, target)),
            Before::Tracked | Before::Unreadable => None,
        }
    }

    pub fn written_after(&self, target: Target) -> Option<State> {
        self.after.map(|bits| State::from_bits(bits, target))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Half {
    Whole,
    Begin,
    End,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sync {
    pub queue: QueueId,
    pub fence: FenceId,
    pub value: Expr,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CpuAccess {
    Map,
    MapRead,
    MapWrite,
    WriteSubresource,
    ReadSubresource,
}

impl CpuAccess {
    pub fn writes(self) -> bool {
        matches!(self, Self::MapWrite | Self::WriteSubresource)
    }

    pub fn is_map(self) -> bool {
        matches!(self, Self::Map | Self::MapRead | Self::MapWrite)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Operand {
    pub span: Span,
    pub declaration: DeclarationId,
    pub selector: Selector,
    pub usage: Usage,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Selector {
    Whole,
    Index(u32),
    /// An index into `Scenario::selections`.
    Computed(u32),
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Selection {
    /// What follows `@`.
    pub instance: Option<Expr>,
    pub index: Option<Expr>,
    /// The first and last mip, slice and plane.
    pub axes: [Option<(Expr, Expr)>; 3],
}

impl Selection {
    pub const AXES: [&str; 3] = ["mip", "slice", "plane"];
}
