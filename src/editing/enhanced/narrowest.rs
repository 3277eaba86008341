//! The narrowest barrier between what has happened and what comes next.

use crate::d3d12::{
    Accesses, BarrierLayout, BarrierSide, BarrierType, BarrierValue, EnhancedBarrier, QueueKind, SyncScopes,
};
use crate::editing::QUICK;
use crate::finding::Reporter;
use crate::scenario::{Command, Scenario};
use crate::schedule::{self, Access, Machine, Step, Use};
use crate::simulate::{Analysis, Status, analyze, needs_initializing};
use crate::validate::extents_by_heap;

/// A global barrier is fitted to this many uses on each side of it.
const MOST_USES: usize = 256;

/// A side is `None` where the scenario does not say. So is the layout of a texture.
#[derive(Clone, Copy, Default)]
pub(super) struct Narrowest {
    pub sides: [Option<BarrierSide>; 2],
    pub discards: bool,
}

#[derive(Clone, Copy)]
enum Deed {
    Work(Access),
    Enhanced(Option<EnhancedBarrier>),
    /// A legacy transition, a present or the CPU.
    NeedsCommon,
}

struct Event {
    step: u32,
    submission: u32,
    queue: Option<QueueKind>,
    /// `None` for a global barrier.
    used: Option<Use>,
    deed: Deed,
}

struct Recorder<'a> {
    scenario: &'a Scenario,
    submission: u32,
    events: Vec<Event>,
}

/// One run of the barrier, among the events before and after it.
struct Place<'a> {
    analysis: &'a Analysis,
    queue: QueueKind,
    own: &'a Event,
    earlier: &'a [Event],
    later: &'a [Event],
}

impl Narrowest {
    /// For the first resource of the barrier at `start`, which has no values yet. Empty where finding out would take
    /// long.
    pub fn at(text: String, start: u32) -> Self {
        Self::find(&analyze(text, QUICK), start).unwrap_or_default()
    }

    fn find(analysis: &Analysis, start: u32) -> Option<Self> {
        let scenario = &analysis.scenario;
        let statement = scenario.statement_at(start).filter(|&id| scenario[id].span.start == start)?;
        let step = analysis.trace.step_of(statement, 0)?;
        let mut recorder = Recorder { scenario, submission: 0, events: Vec::new() };
        schedule::run(scenario, &mut Reporter::new(QUICK), &mut recorder);
        let (earlier, rest) = recorder.events.split_at(recorder.events.partition_point(|event| event.step < step));
        let own = rest.first().filter(|own| own.step == step)?;
        let later = &rest[rest.partition_point(|event| event.step == step)..];
        let place = Place { analysis, queue: own.queue?, own, earlier, later };
        own.used.map_or_else(|| place.global(), |used| place.named(&used))
    }

    /// `None` unless both sides are known. It names no layout where that stays the same.
    pub fn barrier(self, kind: BarrierType) -> Option<EnhancedBarrier> {
        let mut sides = [self.sides[0]?, self.sides[1]?];
        if kind == BarrierType::Texture && sides[0].layout? == sides[1].layout? {
            sides = sides.map(|side| side.in_layout(BarrierLayout::Undefined));
        }
        Some(EnhancedBarrier { kind, sides, discards: self.discards })
    }
}

impl Machine for Recorder<'_> {
    fn run(&mut self, step: &Step<'_>, _: &mut Reporter) {
        let (scenario, command) = (self.scenario, *step.command);
        self.submission += u32::from(matches!(command, Command::Execute { .. } | Command::End { .. }));
        let deed = |used: Option<&Use>| match command {
            Command::Work(work) => Access::of(scenario, step, work, used?).map(Deed::Work),
            Command::Enhanced(..) => Some(Deed::Enhanced(scenario.enhanced_barrier(step.statement))),
            Command::Barrier(_) | Command::Present | Command::Cpu(_) => Some(Deed::NeedsCommon),
            Command::Execute { .. } | Command::Repeat { .. } | Command::For { .. } | Command::Pass { .. } => None,
            Command::Batch | Command::List | Command::End { .. } | Command::Signal(_) | Command::Wait(_) => None,
            Command::UavBarrier | Command::AliasBarrier | Command::Release | Command::ResetAllocator => None,
            Command::Expect(_) | Command::Gds(_) => None,
        };
        let is_global = matches!(command, Command::Enhanced(BarrierType::Global, _));
        for used in step.uses.iter().map(Some).chain(is_global.then_some(None)) {
            let (submission, queue) = (self.submission, step.queue);
            let event = |deed| Event { step: step.number, submission, queue, used: used.copied(), deed };
            self.events.extend(deed(used).map(event));
        }
    }
}

impl Event {
    fn names(&self, other: &Use) -> bool {
        self.used.is_some_and(|used| {
            used.resource == other.resource && used.subresources.intersection(other.subresources).is_some()
        })
    }

    fn access(&self) -> Option<Access> {
        if let Deed::Work(access) = self.deed { Some(access) } else { None }
    }
}

impl<'a> Place<'a> {
    fn is_near(&self, event: &Event) -> bool {
        event.submission == self.own.submission
    }

    /// Between the uses that clash across it, and have no barrier of their own.
    fn global(&self) -> Option<Narrowest> {
        let uncovered = |events: &mut dyn Iterator<Item = &'a Event>| {
            let (mut barriers, mut uses) = (Vec::<&Event>::new(), Vec::new());
            for event in events.take_while(|event| self.is_near(event)).take(MOST_USES) {
                let Some(used) = event.used else { break };
                match event.access() {
                    None => barriers.push(event),
                    Some(_) if barriers.iter().any(|barrier| barrier.names(&used)) => {}
                    Some(access) => uses.push((event, used, access)),
                }
            }
            uses
        };
        let (later, mut sides) = (uncovered(&mut self.later.iter()), [BarrierSide::NOTHING; 2]);
        for (event, used, first) in uncovered(&mut self.earlier.iter().rev()) {
            for (_, _, second) in later.iter().filter(|other| event.names(&other.1)) {
                if !first.keeps_order_with(second, &self.analysis.scenario[used.resource]) {
                    sides = [sides[0].joined(first.side(self.queue)), sides[1].joined(second.side(self.queue))];
                }
            }
        }
        let sides = sides.map(|side| (side != BarrierSide::NOTHING).then(|| side.paired(self.queue)));
        Some(Narrowest { sides, discards: false })
    }

    fn named(&self, used: &Use) -> Option<Narrowest> {
        let Analysis { scenario, trace, .. } = self.analysis;
        let (declaration, statuses) = (&scenario[used.resource], trace.statuses(used.resource, self.own.step - 1));
        let runs = declaration.shape.slots(used.subresources).flat_map(|slots| statuses.runs(slots));
        let statuses: Vec<&Status> = runs.map(|(_, status)| status).collect();
        let layout = layout_of(statuses.first()?).filter(|_| !declaration.description.is_buffer());
        let layout = layout.filter(|_| statuses.iter().all(|status| layout_of(status) == layout));
        if let Some(split) = statuses[0].split {
            return self.second_half(used, scenario.enhanced_barrier(split.begun.statement)?, layout);
        }
        let found = trace.unfinished.iter().filter(|found| (found.0, found.1) == (self.own.step, used.resource));
        let mut before = found.map(|found| found.2).reduce(BarrierSide::joined)?;
        let is_fresh = layout == Some(BarrierLayout::Undefined);
        if is_fresh {
            before.sync |= self.work_on_aliases(used);
        }
        let before = before.fitted(layout, declaration.description.is_loose(), self.queue);
        if let Some(Deed::Enhanced(Some(next))) = self.later.iter().find(|event| event.names(used)).map(|it| it.deed)
            && next.sides[0].sync == SyncScopes::SPLIT
        {
            return Some(self.first_half(next, before));
        }
        let discards = is_fresh && needs_initializing(declaration);
        Some(Narrowest { sides: [Some(before), self.after(used, layout)], discards })
    }

    /// For a second half that is already written.
    fn first_half(&self, second: EnhancedBarrier, found: BarrierSide) -> Narrowest {
        let [before, after] = sides_in(second, found.layout);
        let before = BarrierSide { sync: found.sync, ..before }.paired(self.queue);
        let sides = [before, BarrierSide { sync: SyncScopes::SPLIT, ..after }].map(Some);
        Narrowest { sides, discards: second.discards }
    }

    /// It repeats the first half, but for the syncs.
    fn second_half(&self, used: &Use, first: EnhancedBarrier, layout: Option<BarrierLayout>) -> Option<Narrowest> {
        let [before, after] = sides_in(first, layout);
        let after = self.after(used, after.layout).map(|next| BarrierSide { sync: next.sync, ..after });
        let sides = [Some(BarrierSide { sync: SyncScopes::SPLIT, ..before }), after.map(|it| it.paired(self.queue))];
        Some(Narrowest { sides, discards: first.discards })
    }

    /// The scopes in which this submission has used other resources in the same memory.
    fn work_on_aliases(&self, used: &Use) -> SyncScopes {
        let mut aliases = rustc_hash::FxHashSet::default();
        for extents in extents_by_heap(&self.analysis.scenario) {
            if let Some(own) = extents.iter().find(|extent| extent.resource == used.resource) {
                let overlapping = extents.iter().filter(|other| other.start < own.end && own.start < other.end);
                aliases.extend(overlapping.map(|other| other.resource).filter(|&other| other != used.resource));
            }
        }
        let near = self.earlier.iter().rev().take_while(|event| self.is_near(event));
        let uses = near.filter(|event| event.used.is_some_and(|other| aliases.contains(&other.resource)));
        uses.filter_map(Event::access).map(|access| access.side(self.queue).sync).collect()
    }

    fn after(&self, used: &Use, current: Option<BarrierLayout>) -> Option<BarrierSide> {
        let declaration = &self.analysis.scenario[used.resource];
        let later: Vec<&Event> = self.later.iter().filter(|event| event.names(used)).take(MOST_USES).collect();
        let next = *later.first()?;
        let (side, layout) = match next.deed {
            Deed::Work(_) => self.for_uses(used, &later, current),
            Deed::NeedsCommon => (BarrierSide::ANY, Some(BarrierLayout::Common)),
            Deed::Enhanced(barrier) => {
                let before = barrier?.sides[0];
                let has_work = !before.sync.expanded().is_empty() && before.access != Accesses::NO_ACCESS;
                let layout = before.layout.filter(|_| !before.is_undefined()).or(current);
                ((has_work || !self.is_near(next)).then_some(before)?, layout)
            }
        };
        let layout = match declaration.description.is_loose() {
            true => (!declaration.description.is_buffer()).then_some(BarrierLayout::Common),
            false => layout,
        };
        let side = if self.is_near(next) { side } else { BarrierSide::NOTHING };
        Some(BarrierSide { layout, ..side }.paired(self.queue))
    }

    /// For the next use, and those after it that need no barrier of their own.
    fn for_uses(
        &self,
        used: &Use,
        later: &[&Event],
        current: Option<BarrierLayout>,
    ) -> (BarrierSide, Option<BarrierLayout>) {
        let scenario = &self.analysis.scenario;
        let declaration = &scenario[used.resource];
        let suits_all = |layout: BarrierLayout, uses: &[&Event]| {
            let mut queues = uses.iter().filter_map(|event| event.queue);
            layout.is_changeable_on(self.queue) && queues.all(|queue| layout.is_usable_on(queue))
        };
        let (mut served, mut accesses, mut side) = (Vec::<Access>::new(), Accesses::empty(), BarrierSide::NOTHING);
        for (event, access) in later.iter().map_while(|event| Some((event, event.access()?))) {
            let suits = |layout| suits_all(layout, &later[..=served.len()]);
            let has_layout = declaration.description.is_loose()
                || BarrierLayout::narrowest(accesses | access.access, &suits).is_some();
            if !served.iter().all(|earlier| has_layout && earlier.keeps_order_with(&access, declaration)) {
                break;
            }
            served.push(access);
            accesses |= access.access;
            // Those of later submissions need only the layout.
            if self.is_near(event) {
                side = side.joined(access.side(self.queue));
            }
        }
        let suits = |layout| suits_all(layout, &later[..served.len()]);
        let expected = match later.get(served.len()).map(|event| event.deed) {
            Some(Deed::Enhanced(Some(barrier))) => barrier.sides[0].layout,
            _ => None,
        };
        // The layout that the next barrier expects, or one that was chosen before and still serves.
        let serves = |layout: &BarrierLayout| {
            *layout != BarrierLayout::Undefined && suits(*layout) && layout.accesses().contains(accesses)
        };
        let kept = expected.filter(serves).or(current.filter(|&it| it != BarrierLayout::Common).filter(serves));
        let mut all = self.earlier.iter().chain(self.later);
        let is_shared = !declaration.has_own_layouts(scenario)
            || all.any(|event| {
                event.used.is_some_and(|other| other.resource == used.resource)
                    && event.queue.is_some_and(|queue| queue != self.queue)
            });
        let narrowest = BarrierLayout::narrowest(accesses, &suits)
            .map_or(BarrierLayout::Common, |layout| if is_shared { layout } else { layout.form_for(self.queue) });
        (side, kept.or(Some(narrowest)))
    }
}

/// Its sides, in `layout` if it names none.
fn sides_in(barrier: EnhancedBarrier, layout: Option<BarrierLayout>) -> [BarrierSide; 2] {
    barrier.sides.map(|side| if barrier.layouts().is_some() { side } else { BarrierSide { layout, ..side } })
}

/// The legacy state `COMMON` is the layout of that name. No other state is a layout.
fn layout_of(status: &Status) -> Option<BarrierLayout> {
    match status.enhanced {
        Some(BarrierValue::Layout(layout)) => Some(layout),
        _ => status.state.filter(|state| state.access.is_common()).map(|_| BarrierLayout::Common),
    }
}
