use super::{Accesses, BarrierLayout, BarrierValue, Pairing, SyncScopes};
use crate::d3d12::QueueKind;

use {Accesses as A, SyncScopes as S};

/// The before or the after values of an enhanced barrier.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct BarrierSide {
    pub sync: SyncScopes,
    pub access: Accesses,
    /// `None` for a buffer, and where a legacy state has no meaning for a texture.
    pub layout: Option<BarrierLayout>,
}

impl BarrierSide {
    /// All work and every access.
    pub const ANY: Self = Self { sync: S::ALL, access: A::COMMON, layout: None };
    /// Nothing on this side of the barrier, within its submission.
    pub const NOTHING: Self = Self { sync: S::NONE, access: A::NO_ACCESS, layout: None };

    pub fn in_layout(self, layout: BarrierLayout) -> Self {
        Self { layout: Some(layout), ..self }
    }

    pub fn is_undefined(self) -> bool {
        self.layout == Some(BarrierLayout::Undefined)
    }

    pub fn values(self) -> impl Iterator<Item = BarrierValue> {
        [BarrierValue::Sync(self.sync), BarrierValue::Access(self.access)]
            .into_iter()
            .chain(self.layout.map(BarrierValue::Layout))
    }

    /// The work of both. The layout stays.
    pub fn joined(self, other: Self) -> Self {
        let access = match (self.access, other.access) {
            (A::NO_ACCESS, only) | (only, A::NO_ACCESS) => only,
            (A::COMMON, _) | (_, A::COMMON) => A::COMMON,
            (one, other) => one | other,
        };
        Self { sync: self.sync | other.sync, access, ..self }
    }

    /// The first access that goes with none of the sync bits, or else the first sync bit that goes with none of the
    /// accesses.
    pub fn unpaired(self, counts_disputed: bool) -> Option<BarrierValue> {
        let partners = |access: Accesses| {
            let Pairing { legal, disputed } = access.pairing();
            if counts_disputed { legal | disputed } else { legal }
        };
        let mut accesses = self.access.members().filter(|_| self.sync != S::NONE);
        let lone_sync = || (self.sync - self.access.members().map(partners).collect()).iter().next();
        let lone_access = accesses.find(|&access| !self.sync.intersects(partners(access)) && access != A::COMMON);
        lone_access.map(BarrierValue::Access).or_else(|| lone_sync().map(BarrierValue::Sync))
    }

    /// The narrowest sync that covers this one, goes with the accesses, and may be named on this kind of queue.
    pub fn paired(self, queue: QueueKind) -> Self {
        if self.sync.contains(S::SPLIT) || (self.sync == S::NONE && self.access == A::NO_ACCESS) {
            return self;
        }
        let allowed = S::allowed_on(queue);
        let partners = self.access.members().map(|access| access.pairing().legal).collect::<S>() & allowed;
        let widened = |scope: S| {
            let mut wider = [scope].into_iter().chain(S::UMBRELLAS);
            wider.find(|&wider| partners.contains(wider) && wider.covers(scope)).unwrap_or(S::ALL)
        };
        let mut sync: S = self.sync.iter().map(widened).collect();
        for access in self.access.members() {
            if !sync.intersects(access.pairing().legal) {
                sync |= usual_scope(access, allowed);
            }
        }
        // A bit that an umbrella covers stays only if some access has no other partner.
        for scope in sync.iter() {
            let rest = Self { sync: sync - scope, ..self };
            if rest.sync.covers(scope) && rest.unpaired(false).is_none() {
                sync = rest.sync;
            }
        }
        Self { sync, ..self }
    }

    /// Valid in this layout and on this kind of queue, and still enough for the work that it covered.
    pub fn fitted(self, layout: Option<BarrierLayout>, is_simultaneous: bool, queue: QueueKind) -> Self {
        let allowed = layout.map_or(A::all(), |layout| layout.accesses_of(is_simultaneous)) & A::allowed_on(queue);
        let access = match layout {
            _ if self.sync == S::NONE && self.access == A::NO_ACCESS => self.access,
            Some(BarrierLayout::Undefined) => A::NO_ACCESS,
            _ if (self.access - allowed).writes() => A::COMMON,
            _ => self.access & allowed,
        };
        Self { access, layout, ..self }.paired(queue)
    }
}

/// For an access of which nothing more is known.
fn usual_scope(access: Accesses, allowed: SyncScopes) -> SyncScopes {
    let partners = (access.pairing().legal & allowed) - S::SPLIT;
    match access {
        A::COMMON => S::ALL,
        A::VERTEX_BUFFER | A::STREAM_OUTPUT => S::VERTEX_SHADING,
        A::SHADING_RATE_SOURCE => S::PIXEL_SHADING,
        _ if partners.contains(S::ALL_SHADING) => S::ALL_SHADING,
        _ => (partners - S::ALL - S::DRAW).iter().next().unwrap_or(S::ALL),
    }
}
