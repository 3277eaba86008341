//! The scenarios that the user has edited, kept in the browser. Nothing but `delete` ever removes one.

use std::cell::RefCell;
use std::collections::BTreeMap;

use gloo_events::{EventListener, EventListenerOptions};
use js_sys::{Date, Math};

use crate::web::browser::storage::{self, StorageError};
use crate::web::browser::window;

const KEY_PREFIX: &str = "draft.";

thread_local! {
    /// Drafts that storage refused. They last as long as the page.
    static UNSAVED: RefCell<BTreeMap<String, (Draft, StorageError)>> = const { RefCell::new(BTreeMap::new()) };
}

#[derive(Clone, Debug, PartialEq)]
pub struct Draft {
    pub id: String,
    /// Milliseconds since 1970.
    pub edited: u64,
    pub text: String,
    /// The exercise that the text is an answer to. Without it, an answer would be judged against itself.
    pub starter: Option<String>,
}

impl Draft {
    /// The first line that says something, without its comment sign.
    pub fn title(&self) -> String {
        let lines = self.text.lines().map(|line| line.trim_start_matches(['\u{feff}', '#', '/', ' ', '\t']).trim_end());
        let mut telling = lines.filter(|line| !line.is_empty() && !line.starts_with("d3ds "));
        telling.next().unwrap_or("Empty").chars().take(80).collect()
    }
}

/// An ID that no other tab will pick.
pub fn new_id() -> String {
    format!("{:010x}", (Math::random() * (1_u64 << 40) as f64) as u64)
}

pub fn load(id: &str) -> Option<Draft> {
    UNSAVED.with_borrow(|unsaved| unsaved.get(id).map(|(draft, _)| draft.clone())).or_else(|| {
        let stored = storage::get(&format!("{KEY_PREFIX}{id}"))?;
        let (header, texts) = stored.split_once('\n')?;
        let (edited, starter_length) = header.split_once(' ')?;
        let (starter, text) = texts.split_at_checked(starter_length.parse().ok()?)?;
        let starter = (!starter.is_empty()).then(|| starter.to_owned());
        Some(Draft { id: id.to_owned(), edited: edited.parse().ok()?, text: text.to_owned(), starter })
    })
}

/// If storage refuses the draft, `failure` says why, and it can still be loaded until the page is closed.
pub fn save(id: &str, text: &str, starter: Option<&str>) {
    let (edited, before) = (Date::now() as u64, starter.unwrap_or_default());
    match storage::set(&format!("{KEY_PREFIX}{id}"), &format!("{edited} {}\n{before}{text}", before.len())) {
        Ok(()) => _ = UNSAVED.with_borrow_mut(|unsaved| unsaved.remove(id)),
        Err(error) => {
            let draft = Draft { id: id.to_owned(), edited, text: text.to_owned(), starter: starter.map(str::to_owned) };
            UNSAVED.with_borrow_mut(|unsaved| unsaved.insert(id.to_owned(), (draft, error)));
            confirm_before_closing();
        }
    }
}

pub fn failure(id: &str) -> Option<StorageError> {
    UNSAVED.with_borrow(|unsaved| unsaved.get(id).map(|(_, error)| *error))
}

pub fn delete(id: &str) {
    UNSAVED.with_borrow_mut(|unsaved| unsaved.remove(id));
    storage::remove(&format!("{KEY_PREFIX}{id}"));
}

/// Newest first.
pub fn all() -> Vec<Draft> {
    let mut ids: Vec<String> = storage::keys(KEY_PREFIX).iter().map(|key| key[KEY_PREFIX.len()..].to_owned()).collect();
    UNSAVED.with_borrow(|unsaved| ids.extend(unsaved.keys().cloned()));
    ids.sort();
    ids.dedup();
    let mut drafts: Vec<Draft> = ids.iter().filter_map(|id| load(id)).collect();
    drafts.sort_by_key(|draft| std::cmp::Reverse(draft.edited));
    drafts
}

/// Has the browser ask before it closes a page that holds the only copy of a draft, whichever view is showing.
fn confirm_before_closing() {
    thread_local! {
        static LISTENER: EventListener = {
            let options = EventListenerOptions::enable_prevent_default();
            EventListener::new_with_options(&window(), "beforeunload", options, |event| {
                if UNSAVED.with_borrow(|unsaved| !unsaved.is_empty()) {
                    event.prevent_default();
                }
            })
        };
    }
    LISTENER.with(|_| ());
}
