//! The tokens that count in a pasted value, without what only its language needs: declarations and casts.

use super::lexer::{Dialect, Lexer, Token, TokenKind};
use super::names::find_family;
use crate::d3d12::Family;

#[derive(Clone, Copy, PartialEq, Eq)]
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

pub(super) struct Term<'a> {
    pub kind: Kind,
    pub text: &'a str,
    pub starts_line: bool,
}

static VALUE: Dialect = Dialect {
    line_comments: &["//", "# ", "' "],
    blocks: &[("/*", "*/"), ("(*", "*)")],
    symbols: &["||", "<<", ">>"],
    literal_length: |_| None,
    is_lone_value: true,
};

/// Integer types and the words of casts, in lower case.
const CAST_WORDS: &str = "as cast static_cast ctype cint cuint directcast unchecked int uint unsigned long dword integer \
    cardinal longword i32 u32 int32 uint32 int32_t uint32_t c_int c_uint ord @as @bitcast @intcast @intfromenum \
    @enumfromint #define global return";

/// Undoes what Markdown, web pages and East Asian keyboards do to code.
pub(super) fn clean(text: &str) -> String {
    let plain = |letter: char| match letter {
        '\\' | '`' | '"' | '\u{AD}' | '\u{200B}'..='\u{200F}' | '\u{2060}' | '\u{FEFF}' => None,
        '\u{FF01}'..='\u{FF5E}' => char::from_u32(u32::from(letter) - 0xFEE0),
        '\u{2212}' => Some('-'),
        _ => Some(letter),
    };
    let text: String = text.chars().filter_map(plain).collect();
    // The debug layer writes the two names of zero as `D3D12_RESOURCE_STATE_[COMMON|PRESENT]`. The spaces keep the
    // stars of a comment from being taken for those of bold text.
    let replacements = [("_[COMMON|PRESENT]", "_COMMON"), ("/*", "/* "), ("*/", " */"), ("**", "")];
    replacements.iter().fold(text, |text, (old, new)| text.replace(old, new))
}

pub(super) fn terms(text: &str, family: Family) -> Vec<Term<'_>> {
    let mut terms: Vec<Term<'_>> = Vec::new();
    for token in value_tokens(text) {
        let (kind, last) = (kind_of(&token, family), terms.last().map(|term| term.kind));
        // A cast leaves its brackets and its comma behind.
        if kind == Some(Kind::Close) && last == Some(Kind::Comma) {
            terms.pop();
        }
        match (kind, last) {
            (Some(Kind::Close), Some(Kind::Open)) => drop(terms.pop()),
            (Some(Kind::Comma), Some(Kind::Open)) | (None, _) => {}
            (Some(kind), _) => terms.push(Term { kind, text: token.text, starts_line: token.starts_line }),
        }
    }
    terms
}

/// From the `=` of a declaration or an assignment to the marks that end it.
fn value_tokens(text: &str) -> Vec<Token<'_>> {
    let (mut lexer, mut start) = (Lexer::new(text, &VALUE), 0);
    for line in text.split('\n') {
        lexer.starts_line = true;
        lexer.scan(start, start + line.len());
        start += line.len() + 1;
    }
    let mut tokens = lexer.tokens;
    tokens.drain(..tokens.iter().position(|token| token.text == "=").map_or(0, |at| at + 1));
    while tokens.pop_if(|last| last.text.trim_matches([';', ',', '.']).is_empty()).is_some() {}
    match &mut tokens[..] {
        // Visual Basic writes the type of a number as a mark: `&HFF&`.
        [.., number, Token { text: "&" | "%", span, .. }]
            if number.kind == TokenKind::Number && number.span.end == span.start =>
        {
            tokens.pop();
        }
        [.., last] => last.text = last.text.trim_end_matches('.'),
        [] => {}
    }
    tokens
}

/// `None` if the token has no part in the value.
fn kind_of(token: &Token<'_>, family: Family) -> Option<Kind> {
    Some(match token.text.to_ascii_lowercase().as_str() {
        "|" | "or" | "bitor" => Kind::Or,
        "&" | "and" => Kind::And,
        "~" | "not" => Kind::Not,
        "<<" | "shl" => Kind::Shift,
        "+" => Kind::Plus,
        "-" => Kind::Minus,
        "," => Kind::Comma,
        ":" => Kind::Colon,
        "(" | "[" | "{" => Kind::Open,
        ")" | "]" | "}" => Kind::Close,
        // The brackets of a cast, and Visual Basic's line continuation.
        "<" | ">" | "_" => return None,
        word if CAST_WORDS.split(' ').any(|cast| cast == word) => return None,
        _ if token.kind == TokenKind::Number => Kind::Number,
        _ if token.kind != TokenKind::Word => Kind::Stray,
        word => match find_family(word) {
            Some(named) if named == family => return None,
            Some(named) => Kind::Foreign(named),
            None => Kind::Name,
        },
    })
}
