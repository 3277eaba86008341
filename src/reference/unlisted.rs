//! The debug-layer messages that no rule refers to. Search and links reach them, but no list shows them.

use rustc_hash::FxHashSet;

use super::article::{Document, opening};
use super::{Entry, Section, Subject};
use crate::d3d12::{Choice, all_messages, message_name};

impl Entry {
    pub(super) fn is_listed(&self) -> bool {
        !matches!(self.subject, Subject::Message(id) if message_name(id).is_none())
    }
}

pub(super) fn messages(read: &dyn Fn(&str) -> String) -> impl Iterator<Item = Entry> {
    let notes = Document::parse(&Section::Messages.path().map(|path| read(&path)).unwrap_or_default());
    // A few numbers have two symbols.
    let mut seen = FxHashSet::default();
    all_messages().filter(move |&(id, _)| message_name(id).is_none() && seen.insert(id)).map(move |(id, symbol)| {
        let text = notes.article(&id.to_string()).text;
        Entry {
            address: Section::Messages.address_of(&id.to_string()),
            title: symbol.into(),
            tag: format!("#{id}"),
            summary: opening(&text, false),
            subject: Subject::Message(id),
            parent: Some(Section::Messages.name().into()),
            text,
        }
    })
}
