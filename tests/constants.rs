//! The constants against a table made from the headers and the reference pages.

use barrier_lab::Locale;
use barrier_lab::internals::d3d12::{Choice, Family, Target};
use barrier_lab::internals::wording::constants::describe;

struct Row {
    family: Family,
    name: &'static str,
    value: u32,
    target: Target,
}

fn rows() -> Vec<Row> {
    let row = |line: &'static str| {
        let [family, name, value, target] = line.split('\t').collect::<Vec<_>>()[..] else { panic!("{line}") };
        Row {
            family: *Family::ALL.iter().find(|each| each.type_name() == family).unwrap(),
            name,
            value: u32::from_str_radix(&value[2..], 16).unwrap(),
            target: Target::from_name(target).unwrap(),
        }
    };
    include_str!("constants.tsv").lines().skip(1).map(row).collect()
}

#[test]
fn every_row_has_its_value_on_its_target() {
    for Row { family, name, value, target } in rows() {
        let constant = family.find(name, target).unwrap_or_else(|| panic!("{name} on {target:?}"));
        assert_eq!((constant.full_name().as_str(), constant.number()), (name, Some(value)), "{target:?}");
    }
}

#[test]
fn every_numbered_constant_is_a_row() {
    let rows = rows();
    for &family in Family::ALL {
        for &target in Target::ALL {
            // The table gives the flags once, since both targets share them.
            let listed_on = if matches!(family, Family::Flags | Family::HeapFlags) { Target::Pc } else { target };
            for constant in family.constants_on(target).filter(|constant| constant.number().is_some()) {
                let name = constant.full_name();
                assert!(rows.iter().any(|row| row.name == name && row.target == listed_on), "{name} on {target:?}");
            }
        }
    }
}

#[test]
fn every_constant_is_described_in_one_or_two_sentences() {
    for constant in Family::ALL.iter().flat_map(|family| family.constants()) {
        let words = describe(constant, Locale::English).plain();
        assert!(words.ends_with('.') && words.matches(". ").count() < 2, "{}: {words}", constant.name);
    }
}
