//! From what programmers have at hand to scenarios: debug-layer logs, and C++, C# and Rust.

pub mod code;
pub mod diff;
pub mod log;
pub mod paste;
mod words;

use crate::wording::Catalogue;

pub static WORDS: Catalogue =
    Catalogue::new(&[include_str!("../wording/en/explain.txt"), include_str!("../wording/en/import.txt")]);
