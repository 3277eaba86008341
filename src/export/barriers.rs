//! The barriers of one call, legacy or enhanced.

use super::history::Found;
use super::operands::Subresources;
use super::{Barriers, Exporter};
use crate::d3d12::{Api, Choice, Enhanced, Family, State, States, Usage};
use crate::finding::StatementId;
use crate::scenario::{Barrier, Command, Declaration, Half, Operand};

const HELPER: &str = "CD3DX12_RESOURCE_BARRIER";

/// One element of the array that a call takes.
pub struct Entry {
    /// Empty for a legacy barrier, else `GLOBAL`, `TEXTURE` or `BUFFER`.
    pub kind: &'static str,
    pub comment: Option<String>,
    pub lines: Vec<String>,
    /// An entry inside loops needs a call of its own.
    pub loops: Vec<String>,
}

pub struct Transition<'a> {
    pub operand: &'a Operand,
    pub subresources: Subresources,
    pub before: State,
    pub after: State,
    pub half: Half,
    pub found: Found,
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
        let mut entries = Vec::new();
        match (scenario[statement].command, self.style) {
            (Command::Barrier(barrier), _) => {
                let mut position = 0;
                self.for_each_member(operands, &mut |exporter, operand| {
                    for (part, found) in found_by(position) {
                        let subresources = part.map_or_else(|| exporter.subresources(operand), Subresources::of);
                        match exporter.transition(&barrier, operand, subresources, found) {
                            Some(transition) if exporter.style == Barriers::Enhanced => {
                                entries.push(exporter.enhanced_transition(&transition))
                            }
                            Some(transition) => entries.extend(exporter.legacy_transition(&transition)),
                            None => exporter.code.comment(&format!(
                                "{} needs no barrier here, or its state is not known.",
                                exporter.resource(operand)
                            )),
                        }
                    }
                    position += 1;
                });
            }
            (Command::UavBarrier, Barriers::Legacy) if operands.is_empty() => {
                entries.push(legacy("UAV(nullptr)".into()))
            }
            (Command::UavBarrier, Barriers::Legacy) => self.for_each_member(operands, &mut |exporter, operand| {
                entries.push(legacy(format!("UAV({})", exporter.resource(operand))))
            }),
            (Command::UavBarrier, Barriers::Enhanced) => {
                let sides = |operand: Option<&Operand>| {
                    let side = operand.map_or_else(Enhanced::of_uav_barrier, |operand| self.uav_side(operand));
                    self.enhanced(operand, &Subresources::All, [side.clone(), side], false, "UAV barrier".into())
                };
                entries.extend(operands.iter().map(Some).chain(operands.is_empty().then_some(None)).map(sides));
            }
            (_, Barriers::Legacy) => {
                // A null stands for any resource, and so for all those of a `count=`.
                let named = |usage| {
                    let operand =
                        operands.iter().find(|operand| operand.usage == usage && self.member_count(operand) == 1);
                    operand.map_or("nullptr".into(), |operand| self.resource(operand))
                };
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
            let call = format!("{HELPER}::Transition({},", self.resource(transition.operand));
            let lines = vec![call, format!("    {before},"), format!("    {after}{subresource}{flags}),")];
            Entry { kind: "", comment: None, lines, loops: loops.to_vec() }
        };
        if let Subresources::All = transition.subresources {
            return vec![entry(if flags.is_empty() { "" } else { ", D3D12_RESOURCE_BARRIER_ALL_SUBRESOURCES" }, &[])];
        }
        let listed = transition.subresources.indices(declaration.shape);
        listed.indices.iter().map(|index| entry(&format!(", {index}"), &listed.loops)).collect()
    }
}
