//! Layouts that serve more queues, or more kinds of read, than a texture has.

use crate::d3d12::{Accesses, BarrierLayout, BarrierValue, Choice, EnhancedBarrier, HeapFlags, QueueKind, Side};
use crate::finding::rules::ExcessFault::{OneKindOfRead, OneQueueType};
use crate::finding::{Finding, Focus, OperandId};
use crate::scenario::{Declaration, Scenario};
use crate::schedule::{Step, Use};
use crate::simulate::context::Context;
use crate::syntax::Key;

/// What one texture does in one layout.
#[derive(Clone, Copy)]
struct Stay {
    layout: BarrierLayout,
    /// Of its uses, and those together with what its barriers name.
    used: Accesses,
    named: Accesses,
    /// The first barrier that enters it.
    entry: Option<OperandId>,
}

#[derive(Clone, Default)]
struct Texture {
    /// A bit for each kind of queue that names it.
    queues: u8,
    needs_common: bool,
    stays: Vec<Stay>,
}

/// By declaration.
pub(super) struct Layouts(Vec<Texture>);

impl Texture {
    fn stay(&mut self, layout: BarrierLayout) -> &mut Stay {
        let index = self.stays.iter().position(|stay| stay.layout == layout).unwrap_or_else(|| {
            self.stays.push(Stay { layout, used: Accesses::empty(), named: Accesses::empty(), entry: None });
            self.stays.len() - 1
        });
        &mut self.stays[index]
    }

    fn queues(&self) -> impl Iterator<Item = QueueKind> {
        QueueKind::ALL.iter().copied().filter(|&queue| self.queues & 1 << queue as u8 != 0)
    }

    fn advice(&self, stay: &Stay) -> Option<Finding> {
        if stay.used.is_empty() || (stay.layout == BarrierLayout::Common && self.needs_common) {
            return None;
        }
        let only_queue = self.queues().next().filter(|_| self.queues.is_power_of_two());
        let is_generic = !stay.layout.accesses().writes() && stay.layout.purpose().is_empty();
        let suits = |layout: BarrierLayout| self.queues().all(|queue| layout.is_usable_on(queue));
        let for_one_read =
            BarrierLayout::narrowest(stay.named, &suits).filter(|it| is_generic && it.purpose() == stay.named);
        let shared = match stay.layout {
            BarrierLayout::DirectAndComputeRead if only_queue == Some(QueueKind::Direct) => BarrierLayout::DirectRead,
            other => for_one_read.unwrap_or(other),
        };
        let enough = only_queue.map_or(shared, |queue| for_one_read.unwrap_or(shared).form_for(queue));
        let [layout, enough] = [stay.layout, enough].map(BarrierValue::Layout);
        (layout != enough).then_some(())?;
        Some(Finding::new(match for_one_read {
            Some(_) => OneKindOfRead { layout, enough },
            None => OneQueueType { layout, enough, kind: only_queue? },
        }))
    }
}

impl Layouts {
    pub fn new(scenario: &Scenario) -> Self {
        Self(vec![Texture::default(); scenario.declarations.len()])
    }

    fn of(&mut self, scenario: &Scenario, used: &Use) -> &mut Texture {
        &mut self.0[scenario[used.operand].declaration.index()]
    }

    pub fn needs_common(&mut self, scenario: &Scenario, used: &Use) {
        self.of(scenario, used).needs_common = true;
    }

    pub fn used(
        &mut self,
        scenario: &Scenario,
        used: &Use,
        queue: QueueKind,
        access: Accesses,
        layout: Option<BarrierLayout>,
    ) {
        let Some(layout) = layout else { return };
        let texture = self.of(scenario, used);
        texture.queues |= 1 << queue as u8;
        let stay = texture.stay(layout);
        (stay.used, stay.named) = (stay.used | access, stay.named | access);
    }

    pub fn barrier(&mut self, scenario: &Scenario, step: &Step<'_>, used: &Use, barrier: Option<EnhancedBarrier>) {
        let Some((barrier, layouts)) = barrier.and_then(|barrier| Some((barrier, barrier.layouts()?))) else { return };
        let texture = self.of(scenario, used);
        texture.queues |= step.queue.map_or(0, |queue| 1 << queue as u8);
        for (side, layout) in barrier.sides.into_iter().zip(layouts) {
            texture.stay(layout).named |= side.access - Accesses::NO_ACCESS;
        }
        texture.stay(layouts[1]).entry.get_or_insert(used.operand);
    }

    /// Once for each texture.
    pub fn report(&self, context: &mut Context<'_>) {
        let scenario = context.scenario;
        for (declaration, texture) in scenario.declarations.iter().zip(&self.0) {
            let placed = |stay: &Stay| {
                let finding = texture.advice(stay)?.about(declaration.name);
                Some(match stay.entry {
                    _ if declaration.initial_layout == Some(stay.layout) => {
                        finding.on(declaration.span).focus(Focus::Option(Key::InitialLayout))
                    }
                    entry => {
                        let focus = Focus::of(Side::After, BarrierValue::Layout(stay.layout));
                        finding.on(scenario[scenario.statement_of(entry?)].span).focus(focus)
                    }
                })
            };
            let finding = texture.stays.iter().find_map(placed).filter(|_| declaration.has_own_layouts(scenario));
            if let Some(finding) = finding.filter(|finding| context.reporter.wants(finding.rule)) {
                context.reporter.report(finding);
            }
        }
    }
}

impl Declaration {
    /// Whether the scenario shows every queue that can see the texture's layouts.
    pub fn has_own_layouts(&self, scenario: &Scenario) -> bool {
        self.is_described() && !self.description.is_loose() && !scenario.heap_of(self).flags.contains(HeapFlags::SHARED)
    }
}
