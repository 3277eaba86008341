//! A model of Direct3D 12 resource states, resource flags, Xbox One compression and GDS timing.
//!
//! [`Document`] is the way in. The layers behind it are private: see `docs/architecture.md`.

// Only the build with all three programs can tell what none of them uses.
#![cfg_attr(any(target_arch = "wasm32", not(feature = "site")), allow(dead_code, unused_imports))]

#[cfg(not(target_arch = "wasm32"))]
mod cli;
mod compose;
mod course;
mod d3d12;
mod document;
mod editing;
mod export;
mod figure;
mod finding;
mod fix;
mod import;
mod locale;
mod problem;
mod reference;
mod scenario;
mod schedule;
mod simulate;
mod sort;
mod syntax;
mod validate;
#[cfg(feature = "web")]
mod web;
mod wording;

#[cfg(not(target_arch = "wasm32"))]
pub use cli::main as run_command_line;
pub use document::{Action, Document};
pub use finding::Limits;
pub use locale::Locale;
pub use problem::{Diagnostic, Problem};
#[cfg(feature = "web")]
pub use web::browser::report_panics;

/// Each layer, for this package's own tests and fuzzers.
#[cfg(feature = "internals")]
#[doc(hidden)]
pub mod internals {
    macro_rules! expose {
        ($($layer:ident)+) => { $(pub mod $layer { pub use crate::$layer::*; })+ };
    }
    expose!(d3d12 syntax finding scenario validate schedule simulate wording fix problem editing);
    expose!(compose course reference import export figure document);
    #[cfg(feature = "web")]
    expose!(web);
}
