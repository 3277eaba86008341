//! What every view is written with: Yew, the shared components, the session and the words.

pub use yew::prelude::*;

pub use super::prose::prose;
pub use super::route::Route;
pub use super::session::{PaneProps, Session, SessionHandle, act};
pub use super::ui::*;
pub use super::words::*;
pub use crate::document::Action;
