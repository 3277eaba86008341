//! Waste that the text shows without being run.

use crate::d3d12::{BarrierSide, ResourceFlags, States, Usage};
use crate::finding::rules::{self, WasteFault::*};
use crate::finding::{Finding, Focus, Reporter, StatementId};
use crate::scenario::{Command, Declaration, Kind, Scenario};
use crate::syntax::Key;

pub(super) fn check(scenario: &Scenario, reporter: &mut Reporter) {
    let mut mentions = vec![Mentions::default(); scenario.declarations.len()];
    let mut queue = 0;
    for id in scenario.statement_ids() {
        let command = scenario[id].command;
        let named = match command {
            Command::Execute { queue: id } => {
                queue = id.0;
                continue;
            }
            Command::Barrier(barrier) => {
                let after = barrier.written_after(scenario.target).unwrap_or_default().access;
                if after == States::generic_read(scenario.target) {
                    generic_read(scenario, id, reporter);
                }
                after | barrier.written_before(scenario.target).unwrap_or_default().access
            }
            Command::ResetAllocator => continue,
            Command::UavBarrier => States::UNORDERED_ACCESS,
            Command::Enhanced(..) => {
                scenario.enhanced_barrier(id).iter().flat_map(|it| it.sides).map(BarrierSide::states).collect()
            }
            Command::Work(_) => States::COMMON,
            Command::Repeat { .. } | Command::For { .. } | Command::Batch | Command::Pass { .. } => continue,
            Command::End { .. } | Command::List | Command::Signal(_) | Command::Wait(_) | Command::Expect(_) => {
                continue;
            }
            Command::AliasBarrier | Command::Present | Command::Cpu(_) | Command::Release | Command::Gds(_) => continue,
        };
        for operand in scenario.operands_of(id) {
            let mentions = &mut mentions[operand.declaration.index()];
            mentions.states |= named | operand.usage.state().unwrap_or_default();
            mentions.may_need_flags |= matches!(operand.usage, Usage::Discard | Usage::ProcessOutput);
            mentions.queues |= u32::from(!command.is_barrier()) << queue;
        }
    }
    for (declaration, mentions) in scenario.declarations.iter().zip(mentions) {
        if declaration.kind == Kind::Created && !declaration.description.is_buffer() && mentions.queues != 0 {
            flags(declaration, mentions, reporter);
        }
    }
    unbatched(scenario, reporter);
}

#[derive(Clone, Copy, Default)]
struct Mentions {
    states: States,
    /// A discard needs a flag that depends on its queue, and some drivers process video by rendering.
    may_need_flags: bool,
    /// A bit for each queue whose work uses it.
    queues: u32,
}

fn generic_read(scenario: &Scenario, id: StatementId, reporter: &mut Reporter) {
    if scenario.operands_of(id).iter().any(|operand| !scenario[operand.declaration].is_staging()) {
        reporter.report(Finding::new(GenericReadTransition).on(scenario[id].span).focus(Focus::After));
    }
}

fn flags(declaration: &Declaration, mentions: Mentions, reporter: &mut Reporter) {
    let created = BarrierSide { layout: declaration.initial_layout, ..BarrierSide::NOTHING };
    let (description, states) =
        (&declaration.description, mentions.states | declaration.state.unwrap_or_default().access | created.states());
    let advice =
        |fault| Finding::new(fault).on(declaration.span).focus(Focus::Option(Key::Flags)).about(declaration.name);
    let mut unused = description.flags & (ResourceFlags::TARGETS | ResourceFlags::ALLOW_UNORDERED_ACCESS);
    unused -= states.required_flags();
    if description.is_multisampled() || description.flags.contains(ResourceFlags::DENY_SHADER_RESOURCE) {
        unused -= ResourceFlags::TARGETS;
    }
    if !unused.is_empty() && !mentions.may_need_flags && !description.format.is_feedback() {
        reporter.report(advice(UnusedFlag(unused)));
    } else if description.flags.contains(ResourceFlags::ALLOW_SIMULTANEOUS_ACCESS) && mentions.queues.is_power_of_two()
    {
        reporter.report(advice(UnusedSimultaneousAccess(ResourceFlags::ALLOW_SIMULTANEOUS_ACCESS)));
    }
    let could_deny =
        states.intersects(States::DEPTH) && !description.flags.contains(ResourceFlags::DENY_SHADER_RESOURCE);
    if could_deny && !states.intersects(States::SHADER_RESOURCE) {
        reporter.report(advice(DepthNeverSampled(ResourceFlags::DENY_SHADER_RESOURCE)));
    }
}

/// Neighbouring barriers outside a `batch`. A run ends where a resource would appear in it twice.
fn unbatched(scenario: &Scenario, reporter: &mut Reporter) {
    let mut last_run_of = vec![None; scenario.declarations.len()];
    let mut run: Option<(StatementId, StatementId)> = None;
    let mut batch = None;
    for id in scenario.statement_ids() {
        if let Command::Batch = scenario[id].command {
            batch = Some(id);
        } else if let Command::End { opener } = scenario[id].command {
            batch = batch.filter(|&batch| batch != opener);
        }
        let is_single_call = scenario[id].command.is_barrier() && batch.is_none();
        if !is_single_call && run.is_none() {
            continue;
        }
        let declarations = || scenario.operands_of(id).iter().map(|operand| operand.declaration.index());
        let is_like = |first: StatementId| scenario[first].command.is_enhanced() == scenario[id].command.is_enhanced();
        match run {
            Some((first, _))
                if is_single_call
                    && is_like(first)
                    && declarations().all(|index| last_run_of[index] != Some(first)) =>
            {
                run = Some((first, id))
            }
            _ => {
                if let Some((first, last)) = run.filter(|(first, last)| first != last) {
                    let finding = Finding::new(UnbatchedBarriers(last.0 - first.0 + 1)).on(scenario[first].span);
                    reporter.report(finding.because("related/last-barrier", scenario[last].span, None));
                    if !reporter.wants(rules::UNBATCHED_BARRIERS) {
                        return;
                    }
                }
                run = is_single_call.then_some((id, id));
            }
        }
        if let Some((first, _)) = run {
            declarations().for_each(|index| last_run_of[index] = Some(first));
        }
    }
}
