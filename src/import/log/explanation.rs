//! A message in plain words.

use super::layouts::{enhanced_topic, is_wrong_state, names_legacy_layout};
use super::state_faults::{actual_state, is_about_copy_queue, is_promoted, needed_state};
use super::{Mask, Message, Reproduction, Role, symbol_of};
use crate::d3d12::{Choice, Family, QueueKind, States, Surface};
use crate::finding::{Severity, Value};
use crate::import::WORDS;
use crate::locale::Locale;
use crate::wording::{Sentence, Values, Wording};

pub struct Explanation {
    pub severity: Severity,
    pub symbol: Option<&'static str>,
    pub title: Sentence,
    pub meaning: Sentence,
    pub masks: Vec<DecodedMask>,
    /// What the states, the subresource and the number tell.
    pub notes: Vec<Sentence>,
    /// Likeliest first.
    pub causes: Vec<Sentence>,
    /// Why the fault may be the driver's or the layer's.
    pub false_alarm: Option<Sentence>,
    /// `None` for a message that is not modelled.
    pub reproduction: Option<Reproduction>,
}

pub struct DecodedMask {
    pub mask: Mask,
    pub label: &'static str,
    pub spelling: String,
    /// The queues and the creation flags that a state needs.
    pub needs: Option<Sentence>,
}

impl Explanation {
    pub fn of(message: &Message, locale: Locale) -> Self {
        let (topic, words) = (topic_of(message), WORDS.of(locale));
        let (before, actual, needed) = (message.state(Role::Before), actual_state(message), needed_state(message));
        let mut values: Vec<(&str, Value)> =
            vec![("resource", message.resource.as_deref().map_or(Value::Phrase("the-resource"), Value::from))];
        let states = [("before", before), ("actual", actual), ("needed", needed)];
        values.extend(states.into_iter().filter_map(|(name, state)| Some((name, state?.into()))));
        let entry = |suffix: &str| Some(format!("{topic}.{suffix}")).filter(|key| words.entry(key).is_some());
        let say = |key: String| words.sentence(&key, &values);
        let has_states = actual.is_some() && if topic == "527" { before.is_some() } else { needed.is_some() };
        let meaning = entry("states").filter(|_| has_states).or_else(|| entry("meaning"));
        let clues = clues(message, actual, needed).filter_map(|clue| entry(&["cause.", clue].concat()));
        let usual = (1..).map_while(|number| entry(&format!("cause.{number}")));
        let reproduction = Reproduction::of(message);
        Self {
            severity: message.severity.or(reproduction.as_ref().map(|it| it.severity)).unwrap_or(Severity::Error),
            symbol: message.id.and_then(symbol_of),
            title: say(entry("title").unwrap_or_else(|| "other.title".into())),
            meaning: say(meaning.unwrap_or_else(|| "other.meaning".into())),
            masks: message.masks.iter().map(|&mask| decode(words, mask)).collect(),
            notes: notes(words, message, reproduction.as_ref(), &values),
            causes: clues.chain(usual).map(say).collect(),
            false_alarm: false_alarm(message, actual, needed).map(|key| say(key.into())),
            reproduction,
        }
    }
}

/// Several IDs report one fault, and share its explanation.
fn topic_of(message: &Message) -> String {
    match message.id {
        _ if let Some(topic) = enhanced_topic(message) => topic.into(),
        Some(1358) if is_wrong_state(message) => "538".into(),
        Some(1337) => "1335".into(),
        Some(942 | 990 | 1334) if is_about_copy_queue(message) => "copy-queue".into(),
        Some(538) if needed_state(message) == Some(States::COMMON) || message.says("present_source") => {
            "present".into()
        }
        Some(942 | 1334) => "538".into(),
        Some(533) => "957".into(),
        Some(944) => "849".into(),
        Some(946) => "862".into(),
        Some(1239..=1241) => "1238".into(),
        Some(1303) => "1097".into(),
        Some(1380) => "721".into(),
        Some(233) => "232".into(),
        Some(838) => "547".into(),
        id => id.map_or("other".into(), |id| id.to_string()),
    }
}

/// The causes that something in this very message points to.
fn clues(message: &Message, actual: Option<States>, needed: Option<States>) -> impl Iterator<Item = &'static str> {
    let both = actual.zip(needed.or(message.state(Role::Before)));
    let is = |holds: fn(States, States) -> bool| both.is_some_and(|(actual, other)| holds(actual, other));
    let clues = [
        ("stencil", message.subresource == Some(1) && is(|actual, other| (actual | other).intersects(States::DEPTH))),
        ("promoted", is_promoted(message)),
        ("initial", message.says("asinitialstate")),
        ("shader-bits", is(|actual, other| [actual, other, actual ^ other].into_iter().all(has_shader_bit))),
        ("overlap", is(|actual, other| actual != other && actual.intersects(other))),
        ("vulkan-clear", message.says("clear") && actual == Some(States::COPY_DEST)),
        ("back-buffer", is(|actual, other| actual.is_common() && other == States::RENDER_TARGET)),
        ("decayed", is(|actual, other| actual.is_common() && other != States::RENDER_TARGET)),
        ("mip-chain", is(|actual, other| actual == States::UNORDERED_ACCESS && has_shader_bit(other))),
        ("part", message.subresource.is_some_and(|index| index > 0)),
        ("enhanced", message.id == Some(1334) && !names_legacy_layout(message)),
        ("none", message.says("bitsd3d12_barrier_sync_none")),
        ("no-access", message.says("access_no_access")),
        ("resolve", message.says("resolvesubresource")),
        ("tight", message.says("tight_alignment")),
        ("acceleration", message.says("acceleration_structure") || message.says("bitsare0x100")),
        ("tier", message.says("heap_flag_deny")),
        ("uninitialised", message.says("3435973836") || message.says("3452816845")),
    ];
    clues.into_iter().filter(|clue| clue.1).map(|clue| clue.0)
}

fn has_shader_bit(states: States) -> bool {
    states.intersects(States::SHADER_RESOURCE)
}

fn false_alarm(message: &Message, actual: Option<States>, needed: Option<States>) -> Option<&'static str> {
    let is_back_buffer = message.says("present")
        || (message.resource.is_none() && actual == Some(States::COMMON) && needed == Some(States::RENDER_TARGET));
    let has_state = actual
        .zip(needed)
        .is_some_and(|(actual, needed)| actual.contains(needed) && actual.is_common() == needed.is_common());
    match message.id? {
        _ if message.masks.iter().any(|mask| mask.is_garbled) => Some("alarm/garbled"),
        990 => Some("alarm/990"),
        1351 => Some("alarm/1351"),
        538 | 942 if has_state && !is_about_copy_queue(message) => Some("alarm/equal"),
        527 if actual.is_some() && actual == message.state(Role::Before) => Some("alarm/equal"),
        538 if is_back_buffer => Some("alarm/back-buffer"),
        _ => None,
    }
}

fn notes(words: Wording<'_>, message: &Message, reproduction: Option<&Reproduction>, values: &Values) -> Vec<Sentence> {
    let mut notes = Vec::new();
    let mut note = |key, more: &Values| notes.push(words.sentence(key, &[values, more].concat()));
    if let Some(earlier) = message.follows {
        note("note/follows", &[("number", (earlier as u64 + 1).into())]);
    }
    let (before, actual, needed) = (message.state(Role::Before), actual_state(message), needed_state(message));
    let is_unsaid = !is_about_copy_queue(message) && message.state(Role::Missing).is_none();
    match (actual, before, needed) {
        (Some(actual), Some(before), _) if actual != before && actual.intersects(before) => {
            note("note/differ", &[("bits", (actual ^ before).into())])
        }
        (Some(actual), None, Some(needed)) if is_unsaid && !actual.contains(needed) => {
            note("note/missing", &[("bits", (needed - actual).into())])
        }
        _ => {}
    }
    let is_depth = [before, actual, needed].iter().flatten().any(|state| state.intersects(States::DEPTH));
    match message.subresource {
        Some(1) if is_depth => note("note/stencil", &[]),
        Some(index @ 1..) => note("note/subresource", &[("index", index.into())]),
        _ => {}
    }
    if let (Some(id), Some(printed)) = (message.id, message.printed_id)
        && id != printed
    {
        note("note/renumbered", &[("id", id.to_string().into()), ("printed", printed.to_string().into())]);
    }
    match reproduction {
        Some(reproduction) if !reproduction.has_own_states => note("note/other-states", &[]),
        None if words.entry(&(topic_of(message) + ".cause.1")).is_some() => note("note/not-reproduced", &[]),
        _ => {}
    }
    notes
}

fn decode(words: Wording<'_>, mask: Mask) -> DecodedMask {
    let label = match mask.family {
        Family::States => mask.role.name(),
        Family::Flags => "role/flags",
        _ => "role/heap-flags",
    };
    let states = States::from_bits_truncate(mask.value);
    let needs = (mask.family == Family::States && !states.intersects(States::VIDEO)).then(|| {
        let least = QueueKind::BUILT_IN.iter().rfind(|&&queue| States::allowed_on(queue).contains(states));
        let queues = words.sentence(&["queues/", least.map_or("direct", |queue| queue.name())].concat(), &[]);
        let flags = states.required_flags();
        if flags.is_empty() { queues } else { queues.then(words.sentence("needs-flags", &[("flags", flags.into())])) }
    });
    let spelling = mask.family.spell(mask.value.into(), mask.target, Surface::Color);
    DecodedMask { mask, label: words.text(label), spelling, needs }
}
