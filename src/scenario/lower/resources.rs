//! Declarations of heaps and resources. They declare their name even if the rest of the line is wrong.

use super::names::{Named, Space};
use super::{Arguments, Lowering};
use crate::d3d12::{
    BarrierLayout, Choice, Description, Dimension, Family, HeapDescription, HeapFlags, HeapType, Layout, MB,
    ResourceFlags, State, States, Target,
};
use crate::finding::rules::LanguageFault::*;
use crate::finding::{DeclarationId, Finding, Focus, HeapId, Limit, QueueId, ResourceId};
use crate::scenario::{Declaration, Heap, Kind, Placement, Stated};
use crate::syntax::{Key, Keyword, Piece};

const HEAP_TYPE: &str = "D3D12_HEAP_TYPE_";
const MOST_BACK_BUFFERS: u64 = 16;

impl<'t> Lowering<'t> {
    fn has_fault_here(&self) -> bool {
        self.faults.last().is_some_and(|fault| fault.statement == self.current)
    }

    pub(super) fn heap(&mut self, arguments: &mut Arguments<'_, 't>) -> Option<()> {
        if self.scenario.heaps.len() >= self.limits.resources {
            return self.reach(Limit::Resources);
        }
        let name = self.declare(arguments, Space::Heaps, Named::Heap(HeapId::new(self.scenario.heaps.len())))?;
        let mut description = HeapDescription { size: 64 * MB, ..HeapDescription::default() };
        for (key, piece) in arguments.options() {
            self.describe_heap(&mut description, key, piece);
        }
        self.refuse_leftovers(arguments);
        self.scenario.heaps.push(Heap { span: self.current, name, description, is_damaged: self.has_fault_here() });
        Some(())
    }

    fn describe_heap(&mut self, heap: &mut HeapDescription, key: Key, piece: Piece<'_>) -> Option<()> {
        match key {
            Key::Type => heap.kind = self.heap_type(piece)?,
            Key::Flags => heap.flags = self.heap_flags(piece)?,
            Key::Size => heap.size = self.bytes(piece)?,
            _ => heap.alignment = self.bytes(piece)?,
        }
        Some(())
    }

    /// Members of a Direct3D enum that is numbered in order from `first`.
    fn numbered<C: Choice>(&mut self, piece: Piece<'_>, prefix: &str, first: usize) -> Option<C> {
        let by_number = piece.as_str().parse::<usize>().ok().and_then(|number| C::ALL.get(number.checked_sub(first)?));
        by_number.copied().or_else(|| self.choice(piece, prefix))
    }

    fn heap_type(&mut self, piece: Piece<'_>) -> Option<HeapType> {
        self.numbered(piece, HEAP_TYPE, 1)
    }

    fn heap_flags(&mut self, piece: Piece<'_>) -> Option<HeapFlags> {
        Some(HeapFlags::from_bits_retain(self.constants(piece, Family::HeapFlags)? as u32))
    }

    pub(super) fn resource(&mut self, arguments: &mut Arguments<'_, 't>) -> Option<()> {
        let id = DeclarationId::new(self.scenario.declarations.len());
        let name = self.declare(arguments, Space::Memory, Named::Resource(id))?;
        let keyword = arguments.keyword;
        let mut description = if keyword == Keyword::Buffer { Description::buffer() } else { Description::texture() };
        let mut stated = Stated::empty();
        for (key, piece) in arguments.options() {
            self.describe(&mut description, key, piece);
            stated |= match key {
                Key::Size => Stated::SIZE,
                Key::Format => Stated::FORMAT,
                // The length of a full chain follows from the size.
                Key::Mips if description.mips > 0 => Stated::MIPS,
                Key::Array => Stated::ARRAY,
                _ => Stated::empty(),
            };
        }
        if !description.is_buffer() {
            self.texture_size(&mut description, arguments);
        }
        let kind = match keyword {
            Keyword::Resource => Kind::Existing { is_ambiguous: true },
            Keyword::Swapchain => {
                description.flags = ResourceFlags::ALLOW_RENDER_TARGET;
                let queue = arguments.option(Key::Queue).and_then(|piece| self.present_queue(piece));
                Kind::Swapchain { queue: queue.unwrap_or(QueueId::DIRECT) }
            }
            _ => Kind::Created,
        };
        let placement = self.placement(arguments);
        let placement =
            placement.unwrap_or(Placement::Committed { kind: HeapType::Default, flags: HeapFlags::empty() });
        let count = self.count(arguments).unwrap_or(1);
        self.refuse_leftovers(arguments);
        let mut declaration = Declaration {
            span: self.current,
            name,
            kind,
            description,
            stated,
            shape: description.shape(),
            placement,
            heap_type: HeapType::Default,
            state: None,
            initial_layout: self.initial_layout(arguments),
            first: ResourceId::new(self.scenario.resources.len()),
            count,
            is_damaged: false,
        };
        declaration.heap_type = self.scenario.heap_of(&declaration).kind;
        declaration.state = self.initial_state(arguments, &declaration);
        declaration.is_damaged = self.has_fault_here();
        self.scenario.resources.extend(std::iter::repeat_n(id, count as usize));
        self.scenario.declarations.push(declaration);
        Some(())
    }

    fn describe(&mut self, description: &mut Description, key: Key, piece: Piece<'_>) -> Option<()> {
        match key {
            Key::Size if description.is_buffer() => description.size[0] = self.bytes(piece)?,
            Key::Format => description.format = self.format(piece)?,
            Key::Dimension => description.dimension = self.texture_dimension(piece)?,
            Key::Mips => description.mips = self.number(piece)?,
            Key::Array => description.array = self.number(piece)?,
            Key::Samples => description.samples = self.number(piece)?,
            Key::Layout => description.layout = self.numbered::<Layout>(piece, "D3D12_TEXTURE_LAYOUT_", 0)?,
            Key::Alignment => description.alignment = self.bytes(piece)?,
            Key::Flags => description.flags = ResourceFlags::from_bits_retain(self.constants(piece, Family::Flags)?),
            _ => {}
        }
        Some(())
    }

    fn texture_dimension(&mut self, piece: Piece<'_>) -> Option<Dimension> {
        let text = piece.as_str().to_ascii_uppercase();
        let textures = &Dimension::ALL[1..];
        let short = text.trim_start_matches("D3D12_RESOURCE_DIMENSION_").trim_start_matches("TEXTURE");
        let found = textures.iter().copied().find(|dimension| dimension.name() == short);
        found.or_else(|| self.not_among(piece, "", textures.iter().map(|dimension| dimension.name()).collect()))
    }

    /// Without `dimension=`, the number of sides tells the dimension.
    fn texture_size(&mut self, description: &mut Description, arguments: &Arguments<'_, 't>) -> Option<()> {
        let Some(piece) = arguments.option(Key::Size) else {
            if description.dimension == Dimension::Texture1d {
                description.size[1] = 1;
            }
            return Some(());
        };
        let sides = self.extents(piece)?;
        description.size = std::array::from_fn(|axis| sides.get(axis).copied().unwrap_or(1));
        match (arguments.option(Key::Dimension), sides.len()) {
            (None, 3) => description.dimension = Dimension::Texture3d,
            (_, 1) if description.dimension != Dimension::Texture1d => return self.out_of_range(piece, OneSide),
            _ => {}
        }
        Some(())
    }

    fn present_queue(&mut self, piece: Piece<'_>) -> Option<QueueId> {
        let queue = self.gpu_queue(piece)?;
        let is_direct = self.scenario[queue].kind == Some(crate::d3d12::QueueKind::Direct);
        if is_direct { Some(queue) } else { self.out_of_range(piece, PresentQueue) }
    }

    fn placement(&mut self, arguments: &mut Arguments<'_, 't>) -> Option<Placement> {
        let is_reserved = arguments.take_word("reserved");
        let flags =
            arguments.option(Key::HeapFlags).map_or(Some(HeapFlags::empty()), |piece| self.heap_flags(piece))?;
        let offset = arguments.option(Key::Offset).map_or(Some(0), |piece| self.bytes(piece))?;
        let placement = match arguments.option(Key::Heap) {
            _ if is_reserved => Placement::Reserved,
            None => Placement::Committed { kind: HeapType::Default, flags },
            Some(piece) => match piece.name().and_then(|name| self.names.get(Space::Heaps, name.of(self.text))) {
                Some(Named::Heap(heap)) => Placement::Placed { heap, offset },
                _ => Placement::Committed { kind: self.heap_type_or_name(piece)?, flags },
            },
        };
        let (idle_key, fault) = match placement {
            Placement::Reserved if arguments.option(Key::Heap).is_some() => (Key::Heap, ReservedWithHeap),
            Placement::Reserved | Placement::Placed { .. } if !flags.is_empty() => {
                (Key::HeapFlags, HeapFlagsNotCommitted)
            }
            Placement::Reserved | Placement::Committed { .. } if offset > 0 => (Key::Offset, OffsetNotPlaced),
            _ => return Some(placement),
        };
        self.fail::<()>(Finding::new(fault).focus(Focus::Option(idle_key)));
        Some(placement)
    }

    fn heap_type_or_name(&mut self, piece: Piece<'_>) -> Option<HeapType> {
        let text = piece.as_str().to_ascii_uppercase();
        if piece.name().is_none() || text.starts_with(HEAP_TYPE) || HeapType::from_name(&text).is_some() {
            return self.heap_type(piece);
        }
        let types = HeapType::names().map(|name| -> &'t str { name });
        let meant = self.suggestion(piece.span, types.chain(self.names.all(Space::Heaps)));
        self.fail_at(UnknownHeap, piece.span, meant)
    }

    fn count(&mut self, arguments: &Arguments<'_, 't>) -> Option<u32> {
        let piece = arguments.option(Key::Count).or(arguments.option(Key::Buffers));
        let count = piece.map_or(Some(1), |piece| self.number(piece))?;
        match piece {
            Some(piece) if count == 0 => self.out_of_range(piece, ZeroCount),
            Some(piece) if arguments.keyword == Keyword::Swapchain && count > MOST_BACK_BUFFERS => {
                self.out_of_range(piece, TooManyBackBuffers)
            }
            _ if count.saturating_add(self.scenario.resources.len() as u64) > self.limits.resources as u64 => {
                self.reach(Limit::Resources)
            }
            _ => Some(count as u32),
        }
    }

    fn initial_layout(&mut self, arguments: &Arguments<'_, 't>) -> Option<BarrierLayout> {
        let piece = arguments.option(Key::InitialLayout)?;
        if self.scenario.target != Target::Pc {
            self.needs_pc(Key::InitialLayout.name());
            return None;
        }
        if arguments.option(Key::State).is_some() {
            self.fail::<()>(Finding::new(StateAndLayout).focus(Focus::Option(Key::InitialLayout)));
        }
        // The resource is then damaged, so no use is held against this layout.
        self.layout(piece).or(Some(BarrierLayout::Undefined))
    }

    fn initial_state(&mut self, arguments: &Arguments<'_, 't>, declaration: &Declaration) -> Option<State> {
        let description = &declaration.description;
        let is_structure = description.flags.contains(ResourceFlags::RAYTRACING_ACCELERATION_STRUCTURE)
            && description.is_buffer()
            && self.scenario.target == Target::Pc;
        match (arguments.option(Key::State), declaration.heap_type) {
            (Some(piece), _) => self.state(piece),
            (None, _) if arguments.keyword == Keyword::Resource => None,
            (None, HeapType::Upload) => Some(States::generic_read(self.scenario.target).into()),
            (None, HeapType::Readback) => Some(States::COPY_DEST.into()),
            (None, HeapType::Default) if is_structure => Some(States::RAYTRACING_ACCELERATION_STRUCTURE.into()),
            (None, _) => Some(State::COMMON),
        }
    }
}
