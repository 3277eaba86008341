//! Edits to the states and keys of a statement, in the spelling that it already has.

use super::{Intent, Rewrite, Spelling};
use crate::d3d12::{Choice, Family, ResourceFlags, State};
use crate::finding::{Focus, ResourceId};
use crate::syntax::{Edit, Key, Piece, Span, Statement, TokenKind, print, read_constants};

pub(super) fn value_at<'s>(statement: &'s Statement<'_>, focus: Focus) -> Option<Piece<'s>> {
    let term = match focus {
        Focus::Before => statement.before(),
        Focus::After => statement.after(),
        Focus::Option(key) => statement.option(key),
        Focus::Side(key, side) => return statement.side(key, side),
        Focus::Statement | Focus::Span(_) => None,
    };
    Some(statement.value(term?))
}

impl Rewrite<'_> {
    /// A key that is missing is added, but a barrier that names no before state gets none.
    pub fn set_value(&mut self, statement: Span, focus: Focus, value: &str) -> &mut Self {
        let edit = match (value_at(&self.scenario.reparse(statement), focus), focus) {
            (Some(written), _) => Edit::replace(written.span, value),
            (None, Focus::Option(key)) => {
                Edit::insert(statement.end, [" ", &print::option(key.name(), value)].concat())
            }
            (None, _) => return self,
        };
        self.edit(statement, Intent::Set(focus, Some(value.into())), edit)
    }

    pub fn set_key(&mut self, statement: Span, key: Key, value: &str) -> &mut Self {
        self.set_value(statement, Focus::Option(key), value)
    }

    pub fn remove_key(&mut self, statement: Span, key: Key) -> &mut Self {
        let Some(term) = self.scenario.reparse(statement).option(key).map(|term| term.span) else { return self };
        self.edit(statement, Intent::Set(Focus::Option(key), None), Edit::replace(self.gap_before(term).to(term), ""))
    }

    pub fn set_state(&mut self, statement: Span, focus: Focus, resource: ResourceId, state: State) -> &mut Self {
        self.set_value(statement, focus, &self.spelling_at(statement, focus).state(self.scenario, resource, state))
    }

    pub fn set_initial_state(&mut self, resource: ResourceId, state: State) -> &mut Self {
        self.set_state(self.scenario[resource].span, Focus::Option(Key::State), resource, state)
    }

    pub fn add_flags(&mut self, resource: ResourceId, flags: ResourceFlags) -> &mut Self {
        self.change_bits(self.scenario[resource].span, Key::Flags, Family::Flags, flags.bits(), 0)
    }

    pub fn remove_flags(&mut self, resource: ResourceId, flags: ResourceFlags) -> &mut Self {
        self.change_bits(self.scenario[resource].span, Key::Flags, Family::Flags, 0, flags.bits())
    }

    /// Adds and removes bits in the value of a key. The key goes when no bit is left.
    pub fn change_bits(&mut self, statement: Span, key: Key, family: Family, added: u64, removed: u64) -> &mut Self {
        let (scenario, parsed, focus) = (self.scenario, self.scenario.reparse(statement), Focus::Option(key));
        let written = value_at(&parsed, focus);
        let old = written.and_then(|piece| read_constants(piece, family, scenario.target).ok()).unwrap_or(0);
        let (new, spelling) = (old & !removed | added, self.spelling_at(statement, focus));
        match written {
            _ if new == old => self,
            _ if new == 0 => self.remove_key(statement, key),
            Some(piece) if old != 0 && new & old == old && !spelling.is_numeric() => {
                let last = piece.tokens.iter().rfind(|token| token.kind != TokenKind::CloseParen);
                let more = [spelling.separator(), &spelling.constants(scenario, family, new & !old)].concat();
                let edit = [Edit::insert(last.map_or(piece.span.end, |token| token.span.end), more)];
                let value = Edit::apply_within(&edit, piece.text, piece.span);
                self.edit(statement, Intent::Set(focus, Some(value)), edit[0].clone())
            }
            _ => self.set_key(statement, key, &spelling.constants(scenario, family, new)),
        }
    }

    pub(super) fn spelling_at(&self, statement: Span, focus: Focus) -> Spelling<'static> {
        let written = value_at(&self.scenario.reparse(statement), focus).map(|piece| Spelling::of(piece.as_str()));
        written.unwrap_or_else(|| Spelling::usual(self.scenario))
    }
}
