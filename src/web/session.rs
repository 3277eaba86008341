//! The text, its analysis and the selection, shared by every pane. Panes change nothing else.

use std::rc::{Rc, Weak};

use yew::prelude::*;

use crate::figure::{self, View};
use crate::finding::{Finding, Limits, Severity, Subject};
use crate::scenario::{Command, Scenario};
use crate::simulate::{Analysis, Prediction, analyze};
use crate::syntax::{Edit, Span};
use crate::wording::Wording;

pub const LIMITS: Limits = Limits::BROWSER;

#[derive(Clone)]
pub struct Session {
    pub analysis: Rc<Analysis>,
    /// The text as it was opened: what an exercise starts from, and what Reset returns to.
    pub opened: Rc<str>,
    /// The last step that has run. 0 is the moment before the first.
    pub step: u32,
    /// The subresources that the inspector is about, if the user picked some.
    pub subject: Option<Subject>,
    /// The picture that the user chose; otherwise the inspector follows the step.
    pub view: Option<View>,
    /// How many of the scenario's predictions have been answered.
    pub answered: usize,
    /// A piece of text to show, new each time that it is asked for.
    pub revealed: Option<Rc<Span>>,
}

pub type SessionHandle = UseReducerHandle<Session>;

#[derive(PartialEq, Properties)]
pub struct PaneProps {
    pub session: SessionHandle,
}

pub enum Action {
    SetText(String),
    /// Spans refer to the current text. The step stays on its statement.
    Edit(Vec<Edit>),
    GoTo(u32),
    StepBy(i32),
    /// Goes to the statement at this offset, if it is a step.
    GoToOffset(u32),
    /// Shows this text, and goes to its step if one is given.
    Reveal(Span, Option<u32>),
    Select(Option<Subject>),
    Show(View),
    /// Sets how many predictions are answered, which uncovers the steps up to the next.
    Answer(usize),
}

impl Session {
    /// Without a step, it stops on the first fault or else at the end.
    pub fn new(text: String, step: Option<u32>) -> Self {
        let text = with_plain_line_ends(text);
        let opened = Rc::from(text.as_str());
        let analysis = Rc::new(analyze(text, LIMITS));
        let mut session = Self { analysis, opened, step: 0, subject: None, view: None, answered: 0, revealed: None };
        session.step = step.unwrap_or_else(|| figure::notable_step(&session.analysis)).min(session.last_step());
        session
    }

    pub fn scenario(&self) -> &Scenario {
        &self.analysis.scenario
    }

    pub fn text(&self) -> &str {
        &self.scenario().text
    }

    pub fn wording(&self) -> Wording<'_> {
        Wording::new(self.scenario())
    }

    /// The question that hides the later steps.
    pub fn open_prediction(&self) -> Option<&Prediction> {
        self.analysis.trace.predictions.get(self.answered)
    }

    /// The last step that may be shown. A prediction also hides the step that gives its answer.
    pub fn last_step(&self) -> u32 {
        self.open_prediction().map_or(self.analysis.trace.last_step(), |prediction| prediction.step.saturating_sub(1))
    }

    /// While a prediction is open, those of hidden steps are left out, and so is advice, which draws on all steps.
    pub fn findings(&self) -> impl Iterator<Item = &Finding> {
        let last = self.open_prediction().map(|_| self.last_step());
        let is_shown = move |finding: &&Finding| {
            last.is_none_or(|last| finding.severity != Severity::Advice && finding.step.unwrap_or(0) <= last)
        };
        self.analysis.report.findings.iter().filter(is_shown)
    }

    /// The errors and warnings of one step.
    pub fn faults_of(&self, step: u32) -> impl Iterator<Item = &Finding> {
        self.findings().filter(move |finding| finding.step == Some(step) && finding.severity != Severity::Advice)
    }

    pub fn faults_of_step(&self) -> impl Iterator<Item = &Finding> {
        self.faults_of(self.step)
    }

    /// Whether trying out fixes, each a new analysis, is quick enough to do unasked.
    pub fn is_quick_to_fix(&self) -> bool {
        self.text().len() + self.analysis.report.work < 300_000
    }

    /// Equal only for the same analysis, for hooks that depend on it.
    pub fn revision(&self) -> Revision {
        Revision(Rc::downgrade(&self.analysis))
    }

    fn at_step(&self, step: u32) -> Self {
        let step = step.min(self.last_step());
        Self { step, revealed: self.revealed.clone().filter(|_| step == self.step), ..self.clone() }
    }

    /// The statement of the current step.
    pub fn span(&self) -> Option<Span> {
        self.analysis.trace.step(self.step).map(|step| self.scenario()[step.statement].span)
    }

    pub fn command(&self) -> Option<Command> {
        self.analysis.trace.step(self.step).map(|step| self.scenario()[step.statement].command)
    }

    /// The picture that the inspector shows.
    pub fn shown_view(&self) -> View {
        self.view
            .filter(|view| view.applies(&self.analysis))
            .unwrap_or_else(|| View::for_step(&self.analysis, self.step))
    }

    fn with_text(&self, text: String, edits: &[Edit]) -> Self {
        let mut next =
            Self { analysis: Rc::new(analyze(with_plain_line_ends(text), LIMITS)), revealed: None, ..self.clone() };
        let followed = self.span().and_then(|span| next.step_at(Edit::offset_after(edits, span.start)));
        next.step = followed.unwrap_or(self.step).min(next.last_step());
        let is_same = |subject: &Subject| {
            let known = subject.resource.index() < next.scenario().resources.len();
            known
                && [self, &next]
                    .map(|session| {
                        (session.scenario().resource_name(subject.resource), session.scenario()[subject.resource].shape)
                    })
                    .windows(2)
                    .all(|pair| pair[0] == pair[1])
        };
        next.subject = self.subject.filter(is_same);
        next
    }

    fn step_at(&self, offset: u32) -> Option<u32> {
        let scenario = self.scenario();
        let rest = Span { start: offset, end: scenario.text.len() as u32 }.of(&scenario.text);
        let first_word = offset + (rest.len() - rest.trim_start_matches([' ', '\t']).len()) as u32;
        let statement = scenario.statement_at(first_word)?;
        let since = Span { start: scenario[statement].span.end.min(first_word), end: first_word }.of(&scenario.text);
        self.analysis
            .trace
            .step_of(statement, self.step)
            .filter(|&step| step <= self.last_step() && !since.contains('\n'))
    }
}

#[derive(Clone)]
pub struct Revision(Weak<Analysis>);

impl PartialEq for Revision {
    fn eq(&self, other: &Self) -> bool {
        self.0.ptr_eq(&other.0)
    }
}

/// The editor knows only LF, and offsets must mean the same there and here.
fn with_plain_line_ends(text: String) -> String {
    if text.contains('\r') || text.starts_with('\u{FEFF}') {
        text.trim_start_matches('\u{FEFF}').replace("\r\n", "\n").replace('\r', "\n")
    } else {
        text
    }
}

/// The same analysis is the same text, so no comparison reads it.
impl PartialEq for Session {
    fn eq(&self, other: &Self) -> bool {
        let revealed = |session: &Self| session.revealed.as_ref().map(Rc::as_ptr);
        Rc::ptr_eq(&self.analysis, &other.analysis)
            && (self.step, self.subject, self.view, self.answered)
                == (other.step, other.subject, other.view, other.answered)
            && revealed(self) == revealed(other)
    }
}

impl Reducible for Session {
    type Action = Action;

    fn reduce(self: Rc<Self>, action: Action) -> Rc<Self> {
        let same = Self::clone(&self);
        let next = match action {
            Action::SetText(text) if text == self.text() => return self,
            Action::SetText(text) => {
                let edit = Edit::between(self.text(), &text);
                self.with_text(text, &[edit])
            }
            Action::Edit(edits) => self.with_text(Edit::apply(&edits, self.text()), &edits),
            Action::GoTo(step) => self.at_step(step),
            Action::StepBy(steps) => self.at_step(self.step.saturating_add_signed(steps)),
            Action::GoToOffset(offset) => self.at_step(self.step_at(offset).unwrap_or(self.step)),
            Action::Reveal(span, step) => {
                Self { step: step.unwrap_or(self.step).min(self.last_step()), revealed: Some(Rc::new(span)), ..same }
            }
            Action::Select(subject) => Self { subject, ..same },
            Action::Show(view) => Self { view: Some(view), ..same },
            Action::Answer(answered) => {
                let next = Self { answered, ..same };
                Self { step: next.step.min(next.last_step()), ..next }
            }
        };
        if next == *self { self } else { Rc::new(next) }
    }
}

/// A callback that turns its argument into an action.
pub fn act<T>(session: &SessionHandle, action: impl Fn(T) -> Action + 'static) -> Callback<T> {
    let dispatcher = session.dispatcher();
    Callback::from(move |argument| dispatcher.dispatch(action(argument)))
}
