//! `barrier-lab decode`

use super::{Outcome, Output};

#[derive(clap::Args)]
pub(super) struct Options {}

pub(super) fn run(_: &Options, _: &mut Output) -> Outcome {
    Err(std::io::ErrorKind::Unsupported.into())
}
