//! All that a pane can do to the session.

use std::rc::Rc;

use yew::prelude::*;

use super::{Reveal, Session, SessionHandle};
use crate::figure::View;
use crate::figure::timeline::Options;
use crate::finding::Subject;
use crate::syntax::{Edit, Span};
use crate::web::history::{Direction, Origin};

pub enum Action {
    /// Another scenario takes this one's place.
    Open(Box<Session>),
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
    Arrange(Options),
    /// Answers the open prediction, which uncovers the steps up to the next.
    Answer(Option<usize>),
    AskAgain,
    ShowHint,
}

impl Session {
    pub fn at_step(self, step: u32) -> Self {
        let step = step.min(self.last_step());
        if step == self.step { self } else { Self { step, cursor: None, held: None, revealed: None, ..self } }
    }

    fn with_cursor(self, offset: u32) -> Self {
        let step = self.step_at(offset).unwrap_or(self.step);
        Self { cursor: Some(offset), ..self.at_step(step) }
    }

    pub(super) fn revealing(self, span: Span, moves_page: bool) -> Self {
        Self { cursor: Some(span.start), revealed: Some(Rc::new(Reveal { span, moves_page })), ..self }
    }

    fn unanswered(self) -> Self {
        let step = self.step;
        Self { answers: Vec::new(), ..self }.at_step(step)
    }
}

impl Reducible for Session {
    type Action = Action;

    fn reduce(self: Rc<Self>, action: Action) -> Rc<Self> {
        let mut same = Self::clone(&self);
        let next = match action {
            Action::Open(session) => *session,
            Action::SetText(text) => same.with_text(text),
            Action::Type(text, cursor, origin) => same.typed(&text, cursor, origin).with_cursor(cursor),
            Action::Edit(edits) => same.edited(&edits, Origin::Command).holding_picture_of(&self),
            Action::History(direction) => same.stepped_in_history(direction).holding_picture_of(&self),
            Action::Reset => Self { hints_shown: 0, ..same.with_text(self.opened.to_string()).unanswered() },
            Action::GoTo(step) => same.at_step(step),
            Action::StepBy(steps) => same.at_step(self.step.saturating_add_signed(steps)),
            Action::MoveCursor(offset) => same.with_cursor(offset),
            Action::GoToOffset(offset) => same.with_cursor(offset).revealing(Span::at(offset), false),
            Action::Reveal(span, step) => same.at_step(step.unwrap_or(self.step)).revealing(span, false),
            Action::Visit(span) => same.revealing(span, true),
            Action::Select(subject) => Self { subject, held: None, ..same },
            Action::Show(view) => Self { view: Some(view), ..same },
            Action::Arrange(lanes) => Self { lanes: Rc::new(lanes), ..same },
            Action::Answer(choice) => {
                let Some(prediction) = self.open_prediction() else { return self };
                same.answers.push(choice);
                same.at_step(prediction.step)
            }
            Action::AskAgain => same.unanswered(),
            Action::ShowHint => Self { hints_shown: self.hints_shown + 1, ..same },
        };
        if next == *self { self } else { Rc::new(next) }
    }
}

/// A callback that turns its argument into an action.
pub fn act<T>(session: &SessionHandle, action: impl Fn(T) -> Action + 'static) -> Callback<T> {
    let dispatcher = session.dispatcher();
    Callback::from(move |argument| dispatcher.dispatch(action(argument)))
}
