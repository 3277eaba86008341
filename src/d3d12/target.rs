use super::choices;

choices! {
    #[derive(Default)]
    pub enum Target {
        #[default]
        Pc = "pc",
        XboxOne = "xbox-one",
    }
}

impl Target {
    pub fn other(self) -> Self {
        match self {
            Self::Pc => Self::XboxOne,
            Self::XboxOne => Self::Pc,
        }
    }
}

choices! {
    #[derive(Default)]
    pub enum Console {
        #[default]
        One = "one",
        OneX = "one-x",
    }
}

choices! {
    /// Ordered by ability: each kind can record all the commands of the kinds after it.
    pub enum QueueKind {
        Direct = "direct",
        Compute = "compute",
        Copy = "copy",
    }
}

impl QueueKind {
    pub fn can_run_commands_of(self, least: Self) -> bool {
        self <= least
    }
}
