//! Whether the value is valid, and why not.

use super::check::worst_severity;
use super::preserve::{Needs, metadata_of, suitable_target};
use super::{Composition, Field};
use crate::d3d12::{Choice, Constant, Family, GdsOperation, Preserve, States, Target, choices};
use crate::finding::rules::compression::UNREADABLE_COMPRESSION;
use crate::finding::rules::gds::READ_RACE;
use crate::finding::{Basis, Fault, Finding, Rule, Severity, Source, Value};
use crate::syntax::pasted::{LONGEST_VALUE, Misreading};
use crate::wording::{Sentence, Wording};

choices! {
    pub enum Standing {
        Valid = "valid",
        /// Legal, with a warning.
        Doubtful = "doubtful",
        Invalid = "invalid",
        Unreadable = "unreadable",
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Remark {
    pub severity: Severity,
    pub message: Sentence,
    pub help: Option<Sentence>,
    /// `None` for a remark about the text or the device rather than the value.
    pub rule: Option<(Rule, Basis, &'static Source)>,
    pub d3d12_ids: &'static [u16],
}

#[derive(Clone, Debug, PartialEq)]
pub struct Verdict {
    pub standing: Standing,
    /// A few words on a value that is legal, such as "read-only, stays compressed".
    pub summary: Option<Sentence>,
    pub remarks: Vec<Remark>,
}

impl Standing {
    pub(super) fn of(findings: &[Finding]) -> Self {
        match worst_severity(findings) {
            Some(Severity::Error) => Self::Invalid,
            Some(_) => Self::Doubtful,
            None => Self::Valid,
        }
    }
}

impl Remark {
    pub(super) fn new(finding: &Finding, message: Sentence, help: Option<Sentence>) -> Self {
        let rule = Some((finding.rule, finding.basis, finding.source));
        Self { severity: finding.severity, message, help, rule, d3d12_ids: finding.d3d12_ids }
    }

    /// A message that speaks of a line or a member that is not on the screen has other words under `group`.
    pub(super) fn reworded(finding: &Finding, words: Wording<'_>, group: &str) -> Self {
        let (rule, case) = finding.fault.case();
        let key = [group, rule.slug, "/", case].concat();
        match Some(key.trim_end_matches('/')).filter(|key| words.entry(key).is_some()) {
            Some(key) => Self::new(finding, words.about(finding, key), None),
            None => Self::new(finding, words.message(finding), words.help(finding)),
        }
    }
}

impl Composition {
    pub fn verdict(&self) -> Verdict {
        let about_text = |severity, message| Remark { severity, message, help: None, rule: None, d3d12_ids: &[] };
        if let Some(fault) = &self.reading.fault {
            let remarks = vec![about_text(Severity::Error, self.misreading(fault))];
            return Verdict { standing: Standing::Unreadable, summary: None, remarks };
        }
        let findings = self.findings();
        let standing = Standing::of(&findings);
        let mut remarks: Vec<Remark> = findings.iter().map(|finding| self.remark(finding)).collect();
        if standing != Standing::Invalid {
            remarks.extend(self.conditions());
        }
        let settings = self.deciding_settings();
        if !settings.is_empty() {
            let settings = settings.iter().map(|(field, value)| self.code_word(&[field.key(), "=", value].concat()));
            remarks.push(about_text(Severity::Advice, self.say_list("note/device", settings.collect())));
        }
        if let Some(stated) = self.reading.disagreeing {
            let message = self.say("note/disagreeing", &[("stated", format!("{stated:#X}").into())]);
            remarks.push(about_text(Severity::Advice, message));
        }
        if self.surface().is_none() && !self.state().preserve.is_empty() {
            remarks.push(about_text(Severity::Advice, self.say("note/which-surface", &[])));
        }
        Verdict { standing, summary: (standing != Standing::Invalid).then(|| self.summary()), remarks }
    }

    /// What a legal value needs to be safe: readers that understand what stays compressed, or an idle GPU.
    fn conditions(&self) -> impl Iterator<Item = Remark> {
        let Needs { texture_compatibility, cmask, undecoded } = Needs::of(self.state(), self.judged_surface());
        let values = [("states", undecoded.access.into()), ("bits", undecoded.preserve.into())];
        let is_early_read = self.family == Family::Gds && self.gds_value().operation() == Some(GdsOperation::ReadAtTop);
        let compression = (UNREADABLE_COMPRESSION, Basis::Assumed, UNREADABLE_COMPRESSION.source);
        let conditions = [
            (texture_compatibility, "safe/compatible", compression),
            (cmask, "safe/cmask", compression),
            (!undecoded.preserve.is_empty(), "safe/undecoded", compression),
            (is_early_read, "safe/idle", (READ_RACE, READ_RACE.basis, READ_RACE.source)),
        ];
        conditions.into_iter().filter(|(holds, ..)| *holds).map(move |(_, key, rule)| Remark {
            severity: Severity::Advice,
            message: self.say(key, &values),
            help: None,
            rule: Some(rule),
            d3d12_ids: &[],
        })
    }

    /// The enum, the target and the kind of resource, for where no control shows them.
    pub fn context(&self) -> Sentence {
        let key = ["context/", self.on.map_or("any", Choice::name)].concat();
        let target = Value::Phrase(if self.target == Target::Pc { "context/pc" } else { "context/xbox-one" });
        self.say(&key, &[("family", self.family.type_name().into()), ("target", target)])
    }

    pub(super) fn remark(&self, finding: &Finding) -> Remark {
        if self.family.is_enhanced() {
            return self.barrier_value_remark(finding);
        }
        let mut message = self.wording().message(finding);
        // A state breaks a rule of creation only through the flags that it needs.
        if self.family == Family::States && matches!(finding.fault, Fault::Creation(_) | Fault::Heap(_)) {
            let access = self.state().access;
            let asking: States = access.iter().filter(|bit| !bit.required_flags().is_empty()).collect();
            let values = [("asking", asking.into()), ("asked", access.required_flags().into())];
            message = self.say("note/asking", &values).then(message);
        }
        Remark::new(finding, message, self.wording().help(finding))
    }

    fn summary(&self) -> Sentence {
        let key = match self.family {
            Family::States => return self.state_summary(),
            Family::Flags => return self.resource_summary(),
            Family::Sync | Family::Access | Family::Layout => self.barrier_value_summary().into(),
            Family::HeapFlags => self.judged_heap().0.summary.into(),
            Family::Gds => ["summary/gds/", self.gds_value().operation().map_or("", Choice::name)].concat(),
        };
        self.say(&key, &[])
    }

    fn resource_summary(&self) -> Sentence {
        let resource = self.resource();
        let kind = if resource.is_buffer() { "summary/buffer" } else { "summary/texture" };
        let [dimension, format] =
            [Field::Dimension, Field::Format].map(|field| (field.key(), resource.get(field).into()));
        let key = if resource.is_across_adapters() { "summary/across" } else { kind };
        self.say(key, &[dimension, format, ("resource", Value::Phrase(kind))])
    }

    fn state_summary(&self) -> Sentence {
        let state = self.state();
        let access = match state.access {
            access if access.is_common() => "summary/common",
            access if access.is_read_only() => "summary/read",
            access if access.intersects(States::READ_WRITE) => "summary/read-write",
            _ => "summary/write",
        };
        let surface = self.judged_surface();
        let metadata = metadata_of(&suitable_target(state, surface));
        let (bits, kept) = (state.preserve & Preserve::meaningful_on(surface), metadata.kept(state));
        let key = if !kept.kept_by(bits).is_empty() {
            "summary/compressed"
        } else if !bits.is_empty() && kept != metadata.kept(state.access.into()) {
            "summary/expanded"
        } else {
            return self.say(access, &[]);
        };
        self.say(key, &[("access", Value::Phrase(access))])
    }

    fn misreading(&self, fault: &Misreading) -> Sentence {
        const LONGEST_QUOTE: usize = 80;
        let quoting = |key, typed: &str, family: Family| {
            let quote: String = typed.chars().take(LONGEST_QUOTE).flat_map(printable).collect();
            self.say(key, &[("typed", quote.into()), ("family", family.type_name().into())])
        };
        match fault {
            Misreading::Empty => self.say("unreadable/empty", &[]),
            Misreading::TooLong => self.say("unreadable/too-long", &[("most", Value::Bytes(LONGEST_VALUE as u64))]),
            Misreading::Unfinished => self.say("unreadable/unfinished", &[]),
            Misreading::Unexpected(typed) if typed == "||" => self.say("unreadable/logical-or", &[]),
            Misreading::Unexpected(typed) => quoting("unreadable/unexpected", typed, self.family),
            Misreading::TooLarge(typed) => quoting("unreadable/too-large", typed, self.family),
            Misreading::UnclearBase(typed) => quoting("unreadable/base", typed, self.family),
            Misreading::OtherFamily(typed, family) => quoting("unreadable/other-family", typed, *family),
            Misreading::OtherTarget(constant) => self.other_target(constant),
            Misreading::Unknown { typed, meant } => {
                let unknown = quoting("unknown-constant", typed, self.family);
                let question = meant.map(|meant| self.say("did-you-mean", &[("meant", meant.name.as_str().into())]));
                question.into_iter().fold(unknown, Sentence::then)
            }
        }
    }

    fn other_target(&self, constant: &Constant) -> Sentence {
        let key = if self.target == Target::Pc { "unreadable/only-xbox" } else { "unreadable/only-pc" };
        let absent = self.say(key, &[("typed", constant.name.as_str().into())]);
        let number = Self::new(self.family, self.target, self.locale).with_text(&constant.value.to_string());
        let here: Vec<Sentence> = number.constants().iter().map(|part| self.code_word(&part.name)).collect();
        if here.is_empty() || !number.is_readable() {
            return absent;
        }
        let values = [("number", format!("{:#X}", constant.value).into())];
        absent.then(self.wording().compound("unreadable/number-here", &values, &[("list", self.wording().list(here))]))
    }
}

/// Nothing that a terminal would obey.
fn printable(letter: char) -> Vec<char> {
    if letter.is_control() { letter.escape_default().collect() } else { vec![letter] }
}
