//! The playground and its compact form.

pub mod coach;
#[cfg(feature = "site")]
mod examples;
mod figure;
#[cfg(feature = "site")]
mod inspector;
mod problems;
#[cfg(feature = "site")]
mod screen;
#[cfg(feature = "site")]
mod states;
mod story;
mod timeline;
mod transport;

#[cfg(feature = "site")]
pub use examples::OPENING;
pub use figure::Figure;
#[cfg(feature = "site")]
pub use screen::Playground;
pub use transport::step_on_key;
