//! The work that a render pass cannot hold.

use crate::finding::rules::CommandFault::{self, CommandInPass, DrawWithOwnTargets, NestedPass};
use crate::finding::{Finding, StatementId};
use crate::scenario::{Scenario, WorkKind};

/// A finding whose cause is the pass.
pub fn blame(scenario: &Scenario, pass: StatementId, fault: CommandFault) -> Finding {
    Finding::new(fault).because("related/render-pass", scenario[pass].span, None)
}

#[inline(never)]
pub fn check_work(scenario: &Scenario, pass: StatementId, statement: StatementId, kind: WorkKind) -> Option<Finding> {
    if kind == WorkKind::RenderPass {
        return (statement != pass).then(|| blame(scenario, pass, NestedPass));
    }
    if !kind.suits_render_pass() {
        return Some(blame(scenario, pass, CommandInPass(kind.keyword())));
    }
    let target = scenario.operands_of(statement).iter().find(|operand| operand.usage.is_target())?;
    Some(blame(scenario, pass, DrawWithOwnTargets).at(target.span))
}
