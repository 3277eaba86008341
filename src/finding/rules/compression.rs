use super::Found;
use super::prelude::*;

shared_arguments! {
    Garbled { encodings: Encodings, tiles: u64, symptom: Phrase }
    /// `bits` are those of the state `actual` that skipped the pass.
    Skipped { garbled: Garbled, bits: Preserve, actual: State }
    /// What the driver does because the bits that it sees are not the real ones.
    Consequence { effect: Phrase, passes: Passes }
    Misnomer { name: String, meaning: String }
}

rules! { Compression, CompressionFault;
    UNREADABLE_COMPRESSION: Error, Assumed, PAL_IMAGE, [] {
        Unreadable(skipped: Skipped),
        UndecodedClear "clear" (skipped: Skipped),
        NotTextureCompatible "incompatible" (skipped: Skipped),
        HiddenFromDriver "hidden" { garbled: Garbled, hidden: Preserve },
    }
    CONTRADICTORY_PRESERVE_BITS: Error, Assumed, XBOX_STATES, [] {
        ContradictoryBits { keeping: Preserve, expanding: Preserve },
    }
    NO_SUCH_METADATA: Error, Assumed, OURS, [] {
        NoCmask,
        NoHtile "htile",
    }
    STALE_PRESERVE_BITS: Warning, Assumed, OURS, [] {
        StaleBits { written: State, found: Found, consequence: Consequence },
        StaleBitsInSplit "split" { written: State, actual: State, consequence: Consequence },
    }
    DEFEATED_PRESERVE_BIT: Warning, Observed, PAL_NESTED_PASSES, [] {
        DefeatedBit { bits: Preserve, missing: Preserve },
    }
    MISNAMED_PRESERVE_BIT: Warning, Assumed, XBOX_STATES, [] {
        DepthNameOnColor "color" (misnomer: Misnomer),
        ColorNameOnDepth "depth" (misnomer: Misnomer),
    }
    MEANINGLESS_PRESERVE_BIT: Warning, Assumed, XBOX_STATES, [] {
        MeaninglessOnColor "color" (bits: Preserve),
        MeaninglessOnDepth "depth" (bits: Preserve),
        MeaninglessOnBuffer "buffer" (bits: Preserve),
    }
    PASS_OFF_DIRECT_QUEUE: Warning, Assumed, PAL_PASS_QUEUE, [] { PassOffDirectQueue(passes: Passes) }
    CMASK_ALREADY_ERASED: Warning, Assumed, XBOX_STATES, [] { CmaskErased { found: Found, bits: Preserve } }
    COMPRESSION_FLAG_IGNORED: Warning, Assumed, DCC, [] {
        FlagOnBaseConsole(flag: ResourceFlags),
        FlagWithoutMetadata "no-metadata" (flag: ResourceFlags) [severity: Advice],
        DccOnDepth "depth" (flag: ResourceFlags) [severity: Advice],
    }
    NEEDLESS_PRESERVE_BIT: Advice, Assumed, OURS, [] {
        BitWithoutMetadata(bits: Preserve),
        BitInOtherState "expanded" (bits: Preserve),
    }
    CLEAR_HIDDEN_BY_DRAWS: Advice, Assumed, OURS, [] { ClearHiddenByDraws }
    SKIPPABLE_PASS: Advice, Assumed, XBOX_STATES, [] { SkippablePass { passes: Passes, bits: Preserve } }
}
