//! Whether the barrier is valid, and the smallest changes that make it so.

use super::{COLOR_FLAGS, ComposedBarrier, Member, STRUCTURE_FLAGS};
use crate::compose::repair::MOST_REPAIRS;
use crate::compose::{Remark, Repair, Standing, Verdict};
use crate::d3d12::{BarrierType, Choice, QueueKind, ResourceFlags, SyncScopes};
use crate::finding::rules::ACCESS_NOT_FOR_RESOURCE;
use crate::finding::{Finding, Focus};
use crate::wording::Sentence;

impl ComposedBarrier {
    pub fn verdict(&self) -> Verdict {
        let finding = self.finding();
        let standing = Standing::of(finding.as_slice());
        let summary = (standing != Standing::Invalid).then(|| self.words().sentence(self.summary(), &[]));
        Verdict { standing, summary, remarks: finding.iter().map(|finding| self.remark(finding)).collect() }
    }

    pub(super) fn remark(&self, finding: &Finding) -> Remark {
        Remark::reworded(finding, self.words(), "composed/")
    }

    fn summary(&self) -> &'static str {
        match self.values.sides.map(|side| side.sync) {
            [_, SyncScopes::SPLIT] => "gist/begin",
            [SyncScopes::SPLIT, _] => "gist/end",
            _ if self.values.discards => "gist/discard",
            _ if self.values.changes_layout() => "gist/layout",
            _ if self.is_texture() => "gist/same-layout",
            _ if self.values.kind == BarrierType::Buffer => "gist/buffer",
            _ => "gist/global",
        }
    }

    /// The value that the verdict points at.
    pub fn faulty_member(&self) -> Option<Member> {
        let focus = self.finding()?.focus;
        let mut values = self.named_values().into_iter();
        values.find(|(member, _, value)| Focus::of(member.side, *value) == focus).map(|named| named.0)
    }

    /// Other values, smallest change first, and then another queue or kind of resource.
    pub fn repairs(&self) -> Vec<Repair<Self>> {
        let Some(finding) = self.finding() else { return Vec::new() };
        let mut settings = vec![Self { is_simultaneous: false, ..*self }];
        settings.extend(QueueKind::ALL.iter().map(|&queue| Self { queue, ..*self }));
        // Any other fault would end only because the layouts go.
        if finding.rule == ACCESS_NOT_FOR_RESOURCE || self.values.kind == BarrierType::Global {
            settings.extend([BarrierType::Buffer, BarrierType::Texture].map(|kind| self.retyped(kind)));
        }
        let setting = settings.into_iter().find(|other| other.finding().is_none());
        let values = self.with_other_values().into_iter().take(MOST_REPAIRS - usize::from(setting.is_some()));
        values.chain(setting).map(|result| Repair { title: self.title(&result), result }).collect()
    }

    /// The resource may take any flags, as long as they go together.
    pub(super) fn with_other_values(&self) -> Vec<Self> {
        let on = |flags| -> Vec<Self> {
            let repaired = self.checked(flags, |check| check.repairs()).into_iter();
            repaired.map(|values| Self { values, ..*self }).filter(|other| other.finding().is_none()).collect()
        };
        let depth = ResourceFlags::ALLOW_DEPTH_STENCIL;
        let mut found = on(COLOR_FLAGS | STRUCTURE_FLAGS | depth);
        if found.is_empty() {
            found = [COLOR_FLAGS, if self.is_texture() { depth } else { STRUCTURE_FLAGS }].map(on).concat();
            found.dedup();
            crate::sort::by_key(&mut found, |other| self.values.differences(&other.values).count());
        }
        found
    }

    fn title(&self, result: &Self) -> Sentence {
        let words = self.words();
        if result.values.kind != self.values.kind {
            return words.sentence(if result.is_texture() { "change/texture" } else { "change/buffer" }, &[]);
        } else if result.queue != self.queue {
            let queue = words.sentence(&["queue-name/", result.queue.name()].concat(), &[]);
            return words.compound("change/queue", &[], &[("queue", queue)]);
        } else if result.is_simultaneous != self.is_simultaneous {
            return words.sentence("change/ordinary", &[]);
        }
        let mut changes = Vec::new();
        for (side, value) in self.values.differences(&result.values) {
            let values = [("member", value.member(side).into()), ("value", value.into())];
            changes.push(words.sentence("change/member", &values));
        }
        let set = (!changes.is_empty()).then(|| words.compound("change/set", &[], &[("list", words.list(changes))]));
        match set {
            Some(set) if result.values.discards == self.values.discards => set,
            Some(set) => words.compound("change/set-and-keep", &[], &[("first", set)]),
            None => words.sentence("change/keep", &[]),
        }
    }
}
