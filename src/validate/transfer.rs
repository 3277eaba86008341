//! Whether the two ends of a copy or a resolve fit each other.

use super::Part;
use crate::d3d12::{Feature, ResourceFlags, spell_size};
use crate::finding::rules::{self, sources};
use crate::finding::{Basis, Finding, Severity, Value};
use crate::scenario::{Scenario, Stated};

pub struct Transfer<'a> {
    pub scenario: &'a Scenario,
    pub source: Part<'a>,
    pub destination: Part<'a>,
}

impl Transfer<'_> {
    /// The first fault. Its `resource` is the destination.
    pub fn check_copy(&self, is_region: bool) -> Option<Finding> {
        let size = || if is_region { None } else { self.copy_size() };
        let finding = self.copy_samples(is_region).or_else(|| self.copy_format()).or_else(size)?;
        Some(self.describe(finding))
    }

    /// Likewise. An end with the wrong number of samples has been reported by itself.
    pub fn check_resolve(&self) -> Option<Finding> {
        let (source, destination) = (self.source.description(), self.destination.description());
        if !source.is_multisampled() || destination.is_multisampled() || self.destination.declaration.is_staging() {
            return None;
        }
        if destination.is_buffer() {
            return Some(self.describe(Finding::new(rules::RESOLVE_MISMATCH).case("buffer").ids(&[948])));
        }
        let faults = [self.resolve_format(), self.resolve_size()];
        Some(self.describe(faults.into_iter().flatten().min_by_key(|finding| finding.severity)?))
    }

    fn describe(&self, finding: Finding) -> Finding {
        let (source, destination) = (self.source.description(), self.destination.description());
        let size = |part: &Part<'_>| match part.description().is_buffer() {
            true => Value::Bytes(part.description().size[0]),
            false => spell_size(part.size()).into(),
        };
        finding
            .with("other", self.source.subject)
            .with("other_format", source.format.name)
            .with("other_samples", source.samples)
            .with("other_size", size(&self.source))
            .with("format", destination.format.name)
            .with("samples", destination.samples)
            .with("size", size(&self.destination))
    }

    fn both_state(&self, what: Stated) -> bool {
        self.source.declaration.stated.contains(what) && self.destination.declaration.stated.contains(what)
    }

    fn has_comparable_formats(&self) -> bool {
        self.both_state(Stated::FORMAT) && !self.source.is_one_plane() && !self.destination.is_one_plane()
    }

    fn copy_samples(&self, is_region: bool) -> Option<Finding> {
        let (source, destination) = (self.source.description(), self.destination.description());
        if source.is_multisampled() != destination.is_multisampled() && (source.is_buffer() || destination.is_buffer())
        {
            return Some(Finding::new(rules::COPY_SAMPLE_COUNT).case("buffer"));
        }
        if source.samples.max(1) != destination.samples.max(1) {
            let case = if destination.is_multisampled() { "multisampled" } else { "" };
            return Some(Finding::new(rules::COPY_SAMPLE_COUNT).case(case));
        }
        // Whether a part of a depth texture can be copied depends on the device, whatever its samples.
        let is_depth = (source.flags | destination.flags).contains(ResourceFlags::ALLOW_DEPTH_STENCIL);
        (is_region && source.is_multisampled() && !is_depth).then(|| {
            Finding::new(rules::COPY_SAMPLE_COUNT)
                .case("region")
                .ids(&[])
                .cite(Basis::Documented, &sources::COPY_REGION)
        })
    }

    fn copy_format(&self) -> Option<Finding> {
        let (source, destination) = (self.source.description().format, self.destination.description().format);
        (self.has_comparable_formats() && !source.copies_to(destination)).then(|| Finding::new(rules::COPY_FORMAT))
    }

    fn copy_size(&self) -> Option<Finding> {
        let (source, destination) = (&self.source, &self.destination);
        let is_sized = self.both_state(Stated::SIZE);
        let differs = |case, count: u32, other_count: u32| {
            Finding::new(rules::COPY_SIZE).case(case).with("count", count).with("other_count", other_count)
        };
        if source.description().is_buffer() != destination.description().is_buffer() {
            None
        } else if is_sized && self.sizes_differ() {
            Some(Finding::new(rules::COPY_SIZE))
        } else if (is_sized || self.both_state(Stated::MIPS)) && source.mips() != destination.mips() {
            Some(differs("mips", destination.mips(), source.mips()))
        } else if (is_sized || self.both_state(Stated::ARRAY)) && source.slices() != destination.slices() {
            Some(differs("slices", destination.slices(), source.slices()))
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

    fn resolve_format(&self) -> Option<Finding> {
        let (source, destination) = (self.source.description().format, self.destination.description().format);
        let is_family = source.group == destination.group;
        let fits =
            is_family && (source.value == destination.value || source.is_typeless() || destination.is_typeless());
        if fits || !self.has_comparable_formats() {
            return None;
        }
        let finding = Finding::new(rules::RESOLVE_MISMATCH).ids(&[878]);
        Some(if is_family && self.scenario.device.has(Feature::CastingFullyTypedFormat) {
            finding.case("family").severity(Severity::Warning).cite(Basis::Observed, &sources::VKD3D_RESOLVE)
        } else {
            finding
        })
    }

    fn resolve_size(&self) -> Option<Finding> {
        let (source, destination) = (self.source.size(), self.destination.size());
        if source == destination || !self.both_state(Stated::SIZE) {
            return None;
        }
        let finding = Finding::new(rules::RESOLVE_MISMATCH).ids(&[879]);
        let is_smaller = destination.into_iter().zip(source).any(|(room, needed)| room < needed);
        Some(if is_smaller { finding.case("smaller") } else { finding.case("larger").severity(Severity::Warning) })
    }
}
