//! Orders each access after those of the other resources in its memory. A barrier that leaves `UNDEFINED` can wait
//! for them itself. Otherwise a global barrier does, which also flushes what they wrote.

use rustc_hash::FxHashMap;

use super::Walk;
use crate::d3d12::{Accesses, BarrierLayout, BarrierSide, QueueKind};
use crate::finding::ResourceId;
use crate::fix::convert::events::Event;
use crate::fix::convert::plan::Site;
use crate::scenario::{Half, Scenario};
use crate::schedule::{Access, Extent, Use};
use crate::simulate::Neighbours;

#[derive(Clone, Copy, PartialEq)]
enum Deed {
    Use(Access),
    /// It stands for all that it waited for.
    Line(usize),
}

pub(super) struct Aliases {
    neighbours: Neighbours,
    /// For each placed resource: the last step of each thing that it did in this submission.
    deeds: FxHashMap<ResourceId, Vec<(Deed, u32)>>,
    /// The last aliasing barrier of the submission, and its step.
    pub barrier: Option<(usize, u32)>,
}

impl Aliases {
    pub fn new(scenario: &Scenario) -> Self {
        Self { neighbours: Neighbours::new(scenario), deeds: FxHashMap::default(), barrier: None }
    }

    pub fn begin_submission(&mut self) {
        self.neighbours.clear();
        self.deeds.clear();
        self.barrier = None;
    }

    fn note(&mut self, resource: ResourceId, deed: Deed, step: u32) {
        let deeds = self.deeds.entry(resource).or_default();
        deeds.retain(|earlier| earlier.0 != deed);
        deeds.push((deed, step));
    }
}

fn only_sync(side: BarrierSide) -> BarrierSide {
    BarrierSide { access: Accesses::NO_ACCESS, ..side }
}

impl Walk<'_> {
    fn deeds_of_others(&mut self, used: &Use, writes: bool) -> Vec<(Deed, u32)> {
        let takes_all = writes && used.subresources == self.scenario[used.resource].shape.whole();
        let others = self.aliases.neighbours.visit(used.resource, takes_all, self.reporter);
        others.iter().filter_map(|other| self.aliases.deeds.get(other)).flatten().copied().collect()
    }

    /// The aliasing barrier since that step, or else a new global barrier before this one.
    fn global_since(&mut self, step: u32, event: &Event) -> usize {
        let place = self.scenario.render_pass_around(event.statement).unwrap_or(event.statement);
        let existing = self.aliases.barrier.filter(|barrier| barrier.1 > step).map(|barrier| barrier.0);
        existing.unwrap_or_else(|| self.line(Site::Global(place), event, None))
    }

    fn wait_for(&mut self, line: usize, deed: Deed, queue: QueueKind) {
        let lines = &mut self.plan.lines;
        match deed {
            Deed::Use(access) => lines[line].flanks[0].add(only_sync(access.side(queue))),
            Deed::Line(earlier) if lines[line].awaits.contains(&earlier) => {}
            Deed::Line(earlier) => {
                lines[earlier].flanks[1].is_occupied = true;
                lines[line].awaits.push(earlier);
            }
        }
    }

    /// `own` is the last line on all that the use names, with its step.
    pub(super) fn use_after_aliases(&mut self, event: &Event, used: &Use, access: Access, own: Option<(usize, u32)>) {
        if !self.aliases.neighbours.has_any(used.resource) {
            return;
        }
        let queue = event.queue.unwrap_or(QueueKind::Direct);
        let activation = own.filter(|&(line, _)| self.plan.lines[line].before.only() == Some(BarrierLayout::Undefined));
        for (deed, step) in self.deeds_of_others(used, access.writes() && access.extent != Extent::Discard) {
            let (unflushed, is_read) = match deed {
                Deed::Use(earlier) => (earlier.writes().then(|| earlier.side(queue)), !earlier.writes()),
                Deed::Line(_) => (None, false),
            };
            if is_read && !access.writes() {
                continue;
            }
            let line = match activation.filter(|activation| activation.1 > step && unflushed.is_none()) {
                Some((activation, _)) => activation,
                None => {
                    let global = self.global_since(step, event);
                    self.demand(global, [unflushed.unwrap_or(BarrierSide::NOTHING), only_sync(access.side(queue))]);
                    global
                }
            };
            self.wait_for(line, deed, queue);
        }
        if access.extent != Extent::Discard {
            self.aliases.note(used.resource, Deed::Use(access), event.step);
        }
    }

    /// A line has named the resource. If it changes a real layout, it writes the memory.
    pub(super) fn aliases_after(&mut self, index: usize, event: &Event, used: &Use) {
        let (line, queue) = (&self.plan.lines[index], self.plan.lines[index].queue);
        if !self.aliases.neighbours.has_any(used.resource) || !line.is_kept {
            return;
        }
        let writes = line.after.is_some() && line.before.only() != Some(BarrierLayout::Undefined);
        let (half, is_whole) = (line.half, used.subresources == self.scenario[used.resource].shape.whole());
        let names_all = is_whole && line.parts.iter().all(|part| part.1 == self.scenario[used.resource].shape.all());
        for (deed, step) in if writes && half != Half::End { self.deeds_of_others(used, true) } else { Vec::new() } {
            self.wait_for(index, deed, queue);
            if let Deed::Use(earlier) = deed
                && earlier.writes()
            {
                let global = self.global_since(step, event);
                self.demand(global, [earlier.side(queue), only_sync(earlier.side(queue))]);
            }
        }
        let replaces = names_all && half != Half::Begin && self.aliases.deeds.remove(&used.resource).is_some();
        if replaces || (writes && half != Half::Begin) {
            self.aliases.neighbours.visit(used.resource, false, self.reporter);
            self.aliases.note(used.resource, Deed::Line(index), event.step);
        }
    }
}
