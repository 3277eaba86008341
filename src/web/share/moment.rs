//! What a link needs from a session.

use yew::prelude::*;

use super::link::Moment;
use crate::document::Action;
use crate::web::session::Session;

impl Moment {
    pub fn of(session: &Session) -> Self {
        Self { step: Some(session.step()), view: session.selection().view }
    }
}

impl Session {
    /// What the moment leaves open stays as it is.
    pub fn at_moment(mut self, Moment { step, view }: Moment) -> Self {
        view.map(Action::Show).into_iter().chain(step.map(Action::GoTo)).for_each(|action| self.document.apply(action));
        self
    }
}

/// The session's text, copied only when it changes.
#[hook]
pub fn use_text(session: &Session) -> AttrValue {
    (*use_memo(session.revision(), |_| AttrValue::from(session.text().to_owned()))).clone()
}
