//! The checks that need no history. Each family is a function from a description to findings, so Compose and the
//! simulator give the same answers.

pub mod barrier;
pub mod command;
pub mod compression;
pub mod creation;
pub mod gds;
mod overlap;
mod part;
pub mod states;
pub mod targets;
pub mod transfer;
pub mod views;
mod waste;

pub use overlap::{Extent, extents_by_heap};
pub use part::Part;

use crate::d3d12::Target;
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
        for finding in findings {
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
    for pair in scenario.statements.windows(2) {
        if pair[0].command == Command::Batch && matches!(pair[1].command, Command::End { .. }) {
            reporter.report(Finding::new(EmptyBatch).on(pair[0].span));
        }
    }
}
