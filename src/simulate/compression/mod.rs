//! Xbox One compression metadata, per subresource and per tile.

mod access;
mod barrier;
mod expect;
mod level;
mod record;
mod snapshot;
mod tiles;
mod write;

pub use level::{Cost, Level};
pub use record::{Action, Effort, Event, Ink, Record, Totals};
pub use snapshot::{Patch, Seen, Snapshot, Stroke};
pub use tiles::Rect;

use super::RangeMap;
use super::context::Context;
use super::states::StateTracker;
use crate::d3d12::{Metadata, Passes, Preserve, ResourceFlags, Slots};
use crate::finding::{Limit, ResourceId, StatementId};
use crate::scenario::{Command, Scenario};
use crate::schedule::{Step, Use};
use crate::validate::compression::metadata_of;
use tiles::Tiles;

/// What is known about one subresource.
#[derive(Clone, Default, PartialEq)]
struct Cell {
    tiles: Tiles,
    /// The tiles of the same scenario with no `PRESERVE` bits. Followed only for the record.
    tiles_without_bits: Tiles,
    /// No pass has followed the last fast clear, though draws may have covered it.
    awaits_eliminate: bool,
    /// The last barrier that named it.
    last_barrier: Option<Ran>,
    /// A barrier whose before state did not have these bits, so that encodings outlived it unknown to the driver.
    hidden: Option<(Ran, Preserve)>,
}

/// One run of a barrier on one subresource.
#[derive(Clone, Copy, PartialEq)]
struct Ran {
    statement: StatementId,
    step: u32,
    passes: Passes,
}

impl Ran {
    fn new(step: &Step<'_>, passes: Passes) -> Self {
        Self { statement: step.statement, step: step.number, passes }
    }
}

/// What a change to a cell adds to the record.
struct Outcome {
    action: Action,
    /// With the bits and without them, for one layer of one slice.
    efforts: [Effort; 2],
    work: usize,
}

pub(super) struct Compression {
    /// For each declaration. `None` if there is nothing to follow.
    metadata: Vec<Option<Metadata>>,
    /// For each resource, from its first use.
    cells: Vec<Option<RangeMap<Cell>>>,
    pub record: Option<Record>,
}

impl Compression {
    pub fn new(scenario: &Scenario, keeps_record: bool) -> Self {
        let followed = |declaration| {
            let metadata = metadata_of(scenario, declaration);
            let description = &declaration.description;
            let is_target = !description.is_buffer() && description.flags.intersects(ResourceFlags::TARGETS);
            (!metadata.encodings.is_empty() || (keeps_record && is_target)).then_some(metadata)
        };
        Self {
            metadata: scenario.declarations.iter().map(followed).collect(),
            cells: vec![None; scenario.resources.len()],
            record: keeps_record.then(Record::default),
        }
    }

    /// After the states have changed. `faulty` holds the resources whose use is already reported as an error.
    pub fn step(&mut self, context: &mut Context<'_>, step: &Step<'_>, states: &StateTracker, faulty: &[ResourceId]) {
        use Command::*;
        match *step.command {
            Work(work) => {
                self.access(context, step, states, faulty);
                step.uses.iter().for_each(|used| self.write(context, step, used, work, states));
            }
            Present | Cpu(_) => self.access(context, step, states, faulty),
            Expect(index) => self.expect(context, step, index),
            // A transition comes through `transition`, and the others leave the tiles alone.
            Barrier(_) | UavBarrier | AliasBarrier | Enhanced(..) => {}
            Signal(_) | Wait(_) | Release | ResetAllocator | Gds(_) => {}
            Execute { .. } | Repeat { .. } | For { .. } | Batch | Pass { .. } | End { .. } | List => {}
        }
    }

    #[inline]
    fn metadata(&self, scenario: &Scenario, resource: ResourceId) -> Option<Metadata> {
        self.metadata[scenario.resources[resource.index()].index()]
    }

    /// Lets `change` alter each run of equal subresources within `slots`, and records what it did.
    fn update(
        &mut self,
        context: &mut Context<'_>,
        (step, used): (&Step<'_>, &Use),
        slots: Slots,
        change: &mut dyn FnMut(&Level, Slots, &mut Cell) -> Option<Outcome>,
    ) {
        const WORK_PER_EVENT: usize = 16;
        let Some(metadata) = self.metadata(context.scenario, used.resource) else { return };
        let declaration = &context.scenario[used.resource];
        let shape = declaration.shape;
        let cells =
            self.cells[used.resource.index()].get_or_insert_with(|| RangeMap::new(shape.count(), Cell::default()));
        let (mut work, mut is_past_limit) = (0, false);
        for (level, slots) in Level::split(declaration, metadata, slots) {
            let visits = cells.update(slots, |slots, cell| {
                let first = shape.at_slot(slots.start).slice;
                let slices = first..first + slots.len() as u32;
                let Some(outcome) = change(&level, slots, cell) else { return };
                work += outcome.work;
                is_past_limit |= outcome.work > 0 && cell.tiles.is_past_limit();
                let Some(record) = &mut self.record else { return };
                work += WORK_PER_EVENT;
                let [effort, without_bits] =
                    outcome.efforts.map(|effort| effort.times(slices.len() as u64 * u64::from(level.layers)));
                record.events.push(Event {
                    step: step.number,
                    resource: used.resource,
                    subresources: level.subresources(slices),
                    action: outcome.action,
                    effort,
                    without_bits,
                    leaves_plain: cell.tiles.union().is_empty(),
                });
            });
            work += visits;
        }
        context.reporter.spend(work);
        if is_past_limit {
            context.reporter.stop_at(Limit::Rectangles, step.span);
        }
    }
}
