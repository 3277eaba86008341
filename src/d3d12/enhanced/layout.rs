use super::Accesses;
use super::access::accesses;
use crate::d3d12::{Choice, QueueKind, choices};

choices! {
    /// `D3D12_BARRIER_LAYOUT`
    #[repr(u32)]
    pub enum BarrierLayout {
        Undefined = "UNDEFINED" => 0xFFFF_FFFF,
        Common = "COMMON" => 0,
        GenericRead = "GENERIC_READ" => 1,
        RenderTarget = "RENDER_TARGET" => 2,
        UnorderedAccess = "UNORDERED_ACCESS" => 3,
        DepthWrite = "DEPTH_STENCIL_WRITE" => 4,
        DepthRead = "DEPTH_STENCIL_READ" => 5,
        ShaderResource = "SHADER_RESOURCE" => 6,
        CopySource = "COPY_SOURCE" => 7,
        CopyDest = "COPY_DEST" => 8,
        ResolveSource = "RESOLVE_SOURCE" => 9,
        ResolveDest = "RESOLVE_DEST" => 10,
        ShadingRate = "SHADING_RATE_SOURCE" => 11,
        DecodeRead = "VIDEO_DECODE_READ" => 12,
        DecodeWrite = "VIDEO_DECODE_WRITE" => 13,
        ProcessRead = "VIDEO_PROCESS_READ" => 14,
        ProcessWrite = "VIDEO_PROCESS_WRITE" => 15,
        EncodeRead = "VIDEO_ENCODE_READ" => 16,
        EncodeWrite = "VIDEO_ENCODE_WRITE" => 17,
        DirectCommon = "DIRECT_QUEUE_COMMON" => 18,
        DirectRead = "DIRECT_QUEUE_GENERIC_READ" => 19,
        DirectUnorderedAccess = "DIRECT_QUEUE_UNORDERED_ACCESS" => 20,
        DirectShaderResource = "DIRECT_QUEUE_SHADER_RESOURCE" => 21,
        DirectCopySource = "DIRECT_QUEUE_COPY_SOURCE" => 22,
        DirectCopyDest = "DIRECT_QUEUE_COPY_DEST" => 23,
        ComputeCommon = "COMPUTE_QUEUE_COMMON" => 24,
        ComputeRead = "COMPUTE_QUEUE_GENERIC_READ" => 25,
        ComputeUnorderedAccess = "COMPUTE_QUEUE_UNORDERED_ACCESS" => 26,
        ComputeShaderResource = "COMPUTE_QUEUE_SHADER_RESOURCE" => 27,
        ComputeCopySource = "COMPUTE_QUEUE_COPY_SOURCE" => 28,
        ComputeCopyDest = "COMPUTE_QUEUE_COPY_DEST" => 29,
        DirectAndComputeRead = "DIRECT_QUEUE_GENERIC_READ_COMPUTE_QUEUE_ACCESSIBLE" => 31,
    }
}

use BarrierLayout::*;

/// Each layout that has a form for the direct queue and one for the compute queue, with those forms.
const QUEUE_FORMS: [[BarrierLayout; 3]; 6] = [
    [Common, DirectCommon, ComputeCommon],
    [GenericRead, DirectRead, ComputeRead],
    [UnorderedAccess, DirectUnorderedAccess, ComputeUnorderedAccess],
    [ShaderResource, DirectShaderResource, ComputeShaderResource],
    [CopySource, DirectCopySource, ComputeCopySource],
    [CopyDest, DirectCopyDest, ComputeCopyDest],
];

impl BarrierLayout {
    pub fn from_number(number: u64) -> Option<Self> {
        Self::ALL.iter().copied().find(|&layout| layout as u64 == number)
    }

    /// What an ordinary texture in this layout can be used for.
    pub fn accesses(self) -> Accesses {
        match self {
            Undefined => Accesses::empty(),
            Common => accesses!(SHADER_RESOURCE | COPY_SOURCE | COPY_DEST),
            DirectCommon | ComputeCommon => accesses!(SHADER_RESOURCE | COPY_SOURCE | COPY_DEST | UNORDERED_ACCESS),
            GenericRead | ComputeRead => accesses!(SHADER_RESOURCE | COPY_SOURCE),
            DirectRead | DirectAndComputeRead => {
                accesses!(SHADER_RESOURCE | COPY_SOURCE | DEPTH_STENCIL_READ | SHADING_RATE_SOURCE | RESOLVE_SOURCE)
            }
            RenderTarget => Accesses::RENDER_TARGET,
            UnorderedAccess | DirectUnorderedAccess | ComputeUnorderedAccess => Accesses::UNORDERED_ACCESS,
            DepthWrite => Accesses::DEPTH,
            DepthRead => Accesses::DEPTH_STENCIL_READ,
            ShaderResource | DirectShaderResource | ComputeShaderResource => Accesses::SHADER_RESOURCE,
            CopySource | DirectCopySource | ComputeCopySource => Accesses::COPY_SOURCE,
            CopyDest | DirectCopyDest | ComputeCopyDest => Accesses::COPY_DEST,
            ResolveSource => Accesses::RESOLVE_SOURCE,
            ResolveDest => Accesses::RESOLVE_DEST,
            ShadingRate => Accesses::SHADING_RATE_SOURCE,
            DecodeRead => Accesses::VIDEO_DECODE_READ,
            DecodeWrite => Accesses::VIDEO_DECODE_WRITE,
            ProcessRead => Accesses::VIDEO_PROCESS_READ,
            ProcessWrite => Accesses::VIDEO_PROCESS_WRITE,
            EncodeRead => Accesses::VIDEO_ENCODE_READ,
            EncodeWrite => Accesses::VIDEO_ENCODE_WRITE,
        }
    }

    /// A simultaneous-access texture does everything in `COMMON`. The specification does not list the video accesses
    /// there, but it lets such a texture promote to the video states.
    pub fn accesses_of(self, is_simultaneous: bool) -> Accesses {
        let more = accesses!(RENDER_TARGET | UNORDERED_ACCESS | RESOLVE_DEST | RESOLVE_SOURCE) | Accesses::VIDEO;
        if is_simultaneous && self == Common { self.accesses() | more } else { self.accesses() }
    }

    /// The accesses that it exists for. A texture needs their flags to be in it at all.
    pub fn purpose(self) -> Accesses {
        match self.shared_form() {
            Common | GenericRead | DirectAndComputeRead => Accesses::empty(),
            _ => self.accesses(),
        }
    }

    /// Whether work on this kind of queue may find a texture in it.
    pub fn is_usable_on(self, queue: QueueKind) -> bool {
        let own = QUEUE_FORMS.iter().find_map(|forms| forms[1..].iter().position(|&form| form == self));
        match (self, own) {
            (Undefined | Common, _) => true,
            (DirectAndComputeRead, _) => matches!(queue, QueueKind::Direct | QueueKind::Compute),
            (_, Some(own)) => queue == [QueueKind::Direct, QueueKind::Compute][own],
            (_, None) => queue != QueueKind::Copy && Accesses::allowed_on(queue).contains(self.accesses()),
        }
    }

    /// Whether a barrier on this kind of queue may enter or leave it.
    pub fn is_changeable_on(self, queue: QueueKind) -> bool {
        self.is_usable_on(queue) && (self != DirectAndComputeRead || queue == QueueKind::Direct)
    }

    /// Without its `DIRECT_QUEUE_` or `COMPUTE_QUEUE_`.
    pub fn shared_form(self) -> Self {
        QUEUE_FORMS.iter().find(|forms| forms.contains(&self)).map_or(self, |forms| forms[0])
    }

    /// The form of a shared layout for one kind of queue, or else the layout itself.
    pub fn form_for(self, queue: QueueKind) -> Self {
        match (QUEUE_FORMS.iter().find(|forms| forms[0] == self), queue) {
            (Some(forms), QueueKind::Direct) => forms[1],
            (Some(forms), QueueKind::Compute) => forms[2],
            _ => self,
        }
    }

    /// The layout that allows these accesses and the fewest others, among those that `suits` accepts. A shared one
    /// comes before its forms for one queue.
    pub fn narrowest(accesses: Accesses, suits: &dyn Fn(Self) -> bool) -> Option<Self> {
        let real = Self::ALL.iter().copied().filter(|&layout| layout != Undefined);
        let fitting = real.filter(|&layout| layout.accesses().contains(accesses) && suits(layout));
        fitting.min_by_key(|layout| {
            (accesses.writes() != layout.accesses().writes(), layout.accesses().bits().count_ones())
        })
    }
}
