//! A change of the text, and how the history and the selection come through it.

use std::rc::Rc;

use super::{LIMITS, Session};
use crate::figure::compression::Focus;
use crate::figure::timeline::Options;
use crate::finding::{ResourceId, StatementId, Subject};
use crate::scenario::{Command, Scenario};
use crate::simulate::{TraceStep, analyze};
use crate::syntax::{Edit, Span};
use crate::web::history::{Direction, Origin};

impl Session {
    pub(super) fn with_text(self, text: String) -> Self {
        let edit = Edit::between(self.text(), &with_plain_line_ends(text));
        self.edited(&[edit], Origin::Command)
    }

    /// A change ends at the cursor, which tells which of several equal letters or lines is the new one.
    pub(super) fn typed(self, text: &str, cursor: u32, origin: Origin) -> Self {
        let (old, (head, tail)) = (self.text(), text.split_at_checked(cursor as usize).unwrap_or((text, "")));
        let edit = old.strip_suffix(tail).map_or_else(|| Edit::between(old, text), |old| Edit::between(old, head));
        self.edited(&[edit], origin)
    }

    pub(super) fn edited(mut self, edits: &[Edit], origin: Origin) -> Self {
        let (before, text) = (self.analysis.clone(), Edit::apply(edits, self.text()));
        if text == before.scenario.text {
            return self;
        }
        Rc::make_mut(&mut self.history).record_edits(&before.scenario.text, edits, origin);
        self.becoming(text, edits.into())
    }

    pub(super) fn stepped_in_history(mut self, direction: Direction) -> Self {
        let text = &self.analysis.scenario.text;
        let Some(edits) = Rc::make_mut(&mut self.history).step(direction, text) else { return self };
        let end = edits.first().map_or(0, |first| first.span.start + first.text.len() as u32);
        let text = Edit::apply(&edits, text);
        self.becoming(text, edits).revealing(Span::at(end), false)
    }

    /// A switch beside the compression pictures must not turn them to another target.
    pub(super) fn holding_picture_of(self, before: &Self) -> Self {
        let shown = Focus::find(&before.analysis, before.step, before.pictured());
        let held = shown.and_then(|focus| same_subject(before.scenario(), self.scenario(), focus.subject()));
        if self.revision() == before.revision() { self } else { Self { held, ..self } }
    }

    fn becoming(self, text: String, edits: Rc<[Edit]>) -> Self {
        let analysis = Rc::new(analyze(text, LIMITS));
        let (old, new) = (self.scenario(), &analysis.scenario);
        let moved = |offset| Edit::offset_after(&edits, offset);
        let same_pass = |&pass: &StatementId| {
            let statement = new.statement_at(moved(old[pass].span.start))?;
            matches!(new[statement].command, Command::Pass { .. }).then_some(statement)
        };
        let lanes = Options {
            toggled: self.lanes.toggled.iter().filter_map(|&lane| same_subject(old, new, lane)).collect(),
            folded: self.lanes.folded.iter().filter_map(same_pass).collect(),
            only: None,
        };
        let mut next = Self {
            last_change: Some((self.revision(), edits.clone())),
            cursor: self.cursor.map(moved),
            subject: self.subject.and_then(|subject| same_subject(old, new, subject)),
            held: None,
            lanes: Rc::new(lanes),
            revealed: None,
            analysis: analysis.clone(),
            ..self.clone()
        };
        let followed = self.span().and_then(|span| next.step_at(moved(span.start)));
        let in_same_round = followed.and_then(|step| next.runs_of(step).nth(self.round()));
        next.step = in_same_round.or(followed).unwrap_or(self.step).min(next.last_step());
        next
    }

    /// The steps that run the same statement as this one, in its frame.
    fn runs_of(&self, step: u32) -> impl Iterator<Item = u32> {
        let place = |step: &TraceStep| (step.statement, step.frame);
        let wanted = self.analysis.trace.step(step).map(place);
        self.analysis.trace.steps().filter(move |(_, other)| Some(place(other)) == wanted).map(|(number, _)| number)
    }

    /// How often a `for` loop has run the current statement before.
    fn round(&self) -> usize {
        self.runs_of(self.step).take_while(|&step| step < self.step).count()
    }
}

/// The same subresources in the new text, wherever their declaration has moved to.
fn same_subject(old: &Scenario, new: &Scenario, subject: Subject) -> Option<Subject> {
    let (before, name) = (&old[subject.resource], old.resource_name(subject.resource));
    let is_same = |&resource: &ResourceId| {
        new[resource].name.of(&new.text) == before.name.of(&old.text) && new.resource_name(resource) == name
    };
    let resource = (0..new.resources.len()).map(ResourceId::new).find(is_same)?;
    let is_whole = subject == before.whole(subject.resource);
    match new[resource].shape == before.shape {
        true => Some(Subject { resource, ..subject }),
        false => is_whole.then(|| new[resource].whole(resource)),
    }
}

/// The editor knows only LF, and offsets must mean the same there and here.
pub fn with_plain_line_ends(text: String) -> String {
    if text.contains('\r') || text.starts_with('\u{FEFF}') {
        text.trim_start_matches('\u{FEFF}').replace("\r\n", "\n").replace('\r', "\n")
    } else {
        text
    }
}

/// A session that is off screen. Its analysis, which can be large, is made again when it returns.
#[derive(Clone)]
pub struct Parked {
    text: Rc<str>,
    rest: Session,
}

impl Parked {
    pub fn new(session: &Session) -> Self {
        let analysis = Rc::new(analyze(String::new(), LIMITS));
        let rest = Session { analysis, last_change: None, revealed: None, ..session.clone() };
        Self { text: session.text().into(), rest }
    }

    /// A `text` that has changed meanwhile is one more step of the history.
    pub fn resume(&self, text: Option<String>) -> Session {
        let session = Session { analysis: Rc::new(analyze(&*self.text, LIMITS)), ..self.rest.clone() };
        text.into_iter().fold(session, Session::with_text)
    }
}
