//! The text, its analysis, its history and the selection, shared by every pane. Panes change nothing else.

mod action;
mod change;

use std::cell::{Cell, RefCell};
use std::rc::{Rc, Weak};

use yew::prelude::*;

use super::history::History;
use crate::course::Starter;
use crate::figure::gds::Staging;
use crate::figure::timeline::{Framing, Options};
use crate::figure::{self, Shot, View};
use crate::finding::{Finding, Limits, Severity, Subject};
use crate::scenario::{Command, Scenario};
use crate::simulate::{Analysis, Prediction, analyze};
use crate::syntax::{Edit, Span};
use crate::wording::Wording;
pub use action::{Action, act};
pub use change::{Parked, with_plain_line_ends};

pub const LIMITS: Limits = Limits::BROWSER;

#[derive(Clone)]
pub struct Session {
    pub analysis: Rc<Analysis>,
    /// The text as it was opened: what an exercise starts from, and what Reset returns to.
    pub opened: Rc<str>,
    /// Whether `opened` is an exercise.
    pub is_answer: bool,
    pub history: Rc<History>,
    /// The edits that made this text, and the text that they were made to.
    pub last_change: Option<(Revision, Rc<[Edit]>)>,
    /// The last step that has run. 0 is the moment before the first.
    pub step: u32,
    /// Where the user put the editor's cursor, until they go to a step in another way.
    pub cursor: Option<u32>,
    /// The subresources that the inspector is about, if the user picked some.
    pub subject: Option<Subject>,
    /// What the compression pictures showed when a control changed the text. They stay on it for this step.
    pub held: Option<Subject>,
    /// The picture that the user chose; otherwise the inspector follows the step.
    pub view: Option<View>,
    /// The timeline's open lanes and folded passes.
    pub lanes: Rc<Options>,
    /// The timeline's zoom and pan. Only the timeline draws again when they change.
    pub framing: Rc<Cell<Framing>>,
    /// The schedule that the GDS picture last showed.
    pub staging: Rc<RefCell<Staging>>,
    /// The choice for each prediction that has been answered; `None` where the reader asked to be told.
    pub answers: Vec<Option<usize>>,
    pub hints_shown: usize,
    /// New each time that it is asked for.
    pub revealed: Option<Rc<Reveal>>,
}

/// A piece of text to show.
pub struct Reveal {
    pub span: Span,
    /// The reader asked for the text itself, so the page scrolls to it too.
    pub moves_page: bool,
}

pub type SessionHandle = UseReducerHandle<Session>;

#[derive(PartialEq, Properties)]
pub struct PaneProps {
    pub session: SessionHandle,
}

impl Session {
    /// Without a step, it stops on the first fault or else at the end.
    pub fn new(text: String, step: Option<u32>) -> Self {
        let text = with_plain_line_ends(text);
        let mut session = Self {
            opened: Rc::from(text.as_str()),
            analysis: Rc::new(analyze(text, LIMITS)),
            is_answer: false,
            history: Rc::default(),
            last_change: None,
            step: 0,
            cursor: None,
            subject: None,
            held: None,
            view: None,
            lanes: Rc::default(),
            framing: Rc::default(),
            staging: Rc::default(),
            answers: Vec::new(),
            hints_shown: 0,
            revealed: None,
        };
        session.is_answer = session.scenario().exercise.is_some();
        session.step = step.unwrap_or_else(|| figure::notable_step(&session.analysis)).min(session.last_step());
        session
    }

    /// Has it start from another text than the one that it shows, if there is one.
    pub fn answering(self, opened: Option<Rc<str>>) -> Self {
        let Some(opened) = opened.map(|opened| with_plain_line_ends(opened.to_string())) else { return self };
        Self { is_answer: Starter::read(&opened, LIMITS).is_some(), opened: opened.into(), ..self }
    }

    /// The exercise that the text is judged against.
    pub fn starter(&self) -> Option<Rc<str>> {
        self.is_answer.then(|| self.opened.clone())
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
        self.analysis.trace.predictions.get(self.answers.len())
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

    /// The subresources that the compression pictures keep to.
    pub fn pictured(&self) -> Option<Subject> {
        self.held.or(self.subject)
    }

    /// What is on screen, for a file.
    pub fn shot(&self) -> Shot {
        Shot {
            step: self.step,
            last_step: self.last_step(),
            selected: if self.shown_view() == View::Compression { self.pictured() } else { self.subject },
            lanes: (*self.lanes).clone(),
            framing: self.framing.get(),
            staging: self.staging.borrow().clone(),
        }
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

/// The same analysis is the same text and history, so no comparison reads them.
impl PartialEq for Session {
    fn eq(&self, other: &Self) -> bool {
        let revealed = |session: &Self| session.revealed.as_ref().map(Rc::as_ptr);
        Rc::ptr_eq(&self.analysis, &other.analysis)
            && (self.step, self.cursor, self.subject, self.held, self.view, self.hints_shown)
                == (other.step, other.cursor, other.subject, other.held, other.view, other.hints_shown)
            && (&self.lanes, &self.answers) == (&other.lanes, &other.answers)
            && revealed(self) == revealed(other)
    }
}
