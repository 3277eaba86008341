//! Rewrites legacy barriers as the narrowest enhanced ones.
//!
//! Layouts change where states did, so whatever kept the queues apart still does.
//!
//! 1. `events` runs the scenario, and notes what names the chosen resources.
//! 2. `layouts` gives each state of a texture the narrowest layout that serves its uses. Where one line would find
//!    different layouts in different rounds of a loop, `loops` divides that loop and the work starts again.
//! 3. `walk` keeps the barriers that change a layout or separate two accesses, and collects the work on each side.
//! 4. `plan` makes valid values of that, and `write` makes lines.

mod events;
mod layouts;
mod loops;
mod plan;
mod walk;
mod write;

use super::{Rewrite, Survey, solver};
use crate::d3d12::Choice;
use crate::d3d12::{BarrierSide, State, States};
use crate::finding::{DeclarationId, Limits, OperandId, Report, Reporter};
use crate::scenario::Scenario;
use crate::syntax::{Edit, Key, print};
use layouts::Layouts;

/// Each copies a loop's text, so more would be of no use to a reader.
const MOST_DIVISIONS: usize = 48;

/// What to convert.
pub(super) struct Scope {
    /// By declaration.
    chosen: Vec<bool>,
    /// Also the legacy barriers that name no resource.
    is_whole: bool,
}

/// A text on its way through several rounds of edits.
struct Draft {
    scenario: Scenario,
    edits: Vec<Edit>,
    limits: Limits,
}

impl Scope {
    /// Everything but the resources that only enhanced barriers and layouts have touched.
    pub fn whole(scenario: &Scenario) -> Self {
        let [legacy, enhanced] = [false, true].map(|is_enhanced| named_by_barriers(scenario, is_enhanced));
        let is_chosen =
            |index: usize| legacy[index] || !(enhanced[index] || scenario.declarations[index].initial_layout.is_some());
        Self { chosen: (0..legacy.len()).map(is_chosen).collect(), is_whole: true }
    }

    pub fn of(scenario: &Scenario, declarations: &[DeclarationId]) -> Self {
        let mut chosen = vec![false; scenario.declarations.len()];
        declarations.iter().for_each(|declaration| chosen[declaration.index()] = true);
        Self { chosen, is_whole: false }
    }

    fn has(&self, declaration: DeclarationId) -> bool {
        self.chosen[declaration.index()]
    }
}

/// By declaration: whether a barrier of one kind names it.
pub(super) fn named_by_barriers(scenario: &Scenario, is_enhanced: bool) -> Vec<bool> {
    let mut is_named = vec![false; scenario.declarations.len()];
    for id in scenario.statement_ids() {
        if scenario[id].command.is_barrier() && scenario[id].command.is_enhanced() == is_enhanced {
            scenario.operands_of(id).iter().for_each(|operand| is_named[operand.declaration.index()] = true);
        }
    }
    is_named
}

/// Gives the chosen resources enhanced barriers in place of all that they have. `None` if a limit stops it.
pub(super) fn convert(scenario: &Scenario, scope: &Scope, limits: Limits) -> Option<Vec<Edit>> {
    let mut draft = Draft::new(scenario, limits)?;
    if scenario.is_enhanced() {
        draft.solve_as_legacy(scope)?;
    }
    for _ in 0..=MOST_DIVISIONS {
        let (scenario, reporter) = (&draft.scenario, &mut Reporter::new(limits));
        let events = events::record(scenario, scope, reporter)?;
        match Layouts::choose(scenario, &events, reporter) {
            Ok(layouts) => {
                let plan = walk::plan(scenario, &events, &layouts, reporter)?;
                let edits = write::write(scenario, scope, &layouts, &plan);
                return Some(Edit::compose(&draft.edits, &scenario.text, &edits));
            }
            Err(conflict) => draft.apply(loops::divide(scenario, &conflict)?)?,
        }
    }
    None
}

impl Draft {
    fn new(scenario: &Scenario, limits: Limits) -> Option<Self> {
        let mut draft = Self { scenario: Scenario::default(), edits: Vec::new(), limits };
        draft.scenario.locale = scenario.locale;
        draft.read(scenario.text.clone()).map(|()| draft)
    }

    fn read(&mut self, text: String) -> Option<()> {
        let locale = self.scenario.locale;
        self.scenario = Scenario::read(text, &mut Reporter::new(self.limits));
        self.scenario.locale = locale;
        (!self.scenario.is_damaged).then_some(())
    }

    fn apply(&mut self, edits: Vec<Edit>) -> Option<()> {
        self.edits = Edit::compose(&self.edits, &self.scenario.text, &edits);
        self.read(Edit::apply(&edits, &self.scenario.text))
    }

    /// Takes the enhanced barriers of the chosen resources away, and lets the solver place transitions for them.
    fn solve_as_legacy(&mut self, scope: &Scope) -> Option<()> {
        let (scenario, mut rewrite) = (&self.scenario, Rewrite::new(&self.scenario));
        for id in scenario.statement_ids().filter(|&id| scenario[id].command.is_enhanced()) {
            let operands = scenario.operand_range(id).map(OperandId::new);
            let chosen: Vec<OperandId> = operands.filter(|&operand| scope.has(scenario[operand].declaration)).collect();
            match chosen.len() == scenario.operands_of(id).len() && !chosen.is_empty() {
                true => rewrite.delete(scenario[id].span),
                false => rewrite.remove_operands(&chosen),
            };
        }
        let declarations: Vec<_> =
            (0..scope.chosen.len()).map(DeclarationId::new).filter(|&id| scope.has(id)).collect();
        for declaration in declarations.iter().map(|&id| &scenario[id]).filter(|it| !it.description.is_loose()) {
            if let Some(term) = scenario.reparse(declaration.span).option(Key::InitialLayout) {
                let states = BarrierSide { layout: declaration.initial_layout, ..BarrierSide::NOTHING }.states();
                let state = State::from(if states.is_valid_combination() { states } else { states & States::WRITES });
                rewrite.replace(term.span, print::option(Key::State.name(), &scenario.spell(declaration.first, state)));
            }
        }
        self.apply(rewrite.finish())?;
        let (report, mut rewrite) = (Report::default(), Rewrite::new(&self.scenario));
        solver::solve(&Survey::new(&self.scenario, &report, self.limits), &declarations, &mut rewrite);
        self.apply(rewrite.finish())
    }
}
