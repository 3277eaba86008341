//! The terms of one statement, taken one by one.

use super::Lowering;
use crate::d3d12::Choice;
use crate::finding::rules::LanguageFault::*;
use crate::finding::{Finding, Phrase};
use crate::syntax::{Key, Keyword, Piece, Span, Statement, Term, TermKind, TokenKind};

/// No statement has more keys than `draw`.
const MOST_KEYS: usize = 20;

pub(super) struct Arguments<'s, 't> {
    pub statement: &'s Statement<'t>,
    pub keyword: Keyword,
    /// The index of the first term not yet taken.
    next: usize,
    /// Each key with the index of its term.
    options: [(Key, u32); MOST_KEYS],
    option_count: usize,
}

impl<'s, 't> Arguments<'s, 't> {
    pub fn new(statement: &'s Statement<'t>, keyword: Keyword) -> Self {
        Self { statement, keyword, next: 0, options: [(Key::Rtv, 0); MOST_KEYS], option_count: 0 }
    }

    /// In text order.
    pub fn options(&self) -> impl Iterator<Item = (Key, Piece<'s>)> {
        let statement = self.statement;
        let known = self.options[..self.option_count].iter().copied();
        known.map(move |(key, term)| (key, statement.value(&statement.terms[term as usize])))
    }

    #[inline]
    pub fn option(&self, wanted: Key) -> Option<Piece<'s>> {
        let (_, term) = self.options[..self.option_count].iter().find(|option| option.0 == wanted)?;
        Some(self.statement.value(&self.statement.terms[*term as usize]))
    }

    #[inline]
    fn peek(&mut self) -> Option<&'s Term> {
        let terms = &self.statement.terms;
        while matches!(terms.get(self.next)?.kind, TermKind::Option(_)) {
            self.next += 1;
        }
        terms.get(self.next)
    }

    fn take_if(&mut self, wanted: impl Fn(&Term) -> bool) -> Option<Piece<'s>> {
        let term = self.peek().filter(|term| wanted(term))?;
        self.next += 1;
        Some(self.statement.value(term))
    }

    pub fn take_operand(&mut self) -> Option<Piece<'s>> {
        self.take_if(|term| term.kind == TermKind::Operand)
    }

    pub fn take_operand_if(&mut self, wanted: fn(Piece<'_>) -> bool) -> Option<Piece<'s>> {
        let statement = self.statement;
        self.take_if(|term| term.kind == TermKind::Operand && wanted(statement.value(term)))
    }

    #[inline]
    pub fn take_word(&mut self, word: &str) -> bool {
        let text = self.statement.text;
        self.take_if(|term| term.span.of(text).eq_ignore_ascii_case(word)).is_some()
    }
}

impl<'t> Lowering<'t> {
    pub(super) fn read_options(&mut self, arguments: &mut Arguments<'_, 't>) {
        for (index, term) in arguments.statement.terms.iter().enumerate() {
            let TermKind::Option(written) = term.kind else { continue };
            if arguments.keyword == Keyword::Feature {
                return;
            }
            let keys = arguments.keyword.keys();
            let known = keys.iter().copied().find(|key| key.name().eq_ignore_ascii_case(written.of(self.text)));
            let Some(key) = known.or_else(|| self.unknown_key(arguments.keyword, written)) else { continue };
            if arguments.option(key).is_none() {
                arguments.options[arguments.option_count] = (key, index as u32);
                arguments.option_count += 1;
            } else if known.is_some() {
                self.fail_at::<()>(RepeatedKey(key.name()), written, None);
            }
        }
    }

    #[cold]
    fn unknown_key(&mut self, keyword: Keyword, written: Span) -> Option<Key> {
        let names = || keyword.keys().iter().map(|key| key.name());
        let meant = match (keyword, Key::from_name(written.of(self.text))) {
            (Keyword::Draw | Keyword::DispatchMesh, Some(Key::Srv)) => Some(Key::Ps.name()),
            (Keyword::Draw, Some(Key::Ms)) => Some(Key::Vs.name()),
            (Keyword::DispatchMesh, Some(Key::Vs)) => Some(Key::Ms.name()),
            (Keyword::Dispatch | Keyword::DispatchRays | Keyword::DispatchGraph, Some(Key::Ps | Key::Vs)) => {
                Some(Key::Srv.name())
            }
            (_, Some(_)) => None,
            (_, None) => self.suggestion(written, names()),
        };
        let fault = match names().collect::<Vec<_>>() {
            keys if keys.is_empty() => TakesNoKeys(keyword),
            keys => UnknownKey { keyword, choices: keys.join(", ") },
        };
        self.fail_at::<()>(fault, written, meant);
        Key::from_name(meant?)
    }

    #[inline]
    pub(super) fn operand<'s>(&mut self, arguments: &mut Arguments<'s, 't>) -> Option<Piece<'s>> {
        arguments.take_operand().or_else(|| self.out_of_form(arguments))
    }

    pub(super) fn arrow(&mut self, arguments: &mut Arguments<'_, 't>) -> Option<()> {
        arguments.take_if(|term| term.kind == TermKind::Arrow).map(drop).or_else(|| self.out_of_form(arguments))
    }

    /// Reports that the next term, or the lack of one, does not fit the statement.
    #[cold]
    pub(super) fn out_of_form<T>(&mut self, arguments: &mut Arguments<'_, 't>) -> Option<T> {
        let keyword = arguments.keyword;
        let form = [keyword.name(), keyword.form()].join(" ").trim_end().into();
        let Some(term) = arguments.peek() else { return self.fail(Finding::new(Incomplete(form))) };
        let written = term.span.of(self.text);
        let is_key = keyword.keys().iter().any(|key| key.name().eq_ignore_ascii_case(written));
        let meant = if is_key { None } else { self.suggestion(term.span, keyword.switches().iter().copied()) };
        self.fail_at(if is_key { BareKey } else { OutOfForm(form) }, term.span, meant)
    }

    pub(super) fn refuse_leftovers(&mut self, arguments: &mut Arguments<'_, 't>) {
        if arguments.peek().is_some() {
            self.out_of_form::<()>(arguments);
        }
    }

    /// Reports a piece that is not the kind of thing that the catalogue entry `wanted` describes.
    pub(super) fn unexpected<T>(&mut self, piece: Piece<'_>, wanted: &'static str) -> Option<T> {
        let odd = piece.tokens.iter().find(|token| matches!(token.kind, TokenKind::Stray | TokenKind::UnclosedQuote));
        let (fault, span) = match odd {
            Some(token) if token.kind == TokenKind::UnclosedQuote => (UnclosedQuote, token.span),
            Some(token) => (Stray(Phrase(wanted)), token.span),
            None if piece.tokens.is_empty() => (Missing(Phrase(wanted)), piece.span),
            None => (Unexpected(Phrase(wanted)), piece.span),
        };
        self.fail_at(fault, span, None)
    }
}
