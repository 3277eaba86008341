use super::{FenceId, HeapId, HostId, QueueId, ResourceId, ValueSet};
use crate::d3d12::{
    BarrierValue, BuildFlags, Choice, Dimension, Encodings, Feature, Format, GdsTransfer, GdsValue, HeapFlags,
    HeapType, Layout, Passes, Preserve, QueueKind, ResourceFlags, State, States, SubresourceBox, Target, Usage,
    spell_size,
};
use crate::syntax::{Key, Keyword, Span};

/// A resource, or some of its subresources.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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
    Barrier(BarrierValue),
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

pub type Arguments = Vec<(&'static str, Value)>;

/// A field of a message.
pub(super) trait Argument {
    fn add_to(&self, arguments: &mut Arguments, name: &'static str);

    /// What the catalogue calls a field of this type and name.
    fn argument_names(name: &'static str) -> Vec<&'static str> {
        vec![name]
    }
}

impl<T: Clone + Into<Value>> Argument for T {
    #[inline(never)]
    fn add_to(&self, arguments: &mut Arguments, name: &'static str) {
        arguments.push((name, self.clone().into()));
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bytes(pub u64);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hex(pub u64);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Line(pub Span);

/// The key of a catalogue entry.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Phrase(pub &'static str);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Size {
    Buffer(u64),
    Texture([u64; 3]),
}

macro_rules! conversions {
    ($($($from:ty),+ => |$value:ident| $conversion:expr;)+) => {$($(
        impl From<$from> for Value {
            fn from($value: $from) -> Self {
                $conversion
            }
        }
    )+)+};
}

conversions! {
    Subject => |subject| Self::Subject(subject);
    ResourceId => |resource| Self::Resource(resource);
    HeapId => |heap| Self::Heap(heap);
    QueueId => |queue| Self::Queue(queue);
    FenceId => |fence| Self::Fence(fence);
    HostId => |host| Self::Host(host);
    State => |state| Self::State(state);
    States => |states| Self::State(states.into());
    Preserve => |preserve| Self::State(State { access: States::COMMON, preserve });
    ResourceFlags => |flags| Self::Flags(flags);
    HeapFlags => |flags| Self::HeapFlags(flags);
    Usage => |usage| Self::Usage(usage);
    u64 => |number| Self::Number(number);
    u32 => |number| Self::Number(number.into());
    i64 => |number| Self::Code(number.to_string());
    Hex => |number| Self::Code(format!("{:#X}", number.0));
    Bytes => |bytes| Self::Bytes(bytes.0);
    Size => |size| match size {
        Size::Buffer(bytes) => Self::Bytes(bytes),
        Size::Texture(sides) => Self::Code(spell_size(sides)),
    };
    ValueSet => |values| Self::Values(values);
    String => |code| Self::Code(code);
    &str => |code| Self::Code(code.into());
    Span => |span| Self::Quote(span);
    Line => |line| Self::Line(line.0);
    Phrase => |phrase| Self::Phrase(phrase.0);
    &Format => |format| format.name.into();
    BarrierValue => |value| Self::Barrier(value);
    GdsValue => |value| value.spell().into();
    Dimension, Feature, GdsTransfer, HeapType, Key, Keyword, Layout, QueueKind, Target => |choice| choice.name().into();
    BuildFlags, Encodings, Passes => |bits| joined(bits.iter_names().map(|member| member.0).collect());
}

fn joined(names: Vec<&str>) -> Value {
    if names.is_empty() { "NONE".into() } else { names.join("|").into() }
}
