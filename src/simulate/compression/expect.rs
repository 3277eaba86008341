//! `expect R compression=`, `cleared_tiles=` and `passes=`.

use super::{Compression, Level};
use crate::d3d12::{Encodings, Passes};
use crate::finding::Finding;
use crate::scenario::Expected;
use crate::schedule::{Step, Use};
use crate::simulate::context::Context;
use crate::syntax::Key;

/// What some subresources hold between them.
#[derive(Default)]
struct Summary {
    encodings: Encodings,
    cleared_tiles: u64,
    /// The last barrier that named any of them, by its step, and what it ran on them.
    step: u32,
    passes: Passes,
}

impl Compression {
    pub(super) fn expect(&self, context: &mut Context<'_>, step: &Step<'_>, index: u32) {
        for claim in &context.scenario.expectations[index as usize].claims {
            let answer: fn(Summary) -> Expected = match claim.key {
                Key::Compression => |summary| Expected::Encodings(summary.encodings),
                Key::ClearedTiles => |summary| Expected::Tiles(summary.cleared_tiles),
                Key::Passes => |summary| Expected::Passes(summary.passes),
                _ => continue,
            };
            let answers = step.uses.iter().map(|used| answer(self.summary(context, used))).collect();
            context.judge((step.statement, step.number), claim, answers, &|fault, _| Finding::new(fault));
        }
    }

    fn summary(&self, context: &mut Context<'_>, used: &Use) -> Summary {
        let mut summary = Summary::default();
        let scenario = context.scenario;
        let Some(metadata) = self.metadata(scenario, used.resource) else { return summary };
        let Some(cells) = &self.cells[used.resource.index()] else { return summary };
        let declaration = &scenario[used.resource];
        for (level, slots) in context.slots(used).flat_map(|slots| Level::split(declaration, metadata, slots)) {
            for (slots, cell) in cells.runs(slots) {
                context.reporter.spend(1);
                summary.encodings |= cell.tiles.union();
                let cleared = cell.tiles.count(Encodings::FAST_CLEAR, level.tile_count());
                summary.cleared_tiles += cleared * slots.len() as u64 * u64::from(level.layers);
                let Some(barrier) = cell.last_barrier.filter(|barrier| barrier.step >= summary.step) else { continue };
                let earlier = if barrier.step == summary.step { summary.passes } else { Passes::empty() };
                (summary.step, summary.passes) = (barrier.step, earlier | barrier.passes);
            }
        }
        summary
    }
}
