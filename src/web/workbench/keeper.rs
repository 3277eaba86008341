//! Keeps the text on screen in a draft and the step in the address, without ever writing over another tab's work.

use std::cell::RefCell;
use std::rc::Rc;

use gloo_events::EventListener;
use gloo_timers::callback::Timeout;
use yew::prelude::*;

use super::drafts;
use super::opening::{Opened, Source};
use crate::web::browser::storage::StorageError;
use crate::web::browser::{replace_fragment_now, window};
use crate::web::route::Route;
use crate::web::share::link::Moment;

/// Up to this many bytes, saving is too quick to notice and happens at every keystroke.
const SAVED_AT_ONCE: usize = 100_000;
const SAVE_DELAY_MS: u32 = 500;

thread_local! {
    static LEFT_AT: RefCell<Option<Route>> = const { RefCell::new(None) };
}

/// What the playground showed when the user went to another view.
pub fn left_at() -> Option<Route> {
    LEFT_AT.with_borrow(Clone::clone)
}

#[derive(Clone, PartialEq)]
pub struct Kept {
    pub draft: Option<String>,
    pub failure: Option<StorageError>,
}

struct Keeper {
    source: Source,
    /// The text as the source last held it.
    saved: AttrValue,
    text: AttrValue,
    starter: Option<Rc<str>>,
    moment: Moment,
}

impl Keeper {
    /// A link or an example gets a draft at its first edit. A draft that another tab has changed is left to that tab.
    fn save(&mut self) {
        let is_ours = |id: &&str| drafts::load(id).is_some_and(|draft| draft.text == *self.saved);
        let ours = self.source.draft().filter(is_ours);
        if self.text == self.saved && ours == self.source.draft() && ours.and_then(drafts::failure).is_none() {
            return;
        }
        let id = ours.map_or_else(drafts::new_id, str::to_owned);
        drafts::save(&id, &self.text, self.starter.as_deref());
        self.saved = self.text.clone();
        self.source = Source::Draft(id);
        self.source.remember();
    }

    fn route(&self) -> Route {
        self.source.route(&self.moment)
    }

    fn kept(&self) -> Kept {
        let draft = self.source.draft();
        Kept { draft: draft.map(str::to_owned), failure: draft.and_then(drafts::failure) }
    }
}

/// `starter` counts as it is in the first render.
#[hook]
pub fn use_keeper(opened: &Opened, starter: Option<Rc<str>>, text: AttrValue, moment: Moment) -> Kept {
    let keeper = use_mut_ref(|| {
        opened.source.remember();
        Keeper { source: opened.source.clone(), saved: opened.text.clone(), text: text.clone(), starter, moment }
    });
    let kept = use_state_eq(|| keeper.borrow().kept());
    let save = {
        let (keeper, kept) = (keeper.clone(), kept.setter());
        Rc::new(move || {
            let mut keeper = keeper.borrow_mut();
            let draft = keeper.kept().draft;
            keeper.save();
            if keeper.kept().draft != draft {
                replace_fragment_now(&keeper.route().fragment());
            }
            kept.set(keeper.kept());
        })
    };

    use_effect_with(moment, {
        let keeper = keeper.clone();
        move |moment| {
            let mut keeper = keeper.borrow_mut();
            if keeper.moment != *moment {
                keeper.moment = *moment;
                keeper.route().replace();
            }
        }
    });
    use_effect_with(text, {
        let (keeper, save) = (keeper.clone(), save.clone());
        move |text| {
            keeper.borrow_mut().text = text.clone();
            // The first edit is never delayed, since it changes the address that Back will return to.
            let can_wait = text.len() > SAVED_AT_ONCE && keeper.borrow().source.draft().is_some();
            let timer = if can_wait {
                Some(Timeout::new(SAVE_DELAY_MS, move || save()))
            } else {
                save();
                None
            };
            move || drop(timer)
        }
    });
    use_effect_with((), move |()| {
        let listeners = ["storage", "visibilitychange", "pagehide"].map(|event| {
            let save = save.clone();
            EventListener::new(&window(), event, move |_| save())
        });
        move || {
            drop(listeners);
            // The address is someone else's by now.
            keeper.borrow_mut().save();
            LEFT_AT.set(Some(keeper.borrow().route()));
        }
    });
    (*kept).clone()
}
