//! A model of Direct3D 12 resource states, resource flags, Xbox One compression and GDS timing.
//!
//! The modules are layers, and each uses only those declared before it here: see `docs/architecture.md`.

mod sort;

pub mod d3d12;

pub mod syntax;

pub mod finding;

pub mod scenario;

pub mod validate;

pub mod schedule;

pub mod simulate;

pub mod wording;

pub mod fix;

pub mod problem;

pub mod editing;

pub mod compose;

pub mod course;

pub mod reference;

pub mod import;

pub mod export;

pub mod figure;

pub mod document;

#[cfg(feature = "web")]
pub mod web;

#[cfg(not(target_arch = "wasm32"))]
pub mod cli;
