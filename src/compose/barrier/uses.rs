//! The uses that a barrier can be filled from.

use super::NAME;
use crate::d3d12::{Accesses, BarrierSide, QueueKind, Usage, choices};
use crate::scenario::WorkKind;
use crate::schedule::side_of_use;
use crate::syntax::{Key, Keyword, NewStatement, make};

choices! {
    /// The name stands in a link.
    pub enum UseKind {
        RenderTarget = "render-target",
        DepthWrite = "depth-write",
        DepthRead = "depth-read",
        PixelRead = "pixel-read",
        VertexRead = "vertex-read",
        ComputeRead = "compute-read",
        RayRead = "ray-read",
        ComputeUav = "compute-uav",
        DrawUav = "draw-uav",
        RayUav = "ray-uav",
        UavClear = "uav-clear",
        CopyDest = "copy-dest",
        CopySource = "copy-source",
        ResolveDest = "resolve-dest",
        ResolveSource = "resolve-source",
        Vertices = "vertices",
        Indices = "indices",
        DrawConstants = "draw-constants",
        ComputeConstants = "compute-constants",
        Indirect = "indirect",
        StreamOutput = "stream-output",
        ShadingRate = "shading-rate",
        StructureBuild = "structure-build",
        StructureTrace = "structure-trace",
        Present = "present",
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct QueuedUse {
    pub kind: UseKind,
    pub queue: QueueKind,
}

impl QueuedUse {
    pub(super) const SAMPLE: [Self; 2] = [
        Self { kind: UseKind::RenderTarget, queue: QueueKind::Direct },
        Self { kind: UseKind::ComputeRead, queue: QueueKind::Direct },
    ];

    /// On the direct queue if `queue` cannot do it.
    pub fn new(kind: UseKind, queue: QueueKind) -> Self {
        Self { kind, queue: if kind.queues().contains(&queue) { queue } else { QueueKind::Direct } }
    }
}

impl UseKind {
    /// The command, what it does with the resource, and the key that binds it. A present is no work of a list.
    fn work(self) -> Option<(WorkKind, Usage, Option<Key>)> {
        use WorkKind::{BuildAs, ClearUav, Dispatch, DispatchRays, Draw, Resolve};
        Some(match self {
            Self::RenderTarget => (Draw, Usage::RenderTarget, Some(Key::Rtv)),
            Self::DepthWrite => (Draw, Usage::DepthWrite, Some(Key::Dsv)),
            Self::DepthRead => (Draw, Usage::DepthRead, Some(Key::DsvRead)),
            Self::PixelRead => (Draw, Usage::PixelShader, Some(Key::Ps)),
            Self::VertexRead => (Draw, Usage::NonPixelShader, Some(Key::Vs)),
            Self::ComputeRead => (Dispatch, Usage::NonPixelShader, Some(Key::Srv)),
            Self::RayRead => (DispatchRays, Usage::NonPixelShader, Some(Key::Srv)),
            Self::ComputeUav => (Dispatch, Usage::Unordered, Some(Key::Uav)),
            Self::DrawUav => (Draw, Usage::Unordered, Some(Key::Uav)),
            Self::RayUav => (DispatchRays, Usage::Unordered, Some(Key::Uav)),
            Self::UavClear => (ClearUav, Usage::Unordered, None),
            Self::CopyDest => (WorkKind::Copy, Usage::CopyDest, None),
            Self::CopySource => (WorkKind::Copy, Usage::CopySource, None),
            Self::ResolveDest => (Resolve, Usage::ResolveDest, None),
            Self::ResolveSource => (Resolve, Usage::ResolveSource, None),
            Self::Vertices => (Draw, Usage::VertexBuffer, Some(Key::Vb)),
            Self::Indices => (Draw, Usage::IndexBuffer, Some(Key::Ib)),
            Self::DrawConstants => (Draw, Usage::ConstantBuffer, Some(Key::Cbv)),
            Self::ComputeConstants => (Dispatch, Usage::ConstantBuffer, Some(Key::Cbv)),
            Self::Indirect => (Dispatch, Usage::Indirect, Some(Key::Indirect)),
            Self::StreamOutput => (Draw, Usage::StreamOutput, Some(Key::So)),
            Self::ShadingRate => (Draw, Usage::ShadingRate, Some(Key::ShadingRate)),
            Self::StructureBuild => (BuildAs, Usage::StructureBuild, None),
            Self::StructureTrace => (DispatchRays, Usage::StructureRead, Some(Key::As)),
            Self::Present => return None,
        })
    }

    pub fn queues(self) -> &'static [QueueKind] {
        self.work().map_or(&[QueueKind::Direct], |work| work.0.queues())
    }

    /// Its scopes and its access, with no layout.
    pub(super) fn side(self) -> BarrierSide {
        let side = self.work().map_or(BarrierSide::NOTHING, |(command, usage, _)| side_of_use(command, usage));
        BarrierSide { layout: None, ..side }
    }

    pub(super) fn needs_buffer(self) -> bool {
        self.side().access.intersects(Accesses::BUFFER_ONLY)
    }

    pub(super) fn needs_texture(self) -> bool {
        matches!(self, Self::RenderTarget | Self::ResolveDest | Self::ResolveSource | Self::Present)
            || self.side().access.intersects(Accesses::TEXTURE_ONLY)
    }

    /// The name of the other end of a copy or a resolve.
    pub(super) fn other_end(self) -> Option<&'static str> {
        match self {
            Self::CopyDest => Some("source"),
            Self::CopySource => Some("copy_of"),
            Self::ResolveDest => Some("multisampled"),
            Self::ResolveSource => Some("resolved"),
            _ => None,
        }
    }

    /// `other` is the other end, if it has one.
    pub(super) fn statement(self, other: Option<&str>) -> NewStatement {
        let Some((command, usage, key)) = self.work() else { return make::statement(Keyword::Present, &[NAME]) };
        let command = make::statement(command.keyword(), &[]);
        match (key, other) {
            (Some(key), _) => command.key(key, NAME),
            (None, Some(other)) if usage.writes() => command.operand(other).to(NAME),
            (None, Some(other)) => command.operand(NAME).to(other),
            (None, None) => command.operand(NAME),
        }
    }
}
