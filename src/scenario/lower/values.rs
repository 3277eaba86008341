//! Numbers, sizes, constants and the other values of keys.

use super::Lowering;
use super::spelling::Spelling;
use crate::d3d12::{Choice, Family, Format, State, Surface};
use crate::finding::Hex;
use crate::finding::rules::LanguageFault::{self, *};
use crate::syntax::{
    ConstantError, NumberError, Piece, Span, TokenKind, pasted, read_constants, read_number, read_size,
};

fn without_prefix<'a>(text: &'a str, prefix: &str) -> &'a str {
    match text.split_at_checked(prefix.len()) {
        Some((start, rest)) if start.eq_ignore_ascii_case(prefix) => rest,
        _ => text,
    }
}

impl Lowering<'_> {
    pub(super) fn out_of_range<T>(&mut self, piece: Piece<'_>, fault: LanguageFault) -> Option<T> {
        self.fail_at(fault, piece.span, None)
    }

    fn digits(&mut self, read: Result<u64, NumberError>, piece: Piece<'_>, wanted: &'static str) -> Option<u64> {
        match read {
            Ok(number) => Some(number),
            Err(NumberError::TooLarge) => self.out_of_range(piece, TooLarge),
            Err(NumberError::Malformed) => self.unexpected(piece, wanted),
        }
    }

    pub(super) fn number(&mut self, piece: Piece<'_>) -> Option<u64> {
        self.digits(read_number(piece.as_str()), piece, "wanted/number")
    }

    pub(super) fn word(&mut self, piece: Piece<'_>) -> Option<u32> {
        self.number(piece)?.try_into().ok().or_else(|| self.out_of_range(piece, TooLarge))
    }

    pub(super) fn bytes(&mut self, piece: Piece<'_>) -> Option<u64> {
        self.digits(read_size(piece.as_str()), piece, "wanted/bytes")
    }

    /// `N`, `WxH` or `WxHxD`.
    pub(super) fn extents(&mut self, piece: Piece<'_>) -> Option<Vec<u64>> {
        let sides: Vec<&str> = piece.as_str().splitn(4, ['x', 'X', '×']).collect();
        if sides.len() > 3 {
            return self.unexpected(piece, "wanted/extents");
        }
        sides.into_iter().map(|side| self.digits(read_number(side), piece, "wanted/extents")).collect()
    }

    /// One of a closed set, with or without the `prefix` of its full Direct3D name.
    pub(super) fn choice<C: Choice>(&mut self, piece: Piece<'_>, prefix: &str) -> Option<C> {
        C::from_name(without_prefix(piece.as_str(), prefix))
            .or_else(|| self.not_among(piece, prefix, C::names().collect()))
    }

    pub(super) fn not_among<T>(&mut self, piece: Piece<'_>, prefix: &str, names: Vec<&str>) -> Option<T> {
        if piece.tokens.is_empty() || piece.tokens.iter().any(|token| token.kind == TokenKind::Stray) {
            return self.unexpected(piece, "wanted/value");
        }
        let short = without_prefix(piece.as_str(), prefix).len() as u32;
        let meant = self.suggestion(Span { start: piece.span.end - short, ..piece.span }, names.iter().copied());
        let fault = if names.len() > 20 { UnknownFormat } else { UnknownChoice(names.join(", ")) };
        self.fail_at(fault, piece.span, meant)
    }

    pub(super) fn format(&mut self, piece: Piece<'_>) -> Option<&'static Format> {
        let text = piece.as_str();
        let found =
            Format::find(without_prefix(text, Format::PREFIX)).or_else(|| Format::from_value(read_number(text).ok()?));
        found
            .or_else(|| self.not_among(piece, Format::PREFIX, Format::all().iter().map(|format| format.name).collect()))
    }

    /// A file spells the same few states again and again, so each spelling is read once.
    pub(super) fn state(&mut self, piece: Piece<'_>) -> Option<State> {
        let spelling = Spelling::of(self.text, piece.span);
        if let Some(&known) = self.states.get(&spelling) {
            return Some(known);
        }
        let state = State::from_bits(self.constants(piece, Family::States)? as u32, self.scenario.target);
        self.states.insert(spelling, state);
        Some(state)
    }

    pub(super) fn constants(&mut self, piece: Piece<'_>, family: Family) -> Option<u64> {
        // The GDS statements say for themselves that they need the console.
        let target = if family == Family::Gds { crate::d3d12::Target::XboxOne } else { self.scenario.target };
        match read_constants(piece, family, target) {
            Ok(value) => Some(value),
            Err(ConstantError::Unexpected(_)) => self.unexpected(piece, "wanted/constants"),
            Err(ConstantError::TooLarge(_)) => self.out_of_range(piece, TooLarge),
            Err(ConstantError::Unknown(name)) => self.unknown_constant(name, family),
        }
    }

    #[cold]
    fn unknown_constant<T>(&mut self, span: Span, family: Family) -> Option<T> {
        let (name, target) = (span.of(self.text), self.scenario.target);
        if let Some(foreign) = family.find(name, target.other()) {
            let (here, there) = (target, target.other());
            let fault = match foreign.number() {
                Some(number) if !family.decompose(foreign.value, target, Surface::Color).0.is_empty() => {
                    let meaning = family.spell(foreign.value, target, Surface::Color);
                    NumberOfOtherTarget { here, there, number: Hex(number.into()), meaning }
                }
                _ => NameOfOtherTarget { here, there },
            };
            return self.fail_at(fault, span, None);
        }
        let prefixes = family.constants().iter().map(|constant| without_prefix(name, constant.prefix).len() as u32);
        let short = Span { start: span.end - prefixes.min().unwrap_or(0), ..span };
        let meant = match pasted::find_constant(&name.to_ascii_uppercase().replace("PIPELINED", ""), family, target) {
            Some(constant) => Some(constant.name.as_str()),
            None => self.suggestion(short, family.constants_on(target).map(|constant| constant.name.as_str())),
        };
        self.fail_at(UnknownConstant(family.type_name()), span, meant)
    }

    /// Names of `bitflags` members joined by `|`, or `NONE`.
    pub(super) fn named_bits(&mut self, piece: Piece<'_>, prefix: &str, members: &[(&'static str, u8)]) -> Option<u8> {
        let members = || members.iter().copied().chain([("NONE", 0)]);
        let bits = piece.join_bits(|token| {
            let found = members()
                .find(|member| member.0.eq_ignore_ascii_case(without_prefix(token.span.of(piece.text), prefix)));
            found.map(|member| member.1.into()).ok_or(ConstantError::Unknown(token.span))
        });
        match bits {
            Ok(bits) => Some(bits as u8),
            Err(ConstantError::Unknown(span)) => {
                self.not_among(Piece { span, ..piece }, prefix, members().map(|member| member.0).collect())
            }
            Err(_) => self.unexpected(piece, "wanted/constants"),
        }
    }
}
