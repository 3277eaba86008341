//! Turns the problem of a look into a finding that names the missing order.

use super::{Action, Command, Look, Outcome, Path, Problem, Record};
use crate::d3d12::{ReadMoment, Verdict};
use crate::finding::{Basis, Finding, Value, rules::gds as rules};
use crate::scenario::Scenario;
use crate::simulate::context::Context;

pub(super) fn problems(record: &Record, context: &mut Context<'_, '_>) {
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
        let command = &self.commands[look.command];
        let stored_by = |store: usize| &self.commands[self.stores[store].command];
        let store_label = if look.path == Path::Sample { "related/gds-write" } else { "related/gds-read" };
        let finding = match outcome.problem? {
            Problem::NeverWritten => self.never_written(scenario, look, outcome),
            Problem::NotFlushed(store) => {
                stored_by(store).cite(scenario, store_label, Finding::new(rules::MISSING_FLUSH))
            }
            Problem::TooEarly(store) => {
                let case = if matches!(command.action, Action::Capture(..)) { "copy" } else { "" };
                stored_by(store).cite(scenario, store_label, Finding::new(rules::USED_TOO_EARLY).case(case))
            }
            Problem::Pending(store) | Problem::Unordered(store) if outcome.verdict == Some(Verdict::ByDistance) => {
                stored_by(store).cite(scenario, store_label, distance(scenario, look))
            }
            Problem::Shader { shader, .. } if outcome.verdict == Some(Verdict::ByDistance) => {
                self.commands[shader].cite(scenario, "related/gds-shader", distance(scenario, look))
            }
            Problem::Pending(store) => {
                stored_by(store).cite(scenario, store_label, self.store_race(look, stored_by(store)))
            }
            Problem::Unordered(store) => {
                let (rule, case) = if look.path == Path::Sample {
                    (rules::READ_RACE, "write")
                } else {
                    (rules::RESULT_RACE, "two-reads")
                };
                stored_by(store).cite(scenario, store_label, Finding::new(rule).case(case).basis(Basis::Assumed))
            }
            Problem::Shader { shader, write } => self.shader_race(scenario, command, shader, write),
        };
        let word = look.words.start + outcome.offsets.start;
        let finding = finding.with("memory", look.space.value()).with("word", format!("gds[{word}]"));
        Some(command.blame(scenario, finding.with("values", outcome.values.clone())))
    }

    fn never_written(&self, scenario: &Scenario, look: &Look, outcome: &Outcome) -> Finding {
        let (finding, word) = (Finding::new(rules::UNDEFINED_READ), look.words.start + outcome.offsets.start);
        if !outcome.values.has_several() {
            return finding;
        }
        let write = self.stores.iter().find(|store| store.space == look.space && store.words.contains(&word));
        match write {
            Some(write) => self.commands[write.command].cite(scenario, "related/gds-write", finding.case("racing")),
            None => finding,
        }
    }

    fn shader_race(&self, scenario: &Scenario, read: &Command, shader: usize, write: usize) -> Finding {
        let (shader, write) = (&self.commands[shader], &self.commands[write]);
        let (case, basis) = match read.action {
            _ if self.order.is_before(shader.end, read.begin) => ("reset", Basis::Documented),
            _ if shader.timeline != read.timeline => ("queue", Basis::Assumed),
            _ if shader.submitted > read.submitted => ("later-shader", Basis::Assumed),
            Action::Read { moment: ReadMoment::Top, .. } => ("top", Basis::Documented),
            Action::Read { moment: ReadMoment::AfterGraphics, .. } => ("graphics", Basis::Documented),
            _ => ("compute", Basis::Documented),
        };
        let finding = Finding::new(rules::READ_RACE).case(case).basis(basis);
        let finding = shader.cite(scenario, "related/gds-shader", finding);
        if case != "reset" {
            return finding;
        }
        let span = scenario[write.statement].span;
        finding.with("write", Value::Line(span)).because("related/gds-write", span, Some(write.step))
    }

    fn store_race(&self, look: &Look, other: &Command) -> Finding {
        let command = &self.commands[look.command];
        let is_local = other.timeline == command.timeline;
        if look.path == Path::Sample {
            return Finding::new(rules::READ_RACE)
                .case(if is_local { "later-write" } else { "write" })
                .basis(Basis::Assumed);
        }
        let has_landed = self.order.is_before(other.end, look.first);
        let (case, basis) = match look.path {
            _ if has_landed => ("flush", Basis::Assumed),
            _ if other.submitted > command.submitted => ("later-read", Basis::Assumed),
            Path::Cpu => ("cpu", Basis::Assumed),
            _ if !is_local => ("queue", Basis::Assumed),
            Path::Cache => ("cache", Basis::Documented),
            _ => ("", Basis::Documented),
        };
        Finding::new(rules::RESULT_RACE).case(case).basis(basis)
    }
}

fn distance(scenario: &Scenario, look: &Look) -> Finding {
    let case = if look.path == Path::Sample { "read" } else { "" };
    Finding::new(rules::RELIES_ON_DISTANCE).case(case).with("distance", scenario.timing.distance)
}
