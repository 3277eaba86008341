use super::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenKind {
    Word,
    /// Any word that starts with a digit: `0x400u`, `1920x1080`, `64KB_STANDARD_SWIZZLE`.
    Number,
    Quoted,
    UnclosedQuote,
    Pipe,
    Comma,
    Arrow,
    Equals,
    LessEquals,
    PlusEquals,
    MinusEquals,
    Plus,
    Minus,
    Star,
    At,
    DotDot,
    Question,
    OpenParen,
    CloseParen,
    OpenBracket,
    CloseBracket,
    OpenBrace,
    CloseBrace,
    Newline,
    Comment,
    Stray,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Token {
    pub kind: TokenKind,
    pub span: Span,
}

impl Token {
    /// The name that a word or a quoted text stands for.
    #[inline]
    pub fn name(self, text: &str) -> Option<Span> {
        match self.kind {
            TokenKind::Word => Some(self.span),
            TokenKind::Quoted => {
                let quoted = self.span.of(text);
                let (open, close) = (quoted.chars().next()?, quoted.chars().next_back()?);
                let start = self.span.start + open.len_utf8() as u32;
                Some(Span { start, end: self.span.end - close.len_utf8() as u32 })
            }
            _ => None,
        }
    }
}

/// No token spans a line, so lexing can start at any line.
#[derive(Clone)]
pub struct Lexer<'t> {
    text: &'t str,
    at: usize,
}

/// How many of these bytes, from the first on, are ASCII letters, digits or `_`. Testing all eight at once spares
/// the processor a mispredicted branch at the end of every word.
#[inline]
fn word_bytes(bytes: [u8; 8]) -> usize {
    const ONES: u64 = u64::from_le_bytes([1; 8]);
    const HIGH_BITS: u64 = 0x80 * ONES;
    let all = u64::from_le_bytes(bytes);
    let ascii = all & !HIGH_BITS;
    // Sets the high bit of each byte that lies within the range.
    let within = |bytes: u64, first: u8, last: u8| {
        (bytes + u64::from(0x80 - first) * ONES) & !(bytes + u64::from(0x7F - last) * ONES)
    };
    let is_word = within(ascii | (0x20 * ONES), b'a', b'z') | within(ascii, b'0', b'9') | within(ascii, b'_', b'_');
    ((!is_word | all) & HIGH_BITS).trailing_zeros() as usize / 8
}

pub(super) fn starts_word(character: char) -> bool {
    character == '_' || unicode_ident::is_xid_start(character)
}

pub(super) fn continues_word(character: char) -> bool {
    unicode_ident::is_xid_continue(character)
}

/// Includes what text picks up on its way through web pages and word processors.
fn is_blank(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\u{FEFF}' | '\u{200B}'..='\u{200F}' | '\u{2060}')
}

impl<'t> Lexer<'t> {
    pub fn new(text: &'t str) -> Self {
        Self { text, at: 0 }
    }

    pub(super) fn skip_to(&mut self, offset: u32) {
        self.at = offset as usize;
    }

    /// Spans stay relative to the whole text.
    pub fn within(text: &'t str, span: Span) -> Self {
        Self { text: text.get(..span.end as usize).unwrap_or(text), at: span.start as usize }
    }
}

impl Iterator for Lexer<'_> {
    type Item = Token;

    fn next(&mut self) -> Option<Token> {
        self.next_parts().map(|(kind, start, end)| Token { kind, span: Span::new(start, end) })
    }
}

impl Lexer<'_> {
    /// The next token as its kind, start and end, which the parser's loop can keep in registers.
    #[cfg_attr(not(target_arch = "wasm32"), inline(always))]
    pub(super) fn next_parts(&mut self) -> Option<(TokenKind, usize, usize)> {
        let bytes = self.text.as_bytes();
        loop {
            while bytes.get(self.at) == Some(&b' ') {
                self.at += 1;
            }
            let start = self.at;
            let (kind, end) = match FIRST_BYTES[usize::from(*bytes.get(start)?)] {
                kind @ (TokenKind::Word | TokenKind::Number) => (Some(kind), word_end(self.text, start)),
                TokenKind::Stray if bytes[start..].starts_with(b"->") => (Some(TokenKind::Arrow), start + 2),
                TokenKind::Stray => rare_token(self.text, start),
                kind => (Some(kind), start + 1),
            };
            self.at = end;
            if let Some(kind) = kind {
                return Some((kind, start, end));
            }
        }
    }
}

/// The token that each byte starts, where that byte alone tells; otherwise `Stray`.
const FIRST_BYTES: [TokenKind; 256] = {
    let mut table = [TokenKind::Stray; 256];
    let mut byte = 0u8;
    while byte < 128 {
        table[byte as usize] = match byte {
            b'a'..=b'z' | b'A'..=b'Z' | b'_' => TokenKind::Word,
            b'0'..=b'9' => TokenKind::Number,
            b'\n' => TokenKind::Newline,
            b'|' => TokenKind::Pipe,
            b',' => TokenKind::Comma,
            b'=' => TokenKind::Equals,
            b'*' => TokenKind::Star,
            b'@' => TokenKind::At,
            b'?' => TokenKind::Question,
            b'(' => TokenKind::OpenParen,
            b')' => TokenKind::CloseParen,
            b'[' => TokenKind::OpenBracket,
            b']' => TokenKind::CloseBracket,
            b'{' => TokenKind::OpenBrace,
            b'}' => TokenKind::CloseBrace,
            _ => TokenKind::Stray,
        };
        byte += 1;
    }
    table
};

#[inline(always)]
fn word_end(text: &str, mut at: usize) -> usize {
    while let Some(&eight) = text.as_bytes().get(at..).and_then(<[u8]>::first_chunk) {
        let length = word_bytes(eight);
        at += length;
        match eight.get(length) {
            Some(next) if next.is_ascii() => return at,
            Some(_) => break,
            None => {}
        }
    }
    find_from(text, at, |character| !(continues_word(character) || character == '×') || is_blank(character))
}

#[inline(never)]
fn find_from(text: &str, at: usize, stops: fn(char) -> bool) -> usize {
    text.get(at..).and_then(|rest| rest.find(stops)).map_or(text.len(), |length| at + length)
}

/// A token that its first byte does not give away, and its end. It has no kind if it is a blank.
#[inline(never)]
fn rare_token(text: &str, start: usize) -> (Option<TokenKind>, usize) {
    let Some(first) = text.get(start..).and_then(|rest| rest.chars().next()) else { return (None, start + 1) };
    let next = start + first.len_utf8();
    let quoted = |ends| {
        let end = find_from(text, next, ends);
        match text[end..].chars().next() {
            None | Some('\r' | '\n') => (TokenKind::UnclosedQuote, end),
            Some(close) => (TokenKind::Quoted, end + close.len_utf8()),
        }
    };
    let (kind, end) = match (first, text.as_bytes().get(next)) {
        ('-', Some(b'=')) => (TokenKind::MinusEquals, next + 1),
        ('+', Some(b'=')) => (TokenKind::PlusEquals, next + 1),
        ('<', Some(b'=')) => (TokenKind::LessEquals, next + 1),
        ('.', Some(b'.')) => (TokenKind::DotDot, next + 1),
        ('\r', Some(b'\n')) => (TokenKind::Newline, next + 1),
        ('\r', _) => (TokenKind::Newline, next),
        ('#', _) | ('/', Some(b'/')) => {
            let length = memchr::memchr2(b'\r', b'\n', &text.as_bytes()[next..]);
            (TokenKind::Comment, length.map_or(text.len(), |length| next + length))
        }
        ('"', _) => quoted(|character| matches!(character, '"' | '\r' | '\n')),
        ('“', _) => quoted(|character| matches!(character, '”' | '"' | '\r' | '\n')),
        ('→', _) => (TokenKind::Arrow, next),
        ('+', _) => (TokenKind::Plus, next),
        ('-', _) => (TokenKind::Minus, next),
        _ if is_blank(first) => return (None, next),
        _ if starts_word(first) => (TokenKind::Word, word_end(text, next)),
        _ => (TokenKind::Stray, next),
    };
    (Some(kind), end)
}
