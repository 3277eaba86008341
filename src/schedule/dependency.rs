//! What orders the work of one queue. Each barrier, and the end of a submission, lowers to one dependency, in the
//! terms of enhanced barriers. Where the legacy rules differ from what those values say, a predicate here says how.

use super::{Step, Use};
use crate::d3d12::{Accesses, BarrierSide, BarrierType, EnhancedBarrier, State, States, SyncScopes, Usage};
use crate::finding::StatementId;
use crate::scenario::{Command, Declaration, Half, Scenario, WorkKind};
use crate::validate::states::check_value;

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Dependency {
    /// Before and after. Each half of a legacy split barrier has those of the whole.
    pub sides: [BarrierSide; 2],
    pub half: Half,
    pub reach: Reach,
    pub purpose: Purpose,
}

/// The memory that a dependency flushes and makes visible.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reach {
    Subresources,
    /// All of each resource that it names.
    Resources,
    Everything,
}

/// The legacy rules credit a barrier only with the job that its kind is for, whatever else its scopes would order.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Transition,
    /// A transition with a state that is unknown or invalid, so that its sides say nothing.
    UnknownTransition,
    UnorderedAccess,
    Aliasing,
    /// It does what its values say, and no more.
    Enhanced,
    EndOfSubmission,
}

impl Dependency {
    /// `None` for a command that orders nothing on its queue. `found` is the state that `barrier R -> AFTER` finds.
    pub fn of(scenario: &Scenario, statement: StatementId, uses: &[Use], found: Option<State>) -> Option<Self> {
        use Command::*;
        let reach = |names_any| if names_any { Reach::Resources } else { Reach::Everything };
        Some(match scenario[statement].command {
            Barrier(barrier) => {
                let states =
                    [barrier.written_before(scenario.target).or(found), barrier.written_after(scenario.target)];
                match states.map(|state| state.filter(|state| check_value(state.access, scenario.target).is_none())) {
                    [Some(before), Some(after)] => Self::transition([before.access, after.access], barrier.half),
                    _ => Self { half: barrier.half, ..Self::full(Reach::Subresources, Purpose::UnknownTransition) },
                }
            }
            UavBarrier => {
                let sync = BarrierSide::of(States::UNORDERED_ACCESS).sync;
                let side =
                    BarrierSide { sync, access: Accesses::UNORDERED_ACCESS | Accesses::STRUCTURES, layout: None };
                let reach = reach(!scenario.operands_of(statement).is_empty());
                Self { sides: [side; 2], ..Self::full(reach, Purpose::UnorderedAccess) }
            }
            AliasBarrier => {
                Self::full(reach(uses.iter().any(|used| used.usage == Usage::AliasAfter)), Purpose::Aliasing)
            }
            Enhanced(kind, _) => Self::enhanced(kind, scenario.enhanced_barrier(statement)),
            End { .. } => Self::full(Reach::Everything, Purpose::EndOfSubmission),
            Execute { .. } | Repeat { .. } | For { .. } | Batch | Pass { .. } | List | ResetAllocator => return None,
            Work(_) | Signal(_) | Wait(_) | Present | Cpu(_) | Release | Expect(_) | Gds(_) => return None,
        })
    }

    /// For a caller that knows both states better than the text does.
    pub fn transition(states: [States; 2], half: Half) -> Self {
        Self { sides: states.map(BarrierSide::of), half, reach: Reach::Subresources, purpose: Purpose::Transition }
    }

    /// One that is in error, given as `None`, orders everything.
    pub fn enhanced(kind: BarrierType, barrier: Option<EnhancedBarrier>) -> Self {
        let reach = if kind == BarrierType::Global { Reach::Everything } else { Reach::Subresources };
        let sides = barrier.map_or([BarrierSide::ANY; 2], |barrier| barrier.sides);
        let half = match sides.map(|side| side.sync) {
            [_, SyncScopes::SPLIT] => Half::Begin,
            [SyncScopes::SPLIT, _] => Half::End,
            _ => Half::Whole,
        };
        Self { sides, half, reach, purpose: Purpose::Enhanced }
    }

    fn full(reach: Reach, purpose: Purpose) -> Self {
        Self { sides: [BarrierSide::ANY; 2], half: Half::Whole, reach, purpose }
    }

    /// Of an aliasing barrier only the new resource counts: which old one it names is not judged.
    pub fn reaches(&self, used: &Use) -> bool {
        used.usage != Usage::AliasBefore
    }

    /// The two syncs as an enhanced barrier writes them.
    pub fn sync(&self) -> [SyncScopes; 2] {
        let [before, after] = self.sides.map(|side| side.sync);
        match self.half {
            Half::Whole => [before, after],
            Half::Begin => [before, SyncScopes::SPLIT],
            Half::End => [SyncScopes::SPLIT, after],
        }
    }

    /// The scopes that it waits for, and those that it holds back.
    pub fn scopes(&self) -> [SyncScopes; 2] {
        // The specification leaves the scope of UAV clears out of a UAV barrier, which does order them.
        let clears = match self.purpose {
            Purpose::UnorderedAccess => SyncScopes::CLEAR_UNORDERED_ACCESS_VIEW,
            _ => SyncScopes::empty(),
        };
        self.sync().map(|sync| sync.expanded() | clears)
    }

    /// Whether it keeps two uses apart, on memory that it reaches: it waits for the earlier, holds back the later, and
    /// makes what the earlier wrote visible. `needed` is the kind of barrier that the legacy rules ask for between them.
    pub fn orders(&self, earlier: BarrierSide, later: BarrierSide, needed: Purpose) -> bool {
        let ([waits, holds], [before, after]) = (self.scopes(), self.sides);
        self.serves(needed)
            && waits.intersects(earlier.sync)
            && holds.intersects(later.sync)
            && (!earlier.access.writes() || (before.access.covers(earlier.access) && after.access.covers(later.access)))
    }

    pub fn serves(&self, needed: Purpose) -> bool {
        self.purpose == needed || self.purpose == Purpose::EndOfSubmission
    }

    /// No use before a transition can clash with one after it, even if the transition is a half or names wrong states.
    pub fn ends_earlier_uses(&self) -> bool {
        matches!(self.purpose, Purpose::Transition | Purpose::UnknownTransition)
    }

    /// Whether shaders that count in GDS have surely finished. We rely on that only where unordered access has to end.
    pub fn drains_shaders(&self) -> bool {
        let [from, to] = self.sides.map(|side| side.access.contains(Accesses::UNORDERED_ACCESS));
        self.serves(Purpose::UnorderedAccess) || (from && !to && self.holds_back_work())
    }

    pub fn holds_back_work(&self) -> bool {
        !self.sync()[1].expanded().is_empty()
    }
}

impl Step<'_> {
    /// As far as the text says, without the states that a barrier finds.
    pub fn dependency(&self, scenario: &Scenario) -> Option<Dependency> {
        Dependency::of(scenario, self.statement, self.uses, None)
    }
}

/// The narrowest side of a barrier that covers a use. Where the scenario does not give the stage, it has each scope
/// that the use may be in, and any one of them will do.
pub fn side_of_use(command: WorkKind, usage: Usage) -> BarrierSide {
    use {Usage::*, WorkKind::*};
    let usual = BarrierSide::of(usage.state().unwrap_or_default());
    let sync = match (command, usage) {
        (_, Indirect | Predicate) => SyncScopes::EXECUTE_INDIRECT,
        (Draw | DispatchMesh, NonPixelShader | VertexBuffer) => SyncScopes::VERTEX_SHADING,
        (Draw | DispatchMesh, Unordered | ConstantBuffer | StructureRead | BottomLevel | Cmask | Htile) => {
            SyncScopes::VERTEX_SHADING | SyncScopes::PIXEL_SHADING
        }
        (Dispatch | DispatchGraph, _) => SyncScopes::COMPUTE_SHADING,
        (DispatchRays, _) => SyncScopes::RAYTRACING,
        (CopyAs, _) => SyncScopes::COPY_RAYTRACING_ACCELERATION_STRUCTURE,
        (EmitAsInfo, _) => SyncScopes::EMIT_RAYTRACING_ACCELERATION_STRUCTURE_POSTBUILD_INFO,
        (BuildAs, PostbuildInfo) => {
            SyncScopes::BUILD_RAYTRACING_ACCELERATION_STRUCTURE
                | SyncScopes::EMIT_RAYTRACING_ACCELERATION_STRUCTURE_POSTBUILD_INFO
        }
        (ClearUav, _) => SyncScopes::CLEAR_UNORDERED_ACCESS_VIEW,
        (BuildAs, _) => SyncScopes::BUILD_RAYTRACING_ACCELERATION_STRUCTURE,
        (Draw | ClearRtv | ClearDsv | Copy | Resolve | ResolveQuery | WorkKind::Discard, _) => usual.sync.expanded(),
        (DispatchMesh | RenderPass | WriteImmediate | Decode | Process | Encode | ResolveMetadata, _) => {
            usual.sync.expanded()
        }
    };
    let access = match usage {
        VertexBuffer => Accesses::VERTEX_BUFFER,
        ConstantBuffer => Accesses::CONSTANT_BUFFER,
        _ if usage.reads_structure() => Accesses::RAYTRACING_ACCELERATION_STRUCTURE_READ,
        StructureBuild => Accesses::RAYTRACING_ACCELERATION_STRUCTURE_WRITE,
        _ => usual.access,
    };
    BarrierSide { sync, access, ..usual }
}

/// Whether two unordered writes to a resource need nothing between them: dispatches of a work graph share their
/// backing memory, and shaders add sampler feedback in any order.
pub fn may_overlap(declaration: &Declaration, earlier: (WorkKind, Usage), later: (WorkKind, Usage)) -> bool {
    let adds_feedback = |(command, usage): (WorkKind, Usage)| {
        declaration.description.format.is_feedback() && command.runs_shaders() && usage == Usage::Unordered
    };
    matches!((earlier.1, later.1), (Usage::Backing | Usage::BackingReset, Usage::Backing))
        || (adds_feedback(earlier) && adds_feedback(later))
}
