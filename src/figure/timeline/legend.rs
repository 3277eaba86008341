//! The key to the colours and marks that one scenario has.

use super::marks::Mark;
use crate::d3d12::Choice;
use crate::figure::{Drawing, Font, Paint, Shape, Tone, faults};
use crate::finding::{ResourceId, StatementId};
use crate::scenario::{Command, Half, Scenario};
use crate::schedule::Dependency;
use crate::simulate::{Analysis, Status, StatusKind};
use crate::wording::Wording;

const LINE_HEIGHT: i32 = 20;

#[derive(Debug, PartialEq)]
pub(super) struct Legend {
    marks: Vec<Mark>,
    /// Whether any band shows a state, a layout, an access.
    kinds: [bool; 3],
}

impl Legend {
    pub fn new(analysis: &Analysis, last_step: u32) -> Self {
        let Analysis { scenario, trace, .. } = analysis;
        let mut seen = 0u32;
        let mut note = |mark: Option<Mark>| seen |= mark.map_or(0, |mark| 1 << mark as u32);
        for (number, step) in trace.steps().take(last_step as usize) {
            let statement = step.statement;
            note(Mark::of_statement(scenario, statement));
            note(begins_split(scenario, statement).then_some(Mark::Split));
            trace.uses(number).iter().for_each(|used| note(Mark::of_use(scenario, statement, used.usage)));
            for change in trace.changes(number) {
                note(Mark::of_cause(scenario, statement, change.after.origin.cause).filter(|&it| it != Mark::Barrier));
            }
        }
        let shown = faults(analysis).filter(|finding| finding.step.unwrap_or(0) <= last_step);
        shown.for_each(|finding| note(Some(Mark::of_fault(finding))));
        let marks = Mark::ALL.iter().copied().filter(|&mark| seen & 1 << mark as u32 != 0).collect();
        Self { marks, kinds: kinds_in(analysis) }
    }

    pub fn has_states(&self) -> bool {
        self.kinds[StatusKind::State as usize]
    }

    pub fn is_mixed(&self) -> bool {
        self.has_states() && self.kinds[1..].contains(&true)
    }

    /// The end of the keys of the words for what the bands show.
    pub fn subject(&self) -> &'static str {
        match self.kinds {
            [_, false, false] => "state",
            [false, true, false] => "layout",
            [false, false, true] => "access",
            [false, true, true] => "enhanced",
            [true, _, _] => "mixed",
        }
    }

    pub fn draw(&self, words: Wording<'_>, width: i32) -> Drawing {
        let (mut x, mut y, mut shapes) = (12, LINE_HEIGHT / 2 + 2, Vec::new());
        let mut entry = |key: &str, sign: &dyn Fn(i32, i32) -> Vec<Shape>| {
            let label = words.text(key);
            let needed = Font::Sans.width_of(label) + 30;
            if x + needed > width + 8 {
                (x, y) = (12, y + LINE_HEIGHT);
            }
            shapes.extend(sign(x + 6, y));
            shapes.push(Shape::text(x + 17, y, Font::Sans, label).fill(Paint::FAINT));
            x += needed;
        };
        let band = |x: i32, y: i32, radius| Shape::rect(x - 6, y - 5, 12, 10).rounded(radius);
        let [read, write] = ["legend/read-", "legend/write-"].map(|start| [start, self.subject()].concat());
        for (key, tone) in [(&*read, Tone::Read), (&write, Tone::Write), ("legend/common", Tone::Common)] {
            entry(key, &|x, y| vec![band(x, y, 2).toned(tone)]);
        }
        if self.is_mixed() {
            entry("legend/legacy", &|x, y| vec![band(x, y, 5).stroke(Paint::MUTED)]);
        }
        // A transition and a layout change look alike, and so share an entry.
        let has_both = self.marks.contains(&Mark::Barrier) && self.marks.contains(&Mark::Layout);
        for &mark in self.marks.iter().filter(|&&mark| !(has_both && mark == Mark::Layout)) {
            let key = if has_both && mark == Mark::Barrier { "legend/transition-or-layout" } else { mark.name() };
            entry(key, &|x, y| mark.shapes(x, y));
        }
        Drawing { width, height: y + LINE_HEIGHT / 2 + 2, shapes, description: words.text("legend").into() }
    }
}

fn begins_split(scenario: &Scenario, statement: StatementId) -> bool {
    let enhanced = scenario.enhanced_barrier(statement).map(|it| Dependency::enhanced(it.kind, Some(it)).half);
    enhanced == Some(Half::Begin)
        || matches!(scenario[statement].command, Command::Barrier(it) if it.half == Half::Begin)
}

fn kinds_in(Analysis { scenario, trace, .. }: &Analysis) -> [bool; 3] {
    if !scenario.is_enhanced() {
        return [true, false, false];
    }
    let mut kinds = [false; 3];
    let mut note = |status: &Status| status.kind().into_iter().for_each(|kind| kinds[kind as usize] = true);
    for resource in (0..scenario.resources.len()).map(ResourceId::new) {
        let first = trace.statuses(resource, 0);
        first.runs(first.all()).for_each(|(_, status)| note(status));
        trace.changes_of(resource, 0..u32::MAX).for_each(|change| note(&change.after));
    }
    kinds
}
