//! From the values that a look can find to how far it can be trusted.

use super::lanes::{Entry, Lanes};
use super::values::{Finds, Search, finds_at};
use super::{Look, Order, Outcome, Path, Problem, Record};
use crate::d3d12::Verdict;
use crate::simulate::context::Context;

/// Gives each look its outcomes. `None` once a limit is reached.
pub(super) fn settle(record: &mut Record, context: &mut Context<'_>) -> Option<()> {
    let lanes = Lanes::new(record, context)?;
    let trusting = Search::run(record, &lanes, &record.order, false, context)?;
    let mut wary = Vec::new();
    if record.graph.has_distance() {
        wary = Search::run(record, &lanes, &Order::new(&record.graph, false), true, context)?;
    }
    for (index, runs) in trusting.iter().enumerate() {
        let (look, mut outcomes, mut offset) = (&record.looks[index], Vec::new(), 0);
        while let Some(finds) = finds_at(runs, offset) {
            let wary = wary.get(index).and_then(|runs| finds_at(runs, offset)).unwrap_or(finds);
            let (verdict, problem) = match misuse(record, &lanes, look, offset) {
                Some(problem) => (Some(Verdict::Wrong), Some(problem)),
                None => verdict(finds, wary),
            };
            let end = finds.end.min(wary.end);
            outcomes.push(Outcome { offsets: offset..end, values: finds.values.clone(), verdict, problem });
            offset = end;
        }
        record.looks[index].outcomes = outcomes;
    }
    Some(())
}

/// `wary` is what the look finds if distance orders nothing.
fn verdict(finds: &Finds, wary: &Finds) -> (Option<Verdict>, Option<Problem>) {
    let values = &finds.values;
    if values.has_undefined {
        (Some(Verdict::Wrong), finds.problem)
    } else if values.has_unknown && finds.problem.is_none() {
        (None, None)
    } else if values.has_several() {
        (Some(Verdict::TimingDependent), finds.problem)
    } else if wary.values.has_several() {
        (Some(Verdict::ByDistance), wary.problem)
    } else {
        (Some(Verdict::Guaranteed), None)
    }
}

/// What makes a use of a read's result wrong whatever the values are.
fn misuse(record: &Record, lanes: &Lanes, look: &Look, offset: u32) -> Option<Problem> {
    if look.path == Path::Sample {
        return None;
    }
    let (order, stores) = (&record.order, &lanes.at(look.space, offset).0.stores);
    let command_of = |store: &Entry| record.stores[store.index].command;
    let last = |passes: &dyn Fn(&Entry) -> bool| {
        let last = stores.iter().filter_map(|lane| lane.last(passes)).max_by_key(|store| store.index);
        last.filter(|store| record.is_result(&record.stores[store.index]))
    };
    let followed = last(&|store| command_of(store) < look.command);
    if let Some(store) = followed.filter(|store| order.is_before(look.last, store.event)) {
        return Some(Problem::TooEarly(store.index));
    }
    // A queue that waits for a later submission also follows the reads of that submission.
    let store = last(&|store| command_of(store) < look.command || order.is_before(store.event, look.first))?;
    let read = command_of(store);
    let is_flushed = lanes.flushes.iter().any(|lane| {
        let recorded = lane.last(&|flush| flush.index < look.command).is_some_and(|flush| flush.index > read);
        let run = lane.last(&|flush| order.is_before(flush.event, look.first));
        recorded || run.is_some_and(|flush| order.is_before(record.commands[read].issue, flush.event))
    });
    (look.path == Path::Cache && !is_flushed).then_some(Problem::NotFlushed(store.index))
}
