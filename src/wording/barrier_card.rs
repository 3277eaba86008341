//! Why a barrier exists: what it waits for, what it makes visible, and which layout it changes. All of it is read
//! off the dependency that it lowers to.

use super::{Sentence, Wording};
use crate::d3d12::{Accesses, BarrierLayout, BarrierSide, Choice, QueueKind, SyncScopes};
use crate::schedule::{Dependency, Purpose};
use crate::simulate::Analysis;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BarrierCard {
    pub waits: Sentence,
    pub flushes: Sentence,
    pub converts: Sentence,
    /// The sync, access and layout, each as `BEFORE → AFTER`. `None` for an aliasing barrier, which has no states.
    pub enhanced: Option<[String; 3]>,
    /// A layout is our choice, and has a star.
    pub has_assumed_layout: bool,
}

impl Wording<'_> {
    /// `None` unless the step is a barrier that does something.
    pub fn barrier_card(&self, analysis: &Analysis, number: u32) -> Option<BarrierCard> {
        let Analysis { scenario, trace, .. } = analysis;
        let (step, change) = (trace.step(number)?, trace.changes(number).first());
        let found = change.and_then(|change| change.before.state);
        let Dependency { mut sides, purpose, .. } =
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
            Purpose::UnknownTransition | Purpose::Enhanced | Purpose::EndOfSubmission => return None,
        };
        let [before, after] = sides.map(|side| self.values(side));
        let enhanced =
            (purpose != Purpose::Aliasing).then(|| [0, 1, 2].map(|row| format!("{} → {}", before[row], after[row])));
        let has_assumed_layout = sides.iter().any(|side| side.layout.is_some_and(BarrierLayout::is_assumed));
        Some(BarrierCard { waits, flushes, converts, enhanced, has_assumed_layout })
    }

    fn effects(&self, [before, after]: [BarrierSide; 2]) -> [Sentence; 3] {
        let parts = [("earlier", self.stages(before.sync)), ("later", self.stages(after.sync))];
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

    fn stages(&self, sync: SyncScopes) -> Sentence {
        self.list((sync - SyncScopes::STRUCTURES).names().into_iter().map(|scope| {
            self.sentence(&["stage/", if scope.starts_with("VIDEO") { "VIDEO" } else { scope }].concat(), &[])
        }))
    }

    fn values(&self, side: BarrierSide) -> [String; 3] {
        let layout = match side.layout {
            Some(layout) => [layout.name(), if layout.is_assumed() { " *" } else { "" }].concat(),
            None => self.sentence("card/no-layout", &[]).plain(),
        };
        [side.sync.names().join(" | "), side.access.names().join(" | "), layout]
    }
}
