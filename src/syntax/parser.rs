//! Splits text into statements, and each statement into terms. It accepts anything: what a term means, and whether
//! it is wrong, is decided in `scenario`.

use std::ops::Range;

use super::number::unit_size;
use super::{Key, Keyword, Lexer, Span, Token, TokenKind};
use crate::d3d12::{Choice, Side};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TermKind {
    /// `a,b[mip=1]`, `X | Y`, `frame-1`, `gds[0]+=100`.
    Operand,
    Arrow,
    /// `key=value` or `key<=value`; the span is the key's.
    Option(Span),
}

/// A run of tokens that operators and brackets hold together.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Term {
    pub kind: TermKind,
    /// Includes the key.
    pub span: Span,
    /// Excludes the key and its sign.
    tokens: Range<u32>,
}

/// Some tokens, with their text.
#[derive(Clone, Copy, Debug)]
pub struct Piece<'a> {
    pub text: &'a str,
    pub tokens: &'a [Token],
    /// Empty, at the place where they are missing, if there are no tokens.
    pub span: Span,
}

/// One statement. The parser fills the same one again and again, so that a line costs no allocation.
#[derive(Clone, Debug)]
pub struct Statement<'t> {
    pub text: &'t str,
    /// Without comments at its end, and without the brace that opens a block.
    pub span: Span,
    /// The keyword, or `}`, or whatever else the line starts with.
    pub head: Token,
    pub terms: Vec<Term>,
    /// The `{` that follows it, on the same line or the next.
    pub brace: Option<Span>,
    tokens: Vec<Token>,
}

pub struct Parser<'t> {
    lexer: Lexer<'t>,
    ahead: Option<Token>,
    statement: Statement<'t>,
}

/// Longer statements are cut, and marked by a stray token, so that one line cannot exhaust memory.
const MAX_TOKENS: usize = 1 << 20;

impl<'t> Parser<'t> {
    pub fn new(text: &'t str) -> Self {
        Self::within(text, Span::new(0, text.len()))
    }

    pub fn within(text: &'t str, span: Span) -> Self {
        let head = Token { kind: TokenKind::Newline, span: Span::at(span.start) };
        let statement = Statement { text, span: head.span, head, terms: Vec::new(), brace: None, tokens: Vec::new() };
        let mut parser = Self { lexer: Lexer::within(text, span), ahead: None, statement };
        parser.ahead = parser.next_past_blank_lines();
        parser
    }

    /// From the start of the next statement to the end of its first line. Empty if no end is near.
    #[inline]
    pub fn next_line(&self) -> Option<Span> {
        const LONGEST: usize = 512;
        let (start, text) = (self.ahead?.span.start as usize, self.statement.text.as_bytes());
        let rest = &text[start..text.len().min(start + LONGEST)];
        Some(Span::new(start, memchr::memchr2(b'\n', b'\r', rest).map_or(start, |length| start + length)))
    }

    /// Goes on from the end of a statement without reading it.
    #[inline]
    pub fn skip_to(&mut self, offset: u32) {
        self.lexer.skip_to(offset);
        self.ahead = self.next_past_blank_lines();
    }

    pub fn next_statement(&mut self) -> Option<&Statement<'t>> {
        let head = self.ahead?;
        self.statement.head = head;
        self.statement.tokens.clear();
        self.statement.brace = (head.kind == TokenKind::OpenBrace).then_some(head.span);
        self.ahead = match head.kind {
            TokenKind::OpenBrace | TokenKind::CloseBrace => self.next_past_blank_lines(),
            _ => self.read_rest(),
        };
        self.statement.span = head.span.to(self.statement.tokens.last().unwrap_or(&head).span);
        self.statement.split_terms();
        Some(&self.statement)
    }

    /// Returns the first token of the next statement.
    fn read_rest(&mut self) -> Option<Token> {
        // Local copies stay in registers.
        let (mut lexer, mut tokens) = (self.lexer.clone(), std::mem::take(&mut self.statement.tokens));
        let mut line_ended = false;
        let next = loop {
            let Some((kind, start, end)) = lexer.next_parts() else { break None };
            match kind {
                TokenKind::Comment => {}
                TokenKind::Newline => {
                    let last = tokens.last().map(|last| last.kind);
                    line_ended = !matches!(last, Some(TokenKind::Comma | TokenKind::Pipe | TokenKind::Arrow));
                }
                _ if line_ended || matches!(kind, TokenKind::OpenBrace | TokenKind::CloseBrace) => {
                    break Some((kind, start, end));
                }
                _ if tokens.len() < MAX_TOKENS => tokens.push(Token { kind, span: Span::new(start, end) }),
                _ => tokens[MAX_TOKENS - 1].kind = TokenKind::Stray,
            }
        };
        let next = next.map(|(kind, start, end)| Token { kind, span: Span::new(start, end) });
        (self.lexer, self.statement.tokens) = (lexer, tokens);
        self.statement.brace = next.filter(|next| next.kind == TokenKind::OpenBrace).map(|brace| brace.span);
        if self.statement.brace.is_some() { self.next_past_blank_lines() } else { next }
    }

    #[inline(never)]
    fn next_past_blank_lines(&mut self) -> Option<Token> {
        self.lexer.find(|token| !matches!(token.kind, TokenKind::Newline | TokenKind::Comment))
    }
}

impl<'t> Statement<'t> {
    /// Parses again the statement that is known to be at `span`.
    pub fn at(text: &'t str, span: Span) -> Self {
        let mut parser = Parser::within(text, span);
        parser.next_statement();
        parser.statement
    }

    pub fn keyword(&self) -> Option<Keyword> {
        // Letter for letter first, which is the usual case and much the quicker test.
        let head = self.text.as_bytes().get(self.head.span.range())?;
        let exact = Keyword::ALL.iter().copied().find(|keyword| keyword.name().as_bytes() == head);
        exact.or_else(|| Keyword::from_name(self.head.span.of(self.text)))
    }

    /// The tokens after the head.
    pub fn tokens(&self) -> &[Token] {
        &self.tokens
    }

    /// The term without its key.
    #[inline]
    pub fn value(&self, term: &Term) -> Piece<'_> {
        let tokens = &self.tokens[term.tokens.start as usize..term.tokens.end as usize];
        Piece::new(self.text, tokens, term.span.end)
    }

    pub fn key(&self, term: &Term) -> Option<Key> {
        match term.kind {
            TermKind::Option(key) => Key::from_name(key.of(self.text)),
            _ => None,
        }
    }

    pub fn option(&self, key: Key) -> Option<&Term> {
        self.terms.iter().find(|term| self.key(term) == Some(key))
    }

    pub fn operands(&self) -> impl Iterator<Item = &Term> {
        self.terms.iter().filter(|term| term.kind == TermKind::Operand)
    }

    /// The before state of a barrier, if it names one.
    pub fn before(&self) -> Option<&Term> {
        self.terms.get(1).filter(|term| term.kind == TermKind::Operand)
    }

    /// The term that follows the arrow.
    pub fn after(&self) -> Option<&Term> {
        self.terms.get(self.terms.iter().position(|term| term.kind == TermKind::Arrow)? + 1)
    }

    /// One side of `key=A->B`, or all of `key=A`.
    pub fn side(&self, key: Key, side: Side) -> Option<Piece<'_>> {
        let value = self.value(self.option(key)?);
        Some(value.split_once(TokenKind::Arrow).map_or(value, |(before, after)| [before, after][side as usize]))
    }

    fn split_terms(&mut self) {
        use TokenKind::*;
        let (tokens, terms) = (&self.tokens[..], &mut self.terms);
        terms.clear();
        // The term in the making: its kind, and where it and its value start.
        let mut open = (TermKind::Operand, 0, 0);
        let mut close = |(kind, start, value): (TermKind, usize, usize), end: usize| {
            if let Some(own @ [first, ..]) = tokens.get(start..end) {
                terms.push(Term {
                    kind,
                    span: first.span.to(own[own.len() - 1].span),
                    tokens: value as u32..end as u32,
                });
            }
        };
        let (mut depth, mut is_complete) = (0u32, false);
        for (index, token) in tokens.iter().enumerate() {
            match token.kind {
                Word | Number | Quoted | UnclosedQuote | Question | OpenParen => {
                    if depth == 0 && is_complete && !is_unit(tokens[index - 1], *token, self.text) {
                        close(std::mem::replace(&mut open, (TermKind::Operand, index, index)), index);
                    }
                    depth += u32::from(token.kind == OpenParen);
                    is_complete = true;
                }
                OpenBracket => depth += 1,
                CloseParen | CloseBracket => (depth, is_complete) = (depth.saturating_sub(1), true),
                Arrow if holds_arrows(open.0, self.text) => is_complete = false,
                // After the two sides of a barrier, a comma only lets the line continue.
                Comma if depth == 0 && has_key(open.0, &Key::SIDED, self.text) => {
                    close(std::mem::replace(&mut open, (TermKind::Operand, index + 1, index + 1)), index);
                    is_complete = false;
                }
                Arrow => {
                    close(std::mem::replace(&mut open, (TermKind::Operand, index + 1, index + 1)), index);
                    close((TermKind::Arrow, index, index), index + 1);
                    (depth, is_complete) = (0, false);
                }
                Equals | LessEquals if depth == 0 && index > open.2 && tokens[index - 1].kind == Word => {
                    let option = (TermKind::Option(tokens[index - 1].span), index - 1, index + 1);
                    close(std::mem::replace(&mut open, option), index - 1);
                    is_complete = false;
                }
                Star => is_complete = !is_complete,
                _ => is_complete = false,
            }
        }
        close(open, tokens.len());
    }
}

/// `resolve=a->b` and `sync=A->B` are one term each.
#[inline]
fn holds_arrows(term: TermKind, text: &str) -> bool {
    term != TermKind::Operand && (has_key(term, &[Key::Resolve], text) || has_key(term, &Key::SIDED, text))
}

#[inline]
fn has_key(term: TermKind, keys: &[Key], text: &str) -> bool {
    matches!(term, TermKind::Option(written) if keys.iter().any(|key| key.name().eq_ignore_ascii_case(written.of(text))))
}

/// `64 KB` is one value.
#[inline]
fn is_unit(number: Token, unit: Token, text: &str) -> bool {
    number.kind == TokenKind::Number && unit_size(unit.span.of(text)).is_some()
}

impl<'a> Piece<'a> {
    fn new(text: &'a str, tokens: &'a [Token], otherwise: u32) -> Self {
        let span = match (tokens.first(), tokens.last()) {
            (Some(first), Some(last)) => first.span.to(last.span),
            _ => Span::at(otherwise),
        };
        Self { text, tokens, span }
    }

    pub fn as_str(self) -> &'a str {
        self.span.of(self.text)
    }

    pub fn is_only(self, kind: TokenKind) -> bool {
        matches!(self.tokens, [only] if only.kind == kind)
    }

    /// The name, if the piece is exactly one.
    pub fn name(self) -> Option<Span> {
        match self.tokens {
            [only] => only.name(self.text),
            _ => None,
        }
    }

    #[inline]
    pub fn slice(self, range: Range<usize>) -> Self {
        let otherwise = self.tokens.get(range.start).map_or(self.span.end, |token| token.span.start);
        Self::new(self.text, self.tokens.get(range).unwrap_or_default(), otherwise)
    }

    /// The two sides of the first `separator` outside brackets.
    pub fn split_once(self, separator: TokenKind) -> Option<(Self, Self)> {
        let mut depth = 0u32;
        let at = self.tokens.iter().position(|token| {
            let found = depth == 0 && token.kind == separator;
            match token.kind {
                TokenKind::OpenParen | TokenKind::OpenBracket => depth += 1,
                TokenKind::CloseParen | TokenKind::CloseBracket => depth = depth.saturating_sub(1),
                _ => {}
            }
            found
        })?;
        Some((self.slice(0..at), self.slice(at + 1..self.tokens.len())))
    }

    /// The items between commas; at least one. A comma at the end adds none.
    pub fn items(self) -> impl Iterator<Item = Self> {
        let mut rest = Some(self);
        std::iter::from_fn(move || {
            let piece = rest.take()?;
            let Some((item, after)) = piece.split_once(TokenKind::Comma) else { return Some(piece) };
            rest = (!after.tokens.is_empty()).then_some(after);
            Some(item)
        })
    }
}
