//! What the pages are made of.

use super::{Entry, Library};
use crate::d3d12::{Family, Support, Target};
use crate::finding::{Basis, Rule, Severity};
use crate::wording::{Piece, Sentence};

#[derive(Debug, PartialEq)]
pub enum Block<'a> {
    Heading(&'static str),
    /// The heading of a group, which leads to its own page.
    Group(&'a Entry),
    Lead(Sentence),
    Markdown(String),
    Facts(Vec<Fact>),
    Table(Table),
    List(Vec<&'a Entry>),
    Cards(Vec<&'a Entry>),
    /// Terms with their whole definitions, in Markdown.
    Definitions(Vec<(&'a Entry, &'a str)>),
    /// `fault` is the severity of what it shows, and `None` for the right example.
    Example {
        title: String,
        fault: Option<Severity>,
        markdown: String,
    },
    DepthChooser,
}

#[derive(Debug, PartialEq)]
pub struct Fact {
    pub label: &'static str,
    pub value: Cell,
}

#[derive(Debug, PartialEq)]
pub struct Table {
    pub title: &'static str,
    pub columns: Vec<&'static str>,
    /// The first cell of a row is its header.
    pub rows: Vec<Vec<Cell>>,
}

pub type Cell = Vec<Item>;

#[derive(Debug, PartialEq)]
pub enum Item {
    Words(Sentence),
    /// To an address of the reference.
    Link(Sentence, String),
    Source(Rule),
    /// Opens the value in Compose.
    Compose(Family, String, Target),
    Support(Support),
    Severity(Severity),
    Basis(Basis),
}

impl Item {
    pub(super) fn code(code: impl Into<String>) -> Self {
        Self::Words(code_sentence(code))
    }

    pub(super) fn plain(text: impl Into<String>) -> Self {
        Self::Words(Sentence(vec![Piece::Text(text.into())]))
    }

    pub(super) fn yes_if(holds: bool) -> Self {
        Self::Support(if holds { Support::Yes } else { Support::No })
    }

    pub(super) fn code_link(code: impl Into<String>, address: String) -> Self {
        Self::Link(code_sentence(code), address)
    }
}

fn code_sentence(code: impl Into<String>) -> Sentence {
    Sentence(vec![Piece::Code(code.into())])
}

impl Block<'_> {
    pub(super) fn text(markdown: &str) -> Option<Self> {
        (!markdown.is_empty()).then(|| Self::Markdown(editable(markdown)))
    }
}

/// Each of these takes keys of the catalogue.
impl Library {
    pub(super) fn said(&self, key: &str) -> Item {
        Item::Words(self.words().sentence(key, &[]))
    }

    /// Leaves out the facts that have no value.
    pub(super) fn facts(&self, facts: impl IntoIterator<Item = (&'static str, Cell)>) -> Block<'static> {
        let known = facts.into_iter().filter(|(_, value)| !value.is_empty());
        Block::Facts(known.map(|(key, value)| Fact { label: self.words().text(key), value }).collect())
    }

    /// Nothing if the list is empty.
    pub(super) fn titled_list<'a>(&self, key: &str, entries: Vec<&'a Entry>) -> Vec<Block<'a>> {
        if entries.is_empty() { Vec::new() } else { vec![Block::Heading(self.words().text(key)), Block::List(entries)] }
    }

    pub(super) fn table(&self, title: &str, columns: &[&str], rows: impl Iterator<Item = Vec<Cell>>) -> Table {
        let columns = columns.iter().map(|key| self.words().text(key)).collect();
        Table { title: self.words().text(title), columns, rows: rows.collect() }
    }
}

/// Every example in the reference can be changed by its reader.
pub(super) fn editable(markdown: &str) -> String {
    markdown.replace("```d3ds", "```d3ds editable")
}
