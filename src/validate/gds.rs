//! Checks of the `gds` model that need no history.

use crate::finding::Reporter;
use crate::scenario::Scenario;

pub(super) fn check(_scenario: &Scenario, _reporter: &mut Reporter) {}
