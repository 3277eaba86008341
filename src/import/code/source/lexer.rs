//! Tokens of the code that a compiler would see: no comments, no removed lines, one side of each `#if`.

use super::margins::{Line, Margins};
use crate::syntax::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenKind {
    Word,
    Number,
    /// A string or a character.
    Literal,
    Symbol,
    /// Code is missing here, as between the hunks of a diff.
    Gap,
}

#[derive(Clone, Copy, Debug)]
pub struct Token<'s> {
    pub kind: TokenKind,
    pub text: &'s str,
    pub span: Span,
    pub starts_line: bool,
}

pub struct Tokens<'s> {
    pub tokens: Vec<Token<'s>>,
    /// Each `#else` that was passed over although it has barriers and may be the side that is compiled.
    pub other_sides: Vec<Span>,
}

/// Longer ones first. There is no `>>`, which more often closes two generics.
const SYMBOLS: &[&str] = &[
    "..=", "->", "::", "=>", "==", "!=", "<=", ">=", "&&", "||", "++", "--", "+=", "-=", "|=", "&=", "^=", "*=", "/=",
    "%=", "<<", "..", "?.", "??",
];

#[derive(Clone, Copy, PartialEq)]
enum Side {
    Taken {
        is_certain: bool,
    },
    /// No side has been taken yet.
    Waiting,
    /// The span is that of the directive, if this side might be the one compiled.
    Passed(Option<Span>),
}

struct Lexer<'s> {
    text: &'s str,
    output: Tokens<'s>,
    sides: Vec<Side>,
    /// What ends the comment or raw string that the last line left open.
    open: Option<&'static str>,
    starts_line: bool,
}

pub fn tokenize(text: &str) -> Tokens<'_> {
    let output = Tokens { tokens: Vec::new(), other_sides: Vec::new() };
    let mut lexer = Lexer { text, output, sides: Vec::new(), open: None, starts_line: true };
    let body = text.trim_start_matches('\u{FEFF}');
    let margins = Margins::of(body);
    let mut start = text.len() - body.len();
    // Set while a directive goes on over lines: whether it defines a constant.
    let mut directive = None;
    for line in body.split(['\n', '\r']) {
        let end = start + line.len();
        match margins.classify(line) {
            _ if line.is_empty() => {}
            Line::Ignored => {}
            Line::Gap => {
                lexer.open = None;
                lexer.push(TokenKind::Gap, ";", Span::new(start, end));
            }
            Line::Code(margin) => directive = lexer.line(start + margin, end, directive),
        }
        start = end + 1;
    }
    lexer.output
}

impl<'s> Lexer<'s> {
    fn is_active(&self) -> bool {
        matches!(self.sides.last(), None | Some(Side::Taken { .. }))
    }

    fn push(&mut self, kind: TokenKind, text: &'s str, span: Span) {
        self.output.tokens.push(Token { kind, text, span, starts_line: std::mem::take(&mut self.starts_line) });
    }

    fn line(&mut self, start: usize, end: usize, directive: Option<bool>) -> Option<bool> {
        let line = self.text[start..end].trim_start();
        let mut start = end - line.len();
        self.starts_line = true;
        let mut directive = directive;
        if directive.is_none() && self.open.is_none() && line.starts_with('#') {
            let value = self.directive(start, end);
            directive = Some(value.is_some());
            start = value.unwrap_or(end);
        }
        match (directive, self.sides.last_mut()) {
            (Some(false), _) => {}
            (_, None | Some(Side::Taken { .. })) => self.scan(start, end),
            (_, Some(Side::Passed(doubt))) if line.contains("Barrier") || line.contains("_STATE_") => {
                self.output.other_sides.extend(doubt.take());
            }
            _ => {}
        }
        if directive.is_some() && !is_continued(line) && directive.take() == Some(true) {
            self.push(TokenKind::Symbol, ";", Span::new(end, end));
        }
        directive
    }

    /// `#define NAME value` becomes `const NAME = value;`. Returns where that value starts.
    fn directive(&mut self, start: usize, end: usize) -> Option<usize> {
        let (name, rest) = split_word(self.text[start + 1..end].trim_start());
        let span = Span::new(start, end);
        let side_of =
            |condition: &str| match condition.split('/').next().map(|it| it.trim_matches([' ', '\t', '(', ')'])) {
                Some("0" | "false" | "FALSE") => Side::Waiting,
                other => Side::Taken { is_certain: matches!(other, Some("1" | "true" | "TRUE")) },
            };
        match name {
            "if" | "ifdef" | "ifndef" => {
                self.sides.push(if self.is_active() { side_of(rest) } else { Side::Passed(None) })
            }
            "else" | "elif" => {
                let side = self.sides.last_mut()?;
                *side = match *side {
                    Side::Waiting => side_of(rest),
                    Side::Taken { is_certain } => Side::Passed((!is_certain).then_some(span)),
                    passed => passed,
                };
            }
            "endif" => drop(self.sides.pop()),
            "define" if self.is_active() => {
                let (constant, value) = split_word(rest.trim_start());
                if value.starts_with([' ', '\t']) {
                    self.push(TokenKind::Word, "const", span);
                    self.push(TokenKind::Word, constant, span);
                    self.push(TokenKind::Symbol, "=", span);
                    return Some(end - value.len());
                }
            }
            _ => {}
        }
        None
    }

    fn scan(&mut self, mut at: usize, end: usize) {
        while let Some(first) = self.text[at..end].chars().next() {
            let rest = &self.text[at..end];
            if let Some(closer) = self.open {
                let Some(found) = rest.find(closer) else { return };
                self.open = None;
                at += found + closer.len();
                continue;
            }
            if first.is_whitespace() || matches!(first, '\\' | '`' | '\u{200B}' | '\u{FEFF}') {
                at += first.len_utf8();
                continue;
            }
            if rest.starts_with("//") {
                return;
            }
            let blocks = [("/*", "*/"), ("R\"(", ")\""), ("r#\"", "\"#"), ("\"\"\"", "\"\"\"")];
            if let Some((opener, closer)) = blocks.into_iter().find(|block| rest.starts_with(block.0)) {
                if opener != "/*" {
                    self.push(TokenKind::Literal, "\"\"", Span::new(at, at + opener.len()));
                }
                self.open = Some(closer);
                at += opener.len();
                continue;
            }
            let (kind, length) = token_at(rest, first);
            self.push(kind, &rest[..length], Span::new(at, at + length));
            at += length;
        }
    }
}

fn token_at(rest: &str, first: char) -> (TokenKind, usize) {
    let (word, after) = split_word(rest);
    if first.is_ascii_digit() {
        let fraction =
            after.strip_prefix('.').filter(|it| it.starts_with(|next: char| next.is_ascii_digit() || next == 'f'));
        return (TokenKind::Number, word.len() + fraction.map_or(0, |it| 1 + split_word(it).0.len()));
    }
    if after.starts_with('"') && matches!(word, "" | "L" | "u8" | "w" | "$") {
        return (TokenKind::Literal, word.len() + string_length(after));
    }
    // In C#'s verbatim strings a backslash escapes nothing.
    if let Some(end) = rest.strip_prefix("@\"").and_then(|inside| inside.find('"')) {
        return (TokenKind::Literal, end + 3);
    }
    if !word.is_empty() {
        return (TokenKind::Word, word.len());
    }
    // Any other apostrophe is a lifetime, or prose.
    if let [b'\'', b'\\', _, b'\'', ..] = rest.as_bytes() {
        return (TokenKind::Literal, 4);
    }
    if let [b'\'', _, b'\'', ..] = rest.as_bytes() {
        return (TokenKind::Literal, 3);
    }
    (
        TokenKind::Symbol,
        SYMBOLS.iter().find(|symbol| rest.starts_with(**symbol)).map_or(first.len_utf8(), |it| it.len()),
    )
}

/// Whether backslashes after this text may be the end of a character. The second byte of a Shift-JIS or Big5
/// character can be that of a backslash. Read as UTF-8, such text has U+FFFD in it, though not always last: a first
/// byte can chance to complete the character before it.
fn ends_in_damaged_character(text: &str) -> bool {
    const NEARBY: usize = 64;
    let mut before = text.trim_end_matches('\\').chars().rev().take(NEARBY).peekable();
    before.peek().is_some_and(|last| !last.is_ascii()) && before.any(|letter| letter == char::REPLACEMENT_CHARACTER)
}

fn is_continued(line: &str) -> bool {
    line.trim_end()
        .strip_suffix('\\')
        .is_some_and(|before| before.ends_with('\\') || !ends_in_damaged_character(before))
}

/// A string that is not closed ends with its line.
fn string_length(text: &str) -> usize {
    let mut escaped = false;
    for (at, byte) in text.bytes().enumerate().skip(1) {
        if byte == b'"' && (!escaped || ends_in_damaged_character(&text[..at])) {
            return at + 1;
        }
        escaped = byte == b'\\' && !escaped;
    }
    text.len()
}

fn split_word(text: &str) -> (&str, &str) {
    text.split_at(
        text.find(|letter: char| !(letter.is_alphanumeric() || matches!(letter, '_' | '$'))).unwrap_or(text.len()),
    )
}
