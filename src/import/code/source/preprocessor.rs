//! Tokens of the code that a compiler would see: no comments, no removed lines, one side of each `#if`.

use super::margins::{Line, Margins};
use crate::syntax::Span;
use crate::syntax::pasted::{Dialect, Lexer, Token, TokenKind};

static PROGRAM: Dialect = Dialect {
    line_comments: &["//"],
    blocks: &[("/*", "*/"), ("R\"(", ")\""), ("r#\"", "\"#"), ("\"\"\"", "\"\"\"")],
    // There is no `>>`, which more often closes two generics.
    symbols: &[
        "..=", "->", "::", "=>", "==", "!=", "<=", ">=", "&&", "||", "++", "--", "+=", "-=", "|=", "&=", "^=", "*=",
        "/=", "%=", "<<", "..", "?.", "??",
    ],
    literal_length,
    is_lone_value: false,
};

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

struct Preprocessor<'s> {
    text: &'s str,
    lexer: Lexer<'s>,
    sides: Vec<Side>,
    other_sides: Vec<Span>,
    /// Set while a directive goes on over lines: whether it defines a constant.
    directive: Option<bool>,
}

/// Also gives each `#else` that was passed over although it has barriers and may be the side that is compiled.
pub fn tokenize(text: &str) -> (Vec<Token<'_>>, Vec<Span>) {
    let lexer = Lexer::new(text, &PROGRAM);
    let mut reader = Preprocessor { text, lexer, sides: Vec::new(), other_sides: Vec::new(), directive: None };
    let body = text.trim_start_matches('\u{FEFF}');
    let margins = Margins::of(body);
    let mut start = text.len() - body.len();
    for line in body.split(['\n', '\r']) {
        let end = start + line.len();
        match margins.classify(line) {
            _ if line.is_empty() => {}
            Line::Ignored => {}
            Line::Gap => {
                reader.lexer.open = None;
                reader.lexer.push(TokenKind::Gap, ";", Span::new(start, end));
            }
            Line::Code(margin) => reader.line(start + margin, end),
        }
        start = end + 1;
    }
    (reader.lexer.tokens, reader.other_sides)
}

impl Preprocessor<'_> {
    fn is_active(&self) -> bool {
        matches!(self.sides.last(), None | Some(Side::Taken { .. }))
    }

    fn line(&mut self, start: usize, end: usize) {
        let line = self.text[start..end].trim_start();
        let mut start = end - line.len();
        self.lexer.starts_line = true;
        if self.directive.is_none() && self.lexer.open.is_none() && line.starts_with('#') {
            let value = self.directive(start, end);
            self.directive = Some(value.is_some());
            start = value.unwrap_or(end);
        }
        match (self.directive, self.sides.last_mut()) {
            (Some(false), _) => {}
            (_, None | Some(Side::Taken { .. })) => self.lexer.scan(start, end),
            (_, Some(Side::Passed(doubt))) if line.contains("Barrier") || line.contains("_STATE_") => {
                self.other_sides.extend(doubt.take());
            }
            _ => {}
        }
        if self.directive.take_if(|_| !is_continued(line)) == Some(true) {
            self.lexer.push(TokenKind::Symbol, ";", Span::new(end, end));
        }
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
                    self.lexer.push(TokenKind::Word, "const", span);
                    self.lexer.push(TokenKind::Word, constant, span);
                    self.lexer.push(TokenKind::Symbol, "=", span);
                    return Some(end - value.len());
                }
            }
            _ => {}
        }
        None
    }
}

fn literal_length(text: &str) -> Option<usize> {
    match text.as_bytes() {
        [b'"', ..] => Some(string_length(text)),
        [b'L' | b'w' | b'$', b'"', ..] => Some(1 + string_length(&text[1..])),
        [b'u', b'8', b'"', ..] => Some(2 + string_length(&text[2..])),
        // In C#'s verbatim strings a backslash escapes nothing.
        [b'@', b'"', ..] => Some(text[2..].find('"')? + 3),
        // Any other apostrophe is a lifetime, or prose.
        [b'\'', b'\\', _, b'\'', ..] => Some(4),
        [b'\'', _, b'\'', ..] => Some(3),
        _ => None,
    }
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
    let Some(before) = line.trim_end().strip_suffix('\\') else { return false };
    before.ends_with('\\') || !ends_in_damaged_character(before)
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
    text.split_at(PROGRAM.word_length(text))
}
