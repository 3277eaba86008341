//! The rules for creating a resource or a heap.

mod alignment;
mod flags;
mod formats;
mod heaps;
mod initial_state;
mod layouts;
mod placement;

use crate::d3d12::{Description, Device, HeapDescription, HeapFlags, ResourceFlags, State, Target};
use crate::finding::{Fault, Finding, Focus, Rule};
use crate::scenario::{Declaration, Placement, Scenario};
use crate::syntax::Key;

/// One call that creates a resource.
#[derive(Clone, Copy)]
pub struct Creation<'a> {
    pub description: &'a Description,
    pub placement: Placement,
    /// The heap that it is placed in, or its own.
    pub heap: HeapDescription,
    pub state: Option<State>,
    pub device: &'a Device,
    pub target: Target,
}

impl<'a> Creation<'a> {
    pub fn of(scenario: &'a Scenario, declaration: &'a Declaration) -> Self {
        Self {
            description: &declaration.description,
            placement: declaration.placement,
            heap: scenario.heap_of(declaration),
            state: declaration.state,
            device: &scenario.device,
            target: scenario.target,
        }
    }

    /// Every rule that it breaks. The caller adds the statement and the resource.
    pub fn check(&self) -> Vec<Finding> {
        let mut faults = Faults::default();
        self.check_flags(&mut faults);
        self.check_size(&mut faults);
        if !self.description.is_buffer() {
            self.check_format(&mut faults);
            self.check_samples(&mut faults);
        }
        self.check_layout(&mut faults);
        self.check_alignment(&mut faults);
        self.check_placement(&mut faults);
        self.check_initial_state(&mut faults);
        faults.0
    }

    fn has(&self, flags: ResourceFlags) -> bool {
        self.description.flags.intersects(flags)
    }

    fn is_in_cross_adapter_heap(&self) -> bool {
        self.heap.flags.contains(HeapFlags::SHARED_CROSS_ADAPTER)
    }
}

/// Every rule that a `heap` line breaks.
pub fn check_heap(heap: &HeapDescription, device: &Device) -> Vec<Finding> {
    let mut faults = Faults::default();
    heaps::check_any(heap, device, [Key::Type, Key::Flags], &mut faults);
    heaps::check_declared(heap, device, &mut faults);
    faults.0
}

#[derive(Default)]
struct Faults(Vec<Finding>);

impl Faults {
    /// A rule is reported once, at `key`, for the first of its cases that holds.
    fn when(&mut self, key: Key, holds: bool, fault: impl Into<Fault>) {
        if holds {
            let finding = Finding::new(fault).focus(Focus::Option(key));
            if self.0.iter().all(|earlier| earlier.rule != finding.rule) {
                self.0.push(finding);
            }
        }
    }

    /// Only an error counts.
    fn has(&self, rule: Rule) -> bool {
        self.0.iter().any(|finding| finding.rule == rule && finding.is_error())
    }
}
