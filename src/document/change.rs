//! A change of the text, and how the history and the selection come through it.

use std::rc::Rc;

use super::{Direction, Document, Origin, Revision};
use crate::figure::compression::Focus;
use crate::finding::{ResourceId, StatementId, Subject};
use crate::scenario::{Command, Scenario};
use crate::simulate::TraceStep;
use crate::syntax::{Edit, Span};

impl Document {
    pub fn can(&self, direction: Direction) -> bool {
        self.history.can(direction)
    }

    /// The edits that made this text, if they were made to that revision.
    pub fn edits_since(&self, revision: &Revision) -> Option<&[Edit]> {
        self.last_change.as_ref().filter(|(before, _)| before == revision).map(|(_, edits)| &**edits)
    }

    pub(super) fn set_text(&mut self, text: String) {
        self.edit(&[Edit::between(self.text(), &with_plain_line_ends(text))], Origin::Command);
    }

    /// A change ends at the cursor, which tells which of several equal letters or lines is the new one.
    pub(super) fn type_text(&mut self, text: &str, cursor: u32, origin: Origin) {
        let (old, (head, tail)) = (self.text(), text.split_at_checked(cursor as usize).unwrap_or((text, "")));
        let edit = old.strip_suffix(tail).map_or_else(|| Edit::between(old, text), |old| Edit::between(old, head));
        self.edit(&[edit], origin);
    }

    pub(super) fn edit(&mut self, edits: &[Edit], origin: Origin) {
        let text = Edit::apply(edits, self.text());
        if text != self.text() {
            Rc::make_mut(&mut self.history).record_edits(&self.analysis.scenario.text, edits, origin);
            self.replace_text(text, edits.into());
        }
    }

    pub(super) fn step_in_history(&mut self, direction: Direction) {
        let text = &self.analysis.scenario.text;
        let Some(edits) = Rc::make_mut(&mut self.history).step(direction, text) else { return };
        let end = edits.first().map_or(0, |first| first.span.start + first.text.len() as u32);
        self.replace_text(Edit::apply(&edits, text), edits);
        self.reveal(Span::at(end), false);
    }

    /// A switch beside the compression pictures must not turn them to another target.
    pub(super) fn holding_picture(&mut self, change: &dyn Fn(&mut Self)) {
        let (before, shown) = (self.analysis.clone(), Focus::find(&self.analysis, self.step(), self.pictured()));
        change(self);
        if !Rc::ptr_eq(&before, &self.analysis) {
            self.selection.held =
                shown.and_then(|focus| same_subject(&before.scenario, self.scenario(), focus.subject()));
        }
    }

    fn replace_text(&mut self, text: String, edits: Rc<[Edit]>) {
        let (span, round, revision) = (self.step_span(), self.round(), self.revision());
        let analysis = self.analyze(text);
        let before = std::mem::replace(&mut self.analysis, analysis);
        let (old, new, selection) = (&before.scenario, &self.analysis.scenario, &mut self.selection);
        let offsets = Edit::offsets(&edits);
        let moved = |offset| offsets.start(offset);
        let same_pass = |&pass: &StatementId| {
            let statement = new.statement_at(moved(old[pass].span.start))?;
            matches!(new[statement].command, Command::Pass { .. }).then_some(statement)
        };
        let lanes = &mut selection.lanes;
        lanes.toggled = lanes.toggled.iter().filter_map(|&lane| same_subject(old, new, lane)).collect();
        lanes.folded = lanes.folded.iter().filter_map(same_pass).collect();
        selection.cursor = selection.cursor.map(moved);
        selection.subject = selection.subject.and_then(|subject| same_subject(old, new, subject));
        (selection.held, selection.revealed) = (None, None);
        let followed = span.and_then(|span| self.step_at(moved(span.start)));
        let in_same_round = followed.and_then(|step| self.runs_of(step).nth(round));
        self.selection.step = in_same_round.or(followed).unwrap_or(self.step()).min(self.last_step());
        self.last_change = Some((revision, edits));
    }

    /// The steps that run the same statement as this one, in its frame.
    fn runs_of(&self, step: u32) -> impl Iterator<Item = u32> {
        let place = |step: &TraceStep| (step.statement, step.frame);
        let wanted = self.analysis.trace.step(step).map(place);
        self.analysis.trace.steps().filter(move |(_, other)| Some(place(other)) == wanted).map(|(number, _)| number)
    }

    /// How often a `for` loop has run the current statement before.
    fn round(&self) -> usize {
        self.runs_of(self.step()).take_while(|&step| step < self.step()).count()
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

/// A document that is off screen. Its analysis, which can be large, is made again when it returns.
#[derive(Clone)]
pub struct Parked {
    text: Rc<str>,
    rest: Document,
}

impl Parked {
    pub fn new(document: &Document) -> Self {
        let mut rest = Document { analysis: document.analyze(String::new()), last_change: None, ..document.clone() };
        rest.selection.revealed = None;
        Self { text: document.text().into(), rest }
    }

    /// A `text` that has changed meanwhile is one more step of the history.
    pub fn resume(&self, text: Option<String>) -> Document {
        let mut document = Document { analysis: self.rest.analyze(self.text.to_string()), ..self.rest.clone() };
        if let Some(text) = text {
            document.set_text(text);
        }
        document
    }
}
