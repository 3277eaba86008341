//! How the text around a statement is laid out: its lines, blanks, comments and indentation.

use super::Rewrite;
use crate::d3d12::Choice;
use crate::syntax::print::{self, Printer};
use crate::syntax::{Keyword, Lexer, NewStatement, Span, TokenKind, make};

impl<'a> Rewrite<'a> {
    pub(super) fn text(&self) -> &'a str {
        &self.scenario.text
    }

    pub(super) fn line_at(&self, offset: u32) -> Span {
        let lines = self.scenario.lines();
        lines.span(self.text(), lines.line_of(offset))
    }

    pub fn indent_at(&self, offset: u32) -> &'a str {
        let line = self.line_at(offset).of(self.text());
        &line[..line.len() - line.trim_start().len()]
    }

    pub(super) fn gap_before(&self, span: Span) -> Span {
        let start = self.line_at(span.start).start;
        let kept = Span { start, end: span.start }.of(self.text()).trim_end();
        Span { start: (start + kept.len() as u32).min(span.start), end: span.start }
    }

    pub(super) fn gap_after(&self, span: Span) -> Span {
        let rest = Span { start: span.end, end: self.line_at(span.end).end }.of(self.text());
        Span { start: span.end, end: span.end + (rest.len() - rest.trim_start().len()) as u32 }
    }

    pub fn starts_line(&self, statement: Span) -> bool {
        self.gap_before(statement).start == self.line_at(statement.start).start
    }

    pub(super) fn token_after(&self, statement: Span) -> Option<TokenKind> {
        let rest = Span { start: statement.end, end: self.line_at(statement.end).end };
        Lexer::within(self.text(), rest).next().map(|token| token.kind)
    }

    pub fn ends_line(&self, statement: Span) -> bool {
        matches!(self.token_after(statement), None | Some(TokenKind::Comment))
    }

    pub(super) fn comments_in(&self, statement: Span) -> Vec<NewStatement> {
        let comments = Lexer::within(self.text(), statement).filter(|token| token.kind == TokenKind::Comment);
        comments.map(|comment| make::verbatim(comment.span.of(self.text()))).collect()
    }

    /// With the ending of the last.
    pub(super) fn whole_lines(&self, span: Span) -> Span {
        let lines = self.scenario.lines();
        Span { start: self.line_at(span.start).start, end: lines.span(self.text(), lines.line_of(span.end) + 1).start }
    }

    /// The `allow` and `expect_fault` lines above a statement, nearest first.
    pub fn excuses_of(&self, statement: Span) -> Vec<Span> {
        let (lines, mut excuses) = (self.scenario.lines(), Vec::new());
        let above = if self.starts_line(statement) { 1..lines.line_of(statement.start) } else { 0..0 };
        for line in above.rev().map(|line| lines.span(self.text(), line)) {
            let tokens = Lexer::within(self.text(), line).filter(|token| token.kind != TokenKind::Comment);
            let mut spans = tokens.take_while(|token| token.kind != TokenKind::CloseBrace).map(|token| token.span);
            let Some(first) = spans.next() else {
                if line.of(self.text()).trim_start().starts_with('}') {
                    break;
                }
                continue;
            };
            if !matches!(Keyword::from_name(first.of(self.text())), Some(Keyword::Allow | Keyword::ExpectFault)) {
                break;
            }
            excuses.push(first.to(spans.last().unwrap_or(first)));
        }
        excuses
    }

    /// Where a statement starts, counting its `allow` and `expect_fault` lines.
    pub(super) fn start_of(&self, statement: Span) -> u32 {
        self.excuses_of(statement).last().unwrap_or(&statement).start
    }

    /// One level of nesting, as the first block has it.
    pub fn indent_unit(&self) -> &'a str {
        let mut pairs = self.scenario.statements.windows(2).take(32).filter(|pair| pair[0].command.opens_block());
        let step = pairs.find_map(|pair| {
            let step = self.indent_at(pair[1].span.start).strip_prefix(self.indent_at(pair[0].span.start));
            step.filter(|step| !step.is_empty())
        });
        step.unwrap_or(print::INDENT)
    }

    /// The ending of the first line, and then `indent`.
    pub(super) fn line_break(&self, indent: &str) -> String {
        let rest = self.text().get(self.line_at(0).end as usize..).unwrap_or_default();
        [["\r\n", "\r"].into_iter().find(|ending| rest.starts_with(ending)).unwrap_or("\n"), indent].concat()
    }

    /// With `indent` before each line but the first, and no ending after the last.
    pub(super) fn laid_out(&self, statements: &[NewStatement], indent: &str) -> String {
        let line_break = self.line_break(indent);
        let is_nested = statements.iter().any(|statement| statement.body.is_some());
        let mut printer = Printer::new(&line_break, if is_nested { self.indent_unit() } else { "" });
        printer.statements(statements);
        printer.text.truncate(printer.text.len().saturating_sub(line_break.len()));
        printer.text
    }
}
