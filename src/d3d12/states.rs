use bitflags::bitflags;

use super::{HeapType, QueueKind, ResourceFlags, Surface, Target};

bitflags! {
    /// The bits of `D3D12_RESOURCE_STATES` that say how a resource is accessed. `COMMON` is the empty set.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct States: u32 {
        const VERTEX_AND_CONSTANT_BUFFER = 0x1;
        const INDEX_BUFFER = 0x2;
        const RENDER_TARGET = 0x4;
        const UNORDERED_ACCESS = 0x8;
        const DEPTH_WRITE = 0x10;
        const DEPTH_READ = 0x20;
        const NON_PIXEL_SHADER_RESOURCE = 0x40;
        const PIXEL_SHADER_RESOURCE = 0x80;
        const STREAM_OUT = 0x100;
        const INDIRECT_ARGUMENT = 0x200;
        const COPY_DEST = 0x400;
        const COPY_SOURCE = 0x800;
        const RESOLVE_DEST = 0x1000;
        const RESOLVE_SOURCE = 0x2000;
        const VIDEO_DECODE_READ = 0x1_0000;
        const VIDEO_DECODE_WRITE = 0x2_0000;
        const VIDEO_PROCESS_READ = 0x4_0000;
        const VIDEO_PROCESS_WRITE = 0x8_0000;
        const VIDEO_ENCODE_READ = 0x20_0000;
        const RAYTRACING_ACCELERATION_STRUCTURE = 0x40_0000;
        const VIDEO_ENCODE_WRITE = 0x80_0000;
        const SHADING_RATE_SOURCE = 0x100_0000;
    }

    /// The Xbox One `PRESERVE_*` bits. Colour and depth names share numbers: the resource decides the meaning.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Preserve: u32 {
        const COMPRESSED_COLOR = 0x40_0000;
        const COMPRESSED_DEPTH = 0x40_0000;
        const COMPRESSED_STENCIL = 0x80_0000;
        const INDIRECT_COLOR_CLEAR = 0x100_0000;
        const SCATTERED_COLOR_FMASK = 0x200_0000;
        const EXPANDED_COLOR = 0x400_0000;
        const EXPANDED_DEPTH = 0x400_0000;
        const EXPANDED_STENCIL = 0x800_0000;
    }
}

macro_rules! states {
    ($($name:ident)|+) => { States::from_bits_retain($(States::$name.bits())|+) };
}

impl States {
    pub const COMMON: Self = Self::empty();
    pub const SHADER_RESOURCE: Self = states!(NON_PIXEL_SHADER_RESOURCE | PIXEL_SHADER_RESOURCE);
    pub const DEPTH: Self = states!(DEPTH_WRITE | DEPTH_READ);
    pub const COPY: Self = states!(COPY_DEST | COPY_SOURCE);
    pub const BUFFER_ONLY: Self = states!(
        VERTEX_AND_CONSTANT_BUFFER | INDEX_BUFFER | STREAM_OUT | INDIRECT_ARGUMENT | RAYTRACING_ACCELERATION_STRUCTURE
    );
    pub const VIDEO: Self = states!(
        VIDEO_DECODE_READ
            | VIDEO_DECODE_WRITE
            | VIDEO_PROCESS_READ
            | VIDEO_PROCESS_WRITE
            | VIDEO_ENCODE_READ
            | VIDEO_ENCODE_WRITE
    );
    pub const WRITES: Self = states!(
        RENDER_TARGET
            | UNORDERED_ACCESS
            | DEPTH_WRITE
            | STREAM_OUT
            | COPY_DEST
            | RESOLVE_DEST
            | VIDEO_DECODE_WRITE
            | VIDEO_PROCESS_WRITE
            | VIDEO_ENCODE_WRITE
    );
    /// Besides `COMMON`, the only states of a sampler feedback map.
    pub const FEEDBACK: Self = states!(UNORDERED_ACCESS | COPY_DEST | COPY_SOURCE | RESOLVE_DEST | RESOLVE_SOURCE);
    /// The bits that cannot be joined with any other.
    pub const EXCLUSIVE: Self = Self::WRITES.union(Self::RAYTRACING_ACCELERATION_STRUCTURE);
    /// The exclusive states through which the GPU also reads.
    pub const READ_WRITE: Self = states!(UNORDERED_ACCESS | DEPTH_WRITE | RAYTRACING_ACCELERATION_STRUCTURE);

    pub fn defined_on(target: Target) -> Self {
        match target {
            Target::Pc => Self::all(),
            Target::XboxOne => {
                Self::all() - Self::VIDEO - states!(RAYTRACING_ACCELERATION_STRUCTURE | SHADING_RATE_SOURCE)
            }
        }
    }

    pub fn generic_read(target: Target) -> Self {
        let everywhere = states!(VERTEX_AND_CONSTANT_BUFFER | INDEX_BUFFER | COPY_SOURCE) | Self::SHADER_RESOURCE;
        match target {
            Target::Pc => everywhere | Self::INDIRECT_ARGUMENT,
            Target::XboxOne => everywhere,
        }
    }

    /// The bits that a barrier on this kind of queue may name.
    pub fn allowed_on(queue: QueueKind) -> Self {
        match queue {
            QueueKind::Direct => Self::all() - Self::VIDEO,
            QueueKind::Compute => {
                Self::COPY
                    | states!(
                        VERTEX_AND_CONSTANT_BUFFER
                            | UNORDERED_ACCESS
                            | NON_PIXEL_SHADER_RESOURCE
                            | INDIRECT_ARGUMENT
                            | RAYTRACING_ACCELERATION_STRUCTURE
                    )
            }
            QueueKind::Copy => Self::COPY,
            QueueKind::VideoDecode => states!(VIDEO_DECODE_READ | VIDEO_DECODE_WRITE),
            QueueKind::VideoProcess => states!(VIDEO_PROCESS_READ | VIDEO_PROCESS_WRITE),
            QueueKind::VideoEncode => states!(VIDEO_ENCODE_READ | VIDEO_ENCODE_WRITE),
        }
    }

    /// The bits that a use can gain from `COMMON` with no barrier. Loose resources are buffers and
    /// simultaneous-access textures.
    pub fn promotable(loose: bool) -> Self {
        let never = Self::DEPTH | states!(RAYTRACING_ACCELERATION_STRUCTURE | SHADING_RATE_SOURCE);
        if loose { Self::all() - never } else { Self::SHADER_RESOURCE | Self::COPY }
    }

    /// The only states of a buffer in this type of heap, if the type limits them.
    pub fn fixed_by(heap: HeapType) -> Option<Self> {
        match heap {
            HeapType::Upload => Some(Self::generic_read(Target::Pc) | Self::RESOLVE_SOURCE),
            HeapType::Readback => Some(states!(COPY_DEST | RESOLVE_DEST)),
            HeapType::Default | HeapType::GpuUpload | HeapType::Custom => None,
        }
    }

    pub fn is_common(self) -> bool {
        self.is_empty()
    }

    pub fn is_read_only(self) -> bool {
        !self.is_common() && !self.intersects(Self::EXCLUSIVE)
    }

    /// Many readers or one writer.
    pub fn is_valid_combination(self) -> bool {
        !self.intersects(Self::EXCLUSIVE) || self.bits().is_power_of_two()
    }

    pub fn required_flags(self) -> ResourceFlags {
        let mut flags = ResourceFlags::empty();
        flags.set(ResourceFlags::ALLOW_RENDER_TARGET, self.contains(Self::RENDER_TARGET));
        flags.set(ResourceFlags::ALLOW_DEPTH_STENCIL, self.intersects(Self::DEPTH));
        flags.set(
            ResourceFlags::ALLOW_UNORDERED_ACCESS,
            self.intersects(states!(UNORDERED_ACCESS | RAYTRACING_ACCELERATION_STRUCTURE)),
        );
        flags
    }

    pub fn forbidden_flags(self) -> ResourceFlags {
        if self.intersects(Self::SHADER_RESOURCE) {
            ResourceFlags::DENY_SHADER_RESOURCE
        } else {
            ResourceFlags::empty()
        }
    }
}

impl Preserve {
    /// The bits that mean something on this kind of resource.
    pub fn meaningful_on(surface: Surface) -> Self {
        match surface {
            Surface::Color => Self::all() - Self::COMPRESSED_STENCIL - Self::EXPANDED_STENCIL,
            Surface::Depth => Self::all() - Self::INDIRECT_COLOR_CLEAR - Self::SCATTERED_COLOR_FMASK,
            Surface::Buffer => Self::empty(),
        }
    }
}

/// A whole value of `D3D12_RESOURCE_STATES`. A number is split once, here, because the same bit is a PC state on
/// one target and a `PRESERVE` bit on the other.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct State {
    pub access: States,
    pub preserve: Preserve,
}

impl State {
    pub const COMMON: Self = Self { access: States::COMMON, preserve: Preserve::empty() };

    pub fn from_bits(bits: u32, target: Target) -> Self {
        let preserve = match target {
            Target::Pc => Preserve::empty(),
            Target::XboxOne => Preserve::from_bits_truncate(bits),
        };
        Self { access: States::from_bits_retain(bits & !preserve.bits()), preserve }
    }

    pub fn bits(self) -> u32 {
        self.access.bits() | self.preserve.bits()
    }
}

impl From<States> for State {
    fn from(access: States) -> Self {
        Self { access, preserve: Preserve::empty() }
    }
}
