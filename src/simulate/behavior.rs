//! The laws of legacy states, for one subresource: what a use, a barrier and the end of a submission make of its
//! state. The simulator and the solver both run on these. What to do when a law is broken is up to them.

use crate::d3d12::{QueueKind, State, States, Target};
use crate::scenario::{Declaration, Kind, Scenario};
use crate::validate::command::Need;
use crate::validate::creation::Creation;
use crate::validate::states::check_value;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Held {
    /// `None` where it is not known. It then suits every use and every barrier.
    pub state: Option<State>,
    pub is_promoted: bool,
}

impl Held {
    /// After a barrier to this state.
    pub fn set(state: Option<State>) -> Self {
        Self { state, is_promoted: false }
    }

    /// The state is not known if the one asked for is itself in error.
    pub fn at_creation(scenario: &Scenario, declaration: &Declaration) -> Self {
        Self::set(match declaration.kind {
            _ if declaration.is_damaged => None,
            Kind::Existing { .. } => {
                declaration.state.filter(|state| check_value(state.access, scenario.target).is_none())
            }
            _ => Creation::of(scenario, declaration).first_state(),
        })
    }

    pub fn access(self) -> States {
        self.state.unwrap_or_default().access
    }

    /// Only a barrier changes the `PRESERVE` bits.
    pub fn with_access(self, access: States) -> Option<State> {
        Some(State { access, ..self.state.unwrap_or_default() })
    }
}

/// Why a state returns to `COMMON` at the end of a submission.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Decay {
    /// It is a buffer or a simultaneous-access texture.
    Loose,
    CopyQueue,
    /// It had been promoted to a read state.
    Promoted,
}

/// Also true of a `resource` that may be a buffer or a texture, which gets the benefit of the doubt.
#[inline]
pub(super) fn may_be_loose(declaration: &Declaration) -> bool {
    declaration.kind == Kind::Existing { is_ambiguous: true } || declaration.description.is_loose()
}

/// How one resource behaves on one kind of queue.
#[derive(Clone, Copy)]
pub struct Behavior {
    pub is_loose: bool,
    pub may_be_loose: bool,
    is_on_copy_queue: bool,
    /// The bits that a use can gain from `COMMON`.
    pub promotable: States,
    target: Target,
}

impl Behavior {
    #[inline]
    pub fn of(declaration: &Declaration, target: Target, queue: Option<QueueKind>) -> Self {
        let (is_loose, may_be_loose) = (declaration.description.is_loose(), may_be_loose(declaration));
        let is_on_copy_queue = queue == Some(QueueKind::Copy);
        Self { is_loose, may_be_loose, is_on_copy_queue, promotable: States::promotable(may_be_loose), target }
    }

    /// On Xbox One a title has to opt in to promotion and decay, except on a copy queue.
    pub fn needs_opt_in(self) -> bool {
        self.target == Target::XboxOne && !self.is_on_copy_queue
    }

    /// Whether a submission may find this state at its first touch. A copy queue takes an ordinary texture only in
    /// `COMMON`.
    #[inline]
    pub fn admits(self, held: Held) -> bool {
        !self.is_on_copy_queue || self.may_be_loose || held.access().is_common()
    }

    /// `None` if the use needs a barrier. Reads add up, but only on top of reads that were promoted too.
    #[inline]
    pub fn after_use(self, held: Held, need: Need) -> Option<Held> {
        let from = held.access();
        if held.state.is_none() || need.is_met_by(from) {
            return Some(held);
        }
        let can_widen = from.is_common() || (held.is_promoted && from.is_read_only() && need.state.is_read_only());
        (can_widen && !need.state.is_common() && self.promotable.contains(need.state))
            .then(|| Held { state: held.with_access(from | need.state), is_promoted: true })
    }

    /// Whether a barrier may name `before`: the real state or, in `COMMON`, one that promotion could have given.
    pub fn accepts_before(self, held: Held, before: States) -> bool {
        held.state.is_none_or(|State { access, .. }| {
            access == before || (access.is_common() && self.promotable.contains(before))
        })
    }

    /// What the end of a submission that touched it leaves, and why. `None` if the state stays.
    pub fn after_submission(self, held: Held) -> Option<(Held, Decay)> {
        let reason = match held.access() {
            States::RAYTRACING_ACCELERATION_STRUCTURE => return None,
            _ if self.is_loose && (self.target == Target::Pc || held.is_promoted) => Decay::Loose,
            _ if self.is_on_copy_queue => Decay::CopyQueue,
            access if held.is_promoted && access.is_read_only() => Decay::Promoted,
            _ => return None,
        };
        Some((Held::set(held.with_access(States::COMMON)), reason))
    }
}
