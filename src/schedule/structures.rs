//! Rays that are traced through a top-level acceleration structure also read the bottom levels that it points at.

use rustc_hash::FxHashMap;

use super::Use;
use crate::d3d12::{QueueKind, Usage};
use crate::finding::{Reporter, ResourceId};
use crate::scenario::{Scenario, WorkKind};
use crate::syntax::Keyword;

#[derive(Default)]
pub(super) struct BottomLevels {
    /// What the last build of each structure read under `as=`.
    of: FxHashMap<ResourceId, Vec<Use>>,
    /// The uses of the running step.
    uses: Vec<Use>,
}

impl BottomLevels {
    /// `None` where nothing is built.
    pub fn new(scenario: &Scenario) -> Option<Self> {
        scenario.has(Keyword::BuildAs).then(Self::default)
    }

    /// Notes what a build or a copy points at, and returns the uses of a command with the bottom levels that it traces.
    #[inline(never)]
    pub fn follow<'u>(
        &'u mut self,
        command: WorkKind,
        queue: Option<QueueKind>,
        uses: &'u [Use],
        reporter: &mut Reporter,
    ) -> &'u [Use] {
        let mut read = uses.iter().filter(|used| matches!(used.usage, Usage::StructureRead | Usage::CompactSource));
        if command.runs_shaders() && read.clone().next().is_some() {
            self.uses.clear();
            self.uses.extend(uses);
            for top in read {
                let bottoms = self.of.get(&top.resource).map_or(&[][..], Vec::as_slice);
                let reached = |bottom: &Use| Use { operand: top.operand, usage: Usage::BottomLevel, ..*bottom };
                self.uses.extend(bottoms.iter().filter(|bottom| bottom.resource != top.resource).map(reached));
                reporter.spend(2 * bottoms.len());
                if reporter.is_over_budget() {
                    break;
                }
            }
            return &self.uses;
        }
        if matches!(command, WorkKind::BuildAs | WorkKind::CopyAs)
            && queue.is_some_and(|queue| command.queues().contains(&queue))
        {
            let bottoms: Vec<Use> = match command == WorkKind::CopyAs {
                true => read.next().and_then(|source| self.of.get(&source.resource)).cloned().unwrap_or_default(),
                false => read.copied().collect(),
            };
            for written in uses.iter().filter(|used| used.usage == Usage::StructureBuild) {
                reporter.spend(bottoms.len());
                if reporter.is_over_budget() {
                    break;
                }
                self.of.insert(written.resource, bottoms.clone());
            }
        }
        uses
    }
}
