//! The reference: a tree of entries, generated from the model and joined with the Markdown that explains them.

mod article;
mod block;
mod constants;
pub mod depth;
mod enhanced;
mod entries;
mod formats;
mod index;
mod page;
mod search;
mod sheets;
mod words;

#[cfg(feature = "internals")]
pub use article::{Manuscript, examples};
pub use block::{Block, Cell, Fact, Item, Table};

use crate::d3d12::{Choice, Constant, Family, Format, choices, message_name};
use crate::finding::{Rule, Topic};
use crate::locale::Locale;
use crate::wording::{Catalogue, Sentence, Wording};

static REFERENCE: Catalogue = Catalogue::new(&[include_str!("../wording/en/reference.txt")]);

choices! {
    /// The name starts the address of each of its entries.
    pub enum Section {
        Sheets = "sheets",
        Rules = "rules",
        Constants = "constants",
        Messages = "messages",
        Calls = "calls",
        Formats = "formats",
        Glossary = "glossary",
        Guides = "guides",
    }
}

impl Section {
    pub fn address_of(self, id: &str) -> String {
        [self.name(), "/", id].concat()
    }

    /// Rules have a file for each topic instead, and formats need no words.
    fn path(self) -> Option<String> {
        (!matches!(self, Self::Rules | Self::Formats)).then(|| format!("reference/{}.md", self.name()))
    }
}

/// What the model knows about an entry.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Subject {
    /// Nothing: the entry is its text and its children.
    Text,
    Section(Section),
    Sheet(sheets::Sheet),
    Rule(Rule),
    /// The first of that name: `GENERIC_READ` has one for each target.
    Constant(Family, &'static Constant),
    Message(u16),
    Format(&'static Format),
}

#[derive(Debug, PartialEq)]
pub struct Entry {
    /// What follows `#/reference/`.
    pub address: String,
    pub title: String,
    /// A slug, number or value that lists show beside the title.
    pub tag: String,
    /// A line for lists.
    pub summary: Sentence,
    pub subject: Subject,
    /// The address of its parent. Only the root has none.
    parent: Option<String>,
    /// Markdown.
    text: String,
}

impl Entry {
    /// What it is called: each of its titles and tags, and the end of its address.
    fn names(&self) -> impl Iterator<Item = &str> {
        self.title.split(", ").chain(self.tag.split(", ")).chain(self.address.rsplit('/').next())
    }

    /// Search and links reach the messages that no rule refers to, but no list shows them.
    fn is_listed(&self) -> bool {
        !matches!(self.subject, Subject::Message(id) if message_name(id).is_none())
    }

    /// Its text, without the examples of a rule.
    fn explanation(&self) -> &str {
        if let Subject::Rule(_) = self.subject { article::without_examples(&self.text) } else { &self.text }
    }
}

/// Every entry, parents before their children.
#[derive(Debug, PartialEq)]
pub struct Library {
    entries: Vec<Entry>,
    index: index::Index,
    locale: Locale,
}

const INDEX_PATH: &str = "reference/index.md";

pub fn rules_path(topic: Topic) -> String {
    format!("rules/{}.md", topic.name())
}

impl Library {
    /// The files below `static/` that it is made from.
    pub fn paths() -> Vec<String> {
        let sections = Section::ALL.iter().filter_map(|section| section.path());
        [INDEX_PATH.into()].into_iter().chain(sections).chain(Topic::ALL.iter().copied().map(rules_path)).collect()
    }

    /// `read` gives the text of each of `paths`.
    pub fn new(locale: Locale, read: &dyn Fn(&str) -> String) -> Self {
        let entries = entries::all(locale, read);
        Self { index: index::Index::of(&entries), entries, locale }
    }

    #[cfg(feature = "internals")]
    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    pub fn root(&self) -> &Entry {
        &self.entries[0]
    }

    /// Ignores letter case.
    pub fn find(&self, address: &str) -> Option<&Entry> {
        self.entries.iter().find(|entry| entry.address.eq_ignore_ascii_case(address.trim_matches('/')))
    }

    pub fn children(&self, parent: &Entry) -> Vec<&Entry> {
        let children = self.entries.iter().filter(|entry| entry.parent.as_ref() == Some(&parent.address));
        children.filter(|entry| entry.is_listed()).collect()
    }

    /// From the root down to its parent.
    pub fn ancestors(&self, entry: &Entry) -> Vec<&Entry> {
        let parent = |entry: &Entry| self.find(entry.parent.as_ref()?);
        let mut ancestors: Vec<&Entry> = std::iter::successors(parent(entry), |entry| parent(entry)).collect();
        ancestors.reverse();
        ancestors
    }

    /// The sibling before it and the one after it.
    pub fn neighbours(&self, entry: &Entry) -> [Option<&Entry>; 2] {
        let siblings = || {
            self.entries.iter().filter(|other| other.parent == entry.parent && other.is_listed() == entry.is_listed())
        };
        let is_other = |other: &&Entry| other.address != entry.address;
        [siblings().take_while(is_other).last(), siblings().skip_while(is_other).nth(1)]
    }

    fn words(&self) -> Wording<'static> {
        REFERENCE.of(self.locale)
    }

    fn rules(&self, keep: impl Fn(Rule, &Entry) -> bool) -> Vec<&Entry> {
        self.entries.iter().filter(|entry| matches!(entry.subject, Subject::Rule(rule) if keep(rule, entry))).collect()
    }

    /// The rules whose explanation, apart from its examples, names this identifier.
    fn rules_naming(&self, name: &str) -> Vec<&Entry> {
        self.rules(|_, entry| words::identifiers(entry.explanation()).any(|word| word == name))
    }
}
