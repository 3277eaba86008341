//! The barriers to write, with the work on each side of them, and from that their values.

use rustc_hash::FxHashMap;

use crate::d3d12::{Accesses, BarrierLayout, BarrierSide, BarrierType, EnhancedBarrier, QueueKind, Slots, SyncScopes};
use crate::finding::{DeclarationId, OperandId, ResourceId, StatementId};
use crate::scenario::{Half, Scenario};

type LayoutChange = (Option<DeclarationId>, [Option<BarrierLayout>; 2]);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Site {
    /// In place of a legacy transition, for the subresources that it finds in this layout.
    Transition(OperandId, Option<BarrierLayout>),
    UavBarrier(OperandId),
    /// Before the command with this operand. A bottom-level structure has no operand of its own.
    Use(OperandId, Option<ResourceId>),
    /// A global barrier, in place of this statement if that is a barrier with no resources of its own, or else before it.
    Global(StatementId),
}

/// The layout of all the subresources that a line has met.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Seen {
    #[default]
    Nothing,
    One(Option<BarrierLayout>),
    Several,
}

impl Seen {
    pub fn add(&mut self, layout: Option<BarrierLayout>) {
        *self = if *self == Self::Nothing || *self == Self::One(layout) { Self::One(layout) } else { Self::Several };
    }

    pub fn only(self) -> Option<BarrierLayout> {
        if let Self::One(layout) = self { layout } else { None }
    }
}

/// What lies on one side of a line, in any of its runs.
#[derive(Clone)]
pub(super) struct Flank {
    pub work: BarrierSide,
    /// Something there names its subresources, so the sync cannot be `NONE`.
    pub is_occupied: bool,
}

#[derive(Clone)]
pub(super) struct Line {
    pub site: Site,
    /// `None` for a global barrier.
    pub declaration: Option<DeclarationId>,
    pub kind: BarrierType,
    pub queue: QueueKind,
    pub half: Half,
    pub is_kept: bool,
    pub before: Seen,
    /// `None` where the layout stays.
    pub after: Option<BarrierLayout>,
    pub flanks: [Flank; 2],
    /// Earlier lines whose sync after it has to wait for: on its own subresources, and on others in the same memory.
    pub follows: Vec<usize>,
    pub awaits: Vec<usize>,
    /// What it names in its first run, and the step of that.
    pub parts: Vec<(ResourceId, Slots)>,
    pub first_step: u32,
}

#[derive(Default)]
pub(super) struct Plan {
    pub lines: Vec<Line>,
    pub indices: FxHashMap<Site, usize>,
    /// For each `expect` line: the layouts that it finds.
    pub expectations: FxHashMap<StatementId, Seen>,
}

impl Default for Flank {
    fn default() -> Self {
        Self { work: BarrierSide::NOTHING, is_occupied: false }
    }
}

impl Flank {
    pub fn add(&mut self, work: BarrierSide) {
        (self.work, self.is_occupied) = (self.work.joined(work), true);
    }
}

impl Line {
    fn layouts(&self) -> [Option<BarrierLayout>; 2] {
        [self.before.only(), self.after.or(self.before.only())]
    }

    /// Where something is there but no work shows what, the layout suggests an access.
    fn side(&self, scenario: &Scenario, index: usize, Flank { mut work, is_occupied }: Flank) -> BarrierSide {
        let layout = self.layouts()[index];
        let is_real = layout.is_some_and(|layout| layout != BarrierLayout::Undefined);
        if is_occupied && work.access == Accesses::NO_ACCESS && (is_real || work.sync.is_empty()) {
            let purpose = layout.map_or(Accesses::COMMON, BarrierLayout::purpose);
            work.access = if purpose == Accesses::DEPTH { Accesses::DEPTH_STENCIL_WRITE } else { purpose };
        }
        if is_occupied && work.sync.is_empty() && !is_real {
            work.sync = SyncScopes::ALL;
        }
        let is_simultaneous = self.declaration.is_some_and(|id| scenario[id].description.is_loose());
        let side = work.fitted(layout, is_simultaneous, self.queue);
        BarrierSide {
            layout: layout.or((self.kind == BarrierType::Texture).then_some(BarrierLayout::Undefined)),
            ..side
        }
    }
}

impl Plan {
    /// By line. The after sides come first, since a before side has to contain the after side of the line before it.
    pub fn barriers(&self, scenario: &Scenario) -> Vec<EnhancedBarrier> {
        let shared = self.accesses_of_splits();
        let flank = |line: &Line, index: usize| {
            let mut flank = line.flanks[index].clone();
            if let Some(accesses) = shared.get(&(line.declaration, line.layouts())).filter(|_| line.half != Half::Whole)
            {
                flank = Flank { work: BarrierSide { access: accesses[index], ..flank.work }, is_occupied: true };
            }
            flank
        };
        let afters: Vec<BarrierSide> = self.lines.iter().map(|line| line.side(scenario, 1, flank(line, 1))).collect();
        let barrier = |(line, &after): (&Line, &BarrierSide)| {
            let mut before = flank(line, 0);
            let earlier = line
                .follows
                .iter()
                .map(|&it| (it, line.half == Half::Whole))
                .chain(line.awaits.iter().map(|&it| (it, false)));
            for (earlier, takes_access) in earlier.filter(|&(earlier, _)| self.lines[earlier].half != Half::Begin) {
                let access = if takes_access { afters[earlier].access } else { Accesses::NO_ACCESS };
                before.add(BarrierSide { access, ..afters[earlier] });
            }
            let mut sides = [line.side(scenario, 0, before), after];
            match line.half {
                Half::Whole => {}
                Half::Begin => sides[1].sync = SyncScopes::SPLIT,
                Half::End => sides[0].sync = SyncScopes::SPLIT,
            }
            EnhancedBarrier { kind: line.kind, sides, discards: false }
        };
        self.lines.iter().zip(&afters).map(barrier).collect()
    }

    /// The halves of a split have to name the same accesses, so all those of one change of layout do.
    fn accesses_of_splits(&self) -> FxHashMap<LayoutChange, [Accesses; 2]> {
        let mut shared: FxHashMap<_, [BarrierSide; 2]> = FxHashMap::default();
        for line in self.lines.iter().filter(|line| line.is_kept && line.half != Half::Whole) {
            let sides = shared.entry((line.declaration, line.layouts())).or_insert([BarrierSide::NOTHING; 2]);
            *sides = [0, 1].map(|index| sides[index].joined(line.flanks[index].work));
        }
        shared.into_iter().map(|(key, sides)| (key, sides.map(|side| side.access))).collect()
    }
}
