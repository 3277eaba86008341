//! What a whole check found, and on whose word.

use super::{CORE, Wording};
use crate::finding::{Basis, Source};

impl Wording<'_> {
    /// "2 errors, 1 warning", from the count of each severity.
    pub fn summary(counts: [u64; 3]) -> String {
        let count = |index: usize| {
            CORE.sentence(["count/errors", "count/warnings", "count/advice"][index], &[("count", counts[index].into())])
                .plain()
        };
        let first = if counts[0] == 0 { CORE.text("count/no-errors").into() } else { count(0) };
        let others = (1..3).filter(|&index| counts[index] > 0).map(count);
        [first].into_iter().chain(others).collect::<Vec<_>>().join(", ")
    }

    /// The title of a source. A page never says what is assumed, so there it is named only as a starting point.
    pub fn source_title(basis: Basis, source: &Source) -> Option<String> {
        let key = if basis == Basis::Assumed { "source/inferred" } else { "source/stated" };
        source.is_page().then(|| CORE.sentence(key, &[("title", source.title.into())]).plain())
    }
}
