//! Barriers, work, fences and the CPU's own commands.

use super::{Arguments, Lowering};
use crate::d3d12::{Choice, State, Target, Usage};
use crate::finding::Finding;
use crate::finding::rules::StateFault::OnlyTransitionsSplit;
use crate::scenario::{Barrier, Before, Color, Command, CpuAccess, Effects, GdsCommand, Half, Sync, Work, WorkKind};
use crate::syntax::{Key, Keyword, Piece, TokenKind};

/// How a command uses the resources listed under a key.
pub fn usage_of(key: Key) -> Option<Usage> {
    Some(match key {
        Key::Rtv => Usage::RenderTarget,
        Key::Dsv => Usage::DepthWrite,
        Key::DsvRead => Usage::DepthRead,
        Key::Ps => Usage::PixelShader,
        Key::Vs | Key::Srv => Usage::NonPixelShader,
        Key::Uav => Usage::Unordered,
        Key::Vb => Usage::VertexBuffer,
        Key::Ib => Usage::IndexBuffer,
        Key::Cbv => Usage::ConstantBuffer,
        Key::So => Usage::StreamOutput,
        Key::Indirect => Usage::Indirect,
        Key::Predicate => Usage::Predicate,
        Key::ShadingRate => Usage::ShadingRate,
        Key::As => Usage::StructureRead,
        Key::Scratch => Usage::Scratch,
        Key::Input => Usage::BuildInput,
        Key::Cmask => Usage::Cmask,
        Key::Htile => Usage::Htile,
        _ => return None,
    })
}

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

    pub(super) fn work(&mut self, arguments: &mut Arguments<'_, 't>) -> Option<()> {
        let mut effects = Effects::default();
        let kind = match arguments.keyword {
            Keyword::Copy => self.transfer(arguments, Some(Usage::CopySource), Usage::CopyDest, WorkKind::Copy),
            Keyword::Resolve => {
                self.transfer(arguments, Some(Usage::ResolveSource), Usage::ResolveDest, WorkKind::Resolve)
            }
            Keyword::ResolveQuery => self.transfer(arguments, None, Usage::CopyDest, WorkKind::ResolveQuery),
            Keyword::ClearRtv => self.targets(arguments, Usage::RenderTarget, WorkKind::ClearRtv),
            Keyword::ClearDsv => self.targets(arguments, Usage::DepthWrite, WorkKind::ClearDsv),
            Keyword::ClearUav => self.targets(arguments, Usage::Unordered, WorkKind::ClearUav),
            Keyword::Discard => self.targets(arguments, Usage::Discard, WorkKind::Discard),
            Keyword::BuildAs => self.targets(arguments, Usage::StructureBuild, WorkKind::BuildAs),
            keyword => {
                self.counters(arguments, &mut effects);
                Some(if keyword == Keyword::Draw { WorkKind::Draw } else { WorkKind::Dispatch })
            }
        }?;
        for (key, piece) in arguments.options() {
            self.work_option(key, piece, &mut effects);
        }
        let is_partial = effects.rect.is_some() || (kind == WorkKind::Copy && arguments.take_word("region"));
        let has_effects = effects.rect.is_some()
            || effects.color.is_some()
            || effects.ticks.is_some()
            || !effects.counters.is_empty();
        let effects = has_effects.then(|| {
            self.scenario.effects.push(effects);
            self.scenario.effects.len() as u32 - 1
        });
        self.emit(Command::Work(Work { kind, is_partial, effects }))
    }

    fn transfer(
        &mut self,
        arguments: &mut Arguments<'_, 't>,
        source: Option<Usage>,
        destination: Usage,
        kind: WorkKind,
    ) -> Option<WorkKind> {
        if let Some(source) = source {
            let piece = self.operand(arguments)?;
            self.resource_operand(piece, source);
        }
        self.arrow(arguments)?;
        let piece = self.operand(arguments)?;
        self.resource_operand(piece, destination);
        Some(kind)
    }

    fn targets(&mut self, arguments: &mut Arguments<'_, 't>, usage: Usage, kind: WorkKind) -> Option<WorkKind> {
        let list = self.operand(arguments)?;
        self.resources(list, usage);
        Some(kind)
    }

    fn work_option(&mut self, key: Key, piece: Piece<'_>, effects: &mut Effects) -> Option<()> {
        match (key, usage_of(key)) {
            (Key::Cmask | Key::Htile, _) if self.scenario.target != Target::XboxOne => self.needs_xbox(key.name()),
            (_, Some(usage)) => self.resources(piece, usage)?,
            (Key::Color, _) if piece.as_str().eq_ignore_ascii_case("gray") => effects.color = Some(Color::Grey),
            (Key::Color, _) => effects.color = Some(self.choice(piece, "")?),
            (Key::Ticks, _) => effects.ticks = Some(self.integer(piece)?),
            _ => {
                let numbers: Vec<_> = piece.items().take(5).map(|item| self.integer(item)).collect::<Option<_>>()?;
                effects.rect = Some(numbers.try_into().ok().or_else(|| self.unexpected(piece, "wanted/rect"))?);
            }
        }
        Some(())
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
