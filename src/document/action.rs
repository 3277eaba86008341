//! All that can be done to a document.

use super::{Direction, Document, Origin, Reveal};
use crate::figure::{Link, View};
use crate::finding::Subject;
use crate::syntax::{Edit, Span};

pub enum Action {
    SetText(String),
    /// The editor's text, with its cursor after the change.
    Type(String, u32, Origin),
    /// Spans refer to the current text. The step stays on its statement.
    Edit(Vec<Edit>),
    History(Direction),
    /// Back to the text that was opened, with its questions open again. Undo brings the edits back.
    Reset,
    GoTo(u32),
    StepBy(i32),
    /// The editor's cursor is now at this offset. Goes to the statement there, if it is a step.
    MoveCursor(u32),
    /// The same from elsewhere: the editor's cursor follows.
    GoToOffset(u32),
    /// Shows this text, and goes to its step if one is given.
    Reveal(Span, Option<u32>),
    /// Shows this text, even if the page must scroll for it.
    Visit(Span),
    Select(Option<Subject>),
    Show(View),
    /// A click in a picture.
    Follow(Link),
    /// Answers the open prediction, which uncovers the steps up to the next.
    Answer(Option<usize>),
    AskAgain,
    ShowHint,
}

impl Document {
    pub fn apply(&mut self, action: Action) {
        match action {
            Action::SetText(text) => self.set_text(text),
            Action::Type(text, cursor, origin) => {
                self.type_text(&text, cursor, origin);
                self.move_cursor(cursor);
            }
            Action::Edit(edits) => self.holding_picture(&|document| document.edit(&edits, Origin::Command)),
            Action::History(direction) => self.holding_picture(&|document| document.step_in_history(direction)),
            Action::Reset => {
                self.set_text(self.opened.to_string());
                self.selection.hints_shown = 0;
                self.apply(Action::AskAgain);
            }
            Action::GoTo(step) => self.go_to(step),
            Action::StepBy(steps) => self.go_to(self.selection.step.saturating_add_signed(steps)),
            Action::MoveCursor(offset) => self.move_cursor(offset),
            Action::GoToOffset(offset) => {
                self.move_cursor(offset);
                self.reveal(Span::at(offset), false);
            }
            Action::Reveal(span, step) => {
                self.go_to(step.unwrap_or(self.selection.step));
                self.reveal(span, false);
            }
            Action::Visit(span) => self.reveal(span, true),
            Action::Select(subject) => (self.selection.subject, self.selection.held) = (subject, None),
            Action::Show(view) => self.selection.view = Some(view),
            Action::Follow(Link::Step(step)) => self.go_to(step),
            Action::Follow(Link::State(subject, step)) => self.inspect(subject, step),
            Action::Follow(Link::Lane(subject)) => toggle(&mut self.selection.lanes.toggled, subject),
            Action::Follow(Link::Pass(pass)) => toggle(&mut self.selection.lanes.folded, pass),
            Action::Answer(choice) => {
                let Some(step) = self.open_prediction().map(|prediction| prediction.step) else { return };
                self.selection.answers.push(choice);
                self.go_to(step);
            }
            Action::AskAgain => {
                self.selection.answers.clear();
                self.go_to(self.selection.step);
            }
            Action::ShowHint => self.selection.hints_shown += 1,
        }
    }

    pub(super) fn go_to(&mut self, step: u32) {
        let (step, selection) = (step.min(self.last_step()), &mut self.selection);
        if step != selection.step {
            (selection.step, selection.cursor, selection.held, selection.revealed) = (step, None, None, None);
        }
    }

    fn move_cursor(&mut self, offset: u32) {
        self.go_to(self.step_at(offset).unwrap_or(self.selection.step));
        self.selection.cursor = Some(offset);
    }

    pub(super) fn reveal(&mut self, span: Span, moves_page: bool) {
        let selection = &mut self.selection;
        selection.reveals += 1;
        selection.cursor = Some(span.start);
        selection.revealed = Some(Reveal { span, moves_page, serial: selection.reveals });
    }

    /// Answers "which line set this?".
    fn inspect(&mut self, subject: Subject, step: u32) {
        let statuses = self.analysis.trace.statuses(subject.resource, step);
        let slots = self.scenario()[subject.resource].shape.slots(subject.subresources);
        let runs = slots.flat_map(|slots| statuses.runs(slots));
        let origins = runs.map(|(_, status)| status.split.map_or(status.origin, |split| split.begun));
        if let Some(origin) = origins.max_by_key(|origin| origin.step) {
            self.apply(Action::Reveal(origin.span(self.scenario(), subject.resource), Some(step)));
        }
        self.apply(Action::Select(Some(subject)));
    }

    /// The step of the statement that the cursor is in or before, on its line.
    pub(super) fn step_at(&self, offset: u32) -> Option<u32> {
        let (scenario, text) = (self.scenario(), self.text());
        let rest = Span { start: offset, end: text.len() as u32 }.of(text);
        let first_word = offset + (rest.len() - rest.trim_start_matches([' ', '\t']).len()) as u32;
        let statement = scenario.statement_at(first_word)?;
        let since = Span { start: scenario[statement].span.end.min(first_word), end: first_word }.of(text);
        let step = self.analysis.trace.step_of(statement, self.selection.step)?;
        (step <= self.last_step() && !since.contains('\n')).then_some(step)
    }
}

fn toggle<T: PartialEq>(items: &mut Vec<T>, item: T) {
    match items.iter().position(|known| *known == item) {
        Some(index) => drop(items.remove(index)),
        None => items.push(item),
    }
}
