use std::fmt::Display;
use std::sync::OnceLock;

use rustc_hash::FxHashMap;

use super::{Sentence, Values, Wording};
use crate::d3d12::{Surface, Target};

/// Lines of `key = words`. In the words, `{name}` is an argument, `{name|one|many}` is a count with its noun, and
/// backticks mark code. A feature with words of its own has its own catalogue, so builds without it stay small.
pub struct Catalogue {
    files: &'static [&'static str],
    entries: OnceLock<FxHashMap<&'static str, &'static str>>,
}

/// The rules and the steps.
pub static CORE: Catalogue = Catalogue::new(&[
    include_str!("en/language.txt"),
    include_str!("en/creation.txt"),
    include_str!("en/heaps.txt"),
    include_str!("en/states.txt"),
    include_str!("en/ordering.txt"),
    include_str!("en/waste.txt"),
    include_str!("en/compression.txt"),
    include_str!("en/gds.txt"),
    include_str!("en/steps.txt"),
]);

impl Catalogue {
    pub const fn new(files: &'static [&'static str]) -> Self {
        Self { files, entries: OnceLock::new() }
    }

    pub fn entries(&self) -> impl Iterator<Item = (&'static str, &'static str)> {
        self.files.iter().flat_map(|file| file.lines()).filter_map(|line| line.split_once(" = "))
    }

    pub fn get(&self, key: &str) -> Option<&'static str> {
        self.entries.get_or_init(|| self.entries().collect()).get(key).copied()
    }

    /// For an entry whose arguments need no scenario. States in it are read as PC states.
    pub fn sentence(&'static self, key: &str, values: &Values) -> Sentence {
        Wording::without_scenario(Target::Pc, Surface::Color).using(self).sentence(key, values)
    }

    /// For a label, whose arguments are shown as they print.
    pub fn plain(&'static self, key: &str, values: &[(&'static str, &dyn Display)]) -> String {
        let values: Vec<_> = values.iter().map(|(name, value)| (*name, value.to_string().into())).collect();
        self.sentence(key, &values).plain()
    }

    /// An entry with no arguments and no code.
    pub fn text(&self, key: &str) -> &'static str {
        debug_assert!(self.get(key).is_some(), "no wording for {key}");
        self.get(key).unwrap_or_default()
    }
}
