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
    /// An acceleration structure that rays reach through a top level. Its operand is that of the top level.
    BottomLevel,
    UpdateSource,
    CompactSource,
    PostbuildInfo,
    ShaderTable,
    Records,
    /// The backing memory of a work graph, and the same where the command initialises it.
    Backing,
    BackingReset,
    Immediate,
    /// What a render pass does to a target. Only operands have these: their uses have the usage of that target.
    PassClear,
    PassDiscard,
    PassDrop,
    PassResolve,
    DecodeBitstream,
    DecodeReference,
    DecodeOutput,
    /// The copy of a picture that is kept as a reference.
    DecodeRecon,
    ProcessInput,
    ProcessOutput,
    EncodeInput,
    EncodeReference,
    EncodeRecon,
    EncodeBitstream,
    MetadataSource,
    MetadataDest,
}

impl Usage {
    /// The bit that the resource must hold. `None` where the need is not one fixed bit: a discard depends on the
    /// queue, a present needs exactly `COMMON`, and the rest need nothing.
    #[inline]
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
            BottomLevel | UpdateSource | CompactSource => States::RAYTRACING_ACCELERATION_STRUCTURE,
            PostbuildInfo | Backing | BackingReset => States::UNORDERED_ACCESS,
            ShaderTable | Records => States::NON_PIXEL_SHADER_RESOURCE,
            Immediate => States::COPY_DEST,
            DecodeBitstream | DecodeReference => States::VIDEO_DECODE_READ,
            DecodeOutput | DecodeRecon => States::VIDEO_DECODE_WRITE,
            ProcessInput => States::VIDEO_PROCESS_READ,
            ProcessOutput => States::VIDEO_PROCESS_WRITE,
            EncodeInput | EncodeReference | MetadataSource => States::VIDEO_ENCODE_READ,
            EncodeRecon | EncodeBitstream | MetadataDest => States::VIDEO_ENCODE_WRITE,
            PassClear | PassDiscard | PassDrop | PassResolve => return None,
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
            || matches!(self, UpdateSource | CompactSource | PostbuildInfo | ShaderTable | Records)
            || matches!(self, Backing | BackingReset | Immediate)
    }

    #[inline]
    pub fn is_target(self) -> bool {
        matches!(self, Self::RenderTarget | Self::DepthWrite | Self::DepthRead)
    }

    #[inline]
    pub fn reads_structure(self) -> bool {
        matches!(self, Self::StructureRead | Self::BottomLevel | Self::UpdateSource | Self::CompactSource)
    }

    /// Whether it takes a UAV barrier to order it, since its state stays the same.
    #[inline]
    pub fn is_unordered(self) -> bool {
        use Usage::*;
        self.reads_structure()
            || matches!(self, Unordered | Scratch | StructureBuild | PostbuildInfo | Backing | BackingReset)
    }

    /// A video command uses a picture: every plane of the slices that it names.
    #[inline]
    pub fn is_picture(self) -> bool {
        use Usage::*;
        matches!(self, DecodeReference | DecodeOutput | DecodeRecon | ProcessInput | ProcessOutput)
            || matches!(self, EncodeInput | EncodeReference | EncodeRecon)
    }

    /// Bound by GPU address instead of through a view of one resource.
    pub fn is_bound_by_address(self) -> bool {
        matches!(self, Self::VertexBuffer | Self::IndexBuffer | Self::ConstantBuffer | Self::StreamOutput)
    }
}
