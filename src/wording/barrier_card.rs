//! Why a barrier exists: what it waits for, what it makes visible, and which layout it changes. All of it is read
//! off the dependency that it lowers to.

use super::enhanced::{is_idle_half, valid_barrier};
use super::steps::first_transition;
use super::{Catalogue, Sentence, Wording};
use crate::d3d12::{
    Accesses, BarrierLayout, BarrierSide, BarrierType, BarrierValue, Choice, EnhancedBarrier, QueueKind, SyncScopes,
};
use crate::scenario::Half;
use crate::schedule::{Dependency, Purpose};
use crate::simulate::Analysis;

static CARD: Catalogue = Catalogue::new(&[include_str!("en/barrier-card.txt")]);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BarrierCard {
    pub waits: Sentence,
    pub flushes: Sentence,
    pub converts: Sentence,
    /// The sync, access and layout, each as `BEFORE → AFTER`. `None` for an aliasing barrier, which has no states.
    pub enhanced: Option<[String; 3]>,
    /// The barrier is a legacy one, and those are the values of its equivalent.
    pub is_equivalent: bool,
    /// A layout is our choice, and has a star.
    pub has_assumed_layout: bool,
}

impl Wording<'_> {
    /// `None` unless the step is a barrier that does something.
    pub fn barrier_card(&self, analysis: &Analysis, number: u32) -> Option<BarrierCard> {
        self.using(&CARD).card(analysis, number)
    }

    fn card(&self, analysis: &Analysis, number: u32) -> Option<BarrierCard> {
        let Analysis { scenario, trace, .. } = analysis;
        let (step, change) = (trace.step(number)?, first_transition(analysis, number));
        let found = change.and_then(|change| change.before.state);
        let dependency @ Dependency { mut sides, purpose, half, .. } =
            Dependency::of(scenario, step.statement, trace.uses(number), found)?;
        let fixed =
            |kind| ["waits", "flushes", "converts"].map(|row| self.sentence(&["card/", kind, "-", row].concat(), &[]));
        let [waits, flushes, converts] = match purpose {
            Purpose::Transition => {
                let description = &scenario[change.filter(|change| change.after.state.is_some())?.resource].description;
                sides =
                    sides.map(|side| side.on(description, scenario[step.timeline].kind.unwrap_or(QueueKind::Direct)));
                self.effects(sides)
            }
            Purpose::UnorderedAccess => fixed("uav"),
            Purpose::Aliasing => fixed("alias"),
            Purpose::Enhanced => {
                let barrier = valid_barrier(analysis, number).filter(|_| !is_idle_half(analysis, number, half))?;
                let converts = self.conversion(barrier, scenario.layout_change(step.statement));
                [self.order(dependency), self.visibility(dependency), converts]
            }
            Purpose::UnknownTransition | Purpose::EndOfSubmission => return None,
        };
        let is_equivalent = purpose != Purpose::Enhanced;
        let is_assumed = |side: BarrierSide| is_equivalent && side.layout.is_some_and(BarrierLayout::is_assumed);
        let [before, after] = sides.map(|side| self.values(side, is_assumed(side)));
        let enhanced =
            (purpose != Purpose::Aliasing).then(|| [0, 1, 2].map(|row| format!("{} → {}", before[row], after[row])));
        let has_assumed_layout = sides.into_iter().any(is_assumed);
        Some(BarrierCard { waits, flushes, converts, enhanced, is_equivalent, has_assumed_layout })
    }

    fn order(&self, dependency: Dependency) -> Sentence {
        let key = match dependency.scopes().map(|scopes| !scopes.is_empty()) {
            [true, true] => "card/waits",
            [true, false] => "card/waits-only",
            [false, true] if dependency.half == Half::End => "card/holds-end",
            [false, true] => "card/holds-only",
            [false, false] => "card/waits-nothing",
        };
        let [earlier, later] = dependency.sync().map(|sync| self.stages(sync));
        self.compound(key, &[], &[("earlier", earlier), ("later", later)])
    }

    fn visibility(&self, Dependency { sides: [before, after], half, .. }: Dependency) -> Sentence {
        let say = |key, access| self.sentence(key, &[("access", BarrierValue::Access(access).into())]);
        let flushed = match before.access {
            access if half == Half::End => say("card/flushes-end", access),
            access @ Accesses::COMMON => say("card/flushes-any", access),
            access @ Accesses::NO_ACCESS => say("card/flushes-no-access", access),
            access if access.writes() => say("card/flushes-access", access & Accesses::WRITES),
            access => say("card/flushes-reads", access),
        };
        match after.access {
            _ if half == Half::Begin || before.sync == SyncScopes::NONE => flushed,
            Accesses::NO_ACCESS => flushed,
            access @ Accesses::COMMON => flushed.then(say("card/shows-any", access)),
            access => flushed.then(say("card/shows-access", access)),
        }
    }

    fn conversion(&self, barrier: EnhancedBarrier, change: Option<[BarrierLayout; 2]>) -> Sentence {
        let key = match (barrier.kind, change) {
            (BarrierType::Global, _) => "card/converts-global",
            (BarrierType::Buffer, _) => "card/converts-buffer",
            _ if barrier.discards => "card/converts-discard",
            (_, Some([BarrierLayout::Undefined, _])) => "card/converts-fresh",
            (_, Some([_, BarrierLayout::Undefined])) => "card/converts-undefined",
            (_, Some(_)) => "card/converts",
            (_, None) => "card/converts-unnamed",
        };
        let [from, to] = change.unwrap_or([BarrierLayout::Undefined; 2]).map(BarrierValue::Layout);
        self.sentence(key, &[("from", from.into()), ("to", to.into())])
    }

    /// Of a legacy transition.
    fn effects(&self, [before, after]: [BarrierSide; 2]) -> [Sentence; 3] {
        let [earlier, later] = [before, after].map(|side| self.stages(side.sync - SyncScopes::STRUCTURES));
        let parts = [("earlier", earlier), ("later", later)];
        let flushes = match before.access {
            Accesses::COMMON => "card/flushes-common",
            access if access.writes() => "card/flushes",
            _ => "card/flushes-nothing",
        };
        let converts = match [before, after].map(|side| side.layout.map(Choice::name)) {
            [Some(from), Some(to)] if from != to => {
                self.sentence("card/converts", &[("from", from.into()), ("to", to.into())])
            }
            [Some(layout), Some(_)] => self.sentence("card/converts-nothing", &[("layout", layout.into())]),
            _ => self.sentence("card/converts-buffer", &[]),
        };
        [self.compound("card/waits", &[], &parts), self.compound(flushes, &[], &parts), converts]
    }

    fn values(&self, side: BarrierSide, is_assumed: bool) -> [String; 3] {
        let layout = match side.layout {
            Some(layout) => [layout.name(), if is_assumed { " *" } else { "" }].concat(),
            None => self.sentence("card/no-layout", &[]).plain(),
        };
        [side.sync.names().join(" | "), side.access.names().join(" | "), layout]
    }
}
