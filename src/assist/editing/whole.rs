//! The actions on a whole scenario, with a sentence on what each did.

use super::BUILDER;
use crate::finding::{Limits, Severity};
use crate::fix::{Goal, settle};
use crate::scenario::Scenario;
use crate::syntax::Edit;
use crate::wording::{Piece, Sentence, Wording};

pub fn pursue(scenario: &Scenario, goal: Goal, limits: Limits) -> (Vec<Edit>, Sentence) {
    let settled = settle(&scenario.text, &[goal], limits);
    let barriers = |scenario: &Scenario| {
        let lines = scenario.statement_ids().filter(|&id| scenario[id].command.is_barrier());
        lines.map(|id| scenario.operand_range(id).len().max(1) as u64).sum::<u64>()
    };
    let (old, new, report) = (barriers(scenario), barriers(&settled.checked.scenario), &settled.checked.report);
    let key = match (goal, settled.edits.is_empty()) {
        (Goal::RemoveWaste, true) if report.has_errors() => "done/errors-first",
        (Goal::RemoveWaste, true) => "done/no-waste",
        (_, true) if report.has_errors() => "done/cannot",
        (Goal::InsertBarriers, true) => "done/none-missing",
        (_, true) => "done/nothing",
        _ if new > old => "done/inserted",
        _ if new < old => "done/removed",
        _ => "done/changed",
    };
    let counts = [report.count(Severity::Error) as u64, report.count(Severity::Warning) as u64, 0];
    let left = Sentence(vec![Piece::Text(Wording::summary(counts))]);
    let words = Wording::new(scenario).using(&BUILDER);
    let done = words.compound(key, &[("count", old.abs_diff(new).into())], &[("left", left)]);
    (settled.edits, if settled.is_complete { done } else { done.then(words.sentence("done/limit", &[])) })
}
