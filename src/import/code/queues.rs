//! Which queue of the scenario a name in the code stands for.

use crate::d3d12::{Choice, QueueKind};
use crate::finding::Limits;
use crate::import::code::machine::{Action, Name, Recording};
use crate::import::words::mentions;
use crate::syntax::{Keyword, NewStatement, make, print};

#[derive(Clone, Copy, PartialEq)]
pub struct Queue {
    pub kind: QueueKind,
    /// Its place among the queues that need a declaration.
    declared: Option<usize>,
}

impl Queue {
    pub fn usual(kind: QueueKind) -> Self {
        Self { kind, declared: None }
    }
}

/// Two names of one kind are taken for one queue, unless the code creates both.
pub struct Queues<'r> {
    recording: &'r Recording,
    declared: Vec<(&'r Name, QueueKind)>,
}

impl<'r> Queues<'r> {
    pub fn new(recording: &'r Recording) -> Self {
        let mut created: Vec<(&Name, QueueKind)> = Vec::new();
        for event in &recording.events {
            if let Action::Execute { queue, .. } | Action::Fence { queue: Some(queue), .. } = &event.action
                && let Some(&kind) = recording.queue_kinds.get(queue)
                && created.len() < Limits::DECLARED_QUEUES
                && !created.contains(&(queue, kind))
            {
                created.push((queue, kind));
            }
        }
        let has_elder =
            |&(at, queue): &(usize, &(&Name, QueueKind))| created[..at].iter().any(|elder| elder.1 == queue.1);
        Self { recording, declared: created.iter().enumerate().filter(has_elder).map(|queue| *queue.1).collect() }
    }

    pub fn of(&self, name: &Name) -> Queue {
        let by_name = || [QueueKind::Compute, QueueKind::Copy].into_iter().find(|kind| mentions(name, &[kind.name()]));
        let kind = self.recording.queue_kinds.get(name).copied().or_else(by_name).unwrap_or(QueueKind::Direct);
        Queue { kind, declared: self.declared.iter().position(|queue| queue.0 == name) }
    }

    /// With a mark that keeps it apart from the names of resources and from the usual queues.
    pub fn label(&self, queue: Queue) -> String {
        queue.declared.map_or(queue.kind.name().into(), |at| print::name(&format!("{}~queue", self.declared[at].0)))
    }

    pub fn declarations(&self) -> impl Iterator<Item = NewStatement> {
        let queues = self.declared.iter();
        queues.map(|(name, kind)| make::statement(Keyword::Queue, &[&self.label(self.of(name)), kind.name()]))
    }
}
