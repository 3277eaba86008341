//! A barrier as the query of a link.

use super::{ComposedBarrier, QueuedUse, UseKind};
use crate::d3d12::{BarrierType, BarrierValue, Choice, QueueKind, Target};
use crate::locale::Locale;
use crate::syntax::pasted::read_value;

/// For each of the two uses, the keys of its kind and of its queue.
const USE_KEYS: [[&str; 2]; 2] = [["first", "first_queue"], ["then", "then_queue"]];

impl ComposedBarrier {
    /// What a link has in place of the name of an enum.
    pub const ENUM: &str = "barrier";

    /// What is missing, or cannot be read, comes from the two uses.
    pub fn from_parameters(get: &dyn Fn(&str) -> Option<String>, locale: Locale) -> Self {
        let word = |key: &str| get(key).unwrap_or_default().trim().to_ascii_lowercase();
        let kind = BarrierType::from_name(&word("type"));
        let settled = |barrier: Self| {
            let barrier = kind.map_or(barrier, |kind| barrier.retyped(kind));
            Self { is_simultaneous: barrier.is_texture() && word("simultaneous") == "true", ..barrier }
        };
        let uses = [0, 1].map(|index| {
            let [kind, queue] = USE_KEYS[index].map(word);
            let kind = UseKind::from_name(&kind).unwrap_or(QueuedUse::SAMPLE[index].kind);
            QueuedUse::new(kind, QueueKind::from_name(&queue).unwrap_or(QueueKind::Direct))
        });
        let mut barrier = settled(settled(Self { uses, ..Self::sample(locale) }).filled());
        barrier.queue = QueueKind::from_name(&word("queue")).unwrap_or(barrier.queue);
        for (member, key, _) in barrier.named_values() {
            let reading = read_value(&get(&key).unwrap_or_default(), member.family, Target::Pc);
            if let Some(value) = BarrierValue::of(member.family, reading.value).filter(|_| reading.fault.is_none()) {
                barrier = barrier.with_value(member.side, value);
            }
        }
        barrier.with_discard(word("discard") == "true")
    }

    pub fn parameters(&self) -> Vec<(String, String)> {
        let kind = self.values.kind.name().to_ascii_lowercase();
        let mut settings = vec![("enum", Self::ENUM), ("type", &kind), ("queue", self.queue.name())];
        for (key, is_on) in [("simultaneous", self.is_simultaneous), ("discard", self.values.discards)] {
            if is_on {
                settings.push((key, "true"));
            }
        }
        for ([kind, queue], used) in USE_KEYS.into_iter().zip(self.uses) {
            settings.push((kind, used.kind.name()));
            if used.queue != QueueKind::Direct {
                settings.push((queue, used.queue.name()));
            }
        }
        let values = self.named_values().into_iter().map(|(_, key, value)| (key, value.spell()));
        settings.into_iter().map(|(key, value)| (key.into(), value.into())).chain(values).collect()
    }
}
