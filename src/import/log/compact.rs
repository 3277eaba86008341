//! A log without white space, letter case and markup, so that wrapping cannot hide a phrase, a symbol or a name.

use std::ops::Range;

use crate::syntax::{OffsetMap, Span};

/// A quoted name is not looked for further than this.
const MAX_NAME: usize = 400;
const ENTRY_WORDS: &[&str] =
    &["ERROR", "WARN", "INFO", "DEBUG", "TRACE", "Exception", "Unhandled", "at:", "```", "thread "];

pub struct Compact<'s> {
    pub source: &'s str,
    /// ASCII only. The name of an object is left out: only its quotes stay.
    pub text: String,
    to_source: OffsetMap,
    pub lines: Vec<Line>,
}

#[derive(Clone, Copy)]
pub struct Line {
    pub start: usize,
    /// It follows a blank line, or starts as loggers start theirs: it does not go on with the line before.
    pub stands_apart: bool,
}

/// Markdown's quote, list and diff marks, and a comment mark.
fn without_margin(line: &str) -> &str {
    let line = line.trim_start_matches(['>', ' ', '\t', '\u{A0}', '\u{FEFF}']);
    ["- ", "+ ", "// "].iter().find_map(|mark| line.strip_prefix(mark)).unwrap_or(line)
}

fn starts_entry(line: &str) -> bool {
    let bare = line.trim_start_matches('[');
    let digits = bare.bytes().take_while(u8::is_ascii_digit).count();
    let is_time = digits >= 2 && matches!(bare.as_bytes()[digits..], [b'-' | b':' | b'/' | b'.', b'0'..=b'9', ..]);
    is_time || ENTRY_WORDS.iter().any(|word| bare.starts_with(word))
}

/// The length of the name that starts here, up to its closing quote.
fn name_length(rest: &str) -> Option<usize> {
    let rest = &rest[..rest.floor_char_boundary(MAX_NAME)];
    let goes_on = |next: char| !(matches!(next, ')' | ',' | '.' | '`') || next.is_whitespace());
    rest.match_indices(['\'', '’']).find(|(at, quote)| !rest[at + quote.len()..].starts_with(goes_on)).map(|it| it.0)
}

impl<'s> Compact<'s> {
    pub fn new(source: &'s str) -> Self {
        let mut compact = Self { source, text: String::new(), to_source: OffsetMap::default(), lines: Vec::new() };
        let (mut next_line, mut resume, mut after_blank) = (0, 0, true);
        for whole in source.split_inclusive(['\n', '\r']) {
            next_line += whole.len();
            let line = without_margin(whole);
            let (start, mut at) = (compact.text.len(), (next_line - line.len()).max(resume));
            while at < next_line {
                at = compact.take(at);
            }
            resume = at;
            if compact.text.len() > start {
                let stands_apart = std::mem::take(&mut after_blank) || starts_entry(line);
                compact.lines.push(Line { start, stands_apart });
            } else {
                // The LF of a CRLF is not a line of its own.
                after_blank |= !(whole == "\n" && source[..next_line - 1].ends_with('\r'));
            }
        }
        compact
    }

    /// Takes the word or the character at `at`, and returns where to go on.
    fn take(&mut self, at: usize) -> usize {
        let rest = &self.source[at..];
        if let length @ 1.. = rest.bytes().take_while(|&byte| byte.is_ascii_alphanumeric() || byte == b'_').count() {
            let start = self.text.len();
            self.to_source.push(Span::new(start, start + length), Span::new(at, at + length));
            self.text.push_str(&rest[..length]);
            self.text[start..].make_ascii_lowercase();
            return at + length;
        }
        let Some(letter) = rest.chars().next() else { return self.source.len() };
        let next = at + letter.len_utf8();
        match letter {
            '\u{1B}' => {
                let last = rest.bytes().skip(1).take(16).position(|byte| byte.is_ascii_alphabetic());
                return next + last.map_or(0, |last| last + 1);
            }
            '\\' if rest[1..].starts_with(['n', 'r', 't']) => return next + 1,
            '*' | '`' | '\\' | '"' => {}
            _ if letter.is_whitespace() => {}
            '\'' | '‘'
                if self.text.ends_with([':', '('])
                    && let Some(length) = name_length(&self.source[next..]) =>
            {
                self.push('\'', at);
                self.push('\'', next + length);
                return self.source.ceil_char_boundary(next + length + 1);
            }
            _ => self.push(if letter.is_ascii() { letter.to_ascii_lowercase() } else { '?' }, at),
        }
        next
    }

    /// `letter` stands for the character at `origin`.
    fn push(&mut self, letter: char, origin: usize) {
        let written = Span::new(origin, self.source.ceil_char_boundary(origin + 1));
        self.to_source.push(Span::new(self.text.len(), self.text.len() + 1), written);
        self.text.push(letter);
    }

    pub fn span(&self, range: Range<usize>) -> Span {
        self.to_source.span(Span::new(range.start, range.end))
    }

    /// What was left out before this byte.
    fn gap_at(&self, at: usize) -> &'s str {
        Span { start: self.to_source.end(at as u32), end: self.to_source.start(at as u32) }.of(self.source)
    }

    /// Whether a space that is no line break stood before this byte.
    pub fn follows_space(&self, at: usize) -> bool {
        let gap = self.gap_at(at);
        gap.contains(' ') && !gap.contains(['\n', '\r'])
    }

    /// The name whose opening quote is at `at`.
    pub fn name_at(&self, at: usize) -> String {
        let lines: Vec<&str> = self.gap_at(at + 1).lines().map(|line| line.trim_start_matches('>').trim()).collect();
        lines.join(" ").trim_matches('*').into()
    }

    pub fn line_start(&self, at: usize) -> usize {
        self.lines[..self.lines.partition_point(|line| line.start <= at)].last().map_or(0, |line| line.start)
    }
}

/// The decimal number at the start of the text.
pub fn leading_number(text: &str) -> Option<u64> {
    text[..text.bytes().take_while(u8::is_ascii_digit).count()].parse().ok()
}

/// The number after the first `phrase` that has one, past any `(`, `[`, `:` or `=`.
pub fn number_after(text: &str, phrase: &str) -> Option<u64> {
    text.match_indices(phrase)
        .find_map(|(at, _)| leading_number(text[at + phrase.len()..].trim_start_matches(['(', '[', ':', '='])))
}

/// The meaning of whichever of the words stands last in the text.
pub fn last_of<T: Copy>(text: &str, words: &[(&str, T)]) -> Option<T> {
    let found = words.iter().filter_map(|&(word, meaning)| Some((text.rfind(word)?, meaning)));
    found.max_by_key(|found| found.0).map(|found| found.1)
}
