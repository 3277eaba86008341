//! An exercise and its mark, in words.

use super::outline::ForbiddenEdit;
use super::{Starter, Totals, Walk};
use crate::d3d12::Choice;
use crate::finding::{Severity, Value};
use crate::scenario::{Editable, Goal, Scenario};
use crate::simulate::Analysis;
use crate::syntax::{Key, Span};
use crate::wording::{Catalogue, Piece, Sentence, Wording};

pub static WORDS: Catalogue = Catalogue::new(&[include_str!("../wording/en/exercise.txt")]);

/// How an answer did.
pub struct Mark {
    pub is_solved: bool,
    /// The exercise was not in the text that was opened, so someone is writing it.
    pub is_draft: bool,
    /// "Solved." or how much is left.
    pub verdict: Sentence,
    /// The rules of the game first, then no errors, then each goal.
    pub goals: Vec<Remark>,
    pub hints: Vec<Sentence>,
    pub totals: Totals,
    /// The totals that matter in this exercise, each with its name, and the same in a sentence.
    pub measures: Vec<(Key, Sentence)>,
    pub tally: Option<Sentence>,
}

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

    pub(super) fn mark(&self, answer: &Analysis, forbidden: Option<ForbiddenEdit>, walk: Walk<'_>) -> Mark {
        let (wording, totals, mut overlaps) = (self.wording(), walk.totals, walk.overlaps.shortfalls());
        let found = |count: u64| wording.sentence("found", &[("count", count.into())]);
        let errors = answer.report.count(Severity::Error) as u64;
        let mut goals = vec![
            Remark { goal: self.permission(), shortfall: forbidden.map(|edit| self.describe(edit, &answer.scenario)) },
            Remark { goal: wording.sentence("goal/errors", &[]), shortfall: (errors > 0).then(|| found(errors)) },
        ];
        goals.extend(self.exercise.goals.iter().map(|goal| match *goal {
            Goal::Total { key, bound, is_exact } => {
                let entry = match (bound, is_exact) {
                    (0, _) => "goal/none",
                    (_, true) => "goal/exactly",
                    (_, false) => "goal/at-most",
                };
                let parts = [("amount", self.amount(key, bound)), ("things", self.noun(key))];
                let total = totals.of(key);
                let is_met = if is_exact { total == bound } else { total <= bound };
                Remark { goal: wording.compound(entry, &[], &parts), shortfall: (!is_met).then(|| found(total)) }
            }
            Goal::Overlap([first, second]) => {
                let names = [("first", Value::Quote(first)), ("second", Value::Quote(second))];
                let shortfall = overlaps.next().flatten().map(|entry| wording.sentence(entry, &[]));
                Remark { goal: wording.sentence("goal/overlap", &names), shortfall }
            }
        }));
        let unmet = goals.iter().filter(|remark| remark.shortfall.is_some()).count() as u64;
        Mark {
            is_solved: unmet == 0,
            is_draft: false,
            verdict: wording.sentence(if unmet == 0 { "solved" } else { "unsolved" }, &[("count", unmet.into())]),
            goals,
            hints: self.hints(),
            measures: self.measures(&totals).into_iter().map(|key| (key, self.noun(key))).collect(),
            tally: self.tally(&totals),
            totals,
        }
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
    fn measures(&self, totals: &Totals) -> Vec<Key> {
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
    fn tally(&self, totals: &Totals) -> Option<Sentence> {
        let measures = Some(self.measures(totals)).filter(|measures| !measures.is_empty())?;
        let amounts = self.wording().list(measures.into_iter().map(|key| self.amount(key, totals.of(key))));
        Some(self.wording().compound("totals", &[], &[("totals", amounts)]))
    }

    /// "3 barriers"
    fn amount(&self, key: Key, count: u64) -> Sentence {
        self.wording().sentence(&["amount/", key.name()].concat(), &[("count", count.into())])
    }

    /// "barriers"
    fn noun(&self, key: Key) -> Sentence {
        self.wording().sentence(&["noun/", key.name()].concat(), &[])
    }
}
