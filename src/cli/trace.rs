//! `barrier-lab trace`

use serde::Serialize;

use super::input::Input;
use super::{Format, Outcome, Output, Status};
use crate::finding::{Finding, Limits, Subject};
use crate::simulate::{self, Analysis, Cause, analyze};
use crate::wording::{Diagnostic, Wording};

#[derive(clap::Args)]
pub(super) struct Options {
    #[arg(default_value = "-")]
    file: Input,
}

#[derive(Serialize)]
struct Step<'a> {
    step: u32,
    /// Absent for step 0, the moment before anything runs.
    line: Option<u32>,
    queue: Option<&'a str>,
    frame: Option<u64>,
    explanation: String,
    changes: Vec<TracedChange>,
    diagnostics: Vec<Diagnostic>,
}

#[derive(Serialize)]
struct TracedChange {
    resource: String,
    /// `None` where the state is unknown.
    before: Option<String>,
    after: Option<String>,
    cause: &'static str,
}

pub(super) fn run(options: &Options, output: &mut Output) -> Outcome {
    let analysis = analyze(options.file.read_scenario()?.text, Limits::COMMAND_LINE);
    let wording = Wording::new(&analysis.scenario);
    let mut findings: Vec<&Finding> = analysis.report.diagnostics().collect();
    let last = analysis.trace.last_step();
    findings.sort_by_key(|finding| finding.step);
    let mut findings = findings.into_iter().peekable();
    for number in 0..=last {
        let found = std::iter::from_fn(|| findings.next_if(|finding| finding.step.unwrap_or(0).min(last) <= number));
        let step = describe(&analysis, &wording, number, found.map(|finding| wording.diagnostic(finding)).collect());
        match output.format {
            Format::Json => output.json(&step)?,
            Format::Text => write(output, &step)?,
        }
    }
    Ok(Status::of(analysis.report.has_errors()))
}

fn describe<'a>(analysis: &'a Analysis, wording: &Wording<'_>, number: u32, diagnostics: Vec<Diagnostic>) -> Step<'a> {
    let (scenario, step) = (&analysis.scenario, analysis.trace.step(number));
    let story = wording.step(analysis, number);
    let changes = analysis.trace.changes(number).iter().flat_map(|change| {
        let simulate::StateChange { resource, before, after, .. } = *change;
        let cause = match after.origin.cause {
            _ if after.split.is_some() => "split",
            Cause::Promotion => "promotion",
            Cause::Decay(_) => "decay",
            Cause::Creation | Cause::Barrier => "barrier",
        };
        scenario[resource].shape.boxes(change.slots.clone()).map(move |subresources| TracedChange {
            resource: scenario.subject_name(Subject { resource, subresources }),
            before: before.state.map(|state| scenario.spell(resource, state)),
            after: after.split.map(|split| split.after).or(after.state).map(|state| scenario.spell(resource, state)),
            cause,
        })
    });
    Step {
        step: number,
        line: step.map(|step| wording.line_number(scenario[step.statement].span.start)),
        queue: step.map(|step| scenario.queue_name(step.timeline)),
        frame: step.and_then(|step| step.frame),
        explanation: story.details.into_iter().fold(story.headline, crate::wording::Sentence::then).to_string(),
        changes: changes.collect(),
        diagnostics,
    }
}

fn write(output: &mut Output, step: &Step<'_>) -> std::io::Result<()> {
    write!(output, "step {}", step.step)?;
    if let (Some(line), Some(queue)) = (step.line, step.queue) {
        write!(output, ", line {line}, {queue}")?;
    }
    step.frame.iter().try_for_each(|frame| write!(output, ", frame {frame}"))?;
    writeln!(output, ": {}", step.explanation)?;
    for TracedChange { resource, before, after, cause } in &step.changes {
        let [before, after] = [before, after].map(|state| state.as_deref().unwrap_or("unknown"));
        writeln!(output, "    {resource}: {before} -> {after} ({cause})")?;
    }
    step.diagnostics.iter().try_for_each(|found| {
        writeln!(output, "    {}[{}], line {}: {}", found.severity, found.rule, found.line, found.message)
    })
}
