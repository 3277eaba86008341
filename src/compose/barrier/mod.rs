//! A whole enhanced barrier, judged by the check that judges one in a scenario.
//!
//! Embeds do not show it, so it has a catalogue of its own.

mod address;
mod around;
mod code;
mod example;
mod facts;
mod fill;
mod palette;
mod uses;
mod verdict;

pub use code::Binding;
pub use uses::{QueuedUse, UseKind};

use crate::d3d12::{
    Accesses, BarrierLayout, BarrierSide, BarrierType, BarrierValue, EnhancedBarrier, Family, QueueKind, ResourceFlags,
    Side,
};
use crate::finding::{Finding, Limits, Phrase, Reporter};
use crate::locale::Locale;
use crate::scenario::Scenario;
use crate::syntax::{Key, Keyword, NewStatement, make, print};
use crate::validate::enhanced::BarrierCheck;
use crate::wording::{Catalogue, Wording};

static BARRIER: Catalogue = Catalogue::new(&[include_str!("../../wording/en/compose-barrier.txt")]);

const NAME: &str = "subject";
const COLOR_FLAGS: ResourceFlags = ResourceFlags::ALLOW_RENDER_TARGET.union(ResourceFlags::ALLOW_UNORDERED_ACCESS);
const STRUCTURE_FLAGS: ResourceFlags =
    ResourceFlags::RAYTRACING_ACCELERATION_STRUCTURE.union(ResourceFlags::ALLOW_UNORDERED_ACCESS);

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ComposedBarrier {
    pub locale: Locale,
    pub values: EnhancedBarrier,
    pub queue: QueueKind,
    /// Only of a texture.
    pub is_simultaneous: bool,
    /// What it was last filled from. The values may have been changed since.
    pub uses: [QueuedUse; 2],
}

/// One of the six values of a barrier.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Member {
    pub family: Family,
    pub side: Side,
}

impl ComposedBarrier {
    /// Written as a render target, then sampled in a compute shader.
    pub fn sample(locale: Locale) -> Self {
        let sides = [BarrierSide::ANY.in_layout(BarrierLayout::Common); 2];
        let values = EnhancedBarrier { kind: BarrierType::Texture, sides, discards: false };
        Self { locale, values, queue: QueueKind::Direct, is_simultaneous: false, uses: QueuedUse::SAMPLE }.filled()
    }

    /// Row by row: only a texture barrier has layouts.
    pub fn members(&self) -> Vec<Member> {
        let families = self.values.sides[0].values().map(BarrierValue::family);
        families.flat_map(|family| [Side::Before, Side::After].map(|side| Member { family, side })).collect()
    }

    pub fn value(&self, member: Member) -> Option<BarrierValue> {
        self.values.sides[member.side as usize].values().find(|value| value.family() == member.family)
    }

    /// Each member with its name in Direct3D's struct, such as `SyncAfter`, and its value.
    pub fn named_values(&self) -> Vec<(Member, String, BarrierValue)> {
        let named = |member: Member| self.value(member).map(|value| (member, value.member(member.side), value));
        self.members().into_iter().filter_map(named).collect()
    }

    pub fn with_value(self, side: Side, value: BarrierValue) -> Self {
        Self { values: self.values.with(side, value), ..self }
    }

    pub fn with_discard(self, discards: bool) -> Self {
        Self { values: EnhancedBarrier { discards: discards && self.is_texture(), ..self.values }, ..self }
    }

    /// A barrier that was filled from two uses follows them, if they suit the new type.
    pub fn with_type(self, kind: BarrierType) -> Self {
        self.followed_by(self.retyped(kind))
    }

    pub fn with_simultaneous_access(self, is_simultaneous: bool) -> Self {
        self.followed_by(Self { is_simultaneous: is_simultaneous && self.is_texture(), ..self })
    }

    fn followed_by(self, next: Self) -> Self {
        let filled = next.filled();
        let keeps_setting = filled.values.kind == next.values.kind && filled.is_simultaneous == next.is_simultaneous;
        if self.is_filled() && keeps_setting { filled } else { next }
    }

    /// A side that gains a layout gets the narrowest for its accesses.
    fn retyped(self, kind: BarrierType) -> Self {
        let is_texture = kind == BarrierType::Texture;
        let sides = self.values.sides.map(|side| {
            let layout = side.layout.unwrap_or_else(|| layout_for(side.access, self.queue));
            BarrierSide { layout: is_texture.then_some(layout), ..side }
        });
        let values = EnhancedBarrier { kind, sides, discards: is_texture && self.values.discards };
        Self { values, is_simultaneous: is_texture && self.is_simultaneous, ..self }
    }

    pub fn is_texture(&self) -> bool {
        self.values.kind == BarrierType::Texture
    }

    pub fn words(&self) -> Wording<'static> {
        BARRIER.of(self.locale)
    }

    /// The first error or, without one, the first warning.
    pub fn finding(&self) -> Option<Finding> {
        self.checked(self.flags(), |check| check.check()).map(|finding| finding.about(Phrase("the-subject")))
    }

    /// Those that the values need, as far as one resource can have them together. The before side has the first say.
    fn flags(&self) -> ResourceFlags {
        let [before, after] = self
            .values
            .sides
            .map(|side| (side.access | side.layout.map_or(Accesses::empty(), BarrierLayout::purpose)).required_flags());
        let first = if before.is_empty() { after } else { before };
        if self.is_texture() && !self.is_simultaneous && first.contains(ResourceFlags::ALLOW_DEPTH_STENCIL) {
            ResourceFlags::ALLOW_DEPTH_STENCIL
        } else if !self.is_texture() && (before | after).contains(ResourceFlags::RAYTRACING_ACCELERATION_STRUCTURE) {
            STRUCTURE_FLAGS
        } else {
            (before | after) & COLOR_FLAGS
        }
    }

    /// On a resource with these flags.
    fn checked<T>(&self, flags: ResourceFlags, ask: impl FnOnce(BarrierCheck<'_>) -> T) -> T {
        let text = print::text(&[self.declaration(NAME, flags)]);
        let scenario = &Scenario::read(text, &mut Reporter::new(Limits::BROWSER));
        let declaration = scenario.declarations.first().filter(|_| self.values.kind != BarrierType::Global);
        ask(BarrierCheck { scenario, barrier: self.values, queue: self.queue, declaration })
    }

    fn declaration(&self, name: &str, mut flags: ResourceFlags) -> NewStatement {
        flags.set(ResourceFlags::ALLOW_SIMULTANEOUS_ACCESS, self.is_simultaneous && name == NAME);
        let keyword = if self.is_texture() { Keyword::Texture } else { Keyword::Buffer };
        let flags = if flags.is_empty() { String::new() } else { flags.spell() };
        make::statement(keyword, &[name]).key(Key::Flags, &flags)
    }
}

/// `COMMON` where no layout of this queue is made for the accesses.
fn layout_for(access: Accesses, queue: QueueKind) -> BarrierLayout {
    let narrowest = BarrierLayout::narrowest(access, &|layout| layout.is_changeable_on(queue));
    narrowest.filter(|_| access != Accesses::COMMON).unwrap_or(BarrierLayout::Common)
}
