//! What each acceleration structure was built with, and whether its bottom levels have changed since.

use rustc_hash::FxHashMap;

use crate::d3d12::{BuildFlags, Usage};
use crate::finding::rules::CommandFault::*;
use crate::finding::{Finding, ResourceId};
use crate::scenario::{Work, WorkKind};
use crate::schedule::{Step, Use};
use crate::simulate::context::Context;
use crate::simulate::mention::Mention;

/// A copy has that of its source.
#[derive(Clone, Copy)]
struct Build {
    command: Mention,
    flags: BuildFlags,
    /// It knows its bottom levels as they were at this step.
    fresh_at: u32,
}

#[derive(Default)]
pub(super) struct Structures {
    /// A structure whose build the scenario does not show has none, and passes every rule.
    builds: FxHashMap<ResourceId, Build>,
    last_writes: FxHashMap<ResourceId, Mention>,
}

impl Structures {
    pub fn work(&mut self, context: &mut Context<'_>, step: &Step<'_>, work: Work, stale: &mut Vec<Use>) {
        if work.kind.runs_shaders() {
            // The schedule lists the bottom levels of each top level together, under the operand of that one.
            let traced = &step.uses[step.uses.partition_point(|used| used.usage != Usage::BottomLevel)..];
            for bottoms in traced.chunk_by(|one, next| one.operand == next.operand) {
                context.reporter.spend(step.uses.len() / 8);
                if let Some(top) = step.uses.iter().find(|used| used.operand == bottoms[0].operand) {
                    self.trace(context, step, top, bottoms, stale);
                }
            }
        } else if matches!(work.kind, WorkKind::BuildAs | WorkKind::CopyAs) {
            self.write(context, step, work);
        }
    }

    /// After the fault, the top level is taken to have been rebuilt.
    fn trace(&mut self, context: &mut Context<'_>, step: &Step<'_>, top: &Use, bottoms: &[Use], stale: &mut Vec<Use>) {
        let (scenario, Some(build)) = (context.scenario, self.builds.get_mut(&top.resource)) else { return };
        let writes = bottoms.iter().filter_map(|bottom| Some((bottom, self.last_writes.get(&bottom.resource)?)));
        let later = writes.filter(|(_, write)| write.step > build.fresh_at).inspect(|(bottom, _)| stale.push(**bottom));
        if let Some((_, write)) = later.max_by_key(|(_, write)| write.step) {
            let finding = write.blame(StaleTopLevel(write.resource), "related/rebuilt", scenario);
            let Mention { statement, step: built_at, .. } = build.command;
            context.fault(step, top, finding.because("related/built", scenario[statement].span, Some(built_at)));
            build.fresh_at = step.number;
        }
    }

    fn write(&mut self, context: &mut Context<'_>, step: &Step<'_>, work: Work) {
        let flags = context.scenario.effects_of(work).build_flags;
        let is_source = |used: &&Use| match work.kind == WorkKind::CopyAs {
            true => used.usage.reads_structure(),
            false => used.usage == Usage::UpdateSource,
        };
        let source = step.uses.iter().find(is_source).and_then(|used| Some((used, *self.builds.get(&used.resource)?)));
        if let Some((used, build)) = source
            && let Some(finding) = check_source(context, used.usage, &build, flags)
        {
            context.fault(step, used, finding);
        }
        for used in step.uses.iter().filter(|used| used.usage == Usage::StructureBuild) {
            let command = Mention::of(step, used);
            self.last_writes.insert(used.resource, command);
            match source {
                _ if work.kind == WorkKind::BuildAs => {
                    self.builds.insert(used.resource, Build { command, flags, fresh_at: step.number })
                }
                Some((_, build)) => self.builds.insert(used.resource, build),
                None => self.builds.remove(&used.resource),
            };
        }
    }
}

/// `asked` are the flags of an update.
fn check_source(context: &Context<'_>, usage: Usage, source: &Build, asked: BuildFlags) -> Option<Finding> {
    let (lacking, update, compaction) = (!source.flags, BuildFlags::ALLOW_UPDATE, BuildFlags::ALLOW_COMPACTION);
    let fault = match usage {
        _ if context.scenario.is_damaged => return None,
        Usage::UpdateSource if lacking.contains(update) => NotUpdatable(update),
        Usage::UpdateSource if (lacking & asked).contains(compaction) => UpdateAddsFlag(compaction),
        Usage::CompactSource if lacking.contains(compaction) => NotCompactable(compaction),
        _ => return None,
    };
    Some(source.command.blame(fault, "related/built", context.scenario))
}
