//! What the barriers of a queue have ordered and flushed so far, for all resources at once.
//!
//! No barrier visits the accesses that it orders. It moves horizons: for each scope, the time up to which the accesses
//! of that scope have been waited for. An access asks later which horizons have passed it.

use crate::d3d12::{Accesses, SyncScopes};

const SCOPES: usize = 17;
const WRITES: usize = Accesses::WRITES.bits().count_ones() as usize;

/// By scope. Time counts barriers.
#[derive(Clone, Copy, Default, PartialEq)]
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
}

/// By the access of a write, how far global barriers have flushed.
#[derive(Clone, Copy, Default)]
pub(super) struct Flushed([Horizon; WRITES]);

impl Flushed {
    pub fn reaches(&self, progress: &Progress, write: Accesses) -> bool {
        places(write.bits(), Accesses::WRITES.bits()).any(|write| progress.is_behind(&self.0[write]))
    }
}

/// How far the barriers have got with one access.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Progress {
    /// Its own scopes, and those that barriers which named it hold back. Every chain starts from one of them, at the
    /// time in `since`.
    pub scope: SyncScopes,
    held_by_name: SyncScopes,
    since: Horizon,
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

    /// For a barrier that names it and waits for it. It has to be up to date.
    pub fn hold(&mut self, holds: SyncScopes) {
        scope_places(holds - self.scope - self.held_by_name).for_each(|scope| self.since.0[scope] = self.updated);
        self.held_by_name |= holds;
        self.held |= holds;
    }

    fn is_behind(&self, horizon: &Horizon) -> bool {
        scope_places(self.scope | self.held_by_name).any(|scope| horizon.0[scope] > self.since.0[scope])
    }
}

/// The last run of the global barriers with one sync before and one access after. It does all that the earlier did.
struct Global {
    waits: SyncScopes,
    visible: Accesses,
    time: u32,
    waited: Horizon,
    flushed: Flushed,
}

#[derive(Default)]
pub(super) struct Order {
    now: u32,
    /// By the scope that is held back.
    held: [Horizon; SCOPES],
    pub flushed: Flushed,
    /// In the order of their times.
    globals: Vec<Global>,
}

impl Order {
    pub fn begin(&self, scope: SyncScopes) -> Progress {
        let (held, visible, since) = (SyncScopes::NONE, Accesses::empty(), Horizon([self.now; SCOPES]));
        Progress { scope, held_by_name: held, since, held, updated: self.now, is_flushed: false, visible }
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
        places(flushes.bits(), Accesses::WRITES.bits()).for_each(|write| self.flushed.0[write].join(&waited));
        self.globals.retain(|earlier| (earlier.waits, earlier.visible) != (waits, visible));
        self.globals.push(Global { waits, visible, time: self.now, waited, flushed: self.flushed });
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
        for global in self.globals.iter().rev().take_while(|global| global.time > old.updated) {
            if old.is_flushed || global.flushed.reaches(&old, write) {
                progress.is_flushed = true;
                progress.visible |= if old.is_behind(&global.waited) { global.visible } else { Accesses::empty() };
            }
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
