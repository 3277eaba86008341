use super::marks::Mark;
use crate::d3d12::Choice;
use crate::figure::{Drawing, Font, Paint, Shape, Tone, faults};
use crate::scenario::{Command, Half};
use crate::simulate::Analysis;
use crate::wording::Wording;

const LINE_HEIGHT: i32 = 20;

pub(super) fn marks_in(analysis: &Analysis, last_step: u32) -> Vec<Mark> {
    let mut seen = 0u32;
    let mut note = |mark: Option<Mark>| seen |= mark.map_or(0, |mark| 1 << mark as u32);
    for (number, step) in analysis.trace.steps().take(last_step as usize) {
        let command = analysis.scenario[step.statement].command;
        note(Mark::of_command(command));
        note(matches!(command, Command::Barrier(barrier) if barrier.half == Half::Begin).then_some(Mark::Split));
        analysis.trace.uses(number).iter().for_each(|used| note(Mark::of_use(command, used.usage)));
        analysis.trace.changes(number).iter().for_each(|change| note(Mark::of_cause(change.after.origin.cause)));
    }
    let shown = faults(analysis).filter(|finding| finding.step.unwrap_or(0) <= last_step);
    shown.for_each(|finding| note(Some(Mark::of_fault(finding))));
    Mark::ALL.iter().copied().filter(|&mark| seen & 1 << mark as u32 != 0).collect()
}

pub(super) fn draw(words: Wording<'_>, marks: &[Mark], width: i32) -> Drawing {
    let (mut x, mut y, mut shapes) = (12, LINE_HEIGHT / 2 + 2, Vec::new());
    let mut entry = |key: &'static str, sign: &dyn Fn(i32, i32) -> Vec<Shape>| {
        let label = words.text(key);
        let needed = Font::Sans.width_of(label) + 28;
        if x + needed > width + 8 {
            (x, y) = (12, y + LINE_HEIGHT);
        }
        shapes.extend(sign(x + 6, y));
        shapes.push(Shape::text(x + 17, y, Font::Sans, label).fill(Paint::FAINT));
        x += needed;
    };
    let states =
        [("legend/read-state", Tone::Read), ("legend/write-state", Tone::Write), ("legend/common", Tone::Common)];
    for (key, tone) in states {
        entry(key, &|x, y| vec![Shape::rect(x - 6, y - 5, 12, 10).rounded(2).toned(tone)]);
    }
    marks.iter().for_each(|mark| entry(mark.name(), &|x, y| mark.shapes(x, y)));
    Drawing { width, height: y + LINE_HEIGHT / 2 + 2, shapes, description: words.text("legend").into() }
}
