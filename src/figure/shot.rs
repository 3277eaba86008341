//! What the reader has chosen to see of a scenario.

use super::gds::Staging;
use super::timeline::{Framing, Options};
use crate::finding::Subject;

#[derive(Clone, Debug)]
pub struct Shot {
    pub step: u32,
    /// Later steps are hidden until a prediction is answered.
    pub last_step: u32,
    pub selected: Option<Subject>,
    pub lanes: Options,
    pub framing: Framing,
    pub staging: Staging,
}

impl Shot {
    /// A step as it is first shown.
    pub fn at(step: u32) -> Self {
        let (lanes, framing, staging) = Default::default();
        Self { step, last_step: u32::MAX, selected: None, lanes, framing, staging }
    }
}
