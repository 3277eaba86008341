//! `expect` with `read=`, `seen=` and `verdict=`.

use rustc_hash::FxHashMap;

use super::{Action, Look, Path, Record, Space};
use crate::finding::rules::LanguageFault::{self, NoRead, NoUse, NoVerdict, NoWord};
use crate::finding::rules::Unanswered;
use crate::finding::{Finding, StatementId};
use crate::scenario::{Claim, Expectation, Expected};
use crate::schedule::Step;
use crate::simulate::context::Context;
use crate::syntax::Key;

/// One run of an `expect` line, for one memory.
pub(super) struct Asked {
    expectation: usize,
    statement: StatementId,
    step: u32,
    submitted: u32,
    frame: Option<u64>,
    space: Space,
    word: u32,
}

/// Why a claim has no answer.
type Gap = fn(Unanswered) -> LanguageFault;

fn is_ours(claim: &Claim) -> bool {
    matches!(claim.key, Key::Read | Key::Seen | Key::Verdict)
}

pub(super) fn is_about_values(expectation: &Expectation) -> bool {
    expectation.claims.iter().any(is_ours)
}

impl Asked {
    pub fn of(context: &mut Context<'_>, step: &Step<'_>, index: u32) -> Vec<Self> {
        let (scenario, expectation) = (context.scenario, &context.scenario.expectations[index as usize]);
        let word = expectation.word.map_or(0, |word| scenario.expressions.value(word, &step.scope.variables));
        let buffers = step.uses.iter().map(|used| Space::Buffer(used.resource));
        let spaces = buffers.chain(expectation.host.map(Space::Host)).filter(|_| is_about_values(expectation));
        let ask = |space| {
            context.reporter.spend(50);
            Self {
                expectation: index as usize,
                statement: step.statement,
                step: step.number,
                submitted: step.submitted,
                frame: step.scope.frame,
                space,
                word: word.try_into().unwrap_or(u32::MAX),
            }
        };
        spaces.map(ask).collect()
    }
}

pub(super) fn judge(record: &Record, asked: &[Asked], context: &mut Context<'_>) {
    // For each memory, the reads into it and the uses of it.
    let mut histories: FxHashMap<Space, [Vec<&Look>; 2]> = FxHashMap::default();
    for look in &record.looks {
        let space = match record.commands[look.command].action {
            Action::Read { destination, .. } => destination,
            _ => look.space,
        };
        histories.entry(space).or_default()[usize::from(look.path != Path::Sample)].push(look);
    }
    for asked in asked {
        let last = |kind: usize| {
            let looks = &histories.get(&asked.space)?[kind];
            let above = looks.partition_point(|look| record.commands[look.command].submitted < asked.submitted);
            looks[..above].last().copied()
        };
        let claims = &context.scenario.expectations[asked.expectation].claims;
        let has = |key| claims.iter().any(|claim| claim.key == key);
        for claim in claims.iter().filter(|claim| is_ours(claim)) {
            let (look, gap): (_, Gap) = match (claim.key, has(Key::Read), has(Key::Seen)) {
                (Key::Read, ..) | (Key::Verdict, true, false) => (last(0), NoRead),
                (Key::Seen, ..) | (Key::Verdict, false, true) => (last(1), NoUse),
                _ => ([last(0), last(1)].into_iter().flatten().max_by_key(|look| look.command), NoRead),
            };
            (context.reporter.step, context.reporter.frame) = (Some(asked.step), asked.frame);
            settle(record, asked, claim, look.ok_or(gap), context);
        }
    }
    (context.reporter.step, context.reporter.frame) = (None, None);
}

fn settle(record: &Record, asked: &Asked, claim: &Claim, look: Result<&Look, Gap>, context: &mut Context<'_>) {
    let scenario = context.scenario;
    let answer = look.and_then(|look| {
        let outcome = look.outcome(asked.word).ok_or::<Gap>(NoWord)?;
        match claim.key {
            Key::Verdict => outcome.verdict.map(Expected::Verdict).ok_or::<Gap>(NoVerdict),
            _ => Ok(Expected::Values(outcome.values.clone())),
        }
    });
    let explain = |fault, _| match look {
        Ok(look) => record.commands[look.command].cite(scenario, "related/gds-judged", Finding::new(fault)),
        Err(_) => Finding::new(fault),
    };
    // A question hides the command that would give its answer away.
    let hidden = look.ok().filter(|_| claim.expected.is_none()).map(|look| record.commands[look.command].step);
    let step = hidden.map_or(asked.step, |hidden| hidden.min(asked.step));
    match answer {
        Ok(answer) => context.judge((asked.statement, step), claim, vec![answer], &explain),
        Err(_) if scenario.is_damaged => {}
        Err(gap) => {
            let fault = gap(Unanswered { expected: claim.span, memory: asked.space.value(), word: asked.word });
            context.reporter.report(explain(fault, 0).on(scenario[asked.statement].span).at(claim.span));
        }
    }
}
