//! The passes that a transition runs.

use super::{Action, Compression, Effort, Level, Outcome, Ran, Tiles};
use crate::d3d12::{Client, Encodings, Metadata, Passes, Preserve, QueueKind, State, States};
use crate::finding::rules::compression::{CompressionFault::*, *};
use crate::finding::{Finding, Focus, Phrase, Severity};
use crate::scenario::{Before, Command, Half};
use crate::schedule::{Step, Use};
use crate::simulate::context::Context;
use crate::simulate::states::Applied;
use crate::validate::compression::{contradicted, metadata_of};

impl Compression {
    /// One resource of a barrier.
    pub fn transition(&mut self, context: &mut Context<'_>, step: &Step<'_>, used: &Use, applied: &[Applied]) {
        applied.iter().for_each(|applied| check_before_bits(context, step, used, applied));
        let Some(metadata) = self.metadata(context.scenario, used.resource) else { return };
        if applied.is_empty() || matches!(step.command, Command::Barrier(barrier) if barrier.before == Before::Tracked)
        {
            // It names these subresources even where it leaves them alone.
            for slots in context.slots(used) {
                self.update(context, (step, used), slots, &mut |_, _, cell| {
                    if cell.last_barrier.is_none_or(|last| last.step != step.number) {
                        cell.last_barrier = Some(Ran::new(step, Passes::empty()));
                    }
                    None
                });
            }
        }
        for applied in applied {
            let passes = self.run_passes(context, step, used, applied);
            let Some(after) = applied.after.filter(|_| !passes.is_empty() && !applied.is_faulty) else { continue };
            if step.queue != Some(QueueKind::Direct) {
                context.fault(step, used, Finding::new(PassOffDirectQueue(passes)));
            } else if context.scenario[used.resource].is_described()
                && context.reporter.wants(SKIPPABLE_PASS)
                && let Some(finding) = skippable(metadata, passes, after)
            {
                context.fault(step, used, finding);
            }
        }
    }

    fn run_passes(&mut self, context: &mut Context<'_>, step: &Step<'_>, used: &Use, applied: &Applied) -> Passes {
        let is_postponed = applied.half == Half::Begin && !applied.is_faulty;
        let after = applied.after.filter(|_| !is_postponed);
        let before = applied.written.or(applied.actual.state);
        // After a fault, the tiles are taken to be as the after state needs them, so that no later line is blamed.
        let recovers = applied.is_faulty
            || applied.actual.state.zip(before).is_none_or(|(actual, before)| {
                (actual.access != before.access && !actual.access.is_common())
                    || !contradicted(actual.preserve, context.scenario[used.resource].description.surface()).is_empty()
            });
        let (keeps_record, mut all_passes) = (self.record.is_some(), Passes::empty());
        self.update(context, (step, used), applied.slots.clone(), &mut |level, _, cell| {
            let metadata = level.metadata;
            let plan = |bits: Preserve| {
                let masked = |state: State| State { preserve: state.preserve & bits, ..state };
                let Some(after) = after.map(masked) else { return (Passes::empty(), Encodings::empty()) };
                let passes = before.map_or(Passes::empty(), |before| metadata.passes(masked(before), after));
                (passes, if recovers { metadata.encodings - metadata.kept(after) } else { metadata.removed_by(passes) })
            };
            let (passes, removed) = plan(Preserve::all());
            let (effort, mut work) = run(level, &mut cell.tiles, (passes, removed), keeps_record);
            let mut efforts = [effort; 2];
            if keeps_record {
                let (effort, more) = run(level, &mut cell.tiles_without_bits, plan(Preserve::empty()), true);
                (efforts[1], work) = (effort, work + more);
            }
            all_passes |= passes;
            cell.last_barrier = Some(Ran::new(step, passes));
            cell.awaits_eliminate &= !removed.contains(Encodings::FAST_CLEAR);
            if let Some(after) = after {
                let is_stranded = !metadata.kept(after).contains(cell.tiles.union());
                let own = (Ran::new(step, passes), applied.actual.state.unwrap_or_default().preserve);
                cell.hidden = is_stranded.then(|| cell.hidden.unwrap_or(own));
            }
            Some(Outcome { action: Action::Barrier { removed }, efforts, work })
        });
        all_passes
    }
}

fn run(level: &Level, tiles: &mut Tiles, (passes, removed): (Passes, Encodings), is_costed: bool) -> (Effort, usize) {
    let mut effort = Effort { passes, ..Effort::default() };
    if is_costed {
        let count = |encodings| tiles.count(encodings, level.tile_count());
        effort.tiles = count(level.metadata.removed_by(passes));
        for pass in passes.iter() {
            let own = level.metadata.removed_by(pass);
            effort.cost += level.pass_cost(pass, count(own), count(own & Encodings::FAST_CLEAR));
        }
    }
    (effort, if removed.is_empty() { 0 } else { tiles.remove(&level.pixels().tiles(), removed) })
}

/// The driver sees only the barrier, so its before state has to repeat the bits, and a second half those of the first.
fn check_before_bits(context: &mut Context<'_>, step: &Step<'_>, used: &Use, applied: &Applied) {
    let (Some(before), Some(after), Some(actual)) = (applied.written, applied.after, applied.actual.state) else {
        return;
    };
    let split = applied.actual.split;
    let meant = (State { preserve: actual.preserve, ..before }, split.map_or(after, |split| split.after));
    if meant == (before, after) || applied.is_faulty || (applied.half == Half::End && split.is_none()) {
        return;
    }
    let scenario = context.scenario;
    let declaration = &scenario[used.resource];
    let metadata = metadata_of(scenario, declaration);
    if [before, actual].iter().any(|state| !contradicted(state.preserve, metadata.surface).is_empty()) {
        return;
    }
    let planes = [applied.slots.start, applied.slots.end - 1].map(|slot| declaration.shape.at_slot(slot).plane);
    let passes = |(before, after)| planes.iter().map(|&plane| metadata.on_plane(plane).passes(before, after)).collect();
    let (run, due): (Passes, Passes) = (passes((before, after)), passes(meant));
    let (effect, severity) = match (due - run, run - due) {
        _ if run == due => ("effect/same-passes", Severity::Advice),
        (skipped, _) if !skipped.is_empty() => ("effect/skips-passes", Severity::Warning),
        _ => ("effect/adds-passes", Severity::Warning),
    };
    let passes = if (due - run).is_empty() { run - due } else { due - run };
    let consequence = Consequence { effect: Phrase(effect), passes };
    let finding = match split {
        Some(split) => {
            let (focus, written, begun) =
                if meant.0 == before { (Focus::After, after, meant.1) } else { (Focus::Before, before, meant.0) };
            let finding = Finding::new(StaleBitsInSplit { written, actual: begun, consequence }).focus(focus);
            finding.because("related/split-begun", scenario[split.begun.statement].span, Some(split.begun.step))
        }
        None => {
            let fault =
                StaleBits { written: before, found: applied.actual.found(scenario, used.resource), consequence };
            applied.actual.blame(fault, scenario, used.resource).focus(Focus::Before)
        }
    };
    // The reporter keeps the first finding of a line, so a harmless first frame must not hide a harmful second one.
    let finding = if severity == Severity::Advice { finding.focus(Focus::Statement) } else { finding };
    context.fault_in(step, used, applied.slots.clone(), finding.severity(severity));
}

/// A decompression ahead of a state in which only the texture unit and the depth block read, and both could do
/// without it.
fn skippable(metadata: Metadata, passes: Passes, after: State) -> Option<Finding> {
    let readers = States::SHADER_RESOURCE | States::DEPTH_READ;
    if !metadata.is_texture_compatible
        || !after.access.intersects(States::SHADER_RESOURCE)
        || !readers.contains(after.access)
    {
        return None;
    }
    let passes = passes - Passes::FAST_CLEAR_ELIMINATE;
    let readable = metadata.removed_by(passes) & metadata.understood_by(Client::TextureUnit);
    (!readable.is_empty() && metadata.encodings.expanded_by(after.preserve).is_empty()).then(|| {
        Finding::new(SkippablePass { passes, bits: readable.keeping_bits() - after.preserve }).focus(Focus::After)
    })
}
