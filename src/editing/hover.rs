//! What the word under the pointer means.

use super::context::{Context, Slot};
use super::values::words_for;
use super::{ASSIST, declaration_summary};
use crate::d3d12::{BarrierValue, Choice, Family, Feature, Format, QueueKind, Support, Surface};
use crate::finding::{DeclarationId, Rule, Subject, Value};
use crate::scenario::{Command, Declaration, Scenario, WorkKind, usage_in};
use crate::schedule::side_of_use;
use crate::simulate::{Analysis, StatusKind};
use crate::syntax::{Key, Keyword, Lexer, Span, Token, TokenKind, print, read_number, read_size};
use crate::wording::constants::describe;
use crate::wording::{Sentence, Values, Wording, named};

/// A resource whose subresources are in more states than this shows only the first.
const MOST_STATES: usize = 4;

struct Hover<'a> {
    analysis: &'a Analysis,
    scenario: &'a Scenario,
    wording: Wording<'a>,
    context: Context<'a>,
    token: Token,
    /// Without its quotes.
    word: &'a str,
}

/// What the name, constant or number at `offset` means, a paragraph a sentence. `step` picks the round of a loop.
pub fn hover(analysis: &Analysis, offset: u32, step: u32) -> Option<(Span, Vec<Sentence>)> {
    let (scenario, text) = (&analysis.scenario, analysis.scenario.text.as_str());
    let mut tokens = Lexer::within(text, scenario.lines().span(text, scenario.lines().line_of(offset)));
    let token = tokens.find(|token| token.span.end > offset).filter(|token| token.span.start <= offset)?;
    let name = token.name(text).or((token.kind == TokenKind::Number).then_some(token.span))?;
    let (context, wording) = (Context::at(text, token.span.start), Wording::new(scenario).using(&ASSIST));
    let hover = Hover { analysis, scenario, wording, context, token, word: name.of(text) };
    if hover.context.slot == Slot::Rule {
        return hover.rule();
    }
    let is_key = tokens.next().is_some_and(|next| matches!(next.kind, TokenKind::Equals | TokenKind::LessEquals));
    let sentences = match hover.context.slot {
        Slot::Statement => hover.keyword(),
        Slot::Feature => hover.feature(Feature::from_name(hover.word)),
        Slot::Level(feature) => hover.feature(feature),
        Slot::Before | Slot::After => hover.constant(Family::States),
        Slot::Constants(family) => hover.constant(family),
        Slot::Value(Key::Format) => hover.format(),
        _ if token.kind == TokenKind::Number => hover.number(),
        Slot::Value(key) => {
            hover.name(step).or_else(|| hover.entry("value/", hover.word)).or_else(|| hover.entry("key/", key.name()))
        }
        _ if is_key => hover.key().or_else(|| hover.entry("key/", hover.word)),
        Slot::Option => hover.entry("switch/", hover.word).or_else(|| hover.entry("value/", hover.word)),
        _ => hover.name(step).or_else(|| hover.keyword_of_statement()),
    };
    Some((token.span, sentences?))
}

impl Hover<'_> {
    fn say(&self, key: &str, values: &Values) -> Sentence {
        self.wording.sentence(key, values)
    }

    fn entry(&self, kind: &str, name: &str) -> Option<Vec<Sentence>> {
        let key = [kind, &name.to_ascii_lowercase()].concat();
        self.wording.entry(&key).map(|_| vec![self.say(&key, &[])])
    }

    fn keyword(&self) -> Option<Vec<Sentence>> {
        let keyword = Keyword::from_name(self.word)?;
        let form = self.wording.value([keyword.name(), keyword.form()].join(" ").trim_end());
        Some([vec![form], self.entry("keyword/", keyword.name())?].concat())
    }

    /// In a scenario with enhanced barriers, a key that binds a resource also gives the values for that use.
    fn key(&self) -> Option<Vec<Sentence>> {
        let (keyword, key) = (self.context.keyword()?, Key::from_name(self.word)?);
        let mut sentences = vec![self.say(&words_for(keyword, key), &[])];
        if let Some((work, usage)) = WorkKind::of(keyword).zip(usage_in(keyword, key))
            && self.scenario.is_enhanced()
            && usage.state().is_some()
        {
            let side =
                side_of_use(work, usage).paired(self.context.queue_kind(self.scenario).unwrap_or(QueueKind::Direct));
            let values =
                [("sync", BarrierValue::Sync(side.sync).into()), ("access", BarrierValue::Access(side.access).into())];
            sentences.push(self.say("hover/use", &values));
        }
        Some(sentences)
    }

    /// For a word that only its statement gives a meaning, such as the name of a pass.
    fn keyword_of_statement(&self) -> Option<Vec<Sentence>> {
        let is_own = self.context.slot == Slot::Word || self.context.keyword() == Some(Keyword::Pass);
        self.entry("value/", self.word)
            .or_else(|| self.entry("keyword/", self.context.keyword().filter(|_| is_own)?.name()))
    }

    fn rule(&self) -> Option<(Span, Vec<Sentence>)> {
        let (text, statement) = (&self.scenario.text, self.context.statement.as_ref()?.span);
        let line = self.scenario.lines().span(text, self.scenario.lines().line_of(self.token.span.start));
        let parsed = self.scenario.reparse(statement.to(line));
        let slug = parsed.value(parsed.terms.first()?).items().find(|item| item.span.contains(self.token.span))?;
        let rule = Rule::from_slug(slug.as_str())?;
        let values = [
            ("rule", rule.slug.into()),
            ("severity", rule.severity.name().into()),
            ("basis", rule.basis.name().into()),
        ];
        Some((slug.span, vec![self.say("hover/rule", &values)]))
    }

    fn feature(&self, feature: Option<Feature>) -> Option<Vec<Sentence>> {
        let feature = feature?;
        let values = [("name", feature.name().into()), ("default", feature.spell(feature.default_level()).into())];
        Some(vec![self.say("hover/feature", &values)])
    }

    fn constant(&self, family: Family) -> Option<Vec<Sentence>> {
        let target = self.scenario.target;
        if let Some(constant) = family.find(self.word, target).or_else(|| family.find(self.word, target.other())) {
            let number = constant.number().map_or(String::new(), |number| format!(" = {number:#X}"));
            return Some(vec![
                self.wording.value(constant.full_name() + &number),
                describe(constant, self.wording.locale),
            ]);
        }
        let number = read_number(self.word).ok().filter(|&number| number <= u32::MAX.into())?;
        let surface =
            self.subject_declaration().map_or(Surface::Color, |declaration| declaration.description.surface());
        let spelt = self.wording.value(format!("{number:#X} = {}", family.spell(number, target, surface)));
        let parts = family.decompose(number, target, surface).0;
        Some(
            [spelt]
                .into_iter()
                .chain(parts.into_iter().take(MOST_STATES).map(|constant| describe(constant, self.wording.locale)))
                .collect(),
        )
    }

    /// The resource that the statement declares or names first.
    fn subject_declaration(&self) -> Option<&Declaration> {
        let name = self.context.statement.as_ref()?.tokens().first()?.name(&self.scenario.text)?;
        self.declaration_named(name.of(&self.scenario.text)).map(|id| &self.scenario[id])
    }

    fn declaration_named(&self, name: &str) -> Option<DeclarationId> {
        let mut declarations = self.scenario.declarations.iter();
        declarations.position(|declaration| declaration.name.of(&self.scenario.text) == name).map(DeclarationId::new)
    }

    fn format(&self) -> Option<Vec<Sentence>> {
        let upper = self.word.to_ascii_uppercase();
        let by_number = || Format::from_value(read_number(self.word).ok()?);
        let format = Format::find(upper.trim_start_matches(Format::PREFIX)).or_else(by_number)?;
        let uses = [
            (format.render_target, "format/rtv"),
            (format.depth_stencil, "format/dsv"),
            (format.typed_uav, "format/uav"),
        ];
        let uses: Vec<Sentence> =
            uses.iter().filter(|pair| pair.0 == Support::Yes).map(|pair| self.say(pair.1, &[])).collect();
        let size = if format.is_block_compressed() { "hover/block-format" } else { "hover/format" };
        let mut sentences = vec![
            self.wording.value(format!("{}{} = {}", Format::PREFIX, format.name, format.value)),
            self.say(size, &[("bits", format.bits.into()), ("planes", format.planes.into())]),
        ];
        if !uses.is_empty() {
            sentences.push(self.wording.compound("hover/format-uses", &[], &[("uses", self.wording.list(uses))]));
        }
        Some(sentences)
    }

    fn number(&self) -> Option<Vec<Sentence>> {
        let number = read_number(self.word).ok();
        let bytes = read_size(self.word).ok().filter(|_| number.is_none());
        let mut sentences = match (self.context.slot, self.context.keyword()) {
            (Slot::Value(key), _) => self.entry("value/", self.word).or_else(|| self.entry("key/", key.name()))?,
            (Slot::Axis, _) => self.subresource(number?).into_iter().collect(),
            (_, Some(Keyword::Signal | Keyword::Wait)) => vec![self.say("hover/fence-value", &[])],
            (_, keyword @ Some(Keyword::Repeat | Keyword::For | Keyword::Version)) => {
                self.entry("keyword/", keyword?.name())?
            }
            _ => Vec::new(),
        };
        sentences.extend(bytes.map(|bytes| self.say("hover/bytes", &[("bytes", bytes.into())])));
        sentences.extend(number.map(|number| self.wording.value(format!("{number} = {number:#X}"))));
        Some(sentences)
    }

    fn subresource(&self, index: u64) -> Option<Sentence> {
        let operand = self.scenario.operands.iter().find(|operand| operand.span.contains(self.token.span))?;
        let declaration = Some(&self.scenario[operand.declaration]).filter(|declaration| declaration.is_described())?;
        let index = u32::try_from(index).ok().filter(|&index| index < declaration.shape.count())?;
        let at = declaration.shape.at_index(index);
        let values = [("mip", at.mip.into()), ("slice", at.slice.into()), ("plane", at.plane.into())];
        Some(self.say("hover/subresource", &values))
    }

    fn name(&self, step: u32) -> Option<Vec<Sentence>> {
        let (scenario, slot, keyword) = (self.scenario, self.context.slot, self.context.keyword());
        let is_it = |name: Span| name.of(&scenario.text) == self.word;
        let one = |key, values: &Values| Some(vec![self.say(key, values)]);
        match (slot, keyword) {
            (Slot::Integer | Slot::Axis, _) | (Slot::Value(Key::Rect | Key::Ticks | Key::Word | Key::Values), _) => {
                let (_, opener) =
                    self.context.variables(&scenario.text).into_iter().find(|(name, _)| *name == self.word)?;
                one("hover/variable", &[("loop", Value::Quote(opener)), ("line", Value::Line(opener))])
            }
            (Slot::Nothing, Some(Keyword::For)) => self.entry("keyword/", "for"),
            (Slot::Queue, _) | (Slot::Nothing, Some(Keyword::Queue)) => {
                let names = [&print::name(self.word), self.word];
                let queue = scenario.queues.iter().find(|queue| names.contains(&queue.name.as_str()))?;
                self.entry("value/", queue.kind.map_or("cpu", Choice::name))
            }
            (Slot::Allocator, _) | (Slot::Nothing, Some(Keyword::Allocator)) => {
                let count = scenario.allocators.iter().find(|allocator| is_it(allocator.name))?.count;
                one("hover/allocator", &[("count", count.into())])
            }
            (Slot::Value(Key::Name), _) => self.entry("key/", "name"),
            (Slot::Fence, _) => Some(vec![self.fence()?]),
            (Slot::Value(Key::Heap), _) | (Slot::Nothing, Some(Keyword::Heap)) => {
                let heap = scenario.heaps.iter().find(|heap| is_it(heap.name))?.description;
                one("hover/heap", &[("type", heap.kind.name().into()), ("size", Value::Bytes(heap.size))])
            }
            (Slot::Value(_) | Slot::Word, _) => None,
            _ => match scenario.hosts.iter().find(|host| is_it(host.name)) {
                Some(host) => one("hover/host", &[("count", (host.values.len() as u64).into())]),
                None => Some(self.resource(self.declaration_named(self.word)?, step)),
            },
        }
    }

    fn fence(&self) -> Option<Sentence> {
        let scenario = self.scenario;
        let signals = scenario.statements.iter().filter(|statement| {
            matches!(statement.command, Command::Signal(sync) if scenario[sync.fence].of(&scenario.text) == self.word)
        });
        let lines: Vec<Sentence> = signals.map(|signal| self.wording.value(Value::Line(signal.span))).collect();
        Some(match lines.is_empty() {
            true if self.context.keyword()? != Keyword::Wait => self.say("hover/list-fence", &[]),
            true => self.say("hover/idle-fence", &[]),
            false => self.wording.compound("hover/fence", &[], &[("lines", self.wording.list(lines))]),
        })
    }

    /// What it is, and the state, layout or access in which this line finds it.
    fn resource(&self, id: DeclarationId, near: u32) -> Vec<Sentence> {
        let (scenario, trace, declaration) = (self.scenario, &self.analysis.trace, &self.scenario[id]);
        let mut sentences = vec![declaration_summary(scenario, declaration)];
        let flags = declaration.description.flags;
        if !flags.is_empty() && declaration.is_described() {
            sentences.push(self.say("hover/flags", &[("flags", flags.into())]));
        }
        let statement =
            scenario.statement_at(self.token.span.start).filter(|&id| scenario[id].span.contains(self.token.span));
        let (step, subject) = match statement.and_then(|statement| trace.step_of(statement, near)) {
            Some(step) => {
                let used = trace.uses(step).iter().find(|used| scenario[used.operand].span.contains(self.token.span));
                (step - 1, used.map(|used| used.subject()))
            }
            None => (0, declaration.span.contains(self.token.span).then(|| declaration.whole(declaration.first))),
        };
        let Some(Subject { resource, subresources }) = subject else { return sentences };
        let statuses = trace.statuses(resource, step);
        let runs = declaration.shape.slots(subresources).flat_map(|slots| statuses.runs(slots));
        for (slots, status) in runs.take(MOST_STATES) {
            let Some((kind, subresources)) = status.kind().zip(declaration.shape.boxes(slots).next()) else { continue };
            let mut values = vec![("resource", Subject { resource, subresources }.into())];
            values.extend(status.state.map(|state| ("state", state.into())));
            let mut parts = vec![("why", self.wording.origin(self.analysis, resource, status))];
            parts.extend(status.enhanced.map(|value| ("value", named(scenario, resource, value))));
            let key = match (kind, statement) {
                (StatusKind::State, Some(_)) => "hover/state",
                (StatusKind::State, None) => "hover/first-state",
                (StatusKind::Layout, Some(_)) => "hover/layout",
                (StatusKind::Layout, None) => "hover/first-layout",
                (StatusKind::Access, Some(_)) => "hover/access",
                (StatusKind::Access, None) => continue,
            };
            sentences.push(self.wording.compound(key, &values, &parts));
        }
        sentences
    }
}
