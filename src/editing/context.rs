//! What may stand at one place in a text, from the words before it alone.

use super::values::names_barrier_layout;
use crate::d3d12::{Choice, Family, Feature, QueueKind};
use crate::scenario::{Scenario, usage_of};
use crate::syntax::{Key, Keyword, Lexer, Parser, Span, Statement, TermKind, TokenKind};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Slot {
    Statement,
    /// The key that binds it, if any.
    Resource(Option<Key>),
    Before,
    After,
    Constants(Family),
    /// A key or a bare word such as `region`.
    Option,
    Value(Key),
    Queue,
    Fence,
    Allocator,
    /// `mip`, `slice`, `plane` or an index.
    Axis,
    Integer,
    Rule,
    Feature,
    Level(Option<Feature>),
    /// The one word that `target`, `console`, `queue` and `for` take here.
    Word,
    Nothing,
}

pub(super) struct Context<'t> {
    text: &'t str,
    pub slot: Slot,
    /// As far as it is written, if the place is inside one.
    pub statement: Option<Statement<'t>>,
    /// The open blocks, outermost first.
    pub blocks: Vec<(Option<Keyword>, Span)>,
    /// The last barrier of the innermost block, if that has one.
    pub last_barrier: Option<Keyword>,
}

impl<'t> Context<'t> {
    pub fn at(text: &'t str, offset: u32) -> Self {
        let (mut parser, mut blocks, mut last) =
            (Parser::within(text, Span { start: 0, end: offset }), Vec::new(), None);
        let mut last_barrier = None;
        while let Some(statement) = parser.next_statement() {
            let closes = statement.head.kind == TokenKind::CloseBrace;
            blocks.truncate(blocks.len().saturating_sub(usize::from(closes)));
            blocks.extend(statement.brace.map(|_| (statement.keyword(), statement.span)));
            last = (!closes && statement.brace.is_none()).then_some(statement.span);
            last_barrier = last.and(statement.keyword().filter(|keyword| keyword.is_barrier()).or(last_barrier));
        }
        let statement = last.map(|span| Statement::at(text, span)).filter(|statement| {
            let continues = matches!(last_kind(statement), TokenKind::Comma | TokenKind::Pipe | TokenKind::Arrow);
            let mut rest = Lexer::within(text, Span { start: statement.span.end, end: offset });
            continues || rest.all(|token| token.kind != TokenKind::Newline)
        });
        Self { text, slot: statement.as_ref().map_or(Slot::Statement, slot), statement, blocks, last_barrier }
    }

    pub fn keyword(&self) -> Option<Keyword> {
        self.statement.as_ref()?.keyword()
    }

    pub fn is_inside(&self, keyword: Keyword) -> bool {
        self.blocks.iter().any(|block| block.0 == Some(keyword))
    }

    /// That of the enclosing `execute`, if the scenario knows its queue.
    pub fn queue_kind(&self, scenario: &Scenario) -> Option<QueueKind> {
        let &(_, span) = self.blocks.iter().find(|block| block.0 == Some(Keyword::Execute))?;
        let name = Statement::at(self.text, span).operands().next()?.span.of(self.text);
        scenario.queues.iter().find(|queue| queue.name == name)?.kind
    }

    /// Each with the line that opens its loop, innermost first.
    pub fn variables(&self, text: &'t str) -> Vec<(&'t str, Span)> {
        let variable = |&(keyword, span): &(Option<Keyword>, Span)| match keyword? {
            Keyword::Repeat => Some(("frame", span)),
            Keyword::For => Some((Statement::at(text, span).terms.first()?.span.of(text), span)),
            _ => None,
        };
        self.blocks.iter().rev().filter_map(variable).collect()
    }
}

fn last_kind(statement: &Statement<'_>) -> TokenKind {
    statement.tokens().last().unwrap_or(&statement.head).kind
}

fn slot(statement: &Statement<'_>) -> Slot {
    use TokenKind::*;
    let Some(keyword) = statement.keyword() else { return Slot::Nothing };
    let last = last_kind(statement);
    let bracket = statement.tokens().iter().rfind(|token| matches!(token.kind, OpenBracket | CloseBracket));
    if bracket.is_some_and(|bracket| bracket.kind == OpenBracket) {
        return if matches!(last, OpenBracket | Comma) { Slot::Axis } else { Slot::Integer };
    }
    let last_key = statement.terms.last().and_then(|term| statement.key(term));
    let has_sides = keyword.barrier_type().and(last_key).is_some_and(|key| Key::SIDED.contains(&key));
    let continued = match last {
        Minus if matches!(keyword, Keyword::Allow | Keyword::ExpectFault | Keyword::Target | Keyword::Console) => true,
        Minus if last_key == Some(Key::Verdict) => true,
        Arrow => last_key == Some(Key::Resolve) || has_sides,
        // There it only lets the line continue.
        Comma if has_sides => false,
        Star if keyword.is_barrier() => false,
        At | Plus | Minus | Star | DotDot | PlusEquals | MinusEquals => return Slot::Integer,
        kind => matches!(kind, Equals | LessEquals | Comma | Pipe | OpenParen),
    };
    if let Some(term) = statement.terms.last().filter(|_| continued)
        && let TermKind::Option(name) = term.kind
    {
        return match statement.key(term) {
            _ if keyword == Keyword::Feature => Slot::Level(Feature::from_name(name.of(statement.text))),
            Some(key) => value_slot(keyword, key),
            None => Slot::Nothing,
        };
    }
    let earlier = &statement.terms[..statement.terms.len().saturating_sub(usize::from(continued))];
    let follows_arrow = earlier.last().is_some_and(|term| term.kind == TermKind::Arrow);
    operand_slot(keyword, earlier.len(), follows_arrow)
}

pub(super) fn value_slot(keyword: Keyword, key: Key) -> Slot {
    match key {
        _ if usage_of(key).is_some() => Slot::Resource(Some(key)),
        Key::State => Slot::Constants(Family::States),
        Key::Flags if keyword == Keyword::BuildAs => Slot::Value(key),
        Key::Allocator => Slot::Allocator,
        Key::Flags if keyword != Keyword::Heap => Slot::Constants(Family::Flags),
        Key::Flags | Key::HeapFlags => Slot::Constants(Family::HeapFlags),
        Key::Sync => Slot::Constants(Family::Sync),
        Key::Access => Slot::Constants(Family::Access),
        _ if names_barrier_layout(keyword, key) => Slot::Constants(Family::Layout),
        Key::Op => Slot::Constants(Family::Gds),
        Key::Queue => Slot::Queue,
        _ => Slot::Value(key),
    }
}

pub(super) fn operand_slot(keyword: Keyword, index: usize, follows_arrow: bool) -> Slot {
    use Keyword::*;
    match (keyword, index) {
        (Barrier, _) if follows_arrow => Slot::After,
        (Barrier, 1) => Slot::Before,
        (Barrier, 2) | (Copy | Resolve | AliasBarrier | WriteGds | ReadGds, 1) | (ResolveQuery, 0)
            if !follows_arrow =>
        {
            Slot::Nothing
        }
        (CopyAs | EmitAsInfo | ResolveMetadata, 1) if !follows_arrow => Slot::Nothing,
        (Allocator, 0) => Slot::Nothing,
        (ResetAllocator, 0) => Slot::Allocator,
        (CopyAs | EmitAsInfo, 0) => Slot::Resource(Some(Key::As)),
        (ResolveMetadata, 0) => Slot::Resource(Some(Key::Metadata)),
        (WriteImmediate | TextureBarrier | BufferBarrier, 0) => Slot::Resource(None),
        (WriteGds, 2) | (ReadGds, 0) | (Texture | Buffer | Swapchain | Resource | Heap | Host | Queue, 0) => {
            Slot::Nothing
        }
        (Pass | For | Hint, 0) => Slot::Nothing,
        _ if follows_arrow => Slot::Resource(None),
        (ClearRtv, 0) => Slot::Resource(Some(Key::Rtv)),
        (ClearDsv, 0) => Slot::Resource(Some(Key::Dsv)),
        (ClearUav | UavBarrier, 0) => Slot::Resource(Some(Key::Uav)),
        (
            Barrier | Copy | Resolve | AliasBarrier | Discard | BuildAs | Present | Map | WriteSubresource
            | ReadSubresource | Release | Expect | WriteGds | CpuWrite | CpuFree,
            0,
        ) => Slot::Resource(None),
        (Execute | Signal | Wait, 0) => Slot::Queue,
        (Signal | Wait, 1) | (InsertFence | WaitFence, 0) => Slot::Fence,
        (Signal | Wait | For, 2) | (Repeat | Version, 0) => Slot::Integer,
        (Allow | ExpectFault, 0) => Slot::Rule,
        (Feature, _) => Slot::Feature,
        (Target | Console, 0) | (Queue | For, 1) => Slot::Word,
        _ => Slot::Option,
    }
}
