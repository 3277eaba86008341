//! The compression pictures, and the edits of the controls beside them.

use super::Document;
use crate::d3d12::Preserve;
use crate::figure::compression::{Sheet, targets};
use crate::finding::{ResourceId, StatementId, Subject};
use crate::fix::compression::{Cheapest, cheapest_safe_bits, switch_bit};
use crate::syntax::Edit;
use crate::wording::{Sentence, compression};

impl Document {
    /// The subresources that the pictures keep to.
    pub fn pictured(&self) -> Option<Subject> {
        self.selection.held.or(self.selection.subject)
    }

    /// `None` if the scenario has no target.
    pub fn sheet(&self) -> Option<Sheet> {
        Sheet::new(&self.analysis, self.step(), self.last_step(), self.pictured())
    }

    /// The resources that have pictures, each with its name, in the order of their declarations.
    pub fn targets(&self) -> Vec<(ResourceId, String)> {
        let named = |target| (target, self.scenario().resource_name(target));
        targets(&self.analysis).into_iter().map(named).collect()
    }

    pub fn tile_story(&self, sheet: &Sheet, tile: [u32; 2]) -> Sentence {
        compression::tile(&self.analysis, &sheet.snapshot, tile, sheet.understood)
    }

    pub fn switch_bit(&self, barrier: StatementId, bit: Preserve, is_on: bool) -> Vec<Edit> {
        switch_bit(&self.analysis, barrier, bit, is_on)
    }

    pub fn cheapest_bits(&self, resource: ResourceId) -> Cheapest {
        cheapest_safe_bits(&self.analysis, resource, self.limits)
    }
}
