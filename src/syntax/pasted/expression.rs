//! The value of a pasted expression.

use std::num::IntErrorKind;

use super::literal::digits_of;
use super::names::{find_family, find_on_any_target, fold, nearest_constant};
use super::terms::{Kind, Term, clean, terms};
use crate::d3d12::{Choice, Constant, Family, Target};

/// In bytes. Every name of an enum, written in full, takes half of this.
pub const LONGEST_VALUE: usize = 8192;
const DEEPEST: u32 = 32;
/// In words.
const LONGEST_LABEL: usize = 6;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Misreading {
    Empty,
    TooLong,
    /// The text ends where a value or a closing bracket should follow.
    Unfinished,
    Unexpected(String),
    TooLarge(String),
    /// A leading zero, which means different things in different languages.
    UnclearBase(String),
    Unknown {
        typed: String,
        meant: Option<&'static Constant>,
    },
    OtherTarget(&'static Constant),
    OtherFamily(String, Family),
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Reading {
    /// With a fault, the value of the parts that could be read.
    pub value: u64,
    /// The constants that were written by name, each once.
    pub named: Vec<&'static Constant>,
    /// A number that the text gives for its names, as the debug layer does, if it is not theirs.
    pub disagreeing: Option<u32>,
    pub fault: Option<Misreading>,
}

/// Reads names and numbers joined as in C, C#, Visual Basic, Python, Rust, Go, Pascal, Zig, Nim, D or HSP.
pub fn read_value(text: &str, family: Family, target: Target) -> Reading {
    let failed = |fault| Reading { fault: Some(fault), ..Reading::default() };
    if text.len() > LONGEST_VALUE {
        return failed(Misreading::TooLong);
    }
    let text = clean(text);
    let terms = terms(&text, family);
    if terms.is_empty() {
        return failed(Misreading::Empty);
    }
    let mut reader = Reader { rest: &terms, family, target, depth: 0, stated: None, reading: Reading::default() };
    reader.skip_label();
    let value = reader.union();
    if !reader.rest.is_empty() {
        reader.refuse_next();
    }
    let mut reading = reader.reading;
    // Only a name reaches the flags whose numbers are not published.
    reading.value = value & reading.named.iter().fold(u64::from(u32::MAX), |reach, constant| reach | constant.value);
    reading.named.retain(|constant| reading.value & constant.value == constant.value);
    reading.disagreeing = reader.stated.filter(|&stated| u64::from(stated) != reading.value);
    reading
}

struct Reader<'a> {
    rest: &'a [Term<'a>],
    family: Family,
    target: Target,
    depth: u32,
    /// The numbers that stand beside names.
    stated: Option<u32>,
    reading: Reading,
}

/// The operators that bind tighter than "or", loosest first, as in C.
const OPERATORS: [Kind; 3] = [Kind::And, Kind::Shift, Kind::Plus];

impl Reader<'_> {
    fn kind(&self, ahead: usize) -> Option<Kind> {
        self.rest.get(ahead).map(|term| term.kind)
    }

    fn skip(&mut self, count: usize) {
        self.rest = self.rest.get(count..).unwrap_or_default();
    }

    fn eat(&mut self, kind: Kind) -> bool {
        let is_next = self.kind(0) == Some(kind);
        self.skip(is_next.into());
        is_next
    }

    fn fail(&mut self, fault: Misreading) -> u64 {
        self.reading.fault.get_or_insert(fault);
        0
    }

    fn refuse_next(&mut self) -> u64 {
        let fault = match self.rest.first() {
            Some(&Term { kind: Kind::Foreign(family), text, .. }) => Misreading::OtherFamily(text.into(), family),
            Some(term) => Misreading::Unexpected(term.text.into()),
            None => Misreading::Unfinished,
        };
        self.rest = &[];
        self.fail(fault)
    }

    /// `Flags:` in a struct, and `Missing State:` or `Before state (` in a message.
    fn skip_label(&mut self) {
        let is_word = |term: &&Term<'_>| {
            term.kind == Kind::Name && !term.text.starts_with("D3D12") && self.find(term.text).is_err()
        };
        let words = self.rest.iter().take(LONGEST_LABEL).take_while(is_word).count();
        match (words, self.kind(words)) {
            (1.., Some(Kind::Colon)) => self.skip(words + 1),
            (2.., Some(Kind::Open)) => self.skip(words),
            _ => {}
        }
    }

    /// C# prints a set of flags with commas, and a list has one name a line.
    fn union(&mut self) -> u64 {
        let mut value = self.operation(0);
        while self.eat(Kind::Or)
            || self.eat(Kind::Comma)
            || self.rest.first().is_some_and(|term| term.starts_line && term.kind == Kind::Name)
        {
            value |= self.operation(0);
        }
        value
    }

    fn operation(&mut self, level: usize) -> u64 {
        let Some(&operator) = OPERATORS.get(level) else { return self.nested() };
        let mut value = self.operation(level + 1);
        while self.eat(operator) {
            let other = self.operation(level + 1);
            let (low, high) = (value as u32, (value | other) & !u64::from(u32::MAX));
            let (result, sign) = match operator {
                Kind::And => (Some(value & other), "&"),
                Kind::Shift => (u32::try_from(u64::from(low) << other.min(32)).ok().map(u64::from), "<<"),
                _ => (low.checked_add(other as u32).map(|sum| u64::from(sum) | high), "+"),
            };
            value = result.unwrap_or_else(|| self.fail(Misreading::TooLarge(format!("{value} {sign} {other}"))));
        }
        value
    }

    fn nested(&mut self) -> u64 {
        self.depth += 1;
        let value = if self.depth > DEEPEST { self.refuse_next() } else { self.operand() };
        self.depth -= 1;
        value
    }

    fn operand(&mut self) -> u64 {
        let Some(&Term { kind, text, .. }) = self.rest.first() else { return self.refuse_next() };
        match (kind, self.kind(1), self.kind(2)) {
            // `0x4: NAME`
            (Kind::Number, Some(Kind::Colon), _) => {
                self.state_number();
                self.skip(1);
                self.nested()
            }
            // `0x4 (NAME)`
            (Kind::Number, Some(Kind::Open), Some(Kind::Name)) => {
                self.state_number();
                self.nested()
            }
            (Kind::Number, ..) => self.number().into(),
            (Kind::Name, ..) => self.name(text),
            (Kind::Not, ..) => {
                self.skip(1);
                !self.nested()
            }
            (Kind::Minus, Some(Kind::Number), _) => {
                self.skip(1);
                match self.number() {
                    size if size > i32::MIN.unsigned_abs() => self.fail(Misreading::TooLarge(format!("-{size}"))),
                    size => size.wrapping_neg().into(),
                }
            }
            (Kind::Open, ..) => {
                self.skip(1);
                let value = self.union();
                if !self.eat(Kind::Close) {
                    self.refuse_next();
                }
                value
            }
            _ => self.refuse_next(),
        }
    }

    fn number(&mut self) -> u32 {
        let literal = read_number(self.rest.first().map_or("", |term| term.text));
        self.skip(1);
        literal.unwrap_or_else(|fault| self.fail(fault) as u32)
    }

    fn state_number(&mut self) {
        self.stated = Some(self.stated.unwrap_or(0) | self.number());
    }

    fn name(&mut self, typed: &str) -> u64 {
        self.skip(1);
        let value = match self.find(typed) {
            Ok(constant) => {
                if !self.reading.named.contains(&constant) {
                    self.reading.named.push(constant);
                }
                constant.value
            }
            Err(fault) => self.fail(fault),
        };
        match (self.kind(0), self.kind(1), self.kind(2)) {
            // `NAME(0x4)` and `NAME(0x400, For COPY command list)`
            (Some(Kind::Open), Some(Kind::Number), Some(Kind::Close | Kind::Comma)) => {
                self.skip(1);
                self.state_number();
                self.skip(self.rest.iter().take_while(|term| term.kind != Kind::Close).count() + 1);
            }
            // Python's `<NAME: 4>`
            (Some(Kind::Colon), Some(Kind::Number), None) => {
                self.skip(1);
                self.state_number();
            }
            // `#define NAME 0x4`
            (Some(Kind::Number), None, _) => self.state_number(),
            _ => {}
        }
        value
    }

    fn find(&self, typed: &str) -> Result<&'static Constant, Misreading> {
        let (family, target) = (self.family, self.target);
        let name = [".0", ".bits", ".value"].iter().find_map(|field| typed.strip_suffix(field)).unwrap_or(typed);
        let qualifier = name.rfind(['.', ':']).and_then(|end| find_family(&name[..end]));
        if let Some(other) = qualifier.filter(|&other| other != family) {
            return Err(Misreading::OtherFamily(typed.into(), other));
        }
        if let Some(constant) = find_on_any_target(name, family, target) {
            return if constant.exists_on(target) { Ok(constant) } else { Err(Misreading::OtherTarget(constant)) };
        }
        let meant = nearest_constant(name, family, target);
        // Among states, a bare `STREAM_OUTPUT` is more likely a slip than an access.
        let is_slip = |other: Family| {
            other.is_enhanced() && !family.is_enhanced() && meant.is_some() && !fold(name).contains(other.name())
        };
        Err(match Family::ALL.iter().find(|&&other| find_on_any_target(name, other, target).is_some()) {
            Some(&other) if !is_slip(other) => Misreading::OtherFamily(typed.into(), other),
            _ => Misreading::Unknown { typed: typed.into(), meant },
        })
    }
}

fn read_number(typed: &str) -> Result<u32, Misreading> {
    let (digits, radix) = digits_of(typed);
    let radix = radix.unwrap_or(if digits.bytes().any(|digit| digit.is_ascii_alphabetic()) { 16 } else { 10 });
    match u64::from_str_radix(&digits, radix) {
        // Octal in C and Go, decimal in C#, and hexadecimal in a memory window.
        Ok(8..) if radix == 10 && digits.starts_with('0') => Err(Misreading::UnclearBase(typed.into())),
        // A debugger shows a negative 32-bit value extended to 64 bits.
        Ok(number) if number <= u32::MAX.into() || number >= i32::MIN as u64 => Ok(number as u32),
        Err(error) if *error.kind() != IntErrorKind::PosOverflow => Err(Misreading::Unexpected(typed.into())),
        _ => Err(Misreading::TooLarge(typed.into())),
    }
}
