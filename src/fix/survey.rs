//! What several fixes need to know about one scenario, worked out when first asked for.

use std::cell::{OnceCell, RefCell};

use super::Outline;
use super::fence_names::FenceNames;
use super::recording::Recording;
use crate::finding::{DeclarationId, Finding, Focus, Limits, OperandId, Report, ResourceId};
use crate::scenario::Scenario;
use crate::syntax::Span;

pub(super) struct Survey<'a> {
    pub scenario: &'a Scenario,
    pub report: &'a Report,
    pub limits: Limits,
    /// A last resort: the fix of an error may leave a warning, and that of a hang the faults that the hang hid.
    /// A race gets a new fence, which keeps the order in which the queues ran.
    pub is_lenient: bool,
    pub fence_names: RefCell<FenceNames>,
    outline: OnceCell<Outline>,
    recording: OnceCell<Recording>,
}

impl<'a> Survey<'a> {
    pub fn new(scenario: &'a Scenario, report: &'a Report, limits: Limits) -> Self {
        let (fence_names, outline, recording) = Default::default();
        Self { scenario, report, limits, is_lenient: false, fence_names, outline, recording }
    }

    pub fn outline(&self) -> &Outline {
        self.outline.get_or_init(|| Outline::new(self.scenario))
    }

    pub fn findings_on(&self, statement: Span) -> impl Iterator<Item = &'a Finding> + use<'a> {
        let findings = &self.report.findings;
        let first = findings.partition_point(|other| other.statement.start < statement.start);
        findings[first..].iter().take_while(move |other| other.statement == statement)
    }

    /// The findings of the same rule on the same statement, itself included.
    pub fn findings_like(&self, finding: &'a Finding) -> impl Iterator<Item = &'a Finding> {
        self.findings_on(finding.statement).filter(|other| other.rule == finding.rule)
    }

    /// The declaration of the resource that a finding names.
    pub fn declaration_of(&self, finding: &Finding) -> Option<DeclarationId> {
        finding.subject().map(|subject| self.scenario.resources[subject.resource.index()])
    }

    /// The resource that a finding names, points at, or stands on the declaration of.
    pub fn resource_of(&self, finding: &Finding) -> Option<ResourceId> {
        let scenario = self.scenario;
        let declared = || Some(&scenario[scenario.declaration_with(finding.statement)?]);
        let pointed_at = || Some(&scenario[scenario[self.operand_of(finding)?].declaration]);
        let named = finding.subject().map(|subject| subject.resource);
        named.or_else(|| pointed_at().or_else(declared).map(|declaration| declaration.first))
    }

    /// The operand that a finding points at, or else the first that names its resource.
    pub fn operand_of(&self, finding: &Finding) -> Option<OperandId> {
        let scenario = self.scenario;
        let mut operands = scenario.operand_range(scenario.statement_with(finding.statement)?).map(OperandId::new);
        let named = self.declaration_of(finding);
        let pointed_at = operands.clone().find(|&id| finding.focus == Focus::Span(scenario[id].span));
        pointed_at.or_else(|| operands.find(|&id| named.is_none_or(|named| named == scenario[id].declaration)))
    }

    pub fn recording(&self) -> &Recording {
        self.recording.get_or_init(|| Recording::new(self.scenario, self.limits))
    }
}
