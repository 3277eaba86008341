//! Walks the statements: submissions, loops, passes and batches.

use super::Exporter;
use super::creation::list_type;
use super::names::identifier;
use super::operands::{Number, Variable};
use crate::d3d12::{Api, Choice, QueueKind, Usage};
use crate::finding::{QueueId, StatementId};
use crate::scenario::Command;

const TARGETS: [Usage; 3] = [Usage::RenderTarget, Usage::DepthWrite, Usage::DepthRead];

impl Exporter<'_> {
    fn command_at(&self, index: usize) -> Option<Command> {
        self.scenario.statements.get(index).map(|statement| statement.command)
    }

    /// The index of the `End` of the block that opens here.
    fn end_of(&self, opener: usize) -> usize {
        let closes = |&index: &usize| self.command_at(index) == Some(Command::End { opener: StatementId::new(opener) });
        (opener..self.scenario.statements.len()).find(closes).unwrap_or(self.scenario.statements.len())
    }

    /// From `index` to the end of its block.
    pub(super) fn statements(&mut self, mut index: usize) {
        while let Some(command) = self.command_at(index).filter(|command| !matches!(command, Command::End { .. })) {
            let statement = StatementId::new(index);
            match command {
                Command::Execute { queue } => self.submission(index, queue),
                Command::Repeat { frames } => {
                    self.repetition(index, "frame".into(), Number::Known(1), self.number(frames), false)
                }
                Command::For { first, last } => {
                    let name = self.scenario[statement]
                        .span
                        .of(&self.scenario.text)
                        .split_whitespace()
                        .nth(1)
                        .map(identifier)
                        .unwrap_or_default();
                    // One letter is no keyword, macro or variable of ours.
                    let name = if name.len() == 1 && name != "i" {
                        name
                    } else {
                        format!(
                            "{}_{}",
                            Some(name).filter(|name| !name.is_empty()).unwrap_or("turn".into()),
                            self.loops.len()
                        )
                    };
                    let is_taken = self.loops.iter().any(|variable| variable.name == name);
                    let name = if is_taken { format!("{name}_{}", self.loops.len()) } else { name };
                    self.repetition(index, name, self.number(first), self.number(last), true);
                }
                Command::Pass { name } => {
                    self.code.blank();
                    self.code.comment(name.of(&self.scenario.text));
                    self.statements(index + 1);
                }
                Command::Batch => {
                    let members = index + 1..self.end_of(index);
                    if members.clone().all(|member| self.command_at(member).is_some_and(|command| command.is_barrier()))
                    {
                        self.barriers(members.map(StatementId::new).collect());
                    } else {
                        self.statements(index + 1);
                    }
                }
                Command::List => {
                    self.code.line("Check(list->Close());");
                    self.code.line("lists.push_back(list);");
                    self.code.line(&format!("list = BeginList({});", list_type(self.queue)));
                }
                _ if command.is_barrier() => self.barriers(vec![statement]),
                _ => self.command(statement),
            }
            index = if command.opens_block() { self.end_of(index) } else { index } + 1;
        }
    }

    fn submission(&mut self, index: usize, queue: QueueId) {
        self.queue = self.scenario[queue].kind.unwrap_or(QueueKind::Direct);
        let has_several = (index..self.end_of(index)).any(|index| self.command_at(index) == Some(Command::List));
        let mut operands =
            (index..self.end_of(index)).flat_map(|index| self.scenario.operands_of(StatementId::new(index)));
        self.binds_targets = operands.any(|operand| TARGETS.contains(&operand.usage));
        self.code.open("");
        if has_several {
            self.code.line("std::vector<ID3D12CommandList*> lists;");
        }
        self.code.line(&format!("{}* list = BeginList({});", self.style.list_interface(), list_type(self.queue)));
        self.statements(index + 1);
        self.code.line("Check(list->Close());");
        self.code.line(if has_several { "lists.push_back(list);" } else { "ID3D12CommandList* lists[] = {list};" });
        let arguments = if has_several { "UINT(lists.size()), lists.data()" } else { "1, lists" };
        self.code.line(&format!(
            "{}->{}({arguments});",
            self.names.queues[queue.index()],
            Api::ExecuteCommandLists.name()
        ));
        self.code.close("}");
    }

    /// A loop stays a loop, unless its barriers differ from turn to turn.
    fn repetition(&mut self, index: usize, name: String, first: Number, last: Number, may_descend: bool) {
        let is_steady = (index..self.end_of(index)).all(|index| self.history.is_steady(StatementId::new(index)));
        let heading = match (&first, &last) {
            (&Number::Known(first), &Number::Known(last)) if !is_steady => {
                for turn in 0..=first.abs_diff(last) as i64 {
                    let value = if last < first { first - turn } else { first + turn };
                    self.code.comment(&format!("{name} = {value}"));
                    self.body(index, Variable { name: name.clone(), value: Some(value) });
                }
                return;
            }
            (Number::Known(from), Number::Known(to)) if may_descend && to < from => {
                format!("for (int {name} = {first}; {name} >= {last}; --{name})")
            }
            (Number::Computed(_), _) | (_, Number::Computed(_)) if may_descend => {
                let step = format!("({first} <= {last} ? 1 : -1)");
                format!("for (int {name} = {first}; {name} != {last} + {step}; {name} += {step})")
            }
            _ => format!("for (int {name} = {first}; {name} <= {last}; ++{name})"),
        };
        self.code.open(&heading);
        self.body(index, Variable { name, value: None });
        self.code.close("}");
    }

    fn body(&mut self, index: usize, variable: Variable) {
        self.loops.push(variable);
        self.statements(index + 1);
        self.loops.pop();
    }
}
