use super::{Choice, choices};

/// 64 KB, in 32-bit words.
pub const GDS_WORDS: u32 = 16_384;

choices! {
    /// The low three bits of `D3D12XBOX_GDS_OPERATION`.
    pub enum GdsOperation {
        Default = "DEFAULT" => 0,
        ReadAtEos = "READ_AT_EOS" => 1,
        ReadAtTop = "READ_AT_TOP" => 2,
        WriteCopy = "WRITE_COPY_DATA_TO_CB" => 3,
        WriteByPointer = "WRITE_USE_DATA_BY_POINTER" => 4,
    }
}

impl GdsOperation {
    pub const fn number(self) -> u32 {
        self as u32
    }
}

/// A value of `D3D12XBOX_GDS_OPERATION`: one operation plus a flag, not a set of bits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct GdsValue(pub u32);

impl GdsValue {
    pub const OPERATION_MASK: u32 = 7;
    pub const COMPUTE: u32 = 8;

    pub fn new(operation: GdsOperation, compute: bool) -> Self {
        Self(operation.number() | if compute { Self::COMPUTE } else { 0 })
    }

    /// `None` when the value is not a member of the enum, with or without `COMPUTE`.
    pub fn operation(self) -> Option<GdsOperation> {
        GdsOperation::ALL.iter().copied().find(|each| each.number() == self.0 & !Self::COMPUTE)
    }

    pub fn is_compute(self) -> bool {
        self.0 & Self::COMPUTE != 0
    }

    /// When a read with this value samples. `None` if it is not a read.
    pub fn read_moment(self) -> Option<ReadMoment> {
        match self.operation()? {
            GdsOperation::ReadAtTop => Some(ReadMoment::Top),
            GdsOperation::Default | GdsOperation::ReadAtEos if self.is_compute() => Some(ReadMoment::AfterCompute),
            GdsOperation::Default | GdsOperation::ReadAtEos => Some(ReadMoment::AfterGraphics),
            GdsOperation::WriteCopy | GdsOperation::WriteByPointer => None,
        }
    }

    pub fn suits(self, transfer: GdsTransfer) -> bool {
        self.operation().is_some_and(|operation| transfer.operations().contains(&operation))
    }
}

choices! {
    pub enum GdsTransfer {
        Read = "read_gds",
        Write = "write_gds",
    }
}

impl GdsTransfer {
    /// The second is what the first, `DEFAULT`, stands for.
    pub fn operations(self) -> [GdsOperation; 3] {
        match self {
            Self::Read => [GdsOperation::Default, GdsOperation::ReadAtEos, GdsOperation::ReadAtTop],
            Self::Write => [GdsOperation::Default, GdsOperation::WriteCopy, GdsOperation::WriteByPointer],
        }
    }
}

choices! {
    /// When a read takes its sample: at the top of the pipe, or at one of the two end-of-shader events.
    pub enum ReadMoment {
        AfterGraphics = "graphics",
        AfterCompute = "compute",
        Top = "top",
    }
}

choices! {
    /// How far a GDS result can be trusted, best first.
    pub enum Verdict {
        Guaranteed = "guaranteed",
        ByDistance = "by-distance",
        TimingDependent = "timing-dependent",
        Wrong = "wrong",
    }
}
