//! `expect` lines.

use bitflags::Flags;

use super::{Arguments, Lowering};
use crate::d3d12::{Choice, Encodings, Passes, Target, Usage};
use crate::finding::rules::LanguageFault::HostAsResource;
use crate::scenario::{Claim, Command, Expectation, Expected, ValueSet};
use crate::syntax::{Key, Piece, TokenKind};

fn members<F: Flags<Bits = u8>>() -> Vec<(&'static str, u8)> {
    F::FLAGS.iter().map(|flag| (flag.name(), flag.value().bits())).collect()
}

impl<'t> Lowering<'t> {
    pub(super) fn expect(&mut self, arguments: &mut Arguments<'_, 't>) -> Option<()> {
        let subject = self.operand(arguments)?;
        let mut expectation = Expectation { host: self.find_host(subject), word: None, claims: Vec::new() };
        if expectation.host.is_none() {
            self.resources(subject, Usage::Named)?;
        }
        for (key, piece) in arguments.options() {
            let is_about_values = matches!(key, Key::Read | Key::Seen | Key::Verdict | Key::Word);
            if !matches!(key, Key::State | Key::Layout) && self.scenario.target != Target::XboxOne {
                self.needs_xbox(key.name());
                return None;
            } else if expectation.host.is_some() && !is_about_values {
                return self.fail_at(HostAsResource, subject.span, None);
            } else if key == Key::Word {
                expectation.word = Some(self.integer(piece)?);
            } else {
                let expected = if piece.is_only(TokenKind::Question) { None } else { Some(self.expected(key, piece)?) };
                expectation.claims.push(Claim { key, span: piece.span, expected });
            }
        }
        if expectation.claims.is_empty() {
            return self.out_of_form(arguments);
        }
        self.scenario.expectations.push(expectation);
        self.emit(Command::Expect(self.scenario.expectations.len() as u32 - 1))
    }

    fn expected(&mut self, key: Key, piece: Piece<'_>) -> Option<Expected> {
        Some(match key {
            Key::State => Expected::State(self.state(piece)?),
            Key::Layout => Expected::Layout(self.layout(piece)?),
            Key::Compression => {
                Expected::Encodings(Encodings::from_bits_retain(self.named_bits(piece, "", &members::<Encodings>())?))
            }
            Key::Passes => {
                Expected::Passes(Passes::from_bits_retain(self.named_bits(piece, "", &members::<Passes>())?))
            }
            Key::ClearedTiles => Expected::Tiles(self.number(piece)?),
            Key::Verdict => Expected::Verdict(self.choice(piece, "")?),
            _ => Expected::Values(self.value_set(piece)?),
        })
    }

    fn value_set(&mut self, list: Piece<'_>) -> Option<ValueSet> {
        let (mut ranges, mut has_undefined, mut has_unknown) = (Vec::new(), false, false);
        for item in list.items() {
            if item.as_str().eq_ignore_ascii_case("undefined") {
                has_undefined = true;
            } else if item.as_str().eq_ignore_ascii_case("unknown") {
                has_unknown = true;
            } else {
                let (first, last) = item.split_once(TokenKind::DotDot).unwrap_or((item, item));
                let (first, last) = (self.word(first)?, self.word(last)?);
                ranges.push((first.min(last), first.max(last)));
            }
        }
        let mut set = ValueSet::from_ranges(ranges);
        (set.has_undefined, set.has_unknown) = (has_undefined, has_unknown);
        Some(set)
    }
}
