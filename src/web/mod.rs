//! Yew components and the custom element.
//!
//! Embeds link only the first group. The second needs the `site` feature.

pub mod browser;
pub mod compose;
pub mod compression;
pub mod editor;
mod embed;
pub mod gds;
pub mod kept;
pub mod playground;
mod prelude;
pub mod prose;
pub mod query;
pub mod route;
pub mod session;
pub mod share;
pub mod ui;
mod undo;
mod words;

#[cfg(feature = "site")]
pub mod builder;
#[cfg(feature = "site")]
pub mod explain;
#[cfg(feature = "site")]
pub mod learn;
#[cfg(feature = "site")]
pub mod reference;
#[cfg(feature = "site")]
mod shell;
#[cfg(feature = "site")]
mod workbench;
