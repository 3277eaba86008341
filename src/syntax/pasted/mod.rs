//! Constants and whole values as other languages, bindings, debuggers and logs spell them.

mod expression;
mod literal;
mod names;
mod tokens;

pub use expression::{LONGEST_VALUE, Misreading, Reading, read_value};
pub use names::find_constant;
