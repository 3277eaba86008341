//! The page of a constant, and links to it.

use super::{Block, Cell, Fact, Item, Library, Section, Subject};
use crate::compose::Composition;
use crate::d3d12::{Choice, Constant, Family, State, States, Surface, Target};
use crate::finding::{Basis, Topic};
use crate::wording::constants::describe;
use crate::wording::{Piece, Sentence};

pub(super) fn address(constant: &Constant) -> String {
    Section::Constants.address_of(&constant.full_name())
}

pub(super) fn hexadecimal(constant: &Constant) -> Option<String> {
    constant.number().map(|number| format!("{number:#X}"))
}

pub(super) fn link(family: Family, constant: &Constant) -> Item {
    let name = constant.name.clone();
    let label = match (family, constant.number()) {
        (Family::States, Some(bits)) => Piece::State(name, State::from_bits(bits, target_of(constant))),
        _ => Piece::Code(name),
    };
    Item::Link(Sentence(vec![label]), address(constant))
}

/// A link for each constant in a PC value.
pub(super) fn links(family: Family, value: u64) -> Cell {
    family.decompose(value, Target::Pc, Surface::Color).0.into_iter().map(|part| link(family, part)).collect()
}

pub(super) fn state_links(states: States) -> Cell {
    links(Family::States, states.bits().into())
}

fn target_of(constant: &Constant) -> Target {
    constant.only_on.unwrap_or_default()
}

pub(super) fn page<'a>(library: &'a Library, family: Family, first: &Constant, note: &str) -> Vec<Block<'a>> {
    let mut blocks = Vec::new();
    for constant in family.constants().iter().filter(|other| other.name == first.name) {
        blocks.extend([Block::Lead(describe(constant, library.locale)), identity(library, family, constant)]);
    }
    blocks.extend(Block::text(note));
    let composition = Composition::new(family, target_of(first), library.locale).with_text(&first.name);
    for section in composition.facts() {
        let facts = section.facts.into_iter().map(|fact| {
            let basis = fact.is_assumed.then_some(Item::Basis(Basis::Assumed));
            Fact { label: fact.label, value: [Item::Words(fact.words)].into_iter().chain(basis).collect() }
        });
        blocks.extend([Block::Heading(section.title), Block::Facts(facts.collect())]);
    }
    let view = match (family, first.only_on) {
        (Family::Gds, _) => " view=gds",
        (_, Some(Target::XboxOne)) if first.surface().is_some() => " view=compression",
        _ => "",
    };
    blocks.push(Block::Heading(library.words().text("heading/example")));
    blocks.extend(Block::text(&format!("```d3ds{view}\n{}\n```", composition.scenario().trim_end())));
    let mut rules = library.rules_naming(&first.name);
    // States share their short names with accesses and layouts.
    if family == Family::States || family.is_enhanced() {
        let enhanced = [Topic::BarrierValues, Topic::Hazards, Topic::EnhancedWaste];
        rules.retain(|entry| matches!(entry.subject, Subject::Rule(rule) if enhanced.contains(&rule.topic) == family.is_enhanced()));
    }
    blocks.extend(library.titled_list("heading/rules", rules));
    blocks
}

fn identity(library: &Library, family: Family, constant: &Constant) -> Block<'static> {
    let target = target_of(constant);
    let mut value = match (hexadecimal(constant), constant.number()) {
        (Some(hexadecimal), Some(decimal)) => vec![
            Item::code(hexadecimal),
            Item::plain(library.words().sentence("decimal", &[("number", decimal.to_string().into())]).plain()),
        ],
        _ => vec![library.said("unpublished")],
    };
    value.push(Item::Compose(family, constant.name.clone(), target));
    let twins = family.constants().iter().filter(|other| other.value == constant.value && other.name != constant.name);
    let parts = family.decompose(constant.value, target, constant.surface().unwrap_or_default()).0;
    let parts = if parts.len() > 1 { parts } else { Vec::new() };
    library.facts([
        ("label/name", vec![Item::code(constant.full_name())]),
        ("label/value", value),
        ("label/target", vec![library.said(&["target/", constant.only_on.map_or("both", Target::name)].concat())]),
        ("label/parts", parts.into_iter().map(|part| link(family, part)).collect()),
        ("label/twins", twins.map(|twin| link(family, twin)).collect()),
    ])
}
