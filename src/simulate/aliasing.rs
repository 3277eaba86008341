//! Resources that share heap bytes, and targets that start with undefined metadata.

use rustc_hash::FxHashMap;

use super::RangeMap;
use super::context::Context;
use super::enhanced::Enhanced;
use super::mention::{Mention, Ran};
use super::neighbours::ranks;
use crate::d3d12::{HeapFlags, Layout, ResourceFlags, Slots};
use crate::finding::rules::{OrderFault::*, sources};
use crate::finding::{Basis, Finding, ResourceId, Severity};
use crate::scenario::{Declaration, Placement, Scenario};
use crate::schedule::{Dependency, Purpose, Step, Use};
use crate::validate::command::check_alias_barrier;
use crate::validate::{Extent, extents_by_heap};

/// Who last touched, and who last wrote, some bytes of a heap.
#[derive(Clone, Copy, Default, PartialEq)]
struct Bytes {
    access: Option<Mention>,
    write: Option<Mention>,
}

#[derive(Default)]
struct Tenant {
    /// Its heap, and its place among the edges of that heap's resources.
    place: Option<(usize, Slots)>,
    /// Another buffer that covers all of this one.
    cover: Option<ResourceId>,
    /// The last aliasing barrier that named it as the new resource.
    activation: Option<(Mention, Dependency)>,
    /// The last write to its bytes through another resource, and the step of its own last write.
    spoiled: Option<Mention>,
    written_step: u32,
    /// The last use of its bytes through another resource, if that is a twin whose data it may inherit.
    twin: Option<Mention>,
    /// For a target: the step at which each subresource was last initialised.
    initialized: Option<RangeMap<u32>>,
}

pub(super) struct Aliasing {
    heaps: Vec<RangeMap<Bytes>>,
    extents: Vec<Vec<Extent>>,
    tenants: FxHashMap<ResourceId, Tenant>,
}

pub fn needs_initializing(declaration: &Declaration) -> bool {
    let is_zeroed = matches!(declaration.placement, Placement::Committed { flags, .. } if !flags.contains(HeapFlags::CREATE_NOT_ZEROED));
    let description = &declaration.description;
    !is_zeroed
        && declaration.is_described()
        && !description.is_buffer()
        && description.flags.intersects(ResourceFlags::TARGETS)
}

/// Two textures, alike and at one offset, between which data can pass if their states suit.
fn are_twins(scenario: &Scenario, one: ResourceId, other: ResourceId) -> bool {
    let (one, other) = (&scenario[one], &scenario[other]);
    one.placement == other.placement && one.description == other.description && may_inherit_contents(scenario, one)
}

/// Whether a texture's bytes have an arrangement that another resource can rely on.
pub fn may_inherit_contents(scenario: &Scenario, declaration: &Declaration) -> bool {
    let description = &declaration.description;
    let has_fixed_layout = description.layout != Layout::Unknown || is_in_shared_heap(scenario, declaration);
    !description.is_buffer() && (description.is_loose() || has_fixed_layout)
}

fn is_in_shared_heap(scenario: &Scenario, declaration: &Declaration) -> bool {
    scenario.heap_of(declaration).flags.contains(HeapFlags::SHARED)
}

impl Aliasing {
    pub fn new(scenario: &Scenario) -> Self {
        let mut tenants: FxHashMap<ResourceId, Tenant> = FxHashMap::default();
        for declaration in scenario.declarations.iter().filter(|declaration| needs_initializing(declaration)) {
            for resource in declaration.resources() {
                tenants.entry(resource).or_default().initialized = Some(RangeMap::new(declaration.shape.count(), 0));
            }
        }
        let (extents, mut heaps) = (extents_by_heap(scenario), Vec::new());
        for (heap, extents) in extents.iter().enumerate() {
            let (ranks, count) = ranks(extents);
            for (extent, place) in extents.iter().zip(ranks) {
                tenants.entry(extent.resource).or_default().place = Some((heap, place));
            }
            heaps.push(RangeMap::new(count, Bytes::default()));
            let mut furthest: Option<&Extent> = None;
            for extent in extents.iter().filter(|extent| scenario[extent.resource].description.is_buffer()) {
                let Some(cover) = furthest.filter(|furthest| furthest.end >= extent.end) else {
                    furthest = Some(extent);
                    continue;
                };
                tenants.entry(extent.resource).or_default().cover = Some(cover.resource);
                if (cover.start, cover.end) == (extent.start, extent.end) {
                    tenants.entry(cover.resource).or_default().cover.get_or_insert(extent.resource);
                }
            }
        }
        Self { heaps, extents, tenants }
    }

    pub fn order(&mut self, scenario: &Scenario, step: &Step<'_>, used: &Use, dependency: Dependency) {
        if dependency.serves(Purpose::Aliasing)
            && check_alias_barrier(&scenario[used.resource]).is_none()
            && let Some(tenant) = self.tenants.get_mut(&used.resource)
        {
            tenant.activation = Some((Mention::of(step, used), dependency));
        }
    }

    #[inline]
    pub fn tracks_any(&self) -> bool {
        !self.tenants.is_empty()
    }

    /// After a barrier that is in error, and may have been meant to discard.
    pub fn assume_initialized(&mut self, context: &Context<'_>, step: &Step<'_>, used: &Use) {
        if let Some(initialized) = self.tenants.get_mut(&used.resource).and_then(|tenant| tenant.initialized.as_mut()) {
            context.slots(used).for_each(|slots| _ = initialized.set(slots, &step.number));
        }
    }

    /// `global` are the dependencies that reached every resource. Where `enhanced` judges either of two resources, it
    /// also judges their order.
    #[inline(never)]
    pub fn access(
        &mut self,
        context: &mut Context<'_>,
        step: &Step<'_>,
        used: &Use,
        initializes: bool,
        global: &[Ran],
        enhanced: Option<&Enhanced>,
    ) {
        let Some(tenant) = self.tenants.get_mut(&used.resource) else { return };
        let (scenario, now) = (context.scenario, Mention::of(step, used));
        let blame = |fault, label, cause: Mention| cause.blame(fault, label, scenario);
        let named = tenant.activation.map(|(barrier, dependency)| (barrier.step, dependency));
        let is_unordered = |old: &Mention| {
            enhanced.is_none_or(|enhanced| !enhanced.judges(old.resource) && !enhanced.judges(used.resource))
                && ![named.as_slice(), global].iter().any(|ran| old.precedes(&now, ran, Purpose::Aliasing, scenario))
        };
        let (mut unordered, mut racing) = (None, None);
        if let Some((heap, place)) = tenant.place.clone() {
            let is_foreign = |event: &Mention| event.resource != used.resource;
            let is_kin = |event: &Mention| !is_foreign(event) || are_twins(scenario, used.resource, event.resource);
            let (mut visitor, mut is_intact) = (None, true);
            let work = self.heaps[heap].update(place, |_, bytes| {
                if let Some(access) = bytes.access.filter(is_foreign) {
                    visitor = Some(access);
                    is_intact &= is_kin(&access) && bytes.write.as_ref().is_some_and(is_kin);
                }
                unordered = unordered.or(bytes.access.filter(is_foreign).filter(is_unordered));
                let rival = if used.usage.writes() { bytes.access } else { bytes.write };
                racing = racing.or(rival.filter(is_foreign).filter(|rival| rival.races_with(step)));
                tenant.spoiled = latest(tenant.spoiled, bytes.write.filter(is_foreign));
                *bytes = Bytes { access: Some(now), write: if used.usage.writes() { Some(now) } else { bytes.write } };
            });
            context.reporter.spend(work);
            if visitor.is_some() {
                tenant.twin = visitor.filter(|_| is_intact);
            }
        }
        let taken_back = latest(tenant.spoiled, tenant.activation.map(|(barrier, _)| barrier));
        let mut uninitialized = None;
        if let Some(initialized) = &mut tenant.initialized {
            for slots in context.slots(used) {
                let spent = initialized.update(slots, |slots, since| {
                    if *since <= taken_back.map_or(0, |event| event.step) {
                        uninitialized = uninitialized.take().or(Some((slots, *since > 0)));
                        *since = step.number;
                    }
                });
                context.reporter.spend(spent);
            }
        }
        let lost = tenant.spoiled.filter(|write| write.step > tenant.written_step);
        if used.usage.writes() || lost.is_some() {
            tenant.written_step = step.number;
        }

        if let Some(access) = unordered {
            context.fault(step, used, blame(MissingAliasingBarrier(access.resource), "related/last-use", access));
        }
        if let Some(rival) = racing.filter(|_| !scenario.is_damaged) {
            let fault = AliasedQueueRace { other: rival.resource, other_queue: rival.timeline };
            context.fault(step, used, blame(fault, "related/racing", rival));
        }
        let uninitialized = uninitialized.filter(|_| !(initializes && used.usage.writes()));
        let lost = lost.filter(|_| !used.usage.writes() && unordered.or(racing).is_none());
        if let Some(twin) = tenant.twin.filter(|_| uninitialized.is_some() || lost.is_some()) {
            let declaration = &scenario[used.resource];
            let surely_inherits = declaration.description.is_loose() && is_in_shared_heap(scenario, declaration);
            if !surely_inherits {
                context.fault(step, used, blame(ContentsOfTwin(twin.resource), "related/last-use", twin));
            }
        } else if let Some((slots, was_initialized)) = uninitialized {
            let mut finding = match taken_back.filter(|_| was_initialized) {
                Some(event) => blame(NotInitializedAgain, "related/memory-taken", event),
                None => Finding::new(NeverInitialized).declared(scenario[used.resource].span),
            };
            if matches!(scenario[used.resource].placement, Placement::Committed { .. }) {
                (finding.basis, finding.source) = (Basis::Observed, &sources::NRI_130);
            }
            context.fault_in(step, used, slots, finding);
        } else if let Some(write) = lost {
            context.fault(step, used, blame(ContentsLost(write.resource), "related/memory-taken", write));
        }
    }

    #[inline(never)]
    pub fn check_address(
        &self,
        context: &mut Context<'_>,
        step: &Step<'_>,
        used: &Use,
        is_live: &dyn Fn(ResourceId) -> bool,
    ) {
        let Some(tenant) = self.tenants.get(&used.resource).filter(|_| used.usage.is_bound_by_address()) else {
            return;
        };
        let (Some(likeliest), Some((heap, _))) = (tenant.cover, &tenant.place) else { return };
        let (scenario, extents) = (context.scenario, &self.extents[*heap]);
        let search = || {
            context.reporter.spend(extents.len() / 4);
            let own = extents.iter().find(|extent| extent.resource == used.resource)?;
            let covers =
                |other: &&Extent| other.resource != own.resource && other.start <= own.start && other.end >= own.end;
            extents
                .iter()
                .filter(covers)
                .map(|other| other.resource)
                .find(|&other| is_live(other) && scenario[other].description.is_buffer())
        };
        if let Some(cover) = Some(likeliest).filter(|&cover| is_live(cover)).or_else(search) {
            let severity = if tenant.activation.is_some() { Severity::Advice } else { Severity::Warning };
            let finding = Finding::new(AmbiguousBufferAddress(cover)).severity(severity);
            context.fault(step, used, finding.declared(scenario[cover].span));
        }
    }
}

fn latest(first: Option<Mention>, second: Option<Mention>) -> Option<Mention> {
    first.into_iter().chain(second).max_by_key(|event| event.step)
}
