//! A value for every slot, stored once for each run of equal neighbours.

use std::ops::Range;

use crate::d3d12::Slots;

#[derive(Clone, Debug)]
pub struct RangeMap<V> {
    /// The only value, until the slots are first told apart. Most resources never are, and it saves two cache misses.
    whole: Option<V>,
    /// Each run with its start. Values are boxed so that a split moves little memory, however many runs follow.
    runs: Vec<(u32, Box<V>)>,
    length: u32,
}

impl<V: Clone + PartialEq> RangeMap<V> {
    pub fn new(length: u32, value: V) -> Self {
        Self { whole: Some(value), runs: Vec::new(), length }
    }

    pub fn run_count(&self) -> usize {
        self.runs.len().max(1)
    }

    pub fn all(&self) -> Slots {
        0..self.length
    }

    #[inline]
    fn run_at(&self, slot: u32) -> usize {
        self.runs.partition_point(|run| run.0 <= slot).saturating_sub(1)
    }

    #[inline]
    fn slots_of(&self, run: usize) -> Slots {
        self.runs.get(run).map_or(0, |own| own.0)..self.runs.get(run + 1).map_or(self.length, |next| next.0)
    }

    #[inline]
    fn value_of(&self, run: usize) -> &V {
        self.whole.as_ref().unwrap_or_else(|| &self.runs[run].1)
    }

    pub fn get(&self, slot: u32) -> &V {
        self.value_of(self.run_at(slot))
    }

    /// The runs within `slots`, cut to fit.
    pub fn runs(&self, slots: Slots) -> impl Iterator<Item = (Slots, &V)> {
        let cut = move |own: Slots| own.start.max(slots.start)..own.end.min(slots.end);
        (self.run_at(slots.start)..self.run_count())
            .map(move |run| (cut(self.slots_of(run)), self.value_of(run)))
            .take_while(|(slots, _)| !slots.is_empty())
    }

    /// Lets `change` alter each run within `slots`, and returns the work done.
    #[inline]
    pub fn update(&mut self, slots: Slots, mut change: impl FnMut(Slots, &mut V)) -> usize {
        let found = self.run_at(slots.start);
        let is_one_run = self.slots_of(found) == slots;
        let runs = if is_one_run { found..found + 1 } else { self.split_at(slots.start)..self.split_at(slots.end) };
        for run in runs.clone() {
            let slots = if is_one_run { slots.clone() } else { self.slots_of(run) };
            change(slots, self.whole.as_mut().unwrap_or_else(|| &mut self.runs[run].1));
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
        self.runs.extend(self.whole.take().map(|value| (0, Box::new(value))));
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
