//! The barriers of one call, legacy or enhanced.

use super::history::Found;
use super::operands::{Number, Subresources};
use super::{Barriers, Exporter};
use crate::convert::api::Api;
use crate::d3d12::{Choice, Enhanced, Family, ResourceFlags, State, States, Usage};
use crate::finding::StatementId;
use crate::scenario::{Barrier, Command, Declaration, Half, Operand, WorkKind};

const HELPER: &str = "CD3DX12_RESOURCE_BARRIER";

/// One element of the array that a call takes.
struct Entry {
    /// Empty for a legacy barrier, else `GLOBAL`, `TEXTURE` or `BUFFER`.
    kind: &'static str,
    comment: Option<String>,
    lines: Vec<String>,
    /// An entry inside loops needs a call of its own.
    loops: Vec<String>,
}

struct Transition<'a> {
    operand: &'a Operand,
    subresources: Subresources,
    before: State,
    after: State,
    half: Half,
    found: Found,
}

fn joined(prefix: &str, names: &[&str]) -> String {
    names.iter().map(|name| format!("D3D12_BARRIER_{prefix}_{name}")).collect::<Vec<_>>().join(" | ")
}

fn no_access(layout: Option<&'static str>) -> Enhanced {
    Enhanced { sync: vec!["ALL"], access: vec!["NO_ACCESS"], layout, layout_is_assumed: false }
}

impl Exporter<'_> {
    pub(super) fn barriers(&mut self, statements: Vec<StatementId>) {
        if statements.is_empty() {
            let call = if self.style == Barriers::Legacy { Api::ResourceBarrier } else { Api::Barrier };
            return self.code.line(&format!("list->{}(0, nullptr);", call.name()));
        }
        let entries: Vec<Entry> = statements.into_iter().flat_map(|statement| self.entries(statement)).collect();
        for call in entries
            .chunk_by(|first, second| first.kind == second.kind && first.loops.is_empty() && second.loops.is_empty())
        {
            let Entry { kind, loops, .. } = &call[0];
            self.code.open(&loops.join(" "));
            self.code.indent(&format!(
                "const D3D12_{}_BARRIER barriers[] = {{",
                if kind.is_empty() { "RESOURCE" } else { kind }
            ));
            for entry in call {
                entry.comment.iter().for_each(|comment| self.code.comment(comment));
                entry.lines.iter().for_each(|line| self.code.line(line));
            }
            self.code.close("};");
            if kind.is_empty() {
                self.code.line(&format!("list->{}({}, barriers);", Api::ResourceBarrier.name(), call.len()));
            } else {
                self.code.line(&format!("D3D12_BARRIER_GROUP group = {{D3D12_BARRIER_TYPE_{kind}, {}}};", call.len()));
                self.code.line(&format!("group.p{}{}Barriers = barriers;", &kind[..1], kind[1..].to_lowercase()));
                self.code.line(&format!("list->{}(1, &group);", Api::Barrier.name()));
            }
            self.code.close("}");
        }
    }

    fn entries(&mut self, statement: StatementId) -> Vec<Entry> {
        let (scenario, findings) = (self.scenario, self.history.next(statement));
        let operands = scenario.operands_of(statement);
        let found_by =
            |position: usize| findings.get(position).cloned().unwrap_or_else(|| vec![(None, Found::default())]);
        let legacy = |text: String| Entry {
            kind: "",
            comment: None,
            lines: vec![format!("{HELPER}::{text},")],
            loops: Vec::new(),
        };
        let named = |usage| {
            operands
                .iter()
                .find(|operand| operand.usage == usage)
                .map_or("nullptr".into(), |operand| self.resource(operand))
        };
        let mut entries = Vec::new();
        match (scenario[statement].command, self.style) {
            (Command::Barrier(barrier), _) => {
                for (position, operand) in operands.iter().enumerate() {
                    for (part, found) in found_by(position) {
                        let subresources = part.map_or_else(|| self.subresources(operand), Subresources::of);
                        match self.transition(&barrier, operand, subresources, found) {
                            Some(transition) if self.style == Barriers::Enhanced => {
                                entries.push(self.enhanced_transition(&transition))
                            }
                            Some(transition) => entries.extend(self.legacy_transition(&transition)),
                            None => self.code.comment(&format!(
                                "{} needs no barrier here, or its state is not known.",
                                self.resource(operand)
                            )),
                        }
                    }
                }
            }
            (Command::UavBarrier, Barriers::Legacy) if operands.is_empty() => {
                entries.push(legacy("UAV(nullptr)".into()))
            }
            (Command::UavBarrier, Barriers::Legacy) => {
                entries.extend(operands.iter().map(|operand| legacy(format!("UAV({})", self.resource(operand)))))
            }
            (Command::UavBarrier, Barriers::Enhanced) => {
                let sides = |operand: Option<&Operand>| {
                    let side = operand.map_or_else(Enhanced::of_uav_barrier, |operand| self.uav_side(operand));
                    self.enhanced(operand, &Subresources::All, [side.clone(), side], false, "UAV barrier".into())
                };
                entries.extend(operands.iter().map(Some).chain(operands.is_empty().then_some(None)).map(sides));
            }
            (_, Barriers::Legacy) => {
                entries.push(legacy(format!("Aliasing({}, {})", named(Usage::AliasBefore), named(Usage::AliasAfter))))
            }
            (_, Barriers::Enhanced) => {
                if operands.len() < 2 {
                    let everything = Enhanced::of(States::COMMON);
                    entries.push(self.enhanced(
                        None,
                        &Subresources::All,
                        [everything.clone(), everything],
                        false,
                        "Aliasing barrier: any resource".into(),
                    ));
                }
                for (position, operand) in operands.iter().enumerate() {
                    entries.extend(found_by(position).into_iter().map(|(part, found)| {
                        self.aliasing(operand, part.map_or(Subresources::All, Subresources::of), found)
                    }));
                }
            }
        }
        entries
    }

    fn transition<'a>(
        &self,
        barrier: &Barrier,
        operand: &'a Operand,
        subresources: Subresources,
        found: Found,
    ) -> Option<Transition<'a>> {
        let after = barrier.written_after(self.scenario.target)?;
        let before = barrier.written_before(self.scenario.target).or(found.state.filter(|&state| state != after))?;
        Some(Transition { operand, subresources, before, after, half: barrier.half, found })
    }

    fn state(&self, state: State, declaration: &Declaration) -> String {
        if state == State::COMMON && declaration.is_swapchain() {
            return "D3D12_RESOURCE_STATE_PRESENT".into();
        }
        self.constants(Family::States, state.bits().into(), declaration.description.surface())
    }

    fn legacy_transition(&self, transition: &Transition<'_>) -> Vec<Entry> {
        let declaration = &self.scenario[transition.operand.declaration];
        let [before, after] = [transition.before, transition.after].map(|state| self.state(state, declaration));
        let flags = match transition.half {
            Half::Whole => "",
            Half::Begin => ", D3D12_RESOURCE_BARRIER_FLAG_BEGIN_ONLY",
            Half::End => ", D3D12_RESOURCE_BARRIER_FLAG_END_ONLY",
        };
        let entry = |subresource: &str, loops: &[String]| {
            let line = format!(
                "{HELPER}::Transition({}, {before}, {after}{subresource}{flags}),",
                self.resource(transition.operand)
            );
            Entry { kind: "", comment: None, lines: vec![line], loops: loops.to_vec() }
        };
        if let Subresources::All = transition.subresources {
            return vec![entry(if flags.is_empty() { "" } else { ", D3D12_RESOURCE_BARRIER_ALL_SUBRESOURCES" }, &[])];
        }
        let listed = transition.subresources.indices(declaration.shape);
        listed.indices.iter().map(|index| entry(&format!(", {index}"), &listed.loops)).collect()
    }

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

    fn uav_side(&self, operand: &Operand) -> Enhanced {
        let is_structure = self.scenario[operand.declaration]
            .state
            .is_some_and(|state| state.access.contains(States::RAYTRACING_ACCELERATION_STRUCTURE));
        if is_structure { Enhanced::of_uav_barrier() } else { self.side(operand, States::UNORDERED_ACCESS, false) }
    }

    fn enhanced_transition(&self, transition: &Transition<'_>) -> Entry {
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

    fn aliasing(&self, operand: &Operand, subresources: Subresources, found: Found) -> Entry {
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
    fn enhanced(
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
pub fn cleared(scenario: &crate::scenario::Scenario) -> rustc_hash::FxHashSet<crate::finding::DeclarationId> {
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
