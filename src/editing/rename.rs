//! What a new name does to the rest of the text.

use super::context::{Slot, operand_slot, value_slot};
use crate::d3d12::{Choice, HeapType, QueueKind, choices};
use crate::syntax::{Key, Keyword, Parser, Span, Statement, TermKind, TokenKind};

choices! {
    /// Names of different kinds never clash.
    pub enum NameKind {
        /// Resources and host memory.
        Memory = "memory",
        Heap = "heap",
        Queue = "queue",
        Allocator = "allocator",
        Fence = "fence",
        Pass = "pass",
        Variable = "variable",
    }
}

impl NameKind {
    /// What a statement gives a name to, and with which of its operands.
    pub fn given_by(keyword: Keyword) -> Option<(Self, usize)> {
        use Keyword::*;
        match keyword {
            Texture | Buffer | Swapchain | Resource | Host => Some((Self::Memory, 0)),
            Heap => Some((Self::Heap, 0)),
            Queue => Some((Self::Queue, 0)),
            Allocator => Some((Self::Allocator, 0)),
            Signal | Wait => Some((Self::Fence, 1)),
            InsertFence | WaitFence => Some((Self::Fence, 0)),
            Pass => Some((Self::Pass, 0)),
            For => Some((Self::Variable, 0)),
            _ => None,
        }
    }

    /// What a name means at the start of a value, or of an item of a list.
    fn at_start_of(slot: Slot) -> Option<Self> {
        match slot {
            Slot::Resource(_) => Some(Self::Memory),
            Slot::Value(Key::Heap) => Some(Self::Heap),
            Slot::Queue => Some(Self::Queue),
            Slot::Allocator => Some(Self::Allocator),
            Slot::Value(Key::Overlap) => Some(Self::Pass),
            Slot::Integer | Slot::Value(Key::Rect | Key::Ticks | Key::Values | Key::Word) => Some(Self::Variable),
            _ => None,
        }
    }

    fn is_built_in(self, name: &str) -> bool {
        match self {
            Self::Heap => HeapType::from_name(name).is_some(),
            Self::Queue => QueueKind::built_in(name).is_some() || name.eq_ignore_ascii_case("cpu"),
            Self::Memory | Self::Allocator | Self::Fence | Self::Pass | Self::Variable => false,
        }
    }
}

#[derive(Default)]
pub(super) struct Renaming {
    pub is_taken: bool,
    /// The other places that must get the new name, with any quotes.
    pub uses: Vec<Span>,
}

impl Renaming {
    /// Of the name that the statement at `original` gives, or that a new statement gives.
    pub fn of(text: &str, original: Option<Span>, kind: NameKind, new: &str) -> Self {
        let mentions = mentions(text, kind);
        let own = mentions.iter().find(|mention| mention.is_given && Some(mention.statement) == original);
        if own.is_some_and(|own| own.name == new) {
            return Self::default();
        }
        let others = || mentions.iter().filter(|mention| Some(mention.statement) != original);
        let rivals = || others().filter(|mention| mention.is_given && mention.name == new);
        let is_taken = match kind {
            NameKind::Memory | NameKind::Heap | NameKind::Queue | NameKind::Allocator => {
                kind.is_built_in(new) || rivals().next().is_some()
            }
            NameKind::Variable => own.is_some_and(|own| rivals().any(|rival| rival.nests_with(own))),
            NameKind::Fence | NameKind::Pass => false,
        };
        let Some(own) = own.filter(|_| !is_taken) else { return Self { is_taken, uses: Vec::new() } };
        let namesakes = || others().filter(|mention| mention.name == own.name);
        let owns_uses = match kind {
            // Naming another fence moves this one statement to it.
            NameKind::Fence => rivals().next().is_none(),
            NameKind::Variable => true,
            // Of two declarations with one name, the first counts.
            _ => !namesakes().any(|other| other.is_given && other.statement < own.statement),
        };
        let follows = |mention: &&Mention<'_>| match kind {
            NameKind::Fence => true,
            NameKind::Variable => {
                mention.loops.iter().rfind(|outer| outer.0 == own.name).map(|outer| outer.1) == original
                    && !mention.is_given
            }
            _ => !mention.is_given,
        };
        let uses = namesakes().filter(|_| owns_uses).filter(follows);
        Self { is_taken, uses: uses.map(|mention| mention.token).collect() }
    }
}

struct Mention<'t> {
    name: &'t str,
    token: Span,
    statement: Span,
    /// The statement gives the name. Each mention of a fence does, since none declares it.
    is_given: bool,
    /// For a variable, the loops around it by their variables and first lines, outermost first.
    loops: Vec<(&'t str, Span)>,
}

impl Mention<'_> {
    fn nests_with(&self, other: &Self) -> bool {
        let is_within = |inner: &Self, outer: &Self| inner.loops.iter().any(|each| each.1 == outer.statement);
        is_within(self, other) || is_within(other, self)
    }
}

/// From the text alone, so that statements with faults count too.
fn mentions(text: &str, wanted: NameKind) -> Vec<Mention<'_>> {
    let (mut parser, mut all) = (Parser::new(text), Vec::new());
    let mut blocks: Vec<Option<(&str, Span)>> = Vec::new();
    while let Some(statement) = parser.next_statement() {
        if statement.head.kind == TokenKind::CloseBrace {
            blocks.pop();
        }
        let is_variable = |name: &str| blocks.iter().flatten().any(|outer| outer.0 == name);
        let mut variable = None;
        visit_names(statement, &is_variable, &mut |kind, name, token, is_given| {
            if kind == NameKind::Variable && is_given {
                variable = Some((name, statement.span));
            }
            if kind == wanted {
                let loops = blocks.iter().flatten().copied().filter(|_| kind == NameKind::Variable).collect();
                all.push(Mention { name, token, statement: statement.span, is_given, loops });
            }
        });
        if statement.brace.is_some() {
            blocks.push(variable);
        }
    }
    all
}

fn visit_names<'t>(
    statement: &Statement<'t>,
    is_variable: &dyn Fn(&str) -> bool,
    visit: &mut dyn FnMut(NameKind, &'t str, Span, bool),
) {
    let Some(keyword) = statement.keyword() else { return };
    if keyword == Keyword::Repeat {
        visit(NameKind::Variable, "frame", statement.head.span, true);
    }
    for (index, term) in statement.terms.iter().enumerate() {
        let follows_arrow = index > 0 && statement.terms[index - 1].kind == TermKind::Arrow;
        let (slot, given) = match (term.kind, statement.key(term)) {
            (TermKind::Operand, _) => {
                let given = NameKind::given_by(keyword).filter(|given| given.1 == index).map(|given| given.0);
                (operand_slot(keyword, index, follows_arrow), given)
            }
            (_, Some(key)) => (value_slot(keyword, key), None),
            (_, None) => continue,
        };
        let at_start = NameKind::at_start_of(slot);
        // `image@i[mip=j]`, `gds[i]+=j` and `2*i` have variables past their start.
        let has_integers = matches!(slot, Slot::Resource(_) | Slot::Allocator | Slot::Option | Slot::Nothing)
            || at_start == Some(NameKind::Variable);
        for item in statement.value(term).items() {
            for (position, token) in item.tokens.iter().enumerate() {
                let is_axis = item.tokens.get(position + 1).is_some_and(|next| next.kind == TokenKind::Equals);
                let Some(name) = token.name(statement.text).filter(|_| !is_axis) else { continue };
                let name = name.of(statement.text);
                let kind = match position {
                    0 if keyword == Keyword::WriteGds && index == 0 && is_variable(name) => Some(NameKind::Variable),
                    0 => given.or(at_start),
                    _ if item.tokens[position - 1].kind == TokenKind::Arrow => at_start,
                    _ => has_integers.then_some(NameKind::Variable),
                };
                if let Some(kind) = kind {
                    visit(kind, name, token.span, position == 0 && given.is_some());
                }
            }
        }
    }
}
