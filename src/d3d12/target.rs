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
    pub enum QueueKind {
        Direct = "direct",
        Compute = "compute",
        Copy = "copy",
    }
}
