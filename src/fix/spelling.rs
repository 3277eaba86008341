//! Writes constants the way that the user does, in a scenario or in their own code.

use crate::d3d12::{Family, State, Surface, Target};
use crate::finding::ResourceId;
use crate::scenario::{Command, Scenario};
use crate::syntax::pasted::find_constant;
use crate::syntax::{Key, Lexer, TokenKind, read_number};

#[derive(Clone, Copy, Default)]
pub struct Spelling<'a> {
    form: Form<'a>,
    /// Numbers in this base take the place of names.
    radix: Option<u32>,
    is_lower_case: bool,
    is_spaced: bool,
}

#[derive(Clone, Copy, Default)]
enum Form<'a> {
    #[default]
    Short,
    Full,
    /// After a prefix, as in `States::COPY_DEST` and `ResourceStates.CopyDest`.
    Prefixed(&'a str),
    PascalCase(&'a str),
}

impl<'a> Spelling<'a> {
    /// As the headers of Direct3D have them.
    pub const HEADER: Self = Self { form: Form::Full, radix: None, is_lower_case: false, is_spaced: true };

    /// The habits that some constants of a scenario show.
    pub fn of(constants: &str) -> Self {
        let word =
            Lexer::new(constants).find(|token| token.kind == TokenKind::Word).map(|word| word.span.of(constants));
        let is_full = word.and_then(|word| word.get(..5)).is_some_and(|start| start.eq_ignore_ascii_case("D3D12"));
        Self {
            form: if is_full { Form::Full } else { Form::Short },
            radix: (word.is_none() && constants.contains(['x', 'X'])).then_some(16),
            is_lower_case: word.is_some_and(|word| !word.contains(char::is_uppercase)),
            is_spaced: constants.contains("| "),
        }
    }

    /// For new lines: as in the first barrier, or else the first declaration with a state. Never as numbers.
    pub fn usual(scenario: &Scenario) -> Self {
        const LOOKED_AT: usize = 200;
        let mut statements = scenario.statements.iter().take(LOOKED_AT);
        let barrier =
            statements.find(|statement| matches!(statement.command, Command::Barrier(_) | Command::Enhanced(..)));
        let declarations = scenario.declarations.iter().take(8).map(|declaration| declaration.span);
        let sample = barrier.map(|barrier| barrier.span).into_iter().chain(declarations).find_map(|span| {
            let statement = scenario.reparse(span);
            Some(
                statement
                    .value(statement.after().or(statement.option(Key::State)).or(statement.option(Key::Sync))?)
                    .span,
            )
        });
        Self { radix: None, ..Self::of(sample.unwrap_or_default().of(&scenario.text)) }
    }

    /// The habits that an expression in C++, C# or Rust shows, if it starts with a named constant.
    pub fn of_code(expression: &'a str, family: Family, target: Target) -> Option<Self> {
        let is_around = |letter: char| letter.is_whitespace() || "()".contains(letter);
        let sample = expression.split('|').next()?.trim_matches(is_around);
        let member = sample.rsplit(['.', ':']).next()?;
        if !member.starts_with(char::is_uppercase) || member.contains("XBOX") {
            return None;
        }
        let is_pascal = member.contains(char::is_lowercase);
        let own = find_constant(member, family, target)
            .map(|constant| if is_pascal { pascal_case(&constant.name) } else { constant.name.clone() });
        let marker = || ["STATE_", "FLAG_"].iter().find_map(|marker| Some(sample.rfind(marker)? + marker.len()));
        let qualifier =
            || (member.len() < sample.len() && sample.contains(['S', 'F'])).then_some(sample.len() - member.len());
        let length = own.and_then(|name| Some(sample.strip_suffix(&name)?.len())).or_else(marker).or_else(qualifier)?;
        let prefix = &sample[..length];
        Some(Self { form: if is_pascal { Form::PascalCase(prefix) } else { Form::Prefixed(prefix) }, ..Self::HEADER })
    }

    /// The same for a number. Zero shows no habit, since everyone writes that as a number.
    pub fn of_number(expression: &str) -> Option<Self> {
        let radix = Some(if expression.starts_with("0x") { 16 } else { 10 });
        read_number(expression).is_ok_and(|number| number > 0).then_some(Self { radix, ..Self::HEADER })
    }

    pub(super) fn is_numeric(self) -> bool {
        self.radix.is_some()
    }

    pub(super) fn separator(self) -> &'static str {
        if self.is_spaced { " | " } else { "|" }
    }

    pub fn state(self, scenario: &Scenario, resource: ResourceId, state: State) -> String {
        self.respell(&scenario.spell(resource, state), Family::States, scenario.target)
    }

    pub fn constants(self, scenario: &Scenario, family: Family, value: u64) -> String {
        self.respell(&family.spell(value, scenario.target, Surface::Color), family, scenario.target)
    }

    /// `names` are short names, or numbers for bits that have none, joined by `|`.
    pub fn respell(self, names: &str, family: Family, target: Target) -> String {
        let (mut bits, mut spelt) = (0, Vec::new());
        for name in names.split('|').map(str::trim) {
            let constant = family.find(name, target);
            bits |= constant.map_or_else(|| read_number(name).unwrap_or(0), |constant| constant.value);
            let name = match (constant, self.form) {
                (None, _) | (_, Form::Short) => name.into(),
                (_, Form::PascalCase(prefix)) => [prefix, &pascal_case(name)].concat(),
                (Some(constant), Form::Prefixed(prefix)) if constant.surface().is_none() => [prefix, name].concat(),
                (Some(constant), _) => constant.full_name(),
            };
            spelt.push(if self.is_lower_case { name.to_ascii_lowercase() } else { name });
        }
        // The bits above these stand for flags that have no published number.
        match (self.radix, u32::try_from(bits)) {
            (Some(16), Ok(bits)) => format!("{bits:#X}"),
            (Some(_), Ok(bits)) => bits.to_string(),
            _ => spelt.join(self.separator()),
        }
    }
}

fn pascal_case(name: &str) -> String {
    let words = name.split('_').filter_map(|word| word.split_at_checked(1));
    words.map(|(first, rest)| [first, &rest.to_ascii_lowercase()].concat()).collect()
}
