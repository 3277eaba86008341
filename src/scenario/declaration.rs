use bitflags::bitflags;

use crate::d3d12::{BarrierLayout, Description, HeapDescription, HeapFlags, HeapType, QueueKind, Shape, State, States};
use crate::finding::{HeapId, QueueId, ResourceId, Subject};
use crate::syntax::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Created,
    Swapchain {
        queue: QueueId,
    },
    /// Declared with `resource`: its description is inferred from its uses, and no flag rule applies.
    Existing {
        /// Nothing shows whether it is a buffer or a texture, so it may behave as either.
        is_ambiguous: bool,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Placement {
    Committed { kind: HeapType, flags: HeapFlags },
    Placed { heap: HeapId, offset: u64 },
    Reserved,
}

bitflags! {
    /// The parts of a description that its line gives. A sketch leaves the others to their defaults, so those are not
    /// held against another resource.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Stated: u8 {
        const SIZE = 1;
        const FORMAT = 2;
        const MIPS = 4;
        const ARRAY = 8;
    }
}

#[derive(Clone, Debug)]
pub struct Declaration {
    pub span: Span,
    pub name: Span,
    pub kind: Kind,
    pub description: Description,
    pub stated: Stated,
    pub shape: Shape,
    pub placement: Placement,
    pub heap_type: HeapType,
    /// The state asked for. `None` if it is not known.
    pub state: Option<State>,
    /// It is created by one of the calls that take a layout in place of a state.
    pub initial_layout: Option<BarrierLayout>,
    pub first: ResourceId,
    pub count: u32,
    /// A part of the line could not be read, so the description may not be what was meant.
    pub is_damaged: bool,
}

impl Declaration {
    pub fn resources(&self) -> impl Iterator<Item = ResourceId> + use<> {
        (self.first.0..self.first.0 + self.count).map(ResourceId)
    }

    pub fn whole(&self, resource: ResourceId) -> Subject {
        Subject { resource, subresources: self.shape.whole() }
    }

    /// Whether the description can be held against a use.
    pub fn is_described(&self) -> bool {
        !self.is_damaged && !matches!(self.kind, Kind::Existing { .. })
    }

    pub fn is_swapchain(&self) -> bool {
        matches!(self.kind, Kind::Swapchain { .. })
    }

    /// An acceleration structure, created as the rules require.
    pub fn is_structure(&self) -> bool {
        let (description, structure) = (&self.description, States::RAYTRACING_ACCELERATION_STRUCTURE);
        let is_suitable = || {
            description.is_buffer()
                && description.flags.contains(structure.required_flags())
                && self.heap_type == HeapType::Default
        };
        self.state == Some(structure.into()) && (!self.is_described() || is_suitable())
    }

    /// An upload or readback buffer, whose state never changes.
    pub fn is_staging(&self) -> bool {
        self.heap_type.is_staging() && self.description.is_buffer()
    }
}

#[derive(Clone, Debug)]
pub struct Heap {
    pub span: Span,
    pub name: Span,
    pub description: HeapDescription,
    pub is_damaged: bool,
}

#[derive(Clone, Debug)]
pub struct Queue {
    pub name: String,
    /// `None` for the CPU.
    pub kind: Option<QueueKind>,
}

#[derive(Clone, Debug)]
pub struct Host {
    pub span: Span,
    pub name: Span,
    pub values: Vec<u32>,
    pub is_gpu_mapped: bool,
}
