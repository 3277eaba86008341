//! Everything but barriers and blocks.

use super::Exporter;
use super::operands::{Number, Subresources};
use crate::d3d12::{Api, Choice, SubresourceBox, Usage};
use crate::finding::{QueueId, StatementId};
use crate::scenario::{Color, Command, CpuAccess, Operand, Sync, Work, WorkKind};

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

    pub(super) fn command(&mut self, statement: StatementId) {
        let scenario = self.scenario;
        let (operands, text) = (scenario.operands_of(statement), scenario[statement].span.of(&scenario.text));
        match scenario[statement].command {
            Command::Work(work) => self.work(work, operands, text),
            Command::Signal(sync) => self.fence(sync, Api::Signal),
            Command::Wait(sync) => self.fence(sync, Api::Wait),
            Command::Present => operands.iter().for_each(|operand| self.present(operand)),
            Command::Cpu(access) => {
                self.for_each_member(operands, &mut |exporter, operand| exporter.cpu_access(access, operand))
            }
            Command::Release => self.for_each_member(operands, &mut |exporter, operand| {
                exporter.code.line(&format!("{}->Release();", exporter.resource(operand)))
            }),
            Command::Gds(_) => {
                self.code.comment(&format!("{text} (the signatures of the Xbox calls for this are not public)"))
            }
            _ => self.code.comment(text),
        }
    }

    fn fence(&mut self, Sync { queue, fence, value }: Sync, api: Api) {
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

    fn present(&mut self, operand: &Operand) {
        let (declaration, name) =
            (&self.scenario[operand.declaration], &self.names.declarations[operand.declaration.index()]);
        if !declaration.is_swapchain() {
            return self.code.comment(&format!("Present the swap chain that {name} belongs to."));
        }
        self.code.line(&format!("Check({name}SwapChain->{}(1, 0));", Api::Present.name()));
        if declaration.count > 1 {
            self.code.line(&format!("{name}Index = {name}SwapChain->GetCurrentBackBufferIndex();"));
        }
    }

    fn cpu_access(&mut self, access: CpuAccess, operand: &Operand) {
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
            self.code.line(&format!("Check({resource}->{transfer}); // give it your memory and pitches"));
        }
        self.code.line(&format!("{resource}->Unmap({index}, nullptr);"));
        self.code.close("}");
    }

    fn first_index(&self, operand: &Operand) -> String {
        let shape = self.scenario[operand.declaration].shape;
        match self.subresources(operand) {
            Subresources::All => "0".into(),
            Subresources::Box(axes) => {
                Subresources::Box(axes.map(|(first, _)| (first.clone(), first))).indices(shape).indices.concat()
            }
            index => index.indices(shape).indices.concat(),
        }
    }

    fn view(&self, kind: &str, operand: &Operand) -> String {
        self.view_at(kind, operand, &self.first_index(operand))
    }

    fn view_at(&self, kind: &str, operand: &Operand, index: &str) -> String {
        let index = if index == "0" { String::new() } else { format!(", {index}") };
        format!("{kind}({}{index})", self.resource(operand))
    }

    /// Writes `body` for each of these subresources of the operand.
    fn for_each_index(&mut self, operand: &Operand, subresources: &Subresources, body: &dyn Fn(&mut Self, &str)) {
        let listed = subresources.indices(self.scenario[operand.declaration].shape);
        for index in &listed.indices {
            self.code.open(&listed.loops.join(" "));
            body(self, index);
            self.code.close("}");
        }
    }

    fn work(&mut self, work: Work, operands: &[Operand], text: &str) {
        match (work.kind, operands) {
            (WorkKind::Draw | WorkKind::Dispatch, _) => self.shader_work(work.kind, operands, text),
            (WorkKind::ClearRtv | WorkKind::ClearDsv | WorkKind::ClearUav, _) => {
                operands.iter().for_each(|operand| self.clear(work, operand))
            }
            (WorkKind::Discard, _) => operands.iter().for_each(|operand| self.discard(work, operand)),
            (WorkKind::Copy, [source, target]) => self.copy(source, target, work.is_partial),
            (WorkKind::Resolve, [source, target]) => self.resolve(source, target),
            (WorkKind::ResolveQuery, [target]) => self.call(
                Api::ResolveQueryData,
                &format!("QueryHeap(), D3D12_QUERY_TYPE_TIMESTAMP, 0, 1, {}, 0", self.resource(target)),
            ),
            _ => {
                self.code.comment(text);
                self.code.open("");
                self.code.line("D3D12_BUILD_RAYTRACING_ACCELERATION_STRUCTURE_DESC build = {};");
                for (usage, member) in [(Usage::StructureBuild, "Dest"), (Usage::Scratch, "Scratch")] {
                    if let Some(operand) = operands.iter().find(|operand| operand.usage == usage) {
                        self.code.line(&format!(
                            "build.{member}AccelerationStructureData = {}->GetGPUVirtualAddress();",
                            self.resource(operand)
                        ));
                    }
                }
                self.call(Api::BuildRaytracingAccelerationStructure, "&build, 0, nullptr");
                self.code.close("}");
            }
        }
    }

    fn shader_work(&mut self, kind: WorkKind, operands: &[Operand], text: &str) {
        if !operands.is_empty() {
            self.code.comment(text);
        }
        let with = |usages: &'static [Usage]| operands.iter().filter(move |operand| usages.contains(&operand.usage));
        let targets: Vec<String> = with(&[Usage::RenderTarget]).map(|operand| self.view("Rtv", operand)).collect();
        let depth = with(&[Usage::DepthWrite, Usage::DepthRead]).next().map(|operand| self.view("Dsv", operand));
        if !targets.is_empty() || depth.is_some() || (kind == WorkKind::Draw && self.binds_targets) {
            self.code.open("");
            if !targets.is_empty() {
                self.code.line(&format!("const D3D12_CPU_DESCRIPTOR_HANDLE targets[] = {{{}}};", targets.join(", ")));
            }
            depth
                .iter()
                .for_each(|depth| self.code.line(&format!("const D3D12_CPU_DESCRIPTOR_HANDLE depth = {depth};")));
            let or_null = |name, is_there| if is_there { name } else { "nullptr" };
            self.call(
                Api::SetRenderTargets,
                &format!(
                    "{}, {}, FALSE, {}",
                    targets.len(),
                    or_null("targets", !targets.is_empty()),
                    or_null("&depth", depth.is_some())
                ),
            );
            self.code.close("}");
        }
        let mut indirect = with(&[Usage::Indirect]).map(|operand| self.resource(operand));
        match (indirect.next(), kind) {
            (Some(arguments), _) => {
                let signature = if kind == WorkKind::Draw { "DrawSignature()" } else { "DispatchSignature()" };
                let count = indirect.next().unwrap_or("nullptr".into());
                self.call(Api::ExecuteIndirect, &format!("{signature}, 1, {arguments}, 0, {count}, 0"));
            }
            (None, WorkKind::Dispatch) => self.call(Api::Dispatch, "1, 1, 1"),
            _ if with(&[Usage::IndexBuffer]).next().is_some() => self.call(Api::DrawIndexedInstanced, "3, 1, 0, 0, 0"),
            _ => self.call(Api::DrawInstanced, "3, 1, 0, 0"),
        }
    }

    /// Declares the command's rectangle if it has one, and returns the arguments that pass it.
    fn rects(&mut self, work: Work) -> &'static str {
        let rect = work.effects.and_then(|effects| self.scenario.effects[effects as usize].rect);
        let Some([x, y, width, height]) = rect.map(|rect| rect.map(|side| self.number(side))) else {
            return "0, nullptr";
        };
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
            let (color, view) =
                (work.effects.and_then(|effects| self.scenario.effects[effects as usize].color), view("Rtv"));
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
        let has_rect = work.effects.is_some_and(|effects| self.scenario.effects[effects as usize].rect.is_some());
        if matches!(subresources, Subresources::All) && !has_rect {
            return self.call(Api::DiscardResource, &format!("{resource}, nullptr"));
        }
        self.for_each_index(operand, &subresources, &|exporter, index| {
            let rects = exporter.rects(work);
            exporter.code.line(&format!("const D3D12_DISCARD_REGION region = {{{rects}, UINT({index}), 1}};"));
            exporter.call(Api::DiscardResource, &format!("{resource}, &region"));
        });
    }
}
