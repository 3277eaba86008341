use super::prelude::*;
use super::{Found, InLayout};
use crate::syntax::{Key, Keyword, Span};

shared_arguments! {
    /// An `expect` about a word of GDS memory that has no answer.
    Unanswered { expected: Span, memory: Value, word: u32 }
}

rules! { Language, LanguageFault;
    SYNTAX: Error, Documented, OURS, [] {
        Unexpected(wanted: Phrase),
        Missing "missing" (wanted: Phrase),
        Stray "stray" (wanted: Phrase),
        UnclosedQuote "unclosed-quote",
        Incomplete "incomplete" (form: String),
        OutOfForm "out-of-form" (form: String),
        BareKey "bare-key",
        MissingKey "missing-key" { keyword: Keyword, key: Key },
        NoKeyword "statement-start",
        NotText "binary",
        NoBrace "no-brace",
        IdleBrace "idle-brace",
        ExtraBrace "extra-brace",
        UnclosedBlock "unclosed-block",
    }
    UNKNOWN_STATEMENT: Error, Documented, OURS, [] { UnknownStatement }
    UNKNOWN_KEY: Error, Documented, OURS, [] {
        UnknownKey { keyword: Keyword, choices: String },
        TakesNoKeys "none" (keyword: Keyword),
    }
    REPEATED_KEY: Error, Documented, OURS, [] {
        RepeatedKey(key: &'static str),
        RepeatedSetting "setting",
    }
    UNKNOWN_NAME: Error, Documented, OURS, [] {
        UnknownResource,
        UnknownHeap "heap",
        UnknownQueue "queue",
        UnknownVariable "variable",
        UnknownRule "rule",
        HostAsResource "host",
        UnknownHost "not-host",
        UnknownAllocator "allocator",
        UnknownEditable "editable",
    }
    UNKNOWN_CONSTANT: Error, Documented, OURS, [] {
        UnknownConstant(family: &'static str),
        UnknownFormat "format",
        UnknownChoice "choice" (choices: String),
    }
    WRONG_TARGET: Error, Documented, OURS, [] {
        NameOfOtherTarget { here: Target, there: Target },
        NumberOfOtherTarget "shared-number" { here: Target, there: Target, number: Hex, meaning: String },
        XboxOnly "statement" (typed: &'static str),
        PcOnly "pc" (typed: &'static str),
    }
    DUPLICATE_NAME: Error, Documented, OURS, [] {
        DuplicateName,
        ReservedName "reserved",
        BuiltInQueue "queue",
    }
    MISPLACED_STATEMENT: Error, Documented, OURS, [] {
        OutsideExecute "outside-execute" (keyword: Keyword),
        InExecute "in-execute" (keyword: Keyword),
        DeclarationInBlock "declaration",
        NestedRepeat "repeat",
        InBatch "in-batch",
        MixedBatch "mixed-batch",
        OutsideExercise "outside-exercise" (keyword: Keyword),
        InExercise "in-exercise",
    }
    INVALID_VALUE: Error, Documented, OURS, [] {
        TooLarge "too-large",
        TooLong "too-long",
        UnknownVersion "version",
        FeatureOutOfRange "feature" { feature: Feature, lowest: String, highest: String },
        OneSide "one-side",
        PresentQueue "present-queue",
        ZeroCount "zero-count",
        TooManyBackBuffers "back-buffers",
        ReservedWithHeap "reserved-with-heap",
        HeapFlagsNotCommitted "heap-flags-not-committed",
        OffsetNotPlaced "offset-not-placed",
        StateAndLayout "state-and-layout",
        WhichOne "which-one" { typed: String, count: u32 },
        WhichAllocator "which-allocator" { typed: String, count: u32 },
    }
    EXPECTATION_FAILED: Error, Documented, OURS, [] {
        OtherAnswer { key: Key, expected: Span, found: Value },
        OtherState "state" { expected: Span, found: Found },
        OtherLayout "layout" { expected: Span, found: InLayout },
        InLegacyState "legacy" { expected: Span, found: Found },
        SeveralValues "values" { key: Key, expected: Span, values: ValueSet },
        NoRead "no-read" (unanswered: Unanswered),
        NoUse "no-use" (unanswered: Unanswered),
        NoWord "no-word" (unanswered: Unanswered),
        NoVerdict "no-verdict" (unanswered: Unanswered),
    }
    EXPECTED_FAULT_MISSING: Error, Documented, OURS, [] { ExpectedFaultMissing(rule: &'static str) }
    NEEDLESS_ALLOW: Advice, Documented, OURS, [] {
        NeedlessAllow(rule: &'static str),
        AllowedError "error" (rule: &'static str),
    }
    LIMIT_REACHED: Error, Documented, OURS, [] { LimitReached { what: Phrase, most: Value } }
    FINDINGS_NOT_LISTED: Warning, Documented, OURS, [] {
        FindingsNotListed(most: u64),
        AdviceNotListed "advice" [severity: Advice],
    }
}
