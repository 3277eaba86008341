//! Lines that have been read before. A long scenario is mostly the same few thousand barriers and commands again
//! and again, and copying a statement is several times quicker than reading it.

use std::hash::BuildHasher;
use std::num::NonZeroU32;

use rustc_hash::FxBuildHasher;

use super::Lowering;
use crate::finding::StatementId;
use crate::scenario::{Command, Operand, Work};
use crate::syntax::{Keyword, Span};

/// For each bucket of hashes, a recent line that fell into it.
pub(super) struct Repeats(Vec<Option<Entry>>);

#[derive(Clone, Copy)]
struct Entry {
    hash: NonZeroU32,
    statement: StatementId,
    /// It then outlasts one other line, since most lines never come again.
    has_repeated: bool,
}

impl Repeats {
    pub fn new(text: &str) -> Self {
        Self(vec![None; (text.len() / 32).clamp(1, 1 << 15).next_power_of_two()])
    }

    #[inline]
    pub fn hash(line: &[u8]) -> NonZeroU32 {
        NonZeroU32::new(FxBuildHasher.hash_one(line) as u32).unwrap_or(NonZeroU32::MIN)
    }

    #[inline]
    pub fn get(&self, hash: NonZeroU32) -> Option<StatementId> {
        self.0[hash.get() as usize & (self.0.len() - 1)].filter(|entry| entry.hash == hash).map(|entry| entry.statement)
    }

    #[inline]
    pub fn set(&mut self, hash: NonZeroU32, statement: StatementId) {
        let bucket = hash.get() as usize & (self.0.len() - 1);
        match &mut self.0[bucket] {
            Some(other) if other.hash != hash && other.has_repeated => other.has_repeated = false,
            entry => *entry = Some(Entry { hash, statement, has_repeated: entry.is_some_and(|old| old.hash == hash) }),
        }
    }
}

impl Lowering<'_> {
    /// Whether a line means here what it means anywhere else: no loop variable or excuse bears on it.
    #[inline]
    pub(super) fn is_context_free(&self) -> bool {
        self.attached_excuses == self.excuses.len() && self.blocks.iter().all(|block| block.variable.is_none())
    }

    /// The statement that was just added, if it is all that `line` holds and could stand for another such line.
    #[inline]
    pub(super) fn repeatable(&self, line: Span, faults_before: usize) -> Option<StatementId> {
        let last =
            self.scenario.statements.last().filter(|last| last.span == line && self.faults.len() == faults_before)?;
        keyword_of(last.command).map(|_| self.last_statement())
    }

    /// Adds `earlier` again for `line`. `None` if the line has to be read after all.
    #[inline]
    pub(super) fn repeat(&mut self, earlier: StatementId, line: Span) -> Option<()> {
        let (model, bytes) = (self.scenario[earlier], self.text.as_bytes());
        if bytes[model.span.range()] != bytes[line.range()] || self.misplacement(keyword_of(model.command)?).is_some() {
            return None;
        }
        let shift = line.start - model.span.start;
        for index in self.scenario.operand_range(earlier) {
            let operand = self.scenario.operands[index];
            let span = Span { start: operand.span.start + shift, end: operand.span.end + shift };
            self.scenario.operands.push(Operand { span, ..operand });
        }
        (self.current, self.follows_misplaced) = (line, false);
        self.emit(model.command);
        Some(())
    }
}

/// Only for the commands that keep no spans but those of their operands.
fn keyword_of(command: Command) -> Option<Keyword> {
    if let Command::Work(Work { kind, effects: None, .. }) = command {
        return (!command.opens_block()).then_some(kind.keyword());
    }
    if let Command::Enhanced(kind, _) = command {
        return Some(Keyword::of_barrier(kind));
    }
    matches!(command, Command::Barrier(_)).then_some(Keyword::Barrier)
}
