//! Text as the search sees it: words without their endings, and the ideas that several words share.

use std::sync::LazyLock;

use rustc_hash::{FxHashMap, FxHashSet};

use super::REFERENCE;
use crate::locale::Locale;

/// Endings, each with the fewest letters that must stay before it.
const ENDINGS: [(&str, usize); 11] = [
    ("s", 2),
    ("e", 2),
    ("ed", 2),
    ("ing", 2),
    ("y", 3),
    ("i", 3),
    ("er", 3),
    ("ion", 3),
    ("abl", 3),
    ("ment", 3),
    ("isat", 3),
];

#[derive(Debug)]
pub(super) struct Word {
    /// In lower case.
    pub spelt: String,
    pub stem: String,
    /// The groups of synonyms that it belongs to, alone or with its neighbours. No stem looks like one of these.
    pub ideas: Vec<&'static str>,
}

/// Only its letters and digits, so that `CopyDest`, `COPY_DEST` and `copy dest` are equal.
pub(super) fn folded(text: &str) -> String {
    text.chars().filter(|letter| letter.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

pub(super) fn runs(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter: char| !letter.is_alphanumeric()).filter(|run| !run.is_empty())
}

pub(super) fn identifiers(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter: char| !letter.is_alphanumeric() && letter != '_')
}

/// `OMSetRenderTargets` is `OM`, `Set`, `Render` and `Targets`, but `UAVs` is one word.
pub(super) fn camel_parts(run: &str) -> Vec<&str> {
    let (bytes, mut parts, mut start) = (run.as_bytes(), Vec::new(), 0);
    for at in (1..bytes.len()).filter(|&at| bytes[at].is_ascii_uppercase()) {
        let starts_word = bytes.get(at + 1..at + 3).is_some_and(|next| next.iter().all(u8::is_ascii_lowercase));
        if bytes[at - 1].is_ascii_lowercase() && !bytes[0].is_ascii_digit() || starts_word && at - start > 1 {
            parts.push(&run[start..at]);
            start = at;
        }
    }
    parts.push(&run[start..]);
    parts
}

/// What `promote`, `promoted` and `promotion` share. It need not be a word.
pub(super) fn stem(word: &str) -> String {
    if !word.bytes().all(|letter| letter.is_ascii_lowercase()) {
        return word.into();
    }
    let spelt = word.replace("iz", "is");
    let mut stem = spelt.as_str();
    while let Some(shorter) =
        ENDINGS.iter().find_map(|&(ending, fewest)| stem.strip_suffix(ending).filter(|rest| rest.len() >= fewest))
    {
        stem = shorter;
    }
    // `mapped`, but not `stall`.
    let is_doubled = matches!(stem.as_bytes(), [.., one, last] if one == last && !b"lf".contains(last));
    stem[..stem.len() - usize::from(is_doubled)].into()
}

pub(super) fn is_listed(key: &'static str, word: &str) -> bool {
    REFERENCE.of(Locale::English).text(key).split(' ').any(|listed| listed.eq_ignore_ascii_case(word))
}

pub(super) fn is_filler(word: &str) -> bool {
    static FILLERS: LazyLock<FxHashSet<&str>> =
        LazyLock::new(|| REFERENCE.of(Locale::English).text("search/fillers").split(' ').collect());
    FILLERS.contains(word)
}

pub(super) fn words(spellings: impl IntoIterator<Item = String>) -> Vec<Word> {
    let mut words: Vec<Word> =
        spellings.into_iter().map(|spelt| Word { stem: stem(&spelt), spelt, ideas: Vec::new() }).collect();
    for start in 0..words.len() {
        for Synonym { stems, idea } in SYNONYMS.get(&words[start].stem).into_iter().flatten() {
            let Some(phrase) = words.get_mut(start..start + stems.len()) else { continue };
            if phrase.iter().map(|word| &word.stem).eq(stems) {
                phrase.iter_mut().for_each(|word| word.ideas.push(idea));
            }
        }
    }
    words
}

struct Synonym {
    stems: Vec<String>,
    /// The key of its line in the catalogue.
    idea: &'static str,
}

/// By their first stem.
static SYNONYMS: LazyLock<FxHashMap<String, Vec<Synonym>>> = LazyLock::new(|| {
    let mut synonyms = FxHashMap::<String, Vec<Synonym>>::default();
    for (idea, phrases) in REFERENCE.entries().filter(|(key, _)| key.starts_with("synonyms/")) {
        for phrase in phrases.split(", ") {
            let stems: Vec<String> = phrase.split(' ').map(stem).collect();
            synonyms.entry(stems[0].clone()).or_default().push(Synonym { stems, idea });
        }
    }
    synonyms
});
