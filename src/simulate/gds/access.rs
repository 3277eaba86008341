//! What each command stores and looks at, and how each look is judged.

use std::ops::Range;

use super::space::listed;
use super::{Action, EventId, Path, Record, Source, Space};
use crate::d3d12::Verdict;
use crate::scenario::ValueSet;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Content {
    Number(u32),
    /// What this look found, word for word.
    Found(usize),
    /// The values of the command, a `cpu_write`.
    Listed,
    Undefined,
    Unknown,
}

#[derive(Clone, Debug)]
pub struct Store {
    pub command: usize,
    /// From this event on, the words are there.
    pub event: EventId,
    pub space: Space,
    pub words: Range<u32>,
    pub content: Content,
}

#[derive(Clone, Debug)]
pub struct Look {
    pub command: usize,
    pub space: Space,
    pub words: Range<u32>,
    pub path: Path,
    /// It looks at some moment between these two events, which differ only for a shader.
    pub first: EventId,
    pub last: EventId,
    /// Some store passes on what it finds.
    pub is_passed_on: bool,
    /// For each run of alike words.
    pub outcomes: Vec<Outcome>,
}

/// The judgement of one look, for a run of alike words.
#[derive(Clone, Debug, PartialEq)]
pub struct Outcome {
    /// Counted from the first word of the look.
    pub offsets: Range<u32>,
    pub values: ValueSet,
    /// `None` for what shaders and copies wrote, which is not tracked.
    pub verdict: Option<Verdict>,
    /// `None` if the verdict is good, or is only inherited from an earlier command.
    pub problem: Option<Problem>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Problem {
    /// No write is certainly before the sample.
    NeverWritten,
    /// Only a part of what the shader counts may fall between the write and the sample. Both are commands.
    Shader { shader: usize, write: usize },
    /// This store may or may not have taken effect.
    Pending(usize),
    /// This store and another have both taken effect, in either order.
    Unordered(usize),
    /// No flush was recorded since this store.
    NotFlushed(usize),
    /// The look follows this store in the file, but certainly runs before it.
    TooEarly(usize),
}

impl Problem {
    pub fn store(self) -> Option<usize> {
        use Problem::*;
        match self {
            Pending(store) | Unordered(store) | NotFlushed(store) | TooEarly(store) => Some(store),
            NeverWritten | Shader { .. } => None,
        }
    }
}

const ALL_WORDS: Range<u32> = 0..u32::MAX;

impl Look {
    /// `offset` counts from the first of its words.
    pub fn outcome(&self, offset: u32) -> Option<&Outcome> {
        self.outcomes.get(self.outcomes.partition_point(|outcome| outcome.offsets.end <= offset))
    }

    /// The outcome with the worst verdict, and of those the first with a problem of its own.
    pub fn worst(&self) -> Option<&Outcome> {
        self.outcomes.iter().rev().max_by_key(|outcome| (outcome.verdict, outcome.problem.is_some()))
    }
}

impl Record {
    pub(super) fn list_accesses(&mut self) {
        for index in 0..self.commands.len() {
            let (issue, sample) = (self.commands[index].issue, self.commands[index].begin);
            match self.commands[index].action.clone() {
                Action::Work { reads, writes, .. } => {
                    reads.into_iter().for_each(|(space, path)| _ = self.look(index, issue, space, ALL_WORDS, path));
                    writes.into_iter().for_each(|space| self.store(index, space, ALL_WORDS, Content::Unknown));
                }
                Action::Write { words, source } => {
                    let length = words.len() as u32;
                    let content = match source {
                        Source::Number(number) => Content::Number(number),
                        Source::Copy(space) => {
                            let capture = self.commands[index - 1].issue;
                            self.look(index - 1, capture, space, 0..length, Path::Cpu)
                        }
                        Source::Pointer(space) => self.look(index, issue, space, 0..length, Path::Processor),
                        Source::Unmapped(_) => Content::Undefined,
                    };
                    self.store(index, Space::Gds, words, content);
                }
                Action::Read { words, destination, .. } => {
                    let length = words.len() as u32;
                    let content = self.look(index, sample, Space::Gds, words, Path::Sample);
                    self.store(index, destination, 0..length, content);
                }
                Action::Map(spaces) => {
                    spaces.into_iter().for_each(|space| _ = self.look(index, issue, space, ALL_WORDS, Path::Cpu));
                }
                Action::MapWrite(spaces) => {
                    spaces.into_iter().for_each(|space| self.store(index, space, ALL_WORDS, Content::Unknown));
                }
                Action::CpuWrite(space, values) => self.store(index, space, 0..values.len() as u32, Content::Listed),
                Action::Free(space) => self.store(index, space, ALL_WORDS, Content::Undefined),
                _ => {}
            }
        }
    }

    fn look(&mut self, command: usize, first: EventId, space: Space, words: Range<u32>, path: Path) -> Content {
        let last = if path == Path::Cache { self.commands[command].end } else { first };
        self.looks.push(Look { command, space, words, path, first, last, is_passed_on: false, outcomes: Vec::new() });
        Content::Found(self.looks.len() - 1)
    }

    fn store(&mut self, command: usize, space: Space, words: Range<u32>, content: Content) {
        if let Content::Found(look) = content {
            self.looks[look].is_passed_on = true;
        }
        self.stores.push(Store { command, event: self.commands[command].end, space, words, content });
    }

    /// Whether the store is the result of a `read_gds`, which reaches memory behind the back of L2.
    pub fn is_result(&self, store: &Store) -> bool {
        store.space != Space::Gds && matches!(store.content, Content::Found(_))
    }

    /// What a store that passes nothing on puts at this offset, and for how many words that stays the same.
    pub(super) fn plain_content(&self, store: &Store, offset: u32) -> (ValueSet, u32) {
        match (store.content, &self.commands[store.command].action) {
            (Content::Number(number), _) => (ValueSet::single(number), u32::MAX),
            (Content::Listed, Action::CpuWrite(_, values)) => listed(values, offset),
            (Content::Undefined, _) => (ValueSet::UNDEFINED, u32::MAX),
            _ => (ValueSet::UNKNOWN, u32::MAX),
        }
    }
}
