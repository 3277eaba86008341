//! Constants joined by `|`.

use super::{NumberError, Piece, Span, Token, TokenKind, read_number};
use crate::d3d12::{Family, Target};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ConstantError {
    /// Something else stands where a constant, `|` or a bracket should.
    Unexpected(Span),
    Unknown(Span),
    /// A number that does not fit 32 bits.
    TooLarge(Span),
}

impl Piece<'_> {
    /// Joins the values of the names and numbers in the piece. Brackets only group, so they change nothing.
    pub fn join_bits(
        self,
        mut value_of: impl FnMut(Token) -> Result<u64, ConstantError>,
    ) -> Result<u64, ConstantError> {
        let (mut bits, mut depth, mut wants_value) = (0, 0u32, true);
        for &token in self.tokens {
            match token.kind {
                TokenKind::Word | TokenKind::Number if wants_value => {
                    bits |= value_of(token)?;
                    wants_value = false;
                }
                TokenKind::OpenParen if wants_value => depth += 1,
                TokenKind::CloseParen if !wants_value && depth > 0 => depth -= 1,
                TokenKind::Pipe if !wants_value => wants_value = true,
                _ => return Err(ConstantError::Unexpected(token.span)),
            }
        }
        if wants_value || depth > 0 { Err(ConstantError::Unexpected(self.span)) } else { Ok(bits) }
    }
}

pub fn read_constants(piece: Piece<'_>, family: Family, target: Target) -> Result<u64, ConstantError> {
    piece.join_bits(|Token { kind, span }| {
        let text = span.of(piece.text);
        if kind == TokenKind::Word {
            return family.find(text, target).map(|constant| constant.value).ok_or(ConstantError::Unknown(span));
        }
        match read_number(text) {
            Ok(number) if number <= u32::MAX.into() => Ok(number),
            Ok(_) | Err(NumberError::TooLarge) => Err(ConstantError::TooLarge(span)),
            Err(NumberError::Malformed) => Err(ConstantError::Unknown(span)),
        }
    })
}
