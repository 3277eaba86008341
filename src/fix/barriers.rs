//! Writing barrier statements, and changing one resource of a barrier that names several.

use super::{Rewrite, Spelling};
use crate::d3d12::State;
use crate::finding::{Focus, OperandId};
use crate::scenario::{Command, Scenario};
use crate::syntax::{Lexer, NewStatement, Span, TokenKind, make};

/// One transition, spelt out.
pub(super) struct Line {
    pub subject: String,
    /// `None` for "from whatever the state is".
    pub before: Option<String>,
    pub after: String,
}

impl Line {
    pub fn statement(&self) -> NewStatement {
        make::transition(&self.subject, self.before.as_deref(), &self.after)
    }
}

/// An operand without its brackets, and the brackets.
pub(super) fn split_subresources(scenario: &Scenario, operand: OperandId) -> (String, &str) {
    let (text, operand) = (&scenario.text, scenario[operand].span);
    let find = |kind| Lexer::within(text, operand).find(|token| token.kind == kind).map(|token| token.span);
    let brackets = find(TokenKind::OpenBracket).zip(find(TokenKind::CloseBracket));
    let part = brackets.map_or(Span::at(operand.end), |(open, close)| open.to(close));
    let name = [Span { end: part.start, ..operand }, Span { start: part.end, ..operand }];
    (name.map(|span| span.of(text).trim()).concat(), part.of(text))
}

/// The brackets with which a barrier names the picture that an operand names: an index there would mean one plane.
pub(super) fn picture_brackets(scenario: &Scenario, operand: OperandId) -> String {
    let (written, shape) = (split_subresources(scenario, operand).1, scenario[scenario[operand].declaration].shape);
    match written.strip_prefix('[').filter(|inside| shape.planes > 1 && !inside.contains('=')) {
        Some(index) => ["[slice=", index].concat(),
        None => written.into(),
    }
}

/// The brackets with which a barrier names what an operand uses, in every round of a loop.
pub(super) fn barrier_brackets(scenario: &Scenario, operand: OperandId) -> String {
    match scenario[operand].usage.is_picture() {
        true => picture_brackets(scenario, operand),
        false => split_subresources(scenario, operand).1.into(),
    }
}

impl Rewrite<'_> {
    /// Takes a resource out of its statement's list, or deletes a statement that names no other.
    pub fn remove_operand(&mut self, operand: OperandId) -> &mut Self {
        let statement = self.scenario.statement_of(operand);
        match self.scenario.operands_of(statement) {
            [_] => self.delete(self.scenario[statement].span),
            _ => self.remove_operands(&[operand]),
        }
    }

    /// Gives one resource of a barrier other states, on a line of its own if the barrier names more.
    pub fn restate(&mut self, operand: OperandId, before: Option<State>, after: Option<State>) -> &mut Self {
        let (scenario, statement) = (self.scenario, self.scenario.statement_of(operand));
        let (span, resource) = (scenario[statement].span, scenario[scenario[operand].declaration].first);
        let Command::Barrier(barrier) = scenario[statement].command else { return self };
        let new_before = before.or(barrier.written_before(scenario.target));
        if new_before.is_some() && new_before == after.or(barrier.written_after(scenario.target)) {
            return self.remove_operand(operand);
        }
        if scenario.operands_of(statement).len() == 1 {
            for (side, state) in [(Focus::Before, before), (Focus::After, after)] {
                if let Some(state) = state {
                    self.set_state(span, side, resource, state);
                }
            }
            return self;
        }
        let (parsed, text) = (scenario.reparse(span), self.text());
        let Some(written_after) = parsed.after().map(|term| term.span) else { return self };
        let spell = |written: Span, new: Option<State>| {
            let written = written.of(text);
            new.map_or_else(|| written.into(), |state| Spelling::of(written).state(scenario, resource, state))
        };
        let before = parsed.before().map(|term| spell(term.span, before));
        let own = make::transition(scenario[operand].span.of(text), before.as_deref(), &spell(written_after, after));
        let half = Span { start: written_after.end, ..span }.of(text).trim_start();
        self.remove_operands(&[operand]).insert_after(span, vec![own.operand(half)])
    }
}
