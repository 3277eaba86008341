//! Whether the two ends of a copy or a resolve fit each other.

use super::{Part, feedback};
use crate::d3d12::{Feature, ResourceFlags};
use crate::finding::Finding;
use crate::finding::rules::{Counts, Formats, Samples, StateFault, StateFault::*};
use crate::scenario::{Scenario, Stated};

pub struct Transfer<'a> {
    pub scenario: &'a Scenario,
    pub source: Part<'a>,
    pub destination: Part<'a>,
}

impl Transfer<'_> {
    /// The first fault. Its `resource` is the destination.
    #[inline]
    pub fn check_copy(&self, is_region: bool) -> Option<Finding> {
        // Most copies are between alike textures, and so are spared the arithmetic of blocks.
        let outline = |end: &Part<'_>| {
            let description = end.description();
            (description.format.value, description.size, end.subject.subresources.first.mip, end.mips(), end.slices())
        };
        let is_plain =
            !self.source.description().is_multisampled() && !self.destination.description().is_multisampled();
        if is_plain && outline(&self.source) == outline(&self.destination) { None } else { self.copy_fault(is_region) }
    }

    #[inline(never)]
    fn copy_fault(&self, is_region: bool) -> Option<Finding> {
        let size = || if is_region { None } else { self.copy_size() };
        self.copy_samples(is_region).or_else(|| self.copy_format()).or_else(size).map(Finding::new)
    }

    /// Likewise. An end with the wrong number of samples has been reported by itself.
    pub fn check_resolve(&self) -> Option<Finding> {
        let (source, destination) = (self.source.description(), self.destination.description());
        if source.format.is_feedback() {
            return feedback::check_transcode(self.source, self.destination);
        } else if destination.format.is_feedback() {
            return feedback::check_transcode(self.destination, self.source);
        } else if !source.is_multisampled()
            || destination.is_multisampled()
            || self.destination.declaration.is_staging()
        {
            return None;
        }
        if destination.is_buffer() {
            return Some(Finding::new(ResolveIntoBuffer));
        }
        let faults = [self.resolve_format(), self.resolve_size()];
        faults.into_iter().flatten().map(Finding::new).min_by_key(|finding| finding.severity)
    }

    fn formats(&self) -> Formats {
        let [other_format, format] = [self.source, self.destination].map(|end| end.description().format);
        Formats { other: self.source.subject, other_format, format }
    }

    fn both_state(&self, what: Stated) -> bool {
        self.source.declaration.stated.contains(what) && self.destination.declaration.stated.contains(what)
    }

    fn has_comparable_formats(&self) -> bool {
        self.both_state(Stated::FORMAT) && !self.source.is_one_plane() && !self.destination.is_one_plane()
    }

    fn copy_samples(&self, is_region: bool) -> Option<StateFault> {
        let (source, destination) = (self.source.description(), self.destination.description());
        if source.is_multisampled() != destination.is_multisampled() && (source.is_buffer() || destination.is_buffer())
        {
            return Some(CopySamplesWithBuffer);
        }
        if source.samples.max(1) != destination.samples.max(1) {
            let fault = if destination.is_multisampled() { CopyIntoSamples } else { CopyFromSamples };
            let other = self.source.subject;
            return Some(fault(Samples { other, other_samples: source.samples, samples: destination.samples }));
        }
        // Whether a part of a depth texture can be copied depends on the device, whatever its samples.
        let is_depth = (source.flags | destination.flags).contains(ResourceFlags::ALLOW_DEPTH_STENCIL);
        (is_region && source.is_multisampled() && !is_depth).then_some(CopyRegionOfSamples)
    }

    fn copy_format(&self) -> Option<StateFault> {
        let (source, destination) = (self.source.description().format, self.destination.description().format);
        (self.has_comparable_formats() && !source.copies_to(destination)).then(|| CopyFormat(self.formats()))
    }

    fn copy_size(&self) -> Option<StateFault> {
        let (source, destination) = (&self.source, &self.destination);
        let is_sized = self.both_state(Stated::SIZE);
        let other = source.subject;
        if source.description().is_buffer() != destination.description().is_buffer() {
            None
        } else if is_sized && self.sizes_differ() {
            Some(CopySize(destination.sizes_beside(source)))
        } else if (is_sized || self.both_state(Stated::MIPS)) && source.mips() != destination.mips() {
            Some(CopyMips(Counts { other, other_count: source.mips(), count: destination.mips() }))
        } else if (is_sized || self.both_state(Stated::ARRAY)) && source.slices() != destination.slices() {
            Some(CopySlices(Counts { other, other_count: source.slices(), count: destination.slices() }))
        } else {
            None
        }
    }

    /// A compressed block counts as one texel. Where a format is left out, either way of counting will do.
    fn sizes_differ(&self) -> bool {
        let ends = [self.source, self.destination];
        // A chroma plane is smaller than its texture.
        if ends.iter().any(|end| end.is_one_plane() && end.description().format.is_video()) {
            return false;
        }
        let [source, destination] = ends.map(|end| {
            let ([width, height, depth], block) = (end.size(), end.description().format.block_side());
            [width.div_ceil(block), height.div_ceil(block), depth]
        });
        source != destination && (self.both_state(Stated::FORMAT) || self.source.size() != self.destination.size())
    }

    fn resolve_format(&self) -> Option<StateFault> {
        let (source, destination) = (self.source.description().format, self.destination.description().format);
        let is_family = source.group == destination.group;
        let fits =
            is_family && (source.value == destination.value || source.is_typeless() || destination.is_typeless());
        if fits || !self.has_comparable_formats() {
            return None;
        }
        let can_cast = is_family && self.scenario.device.has(Feature::CastingFullyTypedFormat);
        Some(if can_cast { ResolveInFamily(self.formats()) } else { ResolveFormat(self.formats()) })
    }

    fn resolve_size(&self) -> Option<StateFault> {
        let (source, destination) = (self.source.size(), self.destination.size());
        if source == destination || !self.both_state(Stated::SIZE) {
            return None;
        }
        let is_smaller = destination.into_iter().zip(source).any(|(room, needed)| room < needed);
        let fault = if is_smaller { ResolveIntoSmaller } else { ResolveIntoLarger };
        Some(fault(self.destination.sizes_beside(&self.source)))
    }
}
