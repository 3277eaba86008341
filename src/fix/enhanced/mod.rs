//! Fixes for enhanced barriers. Most change a value or add one barrier. The last resort is to plan all the barriers
//! of the resource afresh.

pub(super) mod excess;
pub(super) mod hazards;
pub(super) mod values;

use super::convert::{Scope, convert};
use super::proposal::Reach;
use super::values::value_at;
use super::{Fix, Proposal, Rewrite, Spelling, Survey};
use crate::d3d12::{BarrierLayout, BarrierSide, BarrierValue, Choice, EnhancedBarrier, QueueKind, Side, State};
use crate::finding::rules::{HazardFault, ValueFault};
use crate::finding::{DeclarationId, Fault, Finding, Focus, OperandId, ResourceId, StatementId, Value, rules};
use crate::scenario::{Command, Kind, Scenario};
use crate::syntax::{Edit, Key, NewStatement, Span, make, print};

/// Whether the right enhanced barriers, in the right places, fix it.
pub(super) fn is_solvable(finding: &Finding) -> bool {
    use HazardFault::*;
    match &finding.fault {
        Fault::Hazard(UndefinedContents | OverlapInCommand(_) | WholeSelfCopy | ConflictingAccesses(_)) => false,
        Fault::Hazard(_) => true,
        Fault::Value(ValueFault::LayoutNotOnQueue { .. } | ValueFault::SharedLayoutChanged(_)) => true,
        _ => false,
    }
}

/// New barriers for these declarations, in place of all that they have.
pub(super) fn rework(survey: &Survey<'_>, declarations: &[DeclarationId]) -> Vec<Edit> {
    convert(survey.scenario, &Scope::of(survey.scenario, declarations), survey.limits).unwrap_or_default()
}

/// For when no smaller fix works.
pub(super) fn last_resort<'a>(survey: &'a Survey<'a>, finding: &'a Finding) -> Option<Fix> {
    let mut proposal = Proposal::new(survey, finding, Reach::Everywhere)?;
    let is_in_barrier = matches!(finding.fault, Fault::Value(_)) && proposal.own_line().is_some();
    (is_in_barrier || is_solvable(finding)).then(|| proposal.offer_rework(true))?;
    proposal.finish().pop()
}

/// One barrier statement, as a fix sees it.
#[derive(Clone, Copy)]
struct Line {
    span: Span,
    barrier: EnhancedBarrier,
    queue: QueueKind,
    /// The one that names the resource of the finding.
    operand: Option<OperandId>,
    is_simultaneous: bool,
}

impl Line {
    /// With these values on one side, made valid for its layout and queue.
    fn with(&self, side: Side, values: BarrierSide) -> EnhancedBarrier {
        let layout = values.layout.filter(|_| self.barrier.layouts().is_some());
        let fitted = values.fitted(layout, self.is_simultaneous, self.queue);
        let kept = self.barrier.sides[side as usize].layout;
        self.barrier.with_side(side, BarrierSide { layout: layout.or(kept), ..fitted })
    }

    fn widened(&self, side: Side, more: BarrierSide) -> EnhancedBarrier {
        self.with(side, self.barrier.sides[side as usize].joined(more))
    }
}

impl Proposal<'_> {
    fn queue_at(&self, statement: StatementId) -> Option<QueueKind> {
        let Command::Execute { queue } = self.scenario[self.survey.outline().submission(statement)?].command else {
            return None;
        };
        self.scenario[queue].kind
    }

    fn line_at(&self, span: Span) -> Option<Line> {
        let (scenario, statement) = (self.scenario, self.scenario.statement_with(span)?);
        let own = self.resource().map(|resource| scenario.resources[resource.index()]);
        let operands =
            scenario.operand_range(statement).map(OperandId::new).filter(|&id| Some(scenario[id].declaration) == own);
        let written = self.operand().map(|operand| scenario[operand].span.of(&scenario.text));
        let operand =
            operands.clone().find(|&id| Some(scenario[id].span.of(&scenario.text)) == written).or(operands.min());
        let is_simultaneous = own.is_some_and(|own| scenario[own].description.is_loose());
        let (barrier, queue) = (scenario.enhanced_barrier(statement)?, self.queue_at(statement)?);
        Some(Line { span, barrier, queue, operand, is_simultaneous })
    }

    fn own_line(&self) -> Option<Line> {
        self.line_at(self.finding.statement)
    }

    /// Offers other values for a line, under a title that shows those that differ.
    fn offer_values(&mut self, line: &Line, new: EnhancedBarrier, is_automatic: bool) {
        let (scenario, spelling) = (self.scenario, Spelling::of_barrier(self.scenario, line.span));
        let resource = line.operand.map(|operand| scenario[scenario[operand].declaration].first);
        let written = |key: Key| Some(print::option(key.name(), &spelling.sides(scenario, resource, &new, key)?));
        let changed: Vec<String> = changed_keys(&line.barrier, &new).filter_map(written).collect();
        let title = match line.span == self.finding.statement {
            _ if changed.is_empty() => "fix/no-discard",
            true => "fix/values",
            false => "fix/values-there",
        };
        let values = [("values", changed.join(" ").into()), ("barrier", Value::Line(line.span))];
        self.add(title, &values, is_automatic).restate_barrier(line, new);
    }

    fn insert_barrier(&mut self, subject: &str, barrier: &EnhancedBarrier) {
        let new = Spelling::usual(self.scenario).barrier(self.scenario, self.resource(), subject, barrier);
        let place = self.outside_render_pass(self.finding.statement);
        let title = match barrier.layouts() {
            _ if subject.is_empty() => "fix/insert-global",
            Some(_) => "fix/insert-layout",
            None => "fix/insert-flush",
        };
        let [before, after] = barrier.sides.map(|side| BarrierValue::Sync(side.sync).into());
        let layout = BarrierValue::Layout(barrier.sides[1].layout.unwrap_or(BarrierLayout::Undefined)).into();
        self.offer(title, &[("from", before), ("to", after), ("layout", layout)]).insert_before(place, vec![new]);
    }

    /// For a texture that is still in the layout that it was created in.
    fn create_in(&mut self, layout: BarrierLayout) -> Option<()> {
        let (scenario, declaration) = (self.scenario, &self.scenario[self.resource()?]);
        let is_cause = [self.cause(), Some(self.finding.statement)].contains(&Some(declaration.span));
        let is_same = |state: State| state.access.is_common() || BarrierSide::of(state.access).layout == Some(layout);
        if is_cause && !declaration.is_swapchain() && declaration.state.is_none_or(is_same) {
            let layout = BarrierValue::Layout(layout);
            let written = Spelling::usual(scenario).value(scenario, None, layout);
            let rewrite =
                self.offer("fix/create-in", &[("state", layout.into()), ("name", Value::Quote(declaration.name))]);
            rewrite.remove_key(declaration.span, Key::State).set_key(declaration.span, Key::InitialLayout, &written);
        }
        Some(())
    }

    fn offer_rework(&mut self, is_automatic: bool) -> Option<()> {
        let resource = self.resource().filter(|_| self.reach == Reach::Everywhere)?;
        let (edits, name) =
            (rework(self.survey, &[self.scenario.resources[resource.index()]]), self.scenario[resource].name);
        let rewrite = self.add("fix/replan", &[("name", Value::Quote(name))], is_automatic);
        edits.into_iter().for_each(|edit| _ = rewrite.replace(edit.span, edit.text));
        Some(())
    }

    /// The resource of the finding, if the scenario creates it and so can create it otherwise.
    fn created(&self) -> Option<ResourceId> {
        self.resource().filter(|&resource| self.scenario[resource].kind == Kind::Created)
    }

    /// The last enhanced barrier above the finding that names its resource.
    fn previous_line(&self) -> Option<Line> {
        const FURTHEST: usize = 10_000;
        let statement = self.statement().filter(|_| self.scenario.is_enhanced())?;
        let earlier = (0..statement.index()).rev().take(FURTHEST).map(StatementId::new);
        let barriers = earlier.filter(|&id| self.scenario[id].command.is_enhanced());
        barriers.filter_map(|id| self.line_at(self.scenario[id].span)).find(|line| line.operand.is_some())
    }

    /// For a target that an enhanced barrier takes out of `UNDEFINED` before it is used.
    pub(super) fn offer_discard(&mut self) -> Option<()> {
        let line = self.previous_line()?;
        if line.barrier.changes_layout() && line.barrier.sides[0].is_undefined() && !line.barrier.discards {
            let rewrite = self.offer("fix/discard", &[("barrier", Value::Line(line.span))]);
            rewrite.restate_barrier(&line, EnhancedBarrier { discards: true, ..line.barrier });
        }
        Some(())
    }
}

fn changed_keys(old: &EnhancedBarrier, new: &EnhancedBarrier) -> impl Iterator<Item = Key> + use<> {
    let changed: Vec<Key> = old.differences(new).map(|(_, value)| Key::of_value(value)).collect();
    Key::SIDED.into_iter().filter(move |key| changed.contains(key))
}

impl Rewrite<'_> {
    /// The other resources of a list share a change of sync. For any other change, this one gets a line of its own.
    fn restate_barrier(&mut self, line: &Line, new: EnhancedBarrier) -> &mut Self {
        let (scenario, spelling) = (self.scenario, Spelling::of_barrier(self.scenario, line.span));
        let resource = line.operand.map(|operand| scenario[scenario[operand].declaration].first);
        let is_shared =
            changed_keys(&line.barrier, &new).all(|key| key == Key::Sync) && new.discards == line.barrier.discards;
        let in_list = line.operand.filter(|&operand| scenario.operands_of(scenario.statement_of(operand)).len() > 1);
        if let Some(operand) = in_list.filter(|_| !is_shared) {
            let own = spelling.barrier(scenario, resource, scenario[operand].span.of(&scenario.text), &new);
            return self.remove_operands(&[operand]).insert_after(line.span, vec![own]);
        }
        for key in changed_keys(&line.barrier, &new) {
            self.set_key(line.span, key, &spelling.sides(scenario, resource, &new, key).unwrap_or_default());
        }
        match (line.barrier.discards, new.discards) {
            (false, true) => self.add_switch(line.span, "discard"),
            (true, false) => self.remove_switch(line.span, "discard"),
            _ => self,
        }
    }
}

impl Spelling<'static> {
    fn of_barrier(scenario: &Scenario, statement: Span) -> Self {
        let parsed = scenario.reparse(statement);
        Self::of(value_at(&parsed, Focus::Side(Key::Sync, Side::After)).map_or("", |piece| piece.as_str()))
    }

    /// The value of one key of a barrier.
    fn sides(
        self,
        scenario: &Scenario,
        resource: Option<ResourceId>,
        barrier: &EnhancedBarrier,
        key: Key,
    ) -> Option<String> {
        let [before, after] = barrier.sides.map(|side| side.values().find(|&value| Key::of_value(value) == key));
        Some(print::sides([before?, after?].map(|value| self.value(scenario, resource, value))))
    }

    pub fn value(self, scenario: &Scenario, resource: Option<ResourceId>, value: BarrierValue) -> String {
        let names = resource.map_or_else(|| value.spell(), |resource| scenario.spell_value(resource, value));
        self.respell(&names, value.family(), scenario.target)
    }

    pub fn barrier(
        self,
        scenario: &Scenario,
        resource: Option<ResourceId>,
        subject: &str,
        barrier: &EnhancedBarrier,
    ) -> NewStatement {
        make::enhanced(subject, barrier, &|value| self.value(scenario, resource, value))
    }
}

/// What a fix of an enhanced barrier may leave to be tidied: a barrier has to agree with its neighbours, and one that
/// was in error hid what followed it.
pub(super) fn is_follow_up(finding: &Finding) -> bool {
    is_solvable(finding) || finding.rule == rules::DISPUTED_SYNC_ACCESS
}
