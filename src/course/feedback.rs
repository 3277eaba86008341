//! An exercise and its mark, in words.

use super::outline::ForbiddenEdit;
use super::{Mark, Standing, Starter, Totals};
use crate::d3d12::Choice;
use crate::finding::Value;
use crate::scenario::{Editable, Goal, Scenario};
use crate::syntax::{Key, Span};
use crate::wording::{Catalogue, Piece, Sentence, Wording};

pub static WORDS: Catalogue = Catalogue::new(&[include_str!("../wording/en/exercise.txt")]);

/// One condition of an exercise.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Remark {
    pub goal: Sentence,
    /// Where the answer stands, if that is short of the goal.
    pub shortfall: Option<Sentence>,
}

impl Starter {
    fn wording(&self) -> Wording<'_> {
        Wording::new(&self.scenario).using(&WORDS)
    }

    /// The rules of the game first, then no errors, then each goal.
    pub fn remarks(&self, mark: &Mark, answer: &Scenario) -> Vec<Remark> {
        let wording = self.wording();
        let found = |count: u64| wording.sentence("found", &[("count", count.into())]);
        let (forbidden, errors) = (mark.forbidden_edit, (mark.errors > 0).then(|| found(mark.errors)));
        let mut remarks = vec![
            Remark { goal: self.permission(), shortfall: forbidden.map(|edit| self.describe(edit, answer)) },
            Remark { goal: wording.sentence("goal/errors", &[]), shortfall: errors },
        ];
        for (goal, &standing) in self.exercise.goals.iter().zip(&mark.goals) {
            let (goal, shortfall) = match *goal {
                Goal::Total { key, bound, is_exact } => {
                    let entry = match (bound, is_exact) {
                        (0, _) => "goal/none",
                        (_, true) => "goal/exactly",
                        (_, false) => "goal/at-most",
                    };
                    let parts = [("amount", self.amount(key, bound)), ("things", self.noun(key))];
                    (wording.compound(entry, &[], &parts), found(mark.totals.of(key)))
                }
                Goal::Overlap([first, second]) => {
                    let names = [("first", Value::Quote(first)), ("second", Value::Quote(second))];
                    let entry = if standing == Standing::NoSuchPass { "overlap/no-pass" } else { "overlap/ordered" };
                    (wording.sentence("goal/overlap", &names), wording.sentence(entry, &[]))
                }
            };
            remarks.push(Remark { goal, shortfall: (standing != Standing::Met).then_some(shortfall) });
        }
        remarks
    }

    fn permission(&self) -> Sentence {
        let wording = self.wording();
        let name = |editable: &Editable| match editable {
            Editable::Statement(keyword) => wording.value(keyword.name()),
            Editable::Key(key) => wording.value([key.name(), "="].concat()),
        };
        wording.compound("goal/edits", &[], &[("editable", wording.list(self.exercise.editable.iter().map(name)))])
    }

    fn describe(&self, edit: ForbiddenEdit, answer: &Scenario) -> Sentence {
        let (entry, own, original) = match edit {
            ForbiddenEdit::Refused(span, keyword) => (["refused/", keyword.name()].concat(), span, Span::default()),
            ForbiddenEdit::Added(span) => ("forbidden/added".into(), span, Span::default()),
            ForbiddenEdit::Missing(span) => ("forbidden/missing".into(), Span::default(), span),
            ForbiddenEdit::Changed { starter, answer } => ("forbidden/changed".into(), answer, starter),
        };
        let original = [("original", self.wording().value(Value::Quote(original)))];
        Wording::new(answer).using(&WORDS).compound(&entry, &[("line", Value::Line(own))], &original)
    }

    /// Backticks in a hint mark code.
    pub fn hints(&self) -> Vec<Sentence> {
        let piece = |(index, part): (usize, &str)| [Piece::Text, Piece::Code][index % 2](part.into());
        let hint = |span: &Span| Sentence(span.of(&self.scenario.text).split('`').enumerate().map(piece).collect());
        self.exercise.hints.iter().map(hint).collect()
    }

    /// The totals worth showing: what the learner can change, what the goals count, and any compression costs.
    pub fn measures(&self, totals: &Totals) -> Vec<Key> {
        let is_goal =
            |wanted| self.exercise.goals.iter().any(|goal| matches!(goal, Goal::Total { key, .. } if *key == wanted));
        let is_barrier = |editable: &Editable| matches!(editable, Editable::Statement(keyword) if keyword.is_barrier());
        let is_shown = |&key: &Key| match key {
            Key::Barriers | Key::Calls => self.exercise.editable.iter().any(is_barrier) || is_goal(key),
            Key::Passes | Key::Bytes => totals.bytes > 0 || is_goal(key),
            _ => is_goal(key),
        };
        use Key::*;
        [Barriers, Calls, Passes, Bytes, CpuWaits, Waits, Flushes, Changes].into_iter().filter(is_shown).collect()
    }

    /// "In all, 2 barriers and 1 barrier call."
    pub fn tally(&self, totals: &Totals) -> Option<Sentence> {
        let measures = Some(self.measures(totals)).filter(|measures| !measures.is_empty())?;
        let amounts = self.wording().list(measures.into_iter().map(|key| self.amount(key, totals.of(key))));
        Some(self.wording().compound("totals", &[], &[("totals", amounts)]))
    }

    /// "3 barriers"
    fn amount(&self, key: Key, count: u64) -> Sentence {
        self.wording().sentence(&["amount/", key.name()].concat(), &[("count", count.into())])
    }

    /// "barriers"
    pub fn noun(&self, key: Key) -> Sentence {
        self.wording().sentence(&["noun/", key.name()].concat(), &[])
    }

    /// "Solved." or how much is left.
    pub fn verdict(&self, remarks: &[Remark]) -> Sentence {
        let unmet = remarks.iter().filter(|remark| remark.shortfall.is_some()).count() as u64;
        self.wording().sentence(if unmet == 0 { "solved" } else { "unsolved" }, &[("count", unmet.into())])
    }
}
