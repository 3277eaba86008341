//! Divides a loop in two, for a barrier that has to differ between its rounds.

use super::layouts::Conflict;
use crate::fix::{Outline, Rewrite};
use crate::scenario::{Command, Scenario};
use crate::syntax::{Edit, Keyword, Span, make, print};

/// The second part starts with the later round of the conflict. `None` if no loop can be divided.
pub(super) fn divide(scenario: &Scenario, Conflict { statement, rounds }: &Conflict) -> Option<Vec<Edit>> {
    let outline = Outline::new(scenario);
    let mut loops: Vec<_> = outline.around(*statement).filter(|&block| outline.is_loop(block)).collect();
    loops.reverse();
    let bounds = |depth: usize| {
        let value = |expr| scenario.expressions.value(expr, &rounds[1]);
        match scenario[loops[depth]].command {
            Command::For { first, last } => Some((value(first), value(last), [first, last])),
            Command::Repeat { frames } => Some((1, value(frames), [frames; 2])),
            _ => None,
        }
    };
    let mut depth = (0..loops.len()).find(|&depth| rounds[0][depth] != rounds[1][depth])?;
    // Its bounds are written as numbers, so a loop that they depend on is divided first.
    let has_several_rounds = |outer: usize| bounds(outer).is_some_and(|(first, last, _)| first != last);
    while let Some(outer) = (0..depth).filter(|&outer| has_several_rounds(outer)).find(|&outer| {
        bounds(depth)
            .is_some_and(|(.., ends)| ends.iter().any(|&end| scenario.expressions.depends_on(end, &|it| it == outer)))
    }) {
        depth = outer;
    }
    let ((first, last, _), opener) = (bounds(depth)?, scenario[loops[depth]]);
    let direction = if last < first { -1 } else { 1 };
    let middle = if rounds[1][depth] == first { first + direction } else { rounds[1][depth] };
    let is_repeat = matches!(opener.command, Command::Repeat { .. });
    let parsed = scenario.reparse(opener.span);
    let variable = if is_repeat { "frame" } else { parsed.operands().next()?.span.of(&scenario.text) };
    let heading = |from: i64, to: i64| {
        print::line(&match is_repeat && from == 1 {
            true => make::statement(Keyword::Repeat, &[&to.to_string()]),
            false => make::statement(Keyword::For, &[variable, "in", &format!("{from}..{to}")]),
        })
    };
    let end = scenario[outline.end(loops[depth])].span;
    let body = Span { start: opener.span.end, end: end.end }.of(&scenario.text);
    let mut rewrite = Rewrite::new(scenario);
    let line_break = rewrite.line_break(rewrite.indent_at(opener.span.start));
    rewrite.replace(opener.span, heading(first, middle - direction));
    rewrite.replace(Span::at(end.end), [&line_break, &heading(middle, last), body].concat());
    Some(rewrite.finish())
}
