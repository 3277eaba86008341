//! The places in the text that must agree on their `PRESERVE` bits.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::d3d12::{State, Target};
use crate::finding::{DeclarationId, Focus, ResourceId, StatementId};
use crate::scenario::{Barrier, Before, Command, Half, Scenario};
use crate::simulate::{Analysis, RangeMap};
use crate::syntax::Span;

/// A state in the text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Site {
    Initial(DeclarationId),
    Before(StatementId),
    After(StatementId),
}

impl Site {
    /// One side of the barrier at `span`, or the state of the declaration there.
    pub fn at(scenario: &Scenario, span: Span, side: Focus) -> Option<Self> {
        match scenario.statement_with(span) {
            Some(id) if !matches!(scenario[id].command, Command::Barrier(_)) => None,
            Some(id) => Some(if side == Focus::Before { Self::Before(id) } else { Self::After(id) }),
            None => scenario.declaration_with(span).map(Self::Initial),
        }
    }

    pub fn state(self, scenario: &Scenario) -> State {
        let state = match self {
            Self::Initial(declaration) => scenario[declaration].state,
            Self::Before(id) | Self::After(id) => {
                let Command::Barrier(barrier) = scenario[id].command else { return State::COMMON };
                let side = if self == Self::Before(id) { Barrier::written_before } else { Barrier::written_after };
                side(&barrier, Target::XboxOne)
            }
        };
        state.unwrap_or_default()
    }

    /// The resource whose kind decides the names of the bits.
    pub fn resource(self, scenario: &Scenario) -> Option<ResourceId> {
        let declaration = match self {
            Self::Initial(declaration) => declaration,
            Self::Before(id) | Self::After(id) => scenario.operands_of(id).first()?.declaration,
        };
        Some(scenario[declaration].first)
    }
}

/// A before state repeats whatever set the state, in any frame, and the halves of a split repeat each other.
pub(super) struct Links(FxHashMap<Site, Vec<Site>>);

impl Links {
    pub fn new(Analysis { scenario, trace, .. }: &Analysis) -> Self {
        let (mut links, mut known) = (FxHashMap::<Site, Vec<Site>>::default(), FxHashSet::default());
        let mut link = |a: Site, b: Site| {
            if known.insert((a, b)) {
                links.entry(a).or_default().push(b);
                links.entry(b).or_default().push(a);
            }
        };
        for (&declaration, resource) in scenario.resources.iter().zip((0..).map(ResourceId)) {
            // Promotion and decay pass the bits on, so only barriers change where they came from.
            let mut sources = RangeMap::new(scenario[declaration].shape.count(), Site::Initial(declaration));
            for change in trace.changes_of(resource, 0..u32::MAX) {
                let Some(id) = trace.step(change.step).map(|step| step.statement) else { continue };
                let Command::Barrier(barrier) = scenario[id].command else { continue };
                if barrier.before != Before::Tracked {
                    sources.runs(change.slots.clone()).for_each(|(_, &source)| link(source, Site::Before(id)));
                }
                if let Some(split) = change.before.split.filter(|_| barrier.half == Half::End) {
                    link(Site::After(split.begun.statement), Site::After(id));
                }
                if change.after.split.is_none() {
                    sources.set(change.slots.clone(), &Site::After(id));
                }
            }
        }
        Self(links)
    }

    /// The site and all that must change with it.
    pub fn group(&self, site: Site) -> Vec<Site> {
        let (mut group, mut seen, mut next) = (vec![site], FxHashSet::from_iter([site]), 0);
        while let Some(site) = group.get(next) {
            let neighbours = self.0.get(site).map_or(&[][..], Vec::as_slice);
            group.extend(neighbours.iter().filter(|&&neighbour| seen.insert(neighbour)));
            next += 1;
        }
        group
    }
}
