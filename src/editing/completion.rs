//! What could be typed next.

use super::context::{Context, Slot};
use super::enhanced::completion::Typing;
use super::values::{
    can_be_in, can_name, exists_on, queue_kinds, queues_for, rival_of, suits, usable_constants, values_of, words_for,
    written,
};
use super::{ASSIST, QUICK, declaration_summary};
use crate::d3d12::{
    Choice, Console, Constant, Family, Feature, FeatureKind, Level, QueueKind, State, States, Target, Usage,
};
use crate::finding::{Rule, Severity};
use crate::fix::Spelling;
use crate::scenario::{Declaration, Scenario, Selection, WorkKind};
use crate::schedule::Use;
use crate::simulate::{Analysis, analyze};
use crate::syntax::{Highlight, Key, Keyword, Lexer, Parser, Place, Span, TokenKind, make, print};
use crate::wording::constants::describe;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Completion {
    pub label: String,
    /// What replaces the span.
    pub text: String,
    pub detail: String,
    /// `None` for a name.
    pub kind: Option<Highlight>,
}

impl Completion {
    pub(super) fn new(label: &str, detail: &str, kind: Option<Highlight>) -> Self {
        Self { label: label.into(), text: label.into(), detail: detail.into(), kind }
    }
}

/// What could stand at `offset` of `text`, best first, and the span that it would replace. The analysis may be of
/// a slightly older text.
pub fn complete(analysis: &Analysis, text: &str, offset: u32) -> Option<(Span, Vec<Completion>)> {
    let word = word_before(text, offset)?;
    let (context, scenario) = (Context::at(text, word.start), &analysis.scenario);
    let is_hyphenated = matches!(context.slot, Slot::Rule | Slot::Word | Slot::Value(Key::Verdict));
    let before = text.get(..offset as usize)?;
    let start = before.trim_end_matches(|letter: char| letter == '-' || letter.is_ascii_alphanumeric()).len();
    let span = if is_hyphenated { Span::new(start, offset as usize) } else { word };
    let typed = span.of(text);
    let words = |names: &mut dyn Iterator<Item = &str>| -> Vec<Completion> {
        names.map(|name| Completion::new(name, "", Some(Highlight::Constant))).collect()
    };
    let name = |name: &str| Completion::new(name, "", None);
    let variables =
        || context.variables(text).into_iter().map(|(name, span)| Completion::new(name, span.of(text), None));
    let mut completions = match context.slot {
        Slot::Statement => keywords(&context, scenario),
        Slot::Option => {
            let is_enhanced = context.keyword().and_then(Keyword::barrier_type).is_some();
            let whole = is_enhanced.then(|| Typing::new(scenario, &context, span)?.whole_barrier()).flatten();
            whole.into_iter().chain(options(&context, scenario)).collect()
        }
        Slot::Constants(family @ (Family::Sync | Family::Access | Family::Layout)) => {
            Typing::new(scenario, &context, span)?.values(family)
        }
        Slot::Resource(key) => resources(&context, scenario, key),
        Slot::Before | Slot::After => states(&context, scenario, span, text),
        Slot::Constants(family) => constants(scenario, family, typed),
        Slot::Value(key) => words(&mut values_of(scenario, key).iter().map(String::as_str)),
        Slot::Queue => queues_for(scenario, context.keyword()?).iter().map(|queue| name(queue)).collect(),
        Slot::Fence => scenario.fences.iter().map(|&fence| name(&written(scenario, fence))).collect(),
        Slot::Allocator => scenario.allocators.iter().map(|it| name(&written(scenario, it.name))).collect(),
        Slot::Axis => Selection::AXES.iter().map(|axis| key(axis, "")).chain(variables()).collect(),
        Slot::Integer => variables().collect(),
        Slot::Rule => rules(&context, analysis, offset),
        Slot::Feature => {
            let features = Feature::ALL.iter().filter(|feature| scenario.target == Target::Pc || !feature.is_video());
            features.map(|feature| key(feature.name(), "")).collect()
        }
        Slot::Level(feature) => words(&mut levels(feature?).iter().map(String::as_str)),
        Slot::Word => match context.keyword()? {
            Keyword::Target => words(&mut Target::names()),
            Keyword::Console => words(&mut Console::names()),
            Keyword::Queue => words(&mut queue_kinds(scenario)),
            _ => words(&mut ["in"].into_iter()),
        },
        Slot::Nothing => return None,
    };
    let typed = typed.to_ascii_lowercase();
    completions.retain(|completion| completion.text.to_ascii_lowercase().contains(&typed));
    let (mut starting, others): (Vec<_>, Vec<_>) =
        completions.into_iter().partition(|completion| completion.text.to_ascii_lowercase().starts_with(&typed));
    starting.extend(others);
    (!starting.is_empty()).then_some((span, starting))
}

/// The part of a word that ends at `offset`, which may be empty. `None` in a comment or a closed quote.
fn word_before(text: &str, offset: u32) -> Option<Span> {
    let line = text.get(..offset as usize)?.rfind(['\n', '\r']).map_or(0, |end| end + 1);
    let last = Lexer::within(text, Span::new(line, offset as usize)).last().filter(|token| token.span.end == offset);
    match last.map(|token| (token.kind, token.span)) {
        Some((TokenKind::Comment | TokenKind::Quoted, _)) => None,
        Some((TokenKind::Word | TokenKind::Number | TokenKind::UnclosedQuote, span)) => Some(span),
        _ => Some(Span::at(offset)),
    }
}

fn levels(feature: Feature) -> [String; 2] {
    let levels = match feature.kind() {
        FeatureKind::Switch => [Level::ON, Level::OFF],
        FeatureKind::Tier { lowest, .. } => [lowest, feature.default_level()],
    };
    levels.map(|level| feature.spell(level))
}

fn key(name: &str, detail: &str) -> Completion {
    Completion::new(&print::option(name, ""), detail, Some(Highlight::Key))
}

fn keywords(context: &Context<'_>, scenario: &Scenario) -> Vec<Completion> {
    let is_in_list = context.is_inside(Keyword::Execute);
    let (queue, is_in_pass) = (context.queue_kind(scenario), context.is_inside(Keyword::RenderPass));
    let can_run = |work: WorkKind| {
        queue.is_none_or(|queue| work.queues().contains(&queue)) && (!is_in_pass || work.suits_render_pass())
    };
    let is_enhanced = |keyword: &Keyword| keyword.barrier_type().is_some();
    let fits = |keyword: &&Keyword| match keyword.place() {
        _ if !keyword.exists_on(scenario.target) || !WorkKind::of(**keyword).is_none_or(can_run) => false,
        _ if is_in_pass && matches!(keyword, Keyword::UavBarrier | Keyword::AliasBarrier | Keyword::List) => false,
        place if context.is_inside(Keyword::Exercise) => place == Place::Exercise,
        _ if context.is_inside(Keyword::Batch) => {
            keyword.is_barrier() && context.last_barrier.is_none_or(|last| is_enhanced(&last) == is_enhanced(keyword))
        }
        Place::TopLevel => context.blocks.is_empty(),
        Place::Cpu => !(is_in_list || (**keyword == Keyword::Repeat && context.is_inside(Keyword::Repeat))),
        Place::CommandList => is_in_list,
        Place::Anywhere => true,
        Place::Exercise => false,
    };
    let completion = |keyword: &Keyword| Completion::new(keyword.name(), keyword.form(), Some(Highlight::Keyword));
    Keyword::ALL.iter().filter(fits).map(completion).collect()
}

fn options(context: &Context<'_>, scenario: &Scenario) -> Vec<Completion> {
    let (Some(statement), Some(keyword)) = (&context.statement, context.keyword()) else { return Vec::new() };
    let is_open = |&&key: &&Key| {
        statement.option(key).is_none()
            && exists_on(scenario.target, keyword, key)
            && rival_of(key).is_none_or(|rival| statement.option(rival).is_none())
            && !(context.is_inside(Keyword::RenderPass) && matches!(key, Key::Rtv | Key::Dsv | Key::DsvRead))
    };
    let summary = |entry: String| ASSIST.of(scenario.locale).sentence(&entry, &[]).plain();
    let keys =
        keyword.keys().iter().filter(is_open).map(|&known| key(known.name(), &summary(words_for(keyword, known))));
    let switches = keyword
        .switches()
        .iter()
        .map(|word| Completion::new(word, &summary(["switch/", word].concat()), Some(Highlight::Keyword)));
    keys.chain(switches).collect()
}

fn resources(context: &Context<'_>, scenario: &Scenario, key: Option<Key>) -> Vec<Completion> {
    let keyword = context.keyword();
    let is_first = |declaration: &&Declaration| match keyword {
        Some(Keyword::Present) => declaration.is_swapchain(),
        Some(Keyword::Map) => declaration.heap_type.is_cpu_visible(),
        Some(Keyword::WriteImmediate) => declaration.description.is_buffer(),
        _ => keyword.is_none_or(|keyword| suits(declaration, keyword, key)),
    };
    let possible = scenario.declarations.iter().filter(|it| keyword.is_none_or(|keyword| can_name(keyword, it)));
    let (first, rest): (Vec<_>, Vec<_>) = possible.partition(is_first);
    let name = |span| written(scenario, span);
    let resources = first.into_iter().chain(rest).map(|declaration| {
        Completion::new(&name(declaration.name), &declaration_summary(scenario, declaration).plain(), None)
    });
    let takes_host =
        keyword.is_some_and(|keyword| keyword.is_xbox_only() || matches!(keyword, Keyword::Map | Keyword::Expect));
    let hosts = scenario.hosts.iter().filter(|_| takes_host).map(|host| Completion::new(&name(host.name), "", None));
    resources.chain(hosts).collect()
}

fn highlight_of(state: State) -> Option<Highlight> {
    Some(match state.access {
        States::COMMON if state.preserve.is_empty() => Highlight::CommonState,
        States::COMMON => Highlight::Modifier,
        access if access.is_read_only() => Highlight::ReadState,
        _ => Highlight::WriteState,
    })
}

pub(super) fn is_full_name(typed: &str) -> bool {
    typed.get(..3).is_some_and(|start| start.eq_ignore_ascii_case("D3D"))
}

/// Puts one at the top, in place of any other with its text.
pub(super) fn prefer(all: &mut Vec<Completion>, completion: Completion) {
    all.retain(|other| other.text != completion.text);
    all.insert(0, completion);
}

fn constants(scenario: &Scenario, family: Family, typed: &str) -> Vec<Completion> {
    let is_full = is_full_name(typed);
    let completion = |constant: &Constant| {
        let kind = match family {
            Family::States => highlight_of(State::from_bits(constant.value as u32, scenario.target)),
            _ => Some(Highlight::Constant),
        };
        let name = if is_full { constant.full_name() } else { constant.name.clone() };
        Completion::new(&name, &describe(constant, scenario.locale).plain(), kind)
    };
    usable_constants(scenario, family).map(completion).collect()
}

/// The real before state comes first, and for the after state what the next use needs. States that the resource
/// cannot be in come last.
fn states(context: &Context<'_>, scenario: &Scenario, span: Span, text: &str) -> Vec<Completion> {
    let subject = context.statement.as_ref().and_then(|barrier| barrier.terms.first());
    let subject = subject.and_then(|term| Lexer::within(text, term.span).next()).map(|name| name.span.of(text));
    let is_subject = |declaration: &&Declaration| Some(&*written(scenario, declaration.name)) == subject;
    let declaration = scenario.declarations.iter().find(is_subject);
    let queue = context.queue_kind(scenario);
    let is_possible = |completion: &Completion| {
        let state = Family::States.find(&completion.text, scenario.target);
        let state = state.map(|constant| State::from_bits(constant.value as u32, scenario.target).access);
        let suits_queue = |(queue, state): (QueueKind, States)| match queue.is_video() {
            true => States::allowed_on(queue).contains(state),
            false => !state.intersects(States::VIDEO),
        };
        declaration.zip(state).is_none_or(|(declaration, state)| can_be_in(declaration, state))
            && queue.zip(state).is_none_or(suits_queue)
    };
    let (mut all, unsuited): (Vec<_>, Vec<_>) =
        constants(scenario, Family::States, span.of(text)).into_iter().partition(is_possible);
    all.extend(unsuited);
    let is_continued = text[..span.start as usize].trim_end().ends_with('|');
    let likely = if is_continued { None } else { likely_states(context, scenario, span, text) };
    likely.into_iter().flatten().rev().for_each(|completion| prefer(&mut all, completion));
    all
}

/// Runs the text with the half-written barrier made whole.
fn likely_states(context: &Context<'_>, scenario: &Scenario, span: Span, text: &str) -> Option<Vec<Completion>> {
    let barrier = context.statement.as_ref()?;
    let (start, subject) = (barrier.span.start, barrier.terms.first()?.span);
    let line_end = text[span.end as usize..].find(['\n', '\r']).map_or(text.len(), |end| end + span.end as usize);
    let end = Parser::within(text, Span::new(start as usize, line_end)).next_statement()?.span.end;
    let barrier = print::line(&make::transition(subject.of(text), None, "COMMON"));
    let whole = [&text[..start as usize], &barrier, &text[end.max(subject.end) as usize..]].concat();
    let spelling = if span.of(text).starts_with("D3D") { Spelling::of("D3D12") } else { Spelling::default() };
    let (actual, next) = states_around(whole, start, spelling)?;
    let (states, detail) =
        if context.slot == Slot::Before { (actual, "state/actual") } else { (Vec::from_iter(next), "state/next") };
    let detail = ASSIST.of(scenario.locale).text(detail);
    Some(states.iter().map(|(spelt, state)| Completion::new(spelt, detail, highlight_of(*state))).collect())
}

type Spelt = (String, State);

/// For the first resource of the barrier at `start`: the states that it is in, and the one that its next use needs.
/// `None` where finding out would take long.
pub(super) fn states_around(text: String, start: u32, spelling: Spelling<'_>) -> Option<(Vec<Spelt>, Option<Spelt>)> {
    let Analysis { scenario, trace, .. } = analyze(text, QUICK);
    let statement = scenario.statement_at(start).filter(|&id| scenario[id].span.start == start)?;
    let step = trace.step_of(statement, 0)?;
    let used = *trace.uses(step).first()?;
    let spelt = |state| (spelling.state(&scenario, used.resource, state), state);
    let (statuses, mut actual) = (trace.statuses(used.resource, step - 1), Vec::<Spelt>::new());
    let runs = scenario[used.resource].shape.slots(used.subresources).flat_map(|slots| statuses.runs(slots));
    for state in runs.filter_map(|(_, status)| status.state) {
        if actual.iter().all(|known| known.1 != state) {
            actual.push(spelt(state));
        }
    }
    let overlaps =
        |other: &&Use| other.resource == used.resource && other.subresources.intersection(used.subresources).is_some();
    let need = |other: &Use| other.usage.state().or((other.usage == Usage::Present).then_some(States::COMMON));
    let later = trace.mentions(used.resource).iter().filter(|&&later| later > step);
    let next = later.map(|&later| trace.uses(later)).find(|uses| uses.iter().any(|other| overlaps(&other)));
    let next = next.and_then(|uses| uses.iter().filter(overlaps).filter_map(need).reduce(|all, need| all | need));
    // To or from a video queue, a resource goes through `COMMON`.
    let queue = scenario[trace.step(step)?.timeline].kind?;
    let crosses_video = |next: States| {
        (queue.is_video() || next.intersects(States::VIDEO)) && !States::allowed_on(queue).contains(next)
    };
    let next = next.map(|next| if crosses_video(next) { States::COMMON } else { next });
    Some((actual, next.map(|next| spelt(next.into()))))
}

/// The rules that the next lines break come first.
fn rules(context: &Context<'_>, analysis: &Analysis, offset: u32) -> Vec<Completion> {
    let next =
        analysis.report.diagnostics().find(|finding| finding.statement.start > offset).map(|finding| finding.rule);
    let is_possible = |rule: &Rule| context.keyword() == Some(Keyword::ExpectFault) || rule.severity != Severity::Error;
    let rules = next.into_iter().chain(Rule::all().filter(|&rule| Some(rule) != next)).filter(is_possible);
    rules.map(|rule| Completion::new(rule.slug, rule.severity.name(), None)).collect()
}
