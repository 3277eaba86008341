//! Help with writing an enhanced barrier, by completion and by form.

pub(super) mod completion;
pub(super) mod form;
mod narrowest;
mod sketch;
