use std::borrow::Cow;
use std::sync::OnceLock;

use rustc_hash::FxHashMap;

use crate::d3d12::Choice;
use crate::locale::Locale;

/// Lines of `key = words`. In the words, `{name}` is an argument, `{name|one|many}` is a count with its noun, and
/// backticks mark code. A feature with words of its own has its own catalogue, so builds without it stay small.
pub struct Catalogue {
    files: &'static [&'static str],
    /// By locale.
    entries: [OnceLock<FxHashMap<&'static str, Cow<'static, str>>>; Locale::ALL.len()],
}

/// The rules and the steps.
pub static CORE: Catalogue = Catalogue::new(&[
    include_str!("en/language.txt"),
    include_str!("en/creation.txt"),
    include_str!("en/heaps.txt"),
    include_str!("en/states.txt"),
    include_str!("en/ordering.txt"),
    include_str!("en/commands.txt"),
    include_str!("en/video.txt"),
    include_str!("en/waste.txt"),
    include_str!("en/barrier-values.txt"),
    include_str!("en/hazards.txt"),
    include_str!("en/enhanced-waste.txt"),
    include_str!("en/compression.txt"),
    include_str!("en/gds.txt"),
    include_str!("en/steps.txt"),
]);

impl Catalogue {
    pub const fn new(files: &'static [&'static str]) -> Self {
        Self { files, entries: [const { OnceLock::new() }; _] }
    }

    pub fn entries(&self) -> impl Iterator<Item = (&'static str, &'static str)> {
        self.files.iter().flat_map(|file| file.lines()).filter_map(|line| line.split_once(" = "))
    }

    pub(super) fn entry(&'static self, locale: Locale, key: &str) -> Option<&'static str> {
        let worded = |(key, words)| match locale {
            Locale::English => (key, Cow::Borrowed(words)),
            Locale::Pseudo => (key, Cow::Owned(accented(words))),
        };
        self.entries[locale as usize]
            .get_or_init(|| self.entries().map(worded).collect())
            .get(key)
            .map(|words| &**words)
    }
}

/// Code and the names of arguments stay as they are.
fn accented(words: &str) -> String {
    let (mut is_code, mut is_name) = (false, false);
    let accent = |letter| {
        is_code ^= letter == '`';
        is_name = letter == '{' || (is_name && !matches!(letter, '}' | '|'));
        let vowel = "aeiouyAEIOUY".find(letter).filter(|_| !is_code && !is_name);
        vowel.and_then(|index| "áéíóúýÁÉÍÓÚÝ".chars().nth(index)).unwrap_or(letter)
    };
    words.chars().map(accent).collect()
}
