//! Sorts what was recorded into submissions, as `ExecuteCommandLists` does.

use rustc_hash::{FxHashMap, FxHashSet};

use super::queues::{Queue, Queues};
use crate::d3d12::QueueKind;
use crate::import::code::machine::{Action, Name, Recording};

/// Events are given by their index.
pub enum Item {
    /// `call` is `None` where the code does not show the submission.
    Submission {
        queue: Queue,
        call: Option<usize>,
        lists: Vec<Vec<usize>>,
    },
    Cpu(usize),
}

struct Sorter<'r> {
    recording: &'r Recording,
    usual_queue: QueueKind,
    items: Vec<Item>,
    /// What waits in the lists that some call names.
    named: FxHashMap<&'r Name, Vec<usize>>,
    /// What waits in any other list, which may be one of those under another name.
    others: Vec<usize>,
}

pub fn sort(recording: &Recording, queues: &Queues<'_>, usual_queue: QueueKind) -> Vec<Item> {
    let lists = recording.events.iter().filter_map(|event| match &event.action {
        Action::Execute { lists, .. } => Some(lists),
        _ => None,
    });
    let executed: FxHashSet<&Name> = lists.flatten().collect();
    let mut created = FxHashSet::default();
    let mut sorter =
        Sorter { recording, usual_queue, items: Vec::new(), named: FxHashMap::default(), others: Vec::new() };
    for (index, event) in recording.events.iter().enumerate() {
        match &event.action {
            Action::Nothing => {}
            Action::Barrier(..) | Action::Command { .. } | Action::Skipped(..) => {
                match event.list.as_ref().filter(|list| executed.contains(list)) {
                    Some(list) => sorter.named.entry(list).or_default().push(index),
                    None => sorter.others.push(index),
                }
            }
            Action::Execute { queue, lists } => sorter.execute(index, queues.of(queue), lists),
            cpu => {
                match cpu {
                    Action::Create(creation) if created.insert(&creation.name) => {}
                    Action::Create(_) | Action::Present => sorter.flush_all(),
                    Action::Fence { .. } if executed.is_empty() => sorter.flush_all(),
                    _ => {}
                }
                sorter.items.push(Item::Cpu(index));
            }
        }
    }
    sorter.flush_all();
    sorter.items
}

impl Sorter<'_> {
    fn execute(&mut self, call: usize, queue: Queue, names: &[Name]) {
        let mut lists: Vec<Vec<usize>> = names.iter().filter_map(|name| self.named.remove(name)).collect();
        let mut others = std::mem::take(&mut self.others);
        if queue.kind != QueueKind::Direct {
            // A lesser queue gets only what surely belongs to it, or it would be blamed for graphics work.
            let list_of = |&index: &usize| self.recording.events[index].list.as_ref();
            let doubts = &self.recording.doubts.everything;
            let since = doubts[..doubts.partition_point(|&place| place <= call)].last().copied().unwrap_or(0);
            let own = others.iter().rev().find_map(list_of).filter(|_| lists.is_empty());
            let strangers = others
                .extract_if(.., |index| *index < since || list_of(index).is_some_and(|list| Some(list) != own))
                .collect();
            self.flush(strangers);
        }
        if !others.is_empty() {
            others.extend(lists.drain(..).flatten());
            others.sort_unstable();
            lists.push(others);
        }
        self.items.push(Item::Submission { queue, call: Some(call), lists });
    }

    fn flush_all(&mut self) {
        let mut waiting = std::mem::take(&mut self.others);
        waiting.extend(std::mem::take(&mut self.named).into_values().flatten());
        waiting.sort_unstable();
        self.flush(waiting);
    }

    fn flush(&mut self, events: Vec<usize>) {
        let Recording { queue_kinds, events: all, .. } = self.recording;
        let queue_of = |&index: &usize| {
            all[index].list.as_ref().and_then(|list| queue_kinds.get(list)).copied().unwrap_or(self.usual_queue)
        };
        for run in events.chunk_by(|first, second| queue_of(first) == queue_of(second)) {
            let queue = Queue::usual(queue_of(&run[0]));
            self.items.push(Item::Submission { queue, call: None, lists: vec![run.to_vec()] });
        }
    }
}
