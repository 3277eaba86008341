//! Fixes for a state that is wrong, missing or invalid.

use super::barriers::Line;
use super::proposal::Reach;
use super::{Proposal, Rewrite, Spelling, Survey, solver};
use crate::d3d12::{Choice, Family, HeapType, QueueKind, State, States, Target};
use crate::finding::{DeclarationId, Finding, Focus, OperandId, ResourceId, Value, rules};
use crate::scenario::{Command, Kind};
use crate::syntax::{Edit, Key, Span, read_constants};

/// Whether the right transitions, in the right places, mend it.
pub(super) fn is_solvable(finding: &Finding) -> bool {
    let rules = [
        rules::WRONG_STATE,
        rules::STALE_BEFORE_STATE,
        rules::COPY_QUEUE_NEEDS_COMMON,
        rules::STATE_NOT_ON_QUEUE,
        rules::IMPLICIT_TRANSITION_ON_XBOX,
    ];
    rules.contains(&finding.rule) && !["structure", "video"].contains(&finding.case)
}

/// The solver's edits for the resources of these findings.
pub(super) fn solve_for(survey: &Survey<'_>, findings: &[&Finding]) -> Vec<Edit> {
    let mut rewrite = Rewrite::new(survey.scenario);
    solver::solve(survey, &declarations_of(survey, findings), &mut rewrite);
    rewrite.finish()
}

/// A fault of a whole barrier is reported for only the first resource in its list.
fn declarations_of(survey: &Survey<'_>, findings: &[&Finding]) -> Vec<DeclarationId> {
    let scenario = survey.scenario;
    let mut is_named = vec![false; scenario.declarations.len()];
    for finding in findings {
        survey.declaration_of(finding).into_iter().for_each(|id| is_named[id.index()] = true);
        let whole =
            scenario.statement_at(finding.statement.start).filter(|_| finding.rule == rules::STATE_NOT_ON_QUEUE);
        whole
            .into_iter()
            .flat_map(|id| scenario.operands_of(id))
            .for_each(|operand| is_named[operand.declaration.index()] = true);
    }
    (0..is_named.len()).filter(|&index| is_named[index]).map(DeclarationId::new).collect()
}

pub(super) fn offer(proposal: &mut Proposal<'_>) -> Option<()> {
    let (finding, rule) = (proposal.finding, proposal.finding.rule);
    if rule == rules::EMPTY_BATCH {
        let brace = proposal.scenario[proposal.survey.outline().end(proposal.statement()?)].span;
        proposal.offer("fix/remove-batch", &[], |rewrite| _ = rewrite.unwrap(finding.statement, brace));
    } else if rule == rules::COMMAND_NOT_ON_QUEUE {
        let submission = proposal.scenario[proposal.survey.outline().submission(proposal.statement()?)?].span;
        let queue = proposal.scenario.reparse(submission).operands().next()?.span;
        proposal.suggest("fix/direct-queue", &[], |rewrite| _ = rewrite.replace(queue, "direct"));
    }
    let resource = proposal.resource()?;
    if is_solvable(finding) {
        mend_here(proposal, resource);
        create_otherwise(proposal, resource);
        if proposal.reach == Reach::Everywhere {
            solve(proposal, resource);
            redirect_cause(proposal);
        }
    }
    invalid_state(proposal, resource);
    needless_barrier(proposal, resource);
    declaration(proposal, resource)
}

/// Gives a barrier the before state that it really finds.
pub(super) fn correct_before(proposal: &mut Proposal<'_>) -> Option<()> {
    let (scenario, finding, operand) = (proposal.scenario, proposal.finding, proposal.operand()?);
    let (actual, resource, statement) = (finding.state("actual")?, proposal.resource()?, proposal.statement()?);
    let Command::Barrier(barrier) = scenario[statement].command else { return None };
    let alike = proposal.survey.findings_like(finding).filter(|other| other.state("actual") == Some(actual));
    let is_whole_line = alike.count() == scenario.operands_of(statement).len();
    match (barrier.written_after(scenario.target) == Some(actual), is_whole_line) {
        (true, true) => proposal.offer("fix/already-there", &[], |rewrite| _ = rewrite.delete(finding.statement)),
        (true, false) => proposal.offer("fix/already-there", &[], |rewrite| _ = rewrite.remove_operand(operand)),
        (false, true) => {
            proposal.offer("fix/before", &[], |edit| _ = edit.set_before(finding.statement, resource, actual))
        }
        (false, false) => proposal.offer("fix/before", &[], |rewrite| _ = rewrite.restate(operand, Some(actual), None)),
    }
    Some(())
}

/// The operand of the barrier that caused the finding, for the same declaration.
pub(super) fn causing_operand(proposal: &Proposal<'_>) -> Option<OperandId> {
    let (scenario, cause) = (proposal.scenario, proposal.statement_with(proposal.cause()?)?);
    let own = scenario[proposal.operand()?];
    let operands =
        scenario.operand_range(cause).map(OperandId::new).filter(|&id| scenario[id].declaration == own.declaration);
    let is_alike = |&id: &OperandId| scenario[id].span.of(&scenario.text) == own.span.of(&scenario.text);
    operands
        .clone()
        .find(is_alike)
        .or(operands.min())
        .filter(|_| matches!(scenario[cause].command, Command::Barrier(_)))
}

fn mend_here(proposal: &mut Proposal<'_>, resource: ResourceId) -> Option<()> {
    let (scenario, finding) = (proposal.scenario, proposal.finding);
    if finding.value("written").is_some() {
        return correct_before(proposal);
    }
    let (actual, needed) = (finding.state("actual")?, finding.state("needed")?);
    let is_work = matches!(scenario[proposal.statement()?].command, Command::Work(_));
    if let Some(cause) =
        causing_operand(proposal).filter(|_| actual.access.is_read_only() && needed.access.is_read_only())
    {
        let both = State { access: actual.access | needed.access, ..actual };
        proposal.offer("fix/widen", &[], |rewrite| _ = rewrite.restate(cause, None, Some(both)));
    }
    let spell = |state| Spelling::usual(scenario).state(scenario, resource, state);
    let line = Line { subject: proposal.subject()?, before: Some(spell(actual)), after: spell(needed) }.statement();
    if is_work && finding.rule != rules::COPY_QUEUE_NEEDS_COMMON {
        proposal.insert(&line);
    }
    Some(())
}

/// For a barrier with the wrong after state. Only its author knows whether a use that is not shown needs that state.
fn redirect_cause(proposal: &mut Proposal<'_>) -> Option<()> {
    let (cause, finding) = (causing_operand(proposal)?, proposal.finding);
    let needed = finding.state("needed").filter(|_| finding.rule == rules::WRONG_STATE)?;
    proposal.suggest("fix/redirect", &[], |rewrite| _ = rewrite.restate(cause, None, Some(needed)));
    Some(())
}

/// For a resource that is still in the state that it was created in.
fn create_otherwise(proposal: &mut Proposal<'_>, resource: ResourceId) -> Option<()> {
    let (finding, declaration) = (proposal.finding, &proposal.scenario[resource]);
    let state = finding.state("written").or(finding.state("needed"))?;
    let is_kept = !declaration.description.is_loose() || proposal.scenario.target == Target::XboxOne;
    if proposal.cause()? == declaration.span && !declaration.is_swapchain() && is_kept {
        proposal.offer(
            "fix/create-in",
            &[("state", state.into()), ("name", Value::Quote(declaration.name))],
            |rewrite| {
                rewrite.set_initial_state(resource, state);
            },
        );
    }
    Some(())
}

fn solve(proposal: &mut Proposal<'_>, resource: ResourceId) {
    let (survey, mut rewrite) = (proposal.survey, Rewrite::new(proposal.scenario));
    let summary = solver::solve(survey, &declarations_of(survey, &[proposal.finding]), &mut rewrite);
    let name = ("name", Value::Quote(proposal.scenario[resource].name));
    match (&summary.inserted[..], summary.changed) {
        ([only], 0) => proposal.add("fix/insert", &[("line", only.statement().into())], rewrite, true),
        (inserted, 0) => {
            proposal.add("fix/insert-all", &[name, ("count", (inserted.len() as u64).into())], rewrite, true)
        }
        _ => proposal.add("fix/rework", &[name], rewrite, true),
    }
}

fn invalid_state(proposal: &mut Proposal<'_>, resource: ResourceId) -> Option<()> {
    let (scenario, finding) = (proposal.scenario, proposal.finding);
    if finding.rule == rules::COMPUTE_READS_DIRECT_STATE {
        let (cause, actual) = (causing_operand(proposal)?, finding.state("actual")?);
        let state = State { access: actual.access & States::allowed_on(QueueKind::Compute), ..actual };
        proposal.suggest("fix/narrow", &[("state", state.into())], |edit| _ = edit.restate(cause, None, Some(state)));
    } else if finding.rule == rules::INVALID_STATE_COMBINATION || finding.rule == rules::UNDEFINED_STATE_BITS {
        let (span, written) = written_state(proposal)?;
        let defined = written.access & States::defined_on(scenario.target);
        let choices = (defined & States::EXCLUSIVE).iter().take(3).chain([defined - States::EXCLUSIVE]);
        for access in choices.filter(|access| !access.is_common() || defined.is_common()) {
            let state = State { access, ..written };
            proposal
                .offer("fix/only", &[("state", state.into())], |edit| _ = edit.replace_state(span, resource, state));
        }
    }
    Some(())
}

/// The state that the finding points at.
fn written_state(proposal: &Proposal<'_>) -> Option<(Span, State)> {
    let (parsed, target) = (proposal.scenario.reparse(proposal.finding.statement), proposal.scenario.target);
    let piece = parsed.value(match proposal.finding.focus {
        Focus::Before => parsed.before(),
        Focus::After => parsed.after(),
        _ => parsed.option(Key::State),
    }?);
    let bits = read_constants(piece, Family::States, target).ok()?;
    Some((piece.span, State::from_bits(bits as u32, target)))
}

fn needless_barrier(proposal: &mut Proposal<'_>, resource: ResourceId) -> Option<()> {
    let (finding, rule, operand) = (proposal.finding, proposal.finding.rule, proposal.operand()?);
    let structure = State::from(States::RAYTRACING_ACCELERATION_STRUCTURE);
    let is_structure = proposal.scenario[resource].state == Some(structure);
    if rule == rules::SAME_BEFORE_AND_AFTER {
        if finding.case == "uav" {
            let names = proposal.scenario.reparse(finding.statement).operands().next()?.span;
            let line = ["uav_barrier ", names.of(&proposal.scenario.text)].concat();
            proposal.offer("fix/uav-instead", &[], |rewrite| _ = rewrite.replace_statement(finding.statement, &line));
        }
        proposal.offer("fix/remove-barrier", &[], |rewrite| _ = rewrite.delete(finding.statement));
    } else if rule == rules::STAGING_BUFFER_BARRIER || (rule == rules::ACCELERATION_STRUCTURE_BARRIER && is_structure) {
        proposal.offer("fix/remove-transition", &[], |rewrite| _ = rewrite.remove_operand(operand));
    } else if rule == rules::ACCELERATION_STRUCTURE_BARRIER {
        proposal.offer("fix/create-structure", &[], |edit| {
            _ = edit.set_initial_state(resource, structure).remove_operand(operand)
        });
    } else if rule == rules::WRONG_STATE && finding.case == "structure" {
        proposal.offer("fix/create-structure", &[], |rewrite| _ = rewrite.set_initial_state(resource, structure));
    } else if rule == rules::DUPLICATE_TRANSITION {
        let earlier = causing_operand(proposal)?;
        proposal.offer("fix/straight", &[], |rewrite| _ = rewrite.remove_operand(earlier));
    } else if rule == rules::PARTIAL_DEPTH_COPY {
        proposal.suggest("fix/whole-copy", &[], |rewrite| _ = rewrite.remove_switch(finding.statement, "region"));
    }
    Some(())
}

fn declaration(proposal: &mut Proposal<'_>, resource: ResourceId) -> Option<()> {
    let (finding, declaration) = (proposal.finding, &proposal.scenario[resource]);
    if declaration.kind != Kind::Created {
        return None;
    }
    if finding.rule == rules::STATE_NEEDS_FLAG {
        let flags = proposal.flags()?;
        match finding.case {
            "denied" => proposal.remove_flags(resource, flags),
            _ => proposal.add_flags(resource, flags),
        }
    } else if finding.rule == rules::NOT_CPU_VISIBLE && declaration.description.is_buffer() {
        for heap in [HeapType::Upload, HeapType::Readback] {
            proposal.suggest_key(declaration.span, Key::Heap, heap.name());
        }
    } else if finding.rule == rules::STAGING_BUFFER_USE {
        proposal.suggest_key(declaration.span, Key::Heap, HeapType::Default.name());
    } else if finding.rule == rules::NO_SUCH_SUBRESOURCE {
        let key = [("mip", Key::Mips), ("slice", Key::Array)].into_iter().find(|pair| pair.0 == finding.case)?.1;
        let Value::Code(number) = finding.value("number")? else { return None };
        proposal.suggest_key(declaration.span, key, &(u64::from(number.parse::<u32>().ok()?) + 1).to_string());
    }
    Some(())
}
