//! The values of an enhanced barrier, and which of them go together.

mod access;
mod layout;
mod legacy;
mod side;
mod sync;

pub use access::Accesses;
use access::Pairing;
pub use layout::BarrierLayout;
pub use side::BarrierSide;
pub use sync::SyncScopes;

use super::{Choice, Family, choices};

choices! {
    /// `D3D12_BARRIER_TYPE`
    pub enum BarrierType {
        Global = "GLOBAL",
        Texture = "TEXTURE",
        Buffer = "BUFFER",
    }
}

choices! {
    pub enum Side {
        Before = "Before",
        After = "After",
    }
}

/// The sync, the access or the layout of one side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BarrierValue {
    Sync(SyncScopes),
    Access(Accesses),
    Layout(BarrierLayout),
}

impl BarrierValue {
    /// `None` for a number that is no layout, and for another enum.
    pub fn of(family: Family, number: u64) -> Option<Self> {
        match family {
            Family::Sync => Some(Self::Sync(SyncScopes::from_bits_retain(number as u32))),
            Family::Access => Some(Self::Access(Accesses::from_bits_retain(number as u32))),
            Family::Layout => BarrierLayout::from_number(number).map(Self::Layout),
            Family::States | Family::Flags | Family::HeapFlags | Family::Gds => None,
        }
    }

    pub fn family(self) -> Family {
        match self {
            Self::Sync(_) => Family::Sync,
            Self::Access(_) => Family::Access,
            Self::Layout(_) => Family::Layout,
        }
    }

    pub fn number(self) -> u32 {
        match self {
            Self::Sync(sync) => sync.bits(),
            Self::Access(access) => access.bits(),
            Self::Layout(layout) => layout as u32,
        }
    }

    /// Whether it is for writing or only for reading. `None` for a sync, and for the common and empty values.
    pub fn writes(self) -> Option<bool> {
        let accesses = match self {
            Self::Access(access) => access - Accesses::NO_ACCESS,
            Self::Layout(layout) if layout.shared_form() != BarrierLayout::Common => layout.accesses(),
            Self::Layout(_) | Self::Sync(_) => Accesses::empty(),
        };
        (!accesses.is_empty()).then(|| accesses.writes())
    }

    /// The member of Direct3D's struct that holds it, such as `SyncAfter`.
    pub fn member(self, side: Side) -> String {
        let start = match self {
            Self::Sync(_) => "Sync",
            Self::Access(_) => "Access",
            Self::Layout(_) => "Layout",
        };
        [start, side.name()].concat()
    }
}

/// The values of a barrier, whatever it names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct EnhancedBarrier {
    pub kind: BarrierType,
    /// Before and after. Only a texture barrier has layouts.
    pub sides: [BarrierSide; 2],
    pub discards: bool,
}

impl EnhancedBarrier {
    /// `None` where it leaves the layout alone: without layouts, or with `UNDEFINED` on both sides.
    pub fn layouts(&self) -> Option<[BarrierLayout; 2]> {
        Some([self.sides[0].layout?, self.sides[1].layout?]).filter(|both| *both != [BarrierLayout::Undefined; 2])
    }

    pub fn changes_layout(&self) -> bool {
        self.layouts().is_some_and(|[before, after]| before != after)
    }

    /// Whether the barrier itself may rewrite the memory of an ordinary texture.
    pub fn writes(&self) -> bool {
        self.discards || (self.changes_layout() && self.sides.iter().all(|side| !side.is_undefined()))
    }

    /// The value takes the place of the one of its kind.
    pub fn with(mut self, side: Side, value: BarrierValue) -> Self {
        let side = &mut self.sides[side as usize];
        match value {
            BarrierValue::Sync(sync) => side.sync = sync,
            BarrierValue::Access(access) => side.access = access,
            BarrierValue::Layout(layout) => side.layout = Some(layout),
        }
        self
    }

    /// The values of `other` that differ, each with its side.
    pub fn differences(&self, other: &Self) -> impl Iterator<Item = (Side, BarrierValue)> + use<> {
        let (old, new) = (self.sides, other.sides);
        Side::ALL.iter().flat_map(move |&side| {
            let pairs = new[side as usize].values().zip(old[side as usize].values());
            pairs.filter(|(new, old)| new != old).map(move |(new, _)| (side, new))
        })
    }

    pub fn with_side(mut self, side: Side, values: BarrierSide) -> Self {
        self.sides[side as usize] = values;
        self
    }
}
