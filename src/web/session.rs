//! The document that every pane shares. Panes draw what it tells them, and change it only through actions.

use std::cell::{Cell, RefCell};
use std::ops::Deref;
use std::rc::Rc;

use yew::prelude::*;

use crate::document::{self, Action, Document, with_plain_line_ends};
use crate::figure::gds::Staging;
use crate::figure::timeline::Framing;
use crate::finding::Limits;
use crate::locale::Locale;

pub const LIMITS: Limits = Limits::BROWSER;

#[derive(Clone)]
pub struct Session {
    pub document: Document,
    pub cameras: Rc<Cameras>,
}

/// How the pictures are on screen. Only the picture concerned draws again when that changes.
#[derive(Default)]
pub struct Cameras {
    /// The timeline's zoom and pan.
    pub framing: Cell<Framing>,
    /// The schedule that the GDS picture last showed.
    pub staging: RefCell<Staging>,
}

pub enum Message {
    /// Another scenario takes this one's place.
    Open(Box<Session>),
    Act(Action),
}

pub type SessionHandle = UseReducerHandle<Session>;

#[derive(PartialEq, Properties)]
pub struct PaneProps {
    pub session: SessionHandle,
    /// Whether fixes, and controls that would give an exercise away, are offered.
    #[prop_or_default]
    pub assist: bool,
}

impl Session {
    /// `opened` is the text that it started from, if that is another.
    pub fn new(text: String, opened: Option<&str>, locale: Locale) -> Self {
        let mut document = Document::open(with_plain_line_ends(text), LIMITS, locale);
        opened.inspect(|opened| document.start_from(opened));
        Self { document, cameras: Rc::default() }
    }
}

impl Deref for Session {
    type Target = Document;

    fn deref(&self) -> &Document {
        &self.document
    }
}

impl PartialEq for Session {
    fn eq(&self, other: &Self) -> bool {
        self.document == other.document
    }
}

impl From<Action> for Message {
    fn from(action: Action) -> Self {
        Self::Act(action)
    }
}

impl Reducible for Session {
    type Action = Message;

    fn reduce(self: Rc<Self>, message: Message) -> Rc<Self> {
        let mut next = Self::clone(&self);
        match message {
            Message::Open(session) => next = *session,
            Message::Act(action) => next.document.apply(action),
        }
        if next == *self { self } else { Rc::new(next) }
    }
}

/// A callback that turns its argument into an action.
pub fn act<T>(session: &SessionHandle, action: impl Fn(T) -> Action + 'static) -> Callback<T> {
    let dispatcher = session.dispatcher();
    Callback::from(move |argument| dispatcher.dispatch(action(argument).into()))
}

/// A session that is off screen.
#[derive(Clone)]
pub struct Parked(document::Parked, Rc<Cameras>);

impl Parked {
    pub fn new(session: &Session) -> Self {
        Self(document::Parked::new(session), session.cameras.clone())
    }

    pub fn resume(&self, text: Option<String>) -> Session {
        Session { document: self.0.resume(text), cameras: self.1.clone() }
    }
}
