use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::Deref;

use crate::d3d12::choices;

choices! {
    /// Worst first.
    pub enum Severity {
        Error = "error",
        Warning = "warning",
        Advice = "advice",
    }
}

choices! {
    pub enum Basis {
        /// Its owner says so.
        Documented = "documented",
        /// A public test, report, driver or sample shows it.
        Observed = "observed",
        /// Our reading, or our choice.
        Assumed = "assumed",
    }
}

choices! {
    /// A family of rules. Each has its own file in the registry, the catalogue and the explanations.
    pub enum Topic {
        Language = "language",
        Creation = "creation",
        Heaps = "heaps",
        States = "states",
        Ordering = "ordering",
        Commands = "commands",
        Video = "video",
        Waste = "waste",
        BarrierValues = "barrier-values",
        Hazards = "hazards",
        EnhancedWaste = "enhanced-waste",
        Compression = "compression",
        Gds = "gds",
    }
}

#[derive(Debug, PartialEq, Eq)]
pub struct Source {
    /// Empty where no page lies behind the rule.
    pub title: &'static str,
    /// The address in two parts, so that the common start is stored once. `None` where it is not known.
    pub(super) address: Option<(&'static str, &'static str)>,
}

impl Source {
    pub fn is_page(&self) -> bool {
        !self.title.is_empty()
    }

    pub fn url(&self) -> Option<String> {
        self.address.map(|(site, page)| [site, page].concat())
    }
}

#[derive(Debug)]
pub struct Definition {
    pub slug: &'static str,
    pub topic: Topic,
    /// A finding may be milder where the fault depends on the device.
    pub severity: Severity,
    pub basis: Basis,
    pub source: &'static Source,
    /// Every `D3D12_MESSAGE_ID` under which the debug layer reports it. A finding lists at most three.
    pub d3d12_ids: &'static [u16],
}

pub(super) const fn kebab_case<const LENGTH: usize>(prefix: &str, name: &str) -> [u8; LENGTH] {
    let (mut slug, mut at) = ([0; LENGTH], 0);
    while at < LENGTH {
        let letter = if at < prefix.len() { prefix.as_bytes()[at] } else { name.as_bytes()[at - prefix.len()] };
        slug[at] = if letter == b'_' { b'-' } else { letter.to_ascii_lowercase() };
        at += 1;
    }
    slug
}

#[derive(Clone, Copy)]
pub struct Rule(pub(super) &'static Definition);

impl Rule {
    pub fn slug(self) -> &'static str {
        self.0.slug
    }
}

impl Deref for Rule {
    type Target = Definition;

    fn deref(&self) -> &Definition {
        self.0
    }
}

impl PartialEq for Rule {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.0, other.0)
    }
}

impl Eq for Rule {}

impl Hash for Rule {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        std::ptr::hash(self.0, hasher);
    }
}

impl fmt::Debug for Rule {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.slug)
    }
}

/// How grave a fault is, and on whose word. A case may differ from its rule in any of these.
#[derive(Clone, Copy)]
pub(super) struct Rating {
    pub severity: Severity,
    pub basis: Basis,
    pub source: &'static Source,
    pub ids: &'static [u16],
}

/// What a catalogue has to word for one variant.
#[derive(Debug)]
pub struct Signature {
    pub rule: Rule,
    pub case: &'static str,
    pub arguments: Vec<&'static str>,
}
