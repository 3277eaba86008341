//! Finds entries by words, by the name of a constant or call in any spelling, and by number.

use super::{Entry, Library, Subject, article};
use crate::d3d12::{Format, message_name};
use crate::syntax::read_number;

/// Longer queries are cut, so that a pasted log costs no more than one line of it.
const LONGEST_QUERY: usize = 1000;

/// The words of an entry, each in lower case with a space on both sides.
#[derive(Debug, PartialEq)]
pub(super) struct Keys {
    /// What it is called: a query that equals one of them finds it first.
    names: Vec<String>,
    /// The messages that a rule draws.
    related: String,
    text: String,
    number: Option<u64>,
}

fn words(text: &str) -> String {
    let words = text.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
    words.fold(" ".into(), |all, word| all + &word.to_lowercase() + " ")
}

impl Keys {
    pub(super) fn of(entry: &Entry) -> Self {
        let id = entry.address.rsplit('/').next().unwrap_or_default();
        let mut names: Vec<String> =
            entry.title.split(", ").chain(entry.tag.split(", ")).chain([id]).map(words).collect();
        let (mut related, mut number) = (String::new(), None);
        match entry.subject {
            Subject::Rule(rule) => {
                let messages =
                    rule.d3d12_ids.iter().map(|&id| format!("{id} {} ", message_name(id).unwrap_or_default()));
                related = words(&messages.collect::<String>());
            }
            Subject::Constant(_, constant) => number = constant.number().map(u64::from),
            Subject::Message(_) => names.push(words(&["D3D12_MESSAGE_ID_", &entry.title].concat())),
            Subject::Format(format) => names.push(words(&[Format::PREFIX, format.name].concat())),
            Subject::Text | Subject::Section(_) | Subject::Sheet(_) => {}
        }
        let text = words(&[&entry.summary.plain(), " ", article::without_examples(&entry.text)].concat());
        Self { names, related, text, number }
    }

    /// `None` unless it has every word of the query.
    fn score(&self, query: &str, number: Option<u64>) -> Option<usize> {
        if self.names.iter().any(|name| name == query) {
            return Some(usize::MAX);
        } else if number.is_some() && self.number == number {
            return Some(usize::MAX - 1);
        }
        let score_of = |word: &str| {
            // Half a number is another number, but half a word is a word being typed.
            let is_number = word.starts_with(|letter: char| letter.is_ascii_digit());
            let (whole, start) = (format!(" {word} "), format!(" {word}{}", if is_number { " " } else { "" }));
            let in_name = |part: &str| self.names.iter().any(|name| name.contains(part));
            let places = [
                (in_name(&whole), 12),
                (in_name(&start), 8),
                (self.related.contains(&start), 6),
                (!is_number && in_name(word), 3),
                (self.text.contains(&start), 1),
            ];
            places.into_iter().find_map(|(is_there, score)| is_there.then_some(score))
        };
        let is_phrase = self.names.iter().chain([&self.related, &self.text]).any(|key| key.contains(query));
        Some(query.split_whitespace().map(score_of).sum::<Option<usize>>()? + 4 * usize::from(is_phrase))
    }
}

/// The part of a query that names something: the number in a debug-layer line, or the method of a call.
fn essence(query: &str) -> &str {
    let digits = |rest: &str| rest.find(|letter: char| !letter.is_ascii_digit()).unwrap_or(rest.len());
    let number = query.rsplit_once('#').map(|(_, rest)| &rest[..digits(rest)]).filter(|number| !number.is_empty());
    let method = || query.rsplit("::").next()?.rsplit("->").next().filter(|method| !method.trim().is_empty());
    number.or_else(method).unwrap_or(query).trim()
}

impl Library {
    /// Best first.
    pub fn search(&self, query: &str) -> Vec<&Entry> {
        let essence = essence(&query[..query.floor_char_boundary(LONGEST_QUERY)]);
        let (query, number) = (words(essence), read_number(essence).ok());
        if query.trim().is_empty() {
            return Vec::new();
        }
        let scores = self.index.iter().zip(&self.entries).skip(1);
        let mut found: Vec<_> = scores.filter_map(|(keys, entry)| Some((keys.score(&query, number)?, entry))).collect();
        found.sort_by_key(|(score, _)| std::cmp::Reverse(*score));
        found.into_iter().map(|(_, entry)| entry).collect()
    }

    /// The query, if it is a number that Compose could take apart as a mask.
    pub fn mask_in(query: &str) -> Option<&str> {
        Some(query.trim()).filter(|text| {
            text.get(..2).is_some_and(|start| start.eq_ignore_ascii_case("0x")) && read_number(text).is_ok()
        })
    }
}
