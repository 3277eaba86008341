//! One access that may still be running, and what a later one needs of it.

use super::order::{Order, Progress};
use crate::d3d12::{Accesses, BarrierSide, QueueKind, SyncScopes};
use crate::finding::{Phrase, StatementId};
use crate::schedule::{Access, Extent, Step};

/// One run of a statement.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Moment {
    pub statement: StatementId,
    pub step: u32,
}

impl Moment {
    pub fn of(step: &Step<'_>) -> Self {
        Self { statement: step.statement, step: step.number }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Deed {
    Use(Access),
    /// A barrier that changed the layout or discarded.
    Barrier,
    /// A barrier that left `UNDEFINED`. Later work has to wait for it, but it touches no memory.
    Activation,
    /// A legacy transition, which only resources in the same memory have to wait for.
    Transition,
}

/// What a barrier does to the subresources that it names. Scopes and accesses are expanded.
#[derive(Clone, Copy)]
pub(super) struct Effect {
    pub moment: Moment,
    pub waits: SyncScopes,
    pub holds: SyncScopes,
    pub flushes: Accesses,
    pub shows: Accesses,
    /// Its access before is `NO_ACCESS`, and its layout before is `UNDEFINED`.
    pub gives_up: bool,
    pub forgets: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Record {
    pub deed: Deed,
    pub moment: Moment,
    pub progress: Progress,
    /// False too for a write whose result no longer matters.
    pub is_write: bool,
    pub is_given_up: bool,
    /// A barrier that named the subresource has waited for it, or flushed it.
    pub is_awaited: bool,
    pub is_flushed_by_name: bool,
    /// Of the barriers that named the subresource since: the first that waited for it, or else the first; and the last.
    pub barriers: Option<[StatementId; 2]>,
}

/// Why a pair of accesses is not safe.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Flaw {
    NotAwaited,
    NotHeld,
    NotFlushed,
    GivenUp,
    NotVisible,
}

impl Record {
    pub fn of_use(order: &Order, moment: Moment, access: Access) -> Self {
        Self::new(Deed::Use(access), moment, order.begin(access.scope), access.writes())
    }

    pub fn of_barrier(order: &Order, deed: Deed, effect: &Effect) -> Self {
        let scope = if deed == Deed::Transition { SyncScopes::ALL.expanded() } else { SyncScopes::NONE };
        let mut record = Self::new(deed, effect.moment, order.begin(scope), true);
        (record.is_awaited, record.progress.is_flushed) = (true, true);
        record.pass(&Effect { forgets: false, ..*effect });
        record
    }

    fn new(deed: Deed, moment: Moment, progress: Progress, is_write: bool) -> Self {
        let (is_given_up, is_awaited, is_flushed_by_name) = Default::default();
        Self { deed, moment, progress, is_write, is_given_up, is_awaited, is_flushed_by_name, barriers: None }
    }

    /// Empty for a barrier.
    pub fn access(&self) -> Accesses {
        if let Deed::Use(access) = self.deed { access.access } else { Accesses::empty() }
    }

    pub fn update(&mut self, order: &Order) {
        let write = if self.is_write { self.access() } else { Accesses::empty() };
        order.update(&mut self.progress, write);
    }

    /// Its result may still be in a cache, and somebody may want it.
    pub fn is_unflushed(&self) -> bool {
        self.is_write && !self.progress.is_flushed && !self.is_given_up
    }

    /// A barrier names the subresource.
    pub fn pass(&mut self, effect: &Effect) {
        let (here, was_awaited) = (effect.moment.statement, self.is_awaited);
        self.is_awaited |= self.progress.meets(effect.waits);
        let first = self.barriers.filter(|_| was_awaited || !self.is_awaited).map_or(here, |[first, _]| first);
        self.barriers = Some([first, here]);
        if !self.is_awaited {
            return;
        }
        self.progress.hold(effect.holds);
        self.is_flushed_by_name |= effect.flushes.intersects(self.access());
        self.progress.is_flushed |= self.is_flushed_by_name;
        if self.progress.is_flushed {
            self.progress.visible |= effect.shows;
        }
        if effect.gives_up && self.is_unflushed() {
            (self.is_given_up, self.barriers) = (true, Some([here; 2]));
        }
        if effect.forgets {
            (self.is_write, self.is_given_up) = (false, false);
        }
    }

    /// `None` if `later` may follow it.
    pub fn flaw_for(&self, later: &Access) -> Option<Flaw> {
        if !self.progress.held.intersects(later.scope) {
            return Some(if self.is_awaited { Flaw::NotHeld } else { Flaw::NotAwaited });
        }
        match later.extent {
            _ if !self.is_write => None,
            Extent::Discard => None,
            Extent::Read if self.is_given_up => Some(Flaw::GivenUp),
            _ if self.is_given_up => None,
            _ if !self.progress.is_flushed => Some(Flaw::NotFlushed),
            _ => (!self.progress.visible.contains(later.access)).then_some(Flaw::NotVisible),
        }
    }

    /// Whatever is safe after `self` is also safe after `earlier`, and a finding would be of the same rule.
    pub fn supersedes(&self, earlier: &Self) -> bool {
        let key = |record: &Self| (record.deed, record.is_write, record.is_given_up, record.barriers.is_some());
        key(self) == key(earlier) && matches!(self.deed, Deed::Use(_) | Deed::Transition)
    }

    /// The side of a barrier that waits for it and flushes it.
    pub fn side(&self, queue: QueueKind) -> BarrierSide {
        match self.deed {
            Deed::Use(access) => access.side(queue),
            Deed::Barrier | Deed::Activation | Deed::Transition => {
                let sync = (self.progress.held | self.progress.scope) & SyncScopes::allowed_on(queue);
                let is_all = self.deed == Deed::Transition || self.progress.held.covers(SyncScopes::ALL);
                BarrierSide { sync: if is_all { SyncScopes::ALL } else { sync }, ..BarrierSide::NOTHING }
            }
        }
    }

    pub fn phrase(&self) -> Phrase {
        match self.deed {
            Deed::Use(access) => phrase_of(&access),
            Deed::Barrier | Deed::Activation => Phrase("effect/layout-change"),
            Deed::Transition => Phrase("effect/transition"),
        }
    }
}

pub(super) fn phrase_of(access: &Access) -> Phrase {
    Phrase(match access.extent {
        Extent::Read => "effect/read",
        Extent::Discard => "effect/discard",
        Extent::Part | Extent::Region | Extent::Whole => "effect/write",
    })
}

/// Keeps the last of each kind, so that the list stays short however long the submission is.
pub(super) fn merge(records: &mut Vec<Record>) {
    for later in (1..records.len()).rev() {
        if let Some(kept) = records.get(later).copied() {
            let mut index = 0..;
            records.retain(|earlier| index.next() >= Some(later) || !kept.supersedes(earlier));
        }
    }
}
