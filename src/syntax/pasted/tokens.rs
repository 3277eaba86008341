//! Cuts a pasted value into tokens, leaving out what only its language needs: declarations, comments and casts.

use super::names::find_family;
use crate::d3d12::Family;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Name,
    Number,
    Or,
    And,
    Shift,
    Plus,
    Minus,
    Not,
    Comma,
    Colon,
    Open,
    Close,
    /// The type of another enum.
    Foreign(Family),
    Stray,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Token<'a> {
    pub kind: Kind,
    pub text: &'a str,
    pub starts_line: bool,
}

/// Integer types and the words of casts, in lower case.
const CAST_WORDS: &str = "as cast static_cast ctype cint cuint directcast unchecked int uint unsigned long dword integer \
    cardinal longword i32 u32 int32 uint32 int32_t uint32_t c_int c_uint ord @as @bitcast @intcast @intfromenum \
    @enumfromint #define global return";

/// Undoes what Markdown, web pages and East Asian keyboards do to code, and drops comments.
pub(super) fn clean(text: &str) -> String {
    let plain = |letter: char| match letter {
        '\\' | '`' | '"' | '\u{AD}' | '\u{200B}'..='\u{200F}' | '\u{2060}' | '\u{FEFF}' => None,
        '\u{FF01}'..='\u{FF5E}' => char::from_u32(u32::from(letter) - 0xFEE0),
        '\u{2212}' => Some('-'),
        _ => Some(letter),
    };
    let mut text: String = text.chars().filter_map(plain).collect();
    for (open, close) in [("/*", "*/"), ("(*", "*)"), ("//", "\n"), ("# ", "\n"), (" ' ", "\n")] {
        while let Some(start) = text.find(open) {
            let inside = start + open.len();
            let end = text[inside..].find(close).map_or(text.len(), |at| inside + at + close.trim_end().len());
            text.replace_range(start..end, " ");
        }
    }
    // The debug layer writes the two names of zero as `D3D12_RESOURCE_STATE_[COMMON|PRESENT]`.
    text.replace("_[COMMON|PRESENT]", "_COMMON").replace("**", "")
}

/// The tokens of the value, which in a declaration or an assignment is what follows `=`.
pub(super) fn tokens(text: &str, family: Family) -> Vec<Token<'_>> {
    let mut rest = text.split_once('=').map_or(text, |sides| sides.1).trim_end_matches(is_closing_mark);
    let mut tokens: Vec<Token<'_>> = Vec::new();
    while let Some(start) = rest.find(|letter: char| !letter.is_whitespace()) {
        let starts_line = rest[..start].contains('\n');
        let (kind, length) = next(&rest[start..], family);
        let text = &rest[start..start + length];
        rest = &rest[start + length..];
        let last = tokens.last().map(|token| token.kind);
        // A cast leaves its brackets and its comma behind.
        if kind == Some(Kind::Close) && last == Some(Kind::Comma) {
            tokens.pop();
        }
        match (kind, last) {
            (Some(Kind::Close), Some(Kind::Open)) => drop(tokens.pop()),
            (Some(Kind::Comma), Some(Kind::Open)) | (None, _) => {}
            (Some(kind), _) => tokens.push(Token { kind, text, starts_line }),
        }
    }
    tokens
}

fn is_closing_mark(letter: char) -> bool {
    letter.is_whitespace() || matches!(letter, ';' | ',' | '.')
}

/// The kind and length of the first token. No kind means that it has no part in the value.
fn next(text: &str, family: Family) -> (Option<Kind>, usize) {
    let first = text.chars().next().unwrap_or(' ');
    if let Some(length) = number_length(text) {
        return (Some(Kind::Number), length);
    }
    if first.is_alphabetic() || matches!(first, '_' | '@' | '#' | '.') {
        let length = name_length(text);
        return (word_kind(&text[..length], family), length);
    }
    let kind = match first {
        '|' if text.starts_with("||") => return (Some(Kind::Stray), 2),
        '<' if text.starts_with("<<") => return (Some(Kind::Shift), 2),
        '>' if text.starts_with(">>") => return (Some(Kind::Stray), 2),
        '<' | '>' => return (None, 1),
        '|' => Kind::Or,
        '&' => Kind::And,
        '+' => Kind::Plus,
        '-' => Kind::Minus,
        '~' => Kind::Not,
        ',' => Kind::Comma,
        ':' => Kind::Colon,
        '(' | '[' | '{' => Kind::Open,
        ')' | ']' | '}' => Kind::Close,
        _ => Kind::Stray,
    };
    (Some(kind), first.len_utf8())
}

fn word_kind(word: &str, family: Family) -> Option<Kind> {
    match word.to_ascii_lowercase().as_str() {
        "or" | "bitor" => Some(Kind::Or),
        "and" => Some(Kind::And),
        "not" => Some(Kind::Not),
        "shl" => Some(Kind::Shift),
        // Visual Basic's line continuation.
        "_" => None,
        lower if CAST_WORDS.split(' ').any(|cast| cast == lower) => None,
        _ => match find_family(word) {
            Some(named) => (named != family).then_some(Kind::Foreign(named)),
            None => Some(Kind::Name),
        },
    }
}

/// A name with its qualifiers, as in `Direct3D12::ResourceStates.CopyDest`.
fn name_length(text: &str) -> usize {
    let goes_on = |&(at, letter): &(usize, char)| {
        let is_path = letter == ':' && (text[at..].starts_with("::") || text[..at].ends_with(':'));
        at == 0 || letter.is_alphanumeric() || matches!(letter, '_' | '.') || is_path
    };
    text.char_indices().find(|letter| !goes_on(letter)).map_or(text.len(), |letter| letter.0)
}

fn number_length(text: &str) -> Option<usize> {
    let bytes = text.as_bytes();
    let digits_at = |at: usize| bytes[at..].iter().take_while(|byte| byte.is_ascii_digit()).count();
    let mut length = match bytes {
        [b'0'..=b'9', ..] | [b'$' | b'%', b'0'..=b'9' | b'a'..=b'f' | b'A'..=b'F', ..] => 1,
        [b'&', b'h' | b'H', digit, ..] if digit.is_ascii_hexdigit() => 2,
        [b'&', b'o' | b'O' | b'b' | b'B', b'0'..=b'9', ..] => 2,
        _ => return None,
    };
    while let Some(&byte) = bytes.get(length) {
        let groups_thousands =
            byte == b',' && digits_at(0) <= 3 && !text.starts_with('0') && digits_at(length + 1) == 3;
        let ends_basic_literal = matches!(byte, b'&' | b'%') && length + 1 == bytes.len();
        if !(byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'\'') || groups_thousands || ends_basic_literal) {
            break;
        }
        length += 1;
    }
    Some(length)
}
