//! What the page of an entry shows, from top to bottom.

use super::block::editable;
use super::{Block, Cell, Entry, Item, Library, Section, Subject, article, constants, formats};
use crate::d3d12::{Choice, message_name};
use crate::finding::{Rule, Severity};

impl Library {
    pub fn page<'a>(&'a self, entry: &'a Entry) -> Vec<Block<'a>> {
        let mut blocks = Vec::from_iter(Block::text(&entry.text));
        match entry.subject {
            Subject::Rule(rule) => return self.rule_page(rule, &entry.text),
            Subject::Constant(family, constant) => return constants::page(self, family, constant, &entry.text),
            Subject::Format(format) => blocks.extend(formats::page(self, format)),
            Subject::Message(id) => {
                let name = ["D3D12_MESSAGE_ID_", &entry.title].concat();
                let number = vec![Item::code(id.to_string())];
                blocks.insert(0, self.facts([("label/number", number), ("label/name", vec![Item::code(name)])]));
                blocks.extend(self.titled_list("heading/causes", self.rules(|rule, _| rule.d3d12_ids.contains(&id))));
                if !entry.is_listed() && entry.text.is_empty() {
                    blocks.extend(Block::text(self.words().text("unlisted-message")));
                }
            }
            Subject::Sheet(sheet) => blocks = sheet.page(self, &entry.text),
            Subject::Section(Section::Formats) => blocks.push(Block::Table(formats::table(self))),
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
                blocks.extend(self.titled_list("heading/sheets", sheets.collect()));
            }
            Subject::Text if let Some((text, addresses)) = article::without_rule_links(&entry.text) => {
                let rules = addresses.filter_map(|address| self.find(address)).collect();
                blocks = Block::text(text).into_iter().chain(self.titled_list("heading/related", rules)).collect();
            }
            Subject::Text | Subject::Section(_) => {
                blocks.extend(Some(self.children(entry)).filter(|children| !children.is_empty()).map(Block::List));
            }
        }
        blocks
    }

    fn rule_page(&self, rule: Rule, text: &str) -> Vec<Block<'_>> {
        let message = |&id: &u16| {
            let label = format!("#{id} {}", message_name(id).unwrap_or_default());
            Item::code_link(label, Section::Messages.address_of(&id.to_string()))
        };
        let source = if rule.source.is_page() { Item::Source(rule) } else { self.said("ours") };
        let facts = self.facts([
            ("label/rule", vec![Item::code(rule.slug), Item::Severity(rule.severity)]),
            ("label/basis", vec![Item::Basis(rule.basis), source]),
            ("label/messages", rule.d3d12_ids.iter().map(message).collect()),
        ]);
        let mut blocks = vec![facts];
        blocks.extend(Block::text(article::without_examples(text)));
        let examples = article::examples(text).into_iter().flatten().zip([Some(rule.severity), None]);
        blocks.extend(examples.map(|(markdown, fault)| {
            let title =
                self.words().sentence(&["example/", fault.map_or("right", Severity::name)].concat(), &[]).plain();
            Block::Example { title, fault, markdown: editable(markdown) }
        }));
        blocks
    }
}

pub(super) fn name_of(choice: impl Choice) -> Cell {
    vec![Item::code(choice.name())]
}
