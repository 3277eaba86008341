//! Works out the transitions that resources need, and where to write them.
//!
//! The states of one declaration depend on no other, so each is solved alone:
//!
//! 1. `use_log` notes which state each use wants. A read wants the reads that follow it too.
//! 2. `replay` runs through the uses, with promotion and decay, and `adjacent` plans a barrier right before each one
//!    whose need is not met.
//! 3. `relocate` moves what such a barrier cannot do to another place: a state that its queue does not know, or a
//!    before state that differs from one round of a loop to the next. Then the replay starts again.
//! 4. `write` turns the plan into lines. A barrier that still finds several before states is written `R -> AFTER`.

mod adjacent;
mod plan;
mod relocate;
mod replay;
mod use_log;
mod write;

use super::barriers::Line;
use super::{Rewrite, Survey};
use crate::d3d12::States;
use crate::finding::DeclarationId;
use plan::Plan;
use replay::Replay;
use use_log::UseLog;

/// Each move crosses one level of nesting, so this is rarely reached.
const MOST_ROUNDS: usize = 16;

pub(super) struct Summary {
    /// The lines that it wrote, and how many of the user's transitions they replace.
    pub inserted: Vec<Line>,
    pub changed: usize,
}

/// Inserts the missing transitions of these declarations, and corrects the ones that are there.
pub(super) fn solve(survey: &Survey<'_>, declarations: &[DeclarationId], rewrite: &mut Rewrite<'_>) -> Summary {
    let mut script = write::Script::new(survey);
    let mut work_left = survey.limits.work;
    for &id in declarations {
        let declaration = &survey.scenario[id];
        let is_structure =
            declaration.state.is_some_and(|state| state.access == States::RAYTRACING_ACCELERATION_STRUCTURE);
        if declaration.is_staging() || is_structure {
            continue;
        }
        let log = UseLog::new(survey, id);
        if let Some(plan) = make_plan(&log, &mut work_left) {
            script.add(&log, &plan);
        }
    }
    script.write(rewrite)
}

/// `None` if the work runs out.
fn make_plan(log: &UseLog<'_>, work_left: &mut usize) -> Option<Plan> {
    let mut plan = Plan::default();
    for round in 1..=MOST_ROUNDS {
        plan.forget_adjacent();
        let mut replay = Replay::run(log, &mut plan, work_left)?;
        for _ in 0..MOST_ROUNDS {
            if replay.is_stable {
                break;
            }
            replay = Replay::run(log, &mut plan, work_left)?;
        }
        if round == MOST_ROUNDS || !relocate::relocate(log, &mut plan, &replay.transitions) {
            break;
        }
    }
    Some(plan)
}
