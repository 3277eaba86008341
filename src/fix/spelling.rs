//! Writes constants the way that the user does: in full, short, in lower case or as numbers.

use super::Rewrite;
use crate::d3d12::{Family, ResourceFlags, State, Surface};
use crate::finding::ResourceId;
use crate::scenario::{Command, Scenario};
use crate::syntax::{Key, Lexer, Span, TokenKind, read_constants};

#[derive(Clone, Copy, Debug, Default)]
pub struct Spelling {
    is_full: bool,
    is_lower_case: bool,
    is_numeric: bool,
    is_spaced: bool,
}

impl Spelling {
    /// The habits that some constants joined by `|` show.
    pub fn of(constants: &str) -> Self {
        let word =
            Lexer::new(constants).find(|token| token.kind == TokenKind::Word).map(|word| word.span.of(constants));
        Self {
            is_full: word.is_some_and(|word| word.get(..5).is_some_and(|start| start.eq_ignore_ascii_case("D3D12"))),
            is_lower_case: word.is_some_and(|word| !word.contains(char::is_uppercase)),
            is_numeric: word.is_none() && constants.contains(['x', 'X']),
            is_spaced: constants.contains("| "),
        }
    }

    /// For new lines: as in the first barrier, or else the first declaration with a state. Never as numbers.
    pub fn usual(scenario: &Scenario) -> Self {
        const LOOKED_AT: usize = 200;
        let mut statements = scenario.statements.iter().take(LOOKED_AT);
        let barrier = statements.find(|statement| matches!(statement.command, Command::Barrier(_)));
        let declarations = scenario.declarations.iter().take(8).map(|declaration| declaration.span);
        let sample = barrier.map(|barrier| barrier.span).into_iter().chain(declarations).find_map(|span| {
            let statement = scenario.reparse(span);
            Some(statement.value(statement.after().or(statement.option(Key::State))?).span)
        });
        Self { is_numeric: false, ..Self::of(sample.unwrap_or_default().of(&scenario.text)) }
    }

    pub fn state(self, scenario: &Scenario, resource: ResourceId, state: State) -> String {
        self.restyle(scenario, Family::States, state.bits().into(), &scenario.spell(resource, state))
    }

    pub fn constants(self, scenario: &Scenario, family: Family, value: u64) -> String {
        self.constants_on(scenario, family, value, Surface::Color)
    }

    /// The surface picks among the names that share a `PRESERVE` bit.
    pub fn constants_on(self, scenario: &Scenario, family: Family, value: u64, surface: Surface) -> String {
        self.restyle(scenario, family, value, &family.spell(value, scenario.target, surface))
    }

    fn restyle(self, scenario: &Scenario, family: Family, value: u64, short: &str) -> String {
        if self.is_numeric && u32::try_from(value).is_ok() {
            return format!("{value:#X}");
        }
        let names = short.split('|').map(|name| {
            let full = family.find(name, scenario.target).filter(|_| self.is_full).map(|constant| constant.full_name());
            let name = full.unwrap_or_else(|| name.into());
            if self.is_lower_case { name.to_ascii_lowercase() } else { name }
        });
        names.collect::<Vec<_>>().join(if self.is_spaced { " | " } else { "|" })
    }
}

impl Rewrite<'_> {
    /// Replaces the state that is written at `span`.
    pub fn replace_state(&mut self, span: Span, resource: ResourceId, state: State) -> &mut Self {
        let spelt = Spelling::of(span.of(&self.scenario.text)).state(self.scenario, resource, state);
        self.replace(span, spelt)
    }

    /// Gives a barrier another before state, if it names one.
    pub fn set_before(&mut self, barrier: Span, resource: ResourceId, state: State) -> &mut Self {
        match self.scenario.reparse(barrier).before() {
            Some(term) => self.replace_state(term.span, resource, state),
            None => self,
        }
    }

    pub fn set_after(&mut self, barrier: Span, resource: ResourceId, state: State) -> &mut Self {
        match self.scenario.reparse(barrier).after() {
            Some(term) => self.replace_state(term.span, resource, state),
            None => self,
        }
    }

    /// Sets `state=` in the declaration.
    pub fn set_initial_state(&mut self, resource: ResourceId, state: State) -> &mut Self {
        let declaration = self.scenario[resource].span;
        let spelt = self.spelling_of(declaration, Key::State).state(self.scenario, resource, state);
        self.set_key(declaration, Key::State, &spelt)
    }

    pub fn add_flags(&mut self, resource: ResourceId, flags: ResourceFlags) -> &mut Self {
        self.change_bits(self.scenario[resource].span, Key::Flags, Family::Flags, flags.bits(), 0)
    }

    pub fn remove_flags(&mut self, resource: ResourceId, flags: ResourceFlags) -> &mut Self {
        self.change_bits(self.scenario[resource].span, Key::Flags, Family::Flags, 0, flags.bits())
    }

    /// Adds and removes bits in the value of a key. The key goes when no bit is left.
    pub fn change_bits(&mut self, statement: Span, key: Key, family: Family, added: u64, removed: u64) -> &mut Self {
        let (scenario, parsed) = (self.scenario, self.scenario.reparse(statement));
        let written = parsed.option(key).map(|term| parsed.value(term));
        let old = written.and_then(|piece| read_constants(piece, family, scenario.target).ok()).unwrap_or(0);
        let (new, spelling) = (old & !removed | added, self.spelling_of(statement, key));
        let only_grows = old != 0 && new & old == old && !spelling.is_numeric;
        match written {
            _ if new == old => self,
            _ if new == 0 => self.remove_key(statement, key),
            Some(piece) if only_grows => {
                let sign = if spelling.is_spaced { " | " } else { "|" };
                let last = piece.tokens.iter().rfind(|token| token.kind != TokenKind::CloseParen);
                let end = last.map_or(piece.span.end, |token| token.span.end);
                self.replace(Span::at(end), [sign, &spelling.constants(scenario, family, new & !old)].concat())
            }
            _ => self.set_key(statement, key, &spelling.constants(scenario, family, new)),
        }
    }

    fn spelling_of(&self, statement: Span, key: Key) -> Spelling {
        let parsed = self.scenario.reparse(statement);
        let written = parsed.option(key).map(|term| Spelling::of(parsed.value(term).as_str()));
        written.unwrap_or_else(|| Spelling::usual(self.scenario))
    }
}
