//! Fixes for the GDS rules, and the edits behind the switches of the picture.

use super::{Proposal, Rewrite, fences};
use crate::d3d12::{Family, GdsOperation, GdsTransfer, GdsValue};
use crate::finding::rules::gds::GdsFault::{self, *};
use crate::finding::{Focus, StatementId};
use crate::scenario::{Command, GdsCommand, Scenario};
use crate::syntax::{Key, Keyword, Span, make};
use crate::validate::gds::transfer_of;

impl Rewrite<'_> {
    /// In the spelling that the statement already has.
    pub fn set_gds_operation(&mut self, statement: Span, value: GdsValue) -> &mut Self {
        let spelling = self.spelling_at(statement, Focus::Option(Key::Op));
        self.set_key(statement, Key::Op, &spelling.constants(self.scenario, Family::Gds, value.0.into()))
    }

    pub fn set_timing(&mut self, key: Key, ticks: u32) -> &mut Self {
        let scenario = self.scenario;
        let lines = scenario.settings.iter().filter(|&&line| scenario.reparse(line).keyword() == Some(Keyword::Timing));
        match lines.max_by_key(|&&line| scenario.reparse(line).option(key).is_some()) {
            Some(&line) => self.set_key(line, key, &ticks.to_string()),
            None => self.declare(make::statement(Keyword::Timing, &[]).key(key, &ticks.to_string()), 0),
        }
    }
}

pub(super) fn offer(proposal: &mut Proposal<'_>, fault: &GdsFault) -> Option<()> {
    let here = proposal.finding.statement;
    let cause = proposal.cause().unwrap_or(here);
    let by_copy = GdsValue::new(GdsOperation::WriteCopy, false);
    let [idle, flush] = [Keyword::WaitIdle, Keyword::FlushL2].map(|keyword| make::statement(keyword, &[]));
    match fault {
        NoOperation(_) | WriteInRead(_) | ReadInWrite(_) | OperationsJoined { .. } => other_operations(proposal)?,
        NeedlessCompute | TransferOnCopyQueue(_) | GraphicsReadOnCompute => other_operations(proposal)?,
        UnmappedSource(_) | UnmappedDestination(_) => {
            proposal.offer("fix/gds-map", &[]).add_switch(cause, "gpu_mapped");
            if matches!(fault, UnmappedSource(_)) {
                use_operation(proposal, here, by_copy);
            }
        }
        NumberByPointer => use_operation(proposal, here, by_copy),
        NeverWritten(_) => initialize(proposal)?,
        ReadAtTopRace(_) | GraphicsReadRace(_) | ComputeReadRace(_) => {
            for compute in [true, false] {
                use_operation(proposal, here, GdsValue::new(GdsOperation::ReadAtEos, compute));
            }
            proposal.insert_before(here, idle);
        }
        LaterShaderRace(_) | LaterWriteRace(_) | LaterReadRace(_) | ReadByDistance { .. } => {
            fence(proposal, "fix/gds-fence", here, cause);
        }
        ResetRace { write, .. } => proposal.insert_before(write.0, idle),
        TwoReadsRace(_) => proposal.insert_before(cause, idle),
        ResultRace(_) | CacheRace(_) | FlushTooEarly(_) | ResultByDistance { .. } => {
            match last_flush(proposal.scenario, cause, here) {
                Some(early) if matches!(fault, FlushTooEarly(_)) => {
                    proposal.offer("fix/gds-move-flush", &[]).delete(early).insert_before(here, vec![flush])
                }
                last => fence(proposal, "fix/gds-fence", cause, last.unwrap_or(here)),
            };
        }
        MissingFlush(_) => {
            proposal.insert_before(here, flush.clone());
            fence(proposal, "fix/gds-fence-and-flush", cause, here).insert_before(here, vec![flush]);
        }
        CopiedTooEarly(_) => {
            let by_pointer = GdsValue::new(GdsOperation::WriteByPointer, false);
            use_operation(proposal, here, by_pointer);
            fence(proposal, "fix/gds-fence-and-pointer", cause, here).set_gds_operation(here, by_pointer);
        }
        SourceChanged(_) | SourceChangeRace(_) | SourceFreed(_) => {
            across_timelines(proposal);
            use_operation(proposal, cause, by_copy);
        }
        ReadBeforeWrite { .. } | ShaderOnOtherQueue(_) | WriteOnOtherQueue(_) => across_timelines(proposal),
        ResultOnCpu(_) | ResultOnOtherQueue(_) | DestinationFreed(_) => across_timelines(proposal),
        NoSuchWord(_) | NumberTooLarge(_) | MemoryTooSmall { .. } | TextureAsMemory(_) => {}
        UsedTooEarly(_) | UseAfterFree(_) | FenceNotInserted(_) => {}
    }
    Some(())
}

fn use_operation(proposal: &mut Proposal<'_>, statement: Span, value: GdsValue) {
    proposal.offer("fix/gds-operation", &[("wanted", value.into())]).set_gds_operation(statement, value);
}

/// The operation without its needless parts if it is a right one, and else each that is.
fn other_operations(proposal: &mut Proposal<'_>) -> Option<()> {
    let (transfer, value) = transfer_of(proposal.scenario.gds_command(proposal.statement()?)?)?;
    let meant = value.operation().filter(|_| value.suits(transfer));
    for operation in meant.map_or(transfer.operations()[1..].to_vec(), |meant| vec![meant]) {
        let has_event = transfer == GdsTransfer::Read && operation != GdsOperation::ReadAtTop;
        for compute in [value.is_compute() && has_event, !value.is_compute() && has_event] {
            use_operation(proposal, proposal.finding.statement, GdsValue::new(operation, compute));
        }
    }
    Some(())
}

/// Zeroes the words before anything counts in them.
fn initialize(proposal: &mut Proposal<'_>) -> Option<()> {
    let (scenario, read) = (proposal.scenario, proposal.statement()?);
    let GdsCommand::Read { words, .. } = scenario.gds_command(read)? else { return None };
    let counts = |&id: &StatementId| {
        let Command::Work(work) = scenario[id].command else { return id == read };
        work.effects.is_some_and(|index| !scenario.effects[index as usize].counters.is_empty())
    };
    let (first, outline) = (scenario.statement_ids().find(counts)?, proposal.survey.outline());
    let outermost = outline.around(first).take_while(|&block| !outline.is_submission(block)).last();
    let write = make::statement(Keyword::WriteGds, &["0"]).to(words.span.of(&scenario.text));
    proposal.insert_before(scenario[outermost.unwrap_or(first)].span, write);
    Some(())
}

fn last_flush(scenario: &Scenario, after: Span, before: Span) -> Option<Span> {
    let between = scenario.statement_at(after.start)?.index()..scenario.statement_at(before.start)?.index();
    let flush =
        between.rev().map(StatementId::new).find(|&id| matches!(scenario.gds_command(id), Some(GdsCommand::FlushL2)));
    flush.map(|flush| scenario[flush].span)
}

/// Inserts a fence after one statement and waits for it before another.
fn fence<'p, 'a>(
    proposal: &'p mut Proposal<'a>,
    title: &'static str,
    after: Span,
    before: Span,
) -> &'p mut Rewrite<'a> {
    let scenario = proposal.scenario;
    let (mut name, mut number) = (String::from("counted"), 1);
    while scenario.fences.iter().any(|fence| fence.of(&scenario.text) == name) {
        number += 1;
        name = format!("counted_{number}");
    }
    let [insert, wait] = [Keyword::InsertFence, Keyword::WaitFence].map(|keyword| make::statement(keyword, &[&name]));
    proposal.offer(title, &[]).insert_after(after, vec![insert]).insert_before(before, vec![wait])
}

/// Makes the later of the two commands wait for the earlier, with `signal` and `wait`.
fn across_timelines(proposal: &mut Proposal<'_>) {
    let (own, other) = (proposal.finding.step, proposal.finding.related.first().and_then(|related| related.step));
    fences::order(proposal, own.min(other), own.max(other));
}
