//! Integer expressions.

use super::Lowering;
use super::blocks::Variable;
use crate::finding::rules::LanguageFault::{TooLarge, TooLong, UnknownVariable};
use crate::scenario::Expr;
use crate::scenario::expression::Node;
use crate::syntax::{Piece, TokenKind};

/// Bounds the depth of evaluation.
const MOST_TOKENS: usize = 64;

impl<'t> Lowering<'t> {
    pub(super) fn constant(&mut self, value: i64) -> Expr {
        self.scenario.expressions.add(Node::Constant(value))
    }

    pub(super) fn variables(&self) -> impl Iterator<Item = Variable<'t>> {
        self.blocks.iter().filter_map(|block| block.variable)
    }

    pub(super) fn bounds(&self, expr: Expr) -> (i64, i64) {
        let of_variable = |depth| self.variables().nth(depth).map_or((0, 0), |variable| variable.bounds);
        self.scenario.expressions.bounds(expr, &of_variable)
    }

    /// `3` or `1..5`.
    pub(super) fn integer_range(&mut self, piece: Piece<'_>) -> Option<(Expr, Expr)> {
        match piece.split_once(TokenKind::DotDot) {
            Some((first, last)) => Some((self.integer(first)?, self.integer(last)?)),
            None => self.integer(piece).map(|only| (only, only)),
        }
    }

    pub(super) fn integer(&mut self, piece: Piece<'_>) -> Option<Expr> {
        if piece.tokens.len() > MOST_TOKENS {
            return self.out_of_range(piece, TooLong);
        }
        let mut at = 0;
        let sum = self.sum(piece, &mut at)?;
        if at < piece.tokens.len() { self.unexpected(piece, "wanted/integer") } else { Some(sum) }
    }

    fn sum(&mut self, piece: Piece<'_>, at: &mut usize) -> Option<Expr> {
        let mut sum = self.product(piece, at)?;
        while let Some(sign @ (TokenKind::Plus | TokenKind::Minus)) = piece.tokens.get(*at).map(|token| token.kind) {
            *at += 1;
            let term = self.product(piece, at)?;
            let node = if sign == TokenKind::Plus { Node::Add(sum, term) } else { Node::Subtract(sum, term) };
            sum = self.scenario.expressions.add(node);
        }
        Some(sum)
    }

    fn product(&mut self, piece: Piece<'_>, at: &mut usize) -> Option<Expr> {
        let mut product = self.factor(piece, at)?;
        while piece.tokens.get(*at).is_some_and(|token| token.kind == TokenKind::Star) {
            *at += 1;
            let factor = self.factor(piece, at)?;
            product = self.scenario.expressions.add(Node::Multiply(product, factor));
        }
        Some(product)
    }

    fn factor(&mut self, piece: Piece<'_>, at: &mut usize) -> Option<Expr> {
        let first = piece.slice(*at..*at + 1);
        *at += 1;
        let node = match first.tokens.first().map(|token| token.kind) {
            Some(TokenKind::Number) => {
                let number = self.number(first)?;
                Node::Constant(number.try_into().ok().or_else(|| self.out_of_range(first, TooLarge))?)
            }
            Some(TokenKind::Word | TokenKind::Quoted) => Node::Variable(self.variable(first)?),
            Some(TokenKind::Minus) => Node::Subtract(self.constant(0), self.factor(piece, at)?),
            Some(TokenKind::OpenParen) => {
                let inner = self.sum(piece, at)?;
                *at += 1;
                let is_closed = piece.slice(*at - 1..*at).is_only(TokenKind::CloseParen);
                return if is_closed { Some(inner) } else { self.unexpected(piece, "wanted/integer") };
            }
            _ => return self.unexpected(piece, "wanted/integer"),
        };
        Some(self.scenario.expressions.add(node))
    }

    fn variable(&mut self, piece: Piece<'_>) -> Option<usize> {
        let name = self.name(piece)?.of(self.text);
        let innermost = self.variables().enumerate().filter(|(_, variable)| variable.name == name).last();
        innermost.map(|(depth, _)| depth).or_else(|| {
            let meant = self.suggestion(piece.span, self.variables().map(|variable| variable.name));
            self.fail_at(UnknownVariable, piece.span, meant)
        })
    }
}
