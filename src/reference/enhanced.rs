//! The tables of enhanced barriers.

use super::constants::{links, state_links};
use super::sheets::by_queue;
use super::{Cell, Item, Library, Table};
use crate::d3d12::BarrierValue::{self, Access, Layout, Sync};
use crate::d3d12::{Accesses, BarrierLayout, BarrierSide, Choice, QueueKind, States, SyncScopes};
use crate::finding::Basis;

fn value_links(value: BarrierValue) -> Cell {
    links(value.family(), value.number().into())
}

/// Nothing for the empty set, whose name would say something else.
fn member_links(value: BarrierValue) -> Cell {
    if value.number() == 0 { Vec::new() } else { value_links(value) }
}

pub(super) fn equivalents(library: &Library) -> Table {
    let rows = [States::COMMON].into_iter().chain(States::all().iter()).map(|state| {
        let BarrierSide { sync, access, layout } = BarrierSide::of(state);
        let mut layout_cell = layout.map(|layout| value_links(Layout(layout))).unwrap_or_default();
        if layout.is_some_and(BarrierLayout::is_assumed) {
            layout_cell.push(Item::Basis(Basis::Assumed));
        }
        vec![state_links(state), value_links(Sync(sync)), value_links(Access(access)), layout_cell]
    });
    library.table("table/enhanced", &["label/state", "label/sync", "label/access", "label/layout"], rows)
}

pub(super) fn pairs(library: &Library) -> Table {
    let rows = (Accesses::all() - Accesses::NO_ACCESS).iter().map(|access| {
        let pairing = access.pairing();
        let legal = pairing.legal - SyncScopes::ALL - SyncScopes::SPLIT;
        vec![value_links(Access(access)), member_links(Sync(legal)), member_links(Sync(pairing.disputed))]
    });
    library.table("table/pairs", &["label/access", "label/goes-with", "label/disputed"], rows)
}

pub(super) fn umbrellas(library: &Library) -> Table {
    let rows = SyncScopes::UMBRELLAS.into_iter().map(|umbrella| match umbrella {
        SyncScopes::ALL => vec![value_links(Sync(umbrella)), vec![library.said("every-scope")]],
        _ => vec![value_links(Sync(umbrella)), value_links(Sync(umbrella.expanded()))],
    });
    library.table("table/umbrellas", &["label/umbrella", "label/covers"], rows)
}

pub(super) fn scopes(library: &Library) -> Table {
    let row = |scope| (value_links(Sync(scope)), move |queue| SyncScopes::allowed_on(queue).contains(scope));
    by_queue(library, "table/scopes", "label/barrier-sync", SyncScopes::all().iter().map(row).collect())
}

pub(super) fn layouts(library: &Library) -> Table {
    let rows = BarrierLayout::ALL.iter().map(|&layout| {
        let on_video = QueueKind::ALL.iter().any(|&queue| queue.is_video() && layout.is_usable_on(queue));
        let queues = QueueKind::BUILT_IN.map(|queue| layout.is_usable_on(queue)).into_iter().chain([on_video]);
        let start = [value_links(Layout(layout)), member_links(Access(layout.accesses()))];
        start.into_iter().chain(queues.map(|is_usable| vec![Item::yes_if(is_usable)])).collect()
    });
    let columns = ["label/layout", "label/allows", "label/direct", "label/compute", "label/copy", "label/video"];
    library.table("table/layouts", &columns, rows)
}
