//! The language in which everything is worded.

use crate::d3d12::{Choice, choices};

choices! {
    /// The name is its BCP 47 tag.
    #[derive(Default)]
    pub enum Locale {
        #[default]
        English = "en",
        /// English with an accent on each vowel, in which any text that bypasses the catalogues stands out.
        Pseudo = "en-XA",
    }
}

impl Locale {
    /// English where we lack the language.
    pub fn of_tag(tag: &str) -> Self {
        Self::from_name(tag.trim()).unwrap_or_default()
    }
}
