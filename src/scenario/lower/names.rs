//! Declaring and finding names. Resources and host memory share one set; each other kind has its own.

use rustc_hash::FxHashMap;

use super::spelling::Spelling;
use super::{Arguments, Lowering};
use crate::d3d12::{Choice, QueueKind};
use crate::finding::rules::LanguageFault::*;
use crate::finding::{DeclarationId, FenceId, Finding, HeapId, HostId, Limit, Limits, QueueId};
use crate::scenario::Queue;
use crate::syntax::{Piece, Span, TokenKind, print};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Named {
    Resource(DeclarationId),
    Host(HostId),
    Heap(HeapId),
    Queue(QueueId),
    Fence(FenceId),
    Allocator(usize),
}

#[derive(Clone, Copy)]
pub(super) enum Space {
    Memory,
    Heaps,
    Queues,
    Fences,
    Allocators,
}

/// What each name stands for, and where it was declared.
#[derive(Default)]
pub(super) struct Names<'t>([FxHashMap<Spelling<'t>, (Named, Span)>; 5]);

impl<'t> Names<'t> {
    pub fn get(&self, space: Space, name: &'t str) -> Option<Named> {
        self.find(space, Spelling::new(name))
    }

    #[inline]
    pub fn find(&self, space: Space, name: Spelling<'t>) -> Option<Named> {
        self.0[space as usize].get(&name).map(|entry| entry.0)
    }

    pub fn all(&self, space: Space) -> impl Iterator<Item = &'t str> {
        self.0[space as usize].keys().map(|name| name.as_str())
    }
}

impl<'t> Lowering<'t> {
    pub(super) fn name(&mut self, piece: Piece<'_>) -> Option<Span> {
        piece.name().filter(|name| !name.is_empty()).or_else(|| self.unexpected(piece, "wanted/name"))
    }

    /// Gives the statement's first operand to `named`.
    pub(super) fn declare(&mut self, arguments: &mut Arguments<'_, 't>, space: Space, named: Named) -> Option<Span> {
        let piece = self.operand(arguments)?;
        let span = self.name(piece)?;
        let name = span.of(self.text);
        if let Some(&(_, earlier)) = self.names.0[space as usize].get(&Spelling::new(name)) {
            return self.fail(Finding::new(DuplicateName).at(piece.span).declared(earlier));
        }
        if piece.is_only(TokenKind::Word) && print::is_reserved(name) {
            self.fail_at::<()>(ReservedName, piece.span, None);
        }
        self.names.0[space as usize].insert(Spelling::new(name), (named, self.current));
        Some(span)
    }

    pub(super) fn queue_declaration(&mut self, arguments: &mut Arguments<'_, 't>) -> Option<()> {
        if self.scenario.queues.len() >= Limits::TIMELINES {
            return self.reach(Limit::Queues);
        }
        let name = self.declare(arguments, Space::Queues, Named::Queue(QueueId::new(self.scenario.queues.len())))?;
        let kind: Option<QueueKind> = self.operand(arguments).and_then(|piece| self.choice(piece, ""));
        let name_text = name.of(self.text);
        if let Some(kind) = kind.filter(|kind| kind.is_video()) {
            self.needs_pc(kind.name());
        }
        if QueueKind::BUILT_IN.iter().any(|built_in| built_in.name() == name_text) {
            self.names.0[Space::Queues as usize].remove(&Spelling::new(name_text));
            return if kind?.name() == name_text { Some(()) } else { self.fail_at(BuiltInQueue, name, None) };
        }
        self.scenario.queues.push(Queue { name: print::name(name_text), kind: kind.or(Some(QueueKind::Direct)) });
        Some(())
    }

    /// A queue or the CPU. After a slip of the pen it is the one that was probably meant.
    pub(super) fn timeline(&mut self, piece: Piece<'_>) -> Option<QueueId> {
        let name = self.name(piece)?;
        self.find_timeline(name.of(self.text)).or_else(|| {
            let built_in = QueueKind::BUILT_IN.into_iter().map(|kind| -> &'t str { kind.name() }).chain(["cpu"]);
            let meant = self.suggestion(name, built_in.chain(self.names.all(Space::Queues)));
            self.fail_at::<()>(UnknownQueue, piece.span, meant);
            self.find_timeline(meant?)
        })
    }

    fn find_timeline(&self, name: &'t str) -> Option<QueueId> {
        match self.names.get(Space::Queues, name) {
            Some(Named::Queue(queue)) => Some(queue),
            _ if name.eq_ignore_ascii_case("cpu") => Some(QueueId::CPU),
            _ => QueueKind::built_in(name).map(|kind| QueueId(QueueId::DIRECT.0 + kind as u32)),
        }
    }

    pub(super) fn gpu_queue(&mut self, piece: Piece<'_>) -> Option<QueueId> {
        let queue = self.timeline(piece)?;
        if queue == QueueId::CPU { self.unexpected(piece, "wanted/gpu-queue") } else { Some(queue) }
    }

    pub(super) fn fence(&mut self, piece: Piece<'_>) -> Option<FenceId> {
        let name = self.name(piece)?;
        if let Some(Named::Fence(fence)) = self.names.get(Space::Fences, name.of(self.text)) {
            return Some(fence);
        }
        let fence = FenceId::new(self.scenario.fences.len());
        self.scenario.fences.push(name);
        self.names.0[Space::Fences as usize].insert(Spelling::of(self.text, name), (Named::Fence(fence), name));
        Some(fence)
    }

    pub(super) fn find_host(&self, piece: Piece<'_>) -> Option<HostId> {
        match self.names.get(Space::Memory, piece.name()?.of(self.text))? {
            Named::Host(host) => Some(host),
            _ => None,
        }
    }
}
