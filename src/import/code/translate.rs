//! Turns edits of an imported scenario into edits of the code that it came from.

use super::style::{Style, applied_within, value_of};
use super::{Import, Origin};
use crate::d3d12::Family;
use crate::finding::Focus;
use crate::import::diff::{self, Diff, DiffLine};
use crate::scenario::Scenario;
use crate::syntax::{Edit, Key, Lines, Span};

/// For each run of lines that the edits touch, its first line and what becomes of it.
pub fn hunks(edits: &[Edit], text: &str, lines: &Lines) -> Vec<(u32, Diff)> {
    let mut edits = edits.to_vec();
    edits.sort_by_key(|edit| edit.span);
    let hunk = |group: &[Edit]| {
        let first = lines.line_of(group[0].span.start);
        let whole = lines.span(text, first).to(lines.span(text, lines.line_of(group[group.len() - 1].span.end)));
        (first, diff::between(whole.of(text), &applied_within(whole, text, group)))
    };
    edits
        .chunk_by(|first, second| lines.line_of(first.span.end) == lines.line_of(second.span.start))
        .map(hunk)
        .collect()
}

/// `None` if some edit has no counterpart in the code.
pub fn translate(edits: &[Edit], scenario: &Scenario, code: &str, imported: &Import) -> Option<Vec<Edit>> {
    let style = Style::new(code, imported, scenario.target);
    let mut result = Vec::new();
    for (first, diff) in hunks(edits, &scenario.text, scenario.lines()) {
        let line = first + diff.iter().take_while(|line| line.0 == DiffLine::Same).count() as u32;
        let [old, new] = [DiffLine::Removed, DiffLine::Added]
            .map(|change| diff.iter().filter(|line| line.0 == change).map(|line| line.1.trim()).collect::<Vec<_>>());
        match (&old[..], &new[..]) {
            ([old], [new]) => result.extend(changed_values(old, new, imported.origin(line)?, &style)?),
            ([old], []) if old.starts_with("barrier") => result.push(deletion(imported.origin(line)?, code)?),
            ([], added) => result.push(insertion(added, line, scenario, code, imported, &style)?),
            _ => return None,
        }
    }
    Some(result)
}

fn changed_values(old: &str, new: &str, origin: &Origin, style: &Style<'_>) -> Option<Vec<Edit>> {
    let values = [
        (Focus::Before, Family::States),
        (Focus::After, Family::States),
        (Focus::Option(Key::State), Family::States),
        (Focus::Option(Key::Flags), Family::Flags),
    ];
    let changed = values.into_iter().filter(|value| value_of(old, value.0) != value_of(new, value.0));
    let edits = changed.map(|(focus, family)| {
        let span = origin.value(focus)?;
        let nothing = if family == Family::States { "COMMON" } else { "NONE" };
        Some(Edit::replace(span, style.constants(value_of(new, focus).unwrap_or(nothing), family, span)))
    });
    edits.collect::<Option<Vec<_>>>().filter(|edits| !edits.is_empty())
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
fn insertion(
    added: &[&str],
    line: u32,
    scenario: &Scenario,
    code: &str,
    imported: &Import,
    style: &Style<'_>,
) -> Option<Edit> {
    let is_recorded = |line: &u32| scenario.lines().span(&scenario.text, *line).of(&scenario.text).starts_with(' ');
    let next = imported.origin(line).filter(|_| is_recorded(&line));
    let anchor = next.or_else(|| (1..line).rev().take_while(is_recorded).find_map(|line| imported.origin(line)))?;
    let source_line = |offset| imported.lines.span(code, imported.lines.line_of(offset));
    let first_line = source_line(anchor.call.start);
    if !starts_statement(code, first_line.start) {
        return None;
    }
    let margin =
        first_line.of(code).split(|letter: char| !letter.is_whitespace() && !matches!(letter, '+' | '>')).next()?;
    let newline = if code.contains("\r\n") { "\r\n" } else { "\n" };
    let statement = |line: &&str| {
        let operand = line.split_whitespace().nth(1)?;
        match line.split_whitespace().next()? {
            "barrier" => {
                style.transition(operand, value_of(line, Focus::Before)?, value_of(line, Focus::After)?, anchor)
            }
            "uav_barrier" => style.uav_barrier(operand, anchor),
            _ => None,
        }
    };
    let statements: Vec<String> =
        added.iter().filter(|line| !matches!(**line, "batch {" | "}")).map(statement).collect::<Option<_>>()?;
    let text = [margin, &statements.join(&[newline, margin].concat())].concat();
    Some(if next.is_some() {
        Edit::insert(first_line.start, text + newline)
    } else {
        Edit::insert(source_line(anchor.call.end).end, [newline, &text].concat())
    })
}
