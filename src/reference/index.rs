//! Ranks entries by the words of a query, after BM25: a rare word counts most, and most of all in a name.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::{FxHashMap, FxHashSet};

use super::words::{Word, camel_parts, is_filler, runs, stem, words};
use super::{Entry, Section, Subject};
use crate::d3d12::{Choice, message_name};
use crate::syntax::suggest;

/// What a word weighs as the whole of a name, and among the messages that a rule draws. In a text it nears 2.
const IN_NAME: f32 = 5.0;
const IN_MESSAGES: f32 = 2.0;
/// In words.
const USUAL_LENGTH: f32 = 60.0;
/// How much of its weight a word keeps as a synonym, and as a completion or correction of what was typed.
const AS_SYNONYM: f32 = 0.8;
const AS_GUESS: f32 = 0.6;
/// Multiplies the score of an entry whose name is the query, but for endings and filler words.
const AS_WHOLE_NAME: f32 = 2.0;

#[derive(Debug, Default, PartialEq)]
pub(super) struct Index {
    /// For each stem and idea, the entries that have it and what it weighs there.
    places: FxHashMap<String, Vec<(usize, f32)>>,
    /// The stems of each name, and the position of its entry.
    names: FxHashSet<(String, usize)>,
    spellings: BTreeSet<String>,
    entry_count: usize,
}

/// A word in camel case counts whole and in its parts.
fn words_of(text: &str) -> Vec<Word> {
    let spellings = runs(text).flat_map(|run| {
        let mut parts = camel_parts(run);
        if parts.len() > 1 {
            parts.push(run);
        }
        parts
    });
    words(spellings.map(str::to_lowercase).filter(|word| !is_filler(word)))
}

fn stems(words: &[Word]) -> String {
    words.iter().flat_map(|word| [&word.stem, " "]).collect()
}

/// Where several entries fit, one that explains a subject is more use than one that merely names it.
fn standing(entry: &Entry) -> f32 {
    match entry.subject {
        _ if !entry.is_listed() && entry.summary.0.is_empty() => 0.3,
        Subject::Message(_) | Subject::Format(_) => 0.7,
        Subject::Sheet(_) => 1.3,
        _ if entry.parent.as_deref() == Some(Section::Guides.name()) => 1.3,
        _ => 1.0,
    }
}

impl Index {
    pub fn of(entries: &[Entry]) -> Self {
        let mut index = Self { entry_count: entries.len(), ..Self::default() };
        for (position, entry) in entries.iter().enumerate() {
            let mut weights = FxHashMap::<String, f32>::default();
            for name in entry.names() {
                let name = words_of(name);
                let weight = IN_NAME / (name.len() as f32).cbrt();
                index.names.insert((stems(&name), position));
                index.count(&name).for_each(|(key, _)| raise(weights.entry(key).or_default(), weight));
            }
            if let Subject::Rule(rule) = entry.subject {
                for &id in rule.d3d12_ids {
                    let message = words_of(&format!("{id} {}", message_name(id).unwrap_or_default()));
                    index.count(&message).for_each(|(key, _)| raise(weights.entry(key).or_default(), IN_MESSAGES));
                }
            }
            let text = words_of(&[&entry.summary.plain(), " ", entry.explanation()].concat());
            let damping = 0.5 + 0.5 * (text.len() as f32 / USUAL_LENGTH).sqrt();
            for (key, count) in index.count(&text) {
                *weights.entry(key).or_default() += 2.0 * count / (count + damping);
            }
            for (key, weight) in weights {
                index.places.entry(key).or_default().push((position, weight * standing(entry)));
            }
        }
        index
    }

    /// How often each stem and idea occurs. It also notes the spellings.
    fn count(&mut self, words: &[Word]) -> impl Iterator<Item = (String, f32)> + use<> {
        let mut counts = FxHashMap::<String, f32>::default();
        for word in words {
            self.spellings.insert(word.spelt.clone());
            for key in word.ideas.iter().copied().chain([word.stem.as_str()]) {
                *counts.entry(key.into()).or_default() += 1.0;
            }
        }
        counts.into_iter()
    }

    /// The entries that have at least half of the words, by position. One word is enough only if no entry has two.
    pub fn scores(&self, query: &str) -> BTreeMap<usize, f32> {
        let words = self.query_words(query);
        let mut totals = BTreeMap::<usize, (f32, usize)>::new();
        for (index, word) in words.iter().enumerate() {
            let found = self.weights(word, index + 1 == words.len());
            let rarity = (self.entry_count as f32 / found.len() as f32).ln_1p();
            for (position, weight) in found {
                let (score, matched) = totals.entry(position).or_default();
                (*score, *matched) = (*score + rarity * weight, *matched + 1);
            }
        }
        let most = totals.values().map(|total| total.1).max().unwrap_or(0);
        let mut scores = BTreeMap::new();
        for (position, (score, matched)) in totals {
            if matched * 2 >= words.len() && matched >= most.min(2) {
                let bonus = if self.names.contains(&(stems(&words), position)) { AS_WHOLE_NAME } else { 1.0 };
                scores.insert(position, score * bonus * (matched * matched) as f32);
            }
        }
        scores
    }

    fn query_words(&self, query: &str) -> Vec<Word> {
        let is_known = |run: &str| self.spellings.contains(&run.to_lowercase());
        let parts = runs(query).flat_map(|run| if is_known(run) { vec![run] } else { camel_parts(run) });
        let mut spellings: Vec<String> = parts.map(str::to_lowercase).collect();
        // Alone, `for` is the start of `format`.
        if !spellings.iter().all(|word| is_filler(word)) {
            spellings.retain(|word| !is_filler(word));
        }
        words(spellings)
    }

    /// What one word of a query weighs in each entry that has it in some form.
    fn weights(&self, word: &Word, is_last: bool) -> BTreeMap<usize, f32> {
        let mut keys = vec![(word.stem.clone(), 1.0)];
        keys.extend(word.ideas.iter().map(|&idea| (idea.into(), AS_SYNONYM)));
        let is_known = keys.iter().any(|(key, _)| self.places.contains_key(key));
        keys.extend(self.guesses(&word.spelt, is_known, is_last).into_iter().map(|guess| (stem(guess), AS_GUESS)));
        let mut weights = BTreeMap::new();
        for (key, share) in keys {
            for &(position, weight) in self.places.get(&key).into_iter().flatten() {
                raise(weights.entry(position).or_default(), weight * share);
            }
        }
        weights
    }

    /// The last word may be half typed. An unknown one may be a part of a message's name, or misspelt.
    fn guesses(&self, typed: &str, is_known: bool, is_last: bool) -> Vec<&str> {
        // Half a number is another number.
        if typed.starts_with(|letter: char| letter.is_ascii_digit()) || is_known && !is_last {
            return Vec::new();
        }
        let spellings = || self.spellings.iter().map(String::as_str);
        let is_part = |whole: &&str| whole.starts_with(typed) || typed.len() > 3 && !is_known && whole.contains(typed);
        let longer: Vec<&str> = spellings().filter(is_part).collect();
        if is_known || !longer.is_empty() {
            return longer;
        }
        Vec::from_iter(suggest(typed, spellings().filter(|other| other.chars().next() == typed.chars().next())))
    }
}

fn raise(weight: &mut f32, least: f32) {
    *weight = weight.max(least);
}
