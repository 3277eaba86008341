//! Whether each client understands the tiles that it touches.

use super::{Action, Cell, Compression, Effort, Outcome};
use crate::d3d12::{Client, Encodings, Metadata, QueueKind, Slots, State, Usage};
use crate::finding::rules::compression::{CompressionFault::*, *};
use crate::finding::{Finding, Phrase, ResourceId};
use crate::scenario::{Command, Scenario};
use crate::schedule::{Step, Use};
use crate::simulate::Status;
use crate::simulate::context::Context;
use crate::simulate::states::StateTracker;
use crate::validate::command::Need;
use crate::validate::compression::{contradicted, metadata_of};

/// What one use found that it cannot read.
struct Garbage {
    slots: Slots,
    status: Status,
    cell: Cell,
    encodings: Encodings,
    tiles: u64,
}

impl Compression {
    pub(super) fn access(
        &mut self,
        context: &mut Context<'_>,
        step: &Step<'_>,
        states: &StateTracker,
        faulty: &[ResourceId],
    ) {
        let mut blamed = Vec::new();
        for used in step.uses {
            if matches!(used.usage, Usage::Cmask | Usage::Htile) && !faulty.contains(&used.resource) {
                read_raw(context, step, used, states);
            }
            let Some(metadata) = self.metadata(context.scenario, used.resource) else { continue };
            context.reporter.spend((faulty.len() + blamed.len() + step.uses.len()) / 16);
            if !context.reporter.may_continue(step.span) {
                return;
            }
            let is_faulty = faulty.contains(&used.resource);
            if is_faulty && step.queue == Some(QueueKind::Copy) {
                self.arrive_in_common(context, step, used, states);
            }
            let Some((slots, finding)) = self.touch(context, step, used, metadata, states) else { continue };
            if !is_faulty && !blamed.contains(&used.resource) {
                if finding.is_error() {
                    blamed.push(used.resource);
                }
                context.fault_in(step, used, slots, finding);
            }
        }
    }

    /// A texture that reached a copy queue in another state is taken to have had its barrier to `COMMON`.
    fn arrive_in_common(&mut self, context: &mut Context<'_>, step: &Step<'_>, used: &Use, states: &StateTracker) {
        for (slots, status) in context.slots(used).flat_map(|slots| states.statuses(used.resource, slots)) {
            self.update(context, (step, used), slots, &mut |level, _, cell| {
                let removed = level.metadata.encodings - level.metadata.kept(status.state?);
                let all = level.pixels().tiles();
                let work = cell.tiles.remove(&all, removed) + cell.tiles_without_bits.remove(&all, removed);
                cell.awaits_eliminate &= !removed.contains(Encodings::FAST_CLEAR);
                Some(Outcome { action: Action::Barrier { removed }, efforts: [Effort::default(); 2], work })
            });
        }
    }

    fn touch(
        &mut self,
        context: &mut Context<'_>,
        step: &Step<'_>,
        used: &Use,
        metadata: Metadata,
        states: &StateTracker,
    ) -> Option<(Slots, Finding)> {
        let scenario = context.scenario;
        let client = Client::of(used.usage, step.queue)?;
        // Targets understand all their own encodings, and their writes are recorded apart.
        if matches!(used.usage, Usage::RenderTarget | Usage::DepthWrite) {
            return None;
        }
        let shape = scenario[used.resource].shape;
        let decodes_cmask = |slots: &Slots| {
            let covers =
                |raw: &Use| shape.boxes(slots.clone()).all(|part| raw.subresources.intersection(part) == Some(part));
            let is_raw = |raw: &&Use| raw.usage == Usage::Cmask && raw.resource == used.resource;
            !metadata.has(Encodings::DCC) && step.uses.iter().filter(is_raw).any(covers)
        };
        let (mut garbage, mut hidden_clear) = (None::<Garbage>, None);
        for (slots, status) in context.slots(used).flat_map(|slots| states.statuses(used.resource, slots)) {
            let is_judged = is_rightly_used(scenario, step, used, status, metadata);
            self.update(context, (step, used), slots, &mut |level, slots, cell| {
                let mut understood = metadata.understood_by(client);
                if cell.awaits_eliminate && decodes_cmask(&slots) {
                    understood |= Encodings::FAST_CLEAR;
                }
                let encodings = cell.tiles.union() - understood;
                let garbled =
                    cell.tiles.count(encodings, level.tile_count()) * slots.len() as u64 * u64::from(level.layers);
                if is_judged && garbled > 0 {
                    let first = || Garbage { slots, status: *status, cell: cell.clone(), encodings, tiles: 0 };
                    garbage.get_or_insert_with(first).tiles += garbled;
                } else if is_judged && cell.awaits_eliminate && !understood.contains(Encodings::FAST_CLEAR) {
                    hidden_clear.get_or_insert((slots, *status));
                }
                let action = Action::Access { usage: used.usage, understood, garbled };
                Some(Outcome { action, efforts: [Effort::default(); 2], work: 0 })
            });
        }
        if let Some(garbage) = garbage {
            return Some((garbage.slots.clone(), garbage.finding(scenario, used, metadata, client)));
        }
        let (slots, status) = hidden_clear.filter(|_| context.reporter.wants(CLEAR_HIDDEN_BY_DRAWS))?;
        Some((slots, status.blame(ClearHiddenByDraws, scenario, used.resource)))
    }
}

/// Where the state itself is wrong or unknown, that is the fault, and it has its own diagnostic.
fn is_rightly_used(scenario: &Scenario, step: &Step<'_>, used: &Use, status: &Status, metadata: Metadata) -> bool {
    let need = if let (Command::Work(work), Some(queue)) = (step.command, step.queue) {
        Need::of(used.usage, work.kind, queue, &scenario[used.resource])
    } else {
        Some(Need::COMMON)
    };
    let suits = |state: State| {
        need.is_none_or(|need| need.is_met_by(state.access))
            && contradicted(state.preserve, metadata.surface).is_empty()
    };
    status.split.is_none() && status.state.is_some_and(suits)
}

impl Garbage {
    fn finding(&self, scenario: &Scenario, used: &Use, metadata: Metadata, client: Client) -> Finding {
        let is_clear = self.encodings.contains(Encodings::FAST_CLEAR);
        let (fault, symptom): (fn(_) -> _, _) = match client {
            _ if used.usage.writes() => (Unreadable, "symptom/bypassed"),
            Client::TextureUnit if is_clear && !metadata.has(Encodings::DCC) => (UndecodedClear, "symptom/old-memory"),
            _ if is_clear => (Unreadable, "symptom/old-memory"),
            Client::TextureUnit => (NotTextureCompatible, "symptom/incompatible"),
            _ => (Unreadable, "symptom/encoded"),
        };
        let garbled = Garbled { encodings: self.encodings, tiles: self.tiles, symptom: Phrase(symptom) };
        let state = self.status.state.unwrap_or_default();
        let bits = self.encodings.keeping_bits() & state.preserve;
        match self.cell.hidden {
            Some((barrier, hidden)) if !metadata.kept(state).contains(self.encodings) => {
                let finding = Finding::new(HiddenFromDriver { garbled, hidden });
                finding.because("related/pass-hidden", scenario[barrier.statement].span, Some(barrier.step))
            }
            _ => {
                let origin = self.status.origin;
                let bits = if bits.is_empty() { state.preserve } else { bits };
                let finding = Finding::new(fault(Skipped { garbled, bits, actual: state }));
                // Promotion and decay pass the bits on, so the barrier to blame may lie further back.
                let (span, step) = match self.cell.last_barrier {
                    Some(barrier) => (scenario[barrier.statement].span, barrier.step),
                    None => (origin.span(scenario, used.resource), origin.step),
                };
                finding.because("related/pass-skipped", span, Some(step))
            }
        }
    }
}

/// `cmask=R` and `htile=R`.
fn read_raw(context: &mut Context<'_>, step: &Step<'_>, used: &Use, states: &StateTracker) {
    let scenario = context.scenario;
    let declaration = &scenario[used.resource];
    if !declaration.is_described() {
        return;
    }
    let metadata = metadata_of(scenario, declaration);
    let is_cmask = used.usage == Usage::Cmask;
    if !metadata.has(if is_cmask { Encodings::FAST_CLEAR } else { Encodings::DEPTH }) {
        let finding = Finding::new(if is_cmask { NoCmask } else { NoHtile });
        return context.fault(step, used, finding.declared(declaration.span));
    }
    let is_erased = |(_, status): &(Slots, &Status)| {
        is_rightly_used(scenario, step, used, status, metadata)
            && status.state.is_some_and(|state| !metadata.kept(state).contains(Encodings::FAST_CLEAR))
    };
    let mut runs = context.slots(used).flat_map(|slots| states.statuses(used.resource, slots));
    if is_cmask && let Some((slots, status)) = runs.find(is_erased) {
        let larger = metadata.encodings - metadata.kept(status.state.unwrap_or_default());
        let fault = CmaskErased { found: status.found(scenario, used.resource), bits: larger.keeping_bits() };
        context.fault_in(step, used, slots, status.blame(fault, scenario, used.resource));
    }
}
