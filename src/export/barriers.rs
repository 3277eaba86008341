//! The barriers of one call, legacy or enhanced.

use super::Exporter;
use super::operands::Subresources;
use crate::d3d12::{Api, BarrierType, Choice, Family, State, Usage};
use crate::finding::StatementId;
use crate::scenario::{Barrier, Command, Declaration, Half, Operand};

const HELPER: &str = "CD3DX12_RESOURCE_BARRIER";

/// One element of an array that a call takes.
#[derive(Default)]
pub struct Entry {
    /// `None` for a legacy barrier.
    pub kind: Option<BarrierType>,
    pub lines: Vec<String>,
    /// An entry inside loops needs a call of its own.
    pub loops: Vec<String>,
}

impl Exporter<'_> {
    pub(super) fn barriers(&mut self, statements: Vec<StatementId>) {
        if statements.is_empty() {
            return self.code.line(&format!("list->{}(0, nullptr);", Api::ResourceBarrier.name()));
        }
        let entries: Vec<Entry> = statements.into_iter().flat_map(|statement| self.entries(statement)).collect();
        let share_call = |one: &Entry, next: &Entry| {
            one.kind.is_some() == next.kind.is_some() && one.loops.is_empty() && next.loops.is_empty()
        };
        for call in entries.chunk_by(share_call) {
            self.code.open(&call[0].loops.join(" "));
            if call[0].kind.is_some() {
                self.barrier_groups(call);
            } else {
                self.array("D3D12_RESOURCE_BARRIER barriers", call);
                self.code.line(&format!("list->{}({}, barriers);", Api::ResourceBarrier.name(), call.len()));
            }
            self.code.close("}");
        }
    }

    pub(super) fn array(&mut self, type_and_name: &str, entries: &[Entry]) {
        self.code.indent(&format!("const {type_and_name}[] = {{"));
        entries.iter().flat_map(|entry| &entry.lines).for_each(|line| self.code.line(line));
        self.code.close("};");
    }

    fn entries(&mut self, statement: StatementId) -> Vec<Entry> {
        let (scenario, mut entries) = (self.scenario, Vec::new());
        let (command, operands) = (scenario[statement].command, scenario.operands_of(statement));
        let legacy = |call: String| Entry { lines: vec![format!("{HELPER}::{call},")], ..Entry::default() };
        if let Some(barrier) = scenario.enhanced_barrier(statement) {
            entries = self.enhanced(&barrier, operands);
        } else if let Command::Barrier(barrier) = command {
            let mut findings = self.history.next(statement).into_iter().chain(std::iter::repeat(vec![(None, None)]));
            self.for_each_member(operands, &mut |exporter, operand| {
                for (part, found) in findings.next().into_iter().flatten() {
                    let subresources = part.map_or_else(|| exporter.subresources(operand), Subresources::of);
                    entries.extend(exporter.transition(&barrier, operand, &subresources, found));
                }
            });
        } else if command == Command::AliasBarrier {
            // A null stands for any resource, and so for all those of a `count=`.
            let named = |usage| {
                let operand = operands.iter().find(|operand| operand.usage == usage && self.member_count(operand) == 1);
                operand.map_or("nullptr".into(), |operand| self.resource(operand))
            };
            entries.push(legacy(format!("Aliasing({}, {})", named(Usage::AliasBefore), named(Usage::AliasAfter))));
        } else if operands.is_empty() {
            entries.push(legacy("UAV(nullptr)".into()));
        } else {
            self.for_each_member(operands, &mut |exporter, operand| {
                entries.push(legacy(format!("UAV({})", exporter.resource(operand))))
            });
        }
        entries
    }

    fn state(&self, state: State, declaration: &Declaration) -> String {
        if state == State::COMMON && declaration.is_swapchain() {
            return "D3D12_RESOURCE_STATE_PRESENT".into();
        }
        self.constants(Family::States, state.bits().into(), declaration.description.surface())
    }

    /// `found` is the state that `barrier R -> AFTER` finds.
    fn transition(
        &mut self,
        barrier: &Barrier,
        operand: &Operand,
        subresources: &Subresources,
        found: Option<State>,
    ) -> Vec<Entry> {
        let (after, declaration) = (barrier.written_after(self.scenario.target), &self.scenario[operand.declaration]);
        let before = barrier.written_before(self.scenario.target).or(found.filter(|&state| Some(state) != after));
        let (Some(before), Some(after)) = (before, after) else {
            self.code.comment(&self.words.plain("export/no-barrier", &[("resource", &self.resource(operand))]));
            return Vec::new();
        };
        let [before, after] = [before, after].map(|state| self.state(state, declaration));
        let flags = match barrier.half {
            Half::Whole => "",
            Half::Begin => ", D3D12_RESOURCE_BARRIER_FLAG_BEGIN_ONLY",
            Half::End => ", D3D12_RESOURCE_BARRIER_FLAG_END_ONLY",
        };
        let entry = |subresource: &str, loops: &[String]| {
            let call = format!("{HELPER}::Transition({},", self.resource(operand));
            let lines = vec![call, format!("    {before},"), format!("    {after}{subresource}{flags}),")];
            Entry { lines, loops: loops.to_vec(), ..Entry::default() }
        };
        if let Subresources::All = subresources {
            return vec![entry(if flags.is_empty() { "" } else { ", D3D12_RESOURCE_BARRIER_ALL_SUBRESOURCES" }, &[])];
        }
        let listed = subresources.indices(declaration.shape);
        listed.indices.iter().map(|index| entry(&format!(", {index}"), &listed.loops)).collect()
    }
}
