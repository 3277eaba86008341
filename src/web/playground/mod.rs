//! The playground and its compact form.

pub mod coach;
mod picture;
mod prose;

pub use picture::Picture;
pub use prose::{prose, state_chip};
