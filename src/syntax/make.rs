//! Statements to be written, as data. `print` turns them into text.
//!
//! A value is one operand or constant as a scenario has it, so a name in it comes from `print::name`.

use super::{Key, Keyword, print};
use crate::d3d12::{BarrierValue, Choice, EnhancedBarrier};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Operand,
    AfterArrow,
    Option(&'static str),
}

/// The default is a blank line.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct NewStatement {
    /// `None` for a comment, a blank line, or the user's own text.
    pub keyword: Option<Keyword>,
    /// Each is a list of at least one value.
    pub(super) terms: Vec<(Role, Vec<String>)>,
    pub body: Option<Vec<Self>>,
    pub(super) comment: Option<String>,
}

pub fn statement(keyword: Keyword, operands: &[&str]) -> NewStatement {
    let start = NewStatement { keyword: Some(keyword), ..NewStatement::default() };
    operands.iter().fold(start, |statement, operand| statement.operand(operand))
}

/// Without a before state, it starts from whatever the state is.
pub fn transition(subject: &str, before: Option<&str>, after: &str) -> NewStatement {
    statement(Keyword::Barrier, &[subject, before.unwrap_or_default()]).to(after)
}

/// A global barrier has no subject. `spell` writes one value.
pub fn enhanced(subject: &str, barrier: &EnhancedBarrier, spell: &dyn Fn(BarrierValue) -> String) -> NewStatement {
    let [before, after] = barrier.sides.map(|side| side.values());
    let keeps_layout = barrier.layouts().is_none();
    let pairs = before.zip(after).filter(|(value, _)| !(keeps_layout && Key::of_value(*value) == Key::Layout));
    let start = statement(Keyword::of_barrier(barrier.kind), &[subject]);
    let line = pairs.fold(start, |line, (before, after)| {
        line.key(Key::of_value(before), &print::sides([before, after].map(spell)))
    });
    line.operand(if barrier.discards { "discard" } else { "" })
}

pub fn execute(queue: &str, body: Vec<NewStatement>) -> NewStatement {
    statement(Keyword::Execute, &[queue]).block(body)
}

/// One `ResourceBarrier` call, which needs a batch only for several statements.
pub fn barrier_call(barriers: Vec<NewStatement>) -> Vec<NewStatement> {
    if barriers.len() > 1 { vec![statement(Keyword::Batch, &[]).block(barriers)] } else { barriers }
}

/// Lines that the user wrote, to be moved or copied as they are.
pub fn verbatim(text: &str) -> NewStatement {
    NewStatement::default().operand(text)
}

pub fn comment(words: &str) -> NewStatement {
    NewStatement::default().comment(words)
}

impl NewStatement {
    /// An empty value adds nothing.
    fn with(mut self, role: Role, value: &str) -> Self {
        match self.terms.last_mut() {
            _ if value.is_empty() => {}
            Some((last @ Role::Option(_), list)) if *last == role => list.push(value.into()),
            _ => self.terms.push((role, vec![value.into()])),
        }
        self
    }

    /// Also a bare word such as `region`.
    pub fn operand(self, value: &str) -> Self {
        self.with(Role::Operand, value)
    }

    /// The after state, or the destination.
    pub fn to(self, value: &str) -> Self {
        self.with(Role::AfterArrow, value)
    }

    /// The same key again makes a list.
    pub fn key(self, key: Key, value: &str) -> Self {
        self.option(key.name(), value)
    }

    pub fn option(self, name: &'static str, value: &str) -> Self {
        self.with(Role::Option(name), value)
    }

    pub fn comment(self, words: &str) -> Self {
        Self { comment: Some(words.into()), ..self }
    }

    pub fn block(self, body: Vec<Self>) -> Self {
        Self { body: Some(body), ..self }
    }

    /// Makes a list of the first operand.
    pub fn add_subject(&mut self, subject: &str) {
        match self.terms.first_mut() {
            Some((_, list)) => list.push(subject.into()),
            None => self.terms.push((Role::Operand, vec![subject.into()])),
        }
    }

    pub fn subjects(&self) -> &[String] {
        self.terms.first().map_or(&[], |(_, list)| list)
    }

    /// The before state of a barrier, if it names one.
    pub fn before(&self) -> Option<&str> {
        self.terms.get(1).filter(|(role, _)| *role == Role::Operand).map(|(_, list)| list[0].as_str())
    }

    pub fn after(&self) -> Option<&str> {
        self.terms.iter().find(|(role, _)| *role == Role::AfterArrow).map(|(_, list)| list[0].as_str())
    }
}
