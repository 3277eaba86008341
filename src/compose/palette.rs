//! The constants on offer, each knowing what a click on it would lead to.

use super::Composition;
use super::check::weight;
use crate::d3d12::{Constant, Family, GdsValue, ResourceFlags, States, Target};
use crate::finding::{Finding, Severity};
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
pub struct Offer {
    pub constant: &'static Constant,
    pub meaning: Meaning,
    pub is_set: bool,
    /// It is set, and has a part in making the value invalid.
    pub is_at_fault: bool,
    /// What a click would break.
    pub caution: Option<(Severity, Sentence)>,
    pub clicked: Composition,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Group {
    pub title: &'static str,
    /// How its members combine.
    pub caption: &'static str,
    pub offers: Vec<Offer>,
}

const COMPUTE: u64 = GdsValue::COMPUTE as u64;

/// In the order in which they are shown.
const GROUPS: &str = "read write preserve video views sharing special xbox kinds heap operation event whole";

impl Composition {
    pub fn groups(&self) -> Vec<Group> {
        let now = self.findings();
        let group = |key: &str| {
            let members = self.family.constants_on(self.target).filter(|constant| self.group_of(constant) == Some(key));
            let offers: Vec<Offer> = members.map(|constant| self.offer(constant, &now)).collect();
            let [title, caption] = ["", ".caption"].map(|end| self.words().text(&["group/", key, end].concat()));
            (!offers.is_empty()).then_some(Group { title, caption, offers })
        };
        GROUPS.split(' ').filter_map(group).collect()
    }

    /// The reserved bits are in none.
    fn group_of(&self, constant: &Constant) -> Option<&'static str> {
        let (states, flags) =
            (States::from_bits(constant.value as u32), ResourceFlags::from_bits_retain(constant.value));
        let views =
            ResourceFlags::TARGETS | ResourceFlags::ALLOW_UNORDERED_ACCESS | ResourceFlags::DENY_SHADER_RESOURCE;
        Some(match self.family {
            Family::Gds if constant.value == COMPUTE => "event",
            Family::Gds => "operation",
            Family::Sync | Family::Access | Family::Layout => "whole",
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

    pub(super) fn meaning_of(&self, constant: &Constant) -> Meaning {
        match (self.family, States::from_bits(constant.value as u32)) {
            _ if constant.value == 0 => Meaning::Common,
            (Family::Gds, _) if constant.name.starts_with("READ_") => Meaning::Read,
            (Family::Gds, _) if constant.name.starts_with("WRITE_") => Meaning::Write,
            _ if constant.prefix.starts_with("D3D12XBOX") => Meaning::Xbox,
            (Family::States, Some(states)) if states.is_read_only() => Meaning::Read,
            (Family::States, Some(_)) => Meaning::Write,
            _ => Meaning::Option,
        }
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
            meaning: self.meaning_of(constant),
            is_set,
            is_at_fault: is_set && !constant.is_alias && weight(&then)[0] < weight(now)[0],
            caution: caution.map(|finding| (finding.severity, clicked.remark(finding).message)),
            clicked,
        }
    }

    fn holds(&self, constant: &Constant) -> bool {
        match self.family {
            Family::Gds if constant.value != COMPUTE => {
                self.value() & u64::from(GdsValue::OPERATION_MASK) == constant.value
            }
            _ if constant.value == 0 => self.value() == 0,
            _ if constant.is_alias => self.value() & constant.value == constant.value,
            _ => self.constants().contains(&constant),
        }
    }

    /// A bit is toggled, a name for zero clears the value, and a GDS operation replaces the one before it.
    pub(super) fn clicked(&self, constant: &'static Constant) -> Self {
        let value = self.value();
        match self.family {
            Family::Gds if constant.value != COMPUTE => self.with_value(value & COMPUTE | constant.value),
            _ if constant.value == 0 => self.respelt(0, Some(constant)),
            _ if self.holds(constant) => self.with_value(value & !constant.value),
            _ => self.respelt(value | constant.value, Some(constant)),
        }
    }
}
