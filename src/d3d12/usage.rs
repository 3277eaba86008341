//! The ways in which a command can touch a resource, and the state that each needs.

use super::States;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Usage {
    RenderTarget,
    DepthWrite,
    DepthRead,
    PixelShader,
    NonPixelShader,
    Unordered,
    VertexBuffer,
    IndexBuffer,
    ConstantBuffer,
    StreamOutput,
    Indirect,
    Predicate,
    ShadingRate,
    StructureRead,
    StructureBuild,
    Scratch,
    BuildInput,
    CopySource,
    CopyDest,
    ResolveSource,
    ResolveDest,
    Discard,
    /// A shader reads the raw CMask.
    Cmask,
    /// A shader reads the raw HTile.
    Htile,
    Present,
    /// The CPU, through a mapping or `ReadFromSubresource` and `WriteToSubresource`.
    Cpu,
    GdsSource,
    GdsDest,
    /// Named by a transition or UAV barrier, an `expect` or a `release`, without touching the data.
    Named,
    AliasBefore,
    AliasAfter,
}

impl Usage {
    /// The bit that the resource must hold. `None` where the need is not one fixed bit: a discard depends on the
    /// queue, a present needs exactly `COMMON`, and the rest need nothing.
    pub fn state(self) -> Option<States> {
        Some(match self {
            Self::RenderTarget => States::RENDER_TARGET,
            Self::DepthWrite => States::DEPTH_WRITE,
            Self::DepthRead => States::DEPTH_READ,
            Self::PixelShader => States::PIXEL_SHADER_RESOURCE,
            Self::NonPixelShader | Self::BuildInput | Self::Cmask | Self::Htile => States::NON_PIXEL_SHADER_RESOURCE,
            Self::Unordered | Self::Scratch => States::UNORDERED_ACCESS,
            Self::VertexBuffer | Self::ConstantBuffer => States::VERTEX_AND_CONSTANT_BUFFER,
            Self::IndexBuffer => States::INDEX_BUFFER,
            Self::StreamOutput => States::STREAM_OUT,
            Self::Indirect | Self::Predicate => States::INDIRECT_ARGUMENT,
            Self::ShadingRate => States::SHADING_RATE_SOURCE,
            Self::StructureRead | Self::StructureBuild => States::RAYTRACING_ACCELERATION_STRUCTURE,
            Self::CopySource => States::COPY_SOURCE,
            Self::CopyDest => States::COPY_DEST,
            Self::ResolveSource => States::RESOLVE_SOURCE,
            Self::ResolveDest => States::RESOLVE_DEST,
            Self::Discard
            | Self::Present
            | Self::Cpu
            | Self::GdsSource
            | Self::GdsDest
            | Self::Named
            | Self::AliasBefore
            | Self::AliasAfter => return None,
        })
    }

    /// Whether the GPU changes the data.
    pub fn writes(self) -> bool {
        matches!(self, Self::StructureBuild | Self::Discard | Self::GdsDest)
            || self.state().is_some_and(|state| state.intersects(States::WRITES))
    }

    #[inline]
    pub fn needs_buffer(self) -> bool {
        use Usage::*;
        self.is_bound_by_address()
            || matches!(self, Indirect | Predicate | StructureRead | StructureBuild | Scratch | BuildInput)
    }

    /// Bound by GPU address instead of through a view of one resource.
    pub fn is_bound_by_address(self) -> bool {
        matches!(self, Self::VertexBuffer | Self::IndexBuffer | Self::ConstantBuffer | Self::StreamOutput)
    }
}
