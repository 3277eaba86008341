use super::{Expr, ValueSet};
use crate::d3d12::{BarrierLayout, BarrierValue, Choice, Encodings, Passes, State, Verdict};
use crate::finding::{HostId, Value};
use crate::syntax::{Key, Span};

/// An `expect` line. Its subject is the statement's operand, unless it is host memory.
#[derive(Clone, Debug)]
pub struct Expectation {
    pub host: Option<HostId>,
    pub word: Option<Expr>,
    pub claims: Vec<Claim>,
}

#[derive(Clone, Debug)]
pub struct Claim {
    pub key: Key,
    /// The value, without its key.
    pub span: Span,
    /// `None` for `?`, which asks the reader to predict.
    pub expected: Option<Expected>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Expected {
    State(State),
    Layout(BarrierLayout),
    Encodings(Encodings),
    Passes(Passes),
    Tiles(u64),
    Values(ValueSet),
    Verdict(Verdict),
}

impl Expected {
    /// As an argument of a message.
    pub fn value(&self) -> Value {
        match self {
            Self::State(state) => Value::State(*state),
            Self::Layout(layout) => BarrierValue::Layout(*layout).into(),
            Self::Encodings(encodings) => (*encodings).into(),
            Self::Passes(passes) => (*passes).into(),
            Self::Tiles(count) => Value::Number(*count),
            Self::Values(values) => values.to_string().into(),
            Self::Verdict(verdict) => verdict.name().into(),
        }
    }
}
