//! The enhanced equivalent of each legacy barrier.

use rustc_hash::FxHashSet;

use super::Exporter;
use super::barriers::{Entry, Transition};
use super::history::Found;
use super::operands::{Number, Subresources};
use crate::d3d12::{Enhanced, ResourceFlags, States, Usage};
use crate::finding::DeclarationId;
use crate::scenario::{Command, Half, Operand, Scenario, WorkKind};

fn joined(prefix: &str, names: &[&str]) -> String {
    names.iter().map(|name| format!("D3D12_BARRIER_{prefix}_{name}")).collect::<Vec<_>>().join(" | ")
}

fn no_access(layout: Option<&'static str>) -> Enhanced {
    Enhanced { sync: vec!["ALL"], access: vec!["NO_ACCESS"], layout, layout_is_assumed: false }
}

impl Exporter<'_> {
    /// One side of an enhanced barrier. A state that joins buffer and texture bits keeps those that suit.
    fn side(&self, operand: &Operand, states: States, has_common_layout: bool) -> Enhanced {
        let description = &self.scenario[operand.declaration].description;
        let suitable = if description.is_buffer() { states } else { states - States::BUFFER_ONLY };
        let mut side =
            Enhanced::of_texture(suitable & States::all(), description.is_loose() || has_common_layout, self.queue);
        if states.contains(States::UNORDERED_ACCESS) && self.cleared.contains(&operand.declaration) {
            side.sync.push("CLEAR_UNORDERED_ACCESS_VIEW");
        }
        side
    }

    pub(super) fn uav_side(&self, operand: &Operand) -> Enhanced {
        let is_structure = self.scenario[operand.declaration]
            .state
            .is_some_and(|state| state.access.contains(States::RAYTRACING_ACCELERATION_STRUCTURE));
        if is_structure { Enhanced::of_uav_barrier() } else { self.side(operand, States::UNORDERED_ACCESS, false) }
    }

    pub(super) fn enhanced_transition(&self, transition: &Transition<'_>) -> Entry {
        let &Transition { operand, before, after, half, found, .. } = transition;
        let mut sides =
            [self.side(operand, before.access, found.has_common_layout), self.side(operand, after.access, false)];
        match half {
            Half::Whole => {}
            Half::Begin => sides[1].sync = vec!["SPLIT"],
            Half::End => sides[0].sync = vec!["SPLIT"],
        }
        let [from, to] =
            [before, after].map(|state| self.scenario.spell(self.scenario[operand.declaration].first, state));
        let mut comment = format!("{from} -> {to}");
        if found.has_common_layout && !before.access.is_common() {
            comment += ". It was only promoted, so its layout is still COMMON";
        }
        if !(before.preserve | after.preserve).is_empty() {
            comment += ". The PRESERVE bits have no published enhanced form";
        }
        self.enhanced(Some(operand), &transition.subresources, sides, false, comment)
    }

    pub(super) fn aliasing(&self, operand: &Operand, subresources: Subresources, found: Found) -> Entry {
        let live = self.side(operand, found.state.unwrap_or_default().access, found.has_common_layout);
        if operand.usage == Usage::AliasBefore {
            let sides = [live.clone(), no_access(live.layout)];
            return self.enhanced(
                Some(operand),
                &subresources,
                sides,
                false,
                "Aliasing barrier: gives up the memory".into(),
            );
        }
        let discards = self.scenario[operand.declaration].description.flags.intersects(ResourceFlags::TARGETS);
        self.enhanced(
            Some(operand),
            &subresources,
            [no_access(Some("UNDEFINED")), live],
            discards,
            "Aliasing barrier: takes the memory".into(),
        )
    }

    /// With no operand, a global barrier.
    pub(super) fn enhanced(
        &self,
        operand: Option<&Operand>,
        subresources: &Subresources,
        sides: [Enhanced; 2],
        discards: bool,
        comment: String,
    ) -> Entry {
        let [sync, access] = [
            sides.each_ref().map(|side| joined("SYNC", &side.sync)),
            sides.each_ref().map(|side| joined("ACCESS", &side.access)),
        ];
        let pair = |[before, after]: [String; 2]| {
            if before.len() + after.len() > 100 {
                vec![before + ",", after + ","]
            } else {
                vec![format!("{before}, {after},")]
            }
        };
        let mut lines = [pair(sync), pair(access)].concat();
        let kind = match operand
            .map(|operand| (self.resource(operand), &self.scenario[operand.declaration].description))
        {
            None => "GLOBAL",
            Some((resource, description)) if description.is_buffer() => {
                lines.push(format!("{resource}, 0, UINT64_MAX,"));
                "BUFFER"
            }
            Some((resource, _)) => {
                lines.extend(pair(sides.each_ref().map(|side| joined("LAYOUT", &[side.layout.unwrap_or("COMMON")]))));
                lines.push(format!(
                    "{resource}, {{{}}}, D3D12_TEXTURE_BARRIER_FLAG_{},",
                    range(subresources),
                    if discards { "DISCARD" } else { "NONE" }
                ));
                "TEXTURE"
            }
        };
        let last = lines.len() - 1;
        for (position, line) in lines.iter_mut().enumerate() {
            *line = [
                if position == 0 { "{" } else { " " },
                line.trim_end_matches(','),
                if position == last { "}," } else { "," },
            ]
            .concat();
        }
        Entry { kind, comment: Some(comment), lines, loops: Vec::new() }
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
