//! The Compose view, its compact form for embeds, and its chips.

#[cfg(feature = "site")]
mod barrier;
#[cfg(feature = "site")]
mod chips;
#[cfg(feature = "site")]
mod code;
#[cfg(feature = "site")]
mod desk;
mod edits;
mod facts;
mod figure;
#[cfg(feature = "site")]
mod form;
mod palette;
mod ruler;
mod value;
mod verdict;
#[cfg(feature = "site")]
mod view;

#[cfg(feature = "site")]
pub use chips::{FlagChips, StateChips};
pub use edits::Edits;
pub use figure::ComposeFigure;
#[cfg(feature = "site")]
pub use view::ComposeView;

use super::query::encode;
use super::route::View;
use crate::compose::{Composition, Meaning};
use crate::document::Origin;
use crate::web::prelude::*;

/// Every part shows one composition, and answers an edit with the next.
#[derive(Clone, PartialEq, Properties)]
struct PartProps {
    composition: Composition,
    onchange: Callback<Composition>,
    /// Whether fixes are offered.
    assist: bool,
}

impl PartProps {
    /// For the parts that are clicked, each click a step of the history.
    fn new(composition: &Composition, onedit: &Callback<(Composition, Origin)>) -> Self {
        Self { composition: composition.clone(), onchange: onedit.reform(|next| (next, Origin::Command)), assist: true }
    }
}

fn query_of(parameters: &[(impl AsRef<str>, impl AsRef<str>)]) -> String {
    let pairs = parameters.iter().map(|(key, value)| [key.as_ref(), "=", &encode(value.as_ref())].concat());
    format!("?{}", pairs.collect::<Vec<_>>().join("&"))
}

/// The address at which the view shows this composition.
pub fn route_of(composition: &Composition) -> Route {
    Route::new(View::Compose, query_of(&composition.parameters()))
}

fn tone_of(meaning: Meaning) -> Tone {
    match meaning {
        Meaning::Common => Tone::Common,
        Meaning::Read => Tone::Read,
        Meaning::Write => Tone::Write,
        Meaning::Xbox => Tone::Xbox,
        Meaning::Option => Tone::Accent,
    }
}
