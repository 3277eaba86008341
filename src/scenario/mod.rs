//! A scenario with its names resolved and its commands compact.

mod allocator;
mod command;
mod declaration;
mod exercise;
mod expectation;
mod expression;
mod lower;
mod work;
mod xbox;

pub use crate::finding::ValueSet;
pub use allocator::{Allocator, AllocatorChoice};
pub use command::{Barrier, Before, Command, CpuAccess, Half, Operand, Selection, Selector, Statement, Sync};
pub use declaration::{Declaration, Heap, Host, Kind, Placement, Queue, Stated};
pub use exercise::{Editable, Exercise, Goal};
pub use expectation::{Claim, Expectation, Expected};
pub use expression::{Expr, Expressions, Variables};
pub use lower::{usage_in, usage_of};
pub use work::{Work, WorkKind};
pub use xbox::{Color, Counter, Effects, GdsCommand, GdsSource, Memory, Timing, Words};

use std::cell::OnceCell;
use std::ops::{Index, Range};

use rustc_hash::FxHashSet;

use crate::d3d12::{
    BarrierLayout, BarrierType, BarrierValue, Choice, Console, Device, EnhancedBarrier, HeapDescription, State, Target,
};
use crate::finding::{DeclarationId, FenceId, HeapId, HostId, OperandId, QueueId, ResourceId, StatementId, Subject};
use crate::locale::Locale;
use crate::syntax::{self, Keyword, Lines, Span};

#[derive(Debug, Default)]
pub struct Scenario {
    pub text: String,
    /// The language in which it is explained. No verdict depends on it.
    pub locale: Locale,
    pub target: Target,
    pub console: Console,
    pub device: Device,
    pub timing: Timing,
    /// The `target`, `console`, `feature` and `timing` lines.
    pub settings: Vec<Span>,
    pub heaps: Vec<Heap>,
    pub declarations: Vec<Declaration>,
    /// The declaration of each resource.
    pub resources: Vec<DeclarationId>,
    /// The CPU first, then `direct`, `compute` and `copy`.
    pub queues: Vec<Queue>,
    /// The name of each fence, where it first appears.
    pub fences: Vec<Span>,
    pub hosts: Vec<Host>,
    pub allocators: Vec<Allocator>,
    /// Everything but declarations, in text order. A block is its opening statement, its body and an `End`.
    pub statements: Vec<Statement>,
    pub operands: Vec<Operand>,
    pub expressions: Expressions,
    pub selections: Vec<Selection>,
    pub effects: Vec<Effects>,
    pub enhanced_barriers: Vec<EnhancedBarrier>,
    pub gds_commands: Vec<GdsCommand>,
    pub expectations: Vec<Expectation>,
    pub exercise: Option<Exercise>,
    /// Some text could not be read, so the absence of a use or of a fence proves nothing.
    pub is_damaged: bool,
    /// In text order: the allocator of each `execute` and `reset_allocator` that names one.
    allocator_choices: Vec<(StatementId, AllocatorChoice)>,
    /// In text order: the first and last statement of each render pass that is not inside another.
    render_passes: Vec<(StatementId, StatementId)>,
    /// A bit for each keyword that starts a statement, and for each timeline that touches resources.
    keywords: u128,
    timelines: u32,
    lines: OnceCell<Lines>,
    /// The first resource of each declaration that is resolved from or to a sampler feedback map.
    transcoded: OnceCell<FxHashSet<ResourceId>>,
    is_enhanced: OnceCell<bool>,
}

impl Scenario {
    pub fn lines(&self) -> &Lines {
        self.lines.get_or_init(|| Lines::new(&self.text))
    }

    pub fn has(&self, keyword: Keyword) -> bool {
        self.keywords & 1 << keyword as u32 != 0
    }

    /// Whether it has an enhanced barrier or an initial layout. If not, the legacy rules judge everything.
    pub fn is_enhanced(&self) -> bool {
        *self.is_enhanced.get_or_init(|| {
            BarrierType::ALL.iter().any(|&kind| self.has(Keyword::of_barrier(kind)))
                || self.declarations.iter().any(|declaration| declaration.initial_layout.is_some())
        })
    }

    /// `None` for any other statement, and for one that could not be read.
    pub fn enhanced_barrier(&self, statement: StatementId) -> Option<EnhancedBarrier> {
        let Command::Enhanced(_, index) = self[statement].command else { return None };
        Some(self.enhanced_barriers[index? as usize])
    }

    /// The layouts between which a statement moves its textures. A simultaneous-access texture never leaves its own.
    pub fn layout_change(&self, statement: StatementId) -> Option<[BarrierLayout; 2]> {
        let can_change = |operand: &Operand| !self[operand.declaration].description.is_loose();
        let barrier = self.enhanced_barrier(statement).filter(EnhancedBarrier::changes_layout)?;
        barrier.layouts().filter(|_| self.operands_of(statement).iter().any(can_change))
    }

    /// Whether resources are touched by two queues, or by a queue and the CPU.
    pub fn has_several_timelines(&self) -> bool {
        self.timelines.count_ones() > 1
    }

    /// The queue that presents a declaration.
    pub fn present_queue(&self, declaration: DeclarationId) -> QueueId {
        if let Kind::Swapchain { queue } = self[declaration].kind { queue } else { QueueId::DIRECT }
    }

    #[inline]
    pub fn operand_range(&self, statement: StatementId) -> Range<usize> {
        let next = self.statements.get(statement.index() + 1);
        self[statement].first_operand.index()..next.map_or(self.operands.len(), |next| next.first_operand.index())
    }

    #[inline]
    pub fn operands_of(&self, statement: StatementId) -> &[Operand] {
        &self.operands[self.operand_range(statement)]
    }

    /// What follows its `@`.
    pub fn instance_of(&self, operand: &Operand) -> Option<Expr> {
        let Selector::Computed(selection) = operand.selector else { return None };
        self.selections[selection as usize].instance
    }

    pub fn statement_of(&self, operand: OperandId) -> StatementId {
        StatementId::new(self.statements.partition_point(|statement| statement.first_operand <= operand) - 1)
    }

    /// The statement that starts at or before this offset.
    pub fn statement_at(&self, offset: u32) -> Option<StatementId> {
        let later = self.statements.partition_point(|statement| statement.span.start <= offset);
        later.checked_sub(1).map(StatementId::new)
    }

    pub fn statement_ids(&self) -> impl Iterator<Item = StatementId> + use<> {
        (0..self.statements.len()).map(StatementId::new)
    }

    /// The statements of the block that `opener` begins, without its `End`.
    pub fn body(&self, opener: StatementId) -> impl Iterator<Item = StatementId> + Clone {
        let later = (opener.index() + 1..self.statements.len()).map(StatementId::new);
        later.take_while(move |&id| self[id].command != Command::End { opener })
    }

    /// Empty if the statement is no `pass`.
    pub fn pass_name(&self, pass: StatementId) -> Span {
        if let Command::Pass { name } = self[pass].command { name } else { Span::default() }
    }

    /// The terms of the statement or declaration at `span`, for a look at how it is spelt.
    pub fn reparse(&self, span: Span) -> syntax::Statement<'_> {
        syntax::Statement::at(&self.text, span)
    }

    /// As the scenario writes it, with `@` where the declaration has several resources.
    pub fn resource_name(&self, resource: ResourceId) -> String {
        let declaration = &self[resource];
        let name = syntax::print::name(declaration.name.of(&self.text));
        if declaration.count > 1 { format!("{name}@{}", resource.0 - declaration.first.0) } else { name }
    }

    pub fn subject_name(&self, Subject { resource, subresources }: Subject) -> String {
        let declaration = &self[resource];
        let mut part = syntax::print::subresources(declaration.shape, subresources);
        let is_single = subresources.first == subresources.last;
        if matches!(declaration.kind, Kind::Existing { .. }) && !part.is_empty() && is_single {
            // Its mips and slices are not known.
            part = format!("[{}]", declaration.shape.index_of(subresources.first));
        }
        self.resource_name(resource) + &part
    }

    /// A state in the names that suit the resource.
    pub fn spell(&self, resource: ResourceId, state: State) -> String {
        let declaration = &self[resource];
        if declaration.is_swapchain() && state == State::COMMON {
            return "PRESENT".into();
        }
        state.spell(self.target, declaration.description.surface())
    }

    /// The same for a value of an enhanced barrier.
    pub fn spell_value(&self, resource: ResourceId, value: BarrierValue) -> String {
        let is_presented = self[resource].is_swapchain() && value == BarrierValue::Layout(BarrierLayout::Common);
        if is_presented { "PRESENT".into() } else { value.spell() }
    }

    pub fn queue_name(&self, queue: QueueId) -> &str {
        &self[queue].name
    }

    /// The heap that a placed resource shares, or the one that a committed resource has to itself.
    pub fn heap_of(&self, declaration: &Declaration) -> HeapDescription {
        match declaration.placement {
            Placement::Placed { heap, .. } => self[heap].description,
            Placement::Committed { kind, flags } => HeapDescription { kind, flags, ..HeapDescription::default() },
            Placement::Reserved => HeapDescription::default(),
        }
    }
}

macro_rules! tables {
    ($($id:ty => $table:ident: $row:ty,)+) => {$(
        impl Index<$id> for Scenario {
            type Output = $row;

            #[inline]
            fn index(&self, id: $id) -> &$row {
                &self.$table[id.index()]
            }
        }
    )+};
}

tables! {
    DeclarationId => declarations: Declaration,
    HeapId => heaps: Heap,
    QueueId => queues: Queue,
    FenceId => fences: Span,
    HostId => hosts: Host,
    StatementId => statements: Statement,
    OperandId => operands: Operand,
}

impl Index<ResourceId> for Scenario {
    type Output = Declaration;

    #[inline]
    fn index(&self, resource: ResourceId) -> &Declaration {
        &self[self.resources[resource.index()]]
    }
}
