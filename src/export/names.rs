//! C++ identifiers for the names of a scenario, which can be any text.

use rustc_hash::FxHashMap;

use crate::scenario::Scenario;
use crate::syntax::Span;

/// In the order of the scenario's own tables.
pub struct Names {
    pub declarations: Vec<String>,
    pub heaps: Vec<String>,
    pub queues: Vec<String>,
    pub fences: Vec<String>,
    pub allocators: Vec<String>,
}

pub fn identifier(name: &str) -> String {
    let words = name.split(|letter: char| !letter.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join("_")
}

impl Names {
    pub fn new(scenario: &Scenario) -> Self {
        let mut taken: FxHashMap<String, u32> = FxHashMap::default();
        // The prefix keeps them apart from keywords, macros and our own variables.
        let mut member = |name: &str, suffix: &str| {
            let name = identifier(name);
            let wanted = format!("m_{}{suffix}", if name.is_empty() { "item" } else { &name });
            let mut name = wanted.clone();
            while taken.contains_key(&name) {
                let count = taken.entry(wanted.clone()).or_default();
                *count += 1;
                name = format!("{wanted}_{}", *count + 1);
            }
            taken.insert(name.clone(), 0);
            name
        };
        let text = |span: Span| span.of(&scenario.text);
        Self {
            declarations: scenario.declarations.iter().map(|declaration| member(text(declaration.name), "")).collect(),
            heaps: scenario.heaps.iter().map(|heap| member(text(heap.name), "")).collect(),
            queues: scenario.queues.iter().map(|queue| member(&queue.name, "Queue")).collect(),
            fences: scenario.fences.iter().map(|&fence| member(text(fence), "Fence")).collect(),
            allocators: scenario.allocators.iter().map(|allocator| member(text(allocator.name), "Allocator")).collect(),
        }
    }
}
