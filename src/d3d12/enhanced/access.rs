use bitflags::bitflags;

use super::SyncScopes;
use crate::d3d12::{HeapType, QueueKind, ResourceFlags};

bitflags! {
    /// `D3D12_BARRIER_ACCESS`. `COMMON` is the empty set, and stands for every access.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Accesses: u32 {
        const VERTEX_BUFFER = 0x1;
        const CONSTANT_BUFFER = 0x2;
        const INDEX_BUFFER = 0x4;
        const RENDER_TARGET = 0x8;
        const UNORDERED_ACCESS = 0x10;
        const DEPTH_STENCIL_WRITE = 0x20;
        const DEPTH_STENCIL_READ = 0x40;
        const SHADER_RESOURCE = 0x80;
        const STREAM_OUTPUT = 0x100;
        const INDIRECT_ARGUMENT = 0x200;
        const COPY_DEST = 0x400;
        const COPY_SOURCE = 0x800;
        const RESOLVE_DEST = 0x1000;
        const RESOLVE_SOURCE = 0x2000;
        const RAYTRACING_ACCELERATION_STRUCTURE_READ = 0x4000;
        const RAYTRACING_ACCELERATION_STRUCTURE_WRITE = 0x8000;
        const SHADING_RATE_SOURCE = 0x1_0000;
        const VIDEO_DECODE_READ = 0x2_0000;
        const VIDEO_DECODE_WRITE = 0x4_0000;
        const VIDEO_PROCESS_READ = 0x8_0000;
        const VIDEO_PROCESS_WRITE = 0x10_0000;
        const VIDEO_ENCODE_READ = 0x20_0000;
        const VIDEO_ENCODE_WRITE = 0x40_0000;
        const NO_ACCESS = 0x8000_0000;
    }
}

macro_rules! accesses {
    ($($name:ident)|+) => { Accesses::from_bits_retain($(Accesses::$name.bits())|+) };
}
pub(super) use accesses;

use {Accesses as A, SyncScopes as S};

/// The sync bits that go with one access, looked up as they are written.
#[derive(Clone, Copy)]
pub struct Pairing {
    pub legal: SyncScopes,
    /// The sources disagree on these.
    pub disputed: SyncScopes,
}

impl Accesses {
    pub const COMMON: Self = Self::empty();
    pub const DEPTH: Self = accesses!(DEPTH_STENCIL_WRITE | DEPTH_STENCIL_READ);
    pub const COPY: Self = accesses!(COPY_DEST | COPY_SOURCE);
    pub const STRUCTURES: Self =
        accesses!(RAYTRACING_ACCELERATION_STRUCTURE_READ | RAYTRACING_ACCELERATION_STRUCTURE_WRITE);
    pub const VIDEO: Self = accesses!(
        VIDEO_DECODE_READ
            | VIDEO_DECODE_WRITE
            | VIDEO_PROCESS_READ
            | VIDEO_PROCESS_WRITE
            | VIDEO_ENCODE_READ
            | VIDEO_ENCODE_WRITE
    );
    pub const BUFFER_ONLY: Self =
        accesses!(VERTEX_BUFFER | CONSTANT_BUFFER | INDEX_BUFFER | STREAM_OUTPUT | INDIRECT_ARGUMENT)
            .union(A::STRUCTURES);
    pub const TEXTURE_ONLY: Self = A::DEPTH.union(A::SHADING_RATE_SOURCE);
    pub const WRITES: Self = accesses!(
        RENDER_TARGET
            | UNORDERED_ACCESS
            | DEPTH_STENCIL_WRITE
            | STREAM_OUTPUT
            | COPY_DEST
            | RESOLVE_DEST
            | RAYTRACING_ACCELERATION_STRUCTURE_WRITE
            | VIDEO_DECODE_WRITE
            | VIDEO_PROCESS_WRITE
            | VIDEO_ENCODE_WRITE
    );

    pub fn writes(self) -> bool {
        self.intersects(A::WRITES)
    }

    /// The accesses that the value stands for, as a plain set.
    pub fn expanded(self) -> Self {
        match self {
            A::COMMON => A::all() - A::NO_ACCESS,
            _ if self.contains(A::DEPTH_STENCIL_WRITE) => (self | A::DEPTH) - A::NO_ACCESS,
            _ => self - A::NO_ACCESS,
        }
    }

    pub fn covers(self, access: Self) -> bool {
        self.expanded().contains(access)
    }

    /// Whether two single accesses to one subresource are in order with no barrier: two reads, or two that go through
    /// one fixed-function unit.
    pub fn keeps_order_with(self, later: Self) -> bool {
        let both = self | later;
        let in_order = [A::RENDER_TARGET, A::DEPTH, A::COPY_DEST, A::RESOLVE_DEST, A::STREAM_OUTPUT];
        !both.writes() || in_order.iter().any(|unit| unit.contains(both))
    }

    /// The bits that a barrier on this kind of queue may name.
    pub fn allowed_on(queue: QueueKind) -> Self {
        let own = match queue {
            QueueKind::Direct => A::all() - A::VIDEO,
            QueueKind::Compute => {
                accesses!(CONSTANT_BUFFER | UNORDERED_ACCESS | SHADER_RESOURCE | INDIRECT_ARGUMENT)
                    | A::COPY
                    | A::STRUCTURES
            }
            QueueKind::Copy => A::COPY,
            QueueKind::VideoDecode => accesses!(VIDEO_DECODE_READ | VIDEO_DECODE_WRITE),
            QueueKind::VideoProcess => accesses!(VIDEO_PROCESS_READ | VIDEO_PROCESS_WRITE),
            QueueKind::VideoEncode => accesses!(VIDEO_ENCODE_READ | VIDEO_ENCODE_WRITE),
        };
        own | A::NO_ACCESS
    }

    /// The only accesses of a buffer in this type of heap, if the type limits them.
    pub fn fixed_by(heap: HeapType) -> Option<Self> {
        let inputs = accesses!(VERTEX_BUFFER | CONSTANT_BUFFER | INDEX_BUFFER | SHADER_RESOURCE | INDIRECT_ARGUMENT);
        match heap {
            HeapType::Upload => Some(inputs | accesses!(COPY_SOURCE | RESOLVE_SOURCE | VIDEO_DECODE_READ)),
            HeapType::Readback => Some(accesses!(COPY_DEST | RESOLVE_DEST)),
            HeapType::Default | HeapType::GpuUpload | HeapType::Custom => None,
        }
    }

    pub fn required_flags(self) -> ResourceFlags {
        let mut flags = ResourceFlags::empty();
        flags.set(ResourceFlags::ALLOW_RENDER_TARGET, self.contains(A::RENDER_TARGET));
        flags.set(ResourceFlags::ALLOW_DEPTH_STENCIL, self.intersects(A::DEPTH));
        flags.set(ResourceFlags::ALLOW_UNORDERED_ACCESS, self.contains(A::UNORDERED_ACCESS));
        flags.set(ResourceFlags::RAYTRACING_ACCELERATION_STRUCTURE, self.intersects(A::STRUCTURES));
        flags
    }

    /// For one bit, or `COMMON`.
    pub fn pairing(self) -> Pairing {
        let vertex = S::VERTEX_SHADING | S::DRAW | S::ALL_SHADING | S::NON_PIXEL_SHADING;
        let shaders = vertex | S::PIXEL_SHADING | S::COMPUTE_SHADING;
        let tracers = S::COMPUTE_SHADING | S::RAYTRACING | S::ALL_SHADING | S::NON_PIXEL_SHADING;
        let (legal, disputed) = match self {
            A::VERTEX_BUFFER | A::STREAM_OUTPUT => (vertex, S::NONE),
            A::CONSTANT_BUFFER => (shaders, S::RAYTRACING),
            A::INDEX_BUFFER => (S::INDEX_INPUT | S::DRAW, S::NONE),
            A::RENDER_TARGET => (S::RENDER_TARGET, S::DRAW),
            A::UNORDERED_ACCESS => (shaders | tracers | S::STRUCTURES | S::CLEAR_UNORDERED_ACCESS_VIEW, S::NONE),
            A::DEPTH_STENCIL_WRITE | A::DEPTH_STENCIL_READ => (S::DEPTH_STENCIL | S::DRAW, S::NONE),
            A::SHADER_RESOURCE => (shaders | tracers | S::BUILD_RAYTRACING_ACCELERATION_STRUCTURE, S::NONE),
            A::INDIRECT_ARGUMENT => (S::EXECUTE_INDIRECT, S::NONE),
            A::COPY_DEST | A::COPY_SOURCE => (S::COPY, S::NONE),
            A::RESOLVE_DEST | A::RESOLVE_SOURCE => (S::RESOLVE, S::NONE),
            A::RAYTRACING_ACCELERATION_STRUCTURE_READ => (tracers | S::STRUCTURES, S::NONE),
            A::RAYTRACING_ACCELERATION_STRUCTURE_WRITE => {
                ((tracers | S::STRUCTURES) - S::EMIT_RAYTRACING_ACCELERATION_STRUCTURE_POSTBUILD_INFO, S::NONE)
            }
            A::SHADING_RATE_SOURCE => (S::PIXEL_SHADING | S::ALL_SHADING, S::DRAW),
            A::VIDEO_DECODE_READ | A::VIDEO_DECODE_WRITE => (S::VIDEO_DECODE, S::NONE),
            A::VIDEO_PROCESS_READ | A::VIDEO_PROCESS_WRITE => (S::VIDEO_PROCESS, S::NONE),
            A::VIDEO_ENCODE_READ | A::VIDEO_ENCODE_WRITE => (S::VIDEO_ENCODE, S::NONE),
            A::COMMON => (S::all() - S::CLEAR_UNORDERED_ACCESS_VIEW, S::CLEAR_UNORDERED_ACCESS_VIEW),
            _ => (S::all(), S::NONE),
        };
        Pairing { legal: legal | S::ALL | S::SPLIT, disputed }
    }

    /// Each bit, or `COMMON` by itself.
    pub fn members(self) -> impl Iterator<Item = Self> {
        self.iter().chain(self.is_empty().then_some(A::COMMON))
    }

    pub fn names(self) -> Vec<&'static str> {
        if self == A::COMMON { vec!["COMMON"] } else { self.iter_names().map(|access| access.0).collect() }
    }
}
