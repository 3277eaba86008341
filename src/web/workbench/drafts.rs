//! The scenarios that the user has edited, kept in the browser. Nothing but `delete` ever removes one.
//!
//! Local storage has every draft, since it is written at once and other tabs hear of it. Where it has no room for the
//! text, it has an index card, and the text is in IndexedDB.

use std::cell::RefCell;
use std::collections::BTreeMap;

use gloo_events::{EventListener, EventListenerOptions};
use js_sys::{Date, Math};
use wasm_bindgen_futures::spawn_local;
use yew::Callback;

use super::draft::Draft;
use crate::web::browser::storage::{self, StorageError};
use crate::web::browser::window;

const KEY_PREFIX: &str = "draft.";

thread_local! {
    /// Drafts that storage has refused, or is still writing. They last as long as the page.
    static UNSAVED: RefCell<BTreeMap<String, Draft>> = const { RefCell::new(BTreeMap::new()) };
}

/// An ID that no other tab will pick.
pub fn new_id() -> String {
    format!("{:010x}", (Math::random() * (1_u64 << 40) as f64) as u64)
}

fn key(id: &str) -> String {
    [KEY_PREFIX, id].concat()
}

fn stored(id: &str) -> Option<Draft> {
    Draft::read(&storage::get(&key(id))?)
}

/// The draft or its index card.
pub fn peek(id: &str) -> Option<Draft> {
    UNSAVED.with_borrow(|unsaved| unsaved.get(id).cloned()).or_else(|| stored(id))
}

pub async fn load(id: &str) -> Option<Draft> {
    let found = peek(id)?;
    if found.card_of_lines.is_none() {
        return Some(found);
    }
    Some(Draft { edited: found.edited, ..Draft::read(&storage::get_large(&key(id)).await?)? })
}

/// The time for a save that follows one at `last`.
pub fn edited_after(last: u64) -> u64 {
    (Date::now() as u64).max(last + 1)
}

/// `report` is told the outcome. A draft that storage refuses can still be loaded until the page is closed.
pub fn save(id: &str, draft: Draft, report: Callback<Result<(), StorageError>>) {
    let (id, whole) = (id.to_owned(), draft.write());
    let was_large = is_unsaved(&id) || is_large(&id);
    let outcome = storage::set(&key(&id), &whole);
    if outcome.is_ok() {
        UNSAVED.with_borrow_mut(|unsaved| unsaved.remove(&id));
        if was_large {
            storage::remove_large(&key(&id));
        }
        return report.emit(outcome);
    }
    UNSAVED.with_borrow_mut(|unsaved| unsaved.insert(id.clone(), draft.clone()));
    confirm_before_closing();
    if outcome != Err(StorageError::Full) {
        return report.emit(outcome);
    }
    spawn_local(async move {
        let written = storage::set_large(&key(&id), &whole).await;
        // If it is gone from here, a later save has fitted or the draft was deleted.
        let Some(latest) = UNSAVED.with_borrow(|unsaved| unsaved.get(&id).map(|draft| draft.edited)) else { return };
        let outcome = written.and_then(|()| storage::set(&key(&id), &draft.card().write()));
        if outcome.is_ok() && latest == draft.edited {
            UNSAVED.with_borrow_mut(|unsaved| unsaved.remove(&id));
        }
        report.emit(outcome);
    });
}

pub fn is_unsaved(id: &str) -> bool {
    UNSAVED.with_borrow(|unsaved| unsaved.contains_key(id))
}

fn is_large(id: &str) -> bool {
    stored(id).is_some_and(|draft| draft.card_of_lines.is_some())
}

pub fn delete(id: &str) {
    if UNSAVED.with_borrow_mut(|unsaved| unsaved.remove(id)).is_some() || is_large(id) {
        storage::remove_large(&key(id));
    }
    storage::remove(&key(id));
}

/// Each ID with the draft or its index card, newest first.
pub fn all() -> Vec<(String, Draft)> {
    let mut ids: Vec<String> = storage::keys(KEY_PREFIX).iter().map(|key| key[KEY_PREFIX.len()..].to_owned()).collect();
    UNSAVED.with_borrow(|unsaved| ids.extend(unsaved.keys().cloned()));
    ids.sort();
    ids.dedup();
    let mut drafts: Vec<(String, Draft)> =
        ids.into_iter().filter_map(|id| peek(&id).map(|draft| (id, draft))).collect();
    drafts.sort_by_key(|(_, draft)| std::cmp::Reverse(draft.edited));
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
