//! What a valid value allows.

use super::Composition;
use crate::d3d12::{
    BarrierSide, Choice, Constant, Family, GdsOperation, HeapFlags, QueueKind, ResourceFlags, States, Surface, Target,
};
use crate::finding::Value;
use crate::validate::states;
use crate::wording::Sentence;
use crate::wording::constants::describe;

#[derive(Clone, Debug, PartialEq)]
pub struct Fact {
    pub label: &'static str,
    pub words: Sentence,
    /// Our reading, which no document confirms.
    pub is_assumed: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Section {
    pub title: &'static str,
    pub facts: Vec<Fact>,
}

/// The label is a key until its section is made.
pub(super) fn fact(label: &'static str, words: Sentence) -> Fact {
    Fact { label, words, is_assumed: false }
}

impl Composition {
    /// Nothing for a value that is invalid or unreadable.
    pub fn facts(&self) -> Vec<Section> {
        if !self.is_readable() || self.findings().iter().any(|finding| finding.is_error()) {
            return Vec::new();
        }
        let section = |title, mut facts: Vec<Fact>| {
            facts.iter_mut().for_each(|fact| fact.label = self.words().text(fact.label));
            Section { title: self.words().text(title), facts }
        };
        let allowed = match self.family {
            Family::States => self.state_facts(),
            Family::Flags => self.flag_facts(),
            Family::HeapFlags => self.heap_facts(),
            Family::Gds => self.gds_facts(),
            Family::Sync | Family::Access | Family::Layout => self.barrier_value_facts(),
        };
        let mut sections = vec![section("section/allows", allowed)];
        if self.family == Family::States && self.target == Target::Pc {
            sections.push(section("section/enhanced", self.enhanced_facts()));
        }
        sections
    }

    /// Where Direct3D takes the enum.
    pub fn purpose(&self) -> Sentence {
        self.say(&["purpose/", self.family.name()].concat(), &[])
    }

    /// Each constant in the value, with what it means.
    pub fn glossary(&self) -> Vec<(&'static Constant, Sentence)> {
        let constants = self.constants().into_iter().chain(self.aliases()).filter(|_| self.is_readable());
        constants.map(|constant| (constant, describe(constant, self.locale))).collect()
    }

    fn list_or_none(&self, items: Vec<Sentence>) -> Sentence {
        if items.is_empty() { self.say("fact/none", &[]) } else { self.wording().list(items) }
    }

    pub(super) fn state_list(&self, states: States) -> Sentence {
        self.list_or_none(states.iter().map(|state| self.wording().value(state)).collect())
    }

    fn state_facts(&self) -> Vec<Fact> {
        let access = self.state().access;
        let uses = access.iter_names().map(|(name, _)| self.say(&["lets/", name].concat(), &[]));
        let lets = if access.is_common() { self.say("lets/COMMON", &[]) } else { self.wording().list(uses) };

        let is_on = |queue: QueueKind| {
            (self.target == Target::Pc || !queue.is_video()) && states::check_queue(access, queue).is_none()
        };
        let flags = self.flags_fact(access.required_flags(), access.forbidden_flags());
        let mut facts = vec![fact("fact/lets", lets), self.queues_fact(&is_on), flags];
        if !access.is_common() {
            facts.push(fact("fact/promotes", self.promotion()));
        }
        facts
    }

    pub(super) fn queues_fact(&self, is_on: &dyn Fn(QueueKind) -> bool) -> Fact {
        let queues = QueueKind::ALL.iter().filter(|&&queue| is_on(queue));
        let queues: Vec<Sentence> = queues.map(|queue| self.say(&["queue/", queue.name()].concat(), &[])).collect();
        fact("fact/queues", self.say_list(if queues.is_empty() { "queues/none" } else { "queues" }, queues))
    }

    pub(super) fn flags_fact(&self, required: ResourceFlags, forbidden: ResourceFlags) -> Fact {
        let mut flags: Vec<Sentence> =
            required.iter().map(|flag| self.say("flags/with", &[("flag", flag.into())])).collect();
        flags.extend(forbidden.iter().map(|flag| self.say("flags/without", &[("flag", flag.into())])));
        fact("fact/flags", if flags.is_empty() { self.say("flags/none", &[]) } else { self.wording().list(flags) })
    }

    fn promotion(&self) -> Sentence {
        let access = self.state().access;
        let [ordinary, loose] = [false, true].map(|is_loose| States::promotable(is_loose).contains(access));
        let key = match (ordinary, loose, self.on) {
            (true, ..) | (_, true, Some(Surface::Buffer)) => "promotes/yes",
            (_, true, Some(Surface::Color) | None) => "promotes/loose",
            _ => return self.say("promotes/no", &[]),
        };
        self.with_console_proviso(key)
    }

    fn with_console_proviso(&self, key: &'static str) -> Sentence {
        self.say(if self.target == Target::Pc { key } else { "promotes/opt-in" }, &[("rule", Value::Phrase(key))])
    }

    fn enhanced_facts(&self) -> Vec<Fact> {
        let access = self.state().access;
        let enhanced = BarrierSide::of(access);
        let joined = |names: &[&str]| self.code_word(&names.join(" | "));
        // The specification gives single states. Joining several is our reading.
        let is_assumed = access.bits().count_ones() > 1;
        let layout = match enhanced.layout.filter(|_| self.on != Some(Surface::Buffer)) {
            Some(layout) => {
                Fact { is_assumed: layout.is_assumed(), ..fact("fact/layout", self.code_word(layout.name())) }
            }
            None => fact("fact/layout", self.say("layout/none", &[])),
        };
        vec![
            Fact { is_assumed, ..fact("fact/sync", joined(&enhanced.sync.names())) },
            Fact { is_assumed, ..fact("fact/access", joined(&enhanced.access.names())) },
            layout,
        ]
    }

    fn flag_facts(&self) -> Vec<Fact> {
        let (flags, is_buffer) = (self.flags(), self.resource().is_buffer());
        let depends_on_flags = |state: &States| !(state.required_flags() | state.forbidden_flags()).is_empty();
        let suits_dimension =
            |state: &States| !state.intersects(if is_buffer { States::DEPTH } else { States::BUFFER_ONLY });
        let in_question: States =
            States::defined_on(self.target).iter().filter(depends_on_flags).filter(suits_dimension).collect();
        let open: States = in_question.iter().filter(|&state| states::check_flags(state, flags).is_none()).collect();
        let is_loose = is_buffer || flags.intersects(ResourceFlags::SIMULTANEOUS);
        let [promotes, queues] =
            if is_loose { ["promotes/nearly-all", "sharing/loose"] } else { ["promotes/reads", "sharing/ordinary"] };
        let references = [
            (ResourceFlags::VIDEO_DECODE_REFERENCE_ONLY, "reference/decode"),
            (ResourceFlags::VIDEO_ENCODE_REFERENCE_ONLY, "reference/encode"),
        ];
        let codecs = references.into_iter().filter(|reference| flags.contains(reference.0) && !is_buffer);
        let mut facts: Vec<Fact> = codecs.map(|(_, key)| fact("fact/only-for", self.say(key, &[]))).collect();
        facts.extend([
            fact("fact/opens", self.state_list(open)),
            fact("fact/closes", self.state_list(in_question - open)),
            fact("fact/promotes", self.with_console_proviso(promotes)),
            fact("fact/sharing", self.say(queues, &[])),
        ]);
        facts
    }

    fn heap_facts(&self) -> Vec<Fact> {
        let allowed = HeapFlags::CATEGORIES - HeapFlags::from_bits_retain(self.value() as u32);
        let kinds = allowed.iter_names().map(|(denial, _)| self.say(&["holds/", denial].concat(), &[]));
        vec![fact("fact/holds", self.list_or_none(kinds.collect()))]
    }

    fn gds_facts(&self) -> Vec<Fact> {
        let value = self.gds_value();
        let event = ("event", Value::Phrase(if value.is_compute() { "gds/dispatches" } else { "gds/draws" }));
        let (read, write) = match value.operation() {
            Some(GdsOperation::Default) => (Some("gds/eos"), Some("gds/copy")),
            Some(GdsOperation::ReadAtEos) => (Some("gds/eos"), None),
            Some(GdsOperation::ReadAtTop) => (Some("gds/top"), None),
            Some(GdsOperation::WriteCopy) => (None, Some("gds/copy")),
            Some(GdsOperation::WriteByPointer) => (None, Some("gds/pointer")),
            None => (None, None),
        };
        let call = |label, key: Option<&str>| Fact {
            is_assumed: key.is_none(),
            ..fact(label, self.say(key.unwrap_or("gds/refused"), std::slice::from_ref(&event)))
        };
        let mut facts = vec![call("fact/read-gds", read), call("fact/write-gds", write)];
        facts.extend(read.map(|_| fact("fact/before-use", self.say("gds/before-use", &[]))));
        facts
    }
}
