//! Exercises and predictions: the simulator judges an answer, so any correct one passes.

mod feedback;
mod lessons;
mod outline;
mod overlap;
mod question;
mod totals;

pub use feedback::{Mark, Remark, WORDS};
pub use lessons::{Course, Entry, Lesson, Part};
pub use question::Question;
pub use totals::Totals;

use crate::finding::{Limits, Reporter};
use crate::locale::Locale;
use crate::scenario::{Exercise, Goal, Scenario};
use crate::schedule::{self, Machine, Step};
use crate::simulate::Analysis;
use crate::syntax::Edit;
use outline::Outline;
use overlap::Overlaps;

/// The text that an exercise begins with.
#[derive(Debug)]
pub struct Starter {
    scenario: Scenario,
    exercise: Exercise,
    outline: Outline,
    limits: Limits,
}

impl Starter {
    /// `None` if the text has no `exercise` block.
    pub fn read(text: &str, limits: Limits, locale: Locale) -> Option<Self> {
        let mut scenario = Scenario::read(text.into(), &mut Reporter::new(limits));
        scenario.locale = locale;
        let exercise = scenario.exercise.take()?;
        let outline = Outline::new(text, &scenario, &exercise.editable);
        Some(Self { scenario, exercise, outline, limits })
    }

    /// Adds an `exercise` block for its author to fill in.
    pub fn template(text: &str, locale: Locale) -> Edit {
        let hint = WORDS.of(locale).text("template/hint");
        let is_enhanced = Scenario::read(text.into(), &mut Reporter::new(Limits::BROWSER)).is_enhanced();
        let editable = if is_enhanced { "texture_barrier,buffer_barrier,global_barrier" } else { "barrier" };
        let block = format!("\nexercise edit={editable} {{\n  goal warnings=0\n  hint \"{hint}\"\n}}\n");
        Edit::insert(text.len() as u32, block)
    }

    /// Whether a line of the starter itself could not be read, so that it may not ask what its author meant.
    pub fn is_damaged(&self) -> bool {
        self.scenario.is_damaged
    }

    pub fn judge(&self, answer: &Analysis) -> Mark {
        let scenario = &answer.scenario;
        let outline = Outline::new(&scenario.text, &self.scenario, &self.exercise.editable);
        let pairs = self.exercise.goals.iter().filter_map(|goal| match goal {
            Goal::Overlap(names) => Some(names.map(|name| name.of(&self.scenario.text))),
            Goal::Total { .. } => None,
        });
        let mut walk =
            Walk { scenario, totals: Totals::before_steps(answer), overlaps: Overlaps::new(scenario, pairs) };
        walk.totals.changes = outline.changes_from(&self.outline);
        schedule::run(scenario, &mut Reporter::new(self.limits), &mut walk);
        self.mark(answer, outline.forbidden_edit(&self.outline), walk)
    }
}

struct Walk<'a> {
    scenario: &'a Scenario,
    totals: Totals,
    overlaps: Overlaps<'a>,
}

impl Machine for Walk<'_> {
    fn run(&mut self, step: &Step<'_>, reporter: &mut Reporter) {
        self.totals.count(self.scenario, step);
        reporter.spend(self.overlaps.step(step));
    }
}
