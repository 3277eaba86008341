//! Hands a composition to the checks of `validate`. No rule lives here.

use super::preserve::{metadata_of, suitable_target};
use super::{Composition, Field, Resource};
use crate::d3d12::{Family, GdsTransfer, HeapFlags, ResourceFlags, States, Surface, Target};
use crate::finding::rules::StateFault::{RateImageState, TextureInBufferState};
use crate::finding::{Finding, Limits, Phrase, Reporter, Severity};
use crate::scenario::Scenario;
use crate::sort;
use crate::validate::creation::{Creation, check_heap};
use crate::validate::{compression, gds, states};

const BUFFER_FLAGS: ResourceFlags = ResourceFlags::RAYTRACING_ACCELERATION_STRUCTURE
    .union(ResourceFlags::ALLOW_INDIRECT_BUFFER)
    .union(ResourceFlags::PREFER_INDIRECT_BUFFER);

/// Something, and the rules that it breaks.
type Judged<T> = (T, Vec<Finding>);

#[derive(Default)]
pub(super) struct Heap {
    pub declaration: String,
    /// The key of a few words on its kind.
    pub summary: &'static str,
}

/// The worst severity among findings, if it is more than advice.
pub(super) fn worst_severity(findings: &[Finding]) -> Option<Severity> {
    findings.iter().map(|finding| finding.severity).min().filter(|&worst| worst != Severity::Advice)
}

/// Orders sets of findings, best first.
pub(super) fn weight(findings: &[Finding]) -> [usize; 2] {
    [Severity::Error, Severity::Warning]
        .map(|severity| findings.iter().filter(|each| each.severity == severity).count())
}

impl Composition {
    /// Every rule that the value breaks, worst first.
    pub fn findings(&self) -> Vec<Finding> {
        let mut findings = match self.family {
            Family::States => self.check_state(),
            Family::Flags => self.judged_resource().1,
            Family::HeapFlags => self.judged_heap().1,
            Family::Gds => self.check_gds(),
            Family::Sync | Family::Access => Vec::from_iter(self.check_mask()),
            Family::Layout => self.check_layout(),
        };
        sort::by_key(&mut findings, |finding| finding.severity);
        findings.into_iter().map(|finding| finding.about(Phrase("the-resource"))).collect()
    }

    /// The resource that the flags are judged on: the one chosen, or else an everyday one that suits them.
    pub fn resource(&self) -> Resource {
        self.judged_resource().0
    }

    pub fn is_resource_chosen(&self) -> bool {
        self.resource.is_some()
    }

    pub fn flags(&self) -> ResourceFlags {
        ResourceFlags::from_bits_retain(self.value())
    }

    fn judged_resource(&self) -> Judged<Resource> {
        let options = self.flag_option();
        let judge = |resource: Resource| (resource, self.check_declaration(&resource, &options));
        if let Some(chosen) = self.resource {
            return judge(chosen);
        }
        // A buffer comes up only when asked for: it takes flags that mean nothing to it, which would hide a fault.
        let likeliest = if self.flags().contains(ResourceFlags::ALLOW_DEPTH_STENCIL) {
            Surface::Depth
        } else if self.flags().intersects(BUFFER_FLAGS) {
            Surface::Buffer
        } else {
            Surface::Color
        };
        best(&mut Resource::candidates(self.on.unwrap_or(likeliest)).into_iter().map(judge))
    }

    fn flag_option(&self) -> String {
        ["flags=", &self.flags().spell()].concat()
    }

    /// The console and the capabilities that would give another verdict if they were different, with their values.
    pub(super) fn deciding_settings(&self) -> Vec<(Field, &'static str)> {
        let (device, target, declaration) = match self.family {
            Family::Flags => {
                let resource = self.resource();
                (resource, self.target, resource.declaration("subject", &self.flag_option()))
            }
            Family::HeapFlags => (Resource::default(), Target::Pc, self.judged_heap().0.declaration),
            Family::States | Family::Gds | Family::Sync | Family::Access | Family::Layout => return Vec::new(),
        };
        let outcome = |device: Resource| worst_severity(&check_declarations(device.settings(target) + &declaration));
        let now = outcome(device);
        let decides = |&field: &Field| {
            let differs = |value| value != device.get(field) && outcome(device.set(field, value)) != now;
            field.is_of_device() && field.extremes().into_iter().any(differs)
        };
        device.fields(target).filter(decides).map(|field| (field, device.get(field))).collect()
    }

    fn check_declaration(&self, resource: &Resource, options: &str) -> Vec<Finding> {
        check_declarations(resource.settings(self.target) + &resource.declaration("subject", options))
    }

    /// Heap flags are valid if some heap can have them.
    pub(super) fn judged_heap(&self) -> Judged<Heap> {
        let flags = HeapFlags::from_bits_retain(self.value() as u32).spell();
        let kinds = [
            ("heap memory flags=", "summary/heap"),
            ("heap memory type=UPLOAD flags=", "summary/upload-heap"),
            ("texture subject heap_flags=", "summary/committed-heap"),
        ];
        best(&mut kinds.into_iter().map(|(start, summary)| {
            let declaration = [start, &flags, "\n"].concat();
            (Heap { declaration: declaration.clone(), summary }, check_declarations(declaration))
        }))
    }

    fn check_state(&self) -> Vec<Finding> {
        let state = self.state();
        let mut findings = Vec::from_iter(states::check_bits(state.access, self.target));
        findings.extend(states::check_combination(state.access & States::defined_on(self.target)));
        if let Some(surface) = self.on.filter(|_| findings.is_empty()) {
            findings.extend(self.check_suitability(state.access, surface).or_else(|| check_use(state.access, surface)));
        }
        if !state.preserve.is_empty() {
            let (surface, is_sound) = (self.judged_surface(), findings.is_empty());
            let effect = || {
                let target = is_sound.then(|| suitable_target(state, surface))?;
                compression::check_effect(state, metadata_of(&target))
            };
            findings.extend(compression::check_value(state, &self.reading.named, surface).or_else(effect));
        }
        findings
    }

    /// The kind of resource that a state is judged on. One that is only guessed must not bring a fault of its own.
    pub(super) fn judged_surface(&self) -> Surface {
        let access = self.state().access;
        let fits =
            |&surface: &Surface| !access.is_valid_combination() || self.check_suitability(access, surface).is_none();
        self.on.or_else(|| self.surface().filter(fits)).unwrap_or_default()
    }

    /// Whether this kind of resource can be created with the flags that the state needs.
    fn check_suitability(&self, access: States, surface: Surface) -> Option<Finding> {
        let asked = access.required_flags();
        if asked.is_empty() {
            return None;
        }
        let flags = if surface == Surface::Depth { asked | ResourceFlags::ALLOW_DEPTH_STENCIL } else { asked };
        let options = format!("flags={} state={}", flags.spell(), access.bits());
        self.check_declaration(&Resource::usual(surface), &options).into_iter().find(Finding::is_error)
    }

    /// An operation is valid if either call takes it.
    fn check_gds(&self) -> Vec<Finding> {
        let value = self.gds_value();
        let transfer = if value.suits(GdsTransfer::Read) { GdsTransfer::Read } else { GdsTransfer::Write };
        let spelling = gds::check_spelling(&self.reading.named, value);
        gds::check_operation(value, transfer).into_iter().chain(spelling).collect()
    }
}

/// The first state of a value that is of no use at all on this kind of resource. Beside one that is, such a state does
/// no harm: textures are often put in `GENERIC_READ`.
pub(super) fn useless_state(access: States, surface: Surface) -> Option<States> {
    let useless = match surface {
        Surface::Color => States::BUFFER_ONLY,
        Surface::Depth => States::BUFFER_ONLY | States::SHADING_RATE_SOURCE,
        Surface::Buffer => States::SHADING_RATE_SOURCE,
    };
    access.iter().next().filter(|_| useless.contains(access))
}

/// What any use in such a state would draw.
fn check_use(access: States, surface: Surface) -> Option<Finding> {
    let state = useless_state(access, surface)?;
    let fault = if state == States::SHADING_RATE_SOURCE { RateImageState } else { TextureInBufferState };
    Some(Finding::new(fault(state)))
}

fn check_declarations(text: String) -> Vec<Finding> {
    let scenario = Scenario::read(text, &mut Reporter::new(Limits::BROWSER));
    let heaps = scenario.heaps.iter().flat_map(|heap| check_heap(&heap.description, &scenario.device));
    let mut findings: Vec<Finding> = heaps.collect();
    for declaration in &scenario.declarations {
        findings.extend(Creation::of(&scenario, declaration).check());
        findings.extend(compression::check_flags(&declaration.description, scenario.console));
    }
    findings
}

/// The first with the fewest faults.
fn best<T: Default>(judged: &mut dyn Iterator<Item = Judged<T>>) -> Judged<T> {
    let mut best = judged.next().unwrap_or_default();
    while worst_severity(&best.1).is_some()
        && let Some(next) = judged.next()
    {
        if weight(&next.1) < weight(&best.1) {
            best = next;
        }
    }
    best
}
