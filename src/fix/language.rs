//! Fixes for text that cannot be read, and for `expect` and `allow` lines.

use super::Proposal;
use crate::d3d12::{Choice, QueueKind};
use crate::finding::rules::LanguageFault::{self, *};
use crate::finding::rules::{StateFault::OnlyTransitionsSplit, ValueFault::UndefinedLayout};
use crate::finding::{Fault, Finding, Focus, Topic, Value, rules};
use crate::scenario::usage_of;
use crate::syntax::{Key, Keyword, Parser, Place, Span, TokenKind, make, print};

/// Whether it cost a statement, or a part of one, so that other faults may be hidden.
pub(super) fn is_unreadable(finding: &Finding) -> bool {
    let about_meaning = [
        rules::EXPECTATION_FAILED,
        rules::EXPECTED_FAULT_MISSING,
        rules::NEEDLESS_ALLOW,
        rules::LIMIT_REACHED,
        rules::FINDINGS_NOT_LISTED,
    ];
    (finding.rule.topic == Topic::Language && !about_meaning.contains(&finding.rule))
        || matches!(finding.fault, Fault::State(OnlyTransitionsSplit) | Fault::Value(UndefinedLayout))
}

pub(super) fn offer(proposal: &mut Proposal<'_>, fault: &LanguageFault) -> Option<()> {
    let (scenario, finding, statement) = (proposal.scenario, proposal.finding, proposal.finding.statement);
    if let (Focus::Span(typed), Some(meant)) = (finding.focus, &finding.meant) {
        proposal.suggest("fix/replace", &[]).replace(typed, meant);
    }
    let is_alone = !statement.of(&scenario.text).contains(',');
    match *fault {
        NameOfOtherTarget { .. } | NumberOfOtherTarget { .. } | XboxOnly(_) | PcOnly(_) => {
            let target = scenario.target.other();
            proposal.suggest("fix/target", &[("name", target.into())]).set_target(target);
        }
        UnknownResource => {
            for keyword in [Keyword::Texture, Keyword::Buffer] {
                let new = make::statement(keyword, &[finding.span.of(&scenario.text)]);
                proposal.suggest("fix/declare", &[("line", print::line(&new).into())]).declare(new, statement.start);
            }
        }
        UnknownAllocator => {
            let new = make::statement(Keyword::Allocator, &[finding.span.of(&scenario.text)]);
            proposal.suggest("fix/declare", &[("line", print::line(&new).into())]).declare(new, statement.start);
        }
        WhichOne { .. } | WhichAllocator { .. } => {
            for instance in ["@frame", "@0"] {
                let meant = [finding.span.of(&scenario.text), instance].concat();
                proposal.suggest("fix/replace", &[("meant", meant.as_str().into())]).replace(finding.span, &meant);
            }
        }
        NoBrace => _ = proposal.offer("fix/open-block", &[]).add_switch(statement, print::OPEN),
        ExtraBrace => _ = proposal.suggest("fix/remove-brace", &[]).delete_alone(finding.span),
        UnclosedBlock => {
            let rewrite = proposal.suggest("fix/close-block", &[]);
            rewrite.append(make::verbatim(&[rewrite.indent_at(statement.start), print::CLOSE].concat()));
        }
        Unexpected(_) | Missing(_) | Stray(_) | Incomplete(_) | OutOfForm(_) | BareKey => missing_arrow(proposal)?,
        RepeatedKey(_) => join_values(proposal)?,
        InExecute(_) => {
            let submission = scenario.statement_with(proposal.cause()?)?;
            let brace = scenario[proposal.survey.outline().end(submission)].span;
            let rewrite = proposal.suggest("fix/after-submission", &[]);
            let moved = rewrite.cut(statement);
            rewrite.insert_after(brace, vec![moved]);
        }
        OutsideExecute(_) => {
            let opener = make::statement(Keyword::Execute, &[QueueKind::Direct.name()]);
            proposal.suggest("fix/submit", &[]).wrap(statement, last_of_list(&scenario.text, statement)?, opener);
        }
        OtherState { expected, ref found } => expect(proposal, expected, found.actual.into())?,
        OtherLayout { expected, ref found } => expect(proposal, expected, found.actual.into())?,
        OtherAnswer { expected, ref found, .. } => expect(proposal, expected, found.clone())?,
        SeveralValues { expected, ref values, .. } => expect(proposal, expected, values.to_string().into())?,
        NeedlessAllow(_) | AllowedError(_) if is_alone => {
            proposal.offer("fix/remove-line", &[]).delete_alone(statement);
        }
        ExpectedFaultMissing(_) if is_alone => {
            proposal.suggest("fix/remove-line", &[]).delete_alone(statement);
        }
        NeedlessAllow(_) | AllowedError(_) | ExpectedFaultMissing(_) => {}
        UnclosedQuote | NoKeyword | NotText | IdleBrace | UnknownStatement | UnknownKey { .. } | TakesNoKeys(_) => {}
        UnknownHeap | UnknownQueue | UnknownVariable | UnknownRule | HostAsResource | UnknownHost => {}
        UnknownEditable | UnknownConstant(_) | UnknownFormat | UnknownChoice(_) | RepeatedSetting => {}
        DuplicateName | ReservedName | BuiltInQueue | DeclarationInBlock | NestedRepeat | InBatch => {}
        MixedBatch | StateAndLayout | InLegacyState { .. } => {}
        OutsideExercise(_) | InExercise | TooLarge | TooLong | UnknownVersion | FeatureOutOfRange { .. } => {}
        OneSide | PresentQueue | ZeroCount | TooManyBackBuffers | ReservedWithHeap | HeapFlagsNotCommitted => {}
        MissingKey { .. } | OffsetNotPlaced | NoRead(_) | NoUse(_) | NoWord(_) | NoVerdict(_) => {}
        LimitReached { .. } | FindingsNotListed(_) | AdviceNotListed => {}
    }
    Some(())
}

fn expect(proposal: &mut Proposal<'_>, claim: Span, found: Value) -> Option<()> {
    let written = match &found {
        Value::State(state) => proposal.scenario.spell(proposal.resource()?, *state),
        Value::Number(number) => number.to_string(),
        Value::Code(code) => code.clone(),
        _ => return None,
    };
    proposal.suggest("fix/expect", &[("found", found)]).replace(claim, written);
    Some(())
}

fn missing_arrow(proposal: &mut Proposal<'_>) -> Option<()> {
    let parsed = proposal.scenario.reparse(proposal.finding.statement);
    use Keyword::{AliasBarrier, Barrier, Copy, CopyAs, EmitAsInfo, Resolve, ResolveMetadata};
    let is_transfer =
        matches!(parsed.keyword()?, Barrier | Copy | Resolve | AliasBarrier | CopyAs | EmitAsInfo | ResolveMetadata);
    let index = if parsed.keyword()? == Keyword::Barrier && parsed.terms.len() > 2 { 2 } else { 1 };
    let next = parsed.terms.get(index).filter(|_| is_transfer && parsed.after().is_none())?.span;
    proposal.offer("fix/arrow", &[]).replace(Span::at(next.start), [print::ARROW, " "].concat());
    Some(())
}

/// Only lists of resources and sets of flags can be joined.
fn join_values(proposal: &mut Proposal<'_>) -> Option<()> {
    let parsed = proposal.scenario.reparse(proposal.finding.statement);
    let second = parsed.terms.iter().find(|term| term.span.contains(proposal.finding.span))?;
    let (key, value) = (parsed.key(second)?, parsed.value(second).as_str());
    let sign = if usage_of(key).is_some() { "," } else { matches!(key, Key::Flags | Key::HeapFlags).then_some("|")? };
    let first = parsed.option(key)?.span;
    let rewrite = proposal.offer("fix/join-values", &[]);
    rewrite.replace(Span::at(first.end), [sign, value].concat()).remove_word(second.span);
    Some(())
}

/// The last of the statements from `first` on that belong in a command list.
fn last_of_list(text: &str, first: Span) -> Option<Span> {
    let (mut parser, mut depth, mut last) = (Parser::within(text, Span { end: text.len() as u32, ..first }), 0, None);
    while let Some(statement) = parser.next_statement() {
        let (place, closes) = (statement.keyword().map(Keyword::place), statement.head.kind == TokenKind::CloseBrace);
        let belongs = if closes { depth > 0 } else { matches!(place, Some(Place::CommandList | Place::Anywhere)) };
        if !belongs {
            break;
        }
        depth += i32::from(statement.brace.is_some()) - i32::from(closes);
        if depth == 0 && place != Some(Place::Anywhere) {
            last = Some(statement.span);
        }
    }
    last
}
