//! What a link needs from a session.

use std::rc::Rc;

use yew::prelude::*;

use super::link::Moment;
use crate::web::session::Session;

impl Moment {
    pub fn of(session: &Session) -> Self {
        Self { step: Some(session.step), view: session.view }
    }
}

impl Session {
    /// What the moment leaves open stays as it is.
    pub fn at_moment(self, Moment { step, view }: Moment) -> Self {
        let step = step.unwrap_or(self.step);
        Self { view: view.or(self.view), ..self }.at_step(step)
    }
}

/// The session's text, copied only when it changes.
#[hook]
pub fn use_text(session: &Session) -> AttrValue {
    let last = use_mut_ref(|| (session.analysis.clone(), AttrValue::from(session.text().to_owned())));
    let mut last = last.borrow_mut();
    if !Rc::ptr_eq(&last.0, &session.analysis) {
        *last = (session.analysis.clone(), session.text().to_owned().into());
    }
    last.1.clone()
}
