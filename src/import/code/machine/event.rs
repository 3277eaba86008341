//! What the code does, in the order in which it is recorded.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Index, Mask, Name};
use crate::d3d12::{QueueKind, Target, Usage};
use crate::syntax::{Key, Keyword, Span};

#[derive(Default)]
pub struct Recording {
    pub target: Target,
    pub events: Vec<Event>,
    /// For each block that may not run, the number of events before its end. Block 0 is the whole paste.
    pub block_ends: Vec<usize>,
    pub doubts: Doubts,
    /// Of the queues and lists whose creation the code shows.
    pub queue_kinds: FxHashMap<Name, QueueKind>,
    /// The variables that `GetBuffer` filled.
    pub back_buffers: FxHashSet<Name>,
}

/// Where code that we cannot see may have changed things, as ascending counts of the events before each place.
#[derive(Default)]
pub struct Doubts {
    /// A function starts or ends, a hunk starts, or a helper may have submitted or waited.
    pub everything: Vec<usize>,
    /// The name now stands for something else.
    pub reassigned: FxHashMap<Name, Vec<usize>>,
    /// Given to a function that is not shown.
    pub passed: FxHashMap<Name, Vec<usize>>,
}

pub struct Event {
    pub action: Action,
    pub span: Span,
    pub list: Option<Name>,
    /// The innermost block around it that may not run.
    pub block: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Subject {
    pub name: Name,
    pub part: Part,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Part {
    Whole,
    /// A zeroed struct or a default view: subresource 0, which is usually the only one.
    First,
    Index(u32),
    Symbolic(Name),
}

#[derive(Clone, Debug)]
pub struct WrittenState {
    pub mask: Mask,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct Transition {
    pub subject: Subject,
    /// Where the resource is written.
    pub resource: Span,
    /// `None` where a tracker supplies it, or the code does not show it.
    pub before: Option<WrittenState>,
    pub hides_before: bool,
    pub after: WrittenState,
    pub half: Option<&'static str>,
}

#[derive(Clone, Debug)]
pub enum Barrier {
    Transition(Transition),
    Uav(Option<Name>),
    Aliasing(Option<Name>, Option<Name>),
}

/// The call that hands a barrier to the list.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Submission {
    pub span: Span,
    /// Shared by the barriers of one call that has several.
    pub batch: Option<usize>,
}

#[derive(Clone, Debug)]
pub struct Use {
    /// `None` for an operand without a key.
    pub key: Option<Key>,
    pub subject: Subject,
    pub usage: Usage,
}

#[derive(Clone, Debug, Default)]
pub struct Creation {
    pub name: Option<Name>,
    /// `Resource` where too little is known to judge it.
    pub keyword: Option<Keyword>,
    pub options: Vec<(Key, String)>,
    pub state: Option<WrittenState>,
    pub flags: Option<Span>,
    /// Whether the subresources and samples are as `options` say, and not just a stand-in.
    pub has_known_shape: bool,
    /// Whether `options` can be held against another resource's: none is a stand-in, and no count is unknown.
    pub is_comparable: bool,
    pub has_one_subresource: bool,
    pub has_guessed_size: bool,
}

/// How much of its destination a command covers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Extent {
    Whole,
    /// As much as its source fills, which may be less than all.
    Source,
    Region,
}

pub enum Action {
    /// A barrier that was built here and handed over later.
    Nothing,
    Barrier(Barrier, Option<Submission>),
    Command {
        keyword: Keyword,
        uses: Vec<Use>,
        extent: Extent,
    },
    Create(Creation),
    Execute {
        queue: Name,
        lists: Vec<Name>,
    },
    /// `None` is the CPU.
    Fence {
        keyword: Keyword,
        queue: Option<Name>,
        fence: Name,
        value: Index,
    },
    Present,
    Map(Name),
    /// The key of the wording that says why, and the resource whose state is not known after it.
    Skipped(&'static str, Option<Name>),
}
