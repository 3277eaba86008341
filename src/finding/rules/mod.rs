//! The registry: every rule once, with its slug, severity, basis, source, debug-layer message IDs and messages.

/// Declares the rules of one topic, and the enum of their messages. The slug that users see is the name of the rule in
/// kebab case, after the prefix of its topic if that has one.
///
/// A name without a severity adds messages to the rule of another topic.
///
/// A message is written as `Variant "case" fields [overrides]`, and only its name is required:
/// - the case follows the slug in the catalogue's key;
/// - the fields are `{ name: Type, .. }`, or `(name: Type)` for a tuple variant;
/// - the overrides are the parts of the `Rating` in which it differs from its rule.
macro_rules! rules {
    ($topic:ident, $family:ident $(, $prefix:literal)?; $(
        $name:ident $(: $severity:ident, $basis:ident, $source:ident, $ids:tt)? {$(
            $variant:ident $($case:literal)? $(($only:ident: $only_type:ty))? $({ $($field:ident: $type:ty),+ })?
            $([$($part:ident: $value:expr),+])?
        ),+ $(,)?}
    )*) => {
        const PREFIX: &str = concat!($($prefix)?);

        $($(pub const $name: Rule = Rule({
            static SLUG: [u8; PREFIX.len() + stringify!($name).len()] = kebab_case(PREFIX, stringify!($name));
            static DEFINITION: Definition = Definition {
                slug: match str::from_utf8(&SLUG) { Ok(slug) => slug, Err(_) => unreachable!() },
                topic: Topic::$topic,
                severity: $severity,
                basis: $basis,
                source: &$source,
                d3d12_ids: &$ids,
            };
            &DEFINITION
        });)?)*

        #[derive(Clone, Debug)]
        pub enum $family {
            $($($variant $(($only_type))? $({ $($field: $type),+ })?,)+)*
        }

        impl $family {
            pub(in crate::finding) const RULES: &[Rule] = &[$($({ let _ = $severity; $name },)?)*];

            pub(in crate::finding) fn case(&self) -> (Rule, &'static str) {
                match self {
                    $($(Self::$variant { .. } => ($name, concat!($($case)?)),)+)*
                }
            }

            #[allow(clippy::needless_update)]
            pub(in crate::finding) fn rating(&self, usual: Rating) -> Rating {
                match self {
                    $($(Self::$variant { .. } => Rating { $($($part: $value,)+)? ..usual },)+)*
                }
            }

            pub(in crate::finding) fn add_arguments(&self, arguments: &mut Arguments) {
                match self {
                    $($(Self::$variant $(($only))? $({ $($field),+ })? => {
                        $($only.add_to(arguments, stringify!($only));)?
                        $($($field.add_to(arguments, stringify!($field));)+)?
                    })+)*
                }
            }

            pub(in crate::finding) fn signatures() -> Vec<Signature> {
                vec![$($(Signature {
                    rule: $name,
                    case: concat!($($case)?),
                    arguments: [
                        Vec::new(),
                        $(<$only_type>::argument_names(stringify!($only)),)?
                        $($(<$type>::argument_names(stringify!($field)),)+)?
                    ]
                    .concat(),
                },)+)*]
            }
        }
    };
}

/// Declares arguments that several messages share. The catalogue sees each field under its own name.
macro_rules! shared_arguments {
    ($($(#[$meta:meta])* $name:ident { $($field:ident: $type:ty),+ })+) => {$(
        $(#[$meta])*
        #[derive(Clone, Debug)]
        pub struct $name {
            $(pub $field: $type,)+
        }

        impl Argument for $name {
            fn add_to(&self, arguments: &mut Arguments, _: &'static str) {
                $(self.$field.add_to(arguments, stringify!($field));)+
            }

            fn argument_names(_: &'static str) -> Vec<&'static str> {
                [$(<$type>::argument_names(stringify!($field))),+].concat()
            }
        }
    )+};
}

/// What every family's table uses.
mod prelude {
    pub(super) use super::sources::*;
    pub(super) use crate::d3d12::*;
    pub(super) use crate::finding::rule::{Definition, Rating, kebab_case};
    pub(super) use crate::finding::value::Argument;
    pub(super) use crate::finding::{Basis::*, Severity::*, *};
}

mod barrier_values;
mod commands;
pub mod compression;
mod creation;
mod enhanced_waste;
pub mod gds;
mod hazards;
mod heaps;
mod language;
mod ordering;
pub mod sources;
mod states;
mod video;
mod waste;

pub use barrier_values::*;
pub use commands::*;
pub use creation::*;
pub use enhanced_waste::*;
pub use hazards::*;
pub use heaps::*;
pub use language::*;
pub use ordering::*;
pub use states::*;
pub use video::*;
pub use waste::*;
