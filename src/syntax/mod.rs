//! The text of the scenario language: tokens, statements, and the way back to text. Nothing here resolves a name.

mod constants;
mod edit;
mod grammar;
mod highlight;
mod lexer;
mod lines;
pub mod make;
mod number;
mod offsets;
mod parser;
pub mod pasted;
pub mod print;
mod span;
mod suggest;

pub use constants::{ConstantError, read_constants};
pub use edit::Edit;
pub use grammar::{Key, Keyword, Place};
pub use highlight::{Highlight, highlight};
pub use lexer::{Lexer, Token, TokenKind};
pub use lines::{Lines, Utf16Cursor};
pub use make::NewStatement;
pub use number::{NumberError, read_number, read_size};
pub use offsets::OffsetMap;
pub use parser::{Parser, Piece, Statement, Term, TermKind};
pub use span::Span;
pub use suggest::suggest;
