//! Walks the statements: submissions, loops, passes and batches.

use super::Exporter;
use super::names::identifier;
use super::operands::{Number, Variable};
use crate::d3d12::{Api, Choice, QueueKind};
use crate::finding::{QueueId, StatementId};
use crate::scenario::Command;

impl Exporter<'_> {
    pub(super) fn statements(&mut self, statements: &mut dyn Iterator<Item = StatementId>) {
        while let Some(statement) = statements.next() {
            self.statement(statement);
            if self.scenario[statement].command.opens_block() {
                // Its body and its `End` have been written with it.
                statements.nth(self.scenario.body(statement).count());
            }
        }
    }

    fn statement(&mut self, statement: StatementId) {
        let scenario = self.scenario;
        let (operands, text) = (scenario.operands_of(statement), scenario[statement].span.of(&scenario.text));
        let mut body = scenario.body(statement);
        match scenario[statement].command {
            Command::Execute { queue } => self.submission(statement, queue),
            Command::Repeat { frames } => {
                self.repetition(statement, "frame".into(), Number::Known(1), self.number(frames), false)
            }
            Command::For { first, last } => {
                self.repetition(statement, self.variable_name(text), self.number(first), self.number(last), true)
            }
            Command::Pass { name } => {
                self.code.blank();
                self.code.comment(name.of(&scenario.text));
                self.statements(&mut body);
            }
            Command::Batch if body.clone().all(|id| scenario[id].command.is_barrier()) => self.barriers(body.collect()),
            Command::Batch => self.statements(&mut body),
            Command::End { .. } => {}
            Command::List => {
                self.code.line("Check(list->Close());");
                self.code.line("lists.push_back(list);");
                self.code.line(&format!("list = {};", self.begin_list));
            }
            Command::Barrier(_) | Command::UavBarrier | Command::AliasBarrier | Command::Enhanced(..) => {
                self.barriers(vec![statement])
            }
            Command::Work(work) => self.work(statement, work),
            Command::ResetAllocator => self.reset_allocator(statement),
            Command::Signal(sync) => self.fence(sync, Api::Signal),
            Command::Wait(sync) => self.fence(sync, Api::Wait),
            Command::Present => operands.iter().for_each(|operand| self.present(operand)),
            Command::Cpu(access) => {
                self.for_each_member(operands, &mut |this, operand| this.cpu_access(access, operand))
            }
            Command::Release => self.for_each_member(operands, &mut |this, operand| {
                this.code.line(&format!("{}->Release();", this.resource(operand)))
            }),
            Command::Gds(_) => self.code.comment(&self.words.plain("comment/gds", &[("statement", &text)])),
            Command::Expect(_) => self.code.comment(text),
        }
    }

    /// For the variable of the `for` with this text.
    fn variable_name(&self, text: &str) -> String {
        let (typed, depth) = (text.split_whitespace().nth(1).map(identifier).unwrap_or_default(), self.loops.len());
        let name = match typed.len() {
            0 => format!("turn_{depth}"),
            // One letter is no keyword, macro or variable of ours.
            1 if typed != "i" => typed,
            _ => format!("{typed}_{depth}"),
        };
        if self.loops.iter().any(|variable| variable.name == name) { format!("{name}_{depth}") } else { name }
    }

    fn submission(&mut self, opener: StatementId, queue: QueueId) {
        let scenario = self.scenario;
        self.queue = scenario[queue].kind.unwrap_or(QueueKind::Direct);
        let has_several = scenario.body(opener).any(|id| scenario[id].command == Command::List);
        let mut operands = scenario.body(opener).flat_map(|id| scenario.operands_of(id));
        self.binds_targets = operands.any(|operand| operand.usage.is_target());
        self.code.open("");
        if has_several {
            self.code.line("std::vector<ID3D12CommandList*> lists;");
        }
        let interface = self.list_interface();
        self.begin_list = self.begin_list_call(opener, &interface);
        self.code.line(&format!("{interface}* list = {};", self.begin_list));
        self.statements(&mut scenario.body(opener));
        self.code.line("Check(list->Close());");
        self.code.line(if has_several { "lists.push_back(list);" } else { "ID3D12CommandList* lists[] = {list};" });
        let arguments = if has_several { "UINT(lists.size()), lists.data()" } else { "1, lists" };
        let queue = &self.names.queues[queue.index()];
        self.code.line(&format!("{queue}->{}({arguments});", Api::ExecuteCommandLists.name()));
        self.code.close("}");
    }

    /// A loop stays a loop, unless its barriers differ from turn to turn.
    fn repetition(&mut self, opener: StatementId, name: String, first: Number, last: Number, may_descend: bool) {
        let is_steady = self.scenario.body(opener).all(|id| self.history.is_steady(id));
        let heading = match (&first, &last) {
            (&Number::Known(first), &Number::Known(last)) if !is_steady => {
                for turn in 0..=first.abs_diff(last) as i64 {
                    let value = if last < first { first - turn } else { first + turn };
                    self.code.comment(&format!("{name} = {value}"));
                    self.turn(opener, Variable { name: name.clone(), value: Some(value) });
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
        self.turn(opener, Variable { name, value: None });
        self.code.close("}");
    }

    fn turn(&mut self, opener: StatementId, variable: Variable) {
        self.loops.push(variable);
        self.statements(&mut self.scenario.body(opener));
        self.loops.pop();
    }
}
