//! The backing memory of work graphs, which has to be initialised after anything else has written it.

use rustc_hash::FxHashMap;

use crate::d3d12::Usage;
use crate::finding::rules::CommandFault::{BackingNeverInitialized, BackingOverwritten};
use crate::finding::{Finding, ResourceId};
use crate::schedule::Step;
use crate::simulate::context::Context;
use crate::simulate::mention::Mention;

enum Memory {
    Initialized,
    Overwritten(Mention),
}

#[derive(Default)]
pub(super) struct Backing(FxHashMap<ResourceId, Memory>);

impl Backing {
    /// After the fault, the memory is taken to have been initialised. So is that of a `resource`, from the start.
    pub fn step(&mut self, context: &mut Context<'_>, step: &Step<'_>) {
        let scenario = context.scenario;
        for used in step.uses.iter().filter(|used| step.writes(used)) {
            if !matches!(used.usage, Usage::Backing | Usage::BackingReset) {
                self.0.insert(used.resource, Memory::Overwritten(Mention::of(step, used)));
                continue;
            }
            let declaration = &scenario[used.resource];
            let finding = match self.0.insert(used.resource, Memory::Initialized) {
                _ if used.usage == Usage::BackingReset || scenario.is_damaged => continue,
                Some(Memory::Overwritten(write)) => write.blame(BackingOverwritten, "related/overwritten", scenario),
                None if declaration.is_described() => Finding::new(BackingNeverInitialized).declared(declaration.span),
                None | Some(Memory::Initialized) => continue,
            };
            context.fault(step, used, finding);
        }
    }
}
