use super::prelude::*;
use crate::syntax::Span;

shared_arguments! {
    Operation { number: u32, operation: GdsValue }
    /// What a command can find, and the queue of the command that it depends on.
    Seen { memory: Value, values: ValueSet, other_queue: QueueId }
    /// Host memory, and the queue of the other command that names it.
    InUse { memory: HostId, other_queue: QueueId }
}

rules! { Gds, GdsFault, "gds-";
    INVALID_OPERATION: Error, Assumed, GDS_OPERATION, [] {
        NoOperation(number: u32),
        WriteInRead "read_gds" (value: Operation),
        ReadInWrite "write_gds" (value: Operation),
    }
    OPERATIONS_JOINED: Warning, Assumed, GDS_OPERATION, [] {
        OperationsJoined { first: String, second: String, value: Operation },
    }
    NEEDLESS_COMPUTE: Advice, Assumed, GDS_OPERATION, [] { NeedlessCompute }
    WRONG_QUEUE: Error, Assumed, PAL_EVENTS, [] {
        TransferOnCopyQueue(keyword: GdsTransfer) [source: &OURS],
        GraphicsReadOnCompute "graphics" [basis: Observed],
    }
    OUT_OF_RANGE: Error, Assumed, PAL_GDS_SIZE, [] {
        NoSuchWord(number: i64),
        NumberTooLarge "number" (number: i64),
        MemoryTooSmall "memory" { memory: Value, length: u64, size: u32 },
    }
    NO_GPU_ADDRESS: Error, Documented, GDS_OPERATION, [] {
        UnmappedDestination "destination" (memory: Span),
        UnmappedSource "source" (memory: Span),
        TextureAsMemory "texture" (memory: Span) [basis: Assumed],
        NumberByPointer "number" [basis: Assumed],
    }
    UNDEFINED_READ: Error, Assumed, GDS_OPERATION, [] {
        NeverWritten(word: String),
        ReadBeforeWrite "racing" { word: String, values: ValueSet },
    }
    READ_RACE: Warning, Documented, GDS_OPERATION, [] {
        ReadAtTopRace "top" (seen: Seen),
        GraphicsReadRace "graphics" (seen: Seen),
        ComputeReadRace "compute" (seen: Seen),
        LaterShaderRace "later-shader" (seen: Seen) [basis: Assumed],
        LaterWriteRace "later-write" (seen: Seen) [basis: Assumed],
        ResetRace "reset" { seen: Seen, write: Line },
        ShaderOnOtherQueue "queue" (seen: Seen) [basis: Assumed],
        WriteOnOtherQueue "write" (seen: Seen) [basis: Assumed],
    }
    RESULT_RACE: Warning, Documented, GDS_OPERATION, [] {
        ResultRace(seen: Seen),
        CacheRace "cache" (seen: Seen),
        FlushTooEarly "flush" (seen: Seen) [basis: Assumed],
        ResultOnCpu "cpu" (seen: Seen) [basis: Assumed],
        ResultOnOtherQueue "queue" (seen: Seen) [basis: Assumed],
        LaterReadRace "later-read" (seen: Seen) [basis: Assumed],
        TwoReadsRace "two-reads" (seen: Seen) [basis: Assumed],
    }
    MISSING_FLUSH: Error, Documented, GDS_OPERATION, [] { MissingFlush(seen: Seen) }
    USED_TOO_EARLY: Error, Assumed, GDS_OPERATION, [] {
        UsedTooEarly(seen: Seen),
        CopiedTooEarly "copy" (seen: Seen),
    }
    RELIES_ON_DISTANCE: Advice, Assumed, GDS_OPERATION, [] {
        ResultByDistance { seen: Seen, distance: u32 },
        ReadByDistance "read" { seen: Seen, distance: u32 },
    }
    SOURCE_CHANGED: Warning, Documented, GDS_OPERATION, [] {
        SourceChanged(in_use: InUse),
        SourceChangeRace "racing" (in_use: InUse),
    }
    FREED_IN_USE: Error, Documented, GDS_OPERATION, [] {
        SourceFreed(in_use: InUse),
        DestinationFreed "destination" (in_use: InUse),
    }
    USE_AFTER_FREE: Error, Assumed, OURS, [] { UseAfterFree(in_use: InUse) }
    FENCE_NOT_INSERTED: Error, Assumed, OURS, [] { FenceNotInserted(fence: FenceId) }
}
