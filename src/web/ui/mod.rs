//! The shared components. Their styles, and a few classes that need no component, are in `static/css/ui/`.

mod announcer;
mod badge;
mod button;
mod choice;
mod dialog;
mod hooks;
mod icon;
#[cfg(feature = "site")]
mod markdown;
mod menu;
mod picture;
mod shared;
mod surface;

pub use announcer::Announcer;
pub use badge::{Badge, BasisBadge, Chip, SeverityBadge, SourceLink};
pub use button::{Button, ButtonKind, CopyButton};
pub use choice::{Segmented, Select, Switch, Tabs, labels};
pub use dialog::Dialog;
pub use hooks::{use_captured_events, use_future, use_id, use_value, use_width, use_window_events};
pub use icon::Icon;
#[cfg(feature = "site")]
pub use markdown::Markdown;
pub use menu::{Menu, MenuItem};
pub use picture::{Picture, x_in_drawing};
pub use shared::Shared;
pub use surface::{Card, Notice};

pub use crate::figure::Tone;

/// The value of an ARIA state.
pub fn aria(state: bool) -> &'static str {
    if state { "true" } else { "false" }
}
