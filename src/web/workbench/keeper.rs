//! Keeps one opened scenario: its text in a draft, its step in the address, and the rest for when the user returns.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use yew::prelude::*;

use super::draft::Draft;
use super::drafts;
use super::file_form::FileForm;
use super::opening::{Opened, Source};
use crate::document::Action;
use crate::web::browser::Entry;
use crate::web::browser::storage::StorageError;
use crate::web::kept;
use crate::web::route::Route;
use crate::web::session::{Parked, Session};
use crate::web::share::link::Moment;
use crate::web::words::page_locale;

pub struct Keeper {
    /// Counts the scenarios that were opened.
    pub visit: u32,
    /// Why this is not what the address asked for.
    pub problem: Option<&'static str>,
    pub failure: Cell<Option<StorageError>>,
    pub entry: Entry,
    source: RefCell<Source>,
    /// As the source last held it.
    draft: RefCell<Draft>,
    moment: Cell<Moment>,
    /// Called when `failure` or the source changes.
    onchange: Callback<()>,
}

impl PartialEq for Keeper {
    fn eq(&self, other: &Self) -> bool {
        self.visit == other.visit
    }
}

impl Keeper {
    /// With `resumes`, a link or the example is shown as it was left. A draft always is.
    pub fn open(visit: u32, opened: Opened, resumes: bool, onchange: Callback<()>) -> (Rc<Self>, Session) {
        let Opened { source, draft, moment, problem } = opened;
        let parked = kept::recall::<Parked>(&source.key()).filter(|_| resumes || source.draft().is_some());
        let session = match parked {
            Some(parked) => parked.resume(Some(draft.text.to_string())).at_moment(moment),
            None => Session::new(draft.text.to_string(), draft.starter.as_deref(), page_locale()).at_moment(moment),
        };
        source.remember();
        let keeper = Self {
            visit,
            problem,
            failure: Cell::default(),
            entry: Entry::current(),
            draft: Draft { text: session.text().into(), starter: session.starter(), ..draft }.into(),
            source: source.into(),
            moment: Moment::of(&session).into(),
            onchange,
        };
        let keeper = Rc::new(keeper);
        if keeper.draft_id().is_some_and(|id| drafts::is_unsaved(&id)) {
            keeper.save();
        }
        (keeper, session)
    }

    pub fn draft_id(&self) -> Option<String> {
        self.source.borrow().draft().map(str::to_owned)
    }

    pub fn file(&self) -> FileForm {
        self.draft.borrow().file.clone().unwrap_or_default()
    }

    pub fn route(&self) -> Route {
        self.source.borrow().route(&self.moment.get())
    }

    /// Only an edit writes, so a tab that merely shows a draft can neither make it old nor bring it back.
    pub fn keep_text(self: &Rc<Self>, text: &str) {
        if *self.draft.borrow().text != *text {
            self.draft.borrow_mut().text = text.into();
            self.save();
        }
    }

    pub fn keep_moment(&self, moment: Moment) {
        if self.moment.replace(moment) != moment {
            self.entry.replace_fragment(&self.route().fragment());
        }
    }

    /// A link or an example gets a draft at its first edit. A draft that another tab has changed is left to that tab.
    fn save(self: &Rc<Self>) {
        let id = self.draft_id().filter(|id| !self.is_behind(id)).unwrap_or_else(|| {
            let id = drafts::new_id();
            self.source.replace(Source::Draft(id.clone()));
            self.source.borrow().remember();
            self.entry.replace_fragment(&self.route().fragment());
            self.onchange.emit(());
            id
        });
        let edited = drafts::edited_after(self.draft.borrow().edited);
        self.draft.borrow_mut().edited = edited;
        let keeper = self.clone();
        let report = move |outcome: Result<(), StorageError>| {
            if keeper.failure.replace(outcome.err()) != outcome.err() {
                keeper.onchange.emit(());
            }
        };
        drafts::save(&id, self.draft.borrow().clone(), report.into());
    }

    fn is_behind(&self, id: &str) -> bool {
        drafts::peek(id).is_some_and(|stored| stored.edited != self.draft.borrow().edited)
    }

    /// What another tab has made of the draft, as a change that can be undone here.
    pub async fn catch_up(&self, is_shown: impl Fn() -> bool) -> Option<Action> {
        let (id, known) = (self.draft_id().filter(|id| self.is_behind(id))?, self.draft.borrow().edited);
        let newer = drafts::load(&id).await.filter(|_| is_shown() && self.draft.borrow().edited == known)?;
        let text = newer.text.to_string();
        self.draft.replace(newer);
        Some(Action::SetText(text))
    }

    /// The last render may not have run its effects yet.
    pub fn leave(self: &Rc<Self>, session: &Session) {
        self.keep_text(session.text());
        self.keep_moment(Moment::of(session));
        kept::remember(&self.source.borrow().key(), Parked::new(session));
    }
}
