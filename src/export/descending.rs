//! The ranges that run backwards in some round of a loop, such as `mip=m..0`. A C++ loop must put their ends in order.

use rustc_hash::FxHashSet;

use crate::finding::{Limits, Reporter};
use crate::scenario::{Scenario, Selector};
use crate::schedule::{self, Machine, Step};

struct Search<'a> {
    scenario: &'a Scenario,
    found: FxHashSet<u32>,
}

/// By their index in `Scenario::selections`.
pub fn selections(scenario: &Scenario) -> FxHashSet<u32> {
    let mut search = Search { scenario, found: FxHashSet::default() };
    if !scenario.selections.is_empty() {
        let mut reporter = Reporter::new(Limits { findings: usize::MAX, ..Limits::COMMAND_LINE });
        schedule::run(scenario, &mut reporter, &mut search);
    }
    search.found
}

impl Machine for Search<'_> {
    fn run(&mut self, step: &Step<'_>, _: &mut Reporter) {
        let value = |expr| self.scenario.expressions.value(expr, &step.scope.variables);
        for used in step.uses {
            if let Selector::Computed(index) = self.scenario[used.operand].selector {
                let mut ranges = self.scenario.selections[index as usize].axes.into_iter().flatten();
                if ranges.any(|(first, last)| value(first) > value(last)) {
                    self.found.insert(index);
                }
            }
        }
    }
}
