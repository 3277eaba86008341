//! The rules for creating a resource or a heap.

mod alignment;
mod flags;
mod formats;
mod heaps;
mod initial_state;
mod layouts;
mod placement;

use crate::d3d12::{
    Choice, Description, Device, HeapDescription, HeapFlags, ResourceFlags, State, Support, Target, spell_size,
};
use crate::finding::rules::sources;
use crate::finding::{Basis, Finding, Focus, Rule, Severity, Source, Value};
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

    /// Every rule that it breaks. The caller adds the statement and the `resource` argument.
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
        faults.0.into_iter().map(|finding| self.describe(describe_heap(finding, &self.heap))).collect()
    }

    fn describe(&self, finding: Finding) -> Finding {
        let description = self.description;
        finding
            .with("format", description.format.name)
            .with("size", spell_size(description.size))
            .with("dimension", description.dimension.name())
            .with("mips", description.mips)
            .with("samples", description.samples)
            .with("layout", description.layout.name())
            .with("alignment", Value::Bytes(description.alignment))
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
    faults.0.into_iter().map(|finding| describe_heap(finding, heap)).collect()
}

fn describe_heap(finding: Finding, heap: &HeapDescription) -> Finding {
    finding.with("heap_type", heap.kind.name()).with("heap_size", Value::Bytes(heap.size))
}

#[derive(Default)]
struct Faults(Vec<Finding>);

impl Faults {
    /// Reports a rule once, at `key`, in the first of its cases that holds.
    fn first(&mut self, rule: Rule, key: Key, cases: &[(bool, &'static str)]) -> Added<'_> {
        let Some(&(_, case)) = cases.iter().find(|case| case.0).filter(|_| !self.has(rule)) else { return Added(None) };
        self.0.push(Finding::new(rule).case(case).focus(Focus::Option(key)));
        Added(self.0.last_mut())
    }

    fn when(&mut self, rule: Rule, key: Key, holds: bool) -> Added<'_> {
        self.first(rule, key, &[(holds, "")])
    }

    /// An error without support, and a warning where it depends on the device.
    fn unless_supported(&mut self, rule: Rule, key: Key, support: Support) -> Added<'_> {
        let added = self.first(rule, key, &[(support == Support::No, ""), (support == Support::Optional, "optional")]);
        if support == Support::Optional { added.severity(Severity::Warning) } else { added }
    }

    fn has(&self, rule: Rule) -> bool {
        self.0.iter().any(|finding| finding.rule == rule && finding.is_error())
    }
}

/// The finding that was just added, if one was.
struct Added<'a>(Option<&'a mut Finding>);

impl Added<'_> {
    fn change(mut self, change: impl FnOnce(&mut Finding)) -> Self {
        if let Some(finding) = &mut self.0 {
            change(finding);
        }
        self
    }

    fn with(self, name: &'static str, value: impl Into<Value>) -> Self {
        self.change(|finding| finding.values.push((name, value.into())))
    }

    fn severity(self, severity: Severity) -> Self {
        self.change(|finding| finding.severity = severity)
    }

    fn ids(self, ids: &'static [u16]) -> Self {
        self.change(|finding| finding.d3d12_ids = ids)
    }

    fn cite(self, basis: Basis, source: &'static Source) -> Self {
        self.change(|finding| (finding.basis, finding.source) = (basis, source))
    }

    fn assumed(self) -> Self {
        self.cite(Basis::Assumed, &sources::OURS)
    }
}
