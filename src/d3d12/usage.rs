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
        use Usage::*;
        Some(match self {
            RenderTarget => States::RENDER_TARGET,
            DepthWrite => States::DEPTH_WRITE,
            DepthRead => States::DEPTH_READ,
            PixelShader => States::PIXEL_SHADER_RESOURCE,
            NonPixelShader | BuildInput | Cmask | Htile => States::NON_PIXEL_SHADER_RESOURCE,
            Unordered | Scratch => States::UNORDERED_ACCESS,
            VertexBuffer | ConstantBuffer => States::VERTEX_AND_CONSTANT_BUFFER,
            IndexBuffer => States::INDEX_BUFFER,
            StreamOutput => States::STREAM_OUT,
            Indirect | Predicate => States::INDIRECT_ARGUMENT,
            ShadingRate => States::SHADING_RATE_SOURCE,
            StructureRead | StructureBuild => States::RAYTRACING_ACCELERATION_STRUCTURE,
            CopySource => States::COPY_SOURCE,
            CopyDest => States::COPY_DEST,
            ResolveSource => States::RESOLVE_SOURCE,
            ResolveDest => States::RESOLVE_DEST,
            Discard | Present | Cpu | GdsSource | GdsDest | Named | AliasBefore | AliasAfter => return None,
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
