//! The checks that need no history. Each family is a function from a description to findings, so Compose and the
//! simulator give the same answers.

pub mod barrier;
pub mod command;
pub mod compression;
pub mod creation;
pub mod enhanced;
pub mod feedback;
pub mod gds;
mod overlap;
mod part;
pub mod render_pass;
pub mod states;
pub mod targets;
pub mod transfer;
pub mod video;
pub mod views;
mod waste;

pub use overlap::{Extent, extents_by_heap};
pub use part::Part;

use crate::d3d12::Target;
use crate::finding::rules::LanguageFault::MixedBatch;
use crate::finding::rules::StateFault::EmptyBatch;
use crate::finding::{Finding, Reporter};
use crate::scenario::{Command, Kind, Scenario};
use crate::syntax::Keyword;
use creation::Creation;

/// Checks the declarations, and what the statements show without being run.
pub fn check(scenario: &Scenario, reporter: &mut Reporter) {
    for heap in scenario.heaps.iter().filter(|heap| !heap.is_damaged) {
        for finding in creation::check_heap(&heap.description, &scenario.device) {
            reporter.report(finding.on(heap.span));
        }
    }
    for declaration in scenario.declarations.iter().filter(|declaration| !declaration.is_damaged) {
        let findings = match declaration.kind {
            Kind::Existing { .. } => {
                Vec::from_iter(declaration.state.and_then(|state| states::check_value(state.access, scenario.target)))
            }
            _ => Creation::of(scenario, declaration).check(),
        };
        for finding in findings.into_iter().chain(enhanced::check_initial_layout(scenario, declaration)) {
            reporter.report(finding.on(declaration.span).about(declaration.name));
        }
        if !reporter.may_continue(declaration.span) {
            return;
        }
    }
    overlap::check_structures(scenario, reporter);
    if scenario.has(Keyword::Batch) && !scenario.is_damaged {
        check_batches(scenario, reporter);
    }
    if scenario.target == Target::XboxOne {
        compression::check(scenario, reporter);
        gds::check(scenario, reporter);
    }
    if !scenario.is_damaged {
        waste::check(scenario, reporter);
    }
}

fn check_batches(scenario: &Scenario, reporter: &mut Reporter) {
    for batch in scenario.statement_ids().filter(|&id| scenario[id].command == Command::Batch) {
        if scenario.body(batch).next().is_none() {
            reporter.report(Finding::new(EmptyBatch).on(scenario[batch].span));
        }
        let mut barriers = scenario.body(batch).map(|id| &scenario[id]).filter(|line| line.command.is_barrier());
        if let Some(first) = barriers.next()
            && let Some(other) = barriers.find(|other| other.command.is_enhanced() != first.command.is_enhanced())
        {
            reporter.report(Finding::new(MixedBatch).on(other.span).because("related/other-kind", first.span, None));
        }
    }
}
