//! The actions on a whole scenario, with a sentence on what each did.

use super::BUILDER;
use crate::finding::{Limits, Severity};
use crate::fix::{FIXES, Goal, settle};
use crate::scenario::{Command, Scenario};
use crate::syntax::Edit;
use crate::wording::{Piece, Sentence, Wording};

pub fn pursue(scenario: &Scenario, goal: Goal, limits: Limits) -> (Vec<Edit>, Sentence) {
    let settled = settle(&scenario.text, &[goal], limits);
    if let Some(refusal) = settled.refusal {
        return (Vec::new(), FIXES.of(scenario.locale).sentence(refusal, &[]));
    }
    let barriers = |scenario: &Scenario| {
        let lines = scenario.statement_ids().filter(|&id| scenario[id].command.is_barrier());
        lines.map(|id| scenario.operand_range(id).len().max(1) as u64).sum::<u64>()
    };
    let (old, new, report) = (barriers(scenario), barriers(&settled.checked.scenario), &settled.checked.report);
    let waits = |scenario: &Scenario| {
        scenario.statements.iter().filter(|statement| matches!(statement.command, Command::Wait(_))).count() as u64
    };
    let new_waits = waits(&settled.checked.scenario).saturating_sub(waits(scenario));
    let (catalogue, key) = match (goal, settled.edits.is_empty()) {
        (Goal::ConvertToEnhanced, true) => (&FIXES, "done/already-enhanced"),
        (Goal::ConvertToEnhanced, false) => (&FIXES, "done/converted"),
        (Goal::RemoveWaste, true) if report.has_errors() => (&BUILDER, "done/errors-first"),
        (Goal::RemoveWaste, true) => (&BUILDER, "done/no-waste"),
        (_, true) if settled.is_held_back => (&FIXES, "done/text-first"),
        (_, true) if report.has_errors() => (&BUILDER, "done/cannot"),
        (Goal::InsertBarriers, true) => (&BUILDER, "done/none-missing"),
        (_, true) => (&BUILDER, "done/nothing"),
        _ if new > old && new_waits > 0 => (&FIXES, "done/inserted-both"),
        _ if new_waits > 0 => (&FIXES, "done/inserted-waits"),
        _ if new > old => (&BUILDER, "done/inserted"),
        _ if new < old => (&BUILDER, "done/removed"),
        _ => (&BUILDER, "done/changed"),
    };
    let counts = [report.count(Severity::Error) as u64, report.count(Severity::Warning) as u64, 0];
    let left = Sentence(vec![Piece::Text(Wording::new(scenario).summary(counts))]);
    let changes =
        [("count", old.abs_diff(new).into()), ("waits", new_waits.into()), ("old", old.into()), ("new", new.into())];
    let done = Wording::new(scenario).using(catalogue).compound(key, &changes, &[("left", left)]);
    (
        settled.edits,
        if settled.is_complete { done } else { done.then(BUILDER.of(scenario.locale).sentence("done/limit", &[])) },
    )
}
