//! Command allocators, and the lists that are begun with them.

use super::Exporter;
use super::creation::list_type;
use crate::d3d12::QueueKind;
use crate::finding::StatementId;
use crate::scenario::{AllocatorChoice, Command};

impl Exporter<'_> {
    fn allocator(&self, choice: AllocatorChoice) -> String {
        let count = self.scenario.allocators[choice.allocator].count;
        self.element(&self.names.allocators[choice.allocator], count, choice.instance)
    }

    pub(super) fn allocator_members(&mut self) {
        for (allocator, name) in self.scenario.allocators.iter().zip(&self.names.allocators) {
            let value = if allocator.count > 1 { format!("[{}] = {{}}", allocator.count) } else { " = nullptr".into() };
            self.code.line(&format!("ID3D12CommandAllocator* {name}{value};"));
        }
    }

    /// Each has the type of the first submission that can name it.
    pub(super) fn allocator_creation(&mut self) {
        let scenario = self.scenario;
        let mut uses = vec![Vec::new(); scenario.allocators.len()];
        for id in scenario.statement_ids().filter(|_| !scenario.allocators.is_empty()) {
            if let (Command::Execute { queue }, Some(choice)) = (scenario[id].command, scenario.allocator_of(id)) {
                let fixed = choice.instance.and_then(|instance| scenario.expressions.constant(instance));
                uses[choice.allocator].extend(scenario[queue].kind.map(|kind| (fixed, kind)));
            }
        }
        for ((allocator, name), uses) in scenario.allocators.iter().zip(self.names.allocators.clone()).zip(uses) {
            let usual = uses.first().map_or(QueueKind::Direct, |first| first.1);
            let create = |kind, member: &str| {
                format!("Check(device->CreateCommandAllocator({}, IID_PPV_ARGS(&{member})));", list_type(kind))
            };
            let count = i64::from(allocator.count);
            if count == 1 {
                self.code.line(&create(usual, &name));
            } else if uses.iter().all(|used| used.1 == usual) {
                self.code.line(&format!("for (int i = 0; i < {count}; ++i) {}", create(usual, &format!("{name}[i]"))));
            } else {
                for index in 0..count {
                    let first = uses.iter().find(|used| used.0.is_none_or(|fixed| fixed.rem_euclid(count) == index));
                    self.code.line(&create(first.map_or(usual, |first| first.1), &format!("{name}[{index}]")));
                }
            }
        }
    }

    pub(super) fn begin_list_call(&self, submission: StatementId, interface: &str) -> String {
        let kind = list_type(self.queue);
        match self.scenario.allocator_of(submission).map(|choice| self.allocator(choice)) {
            None if self.queue.is_video() => format!("BeginListAs<{interface}>({kind})"),
            None => format!("BeginList({kind})"),
            Some(allocator) => format!("BeginListAs<{interface}>({kind}, {allocator})"),
        }
    }

    pub(super) fn reset_allocator(&mut self, statement: StatementId) {
        let Some(choice) = self.scenario.allocator_of(statement) else { return };
        if choice.instance.is_none() && self.scenario.allocators[choice.allocator].count > 1 {
            let all = &self.names.allocators[choice.allocator];
            return self.code.line(&format!("for (auto* allocator : {all}) Check(allocator->Reset());"));
        }
        self.code.line(&format!("Check({}->Reset());", self.allocator(choice)));
    }
}
