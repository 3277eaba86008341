//! `allocator`, `reset_allocator`, and the key by which an `execute` names one.

use super::names::{Named, Space};
use super::{Arguments, Lowering};
use crate::finding::rules::LanguageFault::{UnknownAllocator, WhichAllocator, ZeroCount};
use crate::finding::{Limit, StatementId};
use crate::scenario::{Allocator, AllocatorChoice, Command};
use crate::syntax::{Key, Piece, TokenKind, print};

impl<'t> Lowering<'t> {
    pub(super) fn allocator(&mut self, arguments: &mut Arguments<'_, 't>) -> Option<()> {
        if self.scenario.allocators.len() >= self.limits.resources {
            return self.reach(Limit::Resources);
        }
        let name = self.declare(arguments, Space::Allocators, Named::Allocator(self.scenario.allocators.len()))?;
        let count = arguments.option(Key::Count).and_then(|piece| match self.word(piece)? {
            0 => self.out_of_range(piece, ZeroCount),
            count if count as usize > self.limits.resources => self.reach(Limit::Resources),
            count => Some(count),
        });
        self.scenario.allocators.push(Allocator { span: self.current, name, count: count.unwrap_or(1) });
        Some(())
    }

    pub(super) fn reset_allocator(&mut self, arguments: &mut Arguments<'_, 't>) -> Option<()> {
        let piece = self.operand(arguments)?;
        let choice = self.allocator_choice(piece)?;
        self.choose_for_next_statement(choice);
        self.emit(Command::ResetAllocator)
    }

    /// For the `execute` that is about to be added.
    pub(super) fn submission_allocator(&mut self, piece: Piece<'_>) -> Option<()> {
        let choice = self.allocator_choice(piece)?;
        let Allocator { name, count, .. } = self.scenario.allocators[choice.allocator];
        if count > 1 && choice.instance.is_none() {
            return self.fail_at(WhichAllocator { typed: print::name(name.of(self.text)), count }, piece.span, None);
        }
        self.choose_for_next_statement(choice);
        Some(())
    }

    fn choose_for_next_statement(&mut self, choice: AllocatorChoice) {
        self.scenario.allocator_choices.push((StatementId::new(self.scenario.statements.len()), choice));
    }

    fn allocator_choice(&mut self, piece: Piece<'_>) -> Option<AllocatorChoice> {
        let (named, instance) = piece.split_once(TokenKind::At).map_or((piece, None), |(name, at)| (name, Some(at)));
        let name = self.name(named)?;
        let Some(Named::Allocator(allocator)) = self.names.get(Space::Allocators, name.of(self.text)) else {
            let meant = self.suggestion(name, self.names.all(Space::Allocators));
            return self.fail_at(UnknownAllocator, named.span, meant.map(print::name).as_deref());
        };
        let instance = if let Some(instance) = instance { Some(self.integer(instance)?) } else { None };
        Some(AllocatorChoice { span: piece.span, allocator, instance })
    }
}
