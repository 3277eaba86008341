//! The stretches of steps over which a lane keeps its state.

use super::Painter;
use crate::finding::{ResourceId, Subject};
use crate::scenario::Command;
use crate::simulate::{Cause, RangeMap, Status};

/// The most statuses that a lane tells apart.
const MOST_STATUSES: usize = 4;

pub(super) struct Band {
    /// It lasts until the next band begins.
    pub first_step: u32,
    /// One for each state that its subresources have.
    pub statuses: Vec<Status>,
    /// What began it, if that is in view.
    pub cause: Option<Cause>,
}

impl Painter<'_> {
    pub(super) fn bands(&self, subject: Subject) -> Vec<Band> {
        let (trace, columns) = (&self.analysis.trace, &self.timeline.columns);
        let shape = self.analysis.scenario[subject.resource].shape;
        let distinct = |statuses: &RangeMap<Status>| {
            let mut found: Vec<Status> = Vec::new();
            for (_, status) in shape.slots(subject.subresources).flat_map(|slots| statuses.runs(slots)) {
                let looks = |status: &Status| (status.state, status.split.map(|split| split.after));
                if found.len() == MOST_STATUSES {
                    break;
                } else if found.iter().all(|known| looks(known) != looks(status)) {
                    found.push(*status);
                }
            }
            found
        };
        let mut statuses = trace.statuses(subject.resource, self.steps.start.saturating_sub(1));
        let mut bands = vec![Band { first_step: self.steps.start, statuses: distinct(&statuses), cause: None }];
        let mut changes = trace.changes_of(subject.resource, self.steps.clone()).peekable();
        while let Some(first_step) = changes.peek().map(|change| change.step) {
            let mut cause = None;
            while let Some(change) =
                changes.next_if(|change| columns.column_of(change.step) == columns.column_of(first_step))
            {
                statuses.set(change.slots.clone(), &change.after);
                if shape.boxes(change.slots.clone()).any(|changed| changed.intersection(subject.subresources).is_some())
                {
                    cause = Some(change.after.split.map_or(change.after.origin, |split| split.begun).cause);
                }
            }
            bands.extend(cause.map(|_| Band { first_step, statuses: distinct(&statuses), cause }));
        }
        bands
    }

    /// The stretches in view during which one of `rivals` holds the memory: first step, end, and who.
    pub(super) fn evictions(&self, resource: ResourceId, rivals: &[ResourceId]) -> Vec<(u32, u32, ResourceId)> {
        let (scenario, trace) = (&self.analysis.scenario, &self.analysis.trace);
        let mut claims: Vec<(u32, ResourceId)> = Vec::new();
        for &claimant in rivals.iter().chain([&resource]) {
            let takes_memory = |step: &&u32| {
                let is_work =
                    trace.step(**step).is_some_and(|step| matches!(scenario[step.statement].command, Command::Work(_)));
                let uses = || trace.uses(**step).iter().filter(|used| used.resource == claimant);
                is_work || uses().any(|used| used.usage == crate::d3d12::Usage::AliasAfter)
            };
            let mentions = trace.mentions(claimant);
            let (earlier, later) = mentions.split_at(mentions.partition_point(|&step| step < self.steps.start));
            let in_view = later.iter().take_while(|&&step| step < self.steps.end).filter(takes_memory);
            claims.extend(earlier.iter().rfind(takes_memory).into_iter().chain(in_view).map(|&step| (step, claimant)));
        }
        claims.sort_unstable();
        claims.dedup_by_key(|claim| claim.1);
        let ends = claims.iter().skip(1).map(|claim| claim.0).chain([self.steps.end]);
        let stretches =
            claims.iter().zip(ends).map(|(&(first, holder), end)| (first.max(self.steps.start), end, holder));
        stretches.filter(|&(first, end, holder)| holder != resource && first < end).collect()
    }
}
