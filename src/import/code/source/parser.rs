//! The cursor that the rules of the grammar share.

use super::{Function, Kind, Node, Program};
use crate::syntax::Span;
use crate::syntax::pasted::{Token, TokenKind};

/// Far deeper than people nest code, and shallow enough for the browser's stack.
const MAX_DEPTH: usize = 64;

pub struct Parser<'t, 's> {
    tokens: &'t [Token<'s>],
    /// For each opening bracket, the index of the one that closes it.
    closers: Vec<Option<u32>>,
    pub at: usize,
    depth: usize,
    pub functions: Vec<Function<'s>>,
    too_deep: Option<Span>,
}

pub fn parse<'s>(tokens: &[Token<'s>]) -> Program<'s> {
    let closers = match_brackets(tokens);
    let mut parser = Parser { tokens, closers, at: 0, depth: 0, functions: Vec::new(), too_deep: None };
    let mut body = Vec::new();
    while !parser.is_done() {
        body.extend(parser.statements());
        // A fragment can start inside a block. What follows its end may be another branch or another function.
        if parser.eat("}") {
            body.push(parser.finish(parser.at - 1, Kind::Gap));
        }
    }
    Program { body, functions: parser.functions, too_deep: parser.too_deep }
}

fn match_brackets(tokens: &[Token<'_>]) -> Vec<Option<u32>> {
    let mut closers = vec![None; tokens.len()];
    let mut open: [Vec<usize>; 3] = Default::default();
    for (at, token) in tokens.iter().enumerate() {
        if let Some(kind) = ["(", "[", "{"].iter().position(|&opener| opener == token.text) {
            open[kind].push(at);
        } else if let Some(kind) = [")", "]", "}"].iter().position(|&closer| closer == token.text)
            && let Some(opener) = open[kind].pop()
        {
            closers[opener] = Some(at as u32);
        }
    }
    closers
}

impl<'s> Parser<'_, 's> {
    pub fn is_done(&self) -> bool {
        self.at >= self.tokens.len()
    }

    pub fn token(&self, at: usize) -> Option<&Token<'s>> {
        self.tokens.get(at)
    }

    /// Empty past the end.
    pub fn text(&self, at: usize) -> &'s str {
        self.token(at).map_or("", |token| token.text)
    }

    pub fn peek(&self) -> &'s str {
        self.text(self.at)
    }

    pub fn is_kind(&self, at: usize, kind: TokenKind) -> bool {
        self.token(at).is_some_and(|token| token.kind == kind)
    }

    pub fn is_word(&self, at: usize) -> bool {
        self.is_kind(at, TokenKind::Word)
    }

    pub fn starts_line(&self, at: usize) -> bool {
        self.token(at).is_some_and(|token| token.starts_line)
    }

    pub fn bump(&mut self) -> &'s str {
        let text = self.peek();
        self.at += usize::from(!self.is_done());
        text
    }

    pub fn eat(&mut self, text: &str) -> bool {
        let found = self.peek() == text && !self.is_kind(self.at, TokenKind::Gap);
        self.at += usize::from(found);
        found
    }

    /// The index after the bracket that closes the one at `at`.
    pub fn after_group(&self, at: usize) -> Option<usize> {
        Some(self.closers.get(at).copied().flatten()? as usize + 1)
    }

    /// The index after the `>` that closes the `<` at `at`, if what lies between could be generic arguments.
    pub fn after_generics(&self, at: usize) -> Option<usize> {
        if self.text(at) != "<" {
            return None;
        }
        let mut depth = 0;
        for index in at..at + 32 {
            match self.text(index) {
                "<" => depth += 1,
                ">" if depth == 1 => return Some(index + 1),
                ">" => depth -= 1,
                "," | "::" | "." | "*" | "&" | "'" | "[" | "]" | ":" | "?" => {}
                _ if self.is_word(index) || self.is_kind(index, TokenKind::Number) => {}
                _ => return None,
            }
        }
        None
    }

    /// The span of the tokens from `start` up to, but without, `end`.
    pub fn span(&self, start: usize, end: usize) -> Span {
        match (self.token(start), self.token(end.saturating_sub(1))) {
            (Some(first), Some(last)) if start < end => first.span.to(last.span),
            (Some(first), _) => Span::at(first.span.start),
            (None, last) => Span::at(last.map_or(0, |token| token.span.end)),
        }
    }

    pub fn finish(&self, start: usize, kind: Kind<'s>) -> Node<'s> {
        Node { kind, span: self.span(start, self.at) }
    }

    /// Every recursive rule goes through here. Too deep, it steps over a token or a whole group instead.
    pub fn nested(&mut self, rule: impl FnOnce(&mut Self) -> Node<'s>) -> Node<'s> {
        let start = self.at;
        if self.depth == MAX_DEPTH {
            self.too_deep.get_or_insert(self.span(start, start + 1));
            self.at = self.after_group(start).unwrap_or(self.tokens.len().min(start + 1));
            while matches!(self.peek(), "(" | "[" | "{") && self.after_group(self.at).is_none() {
                self.at += 1;
            }
            return self.finish(start, Kind::Opaque);
        }
        self.depth += 1;
        let node = rule(self);
        self.depth -= 1;
        node
    }
}
