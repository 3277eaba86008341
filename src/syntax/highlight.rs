//! Colours for a piece of text, from its statements alone, so that they never wait for the checker.

use super::{Key, Keyword, Lexer, Parser, Span, Statement, Term, TermKind, Token, TokenKind};
use crate::d3d12::{BarrierValue, Family, State, Target, choices};
use crate::sort;

choices! {
    pub enum Highlight {
        Keyword = "keyword",
        Key = "key",
        Number = "number",
        Constant = "constant",
        ReadState = "read",
        WriteState = "write",
        CommonState = "common",
        Modifier = "modifier",
        Arrow = "arrow",
        /// An arrow or a bar after which a long value may wrap.
        Joint = "joint",
        Comment = "comment",
    }
}

/// About what a line of the editor holds. A longer term would be broken inside a name.
const LONGEST_UNBROKEN: usize = 56;

/// In text order. Names and most punctuation are left plain.
pub fn highlight(text: &str) -> Vec<(Span, Highlight)> {
    let mut marks = Vec::new();
    let mut parser = Parser::new(text);
    while let Some(statement) = parser.next_statement() {
        let keyword = statement.keyword();
        marks.extend(keyword.map(|_| (statement.head.span, Highlight::Keyword)));
        for (index, term) in statement.terms.iter().enumerate() {
            if let TermKind::Option(key) = term.kind {
                marks.push((key, Highlight::Key));
            }
            let role = role(statement, keyword, index, term);
            let tokens = statement.value(term).tokens;
            marks.extend(tokens.iter().enumerate().filter_map(|(at, &token)| {
                let is_key = tokens.get(at + 1).is_some_and(|next| next.kind == TokenKind::Equals);
                let highlight = match token.kind {
                    _ if is_key => Highlight::Key,
                    TokenKind::Arrow | TokenKind::Pipe if term.span.range().len() > LONGEST_UNBROKEN => {
                        Highlight::Joint
                    }
                    _ => classify(token, text, role)?,
                };
                Some((token.span, highlight))
            }));
        }
    }
    let comments = Lexer::new(text).filter(|token| token.kind == TokenKind::Comment);
    marks.extend(comments.map(|comment| (comment.span, Highlight::Comment)));
    sort::by_key(&mut marks, |mark| mark.0);
    marks
}

#[derive(Clone, Copy)]
enum Role {
    Names,
    States,
    Barrier(Family),
    Plain(Highlight),
}

fn role(statement: &Statement<'_>, keyword: Option<Keyword>, index: usize, term: &Term) -> Role {
    use Key::*;
    let written = term.span.of(statement.text);
    let is_switch = |keyword: Keyword| {
        (index > 0 || keyword == Keyword::DispatchGraph)
            && keyword.switches().iter().any(|word| word.eq_ignore_ascii_case(written))
    };
    match (keyword, statement.key(term)) {
        (_, Some(State)) => Role::States,
        (_, Some(Access)) => Role::Barrier(Family::Access),
        (_, Some(InitialLayout)) | (Some(Keyword::TextureBarrier | Keyword::Expect), Some(Layout)) => {
            Role::Barrier(Family::Layout)
        }
        (_, Some(Sync)) => Role::Plain(Highlight::Constant),
        (_, Some(Flags | HeapFlags | Format | Layout | Type | Op | Color | Compression | Passes | Verdict | Heap)) => {
            Role::Plain(Highlight::Constant)
        }
        (Some(keyword), None) if is_switch(keyword) => Role::Plain(Highlight::Keyword),
        (Some(Keyword::For), None) if index == 1 => Role::Plain(Highlight::Keyword),
        (Some(Keyword::Barrier), None) if index > 0 => Role::States,
        (Some(Keyword::Target | Keyword::Console | Keyword::Feature | Keyword::Allow | Keyword::ExpectFault), _) => {
            Role::Plain(Highlight::Constant)
        }
        _ => Role::Names,
    }
}

fn classify(token: Token, text: &str, role: Role) -> Option<Highlight> {
    match (token.kind, role) {
        (TokenKind::Word | TokenKind::Number, Role::Plain(highlight)) => Some(highlight),
        (TokenKind::Arrow, _) => Some(Highlight::Arrow),
        (TokenKind::Number, _) => Some(Highlight::Number),
        (TokenKind::Word, Role::States) => [Target::Pc, Target::XboxOne].into_iter().find_map(|target| {
            let constant = Family::States.find(token.span.of(text), target)?;
            Some(Highlight::of_state(State::from_bits(constant.number()?, target)))
        }),
        (TokenKind::Word, Role::Barrier(family)) => {
            BarrierValue::of(family, family.find(token.span.of(text), Target::Pc)?.value).map(Highlight::of_value)
        }
        _ => None,
    }
}

impl Highlight {
    pub fn of_value(value: BarrierValue) -> Self {
        match value.writes() {
            Some(true) => Self::WriteState,
            Some(false) => Self::ReadState,
            None => Self::CommonState,
        }
    }

    fn of_state(state: State) -> Self {
        if !state.preserve.is_empty() {
            Self::Modifier
        } else if state.access.is_common() {
            Self::CommonState
        } else if state.access.is_read_only() {
            Self::ReadState
        } else {
            Self::WriteState
        }
    }
}
