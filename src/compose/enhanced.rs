//! One sync, access or layout by itself. It is valid if some barrier can have it.

use super::facts::fact;
use super::repair::MOST_REPAIRS;
use super::{Composition, Fact, Remark, Repair};
use crate::d3d12::BarrierValue::{self, Access, Layout, Sync};
use crate::d3d12::{
    Accesses, BarrierLayout, BarrierSide, BarrierType, Choice, EnhancedBarrier, Family, QueueKind, ResourceFlags, Side,
    States, SyncScopes,
};
use crate::finding::{Finding, Limits, Reporter};
use crate::scenario::Scenario;
use crate::syntax::{Key, Keyword, make, print};
use crate::validate::enhanced::BarrierCheck;
use crate::wording::{Sentence, Wording};

/// The group of chips for the value of one constant.
pub(super) fn enhanced_group(value: BarrierValue, is_alias: bool) -> &'static str {
    match value {
        _ if is_alias => "whole",
        Sync(SyncScopes::NONE | SyncScopes::SPLIT) | Access(Accesses::COMMON | Accesses::NO_ACCESS) => "alone",
        Sync(sync) if SyncScopes::UMBRELLAS.contains(&sync) => "umbrellas",
        Sync(sync) if SyncScopes::DRAW.covers(sync) => "stages",
        Sync(sync) if SyncScopes::STRUCTURES.contains(sync) => "structures",
        Sync(sync) if SyncScopes::VIDEO.contains(sync) => "video",
        Sync(_) => "work",
        Access(access) if Accesses::VIDEO.contains(access) => "video",
        Access(access) if Accesses::STRUCTURES.contains(access) => "structures",
        Access(access) if access.writes() => "writes",
        Access(_) => "reads",
        Layout(layout) if layout.name().starts_with("DIRECT_") => "direct",
        Layout(layout) if layout.name().starts_with("COMPUTE_") => "compute",
        Layout(layout) if layout.accesses().intersects(Accesses::VIDEO) => "video",
        Layout(layout) if layout.purpose().is_empty() => "general",
        Layout(_) => "layouts",
    }
}

/// A barrier with this sync or access, whose other values go with anything.
pub(super) fn barrier_with(mask: BarrierValue) -> EnhancedBarrier {
    let (kind, access) = match mask {
        Sync(sync) if sync.contains(SyncScopes::SPLIT) => (BarrierType::Buffer, Accesses::NO_ACCESS),
        Sync(_) => (BarrierType::Global, Accesses::NO_ACCESS),
        Access(_) | Layout(_) => (BarrierType::Global, Accesses::COMMON),
    };
    let sides = [BarrierSide::ANY, BarrierSide { access, ..BarrierSide::ANY }];
    EnhancedBarrier { kind, sides, discards: false }.with(Side::After, mask)
}

/// Each bit or layout in them, however many there are. `None` if there are none.
pub(super) fn name_list(words: Wording<'_>, values: &[BarrierValue]) -> Option<Sentence> {
    let members = |&value: &BarrierValue| -> Vec<BarrierValue> {
        match value {
            Sync(sync) => sync.iter().map(Sync).collect(),
            Access(access) => access.iter().map(Access).collect(),
            Layout(_) => vec![value],
        }
    };
    let join = |first, second| words.compound("list/comma", &[], &[("first", first), ("second", second)]);
    values.iter().flat_map(members).map(|member| words.value(member)).reduce(join)
}

impl Composition {
    pub(super) fn barrier_value(&self) -> Option<BarrierValue> {
        BarrierValue::of(self.family, self.value()).filter(|_| !self.joins_layouts())
    }

    pub(super) fn joins_layouts(&self) -> bool {
        self.family == Family::Layout && self.reading.named.iter().any(|named| named.value != self.value())
    }

    /// Nothing if some queue takes it, and otherwise what the direct queue finds.
    pub(super) fn check_mask(&self) -> Option<Finding> {
        let scenario = &Scenario::read(String::new(), &mut Reporter::new(Limits::BROWSER));
        let barrier = barrier_with(self.barrier_value()?);
        let on = |queue| BarrierCheck { scenario, barrier, queue, declaration: None }.check();
        on(QueueKind::Direct).filter(|_| QueueKind::ALL.iter().all(|&queue| on(queue).is_some()))
    }

    /// What is no layout is refused while a scenario is read.
    pub(super) fn check_layout(&self) -> Vec<Finding> {
        if self.barrier_value().is_some() {
            return Vec::new();
        }
        crate::simulate::check(self.layout_declaration(), Limits::BROWSER).report.findings
    }

    pub(super) fn layout_declaration(&self) -> String {
        let mut parts: Vec<String> = self.reading.named.iter().map(|named| named.name.clone()).collect();
        if !self.joins_layouts() {
            parts = vec![self.value().to_string()];
        } else if parts.len() == 1 {
            parts.push(self.value().to_string());
        }
        print::text(&[make::statement(Keyword::Texture, &["subject"]).key(Key::InitialLayout, &parts.join("|"))])
    }

    pub(super) fn barrier_value_remark(&self, finding: &Finding) -> Remark {
        if self.family != Family::Layout {
            return Remark::reworded(finding, self.wording(), "alone/");
        }
        let key = if self.joins_layouts() { "alone/joined" } else { "alone/number" };
        Remark::new(finding, self.say(key, &[("number", self.value().to_string().into())]), None)
    }

    /// A layout for all the accesses that joined ones allow, and then each of those alone.
    pub(super) fn layout_repairs(&self) -> Vec<Repair> {
        let named = self.reading.named.iter().filter_map(|named| BarrierLayout::from_number(named.value));
        let wanted: Accesses = named.clone().map(BarrierLayout::accesses).collect();
        let for_all = match wanted {
            Accesses::COMMON => Some(BarrierLayout::Common),
            _ => BarrierLayout::narrowest(wanted, &|_| true),
        };
        let layouts = for_all.into_iter().chain(named.filter(|&layout| Some(layout) != for_all));
        let repair = |layout: BarrierLayout| Repair {
            title: self.say("repair/write", &[("meant", layout.name().into())]),
            result: self.with_value(layout as u64),
        };
        layouts.take(MOST_REPAIRS).map(repair).collect()
    }

    /// The key of a few words on a valid value.
    pub(super) fn barrier_value_summary(&self) -> &'static str {
        match self.barrier_value() {
            Some(Sync(SyncScopes::NONE)) => "summary/no-work",
            Some(Sync(SyncScopes::SPLIT)) => "summary/split",
            Some(Sync(sync)) if sync.contains(SyncScopes::ALL) => "summary/all-work",
            Some(Sync(_)) => "summary/some-work",
            Some(Access(Accesses::COMMON)) => "summary/any-access",
            Some(Access(Accesses::NO_ACCESS)) => "summary/no-access",
            Some(Layout(BarrierLayout::Undefined)) | None => "summary/no-contents",
            Some(value) if value.writes() == Some(false) => "summary/read",
            Some(_) => "summary/writes",
        }
    }

    pub(super) fn barrier_value_facts(&self) -> Vec<Fact> {
        match self.barrier_value() {
            Some(Sync(sync)) => self.sync_facts(sync),
            Some(Access(access)) => self.access_facts(access),
            Some(Layout(layout)) => self.layout_facts(layout),
            None => Vec::new(),
        }
    }

    fn names(&self, values: &[BarrierValue]) -> Sentence {
        name_list(self.wording(), values).unwrap_or_else(|| self.say("fact/none", &[]))
    }

    fn sync_facts(&self, sync: SyncScopes) -> Vec<Fact> {
        let mut facts = Vec::new();
        if !sync.expanded().is_empty() && !sync.contains(SyncScopes::ALL) && sync.expanded() != sync {
            facts.push(fact("fact/covers", self.names(&[Sync(sync.expanded())])));
        }
        let partners = (Accesses::all() - Accesses::NO_ACCESS).iter();
        let partners: Accesses = partners.filter(|access| access.pairing().legal.intersects(sync)).collect();
        let partners = match sync {
            SyncScopes::NONE => self.code_word("NO_ACCESS"),
            _ if sync.intersects(SyncScopes::ALL | SyncScopes::SPLIT) => self.say("fact/any", &[]),
            _ => self.names(&[Access(partners)]),
        };
        facts.push(fact("fact/accesses", partners));
        facts.push(self.queues_fact(&|queue| SyncScopes::allowed_on(queue).contains(sync)));
        facts
    }

    fn access_facts(&self, access: Accesses) -> Vec<Fact> {
        let queues = self.queues_fact(&|queue| Accesses::allowed_on(queue).contains(access));
        if let Accesses::COMMON | Accesses::NO_ACCESS = access {
            let key = if access == Accesses::COMMON { "partners/common" } else { "partners/no-access" };
            return vec![fact("fact/scopes", self.say(key, &[])), queues];
        }
        let scopes = access.iter().map(|each| each.pairing().legal).collect::<SyncScopes>() - SyncScopes::SPLIT;
        let layouts = BarrierLayout::ALL.iter().filter(|layout| layout.accesses().contains(access));
        let layouts = match access.intersects(Accesses::BUFFER_ONLY) {
            true => self.say("layout/none", &[]),
            false => self.names(&Vec::from_iter(layouts.copied().map(Layout))),
        };
        vec![
            fact("fact/scopes", self.names(&[Sync(scopes)])),
            fact("fact/layouts", layouts),
            queues,
            self.barrier_flags_fact(access),
            self.legacy_fact(BarrierSide { access, ..BarrierSide::ANY }.states()),
        ]
    }

    fn layout_facts(&self, layout: BarrierLayout) -> Vec<Fact> {
        let (accesses, mut facts) = (layout.accesses(), Vec::new());
        facts.push(fact("fact/opens", self.names(&[Access(accesses)])));
        if layout == BarrierLayout::Common {
            let more = layout.accesses_of(true) - accesses - Accesses::VIDEO;
            facts.push(fact("fact/simultaneous", self.say_list("accesses/also", vec![self.names(&[Access(more)])])));
        }
        facts.push(self.queues_fact(&|queue| layout.is_usable_on(queue)));
        facts.push(self.barrier_flags_fact(layout.purpose()));
        if layout.shared_form() == BarrierLayout::Common {
            facts.push(fact("fact/legacy", self.wording().value(States::COMMON)));
        } else if layout != BarrierLayout::Undefined {
            facts.push(self.legacy_fact(BarrierSide { access: accesses, ..BarrierSide::ANY }.states()));
        }
        facts
    }

    fn barrier_flags_fact(&self, access: Accesses) -> Fact {
        let mut forbidden = ResourceFlags::empty();
        forbidden.set(ResourceFlags::DENY_SHADER_RESOURCE, access.contains(Accesses::SHADER_RESOURCE));
        self.flags_fact(access.required_flags(), forbidden)
    }

    fn legacy_fact(&self, states: States) -> Fact {
        fact("fact/legacy", self.state_list(states))
    }
}
