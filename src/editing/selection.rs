//! What the menus act on: the statement under the cursor, or else that of the current step.

use crate::finding::StatementId;
use crate::scenario::{Command, Scenario};
use crate::simulate::Analysis;
use crate::syntax::{Keyword, Parser, Span};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Selection {
    /// What a new statement goes near. A declaration is never that.
    pub statement: Option<StatementId>,
    /// The declaration or setting under the cursor.
    pub declaration: Option<Span>,
    /// The cursor is below the block that `statement` closes, and so outside it.
    pub(super) is_past_block: bool,
}

impl Selection {
    pub fn new(analysis: &Analysis, step: u32, cursor: Option<u32>) -> Self {
        let scenario = &analysis.scenario;
        let of_step = Self { statement: analysis.trace.step(step).map(|step| step.statement), ..Self::default() };
        let Some(cursor) = cursor else { return of_step };
        match on_line(scenario, cursor) {
            Some((span, is_alone)) => match scenario.statement_with(span) {
                Some(statement) => Self { statement: Some(statement), ..Self::default() },
                None => Self { declaration: is_alone.then_some(span), ..of_step },
            },
            None => scenario.statement_at(cursor).map_or(of_step, |above| Self {
                statement: Some(above),
                declaration: None,
                is_past_block: matches!(scenario[above].command, Command::End { .. }),
            }),
        }
    }
}

/// Of the statements on the cursor's line, the last that starts before it, or else the first. With it goes whether a
/// form can hold it: it has a keyword, and opens no block.
fn on_line(scenario: &Scenario, cursor: u32) -> Option<(Span, bool)> {
    let (text, lines) = (&scenario.text, scenario.lines());
    let line = lines.span(text, lines.line_of(cursor));
    let start = scenario.statement_at(line.start).map_or(0, |above| scenario[above].span.start);
    let (mut parser, mut found) = (Parser::within(text, Span::new(start as usize, text.len())), None);
    while let Some(statement) = parser.next_statement().filter(|statement| statement.span.start <= line.end) {
        if statement.span.end >= line.start && (found.is_none() || statement.span.start <= cursor) {
            found = Some((statement.span, statement.keyword().is_some() && statement.brace.is_none()));
        }
    }
    found
}

/// The first `most` declarations of resources, heaps, queues and host memory, in text order.
pub fn declarations(scenario: &Scenario, most: usize) -> Vec<Span> {
    use Keyword::*;
    // The CPU and three queues need no declaration.
    let queues = scenario.queues.len().saturating_sub(4);
    let count = most.min(scenario.declarations.len() + scenario.heaps.len() + scenario.hosts.len() + queues);
    let (mut parser, mut spans) = (Parser::new(&scenario.text), Vec::new());
    while spans.len() < count
        && let Some(statement) = parser.next_statement()
    {
        if matches!(statement.keyword(), Some(Texture | Buffer | Swapchain | Resource | Heap | Queue | Host)) {
            spans.push(statement.span);
        }
    }
    spans
}
