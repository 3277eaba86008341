use super::Icon;

/// What a colour means. It is the same everywhere, and never stands without a label.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tone {
    #[default]
    Neutral,
    Accent,
    Read,
    Write,
    Common,
    Xbox,
    Fault,
    Warning,
    Advice,
}

impl Tone {
    /// The class that sets `--tone-fill`, `--tone-border` and `--tone-text`.
    pub fn class(self) -> &'static str {
        match self {
            Self::Neutral => "tone-neutral",
            Self::Accent => "tone-accent",
            Self::Read => "tone-read",
            Self::Write => "tone-write",
            Self::Common => "tone-common",
            Self::Xbox => "tone-xbox",
            Self::Fault => "tone-fault",
            Self::Warning => "tone-warning",
            Self::Advice => "tone-advice",
        }
    }

    /// The shape that tells the severities apart without colour.
    pub fn icon(self) -> Icon {
        match self {
            Self::Fault => Icon::Error,
            Self::Warning => Icon::Warning,
            Self::Advice => Icon::Advice,
            Self::Neutral | Self::Accent | Self::Read | Self::Write | Self::Common | Self::Xbox => Icon::Info,
        }
    }
}
