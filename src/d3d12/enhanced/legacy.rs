//! The values of an enhanced barrier that each legacy state stands for.

use super::BarrierLayout::{self, *};
use super::{Accesses as A, BarrierSide, SyncScopes as S};
use crate::d3d12::{Description, QueueKind, States};

impl BarrierLayout {
    /// The specification gives no public layout for the legacy states that we show with this one.
    pub fn is_assumed(self) -> bool {
        matches!(self, ShaderResource | CopySource | CopyDest | GenericRead | DirectRead | DirectAndComputeRead)
    }
}

impl BarrierSide {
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

    /// Each state that stands for one of its accesses, or for what its layout is for.
    pub fn states(self) -> States {
        let accesses = self.access | self.layout.map_or(A::empty(), BarrierLayout::purpose);
        States::all().iter().filter(|&state| Self::of(state).access.intersects(accesses)).collect()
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
