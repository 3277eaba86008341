//! For each word, its stores and its counting shaders, in lanes that are ordered and so can be bisected.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::{Action, Content, EventId, Record, Space};
use crate::simulate::context::Context;
use crate::sort;

#[derive(Clone, Copy)]
pub(super) struct Entry {
    /// A store, or the command of a shader.
    pub index: usize,
    pub event: EventId,
    /// The decrements and the increments of the lane so far, this entry's included.
    pub sums: [i64; 2],
    /// Shared by neighbours that store the same thing.
    pub run: usize,
}

/// Entries whose events are on one chain.
#[derive(Clone)]
pub(super) struct Lane {
    chain: Option<usize>,
    pub entries: Vec<Entry>,
}

/// Words that the same commands touch.
#[derive(Clone, Default)]
pub(super) struct Segment {
    pub stores: Vec<Lane>,
    pub shaders: Vec<Lane>,
}

#[derive(Default)]
struct Segments {
    /// The first word of each segment.
    cuts: Vec<u32>,
    segments: Vec<Segment>,
}

pub(super) struct Lanes {
    spaces: FxHashMap<Space, Segments>,
    pub flushes: Vec<Lane>,
}

impl Lane {
    /// How many entries pass the test, which those at the start do and the rest do not.
    pub fn count(&self, passes: &dyn Fn(&Entry) -> bool) -> usize {
        self.entries.partition_point(passes)
    }

    pub fn last(&self, passes: &dyn Fn(&Entry) -> bool) -> Option<&Entry> {
        self.entries[..self.count(passes)].last()
    }

    /// The decrements and the increments of these entries.
    pub fn sums(&self, range: Range<usize>) -> [i64; 2] {
        let until = |end: usize| self.entries[..end].last().map_or([0; 2], |entry| entry.sums);
        let (before, after) = (until(range.start), until(range.end));
        [after[0] - before[0], after[1] - before[1]]
    }
}

fn push(lanes: &mut Vec<Lane>, record: &Record, (index, event): (usize, EventId), amount: i64, is_store: bool) {
    let chain = record.graph.events[event].chain;
    let lane = lanes.iter().position(|lane| lane.chain == chain).unwrap_or_else(|| {
        lanes.push(Lane { chain, entries: Vec::new() });
        lanes.len() - 1
    });
    let entries = &mut lanes[lane].entries;
    let mut entry = Entry { index, event, sums: [amount.min(0), amount.max(0)], run: entries.len() };
    if let Some(last) = entries.last() {
        entry.sums = [entry.sums[0] + last.sums[0], entry.sums[1] + last.sums[1]];
        let content = |index: usize| record.stores[index].content;
        if is_store && content(index) == content(last.index) && content(index) != Content::Listed {
            entry.run = last.run;
        }
    }
    entries.push(entry);
}

impl Lanes {
    /// `None` if they take more work than is left.
    pub fn new(record: &Record, context: &mut Context<'_>) -> Option<Self> {
        const WORK_PER_ENTRY: usize = 16;
        let mut touches = Vec::new();
        for (index, store) in record.stores.iter().enumerate() {
            touches.push((store.command, store.space, store.words.clone(), Some(index), 0));
        }
        let mut lanes = Self { spaces: FxHashMap::default(), flushes: Vec::new() };
        for (index, command) in record.commands.iter().enumerate() {
            for count in command.counts().iter().filter(|count| count.amount != 0) {
                touches.push((index, Space::Gds, count.words.clone(), None, count.amount));
            }
            if command.action == Action::Flush {
                push(&mut lanes.flushes, record, (index, command.issue), 0, false);
            }
        }
        for (_, space, words, ..) in &touches {
            lanes.spaces.entry(*space).or_default().cuts.extend([0, words.start, words.end]);
        }
        for Segments { cuts, segments } in lanes.spaces.values_mut() {
            sort::by_key(cuts, |&cut| cut);
            cuts.dedup();
            segments.resize(cuts.len(), Segment::default());
        }
        for (command, space, words, store, amount) in touches {
            let Segments { cuts, segments } = lanes.spaces.get_mut(&space)?;
            let [first, end] = [words.start, words.end].map(|word| cuts.partition_point(|&cut| cut < word));
            record.commands[command].charge(context, (end - first) * WORK_PER_ENTRY)?;
            for segment in &mut segments[first..end] {
                let lanes = if store.is_some() { &mut segment.stores } else { &mut segment.shaders };
                push(lanes, record, (store.unwrap_or(command), record.commands[command].end), amount, store.is_some());
            }
        }
        Some(lanes)
    }

    /// The segment of a word, and how many of its words are left, this one included.
    pub fn at(&self, space: Space, word: u32) -> (&Segment, u32) {
        static UNTOUCHED: Segment = Segment { stores: Vec::new(), shaders: Vec::new() };
        let Some(Segments { cuts, segments }) = self.spaces.get(&space) else { return (&UNTOUCHED, u32::MAX) };
        let next = cuts.partition_point(|&cut| cut <= word);
        (&segments[next - 1], cuts.get(next).map_or(u32::MAX, |cut| cut - word))
    }
}
