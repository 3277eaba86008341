//! Command allocators, against the submissions that were recorded with them.

use rustc_hash::FxHashMap;

use crate::finding::rules::CommandFault::{ResetInFlight, WrongAllocatorType};
use crate::finding::{Finding, QueueId, StatementId};
use crate::scenario::{AllocatorChoice, Command};
use crate::schedule::Step;
use crate::simulate::context::Context;

/// A reset, or the end of a submission with the statement of its `execute`.
#[derive(Clone, Copy)]
struct Event {
    statement: StatementId,
    choice: AllocatorChoice,
    instance: u32,
    timeline: QueueId,
    step: u32,
    submitted: u32,
    frame: Option<u64>,
}

#[derive(Default)]
struct History {
    /// The submission that gives it its type.
    first: Option<Event>,
    /// The last on each queue since the last reset.
    submissions: Vec<Event>,
    resets: Vec<Event>,
}

/// By declaration and instance.
#[derive(Default)]
pub(super) struct Allocators(FxHashMap<(usize, u32), History>);

impl Allocators {
    pub fn step(&mut self, context: &mut Context<'_>, step: &Step<'_>) {
        let scenario = context.scenario;
        let is_reset = *step.command == Command::ResetAllocator;
        let statement = if let Command::End { opener } = *step.command { opener } else { step.statement };
        let Some(choice) = scenario.allocator_of(statement).filter(|_| step.is_numbered) else { return };
        let &Step { timeline, submitted, number, scope, .. } = step;
        for instance in scenario.allocator_instances(choice, &scope.variables) {
            context.reporter.spend(8);
            let event = Event { statement, choice, instance, timeline, step: number, submitted, frame: scope.frame };
            let history = self.0.entry((choice.allocator, instance)).or_default();
            if is_reset {
                history.reset(context, step, event);
            } else {
                history.check_type(context, event);
                history.submission(context, event);
            }
        }
    }
}

impl History {
    fn reset(&mut self, context: &mut Context<'_>, step: &Step<'_>, reset: Event) {
        if let Some(running) = self.submissions.drain(..).rfind(|last| !step.clock.has_seen(last.timeline, last.step)) {
            report_early(context, reset, running);
        }
        self.resets.push(reset);
    }

    fn submission(&mut self, context: &mut Context<'_>, submission: Event) {
        match self.resets.get(self.resets.partition_point(|reset| reset.submitted < submission.submitted)) {
            // Submitted before that reset, but held back by a wait.
            Some(&reset) => report_early(context, reset, submission),
            None => {
                self.submissions.retain(|last| last.timeline != submission.timeline);
                self.submissions.push(submission);
            }
        }
    }

    /// The first use is the one that the CPU submitted first, which a blocked queue may run later.
    fn check_type(&mut self, context: &mut Context<'_>, submission: Event) {
        let (scenario, known) = (context.scenario, *self.first.get_or_insert(submission));
        let [first, later] =
            if known.submitted <= submission.submitted { [known, submission] } else { [submission, known] };
        self.first = Some(first);
        if let (Some(other_kind), Some(kind)) = (scenario[first.timeline].kind, scenario[later.timeline].kind)
            && kind != other_kind
        {
            let allocator = scenario.allocator_name(later.choice.allocator, later.instance);
            report(context, Finding::new(WrongAllocatorType { allocator, kind, other_kind }), later, first);
        }
    }
}

fn report_early(context: &mut Context<'_>, reset: Event, running: Event) {
    if !context.scenario.is_damaged {
        let allocator = context.scenario.allocator_name(reset.choice.allocator, reset.instance);
        report(context, Finding::new(ResetInFlight { allocator, other_queue: running.timeline }), reset, running);
    }
}

fn report(context: &mut Context<'_>, finding: Finding, place: Event, cause: Event) {
    let scenario = context.scenario;
    let mut finding = finding.on(scenario[place.statement].span).at(place.choice.span).step(place.step);
    finding.frame = place.frame;
    let finding = finding.because("related/submitted", scenario[cause.statement].span, Some(cause.step));
    context.reporter.report(finding.queue(place.timeline));
}
