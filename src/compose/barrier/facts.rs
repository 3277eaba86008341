//! What a valid barrier does.

use super::ComposedBarrier;
use crate::compose::Fact;
use crate::compose::enhanced::name_list;
use crate::d3d12::BarrierValue::{Access, Layout, Sync};
use crate::d3d12::{Accesses, BarrierLayout, BarrierType, SyncScopes};
use crate::wording::Sentence;

impl ComposedBarrier {
    /// Nothing for one that is invalid.
    pub fn facts(&self) -> Vec<Fact> {
        if self.finding().is_some_and(|finding| finding.is_error()) {
            return Vec::new();
        }
        let (words, [before, after]) = (self.words(), self.values.sides);
        let say = |key| words.sentence(key, &[]);
        let flushed = match before.access {
            _ if before.sync == SyncScopes::SPLIT => say("effect/first-half"),
            Accesses::COMMON => say("effect/every-write"),
            access => {
                self.accesses(access & Accesses::WRITES, ["effect/no-write", "effect/writes", "effect/all-writes"])
            }
        };
        let visible = match after.access {
            _ if after.sync == SyncScopes::SPLIT => say("effect/second-half"),
            Accesses::COMMON => say("effect/every-access"),
            access => {
                self.accesses(access - Accesses::NO_ACCESS, ["effect/nothing", "effect/on-this", "effect/on-all"])
            }
        };
        let mut facts = vec![
            ("label/waits", self.work(before.sync, ["effect/not-before", "effect/first-half"])),
            ("label/flushes", flushed),
            ("label/layout-change", self.layout_change()),
            ("label/holds", self.work(after.sync, ["effect/not-after", "effect/second-half"])),
            ("label/visible", visible),
        ];
        let flags = self.flags();
        if !flags.is_empty() && self.values.kind != BarrierType::Global {
            facts.push(("label/needs", words.list(flags.iter().map(|flag| words.value(flag)))));
        }
        let said = facts.into_iter().filter(|(_, words)| !words.0.is_empty());
        said.map(|(key, said)| Fact { label: words.text(key), words: said, is_assumed: false }).collect()
    }

    fn work(&self, sync: SyncScopes, [if_none, if_split]: [&str; 2]) -> Sentence {
        let words = self.words();
        let key = match sync {
            SyncScopes::NONE if self.values.kind == BarrierType::Global => "effect/nothing",
            SyncScopes::NONE => if_none,
            SyncScopes::SPLIT => if_split,
            _ if sync.contains(SyncScopes::ALL) => "effect/all-work",
            _ => "effect/work",
        };
        let scopes = sync.expanded() & SyncScopes::allowed_on(self.queue);
        let scopes = name_list(words, &[Sync(scopes)]).unwrap_or_default();
        words.compound(key, &[], &[("list", scopes)])
    }

    fn accesses(&self, accesses: Accesses, [if_none, if_one, if_global]: [&str; 3]) -> Sentence {
        let names = name_list(self.words(), &[Access(accesses)]);
        let key = if self.values.kind == BarrierType::Global { if_global } else { if_one };
        match names {
            Some(names) => self.words().compound(key, &[], &[("list", names)]),
            None => self.words().sentence(if_none, &[]),
        }
    }

    /// Empty for a barrier that has no layouts.
    fn layout_change(&self) -> Sentence {
        let [before, after] = self.values.layouts().unwrap_or([BarrierLayout::Undefined; 2]);
        let key = match [before, after] {
            _ if !self.is_texture() => return Sentence::default(),
            _ if self.values.discards => "effect/discards",
            _ if before == after || self.is_simultaneous => "effect/same-layout",
            [BarrierLayout::Undefined, _] => "effect/from-undefined",
            [_, BarrierLayout::Undefined] => "effect/to-undefined",
            _ => "effect/converts",
        };
        self.words().sentence(key, &[("after", Layout(after).into())])
    }
}
