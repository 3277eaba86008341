use bitflags::bitflags;

use super::QueueKind;

bitflags! {
    /// `D3D12_RESOURCE_FLAGS`. The numbers of the Xbox flags are not published, so they sit above bit 31, where no
    /// typed number reaches them.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct ResourceFlags: u64 {
        const ALLOW_RENDER_TARGET = 0x1;
        const ALLOW_DEPTH_STENCIL = 0x2;
        const ALLOW_UNORDERED_ACCESS = 0x4;
        const DENY_SHADER_RESOURCE = 0x8;
        const ALLOW_CROSS_ADAPTER = 0x10;
        const ALLOW_SIMULTANEOUS_ACCESS = 0x20;
        const VIDEO_DECODE_REFERENCE_ONLY = 0x40;
        const VIDEO_ENCODE_REFERENCE_ONLY = 0x80;
        const RAYTRACING_ACCELERATION_STRUCTURE = 0x100;
        const USE_TIGHT_ALIGNMENT = 0x400;
        const ALLOW_DCC = 1 << 32;
        const FORCE_TEXTURE_COMPATIBILITY = 1 << 33;
        const DENY_COMPRESSION_DATA = 1 << 34;
        const ALLOW_INDIRECT_BUFFER = 1 << 35;
        const PREFER_INDIRECT_BUFFER = 1 << 36;
        const ALLOW_AUTOMATIC_GAMEDVR_TONE_MAP = 1 << 37;
    }

    /// `D3D12_HEAP_FLAGS`.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct HeapFlags: u32 {
        const SHARED = 0x1;
        const DENY_BUFFERS = 0x4;
        const ALLOW_DISPLAY = 0x8;
        const SHARED_CROSS_ADAPTER = 0x20;
        const DENY_RT_DS_TEXTURES = 0x40;
        const DENY_NON_RT_DS_TEXTURES = 0x80;
        const HARDWARE_PROTECTED = 0x100;
        const ALLOW_WRITE_WATCH = 0x200;
        const ALLOW_SHADER_ATOMICS = 0x400;
        const CREATE_NOT_RESIDENT = 0x800;
        const CREATE_NOT_ZEROED = 0x1000;
        const TOOLS_USE_MANUAL_WRITE_TRACKING = 0x2000;
    }

    /// `D3D12_RAYTRACING_ACCELERATION_STRUCTURE_BUILD_FLAGS`, without `PERFORM_UPDATE`, which `from=` stands for.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct BuildFlags: u8 {
        const ALLOW_UPDATE = 0x1;
        const ALLOW_COMPACTION = 0x2;
        const PREFER_FAST_TRACE = 0x4;
        const PREFER_FAST_BUILD = 0x8;
        const MINIMIZE_MEMORY = 0x10;
    }
}

impl BuildFlags {
    pub const PREFIX: &str = "D3D12_RAYTRACING_ACCELERATION_STRUCTURE_BUILD_FLAG_";
}

impl ResourceFlags {
    pub const TARGETS: Self = Self::ALLOW_RENDER_TARGET.union(Self::ALLOW_DEPTH_STENCIL);
    pub const VIDEO_REFERENCE: Self = Self::VIDEO_DECODE_REFERENCE_ONLY.union(Self::VIDEO_ENCODE_REFERENCE_ONLY);
    /// Cross-adapter resources have the behaviour of simultaneous-access ones.
    pub const SIMULTANEOUS: Self = Self::ALLOW_SIMULTANEOUS_ACCESS.union(Self::ALLOW_CROSS_ADAPTER);

    /// The flag that keeps a texture for the reference pictures of this kind of queue.
    pub fn reference_only_on(queue: QueueKind) -> Self {
        match queue {
            QueueKind::VideoDecode => Self::VIDEO_DECODE_REFERENCE_ONLY,
            QueueKind::VideoEncode => Self::VIDEO_ENCODE_REFERENCE_ONLY,
            QueueKind::Direct | QueueKind::Compute | QueueKind::Copy | QueueKind::VideoProcess => Self::empty(),
        }
    }
}

impl HeapFlags {
    pub const CATEGORIES: Self =
        Self::DENY_BUFFERS.union(Self::DENY_RT_DS_TEXTURES).union(Self::DENY_NON_RT_DS_TEXTURES);
}
