//! The Explain view, and the playground's export to C++.

mod code;
mod export;
mod listing;
mod messages;
mod paste_box;
mod view;

pub use export::ExportButton;
pub use view::ExplainView;

use crate::import::paste::Paste;
use crate::web::prelude::*;
use crate::wording::Sentence;

/// One text, and what was read in it.
type Reading = Shared<(AttrValue, Result<Paste, Sentence>)>;
