//! The registry: every rule once, with its slug, severity, basis, source and debug-layer message IDs.

/// Declares the rules of one topic, and the list of them as `RULES`.
macro_rules! rules {
    ($topic:ident; $($name:ident = $slug:literal, $severity:ident, $basis:ident, $source:ident, $ids:expr;)*) => {
        $(pub const $name: $crate::finding::Rule = $crate::finding::Rule({
            static DEFINITION: $crate::finding::rule::Definition = $crate::finding::rule::Definition {
                slug: $slug,
                topic: $crate::finding::Topic::$topic,
                severity: $crate::finding::Severity::$severity,
                basis: $crate::finding::Basis::$basis,
                source: &$source,
                d3d12_ids: &$ids,
            };
            &DEFINITION
        });)*
        pub(super) const RULES: &[$crate::finding::Rule] = &[$($name),*];
    };
}

pub mod compression;
mod creation;
pub mod gds;
mod heaps;
mod language;
mod ordering;
pub mod sources;
mod states;
mod waste;

pub use creation::*;
pub use heaps::*;
pub use language::*;
pub use ordering::*;
pub use states::*;
pub use waste::*;

pub(super) const ALL: &[&[super::Rule]] = &[
    states::RULES,
    ordering::RULES,
    creation::RULES,
    heaps::RULES,
    waste::RULES,
    compression::RULES,
    gds::RULES,
    language::RULES,
];
