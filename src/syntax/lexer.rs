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

    /// Spans stay relative to the whole text.
    pub fn within(text: &'t str, span: Span) -> Self {
        Self { text: text.get(..span.end as usize).unwrap_or(text), at: span.start as usize }
    }

    fn rest(&self) -> &'t str {
        self.text.get(self.at..).unwrap_or_default()
    }

    #[inline(always)]
    fn word(&mut self, kind: TokenKind) -> TokenKind {
        let bytes = self.text.as_bytes();
        while let Some(&eight) = bytes[self.at..].first_chunk() {
            let length = word_bytes(eight);
            self.at += length;
            if length < 8 && eight[length].is_ascii() {
                return kind;
            } else if length < 8 {
                break;
            }
        }
        self.skip_until(|character| !(continues_word(character) || character == '×') || is_blank(character));
        kind
    }

    #[inline(never)]
    fn skip_until(&mut self, stops: fn(char) -> bool) {
        let rest = self.rest();
        self.at += rest.find(stops).unwrap_or(rest.len());
    }

    fn quoted(&mut self, ends: fn(char) -> bool) -> TokenKind {
        self.skip_until(ends);
        match self.rest().chars().next() {
            None | Some('\r' | '\n') => TokenKind::UnclosedQuote,
            Some(close) => {
                self.at += close.len_utf8();
                TokenKind::Quoted
            }
        }
    }

    /// Everything but the commonest tokens. `None` for a blank.
    #[inline(never)]
    fn rare(&mut self, first: char) -> Option<TokenKind> {
        self.at += first.len_utf8();
        let second = self.text.as_bytes().get(self.at).copied();
        let mut pair = |kind| {
            self.at += 1;
            kind
        };
        Some(match (first, second) {
            ('-', Some(b'=')) => pair(TokenKind::MinusEquals),
            ('+', Some(b'=')) => pair(TokenKind::PlusEquals),
            ('<', Some(b'=')) => pair(TokenKind::LessEquals),
            ('.', Some(b'.')) => pair(TokenKind::DotDot),
            ('\r', Some(b'\n')) => pair(TokenKind::Newline),
            ('\r', _) => TokenKind::Newline,
            ('#', _) | ('/', Some(b'/')) => {
                self.skip_until(|character| matches!(character, '\r' | '\n'));
                TokenKind::Comment
            }
            ('"', _) => self.quoted(|character| matches!(character, '"' | '\r' | '\n')),
            ('“', _) => self.quoted(|character| matches!(character, '”' | '"' | '\r' | '\n')),
            ('→', _) => TokenKind::Arrow,
            ('|', _) => TokenKind::Pipe,
            (',', _) => TokenKind::Comma,
            ('=', _) => TokenKind::Equals,
            ('+', _) => TokenKind::Plus,
            ('-', _) => TokenKind::Minus,
            ('*', _) => TokenKind::Star,
            ('@', _) => TokenKind::At,
            ('?', _) => TokenKind::Question,
            ('(', _) => TokenKind::OpenParen,
            (')', _) => TokenKind::CloseParen,
            ('{', _) => TokenKind::OpenBrace,
            ('}', _) => TokenKind::CloseBrace,
            _ if is_blank(first) => return None,
            _ if starts_word(first) => self.word(TokenKind::Word),
            _ => TokenKind::Stray,
        })
    }
}

impl Iterator for Lexer<'_> {
    type Item = Token;

    #[cfg_attr(not(target_arch = "wasm32"), inline(always))]
    fn next(&mut self) -> Option<Token> {
        loop {
            let start = self.at;
            let mut single = |kind| {
                self.at = start + 1;
                kind
            };
            let kind = match *self.text.as_bytes().get(start)? {
                b' ' | b'\t' => {
                    self.at += 1;
                    continue;
                }
                b'\n' => single(TokenKind::Newline),
                b'-' if self.text.as_bytes().get(start + 1) == Some(&b'>') => {
                    self.at += 2;
                    TokenKind::Arrow
                }
                b'[' => single(TokenKind::OpenBracket),
                b']' => single(TokenKind::CloseBracket),
                b'a'..=b'z' | b'A'..=b'Z' => self.word(TokenKind::Word),
                b'0'..=b'9' => self.word(TokenKind::Number),
                _ => match self.rare(self.rest().chars().next()?) {
                    Some(kind) => kind,
                    None => continue,
                },
            };
            return Some(Token { kind, span: Span::new(start, self.at) });
        }
    }
}
