//! What the uses of a `resource` show about it. It is given no more subresources than the text names, and is taken
//! for a texture or a buffer only where a state or use belongs to one of the two.

use rustc_hash::FxHashMap;

use super::Lowering;
use crate::d3d12::{BarrierLayout, BarrierType, Description, ResourceFlags, Shape, State, States, Target, Usage};
use crate::finding::DeclarationId;
use crate::scenario::{Kind, Operand, Scenario, Selector};

#[derive(Clone, Copy, Default)]
struct Seen {
    states: States,
    is_texture: bool,
    is_buffer: bool,
    last_index: u32,
    last: [u32; 3],
}

#[derive(Default)]
pub(super) struct Evidence(FxHashMap<DeclarationId, Seen>);

impl Seen {
    fn add_states(&mut self, states: States, target: Target) {
        // GENERIC_READ holds buffer bits, yet is used on textures too.
        let generic = States::generic_read(target);
        self.states |= if states.contains(generic) { states - generic } else { states };
    }
}

impl Lowering<'_> {
    pub(super) fn note_existing(&mut self, operand: Operand) {
        let mut seen = self.evidence.0.get(&operand.declaration).copied().unwrap_or_default();
        let highest = |expr| self.bounds(expr).1.clamp(0, u32::MAX.into()) as u32;
        match operand.selector {
            Selector::Whole => {}
            Selector::Index(index) => seen.last_index = seen.last_index.max(index),
            Selector::Computed(index) => {
                let selection = self.scenario.selections[index as usize];
                seen.last_index = seen.last_index.max(selection.index.map_or(0, highest));
                for (most, range) in seen.last.iter_mut().zip(selection.axes) {
                    *most = range.map_or(*most, |(first, last)| highest(first).max(highest(last)).max(*most));
                    seen.is_texture |= range.is_some();
                }
            }
        }
        seen.is_texture |= operand.usage == Usage::Present || operand.usage.is_picture();
        seen.add_states(operand.usage.state().unwrap_or_default(), self.scenario.target);
        self.evidence.0.insert(operand.declaration, seen);
    }

    pub(super) fn note_barrier_type(&mut self, kind: BarrierType) {
        for operand in &self.scenario.operands[self.first_operand..] {
            if let Some(seen) = self.evidence.0.get_mut(&operand.declaration) {
                *(if kind == BarrierType::Texture { &mut seen.is_texture } else { &mut seen.is_buffer }) = true;
            }
        }
    }

    pub(super) fn note_barrier_states(&mut self, states: [Option<State>; 2]) {
        if self.evidence.0.is_empty() {
            return;
        }
        for declaration in self.declarations_named_here().collect::<Vec<_>>() {
            if let Some(seen) = self.evidence.0.get_mut(&declaration) {
                states.iter().flatten().for_each(|state| seen.add_states(state.access, self.scenario.target));
            }
        }
    }
}

impl Evidence {
    pub fn describe_existing(&self, scenario: &mut Scenario) {
        let texture_only = States::RENDER_TARGET
            | States::DEPTH
            | States::RESOLVE_DEST
            | States::RESOLVE_SOURCE
            | States::SHADING_RATE_SOURCE;
        for (&id, &(mut seen)) in &self.0 {
            let declaration = &mut scenario.declarations[id.index()];
            seen.add_states(declaration.state.unwrap_or_default().access, scenario.target);
            let limits = [Description::MAX_MIPS, Description::MAX_SLICES, 2];
            let [mips, slices, planes] = std::array::from_fn(|axis| seen.last[axis].min(limits[axis] as u32 - 1) + 1);
            let indices = seen.last_index.min(limits.iter().product::<u64>() as u32 - 1) + 1;
            let slices = slices.max(indices.div_ceil(mips * planes));
            declaration.shape = if seen.is_texture && seen.last != [0; 3] {
                Shape { mips, slices, planes }
            } else {
                Shape { mips: indices, ..Shape::SINGLE }
            };
            let has_layout = declaration.initial_layout.is_some_and(|layout| layout != BarrierLayout::Undefined);
            let is_texture =
                seen.is_texture || has_layout || seen.last_index > 0 || seen.states.intersects(texture_only);
            let is_buffer = !is_texture && (seen.is_buffer || seen.states.intersects(States::BUFFER_ONLY));
            declaration.kind = Kind::Existing { is_ambiguous: !is_texture && !is_buffer };
            if is_buffer {
                declaration.description = Description::buffer();
            }
            declaration.description.flags = seen.states.required_flags() & ResourceFlags::TARGETS;
        }
    }
}
