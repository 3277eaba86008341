use std::ops::{Deref, DerefMut};

use super::rule::Rating;
use super::{Arguments, Basis, Fault, QueueId, Rule, Severity, Source, Subject, Value};
use crate::d3d12::{BarrierValue, Side, Usage};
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
    /// The before or the after value of an enhanced barrier's key.
    Side(Key, Side),
}

impl Focus {
    pub fn of(side: Side, value: BarrierValue) -> Self {
        Self::Side(Key::of_value(value), side)
    }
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
#[derive(Debug)]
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

#[derive(Debug)]
pub struct Facts {
    pub fault: Fault,
    pub rule: Rule,
    pub severity: Severity,
    pub basis: Basis,
    pub source: &'static Source,
    pub d3d12_ids: &'static [u16],
    pub statement: Span,
    pub focus: Focus,
    /// What to underline. The reporter works it out from the focus.
    pub span: Span,
    pub related: Vec<Related>,
    /// The resource that it concerns, how the command uses that, and the queue that runs the command.
    pub resource: Option<Value>,
    pub usage: Option<Usage>,
    pub queue: Option<QueueId>,
    /// What was probably meant in place of the text that it points at.
    pub meant: Option<String>,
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
    pub fn new(fault: impl Into<Fault>) -> Self {
        Self::of(fault.into())
    }

    #[inline(never)]
    fn of(fault: Fault) -> Self {
        let rule = fault.case().0;
        let ids = &rule.0.d3d12_ids[..rule.d3d12_ids.len().min(3)];
        let rating = fault.rating(Rating { severity: rule.severity, basis: rule.basis, source: rule.0.source, ids });
        Self(Box::new(Facts {
            fault,
            rule,
            severity: rating.severity,
            basis: rating.basis,
            source: rating.source,
            d3d12_ids: rating.ids,
            statement: Span::default(),
            focus: Focus::Statement,
            span: Span::default(),
            related: Vec::new(),
            resource: None,
            usage: None,
            queue: None,
            meant: None,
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

    pub fn severity(mut self, severity: Severity) -> Self {
        self.0.severity = severity;
        self
    }

    pub fn ids(mut self, d3d12_ids: &'static [u16]) -> Self {
        self.0.d3d12_ids = d3d12_ids;
        self
    }

    pub fn step(mut self, step: u32) -> Self {
        self.0.step = Some(step);
        self
    }

    pub fn about(mut self, resource: impl Into<Value>) -> Self {
        self.0.resource = Some(resource.into());
        self
    }

    pub fn queue(mut self, queue: QueueId) -> Self {
        self.0.queue = Some(queue);
        self
    }

    /// Names a statement that caused the fault.
    pub fn because(mut self, label: &'static str, span: Span, step: Option<u32>) -> Self {
        self.related.push(Related { span, label, step });
        self
    }

    /// Names the declaration that caused the fault.
    pub fn declared(self, declaration: Span) -> Self {
        self.because("related/declared", declaration, None)
    }

    /// The subresources at fault, where the finding comes from running a command.
    pub fn subject(&self) -> Option<Subject> {
        if let Some(Value::Subject(subject)) = self.resource { Some(subject) } else { None }
    }

    /// The arguments that any message may use, since they come from the place of the finding.
    pub const PLACE_ARGUMENTS: [&str; 6] = ["resource", "usage", "queue", "cause", "typed", "meant"];

    /// The fields of the fault, and then what is known of its place.
    pub fn arguments(&self) -> Arguments {
        let mut arguments = Arguments::new();
        self.fault.add_arguments(&mut arguments);
        let place = [
            self.resource.clone(),
            self.usage.map(Value::Usage),
            self.queue.map(Value::Queue),
            self.related.first().map(|cause| Value::Line(cause.span)),
            if let Focus::Span(typed) = self.focus { Some(Value::Quote(typed)) } else { None },
            self.meant.clone().map(Value::Code),
        ];
        arguments.extend(Self::PLACE_ARGUMENTS.into_iter().zip(place).filter_map(|(name, value)| Some((name, value?))));
        arguments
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
            Focus::Side(key, side) => parsed().side(key, side).map(|value| value.span),
        };
        let is_on_first_line = |span: &Span| {
            let before = Span { start: self.statement.start, end: span.start }.of(text);
            memchr::memchr2(b'\r', b'\n', before.as_bytes()).is_none()
        };
        self.span = focused.filter(|span| !span.is_empty()).filter(is_on_first_line).unwrap_or(self.statement);
    }
}
