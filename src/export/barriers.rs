//! The barriers of one call, legacy or enhanced.

use super::history::Found;
use super::operands::Subresources;
use super::{Barriers, Exporter};
use crate::d3d12::{Api, Choice, Family, State, Usage};
use crate::finding::StatementId;
use crate::scenario::{Barrier, Command, Declaration, Half, Operand};
use crate::schedule::{Dependency, Purpose};

const HELPER: &str = "CD3DX12_RESOURCE_BARRIER";

/// One element of the array that a call takes.
#[derive(Default)]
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
        let (operands, mut entries) = (scenario.operands_of(statement), Vec::new());
        let mut findings = findings.into_iter().chain(std::iter::repeat(vec![(None, Found::default())]));
        if let Command::Barrier(barrier) = scenario[statement].command {
            self.for_each_member(operands, &mut |exporter, operand| {
                for (part, found) in findings.next().into_iter().flatten() {
                    let subresources = part.map_or_else(|| exporter.subresources(operand), Subresources::of);
                    entries.extend(exporter.transition(&barrier, operand, subresources, found));
                }
            });
        }
        let Some(dependency) = Dependency::of(scenario, statement, &[], None) else { return entries };
        let legacy = |call: String| Entry { lines: vec![format!("{HELPER}::{call},")], ..Entry::default() };
        match (dependency.purpose, self.style) {
            (Purpose::UnorderedAccess, Barriers::Legacy) if operands.is_empty() => {
                entries.push(legacy("UAV(nullptr)".into()))
            }
            (Purpose::UnorderedAccess, Barriers::Legacy) => self.for_each_member(operands, &mut |exporter, operand| {
                entries.push(legacy(format!("UAV({})", exporter.resource(operand))))
            }),
            (Purpose::UnorderedAccess, Barriers::Enhanced) if operands.is_empty() => {
                entries.push(self.enhanced(dependency, None, self.words.text("export/uav")))
            }
            (Purpose::UnorderedAccess, Barriers::Enhanced) => {
                entries.extend(operands.iter().map(|operand| self.enhanced_uav(dependency, operand)))
            }
            (Purpose::Aliasing, Barriers::Legacy) => {
                // A null stands for any resource, and so for all those of a `count=`.
                let named = |usage| {
                    let operand =
                        operands.iter().find(|operand| operand.usage == usage && self.member_count(operand) == 1);
                    operand.map_or("nullptr".into(), |operand| self.resource(operand))
                };
                entries.push(legacy(format!("Aliasing({}, {})", named(Usage::AliasBefore), named(Usage::AliasAfter))))
            }
            (Purpose::Aliasing, Barriers::Enhanced) => {
                if operands.len() < 2 {
                    entries.push(self.enhanced(dependency, None, self.words.text("export/alias-any")));
                }
                for (operand, findings) in operands.iter().zip(findings) {
                    for (part, found) in findings {
                        let subresources = part.map_or(Subresources::All, Subresources::of);
                        entries.push(self.enhanced_aliasing(dependency, (operand, &subresources), found));
                    }
                }
            }
            (Purpose::Transition | Purpose::UnknownTransition | Purpose::Enhanced | Purpose::EndOfSubmission, _) => {}
        }
        entries
    }

    fn transition(
        &mut self,
        barrier: &Barrier,
        operand: &Operand,
        subresources: Subresources,
        found: Found,
    ) -> Vec<Entry> {
        let after = barrier.written_after(self.scenario.target);
        let before = barrier.written_before(self.scenario.target).or(found.state.filter(|&state| Some(state) != after));
        let (Some(before), Some(after)) = (before, after) else {
            self.code.comment(&self.words.plain("export/no-barrier", &[("resource", &self.resource(operand))]));
            return Vec::new();
        };
        let transition = Transition { operand, subresources, before, after, half: barrier.half, found };
        match self.style {
            Barriers::Legacy => self.legacy_transition(&transition),
            Barriers::Enhanced => vec![self.enhanced_transition(&transition)],
        }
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
            Entry { lines, loops: loops.to_vec(), ..Entry::default() }
        };
        if let Subresources::All = transition.subresources {
            return vec![entry(if flags.is_empty() { "" } else { ", D3D12_RESOURCE_BARRIER_ALL_SUBRESOURCES" }, &[])];
        }
        let listed = transition.subresources.indices(declaration.shape);
        listed.indices.iter().map(|index| entry(&format!(", {index}"), &listed.loops)).collect()
    }
}
