//! The contents that a render pass has dropped, until something writes them again.

use rustc_hash::FxHashMap;

use crate::d3d12::Usage;
use crate::finding::ResourceId;
use crate::finding::rules::CommandFault::DroppedContentsRead;
use crate::schedule::Step;
use crate::simulate::RangeMap;
use crate::simulate::context::Context;
use crate::simulate::mention::Mention;

#[derive(Default)]
pub(super) struct Dropped(FxHashMap<ResourceId, RangeMap<Option<Mention>>>);

impl Dropped {
    /// Only the first read is reported.
    pub fn step(&mut self, context: &mut Context<'_>, step: &Step<'_>) {
        let scenario = context.scenario;
        for used in step.uses {
            let (is_read, left) = match scenario[used.operand].usage {
                Usage::PassDrop => (false, Some(Mention::of(step, used))),
                Usage::PassResolve => (true, None),
                // Binding a target gives it no contents, and a discard leaves them as undefined as they were.
                Usage::RenderTarget | Usage::DepthWrite if step.command.is_render_pass() => continue,
                Usage::Discard | Usage::PassDiscard | Usage::Named | Usage::AliasBefore | Usage::AliasAfter => continue,
                _ => (!step.writes(used), None),
            };
            if left.is_some() {
                self.0
                    .entry(used.resource)
                    .or_insert_with(|| RangeMap::new(scenario[used.resource].shape.count(), None));
            }
            let Some(contents) = self.0.get_mut(&used.resource) else { continue };
            let mut undefined = None;
            for slots in context.slots(used) {
                let work = contents.update(slots, |slots, drop| {
                    undefined = undefined.take().or(std::mem::replace(drop, left).map(|drop| (slots, drop)));
                });
                context.reporter.spend(work);
            }
            if let Some((slots, drop)) = undefined.filter(|_| is_read) {
                context.fault_in(step, used, slots, drop.blame(DroppedContentsRead, "related/dropped", scenario));
            }
        }
    }
}
