//! Acceleration structures, rays and work graphs.

use super::Exporter;
use super::operands::with_usage;
use crate::d3d12::{Api, BuildFlags, Usage};
use crate::scenario::{Operand, Work};

const STRUCTURE: &str = "D3D12_RAYTRACING_ACCELERATION_STRUCTURE";
/// The first Agility SDK with work graphs.
const GRAPH_SDK: u32 = 613;

impl Exporter<'_> {
    /// Each member gets the address of the first operand with its usage, if there is one.
    fn set_addresses(&mut self, operands: &[Operand], members: &[(Usage, &str)]) {
        for &(usage, member) in members {
            if let Some(operand) = with_usage(operands, usage).next() {
                self.code.line(&format!("{member} = {};", self.address(operand)));
            }
        }
    }

    /// Declares `info`, and returns how many entries that has.
    fn postbuild_info(&mut self, buffers: &[&Operand], size: &str) -> usize {
        let entry = |buffer: &&Operand| format!("{{{}, {STRUCTURE}_POSTBUILD_INFO_{size}_SIZE}}", self.address(buffer));
        let entries = Vec::from_iter(buffers.iter().map(entry)).join(", ");
        self.code.line(&format!("const {STRUCTURE}_POSTBUILD_INFO_DESC info[] = {{{entries}}};"));
        buffers.len()
    }

    pub(super) fn build_structure(&mut self, work: Work, operands: &[Operand], text: &str) {
        let has = |usage| with_usage(operands, usage).next().is_some();
        let asked = self.scenario.effects_of(work).build_flags;
        self.code.comment(text);
        self.code.open("");
        self.code.line("D3D12_BUILD_RAYTRACING_ACCELERATION_STRUCTURE_DESC build = {};");
        let level = if has(Usage::StructureRead) { "TOP" } else { "BOTTOM" };
        self.code.line(&format!("build.Inputs.Type = {STRUCTURE}_TYPE_{level}_LEVEL;"));
        for flag in asked.iter_names().map(|flag| flag.0).chain(has(Usage::UpdateSource).then_some("PERFORM_UPDATE")) {
            self.code.line(&format!("build.Inputs.Flags |= {}{flag};", BuildFlags::PREFIX));
        }
        let members = [
            (Usage::StructureBuild, "build.DestAccelerationStructureData"),
            (Usage::UpdateSource, "build.SourceAccelerationStructureData"),
            (Usage::Scratch, "build.ScratchAccelerationStructureData"),
        ];
        self.set_addresses(operands, &members);
        let size = if asked.contains(BuildFlags::ALLOW_COMPACTION) { "COMPACTED" } else { "CURRENT" };
        let info = match Vec::from_iter(with_usage(operands, Usage::PostbuildInfo)) {
            buffers if buffers.is_empty() => "0, nullptr".into(),
            buffers => format!("{}, info", self.postbuild_info(&buffers, size)),
        };
        self.call(Api::BuildRaytracingAccelerationStructure, &format!("&build, {info}"));
        self.code.close("}");
    }

    pub(super) fn copy_structure(&mut self, source: &Operand, target: &Operand) {
        let mode = if source.usage == Usage::CompactSource { "COMPACT" } else { "CLONE" };
        self.code.indent(&format!("list->CopyRaytracingAccelerationStructure({},", self.address(target)));
        self.code.line(&format!("{}, {STRUCTURE}_COPY_MODE_{mode}", self.address(source)));
        self.code.close(");");
    }

    /// A scenario that compacts is taken to ask for the compacted sizes.
    pub(super) fn emit_info(&mut self, structures: &[Operand], target: &Operand) {
        let compacts = with_usage(&self.scenario.operands, Usage::CompactSource).next().is_some();
        let addresses = Vec::from_iter(structures.iter().map(|structure| self.address(structure)));
        self.code.open("");
        self.postbuild_info(&[target], if compacts { "COMPACTED" } else { "CURRENT" });
        self.code.line(&format!("const D3D12_GPU_VIRTUAL_ADDRESS structures[] = {{{}}};", addresses.join(", ")));
        let count = addresses.len();
        self.code.line(&format!("list->EmitRaytracingAccelerationStructurePostbuildInfo(info, {count}, structures);"));
        self.code.close("}");
    }

    /// The tables are taken in the order of the description. The last one named serves for the others too.
    pub(super) fn dispatch_rays(&mut self, operands: &[Operand]) {
        let tables = Vec::from_iter(with_usage(operands, Usage::ShaderTable));
        self.code.open("");
        self.code.line("D3D12_DISPATCH_RAYS_DESC rays = {};");
        let members = ["RayGenerationShaderRecord", "MissShaderTable", "HitGroupTable", "CallableShaderTable"];
        for (index, member) in members.into_iter().enumerate().take(tables.len().max(3)) {
            if let Some(table) = tables.get(index).or(tables.last()) {
                self.code.line(&format!("rays.{member}.StartAddress = {};", self.address(table)));
            }
        }
        self.code.line("rays.Width = rays.Height = rays.Depth = 1;");
        self.call(Api::DispatchRays, "&rays");
        self.code.close("}");
    }

    pub(super) fn dispatch_graph(&mut self, operands: &[Operand], text: &str) {
        let has = |usage| with_usage(operands, usage).next().is_some();
        self.code.comment(text);
        self.code.open("");
        self.code.line(&format!("#if D3D12_SDK_VERSION >= {GRAPH_SDK}"));
        self.code.line("D3D12_SET_PROGRAM_DESC program = {D3D12_PROGRAM_TYPE_WORK_GRAPH};");
        if has(Usage::BackingReset) {
            self.code.line("program.WorkGraph.Flags = D3D12_SET_WORK_GRAPH_FLAG_INITIALIZE;");
        }
        let backing = "program.WorkGraph.BackingMemory.StartAddress";
        let table = "program.WorkGraph.NodeLocalRootArgumentsTable.StartAddress";
        self.set_addresses(
            operands,
            &[(Usage::Backing, backing), (Usage::BackingReset, backing), (Usage::ShaderTable, table)],
        );
        let input = if has(Usage::Records) { "GPU" } else { "CPU" };
        self.code.line(&format!("D3D12_DISPATCH_GRAPH_DESC graph = {{D3D12_DISPATCH_MODE_NODE_{input}_INPUT}};"));
        self.set_addresses(operands, &[(Usage::Records, "graph.NodeGPUInput")]);
        self.code.line("Newer<ID3D12GraphicsCommandList10>(list)->SetProgram(&program);");
        self.code.line("Newer<ID3D12GraphicsCommandList10>(list)->DispatchGraph(&graph);");
        self.code.line("#else");
        self.code.line(&format!("Check(E_NOTIMPL); // {}", self.words.text("comment/no-graphs")));
        self.code.line("#endif");
        self.code.close("}");
    }
}
