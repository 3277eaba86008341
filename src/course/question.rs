//! A prediction as a question with choices. The wrong ones are the mistakes that the scenario invites.

use super::WORDS;
use crate::d3d12::{BarrierLayout, BarrierSide, Choice, Encodings, Passes, State, States, Surface, Verdict};
use crate::finding::{StatementId, Value};
use crate::locale::Locale;
use crate::scenario::{Command, Expected, Operand, Scenario, Selector, ValueSet};
use crate::simulate::Prediction;
use crate::syntax::{Key, Span};
use crate::wording::{Sentence, Wording};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Question {
    pub prompt: Sentence,
    pub choices: Vec<Sentence>,
    /// An index into `choices`.
    pub right: usize,
    locale: Locale,
}

const MOST_CHOICES: usize = 5;

impl Question {
    pub fn new(scenario: &Scenario, prediction: &Prediction) -> Self {
        let wording = Wording::new(scenario).using(&WORDS);
        let statement = scenario[prediction.statement].span;
        let operand = scenario.operands_of(prediction.statement).first();
        let name = scenario.reparse(statement).operands().next().map_or(Span::default(), |term| term.span);
        let asked = [("subject", Value::Quote(name)), ("line", Value::Line(statement))];
        let prompt = wording.sentence(&["ask/", prediction.key.name()].concat(), &asked);

        let answer = prediction.answers.first().filter(|_| prediction.answers.len() == 1);
        // Each choice goes where its rank puts it, so that its place says nothing.
        let mut offered: Vec<&Expected> = Vec::new();
        let wrong_answers = wrong_answers(scenario, prediction, operand);
        for choice in prediction.answers.iter().chain(&wrong_answers) {
            if offered.len() < MOST_CHOICES && !offered.contains(&choice) {
                offered.insert(offered.partition_point(|other| rank(other) <= rank(choice)), choice);
            }
        }
        let resource = operand.map(|operand| scenario[operand.declaration].first);
        let word = |choice: &&Expected| {
            if let Expected::Values(values) = choice {
                return alternatives(&wording, values);
            }
            let mut values = vec![("value", choice.value())];
            values.extend(resource.map(|id| ("resource", id.into())));
            wording.sentence("value", &values)
        };
        let mut choices: Vec<Sentence> = offered.iter().map(word).collect();
        let right = offered.iter().position(|choice| Some(*choice) == answer).unwrap_or(choices.len());
        let is_whole = operand.is_some_and(|operand| operand.selector == Selector::Whole);
        let has_parts = matches!(prediction.key, Key::State | Key::Layout)
            && is_whole
            && resource.is_some_and(|id| scenario[id].shape.count() > 1);
        if answer.is_none() || has_parts {
            let key = if prediction.answers.is_empty() { "choice/unknown" } else { "choice/mixed" };
            choices.push(wording.sentence(key, &[]));
        }
        Self { prompt, choices, right, locale: scenario.locale }
    }

    /// What to say once it is answered. `None` stands for a reader who asked to be shown.
    pub fn outcome(&self, chosen: Option<usize>) -> Sentence {
        let entry = match chosen {
            Some(chosen) if chosen == self.right => "outcome/right",
            Some(_) => "outcome/wrong",
            None => "outcome/shown",
        };
        let choice = |index: usize| self.choices.get(index).cloned().unwrap_or_default();
        let parts = [("right", choice(self.right)), ("chosen", choice(chosen.unwrap_or(self.right)))];
        WORDS.of(self.locale).compound(entry, &[], &parts)
    }
}

/// In words, since `0,100` and `0..100` look alike to a newcomer.
fn alternatives(wording: &Wording<'_>, values: &ValueSet) -> Sentence {
    let range = |&(first, last): &(u32, u32)| match first == last {
        true => wording.value(first),
        false => wording.sentence("choice/range", &[("first", first.into()), ("last", last.into())]),
    };
    let others = [values.has_undefined.then_some("undefined"), values.has_unknown.then_some("unknown")];
    let all = values.ranges().iter().map(range).chain(others.into_iter().flatten().map(|name| wording.value(name)));
    let join = |first, second| wording.compound("choice/or", &[], &[("first", first), ("second", second)]);
    all.reduce(join).unwrap_or_default()
}

fn rank(choice: &Expected) -> u64 {
    match choice {
        Expected::Layout(layout) => *layout as u64,
        Expected::State(state) => state.bits().into(),
        Expected::Encodings(encodings) => encodings.bits().into(),
        Expected::Passes(passes) => passes.bits().into(),
        Expected::Tiles(count) => *count,
        Expected::Verdict(verdict) => *verdict as u64,
        Expected::Values(values) => {
            let size: u64 = values.ranges().iter().map(|&(first, last)| u64::from(last - first) + 1).sum();
            size.min(u32::MAX.into()) << 32 | values.ranges().first().map_or(0, |range| u64::from(range.0))
        }
    }
}

/// The most tempting first.
fn wrong_answers(scenario: &Scenario, prediction: &Prediction, operand: Option<&Operand>) -> Vec<Expected> {
    let description = operand.map(|operand| &scenario[operand.declaration].description);
    let is_depth = description.is_some_and(|description| description.surface() == Surface::Depth);
    match (prediction.key, operand) {
        (Key::State, Some(operand)) => states(scenario, operand).into_iter().map(Expected::State).collect(),
        (Key::Layout, Some(operand)) => layouts(scenario, operand).into_iter().map(Expected::Layout).collect(),
        (Key::Passes, _) => {
            let depth = [Passes::DEPTH_DECOMPRESS, Passes::RESUMMARIZE];
            let colour = [Passes::FAST_CLEAR_ELIMINATE, Passes::DCC_DECOMPRESS];
            let [first, second] = if is_depth { depth } else { colour };
            [Passes::empty(), first, second].map(Expected::Passes).into()
        }
        (Key::Compression, _) => {
            let [first, second] =
                if is_depth { [Encodings::DEPTH, Encodings::STENCIL] } else { [Encodings::FAST_CLEAR, Encodings::DCC] };
            [Encodings::empty(), first, second, first | second].map(Expected::Encodings).into()
        }
        (Key::ClearedTiles, _) => {
            let all = description.map_or(0, |it| it.size[0].div_ceil(8).saturating_mul(it.size[1].div_ceil(8)));
            [0, all, all.saturating_sub(prediction.answers.first().map_or(0, rank))].map(Expected::Tiles).into()
        }
        (Key::Verdict, _) => Verdict::ALL.iter().copied().map(Expected::Verdict).collect(),
        _ => value_sets(scenario, prediction).map(Expected::Values).into(),
    }
}

/// What the word held at first, what it comes to, either, and all between.
fn value_sets(scenario: &Scenario, prediction: &Prediction) -> [ValueSet; 4] {
    let first = scenario.hosts.iter().flat_map(|host| host.values.first().copied()).next().unwrap_or(0);
    let greatest = match prediction.answers.first() {
        Some(Expected::Values(values)) => values.ranges().last().map(|range| range.1),
        _ => None,
    };
    let counter = scenario.effects.iter().flat_map(|effects| &effects.counters).next();
    let added = counter.and_then(|counter| scenario.expressions.constant(counter.amount)).unwrap_or(1);
    let last = greatest.filter(|&last| last != first).unwrap_or(first.wrapping_add(added as u32));
    let (low, high) = (first.min(last), first.max(last));
    [vec![(low, low)], vec![(high, high)], vec![(low, high)], vec![(low, low), (high, high)]].map(ValueSet::from_ranges)
}

/// `COMMON`, every state in which the scenario names or uses the resource, and all its reads together.
fn states(scenario: &Scenario, subject: &Operand) -> Vec<State> {
    let mut states = vec![State::COMMON];
    states.extend(scenario[subject.declaration].state);
    let mut reads = States::COMMON;
    for id in scenario.statement_ids() {
        for operand in scenario.operands_of(id).iter().filter(|operand| operand.declaration == subject.declaration) {
            if let Command::Barrier(barrier) = scenario[id].command {
                states.extend(barrier.written_after(scenario.target));
            } else if let Some(needed) = operand.usage.state() {
                reads |= if needed.is_read_only() { needed } else { States::COMMON };
                states.push(needed.into());
            }
        }
    }
    states.push(reads.into());
    // With fewer than three, a guess would be as good as a thought.
    for filler in [States::COPY_DEST, States::PIXEL_SHADER_RESOURCE].map(State::from) {
        let mut others = states.iter().filter(|&&state| state != State::COMMON);
        if others.next().is_none_or(|first| others.all(|other| other == first)) {
            states.push(filler);
        }
    }
    states
}

/// `COMMON`, every layout that the scenario gives the texture, and the one that each use or state may suggest.
fn layouts(scenario: &Scenario, subject: &Operand) -> Vec<BarrierLayout> {
    let names_it = |&id: &StatementId| scenario.operands_of(id).iter().any(|it| it.declaration == subject.declaration);
    let barriers = scenario.statement_ids().filter(names_it).filter_map(|id| scenario.enhanced_barrier(id)?.layouts());
    let mut layouts = vec![BarrierLayout::Common];
    layouts.extend(scenario[subject.declaration].initial_layout.into_iter().chain(barriers.flatten()));
    layouts.extend(states(scenario, subject).into_iter().filter_map(|state| BarrierSide::of(state.access).layout));
    let mut different = Vec::new();
    for layout in layouts.into_iter().chain([BarrierLayout::Undefined]) {
        if !different.contains(&layout) && (layout != BarrierLayout::Undefined || different.len() < 3) {
            different.push(layout);
        }
    }
    different
}
