//! What an enhanced barrier did.

use super::steps::grouped;
use super::{Piece, Sentence, Wording};
use crate::d3d12::{Accesses, BarrierLayout, BarrierSide, BarrierType, BarrierValue, EnhancedBarrier, SyncScopes};
use crate::finding::{ResourceId, Subject};
use crate::scenario::{Half, Scenario};
use crate::schedule::{Dependency, Use};
use crate::simulate::{Analysis, StateChange, StatusKind, TraceStep};
use crate::validate::enhanced::BarrierCheck;

use BarrierLayout::Undefined;

/// `None` unless the step is an enhanced barrier that takes effect as it is written.
pub(super) fn valid_barrier(analysis: &Analysis, number: u32) -> Option<EnhancedBarrier> {
    let Analysis { scenario, trace, .. } = analysis;
    let step = trace.step(number)?;
    let (barrier, queue) = (scenario.enhanced_barrier(step.statement)?, scenario[step.timeline].kind?);
    let is_wrong = |declaration| {
        BarrierCheck { scenario, barrier, queue, declaration }.check().is_some_and(|finding| finding.is_error())
    };
    let is_refused = match trace.uses(number) {
        [] => barrier.kind != BarrierType::Global || is_wrong(None),
        uses => uses.iter().any(|used| is_wrong(Some(&scenario[used.resource]))),
    };
    let loses_layout = |change: &StateChange| change.before.kind().is_some() && change.after.kind().is_none();
    (!is_refused && !trace.changes(number).iter().any(loses_layout)).then_some(barrier)
}

/// A second half that finds no first one open.
pub(super) fn is_idle_half(analysis: &Analysis, number: u32, half: Half) -> bool {
    half == Half::End && analysis.trace.changes(number).is_empty()
}

impl Wording<'_> {
    pub(super) fn enhanced_barrier(
        &self,
        analysis: &Analysis,
        number: u32,
        step: &TraceStep,
        kind: BarrierType,
    ) -> Sentence {
        let (scenario, uses) = (&analysis.scenario, analysis.trace.uses(number));
        let mut parts = vec![("resources", self.subjects(uses.iter().map(Use::subject)))];
        let Some(barrier) = valid_barrier(analysis, number) else {
            let has_layout = kind == BarrierType::Texture && !uses.is_empty();
            return self.compound(
                if has_layout { "step/layout-invalid" } else { "step/enhanced-invalid" },
                &[],
                &parts,
            );
        };
        let ([before, after], half) = (barrier.sides, Dependency::enhanced(kind, Some(barrier)).half);
        let (change, resource) = (scenario.layout_change(step.statement), uses.first().map(|used| used.resource));
        let key = match (half, change) {
            _ if is_idle_half(analysis, number, half) => "step/half-idle",
            (Half::Begin, Some(_)) => "step/layout-begin",
            (Half::Begin, None) => "step/memory-begin",
            (Half::End, Some(_)) => "step/barrier-end",
            (Half::End, None) => "step/memory-end",
            (_, Some([_, Undefined])) => "step/layout-undefined",
            (_, Some(_)) if barrier.discards => "step/layout-discard",
            (_, None) if barrier.discards => "step/memory-discard",
            (_, Some([Undefined, _])) => "step/layout-fresh",
            (_, Some(_)) => "step/layout",
            _ if before.sync == SyncScopes::NONE || after.sync == SyncScopes::NONE => "step/orders-nothing",
            _ => match kind {
                BarrierType::Global => "step/global-barrier",
                BarrierType::Texture => "step/memory",
                BarrierType::Buffer if after.access == Accesses::NO_ACCESS => "step/buffer-ends",
                BarrierType::Buffer => "step/buffer-barrier",
            },
        };
        parts.extend([("earlier", self.stages(before.sync)), ("later", self.stages(after.sync))]);
        parts.push(("purpose", self.readiness(after, resource.is_some_and(|it| scenario[it].is_swapchain()))));
        if let Some((layouts, resource)) = change.zip(resource) {
            let [before, after] = layouts.map(|layout| named(scenario, resource, BarrierValue::Layout(layout)));
            parts.extend([("before", before), ("after", after)]);
        }
        self.compound(key, &[], &parts)
    }

    fn readiness(&self, after: BarrierSide, is_back_buffer: bool) -> Sentence {
        let key = match after.access {
            Accesses::NO_ACCESS | Accesses::COMMON if is_back_buffer && after.layout == Some(BarrierLayout::Common) => {
                "for/PRESENT"
            }
            Accesses::NO_ACCESS if after.sync == SyncScopes::NONE => "for/later-submission",
            Accesses::NO_ACCESS => "for/next-barrier",
            Accesses::COMMON => "for/any-access",
            access => return self.purposes(&mut access.names().into_iter()),
        };
        self.sentence(key, &[])
    }

    /// The work in some scopes: "pixel shaders and copies".
    pub(super) fn stages(&self, sync: SyncScopes) -> Sentence {
        let scopes = (sync - SyncScopes::SPLIT).iter_names();
        self.list(scopes.map(|(scope, _)| self.sentence(&["stage/", scope].concat(), &[])))
    }

    /// What the `NONE` of a barrier says about the rest of its submission.
    pub(super) fn promises(&self, analysis: &Analysis, number: u32) -> Option<Sentence> {
        let barrier = valid_barrier(analysis, number).filter(|barrier| barrier.kind != BarrierType::Global)?;
        let key = match barrier.sides.map(|side| side.sync == SyncScopes::NONE) {
            [true, true] => "step/none-both",
            [true, false] => "step/none-before",
            [false, true] => "step/none-after",
            [false, false] => return None,
        };
        let resources = self.subjects(analysis.trace.uses(number).iter().map(Use::subject));
        Some(self.compound(key, &[], &[("resources", resources)]))
    }

    /// For subresources that pass between the legacy rules and the enhanced ones.
    pub(super) fn handovers(&self, analysis: &Analysis, number: u32) -> Vec<Sentence> {
        let describe = |change: &StateChange| {
            let key = match [change.before.kind()?, change.after.kind()?].map(|kind| kind == StatusKind::State) {
                [true, false] => "step/to-enhanced",
                [false, true] => "step/to-legacy",
                _ => return None,
            };
            let subresources = analysis.scenario[change.resource].shape.boxes(change.slots.clone()).next()?;
            Some((key, Subject { resource: change.resource, subresources }))
        };
        let groups = grouped(analysis.trace.changes(number).iter().filter_map(describe)).into_iter();
        groups.map(|(key, subjects)| self.compound(key, &[], &[("resources", self.subjects(subjects))])).collect()
    }
}

/// In the name that suits the resource.
pub fn named(scenario: &Scenario, resource: ResourceId, value: BarrierValue) -> Sentence {
    Sentence(vec![Piece::Barrier(scenario.spell_value(resource, value), value)])
}
