//! Fixes for text that cannot be read, and for `expect` and `allow` lines.

use super::Proposal;
use crate::d3d12::Choice;
use crate::finding::{Finding, Topic, Value, rules};
use crate::scenario::usage_of;
use crate::syntax::{Key, Keyword, Parser, Place, Span, TokenKind};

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
        || finding.rule == rules::ONLY_TRANSITIONS_SPLIT
}

pub(super) fn offer(proposal: &mut Proposal<'_>) -> Option<()> {
    let (scenario, finding, rule) = (proposal.scenario, proposal.finding, proposal.finding.rule);
    let statement = finding.statement;
    if let (Some(&Value::Quote(typed)), Some(Value::Code(meant))) = (finding.value("typed"), finding.value("meant")) {
        proposal.suggest("fix/replace", &[], |rewrite| _ = rewrite.replace(typed, meant));
    }
    if rule == rules::WRONG_TARGET {
        let target = scenario.target.other();
        proposal.suggest("fix/target", &[("name", target.name().into())], |rewrite| _ = rewrite.set_target(target));
    } else if rule == rules::UNKNOWN_NAME && finding.case.is_empty() {
        let name = finding.span.of(&scenario.text);
        for keyword in [Keyword::Texture, Keyword::Buffer] {
            let line = format!("{} {name}", keyword.name());
            proposal.suggest("fix/declare", &[("line", line.as_str().into())], |edit| {
                _ = edit.declare(&line, statement.start)
            });
        }
    } else if rule == rules::INVALID_VALUE && finding.case == "which-one" {
        for instance in ["@frame", "@0"] {
            let meant = [finding.span.of(&scenario.text), instance].concat();
            proposal.suggest("fix/replace", &[("meant", meant.as_str().into())], |edit| {
                _ = edit.replace(finding.span, &meant)
            });
        }
    } else if rule == rules::SYNTAX {
        braces(proposal);
        missing_arrow(proposal);
    } else if rule == rules::REPEATED_KEY {
        join_values(proposal);
    } else if rule == rules::MISPLACED_STATEMENT && finding.case == "in-execute" {
        let submission = proposal.statement_with(proposal.cause()?)?;
        let brace = scenario[proposal.survey.outline().end(submission)].span;
        proposal.suggest("fix/after-submission", &[], |rewrite| {
            let lines = rewrite.cut(statement);
            rewrite.insert_after(brace, &lines);
        });
    } else if rule == rules::MISPLACED_STATEMENT && finding.case == "outside-execute" {
        let last = last_of_list(&scenario.text, statement)?;
        proposal.suggest("fix/submit", &[], |rewrite| _ = rewrite.wrap(statement, last, "execute direct"));
    } else if rule == rules::EXPECTATION_FAILED {
        let found = match finding.value("found")? {
            Value::State(state) => scenario.spell(proposal.resource()?, *state),
            Value::Number(number) => number.to_string(),
            Value::Code(code) => code.clone(),
            _ => return None,
        };
        let &Value::Quote(claim) = finding.value("expected")? else { return None };
        proposal.suggest("fix/expect", &[], |rewrite| _ = rewrite.replace(claim, found));
    } else if !statement.of(&scenario.text).contains(',') {
        if rule == rules::NEEDLESS_ALLOW {
            proposal.offer("fix/remove-line", &[], |rewrite| _ = rewrite.delete_alone(statement));
        } else if rule == rules::EXPECTED_FAULT_MISSING {
            proposal.suggest("fix/remove-line", &[], |rewrite| _ = rewrite.delete_alone(statement));
        }
    }
    Some(())
}

fn braces(proposal: &mut Proposal<'_>) {
    let (statement, span) = (proposal.finding.statement, proposal.finding.span);
    match proposal.finding.case {
        "no-brace" => proposal.offer("fix/open-block", &[], |rewrite| _ = rewrite.add_switch(statement, "{")),
        "extra-brace" => proposal.suggest("fix/remove-brace", &[], |rewrite| _ = rewrite.delete_alone(span)),
        "unclosed-block" => proposal.suggest("fix/close-block", &[], |rewrite| {
            rewrite.append(&[rewrite.indent_at(statement.start), "}"].concat());
        }),
        _ => {}
    }
}

fn missing_arrow(proposal: &mut Proposal<'_>) -> Option<()> {
    let parsed = proposal.scenario.reparse(proposal.finding.statement);
    let is_transfer =
        matches!(parsed.keyword()?, Keyword::Barrier | Keyword::Copy | Keyword::Resolve | Keyword::AliasBarrier);
    let index = if parsed.keyword()? == Keyword::Barrier && parsed.terms.len() > 2 { 2 } else { 1 };
    let next = parsed.terms.get(index).filter(|_| is_transfer && parsed.after().is_none())?.span;
    proposal.offer("fix/arrow", &[], |rewrite| _ = rewrite.replace(Span::at(next.start), "-> "));
    Some(())
}

/// Only lists of resources and sets of flags can be joined.
fn join_values(proposal: &mut Proposal<'_>) -> Option<()> {
    let parsed = proposal.scenario.reparse(proposal.finding.statement);
    let second = parsed.terms.iter().find(|term| term.span.contains(proposal.finding.span))?;
    let (key, value) = (parsed.key(second)?, parsed.value(second).as_str());
    let sign = if usage_of(key).is_some() { "," } else { matches!(key, Key::Flags | Key::HeapFlags).then_some("|")? };
    let first = parsed.option(key)?.span;
    proposal.offer("fix/join-values", &[], |edit| {
        _ = edit.replace(Span::at(first.end), [sign, value].concat()).remove_word(second.span)
    });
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
