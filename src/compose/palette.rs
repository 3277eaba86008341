//! The constants on offer, each knowing what a click on it would lead to.

use super::check::weight;
use super::enhanced::enhanced_group;
use super::{COMPOSE, Composition};
use crate::d3d12::{BarrierValue, Constant, Family, GdsValue, ResourceFlags, States, Target};
use crate::finding::{Finding, Severity};
use crate::locale::Locale;
use crate::wording::Sentence;

/// What a constant stands for, as far as its colour goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Meaning {
    Common,
    Read,
    Write,
    Xbox,
    Option,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Offer<T = Composition> {
    pub constant: &'static Constant,
    pub meaning: Meaning,
    pub is_set: bool,
    /// It is set, and has a part in making the value invalid.
    pub is_at_fault: bool,
    /// What a click would break.
    pub caution: Option<(Severity, Sentence)>,
    /// A click would make an invalid barrier valid.
    pub is_remedy: bool,
    pub clicked: T,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Group<T = Composition> {
    pub title: &'static str,
    /// How its members combine.
    pub caption: &'static str,
    /// The start that all its names share, which the chips leave out.
    pub prefix: &'static str,
    pub offers: Vec<Offer<T>>,
}

const COMPUTE: u64 = GdsValue::COMPUTE as u64;

/// In the order in which they are shown.
const GROUPS: &str = "read write preserve stages work umbrellas reads writes layouts general direct compute alone \
    structures video views sharing special xbox kinds heap operation event whole";

/// `offer` may leave a constant out.
pub(super) fn groups<T>(
    family: Family,
    target: Target,
    locale: Locale,
    offer: &dyn Fn(&'static Constant) -> Option<Offer<T>>,
) -> Vec<Group<T>> {
    let group = |key: &str| {
        let members = family.constants_on(target).filter(|constant| group_of(family, constant) == Some(key));
        let offers: Vec<Offer<T>> = members.filter_map(offer).collect();
        let [title, caption] = ["", ".caption"].map(|end| COMPOSE.of(locale).text(&["group/", key, end].concat()));
        let prefix = match key {
            "direct" => "DIRECT_QUEUE_",
            "compute" => "COMPUTE_QUEUE_",
            _ => "",
        };
        (!offers.is_empty()).then_some(Group { title, caption, prefix, offers })
    };
    GROUPS.split(' ').filter_map(group).collect()
}

/// The reserved bits are in none.
fn group_of(family: Family, constant: &Constant) -> Option<&'static str> {
    let (states, flags) = (States::from_bits(constant.value as u32), ResourceFlags::from_bits_retain(constant.value));
    let views = ResourceFlags::TARGETS | ResourceFlags::ALLOW_UNORDERED_ACCESS | ResourceFlags::DENY_SHADER_RESOURCE;
    Some(match family {
        Family::Gds if constant.value == COMPUTE => "event",
        Family::Gds => "operation",
        Family::Sync | Family::Access | Family::Layout => {
            enhanced_group(BarrierValue::of(family, constant.value)?, constant.is_alias)
        }
        Family::States if constant.surface().is_some() && !constant.is_alias => "preserve",
        _ if constant.is_alias || constant.value == 0 => "whole",
        Family::States if states?.intersects(States::VIDEO) => "video",
        Family::States if states?.is_read_only() => "read",
        Family::States => "write",
        Family::Flags if constant.only_on == Some(Target::XboxOne) => "xbox",
        Family::Flags if views.contains(flags) => "views",
        Family::Flags if ResourceFlags::SIMULTANEOUS.contains(flags) => "sharing",
        Family::Flags => "special",
        Family::HeapFlags if constant.name.starts_with("DENY_") => "kinds",
        Family::HeapFlags => "heap",
    })
}

impl Meaning {
    pub(super) fn of(family: Family, constant: &Constant) -> Self {
        match (family, States::from_bits(constant.value as u32)) {
            _ if constant.value == 0 => Self::Common,
            (Family::Access | Family::Layout, _) => {
                let writes = BarrierValue::of(family, constant.value).and_then(|value| value.writes());
                writes.map_or(Self::Common, |writes| if writes { Self::Write } else { Self::Read })
            }
            (Family::Gds, _) if constant.name.starts_with("READ_") => Self::Read,
            (Family::Gds, _) if constant.name.starts_with("WRITE_") => Self::Write,
            _ if constant.prefix.starts_with("D3D12XBOX") => Self::Xbox,
            (Family::States, Some(states)) if states.is_read_only() => Self::Read,
            (Family::States, Some(_)) => Self::Write,
            _ => Self::Option,
        }
    }
}

impl Composition {
    pub fn groups(&self) -> Vec<Group> {
        let now = self.findings();
        groups(self.family, self.target, self.locale, &|constant| Some(self.offer(constant, &now)))
    }

    fn offer(&self, constant: &'static Constant, now: &[Finding]) -> Offer {
        let clicked = self.clicked(constant);
        let (is_set, then) = (self.holds(constant), clicked.findings());
        // Joining a fault that is there already changes its wording, but not its rule.
        let is_there = |finding: &Finding| {
            let reads_alike = |old: &Finding| self.remark(old).message == clicked.remark(finding).message;
            now.iter().any(|old| old.rule == finding.rule && (is_set || reads_alike(old)))
        };
        let caution = then.iter().find(|finding| finding.severity != Severity::Advice && !is_there(finding));
        Offer {
            constant,
            meaning: Meaning::of(self.family, constant),
            is_set,
            is_at_fault: is_set && !constant.is_alias && weight(&then)[0] < weight(now)[0],
            caution: caution.map(|finding| (finding.severity, clicked.remark(finding).message)),
            is_remedy: false,
            clicked,
        }
    }

    fn holds(&self, constant: &Constant) -> bool {
        match self.family {
            Family::Gds if constant.value != COMPUTE => {
                self.value() & u64::from(GdsValue::OPERATION_MASK) == constant.value
            }
            Family::Layout if self.joins_layouts() => self.reading.named.contains(&constant),
            Family::Layout => self.value() == constant.value,
            _ if constant.value == 0 => self.value() == 0,
            _ if constant.is_alias => self.value() & constant.value == constant.value,
            _ => self.constants().contains(&constant),
        }
    }

    /// A bit is toggled, a name for zero clears the value, and a GDS operation or a layout replaces the one before it.
    pub(super) fn clicked(&self, constant: &'static Constant) -> Self {
        let value = self.value();
        match self.family {
            Family::Gds if constant.value != COMPUTE => self.with_value(value & COMPUTE | constant.value),
            Family::Layout => self.respelt(constant.value, Some(constant)),
            _ if constant.value == 0 => self.respelt(0, Some(constant)),
            _ if self.holds(constant) => self.with_value(value & !constant.value),
            _ => self.respelt(value | constant.value, Some(constant)),
        }
    }
}
