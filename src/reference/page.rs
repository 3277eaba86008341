//! What the page of an entry shows, from top to bottom.

use super::{Entry, Library, REFERENCE, Section, Subject, article, constants, formats};
use crate::d3d12::{Choice, Family, Support, message_name};
use crate::finding::{Basis, Rule, Severity};
use crate::wording::{Piece, Sentence};

/// Starts a last paragraph of links, which the page shows as a list of rules.
const RULE_LINKS: &str = "\n\nRules: ";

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
    Compose(Family, String, crate::d3d12::Target),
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

    pub(super) fn said(key: &str) -> Self {
        Self::Words(REFERENCE.sentence(key, &[]))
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

impl<'a> Block<'a> {
    /// Leaves out the facts that have no value.
    pub(super) fn facts(facts: impl IntoIterator<Item = (&'static str, Cell)>) -> Self {
        let known = facts.into_iter().filter(|(_, value)| !value.is_empty());
        Self::Facts(known.map(|(key, value)| Fact { label: REFERENCE.text(key), value }).collect())
    }

    pub(super) fn heading(key: &'static str) -> Self {
        Self::Heading(REFERENCE.text(key))
    }

    pub(super) fn text(markdown: &str) -> Option<Self> {
        (!markdown.is_empty()).then(|| Self::Markdown(editable(markdown)))
    }

    /// Nothing if the list is empty.
    pub(super) fn titled_list(key: &'static str, entries: Vec<&'a Entry>) -> Vec<Self> {
        if entries.is_empty() { Vec::new() } else { vec![Self::heading(key), Self::List(entries)] }
    }
}

impl Table {
    pub(super) fn new(title: &'static str, columns: &[&'static str], rows: impl Iterator<Item = Vec<Cell>>) -> Self {
        let columns = columns.iter().map(|key| REFERENCE.text(key)).collect();
        Self { title: REFERENCE.text(title), columns, rows: rows.collect() }
    }
}

/// Every example in the reference can be changed by its reader.
fn editable(markdown: &str) -> String {
    markdown.replace("```d3ds", "```d3ds editable")
}

impl Library {
    pub fn page<'a>(&'a self, entry: &'a Entry) -> Vec<Block<'a>> {
        let mut blocks = Vec::from_iter(Block::text(&entry.text));
        match entry.subject {
            Subject::Rule(rule) => return rule_page(rule, &entry.text),
            Subject::Constant(family, constant) => return constants::page(self, family, constant, &entry.text),
            Subject::Format(format) => blocks.extend(formats::page(format)),
            Subject::Message(id) => {
                let name = ["D3D12_MESSAGE_ID_", &entry.title].concat();
                let number = vec![Item::code(id.to_string())];
                blocks.insert(0, Block::facts([("label/number", number), ("label/name", vec![Item::code(name)])]));
                blocks.extend(Block::titled_list("heading/causes", self.rules(|rule, _| rule.d3d12_ids.contains(&id))));
                if !entry.is_listed() && entry.text.is_empty() {
                    blocks.extend(Block::text(REFERENCE.text("unlisted-message")));
                }
            }
            Subject::Sheet(sheet) => blocks = sheet.page(self, &entry.text),
            Subject::Section(Section::Formats) => blocks.push(Block::Table(formats::table())),
            Subject::Section(Section::Glossary) => {
                let terms = self.children(entry).into_iter().map(|term| (term, term.text.as_str()));
                blocks.push(Block::Definitions(terms.collect()));
            }
            Subject::Section(Section::Rules | Section::Constants) => {
                for group in self.children(entry) {
                    blocks.extend([Block::Group(group), Block::List(self.children(group))]);
                }
            }
            Subject::Text if entry.parent.is_none() => {
                blocks.push(Block::Cards(self.children(entry)));
                let sheets = self.entries.iter().filter(|entry| matches!(entry.subject, Subject::Sheet(_)));
                blocks.extend(Block::titled_list("heading/sheets", sheets.collect()));
            }
            Subject::Text if let Some((text, links)) = entry.text.split_once(RULE_LINKS) => {
                let addresses = links.split("](#/reference/").skip(1).filter_map(|rest| rest.split(')').next());
                blocks = Vec::from_iter(Block::text(text));
                blocks
                    .extend(Block::titled_list("heading/related", addresses.filter_map(|to| self.find(to)).collect()));
            }
            Subject::Text | Subject::Section(_) => {
                blocks.extend(Some(self.children(entry)).filter(|children| !children.is_empty()).map(Block::List));
            }
        }
        blocks
    }
}

fn rule_page(rule: Rule, text: &str) -> Vec<Block<'_>> {
    let message = |&id: &u16| {
        let label = format!("#{id} {}", message_name(id).unwrap_or_default());
        Item::code_link(label, Section::Messages.address_of(&id.to_string()))
    };
    let source = if rule.source.is_page() { Item::Source(rule) } else { Item::said("ours") };
    let facts = Block::facts([
        ("label/rule", vec![Item::code(rule.slug), Item::Severity(rule.severity)]),
        ("label/basis", vec![Item::Basis(rule.basis), source]),
        ("label/messages", rule.d3d12_ids.iter().map(message).collect()),
    ]);
    let mut blocks = vec![facts];
    blocks.extend(Block::text(article::without_examples(text)));
    let examples = article::examples(text).into_iter().flatten().zip([Some(rule.severity), None]);
    blocks.extend(examples.map(|(markdown, fault)| {
        let title = REFERENCE.sentence(&["example/", fault.map_or("right", Severity::name)].concat(), &[]).plain();
        Block::Example { title, fault, markdown: editable(markdown) }
    }));
    blocks
}

pub(super) fn name_of(choice: impl Choice) -> Cell {
    vec![Item::code(choice.name())]
}
