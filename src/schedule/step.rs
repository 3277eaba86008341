use crate::d3d12::{QueueKind, SubresourceBox, Usage};
use crate::finding::{Finding, Limits, OperandId, QueueId, ResourceId, StatementId, Subject};
use crate::scenario::{Command, Scenario, Variables, Work};
use crate::syntax::Span;
use crate::validate::command::{Binding, Need, check_queue};
use crate::validate::render_pass;

/// For each timeline, its last step that is known to have finished.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Clock([u32; Limits::TIMELINES]);

impl Clock {
    pub fn has_seen(&self, timeline: QueueId, step: u32) -> bool {
        self.0[timeline.index()] >= step
    }

    pub(super) fn advance(&mut self, timeline: QueueId, step: u32) {
        self.0[timeline.index()] = step;
    }

    pub(super) fn join(&mut self, other: &Self) {
        self.0.iter_mut().zip(other.0).for_each(|(own, other)| *own = other.max(*own));
    }
}

/// The blocks around a command.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Scope {
    pub variables: Variables,
    pub frame: Option<u64>,
    /// The innermost `pass`.
    pub pass: Option<StatementId>,
    pub batch: Option<StatementId>,
    /// The step that ends a render pass is inside it, and the one that begins it is not.
    pub render_pass: Option<StatementId>,
}

/// An operand with its loop variables filled in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Use {
    pub operand: OperandId,
    pub resource: ResourceId,
    pub usage: Usage,
    pub subresources: SubresourceBox,
}

impl Use {
    pub fn subject(&self) -> Subject {
        Subject { resource: self.resource, subresources: self.subresources }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FenceEvent {
    pub value: u64,
    /// For a wait: the step of the signal that let it pass. `None` for a wait for 0, and for one that hangs.
    pub released_by: Option<u32>,
}

/// One command as it runs. `execute`, `batch`, `list` and `expect` are handed over too, but take no number of their
/// own. The end of a submission is a step, since that is where states decay; no other `End` is handed over.
#[derive(Clone, Copy, Debug)]
pub struct Step<'a> {
    /// In GPU order, from 1. A command without a number has that of the step before it.
    pub number: u32,
    pub is_numbered: bool,
    /// In the order in which the CPU recorded the commands.
    pub submitted: u32,
    pub timeline: QueueId,
    /// `None` on the CPU.
    pub queue: Option<QueueKind>,
    pub statement: StatementId,
    pub span: Span,
    pub command: &'a Command,
    pub uses: &'a [Use],
    pub scope: &'a Scope,
    /// What has finished before this step, itself included.
    pub clock: &'a Clock,
    pub fence: Option<FenceEvent>,
}

impl Step<'_> {
    /// The statement of a render pass runs twice. This is the second time.
    pub fn ends_render_pass(&self) -> bool {
        self.scope.render_pass == Some(self.statement)
    }

    /// Whether the use is of a target that the start of the render pass has bound, and has been judged for.
    #[inline]
    pub fn inherits(&self, used: &Use) -> bool {
        self.scope.render_pass.is_some() && used.usage.is_target()
    }

    /// Whether the GPU or the CPU changes the data.
    pub fn writes(&self, used: &Use) -> bool {
        used.usage.writes() || matches!(self.command, Command::Cpu(access) if access.writes())
    }

    /// Why the work cannot run at all: its queue lacks it, or its render pass forbids it. It is then skipped.
    #[inline]
    pub fn refusal(&self, scenario: &Scenario, work: Work) -> Option<Finding> {
        check_queue(work.kind, self.queue?)
            .or_else(|| render_pass::check_work(scenario, self.scope.render_pass?, self.statement, work.kind))
    }

    /// Of the use with this index. The two ends of a copy or resolve are its first two.
    #[inline(always)]
    pub fn binding<'s>(&self, scenario: &'s Scenario, work: Work, index: usize) -> Binding<'s> {
        let (usage, declaration) = (self.uses[index].usage, &scenario[self.uses[index].resource]);
        let queue = self.queue.unwrap_or(QueueKind::Direct);
        let need = Need::of(usage, work.kind, queue, declaration);
        let partner = self.uses.get(index ^ 1).map(|other| &scenario[other.resource]);
        Binding { scenario, work, queue, usage, need, declaration, partner }
    }
}
