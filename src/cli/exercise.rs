//! `barrier-lab check --exercise`

use super::input::Input;
use super::{Outcome, Output};

pub(super) fn run(_starter: &Input, _answers: &[Input], _: &mut Output) -> Outcome {
    Err(std::io::ErrorKind::Unsupported.into())
}
