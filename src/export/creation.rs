//! The members of the exported struct, and the function that creates them.

use super::Exporter;
use crate::d3d12::{Api, Choice, Description, Dimension, Family, Format, HeapType, Layout, QueueKind, Surface};
use crate::scenario::{Command, Declaration, Kind, Placement, Sync};

pub fn list_type(kind: QueueKind) -> String {
    format!("D3D12_COMMAND_LIST_TYPE_{}", kind.name().to_uppercase())
}

fn heap_properties(kind: HeapType) -> String {
    if kind == HeapType::Custom {
        "D3D12_CPU_PAGE_PROPERTY_WRITE_BACK, D3D12_MEMORY_POOL_L0".into()
    } else {
        format!("D3D12_HEAP_TYPE_{}", kind.name())
    }
}

impl Exporter<'_> {
    fn used_queues(&self) -> Vec<(String, QueueKind)> {
        let mut used = vec![false; self.scenario.queues.len()];
        for statement in &self.scenario.statements {
            if let Command::Execute { queue }
            | Command::Signal(Sync { queue, .. })
            | Command::Wait(Sync { queue, .. }) = statement.command
            {
                used[queue.index()] = true;
            }
        }
        let queues = self.scenario.queues.iter().zip(&self.names.queues).zip(used);
        queues.filter_map(|((queue, name), is_used)| Some((name.clone(), queue.kind.filter(|_| is_used)?))).collect()
    }

    pub(super) fn members(&mut self) {
        for (queue, _) in self.used_queues() {
            self.code.line(&format!("ID3D12CommandQueue* {queue} = nullptr;"));
        }
        for (interface, names) in [("ID3D12Fence", &self.names.fences), ("ID3D12Heap", &self.names.heaps)] {
            names.iter().for_each(|name| self.code.line(&format!("{interface}* {name} = nullptr;")));
        }
        self.allocator_members();
        for (declaration, name) in self.scenario.declarations.iter().zip(&self.names.declarations) {
            let value =
                if declaration.count > 1 { format!("[{}] = {{}}", declaration.count) } else { " = nullptr".into() };
            let note = match declaration.kind {
                Kind::Created => String::new(),
                Kind::Swapchain { .. } => [" // ", self.words.text("comment/back-buffer")].concat(),
                Kind::Existing { .. } => [" // ", self.words.text("comment/existing")].concat(),
            };
            self.code.line(&format!("ID3D12Resource* {name}{value};{note}"));
            if declaration.is_swapchain() {
                self.code.line(&format!("SwapChain* {name}SwapChain = nullptr;"));
                if declaration.count > 1 {
                    self.code.line(&format!("UINT {name}Index = 0;"));
                }
            }
        }
    }

    pub(super) fn creation(&mut self) {
        let has_layouts = self.scenario.declarations.iter().any(|declaration| declaration.initial_layout.is_some());
        let device = if has_layouts { "ID3D12Device10" } else { "ID3D12Device" };
        self.code.open(&format!("void Create({device}* device)"));
        for (queue, kind) in self.used_queues() {
            let description = format!("const D3D12_COMMAND_QUEUE_DESC desc = {{{}}};", list_type(kind));
            self.create(Api::CreateCommandQueue, &description, &queue);
        }
        self.allocator_creation();
        for fence in &self.names.fences {
            self.code.line(&format!("Check(device->CreateFence(0, D3D12_FENCE_FLAG_NONE, IID_PPV_ARGS(&{fence})));"));
        }
        for (heap, name) in self.scenario.heaps.iter().zip(self.names.heaps.clone()) {
            let (heap, kind) = (heap.description, heap_properties(heap.description.kind));
            let flags = self.constants(Family::HeapFlags, heap.flags.bits().into(), Surface::Color);
            let [size, alignment] = [heap.size, heap.alignment].map(literal);
            let description = format!("const CD3DX12_HEAP_DESC desc({size}, {kind}, {alignment}, {flags});");
            self.create(Api::CreateHeap, &description, &name);
        }
        for (declaration, name) in self.scenario.declarations.iter().zip(self.names.declarations.clone()) {
            if declaration.kind == Kind::Created {
                self.resource_creation(declaration, &name);
            }
        }
        self.code.close("}");
    }

    /// `description` declares `desc`.
    fn create(&mut self, api: Api, description: &str, member: &str) {
        self.code.open("");
        self.code.line(description);
        self.code.line(&format!("Check(device->{}(&desc, IID_PPV_ARGS(&{member})));", api.name()));
        self.code.close("}");
    }

    fn description(&self, description: &Description, is_newer: bool) -> String {
        let flags = self.constants(Family::Flags, description.flags.bits(), Surface::Color);
        let [width, height, depth] = description.size.map(literal);
        let [array, mips, samples, alignment] =
            [description.array, description.mips, description.samples, description.alignment].map(literal);
        let format = [Format::PREFIX, description.format.name].concat();
        let layout = (description.layout != Layout::Unknown || description.alignment != 0)
            .then(|| format!(", D3D12_TEXTURE_LAYOUT_{}", description.layout.name()));
        let (kind, arguments) = match description.dimension {
            Dimension::Buffer => ("Buffer", width),
            Dimension::Texture1d => ("Tex1D", format!("{format}, {width}, {array}, {mips}")),
            Dimension::Texture2d => ("Tex2D", format!("{format}, {width}, {height}, {array}, {mips}, {samples}, 0")),
            Dimension::Texture3d => ("Tex3D", format!("{format}, {width}, {height}, {depth}, {mips}")),
        };
        let layout = layout.filter(|_| !description.is_buffer()).unwrap_or_default();
        let alignment = if description.alignment == 0 { String::new() } else { format!(", {alignment}") };
        let version = if is_newer { "1" } else { "" };
        format!("auto desc = CD3DX12_RESOURCE_DESC{version}::{kind}({arguments}, {flags}{layout}{alignment});")
    }

    fn resource_creation(&mut self, declaration: &Declaration, name: &str) {
        let (description, is_enhanced) = (&declaration.description, declaration.initial_layout.is_some());
        self.code.open("");
        // Only the newer description has the mip region that a feedback map needs.
        let is_map = description.format.is_feedback() && declaration.placement != Placement::Reserved;
        self.code.line(
            &self.description(description, is_map || (is_enhanced && declaration.placement != Placement::Reserved)),
        );
        if is_map {
            self.code.line("desc.SamplerFeedbackMipRegion = {4, 4, 1};");
        }
        let (flags, _) = Family::Flags.decompose(description.flags.bits(), self.scenario.target, Surface::Color);
        let unpublished: Vec<_> =
            flags.iter().filter(|flag| flag.number().is_none()).map(|it| it.full_name()).collect();
        if !unpublished.is_empty() {
            self.code.line("#if defined(_GAMING_XBOX) || defined(_XBOX_ONE)");
            self.code.line(&format!("desc.Flags |= {};", unpublished.join(" | ")));
            self.code.line("#endif");
        }
        let state = declaration.state.unwrap_or_default();
        let initial = match declaration.initial_layout {
            Some(layout) => self.constants(Family::Layout, layout as u64, Surface::Color),
            None => self.constants(Family::States, state.bits().into(), description.surface()),
        };
        let (api, place, newer) = match declaration.placement {
            Placement::Committed { kind, flags } => {
                self.code.line(&format!("const CD3DX12_HEAP_PROPERTIES heap({});", heap_properties(kind)));
                let flags = self.constants(Family::HeapFlags, flags.bits().into(), Surface::Color);
                (Api::CreateCommittedResource, format!("&heap, {flags}, "), ("3", "nullptr, 0, nullptr, "))
            }
            Placement::Placed { heap, offset } => {
                let place = format!("{}, {}, ", self.names.heaps[heap.index()], literal(offset));
                (Api::CreatePlacedResource, place, ("2", "0, nullptr, "))
            }
            Placement::Reserved => (Api::CreateReservedResource, String::new(), ("2", "nullptr, 0, nullptr, ")),
        };
        let (device, (version, more)) = match api {
            _ if is_enhanced => ("device", newer),
            Api::CreateCommittedResource if is_map => ("Newer<ID3D12Device8>(device)", ("2", "nullptr, ")),
            _ if is_map => ("Newer<ID3D12Device8>(device)", ("1", "")),
            _ => ("device", ("", "")),
        };
        let (each, target) = if declaration.count > 1 {
            (format!("for (int i = 0; i < {}; ++i) ", declaration.count), format!("{name}[i]"))
        } else {
            (String::new(), name.into())
        };
        let arguments = format!("{place}&desc, {initial}, nullptr, {more}IID_PPV_ARGS(&{target})");
        self.code.line(&format!("{each}Check({device}->{}{version}({arguments}));", api.name()));
        self.code.close("}");
    }
}

fn literal(number: u64) -> String {
    if number > i32::MAX as u64 { format!("{number}ull") } else { number.to_string() }
}
