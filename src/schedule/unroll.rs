//! The CPU's walk through the file.

use super::pictures::with_all_planes;
use super::queues::Queues;
use super::uses::{existing_part, instance, subresources};
use super::{Scope, Use};
use crate::d3d12::SubresourceBox;
use crate::finding::rules::StateFault::BackBufferNotCurrent;
use crate::finding::rules::sources;
use crate::finding::{Finding, OperandId, QueueId, ResourceId, StatementId};
use crate::scenario::{Command, Scenario, Selector, WorkKind};
use crate::validate::command::{back_buffer_owner, check_queue};

pub(super) struct Unroller<'q, 'a> {
    pub scenario: &'a Scenario,
    pub queues: &'q mut Queues<'a>,
    pub scope: Scope,
    loop_depth: usize,
    /// The queue of the enclosing `execute`, or the CPU.
    pub timeline: QueueId,
    /// Those of the enclosing render pass.
    pub targets: Vec<Use>,
    /// By declaration.
    back_buffers: Vec<u32>,
}

impl<'q, 'a> Unroller<'q, 'a> {
    pub fn new(scenario: &'a Scenario, queues: &'q mut Queues<'a>) -> Self {
        let back_buffers = vec![0; scenario.declarations.len()];
        let (scope, targets) = Default::default();
        Self { scenario, queues, scope, loop_depth: 0, timeline: QueueId::CPU, targets, back_buffers }
    }

    /// Records the statements from `first` on, and returns the index of the `End` that stops them.
    pub fn block(&mut self, first: usize) -> usize {
        let mut index = first;
        while let Some(statement) = self.scenario.statements.get(index) {
            self.queues.reporter.spend(1);
            if !self.queues.reporter.may_continue(statement.span) {
                return self.scenario.statements.len();
            }
            let id = StatementId::new(index);
            match statement.command {
                Command::End { .. } => break,
                command if command.opens_block() => index = self.nested(id),
                command => self.command(id, command),
            }
            index += 1;
        }
        index.min(self.scenario.statements.len())
    }

    #[inline(never)]
    fn nested(&mut self, opener: StatementId) -> usize {
        let (outer, body) = (self.scope, opener.index() + 1);
        let value = |expr| self.scenario.expressions.value(expr, &outer.variables);
        let end = match self.scenario[opener].command {
            Command::Execute { queue } => self.submission(opener, queue),
            Command::Repeat { frames } if value(frames) < 1 => self.skip(opener),
            Command::Repeat { frames } => self.repeat(body, 1, value(frames), true),
            Command::For { first, last } => self.repeat(body, value(first), value(last), false),
            Command::Work(_) => self.render_pass(opener),
            Command::Batch => {
                self.set_scope(Scope { batch: Some(opener), ..outer });
                self.record(self.timeline, opener);
                self.block(body)
            }
            other => {
                let pass = if let Command::Pass { .. } = other { Some(opener) } else { outer.pass };
                self.set_scope(Scope { pass, ..outer });
                self.block(body)
            }
        };
        self.set_scope(outer);
        end
    }

    pub fn set_scope(&mut self, scope: Scope) {
        self.scope = scope;
        self.queues.scope_changed();
    }

    fn submission(&mut self, opener: StatementId, queue: QueueId) -> usize {
        self.timeline = queue;
        self.record(queue, opener);
        let end = self.block(opener.index() + 1);
        if end < self.scenario.statements.len() {
            self.record(queue, StatementId::new(end));
            self.queues.submit(queue);
        }
        self.timeline = QueueId::CPU;
        end
    }

    fn repeat(&mut self, body: usize, first: i64, last: i64, counts_frames: bool) -> usize {
        let depth = self.loop_depth;
        self.loop_depth += 1;
        let mut value = first;
        let end = loop {
            let mut scope = self.scope;
            scope.variables[depth] = value;
            if counts_frames {
                scope.frame = Some(value as u64);
            }
            self.set_scope(scope);
            let end = self.block(body);
            if value == last || self.queues.reporter.is_stopped() {
                break end;
            }
            value += if first < last { 1 } else { -1 };
        };
        self.loop_depth = depth;
        end
    }

    fn skip(&mut self, opener: StatementId) -> usize {
        let rest = &self.scenario.statements[opener.index()..];
        let length =
            rest.iter().position(|statement| statement.command == Command::End { opener }).unwrap_or(rest.len());
        self.queues.reporter.spend(length);
        opener.index() + length
    }

    fn command(&mut self, id: StatementId, command: Command) {
        let scenario = self.scenario;
        let timeline = match command {
            Command::Signal(sync) | Command::Wait(sync) => sync.queue,
            Command::Gds(index) if scenario.gds_commands[index as usize].runs_on_cpu() => QueueId::CPU,
            Command::Present => scenario.present_queue(scenario.operands_of(id)[0].declaration),
            _ => self.timeline,
        };
        match command {
            Command::Work(work) if self.scope.render_pass.is_some() && work.kind.is_draw() => {
                self.draw_in_pass(timeline, id)
            }
            Command::Work(work) if work.kind == WorkKind::Decode => self.decode(timeline, id),
            _ => self.record(timeline, id),
        }
        if matches!(command, Command::Present) {
            let declaration = scenario.operands_of(id)[0].declaration;
            let current = &mut self.back_buffers[declaration.index()];
            *current = (*current + 1) % scenario[declaration].count;
        }
        if timeline == self.timeline && timeline != QueueId::CPU {
            self.queues.run_ahead(timeline);
        } else {
            self.queues.submit(timeline);
        }
    }

    #[inline]
    fn record(&mut self, timeline: QueueId, id: StatementId) {
        self.add_uses(timeline, id);
        self.queues.record(timeline, id, &self.scope);
    }

    #[inline(always)]
    pub fn add_uses(&mut self, timeline: QueueId, id: StatementId) {
        let scenario = self.scenario;
        let range = scenario.operand_range(id);
        for (operand, index) in scenario.operands[range.clone()].iter().zip(range.map(OperandId::new)) {
            let declaration = &scenario[operand.declaration];
            let (shape, resource, usage) = (declaration.shape, declaration.first, operand.usage);
            // The two commonest kinds of operand, which need no loop variable and cannot fail.
            let subresources = match operand.selector {
                Selector::Whole if declaration.count == 1 => shape.whole(),
                Selector::Index(index) if declaration.count == 1 && index < shape.count() => {
                    SubresourceBox::single(shape.at_index(index))
                }
                _ => {
                    self.add_computed_uses(timeline, id, index);
                    continue;
                }
            };
            self.queues.add_use(timeline, Use { operand: index, resource, usage, subresources });
        }
    }

    /// Of several resources it is the one that `@` picks, the current back buffer, or else all of them.
    #[inline(never)]
    fn add_computed_uses(&mut self, timeline: QueueId, id: StatementId, index: OperandId) {
        let (scenario, operand) = (self.scenario, &self.scenario[index]);
        let declaration = &scenario[operand.declaration];
        let subresources = match subresources(scenario, operand, &self.scope.variables) {
            Ok(subresources) if operand.usage.is_picture() => with_all_planes(declaration.shape, subresources),
            Ok(subresources) => subresources,
            Err(finding) => {
                let mut finding = finding.on(scenario[id].span).at(operand.span).about(declaration.name);
                let is_enhanced = scenario[id].command.is_enhanced();
                if is_enhanced {
                    (finding.d3d12_ids, finding.source) = (&[1355, 1336], &sources::EB_CALL_VALIDATION);
                }
                self.queues.add_fault(timeline, finding.declared(declaration.span));
                match existing_part(scenario, operand, &self.scope.variables).filter(|_| is_enhanced) {
                    Some(part) => part,
                    None => return,
                }
            }
        };
        let is_current = declaration.is_swapchain() && !matches!(scenario[id].command, Command::Release);
        let current = is_current.then(|| self.back_buffers[operand.declaration.index()]);
        let only = instance(scenario, operand, &self.scope.variables).or(current);
        if let (Some(named), Some(current)) = (only, current)
            && named != current
        {
            self.check_other_back_buffer(timeline, id, index, [named, current]);
        }
        for instance in only.map_or(0..declaration.count, |only| only..only + 1) {
            let resource = ResourceId(declaration.first.0 + instance);
            self.queues.add_use(timeline, Use { operand: index, resource, usage: operand.usage, subresources });
        }
    }

    /// Which buffer is current is settled when the CPU submits, not when the GPU gets there.
    fn check_other_back_buffer(&mut self, timeline: QueueId, id: StatementId, index: OperandId, buffers: [u32; 2]) {
        let (scenario, operand) = (self.scenario, &self.scenario[index]);
        let declaration = &scenario[operand.declaration];
        let (Command::Work(work), Some(queue)) = (scenario[id].command, scenario[timeline].kind) else { return };
        if back_buffer_owner(scenario, declaration, operand.usage).is_some() && check_queue(work.kind, queue).is_none()
        {
            let [named, current] = buffers.map(|buffer| ResourceId(declaration.first.0 + buffer));
            let finding = Finding::new(BackBufferNotCurrent(current)).on(scenario[id].span).at(operand.span);
            self.queues.add_fault(timeline, finding.about(named));
        }
    }
}
