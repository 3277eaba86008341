//! Tokens, numbers, constants and whole values as other languages, bindings, debuggers and logs spell them.

mod expression;
mod lexer;
mod literal;
mod names;
mod terms;

pub use expression::{LONGEST_VALUE, Misreading, Reading, read_value};
pub use lexer::{Dialect, Lexer, Token, TokenKind};
pub use literal::digits_of;
pub use names::{find_constant, find_on_any_target, fold};
