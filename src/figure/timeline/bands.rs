//! The stretches of steps over which a lane keeps its state, layout or access.

use super::Painter;
use super::marks::Mark;
use crate::d3d12::{BarrierLayout, Usage};
use crate::finding::{ResourceId, Subject};
use crate::scenario::Command;
use crate::simulate::{RangeMap, Status};
use crate::sort;

/// The most statuses that a lane tells apart.
const MOST_STATUSES: usize = 4;

#[derive(Clone)]
pub(super) struct Band {
    /// It lasts until the next band begins.
    pub first_step: u32,
    /// One for each state that its subresources have.
    pub statuses: Vec<Status>,
    /// What began it, if that is in view.
    pub mark: Option<Mark>,
    /// Another resource that holds its memory meanwhile.
    pub holder: Option<ResourceId>,
}

impl Painter<'_> {
    /// `rivals` are the resources that share its bytes.
    pub(super) fn bands(&self, subject: Subject, rivals: &[ResourceId]) -> Vec<Band> {
        let mut bands = self.state_bands(subject);
        for (step, holder) in self.claims(subject.resource, rivals) {
            let (first_step, holder) =
                (step.max(self.steps.start), Some(holder).filter(|&holder| holder != subject.resource));
            let mut from = bands.partition_point(|band| band.first_step <= first_step) - 1;
            if bands[from].holder != holder && bands[from].first_step < first_step {
                from += 1;
                bands.insert(from, Band { first_step, mark: None, ..bands[from - 1].clone() });
            }
            bands[from..].iter_mut().for_each(|band| band.holder = holder);
        }
        bands
    }

    fn state_bands(&self, subject: Subject) -> Vec<Band> {
        let (trace, columns) = (&self.analysis.trace, &self.timeline.columns);
        let scenario = &self.analysis.scenario;
        let shape = scenario[subject.resource].shape;
        let looks = |status: &Status| (status.state, status.enhanced, status.split.map(|it| (it.after, it.enhanced)));
        let distinct = |statuses: &RangeMap<Status>| {
            let mut found: Vec<Status> = Vec::new();
            for (_, status) in shape.slots(subject.subresources).flat_map(|slots| statuses.runs(slots)) {
                if found.iter().all(|known| looks(known) != looks(status)) {
                    found.push(*status);
                }
                if found.len() == MOST_STATUSES {
                    break;
                }
            }
            found
        };
        let mut statuses = trace.statuses(subject.resource, self.steps.start.saturating_sub(1));
        let mut bands =
            vec![Band { first_step: self.steps.start, statuses: distinct(&statuses), mark: None, holder: None }];
        let mut changes = trace.changes_of(subject.resource, self.steps.clone()).peekable();
        while let Some(first_step) = changes.peek().map(|change| change.step) {
            let mut last = None;
            while let Some(change) = changes.next_if(|change| columns.of(change.step) == columns.of(first_step)) {
                statuses.set(change.slots.clone(), &change.after);
                if shape.boxes(change.slots.clone()).any(|changed| changed.intersection(subject.subresources).is_some())
                {
                    last = Some(change);
                }
            }
            if let Some(change) = last {
                let cause = change.after.split.map_or(change.after.origin, |split| split.begun).cause;
                let mark = trace.step(change.step).and_then(|step| Mark::of_cause(scenario, step.statement, cause));
                bands.push(Band { first_step, statuses: distinct(&statuses), mark, holder: None });
            }
        }
        bands
    }

    /// The steps at which the memory changes hands, up to the end of the view, and who takes it.
    fn claims(&self, resource: ResourceId, rivals: &[ResourceId]) -> Vec<(u32, ResourceId)> {
        let (scenario, trace) = (&self.analysis.scenario, &self.analysis.trace);
        let mut claims: Vec<(u32, ResourceId)> = Vec::new();
        for &claimant in rivals.iter().chain(rivals.first().map(|_| &resource)) {
            let takes_memory = |step: &&u32| {
                let Some(statement) = trace.step(**step).map(|step| step.statement) else { return false };
                let uses = || trace.uses(**step).iter().filter(|used| used.resource == claimant);
                matches!(scenario[statement].command, Command::Work(_))
                    || uses().any(|used| used.usage == Usage::AliasAfter)
                    || scenario.enhanced_barrier(statement).is_some_and(|barrier| barrier.discards)
                    || matches!(scenario.layout_change(statement), Some([BarrierLayout::Undefined, _]))
            };
            let mentions = trace.mentions(claimant);
            let (earlier, later) = mentions.split_at(mentions.partition_point(|&step| step < self.steps.start));
            let in_view = later.iter().take_while(|&&step| step < self.steps.end).filter(takes_memory);
            claims.extend(earlier.iter().rfind(takes_memory).into_iter().chain(in_view).map(|&step| (step, claimant)));
        }
        sort::by_key(&mut claims, |&claim| claim);
        claims.dedup_by_key(|claim| claim.1);
        claims.dedup_by(|later, earlier| {
            let is_same_column = self.edges(later.0) == self.edges(earlier.0);
            if is_same_column {
                *earlier = *later;
            }
            is_same_column
        });
        claims
    }
}
