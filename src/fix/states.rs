//! Fixes for a state that is wrong, missing or invalid.

use super::proposal::Reach;
use super::values::value_at;
use super::{Proposal, Rewrite, Spelling, Survey, solver, splits, video};
use crate::d3d12::{Choice, Family, HeapType, QueueKind, ResourceFlags, State, States, Target};
use crate::finding::rules::{self, StateFault, StateFault::*, Unmet, WasteFault::BeforeStateIsCommon};
use crate::finding::{DeclarationId, Fault, Finding, Focus, OperandId, ResourceId, Value};
use crate::scenario::{Command, CpuAccess, Kind};
use crate::syntax::{Key, Keyword, Span, make, print, read_constants};

const STRUCTURE: State = State { access: States::RAYTRACING_ACCELERATION_STRUCTURE, ..State::COMMON };

/// Whether the right transitions, in the right places, fix it.
pub(super) fn is_solvable(finding: &Finding) -> bool {
    let rules = [
        rules::WRONG_STATE,
        rules::STALE_BEFORE_STATE,
        rules::COPY_QUEUE_NEEDS_COMMON,
        rules::STATE_NOT_ON_QUEUE,
        rules::IMPLICIT_TRANSITION_ON_XBOX,
    ];
    rules.contains(&finding.rule) && !matches!(finding.fault, Fault::State(NotAStructure(_)))
}

/// The solver's edits for the resources of these findings.
pub(super) fn solve_for<'a>(survey: &Survey<'a>, findings: &[&Finding]) -> Rewrite<'a> {
    let mut rewrite = Rewrite::new(survey.scenario);
    solver::solve(survey, &declarations_of(survey, findings), &mut rewrite);
    rewrite
}

/// A fault of a whole barrier is reported for only the first resource in its list.
fn declarations_of(survey: &Survey<'_>, findings: &[&Finding]) -> Vec<DeclarationId> {
    let scenario = survey.scenario;
    let mut is_named = vec![false; scenario.declarations.len()];
    for finding in findings {
        survey.declaration_of(finding).into_iter().for_each(|id| is_named[id.index()] = true);
        if finding.rule == rules::STATE_NOT_ON_QUEUE
            && let Some(barrier) = scenario.statement_at(finding.statement.start)
        {
            scenario.operands_of(barrier).iter().for_each(|operand| is_named[operand.declaration.index()] = true);
        }
    }
    (0..is_named.len()).filter(|&index| is_named[index]).map(DeclarationId::new).collect()
}

pub(super) fn offer(proposal: &mut Proposal<'_>, fault: &StateFault) -> Option<()> {
    let (scenario, here) = (proposal.scenario, proposal.finding.statement);
    let (resource, operand) = (proposal.resource(), proposal.operand());
    match *fault {
        StaleBefore(ref stale) | PartialBefore(ref stale) | DecayedBefore(ref stale) => {
            correct_before(proposal);
            create_otherwise(proposal, stale.written);
            solve(proposal)?;
        }
        WrongState(ref unmet) | NotPromotable(ref unmet) | OtherStage(ref unmet) | IsStructure(ref unmet) => {
            meet(proposal, unmet);
            redirect_cause(proposal, unmet.needed.into())?;
        }
        ForgottenPlane { ref unmet, .. } => {
            video::name_slices(proposal);
            meet(proposal, unmet);
        }
        VideoReferenceUse(flag) | ReferenceAsOtherOperand(flag) => {
            let (resource, flags) = (created(proposal)?, flag | ResourceFlags::DENY_SHADER_RESOURCE);
            let name = ("resource", Value::Quote(scenario[resource].name));
            proposal.suggest("fix/remove-flag", &[name]).remove_flags(resource, flags);
        }
        CopyQueueNeedsCommon(ref unmet) | ReliesOnPromotion(ref unmet) | ReliesOnDecay(ref unmet) => {
            meet(proposal, unmet)
        }
        StateNotOnCompute(_) | StateNotOnCopy(_) | VideoState(_) | StateNotOnVideo { .. } => solve(proposal)?,
        ComputeReadsDirectState { ref found, .. } => {
            let cause = causing_operand(proposal)?;
            let state = State { access: found.actual.access & States::allowed_on(QueueKind::Compute), ..found.actual };
            proposal.suggest("fix/narrow", &[("state", state.into())]).restate(cause, None, Some(state));
        }
        WriteWithReads(_) | SeveralWrites(_) | StructureWithOthers(_) => keep_valid_part(proposal)?,
        UndefinedStateBits { .. } | PreserveBitsOnPc { .. } => keep_valid_part(proposal)?,
        NotAStructure(_) => _ = proposal.offer("fix/create-structure", &[]).set_initial_state(resource?, STRUCTURE),

        StructureBarrier if scenario[resource?].state != Some(STRUCTURE) => {
            let (resource, operand) = (resource?, operand?);
            proposal.offer("fix/create-structure", &[]).set_initial_state(resource, STRUCTURE).remove_operand(operand);
        }
        StructureBarrier | StagingBarrier { .. } | NeedlessStagingBarrier(_) | StagingBarrierOnOldRuntime(_) => {
            proposal.offer("fix/remove-transition", &[]).remove_operand(operand?);
        }
        SameUavState(_) => {
            let subjects = scenario.reparse(here).operands().next()?.span.of(&scenario.text);
            let barrier = make::statement(Keyword::UavBarrier, &[subjects]);
            proposal.offer("fix/uav-instead", &[]).replace_statement(here, vec![barrier]);
            remove_barrier(proposal);
        }
        SameState(_) | SameCommonState(_) | SameIndirectState(_) => remove_barrier(proposal),
        DuplicateTransition => {
            let earlier = causing_operand(proposal)?;
            proposal.offer("fix/straight", &[]).remove_operand(earlier);
        }
        EmptyBatch => {
            let brace = scenario[proposal.survey.outline().end(proposal.statement()?)].span;
            proposal.offer("fix/remove-batch", &[]).unwrap(here, brace);
        }

        OnlyTransitionsSplit => {
            proposal.offer("fix/whole-barrier", &[]).remove_switch(here, "begin").remove_switch(here, "end");
        }
        SplitEndWithoutBegin | EndAfterDecay => {
            proposal.offer("fix/whole-barrier", &[]).remove_switch(here, "end");
            remove_barrier(proposal);
        }
        SplitNeverEnded | BeginBeforeDecay => splits::make_whole(proposal, here),
        UseDuringSplit(_) | InterruptedSplit(_) => splits::end_earlier(proposal)?,
        MismatchedSplit(ref begun) => {
            proposal.offer("fix/match-split", &[]).restate(operand?, Some(begun.before), Some(begun.after));
        }

        StateNeedsFlag { flag, .. } => proposal.add_flags(created(proposal)?, flag),
        StateDenied { flag, .. } => {
            let resource = created(proposal)?;
            let name = ("resource", Value::Quote(scenario[resource].name));
            proposal.offer("fix/remove-flag", &[name]).remove_flags(resource, flag);
        }
        NotCpuVisible if scenario[resource?].description.is_buffer() => {
            redeclare(proposal, Key::Heap, HeapType::Upload.name())?;
            redeclare(proposal, Key::Heap, HeapType::Readback.name())?;
        }
        UploadBufferUse | ReadbackBufferUse | ReadbackPredicate => {
            redeclare(proposal, Key::Heap, HeapType::Default.name())?
        }
        NoSuchMip(ref mip) => redeclare(proposal, Key::Mips, &count_to(mip.number)?)?,
        NoSuchSlice(ref slice) => redeclare(proposal, Key::Array, &count_to(slice.number)?)?,
        TypedDepthSampled { typeless, .. } => redeclare(proposal, Key::Format, typeless)?,
        RateImageFormat(_) => redeclare(proposal, Key::Format, "R8_UINT")?,

        // These change the work itself, so they are for the author to accept.
        CopySize(_) | CopyMips(_) | CopySlices(_) => {
            proposal.suggest("fix/copy-region", &[]).add_switch(here, "region");
        }
        PartialDepthCopy | UnportableDepthCopy | CopyRegionOfSamples => {
            proposal.suggest("fix/whole-copy", &[]).remove_switch(here, "region");
        }
        CopyFormat(ref formats) | ResolveFormat(ref formats) => {
            redeclare(proposal, Key::Format, formats.other_format.name)?
        }
        BackBufferNotCurrent(_) => name_current_buffer(proposal)?,
        CopyFromSamples(_) => replace_command(proposal, Keyword::Resolve, "region"),
        MapUnknownLayout if scenario[proposal.statement()?].command == Command::Cpu(CpuAccess::MapWrite) => {
            replace_command(proposal, Keyword::WriteSubresource, "write");
        }
        MapUnknownLayout => replace_command(proposal, Keyword::ReadSubresource, "read"),
        CommandNotOnCompute(_) | CommandNotOnCopy(_) | CommandNotOnVideo(_) => {
            let queue = submission_queue(proposal)?;
            proposal.suggest("fix/direct-queue", &[]).replace(queue, QueueKind::Direct.name());
        }
        VideoCommandElsewhere { kind, .. } => submit_to_video(proposal, kind)?,

        NoSuchIndex(_) | NoSuchPlane(_) | ResolveDestState(_) | ResolveSourceState | TextureForImmediate => {}
        ConflictingUses(_) | CopyOntoItself | CopyIntoSamples(_) | CopySamplesWithBuffer => {}
        ResolveFromOneSample | ResolveIntoSamples(_) | ResolveInFamily(_) => {}
        ResolveIntoSmaller(_) | ResolveIntoLarger(_) | ResolveIntoBuffer | ReferenceScaled(_) => {}
        TextureAsArguments | TextureAsPredicate | TextureForQueries | TextureByAddress | TextureInBufferState(_) => {}
        TargetSizes(_) | TargetSlices(_) | TargetSamples(_) | RateImageShape | RateImageFlag(_) | RateImageState(_) => {
        }
        NotCpuVisible | SubresourceCpuAccess | NotASwapchain | BackBufferWrongQueue(_) => {}
    }
    Some(())
}

fn meet(proposal: &mut Proposal<'_>, unmet: &Unmet) {
    transition_here(proposal, unmet);
    create_otherwise(proposal, unmet.needed.into());
    solve(proposal);
}

fn true_before(finding: &Finding) -> Option<State> {
    match &finding.fault {
        Fault::State(StaleBefore(stale) | PartialBefore(stale) | DecayedBefore(stale)) => Some(stale.found.actual),
        Fault::Waste(BeforeStateIsCommon { found, .. }) => Some(found.actual),
        _ => None,
    }
}

/// Gives a barrier the before state that it really finds.
pub(super) fn correct_before(proposal: &mut Proposal<'_>) -> Option<()> {
    let (scenario, finding, operand) = (proposal.scenario, proposal.finding, proposal.operand()?);
    let (actual, resource, statement) = (true_before(finding)?, proposal.resource()?, proposal.statement()?);
    let Command::Barrier(barrier) = scenario[statement].command else { return None };
    let alike = proposal.survey.findings_like(finding).filter(|other| true_before(other) == Some(actual));
    let is_whole_line = alike.count() == scenario.operands_of(statement).len();
    match (barrier.written_after(scenario.target) == Some(actual), is_whole_line) {
        (true, true) => proposal.offer("fix/already-there", &[]).delete(finding.statement),
        (true, false) => proposal.offer("fix/already-there", &[]).remove_operand(operand),
        (false, true) => {
            proposal.offer("fix/before", &[]).set_state(finding.statement, Focus::Before, resource, actual)
        }
        (false, false) => proposal.offer("fix/before", &[]).restate(operand, Some(actual), None),
    };
    Some(())
}

/// The operand of the barrier that caused the finding, for the same declaration.
pub(super) fn causing_operand(proposal: &Proposal<'_>) -> Option<OperandId> {
    let (scenario, cause) = (proposal.scenario, proposal.scenario.statement_with(proposal.cause()?)?);
    let own = scenario[proposal.operand()?];
    let operands =
        scenario.operand_range(cause).map(OperandId::new).filter(|&id| scenario[id].declaration == own.declaration);
    let is_alike = |&id: &OperandId| scenario[id].span.of(&scenario.text) == own.span.of(&scenario.text);
    let operand = operands.clone().find(is_alike).or(operands.min());
    operand.filter(|_| matches!(scenario[cause].command, Command::Barrier(_)))
}

fn transition_here(proposal: &mut Proposal<'_>, unmet: &Unmet) -> Option<()> {
    let (scenario, finding, resource) = (proposal.scenario, proposal.finding, proposal.resource()?);
    let (actual, needed) = (unmet.found.actual, State::from(unmet.needed));
    let is_work = matches!(scenario[proposal.statement()?].command, Command::Work(_));
    if let Some(cause) =
        causing_operand(proposal).filter(|_| actual.access.is_read_only() && needed.access.is_read_only())
    {
        let both = State { access: actual.access | needed.access, ..actual };
        proposal.offer("fix/widen", &[]).restate(cause, None, Some(both));
    }
    if is_work && finding.rule != rules::COPY_QUEUE_NEEDS_COMMON {
        let [before, after] = [actual, needed].map(|state| Spelling::usual(scenario).state(scenario, resource, state));
        proposal.insert_before(finding.statement, make::transition(&proposal.subject()?, Some(&before), &after));
    }
    Some(())
}

/// For a barrier with the wrong after state. Only its author knows whether a use that is not shown needs that state.
fn redirect_cause(proposal: &mut Proposal<'_>, needed: State) -> Option<()> {
    let cause = causing_operand(proposal).filter(|_| proposal.reach == Reach::Everywhere)?;
    proposal.suggest("fix/redirect", &[]).restate(cause, None, Some(needed));
    Some(())
}

/// For a resource that is still in the state that it was created in.
fn create_otherwise(proposal: &mut Proposal<'_>, state: State) -> Option<()> {
    let resource = proposal.resource()?;
    let declaration = &proposal.scenario[resource];
    let is_kept = !declaration.description.is_loose() || proposal.scenario.target == Target::XboxOne;
    if proposal.cause()? == declaration.span && !declaration.is_swapchain() && is_kept {
        let values = [("state", state.into()), ("name", Value::Quote(declaration.name))];
        proposal.offer("fix/create-in", &values).set_initial_state(resource, state);
    }
    Some(())
}

fn solve(proposal: &mut Proposal<'_>) -> Option<()> {
    let resource = proposal.resource().filter(|_| proposal.reach == Reach::Everywhere)?;
    let (survey, mut rewrite) = (proposal.survey, Rewrite::new(proposal.scenario));
    let summary = solver::solve(survey, &declarations_of(survey, &[proposal.finding]), &mut rewrite);
    let name = ("name", Value::Quote(proposal.scenario[resource].name));
    let candidate = match (&summary.inserted[..], summary.changed) {
        ([only], 0) => proposal.offer("fix/insert", &[("line", print::line(&only.statement()).into())]),
        (inserted, 0) => proposal.offer("fix/insert-all", &[name, ("count", (inserted.len() as u64).into())]),
        _ => proposal.offer("fix/rework", &[name]),
    };
    *candidate = rewrite;
    Some(())
}

fn keep_valid_part(proposal: &mut Proposal<'_>) -> Option<()> {
    let (scenario, finding, resource) = (proposal.scenario, proposal.finding, proposal.resource()?);
    let is_side = matches!(finding.focus, Focus::Before | Focus::After);
    let focus = if is_side { finding.focus } else { Focus::Option(Key::State) };
    let bits = read_constants(value_at(&scenario.reparse(finding.statement), focus)?, Family::States, scenario.target);
    let written = State::from_bits(bits.ok()? as u32, scenario.target);
    let defined = written.access & States::defined_on(scenario.target);
    let choices = (defined & States::EXCLUSIVE).iter().take(3).chain([defined - States::EXCLUSIVE]);
    for access in choices.filter(|access| !access.is_common() || defined.is_common()) {
        let state = State { access, ..written };
        proposal.offer("fix/only", &[("state", state.into())]).set_state(finding.statement, focus, resource, state);
    }
    Some(())
}

/// Throughout the submission, since its barriers have to name the same buffer.
fn name_current_buffer(proposal: &mut Proposal<'_>) -> Option<()> {
    let (scenario, swapchain) = (proposal.scenario, proposal.scenario[proposal.operand()?].declaration);
    let submission = proposal.survey.outline().submission(proposal.statement()?)?;
    let (name, rewrite) =
        (print::name(scenario[swapchain].name.of(&scenario.text)), proposal.suggest("fix/current-buffer", &[]));
    for operand in scenario.body(submission).flat_map(|id| scenario.operands_of(id)) {
        if operand.declaration == swapchain && scenario.instance_of(operand).is_some() {
            rewrite.replace(operand.span, &name);
        }
    }
    Some(())
}

/// Where the `execute` around the finding names its queue.
fn submission_queue(proposal: &Proposal<'_>) -> Option<Span> {
    let submission = proposal.scenario[proposal.survey.outline().submission(proposal.statement()?)?].span;
    Some(proposal.scenario.reparse(submission).operands().next()?.span)
}

/// To a queue of that kind, which is declared if there is none.
fn submit_to_video(proposal: &mut Proposal<'_>, kind: QueueKind) -> Option<()> {
    let (queue, here) = (submission_queue(proposal)?, proposal.finding.statement);
    let known = proposal.scenario.queues.iter().find(|queue| queue.kind == Some(kind));
    let name = known.map_or(kind.name(), |known| &known.name);
    let rewrite = proposal.suggest("fix/video-queue", &[]).replace(queue, name);
    if known.is_none() {
        rewrite.declare(make::statement(Keyword::Queue, &[name, kind.name()]), here.start);
    }
    Some(())
}

fn remove_barrier(proposal: &mut Proposal<'_>) {
    let barrier = proposal.finding.statement;
    proposal.offer("fix/remove-barrier", &[]).delete(barrier);
}

/// Another command on the same operands, without a word that it does not take.
fn replace_command(proposal: &mut Proposal<'_>, keyword: Keyword, dropped: &str) {
    let statement = proposal.scenario.reparse(proposal.finding.statement);
    let rewrite = proposal.suggest("fix/other-command", &[("keyword", keyword.into())]);
    rewrite.replace(statement.head.span, keyword.name()).remove_switch(statement.span, dropped);
}

/// The resource of the finding, if the scenario creates it and so can create it otherwise.
fn created(proposal: &Proposal<'_>) -> Option<ResourceId> {
    proposal.resource().filter(|&resource| proposal.scenario[resource].kind == Kind::Created)
}

fn redeclare(proposal: &mut Proposal<'_>, key: Key, value: &str) -> Option<()> {
    let declaration = proposal.scenario[created(proposal)?].span;
    proposal.suggest("fix/set", &[("what", print::option(key.name(), value).into())]).set_key(declaration, key, value);
    Some(())
}

/// How many mips or slices it takes to have the one with this number.
fn count_to(number: i64) -> Option<String> {
    Some((u64::from(u32::try_from(number).ok()?) + 1).to_string())
}
