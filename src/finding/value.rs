use super::{FenceId, HeapId, HostId, QueueId, ResourceId, ValueSet};
use crate::d3d12::{HeapFlags, ResourceFlags, State, States, SubresourceBox, Usage};
use crate::syntax::Span;

/// A resource, or some of its subresources.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Subject {
    pub resource: ResourceId,
    pub subresources: SubresourceBox,
}

/// A typed argument of a message.
#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Subject(Subject),
    Resource(ResourceId),
    Heap(HeapId),
    Queue(QueueId),
    Fence(FenceId),
    Host(HostId),
    State(State),
    Flags(ResourceFlags),
    HeapFlags(HeapFlags),
    Usage(Usage),
    Number(u64),
    Bytes(u64),
    /// What a word of GDS can hold: "5 or 900".
    Values(ValueSet),
    /// Shown as code, as it is.
    Code(String),
    /// The user's own text.
    Quote(Span),
    /// "line 7", for the line on which the span starts.
    Line(Span),
    /// The key of another entry of the catalogue, which sees the same arguments.
    Phrase(&'static str),
}

macro_rules! conversions {
    ($($variant:ident($from:ty),)+) => {$(
        impl From<$from> for Value {
            fn from(value: $from) -> Self {
                Self::$variant(value.into())
            }
        }
    )+};
}

conversions! {
    Subject(Subject),
    Resource(ResourceId),
    Heap(HeapId),
    Queue(QueueId),
    Fence(FenceId),
    Host(HostId),
    State(State),
    State(States),
    Flags(ResourceFlags),
    HeapFlags(HeapFlags),
    Usage(Usage),
    Number(u64),
    Number(u32),
    Values(ValueSet),
    Code(String),
    Code(&str),
}
