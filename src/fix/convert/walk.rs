//! Goes through the run, keeps the barriers that are needed, and collects the work on each side of them.

mod aliases;

use rustc_hash::FxHashMap;

use super::events::{Event, Events, Role, declaration_of};
use super::layouts::Layouts;
use super::plan::{Line, Plan, Seen, Site};
use crate::d3d12::{Accesses, BarrierLayout, BarrierSide, BarrierType, QueueKind, Slots, States, SyncScopes, Usage};
use crate::finding::{DeclarationId, Reporter, ResourceId, StatementId, rules};
use crate::fix::{Outline, Rewrite};
use crate::scenario::{Command, Half, Scenario};
use crate::schedule::{Access, Dependency, Extent, Use};
use crate::simulate::RangeMap;
use aliases::Aliases;

/// A barrier that is kept late in one walk has to be seen from the start of the next. One more is rarely needed.
const MOST_WALKS: usize = 6;

#[derive(Clone, PartialEq)]
struct Cell {
    /// `None` for a buffer, and for a `resource` before its first barrier.
    layout: Option<BarrierLayout>,
    /// The rest is of this submission.
    submission: u32,
    /// The last line that is kept, and the last that could be, each with its step.
    line: Option<(usize, u32)>,
    candidate: Option<(usize, u32)>,
    /// Since the last line that is kept: the last step of each kind of use.
    uses: Vec<(Access, u32)>,
}

struct Walk<'a> {
    scenario: &'a Scenario,
    layouts: &'a Layouts,
    reporter: &'a mut Reporter,
    outline: Outline,
    plan: Plan,
    aliases: Aliases,
    submission: u32,
    /// The last `uav_barrier *` of the submission, and its step.
    uav_barrier: Option<(usize, u32)>,
    /// The scenario leaves some work or resources out, so a barrier may be for those.
    is_sketch: bool,
    has_kept_more: bool,
}

type Cells = FxHashMap<ResourceId, RangeMap<Cell>>;

/// `None` if the work runs out.
pub(super) fn plan(scenario: &Scenario, events: &Events, layouts: &Layouts, reporter: &mut Reporter) -> Option<Plan> {
    let is_unknown_work = |event: &Event| event.uses.is_empty() && !scenario[event.statement].command.is_barrier();
    let mut walk = Walk {
        scenario,
        layouts,
        reporter,
        outline: Outline::new(scenario),
        plan: Plan::default(),
        aliases: Aliases::new(scenario),
        submission: 0,
        uav_barrier: None,
        is_sketch: events.list.iter().any(is_unknown_work) || !scenario.declarations.iter().all(|it| it.is_described()),
        has_kept_more: true,
    };
    for _ in 0..MOST_WALKS {
        if !std::mem::take(&mut walk.has_kept_more) {
            break;
        }
        for line in &mut walk.plan.lines {
            (line.flanks, line.follows, line.awaits, line.parts) = Default::default();
        }
        let mut cells = Cells::default();
        for event in &events.list {
            walk.event(&mut cells, event);
            walk.reporter.may_continue(scenario[event.statement].span).then_some(())?;
        }
        walk.submission = 0;
    }
    Some(walk.plan)
}

impl Walk<'_> {
    fn event(&mut self, cells: &mut Cells, event: &Event) {
        if std::mem::replace(&mut self.submission, event.submission) != event.submission {
            self.uav_barrier = None;
            self.aliases.begin_submission();
        }
        if event.uses.is_empty() && self.scenario[event.statement].command.is_barrier() {
            return self.global_barrier(event);
        }
        // A barrier before a command comes before all its uses.
        for (used, role) in &event.uses {
            if let Role::Work(access) = role {
                self.separate(cells, event, used, access);
            }
        }
        for (used, role) in &event.uses {
            match *role {
                Role::Work(access) => self.work(cells, event, used, access),
                Role::Transition { before, after, half } => self.transition(cells, event, used, (before, after), half),
                Role::UavBarrier => {
                    let line = self.line(Site::UavBarrier(used.operand), event, Some(used));
                    let state = self.scenario[used.resource].state.map(|state| state.access);
                    let state = state.filter(|&it| it == States::RAYTRACING_ACCELERATION_STRUCTURE);
                    self.add_unseen_work(line, [state.or(Some(States::UNORDERED_ACCESS)); 2]);
                    self.each_cell(cells, used, &mut |walk, slots, cell| walk.pass(line, event, used, slots, cell));
                    self.aliases_after(line, event, used);
                }
                Role::Expect => self.each_cell(cells, used, &mut |walk, _, cell| {
                    walk.plan.expectations.entry(event.statement).or_default().add(cell.layout);
                }),
                Role::Outside => {}
            }
        }
    }

    fn each_cell(&mut self, cells: &mut Cells, used: &Use, change: &mut dyn FnMut(&mut Self, Slots, &mut Cell)) {
        let (scenario, declaration, submission) = (self.scenario, &self.scenario[used.resource], self.submission);
        let blank = |layout| Cell { layout, submission, line: None, candidate: None, uses: Vec::new() };
        let cells = cells.entry(used.resource).or_insert_with(|| {
            let created = self.layouts.of(scenario, declaration_of(scenario, used), None);
            RangeMap::new(declaration.shape.count(), blank(created.filter(|_| declaration.state.is_some())))
        });
        for slots in declaration.shape.slots(used.subresources) {
            let work = cells.update(slots, |slots, cell| {
                if cell.submission != submission {
                    *cell = blank(cell.layout);
                }
                change(self, slots, cell);
            });
            self.reporter.spend(work);
        }
    }

    /// The line for a site, which is made when the site is first met.
    fn line(&mut self, site: Site, event: &Event, used: Option<&Use>) -> usize {
        let declaration: Option<DeclarationId> = used.map(|used| declaration_of(self.scenario, used));
        let Plan { lines, indices, .. } = &mut self.plan;
        *indices.entry(site).or_insert_with(|| {
            let kind = match declaration.map(|id| self.layouts.is_buffer(id)) {
                None => BarrierType::Global,
                Some(true) => BarrierType::Buffer,
                Some(false) => BarrierType::Texture,
            };
            let (flanks, follows, awaits, parts) = Default::default();
            let (queue, half, first_step) = (event.queue.unwrap_or(QueueKind::Direct), Half::Whole, event.step);
            let (is_kept, before, after) = (false, Seen::Nothing, None);
            lines.push(Line {
                site,
                declaration,
                kind,
                queue,
                half,
                is_kept,
                before,
                after,
                flanks,
                follows,
                awaits,
                parts,
                first_step,
            });
            lines.len() - 1
        })
    }

    fn keep(&mut self, line: usize) {
        self.has_kept_more |= !std::mem::replace(&mut self.plan.lines[line].is_kept, true);
    }

    /// The states in a barrier on a `resource` are all that we know of some of its uses.
    fn add_unseen_work(&mut self, index: usize, states: [Option<States>; 2]) {
        let line = &mut self.plan.lines[index];
        if line.declaration.is_none_or(|id| self.scenario[id].is_described()) {
            return;
        }
        let possible = Accesses::all()
            - if line.kind == BarrierType::Buffer { Accesses::TEXTURE_ONLY } else { Accesses::BUFFER_ONLY };
        for (flank, state) in line.flanks.iter_mut().zip(states) {
            let BarrierSide { mut sync, access, .. } = BarrierSide::of(state.unwrap_or_default());
            sync.set(SyncScopes::STRUCTURES, access.intersects(Accesses::STRUCTURES));
            let (sync, access) =
                (sync & SyncScopes::allowed_on(line.queue), access & possible & Accesses::allowed_on(line.queue));
            flank.add(BarrierSide { sync, access, layout: None }.paired(line.queue));
        }
        line.is_kept = true;
    }

    fn global_barrier(&mut self, event: &Event) {
        let line = self.line(Site::Global(event.statement), event, None);
        match self.scenario[event.statement].command {
            Command::UavBarrier => self.uav_barrier = Some((line, event.step)),
            _ => self.aliases.barrier = Some((line, event.step)),
        }
        if let Some(dependency) = Dependency::of(self.scenario, event.statement, &[], None).filter(|_| self.is_sketch) {
            self.demand(line, dependency.sides);
        }
    }

    /// Puts work on both sides of a global barrier.
    fn demand(&mut self, line: usize, sides: [BarrierSide; 2]) {
        let line = &mut self.plan.lines[line];
        line.is_kept = true;
        line.flanks.iter_mut().zip(sides).for_each(|(flank, side)| flank.add(side));
    }

    fn transition(
        &mut self,
        cells: &mut Cells,
        event: &Event,
        used: &Use,
        states: (Option<States>, States),
        half: Half,
    ) {
        let (scenario, id) = (self.scenario, declaration_of(self.scenario, used));
        let layout_of = |walk: &Self, state| walk.layouts.of(scenario, id, Some(state));
        let (after, mut lines) = (layout_of(self, states.1), Vec::new());
        self.each_cell(cells, used, &mut |walk, slots, cell| {
            let found = cell.layout.or_else(|| layout_of(walk, states.0.unwrap_or_default()));
            let before = if walk.layouts.finds_nothing(used.operand) { Some(BarrierLayout::Undefined) } else { found };
            let line = walk.line(Site::Transition(used.operand, before), event, Some(used));
            // There is nothing to begin. The line is never kept, and tells that the others name only a part.
            if before == after && half == Half::Begin {
                return;
            }
            if before != after {
                let changing = &mut walk.plan.lines[line];
                (changing.is_kept, changing.after, changing.half) = (true, after, half);
            }
            walk.add_unseen_work(line, [states.0, Some(states.1)]);
            cell.layout = before;
            walk.pass(line, event, used, slots, cell);
            cell.layout = if half == Half::Begin { found } else { after };
            lines.push(line);
        });
        lines.dedup();
        lines.into_iter().for_each(|line| self.aliases_after(line, event, used));
    }

    /// A line names some subresources.
    fn pass(&mut self, index: usize, event: &Event, used: &Use, slots: Slots, cell: &mut Cell) {
        let line = &mut self.plan.lines[index];
        line.before.add(cell.layout);
        if line.first_step == event.step {
            line.parts.push((used.resource, slots));
        }
        if !line.is_kept {
            cell.candidate = Some((index, event.step));
            return;
        }
        for (access, _) in cell.uses.drain(..) {
            line.flanks[0].add(access.side(line.queue));
        }
        cell.candidate = None;
        if let Some((previous, _)) = cell.line.replace((index, event.step)) {
            line.follows.extend((!line.follows.contains(&previous)).then_some(previous));
            self.plan.lines[previous].flanks[1].is_occupied = true;
        }
    }

    /// Finds a barrier for each earlier use that this one may not overlap.
    fn separate(&mut self, cells: &mut Cells, event: &Event, used: &Use, later: &Access) {
        let (declaration, queue) = (&self.scenario[used.resource], event.queue.unwrap_or(QueueKind::Direct));
        let own = Site::Use(used.operand, (used.usage == Usage::BottomLevel).then_some(used.resource));
        if let Some(&line) = self.plan.indices.get(&own) {
            self.each_cell(cells, used, &mut |walk, slots, cell| walk.pass(line, event, used, slots, cell));
            return self.aliases_after(line, event, used);
        }
        self.each_cell(cells, used, &mut |walk, _, cell| {
            let clashes = |(earlier, _): &(Access, u32)| {
                earlier.extent != Extent::Discard
                    && (earlier.writes() || later.writes())
                    && !earlier.keeps_order_with(later, declaration)
            };
            for (earlier, step) in cell.uses.clone().into_iter().filter(clashes) {
                let since = |site: Option<(usize, u32)>| site.filter(|site| site.1 > step).map(|site| site.0);
                let is_unordered = earlier.usage.is_unordered() && later.usage.is_unordered();
                let line = match (since(cell.candidate), since(walk.uav_barrier).filter(|_| is_unordered)) {
                    (Some(named), _) => named,
                    (None, Some(global)) => {
                        walk.demand(global, [earlier.side(queue), later.side(queue)]);
                        continue;
                    }
                    _ if earlier.access == later.access && is_unordered && walk.may_overlap(event.statement) => {
                        continue;
                    }
                    _ => walk.line(own, event, Some(used)),
                };
                walk.keep(line);
                cell.uses.clear();
                break;
            }
        });
    }

    /// The author allows its unordered accesses to overlap earlier ones, or no barrier could stand before it.
    fn may_overlap(&self, statement: StatementId) -> bool {
        let (scenario, rewrite) = (self.scenario, Rewrite::new(self.scenario));
        let blocks = [statement].into_iter().chain(self.outline.around(statement));
        let mut excuses = blocks.flat_map(|block| rewrite.excuses_of(scenario[block].span));
        scenario.render_pass_around(statement).is_some()
            || excuses
                .any(|excuse| excuse.of(&scenario.text).to_ascii_lowercase().contains(rules::MISSING_UAV_BARRIER.slug))
    }

    fn work(&mut self, cells: &mut Cells, event: &Event, used: &Use, access: Access) {
        let (side, mut lines) = (access.side(event.queue.unwrap_or(QueueKind::Direct)), Vec::new());
        self.each_cell(cells, used, &mut |walk, _, cell| {
            cell.line.into_iter().for_each(|(line, _)| walk.plan.lines[line].flanks[1].add(side));
            cell.uses.retain(|(earlier, _)| *earlier != access);
            cell.uses.push((access, event.step));
            lines.push(cell.line);
        });
        lines.dedup();
        self.use_after_aliases(event, used, access, if let [only] = lines[..] { only } else { None });
    }
}
