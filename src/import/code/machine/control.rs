//! Blocks, branches and loops.

use std::ops::Range;

use super::Machine;
use super::value::{Data, Index, Value};
use crate::import::code::source::{Arm, Counted, Kind, Loop, Node};
use crate::syntax::Span;

/// A longer loop is read once, with its variable as a name.
const MAX_TURNS: i64 = 32;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Flow {
    #[default]
    Next,
    Break,
    Continue,
    Return,
}

impl<'p, 's> Machine<'p, 's> {
    pub fn block(&mut self, nodes: &'p [Node<'s>], span: Span) -> Value {
        let scope = self.memory.open_scope();
        let mut last = Value::default();
        for node in nodes {
            last = self.evaluate(node);
            if self.flow != Flow::Next {
                self.covered.insert(Span { start: node.span.end, end: span.end });
                break;
            }
        }
        self.memory.close_scope(scope);
        if last.data == Data::Unknown { Value { span, ..last } } else { last }
    }

    pub fn branches(&mut self, arms: &'p [Arm<'s>], span: Span) -> Value {
        let mut is_decided = true;
        for arm in arms {
            let holds = arm.condition.as_ref().map_or(Some(true), |condition| self.truth(condition));
            is_decided &= holds.is_some();
            match holds {
                Some(false) => drop(self.covered.insert(arm.body.span)),
                _ if is_decided => {
                    self.covered.insert(Span { start: arm.body.span.end, end: span.end });
                    return self.evaluate(&arm.body);
                }
                _ => self.uncertainly(|machine| drop(machine.evaluate(&arm.body))),
            }
        }
        Data::Unknown.at(span)
    }

    fn truth(&mut self, condition: &'p Node<'s>) -> Option<bool> {
        match self.evaluate(condition).data {
            Data::Null => Some(false),
            Data::Int(number) => Some(number != 0),
            _ => None,
        }
    }

    pub fn repetition(&mut self, repetition: &'p Loop<'s>, span: Span) {
        let text = span.of(self.source);
        self.fuel -= text.len() as i64 / 32;
        let matters =
            self.fuel > 0 && ["arrier", "ransition", "tate", "STATE", "swap"].iter().any(|word| text.contains(word));
        let scope = self.memory.open_scope();
        self.functions.open_loops += 1;
        match repetition {
            Loop::Counted(counted) => self.counted(counted, matters),
            Loop::Each { variable, items, body } => self.each(variable, items, body, matters),
        }
        self.functions.open_loops -= 1;
        self.memory.close_scope(scope);
    }

    fn counted(&mut self, Counted { start, condition, advance, body }: &'p Counted<'s>, matters: bool) {
        self.evaluate(start);
        let (mut counter, mut turns) = (None, None);
        if let Kind::Binary(left, rest) = &condition.kind
            && let (Kind::Word(_), [(_, right)]) = (&left.kind, &rest[..])
        {
            let left = self.locate(left);
            turns = left.value.int().zip(self.evaluate(right).int()).map(|(from, to)| from.abs_diff(to));
            counter = Some(left.place);
        }
        if matters && turns.is_some_and(|turns| turns <= MAX_TURNS as u64) && self.truth(condition) == Some(true) {
            for _ in 0..=MAX_TURNS {
                if !self.turn(body) {
                    break;
                }
                self.evaluate(advance);
                if self.truth(condition) != Some(true) {
                    break;
                }
            }
            return;
        }
        if let Some(counter) = counter {
            self.memory.write(&counter, Value::default());
        } else {
            self.evaluate(condition);
        }
        if let Kind::Declare(declarations) = &start.kind {
            declarations.iter().for_each(|declaration| self.memory.declare(declaration.name.into(), None));
        }
        self.once(body);
    }

    fn each(&mut self, variable: &str, items: &'p Node<'s>, body: &'p Node<'s>, matters: bool) {
        let is_short = |range: &Range<i64>| !range.is_empty() && range.end.saturating_sub(range.start) <= MAX_TURNS;
        let values: Vec<Value> = match self.range(items) {
            Some(range) if matters && is_short(&range) => range.map(|turn| Data::Int(turn).at(items.span)).collect(),
            Some(_) => Vec::new(),
            None => match self.evaluate(items).data {
                Data::List(list) if self.fuel > 0 => self.items(list).into_iter().map(|item| item.1).collect(),
                _ => Vec::new(),
            },
        };
        if values.is_empty() {
            self.memory.declare(variable.into(), None);
            self.doubt(variable.into(), |doubts| &mut doubts.reassigned);
            return self.once(body);
        }
        for value in values {
            self.memory.declare(variable.into(), Some(value));
            if !self.turn(body) {
                break;
            }
        }
    }

    /// Returns whether the loop goes on.
    fn turn(&mut self, body: &'p Node<'s>) -> bool {
        self.evaluate(body);
        let flow = self.flow;
        if flow != Flow::Return {
            self.flow = Flow::Next;
        }
        if self.fuel <= 0 {
            self.skip("import/too-much", body.span, None);
        }
        self.fuel > 0 && matches!(flow, Flow::Next | Flow::Continue)
    }

    /// One turn that stands for any number of them.
    fn once(&mut self, body: &'p Node<'s>) {
        let outer = std::mem::replace(&mut self.functions.lists_before_loop, self.memory.lists.len());
        self.uncertainly(|machine| drop(machine.evaluate(body)));
        self.functions.lists_before_loop = outer;
    }

    /// Of `a..b`. A missing or unknown end is the widest one.
    pub fn range(&mut self, node: &'p Node<'s>) -> Option<Range<i64>> {
        let Kind::Binary(first, rest) = &node.kind else { return None };
        let [(operator @ (".." | "..="), last)] = &rest[..] else { return None };
        let (first, last) = (self.evaluate(first).int(), self.evaluate(last).int());
        let is_open = node.span.of(self.source).starts_with("..");
        Some(match (first.or(is_open.then_some(0)), last) {
            (Some(first), Some(last)) => first..last.saturating_add((*operator == "..=").into()),
            (first, _) => first.unwrap_or(0)..i64::MAX,
        })
    }

    /// By index where all indices are known, else in the order in which they were set.
    pub fn items(&mut self, list: usize) -> Vec<(Index, Value)> {
        let mut items = self.memory.lists[list].items.clone();
        self.fuel -= items.len() as i64;
        if items.iter().all(|item| matches!(item.0, Index::Known(_))) {
            items.sort_by_key(|item| if let Index::Known(position) = item.0 { position } else { 0 });
        }
        items
    }
}
