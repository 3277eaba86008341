//! What is wrong with a GDS transfer whenever it runs.

use crate::d3d12::{Choice, Constant, Family, GdsOperation, GdsTransfer, GdsValue, QueueKind, ReadMoment, Target};
use crate::finding::rules::sources::OURS;
use crate::finding::{Basis, Finding, Focus, Reporter, StatementId, Value, rules::gds as rules};
use crate::scenario::{Command, GdsCommand, GdsSource, Memory, Scenario};
use crate::syntax::Key;

/// An error if the value is not an operation of this transfer, and advice if its `COMPUTE` does nothing.
pub fn check_operation(value: GdsValue, transfer: GdsTransfer) -> Option<Finding> {
    let finding = match (value.operation(), transfer) {
        (None, _) => Finding::new(rules::INVALID_OPERATION),
        _ if !value.suits(transfer) => Finding::new(rules::INVALID_OPERATION).case(transfer.name()),
        _ if !value.is_compute() => return None,
        (Some(GdsOperation::ReadAtTop), _) | (_, GdsTransfer::Write) => Finding::new(rules::NEEDLESS_COMPUTE),
        _ => return None,
    };
    Some(finding.with("number", value.0).with("operation", value.spell()))
}

/// A warning if the value was written as two operations joined, as if they were bits.
pub fn check_spelling(names: &[&Constant], value: GdsValue) -> Option<Finding> {
    let mut operations = names.iter().filter(|constant| constant.value != u64::from(GdsValue::COMPUTE));
    let (first, second) = (operations.next()?, operations.next()?);
    let finding = Finding::new(rules::OPERATIONS_JOINED).with("first", &*first.name).with("second", &*second.name);
    Some(finding.with("number", value.0).with("operation", value.spell()))
}

/// The first error of a `read_gds` or `write_gds`, or else advice.
pub fn check_transfer(scenario: &Scenario, statement: StatementId, queue: Option<QueueKind>) -> Option<Finding> {
    let command = scenario.gds_command(statement)?;
    let (transfer, value) = transfer_of(command)?;
    if queue == Some(QueueKind::Copy) {
        return Some(Finding::new(rules::WRONG_QUEUE).cite(Basis::Assumed, &OURS).with("keyword", transfer.name()));
    }
    let operation = check_operation(value, transfer).map(|finding| finding.focus(Focus::Option(Key::Op)));
    if !value.suits(transfer) {
        return operation;
    }
    let by_pointer = value.operation() == Some(GdsOperation::WriteByPointer);
    let fault = match *command {
        GdsCommand::Read { .. }
            if queue == Some(QueueKind::Compute) && value.read_moment() == Some(ReadMoment::AfterGraphics) =>
        {
            Some(Finding::new(rules::WRONG_QUEUE).case("graphics").basis(Basis::Observed))
        }
        GdsCommand::Read { destination, .. } => check_memory(scenario, statement, destination, Some("destination")),
        GdsCommand::Write { source: GdsSource::Memory(source), .. } => {
            check_memory(scenario, statement, source, by_pointer.then_some("source"))
        }
        _ => by_pointer.then(|| Finding::new(rules::NO_GPU_ADDRESS).case("number").basis(Basis::Assumed)),
    };
    fault.or(operation)
}

pub fn transfer_of(command: &GdsCommand) -> Option<(GdsTransfer, GdsValue)> {
    match *command {
        GdsCommand::Read { operation, .. } => Some((GdsTransfer::Read, operation)),
        GdsCommand::Write { operation, .. } => Some((GdsTransfer::Write, operation)),
        _ => None,
    }
}

/// `gpu_role` is what the memory is to the GPU, if the GPU has to reach it.
fn check_memory(
    scenario: &Scenario,
    statement: StatementId,
    memory: Memory,
    gpu_role: Option<&'static str>,
) -> Option<Finding> {
    let finding = Finding::new(rules::NO_GPU_ADDRESS);
    let (finding, name, span) = match memory {
        Memory::Host(host) if scenario[host].is_gpu_mapped => return None,
        Memory::Host(host) => (finding.case(gpu_role?), scenario[host].name, scenario[host].span),
        Memory::Buffer => {
            let declaration = &scenario[scenario.operands_of(statement).first()?.declaration];
            if declaration.description.is_buffer() || !declaration.is_described() {
                return None;
            }
            (finding.case("texture").basis(Basis::Assumed), declaration.name, declaration.span)
        }
    };
    Some(finding.with("memory", Value::Quote(name)).because("related/declared", span, None))
}

pub(super) fn check(scenario: &Scenario, reporter: &mut Reporter) {
    if scenario.gds_commands.is_empty() {
        return;
    }
    let mut queue = None;
    for id in scenario.statement_ids() {
        let span = scenario[id].span;
        if let Command::Execute { queue: opened } = scenario[id].command {
            queue = scenario[opened].kind;
        }
        let Some((_, value)) = scenario.gds_command(id).and_then(transfer_of) else { continue };
        let finding = check_transfer(scenario, id, queue);
        let spelling = || {
            let statement = scenario.reparse(span);
            let words =
                statement.value(statement.option(Key::Op)?).tokens.iter().map(|token| token.span.of(&scenario.text));
            let names: Vec<&Constant> = words.filter_map(|word| Family::Gds.find(word, Target::XboxOne)).collect();
            Some(check_spelling(&names, value)?.focus(Focus::Option(Key::Op)))
        };
        let finding = if finding.as_ref().is_some_and(Finding::is_error) { finding } else { spelling().or(finding) };
        if let Some(finding) = finding {
            reporter.report(finding.on(span));
        }
        if !reporter.may_continue(span) {
            return;
        }
    }
}
