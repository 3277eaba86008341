//! Between scenarios and what programmers have at hand: debug-layer logs, and C++, C# and Rust.

mod api;
pub mod diff;
pub mod export;
pub mod import;
pub mod log;
mod machine;
pub mod paste;
mod source;
mod words;

pub use source::Language;

use crate::wording::Catalogue;

pub static WORDS: Catalogue = Catalogue::new(&[
    include_str!("../wording/en/explain.txt"),
    include_str!("../wording/en/explain-commands.txt"),
    include_str!("../wording/en/import.txt"),
]);
