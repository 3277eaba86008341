//! What a command needs of each resource, and what is wrong with a use whatever state the resource is in.

use super::{states, views};
use crate::d3d12::{Feature, HeapType, Layout, QueueKind, ResourceFlags, States, Target, Usage};
use crate::finding::rules::OrderFault::{AliasingCommittedResource, UavBarrierNeedsFlag};
use crate::finding::rules::StateFault::*;
use crate::finding::{Finding, QueueId};
use crate::scenario::{CpuAccess, Declaration, Kind, Placement, Scenario, Work, WorkKind};

/// The state that a use asks for. `COMMON` means exactly that.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Need {
    pub state: States,
    /// Any one of these bits will do.
    pub accepted: States,
}

impl Need {
    pub const COMMON: Self = Self { state: States::COMMON, accepted: States::COMMON };

    /// `None` where any state will do.
    #[inline(always)]
    pub fn of(usage: Usage, command: WorkKind, queue: QueueKind, declaration: &Declaration) -> Option<Self> {
        let exactly = |state| Self { state, accepted: state };
        match usage {
            Usage::DepthRead => Some(Self { state: States::DEPTH_READ, accepted: States::DEPTH }),
            Usage::Cmask | Usage::Htile if command.is_draw() => {
                Some(Self { state: States::PIXEL_SHADER_RESOURCE, accepted: States::SHADER_RESOURCE })
            }
            // No page says which states these need on a video queue.
            Usage::Discard | Usage::CopyDest | Usage::Immediate if queue.is_video() => None,
            // Its state was judged when the top level was built.
            Usage::BottomLevel => None,
            Usage::Discard if queue != QueueKind::Direct => Some(exactly(States::UNORDERED_ACCESS)),
            Usage::Discard => [States::RENDER_TARGET, States::DEPTH_WRITE]
                .into_iter()
                .find(|state| {
                    declaration.is_described() && declaration.description.flags.contains(state.required_flags())
                })
                .map(exactly),
            _ => usage.state().map(exactly),
        }
    }

    #[inline]
    pub fn is_met_by(self, states: States) -> bool {
        if self.state.is_common() { states.is_common() } else { states.intersects(self.accepted) }
    }
}

#[inline]
pub fn check_queue(command: WorkKind, queue: QueueKind) -> Option<Finding> {
    (!command.queues().contains(&queue)).then(|| missing_command(command, queue))
}

#[cold]
fn missing_command(command: WorkKind, queue: QueueKind) -> Finding {
    let (queues, keyword) = (command.queues(), command.keyword());
    let fault = match queue {
        _ if command.is_video() => return Finding::new(VideoCommandElsewhere { keyword, kind: queues[0] }),
        QueueKind::Direct | QueueKind::Compute => CommandNotOnCompute,
        QueueKind::Copy => CommandNotOnCopy,
        QueueKind::VideoDecode | QueueKind::VideoProcess | QueueKind::VideoEncode => CommandNotOnVideo,
    };
    Finding::new(fault(keyword)).ids(if queues == [QueueKind::Direct] { &[932] } else { &[933, 932] })
}

/// One resource of a command. `partner` is the other end of a copy or resolve.
pub struct Binding<'a> {
    pub scenario: &'a Scenario,
    pub work: Work,
    pub queue: QueueKind,
    pub usage: Usage,
    pub need: Option<Need>,
    pub declaration: &'a Declaration,
    pub partner: Option<&'a Declaration>,
}

impl Binding<'_> {
    /// The first fault that rules the use out.
    #[inline(always)]
    pub fn check(&self) -> Option<Finding> {
        if !self.declaration.is_described() {
            return None;
        }
        let flags = || states::check_flags(self.need?.state, self.declaration.description.flags);
        let finding = views::check_kind(self.usage, self.work.kind, self.declaration)
            .or_else(|| self.video())
            .or_else(|| self.staging())
            .or_else(flags)?;
        Some(finding.declared(self.declaration.span))
    }

    /// Faults of a copy or resolve that have nothing to do with states.
    #[inline]
    pub fn check_transfer(&self) -> Option<Finding> {
        let description = &self.declaration.description;
        // Sampler feedback is resolved to and from upload and readback buffers.
        if !self.declaration.is_described() || self.declaration.is_staging() {
            return None;
        }
        let transcodes = || description.format.is_feedback() || self.partner.is_some_and(is_feedback);
        match self.usage {
            Usage::ResolveSource | Usage::ResolveDest if transcodes() => None,
            Usage::ResolveSource if !description.is_multisampled() => Some(Finding::new(ResolveFromOneSample)),
            Usage::ResolveDest if description.is_multisampled() => {
                Some(Finding::new(ResolveIntoSamples(description.samples)))
            }
            Usage::CopySource | Usage::CopyDest if self.work.is_partial && is_depth(self.declaration) => {
                let is_reported_at_source = self.usage == Usage::CopyDest && self.partner.is_some_and(is_depth);
                let is_allowed = self.scenario.device.has(Feature::ProgrammableSamplePositionsTier);
                let fault = if is_allowed { UnportableDepthCopy } else { PartialDepthCopy };
                (!is_reported_at_source).then(|| Finding::new(fault))
            }
            _ => None,
        }
    }

    #[inline]
    fn video(&self) -> Option<Finding> {
        let flags = self.declaration.description.flags & ResourceFlags::VIDEO_REFERENCE;
        let is_between_references = || self.partner.is_some_and(|partner| partner.description.flags.contains(flags));
        let is_judged_as_video = || {
            self.work.kind.is_video()
                || (self.usage == Usage::Discard && flags.intersects(ResourceFlags::reference_only_on(self.queue)))
        };
        if flags.is_empty() || (self.work.kind == WorkKind::Copy && is_between_references()) || is_judged_as_video() {
            return None;
        }
        let ids: &[u16] = if flags.contains(ResourceFlags::VIDEO_DECODE_REFERENCE_ONLY) { &[1097] } else { &[1303] };
        Some(Finding::new(VideoReferenceUse(flags)).ids(ids))
    }

    #[inline]
    fn staging(&self) -> Option<Finding> {
        let heap = self.declaration.heap_type;
        let allowed = States::fixed_by(heap).filter(|_| self.declaration.is_staging())?;
        let needed = self.need.map(|need| need.state).or(self.usage.state())?;
        if allowed.contains(needed) || (heap, self.usage) == (HeapType::Upload, Usage::DecodeBitstream) {
            return None;
        }
        let finding = Finding::new(match heap {
            HeapType::Upload => UploadBufferUse,
            _ if self.usage == Usage::Predicate => ReadbackPredicate,
            _ => ReadbackBufferUse,
        });
        Some(match self.usage {
            Usage::CopyDest => finding.ids(&[849, 944]),
            Usage::CopySource => finding.ids(&[862, 946]),
            _ => finding.ids(&[538]),
        })
    }
}

fn is_feedback(declaration: &Declaration) -> bool {
    declaration.description.format.is_feedback()
}

fn is_depth(declaration: &Declaration) -> bool {
    declaration.description.flags.contains(ResourceFlags::ALLOW_DEPTH_STENCIL)
}

/// A present, which has no `access`, or an access by the CPU.
pub fn check_outside_access(access: Option<CpuAccess>, declaration: &Declaration) -> Option<Finding> {
    let finding = match access {
        None if declaration.kind == Kind::Created => Finding::new(NotASwapchain),
        _ if !declaration.is_described() => return None,
        Some(access) if !access.is_map() && is_depth(declaration) => Finding::new(SubresourceCpuAccess),
        Some(access) if !declaration.heap_type.is_cpu_visible() => {
            Finding::new(NotCpuVisible).ids(if access.is_map() { &[822] } else { &[] })
        }
        _ => return None,
    };
    Some(finding.declared(declaration.span))
}

/// A bare `map` asks for no pointer, which `WriteToSubresource` and `ReadFromSubresource` need first.
pub fn check_mapping(access: CpuAccess, declaration: &Declaration) -> Option<Finding> {
    let description = &declaration.description;
    let is_opaque = declaration.is_described() && !description.is_buffer() && description.layout == Layout::Unknown;
    (is_opaque && matches!(access, CpuAccess::MapRead | CpuAccess::MapWrite))
        .then(|| Finding::new(MapUnknownLayout).declared(declaration.span))
}

/// The queue that alone may write the current buffer of a swap chain. These are rules of DXGI, which an Xbox title
/// does not present through.
#[inline]
pub fn back_buffer_owner(scenario: &Scenario, declaration: &Declaration, usage: Usage) -> Option<QueueId> {
    let Kind::Swapchain { queue } = declaration.kind else { return None };
    (usage.writes() && scenario.target == Target::Pc && declaration.is_described()).then_some(queue)
}

#[inline]
pub fn check_back_buffer_queue(
    scenario: &Scenario,
    declaration: &Declaration,
    usage: Usage,
    queue: QueueId,
) -> Option<Finding> {
    let owner = back_buffer_owner(scenario, declaration, usage).filter(|&owner| owner != queue)?;
    Some(Finding::new(BackBufferWrongQueue(owner)).declared(declaration.span))
}

pub fn check_alias_barrier(declaration: &Declaration) -> Option<Finding> {
    (declaration.is_described() && matches!(declaration.placement, Placement::Committed { .. }))
        .then(|| Finding::new(AliasingCommittedResource).declared(declaration.span))
}

pub fn check_uav_barrier(declaration: &Declaration) -> Option<Finding> {
    let flag = ResourceFlags::ALLOW_UNORDERED_ACCESS;
    (declaration.is_described() && !declaration.description.flags.contains(flag))
        .then(|| Finding::new(UavBarrierNeedsFlag(flag)).declared(declaration.span))
}
