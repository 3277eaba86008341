//! One value of an enum, judged by the rules that judge a scenario.
//!
//! A `Composition` never changes. Every edit, from a click on a chip to a repair, gives a new one.

mod address;
mod barrier;
mod check;
mod code;
mod definition;
mod enhanced;
mod example;
mod facts;
mod palette;
mod preserve;
mod repair;
mod resource;
mod ruler;
mod verdict;
mod video;

pub use barrier::{Binding, ComposedBarrier, Member, QueuedUse, UseKind};
pub use code::Language;
pub use facts::Fact;
pub use palette::{Group, Meaning, Offer};
pub use repair::Repair;
pub use resource::{Field, Resource};
pub use ruler::Bit;
pub use verdict::{Remark, Standing, Verdict};

use crate::d3d12::{Constant, Family, GdsValue, Preserve, State, States, Surface, Target};
use crate::locale::Locale;
use crate::syntax::pasted::{Reading, read_value};
use crate::wording::{Catalogue, Sentence, Values, Wording};

pub static COMPOSE: Catalogue = Catalogue::new(&[include_str!("../wording/en/compose.txt")]);

#[derive(Clone, Debug, PartialEq)]
pub struct Composition {
    pub locale: Locale,
    family: Family,
    target: Target,
    /// It differs from `target` only for an enum of one target, and is what another enum goes back to.
    chosen_target: Target,
    /// The kind of resource, if the user has said.
    on: Option<Surface>,
    /// The target and the kind of resource are facts of a scenario, which no repair may change.
    is_settled: bool,
    /// What resource flags are judged on. Without one, a resource that suits them is found.
    resource: Option<Resource>,
    text: String,
    reading: Reading,
}

impl Composition {
    /// The value 0. GDS exists only on the console and enhanced barriers only on PC, whatever `target` says.
    pub fn new(family: Family, target: Target, locale: Locale) -> Self {
        let (on, is_settled, resource, text, reading) = Default::default();
        Self { locale, family, target, chosen_target: target, on, is_settled, resource, text, reading }
            .retargeted(target)
            .with_value(0)
    }

    pub fn family(&self) -> Family {
        self.family
    }

    pub fn target(&self) -> Target {
        self.target
    }

    pub fn on(&self) -> Option<Surface> {
        self.on
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn value(&self) -> u64 {
        self.reading.value
    }

    /// `None` when a part of the value has no published number.
    pub fn number(&self) -> Option<u32> {
        self.value().try_into().ok()
    }

    pub fn is_readable(&self) -> bool {
        self.reading.fault.is_none()
    }

    pub fn with_text(&self, text: &str) -> Self {
        Self { text: text.into(), reading: read_value(text, self.family, self.target), ..self.clone() }
    }

    pub fn with_value(&self, value: u64) -> Self {
        self.respelt(value, None)
    }

    pub fn with_surface(&self, on: Option<Surface>) -> Self {
        Self { on, ..self.clone() }
    }

    /// For a resource that exists. Its flags decide whether a texture is a colour or a depth one, so they may change that.
    pub fn for_surface(&self, surface: Option<Surface>) -> Self {
        let on = surface.filter(|&surface| self.family == Family::States || surface == Surface::Buffer);
        Self { on, is_settled: true, ..self.clone() }
    }

    pub fn with_resource(&self, resource: Option<Resource>) -> Self {
        Self { resource, ..self.clone() }
    }

    /// Another enum for the same target: the value that it had earlier, or else a sample.
    pub fn switched(&self, family: Family, earlier: Option<&Self>) -> Self {
        let target = self.chosen_target;
        earlier.map_or_else(|| Self::sample(family, target, self.locale), |earlier| earlier.with_target(target))
    }

    /// Keeps the names where the new target has them all, and otherwise the number. A flag that has no number keeps
    /// its name, and the verdict then says that this target lacks it.
    pub fn with_target(&self, target: Target) -> Self {
        let moved = self.clone().retargeted(target).with_text(&self.text);
        let Some(number) = self.number().filter(|_| self.is_readable() && !moved.is_readable()) else { return moved };
        // A state is left as a number, since its new names would hide that its meaning has changed.
        if self.family == Family::States {
            moved.with_text(&format!("{number:#X}"))
        } else {
            moved.with_value(number.into())
        }
    }

    fn retargeted(self, chosen_target: Target) -> Self {
        let target = match self.family {
            Family::Gds => Target::XboxOne,
            Family::Sync | Family::Access | Family::Layout => Target::Pc,
            Family::States | Family::Flags | Family::HeapFlags => chosen_target,
        };
        Self { target, chosen_target, ..self }
    }

    /// The value under its usual names, but for `wanted` where that is one of several names for the same bits.
    fn respelt(&self, value: u64, wanted: Option<&'static Constant>) -> Self {
        let mut next = Self { reading: Reading { value, ..Reading::default() }, ..self.clone() };
        let by_name = wanted.and_then(Constant::surface).or(self.surface_by_name());
        let surface = self.on.or(next.surface_by_access()).or(by_name).or(next.surface()).unwrap_or_default();
        let (mut named, rest) = self.family.decompose(value, self.target, surface);
        let generic_read = || self.family.find("GENERIC_READ", self.target);
        if let Some(whole) = wanted.into_iter().chain(generic_read()).find(|constant| constant.value == value) {
            named = vec![whole];
        } else if let Some(wanted) = wanted {
            named.iter_mut().filter(|part| part.value == wanted.value).for_each(|part| *part = wanted);
        }
        let names = named.iter().map(|constant| constant.name.clone());
        next.text = names.chain((rest != 0).then(|| format!("{rest:#X}"))).collect::<Vec<_>>().join(" | ");
        next.reading.named = named;
        next
    }

    /// The kind of resource that gives `PRESERVE` bits their meaning: as chosen, or as far as the value tells.
    pub fn surface(&self) -> Option<Surface> {
        let State { access, preserve } = self.state();
        let fits = [Surface::Color, Surface::Depth].map(|surface| Preserve::meaningful_on(surface).contains(preserve));
        let by_bits = match fits {
            [true, false] => Some(Surface::Color),
            [false, true] => Some(Surface::Depth),
            _ => (preserve.is_empty() && access.intersects(States::BUFFER_ONLY)).then_some(Surface::Buffer),
        };
        self.on.or(self.surface_by_access()).or(self.surface_by_name()).or(by_bits)
    }

    fn surface_by_name(&self) -> Option<Surface> {
        self.reading.named.iter().find_map(|constant| constant.surface())
    }

    fn surface_by_access(&self) -> Option<Surface> {
        let access = self.state().access;
        let is_color = access.contains(States::RENDER_TARGET);
        access.intersects(States::DEPTH).then_some(Surface::Depth).or(is_color.then_some(Surface::Color))
    }

    /// `COMMON` for a value of another enum.
    pub fn state(&self) -> State {
        State::from_bits(if self.family == Family::States { self.value() as u32 } else { 0 }, self.target)
    }

    pub fn gds_value(&self) -> GdsValue {
        GdsValue(self.value() as u32)
    }

    /// The constants that make up the value, and the bits that have no name. A shared bit goes by the name that was
    /// typed for it.
    fn parts(&self) -> (Vec<&'static Constant>, u64) {
        let (mut parts, rest) = self.family.decompose(self.value(), self.target, self.surface().unwrap_or_default());
        for part in &mut parts {
            let is_same = |typed: &&&Constant| typed.value == part.value && !typed.is_alias;
            *part = self.reading.named.iter().find(is_same).unwrap_or(part);
        }
        (parts, rest)
    }

    /// The constants in the value. Where nothing tells colour from depth, a shared bit has both its names.
    pub fn constants(&self) -> Vec<&'static Constant> {
        let (parts, is_open) = (self.parts().0, self.surface().is_none());
        let is_twin = |constant: &Constant| {
            is_open && constant.surface().is_some() && parts.iter().any(|part| part.value == constant.value)
        };
        self.family.constants_on(self.target).filter(|constant| parts.contains(constant) || is_twin(constant)).collect()
    }

    /// The other names of the whole value, such as `PRESENT` or `GENERIC_READ`.
    pub fn aliases(&self) -> Vec<&'static Constant> {
        let is_whole = |constant: &&Constant| constant.is_alias && constant.value == self.value();
        self.family.constants_on(self.target).filter(is_whole).collect()
    }

    pub fn words(&self) -> Wording<'static> {
        COMPOSE.of(self.locale)
    }

    fn wording(&self) -> Wording<'static> {
        self.words().on(self.target, self.surface().unwrap_or_default())
    }

    fn say(&self, key: &str, values: &Values) -> Sentence {
        self.wording().sentence(key, values)
    }

    /// An entry whose `{list}` is these items.
    fn say_list(&self, key: &str, items: Vec<Sentence>) -> Sentence {
        self.wording().compound(key, &[], &[("list", self.wording().list(items))])
    }

    fn code_word(&self, code: &str) -> Sentence {
        self.wording().value(code)
    }
}
