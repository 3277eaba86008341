//! The calls of Direct3D 12 that say something about states: one table for reading code and for writing it.

use super::{Choice, choices};

choices! {
    pub enum Api {
        ResourceBarrier = "ResourceBarrier",
        Barrier = "Barrier",
        ClearRenderTargetView = "ClearRenderTargetView",
        ClearDepthStencilView = "ClearDepthStencilView",
        ClearUnorderedAccessViewUint = "ClearUnorderedAccessViewUint",
        ClearUnorderedAccessViewFloat = "ClearUnorderedAccessViewFloat",
        DiscardResource = "DiscardResource",
        CopyResource = "CopyResource",
        CopyBufferRegion = "CopyBufferRegion",
        CopyTextureRegion = "CopyTextureRegion",
        UpdateSubresources = "UpdateSubresources",
        ResolveSubresource = "ResolveSubresource",
        ResolveSubresourceRegion = "ResolveSubresourceRegion",
        ResolveQueryData = "ResolveQueryData",
        DrawInstanced = "DrawInstanced",
        DrawIndexedInstanced = "DrawIndexedInstanced",
        DispatchMesh = "DispatchMesh",
        Dispatch = "Dispatch",
        DispatchRays = "DispatchRays",
        ExecuteIndirect = "ExecuteIndirect",
        BuildRaytracingAccelerationStructure = "BuildRaytracingAccelerationStructure",
        SetRenderTargets = "OMSetRenderTargets",
        SetVertexBuffers = "IASetVertexBuffers",
        SetIndexBuffer = "IASetIndexBuffer",
        SetGraphicsConstants = "SetGraphicsRootConstantBufferView",
        SetComputeConstants = "SetComputeRootConstantBufferView",
        SetComputeResource = "SetComputeRootShaderResourceView",
        SetComputeUnordered = "SetComputeRootUnorderedAccessView",
        SetPredication = "SetPredication",
        SetShadingRateImage = "RSSetShadingRateImage",
        Close = "Close",
        ExecuteCommandLists = "ExecuteCommandLists",
        Signal = "Signal",
        Wait = "Wait",
        SetEventOnCompletion = "SetEventOnCompletion",
        Present = "Present",
        Map = "Map",
        CreateCommittedResource = "CreateCommittedResource",
        CreatePlacedResource = "CreatePlacedResource",
        CreateReservedResource = "CreateReservedResource",
        CreateHeap = "CreateHeap",
        CreateCommandQueue = "CreateCommandQueue",
        CreateCommandList = "CreateCommandList",
        CreateRenderTargetView = "CreateRenderTargetView",
        CreateDepthStencilView = "CreateDepthStencilView",
        GetBuffer = "GetBuffer",
    }
}

/// What bindings, and later versions of the API, call the same thing.
const OTHER_NAMES: &[(&str, Api)] = &[
    ("ResourceBarriers", Api::ResourceBarrier),
    ("ExecuteCommandList", Api::ExecuteCommandLists),
    ("ClearUnorderedAccessView", Api::ClearUnorderedAccessViewUint),
    ("SetRenderTargets", Api::SetRenderTargets),
    ("PresentX", Api::Present),
    ("GetBackBuffer", Api::GetBuffer),
    ("CreatePlacedResourceX", Api::CreatePlacedResource),
];

impl Api {
    /// Takes any letter case, `snake_case` and a version digit.
    pub fn find(name: &str) -> Option<Self> {
        let name = name.trim_end_matches(|last: char| last.is_ascii_digit()).replace('_', "");
        let other = || OTHER_NAMES.iter().find(|other| other.0.eq_ignore_ascii_case(&name)).map(|other| other.1);
        Self::from_name(&name).or_else(other)
    }

    /// Whether it is a method of a command list.
    pub fn is_recorded(self) -> bool {
        self < Self::Close && self != Self::UpdateSubresources
    }
}
