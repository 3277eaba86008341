//! Fixes for the GDS rules.

use super::Proposal;

pub(super) fn offer(_: &mut Proposal<'_>) {}
