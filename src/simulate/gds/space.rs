//! GDS, buffers and host memory are all words that commands store to and look at.

use crate::d3d12::GDS_WORDS;
use crate::finding::{HostId, ResourceId, Value};
use crate::scenario::{Scenario, ValueSet};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Space {
    Gds,
    Host(HostId),
    Buffer(ResourceId),
}

/// How a look reaches its words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Path {
    /// A read of GDS itself.
    Sample,
    /// The command processor, which goes straight to memory.
    Processor,
    /// Shaders and copies, which go through L2.
    Cache,
    Cpu,
}

impl Space {
    /// In words.
    pub fn length(self, scenario: &Scenario) -> u32 {
        match self {
            Self::Gds => GDS_WORDS,
            Self::Host(host) => scenario[host].values.len() as u32,
            Self::Buffer(buffer) if scenario[buffer].is_described() && scenario[buffer].description.is_buffer() => {
                u32::try_from(scenario[buffer].description.size[0] / 4).unwrap_or(u32::MAX)
            }
            Self::Buffer(_) => u32::MAX,
        }
    }

    /// As an argument of a message.
    pub fn value(self) -> Value {
        match self {
            Self::Gds => "gds".into(),
            Self::Host(host) => host.into(),
            Self::Buffer(buffer) => buffer.into(),
        }
    }

    /// What a word holds before anything is stored to it, and for how many words that stays the same.
    pub(super) fn initial(self, scenario: &Scenario, word: u32) -> (ValueSet, u32) {
        match self {
            Self::Gds => (ValueSet::UNDEFINED, u32::MAX),
            Self::Host(host) => listed(&scenario[host].values, word),
            Self::Buffer(_) => (ValueSet::single(0), u32::MAX),
        }
    }
}

pub(super) fn listed(values: &[u32], word: u32) -> (ValueSet, u32) {
    values.get(word as usize).map_or((ValueSet::UNKNOWN, u32::MAX), |&value| (ValueSet::single(value), 1))
}
