//! Why a barrier exists: what it waits for, what it makes visible, and which layout it changes. All of it is read
//! off the enhanced barrier that the specification gives as its equivalent.

use super::{Sentence, Wording};
use crate::d3d12::{Enhanced, QueueKind, ResourceFlags, State, States};
use crate::finding::Value;
use crate::scenario::Command;
use crate::simulate::Analysis;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BarrierCard {
    pub waits: Sentence,
    pub flushes: Sentence,
    pub converts: Sentence,
    /// Before and after. A buffer has no layout. `None` for an aliasing barrier, which has no states.
    pub enhanced: Option<[Enhanced; 2]>,
}

impl Wording<'_> {
    /// `None` unless the step is a barrier that does something.
    pub fn barrier_card(&self, analysis: &Analysis, number: u32) -> Option<BarrierCard> {
        let (scenario, step) = (&analysis.scenario, analysis.trace.step(number)?);
        let fixed = |kind: &str, enhanced| {
            let [waits, flushes, converts] =
                ["waits", "flushes", "converts"].map(|row| self.sentence(&["card/", kind, "-", row].concat(), &[]));
            Some(BarrierCard { waits, flushes, converts, enhanced })
        };
        let barrier = match scenario[step.statement].command {
            Command::Barrier(barrier) => barrier,
            Command::UavBarrier => {
                return fixed("uav", Some([(); 2].map(|()| Enhanced { layout: None, ..Enhanced::of_uav_barrier() })));
            }
            Command::AliasBarrier => return fixed("alias", None),
            _ => return None,
        };
        let change = analysis.trace.changes(number).first()?;
        let before =
            barrier.written_before(scenario.target).or(change.before.state).filter(|before| is_valid(*before))?.access;
        let after = change.after.split.map(|split| split.after).or(change.after.state)?.access;
        let description = &scenario[change.resource].description;
        let sides = [before, after].map(|states| {
            let queue = scenario[step.timeline].kind.unwrap_or(QueueKind::Direct);
            let side = Enhanced::of_texture(states, description.flags.intersects(ResourceFlags::SIMULTANEOUS), queue);
            if description.is_buffer() { Enhanced { layout: None, layout_is_assumed: false, ..side } } else { side }
        });
        let parts = [("earlier", self.stages(before)), ("later", self.stages(after))];
        let flushes = if before.intersects(States::WRITES) {
            "card/flushes"
        } else if before.is_common() {
            "card/flushes-common"
        } else {
            "card/flushes-nothing"
        };
        let converts = match sides.each_ref().map(|side| side.layout) {
            [Some(from), Some(to)] if from != to => {
                self.sentence("card/converts", &[("from", from.into()), ("to", to.into())])
            }
            [Some(layout), Some(_)] => self.sentence("card/converts-nothing", &[("layout", Value::from(layout))]),
            _ => self.sentence("card/converts-buffer", &[]),
        };
        Some(BarrierCard {
            waits: self.compound("card/waits", &[], &parts),
            flushes: self.compound(flushes, &[], &parts),
            converts,
            enhanced: Some(sides),
        })
    }

    fn stages(&self, states: States) -> Sentence {
        let scopes = Enhanced::of(states).sync;
        let named = scopes.iter().filter(|scope| !scope.contains("ACCELERATION_STRUCTURE"));
        self.list(named.map(|scope| {
            self.sentence(&["stage/", if scope.starts_with("VIDEO") { "VIDEO" } else { scope }].concat(), &[])
        }))
    }
}

fn is_valid(state: State) -> bool {
    state.access.is_valid_combination() && States::all().contains(state.access)
}
