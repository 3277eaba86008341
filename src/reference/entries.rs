//! The tree of entries. The model says which exist, and the files add their words.

use rustc_hash::FxHashSet;

use super::article::{Article, Manuscript, opening};
use super::sheets::Sheet;
use super::{Entry, INDEX_PATH, REFERENCE, Section, Subject, constants, rules_path};
use crate::d3d12::{Choice, Family, Format, MESSAGES, all_messages, message_name};
use crate::finding::Rule;
use crate::locale::Locale;
use crate::wording::Sentence;
use crate::wording::constants::describe;

pub(super) fn all(locale: Locale, read: &dyn Fn(&str) -> String) -> Vec<Entry> {
    let document_of = |section: Section| Manuscript::parse(&section.path().map(|path| read(&path)).unwrap_or_default());
    let index = Manuscript::parse(&read(INDEX_PATH));
    let mut entries = vec![Entry::new(String::new(), None, index.head.clone(), Subject::Text)];
    for &section in Section::ALL {
        let article = index.article(section.name());
        entries.push(Entry::new(section.name().into(), Some(""), article, Subject::Section(section)));
        let document = document_of(section);
        match section {
            Section::Rules => entries.extend(rules(locale, read)),
            Section::Constants => {
                entries.extend(Family::ALL.iter().flat_map(|&family| family_of(locale, family, &document)))
            }
            Section::Messages => entries.extend(MESSAGES.iter().map(|&(id, name)| message(id, name, &document))),
            Section::Formats => entries.extend(Format::all().iter().map(format)),
            Section::Sheets | Section::Calls | Section::Glossary | Section::Guides => {
                entries.extend(document.articles.into_iter().map(|article| written(section, article)));
            }
        }
    }
    // Of the messages that no rule refers to, a few have two symbols.
    let (notes, mut seen) = (document_of(Section::Messages), FxHashSet::default());
    let unlisted = all_messages().filter(|&(id, _)| message_name(id).is_none() && seen.insert(id));
    entries.extend(unlisted.map(|(id, name)| message(id, name, &notes)));
    entries
}

impl Entry {
    fn new(address: String, parent: Option<&str>, Article { title, text, .. }: Article, subject: Subject) -> Self {
        let summary = opening(&text, false);
        Self { address, title, tag: String::new(), summary, subject, parent: parent.map(Into::into), text }
    }

    fn below(section: Section, id: &str, article: Article, subject: Subject) -> Self {
        Self::new(section.address_of(id), Some(section.name()), article, subject)
    }
}

fn written(section: Section, article: Article) -> Entry {
    let sheet = Sheet::from_name(&article.id).filter(|_| section == Section::Sheets);
    let summary = opening(&article.text, section == Section::Glossary);
    let (id, subject) = (article.id.clone(), sheet.map_or(Subject::Text, Subject::Sheet));
    Entry { summary, ..Entry::below(section, &id, article, subject) }
}

fn rules(locale: Locale, read: &dyn Fn(&str) -> String) -> Vec<Entry> {
    let all: Vec<Rule> = Rule::all().collect();
    let mut entries = Vec::new();
    for rules in all.chunk_by(|one, next| one.topic == next.topic) {
        let topic = rules[0].topic;
        let document = Manuscript::parse(&read(&rules_path(topic)));
        let title = REFERENCE.of(locale).name("topic/", topic).into();
        let group =
            Entry::below(Section::Rules, topic.name(), Article { title, ..document.head.clone() }, Subject::Text);
        let parent = group.address.clone();
        entries.push(group);
        entries.extend(rules.iter().map(|&rule| {
            let (address, article) = (Section::Rules.address_of(rule.slug), document.article(rule.slug));
            // The title of a rule says enough.
            let entry = Entry::new(address, Some(&parent), article, Subject::Rule(rule));
            Entry { tag: rule.slug.into(), summary: Sentence::default(), ..entry }
        }));
    }
    entries
}

fn family_of(locale: Locale, family: Family, notes: &Manuscript) -> Vec<Entry> {
    let name = family.type_name();
    let group = Entry::below(Section::Constants, name, notes.article(name), Subject::Text);
    let mut entries = vec![Entry { tag: name.into(), ..group }];
    for namesakes in family.constants().chunk_by(|one, next| one.name == next.name) {
        let constant = &namesakes[0];
        let article = Article { title: constant.name.clone(), ..notes.article(&constant.full_name()) };
        let subject = Subject::Constant(family, constant);
        let entry = Entry::new(constants::address(constant), Some(&entries[0].address), article, subject);
        let values: Vec<String> = namesakes.iter().filter_map(constants::hexadecimal).collect();
        entries.push(Entry { tag: values.join(", "), summary: describe(constant, locale), ..entry });
    }
    entries
}

fn message(id: u16, name: &str, notes: &Manuscript) -> Entry {
    let number = id.to_string();
    let article = Article { title: name.into(), ..notes.article(&number) };
    Entry { tag: format!("#{id}"), ..Entry::below(Section::Messages, &number, article, Subject::Message(id)) }
}

fn format(format: &'static Format) -> Entry {
    let article = Article { title: format.name.into(), ..Article::default() };
    let entry = Entry::below(Section::Formats, format.name, article, Subject::Format(format));
    Entry { tag: format.value.to_string(), ..entry }
}
