//! Everything but barriers and blocks.

use super::Exporter;
use super::operands::{Number, Subresources};
use crate::d3d12::{Api, Choice, SubresourceBox, Usage};
use crate::finding::{QueueId, StatementId};
use crate::scenario::{Color, CpuAccess, Operand, Scenario, Sync, Work, WorkKind};
use crate::syntax::{Key, Keyword};

fn rgba(color: Color) -> &'static str {
    match color {
        Color::Black => "0, 0, 0, 1",
        Color::White => "1, 1, 1, 1",
        Color::Transparent => "0, 0, 0, 0",
        Color::Red => "1, 0, 0, 1",
        Color::Green => "0, 1, 0, 1",
        Color::Blue => "0, 0, 1, 1",
        Color::Orange => "1, 0.5f, 0, 1",
        Color::Yellow => "1, 1, 0, 1",
        Color::Grey => "0.5f, 0.5f, 0.5f, 1",
    }
}

impl Exporter<'_> {
    pub(super) fn call(&mut self, api: Api, arguments: &str) {
        self.code.line(&format!("list->{}({arguments});", api.name()));
    }

    pub(super) fn fence(&mut self, Sync { queue, fence, value }: Sync, api: Api) {
        let (fence, value) = (&self.names.fences[fence.index()], self.number(value));
        // A value below zero, in the first frames of a loop, would wrap round.
        let guard = match &value {
            Number::Known(..0) => return,
            Number::Computed(value) if value.contains('-') => format!("if ({value} > 0) "),
            _ => String::new(),
        };
        let call = match (queue, api) {
            (QueueId::CPU, Api::Wait) => format!("{fence}->{}({value}, nullptr)", Api::SetEventOnCompletion.name()),
            (QueueId::CPU, _) => format!("{fence}->{}({value})", api.name()),
            _ => format!("{}->{}({fence}, {value})", self.names.queues[queue.index()], api.name()),
        };
        self.code.line(&format!("{guard}Check({call});"));
    }

    pub(super) fn present(&mut self, operand: &Operand) {
        let (declaration, name) =
            (&self.scenario[operand.declaration], &self.names.declarations[operand.declaration.index()]);
        if !declaration.is_swapchain() {
            return self.code.comment(&self.words.plain("comment/present", &[("name", name)]));
        }
        self.code.line(&format!("Check({name}SwapChain->{}(1, 0));", Api::Present.name()));
        if declaration.count > 1 {
            self.code.line(&format!("{name}Index = {name}SwapChain->GetCurrentBackBufferIndex();"));
        }
    }

    pub(super) fn cpu_access(&mut self, access: CpuAccess, operand: &Operand) {
        let (resource, index) = (self.resource(operand), self.first_index(operand));
        self.code.open("");
        self.code.line("void* data = nullptr;");
        let transfer = match access {
            CpuAccess::WriteSubresource => Some(format!("WriteToSubresource({index}, nullptr, data, 0, 0)")),
            CpuAccess::ReadSubresource => Some(format!("ReadFromSubresource(data, 0, 0, {index}, nullptr)")),
            _ => None,
        };
        // Those two calls need the resource mapped, but get no pointer into it.
        let pointer = if transfer.is_some() { "nullptr" } else { "&data" };
        self.code.line(&format!("Check({resource}->{}({index}, nullptr, {pointer}));", Api::Map.name()));
        if let Some(transfer) = transfer {
            self.code.line(&format!("Check({resource}->{transfer}); // {}", self.words.text("comment/memory")));
        }
        self.code.line(&format!("{resource}->Unmap({index}, nullptr);"));
        self.code.close("}");
    }

    pub(super) fn first_index(&self, operand: &Operand) -> String {
        let shape = self.scenario[operand.declaration].shape;
        let first = match self.subresources(operand) {
            Subresources::All => return "0".into(),
            Subresources::Box(axes) => Subresources::Box(axes.map(|(first, _)| (first.clone(), first))),
            index => index,
        };
        first.indices(shape).indices.concat()
    }

    pub(super) fn view(&self, kind: &str, operand: &Operand) -> String {
        self.view_at(kind, operand, &self.first_index(operand))
    }

    fn view_at(&self, kind: &str, operand: &Operand, index: &str) -> String {
        let index = if index == "0" { String::new() } else { format!(", {index}") };
        format!("{kind}({}{index})", self.resource(operand))
    }

    /// Writes `body` for each of these subresources of the operand.
    pub(super) fn for_each_index(
        &mut self,
        operand: &Operand,
        subresources: &Subresources,
        body: &dyn Fn(&mut Self, &str),
    ) {
        let listed = subresources.indices(self.scenario[operand.declaration].shape);
        for index in &listed.indices {
            self.code.open(&listed.loops.join(" "));
            body(self, index);
            self.code.close("}");
        }
    }

    /// A named command gets a comment with its name in place of its keyword. Returns the text that is still to be shown.
    fn name_comment<'t>(&mut self, scenario: &'t Scenario, statement: StatementId) -> &'t str {
        let (text, span) = (&scenario.text, scenario[statement].span);
        let Some(name) = scenario.command_name(statement) else { return span.of(text) };
        let parsed = scenario.reparse(span);
        let others = parsed.terms.iter().filter(|term| parsed.key(term) != Some(Key::Name));
        let rest = Vec::from_iter(others.map(|term| term.span.of(text))).join(" ");
        self.code.comment(&[name.of(text), if rest.is_empty() { "" } else { ": " }, &rest].concat());
        ""
    }

    pub(super) fn work(&mut self, statement: StatementId, work: Work) {
        let scenario = self.scenario;
        if (work.kind.is_video() || self.queue.is_video()) && !work.kind.queues().contains(&self.queue) {
            let text = scenario[statement].span.of(&scenario.text);
            self.code.comment(&self.words.plain("comment/no-such-call", &[("statement", &text)]));
            if work.kind == WorkKind::RenderPass {
                self.statements(&mut scenario.body(statement));
            }
            return;
        }
        let (operands, text) = (scenario.operands_of(statement), self.name_comment(scenario, statement));
        let is_map = |operand: &Operand| scenario[operand.declaration].description.format.is_feedback();
        match (work.kind, operands) {
            (WorkKind::Draw | WorkKind::Dispatch | WorkKind::DispatchMesh | WorkKind::DispatchRays, _) => {
                self.shader_work(work.kind, operands, text)
            }
            (WorkKind::ClearRtv | WorkKind::ClearDsv | WorkKind::ClearUav, _) => {
                operands.iter().for_each(|operand| self.clear(work, operand))
            }
            (WorkKind::Discard, _) => operands.iter().for_each(|operand| self.discard(work, operand)),
            (WorkKind::Copy, [source, target]) => self.copy(source, target, work.is_partial),
            (WorkKind::Resolve, [source, target]) if is_map(source) => self.transcode(source, target, "DECODE"),
            (WorkKind::Resolve, [source, target]) if is_map(target) => self.transcode(source, target, "ENCODE"),
            (WorkKind::Resolve, [source, target]) => self.resolve(source, target),
            (WorkKind::ResolveQuery, [target]) => self.call(
                Api::ResolveQueryData,
                &format!("QueryHeap(), D3D12_QUERY_TYPE_TIMESTAMP, 0, 1, {}, 0", self.resource(target)),
            ),
            (WorkKind::BuildAs, _) => self.build_structure(work, operands, text),
            (WorkKind::CopyAs, [source, target]) => self.copy_structure(source, target),
            (WorkKind::EmitAsInfo, [structures @ .., target]) => self.emit_info(structures, target),
            (WorkKind::DispatchGraph, _) => self.dispatch_graph(operands, text),
            (WorkKind::RenderPass, _) => self.render_pass(statement, text),
            (WorkKind::WriteImmediate, _) => operands.iter().for_each(|operand| self.write_immediate(operand)),
            (WorkKind::Decode, _) => self.decode(operands, text),
            (WorkKind::Process, _) => self.process(operands, text),
            (WorkKind::Encode, _) => self.encode(operands, text),
            (WorkKind::ResolveMetadata, [source, target]) => self.resolve_metadata(source, target),
            // Only a line that could not be read lacks an operand.
            (WorkKind::Copy | WorkKind::Resolve | WorkKind::ResolveQuery, _) => self.code.comment(text),
            (WorkKind::CopyAs | WorkKind::EmitAsInfo | WorkKind::ResolveMetadata, _) => self.code.comment(text),
        }
    }

    fn write_immediate(&mut self, buffer: &Operand) {
        self.code.open("");
        self.code.line(&format!("const D3D12_WRITEBUFFERIMMEDIATE_PARAMETER write = {{{}, 0}};", self.address(buffer)));
        self.code.line("list->WriteBufferImmediate(1, &write, nullptr);");
        self.code.close("}");
    }

    /// `UINT_MAX` stands for every subresource of a texture.
    fn transcode(&mut self, source: &Operand, target: &Operand, direction: &str) {
        let [from, to] = [source, target].map(|end| match self.subresources(end) {
            Subresources::All if !self.scenario[end.declaration].description.is_buffer() => "UINT_MAX".into(),
            _ => self.first_index(end),
        });
        let ends = format!("{}, {to}, 0, 0, {}, {from}", self.resource(target), self.resource(source));
        let mode = format!("D3D12_RESOLVE_MODE_{direction}_SAMPLER_FEEDBACK");
        self.call(Api::ResolveSubresourceRegion, &format!("{ends}, nullptr, DXGI_FORMAT_R8_UINT, {mode}"));
    }

    fn shader_work(&mut self, kind: WorkKind, operands: &[Operand], text: &str) {
        if !operands.is_empty() {
            self.code.comment(text);
        }
        let with = |usages: &'static [Usage]| operands.iter().filter(move |operand| usages.contains(&operand.usage));
        let targets: Vec<String> = with(&[Usage::RenderTarget]).map(|operand| self.view("Rtv", operand)).collect();
        let depth = with(&[Usage::DepthWrite, Usage::DepthRead]).next().map(|operand| self.view("Dsv", operand));
        if !targets.is_empty() || depth.is_some() || (kind.is_draw() && self.binds_targets) {
            self.code.open("");
            let (mut target_argument, mut depth_argument) = ("nullptr", "nullptr");
            if !targets.is_empty() {
                self.code.line(&format!("const D3D12_CPU_DESCRIPTOR_HANDLE targets[] = {{{}}};", targets.join(", ")));
                target_argument = "targets";
            }
            if let Some(depth) = depth {
                self.code.line(&format!("const D3D12_CPU_DESCRIPTOR_HANDLE depth = {depth};"));
                depth_argument = "&depth";
            }
            self.call(Api::SetRenderTargets, &format!("{}, {target_argument}, FALSE, {depth_argument}", targets.len()));
            self.code.close("}");
        }
        let mut indirect = with(&[Usage::Indirect]).map(|operand| self.resource(operand));
        match (indirect.next(), kind) {
            (Some(arguments), _) => {
                let signature = match kind.keyword() {
                    Keyword::Draw => "DrawSignature()",
                    Keyword::DispatchMesh => "MeshSignature()",
                    Keyword::DispatchRays => "RaysSignature()",
                    _ => "DispatchSignature()",
                };
                let count = indirect.next().unwrap_or("nullptr".into());
                self.call(Api::ExecuteIndirect, &format!("{signature}, 1, {arguments}, 0, {count}, 0"));
            }
            (None, WorkKind::Dispatch) => self.call(Api::Dispatch, "1, 1, 1"),
            (None, WorkKind::DispatchMesh) => self
                .code
                .line(&format!("Newer<ID3D12GraphicsCommandList6>(list)->{}(1, 1, 1);", Api::DispatchMesh.name())),
            (None, WorkKind::DispatchRays) => self.dispatch_rays(operands),
            _ if with(&[Usage::IndexBuffer]).next().is_some() => self.call(Api::DrawIndexedInstanced, "3, 1, 0, 0, 0"),
            _ => self.call(Api::DrawInstanced, "3, 1, 0, 0"),
        }
    }

    /// Declares the command's rectangle if it has one, and returns the arguments that pass it.
    fn rects(&mut self, work: Work) -> &'static str {
        let Some(rect) = self.scenario.effects_of(work).rect else { return "0, nullptr" };
        let [x, y, width, height] = rect.map(|side| self.number(side));
        self.code.line(&format!("const CD3DX12_RECT rect({x}, {y}, {x} + {width}, {y} + {height});"));
        "1, &rect"
    }

    /// A view shows one mip of one slice, so each gets a call. Flags, and not the view, choose depth and stencil.
    fn clear(&mut self, work: Work, operand: &Operand) {
        let shape = self.scenario[operand.declaration].shape;
        let mut views = match self.subresources(operand) {
            Subresources::All => Subresources::of(shape.whole()),
            Subresources::Index(Number::Known(index)) if (0..shape.count().into()).contains(&index) => {
                Subresources::of(SubresourceBox::single(shape.at_index(index as u32)))
            }
            other => other,
        };
        let mut flags = "D3D12_CLEAR_FLAG_DEPTH";
        if let (Subresources::Box([_, _, planes]), WorkKind::ClearDsv) = (&mut views, work.kind) {
            flags = match std::mem::replace(planes, (Number::Known(0), Number::Known(0))) {
                (_, Number::Known(0)) => flags,
                (Number::Known(1), _) => "D3D12_CLEAR_FLAG_STENCIL",
                _ => "D3D12_CLEAR_FLAG_DEPTH | D3D12_CLEAR_FLAG_STENCIL",
            };
        }
        self.for_each_index(operand, &views, &|exporter, index| exporter.clear_view(work, operand, index, flags));
    }

    fn clear_view(&mut self, work: Work, operand: &Operand, index: &str, depth_flags: &str) {
        let rects = self.rects(work);
        let view = |kind| self.view_at(kind, operand, index);
        if work.kind == WorkKind::ClearDsv {
            self.call(Api::ClearDepthStencilView, &format!("{}, {depth_flags}, 1.0f, 0, {rects}", view("Dsv")));
        } else if work.kind == WorkKind::ClearRtv {
            let (color, view) = (self.scenario.effects_of(work).color, view("Rtv"));
            self.code.line(&format!("const float color[] = {{{}}};", rgba(color.unwrap_or(Color::Black))));
            self.call(Api::ClearRenderTargetView, &format!("{view}, color, {rects}"));
        } else {
            let views = format!("{}, {}, {}", view("GpuUav"), view("CpuUav"), self.resource(operand));
            self.code.line("const UINT zero[4] = {};");
            self.call(Api::ClearUnorderedAccessViewUint, &format!("{views}, zero, {rects}"));
        }
    }

    fn discard(&mut self, work: Work, operand: &Operand) {
        let (resource, subresources) = (self.resource(operand), self.subresources(operand));
        if matches!(subresources, Subresources::All) && self.scenario.effects_of(work).rect.is_none() {
            return self.call(Api::DiscardResource, &format!("{resource}, nullptr"));
        }
        self.for_each_index(operand, &subresources, &|exporter, index| {
            let rects = exporter.rects(work);
            exporter.code.line(&format!("const D3D12_DISCARD_REGION region = {{{rects}, UINT({index}), 1}};"));
            exporter.call(Api::DiscardResource, &format!("{resource}, &region"));
        });
    }
}
