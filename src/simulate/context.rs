use super::{Prediction, Trace};
use crate::d3d12::Slots;
use crate::finding::rules::LanguageFault::{self, OtherAnswer, SeveralValues};
use crate::finding::{Finding, Focus, Reporter, StatementId, Subject};
use crate::scenario::{Claim, Expected, Scenario};
use crate::schedule::{Step, Use};

/// What every tracker works with.
pub(super) struct Context<'c> {
    pub scenario: &'c Scenario,
    pub reporter: &'c mut Reporter,
    /// `None` where only the findings are wanted.
    pub trace: Option<&'c mut Trace>,
}

impl Context<'_> {
    /// The runs of subresources that a use names.
    #[inline]
    pub fn slots(&self, used: &Use) -> impl Iterator<Item = Slots> + use<> {
        self.scenario[used.resource].shape.slots(used.subresources)
    }

    /// Reports a fault of one resource of a step.
    #[cold]
    pub fn fault(&mut self, step: &Step<'_>, used: &Use, finding: Finding) {
        self.fault_of(step, used, used.subject(), finding);
    }

    /// The same, where only some of the subresources named are at fault.
    #[cold]
    pub fn fault_in(&mut self, step: &Step<'_>, used: &Use, slots: Slots, finding: Finding) {
        let subresources = self.scenario[used.resource].shape.boxes(slots).next().unwrap_or(used.subresources);
        self.fault_of(step, used, Subject { resource: used.resource, subresources }, finding);
    }

    fn fault_of(&mut self, step: &Step<'_>, used: &Use, subject: Subject, mut finding: Finding) {
        // In a list, a fault that depends on the resource points at that resource.
        let depends_on_resource = !finding.related.is_empty() && self.scenario.operands_of(step.statement).len() > 1;
        if finding.focus == Focus::Statement || depends_on_resource {
            finding = finding.at(self.scenario[used.operand].span);
        }
        finding.usage = Some(used.usage);
        self.reporter.report(finding.on(step.span).about(subject).queue(step.timeline));
    }

    /// Settles one claim of an `expect` line against what was found, one answer for each subresource that differs.
    /// `explain` makes the finding, with what it knows of the answer with that index.
    pub fn judge(
        &mut self,
        (statement, step): (StatementId, u32),
        claim: &Claim,
        mut answers: Vec<Expected>,
        explain: &dyn Fn(LanguageFault, usize) -> Finding,
    ) {
        let Some(expected) = &claim.expected else {
            answers.dedup();
            if let Some(trace) = &mut self.trace {
                trace.predicted(Prediction { statement, key: claim.key, step, answers });
            }
            return;
        };
        if let Some(index) = answers.iter().position(|answer| answer != expected) {
            let (key, expected) = (claim.key, claim.span);
            let fault = match &answers[index] {
                Expected::Values(values) if values.has_several() => {
                    SeveralValues { key, expected, values: values.clone() }
                }
                answer => OtherAnswer { key, expected, found: answer.value() },
            };
            let mut finding = explain(fault, index).on(self.scenario[statement].span).at(claim.span);
            if self.reporter.step != Some(step) {
                finding = finding.step(step);
            }
            self.reporter.report(finding);
        }
    }
}

/// The worst finding among the runs of one use.
#[derive(Default)]
pub(super) struct Worst(pub Option<(Slots, Finding)>);

impl Worst {
    #[inline]
    pub fn offer(&mut self, slots: &Slots, finding: Option<Finding>) {
        if let Some(finding) = finding.filter(|new| self.0.as_ref().is_none_or(|kept| new.severity < kept.1.severity)) {
            self.0 = Some((slots.clone(), finding));
        }
    }

    /// True if it is an error.
    #[inline]
    pub fn report(self, context: &mut Context<'_>, step: &Step<'_>, used: &Use) -> bool {
        let Some(worst) = self.0 else { return false };
        let is_error = worst.1.is_error();
        match worst.1.subject() {
            Some(Subject { subresources, .. }) => context.fault(step, &Use { subresources, ..*used }, worst.1),
            None => context.fault_in(step, used, worst.0, worst.1),
        }
        is_error
    }
}
