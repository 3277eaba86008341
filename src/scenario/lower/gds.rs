//! Host memory, counters and the GDS commands.

use super::names::{Named, Space};
use super::{Arguments, Lowering};
use crate::d3d12::{Family, GdsValue, Target, Usage};
use crate::finding::rules::LanguageFault::UnknownHost;
use crate::finding::{HostId, Limit};
use crate::scenario::{Command, Counter, Effects, GdsCommand, GdsSource, Host, Memory, Words};
use crate::syntax::{Key, Keyword, Piece, Token, TokenKind};

fn is_gds(piece: Piece<'_>) -> bool {
    piece.tokens.first().is_some_and(|first| first.span.of(piece.text).eq_ignore_ascii_case("gds"))
}

impl<'t> Lowering<'t> {
    pub(super) fn host(&mut self, arguments: &mut Arguments<'_, 't>) -> Option<()> {
        if self.scenario.hosts.len() >= self.limits.resources {
            return self.reach(Limit::Resources);
        }
        let name = self.declare(arguments, Space::Memory, Named::Host(HostId::new(self.scenario.hosts.len())))?;
        let is_gpu_mapped = arguments.take_word("gpu_mapped");
        let values = self.values(arguments).and_then(|list| list.items().map(|item| self.word(item)).collect());
        self.scenario.hosts.push(Host { span: self.current, name, values: values.unwrap_or(vec![0]), is_gpu_mapped });
        Some(())
    }

    fn values<'s>(&mut self, arguments: &mut Arguments<'s, 't>) -> Option<Piece<'s>> {
        arguments.option(Key::Values).or_else(|| self.out_of_form(arguments))
    }

    pub(super) fn gds_command(&mut self, arguments: &mut Arguments<'_, 't>) -> Option<()> {
        let command = match arguments.keyword {
            Keyword::WaitIdle => GdsCommand::WaitIdle,
            Keyword::FlushL2 => GdsCommand::FlushL2,
            keyword => {
                let first = self.operand(arguments)?;
                match keyword {
                    Keyword::InsertFence => GdsCommand::InsertFence(self.fence(first)?),
                    Keyword::WaitFence => GdsCommand::WaitFence(self.fence(first)?),
                    Keyword::CpuFree => GdsCommand::CpuFree(self.host_memory(first)?),
                    Keyword::CpuWrite => {
                        let (host, list) = (self.host_memory(first)?, self.values(arguments)?);
                        let values = list.items().map(|item| self.integer(item)).collect::<Option<_>>()?;
                        GdsCommand::CpuWrite { host, values }
                    }
                    _ => self.gds_transfer(arguments, first)?,
                }
            }
        };
        self.emit_gds(command)
    }

    fn gds_transfer(&mut self, arguments: &mut Arguments<'_, 't>, from: Piece<'_>) -> Option<GdsCommand> {
        self.arrow(arguments)?;
        let to = self.operand(arguments)?;
        let operation = arguments.option(Key::Op).map_or(Some(0), |piece| self.constants(piece, Family::Gds))?;
        let operation = GdsValue(operation as u32);
        if arguments.keyword == Keyword::ReadGds {
            let (words, destination) = (self.words(from)?, self.memory(to, Usage::GdsDest)?);
            return Some(GdsCommand::Read { words, destination, operation });
        }
        let name = from.tokens.first().and_then(|first| first.name(self.text)).map(|name| name.of(self.text));
        let is_variable = |name| self.variables().any(|variable| variable.name == name);
        let source = match name {
            Some(name) if !is_variable(name) => GdsSource::Memory(self.memory(from, Usage::GdsSource)?),
            _ => GdsSource::Number(self.integer(from)?),
        };
        Some(GdsCommand::Write { source, words: self.words(to)?, operation })
    }

    pub(super) fn emit_gds(&mut self, command: GdsCommand) -> Option<()> {
        if self.scenario.target != Target::XboxOne {
            return None;
        }
        self.scenario.gds_commands.push(command);
        self.emit(Command::Gds(self.scenario.gds_commands.len() as u32 - 1))
    }

    fn memory(&mut self, piece: Piece<'_>, usage: Usage) -> Option<Memory> {
        self.find_host(piece).map(Memory::Host).or_else(|| self.resource_operand(piece, usage).map(|()| Memory::Buffer))
    }

    fn host_memory(&mut self, piece: Piece<'_>) -> Option<HostId> {
        self.find_host(piece).or_else(|| {
            let meant = self.suggestion(piece.span, self.scenario.hosts.iter().map(|host| host.name.of(self.text)));
            self.fail_at(UnknownHost, piece.span, meant)
        })
    }

    fn words(&mut self, piece: Piece<'_>) -> Option<Words> {
        use TokenKind::{CloseBracket, OpenBracket};
        let ([_, Token { kind: OpenBracket, .. }, .., Token { kind: CloseBracket, .. }], true) =
            (piece.tokens, is_gds(piece))
        else {
            return self.unexpected(piece, "wanted/words");
        };
        let (first, last) = self.integer_range(piece.slice(2..piece.tokens.len() - 1))?;
        Some(Words { span: piece.span, first, last })
    }

    /// The only operands of a draw or dispatch that have no key.
    pub(super) fn counters(&mut self, arguments: &mut Arguments<'_, 't>, effects: &mut Effects) {
        while let Some(list) = arguments.take_operand_if(is_gds) {
            if self.scenario.target != Target::XboxOne {
                self.needs_xbox("gds");
                continue;
            }
            effects.counters.extend(list.items().filter_map(|item| self.counter(item)));
        }
    }

    fn counter(&mut self, piece: Piece<'_>) -> Option<Counter> {
        let subtraction = piece.split_once(TokenKind::MinusEquals);
        let Some((words, amount)) = subtraction.or(piece.split_once(TokenKind::PlusEquals)) else {
            return self.unexpected(piece, "wanted/counter");
        };
        Some(Counter { words: self.words(words)?, amount: self.integer(amount)?, subtracts: subtraction.is_some() })
    }
}
