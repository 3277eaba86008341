//! The Explain view, and the playground's export to C++.

mod code;
mod export;
mod listing;
mod messages;
mod paste_box;
mod reading;
mod samples;
mod view;

pub use export::ExportButton;
pub use view::ExplainView;
