//! Fixes for the compression rules.

use super::Proposal;

pub(super) fn offer(_: &mut Proposal<'_>) {}
