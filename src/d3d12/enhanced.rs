//! The sync scopes, accesses and layouts of enhanced barriers, and which of them each legacy state stands for.

use bitflags::bitflags;

use super::{Description, QueueKind, States, choices};

bitflags! {
    /// `D3D12_BARRIER_SYNC`, in the order in which a value is spelt. `NONE` is the empty set.
    #[derive(Clone, Copy, PartialEq, Eq)]
    pub struct SyncScopes: u32 {
        const ALL = 0x1;
        const DRAW = 0x2;
        const RENDER_TARGET = 0x40;
        const ALL_SHADING = 0x1000;
        const INDEX_INPUT = 0x4;
        const BUILD_RAYTRACING_ACCELERATION_STRUCTURE = 0x80_0000;
        const COPY_RAYTRACING_ACCELERATION_STRUCTURE = 0x100_0000;
        const EMIT_RAYTRACING_ACCELERATION_STRUCTURE_POSTBUILD_INFO = 0x4000;
        const DEPTH_STENCIL = 0x20;
        const NON_PIXEL_SHADING = 0x2000;
        const PIXEL_SHADING = 0x10;
        const VERTEX_SHADING = 0x8;
        const COMPUTE_SHADING = 0x80;
        const EXECUTE_INDIRECT = 0x800;
        const COPY = 0x200;
        const RESOLVE = 0x400;
        const VIDEO_DECODE = 0x10_0000;
        const VIDEO_PROCESS = 0x20_0000;
        const VIDEO_ENCODE = 0x40_0000;
        const RAYTRACING = 0x100;
        const CLEAR_UNORDERED_ACCESS_VIEW = 0x8000;
        const SPLIT = 0x8000_0000;
    }

    /// `D3D12_BARRIER_ACCESS`. `COMMON` is the empty set, and stands for every access.
    #[derive(Clone, Copy, PartialEq, Eq)]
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
        const VIDEO_DECODE_READ = 0x2_0000;
        const VIDEO_DECODE_WRITE = 0x4_0000;
        const VIDEO_PROCESS_READ = 0x8_0000;
        const VIDEO_PROCESS_WRITE = 0x10_0000;
        const VIDEO_ENCODE_READ = 0x20_0000;
        const VIDEO_ENCODE_WRITE = 0x40_0000;
        const RAYTRACING_ACCELERATION_STRUCTURE_READ = 0x4000;
        const RAYTRACING_ACCELERATION_STRUCTURE_WRITE = 0x8000;
        const SHADING_RATE_SOURCE = 0x1_0000;
        const NO_ACCESS = 0x8000_0000;
    }
}

choices! {
    /// The members of `D3D12_BARRIER_LAYOUT` that a legacy barrier can stand for.
    #[repr(u32)]
    pub enum BarrierLayout {
        Undefined = "UNDEFINED" => 0xFFFF_FFFF,
        Common = "COMMON" => 0,
        GenericRead = "GENERIC_READ" => 1,
        RenderTarget = "RENDER_TARGET" => 2,
        UnorderedAccess = "UNORDERED_ACCESS" => 3,
        DepthWrite = "DEPTH_STENCIL_WRITE" => 4,
        DepthRead = "DEPTH_STENCIL_READ" => 5,
        ShaderResource = "SHADER_RESOURCE" => 6,
        CopySource = "COPY_SOURCE" => 7,
        CopyDest = "COPY_DEST" => 8,
        ResolveSource = "RESOLVE_SOURCE" => 9,
        ResolveDest = "RESOLVE_DEST" => 10,
        ShadingRate = "SHADING_RATE_SOURCE" => 11,
        DecodeRead = "VIDEO_DECODE_READ" => 12,
        DecodeWrite = "VIDEO_DECODE_WRITE" => 13,
        ProcessRead = "VIDEO_PROCESS_READ" => 14,
        ProcessWrite = "VIDEO_PROCESS_WRITE" => 15,
        EncodeRead = "VIDEO_ENCODE_READ" => 16,
        EncodeWrite = "VIDEO_ENCODE_WRITE" => 17,
        DirectRead = "DIRECT_QUEUE_GENERIC_READ" => 19,
        DirectAndComputeRead = "DIRECT_QUEUE_GENERIC_READ_COMPUTE_QUEUE_ACCESSIBLE" => 31,
    }
}

use {Accesses as A, BarrierLayout::*, SyncScopes as S};

impl SyncScopes {
    pub const STRUCTURES: Self = S::BUILD_RAYTRACING_ACCELERATION_STRUCTURE
        .union(S::COPY_RAYTRACING_ACCELERATION_STRUCTURE)
        .union(S::EMIT_RAYTRACING_ACCELERATION_STRUCTURE_POSTBUILD_INFO);

    /// The scopes of work that it names, with each umbrella replaced by its members.
    pub fn expanded(self) -> Self {
        let members = |umbrellas, members| if self.intersects(umbrellas) { members } else { S::empty() };
        let scopes = self
            | members(S::ALL, S::all())
            | members(S::DRAW, S::INDEX_INPUT | S::VERTEX_SHADING | S::DEPTH_STENCIL | S::RENDER_TARGET)
            | members(S::DRAW | S::ALL_SHADING, S::PIXEL_SHADING)
            | members(S::ALL_SHADING | S::NON_PIXEL_SHADING, S::VERTEX_SHADING | S::COMPUTE_SHADING | S::RAYTRACING);
        scopes - (S::ALL | S::DRAW | S::ALL_SHADING | S::NON_PIXEL_SHADING | S::SPLIT)
    }

    pub fn names(self) -> Vec<&'static str> {
        self.iter_names().map(|scope| scope.0).collect()
    }
}

impl Accesses {
    pub const COMMON: Self = Self::empty();
    pub const STRUCTURES: Self =
        A::RAYTRACING_ACCELERATION_STRUCTURE_READ.union(A::RAYTRACING_ACCELERATION_STRUCTURE_WRITE);

    pub fn writes(self) -> bool {
        let targets = A::RENDER_TARGET | A::DEPTH_STENCIL_WRITE | A::STREAM_OUTPUT | A::COPY_DEST | A::RESOLVE_DEST;
        let video = A::VIDEO_DECODE_WRITE | A::VIDEO_PROCESS_WRITE | A::VIDEO_ENCODE_WRITE;
        self.intersects(targets | video | A::UNORDERED_ACCESS | A::RAYTRACING_ACCELERATION_STRUCTURE_WRITE)
    }

    pub fn covers(self, access: Self) -> bool {
        self == Self::COMMON || self.contains(access)
    }

    pub fn names(self) -> Vec<&'static str> {
        if self == Self::COMMON { vec!["COMMON"] } else { self.iter_names().map(|access| access.0).collect() }
    }
}

impl BarrierLayout {
    /// The specification gives no public layout for the legacy states that we show with this one.
    pub fn is_assumed(self) -> bool {
        matches!(self, ShaderResource | CopySource | CopyDest | GenericRead | DirectRead | DirectAndComputeRead)
    }
}

/// The before or the after values of an enhanced barrier.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct BarrierSide {
    pub sync: SyncScopes,
    pub access: Accesses,
    /// `None` for a buffer, and where the state has no meaning for a texture.
    pub layout: Option<BarrierLayout>,
}

impl BarrierSide {
    /// All work and every access.
    pub const ANY: Self = Self { sync: S::ALL, access: A::COMMON, layout: None };

    /// For a state of an ordinary texture. Bits that name no state are passed over.
    pub fn of(states: States) -> Self {
        let joined = |first: Self, second: Self| Self {
            sync: first.sync | second.sync,
            access: first.access | second.access,
            layout: match first.layout.zip(second.layout) {
                Some((one, other)) if one != other => Some(shared_read_layout(states)),
                _ => first.layout.or(second.layout),
            },
        };
        Self::of_single(states).unwrap_or_else(|| {
            states.iter().filter_map(Self::of_single).reduce(joined).unwrap_or(Self::ANY.in_layout(Common))
        })
    }

    fn of_single(state: States) -> Option<Self> {
        let (sync, access, layout) = match state {
            States::VERTEX_AND_CONSTANT_BUFFER => (S::ALL_SHADING, A::VERTEX_BUFFER | A::CONSTANT_BUFFER, None),
            States::INDEX_BUFFER => (S::INDEX_INPUT, A::INDEX_BUFFER, None),
            States::RENDER_TARGET => (S::RENDER_TARGET, A::RENDER_TARGET, Some(RenderTarget)),
            States::UNORDERED_ACCESS => (S::ALL_SHADING | S::STRUCTURES, A::UNORDERED_ACCESS, Some(UnorderedAccess)),
            States::DEPTH_WRITE => (S::DEPTH_STENCIL, A::DEPTH_STENCIL_WRITE, Some(DepthWrite)),
            States::DEPTH_READ => (S::DEPTH_STENCIL, A::DEPTH_STENCIL_READ, Some(DepthRead)),
            States::NON_PIXEL_SHADER_RESOURCE => (S::NON_PIXEL_SHADING, A::SHADER_RESOURCE, Some(ShaderResource)),
            States::PIXEL_SHADER_RESOURCE => (S::PIXEL_SHADING, A::SHADER_RESOURCE, Some(ShaderResource)),
            States::STREAM_OUT => (S::VERTEX_SHADING, A::STREAM_OUTPUT, None),
            States::INDIRECT_ARGUMENT => (S::EXECUTE_INDIRECT, A::INDIRECT_ARGUMENT, None),
            States::COPY_DEST => (S::COPY, A::COPY_DEST, Some(CopyDest)),
            States::COPY_SOURCE => (S::COPY, A::COPY_SOURCE, Some(CopySource)),
            States::RESOLVE_DEST => (S::RESOLVE, A::RESOLVE_DEST, Some(ResolveDest)),
            States::RESOLVE_SOURCE => (S::RESOLVE, A::RESOLVE_SOURCE, Some(ResolveSource)),
            States::VIDEO_DECODE_READ => (S::VIDEO_DECODE, A::VIDEO_DECODE_READ, Some(DecodeRead)),
            States::VIDEO_DECODE_WRITE => (S::VIDEO_DECODE, A::VIDEO_DECODE_WRITE, Some(DecodeWrite)),
            States::VIDEO_PROCESS_READ => (S::VIDEO_PROCESS, A::VIDEO_PROCESS_READ, Some(ProcessRead)),
            States::VIDEO_PROCESS_WRITE => (S::VIDEO_PROCESS, A::VIDEO_PROCESS_WRITE, Some(ProcessWrite)),
            States::VIDEO_ENCODE_READ => (S::VIDEO_ENCODE, A::VIDEO_ENCODE_READ, Some(EncodeRead)),
            States::VIDEO_ENCODE_WRITE => (S::VIDEO_ENCODE, A::VIDEO_ENCODE_WRITE, Some(EncodeWrite)),
            States::RAYTRACING_ACCELERATION_STRUCTURE => (S::RAYTRACING, A::STRUCTURES, None),
            States::SHADING_RATE_SOURCE => (S::PIXEL_SHADING, A::SHADING_RATE_SOURCE, Some(ShadingRate)),
            _ => return None,
        };
        Some(Self { sync, access, layout })
    }

    pub fn in_layout(self, layout: BarrierLayout) -> Self {
        Self { layout: Some(layout), ..self }
    }

    /// Simultaneous-access textures, and all textures on a copy queue, never leave the common layout.
    pub fn on(self, description: &Description, queue: QueueKind) -> Self {
        if description.is_buffer() {
            Self { layout: None, ..self }
        } else if description.is_loose() || queue == QueueKind::Copy {
            self.in_layout(Common)
        } else {
            self
        }
    }
}

fn shared_read_layout(states: States) -> BarrierLayout {
    if !states.intersects(States::DEPTH_READ | States::RESOLVE_SOURCE | States::SHADING_RATE_SOURCE) {
        GenericRead
    } else if states.contains(States::NON_PIXEL_SHADER_RESOURCE) {
        DirectAndComputeRead
    } else {
        DirectRead
    }
}
