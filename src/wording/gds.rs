//! What the GDS commands do, in words.

use std::ops::Range;

use super::{Catalogue, Sentence, Wording};
use crate::d3d12::Choice;
use crate::finding::Value;
use crate::scenario::{self, Scenario};
use crate::simulate::Analysis;
use crate::simulate::gds::{Action, Command, EventId, Look, Path, Run, Source, Space};

/// The words of the picture and its controls.
pub static PICTURE: Catalogue = Catalogue::new(&[include_str!("en/gds-picture.txt")]);

/// `gds[0]` or `gds[0..3]`.
pub fn words(words: &Range<u32>) -> String {
    match words.len() {
        0 | 1 => format!("gds[{}]", words.start),
        _ => format!("gds[{}..{}]", words.start, words.end - 1),
    }
}

/// What the model has to say about one step.
pub(super) fn step(wording: &Wording<'_>, analysis: &Analysis, number: u32) -> Vec<Sentence> {
    let record = &analysis.gds;
    let Some(index) = record.command_at(number) else {
        let is_ours = analysis.trace.step(number).and_then(|step| analysis.scenario.gds_command(step.statement));
        return Vec::from_iter(is_ours.map(|_| wording.sentence("step/gds/not-analysed", &[])));
    };
    let command = &record.commands[index];
    let is_statement_ours = analysis.scenario.gds_command(command.statement).is_some();
    let mut sentences = Vec::from_iter(is_statement_ours.then(|| headline(wording, &command.action)));
    for count in command.counts().iter().take(4) {
        let key = if count.amount < 0 { "step/gds/subtracts" } else { "step/gds/adds" };
        let values = [("words", words(&count.words).into()), ("amount", count.amount.unsigned_abs().into())];
        sentences.push(wording.sentence(key, &values));
    }
    sentences.extend(record.looks[record.looks_of(index)].iter().take(4).filter_map(|look| outcome(wording, look)));
    sentences
}

fn headline(wording: &Wording<'_>, action: &Action) -> Sentence {
    let memory = |space: &Space| ("memory", space.value());
    let (key, values) = match action {
        Action::Write { words: range, source } => {
            let (key, source) = match source {
                Source::Number(number) => ("write", ("number", (*number).into())),
                Source::Copy(space) => ("write-copy", memory(space)),
                Source::Pointer(space) | Source::Unmapped(space) => ("write-pointer", memory(space)),
            };
            (key, vec![source, ("words", words(range).into())])
        }
        Action::Read { words: range, destination, moment } => {
            let values = [memory(destination), ("words", words(range).into())];
            return wording.sentence(&["step/gds/read-", moment.name()].concat(), &values);
        }
        Action::InsertFence(fence) => ("insert-fence", vec![("fence", (*fence).into())]),
        Action::WaitFence(fence) => ("wait-fence", vec![("fence", (*fence).into())]),
        Action::Flush => ("flush", Vec::new()),
        Action::CpuWrite(space, _) => ("cpu-write", vec![memory(space)]),
        Action::Free(space) => ("free", vec![memory(space)]),
        Action::Map(spaces) => ("map", spaces.iter().map(memory).collect()),
        _ => ("wait-idle", Vec::new()),
    };
    wording.sentence(&["step/gds/", key].concat(), &values)
}

fn outcome(wording: &Wording<'_>, look: &Look) -> Option<Sentence> {
    let outcome = look.worst()?;
    let (key, place): (_, Value) = match look.path {
        Path::Sample => {
            let word = look.words.start + outcome.offsets.start;
            ("step/gds/returns", words(&(word..word + 1)).into())
        }
        _ => ("step/gds/finds", look.space.value()),
    };
    let values = [("place", place), ("values", outcome.values.clone().into())];
    Some(wording.sentence(key, &values).then(wording.sentence(&["verdict/", outcome.verdict?.name()].concat(), &[])))
}

/// A word or two for a command, on its flag in the picture.
pub fn flag(scenario: &Scenario, command: &Command) -> String {
    let (key, value): (_, Value) = match (&command.action, scenario[command.statement].command) {
        (Action::Write { source: Source::Number(number), .. }, _) => ("flag/write", number.to_string().into()),
        (Action::Write { source: Source::Copy(space), .. }, _) => ("flag/write-copy", space.value()),
        (Action::Write { source: Source::Pointer(space) | Source::Unmapped(space), .. }, _) => {
            ("flag/write-pointer", space.value())
        }
        (Action::Read { moment, .. }, _) => return PICTURE.of(scenario.locale).name("flag/read-", *moment).into(),
        (Action::Capture(space, _), _) => ("flag/capture", space.value()),
        (Action::CpuWrite(space, _), _) => ("flag/change", space.value()),
        (Action::Free(space), _) => ("flag/free", space.value()),
        (Action::Submit, _) => ("flag/submit", "".into()),
        (_, scenario::Command::End { .. }) => ("flag/end", "".into()),
        _ => return scenario.reparse(scenario[command.statement].span).keyword().map_or("", Choice::name).into(),
    };
    Wording::new(scenario).using(&PICTURE).sentence(key, &[("what", value)]).plain()
}

/// One event of a schedule, for the table that stands in for the picture.
pub fn event(run: &Run<'_>, id: EventId) -> Sentence {
    let (record, scenario, wording) = (run.record, run.scenario, Wording::new(run.scenario).using(&PICTURE));
    let event = &record.graph.events[id];
    let command = &record.commands[event.command];
    let key = ["event/", event.phase.name()].concat();
    let line = Value::Line(scenario[command.statement].span);
    let values = [("queue", command.timeline.into()), ("command", flag(scenario, command).into()), ("line", line)];
    let looks = record.looks_of(event.command).filter(|&look| run.event_of(look) == id).take(4);
    looks.fold(wording.sentence(&key, &values), |told, look| {
        let values = [("memory", record.looks[look].space.value()), ("value", run.found(look, 0).to_string().into())];
        told.then(wording.sentence("event/finds", &values))
    })
}
