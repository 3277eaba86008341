//! Fixes for the declaration of a resource or a heap.

use super::{Proposal, Rewrite};
use crate::d3d12::{Choice, Family, Feature, Format, HeapFlags, KB, Level, ResourceFlags as Flags, Support, Usage};
use crate::finding::rules::*;
use crate::finding::{Finding, Focus, ResourceId, Topic, Value};
use crate::scenario::{Declaration, Placement, Scenario};
use crate::syntax::{Key, Span, print};

enum Change {
    Add(Flags),
    Remove(Flags),
    /// Of the declared heap, or of the one that a committed resource has to itself.
    AddToHeap(HeapFlags),
    RemoveFromHeap(HeapFlags),
    Set(Key, String),
    SetOnHeap(Key, String),
    Unset(Key),
    Enable(Feature, Level),
}

use Change::*;

impl Change {
    /// Flags and places in memory follow from the rest. What the resource holds, and the device, are the user's.
    fn is_automatic(&self, proposal: &Proposal<'_>) -> bool {
        let finding = proposal.finding;
        match self {
            Set(Key::Format, _) => has_default_format(proposal.scenario, finding.statement),
            Remove(flag) if has_rival_flags(finding) => {
                is_meant_for_depth(proposal) == Some(*flag != Flags::ALLOW_DEPTH_STENCIL)
            }
            Set(key, _) | Unset(key) => {
                matches!(key, Key::Alignment | Key::Offset | Key::State) && finding.rule != INITIAL_STATE_IGNORED
            }
            Enable(..) => false,
            // Either the flag or the other key is the slip.
            Remove(_) => {
                ![FORMAT_CANNOT_SERVE_FLAG, LAYOUT_EXCLUDES_FLAG, STAGING_HEAP_EXCLUDES_FLAG].contains(&finding.rule)
            }
            _ => true,
        }
    }
}

fn has_default_format(scenario: &Scenario, declaration: Span) -> bool {
    scenario.reparse(declaration).option(Key::Format).is_none()
}

pub(super) fn has_rival_flags(finding: &Finding) -> bool {
    [DEPTH_WITH_RENDER_TARGET, DEPTH_WITH_UNORDERED_ACCESS].contains(&finding.rule)
}

/// Which of two flags that exclude each other the uses, or else the format, speak for. `None` if neither does.
fn is_meant_for_depth(proposal: &Proposal<'_>) -> Option<bool> {
    let (scenario, resource) = (proposal.scenario, proposal.resource()?);
    let (declaration, format) = (scenario.resources[resource.index()], scenario[resource].description.format);
    let mut uses = scenario.operands.iter().filter(|operand| operand.declaration == declaration);
    let by_use = uses.find_map(|operand| match operand.usage {
        Usage::DepthWrite | Usage::DepthRead => Some(true),
        usage => matches!(usage, Usage::RenderTarget | Usage::Unordered).then_some(false),
    });
    let tells = !format.is_typeless() && !has_default_format(scenario, scenario[resource].span);
    by_use.or(tells.then_some(format.depth_stencil == Support::Yes))
}

/// Whether it is a declaration that has to change.
pub(super) fn is_in_declaration(finding: &Finding) -> bool {
    matches!(finding.rule.topic, Topic::Creation | Topic::Heaps)
        || [STATE_NEEDS_FLAG, UAV_BARRIER_NEEDS_FLAG].contains(&finding.rule)
}

impl Proposal<'_> {
    /// With a format that can serve them, if the present one cannot. A format that the user wrote is theirs to change.
    pub fn add_flags(&mut self, resource: ResourceId, flags: Flags) {
        let (declaration, mut rewrite) = (&self.scenario[resource], Rewrite::new(self.scenario));
        let (name, format) = (("resource", Value::Quote(declaration.name)), declaration.description.format);
        let is_unfit =
            !declaration.description.is_buffer() && !format.is_typeless() && support(format, flags) == Support::No;
        let Some(other) = serving_format(format, flags).filter(|_| is_unfit) else {
            return self.offer("fix/add-flag", &[name], |rewrite| _ = rewrite.add_flags(resource, flags));
        };
        rewrite.add_flags(resource, flags).set_key(declaration.span, Key::Format, other);
        let is_automatic = has_default_format(self.scenario, declaration.span);
        self.add("fix/add-flag-and-format", &[name, ("format", other.into())], rewrite, is_automatic);
    }
}

pub(super) fn offer(proposal: &mut Proposal<'_>) -> Option<()> {
    let (scenario, finding) = (proposal.scenario, proposal.finding);
    let declaration = proposal.resource().map(|resource| &scenario[resource]);
    let (heap, heap_key) = match declaration.map(|declaration| declaration.placement) {
        Some(Placement::Placed { heap, .. }) => (scenario[heap].span, Key::Flags),
        Some(_) => (finding.statement, Key::HeapFlags),
        None => (finding.statement, Key::Flags),
    };
    let mut changes = declaration.map_or(Vec::new(), |declaration| for_resource(proposal, declaration));
    changes.extend(for_heap(finding).into_iter().chain(for_device(finding)));
    for change in changes {
        let (mut rewrite, own) = (Rewrite::new(scenario), finding.statement);
        let (title, value): (_, Value) = match &change {
            Add(flags) => {
                rewrite.change_bits(own, Key::Flags, Family::Flags, flags.bits(), 0);
                ("fix/add", (*flags).into())
            }
            Remove(flags) => {
                rewrite.change_bits(own, Key::Flags, Family::Flags, 0, flags.bits());
                ("fix/remove", (*flags & declaration?.description.flags).into())
            }
            AddToHeap(flags) => {
                rewrite.change_bits(heap, heap_key, Family::HeapFlags, flags.bits().into(), 0);
                ("fix/add-to-heap", (*flags).into())
            }
            RemoveFromHeap(flags) => {
                rewrite.change_bits(heap, heap_key, Family::HeapFlags, 0, flags.bits().into());
                ("fix/remove-from-heap", (*flags).into())
            }
            Set(key, value) | SetOnHeap(key, value) => {
                let is_own = matches!(change, Set(..));
                rewrite.set_key(if is_own { own } else { heap }, *key, value);
                (if is_own { "fix/set" } else { "fix/set-on-heap" }, format!("{}={value}", key.name()).into())
            }
            Unset(key) => {
                rewrite.remove_key(own, *key);
                ("fix/unset", key.name().into())
            }
            Enable(feature, level) => {
                rewrite.set_feature(*feature, *level);
                ("fix/feature", format!("{}={}", feature.name(), feature.spell(*level)).into())
            }
        };
        proposal.add(title, &[("what", value)], rewrite, change.is_automatic(proposal));
    }
    Some(())
}

fn for_resource(proposal: &Proposal<'_>, declaration: &Declaration) -> Vec<Change> {
    let (finding, description) = (proposal.finding, &declaration.description);
    let (rule, named) = (finding.rule, proposal.flags().unwrap_or_default());
    let bytes = |name| if let Some(&Value::Bytes(bytes)) = finding.value(name) { bytes } else { 0 };
    let set = |key, value: &str| Set(key, value.into());
    let depth = Flags::ALLOW_DEPTH_STENCIL;
    let is = |rules: &[_]| rules.contains(&rule);
    match () {
        _ if is(&[DEPTH_WITH_RENDER_TARGET]) => vec![Remove(Flags::ALLOW_RENDER_TARGET), Remove(depth)],
        _ if is(&[DEPTH_WITH_UNORDERED_ACCESS, MSAA_WITH_UNORDERED_ACCESS]) => {
            vec![Remove(Flags::ALLOW_UNORDERED_ACCESS), Remove(depth)]
        }
        _ if is(&[DEPTH_WITH_SIMULTANEOUS_ACCESS, SIMULTANEOUS_FLAG_ON_BUFFER, MSAA_WITH_SIMULTANEOUS_ACCESS]) => {
            vec![Remove(Flags::ALLOW_SIMULTANEOUS_ACCESS)]
        }
        _ if is(&[DEPTH_FLAG_ON_BUFFER]) => vec![Remove(depth)],
        _ if is(&[DENY_WITHOUT_DEPTH]) => vec![Remove(Flags::DENY_SHADER_RESOURCE)],
        _ if is(&[UNDEFINED_FLAG_BITS]) => vec![Remove(description.flags - Flags::all())],
        _ if is(&[FORMAT_CANNOT_SERVE_FLAG]) => serving_format(description.format, named)
            .map(|format| set(Key::Format, format))
            .into_iter()
            .chain([Remove(named)])
            .collect(),
        _ if is(&[STAGING_HEAP_EXCLUDES_FLAG]) => vec![Remove(named), Unset(Key::Heap)],
        _ if is(&[LAYOUT_EXCLUDES_FLAG]) => vec![Remove(named), Unset(Key::Layout)],
        _ if is(&[MSAA_NEEDS_TARGET_FLAG]) => vec![Add(Flags::ALLOW_RENDER_TARGET), Add(depth)],
        _ if is(&[MSAA_SHAPE]) => vec![Unset(Key::Mips), Unset(Key::Samples)],
        _ if is(&[UNSUPPORTED_SAMPLE_COUNT]) => vec![set(Key::Samples, "4"), Unset(Key::Samples)],
        _ if is(&[TOO_MANY_MIPS]) => vec![Set(Key::Mips, description.full_mip_count().to_string())],
        _ if is(&[UNALIGNED_BLOCK_TEXTURE, SUBSAMPLED_SIZE]) => {
            let multiples = [description.format.width_multiple, description.format.height_multiple, 1].map(u64::from);
            let sides = description.size.into_iter().zip(multiples).take(if description.size[2] > 1 { 3 } else { 2 });
            let sides =
                sides.map(|(side, multiple)| side.checked_next_multiple_of(multiple).unwrap_or(side).to_string());
            vec![Set(Key::Size, sides.collect::<Vec<_>>().join("x"))]
        }
        _ if is(&[ROW_MAJOR_TEXTURE, STANDARD_SWIZZLE, UNDEFINED_SWIZZLE]) => vec![Unset(Key::Layout)],
        _ if is(&[RESERVED_RESOURCE]) => vec![set(Key::Layout, "64KB_UNDEFINED_SWIZZLE")],
        _ if is(&[INVALID_ALIGNMENT, SMALL_ALIGNMENT_ON_TARGET, NOT_SMALL_ENOUGH, TIGHT_ALIGNMENT_VALUE]) => {
            vec![Unset(Key::Alignment)]
        }
        _ if is(&[TIGHT_ALIGNMENT_UNSUPPORTED, TIGHT_ALIGNMENT_LAYOUT, TIGHT_ALIGNMENT_IGNORED]) => {
            vec![Remove(Flags::USE_TIGHT_ALIGNMENT)]
        }
        _ if is(&[ACCELERATION_STRUCTURE_FLAG]) => vec![Add(named), Remove(Flags::RAYTRACING_ACCELERATION_STRUCTURE)],
        _ if is(&[ACCELERATION_STRUCTURE_STATE, UNUSUAL_VIDEO_FLAGS]) => vec![Add(named)],
        _ if is(&[STAGING_INITIAL_STATE]) => {
            let needed = finding.state("needed").unwrap_or_default();
            vec![Set(Key::State, proposal.scenario.spell(declaration.first, needed))]
        }
        _ if is(&[INITIAL_STATE_IGNORED]) => vec![Unset(Key::State)],
        _ if is(&[TEXTURE_IN_STAGING_HEAP]) => vec![Unset(Key::Heap)],
        _ if is(&[CROSS_ADAPTER_RESOURCE]) => {
            vec![Add(named), AddToHeap(HeapFlags::SHARED | HeapFlags::SHARED_CROSS_ADAPTER), Remove(named)]
        }
        _ if is(&[MISALIGNED_OFFSET]) => {
            let Placement::Placed { offset, .. } = declaration.placement else { return Vec::new() };
            let aligned = offset.checked_next_multiple_of(bytes("needed").max(256));
            aligned.map(|aligned| Set(Key::Offset, print::bytes(aligned))).into_iter().collect()
        }
        _ if is(&[OUTSIDE_HEAP]) => {
            let size = bytes("offset").saturating_add(bytes("bytes")).checked_next_multiple_of(64 * KB);
            size.map(|size| SetOnHeap(Key::Size, print::bytes(size))).into_iter().collect()
        }
        _ if is(&[MSAA_HEAP_ALIGNMENT]) => vec![SetOnHeap(Key::Alignment, "4MB".into())],
        _ => Vec::new(),
    }
}

fn support(format: &Format, flag: Flags) -> Support {
    match flag {
        Flags::ALLOW_DEPTH_STENCIL => format.depth_stencil,
        Flags::ALLOW_RENDER_TARGET => format.render_target,
        _ => format.typed_uav,
    }
}

/// A format with the same bits that can serve the flag.
fn serving_format(format: &Format, flag: Flags) -> Option<&'static str> {
    let relative =
        Format::all().iter().find(|other| other.group == format.group && support(other, flag) == Support::Yes);
    relative.map(|format| format.name).or((flag == Flags::ALLOW_DEPTH_STENCIL).then_some("D32_FLOAT"))
}

fn for_heap(finding: &Finding) -> Vec<Change> {
    let flags =
        |name| if let Some(&Value::HeapFlags(flags)) = finding.value(name) { flags } else { HeapFlags::empty() };
    let removals = [
        (HEAP_DENIES_RESOURCE, flags("denial")),
        (UNDEFINED_HEAP_FLAG_BITS, flags("bits")),
        (WRITE_WATCH_ON_DEFAULT_HEAP, HeapFlags::ALLOW_WRITE_WATCH),
        (COMMITTED_WITH_CATEGORY, HeapFlags::CATEGORIES),
        (DISPLAY_HEAP, HeapFlags::ALLOW_DISPLAY),
        (SHARED_CPU_HEAP, HeapFlags::SHARED),
        (CROSS_ADAPTER_HEAP, HeapFlags::CATEGORIES),
        (HEAP_CATEGORIES, HeapFlags::CATEGORIES),
    ];
    let removals = removals.into_iter().filter(|(rule, _)| *rule == finding.rule);
    let mut changes: Vec<Change> = removals.map(|(_, flags)| RemoveFromHeap(flags)).collect();
    if finding.rule == HEAP_DENIES_RESOURCE {
        changes.push(RemoveFromHeap(HeapFlags::CATEGORIES));
    } else if finding.rule == CROSS_ADAPTER_HEAP {
        changes.push(AddToHeap(HeapFlags::SHARED));
    } else if finding.rule == HEAP_CATEGORIES {
        changes.extend(HeapFlags::CATEGORIES.iter().map(|allowed| AddToHeap(HeapFlags::CATEGORIES - allowed)));
    } else if finding.rule == INVALID_HEAP_SIZE && finding.focus == Focus::Option(Key::Alignment) {
        changes.push(Unset(Key::Alignment));
    }
    changes
}

fn for_device(finding: &Finding) -> Option<Change> {
    let features = [
        (DEPTH_WITH_UNORDERED_ACCESS, Feature::UavOfDepthStencil),
        (UAV_FEATURE_LEVEL, Feature::FeatureLevel),
        (UNALIGNED_BLOCK_TEXTURE, Feature::UnalignedBlockTextures),
        (MSAA_WITH_UNORDERED_ACCESS, Feature::WriteableMsaaTextures),
        (STANDARD_SWIZZLE, Feature::StandardSwizzle64kb),
        (RESERVED_RESOURCE, Feature::TiledResourcesTier),
        (UNDEFINED_SWIZZLE, Feature::TiledResourcesTier),
        (TIGHT_ALIGNMENT_UNSUPPORTED, Feature::TightAlignmentTier),
        (RAYTRACING_UNSUPPORTED, Feature::RaytracingTier),
        (GPU_UPLOAD_UNSUPPORTED, Feature::GpuUploadHeap),
        (HEAP_CATEGORIES, Feature::ResourceHeapTier),
    ];
    let by_rule = features.into_iter().find(|(rule, _)| *rule == finding.rule).map(|(_, feature)| feature);
    let feature = if finding.case == "old-runtime" { Feature::SdkVersion } else { by_rule? };
    Some(Enable(feature, feature.default_level().max(Level::ON)))
}
