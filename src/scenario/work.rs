//! The commands with which the GPU reads and writes resources.

use super::{Command, Declaration, Operand, Scenario};
use crate::d3d12::{QueueKind, Usage};
use crate::finding::StatementId;
use crate::syntax::{Keyword, Span};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Work {
    pub kind: WorkKind,
    /// It has `region` or `rect=`, so it may write only a part of each subresource.
    pub is_partial: bool,
    /// An index into `Scenario::effects`.
    pub effects: Option<u32>,
}

/// Each has the name of its keyword.
macro_rules! work_kinds {
    ($($(#[$meta:meta])* $kind:ident,)+) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum WorkKind {
            $($(#[$meta])* $kind,)+
        }

        impl WorkKind {
            pub const ALL: &[Self] = &[$(Self::$kind),+];

            pub fn keyword(self) -> Keyword {
                match self {
                    $(Self::$kind => Keyword::$kind,)+
                }
            }

            pub fn of(keyword: Keyword) -> Option<Self> {
                match keyword {
                    $(Keyword::$kind => Some(Self::$kind),)+
                    _ => None,
                }
            }
        }
    };
}

work_kinds! {
    Draw,
    Dispatch,
    ClearRtv,
    ClearDsv,
    ClearUav,
    Discard,
    Copy,
    Resolve,
    ResolveQuery,
    BuildAs,
    DispatchMesh,
    DispatchRays,
    CopyAs,
    EmitAsInfo,
    DispatchGraph,
    /// It opens a block, and runs as two steps: one before the block and one after it.
    RenderPass,
    WriteImmediate,
    Decode,
    Process,
    Encode,
    ResolveMetadata,
}

impl WorkKind {
    /// The kinds of queue that have the command.
    pub fn queues(self) -> &'static [QueueKind] {
        use QueueKind::{Compute, Direct, VideoDecode, VideoEncode, VideoProcess};
        use WorkKind::*;
        match self {
            Draw | DispatchMesh | RenderPass | ClearRtv | ClearDsv | Resolve => &[Direct],
            Dispatch | DispatchRays | DispatchGraph | ClearUav | BuildAs | CopyAs | EmitAsInfo => &[Direct, Compute],
            Discard => &[Direct, Compute, VideoDecode, VideoProcess, VideoEncode],
            Copy => &QueueKind::BUILT_IN,
            ResolveQuery | WriteImmediate => {
                &[Direct, Compute, QueueKind::Copy, VideoDecode, VideoProcess, VideoEncode]
            }
            Decode => &[VideoDecode],
            Process => &[VideoProcess],
            Encode | ResolveMetadata => &[VideoEncode],
        }
    }

    #[inline]
    pub fn is_draw(self) -> bool {
        matches!(self, Self::Draw | Self::DispatchMesh)
    }

    /// Whether it runs the application's shaders.
    #[inline]
    pub fn runs_shaders(self) -> bool {
        self.is_draw() || matches!(self, Self::Dispatch | Self::DispatchRays | Self::DispatchGraph)
    }

    #[inline]
    pub fn is_video(self) -> bool {
        matches!(self, Self::Decode | Self::Process | Self::Encode | Self::ResolveMetadata)
    }

    pub fn suits_render_pass(self) -> bool {
        self.is_draw() || self == Self::WriteImmediate
    }
}

impl Work {
    /// Whether it gives every texel of an operand that it writes a defined value, or declares that none is needed.
    pub fn initializes(&self, operand: &Operand) -> bool {
        use WorkKind::*;
        matches!(operand.usage, Usage::PassClear | Usage::PassDiscard)
            || (!self.is_partial && matches!(self.kind, ClearRtv | ClearDsv | ClearUav | Discard | Copy))
    }

    #[inline]
    pub fn surely_overwrites(&self, operand: &Operand) -> bool {
        self.initializes(operand)
            || operand.usage.is_picture()
            || matches!(operand.usage, Usage::ResolveDest | Usage::PassDrop)
    }
}

impl Scenario {
    /// What `name=` calls a command.
    pub fn command_name(&self, statement: StatementId) -> Option<Span> {
        let Command::Work(work) = self[statement].command else { return None };
        self.effects_of(work).name
    }

    /// Whether it is a sampler feedback map, or the other end of a resolve of one.
    pub fn transcodes_feedback(&self, declaration: &Declaration) -> bool {
        let is_map = |operand: &Operand| self[operand.declaration].description.format.is_feedback();
        let transcoded = self.transcoded.get_or_init(|| {
            let resolves = self.operands.windows(2).filter(|ends| ends[0].usage == Usage::ResolveSource);
            let ends = resolves.filter(|ends| ends.iter().any(is_map)).flatten();
            ends.map(|operand| self[operand.declaration].first).collect()
        });
        declaration.description.format.is_feedback() || transcoded.contains(&declaration.first)
    }

    /// The `render_pass` whose block holds a statement; the outermost, if they are wrongly nested. A barrier that the
    /// pass forbids goes before that statement. For a running command, `Scope::render_pass` has the innermost.
    pub fn render_pass_around(&self, statement: StatementId) -> Option<StatementId> {
        let earlier = self.render_passes.partition_point(|&(opener, _)| opener < statement);
        let &(opener, end) = self.render_passes.get(earlier.checked_sub(1)?)?;
        (statement <= end).then_some(opener)
    }
}
