use rustc_hash::{FxHashMap, FxHashSet};

use crate::finding::{QueueId, StatementId};
use crate::scenario::Scenario;
use crate::syntax::print;

/// The names of new fences. Fixes that signal at the same place share one, and no others do.
#[derive(Default)]
pub(super) struct FenceNames {
    by_place: FxHashMap<(StatementId, QueueId), String>,
    taken: FxHashSet<String>,
    next_number: u32,
}

impl FenceNames {
    pub fn get(&mut self, scenario: &Scenario, after: StatementId, queue: QueueId) -> String {
        if self.by_place.is_empty() {
            self.taken = scenario.fences.iter().map(|name| name.of(&scenario.text).into()).collect();
        }
        let name = self.by_place.entry((after, queue)).or_insert_with(|| {
            let stem = [scenario.queue_name(queue).trim_matches('"'), "_done"].concat();
            let mut name = stem.clone();
            while !self.taken.insert(name.clone()) {
                self.next_number += 1;
                name = format!("{stem}_{}", self.next_number + 1);
            }
            name
        });
        print::name(name)
    }
}
