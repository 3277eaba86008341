use super::WORDS;
use super::marks::Mark;
use crate::d3d12::{Choice, Usage};
use crate::figure::{Drawing, Font, Paint, Shape, Tone};
use crate::finding::Severity;
use crate::scenario::{Command, Half};
use crate::simulate::Analysis;

const LINE_HEIGHT: i32 = 20;

/// The mark of a step on its queue, if it is not drawn as a box.
pub(super) fn mark_of(command: Command) -> Option<Mark> {
    match command {
        Command::Barrier(_) => Some(Mark::Barrier),
        Command::UavBarrier | Command::AliasBarrier => Some(Mark::Ordering),
        Command::Signal(_) => Some(Mark::Signal),
        Command::Wait(_) => Some(Mark::Wait),
        _ => None,
    }
}

/// The mark of a use on its lane.
pub(super) fn mark_of_use(command: Command, usage: Usage) -> Option<Mark> {
    match (command, usage) {
        (Command::UavBarrier | Command::AliasBarrier, _) => Some(Mark::Ordering),
        (_, Usage::Named) => None,
        (Command::Cpu(access), _) if access.writes() => Some(Mark::Write),
        _ => Some(if usage.writes() { Mark::Write } else { Mark::Read }),
    }
}

pub(super) fn marks_in(analysis: &Analysis, last_step: u32) -> Vec<Mark> {
    let mut seen = 0u32;
    let mut note = |mark: Option<Mark>| seen |= mark.map_or(0, |mark| 1 << mark as u32);
    for (number, step) in analysis.trace.steps().take(last_step as usize) {
        let command = analysis.scenario[step.statement].command;
        note(mark_of(command));
        note(matches!(command, Command::Barrier(barrier) if barrier.half == Half::Begin).then_some(Mark::Split));
        analysis.trace.uses(number).iter().for_each(|used| note(mark_of_use(command, used.usage)));
        analysis.trace.changes(number).iter().for_each(|change| note(Mark::of_cause(change.after.origin.cause)));
    }
    for finding in analysis.report.findings.iter().filter(|finding| finding.step.unwrap_or(0) <= last_step) {
        note(finding.is_error().then_some(Mark::Error));
        note((finding.severity == Severity::Warning).then_some(Mark::Warning));
    }
    Mark::ALL.iter().copied().filter(|&mark| seen & 1 << mark as u32 != 0).collect()
}

pub(super) fn draw(marks: &[Mark], width: i32) -> Drawing {
    let (mut x, mut y, mut shapes) = (12, LINE_HEIGHT / 2 + 2, Vec::new());
    let mut entry = |key: &'static str, sign: &dyn Fn(i32, i32) -> [Option<Shape>; 2]| {
        let label = WORDS.text(key);
        let needed = Font::Sans.width_of(label) + 28;
        if x + needed > width + 8 {
            (x, y) = (12, y + LINE_HEIGHT);
        }
        shapes.extend(sign(x + 6, y).into_iter().flatten());
        shapes.push(Shape::text(x + 17, y, Font::Sans, label).fill(Paint::FAINT));
        x += needed;
    };
    for (key, tone) in
        [("legend/read-state", Tone::Read), ("legend/write-state", Tone::Write), ("legend/common", Tone::Common)]
    {
        entry(key, &|x, y| {
            [Some(Shape::rect(x - 6, y - 5, 12, 10).rounded(2).fill(tone.fill()).stroke(tone.border())), None]
        });
    }
    marks.iter().for_each(|mark| entry(mark.name(), &|x, y| mark.shapes(x, y)));
    Drawing { width, height: y + LINE_HEIGHT / 2 + 2, shapes, description: WORDS.text("legend").into() }
}
