//! Fixes for the declaration of a resource or a heap.

use super::Proposal;
use crate::d3d12::{
    Choice, Description, Family, Feature, Format, HeapFlags, KB, Level, ResourceFlags as Flags, Support, Usage,
    spell_size,
};
use crate::finding::rules::{CreationFault::*, HeapFault::*, *};
use crate::finding::{Fault, Finding, ResourceId, Topic, Value};
use crate::scenario::{Placement, Scenario};
use crate::syntax::{Key, Span, print};

#[derive(Clone, Copy)]
enum DeclarationEdit<'a> {
    Add(Flags),
    Remove(Flags),
    /// Of the declared heap, or of the one that a committed resource has to itself.
    AddToHeap(HeapFlags),
    RemoveFromHeap(HeapFlags),
    Set(Key, &'a str),
    SetOnHeap(Key, &'a str),
    Unset(Key),
    Enable(Feature),
}

use DeclarationEdit::*;

impl DeclarationEdit<'_> {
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
        || matches!(finding.fault, Fault::Command(CommandFault::FeedbackNeedsFlag(_)))
        || [STATE_NEEDS_FLAG, UAV_BARRIER_NEEDS_FLAG].contains(&finding.rule)
}

impl Proposal<'_> {
    /// With a format that can serve them, if the present one cannot. A format that the user wrote is theirs to change.
    pub fn add_flags(&mut self, resource: ResourceId, flags: Flags) {
        let declaration = &self.scenario[resource];
        let (name, format) = (("resource", Value::Quote(declaration.name)), declaration.description.format);
        let is_unfit =
            !declaration.description.is_buffer() && !format.is_typeless() && support(format, flags) == Support::No;
        if let Some(other) = serving_format(format, flags).filter(|_| is_unfit) {
            let is_automatic = has_default_format(self.scenario, declaration.span);
            let rewrite = self.add("fix/add-flag-and-format", &[name, ("format", other.into())], is_automatic);
            rewrite.add_flags(resource, flags).set_key(declaration.span, Key::Format, other);
        } else {
            self.offer("fix/add-flag", &[name]).add_flags(resource, flags);
        }
    }
}

fn offer(proposal: &mut Proposal<'_>, changes: &[DeclarationEdit<'_>]) -> Option<()> {
    let (scenario, finding) = (proposal.scenario, proposal.finding);
    let declaration = proposal.resource().map(|resource| &scenario[resource]);
    let (heap, heap_key) = match declaration.map(|declaration| declaration.placement) {
        Some(Placement::Placed { heap, .. }) => (scenario[heap].span, Key::Flags),
        Some(_) => (finding.statement, Key::HeapFlags),
        None => (finding.statement, Key::Flags),
    };
    let enabled = |feature: Feature| feature.default_level().max(Level::ON);
    for change in changes {
        let (own, is_automatic) = (finding.statement, change.is_automatic(proposal));
        let (title, what): (_, Value) = match *change {
            Add(flags) => ("fix/add", flags.into()),
            Remove(flags) => ("fix/remove", (flags & declaration?.description.flags).into()),
            AddToHeap(flags) => ("fix/add-to-heap", flags.into()),
            RemoveFromHeap(flags) => ("fix/remove-from-heap", flags.into()),
            Set(key, value) => ("fix/set", print::option(key.name(), value).into()),
            SetOnHeap(key, value) => ("fix/set-on-heap", print::option(key.name(), value).into()),
            Unset(key) => ("fix/unset", key.into()),
            Enable(feature) => ("fix/feature", print::option(feature.name(), &feature.spell(enabled(feature))).into()),
        };
        let rewrite = proposal.add(title, &[("what", what)], is_automatic);
        match *change {
            Add(flags) => rewrite.change_bits(own, Key::Flags, Family::Flags, flags.bits(), 0),
            Remove(flags) => rewrite.change_bits(own, Key::Flags, Family::Flags, 0, flags.bits()),
            AddToHeap(flags) => rewrite.change_bits(heap, heap_key, Family::HeapFlags, flags.bits().into(), 0),
            RemoveFromHeap(flags) => rewrite.change_bits(heap, heap_key, Family::HeapFlags, 0, flags.bits().into()),
            Set(key, value) => rewrite.set_key(own, key, value),
            SetOnHeap(key, value) => rewrite.set_key(heap, key, value),
            Unset(key) => rewrite.remove_key(own, key),
            Enable(feature) => rewrite.set_feature(feature, enabled(feature)),
        };
    }
    Some(())
}

pub(super) fn offer_for_resource(proposal: &mut Proposal<'_>, fault: &CreationFault) -> Option<()> {
    const DEPTH: Flags = Flags::ALLOW_DEPTH_STENCIL;
    const UAV: Flags = Flags::ALLOW_UNORDERED_ACCESS;
    const STRUCTURE: Flags = Flags::RAYTRACING_ACCELERATION_STRUCTURE;
    const TIGHT: Flags = Flags::USE_TIGHT_ALIGNMENT;
    let (scenario, resource) = (proposal.scenario, proposal.resource()?);
    let description = &scenario[resource].description;
    let changes: &[DeclarationEdit<'_>] = match *fault {
        DepthWithRenderTarget => &[Remove(Flags::ALLOW_RENDER_TARGET), Remove(DEPTH)],
        DepthWithUav => &[Remove(UAV), Remove(DEPTH), Enable(Feature::UavOfDepthStencil)],
        MsaaDepthWithUav(_) | DepthFormatWithUav(_) => &[Remove(UAV), Remove(DEPTH)],
        MsaaWithUav | UnportableMsaaWithUav => &[Remove(UAV), Enable(Feature::WriteableMsaaTextures)],
        DepthWithSimultaneousAccess | SimultaneousFlagOnBuffer | MsaaWithSimultaneousAccess => {
            &[Remove(Flags::ALLOW_SIMULTANEOUS_ACCESS)]
        }
        DepthFlagOnBuffer => &[Remove(DEPTH)],
        DenyWithoutDepth => &[Remove(Flags::DENY_SHADER_RESOURCE)],
        UndefinedFlagBits(bits) => &[Remove(bits)],
        UavFeatureLevel => &[Enable(Feature::HighestLevel)],
        FormatLacksFlag { format, flag }
        | FormatMayLackFlag { format, flag }
        | FormatNeedsCast { format, flag, .. } => match serving_format(format, flag) {
            Some(other) => &[Set(Key::Format, other), Remove(flag)],
            None => &[Remove(flag)],
        },
        MsaaNeedsTargetFlag => &[Add(Flags::ALLOW_RENDER_TARGET), Add(DEPTH)],
        MsaaShape => &[Unset(Key::Mips), Unset(Key::Samples)],
        FormatLacksSamples { .. } | SamplesOutOfRange(_) | OptionalSamples { .. } => {
            &[Set(Key::Samples, "4"), Unset(Key::Samples)]
        }
        TooManyMips { .. } | MoreMipsThanAny(_) => &[Set(Key::Mips, &description.full_mip_count().to_string())],
        UnalignedBlockTexture(_) => {
            &[Set(Key::Size, &padded_size(description)), Enable(Feature::UnalignedBlockTextures)]
        }
        SubsampledSize { .. } => &[Set(Key::Size, &padded_size(description))],
        LayoutExcludesFlag { flag, .. } => &[Remove(flag), Unset(Key::Layout)],
        LayoutExcludesDepth(_)
        | RowMajorTexture
        | RowMajorShape
        | RowMajorVideo(_)
        | RowMajorAlignment
        | StandardSwizzleShape(_)
        | UndefinedSwizzleShape(_)
        | UndefinedSwizzleStencil(_)
        | UndefinedSwizzleAlignment(_) => &[Unset(Key::Layout)],
        StandardSwizzleUnsupported(_) => &[Unset(Key::Layout), Enable(Feature::StandardSwizzle64kb)],
        UndefinedSwizzleTier { .. } => &[Unset(Key::Layout), Enable(Feature::TiledResourcesTier)],
        ReservedLayout => &[Set(Key::Layout, "64KB_UNDEFINED_SWIZZLE")],
        ReservedUnsupported => &[Enable(Feature::TiledResourcesTier)],
        TextureAlignment(_) | BufferAlignment(_) | MsaaAlignment | SmallAlignmentOnTarget => &[Unset(Key::Alignment)],
        NotSmallEnough(_) | SmallAlignmentLayout | MsaaNotSmallEnough(_) => &[Unset(Key::Alignment)],
        TightBufferAlignment(_) | TightTextureAlignment => &[Unset(Key::Alignment)],
        TightAlignmentOnOldRuntime => &[Unset(Key::Alignment), Enable(Feature::SdkVersion)],
        TightAlignmentUnsupported => &[Remove(TIGHT), Enable(Feature::TightAlignmentTier)],
        TightAlignmentLayout(_) | TightAlignmentIgnored => &[Remove(TIGHT)],
        StructureFlagNeedsUav(flag) => &[Add(flag), Remove(STRUCTURE)],
        StructureFlagOnTexture => &[Remove(STRUCTURE)],
        StructureFlagOnOldRuntime => &[Remove(STRUCTURE), Enable(Feature::SdkVersion)],
        StructureNeedsUav(flag) | VideoWithoutDeny(flag) => &[Add(flag)],
        RaytracingUnsupported => &[Enable(Feature::RaytracingTier)],
        StagingStateRefused(ref staging) | UnportableStagingState(ref staging) => {
            &[Set(Key::State, &scenario.spell(resource, staging.needed.into()))]
        }
        StagingStateOnOldRuntime(ref staging) => {
            &[Set(Key::State, &scenario.spell(resource, staging.needed.into())), Enable(Feature::SdkVersion)]
        }
        InitialStateIgnored(_) => &[Unset(Key::State)],
        FormatLacksDimension { .. } | TextureWithoutFormat | VolumeAsDepth | FormatLacksMips(_) => &[],
        OptionalFormat(_) | SideTooLong { .. } | ZeroSize | TooManySides { .. } | SliceCount(_) | VolumeArray => &[],
        TiledArraySmallMips(_) | TextureAsStructure | StructureHeap(_) | VideoWithViews | VideoDimension => &[],
    };
    offer(proposal, changes)
}

pub(super) fn offer_for_heap(proposal: &mut Proposal<'_>, fault: &HeapFault) -> Option<()> {
    const CATEGORIES: HeapFlags = HeapFlags::CATEGORIES;
    const CROSS_ADAPTER: Flags = Flags::ALLOW_CROSS_ADAPTER;
    let only = |allowed| AddToHeap(CATEGORIES - allowed);
    let aligned_offset = |alignment: u64| match proposal.scenario[proposal.resource()?].placement {
        Placement::Placed { offset, .. } => offset.checked_next_multiple_of(alignment.max(256)).map(print::bytes),
        _ => None,
    };
    let changes: &[DeclarationEdit<'_>] = match *fault {
        TextureInStagingHeap(_) => &[Unset(Key::Heap)],
        StagingHeapExcludesFlag { flag, .. } => &[Remove(flag), Unset(Key::Heap)],
        GpuUploadUnsupported => &[Enable(Feature::GpuUploadHeap)],
        WriteWatchOnDefaultHeap => &[RemoveFromHeap(HeapFlags::ALLOW_WRITE_WATCH)],
        HeapDeniesTarget(denial) | HeapDeniesBuffer(denial) | HeapDeniesTexture(denial) => {
            &[RemoveFromHeap(denial), RemoveFromHeap(CATEGORIES)]
        }
        MixedHeap | HeapDeniesAll | HeapDeniesOne => &[
            RemoveFromHeap(CATEGORIES),
            only(HeapFlags::DENY_BUFFERS),
            only(HeapFlags::DENY_RT_DS_TEXTURES),
            only(HeapFlags::DENY_NON_RT_DS_TEXTURES),
            Enable(Feature::ResourceHeapTier),
        ],
        CommittedWithCategory | CrossAdapterCategories => &[RemoveFromHeap(CATEGORIES)],
        UndefinedHeapFlagBits(bits) => &[RemoveFromHeap(bits)],
        DisplayExcludesFlag(_) | DisplayNotCommitted | DisplayHeapType | DisplayShape | DisplayFormat(_) => {
            &[RemoveFromHeap(HeapFlags::ALLOW_DISPLAY)]
        }
        HeapAlignment => &[Unset(Key::Alignment)],
        SharedCpuHeap(_) => &[RemoveFromHeap(HeapFlags::SHARED)],
        CrossAdapterNotShared => &[AddToHeap(HeapFlags::SHARED)],
        CrossAdapterNeedsHeap => {
            &[AddToHeap(HeapFlags::SHARED | HeapFlags::SHARED_CROSS_ADAPTER), Remove(CROSS_ADAPTER)]
        }
        CrossAdapterReserved | CrossAdapterMips => &[Remove(CROSS_ADAPTER)],
        CrossAdapterNeedsFlag(flag) => &[Add(flag)],
        MisalignedOffset(needed) => &[Set(Key::Offset, &aligned_offset(needed.0)?)],
        TightOffset => &[Set(Key::Offset, &aligned_offset(0)?)],
        OutsideHeap { bytes, offset, .. } => {
            &[SetOnHeap(Key::Size, &print::bytes(offset.0.saturating_add(bytes.0).checked_next_multiple_of(64 * KB)?))]
        }
        MsaaHeapAlignment => &[SetOnHeap(Key::Alignment, "4MB")],
        EmptyHeap | CrossAdapterCommitted | CrossAdapterHeapType(_) | StructureOverlap(_) => &[],
    };
    offer(proposal, changes)
}

/// The next size that the format's blocks divide.
fn padded_size(description: &Description) -> String {
    let (format, [width, height, depth]) = (description.format, description.size);
    let padded = |side: u64, multiple: u32| side.checked_next_multiple_of(multiple.into()).unwrap_or(side);
    spell_size([padded(width, format.width_multiple), padded(height, format.height_multiple), depth.max(1)])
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
