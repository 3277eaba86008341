//! What is known about some subresources.

use super::record::{Deed, Moment, Record};
use crate::d3d12::{Accesses, BarrierLayout, BarrierSide, BarrierValue, EnhancedBarrier, QueueKind, State, SyncScopes};
use crate::finding::rules::{HazardFault, InLayout, Needed};
use crate::finding::{Fault, Finding, OperandId, Phrase, ResourceId};
use crate::scenario::{Declaration, Scenario};
use crate::simulate::{Origin, Split, Status};

#[derive(Clone, PartialEq)]
pub(super) struct Cell {
    /// The legacy rules judge its uses. They are still recorded, for a barrier or an alias that needs them.
    pub is_legacy: bool,
    /// `None` for a buffer, and where it is unknown: it then suits everything.
    pub layout: Option<BarrierLayout>,
    /// The access after of this submission's last barrier, which a buffer shows in place of a layout.
    pub prepared: Accesses,
    pub origin: Origin,
    /// Nothing has written it since it was in `UNDEFINED`.
    pub is_blank: bool,
    pub blanked_by: Origin,
    pub split: Option<OpenSplit>,
    /// After a fault, or before the first barrier of a `resource`, a split may be open that we do not know of.
    pub is_doubtful: bool,
    /// The barrier that changed its layout and kept its contents, until something names it again.
    pub converted_by: Option<OperandId>,
    pub visit: Visit,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct OpenSplit {
    pub barrier: EnhancedBarrier,
    pub begun: Origin,
}

/// What lasts until the submission ends.
#[derive(Clone, Default, PartialEq)]
pub(super) struct Visit {
    pub is_listed: bool,
    /// The last use or barrier that named it.
    pub last: Option<Moment>,
    /// The last enhanced barrier, unless it was at fault or a legacy transition has followed.
    pub promise: Option<Promise>,
    /// The last legacy barrier and the last enhanced one.
    pub barriers: [Option<Moment>; 2],
    pub adjacent: Adjacent,
    pub records: Vec<Record>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Promise {
    pub moment: Moment,
    pub operand: OperandId,
    pub after: BarrierSide,
}

/// The unsplit barriers that named it with no command between them.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Adjacent {
    pub run: u32,
    pub count: u32,
    pub scopes: [SyncScopes; 2],
}

impl Cell {
    pub fn new(is_legacy: bool, layout: Option<BarrierLayout>) -> Self {
        Self {
            is_legacy,
            layout,
            prepared: Accesses::COMMON,
            origin: Origin::CREATION,
            is_blank: layout == Some(BarrierLayout::Undefined),
            blanked_by: Origin::CREATION,
            split: None,
            is_doubtful: false,
            converted_by: None,
            visit: Visit::default(),
        }
    }

    pub fn status(&self, declaration: &Declaration) -> Status {
        let shown = |layout: Option<BarrierLayout>, access| match declaration.description.is_buffer() {
            true => Some(BarrierValue::Access(access)),
            false => layout.map(BarrierValue::Layout),
        };
        let split = self.split.map(|OpenSplit { barrier, begun }| {
            let after = barrier.layouts().filter(|_| !declaration.description.is_loose()).map(|layouts| layouts[1]);
            let enhanced = shown(after.or(self.layout), barrier.sides[1].access);
            Split { before: State::COMMON, after: State::COMMON, enhanced, begun }
        });
        Status { state: None, enhanced: shown(self.layout, self.prepared), origin: self.origin, split }
    }

    /// A finding whose cause is the line that set the layout.
    pub fn blame(
        &self,
        scenario: &Scenario,
        resource: ResourceId,
        fault: impl FnOnce(InLayout) -> HazardFault,
    ) -> Finding {
        let actual = BarrierValue::Layout(self.layout.unwrap_or(BarrierLayout::Undefined));
        let why = Phrase(self.status(&scenario[resource]).phrase(scenario, resource));
        let finding = Finding::new(fault(InLayout { actual, why }));
        finding.because("related/layout-set", self.origin.span(scenario, resource), Some(self.origin.step))
    }

    /// The before side of a barrier that would be right here.
    pub fn before_side(&self, declaration: &Declaration, queue: QueueKind) -> BarrierSide {
        let promised = self.visit.promise.map(|promise| promise.after).filter(|after| after.sync != SyncScopes::SPLIT);
        let is_open = |record: &&Record| record.barriers.is_none() || !record.is_awaited || record.is_unflushed();
        let uses = self.visit.records.iter().filter(|record| matches!(record.deed, Deed::Use(_))).filter(is_open);
        let side = promised
            .into_iter()
            .chain(uses.map(|record| record.side(queue)))
            .fold(BarrierSide::NOTHING, BarrierSide::joined);
        let side = if side.sync.is_empty() && self.visit.last.is_some() { BarrierSide::ANY } else { side };
        side.fitted(self.layout, declaration.description.is_loose(), queue)
    }

    /// After a fault, nothing that is known of it is held against a later line.
    pub fn forget(&mut self) {
        (self.layout, self.is_blank, self.split, self.is_doubtful) = (None, false, None, true);
        self.visit.promise = None;
    }
}

impl OpenSplit {
    /// A finding on the first half.
    pub fn finding(&self, fault: HazardFault, scenario: &Scenario, resource: ResourceId) -> Finding {
        let finding = Finding::new(fault).on(scenario[self.begun.statement].span).step(self.begun.step);
        finding.at(scenario[self.begun.operand].span).about(resource)
    }

    /// A finding whose cause is the first half.
    pub fn blame(&self, fault: impl Into<Fault>, scenario: &Scenario) -> Finding {
        Finding::new(fault).because("related/split-begun", scenario[self.begun.statement].span, Some(self.begun.step))
    }
}

impl Moment {
    pub fn blame(self, fault: impl Into<Fault>, label: &'static str, scenario: &Scenario) -> Finding {
        Finding::new(fault).because(label, scenario[self.statement].span, Some(self.step))
    }
}

impl Visit {
    /// What the last barrier promised, if naming the subresource now breaks that. `before` is `None` for a use.
    pub fn broken_promise(
        &self,
        scenario: &Scenario,
        before: Option<BarrierSide>,
        next: BarrierSide,
    ) -> Option<Finding> {
        let (Promise { moment, after, .. }, next) = (self.promise?, Needed(next));
        let fault = match before {
            _ if after.sync == SyncScopes::NONE => HazardFault::UseAfterSyncNone(next),
            _ if after.access != Accesses::NO_ACCESS => return None,
            None => HazardFault::UseWhileInactive(next),
            Some(before) if before.access != Accesses::NO_ACCESS => HazardFault::BarrierWhileInactive(next),
            Some(_) => return None,
        };
        Some(moment.blame(fault, "related/promise", scenario))
    }
}
