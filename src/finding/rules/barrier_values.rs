use super::ONLY_TRANSITIONS_SPLIT;
use super::prelude::*;

shared_arguments! {
    /// Some of the value in one member of a barrier, such as `SyncAfter`.
    Written { member: String, value: BarrierValue }
    Unpaired { written: Written, other: BarrierValue }
}

rules! { BarrierValues, ValueFault;
    ENHANCED_BARRIERS_UNSUPPORTED: Error, Documented, EB_HARDWARE, [1343] { Unsupported(feature: Feature) }
    WRONG_BARRIER_TYPE: Error, Documented, EB_TYPES, [1335, 1337] {
        TextureBarrierOnBuffer,
        BufferBarrierOnTexture "texture",
    }
    UNDEFINED_BARRIER_VALUE: Error, Documented, EB_LEGACY_LAYOUTS, [] {
        UndefinedBits { member: String, bits: Hex },
        UndefinedLayout "layout",
    }
    VALUE_MUST_STAND_ALONE: Error, Documented, EB_NO_ACCESS, [1331] {
        NoAccessWithOthers(written: Written),
        SplitWithOthers "split" (written: Written) [basis: Assumed, source: &SPLITS],
        SplitOnBothSides "both" [basis: Assumed, source: &SPLITS],
    }
    ONLY_TRANSITIONS_SPLIT { SplitGlobalBarrier "global" [source: &EB_TYPES, ids: &[]] }
    SCOPE_NOT_ON_QUEUE: Error, Documented, EB_QUEUE_SYNC, [1333, 1332] {
        SyncNotOnQueue { written: Written, kind: QueueKind } [ids: &[1333]],
        AccessNotOnQueue "access" { written: Written, kind: QueueKind } [source: &QUEUE_ACCESS, ids: &[1332]],
    }
    LAYOUT_NOT_ON_QUEUE: Error, Documented, EB_QUEUE_LAYOUT, [1334] {
        LayoutNotOnQueue { written: Written, kind: QueueKind },
        SharedLayoutChanged "shared" (written: Written),
    }
    SIMULTANEOUS_ACCESS_LAYOUT: Error, Documented, EB_ONE_QUEUE, [1334] { SimultaneousLayout(written: Written) }
    SYNC_NONE_WITH_ACCESS: Error, Documented, EB_SYNC, [1331] { SyncNoneWithAccess(written: Written) }
    NO_ACCESS_WITH_LAYOUT: Error, Observed, VKD3D_ENHANCED, [1331] { NoAccessWithLayout(unpaired: Unpaired) }
    SYNC_ACCESS_MISMATCH: Error, Documented, EB_PAIRS, [1331] {
        AccessWithoutSync(unpaired: Unpaired),
        SyncWithoutAccess "sync" (unpaired: Unpaired),
    }
    DISPUTED_SYNC_ACCESS: Warning, Observed, VKD3D_ENHANCED, [1331] {
        RefusedPair { sync: BarrierValue, access: BarrierValue },
        UnlistedPair "unlisted" { sync: BarrierValue, access: BarrierValue } [basis: Assumed, source: &EB_PAIRS],
    }
    LAYOUT_ACCESS_MISMATCH: Error, Documented, EB_LAYOUT_ACCESS, [1331] {
        AccessOutsideLayout(unpaired: Unpaired),
        AccessWithUndefined "undefined" (written: Written) [source: &EB_UNDEFINED],
    }
    DISCARD_NEEDS_UNDEFINED: Error, Documented, EB_DISCARD, [1436] { DiscardNeedsUndefined(layout: BarrierValue) }
    BARRIER_NEEDS_FLAG: Error, Assumed, FLAGS, [1332, 1334] {
        ValueNeedsFlag { value: BarrierValue, flag: ResourceFlags },
        ValueDenied "denied" { value: BarrierValue, flag: ResourceFlags },
        StructureNeedsFlag "structure" (flag: ResourceFlags) [basis: Documented, source: &EB_STRUCTURE_FLAG, ids: &[1332]],
    }
    ACCESS_NOT_FOR_RESOURCE: Error, Documented, STAGING_ACCESS, [1332] {
        AccessNotForHeap { written: Written, heap_type: HeapType },
        AccessNotForBuffer "buffer" (written: Written) [basis: Assumed, source: &OURS],
        AccessNotForTexture "texture" (written: Written) [basis: Assumed, source: &OURS],
        OtherUseOfStructure "structure" [source: &INITIAL_STATE, ids: &[]],
    }
    INVALID_INITIAL_LAYOUT: Error, Documented, EB_CREATION, [] {
        BufferWithLayout(layout: BarrierValue),
        SimultaneousInLayout "simultaneous" (layout: BarrierValue) [basis: Assumed],
        InitialLayoutNeedsFlag "flag" { layout: BarrierValue, flag: ResourceFlags } [basis: Assumed],
        InitialLayoutDenied "denied" { layout: BarrierValue, flag: ResourceFlags } [basis: Assumed],
    }
}
