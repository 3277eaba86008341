//! A small scenario that puts the barrier to work.

use super::fill::Needs;
use super::{ComposedBarrier, NAME, QueuedUse, STRUCTURE_FLAGS, UseKind, layout_for};
use crate::d3d12::{
    Accesses, BarrierLayout, BarrierSide, BarrierType, BarrierValue, Choice, EnhancedBarrier, QueueKind, ResourceFlags,
    Side, SyncScopes,
};
use crate::finding::{Limits, Severity};
use crate::simulate::check;
use crate::syntax::{Key, Keyword, NewStatement, make, print};

type Uses = [Option<QueuedUse>; 2];

impl ComposedBarrier {
    /// The two uses that it is filled from, with what they need. Any other barrier has a scenario with an error or a
    /// warning exactly when its verdict has one.
    pub fn scenario(&self) -> String {
        let body = if self.is_filled() { self.between(self.uses.map(Some), self.needs()) } else { self.example() };
        print::text(&[make::comment(self.words().text("example/barrier"))]) + &body
    }

    /// With a use on each side that has one.
    pub(in crate::compose) fn example(&self) -> String {
        let needs = Needs { barrier: true, fence: false };
        let [first, second] = self.values.sides.map(|side| self.use_within(side));
        let agrees = |text: &String| {
            let mut faults = check(text.as_str(), Limits::BROWSER).report.findings;
            faults.retain(|finding| finding.severity != Severity::Advice);
            faults.iter().map(|fault| fault.rule).eq(self.finding().map(|own| own.rule))
        };
        let mut richer =
            [[first, second], [None, second], [first, None]].into_iter().map(|uses| self.between(uses, needs));
        richer.find(agrees).unwrap_or_else(|| self.between([None; 2], needs))
    }

    fn use_within(&self, side: BarrierSide) -> Option<QueuedUse> {
        let access = match side.layout {
            Some(layout) if side.access == Accesses::COMMON => layout.accesses(),
            _ => side.access.expanded(),
        };
        let is_within = |kind: &UseKind| {
            let is_unsuited = if self.is_texture() { kind.needs_buffer() } else { kind.needs_texture() };
            let is_ordered = side.sync == SyncScopes::SPLIT || side.sync.expanded().intersects(kind.side().sync);
            !is_unsuited && is_ordered && access.contains(kind.side().access) && kind.queues().contains(&self.queue)
        };
        UseKind::ALL.iter().copied().find(is_within).map(|kind| QueuedUse { kind, queue: self.queue })
    }

    pub(super) fn statement(&self, values: &EnhancedBarrier) -> NewStatement {
        make::enhanced(if values.kind == BarrierType::Global { "" } else { NAME }, values, &BarrierValue::spell)
    }

    /// The barrier, and the other half if it is one of a split.
    fn halves(&self) -> Vec<EnhancedBarrier> {
        let other_half = |split: Side, whole: Side| {
            let side = BarrierSide { sync: SyncScopes::NONE, ..self.values.sides[whole as usize] }.paired(self.queue);
            self.values.with(split, BarrierValue::Sync(SyncScopes::SPLIT)).with_side(whole, side)
        };
        match self.values.sides.map(|side| side.sync == SyncScopes::SPLIT) {
            [false, true] => vec![self.values, other_half(Side::Before, Side::After)],
            [true, false] => vec![other_half(Side::After, Side::Before), self.values],
            _ => vec![self.values],
        }
    }

    fn between(&self, uses: Uses, needs: Needs) -> String {
        let others = other_ends(uses);
        let command =
            |index: usize| uses[index].map(|used| (used.queue, used.kind.statement(others[index].as_deref())));
        let mut commands = Vec::new();
        if let [Some(first), Some(QueuedUse { kind: UseKind::Present, .. })] = uses
            && let Some(layout) = self.values.sides[0].layout.filter(|&layout| layout != BarrierLayout::Common)
        {
            let sides = [BarrierSide::NOTHING.in_layout(BarrierLayout::Common), first.kind.side().in_layout(layout)];
            commands.push((first.queue, self.statement(&EnhancedBarrier { sides, ..self.values })));
        }
        commands.extend(command(0));
        if needs.barrier {
            commands.extend(self.halves().iter().map(|half| (self.queue, self.statement(half))));
        }
        commands.extend(command(1));

        let mut statements = self.declarations(uses);
        if !statements.is_empty() {
            statements.push(NewStatement::default());
        }
        let is_present = |command: &(QueueKind, NewStatement)| command.1.keyword == Some(Keyword::Present);
        let mut last_queue = None;
        for run in commands.chunk_by(|one, next| one.0 == next.0 && is_present(one) == is_present(next)) {
            let (queue, body) = (run[0].0, run.iter().map(|command| command.1.clone()));
            if let Some(last) = last_queue.replace(queue).filter(|&last| last != queue && needs.fence) {
                statements.push(make::statement(Keyword::Signal, &[queue_name(last), "ready", "1"]));
                statements.push(make::statement(Keyword::Wait, &[queue_name(queue), "ready", "1"]));
            }
            if is_present(&run[0]) {
                statements.extend(body);
            } else {
                statements.push(make::execute(queue_name(queue), body.collect()));
            }
        }
        print::text(&statements)
    }

    fn declarations(&self, uses: Uses) -> Vec<NewStatement> {
        let kinds: Vec<UseKind> = uses.iter().flatten().map(|used| used.kind).collect();
        let mut flags = kinds.iter().fold(self.flags(), |flags, kind| flags | kind.side().access.required_flags());
        if flags.contains(ResourceFlags::RAYTRACING_ACCELERATION_STRUCTURE) {
            flags |= STRUCTURE_FLAGS;
        }
        let (format, target) = match flags.contains(ResourceFlags::ALLOW_DEPTH_STENCIL) {
            true => ("R32_TYPELESS", ResourceFlags::ALLOW_DEPTH_STENCIL),
            false if kinds.contains(&UseKind::ShadingRate) => ("R8_UINT", ResourceFlags::ALLOW_RENDER_TARGET),
            false => ("", ResourceFlags::ALLOW_RENDER_TARGET),
        };
        let declare = |name: &str, flags: ResourceFlags, is_multisampled: bool, layout: BarrierLayout| {
            let declaration = self.declaration(name, if is_multisampled { flags | target } else { flags });
            if !self.is_texture() {
                return declaration.key(Key::InitialLayout, BarrierLayout::Undefined.name());
            }
            let declaration =
                declaration.key(Key::Format, format).key(Key::Samples, if is_multisampled { "4" } else { "" });
            declaration.key(Key::InitialLayout, layout.name())
        };
        let is_multisampled = kinds.contains(&UseKind::ResolveSource);
        let mut declarations = Vec::new();
        if self.queue.is_video() {
            declarations.push(make::statement(Keyword::Queue, &[queue_name(self.queue), self.queue.name()]));
        }
        if kinds.contains(&UseKind::Present) {
            declarations.push(make::statement(Keyword::Swapchain, &[NAME]));
        } else if self.values.kind != BarrierType::Global || !kinds.is_empty() {
            declarations.push(declare(NAME, flags, is_multisampled, self.first_layout(uses)));
        }
        for (used, name) in uses.into_iter().zip(other_ends(uses)).filter_map(|(used, name)| used.zip(name)) {
            let (is_multisampled, access) = match used.kind {
                UseKind::ResolveDest => (true, Accesses::RESOLVE_SOURCE),
                UseKind::ResolveSource => (false, Accesses::RESOLVE_DEST),
                kind => (is_multisampled, Accesses::COPY - kind.side().access),
            };
            let layout = layout_for(access, used.queue).form_for(used.queue);
            declarations.push(declare(&name, ResourceFlags::empty(), is_multisampled, layout));
        }
        declarations
    }

    /// A barrier that leaves the layout alone finds the one that its uses need.
    fn first_layout(&self, uses: Uses) -> BarrierLayout {
        let accesses = uses.iter().flatten().map(|used| used.kind.side().access).collect();
        match self.values.layouts() {
            Some([before, _]) => before,
            None if self.is_simultaneous => BarrierLayout::Common,
            None => layout_for(accesses, self.queue),
        }
    }
}

/// Each copy or resolve has one of its own, so that only the subject needs a barrier.
fn other_ends(uses: Uses) -> [Option<String>; 2] {
    let [first, second] = uses.map(|used| used?.kind.other_end());
    [first.map(String::from), second.map(|name| [name, if first == second { "_2" } else { "" }].concat())]
}

fn queue_name(queue: QueueKind) -> &'static str {
    if queue.is_video() { "video" } else { queue.name() }
}
