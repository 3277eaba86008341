//! Barriers, fences and the CPU's own commands.

use super::{Arguments, Lowering};
use crate::d3d12::{State, Usage};
use crate::finding::Finding;
use crate::finding::rules::StateFault::OnlyTransitionsSplit;
use crate::scenario::{Barrier, Before, Command, CpuAccess, GdsCommand, Half, Sync};
use crate::syntax::{Keyword, TokenKind};

impl<'t> Lowering<'t> {
    /// A barrier that cannot be read leaves its resources in an unknown state, so that later lines are not blamed.
    pub(super) fn barrier(&mut self, arguments: &mut Arguments<'_, 't>) -> Option<()> {
        let mut barrier = Barrier { before: Before::Unreadable, after: None, half: Half::Whole };
        let list = self.operand(arguments)?;
        let is_named = self.resources(list, Usage::Named);
        let is_read = self.transition(arguments, &mut barrier).and(is_named);
        if is_named.is_none() {
            barrier = Barrier { before: Before::Unreadable, after: None, ..barrier };
        }
        self.emit(Command::Barrier(barrier)).and(is_read)
    }

    fn transition(&mut self, arguments: &mut Arguments<'_, 't>, barrier: &mut Barrier) -> Option<()> {
        let before = arguments.take_operand().map(|piece| self.state(piece));
        self.arrow(arguments)?;
        let piece = self.operand(arguments)?;
        let after = self.state(piece);
        self.note_barrier_states([before.flatten(), after]);
        barrier.after = after.map(State::bits);
        barrier.before = match before {
            None => Before::Tracked,
            Some(state) => state.map_or(Before::Unreadable, |state| Before::Written(state.bits())),
        };
        barrier.half = half(arguments);
        Some(())
    }

    pub(super) fn ordering_barrier(&mut self, arguments: &mut Arguments<'_, 't>) -> Option<()> {
        let first = self.operand(arguments)?;
        let command = if arguments.keyword == Keyword::UavBarrier {
            if !first.is_only(TokenKind::Star) {
                self.resources(first, Usage::Named);
            }
            Command::UavBarrier
        } else {
            self.arrow(arguments)?;
            let second = self.operand(arguments)?;
            for (piece, usage) in [(first, Usage::AliasBefore), (second, Usage::AliasAfter)] {
                if !piece.is_only(TokenKind::Star) {
                    self.resource_operand(piece, usage);
                }
            }
            Command::AliasBarrier
        };
        if half(arguments) != Half::Whole {
            self.fail::<()>(Finding::new(OnlyTransitionsSplit));
        }
        self.emit(command)
    }

    pub(super) fn sync(&mut self, arguments: &mut Arguments<'_, 't>) -> Option<()> {
        let [queue, fence, value] = [self.operand(arguments)?, self.operand(arguments)?, self.operand(arguments)?];
        let sync = Sync { queue: self.timeline(queue)?, fence: self.fence(fence)?, value: self.integer(value)? };
        self.emit(if arguments.keyword == Keyword::Signal { Command::Signal(sync) } else { Command::Wait(sync) })
    }

    pub(super) fn cpu_command(&mut self, arguments: &mut Arguments<'_, 't>) -> Option<()> {
        let list = self.operand(arguments)?;
        let keyword = arguments.keyword;
        let access = match keyword {
            Keyword::Present => {
                self.resource_operand(list, Usage::Present)?;
                return self.emit(Command::Present);
            }
            Keyword::Release => {
                self.resources(list, Usage::Named)?;
                return self.emit(Command::Release);
            }
            Keyword::WriteSubresource => CpuAccess::WriteSubresource,
            Keyword::ReadSubresource => CpuAccess::ReadSubresource,
            _ if arguments.take_word("read") => CpuAccess::MapRead,
            _ if arguments.take_word("write") => CpuAccess::MapWrite,
            _ => CpuAccess::Map,
        };
        let hosts: Vec<_> = list.items().filter_map(|item| self.find_host(item).filter(|_| access.is_map())).collect();
        for &host in &hosts {
            self.emit_gds(GdsCommand::CpuRead(host))?;
        }
        for item in list.items() {
            if hosts.is_empty() || self.find_host(item).is_none() {
                self.resource_operand(item, Usage::Cpu);
            }
        }
        if self.declarations_named_here().next().is_some() { self.emit(Command::Cpu(access)) } else { Some(()) }
    }
}

fn half(arguments: &mut Arguments<'_, '_>) -> Half {
    if arguments.take_word("begin") {
        Half::Begin
    } else if arguments.take_word("end") {
        Half::End
    } else {
        Half::Whole
    }
}
