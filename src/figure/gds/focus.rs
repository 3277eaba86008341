//! What the picture is about at one step.

use crate::simulate::Analysis;
use crate::simulate::gds::{Action, Content, Look, Outcome, Path, Record, Space};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Focus {
    /// The command of the step, or the last one before it.
    pub command: usize,
    pub step: u32,
    /// Later steps stay hidden.
    pub last_step: u32,
    /// The look whose values are shown: the command's own, or else the next.
    pub look: Option<usize>,
    pub offset: u32,
    /// The read that samples those values, as a look.
    pub read: Option<usize>,
}

impl Focus {
    /// Without an `offset`, it is on the word with the worst verdict.
    pub fn new(analysis: &Analysis, step: u32, last_step: u32, offset: Option<u32>) -> Option<Self> {
        let record = &analysis.gds;
        let shown = (0..record.commands.len()).filter(|&index| record.commands[index].step <= last_step);
        let command = record.command_at(step).or_else(|| {
            shown.min_by_key(|&index| (record.commands[index].step > step, record.commands[index].step.abs_diff(step)))
        })?;
        let is_shown = |&look: &usize| record.command_of_look(look).step <= last_step;
        let is_telling = |&look: &usize| is_shown(&look) && feeder(record, look, 0).is_some();
        let own = record.looks_of(command);
        let verdict = |&look: &usize| record.looks[look].worst().map(|worst| worst.verdict);
        let worst = own.clone().rev().filter(is_telling).max_by_key(verdict);
        let is_sample = |look: &usize| is_shown(look) && record.looks[*look].path == Path::Sample;
        let look = worst
            .or_else(|| (own.end..record.looks.len()).take(64).find(is_telling))
            .or_else(|| (0..own.start).rev().take(64).find(is_telling))
            .or_else(|| (0..record.looks.len()).find(is_sample))
            .or_else(|| own.clone().next());
        let at = look.map(|look| &record.looks[look]);
        let chosen = offset.filter(|&offset| at.is_some_and(|look| look.outcome(offset).is_some()));
        let offset = chosen.or(at.and_then(Look::worst).map(|worst| worst.offsets.start)).unwrap_or(0);
        let read = look.and_then(|look| feeder(record, look, offset)).filter(is_shown);
        Some(Self { command, step, last_step, look, offset, read })
    }

    pub fn outcome<'r>(&self, record: &'r Record) -> Option<&'r Outcome> {
        record.looks[self.look?].outcome(self.offset)
    }

    /// The word of GDS that matters most.
    pub fn word(&self, record: &Record) -> Option<u32> {
        let read = self.read.map(|read| record.looks[read].words.start + self.offset);
        read.or_else(|| {
            record.commands[self.command..].iter().chain(&record.commands).find_map(|command| command.words().next())
        })
    }

    /// The command whose operation can be switched.
    pub fn transfer(&self, record: &Record) -> Option<usize> {
        match record.commands[self.command].action {
            Action::Write { .. } | Action::Read { .. } => Some(self.command),
            Action::CpuWrite(space, _) | Action::Free(space) => {
                let mut looks = record.looks.iter().rev().filter(|look| look.space == space && look.is_passed_on);
                let look = looks.find(|look| look.command < self.command)?;
                Some(look.command + usize::from(look.path == Path::Cpu))
            }
            _ => self.read.map(|read| record.looks[read].command),
        }
    }

    /// The first word of each run of words that the look tells apart, if it tells any apart.
    pub fn offsets(&self, record: &Record) -> Vec<u32> {
        let Some(look) = self.look else { return Vec::new() };
        let offsets = record.looks[look].outcomes.iter().map(|outcome| outcome.offsets.start);
        let offered = offsets.enumerate().filter(|&(index, offset)| index < 64 || offset == self.offset);
        offered.map(|(_, offset)| offset).filter(|&offset| feeder(record, look, offset).is_some()).collect()
    }
}

/// The look itself if it is a read; otherwise the read that it races with, or the last that fills its word.
fn feeder(record: &Record, index: usize, offset: u32) -> Option<usize> {
    let look = &record.looks[index];
    if look.space == Space::Gds {
        return Some(index);
    }
    let rival = look.outcome(offset).and_then(|outcome| outcome.problem?.store()).map(|store| &record.stores[store]);
    let earlier = record.stores[..record.stores.partition_point(|store| store.command < look.command)].iter().rev();
    let fills = earlier.filter(|store| store.space == look.space && store.words.contains(&offset));
    rival.into_iter().chain(fills).find_map(|store| match store.content {
        Content::Found(read) => Some(read),
        _ => None,
    })
}
