use super::{Paint, Shape};
use crate::d3d12::{Accesses, BarrierLayout, BarrierValue, Choice, State, choices};
use crate::finding::Severity;
use crate::simulate::Status;

choices! {
    /// What a colour means. It is the same everywhere, and never stands without a label.
    #[derive(Default)]
    pub enum Tone {
        #[default]
        Neutral = "tone-neutral",
        Accent = "tone-accent",
        Read = "tone-read",
        Write = "tone-write",
        Common = "tone-common",
        Xbox = "tone-xbox",
        Fault = "tone-fault",
        Warning = "tone-warning",
        Advice = "tone-advice",
    }
}

impl Tone {
    /// The class that sets `--tone-fill`, `--tone-border` and `--tone-text`.
    pub fn class(self) -> &'static str {
        self.name()
    }

    pub fn of_state(state: State) -> Self {
        if state.access.is_common() {
            if state.preserve.is_empty() { Self::Common } else { Self::Xbox }
        } else if state.access.is_read_only() {
            Self::Read
        } else {
            Self::Write
        }
    }

    pub fn of_value(value: BarrierValue) -> Self {
        use BarrierValue::*;
        match value.writes() {
            Some(true) => Self::Write,
            Some(false) => Self::Read,
            None if matches!(value, Sync(_) | Access(Accesses::NO_ACCESS) | Layout(BarrierLayout::Undefined)) => {
                Self::Neutral
            }
            None => Self::Common,
        }
    }

    pub fn of_status(status: &Status) -> Self {
        status.enhanced.map(Self::of_value).or(status.state.map(Self::of_state)).unwrap_or_default()
    }

    pub fn of_severity(severity: Severity) -> Self {
        match severity {
            Severity::Error => Self::Fault,
            Severity::Warning => Self::Warning,
            Severity::Advice => Self::Advice,
        }
    }

    pub(super) fn fill(self) -> Paint {
        Paint::Token(self.tokens()[0])
    }

    pub(super) fn border(self) -> Paint {
        Paint::Token(self.tokens()[1])
    }

    pub(super) fn text(self) -> Paint {
        Paint::Token(self.tokens()[2])
    }

    fn tokens(self) -> [&'static str; 3] {
        macro_rules! tokens {
            ($name:literal) => {
                [concat!($name, "-fill"), concat!($name, "-border"), concat!($name, "-text")]
            };
        }
        match self {
            Self::Neutral => ["sunken", "line-strong", "text-muted"],
            Self::Accent => ["accent-fill", "accent", "accent"],
            Self::Read => tokens!("read"),
            Self::Write => tokens!("write"),
            Self::Common => tokens!("common"),
            Self::Xbox => tokens!("xbox"),
            Self::Fault => tokens!("fault"),
            Self::Warning => tokens!("warning"),
            Self::Advice => tokens!("advice"),
        }
    }
}

impl Shape {
    pub(super) fn toned(self, tone: Tone) -> Self {
        self.fill(tone.fill()).stroke(tone.border())
    }
}
