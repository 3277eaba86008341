//! Whether the values of an enhanced barrier, or an initial layout, suit the resource.

use super::{BarrierCheck, at};
use crate::d3d12::BarrierValue::{self, Access, Layout};
use crate::d3d12::{Accesses, BarrierLayout, BarrierSide, BarrierType, Feature, ResourceFlags, Side, States, Usage};
use crate::finding::rules::ValueFault::*;
use crate::finding::{Finding, Focus};
use crate::scenario::{Declaration, Scenario};
use crate::syntax::Key;

impl BarrierCheck<'_> {
    fn described(&self) -> Option<&Declaration> {
        self.declaration.filter(|declaration| declaration.is_described())
    }

    pub(super) fn may_be_simultaneous(&self) -> bool {
        self.declaration.is_some_and(|declaration| declaration.is_damaged || declaration.description.is_loose())
    }

    pub(super) fn kind(&self) -> Option<Finding> {
        let declaration = self.described()?;
        let fault = match (self.barrier.kind, declaration.description.is_buffer()) {
            (BarrierType::Texture, true) => TextureBarrierOnBuffer,
            (BarrierType::Buffer, false) => BufferBarrierOnTexture,
            _ => return None,
        };
        Some(Finding::new(fault).declared(declaration.span))
    }

    pub(super) fn simultaneous_layout(&self, side: Side, values: BarrierSide) -> Option<Finding> {
        let (declaration, layout) = (self.described()?, values.layout?);
        leaves_common(declaration, layout)
            .then(|| at(side, Layout(layout), SimultaneousLayout).declared(declaration.span))
    }

    pub(super) fn flags(&self, side: Side, values: BarrierSide) -> Option<Finding> {
        let declaration = self.described()?;
        let mut asked = values.access.iter().map(Access).chain(values.layout.map(Layout));
        let finding = asked.find_map(|value| {
            let flag = obstacle(declaration, value)?;
            Some(at(side, value, |_| match flag {
                ResourceFlags::DENY_SHADER_RESOURCE => ValueDenied { value, flag },
                ResourceFlags::RAYTRACING_ACCELERATION_STRUCTURE => StructureNeedsFlag(flag),
                _ => ValueNeedsFlag { value, flag },
            }))
        });
        Some(finding?.declared(declaration.span))
    }

    pub(super) fn accesses_of_resource(&self, side: Side, values: BarrierSide) -> Option<Finding> {
        let (declaration, access) = (self.described()?, values.access - Accesses::NO_ACCESS);
        let refused = access - declaration.possible_accesses();
        let (heap_type, is_buffer) = (declaration.heap_type, declaration.description.is_buffer());
        (!refused.is_empty()).then(|| {
            let finding = at(side, Access(refused), |written| match is_buffer {
                true if declaration.is_staging() => AccessNotForHeap { written, heap_type },
                true => AccessNotForBuffer(written),
                false => AccessNotForTexture(written),
            });
            finding.declared(declaration.span)
        })
    }
}

impl Declaration {
    /// Those that its kind of resource and its heap allow, whatever its flags.
    pub fn possible_accesses(&self) -> Accesses {
        match Accesses::fixed_by(self.heap_type).filter(|_| self.is_staging()) {
            Some(fixed) => fixed,
            None if self.description.is_buffer() => Accesses::all() - Accesses::TEXTURE_ONLY,
            None => Accesses::all() - Accesses::BUFFER_ONLY,
        }
    }

    fn is_meant_as_structure(&self) -> bool {
        self.state == Some(States::RAYTRACING_ACCELERATION_STRUCTURE.into())
            || self.description.flags.contains(ResourceFlags::RAYTRACING_ACCELERATION_STRUCTURE)
    }
}

fn leaves_common(declaration: &Declaration, layout: BarrierLayout) -> bool {
    declaration.description.is_loose() && !matches!(layout, BarrierLayout::Common | BarrierLayout::Undefined)
}

/// The flag that the resource lacks for an access or a layout, or the one that denies it. An access that its kind of
/// resource never has is another rule's.
fn obstacle(declaration: &Declaration, value: BarrierValue) -> Option<ResourceFlags> {
    let accesses = match value {
        Access(access) => access & declaration.possible_accesses(),
        Layout(layout) => layout.purpose(),
        BarrierValue::Sync(_) => return None,
    };
    let mut flags = declaration.description.flags;
    flags.set(ResourceFlags::RAYTRACING_ACCELERATION_STRUCTURE, declaration.is_meant_as_structure());
    let denial = ResourceFlags::DENY_SHADER_RESOURCE;
    let denied = (accesses.contains(Accesses::SHADER_RESOURCE) && flags.contains(denial)).then_some(denial);
    (accesses.required_flags() - flags).iter().next().or(denied)
}

pub fn check_initial_layout(scenario: &Scenario, declaration: &Declaration) -> Option<Finding> {
    let initial = declaration.initial_layout?;
    let layout = Layout(initial);
    let fault = if !scenario.device.has(Feature::EnhancedBarriers) {
        Unsupported(Feature::EnhancedBarriers)
    } else if !declaration.is_described() || initial == BarrierLayout::Undefined {
        return None;
    } else if declaration.description.is_buffer() {
        BufferWithLayout(layout)
    } else if leaves_common(declaration, initial) {
        SimultaneousInLayout(layout)
    } else {
        match obstacle(declaration, layout)? {
            flag @ ResourceFlags::DENY_SHADER_RESOURCE => InitialLayoutDenied { layout, flag },
            flag => InitialLayoutNeedsFlag { layout, flag },
        }
    };
    Some(Finding::new(fault).focus(Focus::Option(Key::InitialLayout)))
}

/// With no state to show it, the way that a buffer was created decides whether it is an acceleration structure.
pub fn check_structure_use(declaration: &Declaration, usage: Usage) -> Option<Finding> {
    let is_wanted = usage.state().filter(|_| declaration.is_described())? == States::RAYTRACING_ACCELERATION_STRUCTURE;
    let fault = match (is_wanted, declaration.is_meant_as_structure()) {
        (true, false) => StructureNeedsFlag(ResourceFlags::RAYTRACING_ACCELERATION_STRUCTURE),
        (false, true) => OtherUseOfStructure,
        _ => return None,
    };
    Some(Finding::new(fault).declared(declaration.span))
}
