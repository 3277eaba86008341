//! Fills catalogue entries with typed arguments.

use std::fmt::Display;
use std::sync::LazyLock;

use super::{CORE, Catalogue, Piece, Sentence, usage_key};
use crate::d3d12::{Choice, Family, State, Surface, Target};
use crate::finding::{Finding, QueueId, ResourceId, Subject, Value};
use crate::locale::Locale;
use crate::scenario::Scenario;
use crate::syntax::{Key, Lines, Span, TokenKind, print, read_constants};

pub type Values = [(&'static str, Value)];

/// Longer quotes of the user's text are cut.
const LONGEST_QUOTE: usize = 80;

#[derive(Clone, Copy)]
pub struct Wording<'a> {
    scenario: Option<&'a Scenario>,
    target: Target,
    /// For states that are not said of any one resource.
    surface: Surface,
    catalogue: &'static Catalogue,
    pub locale: Locale,
}

/// One sentence in the making.
struct Filling<'f> {
    values: &'f Values,
    /// Statements whose spelling of a state the sentence adopts.
    spelt_in: &'f [Span],
    /// Sentences that stand for an argument.
    parts: &'f [(&'static str, Sentence)],
}

impl Catalogue {
    /// For entries whose arguments need no scenario. States in them are read as PC states.
    pub fn of(&'static self, locale: Locale) -> Wording<'static> {
        Wording { scenario: None, target: Target::Pc, surface: Surface::Color, catalogue: self, locale }
    }
}

impl<'a> Wording<'a> {
    pub fn new(scenario: &'a Scenario) -> Self {
        Self { scenario: Some(scenario), target: scenario.target, ..CORE.of(scenario.locale) }
    }

    /// Reads states as those of this target and kind of resource.
    pub fn on(self, target: Target, surface: Surface) -> Self {
        Self { target, surface, ..self }
    }

    /// Looks in `catalogue` before the core one.
    pub fn using(&self, catalogue: &'static Catalogue) -> Self {
        Self { catalogue, ..*self }
    }

    pub fn line_number(&self, offset: u32) -> u32 {
        self.lines().line_of(offset)
    }

    fn source(&self) -> &'a str {
        self.scenario.map_or("", |scenario| &scenario.text)
    }

    /// "line 7"
    pub fn line(&self, number: u32) -> String {
        self.plain("line", &[("number", &number)])
    }

    fn lines(&self) -> &'a Lines {
        static NONE: LazyLock<Lines> = LazyLock::new(|| Lines::new(""));
        self.scenario.map_or(&NONE, Scenario::lines)
    }

    pub fn entry(&self, key: &str) -> Option<&'static str> {
        self.catalogue.entry(self.locale, key).or_else(|| CORE.entry(self.locale, key))
    }

    /// An entry with no arguments and no code.
    pub fn text(&self, key: &str) -> &'static str {
        debug_assert!(self.entry(key).is_some(), "no wording for {key}");
        self.entry(key).unwrap_or_default()
    }

    /// The word for one of a closed set, such as `severity/error`.
    pub fn name(&self, group: &str, choice: impl Choice) -> &'static str {
        self.text(&[group, choice.name()].concat())
    }

    /// For a label, whose arguments are shown as they print.
    pub fn plain(&self, key: &str, values: &[(&'static str, &dyn Display)]) -> String {
        let values: Vec<_> = values.iter().map(|(name, value)| (*name, value.to_string().into())).collect();
        self.sentence(key, &values).plain()
    }

    pub fn sentence(&self, key: &str, values: &Values) -> Sentence {
        self.compound(key, values, &[])
    }

    /// With arguments that are sentences themselves, such as lists.
    pub fn compound(&self, key: &str, values: &Values, parts: &[(&'static str, Sentence)]) -> Sentence {
        self.filled(key, &Filling { values, spelt_in: &[], parts })
    }

    /// "a, b and c". A long list is cut.
    pub fn list(&self, items: impl IntoIterator<Item = Sentence>) -> Sentence {
        self.joined(&mut items.into_iter())
    }

    fn joined(&self, items: &mut dyn Iterator<Item = Sentence>) -> Sentence {
        const LONGEST_LIST: usize = 6;
        let mut shown: Vec<Sentence> = items.take(LONGEST_LIST + 1).collect();
        let more = items.count();
        if more > 0 {
            shown[LONGEST_LIST] = self.sentence("list/more", &[("count", (more as u64 + 1).into())]);
        }
        self.series(shown, "list/and")
    }

    fn series(&self, mut items: Vec<Sentence>, conjunction: &'static str) -> Sentence {
        let last = items.pop().unwrap_or_default();
        let join = |key, first, second| self.compound(key, &[], &[("first", first), ("second", second)]);
        match items.into_iter().reduce(|first, second| join("list/comma", first, second)) {
            Some(start) => join(conjunction, start, last),
            None => last,
        }
    }

    pub fn value(&self, value: impl Into<Value>) -> Sentence {
        self.sentence("value", &[("value", value.into())])
    }

    /// What is wrong, naming both sides.
    pub fn message(&self, finding: &Finding) -> Sentence {
        let mut message = self.about(finding, &entry_key(finding, ""));
        if finding.meant.is_some() {
            message = message.then(self.about(finding, "did-you-mean"));
        }
        match finding.frame.filter(|&frame| frame > 1) {
            Some(frame) => message.then(self.sentence("in-frame", &[("frame", frame.into())])),
            None => message,
        }
    }

    /// The message with its severity and line, for where nothing else shows them.
    pub fn labelled_message(&self, finding: &Finding) -> Sentence {
        let key = ["labelled/", finding.severity.name()].concat();
        self.compound(&key, &[("line", Value::Line(finding.span))], &[("message", self.message(finding))])
    }

    /// What to do about it.
    pub fn help(&self, finding: &Finding) -> Option<Sentence> {
        let keys = [entry_key(finding, ".help"), [finding.rule.slug, ".help"].concat()];
        let key = keys.iter().find(|key| self.entry(key).is_some()).filter(|key| self.entry(key) != Some("-"))?;
        Some(self.about(finding, key))
    }

    /// An entry filled with the arguments of a finding.
    pub fn about(&self, finding: &Finding, key: &str) -> Sentence {
        let spelt_in: Vec<Span> =
            [finding.statement].into_iter().chain(finding.related.iter().map(|related| related.span)).collect();
        self.filled(key, &Filling { values: &finding.arguments(), spelt_in: &spelt_in, parts: &[] })
    }

    fn filled(&self, key: &str, filling: &Filling<'_>) -> Sentence {
        let mut sentence = Sentence::default();
        self.fill(key, filling, &mut sentence);
        sentence
    }

    fn fill(&self, key: &str, filling: &Filling<'_>, sentence: &mut Sentence) {
        for (index, part) in self.text(key).split('`').enumerate() {
            if index % 2 == 0 {
                self.fill_part(part, filling, sentence);
            } else {
                let mut code = Sentence::default();
                self.fill_part(part, filling, &mut code);
                sentence.0.push(Piece::Code(code.plain()));
            }
        }
    }

    fn fill_part(&self, mut rest: &str, filling: &Filling<'_>, sentence: &mut Sentence) {
        while let Some((before, (argument, after))) =
            cut(rest, b'{').and_then(|(before, open)| Some((before, cut(open, b'}')?)))
        {
            sentence.push_text(before);
            let (name, nouns) = cut(argument, b'|').unzip();
            let name = name.unwrap_or(argument);
            if let Some((_, part)) = filling.parts.iter().find(|part| part.0 == name) {
                sentence.0.extend(part.0.iter().cloned());
            } else if let Some((_, value)) = filling.values.iter().find(|value| value.0 == name) {
                self.push(value, filling, sentence);
                if let Some(noun) =
                    nouns.and_then(|nouns| nouns.split('|').nth(usize::from(*value != Value::Number(1))))
                {
                    sentence.push_text(&[" ", noun].concat());
                }
            } else {
                debug_assert!(false, "no argument {name} for: {rest}");
            }
            rest = after;
        }
        sentence.push_text(rest);
    }

    fn push(&self, value: &Value, filling: &Filling<'_>, sentence: &mut Sentence) {
        let name = |span: Span| print::name(span.of(self.source()));
        let code = match (value, self.scenario) {
            (Value::Phrase(key), _) => return self.fill(key, filling, sentence),
            (Value::Usage(usage), _) => return self.fill(&["as/", usage_key(*usage)].concat(), filling, sentence),
            (Value::Number(number), _) => return sentence.push_text(&grouped(*number)),
            (Value::Values(set), _) => {
                let items = set.alternatives().into_iter().map(|item| Sentence(vec![Piece::Code(item)]));
                return sentence.0.extend(self.series(items.collect(), "list/or").0);
            }
            (Value::State(state), _) => return sentence.0.push(Piece::State(self.spell(*state, filling), *state)),
            (Value::Barrier(value), _) => return sentence.0.push(Piece::Barrier(value.spell(), *value)),
            (Value::Line(span), _) => {
                let line = self.line_number(span.start);
                return sentence.0.push(Piece::Line(self.line(line), *span));
            }
            (Value::Queue(QueueId::CPU), _) => return self.fill("the-cpu", filling, sentence),
            (Value::Bytes(bytes), _) => print::bytes(*bytes),
            (Value::Flags(flags), _) => flags.spell(),
            (Value::HeapFlags(flags), _) => flags.spell(),
            (Value::Code(code), _) => code.clone(),
            (Value::Quote(span), _) => span.of(self.source()).into(),
            (Value::Subject(subject), Some(scenario)) => scenario.subject_name(*subject),
            (Value::Resource(resource), Some(scenario)) => scenario.resource_name(*resource),
            (Value::Queue(queue), Some(scenario)) => scenario.queue_name(*queue).into(),
            (Value::Heap(heap), Some(scenario)) => name(scenario[*heap].name),
            (Value::Fence(fence), Some(scenario)) => name(scenario[*fence]),
            (Value::Host(host), Some(scenario)) => name(scenario[*host].name),
            (_, None) => return,
        };
        sentence.0.push(Piece::Code(if matches!(value, Value::Code(_) | Value::Flags(_) | Value::HeapFlags(_)) {
            code
        } else {
            shortened(&code)
        }));
    }

    /// The user's own names for the state, if they wrote any nearby.
    fn spell(&self, state: State, filling: &Filling<'_>) -> String {
        let Some(scenario) = self.scenario else { return state.spell(self.target, self.surface) };
        let written = filling.spelt_in.iter().filter(|span| span.range().len() < 400).find_map(|&span| {
            let statement = scenario.reparse(span);
            let terms = match statement.option(Key::State) {
                Some(term) => [Some(term), None],
                None => [statement.before(), statement.after()],
            };
            let mut pieces = terms.into_iter().flatten().map(|term| statement.value(term));
            let same =
                pieces.find(|&piece| read_constants(piece, Family::States, self.target) == Ok(state.bits().into()))?;
            let names = same.tokens.iter().filter(|token| matches!(token.kind, TokenKind::Word | TokenKind::Number));
            let names: Option<Vec<&str>> =
                names.map(|token| (token.kind == TokenKind::Word).then(|| token.span.of(same.text))).collect();
            Some(names?.join("|"))
        });
        let resource = filling.values.iter().find_map(|(_, value)| match value {
            Value::Subject(Subject { resource, .. }) | Value::Resource(resource) => Some::<ResourceId>(*resource),
            _ => None,
        });
        written.unwrap_or_else(|| {
            resource.map_or_else(|| state.spell(self.target, self.surface), |resource| scenario.spell(resource, state))
        })
    }
}

fn entry_key(finding: &Finding, suffix: &str) -> String {
    let (rule, case) = finding.fault.case();
    [rule.slug, if case.is_empty() { "" } else { "/" }, case, suffix].concat()
}

fn grouped(number: u64) -> String {
    let mut digits = number.to_string();
    if digits.len() > 4 {
        (1..digits.len()).rev().skip(2).step_by(3).for_each(|at| digits.insert(at, ','));
    }
    digits
}

/// On one line, with nothing that a terminal would obey.
fn shortened(text: &str) -> String {
    let mut short: String =
        text.chars().take(LONGEST_QUOTE).map(|letter| if letter.is_control() { ' ' } else { letter }).collect();
    short.extend(text.chars().nth(LONGEST_QUOTE).map(|_| '…'));
    short
}

/// `split_once` for an ASCII mark. On text as short as an entry, that spends most of its time setting up.
fn cut(text: &str, mark: u8) -> Option<(&str, &str)> {
    let at = text.bytes().position(|byte| byte == mark)?;
    Some((&text[..at], &text[at + 1..]))
}
