//! What the browser keeps of the course: each answer, and which exercises have ever been solved.

use crate::course::{Course, Entry};
use crate::web::browser::storage::{self, StorageError};
use crate::web::kept;

fn key(kind: &str, entry: &Entry) -> String {
    format!("learn.{kind}.{}", entry.id)
}

pub fn answer(entry: &Entry) -> Option<String> {
    storage::get(&key("answer", entry))
}

/// `None` for an answer that is the starter again.
pub fn keep_answer(entry: &Entry, answer: Option<&str>) -> Result<(), StorageError> {
    match answer {
        Some(answer) => return storage::set(&key("answer", entry), answer),
        None => storage::remove(&key("answer", entry)),
    }
    Ok(())
}

pub fn is_solved(entry: &Entry) -> bool {
    storage::get(&key("solved", entry)).is_some()
}

pub fn keep_solved(entry: &Entry) -> Result<(), StorageError> {
    storage::set(&key("solved", entry), "")
}

pub fn is_begun(entry: &Entry) -> bool {
    is_solved(entry) || answer(entry).is_some()
}

pub fn forget() {
    kept::forget(kept::PAGES);
    for entry in Course::entries() {
        ["answer", "solved"].into_iter().for_each(|kind| storage::remove(&key(kind, &entry)));
    }
}
