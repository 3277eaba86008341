//! A place in the text that takes some subresources to a state.

use rustc_hash::FxHashMap;

use super::use_log::UseLog;
use crate::d3d12::{Slots, State};
use crate::finding::{OperandId, QueueId, ResourceId, StatementId};
use crate::scenario::{Expr, Selector};
use crate::schedule::Use;
use crate::simulate::RangeMap;

/// In the order in which they run where one statement follows another.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Side {
    /// For an `execute`, this is at the end of its body.
    After,
    Before,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Point {
    pub statement: StatementId,
    pub side: Side,
}

impl Point {
    pub fn before(statement: StatementId) -> Self {
        Self { statement, side: Side::Before }
    }

    /// The index of the statement that follows it.
    pub fn gap(self, log: &UseLog<'_>) -> usize {
        match self.side {
            Side::Before => self.statement.index(),
            Side::After => {
                log.outline.end(self.statement).index() + usize::from(!log.outline.is_submission(self.statement))
            }
        }
    }

    /// Otherwise a barrier here needs a submission of its own.
    pub fn is_in_list(self, log: &UseLog<'_>) -> bool {
        log.outline.submission(self.statement).is_some()
            || (self.side == Side::After && log.outline.is_submission(self.statement))
    }
}

/// The before states that a planned barrier finds.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Seen {
    Nothing,
    Always(State),
    Several,
}

impl Seen {
    pub fn add(&mut self, state: State) {
        *self = if [Self::Nothing, Self::Always(state)].contains(self) { Self::Always(state) } else { Self::Several };
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Task {
    pub target: State,
    pub seen: Seen,
}

pub(super) struct PlannedBarrier {
    pub point: Point,
    pub queue: QueueId,
    /// The use that it is for. The barrier runs whenever that does, or once for each run of a block around it.
    pub anchor: OperandId,
    /// `None` for whichever resource the anchor names that time.
    pub resource: Option<ResourceId>,
    /// The anchor's subresources change with a loop.
    pub anchor_varies: bool,
    /// They do, and the barrier names them in the same words. All its slots then have one task.
    pub follows_anchor: bool,
    pub tasks: RangeMap<Option<Task>>,
    /// It changes a subresource that another barrier at the same place has just changed, so they are separate calls.
    pub follows_another: bool,
    /// It met a state that its queue does not know, and takes no task again.
    pub is_withdrawn: bool,
    /// It has a task that no replay has seen.
    pub is_fresh: bool,
    /// It stands for a barrier of the user's, with this before state if that names one.
    pub is_users: bool,
    pub written: Option<State>,
}

impl PlannedBarrier {
    pub fn new(log: &UseLog<'_>, point: Point, queue: QueueId, used: &Use) -> Self {
        let (scenario, outline) = (log.scenario, log.outline);
        let selection = match scenario[used.operand].selector {
            Selector::Computed(index) => scenario.selections[index as usize],
            _ => Default::default(),
        };
        let visible = outline.loop_depth(point.statement);
        let is_hidden = |expr: Expr| scenario.expressions.depends_on(expr, &|depth| depth >= visible);
        let bounds = selection.axes.into_iter().flatten().flat_map(|(first, last)| [first, last]);
        let mut parts = bounds.chain(selection.index);
        let anchor_varies = parts.clone().any(|expr| scenario.expressions.constant(expr).is_none());
        let is_current_buffer = log.declaration.is_swapchain() && selection.instance.is_none();
        let spans_presents = outline.is_loop(point.statement) && !point.is_in_list(log);
        let is_pinned = selection.instance.is_some_and(is_hidden) || (is_current_buffer && spans_presents);
        Self {
            point,
            queue,
            anchor: used.operand,
            resource: is_pinned.then_some(used.resource),
            anchor_varies,
            follows_anchor: anchor_varies && !parts.any(is_hidden),
            tasks: RangeMap::new(log.declaration.shape.count(), None),
            follows_another: false,
            is_withdrawn: false,
            is_fresh: false,
            is_users: false,
            written: None,
        }
    }

    /// The slots whose task decides what happens to these.
    pub fn scope(&self, slots: &Slots) -> Slots {
        if self.follows_anchor { self.tasks.all() } else { slots.clone() }
    }

    /// Slots that have a task keep it. True if any had none.
    pub fn assign(&mut self, slots: &Slots, target: State) -> bool {
        let mut is_new = false;
        self.tasks.update(self.scope(slots), |_, task| {
            is_new |= task.is_none();
            task.get_or_insert(Task { target, seen: Seen::Nothing });
        });
        self.is_fresh |= is_new;
        is_new
    }

    pub fn withdraw(&mut self) {
        self.is_withdrawn = true;
        self.tasks.set(self.tasks.all(), &None);
    }

    pub fn tasks_in(&self, slots: Slots) -> impl Iterator<Item = (Slots, Task)> {
        self.tasks.runs(slots).filter_map(|(slots, task)| Some((slots, (*task)?)))
    }
}

/// An *adjacent* barrier stands right before its use, and is worked out anew in each round. The moved ones stay.
#[derive(Default)]
pub(super) struct Plan {
    /// The adjacent barriers come last.
    pub barriers: Vec<PlannedBarrier>,
    moved: FxHashMap<(Point, OperandId, Option<ResourceId>), usize>,
    pub adjacent: FxHashMap<OperandId, usize>,
}

impl Plan {
    pub fn moved_count(&self) -> usize {
        self.moved.len()
    }

    pub fn forget_adjacent(&mut self) {
        self.barriers.truncate(self.moved.len());
        self.adjacent.clear();
    }

    /// The moved barrier at the place of `barrier`. There must be no adjacent barriers.
    pub fn find_or_add(&mut self, barrier: PlannedBarrier) -> &mut PlannedBarrier {
        let index = *self.moved.entry((barrier.point, barrier.anchor, barrier.resource)).or_insert(self.barriers.len());
        if index == self.barriers.len() {
            self.barriers.push(barrier);
        }
        &mut self.barriers[index]
    }
}
