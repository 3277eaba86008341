//! What is wrong with a GDS transfer whenever it runs.

use crate::d3d12::{Constant, Family, GdsOperation, GdsTransfer, GdsValue, QueueKind, ReadMoment, Target};
use crate::finding::rules::gds::{GdsFault, GdsFault::*, Operation};
use crate::finding::{Finding, Focus, Reporter, StatementId};
use crate::scenario::{Command, GdsCommand, GdsSource, Memory, Scenario};
use crate::syntax::{Key, Span};

/// An error if the value is not an operation of this transfer, and advice if its `COMPUTE` does nothing.
pub fn check_operation(value: GdsValue, transfer: GdsTransfer) -> Option<Finding> {
    let named = Operation { number: value.0, operation: value };
    Some(Finding::new(match (value.operation(), transfer) {
        (None, _) => NoOperation(value.0),
        (_, GdsTransfer::Read) if !value.suits(transfer) => WriteInRead(named),
        _ if !value.suits(transfer) => ReadInWrite(named),
        _ if !value.is_compute() => return None,
        (Some(GdsOperation::ReadAtTop), _) | (_, GdsTransfer::Write) => NeedlessCompute,
        _ => return None,
    }))
}

/// A warning if the value was written as two operations joined, as if they were bits.
pub fn check_spelling(names: &[&Constant], value: GdsValue) -> Option<Finding> {
    let mut operations = names.iter().filter(|constant| constant.value != u64::from(GdsValue::COMPUTE));
    let (first, second) = (operations.next()?.name.clone(), operations.next()?.name.clone());
    Some(Finding::new(OperationsJoined { first, second, value: Operation { number: value.0, operation: value } }))
}

/// The first error of a `read_gds` or `write_gds`, or else advice.
pub fn check_transfer(scenario: &Scenario, statement: StatementId, queue: Option<QueueKind>) -> Option<Finding> {
    let command = scenario.gds_command(statement)?;
    let (transfer, value) = transfer_of(command)?;
    if queue == Some(QueueKind::Copy) {
        return Some(Finding::new(TransferOnCopyQueue(transfer)));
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
            Some(Finding::new(GraphicsReadOnCompute))
        }
        GdsCommand::Read { destination, .. } => {
            check_memory(scenario, statement, destination, Some(UnmappedDestination))
        }
        GdsCommand::Write { source: GdsSource::Memory(source), .. } => {
            check_memory(scenario, statement, source, by_pointer.then_some(UnmappedSource))
        }
        _ => by_pointer.then(|| Finding::new(NumberByPointer)),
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

/// `unmapped` is the fault of memory that the GPU cannot reach, if it has to.
fn check_memory(
    scenario: &Scenario,
    statement: StatementId,
    memory: Memory,
    unmapped: Option<fn(Span) -> GdsFault>,
) -> Option<Finding> {
    let (fault, span) = match memory {
        Memory::Host(host) if scenario[host].is_gpu_mapped => return None,
        Memory::Host(host) => (unmapped?(scenario[host].name), scenario[host].span),
        Memory::Buffer => {
            let declaration = &scenario[scenario.operands_of(statement).first()?.declaration];
            if declaration.description.is_buffer() || !declaration.is_described() {
                return None;
            }
            (TextureAsMemory(declaration.name), declaration.span)
        }
    };
    Some(Finding::new(fault).declared(span))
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
