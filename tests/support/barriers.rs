//! The transitions of a scenario, for comparing one with another.

use barrier_lab::internals::finding::Limits;
use barrier_lab::internals::scenario::{Barrier, Before, Command, Half};
use barrier_lab::internals::simulate::analyze;

/// For each written transition as it runs: the index of its first subresource, its two states, and its half.
pub fn transitions(text: &str) -> Vec<(u32, [u32; 2], Half)> {
    let analysis = analyze(text, Limits::COMMAND_LINE);
    let (scenario, mut found) = (&analysis.scenario, Vec::new());
    for (number, step) in analysis.trace.steps() {
        if let Command::Barrier(Barrier { before: Before::Written(before), after, half }) =
            scenario[step.statement].command
        {
            let uses = analysis.trace.uses(number).iter();
            found.extend(uses.map(|used| {
                (scenario[used.resource].shape.index_of(used.subresources.first), [before, after.unwrap()], half)
            }));
        }
    }
    found
}
