//! Turns edits of an imported scenario into edits of the code that it came from.

use super::style::Style;
use super::{Import, Origin};
use crate::d3d12::Family;
use crate::finding::Focus;
use crate::fix::{Intent, StatementEdit};
use crate::scenario::Scenario;
use crate::sort;
use crate::syntax::{Edit, Key, Keyword, NewStatement, Place, Span};

/// `None` if some edit has no counterpart in the code.
pub fn translate(edits: &[StatementEdit], scenario: &Scenario, code: &str, imported: &Import) -> Option<Vec<Edit>> {
    let style = Style { code, imported, target: scenario.target };
    let (mut edits, mut result) = (Vec::from_iter(edits), Vec::new());
    sort::by_key(&mut edits, |edit| edit.offset);
    for edit in edits {
        let line = scenario.lines().line_of(edit.offset);
        let transition = imported.origin(line).filter(|origin| origin.subject().is_some());
        match &edit.intent {
            Intent::InsertBefore(new) => result.push(insertion(new, line, &style)?),
            Intent::InsertAfter(new) => result.push(insertion(new, line + 1, &style)?),
            Intent::Delete => result.push(deletion(transition?, code)?),
            Intent::Set(focus, names) => set(&mut result, imported.origin(line)?, *focus, names.as_deref(), &style)?,
            Intent::Replace(new) => {
                let (old, [new]) = (transition?, &new[..]) else { return None };
                if new.keyword != old.statement.keyword || new.subjects() != old.statement.subjects() {
                    return None;
                }
                set(&mut result, old, Focus::Before, Some(new.before()?), &style)?;
                set(&mut result, old, Focus::After, new.after(), &style)?;
            }
            Intent::Textual => return None,
        }
    }
    Some(result)
}

/// Writes states or flags in the place of the old ones, and of any earlier edit there.
fn set(edits: &mut Vec<Edit>, origin: &Origin, focus: Focus, names: Option<&str>, style: &Style<'_>) -> Option<()> {
    let (family, nothing) = match focus {
        Focus::Before | Focus::After if origin.state(focus) == names => return Some(()),
        Focus::Option(Key::Flags) => (Family::Flags, "NONE"),
        _ => (Family::States, "COMMON"),
    };
    let span = origin.value(focus)?;
    edits.retain(|edit| edit.span != span);
    edits.push(Edit::replace(span, style.constants(names.unwrap_or(nothing), family, span)));
    Some(())
}

/// False in the middle of a statement, and after an `if` without braces, where an edit would change what it governs.
fn starts_statement(code: &str, at: u32) -> bool {
    let lines = code[..at as usize].lines().rev().map(|line| line.split("//").next().unwrap_or(line));
    let mut lines =
        lines.map(|line| line.trim().trim_start_matches(['+', '>', '\u{FEFF}'])).filter(|line| !line.is_empty());
    lines.next().is_none_or(|line| {
        line.ends_with([';', '{', '}', ':']) || line.ends_with("*/") || line.starts_with(['#', '`', '@'])
    })
}

/// Only a call that is a statement of its own, and has no other barrier, can go.
fn deletion(origin: &Origin, code: &str) -> Option<Edit> {
    let is_statement = starts_statement(code, origin.call.start) && code[origin.call.end as usize..].starts_with(';');
    (is_statement && !origin.shares_call).then(|| Edit::replace(Span { end: origin.call.end + 1, ..origin.call }, ""))
}

/// New barriers go before the call of the statement that they precede, or else after that of the one before.
fn insertion(new: &[NewStatement], line: u32, style: &Style<'_>) -> Option<Edit> {
    let Style { code, imported, .. } = *style;
    let is_recorded = |origin: &&Origin| origin.statement.keyword.map(Keyword::place) == Some(Place::CommandList);
    let next = imported.origin(line).filter(is_recorded);
    let anchor = next.or_else(|| (1..line).rev().find_map(|line| imported.origin(line)).filter(is_recorded))?;
    let source_line = |offset| imported.lines.span(code, imported.lines.line_of(offset));
    let first_line = source_line(anchor.call.start);
    if !starts_statement(code, first_line.start) {
        return None;
    }
    let margin =
        first_line.of(code).split(|letter: char| !letter.is_whitespace() && !matches!(letter, '+' | '>')).next()?;
    let newline = if code.contains("\r\n") { "\r\n" } else { "\n" };
    let statements = calls(new, anchor, style)?;
    let text = [margin, &statements.join(&[newline, margin].concat())].concat();
    Some(if next.is_some() {
        Edit::insert(first_line.start, text + newline)
    } else {
        Edit::insert(source_line(anchor.call.end).end, [newline, &text].concat())
    })
}

/// One statement of the code for each barrier.
fn calls(barriers: &[NewStatement], anchor: &Origin, style: &Style<'_>) -> Option<Vec<String>> {
    let mut statements = Vec::new();
    for barrier in barriers {
        let operands = barrier.subjects().iter();
        statements.extend(match barrier.keyword? {
            Keyword::Batch => calls(barrier.body.as_deref()?, anchor, style)?,
            Keyword::Barrier => {
                let (before, after) = (barrier.before()?, barrier.after()?);
                operands.map(|operand| style.transition(operand, before, after, anchor)).collect::<Option<_>>()?
            }
            Keyword::UavBarrier => operands.map(|operand| style.uav_barrier(operand, anchor)).collect::<Option<_>>()?,
            _ => return None,
        });
    }
    Some(statements)
}
