//! One layout for each state of each texture. States that one line finds in turn have to share theirs.

use rustc_hash::{FxHashMap, FxHashSet};

use super::events::{Event, Events, Role, declaration_of};
use crate::d3d12::{Accesses, BarrierLayout, BarrierSide, Choice, QueueKind, Slots, States, Usage};
use crate::finding::{DeclarationId, OperandId, Reporter, ResourceId, StatementId};
use crate::scenario::{Declaration, Half, Kind, Scenario, Variables};
use crate::schedule::Use;
use crate::simulate::{Neighbours, RangeMap, may_inherit_contents};

/// What a layout has to serve.
#[derive(Clone, Copy, Default)]
struct Demand {
    accesses: Accesses,
    /// A bit for each kind of queue that uses it, and for each that enters or leaves it.
    users: u8,
    changers: u8,
    is_plain_common: bool,
    /// It decides the layout where there is no use.
    state: States,
}

/// Two rounds in which one barrier finds layouts that cannot be the same.
pub(super) struct Conflict {
    pub statement: StatementId,
    pub rounds: [Variables; 2],
}

pub(super) struct Layouts {
    /// The index of each declaration's states among the demands. `None` stands for its creation.
    indices: FxHashMap<(DeclarationId, Option<States>), usize>,
    demands: Vec<Demand>,
    /// A forest of the demands that have been joined.
    parents: Vec<usize>,
    /// By declaration: a bit for each kind of queue that names it, and whether it gets buffer barriers.
    queues: Vec<u8>,
    buffers: Vec<bool>,
    /// The barriers that only ever find memory whose contents are gone.
    finding_nothing: FxHashSet<OperandId>,
}

/// What one barrier found on one run of subresources.
struct Find<'e> {
    event: &'e Event,
    used: &'e Use,
    slots: Slots,
    demand: usize,
    has_contents: bool,
}

fn bit(queue: Option<QueueKind>) -> u8 {
    queue.map_or(0, |queue| 1 << queue as u8)
}

fn kinds(bits: u8) -> impl Iterator<Item = QueueKind> {
    QueueKind::ALL.iter().copied().filter(move |&queue| bits & bit(Some(queue)) != 0)
}

impl Demand {
    fn joined(self, other: Self) -> Self {
        Self {
            accesses: self.accesses | other.accesses,
            users: self.users | other.users,
            changers: self.changers | other.changers,
            is_plain_common: self.is_plain_common || other.is_plain_common,
            state: self.state,
        }
    }

    /// In its shared form, if it has one.
    fn layout(&self) -> Option<BarrierLayout> {
        let suits = |layout: BarrierLayout| {
            kinds(self.users).all(|queue| layout.is_usable_on(queue))
                && kinds(self.changers).all(|queue| layout.is_changeable_on(queue))
                && (layout == BarrierLayout::Common || !self.is_plain_common)
        };
        if self.accesses.is_empty() {
            return BarrierSide::of(self.state).layout.filter(|&layout| suits(layout)).or(Some(BarrierLayout::Common));
        }
        BarrierLayout::narrowest(self.accesses, &suits)
    }
}

impl Layouts {
    pub fn choose(scenario: &Scenario, events: &Events, reporter: &mut Reporter) -> Result<Self, Box<Conflict>> {
        let (indices, demands, parents, finding_nothing) = Default::default();
        let buffers = scenario.declarations.iter().map(|declaration| declaration.description.is_buffer()).collect();
        let queues = vec![0; scenario.declarations.len()];
        let mut layouts = Self { indices, demands, parents, queues, buffers, finding_nothing };
        let mut finds = layouts.gather(scenario, events, reporter);
        layouts.decide_kinds(scenario);
        finds.retain(|find| layouts.has_layouts(scenario, declaration_of(scenario, find.used)));
        crate::sort::by_key(&mut finds, |find| find.used.operand);
        for finds in finds.chunk_by(|one, next| one.used.operand == next.used.operand) {
            layouts.reconcile(scenario, events, finds)?;
        }
        for (declaration, id) in scenario.declarations.iter().zip((0..).map(DeclarationId)) {
            if let Some(state) = declaration.state {
                let [created, same] = [None, Some(state.access)].map(|state| layouts.index(scenario, id, state));
                layouts.join(same, created);
            }
        }
        Ok(layouts)
    }

    fn index(&mut self, scenario: &Scenario, id: DeclarationId, state: Option<States>) -> usize {
        *self.indices.entry((id, state)).or_insert_with(|| {
            let declaration = &scenario[id];
            let state_meant = state.or(declaration.state.map(|state| state.access)).unwrap_or_default();
            // The state of a `resource` also stands for uses that the scenario leaves out.
            let unseen = BarrierSide::of(state_meant).access - Accesses::BUFFER_ONLY;
            let accesses = if declaration.is_described() { Accesses::empty() } else { unseen };
            let is_known_common = state_meant.is_common() && (state.is_some() || declaration.state.is_some());
            let is_plain_common =
                is_known_common && (declaration.is_swapchain() || !declaration.has_own_layouts(scenario));
            self.demands.push(Demand { accesses, is_plain_common, state: state_meant, ..Demand::default() });
            self.parents.push(self.parents.len());
            self.parents.len() - 1
        })
    }

    /// Follows each subresource from state to state. Promotion and decay leave a layout as it is.
    fn gather<'e>(&mut self, scenario: &Scenario, events: &'e Events, reporter: &mut Reporter) -> Vec<Find<'e>> {
        let mut cells: FxHashMap<ResourceId, RangeMap<usize>> = FxHashMap::default();
        let (mut neighbours, mut finds) = (Neighbours::new(scenario), Vec::new());
        let mut has_contents = vec![false; scenario.resources.len()];
        for (event, (used, role)) in events.list.iter().flat_map(|event| event.uses.iter().map(move |it| (event, it))) {
            let (id, declaration) = (declaration_of(scenario, used), &scenario[used.resource]);
            if let Role::Work(access) = role {
                for other in neighbours.visit(used.resource, access.writes(), reporter) {
                    has_contents[other.index()] &= !access.writes();
                }
                has_contents[used.resource.index()] = true;
            }
            if declaration.description.is_loose() {
                continue;
            }
            let (created, queue) = (self.index(scenario, id, None), bit(event.queue));
            let cells = cells.entry(used.resource).or_insert_with(|| RangeMap::new(declaration.shape.count(), created));
            for slots in declaration.shape.slots(used.subresources) {
                cells.update(slots, |slots, demand| match *role {
                    Role::Work(access) => {
                        let own = Demand { accesses: access.access, users: queue, ..Demand::default() };
                        self.demands[*demand] = self.demands[*demand].joined(own);
                        self.queues[id.index()] |= queue;
                    }
                    Role::Outside if used.usage == Usage::Present || declaration.is_described() => {
                        self.demands[*demand].is_plain_common = true;
                    }
                    Role::Transition { before, after, half } => {
                        if *demand == created && declaration.state.is_none() {
                            *demand = self.index(scenario, id, before.or(Some(States::COMMON)));
                        }
                        let may_be_gone =
                            neighbours.has_any(used.resource) && !may_inherit_contents(scenario, declaration);
                        let has_contents = has_contents[used.resource.index()] || !may_be_gone || half != Half::Whole;
                        finds.push(Find { event, used, slots, demand: *demand, has_contents });
                        let after = self.index(scenario, id, Some(after));
                        [*demand, after].into_iter().for_each(|side| self.demands[side].changers |= queue);
                        self.queues[id.index()] |= queue;
                        *demand = if half == Half::Begin { *demand } else { after };
                    }
                    Role::Outside | Role::UavBarrier | Role::Expect => {}
                });
            }
        }
        finds
    }

    /// Where nothing shows what a `resource` is, only one that a pixel shader reads is taken for a texture.
    fn decide_kinds(&mut self, scenario: &Scenario) {
        let mut verdicts = vec![(false, true); scenario.declarations.len()];
        for (&(id, _), &index) in &self.indices {
            let (is_sampled, is_possible) = &mut verdicts[id.index()];
            *is_sampled |= self.demands[index].state.contains(States::PIXEL_SHADER_RESOURCE);
            *is_possible &= self.demands[index].layout().is_some();
        }
        for ((declaration, is_buffer), verdict) in scenario.declarations.iter().zip(&mut self.buffers).zip(verdicts) {
            *is_buffer |= is_ambiguous(declaration) && verdict != (true, true);
        }
    }

    /// Makes sure that one barrier finds one layout on each subresource. If it names other subresources each time, it
    /// has to find the same layout on all.
    fn reconcile(&mut self, scenario: &Scenario, events: &Events, finds: &[Find<'_>]) -> Result<(), Box<Conflict>> {
        let (first, last) = (&finds[0], &finds[finds.len() - 1]);
        if finds.iter().all(|find| !find.has_contents) {
            self.finding_nothing.insert(first.used.operand);
            return Ok(());
        }
        let is_same_run = |one: &Find<'_>, next: &Find<'_>| one.event.step == next.event.step;
        let named = |run: &[Find<'_>]| run.iter().map(|find| find.used.subject()).collect::<FxHashSet<_>>();
        let mut runs = finds.chunk_by(is_same_run).map(named);
        let is_fixed = runs.next().is_some_and(|first| runs.all(|other| other == first));
        let mut earliest: FxHashMap<ResourceId, RangeMap<Option<usize>>> = FxHashMap::default();
        for find in finds {
            let (resource, slots) =
                if is_fixed { (find.used.resource, find.slots.clone()) } else { (first.used.resource, 0..1) };
            let earliest =
                earliest.entry(resource).or_insert_with(|| RangeMap::new(scenario[resource].shape.count(), None));
            let mut agrees = true;
            earliest
                .update(slots, |_, earliest| agrees &= self.join(*earliest.get_or_insert(find.demand), find.demand));
            if !agrees {
                let rounds =
                    [first, if is_same_run(first, find) { last } else { find }].map(|it| *events.variables(it.event));
                return Err(Box::new(Conflict { statement: find.event.statement, rounds }));
            }
        }
        Ok(())
    }

    fn root(&self, mut index: usize) -> usize {
        while self.parents[index] != index {
            index = self.parents[index];
        }
        index
    }

    /// False if no layout serves both.
    fn join(&mut self, one: usize, other: usize) -> bool {
        let (one, other) = (self.root(one), self.root(other));
        let both = self.demands[one].joined(self.demands[other]);
        let is_possible = one == other || both.layout().is_some();
        if is_possible {
            (self.demands[one], self.parents[other]) = (both, one);
        }
        is_possible
    }

    pub fn is_buffer(&self, id: DeclarationId) -> bool {
        self.buffers[id.index()]
    }

    fn has_layouts(&self, scenario: &Scenario, id: DeclarationId) -> bool {
        !self.is_buffer(id) && !scenario[id].description.is_loose()
    }

    pub fn finds_nothing(&self, barrier: OperandId) -> bool {
        self.finding_nothing.contains(&barrier)
    }

    /// The layout for a state, or without one for creation. `None` for a buffer.
    pub fn of(&self, scenario: &Scenario, id: DeclarationId, state: Option<States>) -> Option<BarrierLayout> {
        let index = self.indices.get(&(id, state)).filter(|_| self.has_layouts(scenario, id));
        let Some(demand) = index.map(|&index| self.demands[self.root(index)]) else {
            return (!self.is_buffer(id)).then_some(BarrierLayout::Common);
        };
        let layout = demand.layout().or(BarrierSide::of(demand.state).layout).unwrap_or(BarrierLayout::Common);
        let is_handed_over = layout == BarrierLayout::Common && (demand.is_plain_common || demand.accesses.is_empty());
        let queues = self.queues[id.index()];
        let is_private = queues.is_power_of_two() && scenario[id].has_own_layouts(scenario) && !is_handed_over;
        Some(kinds(queues).find(|_| is_private).map_or(layout, |queue| layout.form_for(queue)))
    }
}

pub(super) fn is_ambiguous(declaration: &Declaration) -> bool {
    declaration.kind == Kind::Existing { is_ambiguous: true }
}
