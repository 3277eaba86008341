//! A value for every slot, stored once for each run of equal neighbours.

use std::ops::Range;

use crate::d3d12::Slots;

#[derive(Clone, Debug)]
pub struct RangeMap<V> {
    /// Each run with its start. Values are boxed so that a split moves little memory, however many runs follow.
    runs: Vec<(u32, Box<V>)>,
    length: u32,
}

impl<V: Clone + PartialEq> RangeMap<V> {
    pub fn new(length: u32, value: V) -> Self {
        Self { runs: vec![(0, Box::new(value))], length }
    }

    pub fn run_count(&self) -> usize {
        self.runs.len()
    }

    pub fn all(&self) -> Slots {
        0..self.length
    }

    #[inline]
    fn run_at(&self, slot: u32) -> usize {
        self.runs.partition_point(|run| run.0 <= slot) - 1
    }

    #[inline]
    fn end_of(&self, run: usize) -> u32 {
        self.runs.get(run + 1).map_or(self.length, |next| next.0)
    }

    pub fn get(&self, slot: u32) -> &V {
        &self.runs[self.run_at(slot)].1
    }

    /// The runs within `slots`, cut to fit.
    pub fn runs(&self, slots: Slots) -> impl Iterator<Item = (Slots, &V)> {
        (self.run_at(slots.start)..self.runs.len())
            .map(move |run| (self.runs[run].0.max(slots.start)..self.end_of(run).min(slots.end), &*self.runs[run].1))
            .take_while(|(slots, _)| !slots.is_empty())
    }

    /// Lets `change` alter each run within `slots`, and returns the work done.
    #[inline]
    pub fn update(&mut self, slots: Slots, mut change: impl FnMut(Slots, &mut V)) -> usize {
        let found = self.run_at(slots.start);
        let is_one_run = self.runs[found].0 == slots.start && self.end_of(found) == slots.end;
        let runs = if is_one_run { found..found + 1 } else { self.split_at(slots.start)..self.split_at(slots.end) };
        for run in runs.clone() {
            change(self.runs[run].0..self.end_of(run), &mut self.runs[run].1);
        }
        if is_one_run { 1 } else { self.merge_around(runs) }
    }

    pub fn set(&mut self, slots: Slots, value: &V) -> usize {
        self.update(slots, |_, old| old.clone_from(value))
    }

    /// Joins equal neighbours among these runs and beside them, and returns the work done.
    #[inline(never)]
    fn merge_around(&mut self, Range { start: first, end }: Range<usize>) -> usize {
        let (mut kept, end) = (first.saturating_sub(1), (end + 1).min(self.runs.len()));
        for run in kept + 1..end {
            if self.runs[run].1 != self.runs[kept].1 {
                kept += 1;
                self.runs.swap(kept, run);
            }
        }
        self.runs.drain(kept + 1..end);
        2 * (end - first) + (self.runs.len() - kept) / 128
    }

    /// The index of the run that starts at `slot`.
    #[inline(never)]
    fn split_at(&mut self, slot: u32) -> usize {
        if slot >= self.length {
            return self.runs.len();
        }
        let run = self.run_at(slot);
        if self.runs[run].0 == slot {
            return run;
        }
        self.runs.insert(run + 1, (slot, self.runs[run].1.clone()));
        run + 1
    }
}
