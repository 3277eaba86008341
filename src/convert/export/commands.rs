//! Everything but barriers and blocks.

use super::Exporter;
use super::operands::{Number, Subresources};
use crate::convert::api::Api;
use crate::d3d12::{Choice, Format, Usage};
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
    fn call(&mut self, api: Api, arguments: &str) {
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
            Command::Cpu(access) => operands.iter().for_each(|operand| self.cpu_access(access, operand)),
            Command::Release => {
                operands.iter().for_each(|operand| self.code.line(&format!("{}->Release();", self.resource(operand))))
            }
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
        match access {
            CpuAccess::WriteSubresource => self.code.line(&format!("Check({resource}->WriteToSubresource({index}, nullptr, data, 0, 0)); // give it your data and pitches")),
            CpuAccess::ReadSubresource => self.code.line(&format!("Check({resource}->ReadFromSubresource(data, 0, 0, {index}, nullptr)); // give it your memory and pitches")),
            _ => {
                self.code.line(&format!("Check({resource}->{}({index}, nullptr, &data));", Api::Map.name()));
                self.code.line(&format!("{resource}->Unmap({index}, nullptr);"));
            }
        }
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
        let index = Some(self.first_index(operand))
            .filter(|index| index != "0")
            .map_or(String::new(), |index| format!(", {index}"));
        format!("{kind}({}{index})", self.resource(operand))
    }

    /// Writes `body` for each subresource of the operand.
    fn for_each_index(&mut self, operand: &Operand, body: &dyn Fn(&mut Self, &str)) {
        let listed = self.subresources(operand).indices(self.scenario[operand.declaration].shape);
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
            (WorkKind::Discard, _) => operands.iter().for_each(|operand| self.discard(operand)),
            (WorkKind::Copy, [source, target]) => self.copy(source, target, work.is_partial),
            (WorkKind::Resolve, [source, target]) => {
                let format = [Format::PREFIX, self.scenario[target.declaration].description.format.name].concat();
                let [source, target] =
                    [source, target].map(|end| format!("{}, {}", self.resource(end), self.first_index(end)));
                self.call(Api::ResolveSubresource, &format!("{target}, {source}, {format}"));
            }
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
        if !targets.is_empty() || depth.is_some() {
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
        match (with(&[Usage::Indirect]).next(), kind) {
            (Some(arguments), _) => {
                let signature = if kind == WorkKind::Draw { "DrawSignature()" } else { "DispatchSignature()" };
                self.call(
                    Api::ExecuteIndirect,
                    &format!("{signature}, 1, {}, 0, nullptr, 0", self.resource(arguments)),
                );
            }
            (None, WorkKind::Dispatch) => self.call(Api::Dispatch, "1, 1, 1"),
            _ if with(&[Usage::IndexBuffer]).next().is_some() => self.call(Api::DrawIndexedInstanced, "3, 1, 0, 0, 0"),
            _ => self.call(Api::DrawInstanced, "3, 1, 0, 0"),
        }
    }

    fn clear(&mut self, work: Work, operand: &Operand) {
        let effects = work.effects.map(|effects| &self.scenario.effects[effects as usize]);
        self.code.open("");
        let rect = effects.and_then(|effects| effects.rect).map(|rect| rect.map(|side| self.number(side)));
        let rects = rect.map_or("0, nullptr", |[x, y, width, height]| {
            self.code.line(&format!("const CD3DX12_RECT rect({x}, {y}, {x} + {width}, {y} + {height});"));
            "1, &rect"
        });
        if work.kind == WorkKind::ClearDsv {
            let planes = match self.subresources(operand) {
                Subresources::Box([_, _, (Number::Known(first), Number::Known(last))]) => (first, last),
                _ => (0, i64::from(self.scenario[operand.declaration].shape.planes) - 1),
            };
            let flags = match planes {
                (_, 0) => "D3D12_CLEAR_FLAG_DEPTH",
                (0, _) => "D3D12_CLEAR_FLAG_DEPTH | D3D12_CLEAR_FLAG_STENCIL",
                _ => "D3D12_CLEAR_FLAG_STENCIL",
            };
            self.call(Api::ClearDepthStencilView, &format!("{}, {flags}, 1.0f, 0, {rects}", self.view("Dsv", operand)));
        } else if work.kind == WorkKind::ClearRtv {
            self.code.line(&format!(
                "const float color[] = {{{}}};",
                rgba(effects.and_then(|effects| effects.color).unwrap_or(Color::Black))
            ));
            self.call(Api::ClearRenderTargetView, &format!("{}, color, {rects}", self.view("Rtv", operand)));
        } else {
            self.code.line("const UINT zero[4] = {};");
            let views = format!("{}, {}", self.view("GpuUav", operand), self.view("CpuUav", operand));
            self.call(
                Api::ClearUnorderedAccessViewUint,
                &format!("{views}, {}, zero, {rects}", self.resource(operand)),
            );
        }
        self.code.close("}");
    }

    fn discard(&mut self, operand: &Operand) {
        let resource = self.resource(operand);
        if let Subresources::All = self.subresources(operand) {
            return self.call(Api::DiscardResource, &format!("{resource}, nullptr"));
        }
        self.for_each_index(operand, &|exporter, index| {
            exporter.code.line(&format!("const D3D12_DISCARD_REGION region = {{0, nullptr, UINT({index}), 1}};"));
            exporter.call(Api::DiscardResource, &format!("{resource}, &region"));
        });
    }

    fn copy(&mut self, source: &Operand, target: &Operand, is_partial: bool) {
        let [from, to] = [source, target].map(|end| self.resource(end));
        let [from_buffer, to_buffer] =
            [source, target].map(|end| self.scenario[end.declaration].description.is_buffer());
        let is_whole = [source, target].iter().all(|end| matches!(self.subresources(end), Subresources::All));
        if from_buffer == to_buffer && is_whole && !is_partial {
            return self.call(Api::CopyResource, &format!("{to}, {from}"));
        }
        if from_buffer && to_buffer {
            return self.call(Api::CopyBufferRegion, &format!("{to}, 0, {from}, 0, 4"));
        }
        let source_index = (!is_whole && !to_buffer).then(|| self.first_index(source));
        self.for_each_index(if to_buffer { source } else { target }, &|exporter, index| {
            let from_part = if from_buffer {
                format!("Footprint({to}, {index})")
            } else {
                format!("UINT({})", source_index.as_deref().unwrap_or(index))
            };
            let to_part = if to_buffer { format!("Footprint({from}, {index})") } else { format!("UINT({index})") };
            exporter.code.line(&format!(
                "const CD3DX12_TEXTURE_COPY_LOCATION source({from}, {from_part}), target({to}, {to_part});"
            ));
            if is_partial {
                exporter.code.line("const CD3DX12_BOX box(0, 0, 1, 1);");
            }
            exporter.call(
                Api::CopyTextureRegion,
                &format!("&target, 0, 0, 0, &source, {}", if is_partial { "&box" } else { "nullptr" }),
            );
        });
    }
}
