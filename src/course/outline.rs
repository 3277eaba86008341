//! A text as the lines that an answer must keep and the lines that it may change, each without regard to spelling.

use rustc_hash::FxHashSet;

use crate::d3d12::{Choice, Family, Format, Side, Target};
use crate::scenario::{Editable, Scenario};
use crate::syntax::{Key, Keyword, Parser, Piece, Span, Statement, Term, TermKind, TokenKind};
use crate::syntax::{read_constants, read_size};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum ForbiddenEdit {
    /// A statement of the answer that would silence the checker, or do the learner's work.
    Refused(Span, Keyword),
    Added(Span),
    /// A statement of the starter.
    Missing(Span),
    Changed {
        starter: Span,
        answer: Span,
    },
}

#[derive(Debug)]
struct Line {
    span: Span,
    keyword: Option<Keyword>,
    /// What must stay. `None` where the whole statement is the learner's.
    fixed: Option<String>,
    whole: String,
}

#[derive(Debug)]
pub(super) struct Outline {
    lines: Vec<Line>,
    refused: Option<ForbiddenEdit>,
}

impl Outline {
    pub fn new(text: &str, starter: &Scenario, editable: &[Editable]) -> Self {
        let speller = Speller::new(starter);
        let mut outline = Self { lines: Vec::new(), refused: None };
        // Each open block, with whether it holds anything fixed.
        let mut blocks: Vec<(usize, bool)> = Vec::new();
        let mut parser = Parser::new(text);
        while let Some(statement) = parser.next_statement() {
            if statement.head.kind == TokenKind::CloseBrace {
                if let Some((opener, holds_fixed)) = blocks.pop() {
                    let is_fixed = outline.close_block(opener, holds_fixed, statement.span);
                    blocks.last_mut().into_iter().for_each(|outer| outer.1 |= is_fixed || holds_fixed);
                }
            } else if statement.keyword() != Some(Keyword::Hint) {
                let is_fixed = outline.push(statement, &speller, editable);
                match (statement.brace, blocks.last_mut()) {
                    (Some(_), _) => blocks.push((outline.lines.len() - 1, false)),
                    (None, Some(block)) => block.1 |= is_fixed,
                    (None, None) => {}
                }
            }
        }
        outline
    }

    /// Whether the statement is fixed. One without a keyword is not: it is an error, and most often half typed.
    fn push(&mut self, statement: &Statement<'_>, speller: &Speller<'_>, editable: &[Editable]) -> bool {
        let (span, keyword) = (statement.span, statement.keyword());
        let is_free = keyword.is_none_or(|keyword| may_edit(keyword, editable));
        let is_tracked =
            keyword == Some(Keyword::Barrier) && statement.before().is_none() && statement.after().is_some();
        if let Some(keyword) = keyword.filter(|&keyword| keyword == Keyword::ExpectFault || (is_tracked && is_free)) {
            self.refused.get_or_insert(ForbiddenEdit::Refused(span, keyword));
        }
        // An `allow` must go on covering what it covered.
        if let Some(Line { keyword: Some(Keyword::Allow), fixed: Some(fixed), .. }) = self.lines.last_mut() {
            fixed.push_str(keyword.map_or("", Keyword::name));
        }
        let free_keys =
            if matches!(keyword, Some(Keyword::Expect | Keyword::Goal | Keyword::Exercise)) { &[] } else { editable };
        let fixed = (!is_free).then(|| speller.statement(statement, free_keys));
        self.lines.push(Line { span, keyword, fixed, whole: speller.statement(statement, &[]) });
        !is_free
    }

    /// A block that holds only the learner's statements is the learner's too, but never the number of frames.
    /// Says whether this one is fixed.
    fn close_block(&mut self, opener: usize, holds_fixed: bool, brace: Span) -> bool {
        let opener = &mut self.lines[opener];
        if !holds_fixed && !matches!(opener.keyword, Some(Keyword::Exercise | Keyword::Repeat)) {
            opener.fixed = None;
        }
        let is_fixed = opener.fixed.is_some();
        if is_fixed {
            self.lines.push(Line { span: brace, keyword: None, fixed: Some("}".into()), whole: String::new() });
        }
        is_fixed
    }

    fn fixed(&self) -> impl Iterator<Item = &Line> {
        self.lines.iter().filter(|line| line.fixed.is_some())
    }

    pub fn forbidden_edit(&self, starter: &Self) -> Option<ForbiddenEdit> {
        self.refused.or_else(|| {
            let same = self.fixed().zip(starter.fixed()).take_while(|(own, other)| own.fixed == other.fixed).count();
            let surplus = self.fixed().count().cmp(&starter.fixed().count());
            Some(match (self.fixed().nth(same), starter.fixed().nth(same)) {
                (Some(own), _) if surplus.is_gt() && own.keyword == Some(Keyword::Allow) => {
                    ForbiddenEdit::Refused(own.span, Keyword::Allow)
                }
                (Some(own), _) if surplus.is_gt() => ForbiddenEdit::Added(own.span),
                (Some(own), Some(other)) if surplus.is_eq() => {
                    ForbiddenEdit::Changed { starter: other.span, answer: own.span }
                }
                (_, other) => ForbiddenEdit::Missing(other?.span),
            })
        })
    }

    /// The statements added, removed or rewritten. One that moves past a fixed statement counts twice.
    pub fn changes_from(&self, starter: &Self) -> u64 {
        let [own, other] = [self, starter].map(|outline| outline.lines.split_inclusive(|line| line.fixed.is_some()));
        let (mut own, mut other, mut changes) = (own.fuse(), other.fuse(), 0);
        loop {
            match (own.next(), other.next()) {
                (None, None) => return changes as u64,
                (own, other) => changes += distance(own.unwrap_or_default(), other.unwrap_or_default()),
            }
        }
    }
}

fn distance(own: &[Line], other: &[Line]) -> usize {
    let mut unmatched: FxHashSet<&str> = other.iter().map(|line| line.whole.as_str()).collect();
    let is_same = own.len() == other.len() && own.iter().zip(other).all(|(own, other)| own.whole == other.whole);
    let kept =
        if is_same { own.len() } else { own.iter().filter(|line| unmatched.remove(line.whole.as_str())).count() };
    own.len().max(other.len()) - kept
}

fn may_edit(keyword: Keyword, editable: &[Editable]) -> bool {
    match keyword {
        Keyword::Allow | Keyword::Exercise | Keyword::Goal => false,
        Keyword::ExpectFault => true,
        _ => editable.iter().any(|allowed| match *allowed {
            Editable::Statement(allowed) => allowed == keyword || (allowed.is_barrier() && keyword == Keyword::Batch),
            Editable::Key(_) => false,
        }),
    }
}

/// Gives every spelling of a statement one form.
struct Speller<'s> {
    target: Target,
    /// Only these are case sensitive.
    names: FxHashSet<&'s str>,
}

impl<'s> Speller<'s> {
    const PREFIXES: [&'static str; 4] =
        [Format::PREFIX, "D3D12_HEAP_TYPE_", "D3D12_TEXTURE_LAYOUT_", "D3D12_RESOURCE_DIMENSION_TEXTURE"];

    fn new(starter: &'s Scenario) -> Self {
        let spans = (starter.declarations.iter().map(|declaration| declaration.name))
            .chain(starter.heaps.iter().map(|heap| heap.name))
            .chain(starter.hosts.iter().map(|host| host.name))
            .chain(starter.fences.iter().copied());
        Self { target: starter.target, names: spans.map(|span| span.of(&starter.text)).collect() }
    }

    /// Operands in their order, then the keys in the order of the grammar.
    fn statement(&self, statement: &Statement<'_>, left_out: &[Editable]) -> String {
        let keyword = statement.keyword();
        let mut form = String::from(keyword.map_or("", Keyword::name));
        let states = [statement.before(), statement.after()];
        for term in statement.terms.iter().filter(|term| statement.key(term).is_none()) {
            let is_state = keyword == Some(Keyword::Barrier) && states.contains(&Some(term));
            form.push(' ');
            if let TermKind::Option(name) = term.kind {
                form += &name.of(statement.text).to_ascii_uppercase();
            }
            // A comma at the end only lets the line continue.
            form += self.value(statement.value(term), is_state.then_some(Family::States)).trim_end_matches(',');
        }
        let options: Vec<(Key, &Term)> =
            statement.terms.iter().filter_map(|term| Some((statement.key(term)?, term))).collect();
        for &key in Key::ALL.iter().filter(|&&key| !left_out.contains(&Editable::Key(key))) {
            for (_, term) in options.iter().filter(|option| option.0 == key) {
                form += &self.option(statement, key, term);
            }
        }
        form
    }

    fn option(&self, statement: &Statement<'_>, key: Key, term: &Term) -> String {
        let is_enhanced = statement.keyword().and_then(Keyword::barrier_type).is_some();
        let family = match (key, statement.keyword()) {
            (Key::Sync, _) => Some(Family::Sync),
            (Key::Access, _) => Some(Family::Access),
            (Key::InitialLayout, _) | (Key::Layout, Some(Keyword::TextureBarrier | Keyword::Expect)) => {
                Some(Family::Layout)
            }
            (Key::HeapFlags, _) | (Key::Flags, Some(Keyword::Heap)) => Some(Family::HeapFlags),
            (Key::Flags, _) => Some(Family::Flags),
            (Key::State, _) => Some(Family::States),
            (Key::Op, _) => Some(Family::Gds),
            _ => None,
        };
        if is_enhanced {
            let side = |side| statement.side(key, side).map(|piece| self.value(piece, family)).unwrap_or_default();
            return format!(" {}={}->{}", key.name(), side(Side::Before), side(Side::After));
        }
        let value = self.value(statement.value(term), family);
        // `flags=NONE` and `op=DEFAULT` say nothing.
        if value == "0" && family.is_some_and(|family| !matches!(family, Family::States | Family::Layout)) {
            return String::new();
        }
        let sign = if term.span.of(statement.text).contains("<=") { "<=" } else { "=" };
        [" ", key.name(), sign, &value].concat()
    }

    fn value(&self, piece: Piece<'_>, family: Option<Family>) -> String {
        let constants = family.and_then(|family| read_constants(piece, family, self.target).ok());
        if let Some(number) = constants.or_else(|| read_size(piece.as_str()).ok()) {
            return number.to_string();
        }
        let mut form = String::new();
        for token in piece.tokens {
            let text = token.name(piece.text).unwrap_or(token.span).of(piece.text);
            match token.kind {
                TokenKind::Word | TokenKind::Quoted if self.names.contains(text) => form.extend(["\"", text, "\""]),
                TokenKind::Arrow => form.push_str("->"),
                TokenKind::Number if let Some(number) = read_size(text).ok() => form += &number.to_string(),
                _ => {
                    let text = text.to_ascii_uppercase().replace('×', "X");
                    form += Self::PREFIXES.iter().find_map(|prefix| text.strip_prefix(prefix)).unwrap_or(&text);
                }
            }
        }
        form
    }
}
