//! The tokens of other languages than ours, be they a program or a lone value.

use crate::syntax::Span;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum TokenKind {
    Word,
    Number,
    /// A string or a character.
    Literal,
    Symbol,
    /// Code is missing here, as between the hunks of a diff.
    Gap,
}

#[derive(Clone, Copy)]
pub struct Token<'s> {
    pub kind: TokenKind,
    pub text: &'s str,
    pub span: Span,
    pub starts_line: bool,
}

pub struct Dialect {
    pub line_comments: &'static [&'static str],
    /// What opens and closes each comment or raw string that can span lines.
    pub blocks: &'static [(&'static str, &'static str)],
    /// Those of several characters, longer ones first.
    pub symbols: &'static [&'static str],
    /// Of the string or character at the start of a text.
    pub literal_length: fn(&str) -> Option<usize>,
    /// A value has no remainders, arguments or members, so there `%101`, `1,024` and `A.B` are one token each.
    pub is_lone_value: bool,
}

/// It is fed line by line, since a paste has lines and margins that are not code.
pub struct Lexer<'s> {
    text: &'s str,
    dialect: &'static Dialect,
    pub tokens: Vec<Token<'s>>,
    /// What ends the block that the last line left open.
    pub open: Option<&'static str>,
    /// Whether the next token does.
    pub starts_line: bool,
}

impl<'s> Lexer<'s> {
    pub fn new(text: &'s str, dialect: &'static Dialect) -> Self {
        Self { text, dialect, tokens: Vec::new(), open: None, starts_line: true }
    }

    pub fn push(&mut self, kind: TokenKind, text: &'s str, span: Span) {
        self.tokens.push(Token { kind, text, span, starts_line: std::mem::take(&mut self.starts_line) });
    }

    /// Reads a range of the text that lies within one line.
    pub fn scan(&mut self, mut at: usize, end: usize) {
        while let Some(first) = self.text[at..end].chars().next() {
            let rest = &self.text[at..end];
            at += if let Some(closer) = self.open {
                let Some(found) = rest.find(closer) else { return };
                self.open = None;
                found + closer.len()
            } else if first.is_whitespace() || matches!(first, '\\' | '`' | '\u{200B}' | '\u{FEFF}') {
                first.len_utf8()
            } else if self.dialect.line_comments.iter().any(|opener| opens(rest, opener)) {
                return;
            } else if let Some(&(opener, closer)) = self.dialect.blocks.iter().find(|it| opens(rest, it.0)) {
                if opener.contains('"') {
                    self.push(TokenKind::Literal, "\"\"", Span::new(at, at + opener.len()));
                }
                self.open = Some(closer);
                opener.len()
            } else {
                let (kind, length) = self.dialect.token_at(rest, first);
                self.push(kind, &rest[..length], Span::new(at, at + length));
                length
            };
        }
    }
}

impl Dialect {
    fn token_at(&self, text: &str, first: char) -> (TokenKind, usize) {
        if let Some(length) = self.number_length(text) {
            return (TokenKind::Number, length);
        }
        if let Some(length) = (self.literal_length)(text) {
            return (TokenKind::Literal, length);
        }
        if let length @ 1.. = self.word_length(text) {
            return (TokenKind::Word, length);
        }
        let symbol = self.symbols.iter().find(|symbol| opens(text, symbol));
        (TokenKind::Symbol, symbol.map_or(first.len_utf8(), |symbol| symbol.len()))
    }

    pub fn word_length(&self, text: &str) -> usize {
        let goes_on = |&(at, letter): &(usize, char)| match (letter, self.is_lone_value) {
            ('_', _) | ('$', false) | ('.', true) => true,
            ('@' | '#', true) => at == 0,
            (':', true) => at > 0 && (text[at..].starts_with("::") || text[..at].ends_with(':')),
            _ => letter.is_alphanumeric(),
        };
        let plain = text.bytes().take_while(|&byte| byte.is_ascii_alphanumeric() || byte == b'_').count();
        let mut rest = text[plain..].char_indices().map(|(at, letter)| (plain + at, letter));
        rest.find(|letter| !goes_on(letter)).map_or(text.len(), |letter| letter.0)
    }

    fn number_length(&self, text: &str) -> Option<usize> {
        let bytes = text.as_bytes();
        let prefix = match bytes {
            [b'0'..=b'9', ..] => 1,
            _ if !self.is_lone_value => return None,
            [b'$' | b'%', digit, ..] if digit.is_ascii_hexdigit() => 1,
            [b'&', b'h' | b'H', digit, ..] if digit.is_ascii_hexdigit() => 2,
            [b'&', b'o' | b'O' | b'b' | b'B', b'0'..=b'9', ..] => 2,
            _ => return None,
        };
        let digits_at = |at: usize| bytes[at..].iter().take_while(|byte| byte.is_ascii_digit()).count();
        let goes_on = |at: usize| match bytes[at..] {
            [b',', ..] => self.is_lone_value && digits_at(0) <= 3 && bytes[0] != b'0' && digits_at(at + 1) == 3,
            [b'.', b'0'..=b'9' | b'f', ..] => !self.is_lone_value && !bytes[..at].contains(&b'.'),
            [b'\'', next, ..] => next.is_ascii_alphanumeric(),
            _ => bytes[at].is_ascii_alphanumeric() || bytes[at] == b'_',
        };
        Some((prefix..bytes.len()).find(|&at| !goes_on(at)).unwrap_or(bytes.len()))
    }
}

/// The first byte nearly always decides, and is far quicker to compare.
fn opens(text: &str, opener: &str) -> bool {
    text.as_bytes().first() == opener.as_bytes().first() && text.starts_with(opener)
}
