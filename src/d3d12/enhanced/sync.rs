use bitflags::bitflags;

use crate::d3d12::QueueKind;

bitflags! {
    /// `D3D12_BARRIER_SYNC`. `NONE` is the empty set.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct SyncScopes: u32 {
        const ALL = 0x1;
        const DRAW = 0x2;
        const INDEX_INPUT = 0x4;
        const VERTEX_SHADING = 0x8;
        const PIXEL_SHADING = 0x10;
        const DEPTH_STENCIL = 0x20;
        const RENDER_TARGET = 0x40;
        const COMPUTE_SHADING = 0x80;
        const RAYTRACING = 0x100;
        const COPY = 0x200;
        const RESOLVE = 0x400;
        const EXECUTE_INDIRECT = 0x800;
        const ALL_SHADING = 0x1000;
        const NON_PIXEL_SHADING = 0x2000;
        const EMIT_RAYTRACING_ACCELERATION_STRUCTURE_POSTBUILD_INFO = 0x4000;
        const CLEAR_UNORDERED_ACCESS_VIEW = 0x8000;
        const VIDEO_DECODE = 0x10_0000;
        const VIDEO_PROCESS = 0x20_0000;
        const VIDEO_ENCODE = 0x40_0000;
        const BUILD_RAYTRACING_ACCELERATION_STRUCTURE = 0x80_0000;
        const COPY_RAYTRACING_ACCELERATION_STRUCTURE = 0x100_0000;
        const SPLIT = 0x8000_0000;
    }
}

use SyncScopes as S;

impl SyncScopes {
    pub const NONE: Self = Self::empty();
    pub const STRUCTURES: Self = S::BUILD_RAYTRACING_ACCELERATION_STRUCTURE
        .union(S::COPY_RAYTRACING_ACCELERATION_STRUCTURE)
        .union(S::EMIT_RAYTRACING_ACCELERATION_STRUCTURE_POSTBUILD_INFO);
    pub const VIDEO: Self = S::VIDEO_DECODE.union(S::VIDEO_PROCESS).union(S::VIDEO_ENCODE);
    /// The bits that stand for several scopes, narrowest first.
    pub const UMBRELLAS: [Self; 4] = [S::NON_PIXEL_SHADING, S::ALL_SHADING, S::DRAW, S::ALL];

    /// The scopes of work that it names, with each umbrella replaced by its members.
    pub fn expanded(self) -> Self {
        let members = |umbrellas, members| if self.intersects(umbrellas) { members } else { S::empty() };
        let scopes = self
            | members(S::ALL, S::all())
            | members(S::DRAW, S::INDEX_INPUT | S::VERTEX_SHADING | S::DEPTH_STENCIL | S::RENDER_TARGET)
            | members(S::DRAW | S::ALL_SHADING, S::PIXEL_SHADING)
            | members(S::ALL_SHADING | S::NON_PIXEL_SHADING, S::VERTEX_SHADING | S::COMPUTE_SHADING | S::RAYTRACING);
        (scopes & S::all()) - (S::ALL | S::DRAW | S::ALL_SHADING | S::NON_PIXEL_SHADING | S::SPLIT)
    }

    pub fn covers(self, other: Self) -> bool {
        self.expanded().contains(other.expanded())
    }

    /// The bits that a barrier on this kind of queue may name.
    pub fn allowed_on(queue: QueueKind) -> Self {
        let own = match queue {
            QueueKind::Direct => S::all() - S::VIDEO,
            QueueKind::Compute => S::all() - (S::VIDEO | S::DRAW | S::DRAW.expanded() | S::RESOLVE),
            QueueKind::Copy => S::COPY,
            QueueKind::VideoDecode => S::VIDEO_DECODE,
            QueueKind::VideoProcess => S::VIDEO_PROCESS,
            QueueKind::VideoEncode => S::VIDEO_ENCODE,
        };
        own | S::ALL | S::SPLIT
    }

    pub fn names(self) -> Vec<&'static str> {
        if self == S::NONE { vec!["NONE"] } else { self.iter_names().map(|scope| scope.0).collect() }
    }
}
