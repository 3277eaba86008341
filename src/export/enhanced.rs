//! The enhanced equivalent of each legacy barrier.

use rustc_hash::FxHashSet;

use super::Exporter;
use super::barriers::{Entry, Transition};
use super::history::Found;
use super::operands::{Number, Subresources};
use crate::d3d12::{Accesses, BarrierLayout, BarrierSide, Choice, ResourceFlags, States, SyncScopes, Usage};
use crate::finding::DeclarationId;
use crate::scenario::{Command, Operand, Scenario, WorkKind};
use crate::schedule::Dependency;

type Named<'a> = (&'a Operand, &'a Subresources);

/// The before and after values of one field, on one line if they fit.
fn field(prefix: &str, sides: [Vec<&str>; 2]) -> String {
    let constant = |name| format!("D3D12_BARRIER_{prefix}_{name}");
    let [before, after] = sides.map(|names| names.into_iter().map(constant).collect::<Vec<_>>().join(" | "));
    let space = if before.len() + after.len() > 100 { "\n " } else { " " };
    format!("{before},{space}{after}")
}

impl Exporter<'_> {
    /// A state that joins buffer and texture bits keeps those that suit.
    fn suitable(&self, operand: &Operand, states: States) -> States {
        if self.scenario[operand.declaration].description.is_buffer() { states } else { states - States::BUFFER_ONLY }
    }

    /// The side with the layout that the resource really has, and with the scope of its UAV clears.
    fn fitted(&self, operand: &Operand, side: BarrierSide, found: Found) -> BarrierSide {
        let mut side = side.on(&self.scenario[operand.declaration].description, self.queue);
        if side.access.contains(Accesses::UNORDERED_ACCESS) && self.cleared.contains(&operand.declaration) {
            side.sync |= SyncScopes::CLEAR_UNORDERED_ACCESS_VIEW;
        }
        if found.has_common_layout { side.in_layout(BarrierLayout::Common) } else { side }
    }

    pub(super) fn enhanced_transition(&self, transition: &Transition<'_>) -> Entry {
        let &Transition { operand, before, after, half, found, .. } = transition;
        let mut dependency =
            Dependency::transition([before, after].map(|state| self.suitable(operand, state.access)), half);
        let [from, to] = dependency.sides;
        dependency.sides = [self.fitted(operand, from, found), self.fitted(operand, to, Found::default())];
        let [from, to] =
            [before, after].map(|state| self.scenario.spell(self.scenario[operand.declaration].first, state));
        let mut comment = format!("{from} -> {to}");
        if found.has_common_layout && !before.access.is_common() {
            comment = self.words.plain("export/only-promoted", &[("barrier", &comment)]);
        }
        if !(before.preserve | after.preserve).is_empty() {
            comment = self.words.plain("export/preserve-bits", &[("barrier", &comment)]);
        }
        self.enhanced(dependency, Some((operand, &transition.subresources)), &comment)
    }

    /// Only an acceleration structure may name the structure accesses.
    pub(super) fn enhanced_uav(&self, mut dependency: Dependency, operand: &Operand) -> Entry {
        let first_state = self.scenario[operand.declaration].state.unwrap_or_default();
        if !first_state.access.contains(States::RAYTRACING_ACCELERATION_STRUCTURE) {
            dependency.sides = [self.fitted(operand, BarrierSide::of(States::UNORDERED_ACCESS), Found::default()); 2];
        }
        self.enhanced(dependency, Some((operand, &Subresources::All)), self.words.text("export/uav"))
    }

    /// The old resource goes to no access, and the new one comes from there.
    pub(super) fn enhanced_aliasing(&self, dependency: Dependency, named: Named<'_>, found: Found) -> Entry {
        let states = self.suitable(named.0, found.state.unwrap_or_default().access);
        let live = self.fitted(named.0, BarrierSide::of(states), found);
        let inactive = BarrierSide { sync: SyncScopes::ALL, access: Accesses::NO_ACCESS, ..live };
        let (sides, comment) = match named.0.usage {
            Usage::AliasBefore => ([live, inactive], "export/alias-before"),
            _ => ([inactive.in_layout(BarrierLayout::Undefined), live], "export/alias-after"),
        };
        self.enhanced(Dependency { sides, ..dependency }, Some(named), self.words.text(comment))
    }

    /// With nothing named, a global barrier.
    pub(super) fn enhanced(&self, dependency: Dependency, named: Option<Named<'_>>, comment: &str) -> Entry {
        let access = dependency.sides.map(|side| side.access.names());
        let mut fields = vec![field("SYNC", dependency.sync().map(SyncScopes::names)), field("ACCESS", access)];
        let mut kind = "GLOBAL";
        if let Some((operand, subresources)) = named {
            let (resource, description) = (self.resource(operand), &self.scenario[operand.declaration].description);
            if description.is_buffer() {
                kind = "BUFFER";
                fields.push(format!("{resource}, 0, UINT64_MAX"));
            } else {
                kind = "TEXTURE";
                let layouts = dependency.sides.map(|side| side.layout.unwrap_or(BarrierLayout::Common));
                let discards =
                    layouts[0] == BarrierLayout::Undefined && description.flags.intersects(ResourceFlags::TARGETS);
                let flag = if discards { "DISCARD" } else { "NONE" };
                fields.push(field("LAYOUT", layouts.map(|layout| vec![layout.name()])));
                fields.push(format!("{resource}, {{{}}}, D3D12_TEXTURE_BARRIER_FLAG_{flag}", range(subresources)));
            }
        }
        let lines = format!("{{{}}},", fields.join(",\n ")).lines().map(String::from).collect();
        Entry { kind, comment: Some(comment.into()), lines, loops: Vec::new() }
    }
}

/// The declarations that some `clear_uav` names.
pub fn cleared(scenario: &Scenario) -> FxHashSet<DeclarationId> {
    let clears = scenario
        .statement_ids()
        .filter(|&id| matches!(scenario[id].command, Command::Work(work) if work.kind == WorkKind::ClearUav));
    clears.flat_map(|id| scenario.operands_of(id)).map(|operand| operand.declaration).collect()
}

/// The members of a `D3D12_BARRIER_SUBRESOURCE_RANGE`.
fn range(subresources: &Subresources) -> String {
    let unsigned = |number: &Number| {
        if matches!(number, Number::Known(0..=0xFFFF)) { number.to_string() } else { format!("UINT({number})") }
    };
    let axis = |(first, last): &(Number, Number)| {
        let count = match (first, last) {
            _ if first == last => Number::Known(1),
            (Number::Known(first), Number::Known(last)) => Number::Known(last.saturating_sub(*first).saturating_add(1)),
            _ => Number::Computed(format!("{last} - ({first}) + 1")),
        };
        format!("{}, {}", unsigned(first), unsigned(&count))
    };
    match subresources {
        Subresources::All => "D3D12_RESOURCE_BARRIER_ALL_SUBRESOURCES".into(),
        Subresources::Index(index) => unsigned(index),
        Subresources::Box(axes) => axes.each_ref().map(axis).join(", "),
    }
}
