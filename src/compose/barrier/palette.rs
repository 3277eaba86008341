//! The constants on offer for one value of the barrier.

use super::{ComposedBarrier, Member};
use crate::compose::palette::groups;
use crate::compose::{Group, Meaning, Offer};
use crate::d3d12::{Accesses, BarrierValue, Constant, Family, Surface, Target};

/// `NO_ACCESS` and `SPLIT` are the same bit.
const ALONE: u64 = Accesses::NO_ACCESS.bits() as u64;

impl ComposedBarrier {
    /// The constants in a value, and its bits that have no name.
    pub fn parts(&self, member: Member) -> (Vec<(&'static Constant, Meaning)>, u64) {
        let (parts, rest) = member.family.decompose(self.number(member), Target::Pc, Surface::Color);
        (parts.into_iter().map(|part| (part, Meaning::of(member.family, part))).collect(), rest)
    }

    fn number(&self, member: Member) -> u64 {
        self.value(member).map_or(0, |value| value.number().into())
    }

    pub fn groups(&self, member: Member) -> Vec<Group<Self>> {
        let parts = self.parts(member).0;
        let (is_valid, faulty) = (self.finding().is_none(), self.faulty_member());
        // Only the first fault is reported, so one on the other side would hide what a click does to this side.
        let keeps_side =
            |other: &Self| other.values.sides[member.side as usize] == self.values.sides[member.side as usize];
        let is_hidden = faulty.is_some_and(|faulty| faulty.side != member.side);
        let judged =
            is_hidden.then(|| self.with_other_values().into_iter().find(keeps_side)).flatten().unwrap_or(*self);
        let present = judged.verdict().remarks.pop();
        let offer = |constant: &'static Constant| {
            let clicked = self.clicked(member, constant);
            let is_set = parts.iter().any(|part| part.0 == constant);
            let then = judged.clicked(member, constant).verdict().remarks.pop();
            // Beside a fault that is there already, a chip warns if it does not fit the other values either.
            let is_misfit = || judged.with_number(member, constant.value).finding().is_some();
            let caution = then.filter(|then| {
                present.as_ref().is_none_or(|present| if is_set { present.rule != then.rule } else { is_misfit() })
            });
            let is_remedy = !is_valid && clicked.finding().is_none();
            (!constant.is_alias).then(|| Offer {
                constant,
                meaning: Meaning::of(member.family, constant),
                is_set,
                is_at_fault: is_set && faulty == Some(member) && (is_remedy || parts.len() == 1),
                caution: caution.map(|remark| (remark.severity, remark.message)),
                is_remedy,
                clicked,
            })
        };
        groups(member.family, Target::Pc, self.locale, &offer)
    }

    /// A bit is toggled. A layout, and a value that stands alone, replace what is there.
    fn clicked(&self, member: Member, constant: &Constant) -> Self {
        let (old, new) = (self.number(member), constant.value);
        let replaces =
            member.family == Family::Layout || new == 0 || (old & new == 0 && (old == ALONE || new == ALONE));
        self.with_number(member, if replaces { new } else { old ^ new })
    }

    fn with_number(&self, member: Member, number: u64) -> Self {
        BarrierValue::of(member.family, number).map_or(*self, |value| self.with_value(member.side, value))
    }
}
