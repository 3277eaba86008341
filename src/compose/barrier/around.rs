//! An everyday barrier that has a given value, for the example of that value.

use super::{ComposedBarrier, UseKind, layout_for};
use crate::compose::enhanced::barrier_with;
use crate::d3d12::BarrierValue::{self, Access, Layout, Sync};
use crate::d3d12::{Accesses, BarrierLayout, BarrierSide, BarrierType, Choice, EnhancedBarrier, QueueKind, SyncScopes};
use crate::locale::Locale;

impl ComposedBarrier {
    /// It is valid if the value is.
    pub(in crate::compose) fn around(value: BarrierValue, locale: Locale) -> Self {
        let sample = Self::sample(locale);
        let on = |values, queue| Self { values, queue, ..sample };
        let kinds = [BarrierType::Texture, BarrierType::Buffer].into_iter();
        let everyday =
            kinds.flat_map(|kind| QueueKind::ALL.iter().map(move |&queue| on(leading_to(value, kind, queue), queue)));
        let plain = QueueKind::ALL.iter().map(|&queue| on(barrier_with(value), queue));
        let valid = everyday.chain(plain).find(|barrier| barrier.finding().is_none());
        valid.unwrap_or_else(|| on(barrier_with(value), QueueKind::Direct))
    }
}

fn leading_to(value: BarrierValue, kind: BarrierType, queue: QueueKind) -> EnhancedBarrier {
    let for_access = |access| {
        let mut uses = UseKind::ALL.iter().filter(|kind| kind.queues().contains(&queue)).map(|kind| kind.side());
        uses.find(|side| side.access == access).unwrap_or(BarrierSide { access, ..BarrierSide::NOTHING }).paired(queue)
    };
    let after = match value {
        Sync(SyncScopes::NONE) => BarrierSide::NOTHING,
        Sync(sync) => BarrierSide { sync, access: sync.iter().map(usual_access).collect(), layout: None },
        Access(access) => for_access(access),
        Layout(BarrierLayout::Undefined) => for_access(Accesses::RENDER_TARGET),
        Layout(layout) => for_access(layout.accesses().iter().next().unwrap_or_default()).in_layout(layout),
    };
    let discards = value == Layout(BarrierLayout::Undefined);
    let before = match after.access {
        _ if discards => BarrierSide::NOTHING.in_layout(BarrierLayout::Undefined),
        _ if queue.is_video() => BarrierSide::NOTHING,
        access if access.intersects(Accesses::STRUCTURES) => UseKind::StructureBuild.side(),
        Accesses::COPY_DEST => UseKind::CopySource.side(),
        _ => UseKind::CopyDest.side(),
    };
    let sides = [before, after].map(|side| {
        let layout = side.layout.unwrap_or_else(|| layout_for(side.access, queue).form_for(queue));
        BarrierSide { layout: (kind == BarrierType::Texture).then_some(layout), ..side }
    });
    EnhancedBarrier { kind, sides, discards }
}

/// For one scope.
fn usual_access(scope: SyncScopes) -> Accesses {
    let structures = [Accesses::RAYTRACING_ACCELERATION_STRUCTURE_READ].into_iter();
    let likeliest = structures.filter(|_| SyncScopes::STRUCTURES.contains(scope)).chain([Accesses::SHADER_RESOURCE]);
    likeliest.chain(Accesses::all().iter()).find(|access| access.pairing().legal.contains(scope)).unwrap_or_default()
}
