//! The capabilities of the device, under their Direct3D field names.

use std::fmt;

use super::{Choice, choices};

choices! {
    pub enum Feature {
        HighestLevel = "MaxSupportedFeatureLevel",
        SdkVersion = "D3D12SDKVersion",
        ResourceHeapTier = "ResourceHeapTier",
        TiledResourcesTier = "TiledResourcesTier",
        ProgrammableSamplePositionsTier = "ProgrammableSamplePositionsTier",
        RaytracingTier = "RaytracingTier",
        TightAlignmentTier = "TightAlignmentSupportTier",
        CastingFullyTypedFormat = "CastingFullyTypedFormatSupported",
        RelaxedFormatCasting = "RelaxedFormatCastingSupported",
        UnalignedBlockTextures = "UnalignedBlockTexturesSupported",
        Msaa64kbAlignedTexture = "MSAA64KBAlignedTextureSupported",
        WriteableMsaaTextures = "WriteableMSAATexturesSupported",
        GpuUploadHeap = "GPUUploadHeapSupported",
        EnhancedBarriers = "EnhancedBarriersSupported",
        CrossAdapterRowMajorTexture = "CrossAdapterRowMajorTextureSupported",
        StandardSwizzle64kb = "StandardSwizzle64KBSupported",
        UavOfDepthStencil = "UAVOfDepthStencilSupported",
        DecodeTier = "DecodeTier",
        ReadableReconstructedPictures = "ReadableReconstructedPictureLayoutAvailable",
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FeatureKind {
    Switch,
    Tier { lowest: Level, highest: Level },
}

/// A tier or version such as `2` or `12_1`. Switches are 0 and 1, and tier 0 means unsupported.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Level(pub u32, pub u32);

impl Level {
    pub const OFF: Self = Self(0, 0);
    pub const ON: Self = Self(1, 0);
}

impl fmt::Display for Level {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.1 == 0 { write!(formatter, "{}", self.0) } else { write!(formatter, "{}_{}", self.0, self.1) }
    }
}

impl Feature {
    pub fn kind(self) -> FeatureKind {
        let tier = |lowest, highest| FeatureKind::Tier { lowest: Level(lowest, 0), highest };
        match self {
            Self::HighestLevel => tier(1, Level(12, 2)),
            Self::SdkVersion => tier(0, Level(9999, 0)),
            Self::ResourceHeapTier => tier(1, Level(2, 0)),
            Self::TiledResourcesTier => tier(0, Level(4, 0)),
            Self::ProgrammableSamplePositionsTier => tier(0, Level(2, 0)),
            Self::RaytracingTier => tier(0, Level(1, 2)),
            Self::TightAlignmentTier => tier(0, Level(1, 0)),
            Self::DecodeTier => tier(1, Level(3, 0)),
            _ => FeatureKind::Switch,
        }
    }

    /// What a current desktop GPU reports.
    pub fn default_level(self) -> Level {
        match self {
            Self::HighestLevel => Level(12, 2),
            Self::SdkVersion => Level(619, 0),
            Self::ResourceHeapTier | Self::ProgrammableSamplePositionsTier | Self::DecodeTier => Level(2, 0),
            Self::TiledResourcesTier => Level(3, 0),
            Self::RaytracingTier => Level(1, 1),
            Self::CrossAdapterRowMajorTexture | Self::StandardSwizzle64kb | Self::UavOfDepthStencil => Level::OFF,
            Self::ReadableReconstructedPictures => Level::OFF,
            _ => Level::ON,
        }
    }

    pub fn is_video(self) -> bool {
        matches!(self, Self::DecodeTier | Self::ReadableReconstructedPictures)
    }

    /// The value as a `feature` line writes it.
    pub fn spell(self, level: Level) -> String {
        match self.kind() {
            FeatureKind::Switch => (level != Level::OFF).to_string(),
            FeatureKind::Tier { .. } if self == Self::HighestLevel => format!("{}_{}", level.0, level.1),
            FeatureKind::Tier { .. } => level.to_string(),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Device([Level; Feature::ALL.len()]);

impl Default for Device {
    fn default() -> Self {
        Self(std::array::from_fn(|index| Feature::ALL[index].default_level()))
    }
}

impl Device {
    pub fn level(&self, feature: Feature) -> Level {
        self.0[feature as usize]
    }

    pub fn set(&mut self, feature: Feature, level: Level) {
        self.0[feature as usize] = level;
    }

    pub fn has(&self, feature: Feature) -> bool {
        self.level(feature) != Level::OFF
    }

    pub fn reaches(&self, feature: Feature, tier: u32) -> bool {
        self.level(feature).0 >= tier
    }

    /// From Agility SDK 606 on, upload and readback buffers may be in `COMMON`.
    pub fn has_relaxed_staging_states(&self) -> bool {
        self.reaches(Feature::SdkVersion, 606)
    }
}
