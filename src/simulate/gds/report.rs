//! Turns the problem of a look into a finding that names the missing order.

use super::{Action, Command, Look, Outcome, Path, Problem, Record};
use crate::d3d12::{ReadMoment, Verdict};
use crate::finding::rules::gds::{GdsFault, GdsFault::*, Seen};
use crate::finding::{Finding, Line};
use crate::scenario::Scenario;
use crate::simulate::context::Context;

pub(super) fn problems(record: &Record, context: &mut Context<'_>) {
    // The missing write or wait may be on a line that could not be read.
    if context.scenario.is_damaged {
        return;
    }
    for look in record.looks.iter().filter(|look| !record.commands[look.command].is_faulty) {
        let with_problem = look.outcomes.iter().rev().filter(|outcome| outcome.problem.is_some());
        let worst = with_problem.max_by_key(|outcome| outcome.verdict);
        if let Some(finding) = worst.and_then(|outcome| record.finding(context.scenario, look, outcome)) {
            context.reporter.report(finding);
        }
    }
}

impl Record {
    /// `None` where the look has no problem of its own.
    pub fn finding(&self, scenario: &Scenario, look: &Look, outcome: &Outcome) -> Option<Finding> {
        let (command, problem) = (&self.commands[look.command], outcome.problem?);
        let is_read = look.path == Path::Sample;
        let (other, label) = match problem {
            Problem::NeverWritten => return Some(command.blame(scenario, self.never_written(scenario, look, outcome))),
            Problem::Shader { shader, .. } => (&self.commands[shader], "related/gds-shader"),
            _ if is_read => (&self.commands[self.stores[problem.store()?].command], "related/gds-write"),
            _ => (&self.commands[self.stores[problem.store()?].command], "related/gds-read"),
        };
        let seen = Seen { memory: look.space.value(), values: outcome.values.clone(), other_queue: other.timeline };
        let (is_by_distance, distance) = (outcome.verdict == Some(Verdict::ByDistance), scenario.timing.distance);
        let report = |fault| command.blame(scenario, other.cite(scenario, label, Finding::new(fault)));
        Some(report(match problem {
            Problem::NotFlushed(_) => MissingFlush(seen),
            Problem::TooEarly(_) if matches!(command.action, Action::Capture(..)) => CopiedTooEarly(seen),
            Problem::TooEarly(_) => UsedTooEarly(seen),
            _ if is_by_distance && is_read => ReadByDistance { seen, distance },
            _ if is_by_distance => ResultByDistance { seen, distance },
            Problem::Shader { write, .. } if self.order.is_before(other.end, command.begin) => {
                let write = &self.commands[write];
                let finding = report(ResetRace { seen, write: Line(scenario[write.statement].span) });
                return Some(write.cite(scenario, "related/gds-write", finding));
            }
            Problem::Shader { .. } => shader_race(command, other)(seen),
            Problem::Pending(_) => self.store_race(look, other)(seen),
            _ if is_read => WriteOnOtherQueue(seen),
            _ => TwoReadsRace(seen),
        }))
    }

    fn never_written(&self, scenario: &Scenario, look: &Look, outcome: &Outcome) -> Finding {
        let number = look.words.start + outcome.offsets.start;
        let word = format!("gds[{number}]");
        let write = self.stores.iter().find(|store| store.space == look.space && store.words.contains(&number));
        match write.filter(|_| outcome.values.has_several()) {
            Some(write) => {
                let finding = Finding::new(ReadBeforeWrite { word, values: outcome.values.clone() });
                self.commands[write.command].cite(scenario, "related/gds-write", finding)
            }
            None => Finding::new(NeverWritten(word)),
        }
    }

    fn store_race(&self, look: &Look, other: &Command) -> fn(Seen) -> GdsFault {
        let command = &self.commands[look.command];
        let is_local = other.timeline == command.timeline;
        match look.path {
            Path::Sample if is_local => LaterWriteRace,
            Path::Sample => WriteOnOtherQueue,
            _ if self.order.is_before(other.end, look.first) => FlushTooEarly,
            _ if other.submitted > command.submitted => LaterReadRace,
            Path::Cpu => ResultOnCpu,
            _ if !is_local => ResultOnOtherQueue,
            Path::Cache => CacheRace,
            _ => ResultRace,
        }
    }
}

fn shader_race(read: &Command, shader: &Command) -> fn(Seen) -> GdsFault {
    match read.action {
        _ if shader.timeline != read.timeline => ShaderOnOtherQueue,
        _ if shader.submitted > read.submitted => LaterShaderRace,
        Action::Read { moment: ReadMoment::Top, .. } => ReadAtTopRace,
        Action::Read { moment: ReadMoment::AfterGraphics, .. } => GraphicsReadRace,
        _ => ComputeReadRace,
    }
}
