//! Command allocators, which hold the memory of recorded lists.

use std::ops::Range;

use super::{Expr, Scenario, Variables};
use crate::finding::StatementId;
use crate::syntax::{Span, print};

#[derive(Clone, Copy, Debug)]
pub struct Allocator {
    pub span: Span,
    pub name: Span,
    pub count: u32,
}

/// `commands` or `commands@frame`.
#[derive(Clone, Copy, Debug)]
pub struct AllocatorChoice {
    pub span: Span,
    /// An index into `Scenario::allocators`.
    pub allocator: usize,
    /// Without one, a reset names all of a `count=`.
    pub instance: Option<Expr>,
}

impl Scenario {
    pub fn allocator_of(&self, statement: StatementId) -> Option<AllocatorChoice> {
        let found = self.allocator_choices.binary_search_by_key(&statement, |choice| choice.0);
        found.ok().map(|index| self.allocator_choices[index].1)
    }

    /// Which of its declaration's allocators it names this time round.
    pub fn allocator_instances(&self, choice: AllocatorChoice, variables: &Variables) -> Range<u32> {
        let count = self.allocators[choice.allocator].count;
        let Some(instance) = choice.instance else { return 0..count };
        let only = self.expressions.value(instance, variables).rem_euclid(count.into()) as u32;
        only..only + 1
    }

    pub fn allocator_name(&self, allocator: usize, instance: u32) -> String {
        let Allocator { name, count, .. } = self.allocators[allocator];
        let name = print::name(name.of(&self.text));
        if count > 1 { format!("{name}@{instance}") } else { name }
    }
}
