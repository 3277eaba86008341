use std::ops::{Deref, DerefMut};

use super::{Basis, Rule, Severity, Source, Subject, Value};
use crate::d3d12::State;
use crate::syntax::{Key, Span, Statement};

/// The part of its statement that a finding points at.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Focus {
    Statement,
    Span(Span),
    /// The before state of a barrier.
    Before,
    /// What follows the arrow.
    After,
    Option(Key),
}

/// Another statement that has a part in the fault.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Related {
    pub span: Span,
    /// The key of its wording.
    pub label: &'static str,
    pub step: Option<u32>,
}

/// Boxed, so that a check which finds nothing returns one null word.
#[derive(Clone, Debug, PartialEq)]
pub struct Finding(Box<Facts>);

impl Deref for Finding {
    type Target = Facts;

    fn deref(&self) -> &Facts {
        &self.0
    }
}

impl DerefMut for Finding {
    fn deref_mut(&mut self) -> &mut Facts {
        &mut self.0
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Facts {
    pub rule: Rule,
    /// Picks one of several wordings of the rule; empty for the usual one.
    pub case: &'static str,
    pub severity: Severity,
    pub basis: Basis,
    pub source: &'static Source,
    pub d3d12_ids: &'static [u16],
    pub statement: Span,
    pub focus: Focus,
    /// What to underline. The reporter works it out from the focus.
    pub span: Span,
    pub related: Vec<Related>,
    pub values: Vec<(&'static str, Value)>,
    /// The step that showed the fault, if it takes running to see it.
    pub step: Option<u32>,
    /// The frame of a `repeat` that first showed it.
    pub frame: Option<u64>,
    /// Announced by `expect_fault`: drawn, but not a diagnostic.
    pub is_expected: bool,
}

impl Finding {
    /// Not yet placed: see `on`.
    #[cold]
    pub fn new(rule: Rule) -> Self {
        Self(Box::new(Facts {
            rule,
            case: "",
            severity: rule.severity,
            basis: rule.basis,
            source: rule.0.source,
            d3d12_ids: &rule.0.d3d12_ids[..rule.d3d12_ids.len().min(3)],
            statement: Span::default(),
            focus: Focus::Statement,
            span: Span::default(),
            related: Vec::new(),
            values: Vec::new(),
            step: None,
            frame: None,
            is_expected: false,
        }))
    }

    pub fn on(mut self, statement: Span) -> Self {
        self.0.statement = statement;
        self
    }

    pub fn focus(mut self, focus: Focus) -> Self {
        self.0.focus = focus;
        self
    }

    pub fn at(self, span: Span) -> Self {
        self.focus(Focus::Span(span))
    }

    pub fn case(mut self, case: &'static str) -> Self {
        self.0.case = case;
        self
    }

    pub fn severity(mut self, severity: Severity) -> Self {
        self.0.severity = severity;
        self
    }

    pub fn basis(mut self, basis: Basis) -> Self {
        self.0.basis = basis;
        self
    }

    /// For a case that the rule's own source does not cover.
    pub fn cite(mut self, basis: Basis, source: &'static Source) -> Self {
        self.0.source = source;
        self.basis(basis)
    }

    pub fn ids(mut self, d3d12_ids: &'static [u16]) -> Self {
        self.0.d3d12_ids = d3d12_ids;
        self
    }

    pub fn step(mut self, step: u32) -> Self {
        self.0.step = Some(step);
        self
    }

    pub fn with(mut self, name: &'static str, value: impl Into<Value>) -> Self {
        self.push(name, value.into());
        self
    }

    #[inline(never)]
    fn push(&mut self, name: &'static str, value: Value) {
        self.values.push((name, value));
    }

    /// Names a statement that caused the fault. The first one is `{cause}` in the wording.
    pub fn because(mut self, label: &'static str, span: Span, step: Option<u32>) -> Self {
        if self.related.is_empty() {
            self.push("cause", Value::Line(span));
        }
        self.related.push(Related { span, label, step });
        self
    }

    pub fn value(&self, name: &str) -> Option<&Value> {
        self.values.iter().find(|value| value.0 == name).map(|value| &value.1)
    }

    pub fn state(&self, name: &str) -> Option<State> {
        match self.value(name)? {
            Value::State(state) => Some(*state),
            _ => None,
        }
    }

    pub fn subject(&self, name: &str) -> Option<Subject> {
        match self.value(name)? {
            Value::Subject(subject) => Some(*subject),
            _ => None,
        }
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    /// A finding stays on the first line of its statement, however many lines that has.
    pub(super) fn locate(&mut self, text: &str) {
        let parsed = || Statement::at(text, self.statement);
        let focused = match self.focus {
            Focus::Statement => None,
            Focus::Span(span) => Some(span),
            Focus::Before => parsed().before().map(|term| term.span),
            Focus::After => parsed().after().map(|term| term.span),
            Focus::Option(key) => parsed().option(key).map(|term| term.span),
        };
        let is_on_first_line = |span: &Span| {
            let before = Span { start: self.statement.start, end: span.start }.of(text);
            memchr::memchr2(b'\r', b'\n', before.as_bytes()).is_none()
        };
        self.span = focused.filter(|span| !span.is_empty()).filter(is_on_first_line).unwrap_or(self.statement);
    }
}
