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

const WORD_BYTES: [bool; 256] = {
    let mut table = [false; 256];
    let mut byte = 0u8;
    while byte < 128 {
        table[byte as usize] = byte.is_ascii_alphanumeric() || byte == b'_';
        byte += 1;
    }
    table
};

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

    #[inline]
    fn word(&mut self, kind: TokenKind) -> TokenKind {
        let bytes = self.text.as_bytes();
        let mut at = self.at;
        while bytes.get(at).is_some_and(|&byte| WORD_BYTES[usize::from(byte)]) {
            at += 1;
        }
        self.at = at;
        if bytes.get(at).is_some_and(|byte| !byte.is_ascii()) {
            self.skip_until(|character| !(continues_word(character) || character == '×') || is_blank(character));
        }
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
            ('-', Some(b'>')) => pair(TokenKind::Arrow),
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

    #[inline]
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
