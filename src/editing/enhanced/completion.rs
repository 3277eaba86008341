//! The values that could be typed next in an enhanced barrier, and the layouts of other statements.

use super::narrowest::Narrowest;
use super::sketch::{Sketch, constants_of, stands_alone};
use crate::d3d12::{BarrierType, BarrierValue, Choice, Family, Side, Target};
use crate::editing::completion::{Completion, is_full_name, prefer};
use crate::editing::context::Context;
use crate::editing::values::declarations_named;
use crate::editing::{ASSIST, QUICK};
use crate::finding::Reporter;
use crate::fix::Spelling;
use crate::scenario::{Declaration, Scenario};
use crate::syntax::{Highlight, Key, Keyword, Lexer, Span, Statement, Token, TokenKind, make, print};
use crate::validate::enhanced::check_initial_layout;
use crate::wording::constants::describe;

/// The statement that is being typed.
pub(in crate::editing) struct Typing<'a> {
    scenario: &'a Scenario,
    context: &'a Context<'a>,
    /// With what follows the cursor.
    statement: Statement<'a>,
    /// As much of the word as is typed.
    word: Span,
}

impl<'a> Typing<'a> {
    pub fn new(scenario: &'a Scenario, context: &'a Context<'a>, word: Span) -> Option<Self> {
        let Statement { text, span, .. } = *context.statement.as_ref()?;
        // A line that ends in `->` would swallow the next statement.
        let is_keyword = |token: &Token| Keyword::names().any(|name| name == token.span.of(text));
        let rest = || Lexer::within(text, Span::new(word.end as usize, text.len()));
        let last_break =
            rest().zip(rest().skip(1)).find(|(end, next)| end.kind == TokenKind::Newline && is_keyword(next));
        let end = last_break.map_or(text.len(), |(end, _)| end.span.start as usize);
        let statement = Statement::at(text, Span::new(span.start as usize, end));
        (scenario.target == Target::Pc).then_some(Self { scenario, context, statement, word })
    }

    /// All the values of a barrier that has none yet.
    pub fn whole_barrier(&self) -> Option<Completion> {
        let sketch = self.sketch()?;
        let others = self.statement.terms.iter().filter(|term| !term.span.contains(self.word));
        if others.count() > usize::from(sketch.kind != BarrierType::Global) {
            return None;
        }
        let barrier = self.narrowest(&sketch).barrier(sketch.kind).filter(|&barrier| sketch.accepts(barrier))?;
        let line = print::line(&make::enhanced("", &barrier, &|value| self.spell(&sketch, value)));
        Some(Completion::new(line.split_once(' ')?.1, self.words("state/narrowest"), Some(Highlight::Key)))
    }

    /// In `sync=`, `access=`, `layout=` or `initial_layout=`.
    pub fn values(&self, family: Family) -> Vec<Completion> {
        match self.sketch() {
            Some(sketch) => self.of_barrier(&sketch, family).unwrap_or_default(),
            None => self.layouts(),
        }
    }

    fn of_barrier(&self, sketch: &Sketch<'_>, family: Family) -> Option<Vec<Completion>> {
        let (typed, text) = (self.context.statement.as_ref()?, self.statement.text);
        let term = typed.terms.last()?;
        let is_after = typed.value(term).split_once(TokenKind::Arrow).is_some();
        let side = if is_after { Side::After } else { Side::Before };
        let tokens = self.statement.side(typed.key(term)?, side)?.tokens.iter();
        let beside = tokens
            .filter(|token| token.span.start != self.word.start)
            .filter_map(|token| BarrierValue::of(family, family.find(token.span.of(text), Target::Pc)?.value));
        let beside: Vec<BarrierValue> = beside.collect();
        let joins = |value| beside.iter().all(|&other| other != value && !stands_alone(other) && !stands_alone(value));
        let mut all = self.constants(family, &|value| joins(value) && sketch.suits(side, value));
        if beside.is_empty()
            && let Some(real) = self.narrowest(sketch).sides[side as usize]
            && let Some(value) = real.values().find(|&value| value.family() == family && sketch.suits(side, value))
        {
            let detail = self.words(match value {
                _ if is_after => "state/next",
                BarrierValue::Layout(_) => "state/layout",
                _ => "state/before",
            });
            prefer(&mut all, Completion::new(&self.spell(sketch, value), detail, Some(highlight_of(value))));
        }
        Some(all)
    }

    /// Those that the resources of a declaration or an `expect` can be in.
    fn layouts(&self) -> Vec<Completion> {
        let declared;
        let declarations = match self.statement.keyword() {
            Some(keyword @ (Keyword::Texture | Keyword::Buffer)) => {
                let flags = self.statement.option(Key::Flags).map_or("", |term| self.statement.value(term).as_str());
                let statement = print::line(&make::statement(keyword, &["new"]).key(Key::Flags, flags));
                declared = Scenario::read(statement, &mut Reporter::new(QUICK));
                declared.declarations.iter().collect()
            }
            Some(Keyword::Expect) => {
                let list = self.statement.operands().next().map(|term| self.statement.value(term));
                list.map(|list| declarations_named(self.scenario, list)).unwrap_or_default()
            }
            _ => Vec::new(),
        };
        self.constants(Family::Layout, &|value| {
            let BarrierValue::Layout(layout) = value else { return false };
            declarations.iter().all(|&declaration| {
                let created = Declaration { initial_layout: Some(layout), ..declaration.clone() };
                check_initial_layout(self.scenario, &created).is_none()
            })
        })
    }

    fn constants(&self, family: Family, is_offered: &dyn Fn(BarrierValue) -> bool) -> Vec<Completion> {
        let is_full = is_full_name(self.word.of(self.statement.text));
        let offered = constants_of(family).filter(|&(_, value)| is_offered(value));
        let completions = offered.map(|(constant, value)| {
            let name = if is_full { constant.full_name() } else { constant.name.clone() };
            Completion::new(&name, &describe(constant, self.scenario.locale).plain(), Some(highlight_of(value)))
        });
        completions.collect()
    }

    fn sketch(&self) -> Option<Sketch<'a>> {
        Sketch::of(self.scenario, &self.statement, self.context.queue_kind(self.scenario))
    }

    /// Runs the text with the barrier cut down to its resources.
    fn narrowest(&self, sketch: &Sketch<'_>) -> Narrowest {
        let Statement { text, span, head, .. } = self.statement;
        let subject = self.statement.operands().next().filter(|_| sketch.kind != BarrierType::Global);
        let subject = subject.map_or("", |term| term.span.of(text));
        let bare = [&text[..head.span.end as usize], " ", subject, &text[span.end as usize..]].concat();
        Narrowest::at(bare, span.start)
    }

    fn spell(&self, sketch: &Sketch<'_>, value: BarrierValue) -> String {
        let typed = self.word.of(self.statement.text);
        let spelling = if is_full_name(typed) { Spelling::of("D3D12") } else { Spelling::default() };
        spelling.value(self.scenario, sketch.declarations.first().map(|declaration| declaration.first), value)
    }

    fn words(&self, key: &str) -> &'static str {
        ASSIST.of(self.scenario.locale).text(key)
    }
}

fn highlight_of(value: BarrierValue) -> Highlight {
    if value.family() == Family::Sync { Highlight::Constant } else { Highlight::of_value(value) }
}
