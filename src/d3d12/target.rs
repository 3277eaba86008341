use super::{Choice, choices};

choices! {
    #[derive(Default)]
    pub enum Target {
        #[default]
        Pc = "pc",
        XboxOne = "xbox-one",
    }
}

impl Target {
    pub fn other(self) -> Self {
        match self {
            Self::Pc => Self::XboxOne,
            Self::XboxOne => Self::Pc,
        }
    }
}

choices! {
    #[derive(Default)]
    pub enum Console {
        #[default]
        One = "one",
        OneX = "one-x",
    }
}

choices! {
    pub enum QueueKind {
        Direct = "direct",
        Compute = "compute",
        Copy = "copy",
        VideoDecode = "video_decode",
        VideoProcess = "video_process",
        VideoEncode = "video_encode",
    }
}

impl QueueKind {
    /// A queue of each of these kinds exists without a declaration, under the name of its kind. Each can do all that
    /// the next one can.
    pub const BUILT_IN: [Self; 3] = [Self::Direct, Self::Compute, Self::Copy];

    pub fn built_in(name: &str) -> Option<Self> {
        Self::from_name(name).filter(|kind| !kind.is_video())
    }

    /// Direct and compute queues pass textures to each other as they are. With any other, it takes `COMMON`.
    pub fn shares_states(self) -> bool {
        matches!(self, Self::Direct | Self::Compute)
    }

    #[inline]
    pub fn is_video(self) -> bool {
        matches!(self, Self::VideoDecode | Self::VideoProcess | Self::VideoEncode)
    }
}
