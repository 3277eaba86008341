//! What is known about one subresource at one moment.

use super::{Decay, Held};
use crate::d3d12::{BarrierValue, State, choices};
use crate::finding::rules::Found;
use crate::finding::{Fault, Finding, OperandId, Phrase, QueueId, ResourceId, StatementId};
use crate::scenario::{Kind, Scenario};
use crate::schedule::Step;
use crate::syntax::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Status {
    /// `None` after a faulty state, and for a `resource` before its first barrier: it then suits every use.
    pub state: Option<State>,
    /// In place of a state, under enhanced barriers: the layout of a texture, or the access that a buffer is ready for.
    pub enhanced: Option<BarrierValue>,
    pub origin: Origin,
    /// Between the halves of a split barrier, while `state` is still the old one.
    pub split: Option<Split>,
}

choices! {
    /// What a status shows.
    pub enum StatusKind {
        State = "state",
        Layout = "layout",
        Access = "access",
    }
}

/// What set a state.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Origin {
    pub cause: Cause,
    /// 0 for creation, which has no statement either.
    pub step: u32,
    pub statement: StatementId,
    pub operand: OperandId,
    pub timeline: QueueId,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    Creation,
    Barrier,
    Promotion,
    Decay(Decay),
    /// Under enhanced barriers nothing decays, but a buffer is ready for any access again.
    EndOfSubmission,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Split {
    pub before: State,
    pub after: State,
    /// In place of the two states: what an enhanced barrier will leave.
    pub enhanced: Option<BarrierValue>,
    pub begun: Origin,
}

impl Origin {
    pub(super) const CREATION: Self = Self {
        cause: Cause::Creation,
        step: 0,
        statement: StatementId(0),
        operand: OperandId(0),
        timeline: QueueId::CPU,
    };

    #[inline]
    pub(super) fn of(cause: Cause, step: &Step<'_>, operand: OperandId) -> Self {
        Self { cause, step: step.number, statement: step.statement, operand, timeline: step.timeline }
    }

    /// The line that set the state.
    pub fn span(&self, scenario: &Scenario, resource: ResourceId) -> Span {
        if self.cause == Cause::Creation { scenario[resource].span } else { scenario[self.statement].span }
    }
}

impl Status {
    /// The key of the words that say how it came about, with `{cause}` for its line.
    pub fn phrase(&self, scenario: &Scenario, resource: ResourceId) -> &'static str {
        let (declaration, state) = (&scenario[resource], self.state);
        let has_layout = matches!(self.enhanced, Some(BarrierValue::Layout(_)));
        match self.origin.cause {
            Cause::Creation if has_layout && declaration.is_swapchain() => "origin/back-buffer-layout",
            Cause::Creation if has_layout => "origin/initial-layout",
            Cause::Creation if self.enhanced.is_some() => "origin/no-layout",
            Cause::Barrier if has_layout => "origin/layout",
            Cause::Barrier if self.enhanced.is_some() => "origin/access",
            Cause::EndOfSubmission => "origin/finished",
            Cause::Creation if declaration.is_staging() => "origin/staging",
            Cause::Creation if declaration.is_swapchain() => "origin/back-buffer",
            Cause::Creation if matches!(declaration.kind, Kind::Existing { .. }) => "origin/existing",
            Cause::Creation if declaration.state != state && state.is_some() => "origin/ignored",
            Cause::Creation => "origin/creation",
            Cause::Barrier => "origin/barrier",
            Cause::Promotion => "origin/promotion",
            Cause::Decay(Decay::Loose) => "origin/decay",
            Cause::Decay(Decay::CopyQueue) => "origin/copy-decay",
            Cause::Decay(Decay::Promoted) => "origin/promoted-decay",
        }
    }

    /// `None` where it is unknown.
    pub fn kind(&self) -> Option<StatusKind> {
        match self.enhanced {
            Some(BarrierValue::Layout(_)) => Some(StatusKind::Layout),
            Some(_) => Some(StatusKind::Access),
            None => self.state.map(|_| StatusKind::State),
        }
    }

    /// Its state, layout or access, as a scenario writes it. `None` where it is unknown.
    pub fn name(&self, scenario: &Scenario, resource: ResourceId) -> Option<String> {
        let enhanced = self.enhanced.map(|value| scenario.spell_value(resource, value));
        enhanced.or_else(|| Some(scenario.spell(resource, self.state?)))
    }

    /// What it will be once its open split has ended.
    pub fn after_split(&self) -> Option<Self> {
        let Split { after, enhanced, begun, .. } = self.split?;
        Some(Self { state: enhanced.is_none().then_some(after), enhanced, origin: begun, split: None })
    }

    pub fn held(&self) -> Held {
        Held { state: self.state, is_promoted: self.origin.cause == Cause::Promotion }
    }

    pub(super) fn found(&self, scenario: &Scenario, resource: ResourceId) -> Found {
        Found { actual: self.state.unwrap_or_default(), why: Phrase(self.phrase(scenario, resource)) }
    }

    /// A finding whose cause is the line that set the state.
    pub(super) fn blame(&self, fault: impl Into<Fault>, scenario: &Scenario, resource: ResourceId) -> Finding {
        Finding::new(fault).because("related/state-set", self.origin.span(scenario, resource), Some(self.origin.step))
    }
}
