//! `expect` lines about states and layouts.

use super::Status;
use super::context::Context;
use super::states::StateTracker;
use crate::d3d12::{BarrierLayout, BarrierValue, State};
use crate::finding::rules::InLayout;
use crate::finding::rules::LanguageFault::{InLegacyState, OtherLayout, OtherState};
use crate::finding::{Phrase, Subject};
use crate::scenario::{Claim, Declaration, Expected};
use crate::schedule::Step;
use crate::syntax::Key;

/// The state `COMMON` and the layout `COMMON` are one, and a promoted texture is in that layout. No other state has a
/// layout that a barrier could name, and no other layout a state.
fn answer(status: &Status, declaration: &Declaration, key: Key) -> Option<Expected> {
    let held = status.held();
    Some(match (status.enhanced, key == Key::Layout) {
        (_, true) if declaration.description.is_buffer() => Expected::Layout(BarrierLayout::Undefined),
        (Some(BarrierValue::Layout(layout)), wants_layout) if wants_layout || layout != BarrierLayout::Common => {
            Expected::Layout(layout)
        }
        (Some(_), _) if declaration.is_staging() || declaration.is_structure() => Expected::State(declaration.state?),
        (Some(_), _) => Expected::State(State::COMMON),
        (None, true) if held.is_promoted || held.state?.access.is_common() || declaration.description.is_loose() => {
            Expected::Layout(BarrierLayout::Common)
        }
        (None, _) => Expected::State(held.state?),
    })
}

#[inline(never)]
pub(super) fn check(states: &StateTracker, context: &mut Context<'_>, step: &Step<'_>, claim: &Claim) {
    let scenario = context.scenario;
    let (mut found, mut answers) = (Vec::new(), Vec::new());
    for used in step.uses {
        for (slots, status) in context.slots(used).flat_map(|slots| states.statuses(used.resource, slots)) {
            if let Some(answer) = answer(status, &scenario[used.resource], claim.key) {
                found.push((used.resource, slots, *status, answer.clone()));
                answers.push(answer);
            }
        }
    }
    context.reporter.spend(found.len());
    context.judge((step.statement, step.number), claim, answers, &|_, index| {
        let (resource, slots, status, answer) = &found[index];
        let (expected, why) = (claim.span, Phrase(status.phrase(scenario, *resource)));
        let fault = match *answer {
            Expected::Layout(layout) => {
                OtherLayout { expected, found: InLayout { actual: BarrierValue::Layout(layout), why } }
            }
            _ if claim.key == Key::Layout => InLegacyState { expected, found: status.found(scenario, *resource) },
            _ => OtherState { expected, found: status.found(scenario, *resource) },
        };
        let subresources = scenario[*resource].shape.boxes(slots.clone()).next().unwrap_or_default();
        status.blame(fault, scenario, *resource).about(Subject { resource: *resource, subresources })
    });
}
