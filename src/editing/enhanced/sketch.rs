//! A barrier of which only some values are written, and the values that go with those. `BarrierCheck` is the judge.

use crate::d3d12::{
    Accesses, BarrierLayout, BarrierSide, BarrierType, BarrierValue, Constant, EnhancedBarrier, Family, QueueKind,
    Side, SyncScopes, Target,
};
use crate::editing::values::declarations_named;
use crate::scenario::{Declaration, Scenario};
use crate::sort;
use crate::syntax::{Key, Statement, read_constants};
use crate::validate::enhanced::BarrierCheck;

use BarrierLayout::Undefined;
use BarrierValue::{Access, Layout, Sync};

#[derive(Clone, Copy, Default)]
pub(super) struct Written {
    pub sync: Option<SyncScopes>,
    pub access: Option<Accesses>,
    pub layout: Option<BarrierLayout>,
}

#[derive(Clone)]
pub(super) struct Sketch<'a> {
    pub scenario: &'a Scenario,
    pub kind: BarrierType,
    pub queue: QueueKind,
    pub declarations: Vec<&'a Declaration>,
    pub sides: [Written; 2],
    pub discards: bool,
}

pub(super) fn family_of(key: Key) -> Family {
    match key {
        Key::Sync => Family::Sync,
        Key::Access => Family::Access,
        _ => Family::Layout,
    }
}

/// Each constant of a family, with its value.
pub(super) fn constants_of(family: Family) -> impl Iterator<Item = (&'static Constant, BarrierValue)> {
    family.constants().iter().filter_map(move |constant| Some((constant, BarrierValue::of(family, constant.value)?)))
}

/// Whether `|` cannot join it to another.
pub(super) fn stands_alone(value: BarrierValue) -> bool {
    matches!(
        value,
        Sync(SyncScopes::NONE | SyncScopes::SPLIT) | Access(Accesses::COMMON | Accesses::NO_ACCESS) | Layout(_)
    )
}

impl Written {
    pub fn with(self, value: BarrierValue) -> Self {
        match value {
            Sync(sync) => Self { sync: Some(sync), ..self },
            Access(access) => Self { access: Some(access), ..self },
            Layout(layout) => Self { layout: Some(layout), ..self },
        }
    }

    pub fn complete(self) -> Option<BarrierSide> {
        Some(BarrierSide { sync: self.sync?, access: self.access?, layout: self.layout })
    }
}

impl<'a> Sketch<'a> {
    /// `None` unless the statement is an enhanced barrier. What cannot be read counts as not written.
    pub fn of(scenario: &'a Scenario, statement: &Statement<'_>, queue: Option<QueueKind>) -> Option<Self> {
        let kind = statement.keyword()?.barrier_type().filter(|_| scenario.target == Target::Pc)?;
        let read = |side| {
            let values = Key::SIDED.into_iter().filter_map(|key| {
                let number = read_constants(statement.side(key, side)?, family_of(key), Target::Pc).ok()?;
                BarrierValue::of(family_of(key), number)
            });
            values.fold(Written::default(), Written::with)
        };
        let mut operands = statement.operands().map(|term| statement.value(term));
        let subject = operands.next().filter(|_| kind != BarrierType::Global);
        Some(Self {
            scenario,
            kind,
            queue: queue.unwrap_or(QueueKind::Direct),
            declarations: subject.map(|list| declarations_named(scenario, list)).unwrap_or_default(),
            sides: [Side::Before, Side::After].map(read),
            discards: operands.any(|word| word.items().all(|item| item.as_str().eq_ignore_ascii_case("discard"))),
        })
    }

    /// Whether it has neither an error nor a warning by itself, on each resource.
    pub fn accepts(&self, barrier: EnhancedBarrier) -> bool {
        let (scenario, queue) = (self.scenario, self.queue);
        let passes = |declaration| BarrierCheck { scenario, barrier, queue, declaration }.check().is_none();
        if self.declarations.is_empty() { passes(None) } else { self.declarations.iter().all(|&it| passes(Some(it))) }
    }

    /// Judges one side. Of the other only a split and a valid layout count, so that its faults hide nothing here.
    fn allows(&self, side: Side, values: BarrierSide) -> bool {
        let (kind, other) = (self.kind, self.sides[1 - side as usize]);
        let idle = |layout| EnhancedBarrier {
            kind,
            sides: [BarrierSide { layout, ..BarrierSide::NOTHING }; 2],
            discards: false,
        };
        let own = (kind == BarrierType::Texture).then(|| values.layout.unwrap_or(Undefined));
        let opposite = other.layout.filter(|&layout| values.layout.is_some() && self.accepts(idle(Some(layout))));
        let mut barrier = idle(own.and(opposite).or(own));
        barrier.discards = self.discards && side == Side::Before;
        if other.sync == Some(SyncScopes::SPLIT) {
            barrier.sides[1 - side as usize].sync = SyncScopes::SPLIT;
        }
        self.accepts(barrier.with_side(side, BarrierSide { layout: own, ..values }))
    }

    /// Whether some valid side has this value, with the others that are written there.
    pub fn suits(&self, side: Side, value: BarrierValue) -> bool {
        match value {
            Sync(sync) if sync.iter().count() > 1 => sync.iter().all(|bit| self.suits(side, Sync(bit))),
            Access(access) if access.iter().count() > 1 => access.iter().all(|bit| self.suits(side, Access(bit))),
            _ => self.can_be_completed(side, self.sides[side as usize].with(value), matches!(value, Layout(_))),
        }
    }

    /// A sync or access bit needs only one partner, since `|` can add the others. A layout has to allow all.
    fn can_be_completed(&self, side: Side, Written { sync, access, layout }: Written, is_layout: bool) -> bool {
        let is_whole = is_layout && access.is_some();
        let syncs = match sync {
            None => vec![SyncScopes::ALL, SyncScopes::NONE],
            Some(sync) if is_whole || sync == SyncScopes::NONE => vec![sync],
            Some(sync) => sync.iter().collect(),
        };
        syncs.into_iter().any(|sync| {
            let accesses: Vec<Accesses> = match access {
                Some(access) if is_whole => vec![access],
                Some(access) => access.members().collect(),
                // `COMMON` and `NO_ACCESS` go with nearly everything, so they would rule nothing out.
                None if sync == SyncScopes::NONE || layout == Some(Undefined) => Accesses::all().iter().collect(),
                None => (Accesses::all() - Accesses::NO_ACCESS).iter().collect(),
            };
            accesses.into_iter().any(|access| self.allows(side, BarrierSide { sync, access, layout }))
        })
    }

    /// The valid side that has the `chosen` value, and as much of `old` as can stay.
    pub fn nearest(&self, side: Side, old: BarrierSide, chosen: BarrierValue) -> Option<BarrierSide> {
        let pinned = |BarrierSide { sync, access, layout }| {
            Written { sync: Some(sync), access: Some(access), layout }.with(chosen).complete()
        };
        let start = pinned(old)?;
        let writes = start.layout.map_or(start.access, BarrierLayout::purpose).writes();
        let mut bits: Vec<Accesses> = (Accesses::all() - Accesses::NO_ACCESS).iter().collect();
        sort::by_key(&mut bits, |&bit| (!start.access.contains(bit), bit.writes() != writes));
        let wider = bits.iter().map(|&bit| bit | start.access);
        let accesses: Vec<Accesses> =
            [start.access].into_iter().chain(bits.iter().copied()).chain(wider).chain([Accesses::NO_ACCESS]).collect();
        let with = |access: Accesses, layout| {
            let partners: SyncScopes = access.members().map(|member| member.pairing().legal).collect();
            let paired = BarrierSide { sync: start.sync & partners, access, layout }.paired(self.queue).sync;
            let sides = [start.sync, paired, SyncScopes::NONE].map(|sync| pinned(BarrierSide { sync, access, layout }));
            sides.into_iter().flatten().find(|&values| self.allows(side, values))
        };
        let in_other_layout = |access| {
            let suits = |layout| self.allows(side, BarrierSide::NOTHING.in_layout(layout));
            with(access, start.layout.and(BarrierLayout::narrowest(access, &suits)))
        };
        let in_same_layout = accesses.iter().find_map(|&access| with(access, start.layout));
        in_same_layout.or_else(|| accesses.iter().find_map(|&access| in_other_layout(access)))
    }
}
