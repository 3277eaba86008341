//! The value bit by bit.

use super::{Composition, Meaning};
use crate::d3d12::{Choice, Constant, Family, GdsValue, Target};
use crate::wording::Sentence;

#[derive(Clone, Debug, PartialEq)]
pub struct Bit {
    pub index: u32,
    pub is_set: bool,
    /// `None` where the target gives the bit no meaning.
    pub meaning: Option<Meaning>,
    /// The initials of its name here, such as `PSR`.
    pub initials: String,
    /// It has another name on another kind of resource, or on the other target.
    pub is_shared: bool,
    /// All that it means, on either target.
    pub story: Sentence,
}

impl Composition {
    /// Highest first: as many whole bytes as the enum or the value needs. A layout is a number, and has none.
    pub fn bits(&self) -> Vec<Bit> {
        if self.family == Family::Layout {
            return Vec::new();
        }
        let in_use = self.family.constants().iter().fold(self.value(), |all, constant| all | constant.value) as u32;
        let count = (u32::BITS - in_use.leading_zeros()).next_multiple_of(8);
        (0..count).rev().map(|index| self.bit(index)).collect()
    }

    pub fn with_bit_flipped(&self, index: u32) -> Self {
        self.with_value(self.value() ^ 1 << index)
    }

    fn bit(&self, index: u32) -> Bit {
        let mask = 1u64 << index;
        let is_operation = self.family == Family::Gds && mask & u64::from(GdsValue::OPERATION_MASK) != 0;
        let is_its_name = |constant: &&Constant| constant.value == mask && !constant.is_alias && !is_operation;
        let names: Vec<&Constant> = self.family.constants().iter().filter(is_its_name).collect();
        let with_it = if self.value() & mask == 0 { self.with_bit_flipped(index) } else { self.clone() };
        let here = with_it.parts().0.into_iter().find(is_its_name).filter(|name| !name.name.starts_with("RESERVED"));
        let meanings = match (is_operation, names.is_empty()) {
            (true, _) => self.say("bit/operation", &[]),
            (_, true) => self.say("bit/unused", &[]),
            _ => self.wording().list(names.iter().map(|name| self.where_it_applies(name))),
        };
        let values = [("index", index.into()), ("mask", format!("{mask:#X}").into())];
        Bit {
            index,
            is_set: self.value() & mask != 0,
            meaning: here.map(|name| Meaning::of(self.family, name)).or(is_operation.then_some(Meaning::Option)),
            initials: if is_operation {
                self.words().text("bit/operation.initials").into()
            } else {
                here.map(initials).unwrap_or_default()
            },
            is_shared: names.len() > 1,
            story: self.wording().compound("bit", &values, &[("meanings", meanings)]),
        }
    }

    fn where_it_applies(&self, constant: &Constant) -> Sentence {
        let place = match (constant.surface(), constant.only_on) {
            (Some(surface), _) => surface.name(),
            (None, Some(Target::Pc)) if !self.family.is_enhanced() => "pc",
            _ => "anywhere",
        };
        self.say(&["bit/", place].concat(), &[("name", constant.name.as_str().into())])
    }
}

fn initials(constant: &Constant) -> String {
    let words = constant.name.split('_').filter(|word| !matches!(*word, "ALLOW" | "USE" | "AND"));
    words.filter_map(|word| word.chars().next()).take(4).collect()
}
