use super::Value;
use crate::d3d12::{QueueKind, choices};

choices! {
    /// The name is the key of its wording.
    pub enum Limit {
        Text = "limit/text",
        Steps = "limit/steps",
        Resources = "limit/resources",
        Queues = "limit/queues",
        Nesting = "limit/nesting",
        GdsEvents = "limit/gds-events",
        ValueRanges = "limit/value-ranges",
        Rectangles = "limit/rectangles",
        Findings = "limit/findings",
        Work = "limit/work",
    }
}

/// How much one analysis may take on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    pub text_bytes: usize,
    pub steps: usize,
    pub resources: usize,
    pub gds_events: usize,
    pub findings: usize,
    /// Advice repeats itself, and must not bury the faults.
    pub advice_per_rule: usize,
    /// One unit is roughly one run of subresources visited. This catches what the other limits miss.
    pub work: usize,
}

// A set of timelines is a `u32`.
const _: () = assert!(Limits::TIMELINES <= u32::BITS as usize);

impl Limits {
    /// Besides `direct`, `compute` and `copy`.
    pub const DECLARED_QUEUES: usize = 16;
    /// The declared queues, the built-in ones, and the CPU.
    pub const TIMELINES: usize = Self::DECLARED_QUEUES + QueueKind::BUILT_IN.len() + 1;
    pub const NESTING: usize = 8;
    pub const VALUE_RANGES: usize = 256;
    pub const RECTANGLES: usize = 4096;

    pub const BROWSER: Self = Self {
        text_bytes: 8 << 20,
        steps: 250_000,
        resources: 16_384,
        gds_events: 4096,
        findings: 500,
        advice_per_rule: 50,
        work: 20_000_000,
    };

    pub const COMMAND_LINE: Self = Self {
        text_bytes: 256 << 20,
        steps: 10_000_000,
        resources: 1_000_000,
        gds_events: 16_384,
        findings: 10_000,
        advice_per_rule: 50,
        work: 120_000_000,
    };

    pub fn of(&self, limit: Limit) -> Value {
        let most = match limit {
            Limit::Text => return Value::Bytes(self.text_bytes as u64),
            Limit::Steps => self.steps,
            Limit::Resources => self.resources,
            Limit::Queues => Self::DECLARED_QUEUES,
            Limit::Nesting => Self::NESTING,
            Limit::GdsEvents => self.gds_events,
            Limit::ValueRanges => Self::VALUE_RANGES,
            Limit::Rectangles => Self::RECTANGLES,
            Limit::Findings => self.findings,
            Limit::Work => self.work,
        };
        Value::Number(most as u64)
    }
}
