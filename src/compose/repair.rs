//! The smallest changes that make a value valid, found by trying changes against the rules.

use super::check::{useless_state, weight, worst_severity};
use super::{Composition, Field};
use crate::d3d12::{Choice, Constant, Family, Surface};
use crate::finding::{Finding, Severity};
use crate::sort;
use crate::syntax::pasted::Misreading;
use crate::wording::Sentence;

#[derive(Clone, Debug, PartialEq)]
pub struct Repair<T = Composition> {
    pub title: Sentence,
    pub result: T,
}

pub(super) const MOST_REPAIRS: usize = 4;
/// From this many names on, a title says what stays rather than what goes.
const LONG_LIST: usize = 4;
/// Changes that are tried in a row. Larger repairs only take bits away.
const DEEPEST: usize = 2;
/// Of the many formats that would do, those worth proposing.
const EVERYDAY_FORMATS: [&str; 2] = ["R8G8B8A8_UNORM", "D32_FLOAT"];

/// One difference between two compositions.
#[derive(Clone, Copy, PartialEq)]
enum Difference {
    Remove(&'static Constant),
    RemoveUnnamed(u64),
    Add(&'static Constant),
    Set(Field, &'static str),
    Surface(Surface),
    Target,
}

impl Composition {
    /// Smallest first. None if the value has no error or warning.
    pub fn repairs(&self) -> Vec<Repair> {
        if let Some(fault) = &self.reading.fault {
            return self.rereading(fault).into_iter().chain(self.without_foreign_flags()).collect();
        }
        let findings = self.findings();
        let Some(worst) = worst_severity(&findings) else { return Vec::new() };
        if self.family == Family::Layout {
            return self.layout_repairs();
        }
        let mut found = self.largest_valid_subsets(worst);
        self.search(&findings, worst, DEEPEST, &mut found);
        // Another state beside a useless one would end the error, but not make it of any use.
        if let Some(useless) = self.on.and_then(|on| useless_state(self.state().access, on)) {
            found.retain(|result| result.on != self.on || !result.state().access.contains(useless));
        }
        let rank = |result: Self| {
            let changes = self.changes_to(&result);
            // Giving bits another name is one change. Among equals, what keeps the number comes first.
            let keeps_number = result.value() == self.value();
            let is_renaming = keeps_number
                && changes.iter().all(|change| matches!(change, Difference::Remove(_) | Difference::Add(_)));
            let rank = (if is_renaming { 1 } else { changes.len() }, !keeps_number, weight(&result.findings()));
            (rank, changes, result)
        };
        let mut ranked: Vec<_> = found.into_iter().map(rank).collect();
        sort::by_key(&mut ranked, |repair| repair.0);
        let mut kept: Vec<(Vec<Difference>, Self)> = Vec::new();
        for (_, changes, result) in ranked {
            // Another value for the same field, or a repair with something needless added, says nothing new.
            let covers =
                |smaller: &[Difference]| smaller.iter().all(|one| changes.iter().any(|other| one.is_like(*other)));
            if kept.len() < MOST_REPAIRS && !kept.iter().any(|smaller| covers(&smaller.0)) {
                kept.push((changes, result));
            }
        }
        kept.into_iter().map(|(changes, result)| Repair { title: self.title(&changes, &result), result }).collect()
    }

    /// Follows only the changes that end one of the present faults.
    fn search(&self, faults: &[Finding], worst: Severity, depth: usize, found: &mut Vec<Self>) {
        for next in self.neighbours() {
            let left = next.findings();
            let remains = |fault: &Finding| left.iter().any(|each| each.fault.case() == fault.fault.case());
            if is_better(&left, worst) {
                found.push(next);
            } else if depth > 1 && left.len() <= faults.len() && !faults.iter().all(remains) {
                next.search(&left, worst, depth - 1, found);
            }
        }
    }

    fn neighbours(&self) -> Vec<Self> {
        let constants = self.family.constants_on(self.target).filter(|constant| !constant.is_alias);
        let is_step = |constant: &&Constant| constant.value != 0 || self.family == Family::Gds;
        let mut all: Vec<Self> = constants.filter(is_step).map(|constant| self.clicked(constant)).collect();
        all.push(self.with_value(self.value() & !self.parts().1));
        if self.on.is_some() && !self.is_settled {
            all.extend(Surface::ALL.iter().map(|&surface| self.with_surface(Some(surface))));
        }
        if self.reading.named.is_empty() && !self.is_settled {
            all.push(self.with_target(self.target.other()));
        }
        if let Some(resource) = self.resource {
            for field in resource.fields(self.target) {
                let options = if field == Field::Format { EVERYDAY_FORMATS.into() } else { field.options() };
                all.extend(options.into_iter().map(|value| self.with_resource(Some(resource.set(field, value)))));
            }
        }
        all
    }

    /// From each bit in turn, keeps as many of the others as the rules allow.
    fn largest_valid_subsets(&self, worst: Severity) -> Vec<Self> {
        let bits: Vec<u64> = self.parts().0.iter().map(|part| part.value).collect();
        let is_valid = |base: &Self, value| is_better(&base.with_value(value).findings(), worst);
        // Where the description is at fault whatever the flags, it has to go too.
        let base = if is_valid(self, 0) { self.clone() } else { self.with_resource(None) };
        let grown = |seed: u64| {
            // Twice, since one flag may need another that comes after it.
            let tried = [&[seed][..], &bits, &bits].concat();
            tried
                .into_iter()
                .fold(0, |kept, bit| if kept & bit != 0 || is_valid(&base, kept | bit) { kept | bit } else { kept })
        };
        let values = bits.iter().map(|&seed| grown(seed)).chain([0]);
        values.filter(|&value| is_valid(&base, value)).map(|value| base.with_value(value)).collect()
    }

    fn changes_to(&self, result: &Self) -> Vec<Difference> {
        let mut changes = Vec::new();
        if result.target != self.target {
            changes.push(Difference::Target);
        }
        // Read for the other target, the same number has other names, which is no change.
        let before = if result.target == self.target { self.clone() } else { self.with_target(result.target) };
        let ((mut old, old_rest), (new, new_rest)) = (before.parts(), result.parts());
        if self.family == Family::Gds && !self.reading.named.is_empty() {
            old.clone_from(&self.reading.named);
        }
        let is_renamed_by_surface = |part: &Constant, others: &[&Constant]| {
            result.on != self.on && others.iter().any(|other| other.value == part.value)
        };
        let only_in = |ours: &[&'static Constant], theirs: &[&'static Constant]| -> Vec<&'static Constant> {
            let differs = |part: &&Constant| !theirs.contains(part) && !is_renamed_by_surface(part, theirs);
            ours.iter().copied().filter(differs).filter(|part| part.value != 0 || self.family == Family::Gds).collect()
        };
        changes.extend(only_in(&old, &new).into_iter().map(Difference::Remove));
        let lost = old_rest & !new_rest & !old.iter().fold(0, |named, part| named | part.value);
        if lost != 0 {
            changes.push(Difference::RemoveUnnamed(lost));
        }
        changes.extend(only_in(&new, &old).into_iter().map(Difference::Add));
        changes.extend(result.on.filter(|_| result.on != self.on).map(Difference::Surface));
        if let Some(old) = self.resource {
            let new = result.resource();
            let differing = new.fields(self.target).filter(|&field| old.get(field) != new.get(field));
            changes.extend(differing.map(|field| Difference::Set(field, new.get(field))));
        }
        changes
    }

    fn title(&self, changes: &[Difference], result: &Self) -> Sentence {
        let (mut removed, mut added, mut others) = (Vec::new(), Vec::new(), Vec::new());
        for &change in changes {
            match change {
                Difference::Remove(constant) => removed.push(self.code_word(&constant.name)),
                Difference::RemoveUnnamed(bits) => removed.push(self.code_word(&format!("{bits:#X}"))),
                Difference::Add(constant) => added.push(self.code_word(&constant.name)),
                Difference::Set(field, value) => {
                    others.push(self.say("repair/set", &[("field", field.key().into()), ("value", value.into())]));
                }
                Difference::Surface(surface) => others.push(self.say(&["repair/on/", surface.name()].concat(), &[])),
                Difference::Target => others.push(self.target_title()),
            }
        }
        let wording = self.wording();
        let left: Vec<Sentence> = result.parts().0.iter().map(|part| self.code_word(&part.name)).collect();
        let of_bits = match (removed.len(), added.len()) {
            (0, 0) => None,
            (0, _) => Some(self.say_list("repair/add", added)),
            (LONG_LIST.., 0) if left.len() < removed.len() => Some(self.say_list("repair/keep", left)),
            (_, 0) => Some(self.say_list("repair/remove", removed)),
            _ => {
                let lists = [("old", wording.list(removed)), ("new", wording.list(added))];
                Some(wording.compound("repair/replace", &[], &lists))
            }
        };
        let join = |first, second| wording.compound("repair/then", &[], &[("first", first), ("second", second)]);
        of_bits.into_iter().chain(others).reduce(join).unwrap_or_else(|| self.say("repair/respell", &[]))
    }

    fn target_title(&self) -> Sentence {
        self.say(&["repair/target/", self.target.other().name()].concat(), &[])
    }

    /// Drops the flags that only the other target has, and that no number can stand for.
    fn without_foreign_flags(&self) -> Option<Repair> {
        let there = self.with_target(self.target.other());
        let foreign = there.constants().into_iter().filter(|constant| !constant.exists_on(self.target));
        (there.is_readable() && there.number().is_none()).then(|| Repair {
            title: self.say_list("repair/remove", foreign.map(|constant| self.code_word(&constant.name)).collect()),
            result: self.with_value((there.value() as u32).into()),
        })
    }

    /// The way out of a text that cannot be read.
    fn rereading(&self, fault: &Misreading) -> Option<Repair> {
        let replaced = |typed: &str, meant: &str| {
            let text = self.text.replace('\\', "").replacen(typed, meant, 1);
            (self.say("repair/write", &[("meant", meant.into())]), self.with_text(&text))
        };
        let (title, result) = match fault {
            Misreading::Unknown { typed, meant: Some(meant) } => replaced(typed, &meant.name),
            Misreading::Unknown { typed, .. } | Misreading::UnclearBase(typed) => {
                u32::from_str_radix(typed, 16).ok().map(|_| replaced(typed, &["0x", typed].concat()))?
            }
            Misreading::OtherTarget(_) => (self.target_title(), self.with_target(self.target.other())),
            &Misreading::OtherFamily(_, family) => {
                let title = self.say("repair/family", &[("family", family.type_name().into())]);
                (title, Self::new(family, self.chosen_target, self.locale).with_text(&self.text))
            }
            _ => return None,
        };
        (result != *self).then_some(Repair { title, result })
    }
}

impl Difference {
    fn is_like(self, other: Self) -> bool {
        matches!((self, other), (Self::Set(field, _), Self::Set(same, _)) if field == same) || self == other
    }
}

fn is_better(findings: &[Finding], worst: Severity) -> bool {
    worst_severity(findings).is_none_or(|left| left > worst)
}
