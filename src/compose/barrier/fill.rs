//! The narrowest barrier between two uses, and what else they need.

use super::{ComposedBarrier, QueuedUse, UseKind, layout_for};
use crate::d3d12::{Accesses, BarrierLayout, BarrierSide, BarrierType, Choice, EnhancedBarrier, Side};
use crate::finding::{Limits, Severity};
use crate::simulate::check;
use crate::wording::{Sentence, Wording};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Needs {
    pub barrier: bool,
    pub fence: bool,
}

impl ComposedBarrier {
    pub fn with_use(mut self, side: Side, used: QueuedUse) -> Self {
        self.uses[side as usize] = used;
        self.filled()
    }

    pub fn is_filled(&self) -> bool {
        *self == self.filled()
    }

    /// The type stays, unless a use calls for another.
    pub fn filled(self) -> Self {
        let [first, second] = self.uses;
        let kinds = [first.kind, second.kind];
        let kind = if kinds.iter().any(|kind| kind.needs_texture()) {
            BarrierType::Texture
        } else if self.is_texture() && kinds.iter().any(|kind| kind.needs_buffer()) {
            BarrierType::Buffer
        } else {
            self.values.kind
        };
        let in_common = BarrierLayout::Common.accesses_of(true);
        let is_simultaneous = self.is_simultaneous
            && kind == BarrierType::Texture
            && kinds.iter().all(|kind| in_common.contains(kind.side().access))
            // A multisampled texture cannot have the flag.
            && !kinds.contains(&UseKind::ResolveSource);
        let layout_of = |used: QueuedUse| match kind {
            BarrierType::Texture if is_simultaneous => Some(BarrierLayout::Common),
            BarrierType::Texture => Some(layout_for(used.kind.side().access, used.queue)),
            BarrierType::Buffer | BarrierType::Global => None,
        };
        let mut layouts = self.uses.map(layout_of);
        // A depth test that only reads is in order after one that writes, in the same layout.
        if kinds == [UseKind::DepthWrite, UseKind::DepthRead] {
            layouts[1] = layouts[0];
        }
        let can_change = |used: QueuedUse| layouts.iter().flatten().all(|layout| layout.is_changeable_on(used.queue));
        let has_list = first.kind != UseKind::Present;
        let queue = if can_change(first) && (has_list || !can_change(second)) { first.queue } else { second.queue };
        // A fence has dealt with the use on the other queue.
        let sides = [0, 1].map(|index| {
            let used = self.uses[index];
            let side = if used.queue == queue { used.kind.side() } else { BarrierSide::NOTHING };
            BarrierSide { layout: layouts[index], ..side }.paired(queue)
        });
        Self { values: EnhancedBarrier { kind, sides, discards: false }, queue, is_simultaneous, ..self }
    }

    /// Of a barrier that is filled from its uses.
    pub fn needs(&self) -> Needs {
        let [first, second] = self.uses.map(|used| used.kind.side().access);
        let changes_layout = self.values.changes_layout();
        if self.uses[0].queue != self.uses[1].queue {
            return Needs { barrier: changes_layout, fence: changes_layout || (first | second).writes() };
        }
        // A present comes between two submissions, which orders everything.
        let is_in_order = (first | second).contains(Accesses::NO_ACCESS) || first.keeps_order_with(second);
        Needs { barrier: changes_layout || !is_in_order, fence: false }
    }

    /// What stands between the two uses, in words. It is an error if no barrier helps, and advice if the barrier is
    /// not the whole answer.
    pub fn outcome(&self) -> (Option<Severity>, Sentence) {
        let words = self.words();
        if !self.is_filled() {
            return (None, words.sentence("between/edited", &[]));
        }
        if self.uses.iter().any(|used| used.kind.needs_buffer()) && self.is_texture() {
            return (Some(Severity::Error), words.sentence("between/kinds", &[]));
        }
        let checked = check(self.scenario(), Limits::BROWSER);
        if let Some(finding) = checked.report.diagnostics().find(|finding| finding.is_error()) {
            let message = Wording::new(&checked.scenario).message(finding);
            return (Some(Severity::Error), words.compound("between/refused", &[], &[("message", message)]));
        }
        let [first, second] = self.uses.map(|used| used.kind.side().access);
        let is_across = self.uses[0].queue != self.uses[1].queue;
        let key = match self.needs() {
            Needs { barrier: true, fence: false } => "between/barrier",
            Needs { barrier: true, fence: true } if self.queue == self.uses[0].queue => "between/barrier-then-fence",
            Needs { barrier: true, fence: true } => "between/fence-then-barrier",
            Needs { barrier: false, fence: true } => "between/fence",
            Needs { barrier: false, .. } if (first | second).contains(Accesses::NO_ACCESS) => "between/present",
            Needs { barrier: false, .. } if (first | second).writes() => "between/in-order",
            Needs { barrier: false, .. } => "between/reads",
        };
        let queue = words.sentence(&["queue-name/", self.queue.name()].concat(), &[]);
        let mut outcome = words.compound(key, &[], &[("queue", queue)]);
        let suits = |layout: BarrierLayout| self.uses.iter().all(|used| layout.is_usable_on(used.queue));
        if self.values.changes_layout()
            && (is_across || first.keeps_order_with(second))
            && let Some(layout) = BarrierLayout::narrowest(first | second, &suits)
        {
            outcome = outcome.then(words.sentence("between/shared-layout", &[("layout", layout.name().into())]));
        }
        if let Some([_, after]) = self.values.layouts()
            && key == "between/barrier"
            && after != BarrierLayout::Common
            && after.form_for(self.queue) != after
            && !first.keeps_order_with(second)
        {
            let own = after.form_for(self.queue).name();
            outcome = outcome.then(words.sentence("between/own-layout", &[("layout", own.into())]));
        }
        ((key != "between/barrier").then_some(Severity::Advice), outcome)
    }
}
