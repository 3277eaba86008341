//! What each `DXGI_FORMAT` can do. The sources of `formats.tsv` are in `docs/sources.md`.

use std::sync::LazyLock;

use super::{Dimension, KB};

/// Ordered from worst to best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Support {
    No,
    Optional,
    Yes,
}

#[derive(Debug, PartialEq, Eq)]
pub struct Format {
    pub value: u32,
    /// Without `DXGI_FORMAT_`.
    pub name: &'static str,
    /// The typeless format of its family, or its own name.
    pub group: &'static str,
    /// Per block for block-compressed formats, otherwise per texel.
    pub bits: u32,
    pub width_multiple: u32,
    pub height_multiple: u32,
    pub planes: u32,
    pub supported: Support,
    pub texture_1d: Support,
    pub texture_2d: Support,
    pub texture_3d: Support,
    pub mips: Support,
    pub render_target: Support,
    pub depth_stencil: Support,
    pub typed_uav: Support,
    pub msaa_4: Support,
    pub msaa_8: Support,
    pub msaa_other: Support,
    pub display: Support,
}

impl Format {
    pub const PREFIX: &str = "DXGI_FORMAT_";

    pub fn all() -> &'static [Self] {
        static TABLE: LazyLock<Vec<Format>> =
            LazyLock::new(|| include_str!("formats.tsv").lines().skip(1).filter_map(Format::from_row).collect());
        &TABLE
    }

    fn from_row(row: &'static str) -> Option<Self> {
        let mut cells = row.split('\t');
        let (value, name, group) = (cells.next()?.parse().ok()?, cells.next()?, cells.next()?);
        let [bits, width_multiple, height_multiple, planes] = std::array::from_fn(|_| cells.next()?.parse().ok());
        let mut support = || {
            cells.next().map(|cell| match cell {
                "yes" => Support::Yes,
                "optional" => Support::Optional,
                _ => Support::No,
            })
        };
        Some(Self {
            value,
            name,
            group,
            bits: bits?,
            width_multiple: width_multiple?,
            height_multiple: height_multiple?,
            planes: planes?,
            supported: support()?,
            texture_1d: support()?,
            texture_2d: support()?,
            texture_3d: support()?,
            mips: support()?,
            render_target: support()?,
            depth_stencil: support()?,
            typed_uav: support()?,
            msaa_4: support()?,
            msaa_8: support()?,
            msaa_other: support()?,
            display: support()?,
        })
    }

    /// Takes a short name in any letter case.
    pub fn find(name: &str) -> Option<&'static Self> {
        Self::all().iter().find(|format| format.name.eq_ignore_ascii_case(name))
    }

    pub fn from_value(value: u64) -> Option<&'static Self> {
        Self::all().iter().find(|format| u64::from(format.value) == value)
    }

    pub fn unknown() -> &'static Self {
        &Self::all()[0]
    }

    /// `R8G8B8A8_UNORM`, which a texture has unless it says otherwise.
    pub fn usual() -> &'static Self {
        &Self::all()[28]
    }

    pub fn is_typeless(&self) -> bool {
        self.name == self.group && self.name.ends_with("_TYPELESS")
    }

    pub fn is_block_compressed(&self) -> bool {
        self.name.starts_with("BC")
    }

    /// `AYUV` to `A8P8`.
    pub fn is_video(&self) -> bool {
        (100..=114).contains(&self.value)
    }

    /// The two opaque formats of sampler feedback maps.
    #[inline]
    pub fn is_feedback(&self) -> bool {
        matches!(self.value, 189 | 190)
    }

    pub fn is_min_mip_feedback(&self) -> bool {
        self.value == 189
    }

    pub fn has_stencil(&self) -> bool {
        self.planes == 2 && !self.is_video()
    }

    /// Whether a copy can reinterpret one as the other: within a family, or between a packed unit and integers of its
    /// width.
    pub fn copies_to(&self, other: &Self) -> bool {
        let holds = |plain: &Self, packed: &Self| {
            let families: &[&str] = match packed.bits {
                64 if packed.is_block_compressed() => &["R16G16B16A16_TYPELESS", "R32G32_TYPELESS"],
                128 if packed.is_block_compressed() => &["R32G32B32A32_TYPELESS"],
                _ if packed.name == "R9G9B9E5_SHAREDEXP" => &["R32_TYPELESS"],
                _ => &[],
            };
            families.contains(&plain.group) && plain.name.ends_with("INT")
        };
        self.group == other.group || holds(self, other) || holds(other, self)
    }

    /// The best that any format of its family offers.
    pub fn best_in_group(&self, capability: impl Fn(&Self) -> Support) -> Support {
        Self::all().iter().filter(|other| other.group == self.group).map(capability).max().unwrap_or(Support::No)
    }

    pub fn supports_dimension(&self, dimension: Dimension) -> Support {
        match dimension {
            Dimension::Buffer => Support::No,
            Dimension::Texture1d => self.texture_1d,
            Dimension::Texture2d => self.texture_2d,
            Dimension::Texture3d => self.texture_3d,
        }
    }

    pub fn supports_samples(&self, samples: u64) -> Support {
        match samples {
            1 => Support::Yes,
            4 => self.msaa_4,
            8 => self.msaa_8,
            _ => self.msaa_other,
        }
    }

    /// The texels along each side of the unit that `bits` describes.
    pub fn block_side(&self) -> u64 {
        if self.is_block_compressed() { 4 } else { 1 }
    }

    /// The texels that one tile of `bytes` covers. Each doubling of a tile's units goes to its shortest side.
    pub fn tile_shape(&self, bytes: u64, dimension: Dimension, samples: u64) -> [u64; 3] {
        let doublings = (bytes.max(4 * KB) * 8 / u64::from(self.bits.max(8).next_power_of_two())).ilog2();
        let sides = match dimension {
            Dimension::Buffer | Dimension::Texture1d => 1,
            Dimension::Texture2d => 2,
            Dimension::Texture3d => 3,
        };
        let side = |axis: u32| if axis < sides { 1u64 << ((doublings + sides - 1 - axis) / sides) } else { 1 };
        let halvings = samples.clamp(1, 32).ilog2();
        let width = (side(0) >> halvings.div_ceil(2)).max(1);
        let height = (side(1) >> (halvings / 2)).max(1);
        [width * self.block_side(), height * self.block_side(), side(2)]
    }
}
