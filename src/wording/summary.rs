//! What a whole check found, and on whose word.

use super::Wording;
use crate::finding::{Basis, Source};

impl Wording<'_> {
    /// "2 errors, 1 warning", from the count of each severity.
    pub fn summary(&self, counts: [u64; 3]) -> String {
        let keys = [if counts[0] == 0 { "count/no-errors" } else { "count/errors" }, "count/warnings", "count/advice"];
        let shown = (0..3).filter(|&index| index == 0 || counts[index] > 0);
        self.commas(shown.map(|index| self.sentence(keys[index], &[("count", counts[index].into())]).plain()))
    }

    pub fn commas(&self, items: impl Iterator<Item = String>) -> String {
        items
            .reduce(|first, second| self.plain("list/comma", &[("first", &first), ("second", &second)]))
            .unwrap_or_default()
    }

    /// The title of a source. A page never says what is assumed, so there it is named only as a starting point.
    pub fn source_title(&self, basis: Basis, source: &Source) -> Option<String> {
        let key = if basis == Basis::Assumed { "source/inferred" } else { "source/stated" };
        source.is_page().then(|| self.plain(key, &[("title", &source.title)]))
    }
}
