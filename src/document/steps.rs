//! What each step does, and the states that it leaves.

use serde::Serialize;

use super::Document;
use crate::d3d12::Choice;
use crate::figure::{self, Tone};
use crate::finding::{ResourceId, Subject};
use crate::scenario::Kind;
use crate::simulate::{Cause, StateChange, Status, StatusKind};
use crate::syntax::Span;
use crate::wording::{BarrierCard, Sentence, StepStory};

pub struct Step {
    /// The line and the queue. Step 0, the moment before anything runs, has neither.
    pub place: Option<(u32, String)>,
    pub frame: Option<u64>,
    pub story: StepStory,
}

#[derive(Serialize)]
pub struct ChangedState {
    pub resource: String,
    /// `None` where the state is unknown.
    pub before: Option<String>,
    pub after: Option<String>,
    pub cause: &'static str,
    /// Whether each value is a `state`, a `layout` or an `access`.
    pub before_kind: Option<&'static str>,
    pub after_kind: Option<&'static str>,
}

/// Some subresources that are in one state or layout, or ready for one access, for one reason.
pub struct StateRow {
    pub name: String,
    pub is_selected: bool,
    /// `None` where it is unknown.
    pub state: Option<String>,
    pub kind: Option<StatusKind>,
    pub tone: Tone,
    pub reason: Sentence,
    /// The barrier or declaration in which the state is written.
    pub written_in: Option<Span>,
}

impl Document {
    pub fn step(&self) -> u32 {
        self.selection.step
    }

    /// Counts those that a prediction hides.
    pub fn step_count(&self) -> u32 {
        self.analysis.trace.last_step()
    }

    /// The last step that may be shown. A prediction also hides the step that gives its answer.
    pub fn last_step(&self) -> u32 {
        self.open_prediction().map_or(self.step_count(), |prediction| prediction.step.saturating_sub(1))
    }

    /// The step with this number, or the first of the pass with this name. Without a name, the one to open on.
    pub fn find_step(&self, name: Option<&str>) -> Option<u32> {
        name.map_or_else(|| Some(figure::notable_step(&self.analysis)), |name| figure::find_step(&self.analysis, name))
    }

    /// The statement of the current step.
    pub fn step_span(&self) -> Option<Span> {
        self.analysis.trace.step(self.step()).map(|step| self.scenario()[step.statement].span)
    }

    pub fn describe(&self, number: u32) -> Step {
        let (scenario, step) = (self.scenario(), self.analysis.trace.step(number));
        let line = |span: Span| self.lines().line_of(span.start);
        Step {
            place: step.map(|step| (line(scenario[step.statement].span), scenario.queue_name(step.timeline).into())),
            frame: step.and_then(|step| step.frame),
            story: self.wording().step(&self.analysis, number),
        }
    }

    /// The errors and warnings of a step, each with its severity and line.
    pub fn faults(&self, step: u32) -> impl Iterator<Item = Sentence> {
        self.faults_of(step).map(|finding| self.wording().labelled_message(finding))
    }

    pub fn changes(&self, step: u32) -> Vec<ChangedState> {
        let (scenario, mut changes) = (self.scenario(), Vec::new());
        let command = self.analysis.trace.step(step).map(|step| scenario[step.statement].command);
        let is_barrier = scenario.is_enhanced() && command.is_some_and(|command| command.is_barrier());
        for &StateChange { resource, ref slots, before, after, .. } in self.analysis.trace.changes(step) {
            let cause = match after.origin.cause {
                _ if after.split.is_some() => "split",
                _ if after.origin.step != step && is_barrier => "barrier",
                Cause::Promotion => "promotion",
                Cause::Decay(_) => "decay",
                Cause::EndOfSubmission => "submission",
                Cause::Creation | Cause::Barrier => "barrier",
            };
            let after = after.after_split().unwrap_or(after);
            changes.extend(scenario[resource].shape.boxes(slots.clone()).map(|subresources| ChangedState {
                resource: scenario.subject_name(Subject { resource, subresources }),
                before: before.name(scenario, resource),
                after: after.name(scenario, resource),
                before_kind: before.kind().map(Choice::name),
                after_kind: after.kind().map(Choice::name),
                cause,
            }));
        }
        changes
    }

    /// `None` unless the current step is a barrier that does something.
    pub fn barrier_card(&self) -> Option<BarrierCard> {
        self.wording().barrier_card(&self.analysis, self.step())
    }

    /// The first `most` states after the current step.
    pub fn states(&self, most: usize) -> Vec<StateRow> {
        let mut rows = Vec::new();
        for Subject { resource, subresources } in self.inspected(most) {
            let (shape, statuses) =
                (self.scenario()[resource].shape, self.analysis.trace.statuses(resource, self.step()));
            let runs = shape.slots(subresources).flat_map(|slots| statuses.runs(slots));
            let boxes = runs.flat_map(|(slots, status)| shape.boxes(slots).map(move |part| (part, status)));
            let room = most - rows.len();
            rows.extend(
                boxes.take(room).map(|(subresources, status)| self.row(Subject { resource, subresources }, status)),
            );
        }
        rows
    }

    /// What the user picked, then what the step touches. A step that touches nothing shows every resource.
    fn inspected(&self, most: usize) -> Vec<Subject> {
        let (scenario, trace) = (self.scenario(), &self.analysis.trace);
        let used = trace.uses(self.step()).iter().map(|used| used.subject());
        let mut wanted: Vec<Subject> = self.selection.subject.into_iter().chain(used).take(most).collect();
        if wanted.is_empty() {
            let changed = trace.changes(self.step()).iter().map(|change| change.resource);
            let resources = changed.chain((0..scenario.resources.len()).map(ResourceId::new)).take(2 * most);
            wanted.extend(resources.map(|resource| scenario[resource].whole(resource)));
        }
        let mut subjects: Vec<Subject> = Vec::new();
        for subject @ Subject { resource, subresources } in wanted {
            let covers = |known: &Subject| known.subresources.intersection(subresources) == Some(subresources);
            if !subjects.iter().any(|known| known.resource == resource && covers(known)) {
                subjects.push(subject);
            }
        }
        subjects
    }

    fn row(&self, subject: Subject, status: &Status) -> StateRow {
        let (scenario, resource) = (self.scenario(), subject.resource);
        let is_written = match status.origin.cause {
            _ if status.kind().is_none() && scenario.is_enhanced() => false,
            Cause::Creation if status.kind() == Some(StatusKind::Access) => false,
            Cause::Creation => !matches!(scenario[resource].kind, Kind::Swapchain { .. }),
            cause => cause == Cause::Barrier,
        };
        StateRow {
            name: scenario.subject_name(subject),
            is_selected: self.selection.subject == Some(subject),
            state: status.name(scenario, resource),
            kind: status.kind(),
            tone: Tone::of_status(status),
            reason: self.wording().origin(&self.analysis, resource, status),
            written_in: is_written.then(|| status.origin.span(scenario, resource)),
        }
    }
}

impl StepStory {
    pub fn joined(self) -> Sentence {
        self.details.into_iter().fold(self.headline, Sentence::then)
    }
}
