//! The language of the page and of each embed, and the words of their own controls.

use yew::prelude::*;

use crate::locale::Locale;
use crate::wording::{Catalogue, Wording};

/// What embeds show too.
pub static INTERFACE: Catalogue = Catalogue::new(&[include_str!("../wording/en/interface.txt")]);

#[cfg(feature = "site")]
static SITE: Catalogue = Catalogue::new(&[include_str!("../wording/en/site.txt")]);

thread_local! {
    static PAGE: Locale = Locale::of_tag(&super::browser::window().navigator().language().unwrap_or_default());
}

/// The site follows the browser's language.
pub fn page_locale() -> Locale {
    PAGE.with(|&locale| locale)
}

/// The words that only the site shows.
#[cfg(feature = "site")]
pub fn site() -> Wording<'static> {
    SITE.of(page_locale())
}

/// For what embeds show too: each embed has a language of its own.
#[hook]
pub fn use_words(catalogue: &'static Catalogue) -> Wording<'static> {
    catalogue.of(use_context().unwrap_or_else(page_locale))
}
