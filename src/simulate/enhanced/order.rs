//! What the barriers of a queue have ordered and flushed so far, for all resources at once.
//!
//! No barrier visits the accesses that it orders. It moves horizons: for each scope, the time up to which the accesses
//! of that scope have been waited for. An access asks later which horizons have passed it.

use crate::d3d12::{Accesses, SyncScopes};

const SCOPES: usize = 17;
const WRITES: usize = Accesses::WRITES.bits().count_ones() as usize;

/// By scope. Time counts barriers.
#[derive(Clone, Copy, Default)]
pub(super) struct Horizon([u32; SCOPES]);

/// The place of each of `bits` among those of `all`.
fn places(bits: u32, all: u32) -> impl Iterator<Item = usize> {
    let mut left = bits & all;
    std::iter::from_fn(move || {
        let lowest = left & left.wrapping_neg();
        left ^= lowest;
        (lowest != 0).then(|| (all & (lowest - 1)).count_ones() as usize)
    })
}

fn scope_places(scopes: SyncScopes) -> impl Iterator<Item = usize> {
    places(scopes.bits(), SyncScopes::ALL.expanded().bits())
}

impl Horizon {
    fn join(&mut self, other: &Self) {
        self.0.iter_mut().zip(other.0).for_each(|(own, other)| *own = other.max(*own));
    }

    fn has_passed(&self, scopes: SyncScopes, time: u32) -> bool {
        scope_places(scopes).any(|scope| self.0[scope] > time)
    }
}

/// How far the barriers have got with one access.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Progress {
    /// Its own scopes, and when it began.
    pub scope: SyncScopes,
    began: u32,
    /// The scopes whose later work waits for it, as of `updated`.
    pub held: SyncScopes,
    updated: u32,
    pub is_flushed: bool,
    pub visible: Accesses,
}

impl Progress {
    /// Whether a barrier with this sync before waits for it, directly or through a chain.
    pub fn meets(&self, waits: SyncScopes) -> bool {
        waits.intersects(self.scope | self.held)
    }

    fn is_behind(&self, horizon: &Horizon) -> bool {
        horizon.has_passed(self.scope, self.began) || horizon.has_passed(self.held, self.updated)
    }
}

/// The last run of the global barriers with one sync before and one access after. It does all that the earlier did.
struct Global {
    waits: SyncScopes,
    visible: Accesses,
    waited: Horizon,
    flushed: [Horizon; WRITES],
}

#[derive(Default)]
pub(super) struct Order {
    now: u32,
    /// By the scope that is held back.
    held: [Horizon; SCOPES],
    /// By the access of the write.
    flushed: [Horizon; WRITES],
    globals: Vec<Global>,
    last_global: u32,
}

impl Order {
    pub fn begin(&self, scope: SyncScopes) -> Progress {
        let (held, visible) = (SyncScopes::NONE, Accesses::empty());
        Progress { scope, began: self.now, held, updated: self.now, is_flushed: false, visible }
    }

    /// What a barrier with this sync before waits for. Scopes here are always expanded.
    pub fn wait(&mut self, waits: SyncScopes) -> Horizon {
        self.now += 1;
        let mut waited = Horizon::default();
        scope_places(waits).for_each(|scope| waited.join(&self.held[scope]));
        scope_places(waits).for_each(|scope| waited.0[scope] = self.now);
        waited
    }

    pub fn hold(&mut self, holds: SyncScopes, waited: &Horizon) {
        scope_places(holds).for_each(|scope| self.held[scope].join(waited));
    }

    pub fn global(&mut self, [waits, holds]: [SyncScopes; 2], [flushes, visible]: [Accesses; 2]) {
        let waited = self.wait(waits);
        self.hold(holds, &waited);
        places(flushes.bits(), Accesses::WRITES.bits()).for_each(|write| self.flushed[write].join(&waited));
        self.globals.retain(|earlier| (earlier.waits, earlier.visible) != (waits, visible));
        self.globals.push(Global { waits, visible, waited, flushed: self.flushed });
        self.last_global = self.now;
    }

    /// Applies the barriers that have run since it was last asked. `write` is its access, if it has one to flush.
    pub fn update(&self, progress: &mut Progress, write: Accesses) {
        if progress.updated == self.now {
            return;
        }
        let old = *progress;
        let scopes = SyncScopes::ALL.expanded().iter().zip(&self.held);
        progress.held |= scopes.filter(|(_, horizon)| old.is_behind(horizon)).map(|(scope, _)| scope).collect();
        progress.updated = self.now;
        if self.last_global > old.updated {
            let is_flushed = |flushed: &[Horizon; WRITES]| {
                old.is_flushed
                    || places(write.bits(), Accesses::WRITES.bits()).any(|write| old.is_behind(&flushed[write]))
            };
            let later = self.globals.iter().filter(|global| global.waited.0.iter().any(|&time| time > old.updated));
            let showing = later.filter(|global| old.is_behind(&global.waited) && is_flushed(&global.flushed));
            progress.visible |= showing.map(|global| global.visible).collect();
            progress.is_flushed = is_flushed(&self.flushed);
        }
    }

    /// The work of one `update`.
    pub fn cost(&self) -> usize {
        1 + self.globals.len() / 2
    }

    pub fn end_submission(&mut self) {
        self.globals.clear();
    }
}
