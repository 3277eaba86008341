//! The candidates for one finding, before any is simulated.

use super::{Fix, Rewrite};
use crate::finding::Finding;
use crate::scenario::Scenario;
use crate::wording::{Catalogue, Values, Wording};

pub(super) static FIXES: Catalogue = Catalogue::new(&[include_str!("../wording/en/fixes.txt")]);

pub(super) struct Proposal<'a> {
    pub scenario: &'a Scenario,
    pub finding: &'a Finding,
    pub wording: Wording<'a>,
    pub candidates: Vec<Fix>,
}

impl<'a> Proposal<'a> {
    /// Adds a candidate, best first. `title` is a key of the fixes' catalogue or the core one; it sees `values` and
    /// the arguments of the finding. A candidate need only be likely: those that do not work are never shown.
    pub fn offer(&mut self, title: &str, values: &Values, write: impl FnOnce(&mut Rewrite<'a>)) {
        let mut rewrite = Rewrite::new(self.scenario);
        write(&mut rewrite);
        self.add(title, values, rewrite);
    }

    fn add(&mut self, title: &str, values: &Values, rewrite: Rewrite<'a>) {
        let edits = rewrite.finish();
        if !edits.is_empty() && self.candidates.iter().all(|known| known.edits != edits) {
            let values = [values, &self.finding.values].concat();
            self.candidates.push(Fix { title: self.wording.using(&FIXES).sentence(title, &values), edits });
        }
    }
}
