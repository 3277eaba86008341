//! What is said about a resource or a heap when it is created.

use super::{Dimension, Format, HeapFlags, KB, ResourceFlags, Shape, choices};

choices! {
    pub enum Layout {
        Unknown = "UNKNOWN",
        RowMajor = "ROW_MAJOR",
        UndefinedSwizzle = "64KB_UNDEFINED_SWIZZLE",
        StandardSwizzle = "64KB_STANDARD_SWIZZLE",
    }
}

impl Layout {
    pub fn is_tiled(self) -> bool {
        matches!(self, Self::UndefinedSwizzle | Self::StandardSwizzle)
    }
}

choices! {
    #[derive(Default)]
    pub enum HeapType {
        #[default]
        Default = "DEFAULT",
        Upload = "UPLOAD",
        Readback = "READBACK",
        /// Stands for a custom heap that the CPU can see.
        Custom = "CUSTOM",
        GpuUpload = "GPU_UPLOAD",
    }
}

impl HeapType {
    pub fn is_cpu_visible(self) -> bool {
        self != Self::Default
    }

    /// `UPLOAD` and `READBACK`, which hold only buffers and fix their state.
    pub fn is_staging(self) -> bool {
        matches!(self, Self::Upload | Self::Readback)
    }
}

choices! {
    /// The kind of resource, as far as the meaning of a `PRESERVE` bit depends on it.
    #[derive(Default)]
    pub enum Surface {
        #[default]
        Color = "color",
        Depth = "depth",
        Buffer = "buffer",
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct HeapDescription {
    pub kind: HeapType,
    pub flags: HeapFlags,
    pub size: u64,
    pub alignment: u64,
}

/// `D3D12_RESOURCE_DESC`, as written: any field may be out of range.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Description {
    pub dimension: Dimension,
    pub format: &'static Format,
    /// Width, height and depth. The width of a buffer is its bytes.
    pub size: [u64; 3],
    pub array: u64,
    /// 0 is the full chain.
    pub mips: u64,
    pub samples: u64,
    pub layout: Layout,
    pub alignment: u64,
    pub flags: ResourceFlags,
}

impl Description {
    pub const MAX_SIDE: u64 = 16_384;
    pub const MAX_VOLUME_SIDE: u64 = 2048;
    pub const MAX_SLICES: u64 = 2048;
    pub const MAX_MIPS: u64 = 15;

    pub fn buffer() -> Self {
        let (dimension, format) = (Dimension::Buffer, Format::unknown());
        Self { dimension, format, size: [64 * KB, 1, 1], layout: Layout::RowMajor, ..Self::texture() }
    }

    pub fn texture() -> Self {
        Self {
            dimension: Dimension::Texture2d,
            format: Format::usual(),
            size: [256, 256, 1],
            array: 1,
            mips: 1,
            samples: 1,
            layout: Layout::Unknown,
            alignment: 0,
            flags: ResourceFlags::empty(),
        }
    }

    pub fn is_buffer(&self) -> bool {
        self.dimension == Dimension::Buffer
    }

    pub fn is_multisampled(&self) -> bool {
        self.samples > 1
    }

    /// Buffers and simultaneous-access textures promote to nearly any state and always decay.
    pub fn is_loose(&self) -> bool {
        self.is_buffer() || self.flags.intersects(ResourceFlags::SIMULTANEOUS)
    }

    pub fn surface(&self) -> Surface {
        if self.is_buffer() {
            Surface::Buffer
        } else if self.flags.contains(ResourceFlags::ALLOW_DEPTH_STENCIL) {
            Surface::Depth
        } else {
            Surface::Color
        }
    }

    pub fn full_mip_count(&self) -> u64 {
        u64::from(self.size.into_iter().fold(1, u64::max).ilog2()) + 1
    }

    pub fn mip_count(&self) -> u64 {
        if self.mips == 0 { self.full_mip_count() } else { self.mips }
    }

    pub fn mip_size(&self, mip: u32) -> [u64; 3] {
        self.size.map(|side| side.checked_shr(mip).unwrap_or(0).max(1))
    }

    /// Clamped to what Direct3D allows, so that a refused resource can still be tracked.
    pub fn shape(&self) -> Shape {
        Shape {
            mips: self.mip_count().min(Self::MAX_MIPS + 1) as u32,
            slices: self.array.clamp(1, Self::MAX_SLICES) as u32,
            planes: self.format.planes,
        }
    }

    /// The bytes of all texels with no padding: the least that any driver needs.
    pub fn raw_bytes(&self) -> u64 {
        if self.is_buffer() {
            return self.size[0];
        }
        let (format, block) = (self.format, self.format.block_side());
        let mip_bits = |mip| {
            let [width, height, depth] = self.mip_size(mip);
            let factors = [width.div_ceil(block), height.div_ceil(block), depth, self.array, self.samples];
            factors.into_iter().fold(u64::from(format.bits), u64::saturating_mul)
        };
        let bytes = (0..self.shape().mips).map(mip_bits).fold(0, u64::saturating_add) / 8;
        // A feedback map has the size of its paired texture, but at most one value for each 4×4 texels of that.
        let bytes = if format.is_feedback() { bytes.div_ceil(16) } else { bytes };
        // The chroma plane of the planar video formats is half the size of the luma plane.
        if format.is_video() && format.planes == 2 { bytes + bytes / 2 } else { bytes }
    }
}
